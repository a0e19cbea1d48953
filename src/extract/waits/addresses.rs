//! Drops a wait on gfx125x that only lets a load's address register be used again.
//!
//! ```text
//! global_load_b32 v1, v[8:9], off           global_load_b32 v1, v[8:9], off
//! s_wait_xcnt 0x0
//! v_add_nc_u32 v8, v2, v3             =>    v_add_nc_u32 v4, v2, v3
//! s_wait_loadcnt 0x0                        s_wait_loadcnt 0x0
//! ```
//!
//! A load that has returned has also been translated, so the wait for it frees the address just as well. The
//! address then stays live up to there.

use super::{Code, Pressure};
use crate::asm::FunctionKind;
use crate::cfg::pending::{Backlog, PlainLoad, Traffic, plain_wait};
use crate::ir::{Touch, is_barrier};
use crate::isa::{Counter, Flags, Kind};

/// The wait for the load is looked for this far down.
const MOST_BETWEEN: usize = 96;

/// Returns the source lines of the waits that are gone.
pub fn drop_waits(code: &mut Code, mut backlog: Backlog, kind: FunctionKind) -> Vec<u32> {
    let (mut kept, mut lines, mut pressure) = (Vec::new(), Vec::new(), None);
    for at in 0..code.insts.len() {
        let left = match plain_wait(&code.insts[at], code.target).as_deref() {
            Some(&[(Counter::X, left)]) if !code.insts[at].frozen && backlog.translates_only_loads(kind) => {
                Some(left)
            }
            _ => None,
        };
        let cover = left
            .and_then(|left| covering_wait(code, at, left, pressure.get_or_insert_with(|| code.pressure())));
        match cover {
            Some(cover) => {
                let releases = std::mem::take(&mut code.footprints[at].touches);
                code.footprints[cover].touches.insert_from_slice(0, &releases);
                lines.push(code.insts[at].origin.line);
            }
            None => {
                backlog.step(&code.insts[at], code.target);
                kept.push(at as u32);
            }
        }
    }
    if !lines.is_empty() {
        code.reorder(&kept);
    }
    lines
}

/// The wait for loads that does all that the one at `at` does, if the addresses can stay live up to it. Notes
/// the VGPRs that this takes.
fn covering_wait(code: &Code, at: usize, mut left: u8, pressure: &mut Pressure) -> Option<usize> {
    let held = &code.footprints[at].touches;
    let dies_here = |touch: &&Touch| pressure.last_touch.get(&touch.var) == Some(&at);
    let more = held.iter().filter(dies_here).count() as i32;
    for (next, inst) in code.insts.iter().enumerate().skip(at + 1).take(MOST_BETWEEN) {
        let waits = plain_wait(inst, code.target);
        let is_load =
            PlainLoad::of(inst, code.target).is_some_and(|load| Traffic::VECTOR.contains(load.traffic));
        let mut written = code.footprints[next].touches.iter().filter(|touch| touch.kind.writes());
        if is_barrier(inst) || written.any(|touch| held.iter().any(|address| address.var == touch.var)) {
            return None;
        }
        if waits.iter().flatten().any(|&(counter, count)| counter == Counter::Load && count <= left) {
            pressure.taken[at + 1..=next].iter_mut().for_each(|taken| *taken += more);
            return Some(next);
        }
        let is_passed = inst.is(Flags::PURE) || inst.is_a(Kind::Clause) || is_load || waits.is_some();
        if !is_passed || (more > 0 && pressure.taken[next] + more > code.most_vgprs) {
            return None;
        }
        left = left.saturating_add(is_load.into());
    }
    None
}
