//! Gathers the work of one mask, so that selection finds the transitions in between needless.
//!
//! A region is a run of vector instructions that have one e-class in EXEC. A region is emptied when all
//! its instructions can join a neighbouring region: one of the same mask, or, for a `set_inactive`
//! whose class also has a select, one that runs in every lane.

use std::cell::LazyCell;
use std::ops::Range;

use egg::Id;

use crate::asm::{BlockId, Inst, Origin};
use crate::egraph::{Credits, InstTerm, Lifted, halves};
use crate::ir::{Footprint, Function, InstId, Ssa, ValueId, VarId, is_barrier};
use crate::isa::{Flags, MaskOp, Op, Reg, Regs, Target, Unit};
use crate::rules::{Engine, Facts, Head, Node, Output, Sort};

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
    inst: (Inst, Footprint),
}

struct Regrouper<'a> {
    target: Target,
    engine: &'a Engine,
    ssa: &'a Ssa,
    lifted: &'a Lifted,
    credits: &'a LazyCell<Credits<'a>, &'a dyn Fn() -> Credits<'a>>,
    insts: &'a [Inst],
    footprints: &'a [Footprint],
    /// The number of the block's first instruction.
    first: InstId,
}

/// Empties the regions that can be. If any were, the values and their terms no longer hold.
pub fn regroup(function: &mut Function, ssa: &Ssa, lifted: &Lifted, engine: &Engine) -> bool {
    let new_credits = || Credits::new(lifted);
    let credits = &LazyCell::new(&new_credits as &dyn Fn() -> _);
    let moves_in = |block: BlockId| {
        let (insts, footprints) = (&function.code.blocks[block].insts, &function.blocks[block].footprints);
        insts.iter().filter(|inst| inst.writes_exec()).nth(1)?;
        let (target, first) = (function.code.target, ssa.insts_of(block).rev().nth(insts.len() - 1)?);
        let moves = Regrouper { target, engine, ssa, lifted, credits, insts, footprints, first }.moves();
        (!moves.is_empty()).then_some((block, moves))
    };
    let changes: Vec<_> = function.blocks.indices().filter_map(moves_in).collect();
    let has_changed = !changes.is_empty();
    for (block, moves) in changes {
        let (insts, footprints) =
            (&mut function.code.blocks[block].insts, &mut function.blocks[block].footprints);
        let stays = |(at, _): &(usize, _)| moves.binary_search_by_key(at, |it: &Move| it.from).is_err();
        let staying = insts.drain(..).zip(footprints.drain(..)).enumerate().filter(stays);
        let mut placed: Vec<_> = staying.map(|(at, inst)| (2 * at + 1, at, inst)).collect();
        placed.extend(moves.into_iter().map(|it| (2 * it.to, it.from, it.inst)));
        placed.sort_by_key(|&(place, from, _)| (place, from));
        (*insts, *footprints) = placed.into_iter().map(|(.., inst)| inst).unzip();
    }
    if has_changed {
        function.refresh(true);
    }
    has_changed
}

