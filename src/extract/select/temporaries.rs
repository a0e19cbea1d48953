//! New instructions for the classes that a node needs and no register holds.
//!
//! ```text
//! v_mul_lo_u32 v4, v1, v2
//! v_mul_lo_u32 v5, v1, v3       =>    v_add_nc_u32 %0, v2, v3
//! v_add_nc_u32 v0, v4, v5             v_mul_lo_u32 v0, v1, %0
//! ```
//!
//! A temporary stands right before the instruction that asked for it, and is dead until a plan that reads it
//! is adopted. A vector one gets a free variable, which later readers may share. A scalar one, and any where
//! registers keep their names, gets a register that the function does not use, or failing that the result
//! register of its one reader.

use std::collections::BTreeSet;

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Selector;
use super::ledger::{Code, Plan};
use super::plans::{NODES, Planner, Reads, arrange, combinations};
use super::sources::{Source, Sources};
use crate::asm::{BlockId, Counts, Inst, Operand};
use crate::cfg::MaskId;
use crate::cost::Work;
use crate::egraph::halves;
use crate::ir::{Function, InstId, Instruction, Origin, Read, Value, ValueId, VarId, pins_operands};
use crate::isa::{Op, Reg, RegSet, Regs, Unit};
use crate::rules::{Arg, Head, Node, Output, Place, Sort};

/// How many temporaries deep a term may be, and how many are drawn up for one instruction.
const DEPTH: usize = 4;
const MOST_DRAWN_UP: usize = 12;
/// How far a search for the next use of SCC goes.
const SCC_REACH: usize = 64;
/// Free temporaries take turns with the names from here on, so that those of one instruction differ.
const FIRST_NAME: u16 = 64;
const SCALAR_TURNS: usize = 4;

#[derive(Default)]
pub struct Temporaries {
    /// The registers that may be written and that hold nothing, anywhere in the function.
    pub spare: RegSet,
    /// Where a carry that nobody needs may go on gfx9, which has no `null`.
    pub carry_sink: Option<Regs>,
    /// The adopted ones with free variables, by class.
    shared: FxHashMap<Id, SmallVec<[InstId; 2]>>,
    classes: FxHashMap<InstId, Id>,
    /// Those that write SCC, each after the instruction that it stands before.
    scc_writers: BTreeSet<(InstId, InstId)>,
}

impl Temporaries {
    pub fn new(function: &Function, adds_registers: bool) -> Temporaries {
        let mut spare = function.unused_registers();
        if !adds_registers {
            let used = Counts::used_by(&function.code);
            spare = spare
                .iter()
                .filter(|reg| reg.number() < if reg.is_vgpr() { used.vgprs } else { used.sgprs })
                .collect();
        }
        let carry_sink =
            spare.aligned_runs(2).find(|regs| regs.first.is_sgpr() && function.code.target.generation() == 9);
        carry_sink.into_iter().for_each(|regs| spare.remove(regs));
        Temporaries { spare, carry_sink, ..Temporaries::default() }
    }
}

impl Selector<'_, '_> {
    /// The temporaries that a plan reads, directly or through others.
    pub(super) fn temporaries_of(&self, plan: &Plan) -> SmallVec<[InstId; 2]> {
        let mut found = SmallVec::<[InstId; 2]>::new();
        let (mut reads, mut next) = (&plan.reads, 0);
        loop {
            for owner in reads.iter().map(|read| self.ledger.owner[read.value]) {
                if self.place(owner) != owner && !found.contains(&owner) {
                    found.push(owner);
                }
            }
            let Some(&temporary) = found.get(next) else { return found };
            (reads, next) = (&self.ledger.plan(temporary).reads, next + 1);
        }
    }

    /// False if a temporary has a VGPR of the input that the instruction still reads, or does not write.
    pub(super) fn may_borrow_result(&self, inst: InstId) -> bool {
        let plan = self.ledger.plan(inst);
        let temporaries = self.temporaries_of(plan);
        let own = || temporaries.iter().map(|&temporary| self.ledger.plan(temporary));
        let is_borrowed = |&&value: &&ValueId| {
            let reg = self.reg(value);
            reg.is_vgpr() && self.var(value).is_pinned() && !self.temporaries.spare.contains(reg)
        };
        own().flat_map(|it| &it.writes).filter(is_borrowed).all(|&borrowed| {
            let is_there = |value: ValueId| self.var(value) == self.var(borrowed);
            let mut reads = own().chain([plan]).flat_map(|it| &it.reads).filter(|it| it.operand.is_some());
            plan.writes.iter().any(|&value| is_there(value))
                && reads.all(|read| read.value == borrowed || !is_there(read.value))
        })
    }

