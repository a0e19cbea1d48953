//! A superoptimizer that writes rules.
//!
//! 1. `harvest` cuts the optimized corpus into fragments of a few integer instructions.
//! 2. `search` guesses cheaper terms for the heaviest, and tries them on the interpreter.
//! 3. `reach` drops those that the rules in force, or found so far, make as cheap.
//! 4. `generalize` frees their constants, and has Z3 prove the result.
//! 5. `measure` optimizes the corpus with the new rules, and keeps those that pay.
//!
//! Every limit counts steps and all randomness is seeded, so the result does not depend on the machine.

mod catalog;
mod constants;
mod dataflow;
mod draft;
mod fold;
mod generalize;
mod guards;
mod harvest;
mod measure;
mod naming;
mod reach;
mod samples;
mod search;
mod term;

use std::cmp::Reverse;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::asm::Function;
use crate::check::ProofError;
use crate::cost::Metrics;
use crate::diagnostic::Diagnostic;
use crate::isa::Target;
use crate::pipeline::Settings;
use crate::pipeline::record::FORMAT;
use crate::pipeline::{Driver, largest_first, size};
use crate::rules::{Engine, RuleId, RuleSet};
use crate::workbench::Stages;
use catalog::Catalog;
use generalize::Generalizer;
use harvest::Weights;
use measure::Bench;
use search::Replacement;
use term::{Fragment, Term};

/// What one step of the budget buys of each: guesses, proofs, and the measuring of a rule.
const GUESSES_PER_STEP: u64 = 10_000_000;
const PROOFS_PER_STEP: u64 = 2;
const STEPS_PER_MEASURED_RULE: u64 = 5;
/// Of fragments that differ only in constants, so many are searched, and so many may become rules.
const SEARCHES_PER_SHAPE: usize = 16;
const RULES_PER_SHAPE: usize = 4;
/// Threads share out this many fragments between looks at the budget.
const BATCH: usize = 64;
/// So many functions' fragments are in memory twice.
const FUNCTIONS_AT_ONCE: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum MineError {
    #[error(transparent)]
    Proof(#[from] ProofError),
    #[error(transparent)]
    Refused(#[from] Diagnostic),
}

#[derive(Serialize)]
pub struct Mined {
    format: u32,
    pub functions: usize,
    pub targets: Vec<&'static str>,
    pub cost: String,
    pub counts: Counts,
    /// The optimized corpus, without the new rules and with them.
    pub before: Metrics,
    pub after: Metrics,
    /// Best first.
    pub rules: Vec<MinedRule>,
    /// The rules that were proved, but not measured to gain; most promising first.
    pub without_gain: Vec<String>,
}

/// How many fragments got how far.
#[derive(Default, Serialize)]
pub struct Counts {
    pub fragments: u64,
    pub searched: u64,
    pub with_cheaper_term: u64,
    pub reached_by_rules: u64,
    pub rules_proved: u64,
    /// A larger budget would search, prove or measure more.
    pub budget_ran_out: bool,
}

#[derive(Serialize)]
pub struct MinedRule {
    pub name: String,
    pub text: String,
    /// How far the score and the VALU slots rise without it.
    pub gain: i128,
    pub valu: i128,
    pub uses: u64,
    /// Where it fires.
    pub file: String,
    pub line: u32,
    pub function: String,
}

/// A fragment on one target, and its weight.
struct Sighting<'a> {
    catalog: &'a Catalog,
    fragment: Fragment,
    weight: u64,
}

impl Sighting<'_> {
    fn shape(&self) -> (Target, Term) {
        (self.catalog.target, self.fragment.term.shape())
    }

    fn saving(&self, price: u64) -> u128 {
        u128::from(self.weight) * u128::from(self.fragment.price - price)
    }
}

struct Miner<'a> {
    settings: &'a Settings,
    budget: u64,
    stages: &'a dyn Stages,
    counts: Counts,
}

