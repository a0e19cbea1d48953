//! The terms that e-graphs hold and rules match. A term has a value in every lane, whatever EXEC is;
//! a scalar has the same value in all of them.

use std::fmt;

use egg::{Id, Language};
use smallvec::SmallVec;

use crate::isa::Op;

/// Which result of an instruction a term stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Output {
    /// Its first result, 32 or 64 bits wide. For `v_cmp` that is the mask over all lanes, and for
    /// `s_cmp` it is SCC.
    Value,
    /// The carry mask of a VALU instruction, over all lanes.
    Carry,
    /// The SCC of a scalar instruction that also has a value.
    Scc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Head {
    /// An instruction without modifiers. Its arguments are its sources in written order, then a
    /// destination that it also reads, then SCC if it reads that.
    Op(Op, Output),
    /// 32 bits. A 64-bit constant is a pair of these.
    Const(u32),
    /// The source modifiers `-x` and `|x|`, which flip and clear bit 31.
    Neg,
    Abs,
    /// The halves of a 64-bit value, and `(pair lo hi)`.
    Lo,
    Hi,
    Pair,
    /// 1 if its scalar argument is not zero, else 0: the SCC of most logical instructions.
    NonZero,
    /// `(write mask new old)`: `new` in the lanes of `mask`, else `old`.
    Write,
    /// `(set-inactive mask active rest)`.
    SetInactive,
    /// One fixed but unknown 32-bit value, which stands for lanes that nobody reads.
    Undef,
    /// A value that rules know nothing about, or an unknown function of its arguments.
    Opaque(u32),
}

/// The heads that rules spell with a fixed word.
const NAMED_HEADS: [(&str, Head); 9] = [
    ("neg", Head::Neg),
    ("abs", Head::Abs),
    ("lo", Head::Lo),
    ("hi", Head::Hi),
    ("pair", Head::Pair),
    ("nonzero", Head::NonZero),
    ("write", Head::Write),
    ("set-inactive", Head::SetInactive),
    ("undef", Head::Undef),
];

impl Head {
    /// The head that a rule means by `name`, or why there is none.
    pub(super) fn named(name: &str) -> Result<Head, String> {
        match NAMED_HEADS.iter().find(|(word, _)| *word == name) {
            Some(&(_, head)) => Ok(head),
            None => op_and_output(name).map(|(op, output)| Head::Op(op, output)),
        }
    }

    /// A small dense number, for tables. Constants share one, and so do opaque values.
    pub(super) fn index(self) -> usize {
        match self {
            Head::Const(_) => 0,
            Head::Neg => 1,
            Head::Abs => 2,
            Head::Lo => 3,
            Head::Hi => 4,
            Head::Pair => 5,
            Head::NonZero => 6,
            Head::Write => 7,
            Head::SetInactive => 8,
            Head::Undef => 9,
            Head::Opaque(_) => 10,
            Head::Op(op, output) => 11 + 3 * op.index() + output as usize,
        }
    }

    /// Its bit in a summary of the heads in a class. Operations share bits.
    pub(super) fn bit(self) -> u64 {
        match self {
            Head::Op(op, output) => 1 << (11 + (op.index() + 17 * output as usize) % 53),
            _ => 1 << self.index(),
        }
    }
}

/// Reads `v_add_co_u32`, `v_add_co_u32.carry` or `s_add_u32.scc`.
pub(super) fn op_and_output(name: &str) -> Result<(Op, Output), String> {
    let (stem, output) = match name.split_once('.') {
        None => (name, Output::Value),
        Some((stem, "carry")) => (stem, Output::Carry),
        Some((stem, "scc")) => (stem, Output::Scc),
        Some((_, other)) => return Err(format!("unknown result `.{other}`; expected `.carry` or `.scc`")),
    };
    match Op::named(stem) {
        Some(op) => Ok((op, output)),
        None if stem.ends_with("_e32") || stem.ends_with("_e64") => {
            Err(format!("write `{stem}` without its suffix: wavesat chooses the encoding"))
        }
        None => Err(format!("unknown operation `{stem}`")),
    }
}

impl fmt::Display for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Head::Op(op, output) => write!(f, "{}{}", op.name(), ["", ".carry", ".scc"][output as usize]),
            Head::Const(bits) if (-16..=64).contains(&bits.cast_signed()) => {
                write!(f, "{}", bits.cast_signed())
            }
            Head::Const(bits) => write!(f, "{bits:#x}"),
            Head::Opaque(number) => write!(f, "%{number}"),
            head => f.write_str(NAMED_HEADS.iter().find(|named| named.1 == head).map_or("", |named| named.0)),
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub head: Head,
    pub args: SmallVec<[Id; 4]>,
}

impl Node {
    pub fn new(head: Head, args: impl IntoIterator<Item = Id>) -> Node {
        Node { head, args: args.into_iter().collect() }
    }
}

/// egg clones each node several times, and `SmallVec`'s own `clone` goes element by element.
impl Clone for Node {
    fn clone(&self) -> Node {
        Node { head: self.head, args: SmallVec::from_slice(&self.args) }
    }
}

/// Only the head, as egg's own printers expect.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.head.fmt(f)
    }
}

impl Language for Node {
    // egg allocates a set for each discriminant, to serve a matcher that we do not use.
    type Discriminant = ();

    fn discriminant(&self) {}

    fn matches(&self, other: &Node) -> bool {
        self.head == other.head && self.args.len() == other.args.len()
    }

    fn children(&self) -> &[Id] {
        &self.args
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.args
    }
}
