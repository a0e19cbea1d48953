//! Changes of waits, masks and control flow, around the work on values (`docs/control.md`).

mod branches;
mod masks;
mod waits;

pub use branches::detours;

use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cost::CostModel;
use crate::hazards::Spacing;
use crate::rules::{Engine, RuleId, Transform};

/// What the transformations go by, and what they report.
pub struct Control<'a> {
    pub engine: &'a Engine,
    pub model: &'a dyn CostModel,
    pub spacing: &'a Spacing,
    /// The source lines whose instructions are gone, with the transformation that took each.
    pub removed: &'a mut Vec<(u32, Vec<RuleId>)>,
}

impl Control<'_> {
    /// For a function whose values, order and registers are settled, and that has no hazard waits yet.
    /// Returns the new place of each block, if any has another.
    pub fn polish(&mut self, function: &mut Function) -> Option<PerBlock<Option<BlockId>>> {
        let cfg = Cfg::new(function);
        self.simplify_masks(function, &cfg);

        if let Some(rule) = self.engine.transform(Transform::MergeWaits) {
            self.merge_waits(function, &cfg, rule);
        }
        self.tidy(function, &cfg)
    }

    fn note_removed(&mut self, inst: &Inst, rule: RuleId) {
        self.removed.push((inst.origin.line, vec![rule]));
    }
}
