//! The terms that e-graphs hold and rules match. A term has a value in every lane, whatever EXEC is;
//! a scalar has the same value in all of them.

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
    /// A value that rules know nothing about, or an unknown function of its arguments.
    Opaque(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub head: Head,
    pub args: SmallVec<[Id; 4]>,
}

impl Node {
    pub fn new(head: Head, args: impl IntoIterator<Item = Id>) -> Node {
        Node { head, args: args.into_iter().collect() }
    }
}

impl Language for Node {
    type Discriminant = Head;

    fn discriminant(&self) -> Head {
        self.head
    }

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
