//! Gives each instruction a mode, with as few transitions as its block allows, and writes the transitions.

use std::ops::Range;

use super::code::Code;
use super::marks::{Marks, depends_on_exec};
use super::overwrites::{self, Overwrites, ScalarUse, is_lanewise, may_run_in_helper_lanes};
use super::pseudo::{WqmUse, is_marker, refusal};
use super::regions::Regions;
use super::rename::rename;
use super::restores::Restores;
use super::survey::{Point, Survey, take_sgprs};
use crate::asm::{BlockId, Function, Inst};
use crate::cfg::{Exit, MaskId};
use crate::diagnostic::{Diagnostic, Line, Message, message};
use crate::isa::{Flags, Logic, Mode, Pseudo, Reg, RegSet, Regs};

/// What a block's choice of modes minimizes, the most important first.
const TRANSITION: u64 = 1 << 40;
const SAVES_SCC: u64 = 1 << 32;
const SPLITS_CLAUSE: u64 = 1 << 24;
const EXTRA_LANES: u64 = 1;

/// Replaces the markers with copies, and adds the transitions that they and set_inactive need.
pub fn lower_markers(function: &mut Function, wqm: WqmUse) -> Result<(), Diagnostic> {
    if !function.insts().any(|inst| is_marker(inst) || Pseudo::of(inst.form) == Some(Pseudo::SetInactive)) {
        return Ok(());
    }
    // The writes that were renamed, by line. Renaming one again would not help.
    let mut renamed: Vec<(u32, Regs)> = Vec::new();
    // The copies that renaming adds may need it in their turn, without end.
    let most_renames: usize = function.insts().flat_map(Inst::writes).map(|regs| usize::from(regs.len)).sum();
    loop {
        let survey = Survey::new(function);
        let plan = Plan::new(&survey, wqm)?;
        let Some((point, reg)) = plan.first_overwrite() else {
            *function = plan.write()?;
            return Ok(());
        };
        let line = survey.insts[point].map_or(0, |inst| inst.origin.line);
        let is_first_try = renamed.len() < most_renames
            && !renamed.iter().any(|(at, regs)| *at == line && regs.contains(reg));
        let Some((next, regs)) = rename(&survey, &plan.marks, point, reg).filter(|_| is_first_try) else {
            let reason =
                if is_first_try { "the value cannot move to a free register" } else { "paths merge in it" };
            let place = if is_first_try { reg.to_string() } else { "its result".into() };
            let writer = if line == 0 { "an added copy".into() } else { message![Line::Input(line)] };
            return Err(plan.refuse(
                point,
                message![
                    "in more lanes, ",
                    &writer,
                    format!(" would overwrite live inactive lanes of {place}, and {reason}")
                ],
            ));
        };
        renamed.push((line, regs));
        *function = next;
    }
}

struct Plan<'a> {
    survey: &'a Survey<'a>,
    marks: Marks,
    regions: Regions,
    uses: Vec<ScalarUse>,
    overwrites: Vec<Overwrites>,
}

