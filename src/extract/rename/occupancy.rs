//! Which VGPRs are taken at each point, and by which groups.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::ranges::Ranges;
use super::webs::{GroupId, Webs};
use crate::asm::Function;
use crate::extract::footprint::Cell;
use crate::isa::Reg;

/// The VGPRs that an operand field can name.
pub const NAMEABLE: u16 = 256;

pub fn shifted(reg: Reg, shift: i16) -> Reg {
    Reg::from_index(reg.index().wrapping_add_signed(isize::from(shift)))
}

struct Register {
    taken: FixedBitSet,
    /// The movable cells in it.
    guests: Vec<Cell>,
}

pub struct Occupancy<'a> {
    webs: &'a Webs,
    ranges: &'a Ranges,
    /// `None` for a VGPR that may not be written.
    registers: Vec<Option<Register>>,
}

impl<'a> Occupancy<'a> {
    /// With the cells that keep their registers.
    pub fn new(function: &Function, webs: &'a Webs, ranges: &'a Ranges) -> Occupancy<'a> {
        let register = |reg: Reg| {
            let mut taken = FixedBitSet::with_capacity(ranges.points());
            ranges.of(reg.index() as Cell).for_each(|span| taken.insert_range(span));
            Register { taken, guests: Vec::new() }
        };
        let vgprs = (0..NAMEABLE).map(Reg::vgpr);
        let registers =
            vgprs.map(|reg| function.budget.writable.contains(reg).then(|| register(reg))).collect();
        Occupancy { webs, ranges, registers }
    }

    /// The group's cells, each with the number that it would get.
    fn places(&self, id: GroupId, shift: i16) -> impl Iterator<Item = (Cell, u16)> + use<'a> {
        let webs = self.webs;
        let place = move |&cell: &Cell| (cell, webs.reg_of(cell).number().wrapping_add_signed(shift));
        webs.groups[id as usize].cells.iter().map(place)
    }

    fn register(&self, number: u16) -> Option<&Register> {
        self.registers.get(usize::from(number))?.as_ref()
    }

    /// Whether the registers are free for the group, and for `margin` points before and after.
    pub fn fits(&self, id: GroupId, shift: i16, margin: u32) -> bool {
        self.places(id, shift).all(|(cell, number)| {
            let Some(Register { taken, .. }) = self.register(number) else { return false };
            let (mut spans, margin) = (self.ranges.of(cell), margin as usize);
            // Most registers that are taken are so at the first point, which is the cheaper test.
            spans.clone().next().is_none_or(|span| !taken.contains(span.start))
                && self.ranges.allows(self.webs, cell, Reg::vgpr(number))
                && !spans.any(|span| {
                    taken.contains_any_in_range(
                        span.start.saturating_sub(margin)..taken.len().min(span.end + margin),
                    )
                })
        })
    }

    /// The groups that would have to leave for this one to fit; `None` if that is not enough.
    pub fn in_the_way(&self, id: GroupId, shift: i16) -> Option<SmallVec<[GroupId; 4]>> {
        let mut owners = SmallVec::<[GroupId; 4]>::new();
        for (cell, number) in self.places(id, shift) {
            let (register, reg) = (self.register(number)?, Reg::vgpr(number));
            if !self.ranges.allows(self.webs, cell, reg) || self.ranges.overlap(cell, reg.index() as Cell) {
                return None;
            }
            let rivals = register.guests.iter().filter(|&&guest| self.ranges.overlap(guest, cell));
            owners.extend(rivals.map(|&guest| self.webs.group_of(guest)));
        }
        owners.sort_unstable();
        owners.dedup();
        Some(owners)
    }

    /// For how many points the group takes a register, over all its cells.
    pub fn volume(&self, id: GroupId) -> u64 {
        self.webs.groups[id as usize].cells.iter().map(|&cell| self.ranges.length(cell)).sum()
    }

    pub fn enter(&mut self, id: GroupId, shift: i16) {
        for (cell, number) in self.places(id, shift) {
            let Some(register) = &mut self.registers[usize::from(number)] else { continue };
            self.ranges.of(cell).for_each(|span| register.taken.insert_range(span));
            register.guests.push(cell);
        }
    }

    pub fn leave(&mut self, id: GroupId, shift: i16) {
        for (cell, number) in self.places(id, shift) {
            let Some(register) = &mut self.registers[usize::from(number)] else { continue };
            self.ranges.of(cell).for_each(|span| register.taken.remove_range(span));
            register.guests.retain(|&guest| guest != cell);
        }
    }
}
