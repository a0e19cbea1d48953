//! The register file during lifting: reads give terms, and writes record definitions.

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::block::{Def, DefId, Read, SlotId, visible_defs};
use super::numbering::{Known, Number, Numbering};
use super::oracle::Oracle;
use crate::cfg::{MaskFact, MaskId, MaskState};
use crate::isa::{Reg, RegSet, Regs, Target};
use crate::rules::{Engine, Facts, Graph, Head, MaskOp, Node, Output, Sort};

/// A class of the block's graph, with the number that it has across blocks.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub class: Id,
    pub number: Number,
}

/// How an operand is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lanes {
    /// Each lane of the mask reads its own lane.
    Own(MaskId),
    /// Each lane of the mask reads its own bit of a scalar.
    Bit(MaskId),
    Any,
}

/// What only lifting needs to know about a [`Def`].
#[derive(Clone, Copy)]
struct Detail {
    known: Known,
    /// The 64-bit value that this is the low half of, if the next definition is its high half.
    wide: Option<Term>,
    condition: Option<Term>,
    /// EXEC when it was written.
    exec: Option<Term>,
}

/// How many `write`s deep a register's older lanes are spelled out.
const WRITE_DEPTH: u32 = 3;

pub struct Registers<'a> {
    pub target: Target,
    pub engine: &'a Engine,
    pub numbering: &'a mut Numbering,
    pub oracle: Oracle<'a>,
    pub graph: Graph,
    pub defs: Vec<Def>,
    pub current: Vec<DefId>,
    /// What the instruction in hand has read so far.
    pub reads: SmallVec<[Read; 6]>,
    details: Vec<Detail>,
    classes: FxHashMap<Number, Id>,
}

impl<'a> Registers<'a> {
    pub fn new(
        target: Target,
        engine: &'a Engine,
        numbering: &'a mut Numbering,
        oracle: Oracle<'a>,
        entry: &[Known],
    ) -> Self {
        let def = |(&reg, known): (&Reg, &Known)| Def {
            reg,
            slot: None,
            prev: None,
            next: None,
            class: None,
            mask: known.mask,
            condition: None,
            whole: None,
            is_copy: false,
        };
        Registers {
            defs: numbering.regs.iter().zip(entry).map(def).collect(),
            current: (0..entry.len() as DefId).collect(),
            details: entry
                .iter()
                .map(|&known| Detail { known, wide: None, condition: None, exec: None })
                .collect(),
            target,
            engine,
            numbering,
            oracle,
            graph: engine.graph(),
            reads: SmallVec::new(),
            classes: FxHashMap::default(),
        }
    }

    pub fn term(&mut self, head: Head, args: &[Term]) -> Term {
        let class = self.graph.add(Node::new(head, args.iter().map(|arg| arg.class)));
        let number = self.numbering.of_term(head, args.iter().map(|arg| arg.number).collect());
        let known = *self.classes.entry(number).or_insert(class);
        if known != class {
            self.graph.union(known, class);
        }
        Term { class, number }
    }

    pub fn mask_term(&mut self, op: MaskOp, args: &[Term]) -> Term {
        self.term(Head::Op(self.engine.mask_op(op), Output::Value), args)
    }

    pub fn constant(&mut self, bits: u64, sort: Sort) -> Term {
        let low = self.term(Head::Const(bits as u32), &[]);
        if sort != Sort::Wide {
            return low;
        }
        let high = self.term(Head::Const((bits >> 32) as u32), &[]);
        self.term(Head::Pair, &[low, high])
    }

    pub fn fresh(&mut self) -> Term {
        let number = self.numbering.fresh();
        self.leaf(number)
    }

    fn leaf(&mut self, number: Number) -> Term {
        let graph = &mut self.graph;
        let class =
            *self.classes.entry(number).or_insert_with(|| graph.add(Node::new(Head::Opaque(number), [])));
        Term { class, number }
    }

    pub fn def_of(&self, reg: Reg) -> DefId {
        self.current[self.numbering.place(reg).expect("the numbering has every register that is named")]
    }

    /// What a definition holds in the lanes of its mask.
    fn value(&mut self, def: DefId) -> Term {
        let known = self.details[def as usize].known;
        if let Some(class) = self.defs[def as usize].class {
            return Term { class, number: known.number };
        }
        let term = match known.constant {
            Some(bits) => self.constant(bits.into(), Sort::Word),
            None => self.leaf(known.number),
        };
        self.defs[def as usize].class = Some(term.class);
        term
    }

