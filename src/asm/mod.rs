//! Reading and printing assembly.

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
mod parse;
mod print;
mod scan;

pub use expression::constant;
pub use file::{
    Counts, Module, NO_TARGET, ReadOptions, chip_in, limits, listing, needs_expansion, quoted, vgpr_block,
};
pub use function::{Block, BlockId, Budget, Declared, Function, FunctionKind, Prefetch, Stage};
pub use hwreg::Hwreg;
pub use inst::{Inst, Operand, Origin, Part, Value};
