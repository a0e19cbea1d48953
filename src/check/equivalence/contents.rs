//! What registers hold. A write only adds a layer; the layers are resolved when a register is read, and
//! only in the lanes that are read, so junk in other lanes never becomes part of a term.

use rustc_hash::FxHashMap;

use super::Pass;
use super::diagram::{Diagram, Level};
use super::terms::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Value(Term),
    /// By its place among the [`Layers`].
    Layered(u32),
    /// What it holds at the head of a loop, by its place among the loops' cells.
    Carried(u32),
}

#[derive(Clone, Copy)]
struct Layer {
    lanes: Diagram,
    inside: Content,
    outside: Content,
    /// No variable above this one tells its lanes apart.
    level: Level,
}

#[derive(Default)]
pub struct Layers {
    layers: Vec<Layer>,
    resolved: FxHashMap<(u32, Diagram), Diagram>,
}

impl Pass<'_> {
    /// `inside` in `lanes`, and `outside` in the others.
    pub(super) fn overlay(&mut self, lanes: Diagram, inside: Content, outside: Content) -> Content {
        if lanes == Diagram::ALL || inside == outside {
            return inside;
        } else if lanes == Diagram::NONE {
            return outside;
        }
        let outside = self.layer(outside).filter(|old| old.lanes == lanes).map_or(outside, |old| old.outside);
        let level = self.diagrams.level(lanes).max(self.level(inside)).max(self.level(outside));
        self.layers.layers.push(Layer { lanes, inside, outside, level });
        Content::Layered(self.layers.layers.len() as u32 - 1)
    }

    fn layer(&self, content: Content) -> Option<Layer> {
        match content {
            Content::Layered(layer) => Some(self.layers.layers[layer as usize]),
            _ => None,
        }
    }

    fn level(&self, content: Content) -> Level {
        match content {
            Content::Value(term) => self.diagrams.level(self.terms.diagram(term)),
            Content::Layered(layer) => self.layers.layers[layer as usize].level,
            Content::Carried(cell) => self.level_of_cell(cell),
        }
    }

    /// A term that equals `content` in `lanes`. Contents that agree there give the same term.
    pub(super) fn read(&mut self, content: Content, lanes: Diagram) -> Term {
        if lanes == Diagram::NONE {
            return Term::ZERO;
        }
        let top = self.layer(content).filter(|top| top.lanes == lanes).map_or(content, |top| top.inside);
        let resolved = self.resolve(top, lanes);
        let canonical = self.diagrams.restrict(resolved, lanes);
        self.terms.choice(canonical)
    }

    /// A term that equals `term` in `lanes`, as reading it there would give it.
    pub(super) fn narrow(&mut self, term: Term, lanes: Diagram) -> Term {
        self.read(Content::Value(term), lanes)
    }

    /// Some diagram that agrees with `content` in `lanes`, which are not empty.
    fn resolve(&mut self, content: Content, lanes: Diagram) -> Diagram {
        let index = match content {
            Content::Value(term) => return self.terms.diagram(self.terms[term].successor.unwrap_or(term)),
            Content::Layered(index) => index,
            Content::Carried(cell) => {
                let content = self.content_of_cell(cell);
                return self.resolve(content, lanes);
            }
        };
        let layer = self.layers.layers[index as usize];
        // Conditions newer than the layer cannot matter. Without them, later reads find this result.
        let lanes = self.diagrams.forget_above(lanes, layer.level);
        let covered = self.diagrams.and(lanes, layer.lanes);
        if !self.diagrams.spend() {
            return Diagram::NONE;
        } else if covered == lanes && matches!(layer.inside, Content::Value(_)) {
            return self.resolve(layer.inside, lanes);
        } else if let Some(&known) = self.layers.resolved.get(&(index, lanes)) {
            return known;
        }
        let resolved = if covered == lanes {
            self.resolve(layer.inside, lanes)
        } else if covered == Diagram::NONE {
            self.resolve(layer.outside, lanes)
        } else {
            let rest = self.diagrams.without(lanes, layer.lanes);
            let (inside, outside) = (self.resolve(layer.inside, covered), self.resolve(layer.outside, rest));
            let test = self.diagrams.restrict(layer.lanes, lanes);
            self.diagrams.select(test, inside, outside)
        };
        self.layers.resolved.insert((index, lanes), resolved);
        resolved
    }
}