    /// What a register holds in every lane, once `def` is written.
    pub fn whole(&mut self, def: DefId) -> Term {
        self.whole_within(def, WRITE_DEPTH)
    }

    fn whole_within(&mut self, id: DefId, depth: u32) -> Term {
        let (def, exec) = (&self.defs[id as usize], self.details[id as usize].exec);
        if def.mask == MaskId::ALL {
            return self.value(id);
        }
        let older = visible_defs(&self.defs, self.oracle.masks, id, MaskId::ALL, None).nth(1);
        let term = match (exec, older, def.whole) {
            (Some(exec), Some(older), _) if depth > 0 => {
                let args = [exec, self.value(id), self.whole_within(older, depth - 1)];
                self.term(Head::Write, &args)
            }
            (.., Some(class)) => Term { class, number: self.numbering.fresh() },
            _ => self.fresh(),
        };
        self.defs[id as usize].whole = Some(term.class);
        term
    }

    /// Notes that the instruction in hand depends on the register, without building a term.
    pub fn depend_on(&mut self, reg: Reg, lanes: Lanes, operand: Option<u8>) {
        let mask = if let Lanes::Own(mask) = lanes { mask } else { MaskId::ALL };
        let defs = visible_defs(&self.defs, self.oracle.masks, self.def_of(reg), mask, None);
        self.reads.extend(defs.map(|def| Read { def, operand }));
    }

    /// The term for one or two registers, as a reader of `lanes` sees them.
    pub fn read(&mut self, regs: Regs, lanes: Lanes, operand: Option<u8>) -> Term {
        regs.iter().for_each(|reg| self.depend_on(reg, lanes, operand));
        self.peek(regs, lanes)
    }

    /// The same, for a look that is no dependence.
    pub fn peek(&mut self, regs: Regs, lanes: Lanes) -> Term {
        let low = self.def_of(regs.first);
        let high = (regs.len == 2).then(|| self.def_of(regs.first.offset(1)));
        let (masks, def, detail) = (self.oracle.masks, &self.defs[low as usize], self.details[low as usize]);
        let is_one_result =
            high.map_or(detail.wide.is_none(), |high| high == low + 1 && detail.wide.is_some());
        let covers = |def: &Def| {
            masks.is_subset(if let Lanes::Own(mask) = lanes { mask } else { MaskId::ALL }, def.mask)
        };
        if let (Lanes::Bit(mask), Some(condition), Some((_, valid))) =
            (lanes, detail.condition, def.condition)
            && is_one_result
            && masks.is_subset(mask, valid)
        {
            return condition;
        }
        if let Some(wide) = detail.wide.filter(|_| is_one_result && covers(def)) {
            return wide;
        }
        let mut half =
            |def: DefId| if covers(&self.defs[def as usize]) { self.value(def) } else { self.whole(def) };
        match (half(low), high.map(half)) {
            (low, Some(high)) => self.term(Head::Pair, &[low, high]),
            (low, None) => low,
        }
    }

    /// Records that `slot` leaves `term` in one or two registers, or something unknown in any number.
    /// A vector result is written under `exec`, or else in all lanes.
    pub fn write(&mut self, slot: SlotId, regs: Regs, term: Option<Term>, exec: Option<(MaskId, Term)>) {
        let exec = exec.filter(|_| regs.first.is_vector());
        for (reg, head) in regs.iter().zip([Head::Lo, Head::Hi].into_iter().cycle()) {
            let part = term.map(|term| if regs.len == 1 { term } else { self.term(head, &[term]) });
            let (id, prev) = (self.defs.len() as DefId, self.def_of(reg));
            let mask = exec.map_or(MaskId::ALL, |(mask, _)| mask);
            let age = self.numbering.fresh();
            self.defs[prev as usize].next = Some(id);
            self.defs.push(Def {
                reg,
                slot: Some(slot),
                prev: Some(prev),
                next: None,
                class: part.map(|part| part.class),
                mask,
                condition: None,
                whole: None,
                is_copy: false,
            });
            self.details.push(Detail {
                known: Known {
                    number: part.map_or(age, |part| part.number),
                    constant: None,
                    mask,
                    age,
                    looped: false,
                },
                wide: term.filter(|_| regs.len == 2 && reg == regs.first),
                condition: None,
                exec: exec.map(|(_, term)| term),
            });
            self.numbering.place(reg).into_iter().for_each(|place| self.current[place] = id);
        }
    }

