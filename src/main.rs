//! The `wavesat` command.

fn main() -> std::process::ExitCode {
    wavesat::cli::main()
}
