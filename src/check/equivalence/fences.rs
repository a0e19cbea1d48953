//! A counter wait may be a fence, so `after` must have waited for as much as `before` by the next memory or
//! control instruction.
//!
//! Each wait of `before` is a debt: its counter must be down to some count. `after` pays it by any wait that
//! bounds the counter as low, however much earlier. A debt may stay open only across a plain load, and only
//! if all that it is for are plain loads of the same kind, which complete in order. It then allows one more.
//! `docs/correctness.md` says why no such wait is a fence.
//!
//! The optimizer has its own account of this; only the decoding of counters is shared with it.

use super::Mismatch;
use crate::asm::{Block, Function, FunctionKind, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::pending::{counters_of, is_gds, plain_wait, settle};
use crate::isa::{Counter, Family, Flags, Target, Unit};

/// What an instruction puts on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    /// The first five are loads with the default cache policy.
    Global,
    Scratch,
    Sample,
    Lds,
    Scalar,
    Other,
    /// What ran before a kernel or a fragment.
    Inherited,
}

const VECTOR_LOADS: u8 = Access::Global.bit() | Access::Scratch.bit();

impl Access {
    const fn bit(self) -> u8 {
        1 << self as u8
    }

    fn of(inst: &Inst) -> Access {
        const NO_POLICY: &str =
            "offset offset0 offset1 offen idxen scale_offset dmask dim unorm da r128 a16 d16";
        const LOADS: [(&str, Access); 12] = [
            ("global_load_b", Access::Global),
            ("global_load_d", Access::Global),
            ("global_load_i", Access::Global),
            ("global_load_u", Access::Global),
            ("buffer_load_", Access::Global),
            ("image_load", Access::Global),
            ("scratch_load_", Access::Scratch),
            ("image_sample", Access::Sample),
            ("image_gather4", Access::Sample),
            ("ds_load_", Access::Lds),
            ("s_load_", Access::Scalar),
            ("s_buffer_load_", Access::Scalar),
        ];
        let name = inst.op().name();
        let Some(&(_, access)) = LOADS.iter().find(|(start, _)| name.starts_with(start)) else {
            return Access::Other;
        };
        let mut keys =
            inst.modifiers.iter().flat_map(|text| text.split(' ')).flat_map(|it| it.split(':').next());
        let has_policy = keys.any(|key| !NO_POLICY.split(' ').any(|known| known == key));
        if has_policy || name.contains("_lds") || inst.writes().next().is_none() {
            Access::Other
        } else {
            access
        }
    }
}

pub fn is_plain_load(inst: &Inst) -> bool {
    Access::of(inst) != Access::Other
}

/// A bit for each counter that `inst` may raise.
fn raised(inst: &Inst, target: Target) -> u8 {
    const QUIET: [&str; 7] = [
        "s_barrier",
        "s_barrier_signal",
        "s_barrier_wait",
        "s_setprio",
        "s_setreg_b32",
        "s_setreg_imm32_b32",
        "s_getreg_b32",
    ];
    const SCALAR_OR_LDS: u8 = 1 << Counter::Ds as u8 | 1 << Counter::Km as u8;
    let name = inst.op().name();
    let counted = || counters_of(inst, target).fold(0, |bits, counter| bits | 1 << counter as u8);
    let is_transfer = || name.contains("_lds") || name.contains("async") || name.starts_with("tensor");
    let is_load_or_store =
        || ["_load", "_store", "_sample", "_gather4"].iter().any(|part| name.contains(part));
    match inst.unit() {
        _ if inst.is(Flags::BRANCH | Flags::COUNTER_WAIT) || QUIET.contains(&name) => 0,
        _ if is_transfer() || name.starts_with("flat_") || inst.modifier("lds").is_some() => u8::MAX,
        Unit::Smem => counted(),
        Unit::Ds if !is_gds(inst) => 1 << Counter::Ds as u8,
        Unit::Vmem | Unit::Flat if is_load_or_store() && counted() != 0 => counted(),
        Unit::Vmem | Unit::Flat => !SCALAR_OR_LDS,
        _ => u8::MAX,
    }
}

/// The waits of a block, and the instructions that they may order.
fn effects(block: &Block) -> impl Iterator<Item = &Inst> {
    let is_effect = |inst: &&Inst| {
        !inst.is(Flags::PURE | Flags::HINT | Flags::HAZARD_WAIT) && inst.form.mnemonic != "s_set_vgpr_msb"
    };
    block.insts.iter().filter(is_effect)
}

/// For each counter, the bits of the accesses since it was last 0.
#[derive(Clone, Copy, Default, PartialEq)]
struct InFlight([u8; Counter::COUNT]);

impl InFlight {
    fn at_entries(function: &Function, cfg: &Cfg) -> PerBlock<InFlight> {
        let inherited =
            if function.kind == FunctionKind::Callable { Access::Other } else { Access::Inherited };
        let start = |&is_root: &bool| InFlight([if is_root { inherited.bit() } else { 0 }; _]);
        let mut entries: PerBlock<InFlight> = cfg.is_root.iter().map(start).collect();
        let merge = |into: &mut InFlight, from: &InFlight| {
            let merged = InFlight(std::array::from_fn(|counter| into.0[counter] | from.0[counter]));
            std::mem::replace(into, merged) != merged
        };
        settle(cfg, &mut entries, merge, |block, state| {
            effects(&function.blocks[block]).for_each(|inst| state.step(inst, function.target));
        });
        entries
    }

