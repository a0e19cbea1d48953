//! Walks two graphs together. Each node is a block of each, and runs the body of one of them or of both.
//!
//! A side that has come to a conditional branch or an exit waits for the other, and the two must then test or
//! do the same. So the nodes run exactly the paths of each function, and equal tests keep them in step.
//! Between branches, the side goes first that fewer edges have joined so far. That only decides where the
//! joins fall, and puts them where both functions have theirs.

use index_vec::index_vec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::{Graph, condition};
use crate::asm::{Block, BlockId, Function, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::flow::Route;
use crate::check::equivalence::Mismatch;
use crate::check::equivalence::waits::is_effect;
use crate::isa::Flags;

/// The weight of a block on a cycle that has no way out.
const ENDLESS: usize = usize::MAX;
/// Code that one function has once and the other several times is visited for each copy, up to this often
/// on average.
const MOST_COPIES: usize = 4;

type Pair = [BlockId; 2];

struct Node {
    /// Whether each side runs its block here.
    runs: [bool; 2],
    /// At a fork: where the branch of `before` falls through, then where it jumps.
    succs: SmallVec<[usize; 2]>,
}

/// How many entries and outcomes of branches lead to each block with no further branch.
fn weights(graph: &Graph) -> PerBlock<usize> {
    let count = graph.routes.len();
    let (mut weights, mut waiting, mut is_reached) =
        (index_vec![0; count], index_vec![0; count], index_vec![false; count]);
    let mut work: Vec<BlockId> = graph.entries().inspect(|&entry| weights[entry] += 1).collect();
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut is_reached[block], true) {
            let counts =
                if matches!(graph.routes[block], Route::To(_)) { &mut waiting } else { &mut weights };
            work.extend(graph.successors(block).into_iter().inspect(|&next| counts[next] += 1));
        }
    }
    work.extend(graph.routes.indices().filter(|&block| is_reached[block] && waiting[block] == 0));
    while let Some(block) = work.pop() {
        if let Route::To(next) = graph.routes[block] {
            weights[next] += weights[block];
            waiting[next] -= 1;
            work.extend((waiting[next] == 0).then_some(next));
        }
    }
    weights.into_iter().zip(waiting).map(|(weight, left)| if left > 0 { ENDLESS } else { weight }).collect()
}

fn differs(graphs: [&Graph; 2], pair: Pair) -> Mismatch {
    Mismatch::in_control_flow(
        [0, 1].map(|side| graphs[side].line(pair[side])),
        "control goes on differently from here",
    )
}

/// Entries go together by a label that both have, or else by their order.
fn entries(graphs @ [old, new]: [&Graph; 2]) -> Result<Vec<Pair>, Mismatch> {
    let labels =
        |entry: BlockId| new.function.blocks[entry].labels.iter().map(move |label| (&**label, entry));
    let (by_label, in_order): (FxHashMap<&str, BlockId>, Vec<BlockId>) =
        (new.entries().flat_map(labels).collect(), new.entries().collect());
    let mut pairs = Vec::new();
    for (rank, entry) in old.entries().enumerate() {
        let named = old.function.blocks[entry].labels.iter().find_map(|label| by_label.get(&**label));
        let twin = named.filter(|_| rank > 0).or(in_order.get(rank));
        pairs.push([entry, *twin.ok_or_else(|| differs(graphs, [entry, BlockId::FIRST]))?]);
    }
    let paired: rustc_hash::FxHashSet<BlockId> = pairs.iter().map(|pair| pair[1]).collect();
    match in_order.iter().find(|entry| !paired.contains(entry)) {
        Some(&extra) => Err(differs(graphs, [BlockId::FIRST, extra])),
        None => Ok(pairs),
    }
}

/// Which sides run their blocks at `pair`, and where that leads. `None` where they part ways.
fn step(
    graphs @ [old, new]: [&Graph; 2],
    weights: [usize; 2],
    [a, b]: Pair,
) -> Option<([bool; 2], SmallVec<[Pair; 2]>)> {
    Some(match (old.routes[a], new.routes[b]) {
        (Route::To(x), Route::To(y)) if weights[0] == weights[1] => ([true, true], smallvec![[x, y]]),
        (Route::To(_), Route::To(y)) if weights[0] > weights[1] => ([false, true], smallvec![[a, y]]),
        (Route::To(x), _) if weights[0] != ENDLESS => ([true, false], smallvec![[x, b]]),
        (_, Route::To(y)) if weights[1] != ENDLESS => ([false, true], smallvec![[a, y]]),
        (Route::Fork { test, zero, nonzero }, Route::Fork { test: other, zero: y0, nonzero: y1 })
            if test == other =>
        {
            let (_, jumps_on_zero) = condition(branch_of(graphs[0], a))?;
            let (zeros, others) = ([zero, y0], [nonzero, y1]);
            ([true, true], if jumps_on_zero { smallvec![others, zeros] } else { smallvec![zeros, others] })
        }
        (Route::Fixed, Route::Fixed) => {
            let (xs, ys) = (old.successors(a), new.successors(b));
            let is_alike = xs.len() == ys.len() && old.exit(a) == new.exit(b);
            is_alike.then(|| ([true, true], xs.into_iter().zip(ys).map(Pair::from).collect()))?
        }
        _ => return None,
    })
}

/// For a block whose route is a fork.
fn branch_of<'a>(graph: &Graph<'a>, block: BlockId) -> &'a Inst {
    &graph.function.blocks[block].insts[graph.bodies[block].len()]
}

