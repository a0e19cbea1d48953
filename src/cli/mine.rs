//! `wavesat rules mine`.

use std::path::PathBuf;

use super::corpus::CorpusArgs;
use super::destination::{Plan, is_stdout};
use super::options::RunArgs;
use super::problem::Problem;
use super::progress::Progress;
use super::{Exit, output};
use crate::report::mined_rule_file;
use crate::workbench::mine;

#[derive(clap::Args)]
pub struct MineArgs {
    /// The rule file to write; - is stdout
    #[arg(short, long, value_name = "FILE.rules")]
    output: PathBuf,
    /// The most steps. One allows ten million guesses and two proofs, and five the measuring of a rule
    #[arg(long, value_name = "STEPS", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=30_000))]
    budget: u32,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn mine(args: &MineArgs) -> Result<Exit, Problem> {
    let settings = args.run.settings()?;
    let mut plan = Plan::default();
    plan.add_output(&args.output, "the mined rules")?;
    let corpus = args.corpus.load_for(plan, &args.run.files()?)?;
    let progress = Progress::new("optimizing", 0);
    let mined = mine::mine(&corpus.functions, &corpus.files, &settings, args.budget, &progress);
    drop(progress);
    let (mined, report) = (mined.map_err(Problem::new)?, args.corpus.report.as_deref());
    output::write(&args.output, mined_rule_file(&mined))?;
    match report {
        Some(path) if is_stdout(&args.output) => output::store(&mined, path)?,
        None if is_stdout(&args.output) => {}
        _ => output::print_or_store(&mined, report)?,
    }
    Ok(Exit::unless(corpus.is_incomplete))
}
