//! `wavesat rules check`, and the same check on the rules that `--rules` adds.

use std::path::{Path, PathBuf};

use super::files::read_text;
use super::options::{RuleArgs, add_rules};
use super::problem::{Problem, tell, warning};
use super::{Exit, output};
use crate::check::{ProofVerdict, RuleVerdict, prove_rules, vet_rules};
use crate::diagnostic::Diagnostic;
use crate::pipeline::objection;
use crate::rules::{Rule, RuleSet, futile_rules};

#[derive(clap::Args)]
pub struct ProveArgs {
    /// Rule files, or folders of them, to check instead of the shipped rules
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn check(args: &ProveArgs) -> Result<Exit, Problem> {
    let mut rules = if args.paths.is_empty() { RuleSet::shipped() } else { RuleSet::default() };
    add_rules(&mut rules, &args.paths)?;
    let rules = args.rules.applied_to(rules)?;
    let mut printed = Ok(());
    let mut show = |found: &RuleVerdict| {
        let (word, detail) = describe(&found.verdict);
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        if printed.is_ok() {
            printed = output::print(format!("{word:10} {}{detail}\n", rules.rule(found.rule).name()));
        }
    };
    let verdicts = prove_rules(&rules, false, &mut show).map_err(Problem::new)?;
    printed?;
    let count = |word| verdicts.iter().filter(|found| describe(&found.verdict).0 == word).count();
    let counts = ["proved", "tested", "refuted", "untestable"].map(|word| format!("{} {word}", count(word)));
    output::print(format!("\n{}\n", counts.join(", ")))?;
    let futile = futile_rules(&rules).into_iter().map(|(rule, why)| problem(rule, why));
    let failures: Vec<Problem> =
        verdicts.iter().filter_map(|found| failure(&rules, found)).chain(futile).collect();
    failures.iter().for_each(tell);
    Ok(Exit::unless(!failures.is_empty()))
}

/// Refuses an added rule that is not justified, and warns of one that is only tested or can never be used.
pub fn vet(rules: &RuleSet) -> Result<(), Problem> {
    if rules.rules().all(|(_, rule)| rule.is_shipped()) {
        return Ok(());
    }
    let (verdicts, advice) = match prove_rules(rules, true, &mut |_| {}) {
        Ok(verdicts) => (verdicts, ""),
        Err(_) => (vet_rules(rules), "; with Z3 installed, wavesat would try to prove it"),
    };
    for found in &verdicts {
        let rule = rules.rule(found.rule);
        if let ProofVerdict::Tested(how) = &found.verdict {
            let message = format!("rule `{}` is tested but not proved ({how}){advice}", rule.name());
            tell(warning(Path::new(rule.file()), &Diagnostic::on_line(rule.line(), message)));
        }
    }
    futile_rules(rules).iter().for_each(|(rule, why)| tell(warning(Path::new(rule.file()), why)));
    verdicts.iter().find_map(|found| failure(rules, found)).map_or(Ok(()), Err)
}

fn describe(verdict: &ProofVerdict) -> (&'static str, Option<&str>) {
    match verdict {
        ProofVerdict::Proved => ("proved", None),
        ProofVerdict::Tested(how) => ("tested", Some(how)),
        ProofVerdict::Refuted(counterexample) => ("refuted", Some(counterexample)),
        ProofVerdict::Untestable(why) => ("untestable", Some(why)),
    }
}

fn failure(rules: &RuleSet, found: &RuleVerdict) -> Option<Problem> {
    Some(problem(rules.rule(found.rule), objection(rules, found)?))
}

fn problem(rule: &Rule, diagnostic: Diagnostic) -> Problem {
    let path = Path::new(rule.file());
    let text = if path.is_file() { read_text(path).unwrap_or_default() } else { String::new() };
    Problem::in_text(path, &text, diagnostic)
}
