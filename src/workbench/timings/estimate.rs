//! How far a kernel's median time has changed, and how sure that is.
//!
//! All of it works on logarithms, where a ratio is a difference.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// High, since a program has many kernels, and dispatches in a row are not quite independent.
pub const CONFIDENCE: f64 = 0.98;
/// The median of a normal sample varies this much more than its mean.
const MEDIAN_OVER_MEAN: f64 = 1.2533;

/// One kernel and launch shape on one side.
#[derive(Default)]
pub struct Sample {
    /// Each dispatch of every run, past its warm-up.
    times: Vec<f64>,
    /// The median of each run.
    medians: Vec<f64>,
    /// Warm-up included.
    pub dispatches: usize,
}

impl Sample {
    /// `durations` are in the order in which they ran, and there is at least one.
    pub fn add_run(&mut self, durations: &[u64]) {
        // Caches are cold and clocks are low at first. Whatever is slower than all of the later half is warm-up.
        let settled = durations[durations.len() / 2..].iter().max();
        let warm = durations.iter().skip_while(|&duration| Some(duration) > settled);
        let mut times: Vec<f64> = warm.map(|&duration| (duration.max(1) as f64).ln()).collect();
        times.sort_unstable_by(f64::total_cmp);
        self.medians.push(median(&times));
        self.times.extend(times);
        self.times.sort_by(f64::total_cmp);
        self.dispatches += durations.len();
    }

    /// In nanoseconds. Of several runs, the geometric mean of their medians.
    pub fn median(&self) -> f64 {
        mean(&self.medians).exp()
    }

    /// How far the true median may lie below and above the sample's, by ranks, whatever the distribution.
    fn margins(&self) -> Option<(f64, f64)> {
        let count = self.times.len() as f64;
        let rank = (count + 1.0 - Normal::standard().inverse_cdf(upper_quantile()) * count.sqrt()) / 2.0;
        let outside = (rank.round() as usize).checked_sub(1)?;
        let middle = median(&self.times);
        Some((middle - self.times[outside], self.times[self.times.len() - 1 - outside] - middle))
    }
}

/// The median after, over that before.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ratio {
    pub value: f64,
    /// `None` where there are too few dispatches to tell.
    pub interval: Option<[f64; 2]>,
}

impl Ratio {
    /// The interval is the wider of two: that from the scatter of dispatches, and that from the scatter of runs.
    pub fn between(before: &Sample, after: &Sample) -> Ratio {
        let by_dispatch = match (before.margins(), after.margins()) {
            (Some(before), Some(after)) => Some((after.0.hypot(before.1), after.1.hypot(before.0))),
            _ => student(&before.times, &after.times)
                .map(|margin| MEDIAN_OVER_MEAN * margin)
                .map(|it| (it, it)),
        };
        let by_run = student(&before.medians, &after.medians).unwrap_or(0.0);
        let value = after.median() / before.median();
        let ends =
            |(below, above): (f64, f64)| [value / below.max(by_run).exp(), value * above.max(by_run).exp()];
        Ratio { value, interval: by_dispatch.map(ends) }
    }
}

/// The margin for the difference of two means, by Student's t with a pooled variance.
fn student(a: &[f64], b: &[f64]) -> Option<f64> {
    let freedom = (a.len() + b.len() - 2) as f64;
    let quantile = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(upper_quantile());
    let squares = |values: &[f64]| {
        let centre = mean(values);
        values.iter().map(|value| (value - centre).powi(2)).sum::<f64>()
    };
    let variance = (squares(a) + squares(b)) / freedom;
    Some(quantile * (variance * (1.0 / a.len() as f64 + 1.0 / b.len() as f64)).sqrt())
}

fn upper_quantile() -> f64 {
    (1.0 + CONFIDENCE) / 2.0
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn median(sorted: &[f64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

/// Pearson's correlation of the logarithms. `None` for under three pairs, or where one side does not vary.
pub fn correlation(ratios: &[(f64, f64)]) -> Option<f64> {
    let centred = |values: Vec<f64>| {
        let centre = mean(&values);
        values.into_iter().map(|value| value - centre).collect::<Vec<_>>()
    };
    let (x, y) = ratios.iter().map(|(x, y)| (x.ln(), y.ln())).unzip();
    let (x, y) = (centred(x), centred(y));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let varies = |values: &[f64]| dot(values, values) > f64::EPSILON;
    (ratios.len() >= 3 && varies(&x) && varies(&y)).then(|| dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt())
}
