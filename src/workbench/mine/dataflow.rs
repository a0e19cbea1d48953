//! The integer instructions of a block, as the terms that rules would see, and who reads each.
//!
//! This only says where to look. Whatever it gets wrong costs a proof or a measurement, and nothing else.

use egg::Id;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::catalog::Catalog;
use crate::asm::{Inst, Operand, Part, Value};
use crate::isa::{Reg, RegSet, Regs};
use crate::rules::{Arg, Engine, Facts, Graph, Head, Node, Output, Place, Scc, Signature, Sort};

/// An instruction, or one half of a pair.
#[derive(Default)]
pub struct Instruction {
    pub price: u64,
    pub args: SmallVec<[Id; 3]>,
    /// The later instructions that read it.
    pub readers: SmallVec<[usize; 2]>,
    pub is_live_out: bool,
    /// Those of its results that are read. A compare's is its condition.
    pub needed: SmallVec<[Id; 2]>,
}

/// What a register holds.
#[derive(Clone, Copy, Default)]
struct Held {
    value: Option<Id>,
    /// For a compare's result, while EXEC stays as it was.
    condition: Option<Id>,
    /// The instruction that wrote it, and which of its results that is.
    writer: Option<(usize, Option<Id>)>,
}

pub struct Dataflow<'a> {
    pub catalog: &'a Catalog,
    engine: &'a Engine,
    /// It is never saturated: it only shares equal terms, and tracks known bits.
    pub graph: Graph,
    pub insts: Vec<Instruction>,
    /// How each value is made, and by which instruction. A pair has none.
    pub makers: FxHashMap<Id, (Node, Option<usize>)>,
    pub masks: FxHashSet<Id>,
    pub scalars: FxHashSet<Id>,
    /// The values that EXEC has had.
    pub execs: FxHashSet<Id>,
    held: FxHashMap<Reg, Held>,
}

/// A result on its way to its registers.
struct Written {
    regs: Regs,
    value: Id,
    condition: Option<Id>,
}

