//! The rules in force for a run.

use crate::isa::Op;

/// A rule's place in its [`RuleSet`].
pub type RuleId = u16;

/// The shipped rules and any that a user added, less those that are switched off.
#[derive(Clone, Debug)]
pub struct RuleSet {}

impl RuleSet {
    /// The rules of `rewrites/`, which are built in.
    pub fn shipped() -> RuleSet {
        todo!()
    }
}

/// How a `fuse` rule joins two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fusion {
    Vopd,
    Vopd3,
    /// VOPD3, with the halves' one literal moved into an SGPR.
    Vopd3Literal,
}
