//! Where each variable occupies its register, once the instructions have an order.
//!
//! Instruction `n` of a block reads at its point `2n + 1` and writes at `2n + 2`. A variable occupies its
//! register while it is live in an active lane or held. One that is live in inactive lanes alone *rests*,
//! so the two sides of a branch may share a register.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use super::{File, Function, Lanes, Live, Use, VarId};
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::{may_touch_any_register, sees_inactive_lanes};
use crate::isa::{Access, DataType, Encoding, Family, Flags, Reg, RegSet, Target, Unit};

/// Disjoint ranges of points, in order.
pub type Spans = SmallVec<[Range<u32>; 1]>;

/// What reaches beyond EXEC. Any other write spares a variable that rests.
#[derive(Default)]
pub struct Exposure {
    /// The variables that may not rest.
    exposed: FixedBitSet,
    /// A free variable is written in any lane, so that none may rest.
    is_everywhere: bool,
    /// The registers in which a pinned write would reach a resting variable.
    pinned_writes: RegSet,
}

impl Exposure {
    pub fn new(function: &Function) -> Exposure {
        let mut exposure = Exposure::default();
        let insts = function.blocks.indices().flat_map(|block| function.insts(block));
        for (inst, footprint) in insts.filter(|(inst, _)| sees_inactive_lanes(inst)) {
            // Such a one may be scheduled across a change of EXEC.
            let ignores_exec = !inst.form.implicit_reads.contains(&function.code.target.exec());
            for touch in footprint.touches.iter().filter(|touch| touch.reg.is_vector()) {
                let writes_further = touch.kind == Use::Write && inst.is(Flags::WRITES_INACTIVE);
                let may_land_anywhere = writes_further && !touch.var.is_pinned();
                exposure.pinned_writes.extend((writes_further && !may_land_anywhere).then_some(touch.reg));
                // One that reads its result too is live all the way back, and so meets all that rest.
                exposure.is_everywhere |= may_land_anywhere && inst.operands[0].access == Access::Write;
                exposure.exposed.extend((ignores_exec || may_land_anywhere).then_some(touch.var.index()));
            }
        }
        // Lanes that were never written must not come to hold an argument.
        let unwritten = function
            .live_in(BlockId::FIRST)
            .iter()
            .filter(|(var, lanes)| lanes.has_inactive() && !var.is_pinned());
        exposure.exposed.extend(unwritten.map(|(var, _)| var.index()));
        exposure
    }

    /// Whether a variable that is live in these lanes occupies its register.
    pub fn occupies(&self, var: VarId, lanes: Lanes) -> bool {
        lanes.has_active() || (lanes.any() && (self.is_everywhere || self.exposed.contains(var.index())))
    }
}

#[derive(Clone, Copy, Default)]
struct Traits {
    /// Some operand can name it only below [`SHORT_16_BIT_VGPRS`].
    is_short: bool,
    rests: bool,
    crosses_blocks: bool,
}

pub struct Ranges {
    pub spans: IndexVec<VarId, Spans>,
    traits: IndexVec<VarId, Traits>,
    pinned_writes: RegSet,
    /// The first point of each block, and the end of the last.
    pub block_starts: PerBlock<u32>,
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

/// The backward walk that finds the ranges.
struct Walker<'a> {
    function: &'a Function<'a>,
    file: File,
    exposure: Exposure,
    live: Live,
    ranges: Ranges,
    /// The end of the span that is open for each variable, or 0.
    until: IndexVec<VarId, u32>,
    opened: Vec<VarId>,
    is_held: IndexVec<VarId, bool>,
}

