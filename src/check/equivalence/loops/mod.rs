//! What holds at the heads of loops: guessed, used, and then verified on each back edge.
//!
//! A register that a loop writes gets a *cell* at its head: one for a scalar, and for a vector one for each
//! *ring* of lanes. Ring 0 is EXEC at the head, ring 1 the lanes that have left the loop, and the others lie
//! between the masks around it. A cell that is read becomes a *symbol*, which it shares with all cells, of
//! either function, that enter with the same value and that no earlier pass has told apart.

mod outline;
mod verify;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::outline::Base;
pub use self::outline::Loop;
use super::contents::Content;
use super::diagram::{Diagram, Level};
use super::machine::State;
use super::masks::Half;
use super::terms::{Kind, Term};
use super::{Context, Effort, Pass, Side};
use crate::asm::BlockId;

/// One register of one function, at the head of one loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place {
    of_loop: usize,
    side: Side,
    slot: usize,
}

/// `None` for a scalar.
type Ring = Option<usize>;

/// What earlier passes have learnt about a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Guess {
    /// It does not keep the value that it has at the base.
    changes: bool,
    /// Cells with different labels were seen to differ.
    label: u32,
    /// A bit for each [`Claim`] that failed, by its place among those that are tried.
    refuted: u64,
}

/// What is kept from one pass to the next.
#[derive(Default)]
pub struct Guesses {
    cells: FxHashMap<(Place, Ring), Guess>,
    /// Which of the masks around a loop holds all the lanes of a register that it writes; the first, unless
    /// listed.
    extents: FxHashMap<Place, usize>,
    labels: u32,
    /// The cells that the first pass of this attempt read.
    first_read: Option<usize>,
}

impl Guesses {
    /// Forgets all but which cells are read. Returns how many those are.
    pub fn start_over(&mut self) -> usize {
        self.cells.values_mut().for_each(|guess| *guess = Guess::default());
        self.first_read = None;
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
}

#[derive(Clone, Copy)]
struct Cell {
    place: Place,
    ring: Ring,
    level: Level,
    content: Option<Content>,
}

/// Something assumed of a symbol that is read as a mask.
#[derive(Clone, Copy)]
enum Claim {
    /// It holds just the lanes that have left the loop.
    HasLeft,
    WholeQuads,
    Within(Diagram),
}

struct Symbol {
    of_loop: usize,
    entry: Term,
    refuted: u64,
    /// Each with its bit in [`Guess::refuted`].
    claims: Vec<(Half, u32, Claim)>,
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
    vector_writes: Vec<(Side, usize, Diagram)>,
    writes_of_block: Vec<Range<usize>>,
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
            vector_writes: Vec::new(),
            writes_of_block: vec![0..0; context.cfg.order.len()],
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
        let around: Vec<Diagram> = self.masks.enclosing(outer_exec).collect();
        if shape.base == Base::Nowhere {
            state.known = Diagram::ALL;
        }
        self.heads.visits[of_loop] =
            Some(Rc::new(Visit { entry, base: state.clone(), around: around.clone() }));

