//! What each cost model makes of a corpus, as every model scores it.

use std::sync::Arc;

use serde::Serialize;

use crate::asm::Function;
use crate::cost::metrics::{Metrics, add};
use crate::cost::{self, CostModel};
use crate::diagnostic::Diagnostic;
use crate::pipeline::baseline;
use crate::pipeline::record::FORMAT;
use crate::pipeline::{Driver, largest_first, size};
use crate::pipeline::{Settings, Status};

#[derive(Serialize)]
pub struct CostComparison {
    pub format: u32,
    pub functions: usize,
    pub checked: bool,
    pub models: Vec<String>,
    pub input: Scored,
    /// The corpus as optimized under each model.
    pub outputs: Vec<Scored>,
}

#[derive(Default, Serialize)]
pub struct Scored {
    /// By each model.
    pub scores: Vec<u64>,
    /// By the default model, so that all rows have one scale.
    pub metrics: Metrics,
    pub check_failures: u64,
}

impl CostComparison {
    /// `advance` hears of each function's size as it is done, once for each model.
    pub fn run(
        functions: &[Function],
        settings: &Settings,
        models: &[Arc<dyn CostModel>],
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<CostComparison, Diagnostic> {
        let scale = cost::throughput();
        let score = |function: &Function, failed: bool| Scored {
            scores: models.iter().map(|model| cost::estimate(function, &**model).score).collect(),
            metrics: Metrics::of(function, &*scale),
            check_failures: u64::from(failed),
        };
        let optimized = |model: &Arc<dyn CostModel>| {
            let driver = Driver::new(Settings { cost: model.clone(), ..settings.clone() });
            let parts = largest_first(functions, size, |function| {
                let outcome = driver.function(function)?;
                advance(size(function));
                Ok(score(&outcome.function, matches!(outcome.status, Status::CheckFailed(_))))
            });
            parts.into_iter().collect::<Result<_, Diagnostic>>().map(Scored::total)
        };
        Ok(CostComparison {
            format: FORMAT,
            functions: functions.len(),
            checked: settings.check,
            models: models.iter().map(|model| model.name().to_owned()).collect(),
            input: Scored::total(largest_first(functions, size, |function| {
                score(&baseline(function), false)
            })),
            outputs: models.iter().map(optimized).collect::<Result<_, _>>()?,
        })
    }
}

impl Scored {
    fn total(parts: Vec<Scored>) -> Scored {
        let mut total = Scored::default();
        for part in parts {
            total.scores.resize(part.scores.len(), 0);
            total.scores.iter_mut().zip(part.scores).for_each(|(total, score)| add(total, score));
            total.metrics += part.metrics;
            total.check_failures += part.check_failures;
        }
        total
    }
}
