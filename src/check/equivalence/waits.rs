//! No instruction may touch a register that a memory instruction still holds.
//!
//! The optimizer has its own account of this; here only the decoding of counters is shared with it. Work of
//! one kind completes in order, so a wait that leaves `n` in flight releases whatever has `n` of its own
//! kind behind it (SIInsertWaitcnts.cpp; RDNA3 ISA guide, 5.6).

use index_vec::index_vec;

use super::{Mismatch, fences};
use crate::asm::{BlockId, Function, FunctionKind, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::pending::{counters_of, is_gds, settle, texts, waits_of};
use crate::isa::{Counter, Family, Flags, RegSet, Regs, Target, Unit};

/// Work that keeps its order on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Queue {
    Vector,
    Lds,
    Gds,
    Message,
    Parameter,
    /// By the first letter of the place: positions, parameters and colours overtake each other.
    Export(Option<char>),
    /// Scalar loads, which keep no order.
    Scalar,
    /// Flat accesses on gfx9, and code that is out of sight.
    Unordered,
}

impl Queue {
    fn of(inst: &Inst, counter: Counter, target: Target) -> Queue {
        match inst.unit() {
            Unit::Smem => Queue::Scalar,
            Unit::Flat if target.generation() == 9 && inst.form.mnemonic.starts_with("flat_") => {
                Queue::Unordered
            }
            Unit::Flat | Unit::Vmem if counter != Counter::Ds => Queue::Vector,
            Unit::Ds if is_gds(inst) => Queue::Gds,
            Unit::Flat | Unit::Vmem | Unit::Ds => Queue::Lds,
            Unit::LdsDirect => Queue::Parameter,
            Unit::Export => {
                Queue::Export(texts(inst).next().and_then(|place| place.strip_prefix('p')?.chars().next()))
            }
            _ => Queue::Message,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold {
    /// `None` for any register.
    regs: Option<Regs>,
    counter: Counter,
    queue: Queue,
    /// It will write them; else it will read them.
    writes: bool,
    /// For a vector load before gfx12: whether it samples. Loads alike in that write in order.
    samples: Option<bool>,
}

/// No count is larger.
const OLDEST: u8 = 64;
/// Issue stalls while this many exports are in flight.
const MOST_EXPORTS: u8 = 7;

#[derive(Clone, Default)]
struct InFlight {
    /// Each with how many of its queue came after it, on the path with the fewest.
    holds: Vec<(Hold, u8)>,
    /// At least the registers of `holds`.
    held: RegSet,
    has_stores: bool,
}

/// Whether an unknown line is an ALU instruction or padding, and so starts no load.
fn is_harmless(text: &str) -> bool {
    text.starts_with("v_") || text.starts_with(".fill")
}

fn writes_in_order(inst: &Inst, target: Target) -> Option<bool> {
    let is_vector =
        matches!(inst.unit(), Unit::Vmem | Unit::Flat) && !inst.form.mnemonic.starts_with("flat_");
    (is_vector && target.generation() < 12).then(|| inst.is(Flags::SAMPLES))
}

impl InFlight {
    /// A function that waits before it issues anything waits for its caller's loads.
    fn at_entry(function: &Function) -> InFlight {
        let mut state = InFlight::default();
        if function.kind != FunctionKind::Entry {
            let opening =
                function.insts().take_while(|inst| counters_of(inst, function.target).next().is_none());
            state.hold_everything(opening, function.target);
        }
        state
    }

    fn hold_everything<'a>(&mut self, awaited_by: impl Iterator<Item = &'a Inst>, target: Target) {
        for (counter, _) in
            awaited_by.flat_map(|inst| waits_of(inst, target)).filter(|wait| wait.0 != Counter::Store)
        {
            self.add(Hold { regs: None, counter, queue: Queue::Unordered, writes: true, samples: None }, 0);
        }
    }

    /// Returns whether that was news.
    fn add(&mut self, hold: Hold, age: u8) -> bool {
        if hold.regs.is_none_or(|regs| self.held.contains(regs.first))
            && let Some((_, known)) = self.holds.iter_mut().find(|(known, _)| *known == hold)
        {
            return std::mem::replace(known, age.min(*known)) > age;
        }
        self.holds.push((hold, age));
        self.mark(hold);
        true
    }

    fn mark(&mut self, hold: Hold) {
        match hold.regs {
            Some(regs) => self.held.insert(regs),
            None => self.held = RegSet::ALL,
        }
    }

    fn release(&mut self, is_done: impl Fn(Hold, u8) -> bool) {
        let count = self.holds.len();
        self.holds.retain(|&(hold, age)| !is_done(hold, age));
        if self.holds.len() < count {
            self.held = RegSet::default();
            (0..self.holds.len()).for_each(|at| self.mark(self.holds[at].0));
        }
    }

    fn wait(&mut self, counter: Counter, left: u8) {
        self.has_stores &= !(counter == Counter::Store && left == 0);
        // A result shows that its address was translated.
        let translated = match counter {
            Counter::Km => Some(Queue::Scalar),
            Counter::Load if !self.has_stores => Some(Queue::Vector),
            _ => None,
        };
        self.release(|hold, age| {
            let is_counted =
                hold.counter == counter || (hold.counter == Counter::X && Some(hold.queue) == translated);
            is_counted
                && (left == 0 || (age >= left && !matches!(hold.queue, Queue::Scalar | Queue::Unordered)))
        });
    }

    /// Moves past `inst`, and returns a hold that it runs into.
    fn step(&mut self, inst: &Inst, function: &Function) -> Option<Hold> {
        let target = function.target;
        if inst.is(Flags::PURE) && !inst.is(Flags::INTERP) {
            return self.obstacle(inst, target);
        }
        waits_of(inst, target).into_iter().for_each(|(counter, left)| self.wait(counter, left));
        if counters_of(inst, target).any(|counter| counter == Counter::X) {
            // Changing between scalar and vector memory drains xcnt.
            let queue = Queue::of(inst, Counter::X, target);
            self.release(|hold, _| hold.counter == Counter::X && hold.regs.is_some() && hold.queue != queue);
        }
        let obstacle = self.obstacle(inst, target);
        counters_of(inst, target).for_each(|counter| self.issue(inst, counter, target));
        if inst.is(Flags::CALL) {
            *self = InFlight { has_stores: true, ..InFlight::default() };
        } else if inst.unit() == Unit::Unknown && !texts(inst).any(is_harmless) {
            self.hold_everything(function.insts(), target);
        }
        obstacle
    }

    fn issue(&mut self, inst: &Inst, counter: Counter, target: Target) {
        let queue = Queue::of(inst, counter, target);
        for (_, age) in
            self.holds.iter_mut().filter(|(hold, _)| (hold.counter, hold.queue) == (counter, queue))
        {
            *age = OLDEST.min(*age + 1);
        }
        self.has_stores |= counter == Counter::Store;
        let writes = queue == Queue::Parameter || !matches!(counter, Counter::Exp | Counter::X);
        let samples = writes_in_order(inst, target);
        let mut hold = |regs| _ = self.add(Hold { regs: Some(regs), counter, queue, writes, samples }, 0);
        match counter {
            _ if writes => inst.writes().for_each(&mut hold),
            Counter::X => inst.reads().flat_map(Regs::iter).map(Regs::from).for_each(&mut hold),
            _ => {
                inst.reads().filter(|regs| regs.first.is_vector()).chain([target.exec()]).for_each(&mut hold)
            }
        }
        if counter == Counter::X && queue == Queue::Vector {
            // The wait for its result will show that all before it was translated.
            let is_loaded = |held: Regs| inst.writes().any(|regs| regs.overlaps(held));
            self.release(|hold, _| hold.counter == counter && hold.regs.is_some_and(is_loaded));
        } else if counter == Counter::Exp {
            self.wait(counter, MOST_EXPORTS);
        }
    }

    fn obstacle(&self, inst: &Inst, target: Target) -> Option<Hold> {
        if self.holds.is_empty()
            || !inst.reads().chain(inst.writes()).any(|regs| self.held.contains_any(regs))
        {
            return None;
        }
        self.holds.iter().map(|&(hold, _)| hold).find(|hold| {
            let is_held = |regs: Regs| hold.regs.is_none_or(|held| held.overlaps(regs));
            let writes_later = match hold.counter {
                Counter::X => hold.queue == Queue::Vector && matches!(inst.unit(), Unit::Vmem | Unit::Flat),
                _ => hold.writes && hold.samples.is_some() && hold.samples == writes_in_order(inst, target),
            };
            // A 16-bit load keeps the other half of its result without reading it.
            let is_kept = |regs: Regs| {
                writes_later
                    && inst
                        .operands
                        .iter()
                        .filter(|operand| operand.regs() == Some(regs))
                        .all(|operand| operand.access.writes())
            };
            let is_read = |regs: Regs| {
                is_held(regs) && !(regs.first.is_vector() && !inst.is(Flags::ATOMIC) && is_kept(regs))
            };
            (hold.writes && inst.reads().any(is_read)) || (!writes_later && inst.writes().any(is_held))
        })
    }
}

/// Memory and control instructions keep their order, so a count of them names one place in both functions.
pub fn is_effect(inst: &Inst) -> bool {
    !inst.is(Flags::PURE | Flags::HINT | Flags::HAZARD_WAIT | Flags::COUNTER_WAIT)
}

/// An instruction that touches a held register.
struct Intrusion<'a> {
    /// How many memory and control instructions come before it in its block.
    place: usize,
    inst: &'a Inst,
    hold: Hold,
}

impl Intrusion<'_> {
    /// Whether `new` is the same fault, by the same instruction or by a half of it.
    fn excuses(&self, new: &Intrusion) -> bool {
        (self.place, self.hold.counter) == (new.place, new.hold.counter)
            && self.inst.halves().any(|half| half.op() == new.inst.op())
    }
}

