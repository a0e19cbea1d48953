//! Reading and printing assembly.

mod file;
mod function;
mod inst;

pub use function::{Block, BlockId, Budget, Declared, Function, FunctionKind, Stage};
pub use inst::{Inst, Operand, Origin, Part, Value};
pub use file::{Module, ReadOptions};
