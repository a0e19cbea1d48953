//! The other nodes of a chosen instruction's class that could be half of a pair.

use egg::Id;
use smallvec::{SmallVec, smallvec};

use super::Selector;
use super::plans::{NODES, has_dual_form};
use crate::asm::{Inst, Operand};
use crate::egraph::Credits;
use crate::extract::spelling::{Pick, Spelling};
use crate::ir::InstId;
use crate::isa::Unit;
use crate::rules::{Arg, Facts, Head, Node, Output, Place, Sort};

impl Selector<'_, '_> {
    pub(super) fn spellings(&self, id: InstId, inst: &Inst, credits: &Credits) -> Vec<Spelling> {
        let (machine, mut found) = (self.machine(id), Vec::new());
        let is_term = self.lifted.insts.get(id).is_none_or(|term| term.is_term);
        if !machine.pairs || !is_term || self.is_fixed(id) || inst.unit() != Unit::Valu {
            return found;
        }
        let [value] = self.ledger.plan(id).writes[..] else { return found };
        let Some(class) = self.class_of(value).filter(|_| self.reg(value).is_vgpr()) else { return found };
        let mut seen: SmallVec<[Inst; 4]> = SmallVec::new();
        for node in self.graph[class].nodes.iter().take(NODES) {
            let Some(mut spelling) = self.spell(id, inst, node) else { continue };
            let Some(other) = spelling.apply(machine.target, inst) else { continue };
            if other != *inst && !seen.contains(&other) && other.as_half(machine.target).is_some() {
                spelling.rules = credits.of_node(node);
                found.push(spelling);
                seen.push(other);
            }
        }
        found
    }

    fn spell(&self, id: InstId, inst: &Inst, node: &Node) -> Option<Spelling> {
        let (Head::Op(op, Output::Value), machine) = (node.head, self.machine(id)) else { return None };
        let signature = machine.engine.signature(op)?;
        if !has_dual_form(machine.target, op) || signature.value != Sort::Word {
            return None;
        }
        let result = Pick::Operand { index: 0, neg: false, abs: false };
        let mut spelling = Spelling { op, picks: smallvec![result], tied: None, rules: smallvec![] };
        for (arg, &class) in signature.args.iter().zip(&node.args) {
            match (arg.place, self.pick(id, inst, arg, self.graph.find(class))?) {
                (Place::Operand(0), Pick::Operand { index, neg: false, abs: false }) => {
                    spelling.tied = Some(index)
                }
                (Place::Operand(at), pick) if usize::from(at) == spelling.picks.len() => {
                    spelling.picks.push(pick)
                }
                _ => return None,
            }
        }
        Some(spelling)
    }

    /// The operand that has this class, or the constant that it is.
    fn pick(&self, id: InstId, inst: &Inst, arg: &Arg, class: Id) -> Option<Pick> {
        let graph = self.graph;
        let operand =
            |class, neg| Some(Pick::Operand { index: self.holding(id, inst, arg, class)?, neg, abs: false });
        let constant = || Facts::constant(graph, class).filter(|_| !arg.register_only);
        let negated = || graph[class].nodes.iter().find(|node| node.head == Head::Neg);
        operand(class, false)
            .or_else(|| constant().map(|bits| Pick::Bits(bits.into())))
            .or_else(|| operand(graph.find(negated()?.args[0]), true))
    }

    fn holding(&self, id: InstId, inst: &Inst, arg: &Arg, class: Id) -> Option<u8> {
        let is_active_in = |mask| self.function.masks.is_subset(self.ssa.insts[id].exec, mask);
        let holds = |(at, operand): &(u8, &Operand)| {
            let reads = self.ledger.plan(id).reads.iter().filter(|read| read.operand == Some(*at));
            let newest = reads.map(|read| read.value).max();
            let Some(value) = newest.filter(|_| operand.regs().is_some_and(|regs| regs.len == 1)) else {
                return false;
            };
            let Some(term) = self.lifted.values.get(value) else {
                return self.class_of(value) == Some(class) && (self.reg(value).is_vgpr() || arg.lane_mask);
            };
            let condition = term.condition.filter(|&(_, valid)| arg.lane_mask && is_active_in(valid));
            let held = if is_active_in(term.mask) { term.class } else { term.whole };
            held == Some(class) || condition.is_some_and(|(condition, _)| condition == class)
        };
        (0..).zip(&inst.operands).find(holds).map(|(at, _)| at)
    }
}