impl Walker<'_> {
    fn occupies(&self, var: VarId) -> bool {
        self.is_held[var] || self.exposure.occupies(var, self.live.lanes(var))
    }

    fn occupy(&mut self, var: VarId, to: u32) {
        if self.until[var] == 0 {
            self.opened.push(var);
        }
        self.until[var] = self.until[var].max(to);
    }

    fn close(&mut self, var: VarId, from: u32) {
        self.ranges.prepend(var, from..std::mem::take(&mut self.until[var]));
    }

    /// Opens a span up to `to` for each live variable that occupies its register, and notes those that rest.
    fn occupy_live(&mut self, to: u32, crosses_blocks: bool) {
        for (var, lanes) in
            self.live.iter().filter(|&(var, _)| self.file.has(self.function.variables.reg(var)))
        {
            let traits = &mut self.ranges.traits[var];
            traits.crosses_blocks |= crosses_blocks;
            if !self.exposure.occupies(var, lanes) {
                traits.rests = true;
            } else if self.until[var] == 0 {
                self.until[var] = to;
                self.opened.push(var);
            }
        }
    }

    fn walk(&mut self, block: BlockId, order: impl DoubleEndedIterator<Item = usize> + Clone) {
        let (function, file) = (self.function, self.file);
        let (start, end) = (self.ranges.block_starts[block], self.ranges.block_starts[block + 1]);
        let (insts, target) = (&function.code.blocks[block].insts, function.code.target);
        self.live.go_to_exit(function, block);
        self.occupy_live(end, true);
        for &var in
            function.blocks[block].held_at_exit.iter().filter(|&&it| file.has(function.variables.reg(it)))
        {
            (self.is_held[var], self.ranges.traits[var].crosses_blocks) = (true, true);
            self.occupy(var, end);
        }
        let order: Vec<usize> = order.collect();
        for (position, &index) in order.iter().enumerate().rev() {
            let (inst, footprint) = (&insts[index], &function.blocks[block].footprints[index]);
            let read = start + 1 + 2 * position as u32;
            let rest = order[position + 1..].iter().map(|&next| &insts[next]);
            let overhang = if file == File::Vector { source_overhang(target, inst, rest) } else { 0 };
            let is_transition = file == File::Vector
                && footprint.exec != self.live.exec()
                && (inst.writes_exec() || inst.touches_everything());
            if is_transition {
                self.live.change_exec(function, footprint.exec);
                for var in std::mem::take(&mut self.opened) {
                    match self.occupies(var) && self.until[var] != 0 {
                        true => self.opened.push(var),
                        false => self.close(var, read + 1),
                    }
                }
                self.occupy_live(read + 1, false);
            }
            for touch in footprint.touches.iter().rev().filter(|touch| file.has(touch.reg)) {
                self.live.touch(&function.masks, inst, touch);
                match touch.kind {
                    Use::Read => self.occupy(touch.var, end.min(read + 1 + overhang)),
                    Use::Release | Use::Land => self.occupy(touch.var, read + 1),
                    Use::Write | Use::Acquire => self.occupy(touch.var, read + 2),
                }
                match touch.kind {
                    Use::Write if !self.occupies(touch.var) => self.close(touch.var, read + 1),
                    Use::Read | Use::Write => {}
                    kind => self.is_held[touch.var] = kind != Use::Acquire,
                }
                self.ranges.traits[touch.var].is_short |= file == File::Vector
                    && touch.operand.is_some_and(|at| has_16_bit_field(target, inst, at));
            }
            if may_touch_any_register(inst) {
                self.live.touch_unnamed(function, inst);
                let writable = function.code.budget.writable.iter().filter(|&reg| file.has(reg));
                writable.for_each(|reg| self.occupy(VarId::of(reg), read + 2));
            }
        }
        for var in std::mem::take(&mut self.opened) {
            self.is_held[var] = false;
            self.close(var, if block == BlockId::FIRST { 0 } else { start });
        }
    }
}

