//! Puts the blocks in an order, and spells their routes with as few branches as that order needs.
//!
//! Every source line stays with some block, so no label, comment or directive is lost. A block that nothing
//! reaches any more leaves its lines to the one whose lines they follow.

use std::ops::Range;
use std::sync::Arc;

use index_vec::index_vec;

use super::{Cause, Flow, Route};
use crate::asm::{Block, BlockId, Function, Inst, Origin, PerBlock};
use crate::cfg::pending::{Backlog, counters_of, waits_of};
use crate::cfg::split::branch;
use crate::isa::{Counter, Flags, Kind, Op};

/// A jump is followed through at most this many empty blocks, which also ends a cycle of them.
const MOST_HOPS: usize = 64;
/// A block of this many instructions takes in no other. Work pairs only near the seam, and later steps take
/// longer on one large block than on its parts.
const LONGEST_MERGED: usize = 256;

/// What became of the blocks and instructions.
#[derive(Default)]
pub struct Relocation {
    /// The new place of each block that is left.
    pub places: PerBlock<Option<BlockId>>,
    /// The source lines whose instructions are gone.
    pub removed: Vec<(u32, Cause)>,
}

/// The branch that ends a block.
#[derive(Clone, Copy)]
struct Branch {
    op: Op,
    goal: BlockId,
}

