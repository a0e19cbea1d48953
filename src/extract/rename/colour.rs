//! Gives each group of live ranges its registers.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::banks::{BANKS, Banks, Port, Wish, collide};
use super::ranges::Ranges;
use super::webs::{FIXED, GroupId, Webs};
use crate::asm::Function;
use crate::extract::footprint::Cell;
use crate::isa::{Reg, Regs};

/// The VGPRs that an operand field can name.
pub const NAMEABLE: u16 = 256;

pub struct Colouring {
    /// How far each group moves; `None` where no registers were left for it.
    pub shifts: Vec<Option<i16>>,
}

impl Colouring {
    pub fn register(&self, webs: &Webs, cell: Cell) -> Option<Reg> {
        Some(shifted(webs.reg_of(cell), self.shifts[webs.group_of(cell) as usize]?))
    }
}

fn shifted(reg: Reg, shift: i16) -> Reg {
    Reg::from_index(reg.index().wrapping_add_signed(isize::from(shift)))
}

struct Painter<'a> {
    webs: &'a Webs,
    ranges: &'a Ranges,
    banks: &'a mut Banks,
    /// The points at which each VGPR is taken; `None` for one that may not be written.
    taken: Vec<Option<FixedBitSet>>,
    wishes: Vec<Vec<Wish>>,
    shifts: Vec<Option<i16>>,
    /// The search starts past the last choice, so that a register is reused as late as possible.
    cursor: u16,
}

/// Colours the groups, with registers below `preferred` wherever the pairs' demands allow.
pub fn colour(
    function: &Function,
    webs: &Webs,
    ranges: &Ranges,
    banks: &mut Banks,
    preferred: u16,
) -> Colouring {
    let points = ranges.block_starts[ranges.block_starts.len() - 1] as usize;
    let writable = |number: u16| function.budget.writable.contains(Reg::vgpr(number));
    let taken =
        (0..NAMEABLE).map(|number| writable(number).then(|| FixedBitSet::with_capacity(points))).collect();
    let mut wishes = vec![Vec::new(); webs.groups.len()];
    for &Wish(a, b) in &banks.wishes {
        wishes[a.group as usize].push(Wish(a, b));
        wishes[b.group as usize].push(Wish(b, a));
    }
    let shifts = (0..webs.groups.len()).map(|group| (group == FIXED as usize).then_some(0)).collect();
    let mut painter = Painter { webs, ranges, banks, taken, wishes, shifts, cursor: 0 };
    (0..NAMEABLE).map(Reg::vgpr).for_each(|reg| painter.take(reg.index() as Cell, reg));

    let mut queue: Vec<GroupId> = (1..webs.groups.len() as GroupId).collect();
    queue.sort_by_cached_key(|&id| {
        let group = &webs.groups[id as usize];
        let starts = group.cells.iter().filter_map(|&cell| ranges.spans[cell as usize].first());
        (Reverse(group.cells.len()), !group.crosses_blocks, starts.map(|span| span.start).min())
    });
    let most = (0..NAMEABLE).rev().find(|&number| writable(number)).map_or(0, |number| number + 1);
    queue.into_iter().for_each(|group| painter.place(group, preferred.min(most), most));
    Colouring { shifts: painter.shifts }
}

impl Painter<'_> {
    fn place(&mut self, id: GroupId, preferred: u16, most: u16) {
        let group = &self.webs.groups[id as usize];
        let numbers = group.cells.iter().map(|&cell| self.webs.reg_of(cell).number());
        let (Some(lowest), Some(highest)) = (numbers.clone().min(), numbers.max()) else { return };
        // Long ranges and tuples pack at the bottom, which leaves the largest holes for the rest.
        let rotates = group.cells.len() == 1 && !group.crosses_blocks;
        let from = if rotates { self.cursor.min(preferred) } else { 0 };
        let roomy = preferred.saturating_sub(highest - lowest).max(from);
        let bases = (from..roomy).chain(0..from).chain(roomy..most);
        let odd = self.banks.moves_oddly(id);
        let mut best: Option<(usize, i16)> = None;
        for shift in bases.map(|base| base as i16 - lowest as i16) {
            let is_odd = shift % 2 != 0;
            let unmet = 2 * usize::from(odd.is_some_and(|odd| odd != is_odd)) + self.unmet_wishes(id, shift);
            if !(group.aligned && is_odd)
                && best.is_none_or(|(least, _)| unmet < least)
                && self.fits(id, shift)
            {
                best = Some((unmet, shift));
                if unmet == 0 {
                    break;
                }
            }
        }
        let Some((_, shift)) = best else { return };
        self.shifts[id as usize] = Some(shift);
        self.banks.relate(id, FIXED, shift % 2 != 0);
        group.cells.iter().for_each(|&cell| self.take(cell, shifted(self.webs.reg_of(cell), shift)));
        if rotates {
            self.cursor = lowest.wrapping_add_signed(shift) + 1;
        }
    }

    fn unmet_wishes(&self, id: GroupId, shift: i16) -> usize {
        let moved = |port: Port, shift: i16| Regs::new(shifted(port.regs.first, shift), port.regs.len);
        let is_unmet = |&&Wish(own, other): &&Wish| {
            let other_shift = self.shifts[other.group as usize];
            other_shift.is_some_and(|theirs| collide(moved(own, shift), moved(other, theirs), BANKS))
        };
        self.wishes[id as usize].iter().filter(is_unmet).count()
    }

    fn fits(&self, id: GroupId, shift: i16) -> bool {
        self.webs.groups[id as usize].cells.iter().all(|&cell| {
            let number = self.webs.reg_of(cell).number().wrapping_add_signed(shift);
            let Some(Some(taken)) = self.taken.get(usize::from(number)) else { return false };
            let mut spans = self.ranges.spans[cell as usize].iter();
            number < self.ranges.ceiling[cell as usize]
                && !spans.any(|span| taken.contains_any_in_range(span.start as usize..span.end as usize))
        })
    }

    fn take(&mut self, cell: Cell, reg: Reg) {
        if let Some(taken) = &mut self.taken[usize::from(reg.number())] {
            let spans = self.ranges.spans[cell as usize].iter();
            spans.for_each(|span| taken.insert_range(span.start as usize..span.end as usize));
        }
    }
}
