//! Reading and printing assembly.

mod address;
mod diff;
mod dpp;
mod dual;
mod encode;
mod expression;
mod file;
mod function;
mod hwreg;
mod inst;
#[cfg(test)]
mod inst_tests;
mod misread;
mod mixed;
mod packed;
mod parse;
mod print;
mod scan;
mod sdwa;

pub use diff::diff;
pub use expression::{constant, evaluate};
pub use file::{
    Counts, LABEL_PREFIX, Module, NO_TARGET, OWN_START, ReadOptions, chip_in, limits, listing,
    needs_expansion, quoted, vgpr_block,
};
pub use function::{Block, BlockId, Budget, Declared, Function, FunctionKind, PerBlock, Prefetch, Stage};
pub use hwreg::Hwreg;
pub use inst::{Inst, Operand, Origin, Part, Value};
pub use packed::{Packable, Packing, Word};
pub use sdwa::Fields;
