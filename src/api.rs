//! The public face of the library: text in, text out.

use std::fmt;
use std::sync::Arc;

use crate::asm::{Function, Module, ReadOptions, Stage};
use crate::check::vet_rules;
use crate::cost::{self, CostModel};
use crate::diagnostic::Diagnostic;
use crate::driver::{self, Driver};
use crate::isa::{Target, Wave};
use crate::optimize::{Level, Settings};
use crate::report::baseline;
use crate::text;

/// Optimizes assembly text. Build one and share it: it compiles its rules once for each target.
///
/// The default has the defaults of `wavesat opt`, and takes the target from the text.
pub struct Optimizer {
    pub(crate) driver: Driver,
    pub(crate) read: ReadOptions,
}

impl Optimizer {
    /// Starts from the default settings.
    pub fn builder() -> Builder {
        Builder { settings: driver::default_settings(), read: ReadOptions::default() }
    }

    /// Optimizes and validates every function in `assembly`, on the current rayon thread pool.
    ///
    /// # Errors
    /// If the text is malformed, has no known target, contradicts the settings, needs an assembler to
    /// expand its macros, or has a pseudo-op that cannot be lowered. A function that merely cannot be
    /// optimized is kept, with a warning.
    pub fn optimize(&self, assembly: &str) -> Result<Optimized, Diagnostic> {
        let module = Module::read(assembly, &self.read)?;
        let outcomes = self.driver.functions(&module.functions)?;
        let warnings =
            module.warnings.iter().cloned().chain(outcomes.iter().filter_map(driver::warning)).collect();
        let functions: Vec<Function> = outcomes.into_iter().map(|outcome| outcome.function).collect();
        let score = |function: &Function| cost::estimate(function, &*self.driver.settings.cost).score;
        Ok(Optimized {
            text: module.print(&functions),
            warnings,
            score_before: module.functions.iter().map(|function| score(&baseline(function))).sum(),
            score_after: functions.iter().map(score).sum(),
        })
    }
}

impl Default for Optimizer {
    fn default() -> Optimizer {
        Optimizer::builder().build()
    }
}

impl fmt::Debug for Optimizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Optimizer").field("level", &self.driver.settings.level).finish_non_exhaustive()
    }
}

/// The settings for an [`Optimizer`]. Each method matches the command-line option of its name.
#[derive(Clone)]
#[must_use]
pub struct Builder {
    settings: Settings,
    read: ReadOptions,
}

impl Builder {
    /// The chip, such as `gfx1100` or `gfx900:xnack-`, for text that names none.
    ///
    /// # Errors
    /// If wavesat does not know the chip.
    pub fn mcpu(mut self, name: &str) -> Result<Builder, Diagnostic> {
        Target::parse(name, None).map_err(|why| Diagnostic::at(0, 0, why))?;
        self.read.mcpu = Some(name.to_owned());
        Ok(self)
    }

    /// The wave size, for text that does not show it.
    pub fn wave(mut self, wave: Wave) -> Builder {
        self.read.wave = Some(wave);
        self
    }

    /// The kind of shader, for text that does not state it.
    pub fn stage(mut self, stage: Stage) -> Builder {
        self.read.stage = Some(stage);
        self
    }

    /// How hard to try.
    pub fn level(mut self, level: Level) -> Builder {
        self.settings.level = level;
        self
    }

    /// What to minimize: a [`CostTable`](crate::CostTable), or a model of your own.
    pub fn cost(mut self, model: impl CostModel + 'static) -> Builder {
        self.settings.cost = Arc::new(model);
        self
    }

    /// Promises that no branch splits a quad.
    pub fn assume_whole_quads(mut self) -> Builder {
        self.settings.whole_quads = true;
        self
    }

    /// Adds the rules in `text`, as a rule file called `name`.
    ///
    /// # Errors
    /// If the text is malformed, or a rule fails its test on the wave interpreter. Passing that test
    /// is no proof; `wavesat rules check` gives one.
    pub fn rules(mut self, name: &str, text: &str) -> Result<Builder, Diagnostic> {
        let rules = Arc::make_mut(&mut self.settings.rules);
        rules.add(name, &text::tidied(text))?;
        let objection = vet_rules(rules).iter().find_map(|found| driver::objection(rules, found));
        objection.map_or(Ok(self), Err)
    }

    /// Switches off a rule or a rule file.
    ///
    /// # Errors
    /// If none has that name.
    pub fn disable(mut self, name: &str) -> Result<Builder, Diagnostic> {
        Arc::make_mut(&mut self.settings.rules).disable(name).map_err(|why| Diagnostic::at(0, 0, why))?;
        Ok(self)
    }

    /// The optimizer with these settings.
    pub fn build(self) -> Optimizer {
        Optimizer { driver: Driver::new(self.settings), read: self.read }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("level", &self.settings.level).finish_non_exhaustive()
    }
}

/// What [`Optimizer::optimize`] gives back.
#[derive(Clone, Debug)]
pub struct Optimized {
    text: String,
    warnings: Vec<Diagnostic>,
    score_before: u64,
    score_after: u64,
}

impl Optimized {
    /// The optimized assembly.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Unknown instructions, and the functions that were skipped or failed validation, with reasons.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The cost model's score for the input, with its pseudo-ops lowered.
    pub fn score_before(&self) -> u64 {
        self.score_before
    }

    /// The score for the output. It is higher than before only where an erratum had to be repaired.
    pub fn score_after(&self) -> u64 {
        self.score_after
    }
}

impl Target {
    /// The chip, such as `gfx1100`.
    pub fn chip(&self) -> &str {
        self.name
    }

    /// The wave size that the code runs with.
    pub fn wave(&self) -> Wave {
        self.wave
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_settings_are_refused() {
        let false_rule = "(version 1)\n(rule lose (v_or_b32 ?a ?b) => ?a (why \"no\"))";
        let error = Optimizer::builder().rules("mine", false_rule).unwrap_err().to_string();
        assert!(error.starts_with("2:1: rule `lose` is false"), "{error}");
        assert!(Optimizer::builder().mcpu("gfx1").is_err());
        assert!(Optimizer::builder().disable("nothing").is_err());
    }

    #[test]
    fn threads_can_share_an_optimizer() {
        let optimizer = Optimizer::builder().mcpu("gfx1100").unwrap().level(Level::O0).build();
        let result = std::thread::scope(|scope| scope.spawn(|| optimizer.optimize("s_nop 0\n")).join());
        assert_eq!(result.unwrap().unwrap().text(), "s_nop 0\n");
    }
}
