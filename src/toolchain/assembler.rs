//! Calls `llvm-mc`, and reads its messages.

use std::process::Command;

use super::program::Toolchain;
use crate::diagnostic::Diagnostic;
use crate::isa::Wave;

/// What `llvm-mc` calls its standard input.
const STDIN: &str = "<stdin>";

/// What to assemble for.
#[derive(Clone, Debug)]
pub struct Machine {
    pub triple: &'static str,
    /// Such as `gfx900:xnack-`.
    pub chip: String,
    pub wave: Wave,
    /// Whether 16-bit operands are written `v0.l`, on a chip that does not ask for that by itself.
    pub names_halves: bool,
}

impl Machine {
    pub const HSA: &str = "amdgcn-amd-amdhsa";

    /// The options that `llvm-mc` and `llvm-objdump` share.
    pub fn options(&self) -> [String; 2] {
        let mut parts = self.chip.split(':');
        let processor = parts.next().unwrap_or_default();
        let mut features: Vec<String> = parts
            .filter_map(|part| part.split_at_checked(part.len().checked_sub(1)?))
            .map(|(feature, sign)| format!("{sign}{feature}"))
            .collect();
        if self.wave == Wave::W64 {
            features.push("+wavefrontsize64".into());
        }
        if self.names_halves {
            features.push("+real-true16".into());
        }
        [format!("--mcpu={processor}"), format!("--mattr={}", features.join(","))]
    }

    pub fn assembler(&self, toolchain: &Toolchain, purpose: &str) -> Result<Command, Diagnostic> {
        let mut command = toolchain.command("llvm-mc", purpose)?;
        command.arg(format!("--triple={}", self.triple)).args(self.options()).args(["-o", "-"]);
        Ok(command)
    }
}

/// One error of `llvm-mc`.
pub struct Complaint<'a> {
    /// The line and column of its standard input, also for an error in a macro or an included file.
    pub place: Option<(u32, u32)>,
    /// Where it is within an included file.
    pub included: Option<&'a str>,
    pub is_in_macro: bool,
    pub message: &'a str,
    /// The statement at fault, after expansion.
    pub statement: &'a str,
}

pub fn complaints(messages: &str) -> Vec<Complaint<'_>> {
    let mut all: Vec<Complaint> = Vec::new();
    let (mut lines, mut includer) = (messages.lines(), None);
    while let Some(line) = lines.next() {
        if let Some(place) = line.strip_prefix("Included from ") {
            includer = includer.or(place_in_input(place));
        } else if let Some((place, message)) = line.split_once(": error: ") {
            let is_in_macro = place.starts_with("<instantiation>");
            let has_line = place.contains(':') && !place.starts_with("<unknown>");
            all.push(Complaint {
                place: place_in_input(place).or(includer.take()),
                included: Some(place).filter(|place| has_line && !place.starts_with('<')),
                is_in_macro,
                message,
                statement: if has_line { lines.next().unwrap_or_default() } else { "" },
            });
        } else if let Some((place, _)) = line.split_once(": note: while in macro")
            && let Some(last) = all.last_mut()
        {
            last.place = place_in_input(place).or(includer.take()).or(last.place);
            last.included = last.included.or(Some(place).filter(|place| !place.starts_with('<')));
        } else if line.contains(": warning: ") {
            includer = None;
        }
    }
    all
}

fn place_in_input(place: &str) -> Option<(u32, u32)> {
    let mut numbers = place.strip_prefix(STDIN)?.split(':').skip(1).map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next().flatten().unwrap_or(1)))
}
