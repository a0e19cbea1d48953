//! `wavesat explain`.

use std::path::PathBuf;

use super::input::{self, InputArgs, some_of};
use super::options::RunArgs;
use super::problem::{Problem, guarded, tell, warning_at};
use super::progress::Progress;
use super::{Exit, output};
use crate::asm::Function;
use crate::diagnostic::Diagnostic;
use crate::files::{Selection, Unit};
use crate::pipeline::baseline;
use crate::pipeline::{Driver, largest_first, size};
use crate::pipeline::{Outcome, Settings};
use crate::report;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The file to explain, or - for stdin
    file: PathBuf,
    /// Explain only this function: a name, mangled or not, or a pattern with *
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
    block: Option<usize>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn explain(args: &ExplainArgs) -> Result<Exit, Problem> {
    let driver = Driver::new(Settings { trace: true, ..args.run.settings()? });
    let reader = args.input.reader()?;
    let texts = guarded(&args.file, || {
        let file = input::open(&args.file, &reader)?;
        let matcher = args.function.as_deref().map(Selection::matcher);
        let is_wanted = |name: &str| matcher.as_ref().is_none_or(|matches| matches(name));
        let names = file.names();
        let count = names.iter().filter(|name| is_wanted(name)).count();
        if (args.function.is_some() && count == 0) || (args.block.is_some() && count != 1) {
            return Err(Problem::usage(format!(
                "--function must name one of this file's: {}",
                some_of(&names)
            )));
        }
        file.notes().iter().for_each(|note| tell(warning_at(&args.file, note)));
        let explained = |unit: Unit| {
            let warnings = unit
                .module
                .warnings
                .iter()
                .map(|found| warning_at(&args.file, &(unit.locate)(found.clone())));
            let functions: Vec<&Function> =
                unit.module.functions.iter().filter(|each| is_wanted(&each.name)).collect();
            let texts = largest_first(
                &functions,
                |function| size(function),
                |function| {
                    let refused = |error| Problem::at(&args.file, (unit.locate)(error).quoting(file.text()));
                    described(args, &driver, unit, function, &driver.function(function).map_err(refused)?)
                },
            );
            (warnings.collect::<String>(), texts)
        };
        let units = file.each_unit(&reader, &is_wanted, &Progress::for_file("explaining", &file), explained);
        let (warnings, texts): (String, Vec<_>) =
            units.map_err(|error| Problem::at(&args.file, error.into()))?.into_iter().unzip();
        tell(warnings);
        texts.into_iter().flatten().collect::<Result<Vec<String>, Problem>>()
    })?;
    output::print(texts.join("\n"))?;
    Ok(Exit::Done)
}

fn described(
    args: &ExplainArgs,
    driver: &Driver,
    unit: Unit,
    function: &Function,
    outcome: &Outcome,
) -> Result<String, Problem> {
    // A code object has no lines of its own, so those of its disassembly serve.
    let user_line = |line| match (unit.locate)(Diagnostic::on_line(line, "")).diagnostic.line {
        0 => line,
        located => located,
    };
    match args.block {
        Some(block) => egraph(outcome, block),
        None if args.dot => Ok(report::cfg_dot(&outcome.function)),
        None => {
            let listing =
                report::explain(&baseline(function), outcome, &driver.settings, args.all, &user_line);
            Ok(report::printable(unit.place) + &listing)
        }
    }
}

/// One drawing for each e-graph that the block was split into.
fn egraph(outcome: &Outcome, block: usize) -> Result<String, Problem> {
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
