//! Gives a result the variable of a source that dies there, so that a copy goes or a short form fits.
//!
//! ```text
//! v_fma_f32 %3, %0, %1, %2          v_fmac_f32 %2, %0, %1
//! v_mov_b32 %4, %3            =>    (nothing)
//! ```

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::{File, Function, Ranges, VarId};
use crate::asm::Inst;

/// The source that is best placed in the instruction's own destination.
pub(super) fn tied_source(inst: &Inst) -> Option<u8> {
    let source = match inst.op() {
        op if op.is_vector_move() => 1,
        op if op.has_accumulating_twin() => 3,
        _ => return None,
    };
    let is_plain = inst.modifiers.is_none() && inst.operands.iter().all(|it| !it.neg && !it.abs);
    is_plain.then_some(source)
}

impl Function<'_> {
    /// Merges results with their tied sources, hot blocks first, and keeps `ranges` in step.
    pub fn coalesce(&mut self, ranges: &mut Ranges) {
        let mut merged_into: IndexVec<VarId, VarId> = (0..self.variables.count()).map(VarId::new).collect();
        let find = |merged_into: &IndexVec<VarId, VarId>, mut var: VarId| {
            while merged_into[var] != var {
                var = merged_into[var];
            }
            var
        };
        let (variables, mut has_merged, mut partly_fetched) = (&self.variables, false, FxHashSet::default());
        for (inst, footprint) in self.cfg.hottest_first().into_iter().flat_map(|block| self.insts(block)) {
            if inst.is_dpp_move() && !inst.is_total_dpp() {
                partly_fetched.extend(footprint.var_at(0));
            }
            // With the move folded in, the lanes that it skips keep the other source.
            let is_fetched =
                |source: u8| footprint.var_at(source).is_some_and(|var| partly_fetched.contains(&var));
            let kept = || inst.op().identity().and([1, 2].into_iter().find(|&source| is_fetched(3 - source)));
            let Some(source) = tied_source(inst).or_else(kept) else { continue };
            let vgpr = |operand: u8| {
                let var = footprint.var_at(operand).filter(|&var| variables.reg(var).is_vgpr())?;
                Some(find(&merged_into, var))
            };
            let (Some(result), Some(source)) = (vgpr(0), vgpr(source)) else { continue };
            let (into, from) = if variables.is_single(result) { (source, result) } else { (result, source) };
            let reg = variables.reg(into);
            let can_host = match into.is_pinned() {
                true => self.code.budget.writable.contains(reg) && ranges.allows(from, reg),
                false => ranges.can_name(from, reg),
            };
            if into != from && variables.is_single(from) && can_host && ranges.absorb(into, from) {
                (merged_into[from], has_merged) = (into, true);
            }
        }
        if has_merged {
            self.substitute(|var| find(&merged_into, var));
            self.find_groups(File::Vector);
        }
    }
}
