//! Branches that need not be asked: both ways lead to one place, or the way in already tells which is taken.
//!
//! Code is *idle* if it does nothing but write scalars that are dead where the two ways meet. While EXEC is
//! empty, lanewise vector instructions are idle too. Memory instructions and waits never are.

use std::cell::LazyCell;

use index_vec::index_vec;

use super::flags::{Flag, KnownFlags};
use super::{Cause, Flow, Route};
use crate::asm::{BlockId, Function, FunctionKind, Inst, PerBlock, Stage};
use crate::cfg::{LiveScalars, Scalars, sees_inactive_lanes};
use crate::isa::{BranchTest, Flags, Kind, Reg, Regs, Target, Unit, Wave};

/// A block with its new route.
pub type Detour = (BlockId, Route);

/// Threading one flag can decide the next. Compilers seldom chain more than this.
const ROUNDS: usize = 4;
/// One walk looks at no more instructions and blocks than this, which keeps the work linear.
const MOST_STEPS: usize = 96;

/// Which `s_cbranch_execz` over idle code are dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skips {
    /// Those that cost more than the code.
    Short,
    All,
}

impl Skips {
    /// On gfx1201 a skip pays only over about nine full-rate instructions (j0nsh1n/rdna4-study,
    /// `measurements/execution-core.md`). In wave64 each takes twice as long, or more.
    fn most_slots(self, target: Target) -> u32 {
        match (self, target.wave) {
            (Skips::All, _) => u32::MAX,
            (Skips::Short, Wave::W32) => 9,
            (Skips::Short, _) => 4,
        }
    }
}

/// A way through idle code.
#[derive(Clone)]
struct Walk {
    known: KnownFlags,
    written: Scalars,
    slots: u32,
    steps: usize,
}

impl Walk {
    fn new(known: KnownFlags) -> Walk {
        Walk { known, written: Scalars::default(), slots: 0, steps: 0 }
    }

    /// `None` unless all of `insts` are idle.
    fn cross(&mut self, insts: &[Inst], target: Target) -> Option<()> {
        self.steps += insts.len() + 1;
        let is_ordinary = |regs: Regs| {
            let reg = regs.first;
            reg.is_vector() || reg.is_sgpr() || reg.is_vcc() || reg.is_exec() || reg == Reg::SCC
        };
        for inst in insts {
            let is_empty = self.known.exec == Flag::Empty;
            let is_harmless = match inst.unit() {
                Unit::Salu => true,
                Unit::Valu => {
                    is_empty && !sees_inactive_lanes(inst) && !inst.is(Flags::MATRIX | Flags::INTERP)
                }
                _ => false,
            };
            let is_plain = inst.is(Flags::PURE) && !inst.frozen && inst.writes().all(is_ordinary);
            (is_harmless && is_plain && self.steps <= MOST_STEPS).then_some(())?;
            self.known.step(inst, target);
            (!inst.writes_exec() || (is_empty && self.known.exec == Flag::Empty)).then_some(())?;
            self.written |= Scalars::of(inst.writes()) - Scalars::of([target.exec()]);
            self.slots += slots(inst);
        }
        (self.steps <= MOST_STEPS).then_some(())
    }
}

/// In full-rate instructions. The saves and restores of EXEC mostly go once values are selected.
fn slots(inst: &Inst) -> u32 {
    match inst.unit() {
        Unit::Valu if inst.is(Flags::F64) => 16,
        Unit::Valu if inst.is(Flags::TRANS) || inst.is_a(Kind::Blocking) => 4,
        Unit::Valu => 1,
        _ => u32::from(!inst.reads().any(|regs| regs.first.is_exec())),
    }
}

