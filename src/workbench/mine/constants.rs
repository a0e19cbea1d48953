//! The constants that a replacement may have.

use indexmap::IndexSet;

use super::catalog::Catalog;
use super::samples::Row;
use super::term::{Fragment, Kind};

/// The search takes time with the square of this.
const MOST_CONSTANTS: usize = 40;

/// The fragment's own constants, then some that its behaviour suggests, then arithmetic on its own.
pub fn pool(fragment: &Fragment, catalog: &Catalog) -> Vec<u32> {
    let own = fragment.term.constants();
    let mut pool: IndexSet<u32> = own.iter().copied().chain([0, u32::MAX, 1, 31]).collect();
    pool.extend(probed(fragment, catalog));
    for (a, b) in own.iter().flat_map(|&a| own.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b) {
        pool.extend([a.wrapping_add(b), a.wrapping_sub(b), a & b, a | b, a ^ b]);
    }
    for &a in &own {
        pool.extend([
            a.count_ones(),
            a.trailing_zeros(),
            a.wrapping_neg(),
            !a,
            a.wrapping_add(1),
            a.wrapping_sub(1),
        ]);
        if a < 32 {
            pool.extend([32 - a, 1 << a, (1 << a) - 1]);
            for &b in &own {
                // The last is the operand of s_bfe_u32.
                pool.extend([b << a, b >> a, (b >> a).count_ones(), a | b.count_ones() << 16]);
            }
        }
    }
    pool.into_iter().take(MOST_CONSTANTS).collect()
}

/// What the fragment adds, multiplies by, masks with or permutes by, if it does just that.
fn probed(fragment: &Fragment, catalog: &Catalog) -> Vec<u32> {
    let at = |values: &[(usize, u32)]| {
        let mut row = Row::default();
        values.iter().for_each(|&(input, bits)| row[input] = (bits & !fragment.inputs[input].zeros).into());
        fragment.term.evaluate(catalog, &row) as u32
    };
    let words: Vec<usize> =
        (0..fragment.inputs.len()).filter(|&x| fragment.inputs[x].kind == Kind::Word).collect();
    let mut found = vec![at(&[])];
    for &x in &words {
        found.extend([at(&[(x, 1)]).wrapping_sub(at(&[])), at(&[(x, u32::MAX)]) ^ at(&[])]);
    }
    // For v_perm_b32: each byte of the sources gets a tag, and the tags that come out give the selector.
    let selector = |byte: u8| match byte {
        0 => Some(0x0c),
        0xff => Some(0x0d),
        0xa8..=0xaf => Some(byte - 0xa8),
        _ => None,
    };
    if let [low] | [low, _] = words[..] {
        let result = at(&[(words[words.len() - 1], 0xafae_adac), (low, 0xabaa_a9a8)]);
        if let [Some(a), Some(b), Some(c), Some(d)] = result.to_le_bytes().map(selector) {
            found.push(u32::from_le_bytes([a, b, c, d]));
        }
    }
    found
}
