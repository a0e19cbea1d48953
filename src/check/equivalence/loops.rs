//! What holds at the heads of loops: guessed, used, and then verified on each back edge.
//!
//! A register that a loop writes gets a *cell* at its head: one for a scalar, and for a vector one for each
//! *ring* of lanes. Ring 0 is EXEC at the head, ring 1 the lanes that have left the loop, and the others lie
//! between the masks around it. A cell that is read becomes a *symbol*, which it shares with all cells, of
//! either function, that enter with the same value and that no earlier pass has told apart.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::contents::Content;
use super::diagram::{Diagram, Level};
use super::effects::{Treatment, treatment};
use super::machine::{MODE, Slots, State};
use super::masks::Half;
use super::terms::{Kind, Term};
use super::{Context, Effort, Pass, Side};
use crate::asm::{BlockId, Function};
use crate::cfg::Cfg;
use crate::isa::{Flags, RegSet};

pub struct Loop {
    head: BlockId,
    base: Base,
    /// The blocks on the paths from its base to its head.
    blocks: Vec<BlockId>,
    /// By [`Side`].
    written: [RegSet; 2],
    /// Whether it goes round by testing EXEC, so that EXEC hardly stays the same.
    is_divergent: bool,
}

/// Where the registers that a loop does not write get their values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    /// On the way into its head, which dominates it.
    Entry,
    /// It has several entries: at the end of the nearest block above them all.
    Above(BlockId),
    Nowhere,
}

impl Loop {
    pub fn find_all(functions: [&Function; 2], cfg: &Cfg, slots: &Slots) -> Vec<Loop> {
        let mut written_in: Vec<Option<[RegSet; 2]>> = vec![None; cfg.order.len()];
        let mut loops = Vec::new();
        for (rank, &head) in cfg.order.iter().enumerate().filter(|(_, head)| !cfg.loops[**head].is_empty()) {
            let latches = || cfg.preds[head].iter().copied().filter(|&pred| cfg.is_back_edge(pred, head));
            let above = || cfg.order[..rank].iter().copied().rfind(|&block| cfg.dominates(block, head));
            let (base, blocks) = if latches().all(|latch| cfg.dominates(head, latch)) {
                (Base::Entry, cfg.loops[head].clone())
            } else {
                above().map_or((Base::Nowhere, Vec::new()), |top| {
                    (Base::Above(top), blocks_between(cfg, top, head))
                })
            };
            let mut written = [if base == Base::Nowhere { RegSet::ALL } else { RegSet::default() }; 2];
            for &block in &blocks {
                let sets = written_in[block]
                    .get_or_insert_with(|| functions.map(|function| writes(function, block, slots)));
                written.iter_mut().zip(sets).for_each(|(all, more)| *all |= more);
            }
            let tests_exec = |block: BlockId| {
                let last = functions[0].blocks[block].insts.last();
                last.is_some_and(|inst| {
                    inst.is(Flags::BRANCH) && inst.reads().any(|regs| regs.first.is_exec())
                })
            };
            loops.push(Loop { head, base, is_divergent: latches().any(tests_exec), blocks, written });
        }
        loops
    }
}

fn blocks_between(cfg: &Cfg, top: BlockId, bottom: BlockId) -> Vec<BlockId> {
    let mut seen = vec![false; cfg.order.len()];
    seen[top] = true;
    let (mut work, mut blocks) = (cfg.preds[bottom].to_vec(), Vec::new());
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut seen[block], true) {
            blocks.push(block);
            work.extend(&cfg.preds[block]);
        }
    }
    blocks
}

fn writes(function: &Function, block: BlockId, slots: &Slots) -> RegSet {
    let (mut set, mut is_indexing) = (RegSet::default(), false);
    for inst in &function.blocks[block].insts {
        set.extend(inst.writes());
        set.extend(inst.is(Flags::WRITES_MODE).then_some(MODE));
        if let Treatment::Observed(reach) = treatment(inst, &mut is_indexing)
            && reach != super::effects::Reach::Named
        {
            set.extend(slots.regs.iter().copied().filter(|&reg| reach.writes(reg)));
        }
    }
    set
}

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

