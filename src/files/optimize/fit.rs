//! Optimizes a function of a code object so that it still fits its place.

use crate::asm::Function;
use crate::container::object::Placer;
use crate::diagnostic::Diagnostic;
use crate::pipeline::Driver;
use crate::pipeline::{Counters, Outcome, Status};
use crate::{cost, hazards};

/// A result that is too large loses hints, or else is made again with bytes at a higher price.
pub fn fitted(function: &Function, placer: &Placer, driver: &Driver) -> Result<Outcome, Diagnostic> {
    let fits = |new: &mut Function| {
        placer.excess(new) == 0 || (placer.drop_hints(new) && hazards::new_error(function, new).is_none())
    };
    let mut outcome = driver.function(function)?;
    if outcome.function.blocks == function.blocks || fits(&mut outcome.function) {
        return Ok(outcome);
    }
    let score = |function: &Function| cost::estimate(function, &*driver.settings.cost).score;
    let needs_repair = outcome.counters.unsafe_pairs_repaired > 0;
    for thrifty in driver.thriftier() {
        let mut smaller = thrifty.function(function)?;
        if !matches!(smaller.status, Status::Improved | Status::Repaired) || !fits(&mut smaller.function) {
            continue;
        }
        let is_cheaper = score(&smaller.function) < score(function);
        if is_cheaper || needs_repair {
            smaller.status = if is_cheaper { Status::Improved } else { Status::Repaired };
            return Ok(smaller);
        }
    }
    let status = match needs_repair {
        true => Status::Skipped(
            "the repair of its unsafe pairs is larger than its place in the code object".into(),
        ),
        false => Status::Unchanged,
    };
    Ok(kept(outcome, function, status))
}

/// The outcome with the old code after all.
pub fn kept(outcome: Outcome, function: &Function, status: Status) -> Outcome {
    Outcome {
        function: function.clone(),
        status,
        counters: Counters::default(),
        rules: Vec::new(),
        ..outcome
    }
}
