//! Where each cell is occupied, once the instructions have an order.
//!
//! Instruction `n` of the function reads at point `2n + 1` and writes at `2n + 2`. A cell is occupied
//! while it is live in an active lane or held, so the two sides of a branch may share a register.

use std::ops::Range;

use smallvec::SmallVec;

use super::webs::{Freedom, Webs};
use crate::asm::{Function, Inst};
use crate::cfg::may_touch_any_register;
use crate::extract::footprint::{Cell, Use};
use crate::isa::{DataType, Encoding, Family, Flags, Reg, Target, Unit};

/// Disjoint ranges of points, in order.
pub type Spans = SmallVec<[Range<u32>; 1]>;

pub struct Ranges {
    pub spans: Vec<Spans>,
    /// The VGPR number that each cell must stay below.
    ceiling: Vec<u16>,
    /// Whether it is ever live without occupying its register.
    rests: Vec<bool>,
    /// The first point of each block, and the end of the last.
    pub block_starts: Vec<u32>,
}

/// The short encodings of gfx11 and later spend a register's top bit on the half of a 16-bit operand.
const SHORT_16_BIT_VGPRS: u16 = 128;

/// How many points past its read an instruction's sources should stay occupied. `rest` follows it.
fn source_overhang<'a>(target: Target, inst: &Inst, rest: impl Iterator<Item = &'a Inst>) -> u32 {
    let is_memory = |inst: &Inst| matches!(inst.unit(), Unit::Vmem | Unit::Flat);
    if target.xnack && is_memory(inst) {
        // A replay reads the sources of the whole run of memory instructions again.
        1 + 2 * rest.take(32).take_while(|next| is_memory(next)).count() as u32
    } else if target.family == Family::Gfx125x && inst.is(Flags::TRANS) {
        // Overwriting one in the next VALU slot, which may be a pair, would cost a `v_nop`.
        let next_valu = rest.take(8).position(|next| next.unit() == Unit::Valu);
        next_valu.map_or(0, |at| 2 * at as u32 + 5)
    } else {
        u32::from(inst.is(Flags::EARLY_CLOBBER))
    }
}

impl Ranges {
    /// `orders` gives each block's instructions in the order that they will run.
    pub fn new(function: &Function, webs: &Webs, orders: &[Vec<u32>]) -> Ranges {
        let (cells, is_vector) = (webs.cells.len(), webs.freedom != Freedom::Scalars);
        let mut block_starts = vec![1];
        orders.iter().for_each(|order| {
            block_starts.push(block_starts[block_starts.len() - 1] + 2 * order.len() as u32 + 2)
        });
        let mut ranges = Ranges {
            spans: vec![Spans::new(); cells],
            ceiling: vec![u16::MAX; cells],
            rests: webs.rests.clone(),
            block_starts,
        };
        // The end of the range that is open for each cell, or 0.
        let mut until = vec![0; cells];
        let mut is_held = vec![false; cells];
        for (block, order) in orders.iter().enumerate().rev() {
            let (start, end) = (ranges.block_starts[block], ranges.block_starts[block + 1]);
            let insts = &function.blocks[block].insts;
            let mut opened = webs.live_out[block].clone();
            for &cell in &opened {
                until[cell as usize] = end;
                is_held[cell as usize] = webs.prints[block].held_at_exit.contains(webs.reg_of(cell));
            }
            let mut transitions = webs.transitions[block].iter().peekable();
            for (position, &index) in order.iter().enumerate().rev() {
                let (inst, read) = (&insts[index as usize], start + 1 + 2 * position as u32);
                let rest = order[position + 1..].iter().map(|&next| &insts[next as usize]);
                let overhang = if is_vector { source_overhang(function.target, inst, rest) } else { 0 };
                let read_until = end.min(read + 1 + overhang);
                let active = transitions.next_if(|(at, _)| *at == index).map(|(_, active)| active);
                if let Some(active) = active {
                    for cell in opened.extract_if(.., |&mut cell| {
                        !(is_held[cell as usize]
                            || webs.is_always_occupied[cell as usize]
                            || active.binary_search(&cell).is_ok())
                    }) {
                        ranges.prepend(cell, read + 1..std::mem::take(&mut until[cell as usize]));
                    }
                }
                let mut occupy = |cell: Cell, to: u32, until: &mut [u32]| {
                    opened.extend((until[cell as usize] == 0).then_some(cell));
                    until[cell as usize] = until[cell as usize].max(to);
                };
                active.into_iter().flatten().for_each(|&cell| occupy(cell, read + 1, &mut until));
                for touch in
                    webs.prints[block].of(index as usize).iter().rev().filter(|t| webs.freedom.covers(t.reg))
                {
                    match touch.kind {
                        Use::Read => occupy(touch.cell, read_until, &mut until),
                        Use::Release | Use::Land => occupy(touch.cell, read + 1, &mut until),
                        Use::Write | Use::Acquire => occupy(touch.cell, read + 2, &mut until),
                    }
                    if !matches!(touch.kind, Use::Read | Use::Write) {
                        is_held[touch.cell as usize] = touch.kind != Use::Acquire;
                    }
                    if touch.starts_range {
                        ranges.prepend(touch.cell, read + 1..std::mem::take(&mut until[touch.cell as usize]));
                    }
                    if is_vector
                        && touch.operand.is_some_and(|at| has_16_bit_field(function.target, inst, at))
                    {
                        ranges.ceiling[touch.cell as usize] = SHORT_16_BIT_VGPRS;
                    }
                }
                if may_touch_any_register(inst) {
                    function
                        .budget
                        .writable
                        .iter()
                        .filter(|&reg| webs.freedom.covers(reg))
                        .for_each(|reg| occupy(reg.index() as Cell, read + 2, &mut until));
                }
            }
            for cell in opened {
                let to = std::mem::take(&mut until[cell as usize]);
                is_held[cell as usize] = false;
                ranges.prepend(cell, if block == 0 { 0 } else { start }..to);
            }
        }
        // A range that is live at the entry holds junk, so it may only go where there is junk.
        let defined = (0..Reg::COUNT).map(Reg::from_index).filter(|reg| reg.is_vgpr() && is_vector);
        for reg in defined.filter(|&reg| !function.budget.undefined_at_entry.contains(reg)) {
            ranges.prepend(reg.index() as Cell, 0..1);
        }
        ranges.spans.iter_mut().for_each(|spans| spans.reverse());
        ranges
    }

