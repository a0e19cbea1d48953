//! A function as numbered points, with the mask and the live registers at each, and backward walks over it.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pseudo::enters_wqm;
use crate::asm::{BlockId, Function, Inst, Operand, PerBlock};
use crate::cfg::{Cfg, Liveness, MaskId, MaskState, Masks};
use crate::isa::{Op, Pseudo, Reg, RegSet, Regs};

/// The place before an instruction, or the end of a block.
pub type Point = usize;

pub struct Survey<'a> {
    pub function: &'a Function,
    pub cfg: Cfg,
    pub masks: Masks,
    /// EXEC at the function's start.
    pub entry: MaskId,
    /// The instruction after each point; `None` at a block's end.
    pub insts: Vec<Option<&'a Inst>>,
    pub exec: Vec<MaskId>,
    /// The registers that are live in any lane.
    pub live: Vec<RegSet>,
    pub block_of: Vec<BlockId>,
    /// What is known about saved masks at each kill.
    pub at_kills: FxHashMap<Point, MaskState>,
    /// The masks that an `s_wqm` in the text has given helper lanes.
    with_helpers: FxHashSet<MaskId>,
    starts: PerBlock<Point>,
}

/// The lanes of a register that a walk is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lanes {
    /// `None` where any write supplies them all.
    pub needed: Option<MaskId>,
    /// Lanes that a later write has supplied.
    covered: Option<MaskId>,
}

impl Lanes {
    pub const LAST_WRITE: Lanes = Lanes { needed: None, covered: None };

    pub fn within(mask: MaskId) -> Lanes {
        Lanes { needed: Some(mask), covered: None }
    }
}

/// What a walk meets.
#[derive(Clone, Copy, Debug)]
pub enum Met {
    /// An instruction that leaves the register alone.
    Other(Point),
    /// A write. It `is_seen` unless later writes replace all the lanes that it was meant to write.
    Write {
        at: Point,
        needed: Option<MaskId>,
        is_seen: bool,
    },
    Entry,
}

/// The block ends that walks with one purpose have passed, and need not pass again.
pub type Passed = FxHashSet<(BlockId, Reg, Lanes)>;

