//! Optimizes the functions of one file in parallel, so that a bug in one costs only that one.

use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::asm::Function;
use crate::check::{ProofVerdict, RuleVerdict};
use crate::cost::{self, CostModel, Work};
use crate::diagnostic::Diagnostic;
use crate::isa::Target;
use crate::pipeline::{Level, Optimizer, Outcome, Settings, Status};
use crate::rules::RuleSet;

pub struct Driver {
    pub settings: Settings,
    optimizer: Optimizer,
    thriftier: OnceLock<Vec<Driver>>,
}

impl Driver {
    pub fn new(settings: Settings) -> Driver {
        Driver { optimizer: Optimizer::new(settings.clone()), settings, thriftier: OnceLock::new() }
    }

    /// An outcome for each function, or the first refusal in text order.
    pub fn functions(&self, functions: &[Function]) -> Result<Vec<Outcome>, Diagnostic> {
        largest_first(functions, size, |function| self.function(function)).into_iter().collect()
    }

    pub fn function(&self, function: &Function) -> Result<Outcome, Diagnostic> {
        contain(function.line, || self.optimizer.function(function)).unwrap_or_else(|bug| {
            let lowering = Optimizer::new(Settings { level: Level::O0, ..self.settings.clone() });
            let outcome = contain(function.line, || lowering.function(function))??;
            Ok(Outcome { status: Status::CheckFailed(bug), ..outcome })
        })
    }

    /// The first chip for which the results are the same. A user's cost model may tell any two apart.
    pub fn first_alike(&self, target: Target) -> Target {
        let (model, alike) = (&*self.settings.cost, target.first_alike());
        let numbers =
            |work, on| [model.price(work, on), model.issue_cycles(work, on), model.latency(work, on)];
        if Work::NAMED.iter().all(|&(_, work)| numbers(work, alike) == numbers(work, target)) {
            alike
        } else {
            target
        }
    }

    /// The same settings with bytes at rising prices, for code that must fit a place.
    pub fn thriftier(&self) -> &[Driver] {
        self.thriftier.get_or_init(|| {
            let model = &self.settings.cost;
            let slot = Target::parse("gfx1100", None).map_or(0, |any| model.price(Work::Valu, any));
            let with_price = |bytes_per_slot| {
                let byte_price = model.byte_price().max(slot.div_ceil(bytes_per_slot));
                let cost = Arc::new(Thrifty { model: model.clone(), byte_price });
                Driver::new(Settings { cost, ..self.settings.clone() })
            };
            BYTES_PER_SLOT.map(with_price).into()
        })
    }
}

/// How many bytes cost as much as a VALU slot: first a word is worth a quarter of a VALU slot, then more than one.
const BYTES_PER_SLOT: [u32; 2] = [16, 2];

/// A cost model with another price for a byte.
struct Thrifty {
    model: Arc<dyn CostModel>,
    byte_price: u32,
}

impl CostModel for Thrifty {
    fn name(&self) -> &str {
        self.model.name()
    }
    fn price(&self, work: Work, target: Target) -> u32 {
        self.model.price(work, target)
    }
    fn issue_cycles(&self, work: Work, target: Target) -> u32 {
        self.model.issue_cycles(work, target)
    }
    fn latency(&self, work: Work, target: Target) -> u32 {
        self.model.latency(work, target)
    }
    fn cycle_price(&self) -> u32 {
        self.model.cycle_price()
    }
    fn bank_stall_price(&self) -> u32 {
        self.model.bank_stall_price()
    }
    fn byte_price(&self) -> u32 {
        self.byte_price
    }
    fn loop_weight(&self, depth: u32) -> u64 {
        self.model.loop_weight(depth)
    }
    fn delay_hints(&self) -> bool {
        self.model.delay_hints()
    }
}

/// What `wavesat opt` does with no options.
pub fn default_settings() -> Settings {
    Settings {
        level: Level::default(),
        rules: RuleSet::shipped().into(),
        cost: cost::throughput(),
        whole_quads: false,
        check: true,
        exact: false,
        greedy: false,
        time_rules: false,
        trace: false,
    }
}

/// A function's instruction count, which its time follows.
pub fn size(function: &Function) -> usize {
    function.blocks.iter().map(|block| block.insts.len()).sum()
}

/// Maps in parallel, keeping the order. The largest items start first, so that no thread ends alone on one.
pub fn largest_first<T: Sync, R: Send>(
    items: &[T],
    size: impl Fn(&T) -> usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut queue: Vec<(usize, &T)> = items.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, item)| Reverse(size(item)));
    let mut done: Vec<(usize, R)> =
        queue.into_iter().par_bridge().map(|(at, item)| (at, work(item))).collect();
    done.sort_unstable_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Turns a panic in `work` into a message about `line`.
pub fn contain<R>(line: u32, work: impl FnOnce() -> R) -> Result<R, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panic");
        Diagnostic::on_line(line, format!("internal error in wavesat: {cause}"))
    })
}

/// Why a rule must not be used, if its verdict says so.
pub fn objection(rules: &RuleSet, found: &RuleVerdict) -> Option<Diagnostic> {
    let rule = rules.rule(found.rule);
    let fault = match &found.verdict {
        ProofVerdict::Proved | ProofVerdict::Tested(_) => return None,
        ProofVerdict::Refuted(counterexample) => format!("is false: {counterexample}"),
        ProofVerdict::Untestable(why) => format!("can be neither proved nor tested: {why}"),
    };
    Some(Diagnostic::on_line(rule.line(), format!("rule `{}` {fault}", rule.name())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wave;
    use crate::asm::{Module, ReadOptions};

    /// Has a bug that only gfx1200 meets.
    struct Faulty;

    impl CostModel for Faulty {
        fn name(&self) -> &str {
            "faulty"
        }
        fn price(&self, _: Work, target: Target) -> u32 {
            assert!(target.name != "gfx1200", "a bug");
            1
        }
        fn issue_cycles(&self, _: Work, _: Target) -> u32 {
            1
        }
        fn latency(&self, _: Work, _: Target) -> u32 {
            1
        }
        fn cycle_price(&self) -> u32 {
            1
        }
        fn byte_price(&self) -> u32 {
            0
        }
        fn loop_weight(&self, _: u32) -> u64 {
            1
        }
        fn delay_hints(&self) -> bool {
            false
        }
    }

    #[test]
    fn a_panic_costs_only_its_own_function() {
        let functions = ["gfx1200", "gfx1100"].map(|chip| {
            let options =
                ReadOptions { mcpu: Some(chip.into()), wave: Some(Wave::W32), ..ReadOptions::default() };
            Module::read("f:\nv_mul_f32 v0, v4, v9\nv_add_f32 v1, v5, v6\n", &options)
                .unwrap()
                .functions
                .remove(0)
        });
        let driver = Driver::new(Settings { cost: Arc::new(Faulty), ..default_settings() });
        let outcomes = driver.functions(&functions).unwrap();
        assert_eq!(outcomes[0].function, functions[0]);
        let message = "1:1: check failed, so `f` stays as at -O0: internal error in wavesat: a bug";
        assert_eq!(outcomes[0].warnings()[0].to_string(), message);
        assert_eq!(outcomes[1].status, Status::Improved);
    }

    #[test]
    fn results_keep_the_order_of_their_items() {
        let items: Vec<usize> = (0..200).map(|n| n * 37 % 101).collect();
        let doubled: Vec<usize> = items.iter().map(|n| 2 * n).collect();
        assert_eq!(largest_first(&items, |&n| n, |n| 2 * n), doubled);
    }
}
