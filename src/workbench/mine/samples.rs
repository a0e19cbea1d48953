//! Values that tell unequal terms apart.

use fastrand::Rng;

use super::term::Input;

/// Room for a fragment's inputs, and then for a rule's constants.
pub type Row = [u64; 24];

const EDGES: [u64; 7] = [0, 1, u64::MAX, 0x7fff_ffff, 0x8000_0000, 0xff_ffff, 0xffff_ffff];

/// Any value, but often an edge case, or one that is near to some of `related`.
pub fn value(rng: &mut Rng, related: &[u64]) -> u64 {
    let pick = |rng: &mut Rng| rng.choice(related).copied().unwrap_or(0);
    let (a, b) = (pick(rng), pick(rng));
    let near = rng.choice([0, 0, 1, u64::MAX]).unwrap_or(0);
    match rng.u8(..16) {
        0..2 => EDGES[rng.usize(..EDGES.len())],
        2..5 => a.wrapping_add(near),
        5..7 => {
            let combined = [a.wrapping_neg(), a.wrapping_sub(b), a.wrapping_add(b), a << (b % 32), a ^ b, !a];
            combined[rng.usize(..combined.len())].wrapping_add(near)
        }
        7 => (1u64 << rng.u32(..33)).wrapping_add(near),
        8..10 => rng.u64(..) >> rng.u32(32..64),
        10 => rng.u64(..) << rng.u32(..32),
        _ => rng.u64(..),
    }
}

/// `count` rows for a term with these constants. They pay no heed to known bits.
pub fn rows(rng: &mut Rng, inputs: &[Input], constants: &[u32], count: usize) -> Vec<Row> {
    let mut related: Vec<u64> = Vec::new();
    let mut row = |index: usize| {
        related.clear();
        related.extend(constants.iter().map(|&bits| u64::from(bits)));
        let mut row = Row::default();
        for (place, input) in row.iter_mut().zip(inputs) {
            // Most wrong guesses fail on the first rows, if those are plain noise.
            *place = if index < 2 { rng.u64(..) } else { value(rng, &related) } & input.kind.ones();
            related.push(*place);
        }
        row
    };
    (0..count).map(&mut row).collect()
}
