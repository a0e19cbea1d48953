//! The work that needs LLVM's programs: expanding macros, and decoding and encoding machine code.

mod assembler;
mod codec;
mod expand;
mod marks;
mod program;

pub use codec::{Codec, Decoded, Reading, S_NOP, Words};
pub use expand::Expansion;
pub use marks::Located;
pub use program::{Toolchain, failure};
