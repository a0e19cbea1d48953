//! The options that choose rules, cost model and effort.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::TypedValueParser;

use super::files::{Found, find, has_extension, read_text};
use super::problem::Problem;
use super::prove::vet;
use crate::cost::CostTable;
use crate::pipeline::default_settings;
use crate::pipeline::record::RunSettings;
use crate::pipeline::{Level, Settings};
use crate::rules::RuleSet;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Add the rules of a file, or of every .rules file in a folder
    #[arg(long, value_name = "PATH")]
    pub rules: Vec<PathBuf>,
    /// Switch off a rule or a rule file (see `wavesat rules list`)
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub disable: Vec<String>,
}

impl RuleArgs {
    /// The rules to work with: the shipped ones, and added ones that have been justified.
    pub fn vetted(&self) -> Result<RuleSet, Problem> {
        let rules = self.applied_to(RuleSet::shipped())?;
        vet(&rules).map(|()| rules)
    }

    /// The files that these options read.
    pub fn files(&self) -> Result<Vec<PathBuf>, Problem> {
        Ok(rule_files(&self.rules)?.into_iter().map(|file| file.path).collect())
    }

    /// `rules` with these options' additions, whether sound or not, and removals.
    pub fn applied_to(&self, mut rules: RuleSet) -> Result<RuleSet, Problem> {
        add_rules(&mut rules, &self.rules)?;
        self.disable.iter().try_for_each(|name| rules.disable(name)).map_err(Problem::usage)?;
        Ok(rules)
    }
}

/// Adds rule files, and the `.rules` files below folders.
pub fn add_rules(rules: &mut RuleSet, paths: &[PathBuf]) -> Result<(), Problem> {
    for file in rule_files(paths)? {
        let text = read_text(&file.path)?;
        let added = rules.add(&file.path.to_string_lossy(), &text);
        added.map_err(|error| Problem::in_text(&file.path, &text, error))?;
    }
    Ok(())
}

fn rule_files(paths: &[PathBuf]) -> Result<Vec<Found>, Problem> {
    let mut files = Vec::new();
    for root in paths {
        let listing = find(root, |path| has_extension(path, &["rules"]), None)?;
        if let Some(problem) = listing.problems.into_iter().next() {
            return Err(problem);
        }
        files.extend(listing.files);
    }
    Ok(files)
}

#[derive(Clone, Debug, clap::Args)]
pub struct AssumeArgs {
    /// Promise something that the code does not show
    #[arg(long, value_name = "FACT")]
    assume: Vec<Assumption>,
}

impl AssumeArgs {
    pub fn whole_quads(&self) -> bool {
        self.assume.contains(&Assumption::WholeQuads)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Assumption {
    /// No branch splits a quad
    WholeQuads,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Extractor {
    /// The list scheduler
    Default,
    /// An exact solver for small blocks, and the list scheduler for the rest
    Exact,
}

/// Everything about the optimizer but its cost model.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Optimization")]
pub struct OptimizerArgs {
    /// 0: only lower pseudo-ops; 1: keep register names; 2: rename too; 3: search for longer
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", overrides_with = "level")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3).map(|n| [Level::O0, Level::O1, Level::O2, Level::O3][usize::from(n)]))]
    level: Level,
    #[command(flatten)]
    assume: AssumeArgs,
    /// How blocks are ordered and paired
    #[arg(long, value_name = "KIND", default_value = "default")]
    extractor: Extractor,
    /// Do not validate each result
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl OptimizerArgs {
    pub fn settings(&self, cost: CostTable) -> Result<Settings, Problem> {
        Ok(Settings {
            level: self.level,
            rules: Arc::new(self.rules.vetted()?),
            cost: Arc::new(cost),
            whole_quads: self.assume.whole_quads(),
            check: !self.no_check,
            exact: self.extractor == Extractor::Exact,
            ..default_settings()
        })
    }

    /// How a report records these options.
    pub fn describe(&self, settings: &Settings) -> RunSettings {
        let file_name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let added = self.rules.rules.iter().map(|path| format!("--rules {}", file_name(path)));
        let disabled = self.rules.disable.iter().map(|name| format!("--disable {name}"));
        let flags = [
            (settings.whole_quads, "--assume whole-quads"),
            (settings.exact, "--extractor exact"),
            (!settings.check, "--no-check"),
        ];
        let flags = flags.into_iter().filter(|(set, _)| *set).map(|(_, flag)| flag.to_owned());
        RunSettings {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            level: format!("{:?}", settings.level),
            cost: settings.cost.name().to_owned(),
            options: added.chain(disabled).chain(flags).collect(),
        }
    }
}

/// Everything about the optimizer.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Optimization")]
pub struct RunArgs {
    /// The cost model: throughput, latency, size, or a TOML file
    #[arg(long, value_name = "NAME|FILE", default_value = "throughput")]
    cost: String,
    #[command(flatten)]
    pub optimizer: OptimizerArgs,
}

impl RunArgs {
    pub fn settings(&self) -> Result<Settings, Problem> {
        self.optimizer.settings(cost_model(&self.cost)?)
    }

    /// The files that these options read.
    pub fn files(&self) -> Result<Vec<PathBuf>, Problem> {
        Ok(self.optimizer.rules.files()?.into_iter().chain(cost_file(&self.cost)).collect())
    }
}

/// The file that [`cost_model`] reads for `name`.
pub fn cost_file(name: &str) -> Option<PathBuf> {
    (!CostTable::shipped_names().contains(&name)).then(|| name.into())
}

/// A shipped model by its name, or else the model in a file.
pub fn cost_model(name: &str) -> Result<CostTable, Problem> {
    if let Some(shipped) = CostTable::shipped(name) {
        return Ok(shipped);
    }
    let path = Path::new(name);
    if !path.exists() && !name.contains(['.', '/']) {
        let known = CostTable::shipped_names().join(", ");
        return Err(Problem::usage(format!(
            "no cost model or file `{name}`; the shipped models are {known}"
        )));
    }
    let text = read_text(path)?;
    CostTable::from_toml(&text).map_err(|error| Problem::in_text(path, &text, error))
}
