//! The steps that a check takes, on shapes of control flow that have many paths.

use super::{SHIPPED, Steps, equivalent_within, function};
use crate::isa::Wave;
use crate::rules::Engine;

/// The code of a shape at some size, with one VGPR for its temporary.
type Shape = fn(usize, &str) -> String;

const RETURN: &str = "v_mov_b32 v8, 0 | v_mov_b32 v9, 0 | s_setpc_b64 s[30:31]";

fn repeat(size: usize, part: impl Fn(usize) -> String) -> String {
    (0..size).map(|at| part(at) + " | ").collect()
}

/// Leaves the temporary as the other function does, as a called function must.
fn work(at: usize, temporary: &str) -> String {
    let sum = format!("v{}", 10 + at % 7);
    format!(
        "v_mul_lo_u32 {temporary}, {sum}, v1 | v_xor_b32 {sum}, {at}, {temporary} | v_mov_b32 {temporary}, 0"
    )
}

/// Masks that are computed early, and lie in the order of variables as badly as they can.
fn early_masks() -> String {
    let compares = repeat(64, |at| format!("v_cmp_lt_u32 s{}, {at}, v0", 32 + at));
    let pairs = repeat(32, |at| format!("s_and_b32 s{0}, s{0}, s{1}", 32 + at, 64 + at));
    format!("v_mov_b32 v8, 0 | v_mov_b32 v9, 0 | {compares} {pairs}")
}

fn ifs_without_branches(size: usize, temporary: &str) -> String {
    let part = |at| {
        format!("s_and_saveexec_b32 s1, s{} | {} | s_mov_b32 exec_lo, s1", 32 + at % 32, work(at, temporary))
    };
    format!("{} {} {RETURN}", early_masks(), repeat(size, part))
}

/// Both arms of each `if` hold a copy of the next one's head.
fn copied_tails(size: usize, temporary: &str) -> String {
    let head =
        |at: usize| format!("s_or_b32 exec_lo, exec_lo, s1 | s_and_saveexec_b32 s1, s{}", 32 + at % 32);
    let skips = repeat(size, |at| format!(".Lskip{at}: | {} | s_cbranch_execnz .Lthen{}", head(at), at + 1));
    let arms = repeat(size, |at| {
        format!(".Lthen{at}: | {} | {} | s_cbranch_execz .Lskip{}", work(at, temporary), head(at), at + 1)
    });
    format!(
        "{} s_mov_b32 s1, exec_lo | s_cbranch_execnz .Lthen0 | {skips} s_branch .Lskip{size} | {arms} \
         .Lthen{size}: | s_nop 0 | .Lskip{size}: | s_or_b32 exec_lo, exec_lo, s1 | {RETURN}",
        early_masks()
    )
}

fn loop_with_exits(size: usize, temporary: &str) -> String {
    let part = |at| {
        format!("{} | v_cmpx_ne_u32 {at}, v{} | s_cbranch_execz .Lout", work(at, temporary), 10 + at % 7)
    };
    format!(
        "{} s_mov_b32 s1, exec_lo | .Lloop: | {} s_branch .Lloop | .Lout: | s_mov_b32 exec_lo, s1 | {RETURN}",
        early_masks(),
        repeat(size, part)
    )
}

fn divergent_loops(size: usize, temporary: &str) -> String {
    let part = |at| {
        format!(
            "s_mov_b32 s1, 0 | .Lloop{at}: | {} | v_cmp_lt_u32 vcc_lo, v2, v{} | s_or_b32 s1, vcc_lo, s1 \
             | s_and_not1_b32 exec_lo, exec_lo, s1 | s_cbranch_execnz .Lloop{at} | s_or_b32 exec_lo, exec_lo, s1",
            work(at, temporary),
            10 + at % 7
        )
    };
    format!("{} {} {RETURN}", early_masks(), repeat(size, part))
}

/// Whether `after` was accepted, and how many of `budget` steps that took.
fn check(before: &str, after: &str, budget: usize) -> (bool, usize) {
    let [before, after] = [before, after].map(|code| function("gfx1100", Wave::W32, code));
    let mut steps = Steps::new(budget);
    let verdict = equivalent_within(
        (&before).into(),
        (&after).into(),
        &Engine::new(&SHIPPED, before.target),
        false,
        &mut steps,
    );
    assert_eq!(verdict.as_ref().is_err_and(|mismatch| mismatch.is_out_of_steps), steps.are_spent());
    (verdict.is_ok(), budget - steps.left())
}

const SHAPES: [(&str, Shape); 4] = [
    ("ifs without branches", ifs_without_branches),
    ("copied tails", copied_tails),
    ("a loop with exits", loop_with_exits),
    ("divergent loops", divergent_loops),
];

#[test]
fn steps_grow_in_step_with_the_function() {
    for (name, shape) in SHAPES {
        let [small, large] = [60, 600].map(|size| check(&shape(size, "v8"), &shape(size, "v9"), 50_000_000));
        println!("{name}: {small:?}, {large:?}");
        assert!(small.0 && large.0, "{name} is not accepted");
        assert!(large.1 <= 15 * small.1, "{name}: {} steps, and then {}", small.1, large.1);
    }
}

#[test]
fn loops_with_calls_need_no_pass_each() {
    // Only the thorough attempt sees that the first loop leaves v5 as it is.
    let program = |size, store_again: &str, junk: &str| {
        let calls = repeat(size, |at| {
            format!(
                "v_mov_b32 v11, {junk} | .Lcall{at}: | v_mov_b32 v11, v20 | s_swappc_b64 s[30:31], s[20:21] \
                 | s_cbranch_vccnz .Lcall{at}"
            )
        });
        format!(
            "v_mov_b32 v5, 7 | .Lfirst: | global_store_b32 v0, v5, s[2:3] | {store_again} \
             | s_cbranch_scc1 .Lfirst | {calls} s_endpgm"
        )
    };
    let [small, large] = [4, 40]
        .map(|size| check(&program(size, "v_mov_b32 v5, 7", "1"), &program(size, "", "2"), 50_000_000));
    assert!(small.0 && large.0);
    assert!(large.1 <= 15 * small.1, "{} steps, and then {}", small.1, large.1);
}

#[test]
fn no_budget_is_so_small_that_a_fault_passes() {
    for (name, shape) in SHAPES {
        let (before, after) = (shape(6, "v8"), shape(6, "v9").replace("v13, 3, v9", "v13, 4, v9"));
        let (is_accepted, needed) = check(&before, &after, 50_000_000);
        assert!(!is_accepted, "{name}");
        for budget in (0..12).map(|halvings| needed >> halvings) {
            assert!(!check(&before, &after, budget).0, "{name} with {budget} steps");
        }
    }
}
