//! Works backwards from the markers to the instructions that must run in each mode.

use super::pseudo::{WqmUse, is_marker};
use super::survey::{Lanes, Met, Passed, Point, Survey};
use crate::asm::Inst;
use crate::cfg::MaskId;
use crate::isa::{Flags, Mode, Pseudo, Reg, Regs, Target};

/// What the markers ask of each instruction.
#[derive(Clone)]
pub struct Marks {
    /// For each point and mode, the pseudo-op that asks for the instruction to run in that mode.
    asked: Vec<[Option<Point>; 4]>,
    /// The registers whose values each instruction wants computed in a mode.
    pub wanted: Vec<Vec<(Regs, Mode)>>,
    passed: [Passed; 4],
}

impl Marks {
    pub fn new(survey: &Survey, wqm: WqmUse) -> Marks {
        let count = survey.insts.len();
        let mut marks = Marks {
            asked: vec![[None; 4]; count],
            wanted: vec![Vec::new(); count],
            passed: Default::default(),
        };
        for (point, inst) in survey.each() {
            let mut want = |operand: usize, mode| {
                let regs = inst.operands[operand].regs();
                marks.want(survey, point, regs.into_iter(), mode, point);
            };
            match Pseudo::of(inst.form) {
                Some(Pseudo::Marker(mode))
                    if mode > Mode::Wqm && inst.writes().all(|to| to.first.is_vector()) =>
                {
                    want(1, mode);
                }
                Some(Pseudo::Marker(mode)) => marks.ask(survey, point, mode, point),
                Some(pseudo @ (Pseudo::SoftMarker | Pseudo::SetInactive)) => {
                    if pseudo == Pseudo::SetInactive
                        && inst.operands[2].regs().is_some_and(|r| r.first.is_vector())
                    {
                        want(2, Mode::Wwm);
                    }
                    if wqm != WqmUse::None {
                        marks.ask(survey, point, Mode::Wqm, point);
                    }
                }
                _ => {}
            }
        }
        // Once wavesat places WQM at all, it gives derivatives their helper lanes too.
        let cause = survey.each().find_map(|(point, _)| marks.cause(point, Mode::Wqm));
        if let Some(cause) = cause.filter(|_| wqm == WqmUse::Implied) {
            for (point, inst) in survey.each().filter(|(_, inst)| inst.is(Flags::NEEDS_WQM)) {
                let coordinates =
                    inst.operands.iter().filter(|each| each.slot == 1).filter_map(|each| each.regs());
                marks.want(survey, point, coordinates, Mode::Wqm, cause);
            }
        }
        marks
    }

    /// The widest mode that is asked of this instruction, and the pseudo-op that asks.
    pub fn widest(&self, point: Point) -> Option<(Mode, Point)> {
        Mode::ALL.into_iter().rev().find_map(|mode| Some((mode, self.cause(point, mode)?)))
    }

    pub fn cause(&self, point: Point, mode: Mode) -> Option<Point> {
        self.asked[point][mode as usize]
    }

    /// Asks for an instruction, and all that computes its sources, to run in `mode`.
    pub fn ask(&mut self, survey: &Survey, point: Point, mode: Mode, cause: Point) {
        self.spread(survey, vec![point], mode, cause);
    }

    fn want(
        &mut self,
        survey: &Survey,
        reader: Point,
        sources: impl Iterator<Item = Regs>,
        mode: Mode,
        cause: Point,
    ) {
        let mut work = Vec::new();
        sources.for_each(|regs| self.find_writers(survey, reader, regs, mode, &mut work));
        self.spread(survey, work, mode, cause);
    }

    fn spread(&mut self, survey: &Survey, mut work: Vec<Point>, mode: Mode, cause: Point) {
        while let Some(point) = work.pop() {
            let asked = &mut self.asked[point][mode as usize];
            if let Some(inst) = survey.insts[point].filter(|_| asked.is_none()) {
                *asked = Some(cause);
                for regs in sources(survey.function.target, inst, mode) {
                    self.find_writers(survey, point, regs, mode, &mut work);
                }
            }
        }
    }

    fn find_writers(
        &mut self,
        survey: &Survey,
        reader: Point,
        regs: Regs,
        mode: Mode,
        found: &mut Vec<Point>,
    ) {
        self.wanted[reader].push((regs, mode));
        for reg in regs.iter() {
            let lanes = lanes_wanted(survey, reader, reg, mode);
            survey.walk(reader, reg, lanes, &mut self.passed[mode as usize], |met| match met {
                Met::Write { at, is_seen: true, .. } if !ends_reach(survey, at, mode) => found.push(at),
                _ => {}
            });
        }
    }
}

/// In WQM, lanes follow their own paths, and several writes may make up a value. A strict write is whole.
pub fn lanes_wanted(survey: &Survey, reader: Point, reg: Reg, mode: Mode) -> Lanes {
    if mode == Mode::Wqm && reg.is_vector() { Lanes::within(survey.exec[reader]) } else { Lanes::LAST_WRITE }
}

/// Whether this instruction keeps its lanes although its result is wanted in `mode`.
fn ends_reach(survey: &Survey, point: Point, mode: Mode) -> bool {
    let Some(inst) = survey.insts[point] else { return true };
    let has_own_mode = (is_marker(inst) && !inst.writes().any(|regs| regs.first.is_vector()))
        || (survey.exec[point] == MaskId::ALL && depends_on_exec(inst));
    let is_strict_limit = inst.writes_exec() || Pseudo::of(inst.form) == Some(Pseudo::SetInactive);
    inst.touches_everything()
        || inst.is(Flags::STORES | Flags::ATOMIC)
        || has_own_mode
        || (mode > Mode::Wqm && is_strict_limit)
}

/// Whether running in more lanes makes any difference to the instruction. Branches on EXEC are left out:
/// they always run in the mode of the branch that they belong to.
pub fn depends_on_exec(inst: &Inst) -> bool {
    let uses_exec = inst.reads().any(|regs| regs.first.is_exec()) || inst.writes_exec();
    (uses_exec && !inst.is(Flags::BRANCH)) || inst.touches_everything()
}

/// The registers that an instruction's result depends on when it runs in `mode`.
fn sources(target: Target, inst: &Inst, mode: Mode) -> Vec<Regs> {
    let mut sources: Vec<_> = match Pseudo::of(inst.form) {
        Some(Pseudo::SetInactive) => inst.operands[1].regs().into_iter().collect(),
        _ => true_reads(target, inst, mode).collect(),
    };
    sources.retain(|regs| !regs.first.is_exec());
    sources
}

/// What the instruction reads, without an old result that no lane of `mode` keeps.
pub fn true_reads(target: Target, inst: &Inst, mode: Mode) -> impl Iterator<Item = Regs> {
    inst.reads().skip(usize::from(ignores_old(target, inst, mode) && inst.operands[0].access.reads()))
}

/// Whether this is a DPP instruction that writes all of its first operand in every lane of `mode`.
pub fn ignores_old(target: Target, inst: &Inst, mode: Mode) -> bool {
    if !inst.enables_every_row() || inst.is(Flags::COMPARE) {
        return false;
    }
    let has = |name| inst.modifier(name).is_some();
    let permutations = ["quad_perm", "row_xmask", "row_ror", "row_share", "row_mirror", "row_half_mirror"];
    let finds_source = match mode {
        Mode::Exact | Mode::Wqm => false,
        Mode::StrictWqm => has("quad_perm"),
        Mode::Wwm => permutations.into_iter().any(has),
    };
    !inst.accumulates(target) && (has("bound_ctrl") || has("dpp8") || finds_source)
}
