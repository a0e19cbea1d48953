//! Code objects. Each function is rewritten in place and padded to its old size, so that symbols,
//! relocations and metadata stay valid, and so that each can be worked on alone.

mod elf;
mod frame;
mod kernel;
mod place;
mod routine;

pub use elf::{MACHINE, Symbol, chip};
pub use place::{Placer, Rewritten};
pub use routine::{Lifted, Reach, Routine};

use crate::container::toolchain::{S_NOP, failure};
use crate::diagnostic::Diagnostic;
use crate::isa::{Target, Wave};

pub struct CodeObject<'a> {
    bytes: &'a [u8],
    /// In the chip's default wave size.
    pub target: Target,
    /// In order of section and address.
    pub functions: Vec<Symbol>,
    pub has_code: bool,
}

impl<'a> CodeObject<'a> {
    /// `wave` is what the user says of the functions whose wave size the file does not show.
    pub fn read(bytes: &'a [u8], wave: Option<Wave>) -> Result<CodeObject<'a>, Diagnostic> {
        let chip = chip(bytes)?.map_err(failure)?;
        let target = Target::parse(&chip, None).map_err(failure)?;
        let (mut functions, has_code) = elf::functions(bytes, target)?;
        let in_wave = |wave| Target::parse(&chip, Some(wave)).ok();
        if let (Some(narrow), Some(wide)) = (in_wave(Wave::W32), in_wave(Wave::W64)) {
            let mut of_kernels = functions.iter().filter_map(|symbol| Some(symbol.kernel.as_ref()?.wave()));
            // A function runs in the wave size of its callers.
            let shared = of_kernels.next().filter(|&first| of_kernels.all(|wave| wave == first)).or(wave);
            for symbol in &mut functions {
                match symbol.kernel.as_ref().map(kernel::Kernel::wave).or(shared) {
                    Some(Wave::W32) => symbol.target = narrow,
                    Some(Wave::W64) => symbol.target = wide,
                    None => symbol.leave_alone("nothing shows its wave size: give --wave"),
                }
            }
        }
        Ok(CodeObject { bytes, target, functions, has_code })
    }

    pub fn routine(&self, symbol: &Symbol) -> Routine {
        Routine {
            target: symbol.target,
            words: self.bytes[symbol.bytes()].as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
            is_sized: symbol.is_sized,
            allocation: symbol.kernel.as_ref().map(|kernel| kernel.allocation(symbol.target)),
            overreach: symbol
                .kernel
                .as_ref()
                .and_then(|kernel| kernel.overreach(symbol.target, symbol.bytes_present)),
            labels: symbol.labels.iter().map(|label| label.offset).collect(),
            fixed: symbol.fixed.clone(),
        }
    }

    /// For each function, why its code must not move, given what each of them reaches.
    pub fn pins<'b>(&self, reaches: impl Iterator<Item = &'b Reach>) -> Vec<Option<String>> {
        let mut pins = vec![None; self.functions.len()];
        let mut goals = Vec::new();
        for (symbol, reach) in self.functions.iter().zip(reaches) {
            if reach.is_unknown {
                pins.fill(Some(format!("`{}` counts on a distance that wavesat cannot follow", symbol.name)));
                return pins;
            }
            let address = |goal: i64| symbol.addresses.start.wrapping_add_signed(goal);
            goals.extend(reach.goals.iter().map(|&goal| (address(goal), symbol)));
            // Only a call may come to a function's start, so a branch counts as one to its middle.
            goals.extend(reach.branches.iter().map(|&goal| (address(goal + 1), symbol)));
        }
        goals.sort_by_key(|(address, _)| *address);
        for (symbol, pin) in self.functions.iter().zip(&mut pins) {
            let next = goals.get(goals.partition_point(|(address, _)| *address <= symbol.addresses.start));
            let inside = next.filter(|(address, _)| *address < symbol.addresses.end);
            *pin = inside.map(|(_, from)| format!("`{}` leads into its middle", from.name));
        }
        pins
    }

    /// The object with new code for some of its functions.
    pub fn with<'b>(&self, changes: impl Iterator<Item = (&'b Symbol, &'b Rewritten)>) -> Vec<u8> {
        let mut bytes = self.bytes.to_vec();
        for (symbol, new) in changes {
            let words = new.words.iter().chain(std::iter::repeat(&S_NOP));
            for (place, word) in bytes[symbol.offset..][..new.room].as_chunks_mut().0.iter_mut().zip(words) {
                *place = word.to_le_bytes();
            }
            for (label, &offset) in symbol.labels.iter().zip(&new.labels) {
                let address = symbol.addresses.start + u64::from(offset);
                bytes[label.value_at..][..8].copy_from_slice(&address.to_le_bytes());
            }
            if let Some(kernel) = &symbol.kernel {
                kernel.update(&mut bytes, symbol.target, new);
            }
        }
        bytes
    }
}
