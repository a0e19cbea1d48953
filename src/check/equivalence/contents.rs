//! What registers hold. A write only adds a layer; the layers are resolved when a register is read, and
//! only in the lanes that are read, so junk in other lanes never becomes part of a term.
//!
//! Where a read sees past a layer, what lies under it is resolved in all the rest of the mask around both.
//! So a layer is asked about a few sets of lanes, however many masks it is read under. A part that has grown
//! large is *sealed*: it becomes one leaf, the same in both functions if the part is.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Pass;
use super::diagram::Diagram;
use super::terms::Term;

/// A part of a value with more forks than this is sealed.
const LARGEST_OPEN_PART: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Value(Term),
    /// By its place among the [`Layers`].
    Layered(u32),
    /// What it holds where two paths meet, by its place among the joins' cells.
    Joined(u32),
    /// What it holds at the head of a loop, by its place among the loops' cells.
    Carried(u32),
}

#[derive(Clone, Copy)]
struct Layer {
    lanes: Diagram,
    inside: Content,
    /// If it is layered too, it is an older layer.
    outside: Content,
}

#[derive(Default)]
pub struct Layers {
    layers: Vec<Layer>,
    resolved: FxHashMap<(u32, Diagram), Diagram>,
    beyond: FxHashMap<(u32, Diagram), Content>,
    /// The variable that stands for a large mask in choices, and the reverse.
    stand_ins: FxHashMap<Diagram, Diagram>,
    stood_for: FxHashMap<Diagram, Diagram>,
}

impl Layers {
    fn top(&self, content: Content) -> Option<(u32, Layer)> {
        match content {
            Content::Layered(index) => Some((index, self.layers[index as usize])),
            _ => None,
        }
    }
}

