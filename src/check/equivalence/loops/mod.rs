//! What holds at the heads of loops: guessed, used, and then verified on each back edge.
//!
//! A register that a loop writes gets a *cell* at its head: one for a scalar, and for a vector one for each
//! [`Ring`] of lanes. A cell that is read becomes a *symbol*, which it shares with all cells, of either
//! function, that enter with the same value and that no earlier pass has told apart.

mod claims;
mod outline;
mod products;
mod verify;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::claims::{Claim, Refuted};
use self::outline::Base;
pub use self::outline::Loop;
use super::contents::Content;
use super::diagram::Diagram;
use super::machine::State;
use super::masks::Half;
use super::terms::{Kind, Term};
use super::{Context, Effort, Pass, Side};
use crate::asm::{BlockId, PerBlock};

/// One register of one function, at the head of one loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place {
    of_loop: usize,
    side: Side,
    slot: usize,
}

/// The lanes that a cell stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Ring {
    /// All of a scalar.
    Whole,
    /// EXEC at the head.
    Active,
    /// The other lanes of one of the masks around the loop, less those of the mask inside it. In the first
    /// are the lanes that have left the loop.
    Around(usize),
    /// All that never entered.
    Outside,
}

/// What earlier passes have learnt about a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Guess {
    /// It does not keep the value that it has at the base.
    changes: bool,
    /// Cells with different labels were seen to differ.
    label: u32,
    refuted: Refuted,
}

/// What is kept from one pass to the next.
#[derive(Default)]
pub struct Guesses {
    cells: FxHashMap<(Place, Ring), Guess>,
    /// Which of the masks around a loop holds all the lanes of a register that it writes; the first, unless
    /// listed.
    extents: FxHashMap<Place, usize>,
    /// The places of `after` that were wrongly taken for a stepped product.
    unstepped: FxHashSet<Place>,
    labels: u32,
    /// The cells that the first pass of this attempt read.
    first_read: Option<usize>,
}

impl Guesses {
    /// Forgets all but which cells are read. Returns how many those are.
    pub fn start_over(&mut self) -> usize {
        self.cells.values_mut().for_each(|guess| *guess = Guess::default());
        self.first_read = None;
        self.unstepped.clear();
        self.cells.len()
    }

    pub fn has_latecomers(&self, tracked: usize) -> bool {
        self.cells.len() > self.first_read.unwrap_or(usize::MAX).max(tracked)
    }
}

/// A loop in one pass.
struct Visit {
    entry: State,
    base: State,
    /// EXEC at the base, and the masks around it.
    around: Vec<Diagram>,
    /// Older terms were made before its head.
    first_term: Term,
}

#[derive(Clone, Copy)]
struct Cell {
    place: Place,
    ring: Ring,
    content: Option<Content>,
}

struct Symbol {
    of_loop: usize,
    entry: Term,
    refuted: Refuted,
    claims: Vec<(Half, Claim)>,
}

/// The loops of one pass.
pub struct Heads {
    loop_at: FxHashMap<BlockId, usize>,
    visits: Vec<Option<Rc<Visit>>>,
    /// EXEC at each head.
    execs: Vec<Option<Diagram>>,
    back_edges: Vec<Vec<Rc<State>>>,
    /// The states at the ends of the blocks that are bases.
    bases: FxHashMap<BlockId, Option<State>>,
    cells: Vec<Cell>,
    /// The cells that were read.
    read: Vec<usize>,
    symbols: Vec<Symbol>,
    symbol_terms: FxHashMap<(usize, Ring, Term, Guess), Term>,
    claim_count: usize,
    stepped: Vec<products::Stepped>,
    vector_writes: Vec<(Side, usize, Diagram)>,
    writes_of_block: PerBlock<Range<usize>>,
}

impl Heads {
    pub fn new(context: &Context) -> Heads {
        let loops = &context.loops;
        let bases = loops
            .iter()
            .filter_map(|each| if let Base::Above(top) = each.base { Some((top, None)) } else { None });
        Heads {
            loop_at: loops.iter().enumerate().map(|(index, each)| (each.head, index)).collect(),
            visits: vec![None; loops.len()],
            execs: vec![None; loops.len()],
            back_edges: vec![Vec::new(); loops.len()],
            bases: bases.collect(),
            cells: Vec::new(),
            read: Vec::new(),
            symbols: Vec::new(),
            symbol_terms: FxHashMap::default(),
            claim_count: 0,
            stepped: Vec::new(),
            vector_writes: Vec::new(),
            writes_of_block: context.cfg.per_block(0..0),
        }
    }

    fn visit(&self, of_loop: usize) -> Rc<Visit> {
        self.visits[of_loop].clone().expect("a loop's head comes before its cells and back edges")
    }
}

