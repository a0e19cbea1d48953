//! Compares the kernel traces of two builds of a program.

mod estimate;
mod predictions;
#[cfg(test)]
mod tests;
pub mod trace;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde::Serialize;

pub use estimate::{CONFIDENCE, Ratio};
pub use predictions::Predictions;

use crate::names;
use estimate::Sample;
use trace::{Dispatch, Run, Shape};

#[derive(Serialize)]
pub struct Timings {
    format: u32,
    /// This and every other pair has the figure before, and then that after.
    pub runs: [usize; 2],
    pub confidence: f64,
    /// A smaller change than this share counts as noise, however sure it is.
    pub threshold: f64,
    /// Those that took longest before come first.
    pub kernels: Vec<Kernel>,
    /// One for each verdict that some kernel has.
    pub totals: Vec<Total>,
    /// The kernels that one side lacks, in some launch shape.
    pub unmatched: [Vec<String>; 2],
    pub model: Option<Agreement>,
}

/// One kernel in one launch shape.
#[derive(Serialize)]
pub struct Kernel {
    /// Demangled.
    pub name: String,
    /// The name in a trace; a mangled one if either has that.
    #[serde(skip)]
    traced_name: String,
    pub grid: [u64; 3],
    pub workgroup: [u64; 3],
    pub dispatches: [usize; 2],
    pub median_ns: [f64; 2],
    /// The median, times the dispatches of one run before.
    pub total_ns: [f64; 2],
    pub ratio: Ratio,
    pub verdict: Verdict,
    /// The ratio of the cost model's scores.
    pub predicted: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
    TooFewDispatches,
}

#[derive(Serialize)]
pub struct Total {
    pub verdict: Verdict,
    pub kernels: usize,
    pub total_ns: [f64; 2],
}

/// How well the cost model foretold the kernels that the report has.
#[derive(Serialize)]
pub struct Agreement {
    pub kernels: usize,
    /// Those that are faster or slower.
    pub changed: usize,
    /// Those of them that changed in the predicted direction.
    pub as_predicted: usize,
    pub correlation: Option<f64>,
}

/// One side's samples by comparable name and shape, each with a name from its trace.
type Side = IndexMap<(String, Shape), (String, Sample)>;

impl Timings {
    pub fn compare(runs: [Vec<Run>; 2], threshold: f64, predictions: Option<&Predictions>) -> Timings {
        let counts = runs.each_ref().map(Vec::len);
        let [before, after] = runs.map(side);
        let mut kernels = Vec::new();
        for (key, (name, old)) in &before {
            let Some((other_name, new)) = after.get(key) else { continue };
            let traced_name = if names::demangled(other_name).is_some() { other_name } else { name };
            let (ratio, median_ns) = (Ratio::between(old, new), [old.median(), new.median()]);
            let [x, y, z, workgroup @ ..] = key.1;
            kernels.push(Kernel {
                name: readable(name),
                traced_name: traced_name.clone(),
                grid: [x, y, z],
                workgroup,
                dispatches: [old.dispatches, new.dispatches],
                median_ns,
                total_ns: median_ns.map(|median| median * old.dispatches as f64 / counts[0] as f64),
                ratio,
                verdict: Verdict::of(ratio, threshold),
                predicted: predictions.and_then(|predictions| predictions.ratio(traced_name)),
            });
        }
        let order = |kernel: &Kernel| (kernel.name.clone(), kernel.grid, kernel.workgroup);
        kernels.sort_by(|a, b| b.total_ns[0].total_cmp(&a.total_ns[0]).then_with(|| order(a).cmp(&order(b))));
        let unmatched = [(&before, &after), (&after, &before)].map(|(own, other)| {
            let missing = own.iter().filter(|(key, _)| !other.contains_key(*key));
            let names: IndexSet<String> = missing.map(|(_, (name, _))| readable(name)).collect();
            names.sorted_by(String::cmp).collect()
        });
        Timings {
            format: crate::pipeline::record::FORMAT,
            runs: counts,
            confidence: CONFIDENCE,
            threshold,
            totals: Verdict::ALL.into_iter().filter_map(|verdict| Total::of(verdict, &kernels)).collect(),
            model: predictions.map(|_| Agreement::of(&kernels)),
            kernels,
            unmatched,
        }
    }

