//! Gives each group of live ranges its registers.

use std::cmp::Reverse;

use super::banks::{BANKS, Banks, Port, Wish, collide};
use super::occupancy::{NAMEABLE, Occupancy, shifted};
use super::ranges::Ranges;
use super::webs::{FIXED, Freedom, GroupId, Webs};
use crate::asm::Function;
use crate::extract::footprint::Cell;
use crate::isa::{Reg, Regs};

/// For how many points a spread value should stay in its register after its last use.
const LINGER: u32 = 24;
/// How often groups may evict others in one function, and how often one group may do so.
const EVICTIONS: usize = 256;
const EVICTIONS_EACH: u8 = 4;
/// How many groups that spoil a pair get a second look, and how many others each may push aside.
const MENDS: usize = 64;
const PUSHED: usize = 3;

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

struct Painter<'a> {
    webs: &'a Webs,
    banks: &'a mut Banks,
    aim: Aim,
    /// One more than the highest VGPR that may be written.
    most: u16,
    occupancy: Occupancy<'a>,
    wishes: Wishes,
    niceties: Wishes,
    shifts: Vec<Option<i16>>,
    /// The search starts past the last choice, so that a register is reused as late as possible.
    cursor: u16,
}

/// Each wish twice, sorted by the group of its first port.
struct Wishes(Vec<Wish>);

impl Wishes {
    fn new(wishes: &[Wish]) -> Wishes {
        let mut both: Vec<Wish> = wishes.iter().flat_map(|&Wish(a, b)| [Wish(a, b), Wish(b, a)]).collect();
        both.sort_unstable_by_key(|wish| wish.0.group);
        Wishes(both)
    }

    /// How many the group leaves unmet, for each remainder of its shift.
    fn unmet(&self, id: GroupId, shifts: &[Option<i16>]) -> [usize; 4] {
        let moved = |port: Port, shift: i16| Regs::new(shifted(port.regs.first, shift), port.regs.len);
        let own = self.0[self.0.partition_point(|wish| wish.0.group < id)..].iter();
        let mut unmet = [0; 4];
        for &Wish(own, other) in own.take_while(|wish| wish.0.group == id) {
            let Some(theirs) = shifts[other.group as usize].map(|shift| moved(other, shift)) else {
                continue;
            };
            (0..)
                .zip(&mut unmet)
                .for_each(|(shift, count)| *count += usize::from(collide(moved(own, shift), theirs, BANKS)));
        }
        unmet
    }
}

/// Colours the groups: tuples first, then the ranges that cross blocks, then the rest in order. A group
/// that finds no registers then takes them from others, which look again.
pub fn colour(function: &Function, webs: &Webs, ranges: &Ranges, banks: &mut Banks, aim: Aim) -> Colouring {
    let writable = |&number: &u16| function.budget.writable.contains(Reg::vgpr(number));
    let mut painter = Painter {
        webs,
        aim,
        most: (0..NAMEABLE).rfind(writable).map_or(0, |number| number + 1),
        occupancy: Occupancy::new(function, webs, ranges),
        wishes: Wishes::new(&banks.wishes),
        niceties: Wishes::new(&banks.niceties),
        banks,
        shifts: (0..webs.groups.len()).map(|group| (group == FIXED as usize).then_some(0)).collect(),
        cursor: 0,
    };
    let mut queue: Vec<GroupId> = (1..webs.groups.len() as GroupId).collect();
    queue.retain(|&id| !webs.groups[id as usize].cells.is_empty());
    queue.sort_by_cached_key(|&id| {
        let group = &webs.groups[id as usize];
        let starts = group.cells.iter().filter_map(|&cell| ranges.spans[cell as usize].first());
        (Reverse(group.cells.len()), !group.crosses_blocks, starts.map(|span| span.start).min())
    });
    let homeless = queue.iter().copied().filter(|&id| !painter.place(id)).collect();

    painter.make_room(homeless);
    if aim != Aim::Spread && queue.iter().all(|&id| painter.shifts[id as usize].is_some()) {
        queue.retain(|&id| painter.loss(id) > 0);
        queue.into_iter().take(MENDS).for_each(|id| painter.mend(id));
    }
    Colouring { shifts: painter.shifts }
}

