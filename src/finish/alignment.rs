//! Keeps a long run of 8-byte instructions in a loop on an 8-byte boundary, if it was on one.
//!
//! On CDNA such a run is reported to take up to 14% longer off the boundary, where some of its instructions
//! straddle a fetch window (llvm-project PR 203934).
//!
//! ```text
//! v_add_u32_e32 v36, 16, v36      =>    v_add_u32_e64 v36, 16, v36
//! v_pk_fma_f32 ...                      v_pk_fma_f32 ...
//! ```

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::asm::{Block, Function, Inst, Operand, Value};
use crate::cfg::Cfg;
use crate::isa::{Kind, Target, Unit};

/// Eight fill a fetch of 64 bytes.
const SHORTEST_RUN: usize = 8;

fn long_runs(insts: &[Inst], target: Target) -> Vec<Range<usize>> {
    let is_long = |inst: &Inst| inst.bytes(target) == 8;
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in insts.chunk_by(|a, b| is_long(a) && is_long(b)) {
        if run.len() >= SHORTEST_RUN {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

/// Whether the code after `insts` is off the boundary, given whether they start off it.
fn ends_off(starts_off: bool, insts: &[Inst], target: Target) -> bool {
    starts_off != (insts.iter().map(|inst| inst.bytes(target)).sum::<u32>() % 8 == 4)
}

/// The source lines of the long runs that start on the boundary.
fn aligned_lines(function: &Function) -> FxHashSet<u32> {
    let (mut lines, mut is_off) = (FxHashSet::default(), false);
    for Block { insts, is_aligned, .. } in &function.blocks {
        is_off &= !is_aligned;
        let mut done = 0;
        for run in long_runs(insts, function.target) {
            (is_off, done) = (ends_off(is_off, &insts[done..run.start], function.target), run.end);
            lines.extend(insts[run].iter().filter(|_| !is_off).map(|inst| inst.origin.line));
        }
        is_off = ends_off(is_off, &insts[done..], function.target);
    }
    lines
}

/// `output` is the finished rewrite of `input`.
pub fn keep_runs_aligned(input: &Function, output: &mut Function) {
    let target = input.target;
    let lines = if target.has_unified_agprs() { aligned_lines(input) } else { FxHashSet::default() };
    if lines.is_empty() {
        return;
    }
    let (depths, mut is_off) = (Cfg::new(output).depth, false);
    for (Block { insts, is_aligned, .. }, depth) in output.blocks.iter_mut().zip(depths) {
        is_off &= !*is_aligned;
        let (mut done, mut nops) = (0, Vec::new());
        for run in long_runs(insts, target) {
            is_off = ends_off(is_off, &insts[done..run.start], target);
            let were_aligned =
                insts[run.clone()].iter().filter(|inst| lines.contains(&inst.origin.line)).count();
            if is_off && depth > 0 && were_aligned >= SHORTEST_RUN && !insts[run.start].frozen {
                if !lengthen_one(&mut insts[done..run.start], target) {
                    let nop = Kind::Nop
                        .op()
                        .and_then(|op| Inst::build(target, op, &[Operand::new(Value::Bits(0))]));
                    nops.extend(nop.map(|nop| (run.start, nop)));
                }
                is_off = false;
            }
            done = run.end;
        }
        is_off = ends_off(is_off, &insts[done..], target);
        super::insert(insts, nops);
    }
}

/// Gives the last instruction that allows it the long encoding, which costs no issue slot.
fn lengthen_one(insts: &mut [Inst], target: Target) -> bool {
    for inst in insts.iter_mut().rev().filter(|inst| inst.unit() == Unit::Valu) {
        if let Some(long) = inst.lengthened(target) {
            *inst = long;
            return true;
        }
    }
    false
}
