//! Register counts: what a descriptor allots, and how it must grow for new code.

use std::ops::Range;

use super::descriptor::{Descriptor, Quantity};
use crate::asm::Function;
use crate::isa::{Family, Reg, RegSet, Target, Wave};

/// VCC, XNACK_MASK and FLAT_SCRATCH, which gfx9 allocates after the numbered SGPRs.
pub const GFX9_EXTRA_SGPRS: u16 = 6;
/// AGPRs start at a multiple of this.
pub const ACCUM_GRANULE: u16 = 4;
const SGPR_BLOCK: u16 = 8;
/// The fields of PGM_RSRC1 (AMDGPUUsage, "compute_pgm_rsrc1").
pub const VGPR_BLOCKS_MASK: i64 = 0x3f;
pub const SGPR_BLOCKS_SHIFT: u8 = 6;
pub const SGPR_BLOCKS_MASK: i64 = 0xf;

/// One more than the highest register of each file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub vgprs: u16,
    pub agprs: u16,
    pub sgprs: u16,
    pub vcc: bool,
}

/// Every register that a function reads or writes.
pub fn mentioned(function: &Function) -> RegSet {
    let mut all = RegSet::default();
    for inst in function.insts() {
        all.extend(inst.reads());
        all.extend(inst.writes());
    }
    all
}

impl Counts {
    pub fn used_by(function: &Function) -> Counts {
        Counts::of(&mentioned(function))
    }

    pub fn of(registers: &RegSet) -> Counts {
        let count = |is_in_file: fn(Reg) -> bool| {
            registers.iter().filter(|&reg| is_in_file(reg)).last().map_or(0, |reg| reg.number() + 1)
        };
        Counts {
            vgprs: count(Reg::is_vgpr),
            agprs: count(Reg::is_agpr),
            sgprs: count(Reg::is_sgpr),
            vcc: registers.contains(Reg::VCC_LO) || registers.contains(Reg::VCC_HI),
        }
    }

    /// What a descriptor surely provides.
    pub(super) fn declared(descriptor: &Descriptor, target: Target) -> Counts {
        let count = |quantity| descriptor.count(quantity).and_then(|count| u16::try_from(count).ok());
        let rsrc1 = descriptor.count(Quantity::Rsrc1);
        let blocks =
            |shift: u8, mask: i64, size: u16| rsrc1.map(|word| ((word >> shift & mask) as u16 + 1) * size);
        let in_header =
            |quantity, size: u16| count(quantity).map(|blocks| blocks.saturating_add(1).saturating_mul(size));
        let least = |counts: [Option<u16>; 2]| counts.into_iter().flatten().min();
        let all_vgprs = count(Quantity::AllVgprs).or(blocks(0, VGPR_BLOCKS_MASK, vgpr_block(target)));
        let all_vgprs = least([all_vgprs, in_header(Quantity::VgprBlocks, vgpr_block(target))]).unwrap_or(0);
        let all_sgprs = count(Quantity::AllSgprs).or(blocks(SGPR_BLOCKS_SHIFT, SGPR_BLOCKS_MASK, SGPR_BLOCK));
        let header_sgprs = in_header(Quantity::SgprBlocks, SGPR_BLOCK).filter(|_| target.generation() == 9);
        let all_sgprs = least([all_sgprs, header_sgprs]);
        let extras = if target.generation() == 9 { GFX9_EXTRA_SGPRS } else { 2 };
        let vgprs = count(Quantity::AccumOffset).map_or(all_vgprs, |offset| offset.min(all_vgprs));
        Counts {
            vgprs,
            agprs: all_vgprs - vgprs,
            sgprs: count(Quantity::Sgprs).or(all_sgprs.map(|all| all.saturating_sub(extras))).unwrap_or(0),
            vcc: descriptor.is_kernel && count(Quantity::UsesVcc) != Some(0),
        }
    }
}

/// How many VGPRs one unit of PGM_RSRC1 stands for (`getVGPREncodingGranule` in AMDGPUBaseInfo.cpp).
pub fn vgpr_block(target: Target) -> u16 {
    match target.family {
        Family::Gfx125x => 16,
        _ if target.has_unified_agprs() || target.wave == Wave::W32 => 8,
        _ => 4,
    }
}

/// The numbers to replace where `new` takes the place of `old`. They only grow.
pub fn edits(
    descriptor: &Descriptor,
    old: &Function,
    new: &Function,
    text: &str,
) -> Vec<(Range<usize>, String)> {
    let target = old.target;
    let (before, after) = (Counts::used_by(old), Counts::used_by(new));
    let declared = Counts::declared(descriptor, target);
    let vgprs = if after.vgprs > before.vgprs { after.vgprs } else { 0 };
    let accum_offset = vgprs.next_multiple_of(ACCUM_GRANULE);
    let all_vgprs = if declared.agprs > 0 && vgprs > 0 { accum_offset + declared.agprs } else { vgprs };
    let gains_vcc = after.vcc && !before.vcc;
    let all_sgprs = if after.sgprs > before.sgprs || gains_vcc {
        let stated =
            descriptor.counts.iter().chain(&descriptor.echoes).find(|(of, _)| *of == Quantity::AllSgprs);
        let stated = stated.and_then(|(_, stated)| u16::try_from(stated.value?).ok());
        // A kernel's directive covers its callees, but may also be padded beyond the total that is stated.
        let is_part = descriptor.is_kernel && stated.is_none_or(|all| all >= declared.sgprs);
        let numbered = if is_part { declared.sgprs } else { before.sgprs };
        let most = if target.generation() == 9 { GFX9_EXTRA_SGPRS } else { 2 };
        let extras = stated.map_or(most, |all| all.saturating_sub(numbered).min(most));
        after.sgprs.max(numbered) + extras.max(if after.vcc { 2 } else { 0 })
    } else {
        0
    };
    let blocks = |count: u16, size: u16| i64::from(count.div_ceil(size).saturating_sub(1));
    let vgpr_blocks = blocks(all_vgprs, vgpr_block(target));
    let sgpr_blocks = if target.generation() == 9 { blocks(all_sgprs, SGPR_BLOCK) } else { 0 };
    let edit = |(quantity, stated): &(Quantity, super::outline::Stated)| {
        let old = stated.value?;
        let new = match quantity {
            Quantity::Vgprs => vgprs.into(),
            Quantity::AllVgprs => all_vgprs.into(),
            Quantity::AccumOffset => accum_offset.into(),
            Quantity::Sgprs if after.sgprs > before.sgprs => after.sgprs.into(),
            Quantity::Sgprs => 0,
            Quantity::AllSgprs => all_sgprs.into(),
            Quantity::UsesVcc => gains_vcc.into(),
            Quantity::VgprBlocks => vgpr_blocks,
            Quantity::SgprBlocks => sgpr_blocks,
            Quantity::Rsrc1 => {
                let raise = |word: i64, shift: u8, mask: i64, to: i64| {
                    word + ((to - (word >> shift & mask)).max(0) << shift)
                };
                raise(
                    raise(old, 0, VGPR_BLOCKS_MASK, vgpr_blocks),
                    SGPR_BLOCKS_SHIFT,
                    SGPR_BLOCKS_MASK,
                    sgpr_blocks,
                )
            }
        };
        (new > old).then(|| stated.replaced(new, text))
    };
    descriptor.counts.iter().chain(&descriptor.echoes).filter_map(edit).collect()
}
