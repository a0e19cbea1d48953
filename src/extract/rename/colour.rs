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
const NAMEABLE: u16 = 256;
/// For how many points a spread value should stay in its register after its last use.
const LINGER: u32 = 24;

/// What to look for among the registers that meet the pairs' demands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Those that were not in use a moment ago.
    Spread,
    /// Those below this number.
    Below(u16),
}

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
    niceties: Vec<Vec<Wish>>,
    shifts: Vec<Option<i16>>,
    /// The search starts past the last choice, so that a register is reused as late as possible.
    cursor: u16,
}

/// Colours the groups: tuples first, then the ranges that cross blocks, then the rest in order.
pub fn colour(function: &Function, webs: &Webs, ranges: &Ranges, banks: &mut Banks, aim: Aim) -> Colouring {
    let points = ranges.block_starts[ranges.block_starts.len() - 1] as usize;
    let writable = |number: u16| function.budget.writable.contains(Reg::vgpr(number));
    let taken =
        (0..NAMEABLE).map(|number| writable(number).then(|| FixedBitSet::with_capacity(points))).collect();
    let by_group = |all: &[Wish]| {
        let mut wishes = vec![Vec::new(); webs.groups.len()];
        for &Wish(a, b) in all {
            wishes[a.group as usize].push(Wish(a, b));
            wishes[b.group as usize].push(Wish(b, a));
        }
        wishes
    };
    let (wishes, niceties) = (by_group(&banks.wishes), by_group(&banks.niceties));
    let shifts = (0..webs.groups.len()).map(|group| (group == FIXED as usize).then_some(0)).collect();
    let mut painter = Painter { webs, ranges, banks, taken, wishes, niceties, shifts, cursor: 0 };
    (0..NAMEABLE).map(Reg::vgpr).for_each(|reg| painter.take(reg.index() as Cell, reg));

    let mut queue: Vec<GroupId> = (1..webs.groups.len() as GroupId).collect();
    queue.sort_by_cached_key(|&id| {
        let group = &webs.groups[id as usize];
        let starts = group.cells.iter().filter_map(|&cell| ranges.spans[cell as usize].first());
        (Reverse(group.cells.len()), !group.crosses_blocks, starts.map(|span| span.start).min())
    });
    let most = (0..NAMEABLE).rev().find(|&number| writable(number)).map_or(0, |number| number + 1);
    queue.into_iter().for_each(|group| painter.place(group, aim, most));
    Colouring { shifts: painter.shifts }
}

impl Painter<'_> {
    fn place(&mut self, id: GroupId, aim: Aim, most: u16) {
        let group = &self.webs.groups[id as usize];
        let numbers = group.cells.iter().map(|&cell| self.webs.reg_of(cell).number());
        let (Some(lowest), Some(highest)) = (numbers.clone().min(), numbers.max()) else { return };
        let preferred = if let Aim::Below(limit) = aim { limit.min(most) } else { most };
        // Long ranges and tuples pack at the bottom, which leaves the largest holes for the rest.
        let rotates = group.cells.len() == 1 && !group.crosses_blocks;
        let from = if rotates { self.cursor.min(preferred) } else { 0 };
        let roomy = preferred.saturating_sub(highest - lowest).max(from);
        let shifts = |bases: std::ops::Range<u16>| bases.map(move |base| base as i16 - lowest as i16);
        let (within, beyond) = (shifts(from..roomy).chain(shifts(0..from)), shifts(roomy..most));

        // What a shift leaves unmet depends only on its remainder.
        let odd = self.banks.moves_oddly(id);
        let unmet = [0, 1, 2, 3].map(|shift| {
            let demands = 2 * usize::from(odd.is_some_and(|odd| odd != (shift % 2 != 0)))
                + self.unmet(&self.wishes, id, shift);
            (!group.aligned || shift % 2 == 0).then(|| (demands, self.unmet(&self.niceties, id, shift)))
        });
        let unmet_by = |shift: i16| unmet[shift.rem_euclid(4) as usize];
        let mut levels = unmet;
        levels.sort_unstable();
        let linger = if aim == Aim::Spread && !group.crosses_blocks { LINGER } else { 0 };
        let found = levels.chunk_by(|a, b| a.map(|a| a.0) == b.map(|b| b.0)).find_map(|equals| {
            let best = equals[0]?;
            let is_equal = |&shift: &i16| unmet_by(shift).is_some_and(|(demands, _)| demands == best.0);
            let ideal = within
                .clone()
                .filter(|&shift| unmet_by(shift) == Some(best))
                .find(|&shift| self.fits(id, shift, linger));
            ideal.or_else(|| {
                within.clone().chain(beyond.clone()).filter(is_equal).find(|&shift| self.fits(id, shift, 0))
            })
        });
        let Some(shift) = found else { return };
        self.shifts[id as usize] = Some(shift);
        self.banks.relate(id, FIXED, shift % 2 != 0);
        group.cells.iter().for_each(|&cell| self.take(cell, shifted(self.webs.reg_of(cell), shift)));
        if rotates {
            self.cursor = lowest.wrapping_add_signed(shift) + 1;
        }
    }

    fn unmet(&self, wishes: &[Vec<Wish>], id: GroupId, shift: i16) -> usize {
        let moved = |port: Port, shift: i16| Regs::new(shifted(port.regs.first, shift), port.regs.len);
        let is_unmet = |&&Wish(own, other): &&Wish| {
            let other_shift = self.shifts[other.group as usize];
            other_shift.is_some_and(|theirs| collide(moved(own, shift), moved(other, theirs), BANKS))
        };
        wishes[id as usize].iter().filter(is_unmet).count()
    }

    /// Whether the registers are free for the group, and for `margin` points before and after.
    fn fits(&self, id: GroupId, shift: i16, margin: u32) -> bool {
        self.webs.groups[id as usize].cells.iter().all(|&cell| {
            let number = self.webs.reg_of(cell).number().wrapping_add_signed(shift);
            let Some(Some(taken)) = self.taken.get(usize::from(number)) else { return false };
            let mut spans = self.ranges.spans[cell as usize].iter();
            // Most registers that are taken are so at the first point, which is the cheaper test.
            number < self.ranges.ceiling[cell as usize]
                && spans.clone().next().is_none_or(|span| !taken.contains(span.start as usize))
                && !spans.any(|span| {
                    taken.contains_any_in_range(
                        span.start.saturating_sub(margin) as usize
                            ..taken.len().min((span.end + margin) as usize),
                    )
                })
        })
    }

    fn take(&mut self, cell: Cell, reg: Reg) {
        if let Some(taken) = &mut self.taken[usize::from(reg.number())] {
            let spans = self.ranges.spans[cell as usize].iter();
            spans.for_each(|span| taken.insert_range(span.start as usize..span.end as usize));
        }
    }
}
