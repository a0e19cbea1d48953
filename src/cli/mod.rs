//! Arguments, files and terminals.

mod cc;
mod check;
mod corpus;
mod cost;
mod destination;
mod explain;
mod files;
mod input;
mod lint;
mod mine;
mod optimize;
mod options;
mod output;
mod problem;
mod progress;
mod prove;
mod report;
mod rules;
mod timings;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use problem::{Problem, tell};

/// Room for the recursion that very long blocks can cause. Only the pages that are used cost memory.
const STACK_BYTES: usize = 64 << 20;

const EXAMPLES: &str = "\
Examples:
  wavesat cc hipcc -O3 -c kernel.hip     compile, with optimized device code
  wavesat opt libfoo.so -o better.so     optimize a finished library
  wavesat opt kernel.s -o better.s       optimize assembly
  wavesat batch kernels --out better     optimize a folder, and print a table
  wavesat explain kernel.s               see what changed and why

Exit status: 0 done; 1 input refused, or a finding of check or lint; 2 wrong usage.";

/// An equality-saturation optimizer for register-allocated AMDGPU assembly.
#[derive(Parser)]
#[command(name = "wavesat", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    jobs: Jobs,
    /// Show each function after each step of the optimizer, on stderr. RUST_LOG can choose more finely
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(clap::Args)]
struct Jobs {
    /// How many threads to use [default: one per core]. The output does not depend on it
    #[arg(short, long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    fn install<R: Send>(&self, work: impl FnOnce() -> Result<R, Problem> + Send) -> Result<R, Problem> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        let pool = threads.stack_size(STACK_BYTES).build();
        pool.map_err(|error| Problem::new(format!("cannot start threads: {error}")))?.install(work)
    }
}

#[derive(Subcommand)]
enum Command {
    /// Optimize one file
    Opt(optimize::OptArgs),
    /// Optimize every file below a folder
    Batch(optimize::BatchArgs),
    /// Run a compiler, and optimize the device code that it links
    Cc(cc::CcArgs),
    /// Show that two files compute the same; exit 0 only if they do
    Check(check::CheckArgs),
    /// Find broken errata, missing waits and register counts that are too small
    Lint(lint::LintArgs),
    /// Show what changed, by which rule, and why a pair did not form
    Explain(explain::ExplainArgs),
    /// List, prove, benchmark and mine rewrite rules
    #[command(subcommand)]
    Rules(rules::RulesCommand),
    /// List, show and compare cost models
    #[command(subcommand)]
    Cost(cost::CostCommand),
    /// Show one run, compare two, or merge shards
    Report(report::ReportArgs),
    /// Compare kernel times from rocprofv3 traces of two builds
    Timings(timings::TimingsArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// How a command ended, short of an error that stopped it.
#[derive(Clone, Copy)]
enum Exit {
    Done,
    /// It refused or found something, and has said what.
    Found,
    /// As the program that it ran.
    Passed(ExitCode),
}

impl Exit {
    fn unless(found: bool) -> Exit {
        if found { Exit::Found } else { Exit::Done }
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    if let Some(code) = cc::intercept() {
        return code;
    }
    let cli = Cli::parse();
    let filter =
        env_logger::Env::default().default_filter_or(if cli.verbose { "wavesat=debug" } else { "off" });
    env_logger::Builder::from_env(filter).format_level(false).format_target(false).format_indent(None).init();
    exit_code(cli.jobs.install(|| run(&cli.command)))
}

fn exit_code(result: Result<Exit, Problem>) -> ExitCode {
    match result {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::Found) => ExitCode::FAILURE,
        Ok(Exit::Passed(code)) => code,
        Err(problem) => {
            tell(&problem);
            ExitCode::from(if problem.is_usage { 2 } else { 1 })
        }
    }
}

fn run(command: &Command) -> Result<Exit, Problem> {
    match command {
        Command::Opt(args) => optimize::opt(args),
        Command::Batch(args) => optimize::batch(args),
        Command::Cc(args) => Ok(Exit::Passed(cc::cc(args))),
        Command::Check(args) => check::check(args),
        Command::Lint(args) => lint::lint(args),
        Command::Explain(args) => explain::explain(args),
        Command::Rules(command) => rules::run(command),
        Command::Cost(command) => cost::run(command),
        Command::Report(args) => report::report(args),
        Command::Timings(args) => timings::timings(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "wavesat", &mut script);
            output::print(script).map(|()| Exit::Done)
        }
    }
}
