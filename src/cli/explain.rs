//! `wavesat explain`.

use std::path::PathBuf;

use super::input::{Input, InputArgs};
use super::options::RunArgs;
use super::problem::{Problem, tell};
use super::{Exit, output};
use crate::asm::{BlockId, Function};
use crate::diagnostic::Diagnostic;
use crate::driver::{Driver, largest_first, size};
use crate::optimize::{Outcome, Settings};
use crate::report::{self, baseline};

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The file to explain, or - for stdin
    file: PathBuf,
    /// Explain only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Show unchanged instructions and delay hints too
    #[arg(long, conflicts_with = "dot")]
    all: bool,
    /// Print the optimized function's control flow graph for Graphviz
    #[arg(long)]
    dot: bool,
    /// With --dot, draw this block's e-graph instead
    #[arg(long, value_name = "N", requires = "dot")]
    block: Option<BlockId>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn explain(args: &ExplainArgs) -> Result<Exit, Problem> {
    let driver = Driver::new(Settings { trace: true, ..args.run.settings()? });
    let input = Input::load(&args.file, &args.input)?;
    input.warnings().iter().for_each(|found| tell(input.warning(found)));
    let is_wanted = |function: &&Function| args.function.as_ref().is_none_or(|name| **name == *function.name);
    let functions: Vec<&Function> = input.functions().iter().filter(is_wanted).collect();
    if (args.function.is_some() || args.block.is_some()) && functions.len() != 1 {
        let names: Vec<&str> = input.functions().iter().map(|function| &*function.name).collect();
        return Err(Problem::usage(format!("--function must name one of this file's: {}", names.join(", "))));
    }
    // A code object has no lines of its own, so those of its disassembly serve.
    let user_line = |line| match input.locate(Diagnostic::on_line(line, "")).diagnostic.line {
        0 => line,
        located => located,
    };
    let texts = largest_first(
        &functions,
        |function| size(function),
        |function| {
            let outcome = driver.function(function).map_err(|error| input.problem(error))?;
            match args.block {
                Some(block) => egraph(&outcome, block),
                None if args.dot => Ok(report::cfg_dot(&outcome.function)),
                None => {
                    Ok(report::explain(&baseline(function), &outcome, &driver.settings, args.all, &user_line))
                }
            }
        },
    );
    output::print(texts.into_iter().collect::<Result<Vec<String>, Problem>>()?.join("\n"))?;
    Ok(Exit::Done)
}

/// One drawing for each e-graph that the block was split into.
fn egraph(outcome: &Outcome, block: BlockId) -> Result<String, Problem> {
    let graphs = outcome.trace.graphs.iter().filter(|(id, _)| *id == block);
    let title = format!("{} block {block}", outcome.function.name);
    let drawings: String = graphs.map(|(_, graph)| report::egraph_dot(&title, graph)).collect();
    if drawings.is_empty() {
        let blocks = report::counted(outcome.function.blocks.len() as u64, "block");
        return Err(Problem::usage(format!(
            "block {block} has no e-graph; the function has {blocks}, counted from 0, and gets e-graphs above -O0 unless it is skipped"
        )));
    }
    Ok(drawings)
}
