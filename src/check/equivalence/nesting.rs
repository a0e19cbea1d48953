//! Which masks lie inside which.
//!
//! Each value that EXEC takes is a node of a tree, below an earlier value that contains it. The masks from a
//! node up to the root cut the wave into *rings*. Any other mask has a *bound*: a node that contains it.
//! Diagrams can tell all this too, but the tree tells it at a small cost however intricate the masks are.

use rustc_hash::FxHashMap;

use super::diagram::Diagram;

#[derive(Clone, Copy)]
struct Node {
    parent: Diagram,
    /// An ancestor by which to climb in logarithmic time (Myers, "An applicative random-access stack").
    jump: Diagram,
    depth: u32,
}

const ROOT: Node = Node { parent: Diagram::ALL, jump: Diagram::ALL, depth: 0 };

#[derive(Default)]
pub struct Nesting {
    /// All but the root, [`Diagram::ALL`].
    nodes: FxHashMap<Diagram, Node>,
    bounds: FxHashMap<Diagram, Diagram>,
}

impl Nesting {
    pub fn is_node(&self, lanes: Diagram) -> bool {
        lanes == Diagram::ALL || self.nodes.contains_key(&lanes)
    }

    /// `parent` is a node that contains `lanes`.
    pub fn add_node(&mut self, lanes: Diagram, parent: Diagram) {
        let above = self.node(parent);
        let further = self.node(above.jump);
        let is_even = above.depth - further.depth == further.depth - self.depth(further.jump);
        let jump = if is_even { further.jump } else { parent };
        self.nodes.insert(lanes, Node { parent, jump, depth: above.depth + 1 });
    }

    /// Records that `lanes` lies inside `mask`.
    pub fn note_inside(&mut self, lanes: Diagram, mask: Diagram) {
        let bound = self.bound(mask);
        if lanes.as_leaf().is_none() && self.depth(bound) > self.depth(self.bound(lanes)) {
            self.bounds.insert(lanes, bound);
        }
    }

    /// The smallest node that is known to contain `lanes`.
    pub fn bound(&self, lanes: Diagram) -> Diagram {
        if self.is_node(lanes) { lanes } else { self.bounds.get(&lanes).copied().unwrap_or(Diagram::ALL) }
    }

    /// The next larger mask; `None` for all lanes.
    pub fn parent(&self, lanes: Diagram) -> Option<Diagram> {
        let parent = || self.nodes.get(&lanes).map_or_else(|| self.bound(lanes), |node| node.parent);
        (lanes != Diagram::ALL).then(parent)
    }

    /// `lanes`, then ever larger masks up to all lanes.
    pub fn enclosing(&self, lanes: Diagram) -> impl Iterator<Item = Diagram> {
        std::iter::successors(Some(lanes), |&lanes| self.parent(lanes))
    }

    fn node(&self, node: Diagram) -> Node {
        self.nodes.get(&node).copied().unwrap_or(ROOT)
    }

    fn depth(&self, node: Diagram) -> u32 {
        self.node(node).depth
    }

    fn ancestor(&self, mut lanes: Diagram, depth: u32) -> Diagram {
        loop {
            let node = self.node(lanes);
            if node.depth <= depth {
                return lanes;
            }
            lanes = if self.depth(node.jump) >= depth { node.jump } else { node.parent };
        }
    }

    /// The smaller of the bounds of two masks, which contains the lanes that are in both.
    pub fn tighter_bound(&self, a: Diagram, b: Diagram) -> Diagram {
        let (a, b) = (self.bound(a), self.bound(b));
        if self.depth(b) > self.depth(a) { b } else { a }
    }

    /// The smallest node that is known to contain both masks.
    pub fn common_bound(&self, a: Diagram, b: Diagram) -> Diagram {
        let (a, b) = match (a, b) {
            (Diagram::NONE, other) | (other, Diagram::NONE) => return self.bound(other),
            _ => (self.bound(a), self.bound(b)),
        };
        let depth = self.depth(a).min(self.depth(b));
        let (mut a, mut b) = (self.ancestor(a, depth), self.ancestor(b, depth));
        while a != b {
            let (first, second) = (self.node(a), self.node(b));
            (a, b) = if first.jump == second.jump {
                (first.parent, second.parent)
            } else {
                (first.jump, second.jump)
            };
        }
        a
    }

    /// The place of the first mask that is known to contain `lanes`, among some that [`Nesting::enclosing`] gave.
    pub fn first_around(&self, masks: &[Diagram], lanes: Diagram) -> usize {
        let common = self.common_bound(masks[0], lanes);
        let place = self.depth(masks[0]).saturating_sub(self.depth(common)) as usize;
        if masks.get(place) == Some(&common) { place } else { masks.len() - 1 }
    }

    /// Whether the tree shows that `outer` contains `inner`.
    pub fn is_inside(&self, inner: Diagram, outer: Diagram) -> bool {
        inner == Diagram::NONE || (self.is_node(outer) && self.common_bound(inner, outer) == outer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::equivalence::diagram::Diagrams;

    #[test]
    fn the_common_bound_is_the_nearest_common_ancestor() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut diagrams, mut nesting) = (Diagrams::new(usize::MAX), Nesting::default());
        let mut nodes = vec![Diagram::ALL];
        for _ in 0..300 {
            let (node, parent) =
                (diagrams.fresh(), nodes[random.usize(nodes.len().saturating_sub(4)..nodes.len())]);
            nesting.add_node(node, parent);
            nodes.push(node);
            let other = nodes[random.usize(..nodes.len())];
            let around: Vec<Diagram> = nesting.enclosing(node).collect();
            let place =
                around.iter().position(|&mask| nesting.enclosing(other).any(|own| own == mask)).unwrap();
            assert_eq!(nesting.common_bound(other, node), around[place]);
            assert_eq!(nesting.first_around(&around, other), place);
        }
    }
}
