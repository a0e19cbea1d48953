//! Scalar integer operations. SCC says that the result is not zero, unless an entry sets it.

use super::{Narrow, Outputs, Wide, add_with_carry, field, found, sub_with_borrow};

pub fn narrow(name: &str) -> Option<Narrow> {
    Some(match name {
        "s_mov_b32" => |a, _, _| a.into(),
        "s_movk_i32" | "s_sext_i32_i16" => |a, _, _| short(a).into(),
        "s_sext_i32_i8" => |a, _, _| i32::from(a as i8).into(),
        "s_cselect_b32" | "s_cmov_b32" => |a, b, scc| (if scc != 0 { a } else { b }).into(),
        "s_cmovk_i32" => |k, old, scc| (if scc != 0 { short(k) } else { old as i32 }).into(),

        "s_add_u32" => |a, b, _| add_with_carry(a, b, 0),
        "s_addc_u32" => add_with_carry,
        "s_sub_u32" => |a, b, _| sub_with_borrow(a, b, 0),
        "s_subb_u32" => sub_with_borrow,
        "s_add_i32" => |a, b, _| signed((a as i32).overflowing_add(b as i32)),
        "s_sub_i32" => |a, b, _| signed((a as i32).overflowing_sub(b as i32)),
        "s_addk_i32" => |k, old, _| signed((old as i32).overflowing_add(short(k))),
        "s_lshl1_add_u32" => |a, b, _| shift_add(a, 1, b),
        "s_lshl2_add_u32" => |a, b, _| shift_add(a, 2, b),
        "s_lshl3_add_u32" => |a, b, _| shift_add(a, 3, b),
        "s_lshl4_add_u32" => |a, b, _| shift_add(a, 4, b),
        "s_abs_i32" => |a, _, _| (a as i32).wrapping_abs().into(),
        "s_absdiff_i32" => |a, b, _| (a.wrapping_sub(b) as i32).wrapping_abs().into(),
        "s_mul_i32" => |a, b, _| a.wrapping_mul(b).into(),
        "s_mulk_i32" => |k, old, _| (old as i32).wrapping_mul(short(k)).into(),
        "s_mul_hi_u32" => |a, b, _| ((u64::from(a) * u64::from(b)) >> 32).into(),
        "s_mul_hi_i32" => |a, b, _| (((i64::from(a as i32) * i64::from(b as i32)) >> 32) as u32).into(),
        "s_min_u32" => |a, b, _| pick(a < b, a, b),
        "s_max_u32" => |a, b, _| pick(a >= b, a, b),
        "s_min_i32" => |a, b, _| pick((a as i32) < b as i32, a, b),
        "s_max_i32" => |a, b, _| pick(a as i32 >= b as i32, a, b),

        "s_not_b32" => |a, _, _| (!a).into(),
        "s_and_b32" => |a, b, _| (a & b).into(),
        "s_or_b32" => |a, b, _| (a | b).into(),
        "s_xor_b32" => |a, b, _| (a ^ b).into(),
        "s_nand_b32" => |a, b, _| (!(a & b)).into(),
        "s_nor_b32" => |a, b, _| (!(a | b)).into(),
        "s_xnor_b32" => |a, b, _| (!(a ^ b)).into(),
        "s_and_not1_b32" => |a, b, _| (a & !b).into(),
        "s_or_not1_b32" => |a, b, _| (a | !b).into(),
        "s_wqm_b32" => |a, _, _| whole_quads(a.into()).into(),
        "s_quadmask_b32" => |a, _, _| quad_mask(a.into()).into(),

        "s_lshl_b32" => |a, b, _| (a << (b & 31)).into(),
        "s_lshr_b32" => |a, b, _| (a >> (b & 31)).into(),
        "s_ashr_i32" => |a, b, _| (a as i32 >> (b & 31)).into(),
        "s_bfe_u32" => |a, b, _| field(a.into(), b & 31, b >> 16 & 127, false).into(),
        "s_bfe_i32" => |a, b, _| (field(a as i32 as u64, b & 31, b >> 16 & 127, true) as u32).into(),
        "s_bfm_b32" => |a, b, _| (((1u32 << (a & 31)) - 1) << (b & 31)).into(),
        "s_brev_b32" => |a, _, _| a.reverse_bits().into(),
        "s_bcnt0_i32_b32" => |a, _, _| a.count_zeros().into(),
        "s_bcnt1_i32_b32" => |a, _, _| a.count_ones().into(),
        "s_ctz_i32_b32" => |a, _, _| found(a.trailing_zeros(), 32),
        "s_ff0_i32_b32" => |a, _, _| found(a.trailing_ones(), 32),
        "s_clz_i32_u32" => |a, _, _| found(a.leading_zeros(), 32),
        "s_cls_i32" => |a, _, _| found(a.leading_zeros().max(a.leading_ones()), 32),
        "s_bitset0_b32" => |bit, old, _| (old & !(1 << (bit & 31))).into(),
        "s_bitset1_b32" => |bit, old, _| (old | 1 << (bit & 31)).into(),
        "s_bitcmp0_b32" => |a, bit, _| (a >> (bit & 31) & 1 == 0).into(),
        "s_bitcmp1_b32" => |a, bit, _| (a >> (bit & 31) & 1 == 1).into(),
        "s_pack_ll_b32_b16" => |a, b, _| (a & 0xffff | b << 16).into(),
        "s_pack_lh_b32_b16" => |a, b, _| (a & 0xffff | b & 0xffff_0000).into(),
        "s_pack_hl_b32_b16" => |a, b, _| (a >> 16 | b << 16).into(),
        "s_pack_hh_b32_b16" => |a, b, _| (a >> 16 | b & 0xffff_0000).into(),
        _ => return None,
    })
}

