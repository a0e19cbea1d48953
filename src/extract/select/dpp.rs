//! Plans that fold a DPP move into the instruction that reads its result.

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ledger::Plan;
use super::plans::{Basis, Goal, Planner, price};
use crate::asm::{Inst, Operand};
use crate::egraph::{Lifted, Read, SlotId};
use crate::rules::{Fusion, Head, Node, Output};

/// The block's total DPP moves, by the class of their results.
pub type DppMoves = FxHashMap<Id, SlotId>;

pub fn dpp_moves(lifted: &Lifted, insts: &[Inst]) -> DppMoves {
    let moves = (0..)
        .zip(insts.iter().zip(&lifted.slots))
        .filter(|(_, (inst, _))| inst.is_dpp_move() && !inst.frozen);
    moves.filter_map(|(id, (_, slot))| Some((slot.results.first()?.1, id))).collect()
}

impl<'g> Planner<'_, 'g> {
    /// Each node of the goal's class whose first argument comes from a DPP move, as one DPP instruction.
    pub fn offer_dpp(&mut self, goal: Goal, moves: &DppMoves) {
        let Some(class) = goal.class.filter(|_| !moves.is_empty() && goal.regs.first.is_vgpr()) else {
            return;
        };
        for node in &self.lifted.graph[class].nodes {
            let folded = self.fold(goal, node, moves);
            self.found.extend(folded);
        }
    }

    fn fold(&self, goal: Goal, node: &'g Node, moves: &DppMoves) -> Option<(Plan, Basis<'g>)> {
        let (Head::Op(op, Output::Value), [first, rest @ ..]) = (node.head, &node.args[..]) else {
            return None;
        };
        let (graph, ledger) = (&self.lifted.graph, self.reader.ledger);
        let mover = moves
            .get(&graph.find(*first))
            .copied()
            .filter(|&at| at < self.reader.slot && ledger.is_alive(at))?;
        let (moved, own) = (ledger.plan(mover), &self.lifted.slots[self.reader.slot as usize]);
        let routed = moved.inst.as_ref().filter(|inst| inst.is_dpp_move())?;
        let rule = self.machine.engine.fuse_rule(Fusion::Dpp, routed.op(), op)?;
        // Which source lanes are active decides what a lane reads, so EXEC must not have been touched.
        if self.lifted.slots[mover as usize].exec_defs != own.exec_defs {
            return None;
        }
        let mut operands: SmallVec<[Operand; 3]> =
            [goal.regs.into(), routed.operands[1].clone()].into_iter().collect();
        let mut reads = moved.reads.clone();
        for &class in rest {
            let mut sources = self.holders.of_word(self.reader, graph.find(class), false).into_iter();
            let source =
                sources.find(|source| source.operand.regs().is_some_and(|regs| regs.first.is_vgpr()))?;
            reads.extend(source.defs.iter().map(|&def| Read { def, operand: Some(operands.len() as u8) }));
            operands.push(source.operand);
        }
        let inst = Inst::with_lanes_of(self.machine.target, op, &operands, routed)?;
        let def = own.defs.clone().find(|&def| self.lifted.defs[def as usize].reg == goal.regs.first)?;
        let defs: SmallVec<_> = [def].into_iter().collect();
        let (writes, price) = (defs.clone(), price(self.machine, &inst));
        let plan = Plan { inst: Some(inst), reads, writes, provides: defs, price };
        let is_allowed = ledger.plan(self.reader.slot).writes.contains(&def);
        Some((self.complete(plan).filter(|_| is_allowed)?, Basis::Fused(node, rule)))
    }
}
