//! Finds the kernels of a trace among the functions of a report.

use rustc_hash::FxHashMap;

use crate::names;
use crate::pipeline::record::{FunctionReport, Report};

#[derive(Default)]
pub struct Predictions<'a> {
    /// By each name that a trace may have for them.
    functions: FxHashMap<String, Vec<&'a FunctionReport>>,
}

impl<'a> Predictions<'a> {
    /// The error says why `target` does not settle which chip ran the trace.
    pub fn new(report: &'a Report, target: Option<&str>) -> Result<Predictions<'a>, String> {
        let mut chips: Vec<&str> = report.functions().map(|(_, function)| &*function.target).collect();
        chips.sort_unstable();
        chips.dedup();
        let chip = match (target, &chips[..]) {
            (_, []) => return Err("the report has no function".into()),
            (None, [only]) => only,
            (Some(chip), _) if chips.contains(&chip) => chip,
            _ => return Err(format!("the report is for {}; name one with --target", chips.join(", "))),
        };
        let mut predictions = Predictions::default();
        for (_, function) in report.functions().filter(|(_, function)| function.target == chip) {
            let truncated = names::without_signature(&function.name).map(|name| base_name(&name));
            for name in truncated.into_iter().chain([names::comparable(&function.name)]) {
                predictions.functions.entry(name).or_default().push(function);
            }
        }
        Ok(predictions)
    }

    fn named(&self, name: &str) -> &[&'a FunctionReport] {
        self.functions.get(&names::comparable(name)).map_or(&[], Vec::as_slice)
    }

    /// The score after, over that before. A name that stands for several functions gets their total.
    pub fn ratio(&self, name: &str) -> Option<f64> {
        let scores = self.named(name).iter().map(|function| (function.before.score, function.after.score));
        let (before, after) =
            scores.fold((0.0, 0.0), |sum, (old, new)| (sum.0 + old as f64, sum.1 + new as f64));
        (before > 0.0 && after > 0.0).then(|| after / before)
    }

    pub fn symbols(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.named(name).iter().map(|function| &*function.name)
    }
}

/// What `rocprofv3 --truncate-kernels` leaves of a name: `scale` of `ns::scale<float>`.
fn base_name(name: &str) -> String {
    let mut depth = 0;
    let is_outside = |&letter: &char| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        depth == 0 && letter != '>'
    };
    let plain: String = name.chars().filter(is_outside).collect();
    plain.rsplit("::").next().unwrap_or_default().to_owned()
}
