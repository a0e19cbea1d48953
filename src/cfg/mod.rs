//! Control flow, and what flows along it.

pub mod flow;
mod graph;
mod liveness;
mod masks;
pub mod pending;
mod scalars;
pub mod split;
#[cfg(test)]
mod tests;

pub use graph::{Cfg, Exit};
pub use liveness::{Liveness, may_touch_any_register, sees_inactive_lanes};
pub use masks::{MaskFact, MaskId, MaskState, Masks};
pub use scalars::{LiveScalars, Scalars};
