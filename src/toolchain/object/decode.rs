//! Disassembles functions, and proves that the text encodes to the same bytes.

use std::io::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::elf::Contents;
use super::{ALLOWANCE, PURPOSE};
use crate::asm::listing::{Entry, respelled};
use crate::diagnostic::Diagnostic;
use crate::toolchain::assembler::{Machine, complaints};
use crate::toolchain::program::{Toolchain, failure, run};

/// One instruction, or one word that is none.
pub struct Decoded {
    pub address: u64,
    pub words: Vec<u32>,
    /// `None` where there is no text that encodes to these words.
    pub text: Option<String>,
}

/// The code of the functions at these places in `contents.symbols`, which all run on `machine`.
pub fn functions(
    file: &[u8],
    contents: &Contents,
    wanted: &[usize],
    machine: &Machine,
    toolchain: &Toolchain,
) -> Result<Vec<Vec<Decoded>>, Diagnostic> {
    let listing = disassemble(file, machine, toolchain)?;
    let mut listed = FxHashMap::default();
    let mut sections = contents.sections.iter().enumerate();
    let mut section = None;
    for line in listing.lines() {
        match Entry::parse(line) {
            Entry::Section(name) => {
                section = sections.find(|(_, section)| section.name == name).map(|(at, _)| at)
            }
            Entry::Instruction(code, encoding) => {
                let text = respelled(code, &encoding).unwrap_or_else(|| code.to_owned());
                listed.insert((section, encoding.address), (text, encoding.words.len()));
            }
            _ => {}
        }
    }
    let mut functions = Vec::new();
    for symbol in wanted.iter().map(|&at| &contents.symbols[at]) {
        let bytes = &file[symbol.bytes()];
        let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (mut code, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let address = symbol.addresses.start + 4 * at as u64;
            let found = listed.remove(&(Some(symbol.section), address));
            let found = found
                .filter(|(text, length)| !text.starts_with('.') && (1..=words.len() - at).contains(length));
            let (text, length) = found.map_or((None, 1), |(text, length)| (Some(text), length));
            code.push(Decoded { address, words: words[at..at + length].to_vec(), text });
            at += length;
        }
        functions.push(code);
    }
    keep_exact(&mut functions, machine, toolchain)?;
    Ok(functions)
}

fn disassemble(file: &[u8], machine: &Machine, toolchain: &Toolchain) -> Result<String, Diagnostic> {
    let mut command = toolchain.command("llvm-objdump", PURPOSE)?;
    command.args(["--disassemble", "--disassemble-zeroes"]).args(machine.options()).arg("-");
    let finished = run(&mut command, file, ALLOWANCE)?;
    match finished.is_success {
        true => Ok(String::from_utf8_lossy(&finished.output).into_owned()),
        false => Err(failure(format!(
            "llvm-objdump failed: {}",
            finished.messages.lines().next().unwrap_or_default()
        ))),
    }
}

/// Takes the text from each instruction that does not encode to its own words.
fn keep_exact(
    functions: &mut [Vec<Decoded>],
    machine: &Machine,
    toolchain: &Toolchain,
) -> Result<(), Diagnostic> {
    let mut source = Vec::new();
    let mut distinct = indexmap::IndexSet::new();
    for text in functions.iter().flatten().filter_map(|inst| inst.text.as_deref()) {
        if distinct.insert(text) {
            _ = writeln!(source, "{text}");
        }
    }
    let finished = run(machine.assembler(toolchain, PURPOSE)?.arg("--show-encoding"), &source, ALLOWANCE)?;
    let refused: FxHashSet<u32> =
        complaints(&finished.messages).iter().filter_map(|error| Some(error.place?.line)).collect();
    let output = String::from_utf8_lossy(&finished.output);
    let encodings: Vec<&str> =
        output.lines().filter_map(|line| Some(line.split_once("; encoding: [")?.1)).collect();
    if encodings.len() + refused.len() != distinct.len() {
        return Err(failure(format!(
            "llvm-mc failed: {}",
            finished.messages.lines().next().unwrap_or_default()
        )));
    }
    let accepted = (1..).zip(distinct).filter(|(line, _)| !refused.contains(line));
    let encoded: FxHashMap<String, Vec<Option<u8>>> = accepted
        .zip(encodings)
        .map(|((_, text), list)| {
            let byte = |byte: &str| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok();
            (text.to_owned(), list.trim_end().trim_end_matches(']').split(',').map(byte).collect())
        })
        .collect();
    for Decoded { words, text, .. } in functions.iter_mut().flatten() {
        let own = || words.iter().flat_map(|word| word.to_le_bytes()).map(Some);
        text.take_if(|text| !encoded.get(text).is_some_and(|bytes| bytes.iter().copied().eq(own())));
    }
    Ok(())
}
