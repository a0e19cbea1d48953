//! Follows every hazard through a function. Stripping, curing and linting all ask it what is needed.

use smallvec::SmallVec;

use super::alu_wait::AluWait;
use super::facts::{Class, Facts};
use super::lane_masks::LaneMasks;
use super::rules::{Cure, Rule, Window};
use super::tracked_sgprs::{TrackedSgprs, tracks_pairs};
use crate::asm::{BlockId, Function, FunctionKind, PerBlock};
use crate::cfg::pending::settle;
use crate::cfg::{Cfg, Exit};
use crate::isa::errata::{self, Erratum};
use crate::isa::{Flags, Kind, Regs, Wave};

/// Something that must stand before an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub erratum: &'static Erratum,
    pub cure: Cure,
    /// How many wait states or `v_nop`, or the count for a parameter load.
    pub amount: u8,
    pub what: &'static str,
    pub regs: Option<Regs>,
    /// The finding that it is; `None` for a precaution that is only cured.
    pub reported_as: Option<&'static Erratum>,
    /// It may as well join the wait at [`Tracker::mark`].
    pub fits_mark: bool,
}

pub type Demands = SmallVec<[Demand; 2]>;

impl Demand {
    fn of(rule: &Rule, window: &Window) -> Demand {
        Demand {
            erratum: rule.erratum,
            cure: rule.cure,
            amount: if rule.cure == Cure::ParamValuField { window.valu_allowed() } else { window.left },
            what: rule.what,
            regs: window.regs,
            reported_as: None,
            fits_mark: false,
        }
    }

    fn plain(cure: Cure, (erratum, what): Cause, is_certain: bool) -> Demand {
        let reported_as = is_certain.then_some(erratum);
        Demand { erratum, cure, amount: 1, what, regs: None, reported_as, fits_mark: false }
    }

    fn wait(wait: AluWait, cause: Cause, is_certain: bool) -> Option<Demand> {
        (!wait.is_empty()).then(|| Demand::plain(Cure::Wait(wait), cause, is_certain))
    }
}

/// The erratum and the message of a demand that no [`Rule`] makes.
type Cause = (&'static Erratum, &'static str);

const SGPR_IN_FLIGHT: Cause =
    (errata::SGPR_READ, "reads an SGPR that an earlier instruction may not have written yet");
const MASK_IN_FLIGHT: Cause =
    (errata::MASK_WRITE, "follows a write of an SGPR that was last read as a lane mask");
const SGPR_AT_EXIT: Cause = (errata::SGPR_READ, "leaves while a write of an SGPR is in flight");
const STALE_VCCZ: Cause = (errata::STALE_VCCZ, "branches on VCCZ, which another block may have left stale");
const ESCAPES: &str = "leads to code that may run into an open hazard on {}";

#[derive(Clone)]
enum Scalars {
    Interlocked,
    /// gfx9: whether this block has written all of VCC.
    Vccz(bool),
    Masks(LaneMasks),
    Tracked(TrackedSgprs),
}

/// The hazards that are open at one point.
#[derive(Clone)]
pub struct Tracker<'a> {
    rules: &'a [&'static Rule],
    windows: Vec<(&'static Rule, Window)>,
    scalars: Scalars,
}