/// `files` names the file of each function. Results are not validated, as in `rules bench`.
pub fn mine(
    functions: &[Function],
    files: &[String],
    settings: &Settings,
    budget: u32,
    stages: &dyn Stages,
) -> Result<Mined, MineError> {
    let generalizer = Generalizer::start()?;
    let settings = &Settings { check: false, ..settings.clone() };
    let mut catalogs = IndexMap::<Target, Catalog>::new();
    for function in functions {
        catalogs.entry(function.target).or_insert_with(|| Catalog::new(function.target, &*settings.cost));
    }
    let mut miner = Miner { settings, budget: budget.into(), stages, counts: Counts::default() };
    let (before, sightings) = miner.harvest(functions, &catalogs)?;
    let finds = miner.search(sightings);
    let (rules, new) = miner.prove(finds, generalizer)?;

    let most = miner.budget.div_ceil(STEPS_PER_MEASURED_RULE) as usize;
    let (worths, after) = if new.is_empty() {
        (Vec::new(), before)
    } else {
        let mut bench = Bench::new(functions, settings, (rules.clone(), new.clone()), stages)?;
        (bench.keep_those_that_pay(most)?, bench.total())
    };
    miner.counts.budget_ran_out |= new.len() > most;
    let written = |worth: &measure::Worth| MinedRule {
        name: rules.rule(worth.rule).name().into(),
        text: rules.rule(worth.rule).text().into(),
        gain: worth.score,
        valu: worth.valu,
        uses: worth.uses,
        file: files[worth.place.0].clone(),
        line: worth.place.1,
        function: functions[worth.place.0].name.to_string(),
    };
    let unpaid = new.iter().filter(|&&rule| worths.iter().all(|worth| worth.rule != rule));
    let targets: indexmap::IndexSet<&str> = catalogs.keys().map(|target| target.name).collect();
    Ok(Mined {
        format: FORMAT,
        functions: functions.len(),
        targets: targets.into_iter().collect(),
        cost: settings.cost.name().to_owned(),
        counts: miner.counts,
        before,
        after,
        rules: worths.iter().map(written).collect(),
        without_gain: unpaid.map(|&rule| rules.rule(rule).text().to_owned()).collect(),
    })
}