impl Flow<'_> {
    /// Takes out skips, and then threads flags, each if it has a cause. Returns the routes that have changed.
    pub fn find_detours(
        &mut self,
        function: &Function,
        skips: Option<(Skips, Cause)>,
        threading: Option<Cause>,
    ) -> Vec<Detour> {
        let cfg = self.cfg;
        let live = LazyCell::new(|| LiveScalars::new(function, cfg));
        let is_dead = |written: Scalars, block: BlockId| !live.at_entry[block].meets(written);
        if let Some((skips, cause)) = skips {
            self.drop_skips(function, skips.most_slots(function.target), cause, &is_dead);
        }
        if let Some(cause) = threading.filter(|_| self.is_small && self.may_have_flags(function)) {
            (0..ROUNDS).all(|_| self.thread(function, cause, &is_dead));
        }
        let routes = self.routes.iter_enumerated().map(|(block, &route)| (block, route));
        routes.filter(|&(block, route)| route != self.original[block]).collect()
    }

    /// ```text
    ///     s_cbranch_execz join
    ///     v_add_f32 v1, v1, v2     =>       v_add_f32 v1, v1, v2
    /// join:
    /// ```
    /// Inner skips come first, so that an outer one counts all that it would then run.
    fn drop_skips(
        &mut self,
        function: &Function,
        most_slots: u32,
        cause: Cause,
        is_dead: &impl Fn(Scalars, BlockId) -> bool,
    ) {
        for block in self.routes.indices().rev() {
            if let Route::Fork { test: BranchTest::Exec, zero, nonzero } = self.routes[block]
                && nonzero == block + 1
                && let walk = Walk::new(KnownFlags::with_exec(Flag::Empty))
                && let Some(walk) = self.walk_to(function, &self.routes, walk, nonzero, zero)
                && walk.slots <= most_slots
                && is_dead(walk.written, zero)
            {
                self.set(block, Route::To(nonzero), cause);
            }
        }
    }

    /// Follows `routes` through idle code with EXEC empty. It enters no loop, and so cannot go round for ever.
    fn walk_to(
        &self,
        function: &Function,
        routes: &PerBlock<Route>,
        mut walk: Walk,
        mut block: BlockId,
        goal: BlockId,
    ) -> Option<Walk> {
        while block != goal {
            walk.cross(self.body(function, block), function.target).filter(|()| !self.is_header(block))?;
            block = match routes[block] {
                Route::To(next) | Route::Fork { test: BranchTest::Exec, zero: next, .. } => next,
                _ => return None,
            };
        }
        Some(walk)
    }

    fn may_have_flags(&self, function: &Function) -> bool {
        self.routes.iter().zip(&function.blocks).any(|(route, block)| match route {
            Route::Fork { test: BranchTest::Vcc, .. } => true,
            Route::Fork { test: BranchTest::Exec, .. } => !block.insts.iter().rev().any(Inst::writes_exec),
            _ => false,
        })
    }

    /// ```text
    ///     s_mov_b32 s4, -1                          s_mov_b32 s4, -1
    ///     s_cbranch_scc1 flow                       s_cbranch_scc1 else
    ///     ...                                       ...
    ///     s_mov_b32 s4, 0                           s_mov_b32 s4, 0
    /// flow:                                   =>
    ///     s_and_not1_b32 vcc_lo, exec_lo, s4        s_and_not1_b32 vcc_lo, exec_lo, s4
    ///     s_cbranch_vccnz end                       s_branch end
    ///                                           else:
    /// ```
    /// The flag's instructions are left for selection to find dead. Returns whether a route changed.
    fn thread(
        &mut self,
        function: &Function,
        cause: Cause,
        is_dead: &impl Fn(Scalars, BlockId) -> bool,
    ) -> bool {
        let earlier = self.routes.clone();
        for (block, known) in self.flags_at_exits(function).into_iter_enumerated() {
            let Some(known) = known else { continue };
            let decided = self.outcome(function, block, Walk::new(known.clone()), is_dead);
            let route = decided.map_or(self.routes[block], Route::To);
            let threaded = route.map(|next| {
                let mut walk = Walk::new(on_edge(&known, route, next));
                // The way that falls into a test would need a new jump. It is decided in place once it is the last.
                let is_open = next != block + 1 && !self.is_header(next);
                let crossed =
                    is_open.then(|| walk.cross(self.body(function, next), function.target)).flatten();
                crossed.and_then(|()| self.outcome(function, next, walk, is_dead)).unwrap_or(next)
            });
            self.set(block, threaded, cause);
        }
        self.routes != earlier
    }

    /// Where the fork of `block` leads at the end of `walk`, if that is known and the walk was idle.
    fn outcome(
        &self,
        function: &Function,
        block: BlockId,
        mut walk: Walk,
        is_dead: &impl Fn(Scalars, BlockId) -> bool,
    ) -> Option<BlockId> {
        let Route::Fork { test, zero, nonzero } = self.routes[block] else { return None };
        let goal = match walk.known.tested(test, function.target) {
            Flag::Empty => zero,
            Flag::Full | Flag::NotEmpty => nonzero,
            // The other way is taken only with EXEC empty, and may then do nothing.
            Flag::Active if self.routes[block] == self.original[block] => {
                walk.known.exec = Flag::Empty;
                walk = self.walk_to(function, &self.original, walk, zero, nonzero)?;
                nonzero
            }
            Flag::Active | Flag::Unknown => return None,
        };
        (walk.written == Scalars::default() || is_dead(walk.written, goal)).then_some(goal)
    }

    /// `None` for a block that no route leads to any more.
    fn flags_at_exits(&self, function: &Function) -> PerBlock<Option<KnownFlags>> {
        // A wave of a kernel has at least one work-item.
        let is_kernel = function.kind == FunctionKind::Entry && function.stage == Some(Stage::Compute);
        let start = |block| if is_kernel && block == BlockId::FIRST { Flag::NotEmpty } else { Flag::Unknown };
        let roots = self.cfg.is_root.iter_enumerated();
        let mut entries: PerBlock<_> =
            roots.map(|(block, is_root)| is_root.then(|| KnownFlags::with_exec(start(block)))).collect();
        let (mut exits, mut is_stale) = (index_vec![None; entries.len()], self.cfg.is_root.clone());
        while is_stale.contains(&true) {
            for &block in &self.cfg.order {
                let is_due = std::mem::take(&mut is_stale[block]);
                let Some(mut known) = entries[block].clone().filter(|_| is_due) else { continue };
                function.blocks[block].insts.iter().for_each(|inst| known.step(inst, function.target));
                for next in self.successors(block) {
                    let arriving = on_edge(&known, self.routes[block], next);
                    is_stale[next] |= match &mut entries[next] {
                        Some(entry) => entry.merge(&arriving),
                        unreached => unreached.replace(arriving).is_none(),
                    };
                }
                exits[block] = Some(known);
            }
        }
        exits
    }
}

/// What is known once `route` has led to `next`.
fn on_edge(known: &KnownFlags, route: Route, next: BlockId) -> KnownFlags {
    let mut known = known.clone();
    if let Route::Fork { test: BranchTest::Exec, zero, nonzero } = route
        && zero != nonzero
        && known.exec == Flag::Unknown
    {
        known.exec = if next == zero { Flag::Empty } else { Flag::NotEmpty };
    }
    known
}