/// Calls `visit` with each block and the state at its start, which it must take to the block's end. Each
/// block's last visit starts from its final state.
fn follow(function: &Function, cfg: &Cfg, visit: impl FnMut(BlockId, &mut InFlight)) {
    let start = InFlight::at_entry(function);
    let entry = |&is_root: &bool| if is_root { start.clone() } else { InFlight::default() };
    let merge = |entry: &mut InFlight, state: &InFlight| {
        let has_new_stores = state.has_stores && !std::mem::replace(&mut entry.has_stores, true);
        state.holds.iter().fold(has_new_stores, |is_new, &(hold, age)| entry.add(hold, age) | is_new)
    };
    settle(cfg, &mut cfg.is_root.iter().map(entry).collect::<PerBlock<_>>(), merge, visit);
}

/// By block.
fn intrusions<'a>(function: &'a Function, cfg: &Cfg) -> PerBlock<Vec<Intrusion<'a>>> {
    let mut found: PerBlock<Vec<Intrusion>> = function.blocks.iter().map(|_| Vec::new()).collect();
    follow(function, cfg, |block, state| {
        let mut place = 0;
        found[block].clear();
        for inst in &function.blocks[block].insts {
            found[block].extend(state.step(inst, function).map(|hold| Intrusion { place, inst, hold }));
            place += usize::from(is_effect(inst));
        }
    });
    found
}