impl Pass<'_> {
    /// `inside` in `lanes`, and `outside` in the others.
    pub(super) fn overlay(&mut self, lanes: Diagram, inside: Content, outside: Content) -> Content {
        if lanes == Diagram::ALL || inside == outside {
            return inside;
        } else if lanes == Diagram::NONE {
            return outside;
        }
        let outside = match self.layers.top(outside) {
            Some((_, old)) if old.lanes == lanes => old.outside,
            _ => outside,
        };
        self.layers.layers.push(Layer { lanes, inside, outside });
        Content::Layered(self.layers.layers.len() as u32 - 1)
    }

    /// The smallest known mask around `lanes` that holds the layers in which two contents differ, and what
    /// each has under those layers.
    pub(super) fn differing_layers(
        &mut self,
        mut contents: [Content; 2],
        lanes: Diagram,
    ) -> (Diagram, [Content; 2]) {
        let mut extent = lanes;
        while extent != Diagram::ALL && self.diagrams.spend(1) {
            contents = contents.map(|content| self.beyond(content, extent));
            let tops = contents.map(|content| self.layers.top(content));
            let newer = tops.into_iter().flatten().max_by_key(|&(index, _)| index);
            match newer.filter(|_| contents[0] != contents[1]) {
                Some((_, layer)) => extent = self.nesting.common_bound(extent, layer.lanes),
                None => break,
            }
        }
        (extent, contents)
    }

    /// `content` without the layers on its top that lie inside `mask`.
    fn beyond(&mut self, content: Content, mask: Diagram) -> Content {
        let is_inside =
            |&(_, layer): &(u32, Layer)| layer.lanes == mask || self.nesting.is_inside(layer.lanes, mask);
        let Some((index, layer)) = self.layers.top(content).filter(is_inside) else { return content };
        if let Some(&known) = self.layers.beyond.get(&(index, mask)) {
            return known;
        }
        self.diagrams.spend(1);
        let beyond = self.beyond(layer.outside, mask);
        self.layers.beyond.insert((index, mask), beyond);
        beyond
    }

    /// A term that equals `content` in `lanes`. Contents that agree there give the same term, unless they
    /// were sealed at different places.
    pub(super) fn read(&mut self, content: Content, lanes: Diagram) -> Term {
        if lanes == Diagram::NONE {
            return Term::ZERO;
        }
        let resolved = self.resolve(content, lanes);
        let canonical = self.diagrams.restrict(resolved, lanes);
        self.terms.choice(canonical)
    }

    /// A term that equals `term` in `lanes`, as reading it there would give it.
    pub(super) fn narrow(&mut self, term: Term, lanes: Diagram) -> Term {
        self.read(Content::Value(term), lanes)
    }

    /// Some diagram that agrees with `content` in `lanes`, which are not empty.
    fn resolve(&mut self, content: Content, lanes: Diagram) -> Diagram {
        let inner = match content {
            Content::Value(term) => return self.terms.diagram(self.terms[term].successor.unwrap_or(term)),
            Content::Layered(index) => return self.resolve_layer(index, lanes),
            Content::Joined(cell) => self.content_at_join(cell),
            Content::Carried(cell) => self.content_of_cell(cell),
        };
        self.resolve(inner, lanes)
    }

    fn resolve_layer(&mut self, index: u32, lanes: Diagram) -> Diagram {
        let layer = self.layers.layers[index as usize];
        let covered = self.diagrams.and(lanes, layer.lanes);
        if !self.diagrams.spend(1) {
            return Diagram::NONE;
        } else if covered == lanes {
            return self.resolve(layer.inside, lanes);
        } else if let Some(&known) = self.layers.resolved.get(&(index, lanes)) {
            return known;
        }
        let resolved = match covered {
            Diagram::NONE => self.resolve(layer.outside, lanes),
            _ => self.resolve_both_sides(layer, lanes),
        };
        self.layers.resolved.insert((index, lanes), resolved);
        resolved
    }

    /// For `lanes` of which the layer covers only some.
    fn resolve_both_sides(&mut self, layer: Layer, lanes: Diagram) -> Diagram {
        let outer = self.nesting.common_bound(layer.lanes, lanes);
        let rest = self.lanes_between(outer, layer.lanes);
        let (inside, outside) = (self.resolve(layer.inside, layer.lanes), self.resolve(layer.outside, rest));
        let parts = [(layer.lanes, outer), (inside, layer.lanes), (outside, rest)];
        let [test, inside, outside] = parts.map(|(part, lanes)| self.diagrams.restrict(part, lanes));
        let is_large = [test, inside, outside].map(|part| self.diagrams.is_larger(part, LARGEST_OPEN_PART));
        // The other function may lack such a write, and would then seal at other places.
        if is_large.contains(&true) && self.changes_nothing(layer) {
            return self.resolve(layer.outside, lanes);
        }
        let test = if is_large[0] { self.stand_in(test) } else { test };
        let inside = if is_large[1] { Diagram::leaf(self.terms.sealed(inside)) } else { inside };
        let outside = if is_large[2] { Diagram::leaf(self.terms.sealed(outside)) } else { outside };
        self.diagrams.select(test, inside, outside)
    }

    fn changes_nothing(&mut self, layer: Layer) -> bool {
        self.read(layer.inside, layer.lanes) == self.read(layer.outside, layer.lanes)
    }

    fn stand_in(&mut self, test: Diagram) -> Diagram {
        *self.layers.stand_ins.entry(test).or_insert_with(|| {
            let variable = self.diagrams.fresh();
            self.layers.stood_for.insert(variable, test);
            variable
        })
    }

    /// Each leaf of a choice, with those of `lanes` that hold it.
    pub(super) fn cases_of(&mut self, choice: Diagram, lanes: Diagram) -> Vec<(Term, Diagram)> {
        // Forks come before their branches in this order, and the leaves last.
        let mut reached = BTreeMap::from([((self.diagrams.level(choice), choice), lanes)]);
        let mut cases = Vec::new();
        while let Some(((_, part), lanes)) = reached.pop_last() {
            let Some(fork) = self.diagrams.fork(part) else {
                cases.extend(part.as_leaf().map(|leaf| (leaf, lanes)));
                continue;
            };
            let variable = self.diagrams.variable(fork.level);
            let test = self.layers.stood_for.get(&variable).copied().unwrap_or(variable);
            let parts = [self.diagrams.and(lanes, test), self.diagrams.without(lanes, test)];
            for (branch, lanes) in [fork.yes, fork.no].into_iter().zip(parts) {
                let known = reached.entry((self.diagrams.level(branch), branch)).or_insert(Diagram::NONE);
                *known = self.diagrams.or(*known, lanes);
            }
        }
        cases
    }
}
