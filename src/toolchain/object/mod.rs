//! Code objects. Each function is rewritten in place and padded to its old size, so that symbols,
//! relocations and metadata stay valid.

mod decode;
mod elf;
mod kernel;
mod rewrite;

use std::fmt::Write;

use rustc_hash::FxHashSet;

use self::decode::Decoded;
use self::elf::{Contents, Symbol};
use super::assembler::Machine;
use super::program::{Allowance, Toolchain, failure};
use crate::asm::{Function, FunctionKind, Inst, Module, ReadOptions, quoted};

use crate::diagnostic::Diagnostic;
use crate::isa::{Flags, Reg, Regs, Target, Wave};

const PURPOSE: &str = "a code object";
const ALLOWANCE: Allowance = Allowance { seconds: 300, output_bytes: 1 << 30 };
/// What parts the code from the descriptors in the text.
const DESCRIPTORS: &str = "\n.rodata\n";
const S_NOP: u32 = 0xbf80_0000;
const RETURN_ADDRESS: Regs = Regs::new(Reg::sgpr(30), 2);

pub struct CodeObject {
    contents: Contents,
    /// One for each symbol.
    spans: Vec<Span>,
    /// The address on each line of the text, where there is one.
    addresses: Vec<Option<u64>>,
    toolchain: Toolchain,
}

/// A function's place in the text.
struct Span {
    first_line: u32,
    /// How many bytes its code may take.
    room: u64,
}

impl CodeObject {
    pub fn is_one(file: &[u8]) -> bool {
        file.starts_with(b"\x7fELF")
    }

    /// The object, and its code as a module.
    pub fn read(
        file: &[u8],
        toolchain: &Toolchain,
        options: &ReadOptions,
    ) -> Result<(CodeObject, Module), Diagnostic> {
        let mut contents = elf::read(file)?;
        let default = Target::parse(&contents.chip, None).map_err(failure)?;
        let kernel_waves: FxHashSet<Wave> =
            contents.symbols.iter().filter_map(|symbol| Some(symbol.kernel.as_ref()?.wave())).collect();
        let is_fixed = Target::parse(&contents.chip, Some(Wave::W32)).is_err()
            || Target::parse(&contents.chip, Some(Wave::W64)).is_err();
        // A function runs in the wave size of its callers.
        let shared = match kernel_waves.len() {
            _ if is_fixed => Some(default.wave),
            1 => kernel_waves.into_iter().next(),
            _ => options.wave,
        };
        let mut waves = Vec::new();
        for symbol in &mut contents.symbols {
            let wave = symbol.kernel.as_ref().filter(|_| !is_fixed).map(kernel::Kernel::wave).or(shared);
            if wave.is_none() {
                symbol.fixed.get_or_insert_with(|| "nothing shows its wave size: give --wave".into());
            }
            waves.push(wave.unwrap_or(default.wave));
        }
        let mut code: Vec<Vec<Decoded>> = waves.iter().map(|_| Vec::new()).collect();
        for wave in [Wave::W32, Wave::W64].into_iter().filter(|wave| waves.contains(wave)) {
            let wanted: Vec<usize> = (0..waves.len()).filter(|&at| waves[at] == wave).collect();
            let decoded = decode::functions(file, &contents, &wanted, &machine(&contents, wave), toolchain)?;
            wanted.into_iter().zip(decoded).for_each(|(at, decoded)| code[at] = decoded);
        }
        let mut object =
            CodeObject { contents, spans: Vec::new(), addresses: Vec::new(), toolchain: toolchain.clone() };
        let text = object.write_text(code, &waves)?;
        let options = ReadOptions {
            has_addresses: true,
            default_wave: shared.or(Some(default.wave)),
            ..options.clone()
        };
        let mut module = Module::read(&text, &options).map_err(|error| object.locate(error))?;
        object.restrict(&mut module.functions);
        Ok((object, module))
    }

