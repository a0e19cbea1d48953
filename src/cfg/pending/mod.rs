//! Which registers a memory instruction still holds.
//!
//! Each held register remembers how many later instructions its counter has counted. A wait that leaves
//! `n` in flight releases those with at least `n` behind them, if the counter's work completes in order.
//! Where paths meet, a register keeps the smaller age.

mod backlog;
mod counters;
#[cfg(test)]
mod tests;

pub use backlog::{Backlog, Counters, PlainLoad, Traffic, may_raise};
pub use counters::{
    Waits, counters_of, immediate, is_gds, named_fields, number, plain_wait, texts, wait_for, waits_of,
};

use index_vec::index_vec;

use self::counters::{Event, events_of, is_message};
use super::Cfg;
use crate::asm::{BlockId, Function, FunctionKind, Inst, Operand, PerBlock, Value};
use crate::isa::{Counter, Flags, Kind, Reg, RegSet, Regs, Target, Unit, spelling};

/// Stands for `null`, which LLVM holds on xcnt like any other source. Following it is the stricter rule.
pub const NULL: Reg = Reg::from_index(125);

/// Whether `inst` has `null` as a result.
pub fn discards(inst: &Inst) -> bool {
    inst.operands.iter().any(|operand| operand.access.writes() && operand.value == Value::Null)
}

/// Vector loads of one path write their results in order, before gfx12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Plain,
    Sampler,
    Bvh,
}

impl Path {
    fn of(inst: &Inst) -> Option<Path> {
        match inst.unit() {
            Unit::Vmem if inst.is_a(Kind::Bvh) => Some(Path::Bvh),
            Unit::Vmem if inst.is(Flags::SAMPLES) => Some(Path::Sampler),
            Unit::Vmem | Unit::Flat if !inst.is_a(Kind::Flat) => Some(Path::Plain),
            _ => None,
        }
    }
}

/// One instruction's claim on some registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Claim {
    regs: Regs,
    counter: Counter,
    event: Event,
    path: Option<Path>,
    /// The instruction will write them; else it will read them.
    writes: bool,
}

/// A register that an instruction touches too early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub regs: Regs,
    /// Whether a load will write it; else an instruction has still to read it.
    pub is_loading: bool,
    pub counter: Counter,
    /// The largest count that releases it.
    pub left: u8,
}

/// The memory instructions in flight at one point.
#[derive(Clone)]
pub struct InFlight {
    target: Target,
    /// Each claim with its age.
    claims: Vec<(Claim, u8)>,
    /// For each counter, the kinds of work since it was last 0.
    events: [u16; Counter::COUNT],
    /// A bit for each counter on which code that we cannot see may hold any register.
    unseen: u8,
    /// The counters that can hold a register and that the function waits for somewhere.
    awaited: u8,
    /// Whether an unknown line is taken for a wait on every counter, as it may be.
    trusts_unknown_lines: bool,
    loading: RegSet,
    reading: RegSet,
}

impl InFlight {
    /// Registers that a load may still write: nothing else may read or write them.
    pub fn loading(&self) -> &RegSet {
        if self.is_blind() { &RegSet::ALL } else { &self.loading }
    }

    /// Registers that an instruction may still read late: nothing may write them.
    pub fn reading(&self) -> &RegSet {
        &self.reading
    }

    pub fn holds_any(&self, counter: Counter) -> bool {
        self.claims.iter().any(|(claim, _)| claim.counter == counter)
    }

    /// Whether a caller or an unknown line may have left anything in flight.
    pub fn is_blind(&self) -> bool {
        self.unseen != 0
    }

    /// Whether `inst` can change this state: a memory instruction, a wait, or anything that drains one.
    pub fn is_affected_by(inst: &Inst) -> bool {
        match inst.unit() {
            Unit::Valu => inst.is(Flags::INTERP),
            Unit::Pseudo => false,
            Unit::Salu => is_message(inst),
            Unit::Control => {
                inst.is(Flags::COUNTER_WAIT | Flags::CALL) || is_message(inst) || inst.is_a(Kind::WaitIdle)
            }
            _ => true,
        }
    }

    /// Moves past `inst`.
    pub fn step(&mut self, inst: &Inst) {
        self.step_and_check(inst, false);
    }

