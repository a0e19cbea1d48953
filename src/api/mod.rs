//! The public face of the library.

mod results;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

pub use results::{Comparison, Counters, Finding, Optimized, OptimizedFile};

use crate::asm::{Module, ReadOptions, Stage};
use crate::check::vet_rules;
use crate::container::toolchain::{Located, Toolchain};
use crate::cost::CostModel;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Comparer, File, Reader, Run, Selection};
use crate::isa::{Target, Wave};
use crate::pipeline::baseline;
use crate::pipeline::record::FunctionReport;
use crate::pipeline::{self, Driver};
use crate::pipeline::{Level, Settings};
use crate::text;

/// Optimizes, checks and lints. Build one and share it: it compiles its rules once for each target.
///
/// The default has the defaults of `wavesat opt`, and takes the target from the text.
pub struct Optimizer {
    pub(crate) driver: Driver,
    pub(crate) reader: Reader,
}

impl Optimizer {
    /// Starts from the default settings.
    pub fn builder() -> Builder {
        Builder {
            settings: pipeline::default_settings(),
            read: ReadOptions::default(),
            toolchain: Toolchain::default(),
            selection: Selection::default(),
        }
    }

    /// Optimizes and validates every function in `assembly`, on the current rayon thread pool. It reads
    /// no file and starts no program.
    ///
    /// # Errors
    /// If the text is malformed, has no known target, contradicts the settings, needs an assembler to
    /// expand its macros, or has a pseudo-op that cannot be lowered. A function that merely cannot be
    /// optimized is kept, with a warning.
    pub fn optimize(&self, assembly: &str) -> Result<Optimized, Diagnostic> {
        let mut module = Module::read(assembly, &self.reader.options)?;
        let selection = &self.reader.selection;
        selection.apply(&mut module.functions);
        let outcomes = self.driver.functions(&module.functions)?;
        let warnings = module.warnings.iter().cloned().chain(selection.warnings(&outcomes)).collect();
        let measured =
            |(old, outcome)| FunctionReport::new(&baseline(old), outcome, &*self.driver.settings.cost);
        let reports: Vec<FunctionReport> = module.functions.iter().zip(&outcomes).map(measured).collect();
        let text = module.print(outcomes.iter().map(|outcome| &outcome.function));
        Ok(Optimized { text, warnings, counters: Counters::of(&reports) })
    }

    /// Does what `wavesat opt` does to a file with these bytes: assembly, a code object, an offload bundle,
    /// a program, a library, an object or an archive. Macros and machine code need LLVM's programs.
    ///
    /// # Errors
    /// If the file is damaged, has no device code or contradicts the settings, or if LLVM is needed and
    /// missing. What merely cannot be optimized is kept, with a warning.
    pub fn optimize_bytes(&self, file: impl Into<Vec<u8>>) -> Result<OptimizedFile, Diagnostic> {
        let done =
            Run::new(&self.reader, &self.driver).optimize(self.open(file)?, &|_| {}).map_err(flattened)?;
        let warnings = done.warnings.into_iter().map(flattened).collect();
        Ok(OptimizedFile { bytes: done.bytes, warnings, counters: Counters::of(&done.functions) })
    }

    /// Does what `wavesat check` does to two files of one kind.
    ///
    /// # Errors
    /// If either cannot be read.
    pub fn check(
        &self,
        before: impl Into<Vec<u8>>,
        after: impl Into<Vec<u8>>,
    ) -> Result<Comparison, Diagnostic> {
        let comparer = Comparer::new(&self.driver.settings.rules, self.driver.settings.whole_quads);
        let result = files::compare(self.open(before)?, &self.open(after)?, &self.reader, &comparer, &|_| {});
        let result = result.map_err(|(_, error)| flattened(error))?;
        Ok(Comparison {
            functions: result.functions,
            is_different: result.differences.iter().any(|difference| difference.is_certain),
            findings: result
                .differences
                .into_iter()
                .map(|difference| flattened(difference.message.1))
                .collect(),
        })
    }

    /// What `wavesat lint --ungrouped` finds in a file of any kind.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn lint(&self, file: impl Into<Vec<u8>>) -> Result<Vec<Finding>, Diagnostic> {
        let findings = self.open(file)?.lint(&self.reader, &|_| {})?;
        let public = |found: files::Finding| Finding {
            name: found.erratum.name,
            severity: found.severity,
            diagnostic: flattened(found.at),
        };
        Ok(findings.all.into_iter().map(public).collect())
    }

    fn open(&self, file: impl Into<Vec<u8>>) -> Result<File, Diagnostic> {
        self.reader.open(file.into(), None).map_err(flattened)
    }
}

/// A line of an included file is named in the message.
fn flattened(Located { included, diagnostic, .. }: Located) -> Diagnostic {
    match included {
        Some(path) => Diagnostic::at(0, 0, format!("{}:{diagnostic}", path.display())),
        None => diagnostic,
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
    toolchain: Toolchain,
    selection: Selection,
}

impl Builder {
    /// The chip, such as `gfx1100` or `gfx900:xnack-`, for text that names none; of a file with several, the
    /// one to take.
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
        let objection = vet_rules(rules).iter().find_map(|found| pipeline::objection(rules, found));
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

    /// Changes only the functions with these names, mangled or not, or that match these patterns with `*`.
    pub fn only<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Builder {
        self.selection.only(names);
        self
    }

    /// Leaves these functions as they are, named as for [`Builder::only`].
    pub fn skip<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Builder {
        self.selection.skip(names);
        self
    }

    /// The `llvm-mc` for macros and machine code, instead of the one on `PATH` or under `ROCM_PATH`.
    pub fn llvm_mc(mut self, program: impl Into<PathBuf>) -> Builder {
        self.toolchain.llvm_mc = Some(program.into());
        self
    }

    /// Searches this folder for included files, as `-I` does.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Builder {
        self.toolchain.include_folders.push(folder.into());
        self
    }

    /// Defines a symbol.
    pub fn defsym(mut self, name: &str, value: i64) -> Builder {
        self.read.symbols.push((name.to_owned(), value));
        self
    }

    /// The optimizer with these settings.
    pub fn build(self) -> Optimizer {
        Optimizer {
            driver: Driver::new(self.settings),
            reader: Reader::new(self.read, self.toolchain, self.selection),
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("level", &self.settings.level).finish_non_exhaustive()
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
