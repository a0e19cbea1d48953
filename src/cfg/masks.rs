//! What is known about EXEC and saved masks, at every point of a function.
//!
//! Each value that EXEC takes is a node of a tree, below a mask that is known to contain it. A forward
//! analysis relates the scalar registers to these nodes. A node inside a loop stands for its latest
//! value, so a fact may only name nodes that dominate the place where it holds.

use super::Cfg;
use crate::asm::{BlockId, Function, Inst, Operand, PerBlock, Value};
use crate::isa::{BranchTest, Flags, Logic, MaskWrite, Reg, Regs, Target, Unit};

/// A value of EXEC. A mask's number is larger than that of any mask above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaskId(u32);

impl MaskId {
    /// Every lane.
    pub const ALL: MaskId = MaskId(0);

    pub fn number(self) -> u32 {
        self.0
    }
}

/// Liveness keeps a bit for each level, so deeper masks hang from a higher ancestor.
const MAX_DEPTH: usize = 24;
/// Loops settle in two or three passes; past this many, nothing is assumed at their heads.
const MAX_PASSES: usize = 12;

#[derive(Clone, Copy)]
struct Mask {
    parent: MaskId,
    depth: usize,
    whole_quads: bool,
    /// The mask that has exactly the other lanes.
    inverse: Option<MaskId>,
    block: BlockId,
}

/// What a scalar register holds, read as a lane mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaskFact {
    Empty,
    Exactly(MaskId),
    /// The lanes of the mask's parent that it lacks: the `else` side of a branch.
    RestOf(MaskId),
    /// Every lane that the mask lacks.
    Outside(MaskId),
    Within(MaskId),
    /// The result of a compare under this mask.
    Condition(MaskId),
    /// Whole quads of this mask.
    QuadsWithin(MaskId),
}

use MaskFact::{Condition, Empty, Exactly, Outside, QuadsWithin, RestOf, Within};

const UNKNOWN: MaskFact = Within(MaskId::ALL);

/// The facts at one point. A 64-bit mask is filed under its first register.
#[derive(Clone, PartialEq)]
pub struct MaskState {
    facts: [MaskFact; Reg::SCC.index()],
    exec: MaskId,
    /// The node kept for the block's next write of EXEC.
    next: MaskId,
}

impl MaskState {
    pub fn exec(&self) -> MaskId {
        self.exec
    }

    /// The fact about the wave-sized mask that starts at `first`.
    pub fn fact(&self, first: Reg) -> MaskFact {
        match first {
            Reg::EXEC_LO => Exactly(self.exec),
            _ => self.facts.get(first.index()).copied().unwrap_or(UNKNOWN),
        }
    }
}

pub struct Masks {
    target: Target,
    nodes: Vec<Mask>,
    /// The node kept for each block's entry; those for its EXEC writes follow it.
    first: PerBlock<MaskId>,
    entries: PerBlock<MaskState>,
    /// Writes of EXEC that `--assume whole-quads` speaks of: the last before a branch on EXEC.
    branches: Vec<bool>,
}

fn changes_exec(inst: &Inst) -> bool {
    inst.writes_exec() || inst.touches_everything()
}

impl Masks {
    pub fn new(function: &Function, cfg: &Cfg, assume_whole_quads: bool) -> Masks {
        let root =
            Mask { parent: MaskId::ALL, depth: 0, whole_quads: true, inverse: None, block: BlockId::FIRST };
        let mut masks = Masks {
            target: function.target,
            nodes: vec![root],
            first: function.per_block(MaskId::ALL),
            entries: PerBlock::new(),
            branches: vec![false],
        };
        for &block in &cfg.order {
            let insts = &function.blocks[block].insts;
            let writes = insts.iter().filter(|inst| changes_exec(inst)).count();
            masks.first[block] = MaskId(masks.nodes.len() as u32);
            masks.nodes.extend((0..=writes).map(|_| Mask { depth: 1, whole_quads: false, block, ..root }));
            masks.branches.extend((0..writes).map(|_| false));
            let tests_exec = |inst: &Inst| matches!(inst.op().branch_test(), Some((BranchTest::Exec, _)));
            masks.branches.push(assume_whole_quads && insts.last().is_some_and(tests_exec));
        }
        masks.entries = masks.first.iter().map(|&own| unknown_state(own)).collect();
        let mut incoming = function.per_block(None);
        if !(0..MAX_PASSES).any(|_| masks.pass(function, cfg, &mut incoming, true)) {
            masks.pass(function, cfg, &mut incoming, false);
        }
        masks
    }

