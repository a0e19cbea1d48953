//! Values, each stored once, so that the two functions compute the same [`Term`] where they agree.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Side;
use super::diagram::Diagram;
use super::joins::Phi;
use super::laws::{self, Law};
use crate::asm::BlockId;
use crate::rules::{Head, SIGN_BIT};

/// A value in every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub u32);

impl Term {
    pub const ZERO: Term = Term(0);
    pub const ONES: Term = Term(1);
    /// What a register holds that is undefined at entry.
    pub const UNDEFINED: Term = Term(2);
}

/// An operation on terms, in the language of the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Application {
    pub head: Head,
    /// The value of MODE, for an operation that reads it.
    pub mode: Option<Term>,
    pub args: SmallVec<[Term; 4]>,
}

impl Application {
    pub fn new(head: Head, args: impl IntoIterator<Item = Term>) -> Application {
        Application { head, mode: None, args: args.into_iter().collect() }
    }

    /// The one spelling of all those that differ only by a [`Law`].
    pub fn normal(&self) -> Application {
        let mut normal = self.clone();
        while let Head::Op(op, output) = normal.head {
            match laws::of(op) {
                Some(Law::Like(other)) => normal.head = Head::Op(other, output),
                Some(Law::Reverses(other)) => {
                    normal.head = Head::Op(other, output);
                    normal.args.swap(0, 1);
                }
                Some(Law::Chains(_)) if !normal.args.is_sorted() => normal.args.sort_unstable(),
                Some(Law::Commutes | Law::Adds | Law::Tests { .. } | Law::Vanishes(2))
                    if normal.args[0] > normal.args[1] =>
                {
                    normal.args.swap(0, 1)
                }
                _ => break,
            }
        }
        normal
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// An input, or a result of an instruction that is not pure.
    Unknown,
    /// A value at the head of a loop, by its place among the loops' symbols.
    Carried(usize),
    /// A value after a join.
    Joined(Phi),
    /// Its arguments are older terms.
    Applied(Application),
    /// Different terms in different lanes.
    Choice(Diagram),
    /// The same, but other choices take it as one leaf.
    Sealed(Diagram),
    /// The mask of these lanes.
    Mask(Diagram),
}

pub struct Record {
    pub kind: Kind,
    /// Whether each function has computed it, and on which line it first did.
    pub lines: [Option<u32>; 2],
    /// The first and the last block in which `after` has computed it.
    pub blocks_of_after: Option<[BlockId; 2]>,
    /// A scalar register has held it, so it is the same in all lanes.
    pub is_uniform: bool,
    /// Whether the rules were asked for another name for it.
    pub searched: bool,
    /// How many operations in a row, up to it, only `before` has.
    pub doubt: u8,
    /// Another name for it that turned up after it was written to a register.
    pub successor: Option<Term>,
}

/// The rules see this many spellings of a term, besides its first.
const MAX_SPELLINGS: usize = 3;

pub struct Terms {
    records: Vec<Record>,
    known: FxHashMap<Application, Term>,
    choices: FxHashMap<Diagram, Term>,
    seals: FxHashMap<Diagram, Term>,
    spellings: FxHashMap<Term, Vec<Application>>,
}

impl Terms {
    pub fn new(capacity: usize) -> Terms {
        let mut terms = Terms {
            records: Vec::with_capacity(capacity),
            known: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            choices: FxHashMap::default(),
            seals: FxHashMap::default(),
            spellings: FxHashMap::default(),
        };
        let fixed = [terms.constant(0), terms.constant(u32::MAX), terms.add(Kind::Unknown)];
        debug_assert_eq!(fixed, [Term::ZERO, Term::ONES, Term::UNDEFINED]);
        terms
    }

    pub fn add(&mut self, kind: Kind) -> Term {
        self.records.push(Record {
            kind,
            lines: [None; 2],
            blocks_of_after: None,
            is_uniform: false,
            searched: false,
            doubt: 0,
            successor: None,
        });
        Term(self.records.len() as u32 - 1)
    }

    /// The term that will be added next.
    pub fn next(&self) -> Term {
        Term(self.records.len() as u32)
    }

    pub fn application(&self, term: Term) -> Option<&Application> {
        match &self[term].kind {
            Kind::Applied(application) => Some(application),
            _ => None,
        }
    }

    /// The arguments of `term`, if its head is `head`.
    pub fn args_of(&self, term: Term, head: Head) -> Option<&[Term]> {
        self.application(term).filter(|found| found.head == head).map(|found| &found.args[..])
    }

    pub fn other_spellings(&self, term: Term) -> &[Application] {
        self.spellings.get(&term).map_or(&[], Vec::as_slice)
    }

    pub fn is_computed_by(&self, term: Term, side: Side) -> bool {
        self[term].lines[side as usize].is_some()
    }

    pub fn note_line(&mut self, term: Term, side: Side, line: u32) {
        self[term].lines[side as usize].get_or_insert(line);
    }

    pub fn constant(&mut self, bits: u32) -> Term {
        self.intern(Application::new(Head::Const(bits), []))
    }