/// The values that the back edges bring to a cell.
type Returns = SmallVec<[Term; 2]>;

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
        let may_stay = shape.base != Base::Nowhere
            && (self.effort == Effort::Thorough || (is_exec && !shape.is_divergent));
        let guess = self.guesses.cells.entry((place, ring)).or_default();
        guess.changes |= !may_stay;
        let guess = *guess;
        let content = if guess.changes {
            let lanes = self.ring_lanes(&visit, ring, visit.entry.machines[0].exec);
            let entry = self.read(visit.entry.machines[place.side as usize].contents[place.slot], lanes);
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
                .filter(|_| is_reducible && (on_entry != Diagram::NONE || self.effort == Effort::Thorough)),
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

    /// Whether every guess that this pass used is true. Those that are not are weakened.
    pub(super) fn verify_loops(&mut self) -> bool {
        if self.context.loops.is_empty() {
            return true;
        }
        if self.effort == Effort::Thorough {
            for index in 0..self.heads.cells.len() {
                let Cell { place, ring, .. } = self.heads.cells[index];
                if self.guesses.cells.contains_key(&(place, ring)) {
                    self.content_of_cell(index as u32);
                }
            }
        }
        let mut holds = self.verify_extents();
        let mut groups: IndexMap<Term, Vec<(usize, Returns)>, FxBuildHasher> = IndexMap::default();
        // Looking at what the back edges bring reads more cells, and reads more symbols as masks.
        let (mut done, mut claims_seen) = (0, usize::MAX);
        let mut failed_claims = Vec::new();
        while done < self.heads.read.len() || claims_seen != self.heads.claim_count {
            while let Some(&cell) = self.heads.read.get(done) {
                done += 1;
                let Cell { place, ring, content, .. } = self.heads.cells[cell];
                match content {
                    Some(Content::Value(symbol)) if self.guesses.cells[&(place, ring)].changes => {
                        let returns = self.returns(cell);
                        groups.entry(symbol).or_default().push((cell, returns));
                    }
                    _ => holds &= self.verify_unchanged(cell),
                }
            }
            claims_seen = self.heads.claim_count;
            failed_claims.clear();
            for (&symbol, members) in &groups {
                self.verify_claims(symbol, members, &mut failed_claims);
            }
        }
        self.guesses.first_read.get_or_insert(self.guesses.cells.len());
        for &(cell, bit) in &failed_claims {
            self.guess_mut(cell).refuted |= 1 << bit;
        }
        for members in groups.values() {
            holds &= self.verify_group(members);
        }
        holds && failed_claims.is_empty()
    }

    fn guess_mut(&mut self, cell: usize) -> &mut Guess {
        let Cell { place, ring, .. } = self.heads.cells[cell];
        self.guesses.cells.entry((place, ring)).or_default()
    }

    /// Outside its extent, a register keeps what it held at the base.
    fn verify_extents(&mut self) -> bool {
        let mut holds = true;
        for (of_loop, shape) in self.context.loops.iter().enumerate() {
            let Some(visit) = self.heads.visits[of_loop].clone() else { continue };
            let mut last = (Diagram::NONE, 0);
            for &block in &shape.blocks {
                for write in self.heads.writes_of_block[block].clone() {
                    let (side, slot, lanes) = self.heads.vector_writes[write];
                    if lanes != last.0 {
                        last = (
                            lanes,
                            visit
                                .around
                                .iter()
                                .take_while(|&&mask| !self.diagrams.is_subset(lanes, mask))
                                .count(),
                        );
                    }
                    let place = Place { of_loop, side, slot };
                    if last.1 > 0 && last.1 > self.extent(place, &visit.around) {
                        self.guesses.extents.insert(place, last.1);
                        holds = false;
                    }
                }
            }
        }
        holds
    }

    /// The lanes of a cell's ring on an edge, and its register there.
    fn on_edge(&mut self, cell: usize, state: &State) -> (Diagram, Term) {
        let Cell { place, ring, .. } = self.heads.cells[cell];
        let lanes = self.ring_lanes(&self.heads.visit(place.of_loop), ring, state.machines[0].exec);
        let lanes = if ring.is_some() { self.diagrams.and(lanes, state.known) } else { lanes };
        (lanes, self.read(state.machines[place.side as usize].contents[place.slot], lanes))
    }

    fn back_edges(&self, cell: usize) -> SmallVec<[Rc<State>; 2]> {
        self.heads.back_edges[self.heads.cells[cell].place.of_loop].iter().cloned().collect()
    }

    fn returns(&mut self, cell: usize) -> Returns {
        self.back_edges(cell).iter().map(|state| self.on_edge(cell, state).1).collect()
    }

    fn verify_unchanged(&mut self, cell: usize) -> bool {
        let Place { of_loop, side, slot } = self.heads.cells[cell].place;
        let (visit, reg) = (self.heads.visit(of_loop), self.context.slots.regs[slot]);
        let holds = self.back_edges(cell).iter().map(|state| &**state).chain([&visit.entry]).all(|state| {
            let (lanes, value) = self.on_edge(cell, state);
            let kept = self.read(visit.base.machines[side as usize].contents[slot], lanes);
            let half = Half::of(reg, self.context.target.wave);
            kept == value || (!reg.is_vector() && self.have_same_bits(kept, value, half))
        });
        self.guess_mut(cell).changes = !holds;
        holds
    }

    fn verify_claims(&mut self, symbol: Term, members: &[(usize, Returns)], failed: &mut Vec<(usize, u32)>) {
        let Kind::Carried(symbol) = self.terms[symbol].kind else { return };
        let visit = self.heads.visit(self.heads.symbols[symbol].of_loop);
        let (context, cells) = (self.context, &self.heads.cells);
        let halves: SmallVec<[Half; 8]> = members
            .iter()
            .map(|&(cell, _)| Half::of(context.slots.regs[cells[cell].place.slot], context.target.wave))
            .collect();
        for (half, bit, claim) in self.heads.symbols[symbol].claims.clone() {
            for (cell, returns) in members {
                // The halves of a mask may start as one symbol. Each answers only for itself.
                let is_alike = |(member, _): &(&(usize, Returns), &Half)| member.1 == *returns;
                let answers = members.iter().zip(&halves).filter(is_alike).any(|(_, &own)| own == half)
                    || !halves.contains(&half);
                let edges = self.back_edges(*cell);
                if answers
                    && !edges
                        .iter()
                        .zip(returns)
                        .all(|(state, &value)| self.claim_holds(claim, value, half, &visit, state))
                {
                    failed.push((*cell, bit));
                }
            }
        }
    }

    /// Whether the cells of one symbol come back equal. If not, they are told apart.
    fn verify_group(&mut self, members: &[(usize, Returns)]) -> bool {
        let mut parts: IndexMap<&Returns, Vec<usize>, FxBuildHasher> = IndexMap::default();
        members.iter().for_each(|(cell, returns)| parts.entry(returns).or_default().push(*cell));
        let mut parts: Vec<(&Returns, Vec<usize>)> = parts.into_iter().collect();
        if self.effort == Effort::Thorough {
            self.reunite(&mut parts);
        }
        if parts.len() > 1 {
            for (_, cells) in &parts {
                self.guesses.labels += 1;
                cells.iter().for_each(|&cell| self.guess_mut(cell).label = self.guesses.labels);
            }
        }
        parts.len() == 1
    }

    /// Merges each part that has cells of only one function into a part whose values can be shown equal.
    fn reunite(&mut self, parts: &mut Vec<(&Returns, Vec<usize>)>) {
        for lonely in (0..parts.len()).rev() {
            let side_of = |cell: &usize| self.heads.cells[*cell].place.side;
            let (cell, side) = (parts[lonely].1[0], side_of(&parts[lonely].1[0]));
            let is_mixed = |part: &usize| parts[*part].1.iter().any(|cell| side_of(cell) != side);
            if is_mixed(&lonely) {
                continue;
            }
            let candidates: Vec<usize> = (0..parts.len()).filter(is_mixed).collect();
            let reg = self.context.slots.regs[self.heads.cells[cell].place.slot];
            let found = candidates.into_iter().find(|&other| {
                self.back_edges(cell).iter().zip(parts[other].0).all(|(state, &theirs)| {
                    let (lanes, own) = self.on_edge(cell, state);
                    self.are_equal_in([own, theirs], lanes, Some(reg))
                })
            });
            if let Some(other) = found {
                let cells = std::mem::take(&mut parts[lonely].1);
                parts[other].1.extend(cells);
                parts.remove(lonely);
            }
        }
    }
}
