//! The mask of an `else` side, where the mask of both sides would do.
//!
//! ```text
//! s_and_saveexec_b32 s2, vcc_lo           s_and_saveexec_b32 s2, vcc_lo
//! s_xor_b32 s2, exec_lo, s2         =>
//! ...                                     ...
//! s_and_not1_saveexec_b32 s2, s2          s_and_not1_saveexec_b32 s2, s2
//! ```
//! Without the xor, s2 also has the lanes of the `then` side. A reader that runs under just those lanes, and
//! adds them or takes them out, gets the same result.

use super::{Edit, MaskOp, Point, Survey};
use crate::cfg::MaskFact;
use crate::control::Control;
use crate::isa::{Logic, MaskWrite, Reg};
use crate::rules::Transform;

impl Control<'_> {
    pub(super) fn else_mask(&self, survey: &Survey, point: Point, op: MaskOp) -> Option<Vec<Edit>> {
        let (exec, mask) = (survey.function.target.exec(), op.result);
        let is_flip = op.combines(Logic::Xor, mask, exec) || op.combines(Logic::AndNot, mask, exec);
        let rule = self.engine.transform(Transform::ElseMask).filter(|_| is_flip)?;
        let then = survey.exec(point);
        let MaskFact::Exactly(both) = survey.fact(point, mask) else { return None };
        if !survey.masks.is_subset(then, both) || survey.live_after(point).contains_any(Reg::SCC) {
            return None;
        }
        let is_indifferent = |&reader: &Point| {
            let ignores_active_lanes = survey.op(reader).is_some_and(|op| match op.write {
                MaskWrite::Result => {
                    op.combines(Logic::Or, mask, exec) || op.combines(Logic::AndNot, mask, exec)
                }
                _ => matches!(op.logic, Logic::Or | Logic::AndNot) && op.sources[0].regs() == Some(mask),
            });
            let is_below = if reader.0 == point.0 {
                reader.1 > point.1
            } else {
                survey.cfg.dominates(point.0, reader.0)
            };
            ignores_active_lanes && is_below && survey.exec(reader) == then
        };
        let readers = survey.readers(point, mask)?;
        // One such flip must not count on another, which may go too.
        let is_flip_too = |&reader: &Point| {
            survey.op(reader).is_some_and(|op| op.combines(Logic::AndNot, mask, exec) && op.result == mask)
        };
        (readers.iter().all(is_indifferent) && !readers.iter().any(is_flip_too))
            .then(|| vec![Edit::replacing(point, Vec::new(), rule)])
    }
}