    /// Lets other instructions read a temporary that has been adopted.
    pub(super) fn share(&mut self, temporary: InstId) {
        let is_free = !self.var(self.ssa.insts[temporary].results.start).is_pinned();
        if let Some(&class) = self.temporaries.classes.get(&temporary).filter(|_| is_free) {
            let shared = self.temporaries.shared.entry(class).or_default();
            shared.extend((!shared.contains(&temporary)).then_some(temporary));
        }
    }

    /// The class of a value of the input, or of a temporary of one register.
    pub(super) fn class_of(&self, value: ValueId) -> Option<Id> {
        let Some(term) = self.lifted.values.get(value) else {
            let temporary = self.ledger.owner[value];
            let is_single = self.ledger.plan(temporary).writes.len() == 1;
            return self.temporaries.classes.get(&temporary).copied().filter(|_| is_single);
        };
        term.class
    }

    /// Whether a temporary overwrites SCC between `value` and `inst`.
    pub(super) fn is_scc_clobbered(&self, value: ValueId, inst: InstId) -> bool {
        let block_start = self.ssa.insts_of(self.ssa.insts[inst].block).next().unwrap_or(inst);
        let from = block_start.max(self.ledger.owner[value] + 1);
        let between = self.temporaries.scc_writers.range((from, from)..);
        between.take_while(|&&(anchor, _)| anchor <= inst).any(|&(_, writer)| self.ledger.is_alive(writer))
    }

    fn is_scc_dead_before(&self, inst: InstId) -> bool {
        let (block, scc) = (self.ssa.insts[inst].block, VarId::of(Reg::SCC));
        let last = self.ssa.insts_of(block).next_back().unwrap_or(inst);
        for later in (inst.index()..=last.index()).map(InstId::new).filter(|&it| self.ledger.is_alive(it)) {
            let plan = self.ledger.plan(later);
            if later.index() > inst.index() + SCC_REACH
                || plan.reads.iter().any(|it| self.var(it.value) == scc)
            {
                return false;
            } else if plan.writes.iter().any(|&value| self.var(value) == scc) {
                return true;
            }
        }
        let is_needed_by = |&next: &BlockId| self.function.live_in(next).iter().any(|&(var, _)| var == scc);
        !self.function.cfg.succs[block].iter().any(is_needed_by)
            && !self.ssa.live_out.iter().any(|&value| self.var(value) == scc)
    }

    fn source_of(&self, temporary: InstId) -> Source {
        let values: SmallVec<_> = self.ssa.insts[temporary].results().collect();
        Source { operand: Regs::new(self.reg(values[0]), values.len() as u8).into(), values }
    }
}

impl<'g> Planner<'_, 'g, '_> {
    /// A temporary that gives `class` as this argument.
    pub fn temporary(&mut self, arg: &Arg, class: Id) -> Option<Source> {
        let (selector, reader) = (&*self.selector, self.reader.inst);
        let is_shared = |&&temporary: &&InstId| {
            let own = &selector.ssa.insts[temporary];
            selector.is_provided_before(own.results.start, reader)
                && selector.function.masks.is_subset(selector.ssa.insts[reader].exec, own.exec)
        };
        let mut shared = selector.temporaries.shared.get(&class).into_iter().flatten().rev().take(DEPTH);
        if let Some(&temporary) = shared.find(is_shared).filter(|_| !arg.scalar) {
            return Some(selector.source_of(temporary));
        }
        let key = (class, arg.scalar, arg.lane_mask);
        if let Some((_, known)) = self.drawn_up.iter().find(|(other, _)| *other == key) {
            return known.clone();
        }
        let is_shunned =
            |inst: InstId| selector.lifted.insts[inst].results.iter().any(|&(_, own)| own == class);
        if self.depth == DEPTH
            || self.drawn_up.len() == MOST_DRAWN_UP
            || arg.sort == Sort::Bit
            || is_shunned(reader)
            || self.reader.shunned.is_some_and(is_shunned)
        {
            return None;
        }
        // While its arguments are looked for, the class itself counts as not to be had.
        let at = self.drawn_up.len();
        self.drawn_up.push((key, None));
        self.depth += 1;
        let nodes = self.selector.graph[class].nodes.iter().take(NODES);
        let ways: SmallVec<[_; 4]> = nodes.filter_map(|node| self.compute(arg, node)).collect();
        let cheapest = ways.into_iter().min_by_key(|plan| self.price_with_temporaries(plan));
        let source = match cheapest {
            Some(plan) => self.add_temporary(plan, Some(class), None),
            None if arg.sort == Sort::Wide => self.pair_of_temporaries(arg, class),
            None => self.half_of_temporary(arg, class),
        };
        self.depth -= 1;
        self.drawn_up[at].1 = source.clone();
        source
    }