impl Miner<'_> {
    /// Optimizes the corpus, and gives its cost and its fragments.
    fn harvest<'c>(
        &mut self,
        functions: &[Function],
        catalogs: &'c IndexMap<Target, Catalog>,
    ) -> Result<(Metrics, Vec<Sighting<'c>>), Diagnostic> {
        let (settings, stages) = (self.settings, self.stages);
        stages.begin("optimizing", functions.iter().map(size).sum());
        let driver = Driver::new(settings.clone());
        let engines: IndexMap<_, _> =
            catalogs.keys().map(|&it| (it, Engine::new(&RuleSet::default(), it))).collect();
        let of_function = |function: &Function| {
            let (optimized, target) = (driver.function(function)?.function, function.target);
            let weights = match function.untouchable {
                None => harvest::harvest(&optimized, &catalogs[&target], &engines[&target], settings),
                Some(_) => Weights::default(),
            };
            stages.advance(size(function));
            Ok::<_, Diagnostic>((Metrics::of(&optimized, &*settings.cost), target, weights))
        };
        let (mut total, mut all) = (Metrics::default(), IndexMap::<_, u64, FxBuildHasher>::default());
        for some in functions.chunks(FUNCTIONS_AT_ONCE) {
            for result in largest_first(some, size, of_function) {
                let (metrics, target, weights) = result?;
                total += metrics;
                for (fragment, weight) in weights {
                    let sum = all.entry((target, fragment)).or_default();
                    *sum = sum.saturating_add(weight);
                }
            }
        }
        self.counts.fragments = all.len() as u64;
        let sighting =
            |((target, fragment), weight)| Sighting { catalog: &catalogs[&target], fragment, weight };
        Ok((total, all.into_iter().map(sighting).collect()))
    }

    /// Looks for one instruction in place of each fragment, heaviest first, and with what is left for two.
    fn search<'c>(&mut self, mut sightings: Vec<Sighting<'c>>) -> Vec<(Sighting<'c>, Replacement)> {
        sightings.sort_by_key(|sighting| Reverse(sighting.saving(0)));
        let mut shapes = IndexMap::<_, usize, FxBuildHasher>::default();
        sightings.retain(|sighting| {
            let count = shapes.entry(sighting.shape()).or_default();
            *count += 1;
            *count <= SEARCHES_PER_SHAPE
        });
        let (mut found, mut guesses) = (vec![None; sightings.len()], 0);
        let most = self.budget * GUESSES_PER_STEP;
        self.stages.begin("searching", self.budget as usize);
        for instructions in [1, 2] {
            let is_open = |&at: &usize| {
                let Sighting { catalog, fragment, .. } = &sightings[at];
                instructions == 1 || (found[at].is_none() && search::has_room_for_two(fragment, catalog))
            };
            let open: Vec<usize> = (0..sightings.len()).filter(is_open).collect();
            for batch in open.chunks(BATCH) {
                if guesses >= most {
                    self.counts.budget_ran_out = true;
                    break;
                }
                let search = |&at: &usize| {
                    search::search(&sightings[at].fragment, sightings[at].catalog, instructions)
                };
                let results: Vec<_> = batch.par_iter().with_max_len(1).map(search).collect();
                let steps_before = guesses / GUESSES_PER_STEP;
                for (&at, (replacement, spent)) in batch.iter().zip(results) {
                    found[at] = replacement;
                    guesses += spent;
                }
                self.counts.searched += if instructions == 1 { batch.len() as u64 } else { 0 };
                self.stages.advance((guesses / GUESSES_PER_STEP - steps_before) as usize);
            }
        }
        let finds = sightings.into_iter().zip(found).filter_map(|(sighting, found)| Some((sighting, found?)));
        finds.collect()
    }

    /// The rules in force with a proved rule for each find that none reaches, and the ids of those.
    fn prove(
        &mut self,
        finds: Vec<(Sighting, Replacement)>,
        mut generalizer: Generalizer,
    ) -> Result<(RuleSet, Vec<RuleId>), MineError> {
        self.counts.with_cheaper_term = finds.len() as u64;
        self.stages.begin("proving", finds.len());
        let (mut rules, mut new) = (RuleSet::clone(&self.settings.rules), Vec::new());
        let mut engines = IndexMap::<Target, Engine>::new();
        for shape in by_promise(finds) {
            let mut attempts = 0;
            for (Sighting { catalog, fragment, .. }, replacement) in shape {
                self.stages.advance(1);
                let engine =
                    engines.entry(catalog.target).or_insert_with(|| Engine::new(&rules, catalog.target));
                if reach::is_reached(&fragment, replacement.price, catalog, engine) {
                    self.counts.reached_by_rules += 1;
                    continue;
                }
                attempts += 1;
                let is_spent = generalizer.proofs >= self.budget * PROOFS_PER_STEP;
                self.counts.budget_ran_out |= is_spent;
                if is_spent || attempts > RULES_PER_SHAPE {
                    continue;
                }
                let Some(draft) = generalizer.rule(&fragment, &replacement.term, catalog)? else { continue };
                let body = draft.text(catalog);
                if new.iter().all(|&known| !rules.rule(known).text().contains(&format!("{body}\n  (why"))) {
                    new.push(rules.all_rules().count() as RuleId);
                    rules.add("mined", &naming::rule(&body, draft.instructions(catalog), &rules))?;
                    engines.clear();
                }
            }
        }
        self.counts.rules_proved = new.len() as u64;
        Ok((rules, new))
    }
}

/// The finds by shape. A small shape comes before the larger ones that it is part of, as its rule may serve them.
fn by_promise(finds: Vec<(Sighting, Replacement)>) -> Vec<Vec<(Sighting, Replacement)>> {
    let mut shapes = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    finds.into_iter().for_each(|find| shapes.entry(find.0.shape()).or_default().push(find));
    let mut shapes: Vec<Vec<(Sighting, Replacement)>> = shapes.into_values().collect();
    shapes.sort_by_cached_key(|finds| {
        let saving: u128 =
            finds.iter().map(|(sighting, replacement)| sighting.saving(replacement.price)).sum();
        let operations =
            finds[0].0.fragment.term.parts().iter().filter(|part| matches!(part, Term::Apply(..))).count();
        (operations > 2, Reverse(saving), operations)
    });
    shapes
}