impl Regrouper<'_> {
    fn term(&self, at: usize) -> &InstTerm {
        &self.lifted.insts[self.first + at]
    }

    fn moves(&self) -> Vec<Move> {
        let (regions, mut moves, mut at) = (self.regions(), Vec::new(), 0);
        while at < regions.len() {
            let emptied = self.empty(&regions, at);
            // Moves are checked against the block as it is, so those of one round must not cross.
            at += if emptied.is_some() { 5 } else { 1 };
            moves.extend(emptied.into_iter().flatten());
        }
        moves
    }

    fn regions(&self) -> Vec<Region> {
        let mut regions: Vec<Region> = Vec::new();
        for (at, inst) in self.insts.iter().enumerate() {
            let is_vector =
                inst.unit() != Unit::Salu && inst.form.implicit_reads.contains(&self.target.exec());
            let is_edge = at == 0 || (at + 1 == self.insts.len() && inst.unit() != Unit::Smem);
            // The mask that the block starts with, and the one that it ends with, cost no transition.
            if !is_vector && !is_edge {
                continue;
            }
            if regions.last().is_none_or(|last| last.mask != self.term(at).exec) {
                // Nothing may come between an `s_clause` and its members.
                let start = at - usize::from(at > 0 && self.insts[at - 1].is(Flags::HINT));
                regions.push(Region { mask: self.term(at).exec, members: Vec::new(), places: start..at });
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
        let is_free =
            |&member: &usize| !self.footprints[member].is_ordered && !self.insts[member].writes_exec();
        if at == 0 || region.members.is_empty() || !region.members.iter().all(is_free) {
            return None;
        }
        let twin = |at: Option<usize>| regions.get(at?).filter(|other| other.mask == region.mask);
        let all_lanes = Some(Sort::of_mask(self.target.wave).ones());
        let later = regions.iter().skip(at + 1).take(2);
        let whole_wave =
            later.into_iter().find(|it| Facts::wide_constant(&self.lifted.graph, it.mask) == all_lanes);
        let as_is = |member: usize| Some((self.insts[member].clone(), self.footprints[member].clone()));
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
        respell: impl Fn(usize) -> Option<(Inst, Footprint)>,
    ) -> Option<Vec<Move>> {
        let one = |&from: &usize| {
            let crossed = if to > from { from + 1..to } else { to..from };
            let mut crossed =
                Some(crossed).filter(|range| range.len() <= REACH)?.filter(|at| !region.members.contains(at));
            let is_clear = crossed.all(|at| !is_barrier(&self.insts[at]) && !self.conflicts(from, at));
            Some(Move { from, to, inst: respell(from).filter(|_| is_clear)? })
        };
        region.members.iter().map(one).collect()
    }

    /// Whether the two instructions depend on each other, EXEC as the mask of the first aside.
    fn conflicts(&self, moved: usize, at: usize) -> bool {
        let mut own =
            self.footprints[moved].touches.iter().filter(|it| it.operand.is_some() || !it.reg.is_exec());
        own.any(|own| {
            let mut others = self.footprints[at].touches.iter();
            others.any(|other| other.var == own.var && (own.kind.writes() || other.kind.writes()))
        })
    }

    /// The move at `member` as a select that runs in every lane at `place`, if its class has one.
    ///
    /// ```text
    /// v_mov_b32 v1, v0
    /// s_not_b32 exec_lo, exec_lo
    /// v_mov_b32 v1, 0                        s_or_saveexec_b32 s0, -1
    /// s_not_b32 exec_lo, exec_lo       =>    v_cndmask_b32 v1, 0, v0, s0
    /// s_or_saveexec_b32 s0, -1
    /// ```
    fn as_select(&self, member: usize, place: usize) -> Option<(Inst, Footprint)> {
        let (graph, terms, inst) = (&self.lifted.graph, &self.lifted.values, &self.insts[member]);
        let value = self.ssa.insts[self.first + member].results().next().filter(|_| is_copy(inst))?;
        let (select, not) = (Op::select(), Head::Op(self.engine.mask_op(MaskOp::Not), Output::Value));
        let nodes = graph[terms[value].whole?].nodes.iter();
        nodes.filter(|node| node.head == Head::Op(select, Output::Value)).find_map(|node| {
            let [rest, active, mask] = [0, 1, 2].map(|at| graph.find(node.args[at]));
            // The variable itself has the active lanes, but taking them from their source frees a copy.
            let earlier = self.ssa.values[value].prev?;
            let copied =
                self.ssa.values[earlier].inst.index().checked_sub(self.first.index()).filter(|&at| {
                    is_copy(&self.insts[at])
                        && terms[earlier].class == Some(active)
                        && self.term(at).exec == mask
                        && self.source_lasts(at, place)
                });
            let is_inverse = |node: &Node| node.head == not && graph.find(node.args[0]) == mask;
            let fills_the_rest = terms[value].class == Some(rest)
                && graph[self.term(member).exec].nodes.iter().any(is_inverse);
            let saved = self.saved(mask, place).filter(|_| fills_the_rest)?;
            let build = |active: (usize, u8)| {
                let picks = [(member, 0), (member, 1), active];
                let [result, rest, active] =
                    picks.map(|(at, it)| self.insts[at].operands[usize::from(it)].clone());
                let built = Inst::build(self.target, select, &[result, rest, active, saved.into()])?;
                let mut footprint = self.footprints[member].replaced_by(&built);
                for touch in footprint.touches.iter_mut().filter(|touch| touch.reg.is_vector()) {
                    let (at, operand) = picks[usize::from(touch.operand?)];
                    touch.var = self.footprints[at].var_at(operand)?;
                }
                let origin = Origin { line: inst.origin.line, rules: self.credits.of_node(node) };
                Some((Inst { origin, ..built }, footprint))
            };
            copied.map(|at| (at, 1)).into_iter().chain([(member, 0)]).find_map(build)
        })
    }

    /// Whether the source of the copy at `copy` is unchanged at `place`.
    fn source_lasts(&self, copy: usize, place: usize) -> bool {
        let source = self.footprints[copy].var_at(1);
        let overwrites = |at: usize| {
            self.footprints[at].touches.iter().any(|it| it.kind.writes() && Some(it.var) == source)
        };
        place - copy <= REACH && !(copy..place).any(|at| overwrites(at) || is_barrier(&self.insts[at]))
    }

    /// The SGPRs that hold `mask` at `place`, the most recently written first.
    fn saved(&self, mask: Id, place: usize) -> Option<Regs> {
        let (dwords, reader) = (self.target.wave.dwords(), self.first + place);
        let parts = if dwords == 1 {
            vec![mask]
        } else {
            <[Id; 2]>::from(halves(&self.lifted.graph, mask)?).to_vec()
        };
        let holder = |(reg, &class): (Reg, &Id)| {
            let value = self.ssa.value_at(VarId::of(reg), reader)?;
            let is_current =
                self.ssa.insts[self.ssa.values[value].inst].epoch == self.ssa.insts[reader].epoch;
            (is_current && self.lifted.values[value].class == Some(class)).then_some(value)
        };
        let held =
            |regs: Regs| Some((regs.iter().zip(&parts).map(holder).collect::<Option<Vec<ValueId>>>()?, regs));
        let all = (0..Reg::SGPRS).step_by(dwords.into()).map(|number| Regs::new(Reg::sgpr(number), dwords));
        all.filter_map(held).max_by_key(|(values, _)| values[0]).map(|(_, regs)| regs)
    }
}

fn is_copy(inst: &Inst) -> bool {
    inst.op().is_vector_move() && inst.modifiers.is_none() && inst.dual.is_none()
}
