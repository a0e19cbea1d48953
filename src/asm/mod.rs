//! Reading and printing assembly.

mod function;
mod inst;
mod module;

pub use function::{Block, BlockId, Budget, Function, FunctionKind, Stage};
pub use inst::{Inst, Operand, Origin, Part, Value};
pub use module::{Module, ReadOptions};