impl Flow<'_> {
    /// ```text
    ///     s_cbranch_scc1 over
    ///     s_branch far            =>       s_cbranch_scc0 far
    /// over:
    /// ```
    /// A jump to a jump goes straight on too. With `keeps_preheaders`, work may still move into those.
    pub fn shorten_jumps(&mut self, function: &Function, keeps_preheaders: bool, cause: Cause) {
        for block in self.routes.indices().filter(|_| self.is_small).collect::<Vec<_>>() {
            let route = self.routes[block];
            let is_inverted = matches!(route, Route::Fork { zero, nonzero, .. } if [zero, nonzero].contains(&(block + 2)))
                && self.cfg.preds[block + 1].len() == 1;
            let shortened = route.map(|next| match next != block + 1 || is_inverted {
                true => self.past_jumps(function, next, keeps_preheaders),
                false => next,
            });
            self.set(block, shortened, cause);
        }
    }

    /// Where the last jump leads among the empty blocks that start at `block`.
    fn past_jumps(&self, function: &Function, mut block: BlockId, keeps_preheaders: bool) -> BlockId {
        let mut goal = block;
        for _ in 0..MOST_HOPS {
            let Route::To(next) = self.routes[block] else { break };
            if !self.body(function, block).is_empty() || (keeps_preheaders && self.is_header(next)) {
                break;
            }
            if next != block + 1 {
                goal = next;
            }
            block = next;
        }
        goal
    }

    /// Rewrites the function to follow the routes. With `layout`, it also moves latches. `None` if nothing
    /// has changed.
    pub fn apply(mut self, function: &mut Function, layout: Option<Cause>) -> Option<Relocation> {
        let cause = layout.or(self.causes.iter().flatten().next().copied())?;
        let mut relocation = Relocation { places: index_vec![None; self.routes.len()], removed: Vec::new() };
        let mut order = self.drop_unreached(function, cause, &mut relocation.removed);
        if layout.is_some() && self.is_small {
            self.rotate_loops(function, &mut order);
        }
        let branches = self.spell(function, &order);
        for branch in branches.iter().flatten().flatten() {
            let block = &mut function.blocks[branch.goal];
            if block.labels.is_empty() {
                // A block that wavesat added has no line of its own, but always a label if it is jumped to.
                block
                    .labels
                    .push(format!("{}{}_{}", function.spare_labels, block.lines.start, branch.goal).into());
            }
        }
        let labels: PerBlock<Option<Arc<str>>> =
            function.blocks.iter().map(|it| it.labels.first().cloned()).collect();
        let mut is_goal = index_vec![false; labels.len()];
        branches.iter().flatten().flatten().for_each(|branch| is_goal[branch.goal] = true);
        for &block in order.iter().filter(|&&block| self.routes[block] == Route::Fixed) {
            self.cfg.succs[block].iter().for_each(|&next| is_goal[next] = true);
        }

        let mut old: PerBlock<Block> = std::mem::take(&mut function.blocks);
        for (&id, [own, extra]) in order.iter().zip(branches) {
            let mut block = std::mem::take(&mut old[id]);
            let cause = self.causes[id].unwrap_or(cause);
            let spelled = |branch: Branch| {
                let label = labels[branch.goal].clone().expect("each goal was given a label");
                (self::branch(function, branch.op, &label), label)
            };
            let is_kept =
                self.routes[id] == Route::Fixed || own.is_some_and(|own| self.is_spelled(id, &block, own));
            if !is_kept {
                relocation
                    .removed
                    .extend(end_with(&mut block, own.map(spelled), cause).map(|line| (line, cause)));
            }
            let mut jump = Block::default();
            end_with(&mut jump, extra.map(spelled), cause);
            match function.blocks.last_mut() {
                Some(last) if layout.is_some() && !is_goal[id] && may_merge(last, &block) => {
                    merge(last, block)
                }
                _ => _ = function.blocks.push(block),
            }
            relocation.places[id] = Some(function.blocks.last_idx());
            function.blocks.extend(extra.map(|_| jump));
        }
        Some(relocation)
    }

    /// Whether the block already ends in this branch.
    fn is_spelled(&self, id: BlockId, block: &Block, branch: Branch) -> bool {
        block.jump.is_some()
            && block.insts.last().is_some_and(|last| last.op() == branch.op)
            && self.cfg.succs[id].last() == Some(&branch.goal)
    }

    /// Returns the blocks that are left, in the order of the text. Code that was unreachable from the start stays.
    fn drop_unreached(
        &self,
        function: &mut Function,
        cause: Cause,
        removed: &mut Vec<(u32, Cause)>,
    ) -> Vec<BlockId> {
        let mut is_reached = index_vec![false; self.routes.len()];
        let mut work: Vec<BlockId> = is_reached.indices().filter(|&block| self.cfg.is_root[block]).collect();
        while let Some(block) = work.pop() {
            if !std::mem::replace(&mut is_reached[block], true) {
                work.extend(self.successors(block));
            }
        }
        // An earlier layout may have changed the order, and each block's lines must stay in one piece.
        let mut by_line: Vec<BlockId> = is_reached.indices().collect();
        by_line.sort_by_key(|&id| function.blocks[id].lines.start);
        let (mut heir, mut was_aligned) = (BlockId::FIRST, false);
        for id in by_line {
            let block = &mut function.blocks[id];
            if is_reached[id] {
                heir = if block.lines.is_empty() { heir } else { id };
                if std::mem::take(&mut was_aligned) {
                    block.alignment_end.get_or_insert(block.lines.start);
                }
                continue;
            }
            let Block { insts, lines, alignment_end, is_anchored, .. } = std::mem::take(block);
            let cause = self.cfg.preds[id].iter().find_map(|&pred| self.causes[pred]).unwrap_or(cause);
            removed.extend(insts.iter().map(|inst| (inst.origin.line, cause)));
            was_aligned |= alignment_end.is_some();
            let heir = &mut function.blocks[heir];
            heir.is_anchored |= is_anchored;
            heir.lines = joined(&heir.lines, &lines);
        }
        is_reached.indices().filter(|&block| is_reached[block]).collect()
    }

    /// ```text
    ///     s_branch body                 body:
    /// latch:                                ...
    ///     s_cbranch_scc0 end       =>   latch:
    /// body:                                 s_cbranch_scc1 body
    ///     ...
    ///     s_branch latch
    /// ```
    fn rotate_loops(&mut self, function: &mut Function, order: &mut [BlockId]) {
        let mut places = index_vec![None; self.routes.len()];
        order.iter().enumerate().for_each(|(place, &block)| places[block] = Some(place));
        let mut backlogs = None;
        for &header in self.cfg.order.iter().rev() {
            let members = || self.cfg.loops[header].iter().filter_map(|&block| places[block]);
            let (Some(top), Some(head)) = (members().min(), places[header]) else { continue };
            if top == 0 || members().filter(|&place| place < head).count() != head - top {
                continue;
            }
            let jumps_to_top =
                |&place: &usize| place >= head && self.successors(order[place]).contains(&order[top]);
            let Some(last) = members().filter(jumps_to_top).max().filter(|_| top < head) else { continue };
            if !self.may_rotate(function, order, top..head, last) {
                continue;
            }
            let backlogs = backlogs.get_or_insert_with(|| self.backlogs_at_exits(function));
            if waits_for_earlier_work(function, &order[top..head], &backlogs[order[last]]) {
                continue;
            }
            // The alignment is for the top of the loop, whichever block that is.
            if let Some(line) = function.blocks[order[top]].alignment_end.take() {
                function.blocks[order[top]].lines.start = line;
                function.blocks[order[top - 1]].lines.end = line;
                function.blocks[header].is_aligned |=
                    std::mem::take(&mut function.blocks[order[top]].is_aligned);
            }
            order[top..=last].rotate_left(head - top);
            (top..=last).for_each(|place| places[order[place]] = Some(place));
        }
    }

    /// Whether the blocks at `latch` may follow the one at `last`, and fewer jumps would then be taken.
    fn may_rotate(&self, function: &Function, order: &[BlockId], latch: Range<usize>, last: usize) -> bool {
        let block = |place: usize| &function.blocks[order[place]];
        let (before, after) = (latch.start - 1, order.get(last + 1).copied());
        let is_free = |place: usize| self.routes[order[place]] != Route::Fixed;
        let has_lines = |place: usize| !block(place).lines.is_empty();
        // A binary's addresses are matched with those of its rewrite by their order.
        let takes_address = |place: usize| block(place).insts.iter().any(|inst| inst.is_a(Kind::GetPc));
        let may_move = latch.clone().chain([before, last]).all(is_free)
            && !latch.clone().any(takes_address)
            && latch.clone().chain([before, latch.end]).chain(after.map(|_| last + 1)).all(has_lines)
            && block(before).lines.end == block(latch.start).lines.start
            && (latch.start..=last).all(|place| !block(place).is_anchored && !block(place).is_entry);
        let [before, top, bottom, head, last] =
            [before, latch.start, latch.end - 1, latch.end, last].map(|place| order[place]);
        let old = self.jumps(before, Some(top)) + self.jumps(bottom, Some(head)) + self.jumps(last, after);
        let new = self.jumps(before, Some(head)) + self.jumps(last, Some(top)) + self.jumps(bottom, after);
        may_move && new < old
    }

    /// How often `block` takes an `s_branch` if `next` follows it, at eight trips for each loop.
    fn jumps(&self, block: BlockId, next: Option<BlockId>) -> u64 {
        let successors = self.successors(block);
        let depth = successors.iter().chain([&block]).map(|&it| self.cfg.depth[it]).min().unwrap_or(0);
        if next.is_some_and(|next| successors.contains(&next)) { 0 } else { 8u64.pow(depth.min(16)) }
    }

    fn backlogs_at_exits(&self, function: &Function) -> PerBlock<Backlog> {
        let mut backlogs = Backlog::at_entries(function, self.cfg);
        for (backlog, block) in backlogs.iter_mut().zip(&function.blocks) {
            block.insts.iter().for_each(|inst| backlog.step(inst, function.target));
        }
        backlogs
    }

    /// For each block of `order`: its own branch, and a jump after that.
    fn spell(&self, function: &Function, order: &[BlockId]) -> Vec<[Option<Branch>; 2]> {
        let mut places = index_vec![0; self.routes.len()];
        order.iter().enumerate().for_each(|(place, &block)| places[block] = place);
        let mut branches = vec![[None; 2]; order.len()];
        // The last place that control comes to from the next one without running anything.
        let mut reach = order.len();
        for (place, &block) in order.iter().enumerate().rev() {
            let falls_to = |goal: BlockId| (place + 1..=reach).contains(&places[goal]);
            let jump = |goal| Some(Branch { op: Op::jump(), goal });
            branches[place] = match self.routes[block] {
                Route::Fixed => [None; 2],
                // A jump over padding is cheaper than the padding.
                Route::To(goal)
                    if self.routes[block] == self.original[block]
                        && function.blocks[block].jump.is_some()
                        && function.blocks[goal].alignment_end.is_some() =>
                {
                    [jump(goal), None]
                }
                Route::To(goal) => [jump(goal).filter(|_| !falls_to(goal)), None],
                Route::Fork { test, zero, nonzero } => {
                    let last = function.blocks[block].insts.last().and_then(|last| last.op().branch_test());
                    let was_on_zero = last.is_some_and(|(_, on_zero)| on_zero);
                    // Best is to fall through one way, then to leave a loop by the jump, then to change nothing.
                    let merit = |on_zero: bool| {
                        let other = if on_zero { nonzero } else { zero };
                        let depth = if falls_to(other) { 0 } else { self.cfg.depth[other] };
                        (falls_to(other), std::cmp::Reverse(depth), on_zero == was_on_zero)
                    };
                    let on_zero = merit(true) > merit(false);
                    let (goal, other) = if on_zero { (zero, nonzero) } else { (nonzero, zero) };
                    [
                        Some(Branch { op: Op::branch_on(test, on_zero), goal }),
                        jump(other).filter(|_| !falls_to(other)),
                    ]
                }
            };
            if branches[place][0].is_some() || !self.body(function, block).is_empty() {
                reach = place;
            }
        }
        branches
    }
}