    pub fn as_constant(&self, term: Term) -> Option<u32> {
        match self.application(term)?.head {
            Head::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// Whether it is a constant of either width.
    pub fn is_constant(&self, term: Term) -> bool {
        let words = self.args_of(term, Head::Pair).unwrap_or(std::slice::from_ref(&term));
        words.iter().all(|&word| self.as_constant(word).is_some())
    }

    pub fn unary(&mut self, head: Head, arg: Term) -> Term {
        self.apply(Application::new(head, [arg]))
    }

    pub fn pair(&mut self, low: Term, high: Term) -> Term {
        self.apply(Application::new(Head::Pair, [low, high]))
    }

    /// The term that holds, in each lane, the leaf that `diagram` has there.
    pub fn choice(&mut self, diagram: Diagram) -> Term {
        diagram.as_leaf().or_else(|| self.choices.get(&diagram).copied()).unwrap_or_else(|| {
            let term = self.add(Kind::Choice(diagram));
            self.choices.insert(diagram, term);
            term
        })
    }

    pub fn sealed(&mut self, diagram: Diagram) -> Term {
        self.seals.get(&diagram).copied().unwrap_or_else(|| {
            let term = self.add(Kind::Sealed(diagram));
            self.seals.insert(diagram, term);
            term
        })
    }

    pub fn phi(&self, term: Term) -> Option<Phi> {
        match self[term].kind {
            Kind::Joined(phi) => Some(phi),
            _ => None,
        }
    }

    /// The inverse of [`Terms::choice`].
    pub fn diagram(&self, term: Term) -> Diagram {
        match self[term].kind {
            Kind::Choice(diagram) => diagram,
            _ => Diagram::leaf(term),
        }
    }

    pub fn apply(&mut self, application: Application) -> Term {
        self.simplify(&application).unwrap_or_else(|| self.intern(application))
    }

    /// The term for `application`, if there is one already.
    pub fn find(&mut self, application: &Application) -> Option<Term> {
        self.simplify(application).or_else(|| self.known.get(&application.normal()).copied())
    }

    /// Records that `application` is `term` in every lane.
    pub fn equate(&mut self, application: Application, term: Term) {
        self.known.insert(application.normal(), term);
        self.respell(term, application);
    }

    /// The same for an application that nothing has computed yet. The rules see it only once something does.
    pub fn foresee(&mut self, application: &Application, term: Term) {
        self.known.entry(application.normal()).or_insert(term);
    }

    fn intern(&mut self, application: Application) -> Term {
        let new = Term(self.records.len() as u32);
        let term = *self.known.entry(application.normal()).or_insert(new);
        if term == new {
            self.add(Kind::Applied(application));
        } else {
            self.respell(term, application);
        }
        term
    }

    /// A rule may match one spelling and not another, so each is kept.
    fn respell(&mut self, term: Term, application: Application) {
        if self.application(term) != Some(&application) && !self.is_constant(term) {
            let others = self.spellings.entry(term).or_default();
            if !others.contains(&application) {
                others.truncate(MAX_SPELLINGS - 1);
                others.insert(0, application);
            }
        }
    }

    fn simplify(&mut self, application: &Application) -> Option<Term> {
        match (application.head, &application.args[..]) {
            (Head::Op(op, _), &[source]) if laws::of(op) == Some(Law::Copies) => Some(source),
            (Head::Op(op, _), &[Term::ZERO, other] | &[other, Term::ZERO])
                if laws::of(op) == Some(Law::Adds) =>
            {
                Some(other)
            }
            (Head::Op(op, output), &[Term::ZERO, a, b] | &[a, Term::ZERO, b] | &[a, b, Term::ZERO]) => {
                match laws::of(op)? {
                    Law::Chains(single) => {
                        Some(self.apply(Application::new(Head::Op(single, output), [a, b])))
                    }
                    Law::Vanishes(count) => {
                        application.args[..count].contains(&Term::ZERO).then(|| application.args[2])
                    }
                    _ => None,
                }
            }
            (Head::Lo, &[wide]) => Some(self.args_of(wide, Head::Pair)?[0]),
            (Head::Hi, &[wide]) => Some(self.args_of(wide, Head::Pair)?[1]),
            (Head::Pair, &[low, high]) => {
                let wide = self.args_of(low, Head::Lo)?;
                (self.args_of(high, Head::Hi)? == wide).then_some(wide[0])
            }
            (Head::Neg, &[value]) => match self.as_constant(value) {
                Some(bits) => Some(self.constant(bits ^ SIGN_BIT as u32)),
                None => Some(self.args_of(value, Head::Neg)?[0]),
            },
            (Head::Abs, &[value]) => {
                self.as_constant(value).map(|bits| self.constant(bits & !SIGN_BIT as u32))
            }
            _ => None,
        }
    }
}

impl std::ops::Index<Term> for Terms {
    type Output = Record;

    fn index(&self, term: Term) -> &Record {
        &self.records[term.0 as usize]
    }
}

impl std::ops::IndexMut<Term> for Terms {
    fn index_mut(&mut self, term: Term) -> &mut Record {
        &mut self.records[term.0 as usize]
    }
}
