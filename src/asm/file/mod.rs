//! Whole files: their functions, and everything around those.

mod body;
mod budget;
mod code_size;
mod counts;
mod descriptor;
mod distances;
mod extents;
mod labels;
pub mod limits;
mod lines;
pub mod listing;
mod markers;
mod metadata;
mod module;
mod outline;
mod position;
mod render;
mod statements;
mod symbols;
mod target;
#[cfg(test)]
mod tests;
mod vgpr_msb;

pub use counts::{Counts, vgpr_block};
pub use distances::{LABEL_PREFIX, OWN_START};
pub use lines::{needs_expansion, quoted};
pub use module::{Module, ReadOptions};
pub use target::{NO_TARGET, chip_in};