    /// One more than the largest [`MaskId::number`].
    pub fn count(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub fn at_entry(&self, block: BlockId) -> &MaskState {
        &self.entries[block]
    }

    /// EXEC before each instruction of the block, and after its last.
    pub fn exec_through<'a>(&self, block: BlockId, insts: impl Iterator<Item = &'a Inst>) -> Vec<MaskId> {
        let mut state = self.entries[block].clone();
        let mut execs = vec![state.exec];
        for inst in insts {
            self.step(&mut state, inst);
            execs.push(state.exec);
        }
        execs
    }

    /// Moves past `inst`. The block's writes of EXEC must come in the order that was analysed.
    pub fn step(&self, state: &mut MaskState, inst: &Inst) {
        self.transfer(state, inst);
    }

    /// Whether EXEC at the block's entry is a node of its own, as where different masks meet.
    pub fn merges_at(&self, block: BlockId) -> bool {
        self.entries[block].exec == self.first[block]
    }

    pub fn parent(&self, mask: MaskId) -> MaskId {
        self.node(mask).parent
    }

    /// How many masks stand above this one.
    pub fn depth(&self, mask: MaskId) -> usize {
        self.node(mask).depth
    }

    /// The mask at `depth` that contains this one.
    pub fn ancestor(&self, mut mask: MaskId, depth: usize) -> MaskId {
        while self.depth(mask) > depth {
            mask = self.parent(mask);
        }
        mask
    }

    /// The smallest mask known to contain both.
    pub fn common(&self, mut a: MaskId, mut b: MaskId) -> MaskId {
        while a != b {
            (a, b) = (self.parent(a.max(b)), a.min(b));
        }
        a
    }

    /// Whether the mask was made by inverting another.
    pub fn is_inverse(&self, mask: MaskId) -> bool {
        self.node(mask).inverse.is_some()
    }

    pub fn is_subset(&self, inner: MaskId, outer: MaskId) -> bool {
        outer == MaskId::ALL || self.common(inner, outer) == outer
    }

    /// The smallest mask known to contain the value; `None` if it is empty.
    pub fn bound(&self, fact: MaskFact) -> Option<MaskId> {
        match fact {
            Empty => None,
            RestOf(mask) => Some(self.parent(mask)),
            Outside(_) => Some(MaskId::ALL),
            Exactly(mask) | Within(mask) | Condition(mask) | QuadsWithin(mask) => Some(mask),
        }
    }

    pub fn is_within(&self, fact: MaskFact, outer: MaskId) -> bool {
        self.bound(fact).is_none_or(|inner| self.is_subset(inner, outer))
    }

    pub fn is_whole_quads(&self, fact: MaskFact) -> bool {
        match fact {
            Empty | QuadsWithin(_) => true,
            Exactly(mask) | Outside(mask) => self.node(mask).whole_quads,
            RestOf(mask) => self.node(mask).whole_quads && self.node(self.parent(mask)).whole_quads,
            Within(_) | Condition(_) => false,
        }
    }

    fn node(&self, mask: MaskId) -> &Mask {
        &self.nodes[mask.0 as usize]
    }

    /// One sweep over the function. `incoming` gathers what the edges bring, EXEC's fact included, and
    /// keeps it from earlier sweeps. True if no loop brought anything new.
    fn pass(
        &mut self,
        function: &Function,
        cfg: &Cfg,
        incoming: &mut PerBlock<Option<Facts>>,
        trust: bool,
    ) -> bool {
        let mut settled = true;
        for &block in &cfg.order {
            let heads_loop = !cfg.loops[block].is_empty();
            let facts = if heads_loop { incoming[block] } else { incoming[block].take() };
            let known = !cfg.is_root[block] && (trust || !heads_loop);
            let mut state = unknown_state(self.first[block]);
            state.facts = facts.filter(|_| known).unwrap_or(state.facts);
            match state.facts[Reg::EXEC_LO.index()] {
                Exactly(mask) => state.exec = mask,
                fact => self.define(state.exec, fact),
            }
            self.entries[block] = state.clone();
            for inst in &function.blocks[block].insts {
                if let Some(fact) = self.transfer(&mut state, inst) {
                    self.define(state.exec, fact);
                }
            }
            state.facts[Reg::EXEC_LO.index()] = Exactly(state.exec);
            for &next in &cfg.succs[block] {
                let mut facts = state.facts;
                for fact in facts.iter_mut().filter(|fact| cfg.preds[next].len() > 1 && **fact != UNKNOWN) {
                    *fact = self.visible_at(*fact, next, cfg);
                }
                if let Some(old) = &incoming[next] {
                    facts.iter_mut().zip(old).for_each(|(new, &old)| *new = self.either(*new, old));
                }
                settled &= !cfg.is_back_edge(block, next) || incoming[next] == Some(facts);
                incoming[next] = Some(facts);
            }
        }
        settled
    }

