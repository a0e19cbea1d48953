//! Where an instruction can get the value of a class.

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ledger::Ledger;
use crate::asm::{Operand, Value};
use crate::cfg::{MaskId, Masks};
use crate::egraph::{DefId, Lifted, SlotId, halves};
use crate::isa::{Reg, Regs};
use crate::rules::{Arg, Facts, Head, Sort};

/// An operand, and the definitions that it reads.
#[derive(Clone, Debug)]
pub struct Source {
    pub operand: Operand,
    pub defs: SmallVec<[DefId; 2]>,
}

pub type Sources = SmallVec<[Source; 3]>;

/// How many of a class's latest holders are looked at, and how many are offered.
const HOLDERS: usize = 8;
const OFFERED: usize = 3;
/// A value that was overwritten more often than this is not worth a trial.
const OVERWRITES: usize = 3;

/// The definitions that hold each class, in order.
pub struct Holders<'a> {
    lifted: &'a Lifted,
    masks: &'a Masks,
    by_class: FxHashMap<Id, SmallVec<[DefId; 2]>>,
    by_condition: FxHashMap<Id, SmallVec<[DefId; 2]>>,
}

/// Who is asking, and what it may not use.
#[derive(Clone, Copy)]
pub struct Reader<'l> {
    pub ledger: &'l Ledger<'l>,
    pub slot: SlotId,
    pub mask: MaskId,
    /// A slot that is being done away with.
    pub shunned: Option<SlotId>,
}

