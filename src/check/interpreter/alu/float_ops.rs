//! Floating-point operations by name. The scalar ones compute what their vector namesakes do.

use rustc_apfloat::Round;

use super::Floating;
use super::float::Format::{self, F16, F32, F64};
use super::float::Fpu;

pub fn named(name: &str) -> Option<(Format, Floating)> {
    let name = name.strip_prefix("v_").or_else(|| name.strip_prefix("s_"))?;
    conversion(name).or_else(|| {
        let (stem, format) = name.rsplit_once('_')?;
        let format = format_named(format)?;
        let run = arithmetic(stem.trim_end_matches("_num"));
        Some((format, run.or_else(|| single_only(stem).filter(|_| format == F32))?))
    })
}

pub fn format_named(name: &str) -> Option<Format> {
    match name {
        "f16" => Some(F16),
        "f32" => Some(F32),
        "f64" => Some(F64),
        _ => None,
    }
}

fn arithmetic(stem: &str) -> Option<Floating> {
    Some(match stem {
        "add" => |f, a, b, _| f.add(a, b),
        "sub" => |f, a, b, _| f.sub(a, b),
        "subrev" => |f, a, b, _| f.sub(b, a),
        "mul" => |f, a, b, _| f.mul(a, b),
        "fma" | "fmac" | "fmaak" | "fmamk" => Fpu::fma,
        "min" => |f, a, b, _| f.min(a, b),
        "max" => |f, a, b, _| f.max(a, b),
        "min3" => |f, a, b, c| f.min(f.min(a, b), c),
        "max3" => |f, a, b, c| f.max(f.max(a, b), c),
        "minmax" => |f, a, b, c| f.max(f.min(a, b), c),
        "maxmin" => |f, a, b, c| f.min(f.max(a, b), c),
        "med3" => Fpu::median,
        "minimum" => |f, a, b, _| f.minimum(a, b),
        "maximum" => |f, a, b, _| f.maximum(a, b),
        "minimum3" => |f, a, b, c| f.minimum(f.minimum(a, b), c),
        "maximum3" => |f, a, b, c| f.maximum(f.maximum(a, b), c),
        "minimummaximum" => |f, a, b, c| f.maximum(f.minimum(a, b), c),
        "maximumminimum" => |f, a, b, c| f.minimum(f.maximum(a, b), c),
        "trunc" => |f, a, _, _| f.integral(a, Round::TowardZero),
        "floor" => |f, a, _, _| f.integral(a, Round::TowardNegative),
        "ceil" => |f, a, _, _| f.integral(a, Round::TowardPositive),
        "rndne" => |f, a, _, _| f.integral(a, Round::NearestTiesToEven),
        "ldexp" => |f, a, n, _| f.ldexp(a, if f.format == F16 { (n as i16).into() } else { n as i32 }),
        _ => return None,
    })
}

fn single_only(stem: &str) -> Option<Floating> {
    Some(match stem {
        "mul_dx9_zero" | "mul_legacy" => {
            |f, a, b, _| if f.is_zero(a) || f.is_zero(b) { 0 } else { f.mul(a, b) }
        }
        "fma_dx9_zero" | "fmac_dx9_zero" => {
            |f, a, b, c| if f.is_zero(a) || f.is_zero(b) { f.input(c) } else { f.fma(a, b, c) }
        }
        // These round twice and never keep a denormal.
        "mad" | "mac" | "madak" | "madmk" => |f, a, b, c| f.flushing().add(f.flushing().mul(a, b), c),
        _ => return None,
    })
}

/// The format is that of the floating-point source, or else of the result. Rust's casts truncate,
/// saturate and turn NaN into 0, as the hardware does.
fn conversion(name: &str) -> Option<(Format, Floating)> {
    Some(match name {
        "cvt_f32_i32" => (F32, |f, a, _, _| f.round_integer((a as i32).into())),
        "cvt_f32_u32" => (F32, |f, a, _, _| f.round_integer((a as u32).into())),
        "cvt_f64_i32" => (F64, |f, a, _, _| f.round_integer((a as i32).into())),
        "cvt_f64_u32" => (F64, |f, a, _, _| f.round_integer((a as u32).into())),
        "cvt_f32_ubyte0" => (F32, |f, a, _, _| f.round_integer((a as u8).into())),
        "cvt_f32_ubyte1" => (F32, |f, a, _, _| f.round_integer(((a >> 8) as u8).into())),
        "cvt_f32_ubyte2" => (F32, |f, a, _, _| f.round_integer(((a >> 16) as u8).into())),
        "cvt_f32_ubyte3" => (F32, |f, a, _, _| f.round_integer(((a >> 24) as u8).into())),
        "cvt_i32_f32" => (F32, |f, a, _, _| (f.value(a) as i32 as u32).into()),
        "cvt_u32_f32" => (F32, |f, a, _, _| (f.value(a) as u32).into()),
        "cvt_i32_f64" => (F64, |f, a, _, _| (f.value(a) as i32 as u32).into()),
        "cvt_u32_f64" => (F64, |f, a, _, _| (f.value(a) as u32).into()),
        "cvt_floor_i32_f32" => (F32, |f, a, _, _| (f.value(a).floor() as i32 as u32).into()),
        "cvt_f16_f32" => (F32, |f, a, _, _| f.convert(a, F16)),
        "cvt_f64_f32" => (F32, |f, a, _, _| f.convert(a, F64)),
        "cvt_f32_f16" => (F16, |f, a, _, _| f.convert(a, F32)),
        "cvt_f32_f64" => (F64, |f, a, _, _| f.convert(a, F32)),
        "cvt_pk_rtz_f16_f32" => {
            (F32, |f, a, b, _| f.toward_zero().convert(a, F16) | f.toward_zero().convert(b, F16) << 16)
        }
        "dot2_f32_f16" | "dot2acc_f32_f16" => {
            (F32, |f, a, b, c| dot2(f, a, b, c, |f, half| f.in_format(F16).convert(half, F32)))
        }
        "dot2_f32_bf16" | "dot2acc_f32_bf16" => (F32, |f, a, b, c| dot2(f, a, b, c, |_, half| half << 16)),
        _ => return None,
    })
}

fn dot2(f: Fpu, a: u64, b: u64, sum: u64, widen: fn(Fpu, u64) -> u64) -> u64 {
    let product = |shift: u32| f.mul(widen(f, a >> shift & 0xffff), widen(f, b >> shift & 0xffff));
    f.add(f.add(sum, product(0)), product(16))
}
