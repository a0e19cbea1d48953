//! From one fragment and its replacement to a proved rule for as many constants as can be.
//!
//! ```text
//! (v_and_b32 0xff (v_lshrrev_b32 8 ?a))  => (v_bfe_u32 ?a 8 8)
//! (v_and_b32 ?k (v_lshrrev_b32 ?j ?a))   => (v_bfe_u32 ?a ?j (#count ?k))   if ?k + 1 is a power of 2
//! ```
//!
//! The constants are varied at random. The right side gets the formulas that hold at most of those points, and
//! guards shut out the rest. Each counterexample from Z3 is one more point to shut out.

use std::cmp::Reverse;

use fastrand::Rng;

use super::catalog::Catalog;
use super::draft::Draft;
use super::fold::{Fold, explanations};
use super::guards::{self, Guard, Trial};
use super::samples::{self, Row};
use super::term::{Fragment, Term};
use crate::check::{Proof, ProofError, Prover};
use crate::rules::RuleSet;

const POINTS: usize = 600;
/// All formulas are tried on this many points, and the best few on all.
const FIRST_POINTS: usize = 100;
const MOST_FORMULAS: usize = 1200;
const BEST_FORMULAS: usize = 12;
const ROWS_AT_A_POINT: usize = 40;
const ROWS_AT_THE_ORIGIN: usize = 1000;
const MOST_ATTEMPTS: usize = 7;
/// A proof that runs out of steps takes about as long as this many others.
const WASTED_PROOF: u64 = 30;

pub struct Generalizer {
    prover: Prover,
    /// How much has gone into proofs.
    pub proofs: u64,
}

/// Other constants, and inputs to try with them.
struct Point {
    constants: Vec<u32>,
    rows: Vec<Row>,
}

impl Generalizer {
    pub fn start() -> Result<Generalizer, ProofError> {
        Ok(Generalizer { prover: Prover::start()?, proofs: 0 })
    }

    /// `None` if the replacement cannot be proved even for the fragment's own constants.
    pub fn rule(
        &mut self,
        fragment: &Fragment,
        replacement: &Term,
        catalog: &Catalog,
    ) -> Result<Option<Draft>, ProofError> {
        let mut rng = Rng::with_seed(0);
        let special = with_known_bits(Draft::new(fragment, replacement), catalog, &mut rng);
        if !matches!(self.prove(&special, catalog)?, Some(Proof::Complete)) {
            return Ok(None);
        }
        if special.origin.is_empty() {
            return Ok(Some(special));
        }
        let candidates = guards::candidates(&special.origin);
        let points: Vec<Point> = (0..POINTS).map(|_| point(&special, &candidates, &mut rng)).collect();
        let mut general = with_formulas(special.clone(), catalog, &points);
        let label =
            |point: &Point| (point.constants.clone(), general.holds(catalog, &point.constants, &point.rows));
        let mut labelled: Vec<_> = points.iter().map(label).chain([(special.origin.clone(), true)]).collect();
        let mut has_given_up = false;
        for _ in 0..MOST_ATTEMPTS {
            let Some(guards) = guards::separate(&candidates, &labelled) else { break };
            general.guards = guards::plainer(guards, &special.origin, &labelled);
            let attempt = with_plainer_formulas(general.clone(), &labelled);
            match self.prove(&attempt, catalog)? {
                Some(Proof::Complete) => return Ok(Some(attempt)),
                Some(Proof::Counterexample(values)) => {
                    labelled.push((attempt.read_back(catalog, &values), false))
                }
                Some(Proof::OutOfSteps) if !std::mem::replace(&mut has_given_up, true) => {
                    // One variable less may do. The smallest constant has the fewest likely values.
                    let free =
                        (0..special.origin.len()).filter(|&at| !general.guards.iter().any(|it| it.pins(at)));
                    let Some(at) = free.min_by_key(|&at| special.origin[at]) else { break };
                    labelled
                        .iter_mut()
                        .for_each(|(constants, holds)| *holds &= constants[at] == special.origin[at]);
                }
                Some(Proof::OutOfSteps) | None => break,
            }
        }
        Ok(Some(special))
    }

    /// `None` for a draft that rule files cannot say, as with a vector in the place of a scalar.
    fn prove(&mut self, draft: &Draft, catalog: &Catalog) -> Result<Option<Proof>, ProofError> {
        let mut rules = RuleSet::default();
        let is_valid = rules.add("", &format!("(rule draft {})", draft.text(catalog))).is_ok();
        if !is_valid || !rules.rule(0).applies_to(catalog.target) {
            return Ok(None);
        }
        let proof = self.prover.prove(rules.rule(0))?;
        self.proofs += if matches!(proof, Proof::OutOfSteps) { WASTED_PROOF } else { 1 };
        Ok(Some(proof))
    }
}

