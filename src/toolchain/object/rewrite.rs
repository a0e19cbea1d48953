//! Puts new code into a code object.

use std::fmt::Write;

use object::{Object, ObjectSection};
use rustc_hash::FxHashMap;

use super::elf::{self, Elf};
use super::{ALLOWANCE, CodeObject, DESCRIPTORS, PURPOSE, machine, section_name};
use crate::asm::listing::Entry;
use crate::asm::{Function, Module};
use crate::cfg::Cfg;
use crate::diagnostic::Diagnostic;
use crate::isa::Wave;
use crate::toolchain::assembler::complaints;
use crate::toolchain::program::{failure, run};

impl CodeObject {
    /// Makes a function fit its place by dropping `s_delay_alu` hints, those outside loops first. False if
    /// that is not enough.
    pub fn fit(&self, function: &mut Function) -> bool {
        let target = function.target;
        let room = self.symbol_at(function.line).map_or(0, |at| self.spans[at].room);
        let size: u64 = function.insts().map(|inst| u64::from(inst.bytes(target))).sum();
        let mut excess = size.saturating_sub(room);
        let mut blocks: Vec<_> = Cfg::new(function).depth.into_iter().zip(&mut function.blocks).collect();
        blocks.sort_by_key(|&(depth, _)| depth);
        for (_, block) in blocks {
            block.insts.retain(|inst| {
                let goes = excess > 0 && !inst.frozen && inst.form.mnemonic == "s_delay_alu";
                excess = excess.saturating_sub(if goes { inst.bytes(target).into() } else { 0 });
                !goes
            });
        }
        excess == 0
    }

    /// `file` with `functions`, which fit, in place of those of `module`.
    pub fn rewrite(
        &self,
        file: &[u8],
        module: &Module,
        functions: &[&Function],
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = file.to_vec();
        for wave in [Wave::W32, Wave::W64] {
            let pairs = || module.functions.iter().zip(functions.iter().copied());
            let is_wanted =
                |&(old, new): &(&Function, &Function)| old.target.wave == wave && old.blocks != new.blocks;
            let changed =
                pairs().filter(is_wanted).filter_map(|pair| Some((self.symbol_at(pair.0.line)?, pair)));
            let changed: FxHashMap<usize, _> = changed.collect();
            if changed.is_empty() {
                continue;
            }
            let text = module.print(pairs().map(|pair| if is_wanted(&pair) { pair.1 } else { pair.0 }));
            let assembled = self.assemble(&only_code_of(&text, |at| changed.contains_key(&at)), wave)?;
            let assembled = Elf::parse(&*assembled).map_err(elf::damaged)?;
            let sections =
                assembled.sections().filter_map(|section| Some((section.name().ok()?, section.data().ok()?)));
            let sections: FxHashMap<&str, &[u8]> = sections.collect();
            for (at, symbol) in self.contents.symbols.iter().enumerate() {
                let Some(&(old, new)) = changed.get(&at) else { continue };
                let start = (symbol.addresses.start - self.contents.sections[symbol.section].addresses.start)
                    as usize;
                let room = self.spans[at].room as usize;
                let code =
                    sections.get(&*section_name(symbol)).and_then(|data| data.get(start..start + room));
                let code =
                    code.ok_or_else(|| failure(format!("llvm-mc gave no code for `{}`", symbol.name)))?;
                bytes[symbol.offset..][..room].copy_from_slice(code);
                if let Some(kernel) = &symbol.kernel {
                    kernel.update(&mut bytes, old, new);
                }
            }
        }
        Ok(bytes)
    }

    fn assemble(&self, source: &str, wave: Wave) -> Result<Vec<u8>, Diagnostic> {
        let mut command = machine(&self.contents, wave).assembler(&self.toolchain, PURPOSE)?;
        // Code that overran its place would only be warned of, as a negative `.fill`.
        let finished =
            run(command.args(["--filetype=obj", "--fatal-warnings"]), source.as_bytes(), ALLOWANCE)?;
        match complaints(&finished.messages).first() {
            None if finished.is_success => Ok(finished.output),
            None => Err(failure(format!("llvm-mc failed: {}", finished.messages))),
            Some(error) => {
                Err(failure(format!("llvm-mc refused `{}`: {}", error.statement.trim(), error.message)))
            }
        }
    }
}

/// The text with zeros for the instructions of all other symbols, so that their labels keep their places.
fn only_code_of(text: &str, is_wanted: impl Fn(usize) -> bool) -> String {
    let mut source = String::with_capacity(text.len());
    let mut symbols_seen = 0;
    for line in text.split(DESCRIPTORS).next().unwrap_or(text).lines() {
        symbols_seen += usize::from(line.starts_with(".type "));
        _ = match Entry::parse(line) {
            Entry::Instruction(_, encoding) if !is_wanted(symbols_seen - 1) => {
                writeln!(source, ".zero {}", encoding.bytes())
            }
            _ => writeln!(source, "{line}"),
        };
    }
    source
}