    /// An SGPR with a constant, for an instruction that has no room for the literal.
    pub fn constant_in_register(&mut self, bits: u64) -> Option<Source> {
        let regs = self.name_for(false, 1)?;
        let inst =
            Inst::build(self.target(), Op::move_to(regs), &[regs.into(), Source::constant(bits).operand])?;
        let price = self.selector.price(self.reader.inst, &inst, &[]);
        self.add_temporary(Plan { code: Code::New(inst.into()), price, ..Plan::default() }, None, None)
    }

    /// A 64-bit argument from one instruction for each half. That pays only on the scalar unit, or in place of
    /// the slowest instructions.
    fn pair_of_temporaries(&mut self, wide: &Arg, class: Id) -> Option<Source> {
        let (graph, machine) = (self.selector.graph, self.selector.machine(self.reader.inst));
        let is_slow =
            self.selector.code(self.reader.inst).is_some_and(|inst| machine.work(inst) == Work::F64);
        let (low, high) = halves(graph, class).filter(|_| !wide.lane_mask && (wide.scalar || is_slow))?;
        let (arg, regs) = (Arg { sort: Sort::Word, ..*wide }, self.name_for(!wide.scalar, 2)?);
        self.names_taken.insert(regs);
        let (plan, node) = self.half_of_pair(&arg, low, regs.first)?;
        let low = self.add_temporary(plan, None, Some(regs.first.into()))?.values[0];
        // The high half may read the carry of the low one. Then no other temporary may come between the two.
        let carry = node.and_then(|node| match node.head {
            Head::Op(op, _) => graph.lookup(Node::new(Head::Op(op, Output::Scc), node.args.iter().copied())),
            _ => None,
        });
        let depth = self.depth;
        if let Some(carry) = carry {
            (self.carry, self.depth) = (Some((carry, low)), DEPTH);
        }
        let found = self.half_of_pair(&arg, high, regs.first.offset(1));
        (self.carry, self.depth) = (None, depth);
        let high = self.add_temporary(found?.0, None, Some(regs.first.offset(1).into()))?.values[0];
        let (low_var, high_var) = (self.selector.var(low), self.selector.var(high));
        self.selector.function.variables.join(low_var, high_var);
        Some(Source { operand: regs.into(), values: [low, high].into_iter().collect() })
    }

    /// The cheapest instruction that puts `class` into a register like `reg`, and the node that it computes.
    fn half_of_pair(&mut self, arg: &Arg, class: Id, reg: Reg) -> Option<(Plan, Option<&'g Node>)> {
        let (graph, mut ways) = (self.selector.graph, Vec::new());
        for source in self.selector.sources(self.reader, arg, class) {
            let mut reads = source.values.iter().map(|&value| Read { value, operand: Some(1) }).collect();
            let inst = self.encode(
                Op::move_to(reg.into()),
                &[Regs::from(reg).into(), source.operand],
                &[],
                &mut reads,
            );
            ways.extend(inst.and_then(|inst| self.plan_of_temporary(inst, reads)).map(|plan| (plan, None)));
        }
        for node in graph[class].nodes.iter().take(NODES) {
            let fits = |plan: &Plan| matches!(&plan.code, Code::New(inst) if (inst.unit() == Unit::Valu) == reg.is_vector());
            ways.extend(self.compute(arg, node).filter(fits).map(|plan| (plan, Some(node))));
        }
        // A scalar sum that leaves a carry serves the high half too.
        let lacks_carry = |node: Option<&Node>| {
            !node.is_some_and(|node| matches!(node.head, Head::Op(op, _) if graph.lookup(Node::new(Head::Op(op, Output::Scc), node.args.iter().copied())).is_some()))
        };
        ways.into_iter().min_by_key(|(plan, node)| (lacks_carry(*node), self.price_with_temporaries(plan)))
    }

