//! Instructions that pick parts of their sources: packed 32-bit operations, `v_fma_mix_f32` and SDWA.
//! The modifiers are decoded here, independently of `asm`.

use super::state::State;
use super::{Alu, Mode};
use crate::asm::{Inst, Operand, Value};
use crate::isa::{DataType, Encoding, Family, Target};

const SIGN: u64 = 1 << 31;

#[derive(Clone, Copy)]
enum Operation {
    Packed(Alu),
    PackedMove,
    /// The multiply-add, and the conversion of a half.
    Mixed(Alu, Alu),
}

/// Each field has one bit for each source.
#[derive(Clone, Copy)]
pub struct Selecting {
    operation: Operation,
    op_sel: u8,
    op_sel_hi: u8,
    neg_lo: u8,
    neg_hi: u8,
}

impl Selecting {
    pub fn decode(inst: &Inst, target: Target) -> Option<Selecting> {
        let alu = |name| Alu::named(name, target.generation());
        let operation = match inst.op().name() {
            _ if inst.form.encoding != Encoding::Packed => return None,
            "v_pk_add_f32" => Operation::Packed(alu("v_add_f32")?),
            "v_pk_mul_f32" => Operation::Packed(alu("v_mul_f32")?),
            "v_pk_fma_f32" => Operation::Packed(alu("v_fma_f32")?),
            "v_pk_mov_b32" => Operation::PackedMove,
            "v_fma_mix_f32" if target.generation() >= 10 => {
                Operation::Mixed(alu("v_fma_f32")?, alu("v_cvt_f32_f16")?)
            }
            _ => return None,
        };
        let field = |name, default| {
            let bits = |list: &str| {
                list.bytes().filter(u8::is_ascii_digit).rev().fold(0, |bits: u8, digit| bits << 1 | digit & 1)
            };
            inst.modifier(name).map_or(default, bits)
        };
        let is_mixed = matches!(operation, Operation::Mixed(..));
        let (op_sel, op_sel_hi) = (field("op_sel", 0), field("op_sel_hi", if is_mixed { 0 } else { 0b111 }));
        let high = if matches!(operation, Operation::Packed(_)) { op_sel | op_sel_hi } else { op_sel };
        // The guides leave open what the high half of a constant is, and of a scalar pair on gfx125x.
        let is_defined = inst.operands.iter().skip(1).zip(0..).all(|(source, at)| match source.value {
            Value::Regs(regs) => {
                regs.first.is_vector() || is_mixed || target.family != Family::Gfx125x || high >> at & 1 == 0
            }
            Value::Bits(0) => true,
            Value::Bits(_) => high >> at & 1 == 0 && (!is_mixed || op_sel_hi >> at & 1 == 1),
            _ => false,
        });
        let known: &[&str] = match operation {
            Operation::Packed(_) => &["op_sel", "op_sel_hi", "neg_lo", "neg_hi"],
            Operation::PackedMove => &["op_sel"],
            Operation::Mixed(..) => &["op_sel", "op_sel_hi"],
        };
        let (neg_lo, neg_hi) = (field("neg_lo", 0), field("neg_hi", 0));
        (is_defined && inst.has_only_modifiers(known)).then_some(Selecting {
            operation,
            op_sel,
            op_sel_hi,
            neg_lo,
            neg_hi,
        })
    }

    /// The result in one lane.
    pub fn eval(&self, inst: &Inst, state: &State, lane: usize) -> u64 {
        let (sources, mode): (_, Mode) = (&inst.operands[1..], state.mode);
        let is_set = |field: u8, at: usize| u64::from(field >> at & 1);
        let word =
            |at: usize, select: u8| state.read(&sources[at], lane) >> (32 * is_set(select, at)) & 0xffff_ffff;
        match self.operation {
            Operation::PackedMove => word(0, self.op_sel) | word(1, self.op_sel) << 32,
            Operation::Packed(alu) => {
                let half = |select: u8, neg: u8| {
                    let args: Vec<u64> =
                        (0..sources.len()).map(|at| word(at, select) ^ (SIGN * is_set(neg, at))).collect();
                    alu.eval(&args, mode).value
                };
                half(self.op_sel, self.neg_lo) | half(self.op_sel_hi, self.neg_hi) << 32
            }
            Operation::Mixed(fma, widen) => {
                let arg = |at: usize| {
                    let mut value = word(at, 0);
                    if is_set(self.op_sel_hi, at) == 1 {
                        value = widen.eval(&[value >> (16 * is_set(self.op_sel, at)) & 0xffff], mode).value;
                    }
                    (value & !(SIGN * u64::from(sources[at].abs))) ^ (SIGN * u64::from(sources[at].neg))
                };
                fma.eval(&[arg(0), arg(1), arg(2)], mode).value
            }
        }
    }
}

/// The bits of a source that an SDWA instruction reads.
#[derive(Clone, Copy)]
pub struct SubDword {
    offset: u32,
    width: u32,
    is_signed: bool,
}

impl SubDword {
    /// One for each of the first two sources. `None` unless the whole result is written, from integer sources
    /// or by the conversion of a half.
    pub fn decode(inst: &Inst) -> Option<Vec<SubDword>> {
        let is_plain = inst.has_only_modifiers(&["dst_sel", "dst_unused", "src0_sel", "src1_sel"])
            && matches!(inst.modifier("dst_sel"), None | Some("DWORD"));
        let sources = inst.operands.iter().filter(|operand| !operand.access.writes());
        let decode = |(source, name): (&Operand, &str)| {
            let (offset, width) = match inst.modifier(name).unwrap_or("DWORD").split_once('_') {
                Some(("BYTE", index)) => (8 * index.parse::<u32>().ok()?, 8),
                Some(("WORD", index)) => (16 * index.parse::<u32>().ok()?, 16),
                _ => (0, 32),
            };
            let is_half = width == 16 && inst.op().name() == "v_cvt_f32_f16" && source.regs().is_some();
            let is_integer = inst.spec(source).data == DataType::B32 && !source.neg && !source.abs;
            let is_known = is_plain && offset + width <= 32 && (is_integer || (is_half && !source.sext));
            is_known.then_some(SubDword { offset, width, is_signed: source.sext })
        };
        sources.zip(["src0_sel", "src1_sel"]).map(decode).collect()
    }

    pub fn read(self, value: u64) -> u64 {
        let (at_top, unused) = ((value as u32) << (32 - self.offset - self.width), 32 - self.width);
        match self.is_signed {
            true => (at_top.cast_signed() >> unused).cast_unsigned().into(),
            false => (at_top >> unused).into(),
        }
    }
}
