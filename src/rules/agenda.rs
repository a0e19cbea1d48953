//! Which nodes the rules have seen, and which they must see again.

use egg::Id;
use rustc_hash::FxHashMap;

use super::{Graph, Head};

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The clock when it was last matched; 0 for never.
    at: u32,
    /// How many rewrites in a row led to it.
    generation: u32,
}

/// It lives in the graph, so that saturating again costs only what is new.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// Counts visits.
    clock: u32,
    /// By the index of a node in `EGraph::nodes`.
    visits: Vec<Visit>,
    /// The classes that were merged or whose facts grew, with the clock at that time.
    changes: Vec<(Id, u32)>,
}

/// How many levels of classes any pattern inspects below a head.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    pub as_root: u32,
    pub as_argument: u32,
}

impl Agenda {
    pub fn note_change(&mut self, class: Id) {
        self.changes.push((class, self.clock));
    }

    /// How many of the graph's nodes it knows.
    pub fn admitted(&self) -> usize {
        self.visits.len()
    }

    /// Takes in all nodes below `count`; the new ones get `generation`.
    pub fn admit(&mut self, count: usize, generation: u32) {
        self.visits.resize(count, Visit { at: 0, generation });
    }

    pub fn generation(&self, node: usize) -> u32 {
        self.visits[node].generation
    }

    /// Returns whether this is the node's first visit.
    pub fn visit(&mut self, node: usize) -> bool {
        self.clock += 1;
        std::mem::replace(&mut self.visits[node].at, self.clock) == 0
    }

    /// The nodes, in order, for which something that a pattern can reach changed after their last visit.
    pub fn take_stale(graph: &mut Graph, reach: impl Fn(Head) -> Reach) -> Vec<usize> {
        let mut changes = std::mem::take(&mut graph.analysis.agenda.changes);
        let visits = &graph.analysis.agenda.visits;
        let mut stale = Vec::new();
        let mut latest = FxHashMap::<Id, u32>::default();
        for height in 1.. {
            if changes.is_empty() {
                break;
            }
            for (class, time) in changes.drain(..) {
                let entry = latest.entry(graph.find(class)).or_default();
                *entry = time.max(*entry);
            }
            for (class, time) in latest.drain() {
                for parent in graph[class].parents() {
                    let index = usize::from(parent);
                    let reach = reach(graph.id_to_node(parent).head);
                    if reach.as_root >= height && visits.get(index).is_some_and(|visit| visit.at <= time) {
                        stale.push(index);
                    }
                    if reach.as_argument >= height {
                        changes.push((parent, time));
                    }
                }
            }
        }
        stale.sort_unstable();
        stale.dedup();
        stale
    }
}