    fn define(&mut self, mask: MaskId, fact: MaskFact) {
        let parent = self.ancestor(self.bound(fact).unwrap_or(MaskId::ALL), MAX_DEPTH - 1);
        let (depth, whole_quads) = (self.depth(parent) + 1, self.is_whole_quads(fact));
        let node = &mut self.nodes[mask.0 as usize];
        let inverse = if let Outside(other) = fact { Some(other) } else { None };
        *node = Mask { parent, depth, whole_quads, inverse, block: node.block };
    }

    /// Weakens a fact until it names only a mask that is set before every entry to `block`.
    fn visible_at(&self, mut fact: MaskFact, block: BlockId, cfg: &Cfg) -> MaskFact {
        loop {
            let (Exactly(mask) | RestOf(mask) | Outside(mask) | Within(mask) | Condition(mask)
            | QuadsWithin(mask)) = fact
            else {
                return fact;
            };
            let home = self.node(mask).block;
            if mask == MaskId::ALL || (home != block && cfg.dominates(home, block)) {
                return fact;
            }
            let bound = if fact == Outside(mask) { MaskId::ALL } else { self.parent(mask) };
            fact = within(bound, self.is_whole_quads(fact));
        }
    }

    /// A value that is one of the two.
    fn either(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        if a == b { a } else { self.loosely_or(a, b) }
    }

    /// Any value made of lanes from the two, where a quad's lanes all come from the same one.
    fn loosely_or(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        match self.bound(a).into_iter().chain(self.bound(b)).reduce(|a, b| self.common(a, b)) {
            Some(bound) => within(bound, self.is_whole_quads(a) && self.is_whole_quads(b)),
            None => Empty,
        }
    }

    fn and(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        match (a, b, self.bound(a), self.bound(b)) {
            (Exactly(outer), inner, ..) | (inner, Exactly(outer), ..) if self.is_within(inner, outer) => {
                inner
            }
            (.., Some(x), Some(y)) => {
                let bound = if self.depth(y) > self.depth(x) { y } else { x };
                within(bound, self.is_whole_quads(a) && self.is_whole_quads(b))
            }
            _ => Empty,
        }
    }

    fn and_not(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        match (a, b) {
            (_, Empty) => a,
            (Exactly(MaskId::ALL), Exactly(mask)) if mask != MaskId::ALL => {
                self.node(mask).inverse.map_or(Outside(mask), Exactly)
            }
            (Exactly(MaskId::ALL), Outside(mask)) => Exactly(mask),
            (RestOf(then), Exactly(mask)) if then == mask => a,
            (Exactly(outer), Exactly(mask)) if outer == mask => Empty,
            (Exactly(outer), Exactly(mask)) if outer == self.parent(mask) => RestOf(mask),
            (Exactly(outer), RestOf(mask)) if outer == self.parent(mask) => Exactly(mask),
            _ => self.bound(a).map_or(Empty, |x| within(x, self.is_whole_quads(a) && self.is_whole_quads(b))),
        }
    }

    fn or(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        match (a, b) {
            (Empty, other) | (other, Empty) => other,
            (Exactly(outer), inner) | (inner, Exactly(outer)) if self.is_within(inner, outer) => {
                Exactly(outer)
            }
            (Exactly(mask), Outside(other)) | (Outside(other), Exactly(mask)) if mask == other => {
                Exactly(MaskId::ALL)
            }
            (Exactly(mask), RestOf(then)) | (RestOf(then), Exactly(mask)) if mask == then => {
                Exactly(self.parent(mask))
            }
            _ => self.loosely_or(a, b),
        }
    }

    fn xor(&self, a: MaskFact, b: MaskFact) -> MaskFact {
        match (a, b) {
            (Exactly(outer), inner) | (inner, Exactly(outer)) if self.is_within(inner, outer) => {
                self.and_not(Exactly(outer), inner)
            }
            _ => self.loosely_or(a, b),
        }
    }

    fn wqm(&self, fact: MaskFact) -> MaskFact {
        match self.bound(fact) {
            Some(mut bound) if !self.is_whole_quads(fact) => {
                while !self.node(bound).whole_quads {
                    bound = self.parent(bound);
                }
                QuadsWithin(bound)
            }
            _ => fact,
        }
    }

