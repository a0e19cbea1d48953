//! What `lint` reports.

use crate::asm::Inst;
use crate::diagnostic::{Diagnostic, Message, message};
use crate::isa::Target;
use crate::isa::errata::{Erratum, Severity};

/// A place where code runs into an erratum or breaks a convention.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub erratum: &'static Erratum,
    /// The opcode at fault, if there is one. Findings of one erratum on one opcode are repeats.
    pub mnemonic: &'static str,
    pub diagnostic: Diagnostic,
}

impl Finding {
    /// `problem` completes a sentence that starts with the instruction, and ends with the cure.
    pub(super) fn at(
        erratum: &'static Erratum,
        inst: &Inst,
        target: Target,
        problem: impl Into<Message>,
    ) -> Finding {
        let message = message![format!("`{}` ", inst.print(target)), problem];
        Finding {
            erratum,
            mnemonic: inst.form.mnemonic,
            diagnostic: Diagnostic::on_line(inst.origin.line, message),
        }
    }

    pub(super) fn on_line(erratum: &'static Erratum, line: u32, message: impl Into<Message>) -> Finding {
        Finding { erratum, mnemonic: "", diagnostic: Diagnostic::on_line(line, message) }
    }

    pub fn severity(&self) -> Severity {
        self.erratum.severity.unwrap_or(Severity::Warning)
    }
}
