//! Takes the input's pairs apart, so that their halves can find better partners.

use crate::asm::{Function, Inst, Operand, Value};
use crate::isa::{Flags, Op, Regs, Target};

fn overwrites(writer: &Inst, reader: &Inst) -> bool {
    writer.writes().any(|written| reader.reads().any(|read| read.overlaps(written)))
}

/// The halves of a pair in an order in which they do the same one after the other. A pair in which each
/// half overwrites a source of the other has none.
pub fn halves_in_order(pair: &Inst) -> Option<[Inst; 2]> {
    let y = Inst::clone(pair.dual.as_ref()?);
    let x = Inst { dual: None, ..pair.clone() };
    match (overwrites(&x, &y), overwrites(&y, &x)) {
        (false, _) => Some([x, y]),
        (true, false) => Some([y, x]),
        (true, true) => None,
    }
}

/// Splits the pairs that `wanted` picks, where they can be split.
pub fn split_pairs(function: &mut Function, wanted: impl Fn(&Inst) -> bool) {
    let target = function.target;
    let alone = |half: Inst| {
        let modifiers = half.modifiers.as_deref().unwrap_or_default();
        Some(Inst {
            origin: half.origin.clone(),
            ..Inst::build_with(target, half.op(), &half.operands, modifiers)?
        })
    };
    for block in function.blocks.iter_mut().filter(|block| block.insts.iter().any(|inst| inst.dual.is_some()))
    {
        for inst in std::mem::take(&mut block.insts) {
            let halves = halves_in_order(&inst).filter(|_| wanted(&inst));
            match halves.map(|halves| halves.map(&alone)) {
                Some([Some(first), Some(second)]) => block.insts.extend([first, second]),
                _ => block.insts.push(inst),
            }
        }
    }
}

/// Splits each 64-bit vector move, for a chip on which a pair of moves is faster.
///
/// ```text
/// v_mov_b64 v[2:3], 0    =>    v_mov_b32 v2, 0
///                              v_mov_b32 v3, 0
/// ```
pub fn split_wide_moves(function: &mut Function) {
    let target = function.target;
    for block in &mut function.blocks {
        for inst in std::mem::take(&mut block.insts) {
            match halves_of_move(target, &inst) {
                Some(halves) => block.insts.extend(halves),
                None => block.insts.push(inst),
            }
        }
    }
}

fn halves_of_move(target: Target, inst: &Inst) -> Option<[Inst; 2]> {
    let [result, source] = &inst.operands[..] else { return None };
    let result = result.regs().filter(|regs| regs.len == 2 && regs.first.is_vgpr())?;
    if !inst.op().is_move()
        || !inst.is(Flags::PURE)
        || !inst.is_bare()
        || inst.frozen
        || source.neg
        || source.abs
    {
        return None;
    }
    // Pairs of registers are aligned, so the first move overwrites no source of the second.
    let half = |half: u16| {
        let source = match source.value {
            Value::Regs(regs) => Value::Regs(regs.first.offset(half).into()),
            Value::Bits(bits) => Value::Bits(bits >> (32 * half) & u64::from(u32::MAX)),
            _ => return None,
        };
        let result = Regs::from(result.first.offset(half));
        let built = Inst::build(target, Op::move_to(result), &[result.into(), Operand::new(source)])?;
        Some(Inst { origin: inst.origin.clone(), ..built })
    };
    half(0).zip(half(1)).map(Into::into)
}