impl<'a> Survey<'a> {
    pub fn new(function: &'a Function) -> Survey<'a> {
        let analysed = without_kills(function);
        let cfg = Cfg::new(&analysed);
        let masks = Masks::new(&analysed, &cfg, false);
        let liveness = Liveness::new(&analysed, &cfg, &masks);
        let (mut insts, mut exec, mut live, mut block_of) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut starts = PerBlock::new();
        for (id, block) in analysed.blocks.iter_enumerated() {
            let start = insts.len();
            starts.push(start);
            insts.extend(function.blocks[id].insts.iter().map(Some).chain([None]));
            exec.extend_from_slice(liveness.execs(id));
            block_of.resize(insts.len(), id);
            let mut needs = liveness.at_exit(&analysed, &cfg, &masks, id);
            for at in (0..=block.insts.len()).rev() {
                if let Some(inst) = block.insts.get(at) {
                    needs.step_back(&masks, inst, exec[start + at]);
                }
                let mut any_lane = needs.inactive();
                any_lane |= needs.active();
                live.push(any_lane);
            }
            live[start..].reverse();
        }
        starts.push(insts.len());
        let (entry, at_kills, with_helpers) = (exec[0], FxHashMap::default(), FxHashSet::default());
        let mut survey = Survey {
            function,
            cfg,
            masks,
            entry,
            insts,
            exec,
            live,
            block_of,
            at_kills,
            with_helpers,
            starts,
        };
        survey.follow_masks(&analysed);
        survey
    }

    fn follow_masks(&mut self, analysed: &Function) {
        for &block in &self.cfg.order {
            let mut state = self.masks.at_entry(block).clone();
            let mut from = self.cfg.preds[block].iter().filter(|&&pred| !self.cfg.is_back_edge(pred, block));
            if !self.cfg.is_root[block] && from.all(|&pred| self.has_helpers(self.end(pred))) {
                self.with_helpers.insert(state.exec());
            }
            for (point, inst) in self.points(block).zip(&analysed.blocks[block].insts) {
                if self.pseudo(point) == Some(Pseudo::Kill) {
                    self.at_kills.insert(point, state.clone());
                }
                let is_new = self.exec[point + 1] > self.exec[point];
                if is_new
                    && (enters_wqm(inst) || (self.has_helpers(point) && self.keeps_helpers(inst, &state)))
                {
                    self.with_helpers.insert(self.exec[point + 1]);
                }
                self.masks.step(&mut state, inst);
            }
        }
    }

    /// Whether this write of EXEC is a branch of the shader, rather than the way back to exact lanes.
    fn keeps_helpers(&self, inst: &Inst, state: &MaskState) -> bool {
        let sources = inst.reads().filter(|regs| regs.first.is_sgpr() || regs.first.is_vcc());
        let mut bounds = sources.filter_map(|regs| self.masks.bound(state.fact(regs.first)));
        !inst.touches_everything()
            && bounds.all(|mask| mask == MaskId::ALL || self.with_helpers.contains(&mask))
    }

    /// A block's points, its end included.
    pub fn points(&self, block: BlockId) -> Range<Point> {
        self.starts[block]..self.starts[block + 1]
    }

    pub fn end(&self, block: BlockId) -> Point {
        self.starts[block + 1] - 1
    }

    pub fn each(&self) -> impl Iterator<Item = (Point, &'a Inst)> + '_ {
        self.insts.iter().enumerate().filter_map(|(point, inst)| Some((point, (*inst)?)))
    }

    pub fn pseudo(&self, point: Point) -> Option<Pseudo> {
        Pseudo::of(self.insts[point]?.form)
    }

    /// Whether EXEC is what it was at the start, kills aside: no divergent branch is open.
    pub fn is_top(&self, point: Point) -> bool {
        self.exec[point] == self.entry
    }

    pub fn has_helpers(&self, point: Point) -> bool {
        self.with_helpers.contains(&self.exec[point])
    }

    pub fn is_scc_live(&self, point: Point) -> bool {
        self.live[point].contains(Reg::SCC)
    }

    /// The registers that may hold something else from the first of these points to the last.
    pub fn free(&self, points: RangeInclusive<Point>) -> RegSet {
        let mut free = self.function.budget.writable;
        points.clone().for_each(|point| free -= &self.live[point]);
        let between = self.insts[*points.start()..*points.end()].iter().flatten();
        between.flat_map(|inst| inst.writes()).for_each(|regs| free.remove(regs));
        free
    }

    /// Goes back along every path from `from`, until writes have supplied `lanes` of `reg`.
    pub fn walk(&self, from: Point, reg: Reg, lanes: Lanes, passed: &mut Passed, mut visit: impl FnMut(Met)) {
        let mut work = vec![(from, lanes)];
        'paths: while let Some((from, mut lanes)) = work.pop() {
            let block = self.block_of[from];
            for point in (self.starts[block]..from).rev() {
                match self.step_back(point, reg, lanes, &mut visit) {
                    Some(rest) => lanes = rest,
                    None => continue 'paths,
                }
            }
            if self.cfg.is_root[block] {
                visit(Met::Entry);
            }
            let merged = Some(self.exec[self.starts[block]]).filter(|_| self.masks.merges_at(block));
            for &pred in &self.cfg.preds[block] {
                let end = self.end(pred);
                let rename = |mask| if Some(mask) == merged { self.exec[end] } else { mask };
                let lanes = Lanes { needed: lanes.needed.map(rename), covered: lanes.covered.map(rename) };
                if passed.insert((pred, reg, lanes)) {
                    work.push((end, lanes));
                }
            }
        }
    }

    fn step_back(&self, at: Point, reg: Reg, lanes: Lanes, visit: &mut impl FnMut(Met)) -> Option<Lanes> {
        let (inst, exec) = (self.insts[at]?, self.exec[at]);
        // Masks are numbered in the order they are made. Before a mask is made, only its parent means anything.
        let is_unborn = |mask: &MaskId| exec != MaskId::ALL && *mask > exec;
        let ancestors = |mask| std::iter::successors(Some(mask), |&mask| Some(self.masks.parent(mask)));
        let needed = lanes.needed.and_then(|mask| ancestors(mask).find(|mask| !is_unborn(mask)));
        let covered = lanes.covered.filter(|mask| !is_unborn(mask));
        if !inst.touches_everything() && !inst.writes().any(|regs| regs.contains(reg)) {
            visit(Met::Other(at));
            return Some(Lanes { needed, covered });
        }
        let is_seen = covered.is_none_or(|covered| !self.masks.is_subset(exec, covered));
        visit(Met::Write { at, needed, is_seen });
        let writes_all = inst.touches_everything() || Pseudo::of(inst.form) == Some(Pseudo::SetInactive);
        let left = needed.filter(|&needed| !writes_all && !self.masks.is_subset(needed, exec));
        left.map(|_| Lanes { needed, covered: if is_seen { Some(exec) } else { covered } })
    }

    /// The function with `write`'s instructions in place of the one after each point.
    pub fn rewrite<E>(
        &self,
        mut write: impl FnMut(Point, &mut Vec<Inst>) -> Result<(), E>,
    ) -> Result<Function, E> {
        let mut function = self.function.clone();
        for (id, block) in function.blocks.iter_mut_enumerated() {
            block.insts.clear();
            self.points(id).try_for_each(|point| write(point, &mut block.insts))?;
        }
        Ok(function)
    }
}

/// Removes and returns the lowest aligned SGPRs of `free`, or else VCC.
pub fn take_sgprs(free: &mut RegSet, len: u8) -> Option<Regs> {
    let firsts = (0..Reg::SGPRS).step_by(len.into()).map(Reg::sgpr).chain([Reg::VCC_LO]);
    // On gfx9, writing half of VCC leaves VCCZ stale until all of it is written; it is dead, so it will be.
    let found =
        firsts.map(|first| Regs::new(first, len)).find(|regs| regs.iter().all(|reg| free.contains(reg)))?;
    free.remove(found);
    Some(found)
}

/// A kill takes its lanes out of every mask at once, so masks relate as if it only read its source.
fn without_kills(function: &Function) -> Function {
    let mut function = function.clone();
    let target = function.target;
    for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        if Pseudo::of(inst.form) == Some(Pseudo::Kill) {
            let source = Operand::new(inst.operands[0].value.clone());
            let reader =
                Op::named("soft_wqm").and_then(|op| Inst::build(target, op, &[source.clone(), source]));
            *inst = reader.expect("a marker takes any register that a kill does");
        }
    }
    function
}
