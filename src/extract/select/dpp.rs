//! Plans that fold a DPP move into the instruction that reads its result.
//!
//! ```text
//! v_mov_b32_dpp v1, v0 row_shr:1 bound_ctrl:1
//! v_add_f32 v2, v1, v3                           =>    v_add_f32_dpp v2, v0, v3 row_shr:1 bound_ctrl:1
//! ```

use smallvec::{SmallVec, smallvec};

use super::ledger::{Code, Plan};
use super::plans::{Basis, Goal, NODES, Planner};
use crate::asm::{Inst, Operand};
use crate::ir::Read;
use crate::rules::{Facts, Fusion, Head, Node, Output};

impl<'g> Planner<'_, 'g, '_> {
    /// Each node of the goal's class whose first argument comes from a DPP move, as one DPP instruction.
    pub fn offer_dpp(&mut self, goal: Goal) {
        if let Some(class) = goal.class.filter(|_| self.selector.has_dpp_moves && goal.regs.first.is_vgpr()) {
            for node in self.selector.graph[class].nodes.iter().take(NODES) {
                let folded = self.fold(goal, node);
                self.found.extend(folded);
            }
        }
    }

    fn fold(&self, goal: Goal, node: &'g Node) -> Option<(Plan, Basis<'g>)> {
        let (Head::Op(op, Output::Value), [first, rest @ ..]) = (node.head, &node.args[..]) else {
            return None;
        };
        let (selector, reader) = (&*self.selector, self.reader);
        let holders = |class| selector.word_sources(reader, selector.graph.find(class), false).into_iter();
        let (mover, routed) = holders(*first).find_map(|source| {
            let mover = selector.ledger.owner[source.values[0]];
            let routed = selector.code(mover).filter(|inst| inst.is_dpp_move() && !inst.frozen)?;
            // Which source lanes are active decides what a lane reads, so EXEC must not have been touched.
            let (there, here) = (&selector.ssa.insts[mover], &selector.ssa.insts[reader.inst]);
            (there.exec_values == here.exec_values && there.block == here.block).then_some((mover, routed))
        })?;
        let rule = selector.machine(reader.inst).engine.fuse_rule(Fusion::Dpp, routed.op(), op)?;
        let mut operands: SmallVec<[Operand; 3]> = smallvec![goal.regs.into(), routed.operands[1].clone()];
        let mut reads = selector.ledger.plan(mover).reads.clone();
        reads.retain(|read| read.operand != Some(0));
        for &class in rest {
            let source =
                holders(class).find(|it| it.operand.regs().is_some_and(|regs| regs.first.is_vgpr()))?;
            reads.extend(
                source.values.iter().map(|&value| Read { value, operand: Some(operands.len() as u8) }),
            );
            operands.push(source.operand);
        }
        let inst = Inst::with_lanes_of(self.target(), op, &operands, routed)?;
        let writes: SmallVec<_> = smallvec![self.result_in(goal.regs.first)?];
        if !routed.is_total_dpp() {
            // The lanes that the move skips hold the identity, so they give the other source. Folded, they keep
            // the old result, which must therefore be that source.
            let old = selector.ledger.plan(mover).reads.iter().find(|read| read.operand == Some(0))?.value;
            let old = selector.class_of(old).filter(|_| selector.covers(mover, old))?;
            let others: SmallVec<[Read; 2]> =
                reads.iter().filter(|read| read.operand == Some(2)).copied().collect();
            let is_identity = Facts::constant(selector.graph, old)? == op.identity()?;
            if !is_identity || selector.var(others.first()?.value) != selector.var(writes[0]) {
                return None;
            }
            reads.extend(others.into_iter().map(|read| Read { operand: Some(0), ..read }));
        }
        let (price, code) = (selector.price(reader.inst, &inst, &reads), Code::New(inst.into()));
        let plan = Plan { code, reads, provides: writes.clone(), writes, price };
        Some((self.complete(plan)?, Basis::Fused(node, rule)))
    }
}
