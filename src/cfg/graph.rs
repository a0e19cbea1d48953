//! Edges, dominators and loops of a function's blocks.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::asm::{BlockId, Function, PerBlock};
use crate::isa::Flags;

/// How control leaves the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// `s_endpgm`: nothing is live.
    End,
    /// A return, a tail call or a jump out of the function: everything is live.
    Return,
    /// Off the end of the text: [`Function::live_out`] is live.
    FallOff,
}

pub struct Cfg {
    pub succs: PerBlock<SmallVec<[BlockId; 2]>>,
    pub preds: PerBlock<SmallVec<[BlockId; 2]>>,
    pub exits: PerBlock<Option<Exit>>,
    /// Every block, in reverse postorder.
    pub order: Vec<BlockId>,
    /// Blocks that start with an unknown state: entry points, and enough dead code to reach all blocks.
    pub is_root: PerBlock<bool>,
    /// How many loops hold each block.
    pub depth: PerBlock<u32>,
    /// The blocks of the loop that each block heads; empty for other blocks.
    pub loops: PerBlock<Vec<BlockId>>,
    rank: PerBlock<usize>,
    idom: PerBlock<Option<BlockId>>,
    /// The numbers that a preorder walk of the dominator tree gives each block's subtree.
    subtrees: PerBlock<Range<usize>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Cfg {
        let (succs, exits) = edges(function);
        Cfg::with_edges(function, succs, exits)
    }

    /// For blocks that are linked in another way than their text says.
    pub fn with_edges(
        function: &Function,
        succs: PerBlock<SmallVec<[BlockId; 2]>>,
        exits: PerBlock<Option<Exit>>,
    ) -> Cfg {
        let count = function.blocks.len();
        let mut cfg = Cfg {
            succs,
            preds: function.per_block(SmallVec::new()),
            exits,
            order: Vec::with_capacity(count),
            is_root: function.per_block(false),
            depth: function.per_block(0),
            loops: function.per_block(Vec::new()),
            rank: function.per_block(0),
            idom: function.per_block(None),
            subtrees: function.per_block(0..1),
        };
        for (block, succs) in cfg.succs.iter_enumerated() {
            succs.iter().for_each(|&next| cfg.preds[next].push(block));
        }
        cfg.sort(function);
        cfg.find_dominators();
        cfg.number_subtrees();
        cfg.find_loops();
        cfg
    }

    /// The same value for each block.
    pub fn per_block<T: Clone>(&self, value: T) -> PerBlock<T> {
        vec![value; self.succs.len()].into()
    }

