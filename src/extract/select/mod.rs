//! Chooses the term that computes each value of a function.
//!
//! The search starts from the input, which is therefore always a feasible answer, and takes each change
//! that lowers the [`Ledger`]'s total. An instruction keeps its place and its variables. What may change is
//! how the value gets there: by another node of its class, from other values, through temporaries, by a
//! move, or not at all if the variable has it already or nobody reads it. EXEC is a variable like any other
//! here, which is all that removing a transition takes.

mod address;
mod dpp;
mod emit;
mod fields;
mod halves;
mod hoist;
mod ledger;
mod plans;
mod pressure;
mod search;
mod sharing;
mod sources;
mod spellings;
mod temporaries;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use emit::Selection;

use super::schedule::Machine;
use crate::asm::{Inst, PerBlock};
use crate::cost::Work;
use crate::egraph::Lifted;
use crate::ir::{Function, InstId, Instruction, Origin, Ranges, Read, Ssa, ValueId, VarId, must_stay};
use crate::isa::Reg;
use crate::rules::Graph;
use ledger::{Code, Ledger, Plan};
use plans::Basis;
use pressure::Pressure;
use sources::Holders;
use temporaries::Temporaries;

/// How much of its price an instruction that may pair is expected to save, in percent.
const PAIRING_DISCOUNT: u64 = 25;
/// What the cost model's prices are multiplied by, to stay above the small amounts that break ties.
const SCALE: i64 = 16;
/// Keeps a copy from becoming a second computation of its value for a mere tie, which would gain nothing and
/// is hard to check.
const RECOMPUTING: i64 = SCALE / 2;

/// How far selection goes.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Otherwise only dead code goes.
    pub replaces: bool,
    /// Otherwise a temporary may only take a register below those that the function uses.
    pub adds_registers: bool,
    /// Each instruction takes its newest spelling, as a rewriter without an e-graph would.
    pub is_greedy: bool,
}

struct Selector<'g, 'f> {
    function: &'g mut Function<'f>,
    /// With the temporaries after the input's own instructions and values.
    ssa: &'g mut Ssa,
    lifted: &'g Lifted,
    graph: &'g Graph,
    /// For each block.
    machines: &'g PerBlock<Machine<'g>>,
    holders: Holders,
    ledger: Ledger,
    temporaries: Temporaries,
    /// `None` where VGPRs keep their registers.
    pressure: Option<Pressure>,
    /// The instructions that read each value, and some that once did.
    readers: IndexVec<ValueId, SmallVec<[InstId; 4]>>,
    /// The instructions that must stay, though perhaps with other operands.
    fixed: IndexVec<InstId, bool>,
    /// The value that an instruction has taken over from another.
    adopted: FxHashMap<InstId, ValueId>,
    bases: IndexVec<InstId, Basis<'g>>,
    has_dpp_moves: bool,
    has_widenings: bool,
}

/// Rewrites the function. `ranges` are those of its vector variables, if these are free.
pub fn select(
    function: &mut Function,
    ssa: &mut Ssa,
    lifted: &Lifted,
    machines: &PerBlock<Machine>,
    ranges: Option<Ranges>,
    scope: Scope,
) -> Selection {
    let mut selector = Selector::new(function, ssa, lifted, machines, ranges, scope);
    selector.count_readers();
    if scope.replaces {
        lifted.insts.indices().rev().for_each(|inst| selector.improve(inst));
        lifted.insts.indices().rev().for_each(|inst| selector.eliminate(inst));
        selector.share_temporaries();
        selector.share_products();
        // Values that go round a loop keep each other's counts up.
        selector.ledger.clear();
        selector.count_readers();
    }
    let mut layout = selector.layout();
    if scope.replaces {
        selector.hoist(&mut layout);
    }
    selector.emit(&layout, scope.is_greedy)
}

fn original<'f>(function: &'f Function, inst: &Instruction) -> Option<&'f Inst> {
    let Origin::Code(index) = inst.origin else { return None };
    Some(&function.code.blocks[inst.block].insts[index as usize])
}

fn price(machine: &Machine, inst: &Inst) -> i64 {
    let work = machine.work(inst);
    let mut price = machine.price(work, 0) + machine.cycles(machine.issue_cycles(work));
    if machine.pairs && work == Work::Valu && inst.as_half(machine.target).is_some() {
        price -= price * PAIRING_DISCOUNT / 100;
    }
    // A literal or a long encoding also stands in the way of pairs, so a byte is worth most of a cycle.
    let byte_price = machine.model.byte_price().max(machine.model.cycle_price() * 3 / 4);
    price += u64::from(byte_price * inst.bytes(machine.target));
    // A constant waits for nothing and sits in no bank, which makes it the better source for a move.
    let is_constant_move = matches!(&inst.operands[..], [_, source] if source.regs().is_none());
    SCALE * price as i64 - i64::from(is_constant_move)
}

