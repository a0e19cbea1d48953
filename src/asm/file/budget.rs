//! Which registers a rewritten function may write.

use super::counts::{self, ACCUM_GRANULE, Counts, GFX9_EXTRA_SGPRS};
use super::descriptor::{Descriptor, Quantity};
use crate::asm::{Budget, Declared, Function, FunctionKind, Inst};
use crate::isa::{Family, Flags, Reg, RegSet, Regs, Target};

/// The VGPRs that an instruction can name without `s_set_vgpr_msb`.
const NAMEABLE_VGPRS: u16 = 256;
const GFX9_SGPRS: u16 = 102;
/// The gfx9 SGPR totals above which LLVM (`getOccupancyWithNumSGPRs`) or ACO, which rounds up to 16,
/// counts fewer waves.
const GFX9_SGPR_STEPS: [u16; 5] = [80, 88, 96, 100, GFX9_SGPRS + GFX9_EXTRA_SGPRS];
/// The stack and frame pointers.
const STACK_POINTERS: Regs = Regs::new(Reg::sgpr(32), 2);
/// Writing these on gfx125x disturbs reads of the flat scratch base.
const SCRATCH_BASE_ALIAS: Regs = Regs::new(Reg::sgpr(102), 2);

/// `names_live_out`: a comment says what is live at the function's end.
pub fn of(function: &Function, descriptor: Option<&Descriptor>, names_live_out: bool) -> Budget {
    let target = function.target;
    let written: RegSet = function.insts().flat_map(Inst::writes).collect();
    let mut writable = match function.kind {
        FunctionKind::Callable => written,
        FunctionKind::Entry | FunctionKind::Fragment => counts::mentioned(function),
    };
    let used = Counts::of(&writable);

    let room = match (function.kind, descriptor) {
        (FunctionKind::Entry, Some(descriptor)) => entry_room(function, descriptor, used),
        (FunctionKind::Fragment, _) if names_live_out || function.pseudo_op().is_some() => Counts {
            vgprs: target.vgprs_at_same_occupancy(used.vgprs.max(1)),
            sgprs: sgpr_room(target, used.sgprs),
            vcc: true,
            agprs: 0,
        },
        _ => Counts::default(),
    };
    writable.extend((0..room.vgprs.min(NAMEABLE_VGPRS)).map(Reg::vgpr));
    writable.extend((0..room.sgprs.min(Reg::SGPRS)).map(Reg::sgpr));
    // Where the wave size is unknown, so is how much of VCC an instruction writes.
    if room.vcc && function.wave_is_known {
        writable.insert(Regs::new(Reg::VCC_LO, 2));
    }
    if function.kind == FunctionKind::Callable || function.insts().any(|inst| inst.is(Flags::CALL)) {
        writable.remove(STACK_POINTERS);
    }
    if target.family == Family::Gfx125x && !written.contains_any(SCRATCH_BASE_ALIAS) {
        writable.remove(SCRATCH_BASE_ALIAS);
    }
    let is_general = |reg: &Reg| {
        reg.is_sgpr()
            || reg.is_agpr()
            || (reg.is_vcc() && function.wave_is_known)
            || (reg.is_vgpr() && reg.number() < NAMEABLE_VGPRS)
    };
    Budget {
        writable: writable.iter().filter(is_general).collect(),
        undefined_at_entry: descriptor
            .map(|descriptor| undefined_at_entry(function, descriptor))
            .unwrap_or_default(),
        declared: descriptor.and_then(|descriptor| declared(descriptor, target)),
        prefetch: None,
    }
}

fn declared(descriptor: &Descriptor, target: Target) -> Option<Declared> {
    let (_, first) = descriptor.counts.first()?;
    let counts = Counts::declared(descriptor, target);
    // From gfx10 on, the hardware gives every wave all SGPRs and VCC.
    let has_all_sgprs = target.generation() > 9;
    descriptor.counts.iter().all(|(_, stated)| stated.value.is_some()).then(|| Declared {
        vgprs: counts.vgprs,
        agprs: descriptor.count(Quantity::AccumOffset).map(|_| counts.agprs),
        sgprs: descriptor.count(Quantity::Sgprs).filter(|_| !has_all_sgprs).map(|_| counts.sgprs),
        vcc: has_all_sgprs || descriptor.count(Quantity::UsesVcc) != Some(0),
        line: first.line,
    })
}