impl<'a> Holders<'a> {
    pub fn new(lifted: &'a Lifted, masks: &'a Masks) -> Holders<'a> {
        let mut holders =
            Holders { lifted, masks, by_class: FxHashMap::default(), by_condition: FxHashMap::default() };
        for (id, def) in (0..).zip(&lifted.defs) {
            let whole = def.whole.filter(|&class| Some(class) != def.class);
            def.class
                .into_iter()
                .chain(whole)
                .for_each(|class| holders.by_class.entry(class).or_default().push(id));
            def.condition
                .into_iter()
                .for_each(|(class, _)| holders.by_condition.entry(class).or_default().push(id));
        }
        holders
    }

    /// Whether the class is a constant, or has more than one holder.
    pub fn has_alternative(&self, class: Id) -> bool {
        Facts::constant(&self.lifted.graph, class).is_some()
            || self.by_class.get(&class).is_some_and(|defs| defs.len() > 1)
    }

    /// The operands that give `class` as this argument, source modifiers included.
    pub fn of_argument(&self, reader: Reader, arg: &Arg, class: Id) -> Sources {
        let mut sources = self.plain(reader, arg, class);
        if arg.sort != Sort::Word || arg.scalar || arg.register_only || !sources.is_empty() {
            return sources;
        }
        let graph = &self.lifted.graph;
        let under = |class: Id, head: Head| {
            graph[class].nodes.iter().find(|node| node.head == head).map(|node| node.args[0])
        };
        let negated = under(class, Head::Neg);
        let inner = [
            (negated, true, false),
            (under(class, Head::Abs), false, true),
            (negated.and_then(|it| under(it, Head::Abs)), true, true),
        ];
        for (class, neg, abs) in inner {
            for source in class.into_iter().flat_map(|class| self.plain(reader, arg, graph.find(class))) {
                sources.push(Source { operand: Operand { neg, abs, ..source.operand }, ..source });
            }
        }
        sources
    }

    fn plain(&self, reader: Reader, arg: &Arg, class: Id) -> Sources {
        let graph = &self.lifted.graph;
        let mut sources = match arg.sort {
            Sort::Wide => {
                halves(graph, class).map_or_else(Sources::new, |(low, high)| self.of_pair(reader, low, high))
            }
            _ => self.of_word(reader, class, arg.sort == Sort::Bit),
        };
        sources.retain(|source| {
            source.operand.regs().is_some_and(|regs| !(arg.scalar && regs.first.is_vector()))
        });
        let constant =
            Facts::wide_constant(graph, class).filter(|_| arg.sort != Sort::Bit && !arg.register_only);
        sources.extend(
            constant.map(|bits| Source { operand: Operand::new(Value::Bits(bits)), defs: SmallVec::new() }),
        );
        for def in self.latest(&self.by_condition, reader, class).filter(|_| arg.lane_mask) {
            let held = &self.lifted.defs[def as usize];
            let defs: SmallVec<[DefId; 2]> = (def..=def + DefId::from(arg.sort == Sort::Wide)).collect();
            let agrees = held.condition.is_some_and(|(_, valid)| self.masks.is_subset(reader.mask, valid));
            if agrees && defs.iter().all(|&def| self.is_usable(reader, def)) {
                sources.push(Source { operand: Regs::new(held.reg, defs.len() as u8).into(), defs });
            }
        }
        sources
    }

    /// The registers that hold a 32-bit class, or SCC if it is `in_scc`; the oldest first.
    pub fn of_word(&self, reader: Reader, class: Id, in_scc: bool) -> Sources {
        let defs =
            self.latest(&self.by_class, reader, class).filter(|&def| (self.reg(def) == Reg::SCC) == in_scc);
        let source = |def| Source {
            operand: Regs::from(self.reg(def)).into(),
            defs: self.layers(reader, def).collect(),
        };
        let mut sources: Sources = defs.filter(|&def| self.holds(reader, def, class)).map(source).collect();
        // The oldest holders are the likeliest to stay, and the newest is the one in use.
        while sources.len() > OFFERED {
            sources.remove(sources.len() - 2);
        }
        sources
    }

    /// The pairs of registers that hold these halves.
    pub fn of_pair(&self, reader: Reader, low: Id, high: Id) -> Sources {
        let usable = |class| {
            self.latest(&self.by_class, reader, class).filter(move |&def| self.holds(reader, def, class))
        };
        let pair = |low: DefId| {
            let high = usable(high).filter(|&high| self.reg(high) == self.reg(low).offset(1)).last()?;
            Some(Source {
                operand: Regs::new(self.reg(low), 2).into(),
                defs: self.layers(reader, low).chain(self.layers(reader, high)).collect(),
            })
        };
        usable(low).filter(|&def| self.reg(def) != Reg::SCC).filter_map(pair).take(OFFERED).collect()
    }

    /// An earlier definition of the same register that already has the value of `def`.
    pub fn earlier_twin(&self, reader: Reader, def: DefId) -> Option<DefId> {
        let defs = &self.lifted.defs;
        let own = &defs[def as usize];
        let earlier = std::iter::successors(own.prev, |&def| defs[def as usize].prev).take(OVERWRITES + 1);
        let reader = Reader { mask: own.mask, ..reader };
        earlier
            .filter(|&def| self.is_usable(reader, def))
            .find(|&def| own.class.is_some_and(|class| self.covers(reader, def, class)))
    }

    fn reg(&self, def: DefId) -> Reg {
        self.lifted.defs[def as usize].reg
    }

    fn latest<'m>(
        &self,
        index: &'m FxHashMap<Id, SmallVec<[DefId; 2]>>,
        reader: Reader,
        class: Id,
    ) -> impl Iterator<Item = DefId> + use<'m> {
        let defs = index.get(&class).map_or(&[][..], |defs| defs);
        let first_own = self.lifted.slots[reader.slot as usize].defs.start;
        let end = defs.partition_point(|&def| def < first_own);
        defs[end.saturating_sub(HOLDERS)..end].iter().copied()
    }

    /// Whether the definition wrote every lane that the reader has active.
    pub fn reaches(&self, reader: Reader, def: DefId) -> bool {
        self.masks.is_subset(reader.mask, self.lifted.defs[def as usize].mask)
    }

    fn covers(&self, reader: Reader, def: DefId, class: Id) -> bool {
        self.lifted.defs[def as usize].class == Some(class) && self.reaches(reader, def)
    }

    /// The definitions that reading the register of `def` depends on.
    fn layers<'r>(&'r self, reader: Reader<'r>, def: DefId) -> impl Iterator<Item = DefId> + 'r {
        let is_alone = self.reaches(reader, def);
        let reads = if is_alone { &[][..] } else { &reader.ledger.plan(reader.slot).reads[..] };
        let others = reads
            .iter()
            .map(|read| read.def)
            .filter(move |&other| other != def && self.reg(other) == self.reg(def));
        std::iter::once(def).chain(others)
    }

    fn holds(&self, reader: Reader, def: DefId, class: Id) -> bool {
        let reg = self.reg(def);
        // Special registers have hazards of their own as operands, so they get no new readers.
        let is_ordinary =
            reg.is_sgpr() || reg.is_vcc() || reg == Reg::SCC || (reg.is_vgpr() && reg.number() < 256);
        let is_in_use = || {
            reader.ledger.plan(reader.slot).reads.iter().any(|read| read.def == def && read.operand.is_some())
        };
        let is_scalar_work = || {
            reg.is_exec()
                && reader
                    .ledger
                    .plan(reader.slot)
                    .inst
                    .as_ref()
                    .is_some_and(|inst| inst.unit() == crate::isa::Unit::Salu)
        };
        // A value that several writes make up is only where the reader has it already.
        let is_layered = || {
            self.lifted.defs[def as usize].whole == Some(class)
                && self.layers(reader, def).max() == Some(def)
                && is_in_use()
                && !self.reaches(reader, def)
        };
        (self.covers(reader, def, class) || is_layered())
            && (is_ordinary || is_in_use() || is_scalar_work())
            && self.is_usable(reader, def)
    }

    /// Whether the definition is there, or might be if its overwriters died.
    fn is_usable(&self, reader: Reader, def: DefId) -> bool {
        let ledger = reader.ledger;
        ledger.is_provided_before(def, reader.slot)
            && (reader.shunned.is_none() || ledger.owner[def as usize] != reader.shunned)
            && ledger.successors(def, reader.slot).nth(OVERWRITES).is_none()
    }
}