    fn read(&self, state: &MaskState, operand: Option<&Operand>) -> MaskFact {
        match operand.map(|operand| &operand.value) {
            Some(Value::Regs(regs)) if regs.len == self.target.wave.dwords() => state.fact(regs.first),
            Some(Value::Bits(0) | Value::Null) => Empty,
            Some(&Value::Bits(bits)) if bits.count_ones() == self.target.wave.lanes() => Exactly(MaskId::ALL),
            _ => UNKNOWN,
        }
    }

    /// The facts about a scalar instruction's named result and, for `saveexec`, about the new EXEC.
    fn logic(&self, state: &MaskState, inst: &Inst) -> (MaskFact, Option<MaskFact>) {
        let Some((logic, write)) = inst.op().mask_logic(self.target.wave) else { return (UNKNOWN, None) };
        let exec = Exactly(state.exec);
        let a = self.read(state, inst.operands.get(1));
        let b = if write == MaskWrite::Result { self.read(state, inst.operands.get(2)) } else { exec };
        let result = match logic {
            Logic::Move => a,
            Logic::And => self.and(a, b),
            Logic::AndNot => self.and_not(a, b),
            Logic::Or => self.or(a, b),
            Logic::Xor => self.xor(a, b),
            Logic::Not => self.and_not(Exactly(MaskId::ALL), a),
            Logic::WholeQuads => self.wqm(a),
            Logic::Select => self.either(a, b),
        };
        match write {
            MaskWrite::Result => (result, None),
            MaskWrite::SavesExec => (exec, Some(result)),
            MaskWrite::CopiesExec => (UNKNOWN, None),
        }
    }

    /// Steps over `inst`. Where that makes EXEC a new node, returns what is known about the node.
    fn transfer(&self, state: &mut MaskState, inst: &Inst) -> Option<MaskFact> {
        let (result, saved_exec) = match inst.unit() {
            Unit::Salu if inst.is(Flags::PURE) => self.logic(state, inst),
            Unit::Valu if inst.is(Flags::COMPARE) => (Condition(state.exec), Some(Condition(state.exec))),
            _ => (UNKNOWN, None),
        };
        let named = inst.operands.first().filter(|operand| operand.access.writes()).and_then(Operand::regs);
        let mut new_exec = inst.touches_everything().then_some(UNKNOWN);
        if new_exec.is_some() || inst.is(Flags::INDEXED) {
            state.facts.fill(UNKNOWN);
        }
        for regs in inst.writes().filter(|regs| regs.first < Reg::SCC) {
            self.forget(state, regs);
            if regs.overlaps(self.target.exec()) {
                let fact =
                    if named == Some(regs) && saved_exec.is_none() { Some(result) } else { saved_exec };
                new_exec = Some(fact.filter(|_| regs == self.target.exec()).unwrap_or(UNKNOWN));
            } else if named == Some(regs) && regs.len == self.target.wave.dwords() {
                state.facts[regs.first.index()] = result;
            }
        }
        let own = state.next;
        state.next.0 += u32::from(changes_exec(inst));
        match new_exec? {
            Exactly(mask) => {
                state.exec = mask;
                None
            }
            fact => {
                let is_branch = self.branches[own.0 as usize]
                    && fact == Condition(state.exec)
                    && state.facts[..usize::from(Reg::SGPRS)].contains(&Exactly(state.exec));
                let assumed = is_branch && self.node(state.exec).whole_quads;
                let old = std::mem::replace(&mut state.exec, own);
                self.note_else_side(state, fact, own);
                Some(if assumed { QuadsWithin(old) } else { fact })
            }
        }
    }

    /// Once EXEC becomes the rest of a mask, that mask is the rest of EXEC.
    fn note_else_side(&self, state: &mut MaskState, new_exec: MaskFact, own: MaskId) {
        if let RestOf(then) = new_exec {
            state
                .facts
                .iter_mut()
                .filter(|fact| **fact == Exactly(then))
                .for_each(|fact| *fact = RestOf(own));
        }
    }

    fn forget(&self, state: &mut MaskState, regs: Regs) {
        let first = regs.first.index();
        let from = first.saturating_sub(usize::from(self.target.wave.dwords()) - 1);
        let until = (first + usize::from(regs.len)).min(state.facts.len());
        state.facts[from..until].fill(UNKNOWN);
    }
}

type Facts = [MaskFact; Reg::SCC.index()];

fn within(bound: MaskId, whole_quads: bool) -> MaskFact {
    if whole_quads { QuadsWithin(bound) } else { Within(bound) }
}

fn unknown_state(own: MaskId) -> MaskState {
    MaskState { facts: [UNKNOWN; Reg::SCC.index()], exec: own, next: MaskId(own.0 + 1) }
}