    fn half_of_temporary(&mut self, arg: &Arg, class: Id) -> Option<Source> {
        let graph = self.selector.graph;
        let node = graph[class].nodes.iter().find(|node| matches!(node.head, Head::Lo | Head::Hi))?;
        let wide =
            self.temporary(&Arg { sort: Sort::Wide, lane_mask: false, ..*arg }, graph.find(node.args[0]))?;
        let value = wide.values[usize::from(node.head == Head::Hi)];
        Some(Source {
            operand: Regs::from(self.selector.reg(value)).into(),
            values: [value].into_iter().collect(),
        })
    }

    fn price_with_temporaries(&self, plan: &Plan) -> i64 {
        let ledger = &self.selector.ledger;
        let new = self.selector.temporaries_of(plan).into_iter().filter(|&it| !ledger.is_alive(it));
        plan.price + new.map(|it| ledger.plan(it).price).sum::<i64>()
    }

    /// The cheapest instruction for a node, whose result does not have its values yet.
    fn compute(&mut self, wanted: &Arg, node: &Node) -> Option<Plan> {
        let Head::Op(op, Output::Value) = node.head else { return None };
        let (target, reader) = (self.target(), self.reader.inst);
        let signature = self.selector.machine(reader).engine.signature(op)?;
        let is_valu = op.forms(target).first()?.unit == Unit::Valu;
        let is_vector = is_valu && !signature.value_is_mask;
        if op.is_move()
            || signature.value != wanted.sort
            || signature.args.iter().any(|arg| Some(arg.place) == signature.value_at || (arg.place == Place::Scc && self.carry.is_none()))
            || (is_vector && wanted.scalar)
            // A compare leaves its condition in the active lanes alone.
            || (signature.value_is_mask && !wanted.lane_mask)
            || (signature.scc.is_some() && !self.selector.is_scc_dead_before(reader))
        {
            return None;
        }
        let choices = self.choices(signature, node, None)?;
        let regs = self.name_for(is_vector, if signature.value == Sort::Wide { 2 } else { 1 })?;
        let plan = |picked: SmallVec<[&Source; 4]>| {
            let (operands, mut reads) =
                arrange(signature, regs, self.selector.temporaries.carry_sink, &picked);
            self.plan_of_temporary(self.encode(op, &operands, &[], &mut reads)?, reads)
        };
        combinations(&choices).filter_map(plan).min_by_key(|plan| plan.price)
    }

    /// `None` unless all that the instruction reads is there.
    fn plan_of_temporary(&self, inst: Inst, reads: Reads) -> Option<Plan> {
        let (selector, reader) = (&*self.selector, self.reader.inst);
        // A reader may have the layers of a variable that an instruction before it does not see.
        let is_there = |read: &Read| {
            self.is_drawn_up(read.value)
                || (selector.survives(read.value, reader) && selector.covers(reader, read.value))
        };
        let is_pinned = selector.pressure.is_some() && pins_operands(self.target(), &inst);
        let price = selector.price(reader, &inst, &reads);
        (!is_pinned && reads.iter().all(is_there)).then(|| Plan {
            code: Code::New(inst.into()),
            reads,
            price,
            ..Plan::default()
        })
    }

    fn is_drawn_up(&self, value: ValueId) -> bool {
        value.index() >= self.selector.lifted.values.len()
    }

    /// Registers that no other temporary of this instruction has.
    fn name_for(&self, is_vector: bool, len: u8) -> Option<Regs> {
        if is_vector && self.selector.pressure.is_some() {
            let turn = 2 * (self.selector.ssa.insts.len() % 32) as u16;
            return Some(Regs::new(Reg::vgpr(FIRST_NAME + turn), len));
        }
        let names = self.selector.temporaries.spare.aligned_runs(len);
        let names = names.filter(|regs| if is_vector { regs.first.is_vgpr() } else { regs.first.is_sgpr() });
        let free = names.filter(|&regs| !self.names_taken.contains_any(regs));
        // Neighbours take turns, so that they need not wait for each other.
        let spare = free.take(1 + self.reader.inst.index() % SCALAR_TURNS).last();
        spare.or_else(|| self.result_register().filter(|_| is_vector && len == 1))
    }

