//! The other nodes of a chosen instruction's class that could be half of a pair.

use egg::Id;
use smallvec::{SmallVec, smallvec};

use super::ledger::Plan;
use super::plans::has_dual_form;
use crate::asm::{Inst, Operand};
use crate::cfg::Masks;
use crate::egraph::{Credits, Lifted, Slot};
use crate::extract::draft::{Pick, Spelling};
use crate::extract::schedule::Machine;
use crate::isa::Unit;
use crate::rules::{Arg, Facts, Head, Node, Output, Place, Sort};

pub fn spellings(
    machine: &Machine,
    lifted: &Lifted,
    masks: &Masks,
    credits: &Credits,
    slot: &Slot,
    plan: &Plan,
) -> Vec<Spelling> {
    let mut found = Vec::new();
    let Some(inst) = plan.inst.as_ref().filter(|inst| slot.is_term && inst.unit() == Unit::Valu) else {
        return found;
    };
    let [def] = plan.writes[..] else { return found };
    let def = &lifted.defs[def as usize];
    let Some(class) = def.class.filter(|_| def.reg.is_vgpr()) else { return found };
    let mut seen: SmallVec<[Inst; 4]> = SmallVec::new();
    for node in &lifted.graph[class].nodes {
        let Some(mut spelling) = spell(machine, &Operands { lifted, masks, slot, plan }, node) else {
            continue;
        };
        let Some(other) = spelling.apply(machine.target, inst) else { continue };
        if other != *inst && !seen.contains(&other) && other.as_half(machine.target).is_some() {
            spelling.rules = credits.of_node(node);
            found.push(spelling);
            seen.push(other);
        }
    }
    found
}

fn spell(machine: &Machine, operands: &Operands, node: &Node) -> Option<Spelling> {
    let Head::Op(op, Output::Value) = node.head else { return None };
    let signature = machine.engine.signature(op)?;
    if !has_dual_form(machine.target, op) || signature.value != Sort::Word {
        return None;
    }
    let result = Pick::Operand { index: 0, neg: false, abs: false };
    let mut spelling = Spelling { op, picks: smallvec![result], tied: None, rules: smallvec![] };
    for (arg, &class) in signature.args.iter().zip(&node.args) {
        match (arg.place, operands.pick(arg, operands.lifted.graph.find(class))?) {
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

/// The chosen instruction's operands, as a source of values.
struct Operands<'a> {
    lifted: &'a Lifted,
    masks: &'a Masks,
    slot: &'a Slot,
    plan: &'a Plan,
}

impl Operands<'_> {
    /// The operand that has this class, or the constant that it is.
    fn pick(&self, arg: &Arg, class: Id) -> Option<Pick> {
        let graph = &self.lifted.graph;
        let operand = |class, neg| Some(Pick::Operand { index: self.holding(arg, class)?, neg, abs: false });
        let constant = || Facts::constant(graph, class).filter(|_| !arg.register_only);
        let negated = || graph[class].nodes.iter().find(|node| node.head == Head::Neg);
        operand(class, false)
            .or_else(|| constant().map(|bits| Pick::Bits(bits.into())))
            .or_else(|| operand(graph.find(negated()?.args[0]), true))
    }

    fn holding(&self, arg: &Arg, class: Id) -> Option<u8> {
        let is_active_in = |mask| self.masks.is_subset(self.slot.exec, mask);
        let mut operands = (0..).zip(&self.plan.inst.as_ref()?.operands);
        let holds = |(at, operand): &(u8, &Operand)| {
            let reads = self.plan.reads.iter().filter(|read| read.operand == Some(*at));
            let newest = reads.map(|read| read.def).max().map(|def| &self.lifted.defs[def as usize]);
            newest.filter(|_| operand.regs().is_some_and(|regs| regs.len == 1)).is_some_and(|def| {
                let condition = def.condition.filter(|&(_, valid)| arg.lane_mask && is_active_in(valid));
                let value = if is_active_in(def.mask) { def.class } else { def.whole };
                value == Some(class) || condition.is_some_and(|(condition, _)| condition == class)
            })
        };
        operands.find(holds).map(|(at, _)| at)
    }
}