    /// Moves past `inst`, and names a register that it touches while a visible instruction holds it.
    pub fn check_step(&mut self, inst: &Inst) -> Option<Conflict> {
        self.step_and_check(inst, true)
    }

    /// A load that is still in flight, which a return must not leave behind.
    pub fn oldest_load(&self) -> Option<Conflict> {
        self.claims.iter().find(|(claim, _)| claim.writes).map(|&(claim, _)| self.conflict_with(claim, 0))
    }

    fn step_and_check(&mut self, inst: &Inst, check: bool) -> Option<Conflict> {
        if !Self::is_affected_by(inst) {
            return check.then(|| self.conflict(inst)).flatten();
        }
        for (counter, left) in waits_of(inst, self.target) {
            self.wait(counter, left);
        }
        let conflict = check.then(|| self.conflict(inst)).flatten();
        let events = events_of(inst, self.target);
        if let Some(&(_, event)) = events.iter().find(|(counter, _)| *counter == Counter::X) {
            // The hardware drains xcnt where scalar and vector memory instructions alternate.
            self.events[Counter::X as usize] &= event.bit();
            self.release(|claim, _| claim.counter == Counter::X && claim.event != event);
        }
        for (counter, event) in events {
            self.issue(inst, counter, event);
        }
        if inst.is(Flags::CALL) {
            self.return_from_call();
        } else if inst.unit() == Unit::Unknown && !texts(inst).any(spelling::is_vector) {
            match self.trusts_unknown_lines {
                true => self.drain(),
                false => self.unseen = self.awaited,
            }
        }
        conflict
    }

    /// The callee waits for everything but stores, and so for LLVM their addresses stay on xcnt.
    fn return_from_call(&mut self) {
        self.wait(Counter::Km, 0);
        self.wait(Counter::Load, 0);
        let (claims, translating) = (std::mem::take(&mut self.claims), self.events[Counter::X as usize]);
        self.drain();
        self.events[Counter::Store as usize] = Event::Vector.bit();
        self.events[Counter::X as usize] = translating;
        for (claim, age) in claims.into_iter().filter(|(claim, _)| claim.counter == Counter::X) {
            self.add(claim, age);
        }
    }

    fn drain(&mut self) {
        *self = InFlight {
            trusts_unknown_lines: self.trusts_unknown_lines,
            ..InFlight::idle(self.target, self.awaited)
        };
    }

    fn idle(target: Target, awaited: u8) -> InFlight {
        InFlight {
            target,
            claims: Vec::new(),
            events: [0; Counter::COUNT],
            unseen: 0,
            awaited,
            trusts_unknown_lines: false,
            loading: RegSet::default(),
            reading: RegSet::default(),
        }
    }

    fn conflict(&self, inst: &Inst) -> Option<Conflict> {
        if self.reading.contains(NULL) && discards(inst) {
            let holders = self.claims.iter().filter(|(claim, _)| claim.regs.first == NULL);
            return holders.min_by_key(|(_, age)| *age).map(|&(claim, age)| self.conflict_with(claim, age));
        }
        if self.claims.is_empty()
            || !(inst.reads().any(|regs| self.loading.contains_any(regs))
                || inst
                    .writes()
                    .any(|regs| self.loading.contains_any(regs) || self.reading.contains_any(regs)))
        {
            return None;
        }
        let path = Path::of(inst).filter(|_| self.target.generation() < 12);
        let is_vector_memory = matches!(inst.unit(), Unit::Vmem | Unit::Flat);
        let is_kept_half = |regs: Regs| {
            let is_source = |operand: &Operand| {
                !operand.access.writes() && operand.regs().is_some_and(|source| source.overlaps(regs))
            };
            inst.is_a(Kind::HalfLoad) && !inst.operands.iter().any(is_source)
        };
        let is_hit = |claim: &Claim| {
            let follows_in_order = match claim.counter {
                Counter::X => is_vector_memory,
                _ => claim.writes && path.is_some() && claim.path == path,
            };
            // A d16 load keeps half of its result register without reading it.
            let joins_lds_load = claim.event == Event::Lds
                && inst.unit() == Unit::Ds
                && is_kept_half(claim.regs)
                && self.claims.iter().all(|(other, _)| other.regs != claim.regs || other == claim);
            let follows_in_order = follows_in_order || joins_lds_load;
            let is_read = |regs: Regs| regs.overlaps(claim.regs) && !(follows_in_order && is_kept_half(regs));
            (claim.writes && inst.reads().any(is_read))
                || (!follows_in_order && inst.writes().any(|regs| regs.overlaps(claim.regs)))
        };
        let hits = self.claims.iter().filter(|(claim, _)| is_hit(claim));
        hits.min_by_key(|(_, age)| *age).map(|&(claim, age)| self.conflict_with(claim, age))
    }