/// The branches among blocks that run one after another, each with the number of effects ahead of it.
fn branches_among<'a>(graph: &Graph<'a>, blocks: &[BlockId]) -> Vec<(BlockId, &'a Inst, usize)> {
    let (mut branches, mut effects) = (Vec::new(), 0);
    for &block in blocks {
        effects += graph.bodies[block].iter().filter(|inst| is_effect(inst)).count();
        let last = graph.function.blocks.get(block).and_then(|block| block.insts.last());
        branches.extend(last.filter(|last| last.is(Flags::BRANCH)).map(|last| (block, last, effects)));
    }
    branches
}

/// A branch that is frozen, or whose drain of xcnt may be needed, must have its like at the same place.
fn check_fixed_branches(
    graphs: [&Graph; 2],
    blocks: &[Vec<BlockId>; 2],
    may_drain: &PerBlock<bool>,
) -> Result<(), Mismatch> {
    let [old, new] = [0, 1].map(|side| branches_among(graphs[side], &blocks[side]));
    let mut rest = new.into_iter();
    for (block, branch, effects) in old {
        let must_stay = branch.frozen || may_drain[block];
        if must_stay && !rest.any(|(_, other, place)| other.op() == branch.op() && place == effects) {
            return Err(Mismatch::new(
                [branch.origin.line, 0],
                "this branch must stay as it is, and does not",
            ));
        }
    }
    Ok(())
}

/// `may_drain` is for the blocks of the first graph.
pub fn build(graphs: [&Graph; 2], may_drain: &PerBlock<bool>) -> Result<([Function; 2], Cfg), Mismatch> {
    let weights = graphs.map(weights);
    let mut pairs: IndexSet<Pair, FxBuildHasher> = entries(graphs)?.into_iter().collect();
    let (roots, mut nodes) = (pairs.len(), Vec::new());
    let size = |graph: &Graph, block: BlockId| graph.bodies[block].len() + 1;
    let total = |graph: &Graph| graph.bodies.indices().map(|block| size(graph, block)).sum::<usize>();
    let mut room = MOST_COPIES * (total(graphs[0]) + total(graphs[1]));
    while let Some(&pair) = pairs.get_index(nodes.len()) {
        let stepped = step(graphs, [0, 1].map(|side| weights[side][pair[side]]), pair);
        let (runs, next) = stepped.ok_or_else(|| differs(graphs, pair))?;
        let used = (0..2).filter(|&side| runs[side]).map(|side| size(graphs[side], pair[side])).sum();
        room = room.checked_sub(used).ok_or_else(|| differs(graphs, pair))?;
        let mut succs: SmallVec<[usize; 2]> =
            next.into_iter().map(|next| pairs.insert_full(next).0).collect();
        succs.dedup();
        nodes.push(Node { runs, succs });
    }

    // A node that only the one before it leads to, with no branch, is part of that one's block.
    let has_branch =
        |node: usize| (0..2).all(|side| !matches!(graphs[side].routes[pairs[node][side]], Route::To(_)));
    let mut ways_in: Vec<usize> = (0..nodes.len()).map(|node| if node < roots { 2 } else { 0 }).collect();
    for (id, node) in nodes.iter().enumerate() {
        node.succs.iter().for_each(|&next| ways_in[next] += 1 + usize::from(has_branch(id)));
    }
    let heads: Vec<usize> = (0..nodes.len()).filter(|&node| ways_in[node] > 1).collect();
    let mut blocks = [PerBlock::new(), PerBlock::new()];
    let (mut succs, mut exits) = (PerBlock::new(), PerBlock::new());
    for &head in &heads {
        let next_in_block =
            |&node: &usize| nodes[node].succs.first().copied().filter(|&next| ways_in[next] == 1);
        let chain: Vec<usize> = std::iter::successors(Some(head), next_in_block).collect();
        let last = chain[chain.len() - 1];
        let parts: [Vec<BlockId>; 2] = [0, 1].map(|side| {
            chain.iter().filter(|&&node| nodes[node].runs[side]).map(|&node| pairs[node][side]).collect()
        });
        check_fixed_branches(graphs, &parts, may_drain)?;
        for (side, graph) in graphs.into_iter().enumerate() {
            let mut insts: Vec<Inst> =
                parts[side].iter().flat_map(|&block| graph.bodies[block]).cloned().collect();
            if has_branch(last) && graph.routes[pairs[last][side]] != Route::Fixed {
                // Both test the same, so one spelling serves both.
                let origin = branch_of(graph, pairs[last][side]).origin.clone();
                insts.push(Inst { origin, ..branch_of(graphs[0], pairs[last][0]).clone() });
            }
            let lines = graph.function.blocks.get(pairs[head][side]).map(|block| block.lines.clone());
            blocks[side].push(Block {
                insts,
                is_entry: head < roots,
                lines: lines.unwrap_or_default(),
                ..Block::default()
            });
        }
        succs.push(
            nodes[last]
                .succs
                .iter()
                .map(|next| BlockId::new(heads.partition_point(|head| head < next)))
                .collect(),
        );
        exits.push(graphs[0].exit(pairs[last][0]).filter(|_| has_branch(last)));
    }
    let [old, new] = blocks;
    let functions = [graphs[0].function.with_blocks(old), graphs[1].function.with_blocks(new)];
    let cfg = Cfg::with_edges(&functions[0], succs, exits);
    Ok((functions, cfg))
}