impl Ranges {
    /// Those of one file. `orders` gives each block's instructions in the order that they will run, if that
    /// is not the order in which they stand.
    pub fn new(function: &Function, file: File, orders: Option<&PerBlock<Vec<u32>>>) -> Ranges {
        let count = function.variables.count();
        let mut block_starts = index_vec![1];
        for block in &function.blocks {
            block_starts.push(block_starts[block_starts.len() - 1] + 2 * block.footprints.len() as u32 + 2);
        }
        let exposure = if file == File::Vector { Exposure::new(function) } else { Exposure::default() };
        let ranges = Ranges {
            spans: index_vec![Spans::new(); count],
            traits: index_vec![Traits::default(); count],
            pinned_writes: exposure.pinned_writes,
            block_starts,
        };
        let (live, until, is_held) = (Live::new(function), index_vec![0; count], index_vec![false; count]);
        let mut walker =
            Walker { function, file, exposure, live, ranges, until, opened: Vec::new(), is_held };
        for block in function.blocks.indices().rev() {
            match orders {
                Some(orders) => walker.walk(block, orders[block].iter().map(|&index| index as usize)),
                None => walker.walk(block, 0..function.blocks[block].footprints.len()),
            }
        }
        let mut ranges = walker.ranges;
        // A range that is live at the entry holds junk, so it may only go where there is junk.
        let vgprs = function.universe.iter().filter(|reg| reg.is_vgpr() && file == File::Vector);
        for reg in vgprs.filter(|&reg| !function.code.budget.undefined_at_entry.contains(reg)) {
            ranges.prepend(VarId::of(reg), 0..1);
        }
        ranges.spans.iter_mut().for_each(|spans| spans.reverse());
        ranges
    }

    /// Adds a span that starts before the variable's others, which are kept backwards until the end.
    fn prepend(&mut self, var: VarId, mut range: Range<u32>) {
        let spans = &mut self.spans[var];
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

    /// How many VGPRs of the budget are taken at each point.
    pub fn vgprs_taken(&self, function: &Function) -> Vec<u16> {
        let mut changes = vec![0i16; self.points() + 1];
        for (var, spans) in self.spans.iter_enumerated().filter(|(_, spans)| !spans.is_empty()) {
            for span in spans.iter().filter(|_| function.takes_vgpr(var)) {
                changes[span.start as usize] += 1;
                changes[span.end as usize] -= 1;
            }
        }
        let sums = changes.into_iter().scan(0u16, |sum, change| {
            *sum = sum.wrapping_add_signed(change);
            Some(*sum)
        });
        sums.collect()
    }

    pub fn of(&self, var: VarId) -> impl Iterator<Item = Range<usize>> + Clone {
        self.spans[var].iter().map(|span| span.start as usize..span.end as usize)
    }

    /// For how many points the variable occupies its register.
    pub fn length(&self, var: VarId) -> u64 {
        self.of(var).map(|span| span.len() as u64).sum()
    }

    /// Whether any of the variables is live from one block into another.
    pub fn cross_blocks(&self, vars: &[VarId]) -> bool {
        vars.iter().any(|&var| self.traits[var].crosses_blocks)
    }

    pub fn overlap(&self, a: VarId, b: VarId) -> bool {
        let others = &self.spans[b];
        let meets = |range: &Range<u32>| {
            others.get(place(others, range)).is_some_and(|other| other.start < range.end)
        };
        self.spans[a].iter().any(meets)
    }

    /// Whether each of the variable's operands has the bits for that register.
    pub(super) fn can_name(&self, var: VarId, reg: Reg) -> bool {
        !self.traits[var].is_short || reg.number() < SHORT_16_BIT_VGPRS
    }

    /// Whether the variable may be in that register at all.
    pub fn allows(&self, var: VarId, reg: Reg) -> bool {
        self.can_name(var, reg) && !(self.traits[var].rests && self.pinned_writes.contains(reg))
    }

    /// Gives `into` the spans of `from`, unless the two overlap.
    pub(super) fn absorb(&mut self, into: VarId, from: VarId) -> bool {
        if self.overlap(from, into) {
            return false;
        }
        for range in std::mem::take(&mut self.spans[from]) {
            let at = place(&self.spans[into], &range);
            self.spans[into].insert(at, range);
        }
        let (from, into) = (self.traits[from], &mut self.traits[into]);
        into.is_short |= from.is_short;
        into.rests |= from.rests;
        into.crosses_blocks |= from.crosses_blocks;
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