/// Has the draft ask for as few of the inputs' known bits as will do.
fn with_known_bits(mut draft: Draft, catalog: &Catalog, rng: &mut Rng) -> Draft {
    let (inputs, origin) = (draft.inputs.clone(), draft.origin.clone());
    let rows = samples::rows(rng, &inputs, &origin, ROWS_AT_THE_ORIGIN);
    let holds = |draft: &Draft| draft.holds(catalog, &origin, &rows);
    let pairs = (0..inputs.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let disjoint = pairs.filter(|&(a, b)| inputs[a].zeros | inputs[b].zeros == u32::MAX);
    for pair in [None].into_iter().chain(disjoint.map(Some)) {
        draft.disjoint = pair;
        if holds(&draft) {
            return draft;
        }
    }
    draft.disjoint = None;
    let with = |masks: &[u32]| {
        let mut draft = draft.clone();
        for (input, &mask) in masks.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            draft.zeros.push((input, draft.folds.len()));
            draft.folds.push(Fold::Number(mask));
        }
        draft
    };
    let mut masks: Vec<u32> = inputs.iter().map(|input| input.zeros).collect();
    // Whole inputs first; then bit by bit, in turns, so that none gets all the room.
    let drops = [u32::MAX].into_iter().chain((0..32).map(|bit| 1 << bit));
    for (bits, input) in drops.flat_map(|bits| (0..inputs.len()).map(move |input| (bits, input))) {
        let old = masks[input];
        masks[input] &= !bits;
        if masks[input] != old && !holds(&with(&masks)) {
            masks[input] = old;
        }
    }
    with(&masks)
}

/// Changes some constants. Those that were related are often made so again.
fn point(draft: &Draft, guards: &[Guard], rng: &mut Rng) -> Point {
    let vary = |&bits: &u32| match rng.u8(..20) {
        0..7 => bits,
        7..17 if bits <= 32 => rng.u32(..=33),
        7..10 => (1 << rng.u32(..32)) - 1,
        10..13 => 1 << rng.u32(..32),
        13 => u32::MAX << rng.u32(..32),
        14 => rng.u32(..=33),
        _ => samples::value(rng, &[bits.into()]) as u32,
    };
    let mut constants: Vec<u32> = draft.origin.iter().map(vary).collect();
    let relation = |guard: &'_ Guard| match guard {
        Guard::Equal(_, Fold::Number(_)) => None,
        Guard::Equal(at, fold) => Some((*at, fold.clone())),
        _ => None,
    };
    let mut relations: Vec<(usize, Fold)> = guards.iter().filter_map(relation).collect();
    relations.sort_by_key(|(_, fold)| fold.size());
    for _ in 0..rng.usize(..constants.len()).min(relations.len()) {
        // The simple ones are the likely ones.
        let most = rng.usize(..relations.len());
        let most = rng.usize(..=most);
        let (at, fold) = &relations[rng.usize(..=most)];
        constants[*at] = fold.evaluate(&constants);
    }
    Point { rows: samples::rows(rng, &draft.inputs, &constants, ROWS_AT_A_POINT), constants }
}

/// Gives each of the draft's numbers in turn the formula with which it holds at most points.
fn with_formulas(mut draft: Draft, catalog: &Catalog, points: &[Point]) -> Draft {
    let choices = |number: &Fold| {
        let mut folds = explanations(number.evaluate(&[]), &draft.origin, |_| true);
        folds.truncate(MOST_FORMULAS);
        folds.insert(folds.partition_point(|fold| fold.size() == 0), number.clone());
        folds
    };
    let choices: Vec<Vec<Fold>> = draft.folds.iter().map(choices).collect();
    draft.folds = choices.iter().map(|folds| folds[0].clone()).collect();
    // A formula that is right may show it only once the others are.
    let rounds = choices.len().min(2);
    for (at, folds) in choices.iter().enumerate().cycle().take(rounds * choices.len()) {
        let mut score = |fold: &Fold, points: &[Point]| {
            draft.folds[at] = fold.clone();
            let count =
                points.iter().filter(|point| draft.holds(catalog, &point.constants, &point.rows)).count();
            // A further call must earn its place.
            count * (12 - fold.size())
        };
        let mut ranked: Vec<&Fold> = Vec::new();
        let mut scores = Vec::new();
        for fold in folds {
            let most = FIRST_POINTS * (12 - fold.size());
            if scores.iter().all(|&(Reverse(known), _)| known < most) {
                scores.push((Reverse(score(fold, &points[..FIRST_POINTS])), ranked.len()));
                ranked.push(fold);
            }
        }
        scores.sort_unstable();
        let finalists = scores.iter().take(BEST_FORMULAS).map(|&(_, place)| place);
        let best = finalists.min_by_key(|&place| (Reverse(score(ranked[place], points)), place));
        draft.folds[at] = ranked[best.unwrap_or(0)].clone();
    }
    draft
}

/// Gives each formula the simplest form that it has under the guards.
fn with_plainer_formulas(mut draft: Draft, trials: &[Trial]) -> Draft {
    let passing = guards::passing(&draft.guards, trials);
    for fold in &mut draft.folds {
        let value = fold.evaluate(&draft.origin);
        let others = [Fold::Number(value)].into_iter().chain(explanations(value, &draft.origin, |_| true));
        let agrees = |other: &Fold| {
            passing.iter().all(|constants| other.evaluate(constants) == fold.evaluate(constants))
        };
        if let Some(plainer) = others.take_while(|other| other.size() < fold.size()).find(agrees) {
            *fold = plainer;
        }
    }
    draft
}
