//! Optimizes a file of any kind.

mod fit;
mod object;

use std::sync::Mutex;

use self::object::Memory;
use super::binary::Binary;
use super::source::Source;
use super::{Advance, File, Reader};
use crate::asm::Function;
use crate::container::toolchain::Located;
use crate::container::{self, Replacements, placed};
use crate::diagnostic::Diagnostic;
use crate::pipeline::Driver;
use crate::pipeline::Outcome;
use crate::pipeline::baseline;
use crate::pipeline::record::FunctionReport;
use crate::rules::RuleStats;

/// The work on any number of files. It optimizes equal functions of code objects once.
pub struct Run<'a> {
    reader: &'a Reader,
    driver: &'a Driver,
    /// Whether the figures of text files are worked out.
    pub measures: bool,
    pub keeps_diffs: bool,
    memory: Mutex<Memory>,
}

/// One optimized file.
#[derive(Default)]
pub struct Done {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Located>,
    pub functions: Vec<FunctionReport>,
    pub rules: Vec<RuleStats>,
}

impl<'a> Run<'a> {
    pub fn new(reader: &'a Reader, driver: &'a Driver) -> Run<'a> {
        Run { reader, driver, measures: true, keeps_diffs: false, memory: Mutex::default() }
    }

    pub fn optimize(&self, file: File, advance: Advance) -> Result<Done, Located> {
        let notes = file.notes();
        let mut done = match file {
            File::Text(source) => self.source(&source).inspect(|_| advance(1.0))?,
            File::Binary(binary) => self.binary(binary, advance)?,
        };
        done.warnings.splice(0..0, notes);
        Ok(done)
    }

    fn source(&self, source: &Source) -> Result<Done, Located> {
        let functions = &source.module.functions;
        let mut outcomes = self.driver.functions(functions).map_err(|error| source.error(error))?;
        let mut done = Done { bytes: source.render(&mut outcomes)?, ..Done::default() };
        let warnings =
            source.module.warnings.iter().cloned().chain(self.reader.selection.warnings(&outcomes));
        done.warnings = warnings.map(|found| source.locate(found)).collect();
        for (function, outcome) in functions.iter().zip(&outcomes).filter(|_| self.measures) {
            done.functions.push(self.measure(function, outcome));
            crate::pipeline::record::add_rule_stats(&mut done.rules, &outcome.rules);
        }
        Ok(done)
    }

    fn measure(&self, function: &Function, outcome: &Outcome) -> FunctionReport {
        let before = baseline(function);
        FunctionReport {
            diff: self.keeps_diffs.then(|| crate::asm::diff(&before, &outcome.function)).flatten(),
            ..FunctionReport::new(&before, outcome, &*self.driver.settings.cost)
        }
    }

    /// A part that keeps its size is changed where it lies, so that a large file is in memory only once.
    fn binary(&self, mut binary: Binary, advance: Advance) -> Result<Done, Diagnostic> {
        let (mut done, mut resized) = (Done::default(), Vec::new());
        for (part, members) in
            std::mem::take(&mut binary.parts).iter().filter(|(_, members)| !members.is_empty())
        {
            let bundle = binary.bundle(part)?;
            let mut objects = Vec::new();
            for member in members {
                let object = member.read(&bundle, self.reader)?;
                let new = self.object(&object, &member.place, binary.is_bare, &mut done);
                objects.extend(
                    new.map_err(|error| placed(&member.place, error))?.map(|new| (member.entry, new)),
                );
                advance(member.share);
            }
            if objects.is_empty() {
                continue;
            }
            let new = bundle.with(objects)?;
            match new.len() == part.range.len() {
                true => binary.bytes[part.range.clone()].copy_from_slice(&new),
                false => resized.push((part.range.start, new)),
            }
        }
        let resized: Replacements = resized.iter().map(|(start, new)| (*start, &new[..])).collect();
        done.bytes =
            if resized.is_empty() { binary.bytes } else { container::replace(&binary.bytes, &resized)? };
        Ok(done)
    }
}