pub fn wide(name: &str) -> Option<Wide> {
    Some(match name {
        "s_mov_b64" => |a, _, _| a.into(),
        "s_cselect_b64" | "s_cmov_b64" => |a, b, scc| (if scc != 0 { a } else { b }).into(),
        "s_add_nc_u64" => |a, b, _| a.wrapping_add(b).into(),
        "s_sub_nc_u64" => |a, b, _| a.wrapping_sub(b).into(),
        "s_mul_u64" => |a, b, _| a.wrapping_mul(b).into(),

        "s_not_b64" => |a, _, _| (!a).into(),
        "s_and_b64" => |a, b, _| (a & b).into(),
        "s_or_b64" => |a, b, _| (a | b).into(),
        "s_xor_b64" => |a, b, _| (a ^ b).into(),
        "s_nand_b64" => |a, b, _| (!(a & b)).into(),
        "s_nor_b64" => |a, b, _| (!(a | b)).into(),
        "s_xnor_b64" => |a, b, _| (!(a ^ b)).into(),
        "s_and_not1_b64" => |a, b, _| (a & !b).into(),
        "s_or_not1_b64" => |a, b, _| (a | !b).into(),
        "s_wqm_b64" => |a, _, _| whole_quads(a).into(),
        "s_quadmask_b64" => |a, _, _| quad_mask(a).into(),

        "s_lshl_b64" => |a, b, _| (a << (b & 63)).into(),
        "s_lshr_b64" => |a, b, _| (a >> (b & 63)).into(),
        "s_ashr_i64" => |a, b, _| ((a as i64 >> (b & 63)) as u64).into(),
        "s_bfe_u64" => |a, b, _| field(a, b as u32 & 63, b as u32 >> 16 & 127, false).into(),
        "s_bfe_i64" => |a, b, _| field(a, b as u32 & 63, b as u32 >> 16 & 127, true).into(),
        "s_bfm_b64" => |a, b, _| (((1u64 << (a & 63)) - 1) << (b & 63)).into(),
        "s_brev_b64" => |a, _, _| a.reverse_bits().into(),
        "s_bcnt0_i32_b64" => |a, _, _| a.count_zeros().into(),
        "s_bcnt1_i32_b64" => |a, _, _| a.count_ones().into(),
        "s_ctz_i32_b64" => |a, _, _| found(a.trailing_zeros(), 64),
        "s_ff0_i32_b64" => |a, _, _| found(a.trailing_ones(), 64),
        "s_clz_i32_u64" => |a, _, _| found(a.leading_zeros(), 64),
        "s_cls_i32_i64" => |a, _, _| found(a.leading_zeros().max(a.leading_ones()), 64),
        "s_bitset0_b64" => |bit, old, _| (old & !(1 << (bit & 63))).into(),
        "s_bitset1_b64" => |bit, old, _| (old | 1 << (bit & 63)).into(),
        "s_bitcmp0_b64" => |a, bit, _| (a >> (bit & 63) & 1 == 0).into(),
        "s_bitcmp1_b64" => |a, bit, _| (a >> (bit & 63) & 1 == 1).into(),
        _ => return None,
    })
}

/// Every quad that has a lane in `mask`.
pub fn whole_quads(mask: u64) -> u64 {
    ((mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111_1111_1111_1111) * 15
}

fn quad_mask(mask: u64) -> u64 {
    (0..16).fold(0, |quads, quad| quads | u64::from(mask >> (4 * quad) & 15 != 0) << quad)
}

fn short(value: u32) -> i32 {
    (value as i16).into()
}

fn signed((value, overflow): (i32, bool)) -> Outputs {
    (value as u32, overflow).into()
}

fn shift_add(a: u32, shift: u32, b: u32) -> Outputs {
    let sum = (u64::from(a) << shift) + u64::from(b);
    (sum as u32, sum >> 32 != 0).into()
}

fn pick(first: bool, a: u32, b: u32) -> Outputs {
    (if first { a } else { b }, first).into()
}
