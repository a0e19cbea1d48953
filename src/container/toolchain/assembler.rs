//! Calls `llvm-mc`, and reads its messages.

use std::process::Command;

use super::program::Toolchain;
use crate::diagnostic::Diagnostic;
use crate::isa::Wave;

/// What `llvm-mc` calls its standard input.
pub const STDIN: &str = "<stdin>";

const MACRO_BODY: &str = "<instantiation>";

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

#[cfg(test)]
impl Toolchain {
    pub fn object_of(&self, text: &str, chip: &str) -> Vec<u8> {
        let wave = crate::isa::Target::parse(chip, None).unwrap().wave;
        let machine = Machine { triple: Machine::HSA, chip: chip.into(), wave, names_halves: false };
        let mut command = machine.assembler(self, "this test").unwrap();
        let allowance = super::program::Allowance { seconds: 20, output_bytes: 1 << 20 };
        super::program::run(command.arg("--filetype=obj"), text.as_bytes(), allowance).unwrap().output
    }
}

/// One error of `llvm-mc`.
pub struct Complaint<'a> {
    /// For an error in a macro, the outermost use.
    pub place: Option<Place<'a>>,
    pub is_in_macro: bool,
    pub message: &'a str,
    /// The statement at fault, after expansion.
    pub statement: &'a str,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

pub fn complaints(messages: &str) -> Vec<Complaint<'_>> {
    let mut all: Vec<Complaint> = Vec::new();
    let (mut lines, mut is_in_error) = (messages.lines(), false);
    while let Some(line) = lines.next() {
        if let Some((place, message)) = line.split_once(": error: ") {
            let (place, is_in_macro) = (parse_place(place), place.starts_with(MACRO_BODY));
            let statement =
                if place.is_some() || is_in_macro { lines.next().unwrap_or_default() } else { "" };
            all.push(Complaint { place, is_in_macro, message, statement });
            is_in_error = true;
        } else if let Some((place, _)) = line.split_once(": note: while in macro")
            && let Some(last) = all.last_mut().filter(|last| is_in_error && last.is_in_macro)
        {
            last.place = parse_place(place).or(last.place);
        } else if line.contains(": warning: ") {
            is_in_error = false;
        }
    }
    all
}

fn parse_place(text: &str) -> Option<Place<'_>> {
    let mut parts = text.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place { file: parts.next().filter(|&file| file != MACRO_BODY)?, line, column })
}