        let written = |side: Side, vector: bool| {
            let slots = context.slots.regs.iter().enumerate();
            let wanted = slots.filter(move |(_, reg)| {
                reg.is_vector() == vector && shape.written[side as usize].contains(**reg)
            });
            wanted.map(move |(slot, _)| Place { of_loop, side, slot })
        };
        for machine in &mut state.machines {
            for place in written(machine.side, false) {
                machine.contents[place.slot] = self.new_cell(place, None);
            }
            self.refresh_exec(machine);
        }
        let exec = state.machines[0].exec;
        self.heads.execs[of_loop] = Some(exec);
        for machine in &mut state.machines {
            for place in written(machine.side, true) {
                let mut content = machine.contents[place.slot];
                for ring in (0..=self.extent(place, &around) + 1).rev() {
                    let lanes = if ring == 0 { exec } else { around[ring - 1] };
                    let cell = self.new_cell(place, Some(ring));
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
        self.guesses.extents.get(&place).map_or(0, |&extent| extent.min(around.len() - 1))
    }

    fn new_cell(&mut self, place: Place, ring: Ring) -> Content {
        self.heads.cells.push(Cell { place, ring, level: self.diagrams.newest_level(), content: None });
        Content::Carried(self.heads.cells.len() as u32 - 1)
    }

    pub(super) fn level_of_cell(&self, cell: u32) -> Level {
        self.heads.cells[cell as usize].level
    }

    /// The lanes of a ring, where EXEC is `exec`.
    fn ring_lanes(&mut self, visit: &Visit, ring: Ring, exec: Diagram) -> Diagram {
        match ring {
            None => Diagram::ALL,
            Some(0) => exec,
            Some(ring) => {
                let inner = if ring == 1 { exec } else { self.diagrams.or(exec, visit.around[ring - 2]) };
                self.diagrams.without(visit.around[ring - 1], inner)
            }
        }
    }

    pub(super) fn content_of_cell(&mut self, index: u32) -> Content {
        let Cell { place, ring, content, .. } = self.heads.cells[index as usize];
        if let Some(content) = content {
            return content;
        }
        let (visit, shape) = (self.heads.visit(place.of_loop), &self.context.loops[place.of_loop]);
        let is_exec = self.context.slots.regs[place.slot].is_exec();
        let may_stay =
            shape.base != Base::Nowhere && (self.effort != Effort::Quick || (is_exec && !shape.is_divergent));
        let guess = self.guesses.cells.entry((place, ring)).or_default();
        guess.changes |= !may_stay;
        let guess = *guess;
        let content = if guess.changes {
            let lanes = self.ring_lanes(&visit, ring, visit.entry.machines[0].exec);
            let entry = self.read(visit.entry.machines[place.side as usize].contents[place.slot], lanes);
            let entry = if ring.is_none() { self.scalar_name(entry) } else { entry };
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

    /// The lanes of a symbol that is read as a mask: unknown, but for the claims that hold on entry and
    /// have not failed yet.
    pub(super) fn lanes_of_symbol(&mut self, symbol: usize, half: Half) -> Diagram {
        let Symbol { of_loop, entry, refuted, .. } = self.heads.symbols[symbol];
        let visit = self.heads.visit(of_loop);
        let is_reducible = self.context.loops[of_loop].base == Base::Entry;
        let on_entry = self.lanes_in_half(entry, half);
        let shrinking_exec = self.heads.execs[of_loop].filter(|&exec| exec != visit.around[0]);
        let claims = [
            shrinking_exec.map(|_| Claim::HasLeft),
            Some(Claim::WholeQuads).filter(|_| self.masks.has_whole_quads()),
            Some(Claim::Within(on_entry))
                .filter(|_| is_reducible && (on_entry != Diagram::NONE || self.effort != Effort::Quick)),
        ];
        let bounds = visit.around.iter().map(|&bound| Some(Claim::Within(bound)));
        let mut lanes = self.variable_for(half);
        let mut is_whole_quads = false;
        for (bit, claim) in (0..u64::BITS).zip(claims.into_iter().chain(bounds)) {
            let Some(claim) = claim.filter(|_| refuted >> bit & 1 == 0) else { continue };
            if !self.claim_holds(claim, entry, half, &visit, &visit.entry) {
                continue;
            }
            self.heads.symbols[symbol].claims.push((half, bit, claim));
            self.heads.claim_count += 1;
            match (claim, shrinking_exec) {
                (Claim::HasLeft, Some(exec)) => lanes = self.diagrams.without(visit.around[0], exec),
                (Claim::Within(bound), _) => lanes = self.diagrams.and(lanes, bound),
                _ => is_whole_quads = true,
            }
        }
        if is_whole_quads {
            self.masks.note_whole_quads_in(lanes, half);
        }
        lanes
    }

    /// Whether `claim` is true of the `value` that an edge brings along with `state`.
    fn claim_holds(&mut self, claim: Claim, value: Term, half: Half, visit: &Visit, state: &State) -> bool {
        let lanes = self.lanes_in_half(value, half);
        let wrong = match claim {
            Claim::WholeQuads => return self.word_holds_whole_quads(value, half),
            Claim::Within(bound) => self.diagrams.without(lanes, bound),
            Claim::HasLeft => {
                let left = self.diagrams.without(visit.around[0], state.machines[0].exec);
                self.diagrams.xor(lanes, left)
            }
        };
        self.in_half(wrong, half) == Diagram::NONE
    }
}