    /// The kernels that lose more time in their slower shapes than they win in their faster ones, worst first.
    /// They go by their symbols where the report has those.
    pub fn slower<'a>(&'a self, predictions: Option<&Predictions<'a>>) -> IndexSet<&'a str> {
        let mut losses: IndexMap<&str, f64> = IndexMap::new();
        for kernel in self.kernels.iter().filter(|kernel| kernel.verdict.is_change()) {
            *losses.entry(&kernel.traced_name).or_default() += kernel.total_ns[1] - kernel.total_ns[0];
        }
        let mut list = IndexSet::new();
        for (name, _) in losses.sorted_by(|_, a, _, b| b.total_cmp(a)).filter(|&(_, loss)| loss > 0.0) {
            let symbols: Vec<&str> = predictions.iter().flat_map(|known| known.symbols(name)).collect();
            list.extend(if symbols.is_empty() { vec![name] } else { symbols });
        }
        list
    }
}

fn side(runs: Vec<Run>) -> Side {
    let mut side = Side::new();
    for run in runs {
        // Two spellings of a name in one trace are still one run of one kernel.
        let mut merged: FxHashMap<(String, Shape), Vec<Dispatch>> = FxHashMap::default();
        for (name, shapes) in run.0 {
            let name = String::from_utf8_lossy(&name);
            let (name, comparable) = (names::without_descriptor_suffix(&name), names::comparable(&name));
            for (shape, dispatches) in shapes {
                side.entry((comparable.clone(), shape))
                    .or_insert_with(|| (name.to_owned(), Sample::default()));
                merged.entry((comparable.clone(), shape)).or_default().extend(dispatches);
            }
        }
        for (key, mut dispatches) in merged {
            dispatches.sort_unstable();
            side[&key].1.add_run(&dispatches.into_iter().map(|(_, duration)| duration).collect::<Vec<_>>());
        }
    }
    side
}

fn readable(name: &str) -> String {
    names::demangled(name).unwrap_or_else(|| name.to_owned())
}

impl Verdict {
    const ALL: [Verdict; 4] =
        [Verdict::Faster, Verdict::Slower, Verdict::WithinNoise, Verdict::TooFewDispatches];

    fn of(ratio: Ratio, threshold: f64) -> Verdict {
        match ratio.interval {
            None => Verdict::TooFewDispatches,
            Some([_, most]) if most < 1.0 && ratio.value <= 1.0 - threshold => Verdict::Faster,
            Some([least, _]) if least > 1.0 && ratio.value >= 1.0 + threshold => Verdict::Slower,
            Some(_) => Verdict::WithinNoise,
        }
    }

    pub fn is_change(self) -> bool {
        matches!(self, Verdict::Faster | Verdict::Slower)
    }
}

impl Total {
    fn of(verdict: Verdict, kernels: &[Kernel]) -> Option<Total> {
        let members: Vec<&Kernel> = kernels.iter().filter(|kernel| kernel.verdict == verdict).collect();
        let total_ns = [0, 1].map(|side| members.iter().map(|kernel| kernel.total_ns[side]).sum());
        (!members.is_empty()).then_some(Total { verdict, kernels: members.len(), total_ns })
    }
}

impl Agreement {
    fn of(kernels: &[Kernel]) -> Agreement {
        let known = || kernels.iter().filter_map(|kernel| Some((kernel.predicted?, kernel)));
        let is_as_predicted = |&(predicted, kernel): &(f64, &Kernel)| {
            kernel.verdict.is_change() && (predicted - 1.0) * (kernel.ratio.value - 1.0) > 0.0
        };
        let measured = known().filter(|(_, kernel)| kernel.ratio.interval.is_some());
        let ratios: Vec<_> = measured.map(|(predicted, kernel)| (predicted, kernel.ratio.value)).collect();
        Agreement {
            kernels: known().count(),
            changed: known().filter(|(_, kernel)| kernel.verdict.is_change()).count(),
            as_predicted: known().filter(is_as_predicted).count(),
            correlation: estimate::correlation(&ratios),
        }
    }
}