    /// Says that the mask just written to `regs` agrees with `condition` in the lanes of `valid`.
    pub fn note_condition(&mut self, regs: Regs, condition: Term, valid: MaskId) {
        let def = self.def_of(regs.first) as usize;
        self.defs[def].condition = Some((condition.class, valid));
        self.details[def].condition = Some(condition);
    }

    fn mask_leaf(&mut self, mask: MaskId) -> Term {
        if mask == MaskId::ALL {
            return self.constant(self.oracle.all_lanes, Sort::of_mask(self.target.wave));
        }
        self.oracle.tags.insert(mask.number(), MaskFact::Exactly(mask));
        let leaf =
            Term { class: self.graph.add(Node::new(Head::Opaque(mask.number()), [])), number: mask.number() };
        self.classes.entry(leaf.number).or_insert(leaf.class);
        leaf
    }

    /// Tells the graph what is known about the masks that registers bring into the block.
    ///
    /// A value that has come round a loop must be in `live`. The block that wrote it is selected before
    /// this one, and would not learn of a new reader.
    pub fn import_masks(&mut self, state: &MaskState, live: &RegSet) {
        for place in 0..self.numbering.regs.partition_point(|&reg| reg < Reg::SCC) {
            let regs = Regs::new(self.numbering.regs[place], self.target.wave.dwords());
            let is_doomed = |reg| self.details[self.def_of(reg) as usize].known.looped && !live.contains(reg);
            if regs.iter().any(|reg| self.numbering.place(reg).is_none() || is_doomed(reg)) {
                continue;
            }
            let same = match state.fact(regs.first) {
                MaskFact::Exactly(MaskId::ALL) | MaskFact::Empty => continue,
                MaskFact::Exactly(mask) => self.mask_leaf(mask),
                MaskFact::RestOf(mask) => {
                    let args = [self.mask_leaf(self.oracle.masks.parent(mask)), self.mask_leaf(mask)];
                    self.mask_term(MaskOp::AndN2, &args)
                }
                fact => {
                    self.tag(regs, fact);
                    continue;
                }
            };
            let held = self.peek(regs, Lanes::Any);
            self.graph.union(held.class, same.class);
            self.tag(regs, state.fact(regs.first));
        }
    }

    /// Files a fact about the mask in `regs` for the guards of rules.
    pub fn tag(&mut self, regs: Regs, fact: MaskFact) {
        if fact != MaskFact::Within(MaskId::ALL) {
            let (held, tag) = (self.peek(regs, Lanes::Any), self.fresh());
            self.oracle.tags.insert(tag.number, fact);
            self.graph.union(held.class, tag.class);
        }
    }

    /// After saturation: finds the values on entry that the block computes again, makes classes
    /// canonical, and returns what each register holds at the exit.
    pub fn settle(&mut self) -> Vec<Known> {
        let graph = &self.graph;
        let mut oldest: FxHashMap<Id, (u32, DefId)> = FxHashMap::default();
        for (id, (def, detail)) in (0..).zip(self.defs.iter_mut().zip(&self.details)) {
            let by_number = || self.classes.get(&detail.known.number).copied();
            let by_bits = || graph.lookup(Node::new(Head::Const(detail.known.constant?), []));
            def.class = def.class.or_else(by_bits).or_else(by_number).map(|class| graph.find(class));
            def.whole = def.whole.map(|class| graph.find(class));
            def.condition = def.condition.map(|(class, mask)| (graph.find(class), mask));
            if let Some(class) = def.class {
                let first = oldest.entry(class).or_insert((detail.known.age, id));
                *first = (detail.known.age, id).min(*first);
            }
        }
        for (id, def) in (0..).zip(&mut self.defs[..self.current.len()]) {
            def.is_copy = def.class.is_some_and(|class| oldest[&class].1 != id);
        }
        let exit = |&id: &DefId| {
            let (def, known) = (&self.defs[id as usize], self.details[id as usize].known);
            let Some(class) = def.class.filter(|_| def.slot.is_some()) else { return known };
            let constant = Facts::constant(graph, class);
            let number = match constant {
                Some(bits) => self.numbering.of_term(Head::Const(bits), SmallVec::new()),
                None => self.details[oldest[&class].1 as usize].known.number,
            };
            Known { number, constant, ..known }
        };
        self.current.iter().map(exit).collect()
    }
}