/// On gfx125x a jump drains xcnt. For each block: whether an address may be untranslated at its end, and later
/// code may count on the drain. That is any access but a plain load, which must not be replayed, unless a wait
/// comes first; and any overwrite of an address that no wait explains.
pub fn may_need_drain(function: &Function, cfg: &Cfg) -> PerBlock<bool> {
    let (target, count) = (function.target, function.blocks.len());
    let (mut is_translating, mut has_intrusion) = (index_vec![false; count], false);
    if target.family != Family::Gfx125x {
        return is_translating;
    }
    let is_address = |hold: &Hold| hold.counter == Counter::X && hold.regs.is_some();
    follow(function, cfg, |block, state| {
        let insts = function.blocks[block].insts.iter();
        has_intrusion |= insts.filter_map(|inst| state.step(inst, function)).filter(is_address).count() > 0;
        is_translating[block] = state.holds.iter().any(|(hold, _)| is_address(hold));
    });
    let verdict = |inst: &Inst| match inst.unit() {
        Unit::Vmem | Unit::Flat if counters_of(inst, target).any(|counter| counter == Counter::X) => {
            (!fences::is_plain_load(inst)).then_some(true)
        }
        _ => waits_of(inst, target).contains(&(Counter::X, 0)).then_some(false),
    };
    let own: PerBlock<_> = function.blocks.iter().map(|block| block.insts.iter().find_map(verdict)).collect();
    let (mut is_needed, mut has_grown) = (index_vec![has_intrusion; count], true);
    while std::mem::take(&mut has_grown) {
        for &block in cfg.order.iter().rev() {
            if !is_needed[block] && cfg.succs[block].iter().any(|&next| own[next].unwrap_or(is_needed[next]))
            {
                (is_needed[block], has_grown) = (true, true);
            }
        }
    }
    is_needed.indices().map(|block| is_translating[block] && is_needed[block]).collect()
}

/// Fails if `after` touches a held register, unless `before` does so in just the same way.
pub fn check(before: &Function, after: &Function, cfg: &Cfg) -> Result<(), Mismatch> {
    let new = intrusions(after, cfg);
    if new.iter().all(Vec::is_empty) {
        return Ok(());
    }
    let old = intrusions(before, cfg);
    let is_new = |block: BlockId| {
        new[block]
            .iter()
            .find(|found| !old[block].iter().any(|known| known.excuses(found)))
            .map(|found| (block, found))
    };
    let Some((block, Intrusion { inst, hold, .. })) = new.indices().find_map(is_new) else { return Ok(()) };
    let twin = before.blocks[block].insts.iter().find(|other| other == inst);
    let regs = hold.regs.map_or("a register".to_owned(), |regs| regs.to_string());
    let what = format!(
        "`{}` touches {regs} before the wait on {}",
        inst.form.mnemonic,
        hold.counter.name(after.target)
    );
    Err(Mismatch::new([twin.map_or(0, |twin| twin.origin.line), inst.origin.line], what))
}
