//! Reduced ordered decision diagrams over what is true of one lane.
//!
//! With the leaves [`Diagram::NONE`] and [`Diagram::ALL`] a diagram is a set of lanes. With terms as its
//! leaves it says which term each lane holds. Equal functions are the same diagram. The newest variable
//! is nearest the root, so that narrowing a mask by a new condition adds one node.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::terms::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Diagram(u32);

const LEAF: u32 = 1 << 31;
const FEWEST_SELECTIONS: usize = 1 << 10;
/// These take 32 MB. A larger cache saves few steps, and would be most of the memory of a hard check.
const MOST_SELECTIONS: usize = 1 << 21;

impl Diagram {
    pub const NONE: Diagram = Diagram::leaf(Term::ZERO);
    pub const ALL: Diagram = Diagram::leaf(Term::ONES);

    pub const fn leaf(term: Term) -> Diagram {
        Diagram(LEAF | term.0)
    }

    pub fn as_leaf(self) -> Option<Term> {
        (self.0 & LEAF != 0).then_some(Term(self.0 & !LEAF))
    }
}

/// A variable's number. They count from 1, and leaves have 0.
pub type Level = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fork {
    pub level: Level,
    pub yes: Diagram,
    pub no: Diagram,
}

/// Diagrams can grow exponentially, so they work on a budget. Once [`Diagrams::is_exhausted`], results
/// mean nothing.
#[derive(Default)]
pub struct Diagrams {
    forks: Vec<Fork>,
    unique: FxHashMap<Fork, Diagram>,
    /// Recent results of [`Diagrams::select`]: its arguments, then its result. A new one overwrites an old.
    selections: Vec<[Diagram; 4]>,
    restrictions: FxHashMap<[Diagram; 2], Diagram>,
    levels: Level,
    steps_left: usize,
}

impl Diagrams {
    pub fn new(steps: usize) -> Diagrams {
        Diagrams {
            steps_left: steps,
            selections: vec![[Diagram::NONE; 4]; FEWEST_SELECTIONS],
            ..Diagrams::default()
        }
    }

    pub fn steps_left(&self) -> usize {
        self.steps_left
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps_left == 0
    }

    /// Takes from the budget; false if none is left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }

    /// Runs `work` on a small budget of its own; `None` if that was not enough.
    pub fn within_steps<T>(&mut self, steps: usize, work: impl FnOnce(&mut Diagrams) -> T) -> Option<T> {
        let reserve = self.steps_left.saturating_sub(steps);
        self.steps_left -= reserve;
        let result = Some(work(self)).filter(|_| !self.is_exhausted());
        self.steps_left += reserve;
        result
    }

    /// A set of lanes that nothing is known about.
    pub fn fresh(&mut self) -> Diagram {
        self.levels += 1;
        self.variable(self.levels)
    }

    pub fn variable(&mut self, level: Level) -> Diagram {
        self.join(level, Diagram::ALL, Diagram::NONE)
    }

    pub fn fork(&self, diagram: Diagram) -> Option<Fork> {
        self.forks.get(diagram.0 as usize).copied()
    }

    pub fn level(&self, diagram: Diagram) -> Level {
        self.fork(diagram).map_or(0, |fork| fork.level)
    }

    fn branches(&self, diagram: Diagram, level: Level) -> (Diagram, Diagram) {
        match self.fork(diagram) {
            Some(fork) if fork.level == level => (fork.yes, fork.no),
            _ => (diagram, diagram),
        }
    }

    fn join(&mut self, level: Level, yes: Diagram, no: Diagram) -> Diagram {
        if yes == no {
            return yes;
        }
        let fork = Fork { level, yes, no };
        *self.unique.entry(fork).or_insert_with(|| {
            self.forks.push(fork);
            Diagram(self.forks.len() as u32 - 1)
        })
    }

    /// `inside` in `lanes`, and `outside` in the others.
    pub fn select(&mut self, lanes: Diagram, inside: Diagram, outside: Diagram) -> Diagram {
        let inside = if inside == lanes { Diagram::ALL } else { inside };
        let outside = if outside == lanes { Diagram::NONE } else { outside };
        match (lanes, inside, outside) {
            (Diagram::ALL, ..) => return inside,
            (Diagram::NONE, ..) => return outside,
            (_, Diagram::ALL, Diagram::NONE) => return lanes,
            _ if inside == outside => return inside,
            _ => {}
        }
        let key = [lanes, inside, outside];
        let hash = FxBuildHasher.hash_one(key) as usize;
        let [asked @ .., known] = self.selections[hash & (self.selections.len() - 1)];
        if asked == key {
            return known;
        }
        if !self.spend(1) {
            return Diagram::NONE;
        }
        let level = self.level(lanes).max(self.level(inside)).max(self.level(outside));
        let [lanes, inside, outside] = key.map(|diagram| self.branches(diagram, level));
        let yes = self.select(lanes.0, inside.0, outside.0);
        let no = self.select(lanes.1, inside.1, outside.1);
        if self.is_exhausted() {
            return Diagram::NONE;
        }
        let result = self.join(level, yes, no);
        if self.selections.len() < MOST_SELECTIONS.min(4 * self.forks.len()) {
            // Each entry is then in both places that its hash may now pick.
            self.selections.extend_from_within(..);
        }
        let at = hash & (self.selections.len() - 1);
        self.selections[at] = [key[0], key[1], key[2], result];
        result
    }