/// Breaks ties against values from other blocks, and most against late copies, so that those lose their readers.
fn inheritance_price(ssa: &Ssa, holders: &Holders, reader: &Instruction, reads: &[Read]) -> i64 {
    let is_inherited = |value: &ValueId| {
        let maker = &ssa.insts[ssa.values[*value].inst];
        maker.block != reader.block || matches!(maker.origin, Origin::Phi { .. })
    };
    let named = reads.iter().filter(|read| read.operand.is_some()).map(|read| read.value);
    let fills_vgpr = reader.results().any(|result| ssa.values[result].reg.is_vector());
    let price = |value: ValueId| {
        // An SGPR sits in no bank and waits for no VALU, so it is no worse than a copy of it in a VGPR.
        let distance = i64::from(!fills_vgpr || ssa.values[value].reg.is_vector());
        distance + holders.seniors.get(value).map_or(0, |&it| i64::from(it))
    };
    named.filter(is_inherited).map(price).sum()
}

impl<'g, 'f> Selector<'g, 'f> {
    fn new(
        function: &'g mut Function<'f>,
        ssa: &'g mut Ssa,
        lifted: &'g Lifted,
        machines: &'g PerBlock<Machine<'g>>,
        ranges: Option<Ranges>,
        scope: Scope,
    ) -> Self {
        let holders = Holders::new(ssa, lifted);
        let plan = |own: &Instruction| {
            let inst = original(function, own);
            Plan {
                code: if inst.is_some() { Code::Kept } else { Code::Nothing },
                reads: own.reads.clone(),
                writes: own.results().collect(),
                provides: own.results().collect(),
                price: inst.map_or(0, |inst| {
                    price(&machines[own.block], inst) + inheritance_price(ssa, &holders, own, &own.reads)
                }),
            }
        };
        let mut readers: IndexVec<ValueId, SmallVec<_>> = index_vec![SmallVec::new(); ssa.values.len()];
        for (id, inst) in ssa.insts.iter_enumerated() {
            inst.reads.iter().for_each(|read| readers[read.value].push(id));
        }
        // A phi without inputs is what the function starts with, and is there whoever reads it.
        let is_fixed = |own: &Instruction| original(function, own).map_or(own.reads.is_empty(), must_stay);
        let has_widenings = function.code.insts().any(|inst| inst.widened_half().is_some());
        let has_dpp_moves = function.code.insts().any(Inst::is_dpp_move);
        Selector {
            graph: &lifted.graph,
            ledger: Ledger::new(ssa, ssa.insts.iter().map(plan).collect()),
            temporaries: Temporaries::new(function, scope.adds_registers),
            pressure: ranges.map(|ranges| Pressure::new(function, ranges)),
            fixed: ssa.insts.iter().map(is_fixed).collect(),
            adopted: FxHashMap::default(),
            bases: index_vec![Basis::Nothing; ssa.insts.len()],
            has_dpp_moves,
            has_widenings,
            holders,
            readers,
            function,
            ssa,
            lifted,
            machines,
        }
    }

    fn count_readers(&mut self) {
        self.fixed
            .iter_enumerated()
            .filter(|(_, fixed)| **fixed)
            .for_each(|(inst, _)| self.ledger.keep(inst));
        self.ssa.live_out.iter().for_each(|&value| self.ledger.export(value));
    }

    fn machine(&self, inst: InstId) -> &'g Machine<'g> {
        &self.machines[self.ssa.insts[inst].block]
    }

    fn is_fixed(&self, inst: InstId) -> bool {
        self.fixed.get(inst) == Some(&true)
    }

    fn var(&self, value: ValueId) -> VarId {
        self.ssa.values[value].var
    }

    fn reg(&self, value: ValueId) -> Reg {
        self.ssa.values[value].reg
    }

    fn original(&self, inst: InstId) -> Option<&Inst> {
        original(self.function, &self.ssa.insts[inst])
    }

    /// What its plan emits.
    fn code(&self, inst: InstId) -> Option<&Inst> {
        match &self.ledger.plan(inst).code {
            Code::Nothing => None,
            Code::Kept => self.original(inst),
            Code::New(new) => Some(new),
        }
    }

    /// The price of `new` at the place of `inst`.
    fn price(&self, inst: InstId, new: &Inst, reads: &[Read]) -> i64 {
        let is_recomputed = !new.op().is_move() && self.original(inst).is_some_and(|old| old.op().is_move());
        price(self.machine(inst), new)
            + i64::from(is_recomputed) * RECOMPUTING
            + inheritance_price(self.ssa, &self.holders, &self.ssa.insts[inst], reads)
    }

    /// The variables of each operand of two VGPRs.
    fn pairs_in(&self, inst: &Inst, results: &[ValueId], reads: &[Read]) -> SmallVec<[[VarId; 2]; 2]> {
        let pair = |(at, operand): (u8, &crate::asm::Operand)| {
            let regs = operand.regs().filter(|regs| regs.len == 2 && regs.first.is_vgpr())?;
            let read = reads.iter().filter(|read| read.operand == Some(at)).map(|read| read.value);
            let values = read.chain(results.iter().copied());
            let var =
                |reg: Reg| values.clone().find(|&value| self.reg(value) == reg).map(|value| self.var(value));
            Some([var(regs.first)?, var(regs.first.offset(1))?])
        };
        (0..).zip(&inst.operands).filter_map(pair).collect()
    }
}
