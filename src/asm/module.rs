//! A whole file.

use super::{Function, Stage};
use crate::diagnostic::Diagnostic;
use crate::isa::Wave;

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `--mcpu`; a file that contradicts it is refused.
    pub mcpu: Option<String>,
    pub wave: Option<Wave>,
    pub stage: Option<Stage>,
    /// The target and wave size that the file's path suggests, for a file that states none.
    pub default_mcpu: Option<String>,
    pub default_wave: Option<Wave>,
}

pub struct Module {
    pub functions: Vec<Function>,
    pub warnings: Vec<Diagnostic>,
}

impl Module {
    pub fn read(text: &str, options: &ReadOptions) -> Result<Module, Diagnostic> {
        todo!()
    }

    /// The file with `functions` in place of its own, one for one, and register counts to match.
    pub fn print(&self, functions: &[Function]) -> String {
        todo!()
    }
}
