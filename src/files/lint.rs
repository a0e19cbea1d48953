//! Lints a file of any kind.

use super::{Advance, File, Reader, Unit};
use crate::container::toolchain::Located;
use crate::diagnostic::Diagnostic;
use crate::hazards;
use crate::isa::errata::{self, Erratum, Severity};
use crate::pipeline::baseline;

pub struct Finding {
    pub erratum: &'static Erratum,
    pub severity: Severity,
    /// The opcode at fault, if there is one. Findings of one erratum on one opcode are repeats.
    pub mnemonic: &'static str,
    pub at: Located,
}

#[derive(Default)]
pub struct Findings {
    pub all: Vec<Finding>,
    /// The reader's, where they say more than a finding does.
    pub warnings: Vec<Located>,
}

impl File {
    pub fn lint(&self, reader: &Reader, advance: Advance) -> Result<Findings, Diagnostic> {
        let mut findings = Findings { all: Vec::new(), warnings: self.notes() };
        for of_unit in self.each_unit(reader, &|_| true, advance, lint)? {
            findings.all.extend(of_unit.all);
            findings.warnings.extend(of_unit.warnings);
        }
        Ok(findings)
    }
}

fn lint(Unit { module, locate, .. }: Unit) -> Findings {
    let all: Vec<_> =
        module.functions.iter().flat_map(|function| hazards::lint(&baseline(function))).collect();
    let is_repeated = |warning: &Diagnostic| {
        all.iter().any(|found| found.erratum == errata::UNREAD_CODE && found.diagnostic.line == warning.line)
    };
    let warnings =
        module.warnings.iter().filter(|warning| !is_repeated(warning)).cloned().map(locate).collect();
    let located = |found: hazards::Finding| Finding {
        erratum: found.erratum,
        severity: found.severity(),
        mnemonic: found.mnemonic,
        at: locate(found.diagnostic),
    };
    Findings { all: all.into_iter().map(located).collect(), warnings }
}
