//! Terms as trees, which are quick to hash and to evaluate in one lane.

use super::catalog::{Catalog, OpId};
use crate::isa::Wave;
use crate::rules::Sort;

/// A [`Sort`], but with lane masks apart. The value of a mask is the lane's bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Word,
    Wide,
    Mask,
    Scc,
}

impl Kind {
    pub fn of(sort: Sort, is_mask: bool) -> Kind {
        match sort {
            _ if is_mask => Kind::Mask,
            Sort::Word => Kind::Word,
            Sort::Wide => Kind::Wide,
            Sort::Bit => Kind::Scc,
        }
    }

    pub fn sort(self, wave: Wave) -> Sort {
        match self {
            Kind::Word => Sort::Word,
            Kind::Wide => Sort::Wide,
            Kind::Mask => Sort::of_mask(wave),
            Kind::Scc => Sort::Bit,
        }
    }

    /// Its largest value in one lane.
    pub fn ones(self) -> u64 {
        match self {
            Kind::Word => u32::MAX.into(),
            Kind::Wide => u64::MAX,
            Kind::Mask | Kind::Scc => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// A place in the row of values that the term is evaluated on.
    Input(usize),
    Number(u64, Kind),
    Apply(OpId, Vec<Term>),
}

impl Term {
    pub fn evaluate(&self, catalog: &Catalog, row: &[u64]) -> u64 {
        match self {
            Term::Input(at) => row[*at],
            Term::Number(bits, _) => *bits,
            Term::Apply(op, args) => {
                let mut values = [0; 3];
                values.iter_mut().zip(args).for_each(|(value, arg)| *value = arg.evaluate(catalog, row));
                catalog[*op].run(values)
            }
        }
    }

    /// Every term within it, arguments first, and last itself.
    pub fn parts(&self) -> Vec<&Term> {
        let Term::Apply(_, args) = self else { return vec![self] };
        args.iter().flat_map(Term::parts).chain([self]).collect()
    }

    /// Its 32-bit constants, each once.
    pub fn constants(&self) -> Vec<u32> {
        let mut constants = Vec::new();
        for part in self.parts() {
            match *part {
                Term::Number(bits, Kind::Word) if !constants.contains(&(bits as u32)) => {
                    constants.push(bits as u32)
                }
                _ => {}
            }
        }
        constants
    }

    /// A bit for each input that it has.
    pub fn inputs(&self) -> u32 {
        self.parts()
            .iter()
            .fold(0, |bits, part| if let Term::Input(at) = part { bits | 1 << at } else { bits })
    }

    /// What it has in common with terms that differ only in their constants.
    pub fn shape(&self) -> Term {
        match self {
            Term::Input(_) => self.clone(),
            Term::Number(_, kind) => Term::Number(0, *kind),
            Term::Apply(op, args) => Term::Apply(*op, args.iter().map(Term::shape).collect()),
        }
    }
}

/// What is known about a value that a term starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub kind: Kind,
    /// It is in scalar registers.
    pub is_scalar: bool,
    pub is_exec: bool,
    /// The bits of a 32-bit value that are zero.
    pub zeros: u32,
}

/// A few connected instructions of the corpus, as one term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fragment {
    pub term: Term,
    pub inputs: Vec<Input>,
    /// The parts that something else reads too. They stay, so a replacement has them for free.
    pub kept: Vec<Term>,
    /// That of the instructions which a replacement would leave dead.
    pub price: u64,
}

impl Fragment {
    pub fn root(&self) -> OpId {
        let Term::Apply(op, _) = self.term else { unreachable!("a fragment has an instruction") };
        op
    }
}
