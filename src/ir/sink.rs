//! Moves the update of a loop's counter below the arithmetic that follows it, so that selection can still read
//! the old value there. The scheduler finds the final order.
//!
//! ```text
//! v_lshlrev_b64 %2, 2, %0           v_lshlrev_b64 %2, 2, %0
//! v_add_nc_u32 %0, s6, %0     =>    v_add_co_u32 %3, vcc_lo, s4, %2
//! v_add_co_u32 %3, vcc_lo, ...      v_add_nc_u32 %0, s6, %0
//! ```

use super::{Footprint, Function};
use crate::asm::BlockId;
use crate::isa::{Op, Unit};

/// The most instructions that an update passes.
const REACH: usize = 16;

fn are_independent(a: &Footprint, b: &Footprint) -> bool {
    let clash = |touch: &super::Touch| {
        b.touches.iter().any(|it| it.var == touch.var && (it.kind.writes() || touch.kind.writes()))
    };
    !a.is_ordered && !b.is_ordered && !a.touches.iter().any(clash)
}

impl Function<'_> {
    pub fn sink_updates(&mut self) {
        for block in self.blocks.indices().filter(|&block| self.cfg.depth[block] > 0) {
            for index in (0..self.blocks[block].footprints.len()).rev() {
                let passed = self.instructions_to_pass(block, index);
                self.code.blocks[block].insts[index..=index + passed].rotate_left(1);
                self.blocks[block].footprints[index..=index + passed].rotate_left(1);
            }
        }
    }

    fn instructions_to_pass(&self, block: BlockId, index: usize) -> usize {
        let (insts, footprints) =
            (&self.code.blocks[block].insts[index..], &self.blocks[block].footprints[index..]);
        let own = &footprints[0];
        if insts[0].op() != Op::sum() || ![1, 2].iter().any(|&source| own.var_at(source) == own.var_at(0)) {
            return 0;
        }
        let later = insts.iter().zip(footprints).skip(1).take(REACH);
        later.take_while(|(inst, other)| inst.unit() == Unit::Valu && are_independent(own, other)).count()
    }
}
