//! Gathers the work of one mask, so that selection finds the transitions in between needless.
//!
//! A region is a run of vector instructions that have one e-class in EXEC. A region is emptied when all
//! its instructions can join a neighbouring region: one of the same mask, or, for a `set_inactive`
//! whose class also has a select, one that runs in every lane.

use std::ops::Range;

use egg::Id;

use super::footprint::{Footprints, is_barrier};
use crate::asm::{Inst, Operand, Origin};
use crate::egraph::{Credits, Def, Lifted};
use crate::isa::{Flags, Op, Reg, Regs, Target, Unit};
use crate::rules::{Facts, Head, Output, Sort};

/// The most instructions that anything moves across.
const REACH: usize = 96;

struct Region {
    mask: Id,
    /// The instructions that run under the mask.
    members: Vec<usize>,
    /// From the first to the last place at which EXEC holds the mask for them.
    places: Range<usize>,
}

/// An instruction that leaves `from`, to stand before the one at `to`.
struct Move {
    from: usize,
    to: usize,
    inst: Inst,
}

struct Regrouper<'a> {
    target: Target,
    lifted: &'a Lifted,
    insts: &'a [Inst],
    prints: &'a Footprints,
}

/// Whether a block has enough transitions for [`regroup`] to be worth a try.
pub fn has_transitions(insts: &[Inst]) -> bool {
    insts.iter().filter(|inst| inst.writes_exec()).nth(1).is_some()
}

/// The block with some regions emptied, if any can be.
pub fn regroup(target: Target, lifted: &Lifted, insts: &[Inst], prints: &Footprints) -> Option<Vec<Inst>> {
    let regrouper = Regrouper { target, lifted, insts, prints };
    let regions = regrouper.regions();
    let (mut moves, mut at) = (Vec::new(), 0);
    while at < regions.len() {
        let emptied = regrouper.empty(&regions, at);
        // Moves are checked against the block as it is, so those of one round must not cross.
        at += if emptied.is_some() { 5 } else { 1 };
        moves.extend(emptied.into_iter().flatten());
    }
    let mut placed: Vec<(usize, usize, Inst)> =
        moves.iter().map(|it| (2 * it.to, it.from, it.inst.clone())).collect();
    let stays = |(at, _): &(usize, &Inst)| moves.binary_search_by_key(at, |it: &Move| it.from).is_err();
    placed.extend(insts.iter().enumerate().filter(stays).map(|(at, inst)| (2 * at + 1, at, inst.clone())));
    placed.sort_by_key(|&(place, from, _)| (place, from));
    (!moves.is_empty()).then(|| placed.into_iter().map(|(.., inst)| inst).collect())
}

