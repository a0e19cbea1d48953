//! The inputs that need LLVM's programs: assembly with macros, and code objects.

mod assembler;
mod expand;
mod marks;
mod object;
mod program;

pub use self::object::CodeObject;
pub use expand::Expansion;
pub use marks::Located;
pub use program::Toolchain;