    /// Adds a range that starts before the cell's others, which are kept backwards until the end.
    fn prepend(&mut self, cell: Cell, mut range: Range<u32>) {
        let spans = &mut self.spans[cell as usize];
        if range.is_empty() {
            return;
        }
        while let Some(next) = spans.last().filter(|next| next.start <= range.end) {
            range = range.start.min(next.start)..range.end.max(next.end);
            spans.pop();
        }
        spans.push(range);
    }

    pub fn points(&self) -> usize {
        self.block_starts[self.block_starts.len() - 1] as usize
    }

    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Range<usize>> + Clone {
        self.spans[cell as usize].iter().map(|span| span.start as usize..span.end as usize)
    }

    /// For how many points the cell is occupied.
    pub fn length(&self, cell: Cell) -> u64 {
        self.of(cell).map(|span| span.len() as u64).sum()
    }

    pub fn overlap(&self, a: Cell, b: Cell) -> bool {
        let others = &self.spans[b as usize];
        let meets = |range: &Range<u32>| {
            others.get(place(others, range)).is_some_and(|other| other.start < range.end)
        };
        self.spans[a as usize].iter().any(meets)
    }

    /// Whether the cell may be in that register at all.
    pub fn allows(&self, webs: &Webs, cell: Cell, reg: Reg) -> bool {
        let is_exposed = || self.rests[cell as usize] && webs.written_beyond_exec.contains(reg);
        reg.number() < self.ceiling[cell as usize] && !is_exposed()
    }

    /// Gives `into` the ranges of `from`, unless the two overlap.
    pub fn absorb(&mut self, into: Cell, from: Cell) -> bool {
        if self.overlap(from, into) {
            return false;
        }
        let (into, from) = (into as usize, from as usize);
        for range in std::mem::take(&mut self.spans[from]) {
            let at = place(&self.spans[into], &range);
            self.spans[into].insert(at, range);
        }
        self.ceiling[into] = self.ceiling[into].min(self.ceiling[from]);
        self.rests[into] |= self.rests[from];
        true
    }
}

/// How many of the spans end before `range`.
fn place(spans: &Spans, range: &Range<u32>) -> usize {
    spans.partition_point(|other| other.end <= range.start)
}

fn has_16_bit_field(target: Target, inst: &Inst, operand: u8) -> bool {
    target.generation() >= 11
        && inst.unit() == Unit::Valu
        && !matches!(inst.form.encoding, Encoding::E64 | Encoding::Packed)
        && inst.operands.get(usize::from(operand)).is_some_and(|operand| {
            inst.spec(operand).data == DataType::Other
                && operand.regs().is_some_and(|regs| regs.first.number() < SHORT_16_BIT_VGPRS)
        })
}
