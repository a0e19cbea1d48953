//! Arguments, files and terminals.

/// Runs the command line.
pub fn main() -> std::process::ExitCode {
    todo!()
}
