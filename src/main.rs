//! The `wavesat` command.

// A run makes and drops an e-graph for every function, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    wavesat::cli::main()
}
