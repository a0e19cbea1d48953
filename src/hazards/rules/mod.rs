//! The hazards that have the shape "first, then second within some window", as tables.
//!
//! A rule's first instruction opens a [`Window`] on some registers. Each later instruction may trip it,
//! and then ages it. Each rule's chips and source are in its row of [`crate::isa::errata`].

mod cdna;
mod gfx10;
mod gfx11;
mod gfx125x;
mod gfx9;
mod gfx908;
mod memory;
mod mfma;

pub use gfx11::{NO_VALU_WAIT, param_load_fields};

use super::alu_wait::AluWait;
use super::facts::{Class, Facts, RegList, wait_states};
use crate::isa::errata::{self, Erratum};
use crate::isa::{Reg, Regs, Target};

/// What makes the second instruction safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cure {
    Wait(AluWait),
    /// As many `v_nop` as the window has left.
    VectorNops,
    /// `v_mov_b32 vN, vN`.
    VectorCopy,
    /// `s_mov_b32 null, 0`.
    NullMove,
    /// `s_waitcnt_vscnt null, 0`.
    StoreWait,
    /// `s_mov_b64 vcc, vcc`.
    VccCopy,
    /// `s_nop`, for as many wait states as the window has left.
    WaitStates,
    /// A smaller count of VALU instructions in the parameter load itself.
    ParamValuField,
    /// `wait_vm_vsrc:0` in the parameter load itself.
    ParamMemoryField,
}

pub struct Rule {
    pub erratum: &'static Erratum,
    /// Completes "`mnemonic` ..." in a message; `{}` stands for the registers.
    pub what: &'static str,
    /// Narrows the chips of the erratum.
    only_if: fn(Target) -> bool,
    pub first: Class,
    /// The registers on which a first instruction opens a window; none if it opens none.
    holds: fn(&Facts) -> RegList,
    length: fn(&Facts) -> u8,
    /// The starting value of [`Window::tag`].
    tag: fn(&Facts) -> u32,
    pub second: Class,
    trips: fn(&Window, &Facts) -> bool,
    /// Moves a window past one instruction. It closes when nothing is left.
    pub ages: fn(&mut Window, &Facts),
    pub cure: Cure,
    /// False for a precaution, which is cured but is no finding of its erratum.
    pub is_certain: fn(&Window, &Facts) -> bool,
    /// The warning under which a precaution is reported, if any.
    pub precaution: Option<&'static Erratum>,
    /// Whether it matters to code beyond a call, a return or an unknown line.
    pub escapes: bool,
}

/// What most rules share: the second instruction reads the registers, and wait states cure it.
const RULE: Rule = Rule {
    erratum: errata::UNREAD_CODE,
    what: "",
    only_if: |_| true,
    first: Class::VALU,
    holds: vector_results,
    length: |_| 1,
    tag: |_| 0,
    second: Class::VALU,
    trips: is_read,
    ages: by_wait_states,
    cure: Cure::WaitStates,
    is_certain: |_, _| true,
    precaution: None,
    escapes: true,
};

/// For a VALU result in an SGPR. The tag is set once a scalar instruction has replaced it, which LLVM
/// does not take into account.
const SCALAR_RESULT: Rule = Rule {
    holds: scalar_results,
    ages: |window, facts| {
        let covers = |new: Regs| window.regs.is_some_and(|old| old.iter().all(|reg| new.contains(reg)));
        window.tag |= u32::from(facts.is(Class::SALU) && facts.inst.writes().any(covers));
        by_wait_states(window, facts);
    },
    is_certain: |window, _| window.tag == 0,
    ..RULE
};

/// The time after a first instruction during which a second one is unsafe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// `None` after an unknown line, which may have touched any register.
    pub regs: Option<Regs>,
    /// How many more of the instructions that the rule counts close it.
    pub left: u8,
    /// Whatever else the rule must remember.
    pub tag: u32,
}

impl Window {
    fn covers(&self, regs: Regs) -> bool {
        self.regs.is_none_or(|held| held.overlaps(regs))
    }

    fn close_if(&mut self, is_over: bool) {
        if is_over {
            self.left = 0;
        }
    }

    fn count_if(&mut self, counts: bool) {
        self.left = self.left.saturating_sub(u8::from(counts));
    }
}

impl Rule {
    /// The rules that hold on `target`.
    pub fn on(target: Target) -> impl Iterator<Item = &'static Rule> {
        let tables = [
            gfx9::RULES,
            cdna::RULES,
            gfx908::RULES,
            mfma::RULES,
            memory::RULES,
            gfx10::RULES,
            gfx11::RULES,
            gfx125x::RULES,
        ];
        tables
            .into_iter()
            .flatten()
            .filter(move |rule| rule.erratum.affects(target) && (rule.only_if)(target))
    }

    /// Calls `open` with each window that `facts` opens.
    pub fn opens(&self, facts: &Facts, mut open: impl FnMut(Window)) {
        let mut window = |regs| open(Window { regs, left: (self.length)(facts), tag: (self.tag)(facts) });
        if facts.is(self.first) {
            (self.holds)(facts).into_iter().for_each(|regs| window(Some(regs)));
        } else if facts.is(Class::UNKNOWN) && self.escapes && facts.may_be().intersects(self.first) {
            window(None);
        }
    }

    pub fn is_tripped(&self, window: &Window, facts: &Facts) -> bool {
        facts.is(self.second) && (self.trips)(window, facts)
    }
}

fn is_scalar(regs: &Regs) -> bool {
    !regs.first.is_vector() && regs.first != Reg::SCC
}

fn vector_results(facts: &Facts) -> RegList {
    facts.inst.writes().filter(|regs| regs.first.is_vector()).collect()
}

fn scalar_results(facts: &Facts) -> RegList {
    facts.inst.writes().filter(is_scalar).collect()
}

fn exec_result(facts: &Facts) -> RegList {
    only_if(facts.inst.writes_exec(), facts.target.exec())
}

fn vector_operands(facts: &Facts) -> RegList {
    facts.sources().chain(facts.inst.writes()).filter(|regs| regs.first.is_vector()).collect()
}

fn only_if(condition: bool, regs: impl Into<Regs>) -> RegList {
    condition.then_some(regs.into()).into_iter().collect()
}

/// For a rule that is about no register.
fn token_if(condition: bool) -> RegList {
    only_if(condition, Reg::SCC)
}

fn is_read(window: &Window, facts: &Facts) -> bool {
    facts.data_reads().any(|regs| window.covers(regs))
}

fn is_written(window: &Window, facts: &Facts) -> bool {
    facts.inst.writes().any(|regs| window.covers(regs))
}

fn is_touched(window: &Window, facts: &Facts) -> bool {
    is_read(window, facts) || is_written(window, facts)
}

fn by_wait_states(window: &mut Window, facts: &Facts) {
    window.left = window.left.saturating_sub(wait_states(facts.inst));
}

fn by_valu(window: &mut Window, facts: &Facts) {
    window.count_if(facts.is(Class::VALU));
}