impl Painter<'_> {
    /// The lowest and the highest of the group's present numbers.
    fn extent(&self, id: GroupId) -> (u16, u16) {
        let numbers = self.webs.groups[id as usize].cells.iter().map(|&cell| self.webs.reg_of(cell).number());
        (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0))
    }

    /// For each remainder of a shift that the group may take: the pairs, and then the niceties, that it spoils.
    fn losses(&self, id: GroupId) -> [Option<(usize, usize)>; 4] {
        let (odd, aligned) = (self.banks.moves_oddly(id), self.webs.groups[id as usize].aligned);
        let (wishes, niceties) = (self.wishes.unmet(id, &self.shifts), self.niceties.unmet(id, &self.shifts));
        [0, 1, 2, 3].map(|shift| {
            let parity = 2 * usize::from(odd.is_some_and(|odd| odd != (shift % 2 != 0)));
            (!aligned || shift % 2 == 0).then_some((parity + wishes[shift], niceties[shift]))
        })
    }

    /// False if no registers are free.
    fn place(&mut self, id: GroupId) -> bool {
        let (group, (lowest, highest), most) = (&self.webs.groups[id as usize], self.extent(id), self.most);
        let preferred = if let Aim::Below(limit) = self.aim { limit.min(most) } else { most };
        // Long ranges and tuples pack at the bottom, which leaves the largest holes for the rest.
        let rotates = group.cells.len() == 1 && !group.crosses_blocks;
        let from = if rotates { self.cursor.min(preferred) } else { 0 };
        let roomy = preferred.saturating_sub(highest - lowest).max(from);
        let shifts = |bases: std::ops::Range<u16>| bases.map(move |base| base as i16 - lowest as i16);
        let (within, beyond) = (shifts(from..roomy).chain(shifts(0..from)), shifts(roomy..most));

        let losses = self.losses(id);
        let loss_by = |shift: i16| losses[shift.rem_euclid(4) as usize];
        let mut levels = losses;
        levels.sort_unstable();
        let linger = if self.aim == Aim::Spread && !group.crosses_blocks { LINGER } else { 0 };
        let found = levels.chunk_by(|a, b| a.map(|a| a.0) == b.map(|b| b.0)).find_map(|equals| {
            let best = equals[0]?;
            let is_equal = |&shift: &i16| loss_by(shift).is_some_and(|(pairs, _)| pairs == best.0);
            let mut ideal = within.clone().filter(|&shift| loss_by(shift) == Some(best));
            ideal.find(|&shift| self.occupancy.fits(id, shift, linger)).or_else(|| {
                let mut any = within.clone().chain(beyond.clone()).filter(is_equal);
                any.find(|&shift| self.occupancy.fits(id, shift, 0))
            })
        });
        let Some(shift) = found else { return false };
        self.settle(id, shift);
        if rotates {
            self.cursor = lowest.wrapping_add_signed(shift) + 1;
        }
        true
    }

    fn settle(&mut self, id: GroupId, shift: i16) {
        self.shifts[id as usize] = Some(shift);
        self.banks.settle(id, shift % 2 != 0);
        self.occupancy.enter(id, shift);
    }

    fn evict(&mut self, id: GroupId) -> Option<i16> {
        self.shifts[id as usize].take().inspect(|&shift| self.occupancy.leave(id, shift))
    }

    /// The pairs that a group spoils where it is.
    fn loss(&self, id: GroupId) -> usize {
        let loss = self.shifts[id as usize].and_then(|shift| self.losses(id)[shift.rem_euclid(4) as usize]);
        loss.map_or(0, |(pairs, _)| pairs)
    }

    /// Moves a group to where it spoils fewer pairs, if those in the way can move without spoiling more.
    fn mend(&mut self, id: GroupId) {
        let (loss, losses, (lowest, _)) = (self.loss(id), self.losses(id), self.extent(id));
        let is_better =
            |shift: &i16| losses[shift.rem_euclid(4) as usize].is_some_and(|(pairs, _)| pairs < loss);
        let Some(old) = self.evict(id) else { return };
        for shift in (0..self.most).map(|base| base as i16 - lowest as i16).filter(is_better) {
            let Some(owners) = self.occupancy.in_the_way(id, shift).filter(|owners| owners.len() <= PUSHED)
            else {
                continue;
            };
            let allowed: usize = owners.iter().map(|&owner| self.loss(owner)).sum();
            let homes: Vec<_> =
                owners.iter().filter_map(|&owner| Some((owner, self.evict(owner)?))).collect();
            self.settle(id, shift);
            if owners.iter().all(|&owner| self.place(owner))
                && owners.iter().map(|&owner| self.loss(owner)).sum::<usize>() <= allowed
            {
                return;
            }
            owners.iter().chain([&id]).for_each(|&moved| _ = self.evict(moved));
            homes.into_iter().for_each(|(owner, home)| self.settle(owner, home));
        }
        self.settle(id, old);
    }

    /// Gives each homeless group the registers whose owners are easiest to move.
    fn make_room(&mut self, mut homeless: Vec<GroupId>) {
        let mut evictions = vec![0; self.shifts.len()];
        let mut left = EVICTIONS;
        while let Some(id) = homeless.pop().filter(|_| homeless.len() < left) {
            if self.place(id) {
                continue;
            }
            let (losses, (lowest, _)) = (self.losses(id), self.extent(id));
            let option = |base: u16| {
                let shift = base as i16 - lowest as i16;
                let (pairs, _) = losses[shift.rem_euclid(4) as usize]?;
                let owners = self.occupancy.in_the_way(id, shift)?;
                let trouble = |&owner: &GroupId| {
                    (self.occupancy.volume(owner) + u64::from(LINGER)) << (2 * evictions[owner as usize])
                };
                Some((owners.iter().map(trouble).sum::<u64>() * (2 + pairs as u64), shift, owners))
            };

            let options =
                (0..self.most).filter(|_| evictions[id as usize] < EVICTIONS_EACH).filter_map(option);
            let Some((_, shift, owners)) = options.min_by_key(|&(trouble, ..)| trouble) else {
                // One group without registers spoils the function, or else only its own block.
                if self.webs.freedom == Freedom::Everything { return } else { continue }
            };
            for &owner in &owners {
                self.evict(owner);
            }
            self.settle(id, shift);
            homeless.extend(owners);
            (evictions[id as usize], left) = (evictions[id as usize] + 1, left - 1);
        }
    }
}
