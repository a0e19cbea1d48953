//! `wavesat rules`.

use super::corpus::CorpusArgs;
use super::options::{RuleArgs, RunArgs};
use super::problem::Problem;
use super::progress::Progress;
use super::{Exit, mine, output, prove};
use crate::report::{Table, printable};
use crate::rules::{RuleId, RuleSet};
use crate::workbench::{RuleBench, Subject, rules_named};

#[derive(clap::Subcommand)]
pub enum RulesCommand {
    /// List the rules, with their files, targets and reasons
    List(ListArgs),
    /// Prove each rule with Z3, or else test it; exit 1 if one is refuted
    Check(prove::ProveArgs),
    /// Measure what each rule does on a corpus, and the gain that is lost without it
    Bench(Box<BenchArgs>),
    /// Find, prove and measure new rules for what is left in a corpus; needs Z3
    Mine(Box<mine::MineArgs>),
}

#[derive(clap::Args)]
pub struct ListArgs {
    /// Print these rules or rule files in full, instead of the table
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Measure only this rule or rule file; the others stay switched on
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    rule: Vec<String>,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(command: &RulesCommand) -> Result<Exit, Problem> {
    match command {
        RulesCommand::List(args) => list(args),
        RulesCommand::Check(args) => prove::check(args),
        RulesCommand::Bench(args) => bench(args),
        RulesCommand::Mine(args) => mine::mine(args),
    }
}

fn list(args: &ListArgs) -> Result<Exit, Problem> {
    let rules = args.rules.applied_to(RuleSet::shipped())?;
    if args.names.is_empty() {
        let mut table = Table::new(["rule", "file", "targets", "reason"]);
        for (id, rule) in rules.all_rules() {
            let name = format!("{}{}", rule.name(), if rules.is_enabled(id) { "" } else { " (off)" });
            table.row([&name, rule.file(), &rule.targets(), rule.reason()]);
        }
        return output::print(table.to_string()).map(|()| Exit::Done);
    }
    let named = rules_named(&rules, &args.names).map_err(Problem::usage)?;
    let in_full = |id: RuleId| {
        let rule = rules.rule(id);
        format!("; {}:{}\n{}\n", printable(rule.file()), rule.line(), rule.text())
    };
    output::print(named.into_iter().map(in_full).collect::<Vec<_>>().join("\n")).map(|()| Exit::Done)
}

fn bench(args: &BenchArgs) -> Result<Exit, Problem> {
    let settings = args.run.settings()?;
    let subjects = Subject::all(&settings.rules, &args.rule).map_err(Problem::usage)?;
    let corpus = args.corpus.load(&args.run.files()?)?;
    let bench = RuleBench::run(&corpus.functions, &settings, &subjects, &Progress::new("optimizing", 0));
    output::print_or_store(&bench.map_err(Problem::new)?, args.corpus.report.as_deref())?;
    Ok(Exit::unless(corpus.is_incomplete))
}