    fn conflict_with(&self, claim: Claim, age: u8) -> Conflict {
        let Claim { regs, counter, writes, .. } = claim;
        let left = if self.is_ordered(counter) { age.min(counter.limit(self.target) - 1) } else { 0 };
        Conflict { regs, is_loading: writes, counter, left }
    }

    fn is_ordered(&self, counter: Counter) -> bool {
        let events = self.events[counter as usize];
        events.count_ones() <= 1 && events & Event::UNORDERED == 0 && self.unseen >> counter as u8 & 1 == 0
    }

    fn issue(&mut self, inst: &Inst, counter: Counter, event: Event) {
        self.events[counter as usize] |= event.bit();
        let limit = counter.limit(self.target);
        for (_, age) in self.claims.iter_mut().filter(|(claim, _)| claim.counter == counter) {
            *age = limit.min(*age + 1);
        }
        if counter == Counter::X && event == Event::Vector {
            inst.writes().for_each(|result| self.take_over(result));
        }
        let writes = !matches!(counter, Counter::Exp | Counter::X) || event == Event::ParamLoad;
        let (path, exec) = (Path::of(inst), self.target.exec());
        let mut claim = |regs| _ = self.add(Claim { regs, counter, event, path, writes }, 0);
        match counter {
            _ if writes => inst.writes().for_each(&mut claim),
            Counter::X => {
                let null =
                    inst.operands.iter().any(|operand| operand.value == Value::Null).then_some(NULL.into());
                inst.reads().chain(null).for_each(&mut claim);
            }
            _ => inst.reads().filter(|regs| regs.first.is_vector()).chain([exec]).for_each(&mut claim),
        }
        if counter == Counter::Exp {
            // Issue stalls while expcnt is full.
            self.retire(counter, limit);
        }
    }

    /// Addresses are translated in order, so the claim of a load on `result` outlasts those that earlier
    /// instructions have on xcnt.
    fn take_over(&mut self, result: Regs) {
        if !self.reading.contains_any(result) {
            return;
        }
        let is_taken = |claim: &Claim| claim.counter == Counter::X && claim.regs.overlaps(result);
        let taken: Vec<(Claim, u8)> =
            self.claims.iter().copied().filter(|(claim, _)| is_taken(claim)).collect();
        self.release(|claim, _| is_taken(claim));
        for (claim, age) in taken {
            for reg in claim.regs.iter().filter(|&reg| !result.contains(reg)) {
                self.add(Claim { regs: reg.into(), ..claim }, age);
            }
        }
    }

    /// Returns whether anything changed.
    fn add(&mut self, claim: Claim, age: u8) -> bool {
        let set = if claim.writes { &mut self.loading } else { &mut self.reading };
        if set.contains(claim.regs.first)
            && let Some((_, known)) = self.claims.iter_mut().find(|(known, _)| *known == claim)
        {
            return std::mem::replace(known, age.min(*known)) > age;
        }
        set.insert(claim.regs);
        self.claims.push((claim, age));
        true
    }

    /// Moves past a wait that leaves `left` instructions on `counter`.
    pub fn wait(&mut self, counter: Counter, left: u8) {
        self.retire(counter, left);
        // A result shows that its address was translated; stores on xcnt would spoil the count.
        let translating = self.events[Counter::X as usize];
        let event = match counter {
            Counter::Km if left == 0 => Event::Scalar,
            Counter::Load if self.events[Counter::Store as usize] == 0 => Event::Vector,
            _ => return,
        };
        if translating == event.bit() {
            self.retire(Counter::X, left);
        } else if left == 0 {
            self.events[Counter::X as usize] &= !event.bit();
        }
    }

