//! How large an input may be. Each limit is far above real use.

use crate::diagnostic::Diagnostic;

const MIB: u64 = 1 << 20;
/// For a file, and for what its macros expand to.
pub const FILE_BYTES: u64 = 256 * MIB;
pub const LINES: u32 = 4_000_000;
const LINE_BYTES: u64 = 4 * MIB;
/// Optimizing takes up to 9 KB of memory for each instruction of a function.
const FUNCTION_INSTRUCTIONS: usize = 300_000;
/// How long a chain of symbols that name later symbols is followed.
pub const SYMBOL_DEPTH: u32 = 16;

pub fn check_file_size(bytes: u64) -> Result<(), Diagnostic> {
    if bytes > FILE_BYTES {
        return Err(Diagnostic::on_line(
            0,
            format!("the file is over the limit of {} MiB of assembly", FILE_BYTES / MIB),
        ));
    }
    Ok(())
}

pub fn check_line(line: u32, bytes: usize) -> Result<(), Diagnostic> {
    if line > LINES {
        return Err(Diagnostic::on_line(0, format!("the file is over the limit of {LINES} lines")));
    }
    if bytes as u64 > LINE_BYTES {
        return Err(Diagnostic::on_line(
            line,
            format!("the line is over the limit of {} MiB for a line", LINE_BYTES / MIB),
        ));
    }
    Ok(())
}

/// `line` is where the function starts.
pub fn check_function(line: u32, instructions: usize) -> Result<(), Diagnostic> {
    if instructions > FUNCTION_INSTRUCTIONS {
        return Err(Diagnostic::on_line(
            line,
            format!(
                "this has {instructions} instructions, over the limit of {FUNCTION_INSTRUCTIONS} for a function"
            ),
        ));
    }
    Ok(())
}
