//! `wavesat cost`.

use std::str::FromStr;
use std::sync::Arc;

use super::corpus::CorpusArgs;
use super::options::{OptimizerArgs, cost_file, cost_model};
use super::problem::Problem;
use super::progress::Progress;
use super::{Exit, output};
use crate::cost::{CostModel, CostTable};
use crate::pipeline::size;
use crate::report::{Table, printable};
use crate::workbench::CostComparison;

#[derive(clap::Subcommand)]
pub enum CostCommand {
    /// List the shipped cost models
    List,
    /// Print every number of a model, with its source
    Show {
        /// A shipped model, or a TOML file
        #[arg(value_name = "NAME|FILE", default_value = "throughput")]
        model: String,
    },
    /// Optimize a corpus under each model, and score every result under every model
    Compare(Box<CompareArgs>),
}

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A model to compare; give it once for each [default: the shipped ones, or throughput with --sweep]
    #[arg(long, value_name = "NAME|FILE")]
    cost: Vec<String>,
    /// Try each model with each of these values for one number, as in price.valu=16,96,256
    #[arg(long, value_name = "KEY=V1,V2,...")]
    sweep: Option<Sweep>,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    optimizer: OptimizerArgs,
}

#[derive(Clone)]
struct Sweep {
    key: String,
    values: Vec<u32>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Sweep, String> {
        let (key, values) =
            text.split_once('=').ok_or("expected KEY=V1,V2,...; `wavesat cost show` lists the keys")?;
        let number =
            |value: &str| value.trim().parse().map_err(|_| format!("`{value}` is not a whole number"));
        Ok(Sweep { key: key.to_owned(), values: values.split(',').map(number).collect::<Result<_, _>>()? })
    }
}

pub fn run(command: &CostCommand) -> Result<Exit, Problem> {
    match command {
        CostCommand::List => output::print(list().to_string()).map(|()| Exit::Done),
        CostCommand::Show { model } => output::print(show(&cost_model(model)?)).map(|()| Exit::Done),
        CostCommand::Compare(args) => compare(args),
    }
}

fn list() -> Table {
    let mut table = Table::new(["model", "goal"]);
    for model in CostTable::shipped_names().into_iter().filter_map(CostTable::shipped) {
        table.row([model.name(), model.description()]);
    }
    table
}

fn show(model: &CostTable) -> String {
    let mut table = Table::new(["key", ">value", "source"]);
    table.row(["delay_hints", &model.delay_hints().to_string()]);
    for (key, value, source) in model.entries() {
        table.row([key, &value.to_string(), source]);
    }
    let title = format!("{}: {}", model.name(), model.description());
    format!("{}\n\n{table}", printable(title.trim_end_matches([':', ' '])))
}

fn compare(args: &CompareArgs) -> Result<Exit, Problem> {
    let models = models(args)?;
    let settings = args.optimizer.settings(CostTable::default())?;
    let mut files = args.optimizer.rules.files()?;
    files.extend(args.cost.iter().filter_map(|name| cost_file(name)));
    let corpus = args.corpus.load(&files)?;
    let progress =
        Progress::new("comparing", models.len() * corpus.functions.iter().map(size).sum::<usize>());
    let comparison =
        CostComparison::run(&corpus.functions, &settings, &models, &|done| progress.advance(done));
    drop(progress);
    output::print_or_store(&comparison.map_err(Problem::new)?, args.corpus.report.as_deref())?;
    Ok(Exit::unless(corpus.is_incomplete))
}

fn models(args: &CompareArgs) -> Result<Vec<Arc<dyn CostModel>>, Problem> {
    let names: Vec<&str> = match (&args.cost[..], &args.sweep) {
        ([], None) => CostTable::shipped_names().to_vec(),
        ([], Some(_)) => vec!["throughput"],
        (names, _) => names.iter().map(String::as_str).collect(),
    };
    let mut models: Vec<Arc<dyn CostModel>> = Vec::new();
    for name in names {
        let model = cost_model(name)?;
        match &args.sweep {
            None => models.push(Arc::new(model)),
            Some(Sweep { key, values }) => {
                for &value in values {
                    models.push(Arc::new(model.with(key, value).map_err(Problem::usage)?));
                }
            }
        }
    }
    Ok(models)
}
