//! The running cost of a block while its instructions are replaced one at a time.
//!
//! Each definition counts its readers. An instruction lives while any of its definitions is read, so
//! replacing one reader shows at once all that dies with it. Nothing that has died comes back, except
//! when a trial is undone.

use smallvec::SmallVec;

use crate::asm::Inst;
use crate::egraph::{DefId, Lifted, Read, SlotId};

/// One way to give a slot's definitions their values.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// `None` where the registers hold the values already.
    pub inst: Option<Inst>,
    pub reads: SmallVec<[Read; 6]>,
    /// The definitions whose registers it overwrites.
    pub writes: SmallVec<[DefId; 3]>,
    /// The definitions that have their values after it.
    pub provides: SmallVec<[DefId; 3]>,
    pub price: i64,
}

/// Small prices for reading a register that the block inherits. They break ties towards the oldest
/// holder of a value, so that copies in earlier blocks lose their readers.
const INHERITED: i64 = 1;
const INHERITED_COPY: i64 = 2;
/// What other prices are multiplied by, to stay above those.
pub const SCALE: i64 = 4;

pub struct Ledger<'a> {
    lifted: &'a Lifted,
    pub plans: Vec<Plan>,
    pub uses: Vec<u32>,
    /// The slot that each definition belongs to. One instruction may take over another's.
    pub owner: Vec<Option<SlotId>>,
    /// For each slot: its definitions that are read, and one more if it must stay anyway.
    needed: Vec<u32>,
    pub total: i64,
    work: Vec<DefId>,
}

impl<'a> Ledger<'a> {
    pub fn new(lifted: &'a Lifted, plans: Vec<Plan>) -> Ledger<'a> {
        Ledger {
            lifted,
            needed: vec![0; plans.len()],
            plans,
            uses: vec![0; lifted.defs.len()],
            owner: lifted.defs.iter().map(|def| def.slot).collect(),
            total: 0,
            work: Vec::new(),
        }
    }

    pub fn is_alive(&self, slot: SlotId) -> bool {
        self.needed[slot as usize] > 0
    }

    pub fn plan(&self, slot: SlotId) -> &Plan {
        &self.plans[slot as usize]
    }

    /// Keeps a slot whether or not it is read.
    pub fn keep(&mut self, slot: SlotId) {
        self.count_need(slot, 1);
        self.settle(1);
    }

    /// Undoes [`Ledger::keep`].
    pub fn release(&mut self, slot: SlotId) {
        self.count_need(slot, -1);
        self.settle(-1);
    }

    /// Adds a reader outside the block.
    pub fn export(&mut self, def: DefId) {
        self.work.push(def);
        self.settle(1);
    }

    /// Gives a live slot another plan, and returns the one it had.
    pub fn replace(&mut self, slot: SlotId, plan: Plan) -> Plan {
        self.total += plan.price;
        self.work.extend(plan.reads.iter().map(|read| read.def));
        self.settle(1);
        let old = std::mem::replace(&mut self.plans[slot as usize], plan);
        self.total -= old.price;
        self.work.extend(old.reads.iter().map(|read| read.def));
        self.settle(-1);
        old
    }

    /// Moves a definition that is read to another slot.
    pub fn transfer(&mut self, def: DefId, to: SlotId) {
        let from = self.owner[def as usize].replace(to);
        self.keep(to);
        from.into_iter().for_each(|from| self.release(from));
    }

    /// Whether a definition has its value somewhere before `slot`.
    pub fn is_provided_before(&self, def: DefId, slot: SlotId) -> bool {
        self.owner[def as usize].is_none_or(|owner| {
            owner < slot && self.is_alive(owner) && self.plan(owner).provides.contains(&def)
        })
    }

    /// The register's later definitions that stand before `slot`.
    pub fn successors(&self, def: DefId, slot: SlotId) -> impl Iterator<Item = (DefId, SlotId)> + '_ {
        let next = |def: DefId| self.lifted.defs[def as usize].next;
        let later = std::iter::successors(next(def), move |&def| next(def));
        later.map_while(move |def| Some((def, self.owner[def as usize].filter(|&owner| owner < slot)?)))
    }

    /// Whether a definition is still in its register when `slot` runs.
    pub fn survives(&self, def: DefId, slot: SlotId) -> bool {
        let overwrites = |(later, owner): (DefId, SlotId)| {
            self.is_alive(owner) && self.plan(owner).writes.contains(&later)
        };
        self.is_provided_before(def, slot) && !self.successors(def, slot).any(overwrites)
    }

    fn count_need(&mut self, slot: SlotId, change: i32) {
        let needed = &mut self.needed[slot as usize];
        let was_alive = *needed > 0;
        *needed = needed.wrapping_add_signed(change);
        if was_alive != (*needed > 0) {
            let plan = &self.plans[slot as usize];
            self.total += i64::from(change) * plan.price;
            self.work.extend(plan.reads.iter().map(|read| read.def));
        }
    }

    /// Adds or removes one use of each definition in `work`, and of all that lives or dies by that.
    fn settle(&mut self, change: i32) {
        while let Some(def) = self.work.pop() {
            let uses = &mut self.uses[def as usize];
            let was_read = *uses > 0;
            *uses = uses.wrapping_add_signed(change);
            let (is_new, owner) = (was_read != (*uses > 0), self.owner[def as usize]);
            match owner {
                // Each reader counts, as a copy that goes round a loop seems needed whatever this block does.
                None if self.lifted.defs[def as usize].is_copy => {
                    self.total += i64::from(change) * INHERITED_COPY
                }
                _ if !is_new => {}
                Some(slot) => self.count_need(slot, change),
                None => self.total += i64::from(change) * INHERITED,
            }
        }
    }
}
