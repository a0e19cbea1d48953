//! Whole files: their functions, and everything around those.

mod body;
mod budget;
mod counts;
mod descriptor;
mod expr;
mod extents;
mod labels;
mod limits;
mod lines;
mod listing;
mod markers;
mod metadata;
mod module;
mod outline;
mod position;
mod render;
mod symbols;
mod target;
mod vgpr_msb;

pub use module::{Module, ReadOptions};