    fn retire(&mut self, counter: Counter, left: u8) {
        if left == 0 {
            self.events[counter as usize] = 0;
            self.unseen &= !(1 << counter as u8);
        }
        if self.is_ordered(counter) {
            self.release(|claim, age| claim.counter == counter && age >= left);
        }
    }

    fn release(&mut self, is_done: impl Fn(&Claim, u8) -> bool) {
        let before = self.claims.len();
        self.claims.retain(|(claim, age)| !is_done(claim, *age));
        if self.claims.len() < before {
            (self.loading, self.reading) = Default::default();
            for (claim, _) in &self.claims {
                if claim.writes { &mut self.loading } else { &mut self.reading }.insert(claim.regs);
            }
        }
    }

    /// Adds what another path brings; returns whether that was anything new.
    fn merge(&mut self, other: &InFlight) -> bool {
        let before = (self.events, self.unseen);
        self.events.iter_mut().zip(other.events).for_each(|(events, more)| *events |= more);
        self.unseen |= other.unseen;
        let changed = before != (self.events, self.unseen);
        other.claims.iter().fold(changed, |changed, &(claim, age)| self.add(claim, age) | changed)
    }

    fn at_start(function: &Function) -> InFlight {
        let target = function.target;
        let (mut awaited, mut raised, mut inherited) = (0, 0, 0);
        let is_needed =
            function.kind != FunctionKind::Entry || function.insts().any(|inst| inst.unit() == Unit::Unknown);
        for inst in function.insts().filter(|inst| is_needed && Self::is_affected_by(inst)) {
            for (counter, _) in waits_of(inst, target) {
                awaited |= 1 << counter as u8;
                inherited |= 1 << counter as u8 & !raised;
            }
            counters_of(inst, target).for_each(|counter| raised |= 1 << counter as u8);
        }
        // Stores hold no register.
        let holds = !(1 << Counter::Store as u8);
        let mut state = InFlight::idle(target, awaited & holds);
        if function.kind != FunctionKind::Entry {
            // Code that waits before it has issued anything waits for what ran before it.
            state.unseen = inherited & holds;
            state.events[Counter::Store as usize] = Event::Vector.bit();
        }
        state
    }
}

/// The state at the start of each block, over all paths.
pub fn in_flight_at_entries(function: &Function, cfg: &Cfg) -> PerBlock<InFlight> {
    at_entries(function, cfg, InFlight::at_start(function))
}

/// The same, without what an unknown line may have started or waited for.
pub fn surely_in_flight_at_entries(function: &Function, cfg: &Cfg) -> PerBlock<InFlight> {
    at_entries(function, cfg, InFlight { trusts_unknown_lines: true, ..InFlight::at_start(function) })
}

fn at_entries(function: &Function, cfg: &Cfg, start: InFlight) -> PerBlock<InFlight> {
    let mut idle = start.clone();
    idle.drain();
    let mut entries: PerBlock<InFlight> =
        cfg.is_root.iter().map(|&is_root| if is_root { &start } else { &idle }.clone()).collect();
    settle(cfg, &mut entries, InFlight::merge, |block, state| {
        function.blocks[block].insts.iter().for_each(|inst| state.step(inst));
    });
    entries
}

/// Solves a forward problem: `visit` takes a block's entry state to its exit, and `merge` adds that to a
/// successor's entry and says whether it grew. Each block's last visit starts from its final state.
pub fn settle<S: Clone>(
    cfg: &Cfg,
    entries: &mut PerBlock<S>,
    merge: impl Fn(&mut S, &S) -> bool,
    mut visit: impl FnMut(BlockId, &mut S),
) {
    let mut is_stale = index_vec![true; entries.len()];
    while is_stale.contains(&true) {
        for &block in &cfg.order {
            if std::mem::take(&mut is_stale[block]) {
                let mut state = entries[block].clone();
                visit(block, &mut state);
                for &next in &cfg.succs[block] {
                    is_stale[next] |= merge(&mut entries[next], &state);
                }
            }
        }
    }
}

/// The `merge` of [`settle`] for a fact that holds if it does on any path.
pub fn on_any_path(into: &mut bool, from: &bool) -> bool {
    let is_new = *from && !*into;
    *into |= is_new;
    is_new
}
