//! How many VGPRs are taken at each point, so that selection lengthens a live range only where one is free.
//!
//! This is an estimate. Where it errs, colouring fails and the function is selected again in its registers.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::asm::BlockId;
use crate::ir::{Function, Ranges, Spans, VarId};

/// A range grows by no more blocks and points than this in one step, which keeps selection linear.
const MOST_BLOCKS: usize = 64;
const MOST_POINTS: usize = 8192;

pub struct Pressure {
    ranges: Ranges,
    taken: Vec<u16>,
    /// How many VGPRs may be written.
    pub budget: u16,
}

impl Pressure {
    pub fn new(function: &Function, ranges: Ranges) -> Pressure {
        Pressure { taken: ranges.vgprs_taken(function), ranges, budget: function.vgpr_budget() }
    }

    /// The point at which an instruction reads.
    pub fn point(&self, block: BlockId, index: u32) -> u32 {
        self.ranges.block_starts[block] + 1 + 2 * index
    }

    pub fn points_of(&self, block: BlockId) -> Range<u32> {
        self.ranges.block_starts[block]..self.ranges.block_starts[block + 1]
    }

    pub fn peak(&self, points: Range<u32>) -> u16 {
        self.taken[points.start as usize..points.end as usize].iter().copied().max().unwrap_or(0)
    }

    /// The points that the variable must gain to be live up to `end`; `None` if they are too many.
    pub fn gaps(&self, function: &Function, var: VarId, block: BlockId, end: u32) -> Option<Spans> {
        let spans = self.ranges.spans.get(var).map_or(&[][..], |spans| spans);
        let (mut gaps, mut seen) = (Spans::new(), SmallVec::<[BlockId; 8]>::new());
        let mut work: SmallVec<[(BlockId, u32); 4]> = smallvec![(block, end)];
        while let Some((block, end)) = work.pop() {
            let start = self.ranges.block_starts[block];
            let last = spans[..spans.partition_point(|span| span.start < end)].last();
            let live_until = last.map(|span| span.end).filter(|&until| until > start);
            gaps.extend(Some(live_until.unwrap_or(start)..end).filter(|gap| !gap.is_empty()));
            for &pred in function.cfg.preds[block].iter().filter(|_| live_until.is_none()) {
                if !seen.contains(&pred) {
                    seen.push(pred);
                    work.push((pred, self.points_of(pred).end));
                }
            }
            if seen.len() > MOST_BLOCKS {
                return None;
            }
        }
        // A loop leads back into the first block, and then covers it up to the reader again.
        gaps.sort_unstable_by_key(|gap| (gap.start, std::cmp::Reverse(gap.end)));
        gaps.dedup_by_key(|gap| gap.start);
        (gaps.iter().map(Range::len).sum::<usize>() <= MOST_POINTS).then_some(gaps)
    }

    /// Makes the variable live where it was not.
    pub fn occupy(&mut self, var: VarId, gap: Range<u32>) {
        if self.ranges.spans.len() <= var.index() {
            self.ranges.spans.resize(var.index() + 1, Spans::new());
        }
        self.taken[gap.start as usize..gap.end as usize].iter_mut().for_each(|taken| *taken += 1);
        let spans = &mut self.ranges.spans[var];
        spans.insert(spans.partition_point(|span| span.start < gap.start), gap);
    }

    /// Makes the variable dead everywhere.
    pub fn vacate(&mut self, var: VarId) {
        for span in self.ranges.spans.get_mut(var).map(std::mem::take).unwrap_or_default() {
            let points = &mut self.taken[span.start as usize..span.end as usize];
            points.iter_mut().for_each(|taken| *taken = taken.saturating_sub(1));
        }
    }
}
