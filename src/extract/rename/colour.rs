//! Gives each group of variables its registers.

use std::cmp::Reverse;

use index_vec::{IndexVec, index_vec};

use super::banks::{BANKS, Banks, Port, Wish, collide};
use super::occupancy::{NAMEABLE, Occupancy, shifted};
use crate::ir::{Freedom, Function, GroupId, Ranges, Variables};
use crate::isa::{Reg, Regs};

/// Evicting a group counts as this many points more than it has, so that fewer groups are evicted.
const EVICTION_POINTS: u64 = 24;
/// How often groups may evict others in one function, and how often one group may do so.
const EVICTIONS: usize = 256;
const EVICTIONS_EACH: u8 = 4;
/// How many groups that spoil a pair get a second look, and how many others each may push aside.
const MENDS: usize = 64;
const PUSHED: usize = 3;

/// How far each group moves from its names; `None` where no registers were left for it.
pub type Shifts = IndexVec<GroupId, Option<i16>>;

/// Where colouring begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// With every register empty.
    Blank,
    /// With each group at its names, where it fits. In the input's order most do, however tight the budget.
    Names,
}

struct Painter<'a> {
    variables: &'a Variables,
    ranges: &'a Ranges,
    freedom: Freedom,
    banks: &'a mut Banks,
    /// Registers below this number come first.
    preferred: u16,
    /// One more than the highest VGPR that may be written.
    most: u16,
    occupancy: Occupancy<'a>,
    wishes: Wishes,
    full_rate_wishes: Wishes,
    shifts: Shifts,
    /// The search starts past the last choice, so that a register is reused as late as possible.
    cursor: u16,
}

/// Each wish twice with its weight, sorted by the group of its first port.
struct Wishes(Vec<(Wish, u64)>);

impl Wishes {
    fn new(wishes: impl Iterator<Item = (Wish, u64)>) -> Wishes {
        let mut both: Vec<_> =
            wishes.flat_map(|(Wish(a, b), weight)| [(Wish(a, b), weight), (Wish(b, a), weight)]).collect();
        both.sort_unstable_by_key(|(wish, _)| wish.0.group);
        Wishes(both)
    }

    /// The weight of those that the group leaves unmet, for each remainder of its shift.
    fn unmet(&self, id: GroupId, shifts: &Shifts) -> [usize; 4] {
        let moved = |port: Port, shift: i16| Regs::new(shifted(port.regs.first, shift), port.regs.len);
        let own = self.0[self.0.partition_point(|(wish, _)| wish.0.group < id)..].iter();
        let mut unmet = [0; 4];
        for &(Wish(own, other), weight) in own.take_while(|(wish, _)| wish.0.group == id) {
            let Some(theirs) = shifts[other.group].map(|shift| moved(other, shift)) else {
                continue;
            };
            (0..).zip(&mut unmet).for_each(|(shift, count)| {
                *count += weight as usize * usize::from(collide(moved(own, shift), theirs, BANKS))
            });
        }
        unmet
    }
}

/// Colours the groups: tuples first, then the ranges that cross blocks, then the rest in order. A group
/// that finds no registers then takes them from others, which look again.
pub fn colour(
    function: &Function,
    ranges: &Ranges,
    banks: &mut Banks,
    freedom: Freedom,
    preferred: u16,
    start: Start,
) -> Shifts {
    let variables = &function.variables;
    let writable = |&number: &u16| function.code.budget.writable.contains(Reg::vgpr(number));
    let mut painter = Painter {
        variables,
        ranges,
        freedom,
        preferred,
        most: (0..NAMEABLE).rfind(writable).map_or(0, |number| number + 1),
        occupancy: Occupancy::new(function, ranges),
        wishes: Wishes::new(banks.wishes.iter().map(|&wish| (wish, 1))),
        full_rate_wishes: Wishes::new(banks.full_rate_wishes.iter().copied()),
        banks,
        shifts: variables.groups.indices().map(|group| (group == GroupId::PINNED).then_some(0)).collect(),
        cursor: 0,
    };
    let mut queue: Vec<GroupId> = variables.groups.indices().collect();
    queue.retain(|&id| !variables.groups[id].vars.is_empty());
    queue.sort_by_cached_key(|&id| {
        let group = &variables.groups[id];
        let starts = group.vars.iter().filter_map(|&var| ranges.spans[var].first());
        let size = group.vars.len() + usize::from(painter.banks.mate(id).is_some());
        (Reverse(size), !ranges.cross_blocks(&group.vars), starts.map(|span| span.start).min())
    });
    if start == Start::Names {
        let mut longest_first = queue.clone();
        longest_first.sort_by_cached_key(|&id| Reverse(painter.occupancy.volume(id)));
        for id in longest_first {
            if painter.occupancy.fits(id, 0) {
                painter.settle(id, 0);
            }
        }
    }
    let homeless = queue.iter().copied().filter(|&id| !painter.place(id)).collect();

    painter.make_room(homeless);
    if queue.iter().all(|&id| painter.shifts[id].is_some()) {
        queue.retain(|&id| painter.loss(id) > 0);
        queue.into_iter().take(MENDS).for_each(|id| painter.mend(id));
    }
    painter.shifts
}

