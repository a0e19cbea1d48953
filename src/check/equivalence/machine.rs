//! The registers of one function at one point.

use smallvec::SmallVec;

use super::contents::Content;
use super::diagram::Diagram;
use super::terms::{Kind, Term};
use super::{Pass, Side};
use crate::asm::{Function, Inst};
use crate::isa::{Reg, RegSet, Regs};
use crate::rules::Head;

/// MODE is tracked like a scalar register, under a number that none has.
pub const MODE: Reg = Reg::from_index(Reg::SCALARS);

/// The registers that either function names, densely numbered. Both treat all others alike.
pub struct Slots {
    pub regs: Vec<Reg>,
    by_reg: Vec<u16>,
}

impl Slots {
    pub fn new(functions: [&Function; 2]) -> Slots {
        let mut named: RegSet =
            [Reg::EXEC_LO, Reg::EXEC_HI, Reg::VCC_LO, Reg::VCC_HI, Reg::SCC, MODE].into_iter().collect();
        for half in functions.into_iter().flat_map(Function::insts).flat_map(Inst::halves) {
            named.extend(half.operands.iter().filter_map(|operand| operand.regs()));
            named.extend(half.form.implicit_reads.iter().chain(&half.form.implicit_writes).copied());
        }
        let regs: Vec<Reg> = named.iter().collect();
        let mut by_reg = vec![u16::MAX; Reg::COUNT];
        (0..).zip(&regs).for_each(|(slot, reg)| by_reg[reg.index()] = slot);
        Slots { regs, by_reg }
    }

    pub fn of(&self, reg: Reg) -> usize {
        usize::from(self.by_reg[reg.index()])
    }
}

#[derive(Clone)]
pub struct Machine {
    pub side: Side,
    /// By slot.
    pub contents: Vec<Content>,
    pub exec: Diagram,
    /// EXEC before its last change in this block.
    pub earlier_exec: Option<Diagram>,
}

/// Both functions at corresponding points.
#[derive(Clone)]
pub struct State {
    /// By [`Side`].
    pub machines: [Machine; 2],
    /// A mask that has no lanes on the way here, as the last branch on EXEC showed.
    pub empty: Diagram,
}

/// One register that an instruction writes. Only vector registers have lanes that it leaves alone.
pub type Write = (Reg, Term, Diagram);
pub type Writes = SmallVec<[Write; 4]>;

impl Pass<'_> {
    /// The state where control arrives from outside: the same unknown values on both sides.
    pub(super) fn unknown_state(&mut self, undefined: &RegSet) -> State {
        let regs = self.context.slots.regs.iter();
        let value =
            |&reg| if undefined.contains(reg) { Term::UNDEFINED } else { self.terms.add(Kind::Unknown) };
        let contents: Vec<Content> = regs.map(value).map(Content::Value).collect();
        let machines = Side::BOTH.map(|side| {
            let mut machine =
                Machine { side, contents: contents.clone(), exec: Diagram::ALL, earlier_exec: None };
            self.refresh_exec(&mut machine);
            machine
        });
        State { machines, empty: Diagram::NONE }
    }

    pub(super) fn read_reg(&mut self, machine: &Machine, reg: Reg, lanes: Diagram) -> Term {
        let value = self.read(machine.contents[self.context.slots.of(reg)], lanes);
        self.terms[value].is_uniform |= !reg.is_vector() && value != Term::UNDEFINED;
        value
    }

    /// The whole value of one or two scalar registers.
    pub(super) fn read_scalar(&mut self, machine: &Machine, regs: Regs) -> Term {
        let low = self.read_reg(machine, regs.first, Diagram::ALL);
        if regs.len == 1 {
            return low;
        }
        let high = self.read_reg(machine, regs.first.offset(1), Diagram::ALL);
        self.terms.pair(low, high)
    }

    /// Adds the writes that put a 32-bit or 64-bit `value` in `regs`.
    pub(super) fn split(&mut self, regs: Regs, value: Term, lanes: Diagram, writes: &mut Writes) {
        if regs.len == 1 {
            return writes.push((regs.first, value, lanes));
        }
        for (reg, part) in regs.iter().zip([Head::Lo, Head::Hi]) {
            writes.push((reg, self.terms.unary(part, value), lanes));
        }
    }

    pub(super) fn commit(&mut self, machine: &mut Machine, writes: &[Write], line: u32) {
        for &(reg, value, lanes) in writes {
            let slot = self.context.slots.of(reg);
            self.note_computed(value, machine.side, line);
            machine.contents[slot] = if reg.is_vector() {
                self.note_vector_write(machine.side, slot, lanes);
                self.overlay(lanes, Content::Value(value), machine.contents[slot])
            } else {
                Content::Value(value)
            };
        }
        if writes.iter().any(|(reg, ..)| reg.is_exec()) {
            machine.earlier_exec = Some(machine.exec);
            self.refresh_exec(machine);
        }
    }

    pub(super) fn refresh_exec(&mut self, machine: &mut Machine) {
        let mask = self.read_scalar(machine, self.context.target.exec());
        let lanes = self.lanes_of(mask);
        self.note_exec(machine.exec, lanes);
        self.set_exec(machine, lanes);
    }

    /// However EXEC came by its lanes, it now holds their one name.
    pub(super) fn set_exec(&mut self, machine: &mut Machine, lanes: Diagram) {
        machine.exec = lanes;
        let (name, mut words) = (self.mask_term(lanes), Writes::new());
        self.split(self.context.target.exec(), name, Diagram::ALL, &mut words);
        for (reg, word, _) in words {
            machine.contents[self.context.slots.of(reg)] = Content::Value(word);
        }
    }
}
