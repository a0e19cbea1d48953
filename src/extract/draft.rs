//! A function on its way through the extractor, and the analyses that each step needs.

use smallvec::SmallVec;

use super::footprint::Footprints;
use crate::asm::{BlockId, Function, Inst, Operand, Origin, Value};
use crate::cfg::pending::{InFlight, in_flight_at_entries};
use crate::cfg::{Cfg, Liveness, Masks, Needs};
use crate::hazards::Sgprs;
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

impl Note {
    /// Takes the newest spelling for good, as a rewriter without an e-graph would.
    pub fn commit(&mut self, target: Target, inst: &mut Inst) {
        if let Some(newest) = self.spellings.drain(..).next_back().and_then(|it| it.apply(target, inst)) {
            *inst = newest;
        }
    }
}

/// The flow analyses of a function, good until its registers or its writes of EXEC change.
pub struct Flow<'a> {
    pub cfg: &'a Cfg,
    pub masks: Masks,
    pub liveness: Liveness,
    pub in_flight: Vec<InFlight>,
    /// The SGPRs that gfx120x tracks at each block's start, once scalar registers are final.
    pub tracked: Option<Vec<Sgprs>>,
}

impl<'a> Flow<'a> {
    pub fn new(function: &Function, cfg: &'a Cfg, whole_quads: bool) -> Flow<'a> {
        Flow::with_masks(function, cfg, Masks::new(function, cfg, whole_quads))
    }

    /// The analyses again, after a change that left EXEC and the saved masks alone.
    pub fn refreshed(self, function: &Function) -> Flow<'a> {
        Flow::with_masks(function, self.cfg, self.masks)
    }

    /// Follows a renaming of VGPRs. What is known about their liveness no longer holds.
    pub fn follow_renaming(&mut self, function: &Function) {
        self.in_flight = in_flight_at_entries(function, self.cfg);
    }

    fn with_masks(function: &Function, cfg: &'a Cfg, masks: Masks) -> Flow<'a> {
        let liveness = Liveness::new(function, cfg, &masks);
        Flow { cfg, masks, liveness, in_flight: in_flight_at_entries(function, cfg), tracked: None }
    }

    pub fn needs_at_exit(&self, function: &Function, block: BlockId) -> Needs {
        self.liveness.at_exit(function, self.cfg, &self.masks, block)
    }

    pub fn footprints(&self, function: &Function, block: BlockId) -> Footprints {
        Footprints::new(&function.blocks[block].insts, &self.in_flight[block])
    }
}

/// Puts `items` in the given order.
pub fn permute<T>(items: &mut Vec<T>, order: &[u32]) {
    let mut old: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.iter().filter_map(|&index| old[index as usize].take()));
}
