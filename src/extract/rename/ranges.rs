//! Where each cell is occupied, once the instructions have an order.
//!
//! Instruction `n` of the function reads at point `2n + 1` and writes at `2n + 2`. Lanes play no part:
//! a cell is occupied while any lane of it is live.

use std::ops::Range;

use smallvec::SmallVec;

use super::webs::Webs;
use crate::asm::{Function, Inst};
use crate::cfg::may_touch_any_register;
use crate::extract::footprint::{Cell, Use};
use crate::isa::{DataType, Encoding, Family, Flags, Reg, Target, Unit};

/// Disjoint ranges of points, in order.
pub type Spans = SmallVec<[Range<u32>; 1]>;

pub struct Ranges {
    pub spans: Vec<Spans>,
    /// The VGPR number that each cell must stay below.
    pub ceiling: Vec<u16>,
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
        let cells = webs.cells.len();
        let mut block_starts = vec![1];
        orders.iter().for_each(|order| {
            block_starts.push(block_starts[block_starts.len() - 1] + 2 * order.len() as u32 + 2)
        });
        let mut ranges =
            Ranges { spans: vec![Spans::new(); cells], ceiling: vec![u16::MAX; cells], block_starts };
        // The end of the range that is open for each cell, or 0.
        let mut until = vec![0; cells];
        for (block, order) in orders.iter().enumerate().rev() {
            let (start, end) = (ranges.block_starts[block], ranges.block_starts[block + 1]);
            let insts = &function.blocks[block].insts;
            let mut opened = webs.live_out[block].clone();
            opened.iter().for_each(|&cell| until[cell as usize] = end);
            for (position, &index) in order.iter().enumerate().rev() {
                let (inst, read) = (&insts[index as usize], start + 1 + 2 * position as u32);
                let rest = order[position + 1..].iter().map(|&next| &insts[next as usize]);
                let read_until = end.min(read + 1 + source_overhang(function.target, inst, rest));
                let mut occupy = |cell: Cell, to: u32, until: &mut [u32]| {
                    opened.extend((until[cell as usize] == 0).then_some(cell));
                    until[cell as usize] = until[cell as usize].max(to);
                };
                for touch in webs.prints[block].of(index as usize).iter().rev().filter(|t| t.reg.is_vector())
                {
                    match touch.kind {
                        Use::Read => occupy(touch.cell, read_until, &mut until),
                        Use::Release | Use::Land => occupy(touch.cell, read + 1, &mut until),
                        Use::Write | Use::Acquire => occupy(touch.cell, read + 2, &mut until),
                    }
                    if touch.starts_range {
                        ranges.prepend(touch.cell, read + 1..std::mem::take(&mut until[touch.cell as usize]));
                    }
                    if touch.operand.is_some_and(|at| has_16_bit_field(function.target, inst, at)) {
                        ranges.ceiling[touch.cell as usize] = SHORT_16_BIT_VGPRS;
                    }
                }
                if may_touch_any_register(inst) {
                    function
                        .budget
                        .writable
                        .iter()
                        .for_each(|reg| occupy(reg.index() as Cell, read + 2, &mut until));
                }
            }
            for cell in opened {
                let to = std::mem::take(&mut until[cell as usize]);
                ranges.prepend(cell, if block == 0 { 0 } else { start }..to);
            }
        }
        // A range that is live at the entry holds junk, so it may only go where there is junk.
        let defined = (0..Reg::COUNT).map(Reg::from_index).filter(|reg| reg.is_vgpr());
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

    /// Gives `into` the ranges of `from`, unless the two overlap.
    pub fn absorb(&mut self, into: Cell, from: Cell) -> bool {
        let (into, from) = (into as usize, from as usize);
        let place =
            |spans: &Spans, range: &Range<u32>| spans.partition_point(|other| other.end <= range.start);
        let overlaps = |range: &Range<u32>| {
            self.spans[into].get(place(&self.spans[into], range)).is_some_and(|other| other.start < range.end)
        };
        if self.spans[from].iter().any(overlaps) {
            return false;
        }
        for range in std::mem::take(&mut self.spans[from]) {
            let at = place(&self.spans[into], &range);
            self.spans[into].insert(at, range);
        }
        self.ceiling[into] = self.ceiling[into].min(self.ceiling[from]);
        true
    }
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