    /// Whether the edge goes against [`Cfg::order`], as the edge that closes a loop does.
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.rank[to] <= self.rank[from]
    }

    /// Whether every path to `block` passes `above`, which may be the block itself.
    pub fn dominates(&self, above: BlockId, block: BlockId) -> bool {
        self.subtrees[above].contains(&self.subtrees[block].start)
    }

    /// The only block that enters the loop at `header`, if it leads nowhere else.
    pub fn preheader(&self, header: BlockId) -> Option<BlockId> {
        let mut entering = self.preds[header].iter().filter(|&&pred| !self.dominates(header, pred));
        let (only, other) = (entering.next(), entering.next());
        only.copied().filter(|&only| other.is_none() && !self.is_root[header] && self.succs[only].len() == 1)
    }

    /// For each block, the header of the smallest loop that holds it.
    pub fn innermost_headers(&self) -> PerBlock<Option<BlockId>> {
        let mut headers = self.per_block(None);
        for &header in &self.order {
            self.loops[header].iter().for_each(|&block| headers[block] = Some(header));
        }
        headers
    }

    /// Every block, the most deeply nested first.
    pub fn hottest_first(&self) -> Vec<BlockId> {
        let mut blocks: Vec<BlockId> = self.depth.indices().collect();
        blocks.sort_by_key(|&block| std::cmp::Reverse(self.depth[block]));
        blocks
    }

    fn sort(&mut self, function: &Function) {
        let mut seen = function.per_block(false);
        for (root, block) in function.blocks.iter_enumerated() {
            self.is_root[root] = block.is_entry || !seen[root];
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let mut path = vec![(root, self.succs[root].iter().rev())];
            while let Some((block, rest)) = path.last_mut() {
                match rest.find(|&&next| !seen[next]) {
                    Some(&next) => {
                        seen[next] = true;
                        path.push((next, self.succs[next].iter().rev()));
                    }
                    None => {
                        self.order.push(*block);
                        path.pop();
                    }
                }
            }
        }
        self.order.reverse();
        for (rank, &block) in self.order.iter().enumerate() {
            self.rank[block] = rank;
        }
    }

    /// The iteration of Cooper, Harvey and Kennedy, with `None` for a node above all roots.
    fn find_dominators(&mut self) {
        let mut known = self.is_root.clone();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in self.order.iter().filter(|&&block| !self.is_root[block]) {
                let preds = self.preds[block].iter().filter(|&&pred| known[pred]).map(|&pred| Some(pred));
                let idom = preds.reduce(|a, b| self.common_dominator(a?, b?)).flatten();
                changed |= !known[block] || self.idom[block] != idom;
                (known[block], self.idom[block]) = (true, idom);
            }
        }
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> Option<BlockId> {
        while a != b {
            let later = if self.rank[a] > self.rank[b] { &mut a } else { &mut b };
            *later = self.idom[*later]?;
        }
        Some(a)
    }

    fn number_subtrees(&mut self) {
        for &block in self.order.iter().rev() {
            let size = self.subtrees[block].len();
            self.idom[block].into_iter().for_each(|parent| self.subtrees[parent].end += size);
        }
        // The next free number inside each block's subtree, and the one for the next root.
        let (mut free, mut free_for_root) = (self.per_block(0), 0);
        for &block in &self.order {
            let next = self.idom[block].map_or(&mut free_for_root, |parent| &mut free[parent]);
            let (start, end) = (*next, *next + self.subtrees[block].len());
            *next = end;
            (self.subtrees[block], free[block]) = (start..end, start + 1);
        }
    }

    fn find_loops(&mut self) {
        let mut last_header = self.per_block(None);
        for &header in &self.order {
            let latches = self.preds[header].iter().filter(|&&pred| self.is_back_edge(pred, header));
            let mut work: Vec<BlockId> = latches.copied().collect();
            if !work.is_empty() {
                work.push(header);
            }
            while let Some(block) = work.pop() {
                if last_header[block].replace(header) != Some(header) {
                    self.loops[header].push(block);
                    self.depth[block] += 1;
                    work.extend(self.preds[block].iter().filter(|_| block != header));
                }
            }
        }
    }
}

/// Each block's successors, the one that it falls into first, and how it leaves the function.
fn edges(function: &Function) -> (PerBlock<SmallVec<[BlockId; 2]>>, PerBlock<Option<Exit>>) {
    let blocks = function.blocks.iter_enumerated();
    let labelled: FxHashMap<&str, BlockId> =
        blocks.clone().flat_map(|(id, block)| block.labels.iter().map(move |name| (&**name, id))).collect();
    let edges = blocks.map(|(id, block)| {
        let last_is = |flags| block.insts.last().is_some_and(|inst| inst.is(flags));
        let jump = block.jump.as_deref().and_then(|label| labelled.get(label)).copied();
        let falls = !last_is(Flags::NO_FALL_THROUGH);
        let next = (falls && id + 1 < function.blocks.len()).then_some(id + 1);
        let exit = if last_is(Flags::ENDS_PROGRAM) {
            Some(Exit::End)
        } else if last_is(Flags::BRANCH | Flags::NO_FALL_THROUGH) && jump.is_none() {
            Some(Exit::Return)
        } else {
            (falls && next.is_none()).then_some(Exit::FallOff)
        };
        (next.into_iter().chain(jump.filter(|&to| Some(to) != next)).collect::<SmallVec<_>>(), exit)
    });
    edges.unzip()
}