impl Regrouper<'_> {
    fn regions(&self) -> Vec<Region> {
        let mut regions: Vec<Region> = Vec::new();
        for (at, (inst, slot)) in self.insts.iter().zip(&self.lifted.slots).enumerate() {
            let is_vector =
                inst.unit() != Unit::Salu && inst.form.implicit_reads.contains(&self.target.exec());
            let is_edge = at == 0 || (at + 1 == self.insts.len() && inst.unit() != Unit::Smem);
            // The mask that the block starts with, and the one that it ends with, cost no transition.
            if !is_vector && !is_edge {
                continue;
            }
            if regions.last().is_none_or(|last| last.mask != slot.exec_class) {
                // Nothing may come between an `s_clause` and its members.
                let start = at - usize::from(at > 0 && self.insts[at - 1].is(Flags::HINT));
                regions.push(Region { mask: slot.exec_class, members: Vec::new(), places: start..at });
            }
            if let Some(region) = regions.last_mut() {
                region.members.extend(is_vector.then_some(at));
                region.places.end = at + usize::from(is_vector && !inst.writes_exec() && !is_barrier(inst));
            }
        }
        regions
    }

    fn empty(&self, regions: &[Region], at: usize) -> Option<Vec<Move>> {
        let region = &regions[at];
        let is_free = |&member: &usize| !self.prints.ordered[member] && !self.insts[member].writes_exec();
        if at == 0 || region.members.is_empty() || !region.members.iter().all(is_free) {
            return None;
        }
        let twin = |at: Option<usize>| regions.get(at?).filter(|other| other.mask == region.mask);
        let all_lanes = Some(Sort::of_mask(self.target.wave).ones());
        let later = regions.iter().skip(at + 1).take(2);
        let whole_wave =
            later.into_iter().find(|it| Facts::wide_constant(&self.lifted.graph, it.mask) == all_lanes);
        let as_is = |member: usize| Some(self.insts[member].clone());
        let selects = whole_wave.and_then(|it| {
            self.shift(region, it.places.start, |member| self.as_select(member, it.places.start))
        });
        selects
            .or_else(|| self.shift(region, twin(at.checked_sub(2))?.places.end, as_is))
            .or_else(|| self.shift(region, twin(Some(at + 2))?.places.start, as_is))
    }

    /// Moves all of a region to one place, each instruction as `respell` gives it.
    fn shift(
        &self,
        region: &Region,
        to: usize,
        respell: impl Fn(usize) -> Option<Inst>,
    ) -> Option<Vec<Move>> {
        let one = |&from: &usize| {
            let crossed = if to > from { from + 1..to } else { to..from };
            let mut crossed =
                Some(crossed).filter(|range| range.len() <= REACH)?.filter(|at| !region.members.contains(at));
            let is_clear =
                crossed.all(|at| !is_barrier(&self.insts[at]) && !self.conflicts(&self.insts[from], at));
            Some(Move { from, to, inst: respell(from).filter(|_| is_clear)? })
        };
        region.members.iter().map(one).collect()
    }

    /// Whether `inst` and the instruction at `at` depend on each other, EXEC as a mask aside.
    fn conflicts(&self, inst: &Inst, at: usize) -> bool {
        let names_exec = inst.operands.iter().filter_map(Operand::regs).any(|regs| regs.first.is_exec());
        self.prints.of(at).iter().filter(|touch| names_exec || !touch.reg.is_exec()).any(|touch| {
            inst.writes().any(|regs| regs.contains(touch.reg))
                || (touch.kind.writes() && inst.reads().any(|regs| regs.contains(touch.reg)))
        })
    }

    /// The move at `member` as a select that runs in every lane at `place`, if its class has one.
    fn as_select(&self, member: usize, place: usize) -> Option<Inst> {
        let (lifted, inst) = (self.lifted, &self.insts[member]);
        let (graph, select) = (&lifted.graph, Op::named("v_cndmask_b32")?);
        let def = lifted.defs.get(lifted.slots[member].defs.start as usize).filter(|_| is_copy(inst))?;
        let mut nodes =
            graph[def.whole?].nodes.iter().filter(|node| node.head == Head::Op(select, Output::Value));
        nodes.find_map(|node| {
            let [rest, active, mask] = [0, 1, 2].map(|at| graph.find(node.args[at]));
            // The register itself has the active lanes, but taking them from their source frees a copy.
            let earlier = &lifted.defs[def.prev? as usize];
            let copied = earlier.slot.map(|slot| slot as usize).filter(|&slot| {
                let mask_of_copy = lifted.slots[slot].exec_class;
                is_copy(&self.insts[slot])
                    && earlier.class == Some(active)
                    && mask_of_copy == mask
                    && self.source_lasts(slot, place)
            });
            let is_inverse = |node: &crate::rules::Node| {
                node.args.len() == 1
                    && graph.find(node.args[0]) == mask
                    && matches!(node.head, Head::Op(op, _) if op.name().starts_with("s_not"))
            };
            let fills_the_rest = def.class == Some(rest)
                && graph[lifted.slots[member].exec_class].nodes.iter().any(is_inverse);
            let saved = self.saved(mask, place).filter(|_| fills_the_rest)?;
            let sources =
                copied.map(|slot| &self.insts[slot].operands[1]).into_iter().chain([&inst.operands[0]]);
            let build = |source: &Operand| {
                Inst::build(
                    self.target,
                    select,
                    &[inst.operands[0].clone(), inst.operands[1].clone(), source.clone(), saved.into()],
                )
            };
            let origin = Origin { line: inst.origin.line, rules: Credits::new(lifted).of_node(node) };
            Some(Inst { origin, ..sources.into_iter().find_map(build)? })
        })
    }

    /// Whether the source of the copy at `slot` is unchanged at `place`.
    fn source_lasts(&self, slot: usize, place: usize) -> bool {
        let source = self.insts[slot].operands[1].regs();
        let overwrites = |at: usize| {
            self.prints
                .of(at)
                .iter()
                .any(|touch| touch.kind.writes() && source.is_some_and(|regs| regs.contains(touch.reg)))
        };
        place - slot <= REACH && !(slot..place).any(|at| overwrites(at) || is_barrier(&self.insts[at]))
    }

    /// The SGPRs that hold `mask` at `place`.
    fn saved(&self, mask: Id, place: usize) -> Option<Regs> {
        let (lifted, dwords) = (self.lifted, self.target.wave.dwords());
        let is_before = |def: &Def| def.slot.is_none_or(|slot| (slot as usize) < place);
        let holds = |reg: Reg, class: Id| {
            let newest = lifted.defs.iter().rfind(|def| def.reg == reg && is_before(def));
            newest.is_some_and(|def| def.class == Some(class))
        };
        let parts = if dwords == 1 {
            vec![mask]
        } else {
            <[Id; 2]>::from(crate::egraph::halves(&lifted.graph, mask)?).to_vec()
        };
        let firsts = lifted.defs.iter().filter(|def| def.reg.is_sgpr() && def.class == Some(parts[0]));
        let mut candidates = firsts.map(|def| Regs::new(def.reg, dwords));
        candidates.rfind(|regs| regs.iter().zip(&parts).all(|(reg, &class)| holds(reg, class)))
    }
}

fn is_copy(inst: &Inst) -> bool {
    inst.op().name() == "v_mov_b32" && inst.modifiers.is_none() && inst.dual.is_none()
}
