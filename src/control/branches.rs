//! Runs the changes of [`cfg::flow`](crate::cfg::flow) that are switched on.

use super::Control;
use crate::asm::{BlockId, Function, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::flow::{Detour, Flow, Skips};
use crate::rules::{Engine, Transform};

/// The detours for a function that has no hints or hazard waits. They are a hint to the checker.
pub fn detours(function: &Function, engine: &Engine, skips: Option<Skips>) -> Vec<Detour> {
    let cfg = Cfg::new(function);
    Flow::new(function, &cfg)
        .map_or_else(Vec::new, |mut flow| find_detours(&mut flow, function, engine, skips))
}

fn find_detours(flow: &mut Flow, function: &Function, engine: &Engine, skips: Option<Skips>) -> Vec<Detour> {
    let skips = skips.zip(engine.transform(Transform::DropSkips));
    flow.find_detours(function, skips, engine.transform(Transform::ThreadBranches))
}

impl Control<'_> {
    /// Comes before the work on values, which then finds the flags dead, the blocks longer, and what a loop's
    /// preheader loads invariant.
    pub fn reshape(&mut self, function: &mut Function, skips: Option<Skips>) -> Vec<Detour> {
        let cfg = Cfg::new(function);
        if let Some(rule) = self.engine.transform(Transform::HoistWaits) {
            self.hoist_waits(function, &cfg, rule);
        }
        let Some(mut flow) = Flow::new(function, &cfg) else { return Vec::new() };
        let detours = find_detours(&mut flow, function, self.engine, skips);
        self.lay_out(function, flow, true);
        detours
    }

    /// Drops the jumps that the work on values has left with nothing to do. Returns each block's new place.
    pub(super) fn tidy(&mut self, function: &mut Function, cfg: &Cfg) -> Option<PerBlock<Option<BlockId>>> {
        self.lay_out(function, Flow::new(function, cfg)?, false)
    }

    fn lay_out(
        &mut self,
        function: &mut Function,
        mut flow: Flow,
        keeps_preheaders: bool,
    ) -> Option<PerBlock<Option<BlockId>>> {
        let layout = self.engine.transform(Transform::BlockLayout);
        if let Some(rule) = layout {
            flow.shorten_jumps(function, keeps_preheaders, rule);
        }
        let relocation = flow.apply(function, layout)?;
        let lines = relocation.removed.into_iter().filter(|&(line, _)| line != 0);
        self.removed.extend(lines.map(|(line, rule)| (line, vec![rule])));
        Some(relocation.places)
    }
}
