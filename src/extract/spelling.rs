//! The other ways to write a chosen instruction, which pairing may take in its place.

use smallvec::SmallVec;

use crate::asm::{Inst, Operand, Origin, Value};
use crate::ir::Footprint;
use crate::isa::{Op, Target};
use crate::rules::RuleId;

/// Where an operand of a [`Spelling`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The registers of this operand of the chosen instruction.
    Operand {
        index: u8,
        neg: bool,
        abs: bool,
    },
    Bits(u64),
}

/// Another node of an instruction's e-class, over the same registers. It names operands by position,
/// so it survives renaming.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub op: Op,
    pub picks: SmallVec<[Pick; 4]>,
    /// The operand that must be in the destination's register, as the addend of `v_fmac` is.
    pub tied: Option<u8>,
    pub rules: SmallVec<[RuleId; 4]>,
}

impl Spelling {
    /// False if it ties two free variables that only have the same name.
    pub fn suits(&self, footprint: &Footprint) -> bool {
        self.tied.is_none_or(|at| footprint.var_at(at) == footprint.var_at(0))
    }

    /// The footprint of `respelled`, which [`Spelling::apply`] has made.
    pub fn footprint(&self, old: &Footprint, respelled: &Inst) -> Footprint {
        let mut new = old.replaced_by(respelled);
        for touch in &mut new.touches {
            let picked = touch.operand.and_then(|at| match self.picks[usize::from(at)] {
                Pick::Operand { index, .. } => old.touches.iter().find(|it| it.operand == Some(index)),
                Pick::Bits(_) => None,
            });
            if let Some(picked) = picked {
                touch.var = picked.var;
                touch.starts_range = picked.starts_range && touch.kind == picked.kind;
            }
        }
        new
    }

    pub fn apply(&self, target: Target, inst: &Inst) -> Option<Inst> {
        let value = |index: u8| &inst.operands[usize::from(index)].value;
        if self.tied.is_some_and(|index| value(index) != value(0)) {
            return None;
        }
        let operand = |pick: &Pick| match *pick {
            Pick::Operand { index, neg, abs } => Operand { neg, abs, ..Operand::new(value(index).clone()) },
            Pick::Bits(bits) => Operand::new(Value::Bits(bits)),
        };
        let operands: SmallVec<[Operand; 4]> = self.picks.iter().map(operand).collect();
        let rules = inst.origin.rules.iter().chain(&self.rules).copied().collect();
        Some(Inst {
            origin: Origin { line: inst.origin.line, rules },
            ..Inst::build(target, self.op, &operands)?
        })
    }
}

/// What the extractor knows about an instruction beyond its text.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub spellings: Vec<Spelling>,
    /// It is meant to pair with the next instruction.
    pub mated: bool,
}