impl Pass<'_> {
    /// The state at the start of `block`, given what the forward edges bring.
    pub(super) fn enter_block(&mut self, block: BlockId, entry: State) -> State {
        self.heads.writes_of_block[block].start = self.heads.vector_writes.len();
        let Some(&of_loop) = self.heads.loop_at.get(&block) else { return entry };
        let (context, shape) = (self.context, &self.context.loops[of_loop]);
        let base = match shape.base {
            Base::Above(top) => self.heads.bases[&top].clone(),
            _ => None,
        };
        let mut state = base.unwrap_or_else(|| entry.clone());
        let outer_exec = if shape.base == Base::Nowhere { Diagram::ALL } else { state.machines[0].exec };
        let around: Vec<Diagram> = self.nesting.enclosing(outer_exec).collect();
        if shape.base == Base::Nowhere {
            state.empty = Diagram::NONE;
        }
        self.heads.visits[of_loop] = Some(Rc::new(Visit {
            entry,
            base: state.clone(),
            around: around.clone(),
            first_term: self.terms.next(),
        }));

        let written = |side: Side, vector: bool| {
            let (slots, written) = (context.slots.regs.iter().enumerate(), &shape.written[side as usize]);
            let wanted = slots.filter(move |&(_, &reg)| written.contains(reg) && reg.is_vector() == vector);
            wanted.map(move |(slot, _)| Place { of_loop, side, slot })
        };
        for machine in &mut state.machines {
            for place in written(machine.side, false) {
                machine.contents[place.slot] = self.new_cell(place, Ring::Whole);
            }
            self.refresh_exec(machine);
        }
        let exec = state.machines[0].exec;
        self.heads.execs[of_loop] = Some(exec);
        for machine in &mut state.machines {
            for place in written(machine.side, true) {
                let mut content = machine.contents[place.slot];
                let mut extent = self.extent(place, &around);
                // A register that is written in every lane seldom holds different values in the outer rings.
                if self.effort == Effort::Quick && extent > 0 && extent == around.len() - 1 {
                    (content, extent) = (self.new_cell(place, Ring::Outside), 0);
                }
                let rings = (0..=extent).rev().map(|ring| (Ring::Around(ring), around[ring]));
                for (ring, lanes) in rings.chain([(Ring::Active, exec)]) {
                    let cell = self.new_cell(place, ring);
                    content = self.overlay(lanes, cell, content);
                }
                machine.contents[place.slot] = content;
            }
        }
        state
    }

    pub(super) fn leave_block(&mut self, block: BlockId, state: &State) {
        self.heads.writes_of_block[block].end = self.heads.vector_writes.len();
        if let Some(base) = self.heads.bases.get_mut(&block) {
            *base = Some(state.clone());
        }
    }

    pub(super) fn close_loop(&mut self, head: BlockId, state: State) {
        self.heads.back_edges[self.heads.loop_at[&head]].push(Rc::new(state));
    }

    pub(super) fn note_vector_write(&mut self, side: Side, slot: usize, lanes: Diagram) {
        if !self.context.loops.is_empty() {
            self.heads.vector_writes.push((side, slot, lanes));
        }
    }

    fn extent(&self, place: Place, around: &[Diagram]) -> usize {
        if self.context.loops[place.of_loop].writes_everything {
            return around.len() - 1;
        }
        self.guesses.extents.get(&place).map_or(0, |&extent| extent.min(around.len() - 1))
    }

    fn new_cell(&mut self, place: Place, ring: Ring) -> Content {
        self.heads.cells.push(Cell { place, ring, content: None });
        Content::Carried(self.heads.cells.len() as u32 - 1)
    }

    /// The lanes of a ring, where EXEC is `exec`.
    fn ring_lanes(&mut self, visit: &Visit, ring: Ring, exec: Diagram) -> Diagram {
        let (outer, inner) = match ring {
            Ring::Whole => return Diagram::ALL,
            Ring::Active => return exec,
            Ring::Around(0) => (visit.around[0], Diagram::NONE),
            Ring::Around(ring) => (visit.around[ring], visit.around[ring - 1]),
            Ring::Outside => (Diagram::ALL, visit.around[0]),
        };
        let inner = self.diagrams.or(exec, inner);
        self.lanes_between(outer, inner)
    }

    pub(super) fn content_of_cell(&mut self, index: u32) -> Content {
        let Cell { place, ring, content, .. } = self.heads.cells[index as usize];
        if let Some(content) = content {
            return content;
        }
        let (visit, shape) = (self.heads.visit(place.of_loop), &self.context.loops[place.of_loop]);
        let reg = self.context.slots.regs[place.slot];
        // Nothing stays across a call. Guessing so would also bring back dead values, which may differ.
        let may_stay = shape.base != Base::Nowhere
            && !shape.writes_everything
            && (self.effort != Effort::Quick || (reg.is_exec() && !shape.is_divergent));
        let guess = self.guesses.cells.entry((place, ring)).or_default();
        guess.changes |= !may_stay;
        let guess = *guess;
        let content = if guess.changes {
            let lanes = self.ring_lanes(&visit, ring, visit.entry.machines[0].exec);
            let entry = self.read(visit.entry.machines[place.side as usize].contents[place.slot], lanes);
            let entry = if ring == Ring::Whole { self.scalar_name(entry) } else { entry };
            Content::Value(
                *self.heads.symbol_terms.entry((place.of_loop, ring, entry, guess)).or_insert_with(|| {
                    self.heads.symbols.push(Symbol {
                        of_loop: place.of_loop,
                        entry,
                        refuted: guess.refuted,
                        claims: Vec::new(),
                    });
                    self.terms.add(Kind::Carried(self.heads.symbols.len() - 1))
                }),
            )
        } else {
            visit.base.machines[place.side as usize].contents[place.slot]
        };
        self.heads.cells[index as usize].content = Some(content);
        self.heads.read.push(index as usize);
        content
    }
}