    /// The VGPR that the reader is about to overwrite. [`Selector::may_borrow_result`] tells whether a plan
    /// can do without what it held.
    fn result_register(&self) -> Option<Regs> {
        let regs = Regs::from(self.selector.reg(*self.results.first()?));
        let is_term = self.selector.lifted.insts[self.reader.inst].is_term;
        (is_term && regs.first.is_vgpr()).then_some(regs)
    }

    fn add_temporary(&mut self, mut plan: Plan, class: Option<Id>, name: Option<Regs>) -> Option<Source> {
        let Code::New(inst) = &mut plan.code else { unreachable!("a temporary is a new instruction") };
        // The arguments of another node may have taken the name since.
        let old = inst.operands[0].regs().expect("a term's value is its first operand");
        let regs = name.or_else(|| self.name_for(old.first.is_vector(), old.len))?;
        inst.operands[0] = Operand { value: crate::asm::Value::Regs(regs), ..inst.operands[0].clone() };
        self.names_taken.insert(regs);

        let (selector, anchor) = (&mut *self.selector, self.reader.inst);
        let (id, own) = (selector.ssa.insts.next_idx(), selector.ssa.insts[anchor].clone());
        let is_free = regs.first.is_vector() && selector.pressure.is_some();
        // What the other lanes of a reader's result register hold may still be needed.
        let is_borrowed =
            regs.first.is_vector() && !is_free && !selector.temporaries.spare.contains(regs.first);
        let mask = if regs.first.is_vector() { own.exec } else { MaskId::ALL };
        let start = selector.ssa.values.next_idx();
        for reg in regs.iter() {
            let var = if is_free { selector.function.variables.add(reg) } else { VarId::of(reg) };
            plan.writes.push(selector.ssa.values.push(Value {
                var,
                reg,
                inst: id,
                mask,
                prev: None,
                keeps_old: is_borrowed,
            }));
            selector.readers.push(SmallVec::new());
        }
        if let [low, high] = plan.writes[..] {
            let (low, high) = (selector.var(low), selector.var(high));
            selector.function.variables.join(low, high);
        }
        if inst.writes().any(|regs| regs.first == Reg::SCC) {
            selector.temporaries.scc_writers.insert((anchor, id));
        }
        selector.temporaries.classes.extend(class.map(|class| (id, class)));
        let results = start..selector.ssa.values.next_idx();
        selector.ssa.insts.push(Instruction { origin: Origin::Before(anchor), results, ..own });
        plan.provides = plan.writes.clone();
        selector.ledger.add(plan);
        Some(selector.source_of(id))
    }

    /// The sources for an argument, or failing those a temporary.
    pub fn sources_or_temporary(&mut self, arg: &Arg, class: Id) -> Sources {
        if let Some((carry, maker)) = self.carry.filter(|_| arg.place == Place::Scc) {
            let source =
                Source { operand: Regs::from(Reg::SCC).into(), values: [maker].into_iter().collect() };
            return (carry == class).then_some(source).into_iter().collect();
        }
        let sources = self.sources_at_hand(arg, class);
        if !sources.is_empty() {
            return sources;
        }
        let mut ways =
            std::iter::once((class, false, false)).chain(self.selector.under_modifiers(arg, class));
        ways.find_map(|(class, neg, abs)| Some(self.temporary(arg, class)?.modified(neg, abs)))
            .into_iter()
            .collect()
    }

    /// The registers and constants that give `class` as this argument, with or without modifiers.
    fn sources_at_hand(&mut self, arg: &Arg, class: Id) -> Sources {
        // The nodes of a class mostly have the same few arguments, in other places.
        let key = (class, Arg { place: Place::Operand(0), ..*arg });
        if let Some((_, known)) = self.at_hand.iter().find(|(other, _)| *other == key) {
            return known.clone();
        }
        let mut sources = self.selector.sources(self.reader, arg, class);
        for (class, neg, abs) in self.selector.under_modifiers(arg, class) {
            let plain = self.selector.sources(self.reader, arg, class);
            sources.extend(plain.into_iter().map(|source| source.modified(neg, abs)));
        }
        self.at_hand.push((key, sources.clone()));
        sources
    }
}
