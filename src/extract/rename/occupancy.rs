//! Which VGPRs are taken at each point, and by which groups.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::ir::{Function, GroupId, Ranges, VarId, Variables};
use crate::isa::Reg;

/// The VGPRs that an operand field can name.
pub const NAMEABLE: u16 = 256;

pub fn shifted(reg: Reg, shift: i16) -> Reg {
    Reg::from_index(reg.index().wrapping_add_signed(isize::from(shift)))
}

struct Register {
    taken: FixedBitSet,
    /// The free variables in it.
    guests: Vec<VarId>,
}

pub struct Occupancy<'a> {
    variables: &'a Variables,
    ranges: &'a Ranges,
    /// `None` for a VGPR that may not be written.
    registers: Vec<Option<Register>>,
}

impl<'a> Occupancy<'a> {
    /// With the pinned variables.
    pub fn new(function: &'a Function, ranges: &'a Ranges) -> Occupancy<'a> {
        let register = |reg: Reg| {
            let mut taken = FixedBitSet::with_capacity(ranges.points());
            ranges.of(VarId::of(reg)).for_each(|span| taken.insert_range(span));
            Register { taken, guests: Vec::new() }
        };
        let vgprs = (0..NAMEABLE).map(Reg::vgpr);
        let registers =
            vgprs.map(|reg| function.code.budget.writable.contains(reg).then(|| register(reg))).collect();
        Occupancy { variables: &function.variables, ranges, registers }
    }

    /// The group's variables, each with the number that it would get.
    fn places(&self, id: GroupId, shift: i16) -> impl Iterator<Item = (VarId, u16)> + use<'a> {
        let variables = self.variables;
        let place = move |&var: &VarId| (var, variables.reg(var).number().wrapping_add_signed(shift));
        variables.groups[id].vars.iter().map(place)
    }

    fn register(&self, number: u16) -> Option<&Register> {
        self.registers.get(usize::from(number))?.as_ref()
    }

    /// Whether the registers are free for the group.
    pub fn fits(&self, id: GroupId, shift: i16) -> bool {
        self.places(id, shift).all(|(var, number)| {
            let Some(Register { taken, .. }) = self.register(number) else { return false };
            let mut spans = self.ranges.of(var);
            // Most registers that are taken are so at the first point, which is the cheaper test.
            spans.clone().next().is_none_or(|span| !taken.contains(span.start))
                && self.ranges.allows(var, Reg::vgpr(number))
                && !spans.any(|span| taken.contains_any_in_range(span))
        })
    }

    /// The groups that would have to leave for this one to fit; `None` if that is not enough.
    pub fn in_the_way(&self, id: GroupId, shift: i16) -> Option<SmallVec<[GroupId; 4]>> {
        let mut owners = SmallVec::<[GroupId; 4]>::new();
        for (var, number) in self.places(id, shift) {
            let (register, reg) = (self.register(number)?, Reg::vgpr(number));
            if !self.ranges.allows(var, reg) || self.ranges.overlap(var, VarId::of(reg)) {
                return None;
            }
            let rivals = register.guests.iter().filter(|&&guest| self.ranges.overlap(guest, var));
            owners.extend(rivals.map(|&guest| self.variables.group(guest)));
        }
        owners.sort_unstable();
        owners.dedup();
        Some(owners)
    }

    /// For how many points the group takes a register, over all its variables.
    pub fn volume(&self, id: GroupId) -> u64 {
        self.variables.groups[id].vars.iter().map(|&var| self.ranges.length(var)).sum()
    }

    pub fn enter(&mut self, id: GroupId, shift: i16) {
        for (var, number) in self.places(id, shift) {
            let Some(register) = &mut self.registers[usize::from(number)] else { continue };
            self.ranges.of(var).for_each(|span| register.taken.insert_range(span));
            register.guests.push(var);
        }
    }

    pub fn leave(&mut self, id: GroupId, shift: i16) {
        for (var, number) in self.places(id, shift) {
            let Some(register) = &mut self.registers[usize::from(number)] else { continue };
            self.ranges.of(var).for_each(|span| register.taken.remove_range(span));
            register.guests.retain(|&guest| guest != var);
        }
    }
}