/// Whether the blocks wait for work of `earlier` before they start any of their own. Estimates follow memory
/// in the order of the text, so behind the body such a latch would be charged a stall that it had all along.
fn waits_for_earlier_work(function: &Function, blocks: &[BlockId], earlier: &Backlog) -> bool {
    let mut is_own = [false; Counter::COUNT];
    let insts = blocks.iter().flat_map(|&block| &function.blocks[block].insts);
    insts.filter(|inst| !inst.is(Flags::PURE)).any(|inst| {
        counters_of(inst, function.target).for_each(|counter| is_own[counter as usize] = true);
        let mut awaited = waits_of(inst, function.target).into_iter().map(|(counter, _)| counter);
        awaited.any(|counter| counter != Counter::X && !is_own[counter as usize] && !earlier.is_idle(counter))
    })
}

/// Replaces the block's branch. Returns the line of the old one, if no new one takes its place.
fn end_with(block: &mut Block, new: Option<(Inst, Arc<str>)>, cause: Cause) -> Option<u32> {
    let old = block.jump.take().and_then(|_| block.insts.pop()).map(|inst| inst.origin);
    let Some((inst, label)) = new else { return old.map(|origin| origin.line) };
    let mut origin: Origin = old.unwrap_or_default();
    origin.rules.push(cause);
    block.insts.push(Inst { origin, ..inst });
    block.jump = Some(label);
    None
}

/// For a `next` that no branch leads to.
fn may_merge(block: &Block, next: &Block) -> bool {
    let runs_on = !block.insts.last().is_some_and(|last| last.is(Flags::BRANCH | Flags::NO_FALL_THROUGH));
    let is_adjacent =
        next.lines.is_empty() || (!block.lines.is_empty() && block.lines.end == next.lines.start);
    runs_on
        && is_adjacent
        && (block.insts.len() < LONGEST_MERGED || next.insts.is_empty())
        && !next.is_entry
        && next.alignment_end.is_none()
}

fn merge(block: &mut Block, next: Block) {
    block.lines = joined(&block.lines, &next.lines);
    block.insts.extend(next.insts);
    block.jump = next.jump;
    block.is_anchored |= next.is_anchored;
}

fn joined(first: &Range<u32>, second: &Range<u32>) -> Range<u32> {
    match (first.is_empty(), second.is_empty()) {
        (_, true) => first.clone(),
        (true, false) => second.clone(),
        (false, false) => first.start..second.end,
    }
}
