//! The running cost of a function while its instructions are replaced one at a time.
//!
//! Each value counts its readers. An instruction lives while any of its values is read, so a shared term is
//! paid for once, and replacing one reader shows at once all that dies with it, in any block. Nothing that
//! has died comes back, except when a trial is undone.

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use crate::asm::Inst;
use crate::ir::{InstId, Read, Ssa, ValueId};

/// What a [`Plan`] emits.
#[derive(Clone, Debug, Default)]
pub enum Code {
    /// It is a phi, or the variables hold the values already.
    #[default]
    Nothing,
    /// The instruction of the input.
    Kept,
    New(Box<Inst>),
}

/// One way to give an instruction's results their values.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub code: Code,
    pub reads: SmallVec<[Read; 6]>,
    /// The values whose variables it overwrites.
    pub writes: SmallVec<[ValueId; 4]>,
    /// The values that are there after it.
    pub provides: SmallVec<[ValueId; 4]>,
    pub price: i64,
}

pub struct Ledger {
    plans: IndexVec<InstId, Plan>,
    pub uses: IndexVec<ValueId, u32>,
    /// The instruction that makes each value. One may take over another's.
    pub owner: IndexVec<ValueId, InstId>,
    /// For each instruction: its values that are read, and one more if it must stay anyway.
    needed: IndexVec<InstId, u32>,
    pub total: i64,
    work: Vec<ValueId>,
}

impl Ledger {
    /// With everything dead.
    pub fn new(ssa: &Ssa, plans: IndexVec<InstId, Plan>) -> Ledger {
        Ledger {
            needed: index_vec![0; plans.len()],
            plans,
            uses: index_vec![0; ssa.values.len()],
            owner: ssa.values.iter().map(|value| value.inst).collect(),
            total: 0,
            work: Vec::new(),
        }
    }

    /// Adds a dead instruction, whose values are the next in number.
    pub fn add(&mut self, plan: Plan) {
        let inst = self.needed.push(0);
        self.uses.extend(plan.writes.iter().map(|_| 0));
        self.owner.extend(plan.writes.iter().map(|_| inst));
        self.plans.push(plan);
    }

    /// Makes everything dead again.
    pub fn clear(&mut self) {
        self.needed.raw.fill(0);
        self.uses.raw.fill(0);
        self.total = 0;
    }

    pub fn is_alive(&self, inst: InstId) -> bool {
        self.needed[inst] > 0
    }

    pub fn is_read(&self, value: ValueId) -> bool {
        self.uses[value] > 0
    }

    pub fn is_provided(&self, value: ValueId) -> bool {
        let owner = self.owner[value];
        self.is_alive(owner) && self.plans[owner].provides.contains(&value)
    }

    pub fn plan(&self, inst: InstId) -> &Plan {
        &self.plans[inst]
    }

    /// Keeps an instruction whether or not it is read.
    pub fn keep(&mut self, inst: InstId) {
        self.count_need(inst, 1);
        self.settle(1);
    }

    /// Undoes [`Ledger::keep`].
    pub fn release(&mut self, inst: InstId) {
        self.count_need(inst, -1);
        self.settle(-1);
    }

    /// Adds a reader outside the function.
    pub fn export(&mut self, value: ValueId) {
        self.work.push(value);
        self.settle(1);
    }

    /// Gives a live instruction another plan, and returns the one it had.
    pub fn replace(&mut self, inst: InstId, plan: Plan) -> Plan {
        self.total += plan.price;
        self.work.extend(plan.reads.iter().map(|read| read.value));
        self.settle(1);
        let old = std::mem::replace(&mut self.plans[inst], plan);
        self.total -= old.price;
        self.work.extend(old.reads.iter().map(|read| read.value));
        self.settle(-1);
        old
    }

    /// Moves a value that is read to another instruction.
    pub fn transfer(&mut self, value: ValueId, to: InstId) {
        let from = std::mem::replace(&mut self.owner[value], to);
        self.keep(to);
        self.release(from);
    }

    fn count_need(&mut self, inst: InstId, change: i32) {
        let needed = &mut self.needed[inst];
        let was_alive = *needed > 0;
        *needed = needed.wrapping_add_signed(change);
        if was_alive != (*needed > 0) {
            let plan = &self.plans[inst];
            self.total += i64::from(change) * plan.price;
            self.work.extend(plan.reads.iter().map(|read| read.value));
        }
    }

    /// Adds or removes one use of each value in `work`, and of all that lives or dies by that.
    fn settle(&mut self, change: i32) {
        while let Some(value) = self.work.pop() {
            let uses = &mut self.uses[value];
            let was_read = *uses > 0;
            *uses = uses.wrapping_add_signed(change);
            if was_read != (*uses > 0) {
                self.count_need(self.owner[value], change);
            }
        }
    }
}