impl<'a> Dataflow<'a> {
    pub fn new(catalog: &'a Catalog, engine: &'a Engine, insts: &[Inst], live_out: &RegSet) -> Dataflow<'a> {
        let (makers, masks, scalars, execs, held) = Default::default();
        let (graph, all) = (engine.graph(), Vec::new());
        let mut flow = Dataflow { catalog, engine, graph, insts: all, makers, masks, scalars, execs, held };
        for inst in insts {
            // Both halves of a pair read before either writes.
            let halves: Vec<Inst> = inst.halves().map(|half| Inst { dual: None, ..half.clone() }).collect();
            let results: Vec<_> = halves.iter().map(|half| flow.compute(half)).collect();
            halves.iter().zip(results).for_each(|(half, (at, results))| flow.write(at, half, &results));
        }
        for reg in live_out.iter() {
            if let Some(writer) = flow.need(reg) {
                writer.is_live_out = true;
            }
        }
        flow
    }

    /// Notes that the register is read, and gives its writer.
    fn need(&mut self, reg: Reg) -> Option<&mut Instruction> {
        let (at, result) = self.held.get(&reg)?.writer?;
        let writer = &mut self.insts[at];
        writer.needed.extend(result.filter(|result| !writer.needed.contains(result)));
        Some(writer)
    }

    /// Adds the instruction. It has no results unless it is a term.
    fn compute(&mut self, inst: &Inst) -> (usize, Vec<Written>) {
        let at = self.insts.len();
        for reg in inst.reads().flat_map(Regs::iter) {
            self.need(reg).into_iter().for_each(|writer| writer.readers.push(at));
        }
        self.insts.push(Instruction::default());
        let is_plain = |operand: &Operand| {
            let is_modified = operand.neg || operand.abs || operand.sext || operand.part != Part::Whole;
            !is_modified && !matches!(operand.value, Value::Text(_))
        };
        let is_term =
            inst.is_bare() && !inst.frozen && !inst.writes_exec() && inst.operands.iter().all(is_plain);
        let signature = self.engine.signature(inst.op()).filter(|_| is_term);
        (at, signature.and_then(|signature| self.results(at, inst, signature)).unwrap_or_default())
    }

    fn results(&mut self, at: usize, inst: &Inst, signature: &Signature) -> Option<Vec<Written>> {
        let head = |output| Head::Op(signature.op, output);
        let price = self.catalog.price(head(Output::Value))?;
        let args: SmallVec<_> =
            signature.args.iter().map(|arg| self.argument(inst, arg)).collect::<Option<_>>()?;
        self.insts[at] = Instruction { price, args: args.clone(), ..Instruction::default() };
        let is_copy = signature.op.name().contains("_mov_");
        let value = if is_copy { args[0] } else { self.add(head(Output::Value), &args, Some(at)) };
        let is_scalar_work = signature.args.iter().all(|arg| arg.scalar);
        if is_scalar_work && signature.value != Sort::Bit && args.iter().any(|arg| self.masks.contains(arg)) {
            self.masks.insert(value);
        }

        let regs_at = |place| match place {
            Place::Operand(index) => inst.operands.get(usize::from(index))?.regs(),
            Place::Scc => Some(Reg::SCC.into()),
            Place::Table => None,
        };
        let mut results = Vec::new();
        match signature.value_at.and_then(regs_at) {
            Some(regs) if signature.value_is_mask => results.push(self.active_bits(at, regs, value)),
            Some(regs) => results.push(Written { regs, value, condition: None }),
            None => {}
        }
        if let Some(regs) = signature.carry.and_then(|index| regs_at(Place::Operand(index))) {
            let carry = self.add(head(Output::Carry), &args, Some(at));
            results.push(self.active_bits(at, regs, carry));
        }
        let scc = signature.scc.map(|scc| match scc {
            Scc::NonZero => self.add(Head::NonZero, &[value], Some(at)),
            Scc::Own => self.add(head(Output::Scc), &args, Some(at)),
        });
        results.extend(scc.map(|value| Written { regs: Reg::SCC.into(), value, condition: None }));
        Some(results)
    }

    fn active_bits(&mut self, at: usize, regs: Regs, condition: Id) -> Written {
        let exec = self.read(self.catalog.target.exec());
        let value = self.add(self.catalog[self.catalog.active_bits].head, &[exec, condition], Some(at));
        self.masks.extend([condition, value]);
        Written { regs, value, condition: Some(condition) }
    }

    fn argument(&mut self, inst: &Inst, arg: &Arg) -> Option<Id> {
        let index = match arg.place {
            Place::Operand(index) => index,
            Place::Scc => return Some(self.read(Reg::SCC.into())),
            Place::Table => return None,
        };
        match inst.operands.get(usize::from(index))?.value {
            Value::Regs(regs) if regs.len <= 2 => {
                let condition = self.held.get(&regs.first).and_then(|held| held.condition);
                Some(condition.filter(|_| arg.lane_mask).unwrap_or_else(|| self.read(regs)))
            }
            Value::Bits(bits) => Some(Facts::add_constant(&mut self.graph, bits, arg.sort)),
            Value::Null => Some(Facts::add_constant(&mut self.graph, 0, arg.sort)),
            _ => None,
        }
    }

    fn read(&mut self, regs: Regs) -> Id {
        let halves: SmallVec<[Id; 2]> = regs.iter().map(|reg| self.word(reg)).collect();
        let whole_of = |half: Id, head: Head| {
            self.makers.get(&half).filter(|(node, _)| node.head == head).map(|(node, _)| node.args[0])
        };
        let value = match halves[..] {
            [low, high] => match (whole_of(low, Head::Lo), whole_of(high, Head::Hi)) {
                (Some(whole), Some(same)) if whole == same => whole,
                _ => self.add(Head::Pair, &halves, None),
            },
            _ => halves[0],
        };
        if !regs.first.is_vector() {
            self.scalars.extend(halves.into_iter().chain([value]));
        }
        if regs == self.catalog.target.exec() {
            self.masks.insert(value);
            self.execs.insert(value);
        }
        value
    }

    fn word(&mut self, reg: Reg) -> Id {
        let graph = &mut self.graph;
        let unknown = Node::new(Head::Opaque(graph.nodes().len() as u32), []);
        *self.held.entry(reg).or_default().value.get_or_insert_with(|| graph.add(unknown))
    }

    fn add(&mut self, head: Head, args: &[Id], maker: Option<usize>) -> Id {
        let node = Node::new(head, args.iter().copied());
        let value = self.graph.add(node.clone());
        self.makers.insert(value, (node, maker));
        value
    }

    fn write(&mut self, at: usize, inst: &Inst, results: &[Written]) {
        for reg in inst.writes().flat_map(Regs::iter) {
            self.held.insert(reg, Held { writer: Some((at, None)), ..Held::default() });
        }
        for &Written { regs, value, condition } in results {
            for (reg, half) in regs.iter().zip([Head::Lo, Head::Hi]) {
                let maker = self.makers.get(&value).and_then(|(_, maker)| *maker);
                let part = if regs.len == 1 { value } else { self.add(half, &[value], maker) };
                let writer = Some((at, condition.or(Some(value))));
                self.held.insert(reg, Held { value: Some(part), condition, writer });
            }
        }
        if inst.writes_exec() || inst.touches_everything() {
            for (reg, held) in &mut self.held {
                held.value = held.value.filter(|_| !reg.is_vector() && !inst.touches_everything());
                held.condition = None;
            }
        }
    }
}
