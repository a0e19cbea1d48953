//! Moves a value to other registers, where computing it in more lanes would overwrite something live.

use rustc_hash::FxHashSet;

use super::code::Code;
use super::marks::{Marks, ignores_old, lanes_wanted};
use super::overwrites::read_at;
use super::survey::{Lanes, Met, Passed, Point, Survey};
use crate::asm::{Function, Inst, Value};
use crate::cfg::{MaskId, may_touch_any_register, sees_inactive_lanes};
use crate::isa::{Mode, Pseudo, Reg, RegSet, Regs};

/// A value in a wider mode: the marked instructions that write it, and those that want it.
struct Web {
    regs: Regs,
    writers: FxHashSet<Point>,
    readers: FxHashSet<Point>,
    /// Those, and the instructions on the way from one to the other.
    span: FxHashSet<Point>,
}

/// The function with the value that `writer` puts in `reg` in free registers instead, and a copy in the
/// exact lanes for its other readers. Gives those registers too; `None` if there are none, or if the value
/// also comes from a write that cannot move.
pub fn rename(survey: &Survey, marks: &Marks, writer: Point, reg: Reg) -> Option<(Function, Regs)> {
    let web = web_of(survey, marks, writer, reg)?;
    let copied = seen_by_others(survey, marks, &web);
    let writable = &survey.function.budget.writable;
    let is_free = |reg: Reg| {
        let is_written =
            |&point: &Point| survey.insts[point].is_some_and(|i| i.writes().any(|r| r.contains(reg)));
        writable.contains(reg) && !web.span.iter().any(is_written) && !is_needed(survey, marks, &web, reg)
    };
    let firsts = writable.iter().filter(|first| first.is_vector() && first.is_vgpr() == reg.is_vgpr());
    let candidates = firsts.map(|first| Regs::new(first, web.regs.len));
    let mut free = candidates.filter(|&new| survey.function.target.has(new) && new.iter().all(is_free));
    free.find_map(|new| Some((moved(survey, &web, &copied, new)?, new)))
}

/// Follows every reader of `regs` but the `skipped` back to the writes that it depends on.
fn walk_from_others(
    survey: &Survey,
    marks: &Marks,
    skipped: &FxHashSet<Point>,
    regs: Regs,
    mut visit: impl FnMut(Reg, Met),
) {
    let (regs, mut passed) = (RegSet::from_iter([regs]), Passed::default());
    for point in (0..survey.insts.len()).filter(|point| !skipped.contains(point)) {
        for reg in read_at(survey, point, &regs).iter() {
            let is_marked = marks.wanted[point].iter().any(|(wanted, _)| wanted.contains(reg));
            let is_lanewise =
                survey.insts[point].is_some_and(|i| !sees_inactive_lanes(i) && !may_touch_any_register(i));
            let lanes = if is_marked || is_lanewise { survey.exec[point] } else { MaskId::ALL };
            visit(reg, Met::Other(point));
            survey.walk(point, reg, Lanes::within(lanes), &mut passed, |met| visit(reg, met));
        }
    }
}

/// Whether `reg` holds something while the web does. Unlike ordinary liveness, this knows that a marked
/// write supplies the neighbouring lanes that its readers look at.
fn is_needed(survey: &Survey, marks: &Marks, web: &Web, reg: Reg) -> bool {
    let mut is_needed = false;
    walk_from_others(survey, marks, &FxHashSet::default(), reg.into(), |_, met| {
        is_needed |= matches!(met, Met::Other(point) if web.span.contains(&point));
    });
    is_needed
}

