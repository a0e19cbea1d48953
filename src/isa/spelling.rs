//! What a mnemonic tells by its spelling alone, where the target is not known yet or the tables lack the name.

use super::{Kind, Op, Target};

/// What the name of each half of a pair starts with, in place of `v_`.
pub const DUAL_PREFIX: &str = "v_dual_";

pub fn is_vector(mnemonic: &str) -> bool {
    mnemonic.starts_with("v_")
}

pub fn is_scalar(mnemonic: &str) -> bool {
    mnemonic.starts_with("s_")
}

/// Whether it starts as the names of instructions do, and not as that of a macro would.
pub fn looks_like_instruction(name: &str) -> bool {
    const UNITS: [&str; 12] = [
        "v", "s", "ds", "lds", "buffer", "tbuffer", "global", "flat", "scratch", "image", "tensor", "cluster",
    ];
    name.split_once('_').is_some_and(|(unit, _)| UNITS.contains(&unit))
}

/// Whether an unknown instruction may change what runs next, or how that is decoded.
pub fn may_redirect(mnemonic: &str) -> bool {
    const SIGNS: [&str; 7] = ["branch", "pc_", "call", "loop", "msb", "rfe", "vskip"];
    is_scalar(mnemonic) && SIGNS.iter().any(|sign| mnemonic.contains(sign))
}

/// The place of a lane mask among the operands of a vector instruction, if `count` of them include one.
pub fn lane_mask_operand(mnemonic: &str, count: impl Fn() -> usize) -> Option<usize> {
    let has = |part| mnemonic.contains(part);
    match () {
        () if !is_vector(mnemonic) => None,
        () if has("v_cmp_") => (count() >= 3).then_some(0),
        () if has("v_cndmask_") => Some(3),
        () if has("_co_ci_") => (count() >= 5).then_some(1),
        () if has("_co_") => (count() >= 4).then_some(1),
        () if has("v_div_scale_") || has("v_mad_u64_") || has("v_mad_i64_") => Some(1),
        () => None,
    }
}

/// The single operation behind what follows [`DUAL_PREFIX`].
pub fn single_twin(name: &str, target: Target) -> Option<Op> {
    if name == "bitop2_b32" {
        return Kind::Bitop3.op();
    }
    let op = Op::named(&["v_", name].concat()).filter(|op| !op.forms(target).is_empty());
    op.or_else(|| Op::named(&["v_dot2_", name.strip_prefix("dot2acc_")?].concat()))
}

/// What follows [`DUAL_PREFIX`] for a single instruction whose half has no name of its own.
pub fn plain_half(stem: &str) -> &str {
    stem.trim_start_matches("v_")
}

/// What the target calls [`Kind::AluWait`].
pub fn alu_wait(target: Target) -> &'static str {
    if target.generation() >= 12 { "s_wait_alu" } else { "s_waitcnt_depctr" }
}
