//! What blocks tell each other about registers.
//!
//! Each block has an e-graph of its own. Values that cross blocks go by number: equal numbers mean equal
//! values, and a block starts with the numbers that all its predecessors agree on.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::asm::{BlockId, Function, Inst, Operand, Value};
use crate::cfg::{Cfg, MaskId, Masks, may_touch_any_register};
use crate::isa::{Flags, Form, Reg, RegSet};
use crate::rules::Head;

pub type Number = u32;

/// What a register holds at a block's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub number: Number,
    pub constant: Option<u32>,
    /// The lanes in which it holds that.
    pub mask: MaskId,
    /// Orders the registers that hold one value by when they got it.
    pub age: u32,
    /// On some path the value has come round a loop.
    pub looped: bool,
}

/// All that tells one uninterpreted instruction from another, its registers aside.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    form: *const Form,
    operands: SmallVec<[Operand; 4]>,
    modifiers: Option<std::sync::Arc<str>>,
}

/// How many numbers an uninterpreted instruction gets, one for each result.
pub const RESULTS: Number = 4;

pub struct Numbering {
    /// The registers that the function names. Other tables here are indexed like this one.
    pub regs: Vec<Reg>,
    places: Vec<u16>,
    next: Number,
    terms: FxHashMap<(Head, SmallVec<[Number; 4]>), Number>,
    shapes: FxHashMap<Shape, Number>,
    exits: Vec<Vec<Known>>,
    written: Vec<RegSet>,
}

/// Whether no value is known to survive the instruction. Terms do not name MODE, so a float result of
/// one MODE must never stand in for one of another.
pub fn forgets_everything(inst: &Inst) -> bool {
    may_touch_any_register(inst) || inst.is(Flags::WRITES_MODE)
}

impl Numbering {
    pub fn new(function: &Function, masks: &Masks) -> Numbering {
        let mut named: RegSet = function.insts().flat_map(|inst| inst.reads().chain(inst.writes())).collect();
        named.insert(function.target.exec());
        let regs: Vec<Reg> = named.iter().collect();
        let mut places = vec![u16::MAX; Reg::COUNT];
        (0..).zip(&regs).for_each(|(place, reg)| places[reg.index()] = place);
        let written = function.blocks.iter().map(|block| match block.insts.iter().any(forgets_everything) {
            true => RegSet::ALL,
            false => block.insts.iter().flat_map(Inst::writes).collect(),
        });
        Numbering {
            regs,
            places,
            // The first numbers are those of the masks.
            next: masks.count(),
            terms: FxHashMap::default(),
            shapes: FxHashMap::default(),
            exits: vec![Vec::new(); function.blocks.len()],
            written: written.collect(),
        }
    }

    /// A register's index in [`Numbering::regs`].
    pub fn place(&self, reg: Reg) -> Option<usize> {
        self.places.get(reg.index()).map(|&place| usize::from(place)).filter(|&place| place < self.regs.len())
    }

    pub fn fresh(&mut self) -> Number {
        self.next += 1;
        self.next - 1
    }

    pub fn of_term(&mut self, head: Head, args: SmallVec<[Number; 4]>) -> Number {
        let next = &mut self.next;
        *self.terms.entry((head, args)).or_insert_with(|| std::mem::replace(next, *next + 1))
    }

    /// The first of [`RESULTS`] function symbols for an instruction that rules cannot see into.
    pub fn of_shape(&mut self, inst: &Inst) -> Number {
        let anonymous = |operand: &Operand| match operand.value {
            Value::Regs(regs) => {
                let file = if regs.first.is_vector() { Reg::vgpr(0) } else { Reg::sgpr(0) };
                Operand { value: Value::Regs(crate::isa::Regs::new(file, regs.len)), ..operand.clone() }
            }
            _ => operand.clone(),
        };
        let operands = inst.operands.iter().map(anonymous).collect();
        let next = &mut self.next;
        let shape = Shape { form: inst.form, operands, modifiers: inst.modifiers.clone() };
        *self.shapes.entry(shape).or_insert_with(|| std::mem::replace(next, *next + RESULTS))
    }

    /// What each register holds when `block` starts. Its predecessors must have been lifted, but for
    /// those that close a loop.
    pub fn at_entry(&mut self, cfg: &Cfg, block: BlockId) -> Vec<Known> {
        let mut changed = RegSet::default();
        cfg.loops[block].iter().for_each(|&member| changed |= &self.written[member]);
        let is_reducible =
            cfg.preds[block].iter().all(|&pred| !cfg.is_back_edge(pred, block) || cfg.dominates(block, pred));
        let earlier = cfg.preds[block].iter().copied().filter(|&pred| !cfg.is_back_edge(pred, block));
        let earlier: SmallVec<[BlockId; 2]> = earlier.filter(|_| !cfg.is_root[block]).collect();
        let mut known = Vec::with_capacity(self.regs.len());
        for place in 0..self.regs.len() {
            let mut incoming = earlier.iter().map(|&pred| self.exits[pred][place]);
            let is_changed = !is_reducible || changed.contains(self.regs[place]);
            let looped = is_changed || incoming.clone().any(|known| known.looped);
            let agrees =
                |first: &Known| incoming.all(|it| (it.number, it.mask) == (first.number, first.mask));
            let agreed = earlier.first().map(|&pred| self.exits[pred][place]).filter(agrees);
            known.push(match agreed.filter(|_| !is_changed) {
                Some(agreed) => Known { looped, ..agreed },
                None => {
                    let number = self.fresh();
                    Known { number, constant: None, mask: MaskId::ALL, age: number, looped }
                }
            });
        }
        known
    }

    pub fn set_exit(&mut self, block: BlockId, known: Vec<Known>) {
        self.exits[block] = known;
    }
}