impl Painter<'_> {
    /// The lowest and the highest of the group's present numbers.
    fn extent(&self, id: GroupId) -> (u16, u16) {
        let numbers = self.variables.groups[id].vars.iter().map(|&var| self.variables.reg(var).number());
        (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0))
    }

    /// For each remainder of a shift that the group may take: the pairs, and then the full-rate wishes, that it spoils.
    fn losses(&self, id: GroupId) -> [Option<(usize, usize)>; 4] {
        let (odd, aligned) = (self.banks.moves_oddly(id), self.variables.groups[id].is_aligned);
        let (wishes, full_rate_wishes) =
            (self.wishes.unmet(id, &self.shifts), self.full_rate_wishes.unmet(id, &self.shifts));
        [0, 1, 2, 3].map(|shift| {
            let parity = 2 * usize::from(odd.is_some_and(|odd| odd != (shift % 2 != 0)));
            (!aligned || shift % 2 == 0).then_some((parity + wishes[shift], full_rate_wishes[shift]))
        })
    }

    /// False if no registers are free.
    fn place(&mut self, id: GroupId) -> bool {
        self.shifts[id].is_some() || self.place_with_mate(id) || self.place_alone(id)
    }

    /// False if the group has no mate, or no aligned pair is free for the two.
    fn place_with_mate(&mut self, id: GroupId) -> bool {
        let Some(mate) = self.banks.mate(id).filter(|&mate| self.shifts[mate].is_none()) else {
            return false;
        };
        let shift = |id: GroupId, number: u16| number as i16 - self.extent(id).0 as i16;
        let preferred = self.preferred.min(self.most);
        let from = self.cursor.next_multiple_of(2).min(preferred & !1);
        let lows = (from..preferred & !1).step_by(2).chain((0..self.most).step_by(2));
        let mut ways = lows.map(|low| (low, [(id, shift(id, low)), (mate, shift(mate, low + 1))]));
        let fits = |&(id, shift): &(GroupId, i16)| self.occupancy.fits(id, shift);
        let Some((low, both)) = ways.find(|(_, both)| both.iter().all(fits)) else { return false };
        both.into_iter().for_each(|(id, shift)| self.settle(id, shift));
        self.cursor = low + 2;
        true
    }

    fn place_alone(&mut self, id: GroupId) -> bool {
        let (group, (lowest, highest), most) = (&self.variables.groups[id], self.extent(id), self.most);
        let preferred = self.preferred.min(most);
        // Long ranges and tuples pack at the bottom, which leaves the largest holes for the rest.
        let rotates = group.vars.len() == 1 && !self.ranges.cross_blocks(&group.vars);
        let from = if rotates { self.cursor.min(preferred) } else { 0 };
        let roomy = preferred.saturating_sub(highest - lowest).max(from);
        let shifts = |bases: std::ops::Range<u16>| bases.map(move |base| base as i16 - lowest as i16);
        let (within, beyond) = (shifts(from..roomy).chain(shifts(0..from)), shifts(roomy..most));

        let losses = self.losses(id);
        let loss_by = |shift: i16| losses[shift.rem_euclid(4) as usize];
        let mut levels = losses;
        levels.sort_unstable();
        let found = levels.chunk_by(|a, b| a.map(|a| a.0) == b.map(|b| b.0)).find_map(|equals| {
            let best = equals[0]?;
            let is_equal = |&shift: &i16| loss_by(shift).is_some_and(|(pairs, _)| pairs == best.0);
            let fits = |&shift: &i16| self.occupancy.fits(id, shift);
            let mut ranked = equals.chunk_by(|a, b| a == b).map(|same| same[0]);
            let roomy =
                ranked.find_map(|loss| within.clone().filter(|&shift| loss_by(shift) == loss).find(fits));
            roomy.or_else(|| beyond.clone().filter(is_equal).find(fits))
        });
        let Some(shift) = found else { return false };
        self.settle(id, shift);
        if rotates {
            self.cursor = lowest.wrapping_add_signed(shift) + 1;
        }
        true
    }

    fn settle(&mut self, id: GroupId, shift: i16) {
        self.shifts[id] = Some(shift);
        self.banks.settle(id, shift % 2 != 0);
        self.occupancy.enter(id, shift);
    }

    fn evict(&mut self, id: GroupId) -> Option<i16> {
        self.shifts[id].take().inspect(|&shift| self.occupancy.leave(id, shift))
    }

    /// The pairs that a group spoils where it is.
    fn loss(&self, id: GroupId) -> usize {
        let loss = self.shifts[id].and_then(|shift| self.losses(id)[shift.rem_euclid(4) as usize]);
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
        let mut evictions: IndexVec<GroupId, u8> = index_vec![0; self.shifts.len()];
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
                    (self.occupancy.volume(owner) + EVICTION_POINTS) << (2 * evictions[owner])
                };
                Some((owners.iter().map(trouble).sum::<u64>() * (2 + pairs as u64), shift, owners))
            };

            let options = (0..self.most).filter(|_| evictions[id] < EVICTIONS_EACH).filter_map(option);
            let Some((_, shift, owners)) = options.min_by_key(|&(trouble, ..)| trouble) else {
                // One group without registers spoils the function, or else only its own block.
                if self.freedom == Freedom::Vectors { return } else { continue }
            };
            for &owner in &owners {
                self.evict(owner);
            }
            self.settle(id, shift);
            homeless.extend(owners);
            (evictions[id], left) = (evictions[id] + 1, left - 1);
        }
    }
}