impl Tracker<'_> {
    /// What must stand directly before `facts`.
    pub fn demands(&self, facts: &Facts) -> Demands {
        let mut demands = Demands::new();
        for (rule, window) in &self.windows {
            if rule.is_tripped(window, facts) {
                let reported_as = match window.regs {
                    None => None,
                    Some(_) if (rule.is_certain)(window, facts) => Some(rule.erratum),
                    Some(_) => rule.precaution,
                };
                demands.push(Demand { reported_as, ..Demand::of(rule, window) });
            }
        }
        if facts.inst.touches_everything() || is_return(facts) {
            // A jump is a wait state, and so is the wait with which a function starts.
            let free = u8::from(!facts.is(Class::UNKNOWN)) + u8::from(facts.inst.is(Flags::CALL));
            demands.extend(self.escaping(free, |_| true));
        }
        demands.extend(match &self.scalars {
            Scalars::Vccz(false) if facts.is(Class::VCC_BRANCH) => {
                Some(Demand::plain(Cure::VccCopy, STALE_VCCZ, false))
            }
            Scalars::Masks(masks) => {
                let (wait, is_due) = masks.need(facts);
                Demand::wait(wait, MASK_IN_FLIGHT, is_due)
            }
            Scalars::Tracked(sgprs) => {
                let (wait, fits_mark) = sgprs.need(facts);
                Demand::wait(wait, SGPR_IN_FLIGHT, true).map(|demand| Demand { fits_mark, ..demand })
            }
            _ => None,
        });
        demands
    }

    fn escaping(&self, free: u8, wanted: impl Fn(&Rule) -> bool) -> impl Iterator<Item = Demand> {
        let open = self.windows.iter().filter(move |(rule, _)| rule.escapes && wanted(rule));
        open.filter_map(move |(rule, window)| {
            let amount = window.left.saturating_sub(if rule.cure == Cure::WaitStates { free } else { 0 });
            (amount > 0).then(|| Demand { amount, what: ESCAPES, ..Demand::of(rule, window) })
        })
    }

    /// What must stand at the end of a block that [`Ending`] describes.
    pub fn demands_at_end(&self, ending: Ending) -> Demands {
        let mut demands = Demands::new();
        match (&self.scalars, ending) {
            (Scalars::Masks(masks), _) => demands.extend(Demand::wait(masks.owed(), MASK_IN_FLIGHT, true)),
            (Scalars::Tracked(sgprs), Ending::ShaderPart) => {
                demands.extend(Demand::wait(sgprs.flush(), SGPR_AT_EXIT, false));
            }
            _ => {}
        }
        if ending != Ending::Inside {
            // What follows may start with any ordinary VALU instruction on a vector result.
            let is_ordinary = |rule: &Rule| rule.second == Class::VALU && rule.first != Class::VALU;
            let open = self.escaping(0, is_ordinary);
            demands.extend(open.filter(|demand| demand.regs.is_some_and(|regs| regs.first.is_vector())));
        }
        demands
    }

    /// Moves past `facts`.
    pub fn step(&mut self, facts: &Facts) {
        self.pass(facts);
        for &rule in self.rules {
            if facts.is(rule.first | Class::UNKNOWN) {
                rule.opens(facts, |window| _ = self.open(rule, window));
            }
        }
        match &mut self.scalars {
            Scalars::Masks(masks) => masks.note(facts),
            Scalars::Tracked(sgprs) => sgprs.note(facts),
            _ => {}
        }
    }

    /// Ages what is open past `facts`, and opens nothing.
    pub fn pass(&mut self, facts: &Facts) {
        self.windows.retain_mut(|(rule, window)| {
            (rule.ages)(window, facts);
            window.left > 0
        });
        match &mut self.scalars {
            Scalars::Vccz(is_whole @ false) => {
                *is_whole = facts.inst.writes().any(|to| to == facts.target.vcc())
            }
            Scalars::Masks(masks) => masks.wait(facts.wait),
            Scalars::Tracked(sgprs) => sgprs.pass(facts),
            _ => {}
        }
    }

    /// Goes on as if `demand` had been met, so that one missing wait is one finding.
    pub fn forgive(&mut self, demand: &Demand) {
        self.windows.retain(|(rule, window)| rule.what != demand.what || window.regs != demand.regs);
        match (&mut self.scalars, demand.cure) {
            (Scalars::Masks(masks), Cure::Wait(wait)) => masks.wait(wait),
            (Scalars::Tracked(sgprs), Cure::Wait(wait)) => sgprs.wait(wait),
            _ => {}
        }
    }

    /// Goes on as if nothing were open, for a line that may be any cure.
    pub fn forgive_all(&mut self) {
        self.windows.clear();
        match &mut self.scalars {
            Scalars::Masks(masks) => *masks = LaneMasks::default(),
            Scalars::Tracked(sgprs) => sgprs.wait(AluWait::SGPR_WRITES),
            _ => {}
        }
    }

    /// Whether a wait must follow `facts`, because it writes an SGPR that was read as a lane mask.
    pub fn overwrites_lane_mask(&self, facts: &Facts) -> bool {
        matches!(&self.scalars, Scalars::Masks(masks) if !masks.cure_for(facts).is_empty())
    }

    /// The fields of an ALU wait that would complete a write of a tracked SGPR here.
    pub fn writes_in_flight(&self) -> AluWait {
        match &self.scalars {
            Scalars::Tracked(sgprs) => sgprs.flush(),
            _ => AluWait::empty(),
        }
    }

    /// Notes that a wait stands here, which [`Tracker::wait_at_mark`] may strengthen.
    pub fn mark(&mut self) {
        if let Scalars::Tracked(sgprs) = &mut self.scalars {
            sgprs.mark();
        }
    }

    pub fn wait_at_mark(&mut self, wait: AluWait) {
        if let Scalars::Tracked(sgprs) = &mut self.scalars {
            sgprs.wait_at_mark(wait);
        }
    }

    /// What must stand before `group` for the sake of hazards that were opened before it.
    pub fn demands_before(&self, group: &[Facts]) -> Demands {
        let [first, rest @ ..] = group else { return Demands::new() };
        let mut demands = self.demands(first);
        if rest.is_empty() {
            return demands;
        }
        let mut ahead = self.clone();
        for (passed, next) in group.iter().zip(rest) {
            ahead.pass(passed);
            demands.extend(ahead.demands(next).into_iter().filter(|demand| demand.what != STALE_VCCZ.1));
        }
        demands
    }

    /// Returns whether the window is new, or now stays open for longer.
    fn open(&mut self, rule: &'static Rule, window: Window) -> bool {
        let same = self.windows.iter_mut().find(|(known, other)| {
            std::ptr::eq(*known, rule) && (other.regs, other.tag) == (window.regs, window.tag)
        });
        match same {
            Some((_, known)) => {
                std::mem::replace(known, Window { left: known.left.max(window.left), ..window }).left
                    < window.left
            }
            None if window.left == 0 => false,
            None => {
                self.windows.push((rule, window));
                true
            }
        }
    }

    fn merge(&mut self, from: &Tracker) -> bool {
        let grew = match (&mut self.scalars, &from.scalars) {
            (Scalars::Masks(masks), Scalars::Masks(more)) => masks.merge(more),
            (Scalars::Tracked(sgprs), Scalars::Tracked(more)) => sgprs.merge(more),
            _ => false,
        };
        from.windows.iter().fold(grew, |grew, &(rule, window)| self.open(rule, window) | grew)
    }
}