fn web_of(survey: &Survey, marks: &Marks, writer: Point, reg: Reg) -> Option<Web> {
    let mut web = Web {
        regs: reg.into(),
        writers: FxHashSet::from_iter([writer]),
        readers: FxHashSet::default(),
        span: FxHashSet::default(),
    };
    // For a strict write, readers that want only WQM are served by the copy.
    let least = marks.widest(writer)?.0.min(Mode::StrictWqm);
    loop {
        let before = (web.regs, web.writers.len(), web.readers.len());
        let results = web.writers.iter().filter_map(|&at| survey.insts[at]).flat_map(Inst::writes);
        let sources = web.readers.iter().flat_map(|&at| &marks.wanted[at]).map(|(regs, _)| *regs);
        web.regs = results
            .chain(sources)
            .fold(web.regs, |all, regs| if all.overlaps(regs) { hull(all, regs) } else { all });
        for (reader, wanted) in marks.wanted.iter().enumerate() {
            let (mut writers, mut span, mut is_foreign) = (Vec::new(), Vec::new(), false);
            for &(regs, mode) in wanted.iter().filter(|(_, mode)| *mode >= least) {
                for reg in regs.iter().filter(|&reg| web.regs.contains(reg)) {
                    let lanes = lanes_wanted(survey, reader, reg, mode);
                    survey.walk(reader, reg, lanes, &mut Passed::default(), |met| match met {
                        Met::Write { at, is_seen: true, .. } => {
                            is_foreign |=
                                marks.widest(at).is_none() || survey.pseudo(at) == Some(Pseudo::SetInactive);
                            writers.push(at);
                        }
                        Met::Entry => is_foreign = true,
                        Met::Other(at) | Met::Write { at, .. } => span.push(at),
                    });
                }
            }
            // An operand that is both read and written moves as one.
            let accumulates = web.writers.contains(&reader) && updates(survey, marks, reader, web.regs);
            if accumulates || writers.iter().any(|at| web.writers.contains(at)) {
                if is_foreign {
                    return None;
                }
                web.readers.insert(reader);
                web.span.extend(span);
                web.writers.extend(writers);
                web.writers.extend(updates(survey, marks, reader, web.regs).then_some(reader));
            }
        }
        if before == (web.regs, web.writers.len(), web.readers.len()) {
            web.span.extend(web.writers.iter().chain(&web.readers));
            return Some(web);
        }
    }
}

/// Whether the instruction has an operand in `regs` whose old contents it both needs and replaces.
fn updates(survey: &Survey, marks: &Marks, point: Point, regs: Regs) -> bool {
    let mode = marks.widest(point).map_or(Mode::Exact, |(mode, _)| mode);
    survey.insts[point].is_some_and(|inst| {
        let operands = inst.halves().flat_map(|half| &half.operands);
        let mut tied = operands.filter(|each| each.access.reads() && each.access.writes());
        !ignores_old(survey.function.target, inst, mode)
            && tied.any(|each| each.regs().is_some_and(|r| r.overlaps(regs)))
    })
}

fn hull(a: Regs, b: Regs) -> Regs {
    let first = a.first.min(b.first);
    let end =
        [a, b].map(|regs| regs.first.index() + usize::from(regs.len)).into_iter().max().unwrap_or_default();
    Regs::new(first, (end - first.index()).try_into().unwrap_or(u8::MAX))
}

/// The writes of the web, by register, that a reader outside it sees.
fn seen_by_others(survey: &Survey, marks: &Marks, web: &Web) -> FxHashSet<(Point, Reg)> {
    let mut seen = FxHashSet::default();
    walk_from_others(survey, marks, &web.readers, web.regs, |reg, met| {
        if let Met::Write { at, is_seen: true, .. } = met {
            seen.insert((at, reg));
        }
    });
    seen
}

fn moved(survey: &Survey, web: &Web, copied: &FxHashSet<(Point, Reg)>, new: Regs) -> Option<Function> {
    let target = survey.function.target;
    let place = |reg: Reg| new.first.offset((reg.index() - web.regs.first.index()) as u16);
    let rewritten = survey.rewrite(|point, insts| {
        let Some(old) = survey.insts[point] else { return Ok(()) };
        let (is_writer, is_reader) = (web.writers.contains(&point), web.readers.contains(&point));
        let mut inst = old.clone();
        let of_y = inst.dual.iter_mut().flat_map(|y| &mut y.operands);
        for operand in inst.operands.iter_mut().chain(of_y) {
            if let Value::Regs(regs) = &mut operand.value
                && web.regs.contains(regs.first)
                && if operand.access.writes() { is_writer } else { is_reader }
            {
                regs.first = place(regs.first);
            }
        }
        if inst != *old && (old.frozen || !inst.is_encodable(target)) {
            return Err(());
        }
        insts.push(inst);
        let mut code = Code::new(target, 0, insts);
        let mut shared = web.regs.iter().filter(|&reg| is_writer && copied.contains(&(point, reg)));
        shared.try_for_each(|reg| code.copy(reg.into(), &Regs::from(place(reg)).into())).ok_or(())
    });
    rewritten.ok()
}
