//! A DPP instruction as its plain operation on a DPP move of its first source (RDNA3 ISA guide 7.7).
//!
//! That holds if it is *total*, and so writes every active lane, unless its opcode is reversed. Any other
//! keeps its old result in some lanes. If that is its second source, it acts as if the move had left the
//! operation's identity there (LLVM's GCNDPPCombine.cpp).

use super::{Inst, Operand, Part, misread};
use crate::isa::{Access, DataType, Encoding, Flags, Form, Kind, Op, Target};

impl Inst {
    /// Whether it is a DPP instruction in which no row or bank is switched off.
    pub fn enables_every_row(&self) -> bool {
        let is_full = |name| matches!(self.modifier(name), None | Some("0xf" | "15"));
        self.form.encoding == Encoding::Dpp && is_full("row_mask") && is_full("bank_mask")
    }

    fn is_word_dpp(&self) -> bool {
        let is_word = |operand: &Operand| {
            operand.part == Part::Whole && matches!(self.spec(operand).data, DataType::B32 | DataType::F32)
        };
        self.form.encoding == Encoding::Dpp && !self.is(Flags::COMPARE) && self.operands.iter().all(is_word)
    }

    /// Whether it is a DPP instruction on 32 bits that reads zero where it finds no source, and so never
    /// keeps its old result.
    pub fn is_total_dpp(&self) -> bool {
        // What the rows that a broadcast does not reach receive is not documented.
        self.is_word_dpp()
            && self.enables_every_row()
            && self.modifier("bound_ctrl").is_some()
            && self.modifier("row_bcast").is_none()
    }

    /// Whether its operation reads its result in a plain encoding too. The tables say that all DPP forms do.
    pub fn accumulates(&self, target: Target) -> bool {
        let plain = self.op().forms(target).iter().find(|form| form.encoding != Encoding::Dpp);
        plain.and_then(|form| form.operands.first()).is_none_or(|result| result.access != Access::Write)
    }

    /// Whether it is a DPP move that changes no bit of what it fetches.
    pub fn is_dpp_move(&self) -> bool {
        self.is_word_dpp() && self.is_a(Kind::Move) && self.fetches_plainly()
    }

    fn fetches_plainly(&self) -> bool {
        self.operands.get(1).is_some_and(|first| !first.neg && !first.abs)
    }

    /// A DPP operation that is total or has an identity, as the move of its first source, and the plain instruction that reads that.
    pub fn unfolded(&self, target: Target) -> Option<(Inst, Inst)> {
        if !(self.is_total_dpp() || (self.is_word_dpp() && self.op().identity().is_some()))
            || self.is_dpp_move()
            || !self.fetches_plainly()
            || self.routes_second_source(target)
        {
            return None;
        }
        let routed = Inst::with_lanes_of(target, Kind::Move.op()?, &self.operands[..2], self)?;
        let plain = Inst::build(target, self.op(), &self.operands)?;
        Some([routed, plain].map(|inst| Inst { origin: self.origin.clone(), ..inst }).into())
    }

    /// `op` in the short DPP encoding, on the lanes that `routed` reads and writes.
    pub fn with_lanes_of(target: Target, op: Op, operands: &[Operand], routed: &Inst) -> Option<Inst> {
        let is_short = |form: &&Form| {
            form.encoding == Encoding::Dpp && form.bytes == 8 && form.operands.len() == operands.len()
        };
        let form = op.forms(target).iter().copied().find(is_short)?;
        let placed = (0..).zip(operands).map(|(slot, operand)| Operand {
            slot,
            access: if slot == 0 { routed.operands[0].access } else { Access::Read },
            ..operand.clone()
        });
        let inst = Inst { modifiers: routed.modifiers.clone(), ..Inst::new(form, placed.collect()) };
        (routed.form.bytes == form.bytes
            && !misread::is_reversed(form)
            && inst.is_word_dpp()
            && !inst.accumulates(target)
            && inst.is_encodable(target))
        .then_some(inst)
    }
}
