//! Vector integer operations.

use super::{Narrow, Outputs, Wide, add_with_carry, field, scalar, sub_with_borrow};

pub fn narrow(name: &str) -> Option<Narrow> {
    let scalar_twin = match name {
        "v_mov_b32" | "v_accvgpr_read_b32" | "v_accvgpr_write_b32" | "v_accvgpr_mov_b32" => "s_mov_b32",
        "v_add_nc_u32" | "v_add_nc_i32" | "v_add_co_u32" => "s_add_u32",
        "v_sub_nc_u32" | "v_sub_nc_i32" | "v_sub_co_u32" => "s_sub_u32",
        "v_add_co_ci_u32" => "s_addc_u32",
        "v_sub_co_ci_u32" => "s_subb_u32",
        "v_mul_lo_u32" => "s_mul_i32",
        "v_bfrev_b32" => "s_brev_b32",
        "v_cvt_i32_i16" => "s_sext_i32_i16",
        "v_not_b32" | "v_and_b32" | "v_or_b32" | "v_xor_b32" | "v_xnor_b32" | "v_bfm_b32" | "v_min_u32"
        | "v_max_u32" | "v_min_i32" | "v_max_i32" | "v_mul_hi_u32" | "v_mul_hi_i32" | "v_ctz_i32_b32"
        | "v_clz_i32_u32" | "v_cls_i32" => &name.replacen('v', "s", 1),
        _ => return word(name).or_else(|| half_word(name)),
    };
    scalar::narrow(scalar_twin)
}

fn word(name: &str) -> Option<Narrow> {
    Some(match name {
        "v_cndmask_b32" => |a, b, mask| (if mask != 0 { b } else { a }).into(),
        "v_subrev_nc_u32" | "v_subrev_co_u32" => |a, b, _| sub_with_borrow(b, a, 0),
        "v_subrev_co_ci_u32" => |a, b, borrow| sub_with_borrow(b, a, borrow),
        "v_add3_u32" => |a, b, c| add_with_carry(a.wrapping_add(b), c, 0),
        "v_xad_u32" => |a, b, c| (a ^ b).wrapping_add(c).into(),
        "v_lshl_add_u32" => |a, b, c| (a << (b & 31)).wrapping_add(c).into(),
        "v_add_lshl_u32" => |a, b, c| (a.wrapping_add(b) << (c & 31)).into(),
        "v_sad_u32" => |a, b, c| a.abs_diff(b).wrapping_add(c).into(),
        "v_bcnt_u32_b32" => |a, b, _| a.count_ones().wrapping_add(b).into(),

        "v_mad_u32" => |a, b, c| a.wrapping_mul(b).wrapping_add(c).into(),
        "v_mul_u32_u24" => |a, b, _| (product(a, b, 24, false) as u32).into(),
        "v_mul_i32_i24" => |a, b, _| (product(a, b, 24, true) as u32).into(),
        "v_mul_hi_u32_u24" => |a, b, _| (product(a, b, 24, false) >> 32).into(),
        "v_mul_hi_i32_i24" => |a, b, _| (product(a, b, 24, true) >> 32).into(),
        "v_mad_u32_u24" => |a, b, c| (product(a, b, 24, false) as u32).wrapping_add(c).into(),
        "v_mad_i32_i24" => |a, b, c| (product(a, b, 24, true) as u32).wrapping_add(c).into(),
        "v_mad_u32_u16" => |a, b, c| (product(a, b, 16, false) as u32).wrapping_add(c).into(),
        "v_mad_i32_i16" => |a, b, c| (product(a, b, 16, true) as u32).wrapping_add(c).into(),

        "v_min3_u32" => |a, b, c| a.min(b).min(c).into(),
        "v_max3_u32" => |a, b, c| a.max(b).max(c).into(),
        "v_minmax_u32" => |a, b, c| a.min(b).max(c).into(),
        "v_maxmin_u32" => |a, b, c| a.max(b).min(c).into(),
        "v_med3_u32" => |a, b, c| median(a, b, c).into(),
        "v_min3_i32" => |a, b, c| (a as i32).min(b as i32).min(c as i32).into(),
        "v_max3_i32" => |a, b, c| (a as i32).max(b as i32).max(c as i32).into(),
        "v_minmax_i32" => |a, b, c| (a as i32).min(b as i32).max(c as i32).into(),
        "v_maxmin_i32" => |a, b, c| (a as i32).max(b as i32).min(c as i32).into(),
        "v_med3_i32" => |a, b, c| median(a as i32, b as i32, c as i32).into(),

        "v_or3_b32" => |a, b, c| (a | b | c).into(),
        "v_xor3_b32" => |a, b, c| (a ^ b ^ c).into(),
        "v_and_or_b32" => |a, b, c| (a & b | c).into(),
        "v_lshl_or_b32" => |a, b, c| (a << (b & 31) | c).into(),
        "v_bfi_b32" => |a, b, c| (a & b | !a & c).into(),
        "v_lshlrev_b32" => |a, b, _| (b << (a & 31)).into(),
        "v_lshrrev_b32" => |a, b, _| (b >> (a & 31)).into(),
        "v_ashrrev_i32" => |a, b, _| (b as i32 >> (a & 31)).into(),
        "v_bfe_u32" => |a, b, c| field(a.into(), b & 31, c & 31, false).into(),
        "v_bfe_i32" => |a, b, c| (field(a as i32 as u64, b & 31, c & 31, true) as u32).into(),
        "v_alignbit_b32" => |a, b, c| ((joined(a, b) >> (c & 31)) as u32).into(),
        "v_alignbyte_b32" => |a, b, c| ((joined(a, b) >> (8 * (c & 3))) as u32).into(),
        "v_perm_b32" => |a, b, c| u32::from_le_bytes(c.to_le_bytes().map(|n| byte(joined(a, b), n))).into(),
        "v_cvt_u32_u16" => |a, _, _| (a as u16).into(),
        _ => return None,
    })
}

