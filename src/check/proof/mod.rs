//! Is a rule true? Z3 proves it where it can, and the interpreter's ALU tests the rest.
//!
//! A rule claims that its two sides agree in every lane, for all values that pass its guards. That
//! claim is checked for each case of the rule, on each target where it reads differently.

mod claim;
mod query;
mod sample;
#[cfg(test)]
mod tests;
mod trial;
mod z3;

use rustc_hash::FxHashSet;
pub use z3::ProofError;

use crate::rules::{Rule, RuleId, RuleSet, every_target};
use claim::Claim;
use query::Query;
use z3::{Answer, Z3};

/// What is known about a rule, from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It holds for all inputs.
    Proved,
    /// No test found a difference. The text says how it was tested.
    Tested(String),
    /// It could be neither proved nor tested, for this reason.
    Untestable(String),
    /// It is false. The text is a counterexample.
    Refuted(String),
}

/// The verdict on one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleVerdict {
    /// The rule, in the set that was checked.
    pub rule: RuleId,
    /// That of its weakest case.
    pub verdict: Verdict,
}

/// Proves or tests each rule that is switched on, or with `only_added` each that is not shipped, and
/// tells `progress` of each verdict. `fuse` rules state no equality, and get none.
///
/// # Errors
/// If the `z3` program is missing or fails.
pub fn prove_rules(
    rules: &RuleSet,
    only_added: bool,
    progress: &mut dyn FnMut(&RuleVerdict),
) -> Result<Vec<RuleVerdict>, ProofError> {
    let mut z3 = Z3::start("z3")?;
    let mut verdicts = Vec::new();
    for (id, rule) in equalities(rules, only_added) {
        let verdict = weakest(rule, |claim| prove(claim, &mut z3))?;
        let verdict = RuleVerdict { rule: id, verdict };
        progress(&verdict);
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

/// Tests each rule that is not shipped. This is quick and needs no Z3, so it never says [`Verdict::Proved`].
pub fn vet_rules(rules: &RuleSet) -> Vec<RuleVerdict> {
    let vet = |(id, rule)| {
        let Ok(verdict) = weakest::<std::convert::Infallible>(rule, |claim| Ok(trial::test(claim)));
        RuleVerdict { rule: id, verdict }
    };
    equalities(rules, true).map(vet).collect()
}

fn equalities(rules: &RuleSet, only_added: bool) -> impl Iterator<Item = (RuleId, &Rule)> {
    rules.rules().filter(move |(_, rule)| rule.is_equality() && !(only_added && rule.is_shipped()))
}

/// What a rule claims on each target where it reads differently.
fn claims(rule: &Rule) -> impl Iterator<Item = Claim> {
    let on = |target| rule.rewrites(target).map(move |rewrite| Claim::new(rewrite, target));
    let mut seen = FxHashSet::default();
    every_target().flat_map(on).filter(move |claim| seen.insert(claim.identity()))
}

/// The worst verdict among a rule's claims.
fn weakest<E>(rule: &Rule, mut judge: impl FnMut(&Claim) -> Result<Verdict, E>) -> Result<Verdict, E> {
    let mut worst = None;
    for claim in claims(rule) {
        match judge(&claim)? {
            refuted @ Verdict::Refuted(_) => return Ok(refuted),
            verdict => worst = worst.max(Some(verdict)),
        }
    }
    Ok(worst.unwrap_or_else(|| Verdict::Untestable("it applies on no target".to_owned())))
}

/// What Z3 alone says of a rule.
pub enum Proof {
    Complete,
    /// The value of each variable, by name, for which the sides differ.
    Counterexample(Vec<(String, u64)>),
    OutOfSteps,
}

/// One Z3 process, for rules that are made up one after another.
pub struct Prover(Z3);

impl Prover {
    pub fn start() -> Result<Prover, ProofError> {
        Z3::start("z3").map(Prover)
    }

    /// [`prove_rules`] calls a rule proved if its proof is complete.
    pub fn prove(&mut self, rule: &Rule) -> Result<Proof, ProofError> {
        for claim in claims(rule) {
            match solve(&claim, &mut self.0)? {
                (Answer::Unsatisfiable, _) => {}
                (Answer::Unknown, _) => return Ok(Proof::OutOfSteps),
                (Answer::Satisfiable(values), query) => {
                    let names = claim.rewrite.variables.into_iter().map(|variable| variable.name);
                    let first_lane = query.sample(&values).into_iter().map(|lanes| lanes[0]);
                    return Ok(Proof::Counterexample(names.zip(first_lane).collect()));
                }
            }
        }
        Ok(Proof::Complete)
    }
}

fn solve(claim: &Claim, z3: &mut Z3) -> Result<(Answer, Query), ProofError> {
    if let Some(query) = Query::without_products(claim)
        && (matches!(z3.solve(&query.script, &[])?, Answer::Unsatisfiable) || holds_by_cases(claim, z3)?)
    {
        return Ok((Answer::Unsatisfiable, query));
    }
    let query = Query::new(claim);
    Ok((z3.solve(&query.script, &query.unknowns)?, query))
}

/// Enough for every 32-bit constant with two bits set.
const MOST_CASES: usize = 512;

/// Whether the claim has one constant, which its guards allow few values, and holds for each. A product by a
/// known number is easy.
fn holds_by_cases(claim: &Claim, z3: &mut Z3) -> Result<bool, ProofError> {
    let variables = &claim.rewrite.variables;
    let constants: Vec<usize> = (0..variables.len()).filter(|&index| variables[index].constant).collect();
    let [constant] = constants[..] else { return Ok(false) };
    let query = Query::for_cases(claim);
    let name = query.name_of(constant);
    let Some(values) = z3.all_values(query.guards(), name, MOST_CASES)? else { return Ok(false) };
    for value in values {
        let case = format!("{}(assert (= {name} {value}))\n", query.script);
        if !matches!(z3.solve(&case, &[])?, Answer::Unsatisfiable) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn prove(claim: &Claim, z3: &mut Z3) -> Result<Verdict, ProofError> {
    let (answer, query) = solve(claim, z3)?;
    Ok(match answer {
        Answer::Unsatisfiable => Verdict::Proved,
        Answer::Satisfiable(values) => match trial::refute(claim, &query.sample(&values)) {
            Some(refuted) => refuted,
            // The solver may have invented a meaning for an operation that it knows nothing about.
            None if query.has_unknown_functions => trial::test(claim),
            None => {
                Verdict::Untestable("Z3 found a counterexample that the interpreter cannot confirm".into())
            }
        },
        Answer::Unknown => trial::test(claim),
    })
}