    fn step(&mut self, inst: &Inst, target: Target) {
        if let Some(waits) = plain_wait(inst, target) {
            return waits.iter().filter(|wait| wait.1 == 0).for_each(|wait| self.0[wait.0 as usize] = 0);
        }
        let (raised, access) = (raised(inst, target), Access::of(inst));
        // Changing from scalar to vector memory drains xcnt.
        if access.bit() & VECTOR_LOADS != 0 {
            self.0[Counter::X as usize] &= !Access::Scalar.bit();
        }
        (0..Counter::COUNT).filter(|at| raised >> at & 1 == 1).for_each(|at| self.0[at] |= access.bit());
    }
}

/// A wait of `before`, on one counter.
struct Debt<'a> {
    wait: &'a Inst,
    counter: Counter,
    /// How many instructions may be in flight by now.
    left: u8,
    /// The bits of the accesses that it may be for.
    awaited: u8,
    /// It was for all of them, as a fence is.
    is_full: bool,
}

impl Debt<'_> {
    /// Carries the debt past `inst`, if that is allowed.
    fn defer(&mut self, inst: &Inst, target: Target) -> bool {
        let access = Access::of(inst);
        let own_kind = match access {
            Access::Global | Access::Scratch => VECTOR_LOADS,
            Access::Sample | Access::Lds | Access::Scalar => access.bit(),
            Access::Other | Access::Inherited => return false,
        };
        let may_acquire = target.family == Family::Gfx125x
            && self.is_full
            && self.counter == Counter::Load
            && access == Access::Global
            && self.awaited & Access::Global.bit() != 0;
        // Scalar loads overtake each other, so only a wait for all of them shows anything.
        self.left = if access == Access::Scalar { 0 } else { self.left.saturating_add(1) };
        counters_of(inst, target).any(|counter| counter == self.counter)
            && self.awaited != 0
            && self.awaited & !own_kind == 0
            && !may_acquire
    }
}

/// The most that each counter of `after` can hold; `None` for any number.
struct Bounds([Option<u8>; Counter::COUNT]);

impl Bounds {
    /// Takes in the waits up to the next other effect, which it returns.
    fn advance<'a>(&mut self, effects: impl Iterator<Item = &'a Inst>, target: Target) -> Option<&'a Inst> {
        for inst in effects {
            let Some(waits) = plain_wait(inst, target) else {
                if inst.is(Flags::COUNTER_WAIT) {
                    continue;
                }
                return Some(inst);
            };
            for (counter, left) in waits {
                let most = &mut self.0[counter as usize];
                *most = Some(most.map_or(left, |most| most.min(left)));
            }
        }
        None
    }

    fn issue(&mut self, inst: &Inst, target: Target) {
        // A wide scalar load counts twice.
        let counts_once = !matches!(Access::of(inst), Access::Other | Access::Scalar);
        let raised = raised(inst, target);
        for (_, most) in self.0.iter_mut().enumerate().filter(|(at, _)| raised >> at & 1 == 1) {
            *most = most.filter(|_| counts_once).and_then(|most| most.checked_add(1));
        }
    }

    fn pays(&self, debt: &Debt) -> bool {
        let is_low = |counter: Counter| self.0[counter as usize].is_some_and(|most| most <= debt.left);
        // A load that has returned has been translated too.
        let is_for_loads =
            debt.counter == Counter::X && debt.awaited != 0 && debt.awaited & !VECTOR_LOADS == 0;
        is_low(debt.counter) || (is_for_loads && is_low(Counter::Load))
    }
}

/// The blocks correspond, and have been shown to have the same effects apart from their waits.
pub fn check(before: &Function, after: &Function, cfg: &Cfg) -> Result<(), Mismatch> {
    let target = before.target;
    let entries = InFlight::at_entries(before, cfg).into_iter().zip(InFlight::at_entries(after, cfg));
    for ((old, new), (mut in_flight, new_entry)) in before.blocks.iter().zip(&after.blocks).zip(entries) {
        let mut bounds = Bounds(new_entry.0.map(|accesses| (accesses == 0).then_some(0)));
        let (mut debts, mut twins): (Vec<Debt>, _) = (Vec::new(), effects(new));
        for inst in effects(old) {
            if inst.is(Flags::COUNTER_WAIT) {
                debts.extend(plain_wait(inst, target).into_iter().flatten().map(|(counter, left)| {
                    let awaited = in_flight.0[counter as usize] & !Access::Inherited.bit();
                    Debt { wait: inst, counter, left, awaited, is_full: left == 0 }
                }));
            } else {
                let twin = bounds.advance(&mut twins, target);
                debts.retain(|debt| !bounds.pays(debt));
                if let Some(at) = debts.iter_mut().position(|debt| !debt.defer(inst, target)) {
                    return Err(unpaid(&debts[at], twin, target));
                }
                bounds.issue(inst, target);
            }
            in_flight.step(inst, target);
        }
        bounds.advance(&mut twins, target);
        if let Some(debt) = debts.iter().find(|debt| !bounds.pays(debt)) {
            return Err(unpaid(debt, None, target));
        }
    }
    Ok(())
}

fn unpaid(debt: &Debt, next: Option<&Inst>, target: Target) -> Mismatch {
    let lines = [debt.wait.origin.line, next.map_or(0, |inst| inst.origin.line)];
    Mismatch::new(lines, format!("`{}` is missing or waits for less", debt.wait.print(target)))
}
