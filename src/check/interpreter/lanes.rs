//! Which lane reads which: DPP and permlane (RDNA3 guide, sections 7.7 and 16.12).

use super::state::{Column, lanes_of, number};
use crate::asm::Inst;

/// The modifiers that [`Routing::dpp`] accounts for.
pub fn is_dpp_modifier(word: &str) -> bool {
    ["quad_perm", "row_", "wave_", "dpp8", "bank_mask", "bound_ctrl", "fi:"]
        .iter()
        .any(|p| word.starts_with(p))
}

/// The numbers of a modifier such as `quad_perm:[1,0,3,2]` or `row_shr:1`.
fn numbers(value: &str) -> Vec<usize> {
    value.trim_matches(['[', ']']).split(',').filter_map(number).map(|n| n as usize).collect()
}

pub struct Routing {
    /// The lane that each lane reads, if that is in range.
    sources: [Option<usize>; 64],
    /// The lanes that may write.
    enabled: u64,
    fetches_inactive: bool,
    /// A lane without a source reads zero, instead of skipping its write.
    zero_fills: bool,
}

impl Routing {
    pub fn dpp(inst: &Inst) -> Routing {
        let list = |name| inst.modifier(name).map(numbers);
        let mask = |name| inst.modifier(name).and_then(number).unwrap_or(15);
        let (rows, banks) = (mask("row_mask"), mask("bank_mask"));
        let words = inst.modifiers.as_deref().unwrap_or_default().split_whitespace();
        let names = words.map(|word| word.split(':').next().unwrap_or(word));
        let controls: Vec<_> = names.filter_map(|name| Some((name, list(name)?))).collect();
        let source = |lane| controls.iter().find_map(|(name, args)| dpp_source(name, args, lane));
        Routing {
            sources: std::array::from_fn(source),
            enabled: (0..64)
                .fold(0, |on, lane| on | (rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) << lane),
            fetches_inactive: inst.modifier("fi") == Some("1"),
            zero_fills: inst.modifier("bound_ctrl").or(inst.modifier("dpp8")).is_some(),
        }
    }

    /// `selectors` has four bits for each lane of a row; `across` reads the neighbouring row.
    pub fn permlane(inst: &Inst, selectors: u64, across: bool) -> Routing {
        let op_sel = inst.modifier("op_sel").map(numbers).unwrap_or_default();
        let row = |lane: usize| (lane & !15) ^ (usize::from(across) * 16);
        Routing {
            sources: std::array::from_fn(|lane| {
                Some(row(lane) + (selectors >> (lane % 16 * 4) & 15) as usize)
            }),
            enabled: u64::MAX,
            fetches_inactive: op_sel.first() == Some(&1),
            zero_fills: op_sel.get(1) == Some(&1),
        }
    }

    /// What each lane fetches from `column`, and the lanes that go on to write.
    pub fn apply(&self, column: &Column, exec: u64) -> (Column, u64) {
        let (mut fetched, mut writing) = ([0; 64], exec & self.enabled);
        for lane in lanes_of(writing) {
            match self.sources[lane].filter(|&source| self.fetches_inactive || exec >> source & 1 == 1) {
                Some(source) => fetched[lane] = column[source],
                None if self.zero_fills => {}
                None => writing &= !(1 << lane),
            }
        }
        (fetched, writing)
    }
}

fn dpp_source(control: &str, args: &[usize], lane: usize) -> Option<usize> {
    let (row, at, n) = (lane & !15, lane & 15, args.first().map_or(0, |n| n % 32));
    let source = match control {
        "quad_perm" => (lane & !3) + args.get(lane & 3)? % 4,
        "dpp8" => (lane & !7) + args.get(lane & 7)? % 8,
        "row_shl" if at + n < 16 => lane + n,
        "row_shr" if at >= n => lane - n,
        "row_ror" => row + (at + 32 - n) % 16,
        "row_mirror" => lane ^ 15,
        "row_half_mirror" => lane ^ 7,
        "row_share" | "row_newbcast" => row + n % 16,
        "row_xmask" => lane ^ (n % 16),
        "row_bcast" if n == 15 => row.checked_sub(1)?,
        "row_bcast" if lane >= 32 => 31,
        "wave_shl" if lane < 63 => lane + 1,
        "wave_shr" => lane.checked_sub(1)?,
        "wave_rol" => (lane + 1) % 64,
        "wave_ror" => (lane + 63) % 64,
        _ => return None,
    };
    Some(source)
}
