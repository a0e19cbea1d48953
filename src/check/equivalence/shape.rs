//! What can be compared without evaluating anything: blocks, frozen code and the registers written.

use index_vec::index_vec;

use super::Mismatch;
use super::alu::is_copy_to_itself;
use super::effects::treatment;
use crate::asm::{Block, Budget, Function, FunctionKind, Inst};
use crate::cfg::Cfg;
use crate::isa::{Flags, RegSet};

pub fn check_interface(before: &Function, after: &Function) -> Result<(), Mismatch> {
    if before.target != after.target {
        return Err(Mismatch::new([before.line, after.line], "the targets or wave sizes differ"));
    }
    check_vgpr_msb(before, after)?;
    if before.kind == FunctionKind::Callable {
        let written: RegSet = before.insts().flat_map(Inst::writes).collect();
        for inst in after.insts().filter(|inst| !inst.halves().all(is_copy_to_itself)) {
            if let Some(reg) = inst.writes().flat_map(|regs| regs.iter()).find(|&reg| !written.contains(reg))
            {
                let what = format!("a called function writes {reg}, which its callers may rely on");
                return Err(Mismatch::new([before.line, inst.origin.line], what));
            }
        }
    }
    Ok(())
}

/// The reader gives each VGPR its full number, so the mode matters only where other code sees it.
fn check_vgpr_msb(before: &Function, after: &Function) -> Result<(), Mismatch> {
    let (old, new) = (before.exposed_vgpr_msb(), after.exposed_vgpr_msb());
    match old.iter().zip(&new).find(|(old, new)| old.mode != new.mode) {
        Some((old, new)) => Err(Mismatch::new([old.line, new.line], "the s_set_vgpr_msb mode differs here")),
        None => Ok(()),
    }
}

/// Each pair of blocks that differ, as functions of their own that leave every register live.
pub fn changed_blocks(before: &Function, after: &Function) -> Result<Vec<[Function; 2]>, Mismatch> {
    check_interface(before, after)?;
    check_edges(before, after, &Cfg::new(before), &Cfg::new(after))?;
    let alone = |block: &Block| Function {
        name: before.name.clone(),
        kind: FunctionKind::Fragment,
        blocks: index_vec![Block { labels: Vec::new(), jump: None, is_entry: true, ..block.clone() }],
        live_out: RegSet::ALL,
        budget: Budget::default(),
        untouchable: None,
        spare_labels: before.spare_labels.clone(),
        ..*before
    };
    let changed = before.blocks.iter().zip(&after.blocks).filter(|(old, new)| old.insts != new.insts);
    Ok(changed.map(|(old, new)| [alone(old), alone(new)]).collect())
}

pub fn is_identical(before: &Function, after: &Function) -> bool {
    let is_same = |(old, new): (&Block, &Block)| {
        (&old.insts, &old.labels, &old.jump, old.is_entry)
            == (&new.insts, &new.labels, &new.jump, new.is_entry)
    };
    before.blocks.len() == after.blocks.len() && before.blocks.iter().zip(&after.blocks).all(is_same)
}

/// For functions whose blocks correspond.
pub fn check_blocks(before: &Function, after: &Function) -> Result<(), Mismatch> {
    for (old, new) in before.blocks.iter().zip(&after.blocks) {
        check_frozen(old, new)?;
        if let Some(inst) = [old, new].into_iter().find_map(leaves_indexing_on) {
            let lines = if old.insts.contains(inst) {
                [inst.origin.line, new.lines.start]
            } else {
                [old.lines.start, inst.origin.line]
            };
            return Err(Mismatch::new(lines, "register indexing stays on past the end of the block"));
        }
    }
    Ok(())
}

/// Fails unless the blocks have the same edges, one for one.
pub fn check_edges(before: &Function, after: &Function, old: &Cfg, new: &Cfg) -> Result<(), Mismatch> {
    let edges =
        |cfg: &Cfg, block: usize| Some((cfg.succs.get(block)?.clone(), cfg.exits[block], cfg.is_root[block]));
    let count = old.succs.len().max(new.succs.len());
    let Some(block) = (0..count).find(|&block| edges(old, block) != edges(new, block)) else { return Ok(()) };
    let line = |function: &Function| {
        let last = function.blocks.get(block).and_then(|block| block.insts.last());
        last.map_or(function.line, |inst| inst.origin.line)
    };
    Err(Mismatch::in_control_flow([before, after].map(line), "control goes on differently from here"))
}

/// The stretches of a block whose bytes must stay: frozen code, and from `s_getpc` to the last relocation
/// that counts from it.
fn fixed_stretches(insts: &[Inst]) -> Vec<&[Inst]> {
    let mut is_fixed: Vec<bool> = insts.iter().map(|inst| inst.frozen).collect();
    let mut start = None;
    for (at, inst) in insts.iter().enumerate() {
        if !inst.is(Flags::PURE) && matches!(inst.form.mnemonic, "s_getpc_b64" | "s_get_pc_i64") {
            start = Some(at);
        } else if let Some(start) = start.filter(|_| crate::cfg::pending::texts(inst).any(is_relative)) {
            is_fixed[start..=at].fill(true);
        }
    }
    let mut rest = insts;
    let runs = is_fixed.chunk_by(|a, b| a == b).filter_map(|run| {
        let stretch = rest.split_off(..run.len())?;
        run[0].then_some(stretch)
    });
    runs.collect()
}

fn is_relative(text: &str) -> bool {
    ["@rel", "@gotpcrel"].iter().any(|relocation| text.contains(relocation))
}

fn check_frozen(old: &Block, new: &Block) -> Result<(), Mismatch> {
    let mut rest = &new.insts[..];
    for stretch in fixed_stretches(&old.insts) {
        let Some(at) = rest.windows(stretch.len()).position(|window| window == stretch) else {
            let lines =
                [stretch[0].origin.line, rest.first().map_or(new.lines.start, |inst| inst.origin.line)];
            return Err(Mismatch::new(lines, "the code from here on must keep its bytes, and does not"));
        };
        rest = &rest[at + stretch.len()..];
    }
    Ok(())
}

fn leaves_indexing_on(block: &Block) -> Option<&Inst> {
    let mut is_indexing = false;
    let last = block
        .insts
        .iter()
        .filter(|inst| inst.is(Flags::INDEXED))
        .inspect(|inst| _ = treatment(inst, &mut is_indexing))
        .last();
    last.filter(|_| is_indexing)
}
