//! How far apart a scheduler should keep two instructions, so that no cure is needed between them.

use super::alu_wait::AluWait;
use super::facts::{Class, Facts};
use super::rules::{Cure, Rule};
use crate::asm::Inst;
use crate::isa::Target;

/// What must stand between two instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// Instructions of any kind.
    pub slots: u8,
    /// VALU instructions.
    pub valu: u8,
}

/// The rules of one target that distance alone satisfies.
pub struct Spacing {
    target: Target,
    rules: Vec<&'static Rule>,
}

impl Spacing {
    pub fn new(target: Target) -> Spacing {
        let by_distance = |rule: &&Rule| {
            matches!(
                rule.cure,
                Cure::WaitStates | Cure::VectorNops | Cure::VectorCopy | Cure::Wait(AluWait::VA_VDST)
            ) && !rule.second.intersects(Class::MESSAGE | Class::DENORM_MODE)
        };
        Spacing { target, rules: Rule::on(target).filter(by_distance).collect() }
    }

    /// Whether [`Spacing::between`] is always zero.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// The gap that `second` needs after `first`.
    pub fn between(&self, first: &Inst, second: &Inst) -> Gap {
        let mut gap = Gap::default();
        let first = Facts::of(first, &self.target);
        let mut rules = self.rules.iter().filter(|rule| first.is(rule.first)).peekable();
        if rules.peek().is_none() {
            return gap;
        }
        let second = Facts::of(second, &self.target);
        for rule in rules.filter(|rule| second.is(rule.second)) {
            let count = if rule.cure == Cure::WaitStates { &mut gap.slots } else { &mut gap.valu };
            rule.opens(&first, |window| {
                if rule.is_tripped(&window, &second) {
                    *count = window.left.max(*count);
                }
            });
        }
        gap
    }
}