/// A long branch goes through `s_setpc_b64` too; curing there is needless but rare.
fn is_return(facts: &Facts) -> bool {
    facts.is_a(Kind::SetPc)
}

/// What comes after a block's last instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Another block, or nothing.
    Inside,
    /// The next part of a shader.
    ShaderPart,
    /// Whatever a piece of bare code is pasted before.
    Fragment,
}

/// A function, ready for its hazards to be followed.
pub struct Hazards<'f> {
    function: &'f Function,
    pub cfg: Cfg,
    pub facts: PerBlock<Vec<Facts<'f>>>,
    /// The rules for which the function has both instructions.
    rules: Vec<&'static Rule>,
}

impl<'f> Hazards<'f> {
    pub fn new(function: &'f Function) -> Hazards<'f> {
        let cfg = Cfg::new(function);
        let blocks = function.blocks.iter();
        let facts: PerBlock<Vec<Facts>> = blocks
            .map(|block| block.insts.iter().map(|inst| Facts::of(inst, &function.target)).collect())
            .collect();
        let present: Class = facts.iter().flatten().map(Facts::may_be).collect();
        let is_closed = cfg.exits.iter().flatten().all(|&exit| exit == Exit::End)
            && !function.insts().any(|inst| inst.touches_everything());
        let applies = |rule: &&Rule| {
            present.intersects(rule.first)
                && (present.intersects(rule.second) || (rule.escapes && !is_closed))
        };
        Hazards { function, cfg, facts, rules: Rule::on(function.target).filter(applies).collect() }
    }

    pub fn ending(&self, block: BlockId) -> Ending {
        match (self.cfg.exits[block], self.function.kind) {
            (Some(Exit::FallOff), FunctionKind::Fragment) => Ending::Fragment,
            (Some(Exit::FallOff), _) => Ending::ShaderPart,
            _ => Ending::Inside,
        }
    }

    /// Has `visit` take the state through each block until all paths are covered, and returns what it
    /// answered last for each.
    pub fn follow<R: Default>(&self, mut visit: impl FnMut(BlockId, &mut Tracker) -> R) -> PerBlock<R> {
        let target = self.function.target;
        let same = |scalars| self.function.per_block(scalars);
        let scalars = match target.wave {
            _ if errata::STALE_VCCZ.affects(target) => same(Scalars::Vccz(false)),
            Wave::W64 if errata::MASK_WRITE.affects(target) => same(Scalars::Masks(LaneMasks::default())),
            _ if tracks_pairs(target) => {
                let entries = TrackedSgprs::at_entries(self.function, &self.cfg);
                entries.into_iter().map(Scalars::Tracked).collect()
            }
            _ => same(Scalars::Interlocked),
        };
        let start = |scalars| Tracker { rules: &self.rules, windows: Vec::new(), scalars };
        let mut entries: PerBlock<Tracker> = scalars.into_iter().map(start).collect();
        let mut answers: PerBlock<R> = entries.iter().map(|_| R::default()).collect();
        settle(&self.cfg, &mut entries, Tracker::merge, |block, state| answers[block] = visit(block, state));
        answers
    }
}
