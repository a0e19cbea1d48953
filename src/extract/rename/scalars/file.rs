//! Which scalar registers are taken at each point.

use super::values::Scalar;
use crate::hazards::Sgprs;
use crate::ir::{Ranges, VarId};
use crate::isa::{Reg, RegSet};

/// How many points around a value should be free too, for it to have no false dependence that matters.
const ELBOW_ROOM: u32 = 16;

#[derive(Clone)]
pub struct ScalarFile<'a> {
    ranges: &'a Ranges,
    taken: Vec<Sgprs>,
    writable: Sgprs,
}

impl<'a> ScalarFile<'a> {
    /// A file that holds the values which keep their registers.
    pub fn new(ranges: &'a Ranges, writable: &RegSet) -> ScalarFile<'a> {
        let writable =
            writable.iter().take_while(|&reg| reg <= Reg::VCC_HI).map(|reg| 1 << reg.index()).sum();

        let mut file = ScalarFile { ranges, taken: vec![0; ranges.points()], writable };
        (0..=Reg::VCC_HI.index()).for_each(|reg| file.flip_var(VarId::new(reg), reg));
        file
    }

    /// Enters the value at `home`, where it must be free, or takes it out again.
    pub fn flip(&mut self, scalar: &Scalar, home: Reg) {
        (home.index()..).zip(&scalar.vars).for_each(|(reg, &var)| self.flip_var(var, reg));
    }

    fn flip_var(&mut self, var: VarId, reg: usize) {
        for span in &self.ranges.spans[var] {
            self.taken[span.start as usize..span.end as usize]
                .iter_mut()
                .for_each(|taken| *taken ^= 1 << reg);
        }
    }

    /// How much a mask would make of the time that it holds VCC.
    pub fn selects_for_length(&self, mask: &Scalar) -> u64 {
        let length = self.ranges.length(mask.vars[0]);
        mask.weight.saturating_mul(u64::from(mask.selects) << 16) / (length + u64::from(ELBOW_ROOM))
    }

    /// The homes that are free for a value which is not in the file, and those among them with elbow room.
    pub fn homes(&self, scalar: &Scalar) -> (Sgprs, Sgprs) {
        let union =
            |from: u32, to: u32| self.taken[from as usize..to as usize].iter().fold(0, |all, it| all | it);
        let every = Sgprs::MAX / ((1 << scalar.alignment) - 1);
        let aligned = every << (scalar.origin.first.index() % usize::from(scalar.alignment));
        let (mut free, mut roomy) = (aligned, aligned);
        for (offset, &var) in scalar.vars.iter().enumerate() {
            for span in &self.ranges.spans[var] {
                free &= (self.writable & !union(span.start, span.end)) >> offset;
                if let Some(block) = &scalar.block {
                    let before = span.start.saturating_sub(ELBOW_ROOM).max(block.start).min(span.start);
                    let after = span.end.saturating_add(ELBOW_ROOM).min(block.end).max(span.end);
                    roomy &= !(union(before, span.start) | union(span.end, after)) >> offset;
                }
            }
        }
        (free, free & roomy)
    }
}