    /// The message with the function and offset in place of its line.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.with_lines_named(|line| self.place(line));
        match self.place(diagnostic.line) {
            Some(place) => failure(format!("at {place}: {}", diagnostic.message)),
            None => failure(diagnostic.message),
        }
    }

    /// Such as `main+0x24`.
    fn place(&self, line: u32) -> Option<String> {
        let address = (*self.addresses.get(line.checked_sub(1)? as usize)?)?;
        let symbol = &self.contents.symbols[self.symbol_at(line)?];
        Some(format!("{}+{:#x}", symbol.name, address - symbol.addresses.start))
    }

    fn symbol_at(&self, line: u32) -> Option<usize> {
        self.spans.partition_point(|span| span.first_line <= line).checked_sub(1)
    }

    /// Assembly in which every function lies at its own offset in its section.
    fn write_text(&mut self, code: Vec<Vec<Decoded>>, waves: &[Wave]) -> Result<String, Diagnostic> {
        let mut text = String::new();
        let mut descriptors = String::new();
        let mut add = |addresses: &mut Vec<_>, address: Option<u64>, line: std::fmt::Arguments| {
            _ = writeln!(text, "{line}");
            addresses.push(address);
        };
        let addresses = &mut self.addresses;
        add(addresses, None, format_args!(".amdgcn_target \"{}--{}\"", Machine::HSA, self.contents.chip));
        let mut names = FxHashSet::default();
        for (at, ((symbol, mut code), &wave)) in
            self.contents.symbols.iter_mut().zip(code).zip(waves).enumerate()
        {
            // Local functions of different source files may share a name.
            let mut name = quoted(&symbol.name).into_owned();
            while !names.insert(name.clone()) {
                name = quoted(&format!("{}.{at}", name.trim_matches('"'))).into_owned();
            }
            // Where the file gives no size, the padding that prefetching needs is not the function's.
            let is_own = |inst: &&Decoded| symbol.is_sized || inst.text.as_deref() != Some("s_code_end");
            let room = code
                .iter()
                .rfind(is_own)
                .map_or(0, |last| last.address + 4 * last.words.len() as u64 - symbol.addresses.start);
            trim_padding(&mut code);
            self.spans.push(Span { first_line: addresses.len() as u32 + 1, room });
            let offset = symbol.addresses.start - self.contents.sections[symbol.section].addresses.start;
            add(addresses, None, format_args!(".section {},\"ax\",@progbits", section_name(symbol)));
            add(addresses, None, format_args!(".org {offset}"));
            add(addresses, None, format_args!(".type {name},@function"));
            add(addresses, None, format_args!("{name}:"));
            for Decoded { address, words, text } in &code {
                let listed: String = words.iter().map(|word| format!(" {word:08X}")).collect();
                let text = text.clone().unwrap_or_else(|| {
                    let offset = address - symbol.addresses.start;
                    symbol.fixed.get_or_insert_with(|| {
                        format!("its code at +{offset:#x} does not assemble back to the same bytes")
                    });
                    format!(".long{}", listed.replace(' ', ", 0x").trim_start_matches(','))
                });
                add(addresses, Some(*address), format_args!("\t{text} // {address:012X}:{listed}"));
            }
            add(addresses, None, format_args!(".size {name}, .-{name}"));
            add(addresses, None, format_args!(".fill ({room} - (. - {name})) / 4, 4, {S_NOP:#x}"));
            if let Some(kernel) = &symbol.kernel {
                descriptors += &kernel
                    .directives(&name, Target::parse(&self.contents.chip, Some(wave)).map_err(failure)?);
            }
        }
        for (section, digest) in &self.contents.digests {
            _ = writeln!(descriptors, ".ident \"{} {digest:016x}\"", quoted(section).trim_matches('"'));
        }
        Ok(text + DESCRIPTORS + &descriptors)
    }

    /// Marks what cannot be rewritten in place.
    fn restrict(&self, functions: &mut [Function]) {
        let symbols: Vec<_> = functions.iter().map(|function| self.symbol_at(function.line)).collect();
        for (at, function) in functions.iter_mut().enumerate() {
            let Some(symbol) = symbols[at].map(|at| &self.contents.symbols[at]) else { continue };
            // The table behind such a jump holds distances that the file no longer marks.
            let jumps_by_table = function.blocks.iter().any(|block| {
                let is_computed = |last: &&Inst| {
                    last.is(Flags::NO_FALL_THROUGH) && !last.is(Flags::ENDS_PROGRAM) && block.jump.is_none()
                };
                let returns = |last: &Inst| {
                    function.kind == FunctionKind::Callable && last.reads().any(|regs| regs == RETURN_ADDRESS)
                };
                block.insts.last().filter(is_computed).is_some_and(|last| !returns(last))
            });
            let side_entries = function.blocks.iter().skip(1).filter(|block| block.is_entry).count();
            let reason = match () {
                () if jumps_by_table => Some("it jumps to a computed address".into()),
                () if side_entries
                    > usize::from(
                        symbol.kernel.as_ref().is_some_and(|kernel| kernel.preloads(function.target)),
                    ) =>
                {
                    Some("it has a second entry point".into())
                }
                () => None,
            };
            if let Some(reason) = symbol.fixed.clone().or(reason) {
                function.exclude(reason);
            }
            if let Some(kernel) = &symbol.kernel {
                kernel.restrict(function);
            }
        }
    }
}

fn machine(contents: &Contents, wave: Wave) -> Machine {
    let names_halves = Target::parse(&contents.chip, None).is_ok_and(|target| target.generation() > 11);
    Machine { triple: Machine::HSA, chip: contents.chip.clone(), wave, names_halves }
}

fn section_name(symbol: &Symbol) -> String {
    format!(".text.{}", symbol.section)
}

/// Drops the no-ops that follow a function's last jump.
fn trim_padding(code: &mut Vec<Decoded>) {
    let is = |inst: &Decoded, starts: &[&str]| {
        inst.text.as_ref().is_some_and(|text| starts.iter().any(|start| text.starts_with(start)))
    };
    let last = code
        .iter()
        .rposition(|inst| inst.words != [S_NOP] && inst.words != [0] && !is(inst, &["s_code_end"]));
    if let Some(last) =
        last.filter(|&last| is(&code[last], &["s_endpgm", "s_branch", "s_setpc", "s_set_pc", "s_add_pc"]))
    {
        code.truncate(last + 1);
    }
}