    pub fn and(&mut self, a: Diagram, b: Diagram) -> Diagram {
        self.select(a.max(b), a.min(b), Diagram::NONE)
    }

    pub fn or(&mut self, a: Diagram, b: Diagram) -> Diagram {
        self.select(a.max(b), Diagram::ALL, a.min(b))
    }

    pub fn not(&mut self, lanes: Diagram) -> Diagram {
        self.select(lanes, Diagram::NONE, Diagram::ALL)
    }

    pub fn without(&mut self, lanes: Diagram, excluded: Diagram) -> Diagram {
        self.select(excluded, Diagram::NONE, lanes)
    }

    pub fn xor(&mut self, a: Diagram, b: Diagram) -> Diagram {
        let not_b = self.not(b);
        self.select(a, not_b, b)
    }

    pub fn is_subset(&mut self, inner: Diagram, outer: Diagram) -> bool {
        self.and(inner, outer) == inner
    }

    /// Whether it has more than `most` forks.
    pub fn is_larger(&self, diagram: Diagram, most: usize) -> bool {
        let mut seen: SmallVec<[Diagram; 32]> = self.fork(diagram).map(|_| diagram).into_iter().collect();
        let mut done = 0;
        while let Some(fork) = seen.get(done).and_then(|&next| self.fork(next)) {
            done += 1;
            for branch in [fork.yes, fork.no] {
                if branch.as_leaf().is_none() && !seen.contains(&branch) {
                    seen.push(branch);
                }
            }
            if seen.len() > most {
                return true;
            }
        }
        false
    }

    /// A diagram that agrees with `diagram` in `lanes`, and depends on nothing else about it: the
    /// generalized cofactor of Coudert and Madre. Two diagrams give the same result just if they agree there.
    pub fn restrict(&mut self, diagram: Diagram, lanes: Diagram) -> Diagram {
        if lanes == Diagram::NONE {
            return Diagram::NONE;
        } else if lanes == Diagram::ALL || diagram.as_leaf().is_some() {
            return diagram;
        } else if lanes == diagram {
            return Diagram::ALL;
        } else if let Some(&known) = self.restrictions.get(&[diagram, lanes]) {
            return known;
        } else if !self.spend(1) {
            return Diagram::NONE;
        }
        let level = self.level(diagram).max(self.level(lanes));
        let (yes, no) = self.branches(diagram, level);
        let result = match self.branches(lanes, level) {
            (rest, Diagram::NONE) => self.restrict(yes, rest),
            (Diagram::NONE, rest) => self.restrict(no, rest),
            (yes_lanes, no_lanes) => {
                let (yes, no) = (self.restrict(yes, yes_lanes), self.restrict(no, no_lanes));
                self.join(level, yes, no)
            }
        };
        if !self.is_exhausted() {
            self.restrictions.insert([diagram, lanes], result);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VARIABLES: u32 = 5;

    /// Bit `n` is the diagram's value where the variables spell `n`.
    fn truth_table(diagrams: &Diagrams, diagram: Diagram) -> u32 {
        let holds = |values: u32| {
            let mut at = diagram;
            while let Some(fork) = diagrams.fork(at) {
                at = if values >> (fork.level - 1) & 1 == 1 { fork.yes } else { fork.no };
            }
            at == Diagram::ALL
        };
        (0..1 << VARIABLES).map(|values| u32::from(holds(values)) << values).sum()
    }

    #[test]
    fn operations_agree_with_truth_tables_and_are_canonical() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut diagrams = Diagrams::new(usize::MAX);
        let mut sets: Vec<Diagram> = (0..VARIABLES).map(|_| diagrams.fresh()).collect();
        let mut by_table = FxHashMap::default();
        for _ in 0..2000 {
            let [a, b, c] = [(); 3].map(|()| sets[random.usize(..sets.len())]);
            let [x, y, z] = [a, b, c].map(|set| truth_table(&diagrams, set));
            let (set, table) = match random.u8(..5) {
                0 => (diagrams.and(a, b), x & y),
                1 => (diagrams.or(a, b), x | y),
                2 => (diagrams.xor(a, b), x ^ y),
                3 => (diagrams.without(a, b), x & !y),
                _ => (diagrams.select(a, b, c), x & y | !x & z),
            };
            assert_eq!(truth_table(&diagrams, set), table);
            assert_eq!(*by_table.entry(table).or_insert(set), set);
            assert_eq!(diagrams.is_subset(a, b), x & !y == 0);
            let restricted = diagrams.restrict(a, c);
            assert_eq!(truth_table(&diagrams, restricted) & z, x & z);
            assert_eq!(restricted == diagrams.restrict(b, c), x & z == y & z);
            if set.as_leaf().is_none() {
                sets.push(set);
            }
        }
    }

    #[test]
    fn running_out_of_a_small_budget_spoils_nothing() {
        let mut diagrams = Diagrams::new(1000);
        let variables: Vec<Diagram> = (0..VARIABLES).map(|_| diagrams.fresh()).collect();
        let parity = |diagrams: &mut Diagrams| {
            variables.iter().rev().fold(Diagram::NONE, |sum, &variable| diagrams.xor(sum, variable))
        };
        assert_eq!(diagrams.within_steps(6, parity), None);
        let whole = parity(&mut diagrams);
        assert_eq!(truth_table(&diagrams, whole), 0x9669_6996);
        assert!(diagrams.is_larger(whole, 8) && !diagrams.is_larger(whole, 9));
    }
}
