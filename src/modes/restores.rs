//! Which saved masks flow back into EXEC.

use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::{Lanes, Met, Passed, Point, Survey};
use crate::asm::Inst;
use crate::isa::{Kind, Pseudo, Reg, RegSet, Unit};

/// The saved masks that are live across one kill.
#[derive(Clone, Copy, Default)]
pub struct Saved {
    /// Their lanes may become active.
    pub enabling: RegSet,
    /// They only restrict EXEC.
    pub limiting: RegSet,
    /// One of them waits in a lane of a VGPR.
    pub is_spilled: bool,
}

#[derive(Default)]
pub struct Restores {
    /// Pairs of a write of EXEC and an instruction whose result's lanes it may make active.
    pub enabled_by: Vec<(Point, Point)>,
    pub across_kills: FxHashMap<Point, Saved>,
}

impl Restores {
    pub fn new(survey: &Survey) -> Restores {
        let mut restores = Restores::default();
        for (writer, inst) in survey.each().filter(|(_, inst)| inst.writes_exec() && is_mask_logic(inst)) {
            restores.trace(survey, writer, inst);
        }
        restores
    }

    fn trace(&mut self, survey: &Survey, writer: Point, inst: &Inst) {
        let mut passed = [Passed::default(), Passed::default()];
        let mut traced = FxHashSet::default();
        let mut work: Vec<_> = mask_sources(inst, true).map(|source| (writer, source)).collect();
        while let Some((reader, (reg, enables))) = work.pop() {
            survey.walk(reader, reg, Lanes::LAST_WRITE, &mut passed[usize::from(enables)], |met| match met {
                Met::Other(at) if survey.pseudo(at) == Some(Pseudo::Kill) => {
                    let saved = self.across_kills.entry(at).or_default();
                    match enables {
                        _ if reg.is_vector() => saved.is_spilled |= enables,
                        true => saved.enabling.insert(reg),
                        false => saved.limiting.insert(reg),
                    }
                }
                Met::Write { at, .. } if reg < Reg::SCC && traced.insert((at, enables)) => {
                    let Some(source) = survey.insts[at] else { return };
                    self.enabled_by.extend(enables.then_some((writer, at)));
                    if source.is_a(Kind::ReadChosenLane) {
                        work.extend(source.operands[1].regs().map(|lanes| (at, (lanes.first, enables))));
                    } else if is_mask_logic(source) && !source.writes_exec() {
                        work.extend(mask_sources(source, enables).map(|source| (at, source)));
                    }
                }
                _ => {}
            });
        }
    }
}

fn is_mask_logic(inst: &Inst) -> bool {
    let families = ["mov", "cmov", "cselect", "and", "or", "xor", "not", "nand", "nor", "xnor", "wqm"];
    inst.unit() == Unit::Salu
        && inst.op().name().split('_').nth(1).is_some_and(|name| families.contains(&name))
}

/// The masks that `inst` reads, and whether their lanes may become active if its result's may.
fn mask_sources(inst: &Inst, enables: bool) -> impl Iterator<Item = (Reg, bool)> + '_ {
    let is_exec =
        |at: usize| inst.operands.get(at).and_then(|each| each.regs()).is_some_and(|r| r.first.is_exec());
    let stays_in_exec = inst.is_a(Kind::NarrowsExec)
        || (inst.is_a(Kind::ScalarAnd) && (is_exec(1) || is_exec(2)))
        || (inst.is_a(Kind::ScalarAndNot) && is_exec(1));
    let sources = inst.reads().flat_map(|regs| regs.iter()).filter(|reg| !reg.is_exec() && *reg < Reg::SCC);
    sources.map(move |reg| (reg, enables && !stays_in_exec))
}