fn half_word(name: &str) -> Option<Narrow> {
    Some(match name {
        "v_mov_b16" => |a, _, _| (a as u16).into(),
        "v_not_b16" => |a, _, _| (!a as u16).into(),
        "v_and_b16" => |a, b, _| ((a & b) as u16).into(),
        "v_or_b16" => |a, b, _| ((a | b) as u16).into(),
        "v_xor_b16" => |a, b, _| ((a ^ b) as u16).into(),
        "v_cndmask_b16" => |a, b, mask| ((if mask != 0 { b } else { a }) as u16).into(),
        "v_add_nc_u16" | "v_add_nc_i16" | "v_add_u16" => |a, b, _| (a.wrapping_add(b) as u16).into(),
        "v_sub_nc_u16" | "v_sub_nc_i16" | "v_sub_u16" => |a, b, _| (a.wrapping_sub(b) as u16).into(),
        "v_mul_lo_u16" => |a, b, _| (a.wrapping_mul(b) as u16).into(),
        "v_mad_u16" | "v_mad_i16" => |a, b, c| (a.wrapping_mul(b).wrapping_add(c) as u16).into(),
        "v_min_u16" => |a, b, _| (a as u16).min(b as u16).into(),
        "v_max_u16" => |a, b, _| (a as u16).max(b as u16).into(),
        "v_min_i16" => |a, b, _| ((a as i16).min(b as i16) as u16).into(),
        "v_max_i16" => |a, b, _| ((a as i16).max(b as i16) as u16).into(),
        "v_lshlrev_b16" => |a, b, _| ((b as u16) << (a & 15)).into(),
        "v_lshrrev_b16" => |a, b, _| (b as u16 >> (a & 15)).into(),
        "v_ashrrev_i16" => |a, b, _| ((b as i16 >> (a & 15)) as u16).into(),
        _ => return None,
    })
}

pub fn wide(name: &str) -> Option<Wide> {
    Some(match name {
        "v_mov_b64" => |a, _, _| a.into(),
        "v_add_nc_u64" => |a, b, _| a.wrapping_add(b).into(),
        "v_sub_nc_u64" => |a, b, _| a.wrapping_sub(b).into(),
        "v_mul_u64" => |a, b, _| a.wrapping_mul(b).into(),
        "v_min_u64" => |a, b, _| a.min(b).into(),
        "v_max_u64" => |a, b, _| a.max(b).into(),
        "v_min_i64" => |a, b, _| ((a as i64).min(b as i64) as u64).into(),
        "v_max_i64" => |a, b, _| ((a as i64).max(b as i64) as u64).into(),
        "v_lshlrev_b64" => |a, b, _| (b << (a & 63)).into(),
        "v_lshrrev_b64" => |a, b, _| (b >> (a & 63)).into(),
        "v_ashrrev_i64" => |a, b, _| ((b as i64 >> (a & 63)) as u64).into(),
        "v_lshl_add_u64" => |a, b, c| (a << if b & 7 > 4 { 0 } else { b & 7 }).wrapping_add(c).into(),
        "v_mad_u64_u32" | "v_mad_nc_u64_u32" => {
            |a, b, c| with_bit_64(i128::from(product(a as u32, b as u32, 32, false)) + i128::from(c))
        }
        "v_mad_i64_i32" | "v_mad_nc_i64_i32" => |a, b, c| {
            with_bit_64(i128::from(product(a as u32, b as u32, 32, true) as i64) + i128::from(c as i64))
        },
        _ => return None,
    })
}

/// The 64-bit product of the low `bits` of each factor.
fn product(a: u32, b: u32, bits: u32, signed: bool) -> u64 {
    field(a.into(), 0, bits, signed).wrapping_mul(field(b.into(), 0, bits, signed))
}

fn with_bit_64(sum: i128) -> Outputs {
    Outputs { value: sum as u64, carry: sum >> 64 & 1 == 1, scc: false }
}

fn median<T: Ord + Copy>(a: T, b: T, c: T) -> T {
    a.min(b).max(a.max(b).min(c))
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// One selector of `v_perm_b32`: a byte, the sign of a 16-bit half, or a constant.
fn byte(data: u64, selector: u8) -> u8 {
    match selector {
        0..8 => (data >> (8 * selector)) as u8,
        8..12 => field(data, 16 * u32::from(selector - 8) + 15, 1, true) as u8,
        12 => 0,
        _ => 0xff,
    }
}