fn entry_room(function: &Function, descriptor: &Descriptor, used: Counts) -> Counts {
    let target = function.target;
    let has_fixed_sgprs = target.generation() > 9;
    if !function.wave_is_known || has_side_entry(function, descriptor) {
        return Counts::default();
    }
    let declared = Counts::declared(descriptor, target);
    if target.has_unified_agprs() && descriptor.count(Quantity::AccumOffset).is_none() {
        return Counts::default();
    }
    if descriptor.is_fixed || declared.vgprs == 0 {
        return declared;
    }
    // The same number of waves also fits every workgroup that fitted before.
    let step = target.vgprs_at_same_occupancy(declared.vgprs + declared.agprs);
    let vgprs = match declared.agprs {
        0 => step,
        agprs => step.saturating_sub(agprs) / ACCUM_GRANULE * ACCUM_GRANULE,
    };
    let sgprs = sgpr_room(target, declared.sgprs.max(used.sgprs));
    let sgpr_limit = descriptor.sgpr_limit.map_or(u16::MAX, |limit| limit.saturating_sub(GFX9_EXTRA_SGPRS));
    Counts {
        vgprs: vgprs.min(descriptor.vgpr_limit.unwrap_or(u16::MAX)).max(declared.vgprs),
        sgprs: sgprs.min(sgpr_limit).max(declared.sgprs),
        vcc: declared.vcc || has_fixed_sgprs || sgprs.min(sgpr_limit) >= declared.sgprs.max(used.sgprs),
        agprs: 0,
    }
}

/// How many numbered SGPRs allow as many waves as `numbered` does, whatever extras join them.
fn sgpr_room(target: Target, numbered: u16) -> u16 {
    match GFX9_SGPR_STEPS.into_iter().find(|&step| step >= numbered) {
        _ if target.generation() > 9 => Reg::SGPRS,
        Some(step) => step - GFX9_EXTRA_SGPRS,
        None => GFX9_SGPRS,
    }
}

/// Whether control may arrive in a state that the descriptor does not describe.
fn has_side_entry(function: &Function, descriptor: &Descriptor) -> bool {
    function.blocks.iter().skip(1).filter(|block| block.is_entry).count()
        > usize::from(descriptor.preloads_arguments)
}

fn undefined_at_entry(function: &Function, descriptor: &Descriptor) -> RegSet {
    let Some(mut inputs) = descriptor.input_vgprs else { return RegSet::default() };
    if function.kind != FunctionKind::Entry || has_side_entry(function, descriptor) {
        return RegSet::default();
    }
    let target = function.target;
    if descriptor.is_kernel
        && !matches!(target.family, Family::Gfx900 | Family::Gfx908 | Family::Gfx101x | Family::Gfx103x)
    {
        // The work-item ids share v0.
        inputs = 1;
    }
    if !descriptor.is_kernel {
        // A driver may put a prolog before a shader, which passes more than the hardware does. Such a
        // shader falls off its end into an epilog, or at least reads what it never wrote.
        let last = function.insts().last();
        let mut written = RegSet::default();
        let reads_more = function.insts().any(|inst| {
            let sources =
                inst.halves().flat_map(|half| &half.operands).filter(|operand| !operand.access.writes());
            let mut read = sources.filter_map(|operand| operand.regs()).flat_map(Regs::iter);
            let found = read.any(|reg| reg.is_vgpr() && reg.number() >= inputs && !written.contains(reg));
            written.extend(inst.writes());
            found
        });
        let ends_in_label = function.blocks.last().is_some_and(|block| block.insts.is_empty());
        if reads_more || ends_in_label || !last.is_some_and(|inst| inst.is(Flags::NO_FALL_THROUGH)) {
            return RegSet::default();
        }
    }
    (inputs..NAMEABLE_VGPRS).map(Reg::vgpr).collect()
}
