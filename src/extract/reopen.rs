//! Takes the input's pairs apart, so that their halves can find better partners.

use crate::asm::{Function, Inst};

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
        Some(Inst { origin: half.origin.clone(), ..Inst::build(target, half.op(), &half.operands)? })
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