impl<'a> Plan<'a> {
    fn new(survey: &'a Survey<'a>, wqm: WqmUse) -> Result<Plan<'a>, Diagnostic> {
        let mut marks = Marks::new(survey, wqm);
        let (restores, uses) = (Restores::new(survey), overwrites::scalar_uses(survey));
        let regions = Regions::new(survey, &restores, &uses, &mut marks);
        let overwrites = overwrites::overwrites(survey, &marks);
        let plan = Plan { survey, marks, regions, uses, overwrites };
        for &(writer, source) in &restores.enabled_by {
            let mode = plan.widening(source).unwrap_or(plan.regions.base(writer));
            if mode != plan.regions.base(writer) {
                let [from, to] =
                    [source, writer].map(|at| survey.insts[at].map_or(0, |inst| inst.origin.line));
                let reason = message![
                    "the mask from ",
                    Line::Input(from),
                    " would gain lanes, and ",
                    Line::Input(to),
                    " puts it in EXEC"
                ];
                return Err(plan.refuse(source, reason));
            }
        }
        Ok(plan)
    }

    fn widening(&self, point: Point) -> Option<Mode> {
        self.regions.widening(self.survey, &self.marks, point)
    }

    /// Blames the pseudo-op that reaches `point`, or else the nearest marked instruction after it.
    fn refuse(&self, point: Point, reason: impl Into<Message>) -> Diagnostic {
        let reason = reason.into();
        let mut nearest = (point..self.survey.insts.len()).chain((0..point).rev());
        let cause = nearest.find_map(|point| self.survey.insts[self.marks.widest(point)?.1]);
        cause.map_or_else(
            || Diagnostic::on_line(self.survey.function.line, &reason),
            |inst| refusal(inst, &reason),
        )
    }

    fn first_overwrite(&self) -> Option<(Point, Reg)> {
        self.survey.each().find_map(|(point, inst)| {
            // These are meant to write helper lanes, and set_inactive all lanes.
            let is_wqm_copy =
                matches!(Pseudo::of(inst.form), Some(Pseudo::Marker(Mode::Wqm) | Pseudo::SoftMarker));
            let reg = match self.widening(point)? {
                _ if Pseudo::of(inst.form) == Some(Pseudo::SetInactive) => None,
                Mode::Wqm => self.overwrites[point].helper.filter(|_| !is_wqm_copy),
                _ => self.overwrites[point].inactive,
            };
            Some((point, reg?))
        })
    }

    /// The mode to which an excursion returns: that of the text's own masks.
    fn home(&self, point: Point) -> Mode {
        if self.survey.is_top(point) { Mode::Exact } else { self.regions.base(point) }
    }

    /// Whether EXEC can be in `mode` at this point. At the top, the two kinds of WQM are one.
    fn exists(&self, point: Point, mode: Mode) -> bool {
        match mode {
            _ if self.survey.exec[point] == MaskId::ALL => mode == self.home(point),
            Mode::Wqm => self.survey.is_top(point) || self.home(point) == Mode::Wqm,
            Mode::StrictWqm => !self.survey.is_top(point),
            Mode::Exact | Mode::Wwm => true,
        }
    }

    fn allows(&self, point: Point, inst: &Inst, mode: Mode) -> bool {
        if inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH) {
            return self.may_end_in(self.survey.block_of[point], mode);
        }
        if !depends_on_exec(inst) || self.survey.exec[point] == MaskId::ALL {
            return true;
        }
        if inst.writes_exec() {
            let is_kill = Pseudo::of(inst.form) == Some(Pseudo::Kill);
            return mode == if is_kill { self.home(point) } else { self.regions.base(point) };
        }
        if self.marks.widest(point).is_some() {
            return mode == self.widening(point).unwrap_or(Mode::Exact);
        }
        let Overwrites { inactive, helper, is_glimpsed } = self.overwrites[point];
        let is_unnoticed = !is_glimpsed && self.uses[point] == ScalarUse::Lanewise;
        let is_lanewise =
            is_lanewise(inst) || (is_marker(inst) && inst.writes().all(|to| to.first.is_vector()));
        match mode {
            Mode::Exact => true,
            Mode::Wqm => is_unnoticed && helper.is_none() && (is_lanewise || may_run_in_helper_lanes(inst)),
            _ => is_unnoticed && inactive.is_none() && is_lanewise && !is_marker(inst),
        }
    }

    fn may_end_in(&self, block: BlockId, mode: Mode) -> bool {
        let end = self.survey.end(block);
        match self.survey.cfg.exits[block] {
            Some(Exit::End) => true,
            Some(_) if self.survey.exec[end] != MaskId::ALL => mode == Mode::Exact,
            _ => mode == self.regions.base(end),
        }
    }

    fn start_mode(&self, block: BlockId) -> Mode {
        if self.survey.cfg.is_root[block] {
            Mode::Exact
        } else {
            self.regions.base(self.survey.points(block).start)
        }
    }

    /// `None` where nothing may be inserted.
    fn transition_cost(&self, point: Point, from: Mode, to: Mode) -> Option<u64> {
        let survey = self.survey;
        let previous = point.checked_sub(1).and_then(|point| survey.insts[point]);
        let between =
            |holds: fn(&Inst) -> bool| previous.is_some_and(holds) && survey.insts[point].is_some_and(holds);
        let is_memory = |inst: &Inst| inst.is(Flags::LOADS | Flags::STORES | Flags::HINT);
        if from == to {
            return Some(0);
        }
        if between(|inst| inst.frozen)
            || previous.is_some_and(|inst| inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH))
        {
            return None;
        }
        let saves_scc = survey.is_scc_live(point) && to != self.home(point);
        Some(TRANSITION + u64::from(saves_scc) * SAVES_SCC + u64::from(between(is_memory)) * SPLITS_CLAUSE)
    }

    /// The mode after the transition, if any, at each of the block's points.
    fn choose_modes(&self, block: BlockId) -> Option<Vec<Mode>> {
        let mut costs = Mode::ALL.map(|mode| (mode == self.start_mode(block)).then_some(0));
        let mut came_from = Vec::new();
        for point in self.survey.points(block) {
            let best = Mode::ALL.map(|to| {
                let fits = match self.survey.insts[point] {
                    Some(inst) => self.allows(point, inst, to),
                    None => self.may_end_in(block, to),
                };
                let ways =
                    Mode::ALL.into_iter().filter(|_| fits && self.exists(point, to)).filter_map(|from| {
                        let cost = costs[from as usize]? + self.transition_cost(point, from, to)?;
                        Some((cost + u64::from(to != self.home(point)) * EXTRA_LANES, from))
                    });
                ways.min()
            });
            costs = best.map(|way| way.map(|(cost, _)| cost));
            came_from.push(best.map(|way| way.map(|(_, from)| from)));
        }
        let (_, mut mode) =
            Mode::ALL.into_iter().filter_map(|mode| Some((costs[mode as usize]?, mode))).min()?;
        let mut modes = Vec::new();
        for choices in came_from.iter().rev() {
            modes.push(mode);
            mode = choices[mode as usize]?;
        }
        modes.reverse();
        Some(modes)
    }

    /// Whether the exact mask must be at hand throughout the block, because a region in WQM touches it.
    fn holds_exact_mask(&self, block: BlockId) -> bool {
        self.survey.points(block).any(|point| self.regions.base(point) == Mode::Wqm)
    }

    /// One register for the exact mask of all regions in WQM.
    fn exact_mask_register(&self) -> Result<Option<Regs>, Diagnostic> {
        let survey = self.survey;
        let mut blocks =
            survey.function.blocks.indices().filter(|&block| self.holds_exact_mask(block)).peekable();
        let Some(&first) = blocks.peek() else { return Ok(None) };
        let mut free = RegSet::ALL;
        blocks.for_each(|block| free &= &survey.free(survey.points(block).start..=survey.end(block)));
        self.take_mask(&mut free, survey.points(first).start).map(Some)
    }

    fn take_mask(&self, free: &mut RegSet, point: Point) -> Result<Regs, Diagnostic> {
        let regs = take_sgprs(free, self.survey.function.target.wave.dwords());
        regs.ok_or_else(|| self.refuse(point, "no SGPR is free to save EXEC in"))
    }

    fn write(&self) -> Result<Function, Diagnostic> {
        let survey = self.survey;
        let exact = self.exact_mask_register()?;
        let mut transitions = vec![Vec::new(); survey.insts.len()];
        for block in survey.function.blocks.indices() {
            let points = survey.points(block);
            let stuck =
                || self.refuse(points.start, "a transition would fall in code that must stay as it is");
            let modes = self.choose_modes(block).ok_or_else(stuck)?;
            let exact = exact.filter(|_| self.holds_exact_mask(block));
            self.write_block(block, &modes, exact, &mut transitions[points])?;
        }
        survey.rewrite(|point, insts| {
            insts.append(&mut transitions[point]);
            match survey.insts[point] {
                Some(inst) if is_marker(inst) => {
                    let mut code = Code::new(survey.function.target, inst.origin.line, insts);
                    let copied = inst.operands[0].regs().and_then(|to| code.copy(to, &inst.operands[1]));
                    copied.ok_or_else(|| refusal(inst, "no instruction copies between these registers"))?;
                }
                inst => insts.extend(inst.cloned()),
            }
            Ok(())
        })
    }

    fn write_block(
        &self,
        block: BlockId,
        modes: &[Mode],
        exact: Option<Regs>,
        transitions: &mut [Vec<Inst>],
    ) -> Result<(), Diagnostic> {
        let Range { start, end } = self.survey.points(block);
        let mut saved = None;
        for (point, &to) in (start..).zip(modes) {
            let from = if point == start { self.start_mode(block) } else { modes[point - start - 1] };
            if from == to {
                continue;
            }
            let home = self.home(point);
            let unreserved = |last: Point| {
                let mut free = self.survey.free(point..=last);
                exact.into_iter().for_each(|regs| free.remove(regs));
                free
            };
            if self.survey.is_top(point) && exact.is_some() {
                saved = exact;
            } else if from == home {
                // The mask is needed until the return, or else until the last transition.
                let mut later = (point + 1..end).filter(|at| modes[at - start] != modes[at - start - 1]);
                let last = later.clone().find(|at| modes[at - start] == home).or(later.next_back());
                saved = last.map(|last| self.take_mask(&mut unreserved(last), point)).transpose()?;
            }
            let mut free = unreserved(point);
            saved.into_iter().for_each(|regs| free.remove(regs));
            let code = Code::new(self.survey.function.target, 0, &mut transitions[point - start]);
            self.write_transition(code, point, Transition { from, to, saved, exact }, free)?;
        }
        Ok(())
    }

    fn write_transition(
        &self,
        mut code: Code,
        point: Point,
        step: Transition,
        mut free: RegSet,
    ) -> Result<(), Diagnostic> {
        let (exec, home) = (self.survey.function.target.exec(), self.home(point));
        let keeps_scc = self.survey.is_scc_live(point);
        let to_save = step.saved.filter(|_| step.from == home);
        let home_mask = step.saved.filter(|_| step.from != home).unwrap_or(exec);
        let mut spare = None;
        if keeps_scc && step.to != home && step.to != Mode::Wwm {
            let found = take_sgprs(&mut free, 1);
            spare = Some(
                found.ok_or_else(|| self.refuse(point, "SCC is live, and no SGPR is free to save it in"))?,
            );
        }
        code.save_scc(spare);
        match (step.to, to_save, step.exact) {
            (to, ..) if to == home => code.mask(Logic::Move, &[&exec, &home_mask]),
            (Mode::Exact, Some(saved), Some(exact)) => code.saveexec(Logic::And, saved, &exact),
            (Mode::Exact, None, Some(exact)) => code.mask(Logic::And, &[&exec, &home_mask, &exact]),
            (Mode::Wwm, Some(saved), _) if !keeps_scc => code.saveexec(Logic::Or, saved, &-1),
            (to, ..) => {
                to_save.into_iter().for_each(|saved| code.mask(Logic::Move, &[&saved, &exec]));
                match to {
                    Mode::Wwm => code.mask(Logic::Move, &[&exec, &-1]),
                    _ => code.mask(Logic::WholeQuads, &[&exec, &home_mask]),
                }
            }
        }
        code.restore_scc(spare);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Transition {
    from: Mode,
    to: Mode,
    /// Where the mask of the home mode is kept; `None` if it is never needed again.
    saved: Option<Regs>,
    /// Where the function's exact mask is kept, in and around regions that run in WQM.
    exact: Option<Regs>,
}
