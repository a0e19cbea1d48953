//! Many single instructions through `llvm-mc` or `llvm-objdump` at once.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{S_NOP, Words};
use crate::asm::listing::{Entry, respelled};
use crate::container::toolchain::assembler::{Machine, complaints};
use crate::container::toolchain::program::{Allowance, CRASHED, Finished, Toolchain, failure, run};
use crate::diagnostic::Diagnostic;

const PURPOSE: &str = "machine code";
const ALLOWANCE: Allowance = Allowance { seconds: 300, output_bytes: 1 << 30 };
const LABEL: &str = "line";
/// No instruction has more words.
const LONGEST: usize = 5;
/// How many crashes of the disassembler one call may spend on finding the words that cause them.
const MOST_CRASHES: u32 = 100;

/// A text, and how many words it takes.
pub type Listed = Option<(String, usize)>;

fn failed(program: &str, finished: &Finished) -> Diagnostic {
    failure(format!("{program} failed: {}", finished.messages.lines().next().unwrap_or_default()))
}

/// Whether this release of LLVM has the chip.
pub fn knows(machine: &Machine, toolchain: &Toolchain) -> Result<bool, Diagnostic> {
    let finished = run(&mut machine.assembler(toolchain, PURPOSE)?, b"", ALLOWANCE)?;
    Ok(!finished.messages.contains("is not a recognized processor"))
}

/// The words of each line; `None` for one that is refused.
pub fn assemble(
    lines: &[&str],
    machine: &Machine,
    toolchain: &Toolchain,
) -> Result<Vec<Option<Words>>, Diagnostic> {
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    // Labels tell the lines apart in the output: one that is refused may still be printed.
    let mut source = String::new();
    for (at, line) in lines.iter().chain(&[""]).enumerate() {
        _ = writeln!(source, "{LABEL}{at}: {line}");
    }
    let mut command = machine.assembler(toolchain, PURPOSE)?;
    let finished = run(command.arg("--show-encoding"), source.as_bytes(), ALLOWANCE)?;
    let mut encoded: Vec<Option<Words>> = Vec::with_capacity(lines.len() + 1);
    for line in String::from_utf8_lossy(&finished.output).lines() {
        if line.starts_with(LABEL) {
            encoded.push(None);
        } else if let Some((last, (_, list))) = encoded.last_mut().zip(line.split_once("; encoding: [")) {
            *last = words_in(list);
        }
    }
    if encoded.len() != lines.len() + 1 {
        return Err(failed("llvm-mc", &finished));
    }
    encoded.pop();
    for place in complaints(&finished.messages).iter().filter_map(|error| error.place) {
        encoded.get_mut((place.line as usize).wrapping_sub(1)).map(Option::take);
    }
    Ok(encoded)
}

/// `list` is such as `0x00,0x00,0x80,0xbf]`. Letters in it stand for bytes that only a linker knows.
fn words_in(list: &str) -> Option<Words> {
    let byte = |byte: &str| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok();
    let bytes: Vec<u8> = list.trim_end().trim_end_matches(']').split(',').map(byte).collect::<Option<_>>()?;
    Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

/// What the disassembler makes of the start of each item: its text, and how many words that takes.
pub fn disassemble(
    items: &[&[u32]],
    machine: &Machine,
    toolchain: &Toolchain,
) -> Result<Vec<Listed>, Diagnostic> {
    let mut crashes = 0;
    let mut listed = list(items, 0, machine, toolchain, &mut crashes)?;
    // After words that it does not know, the disassembler may be out of step for the next item.
    let missed: Vec<usize> = (0..items.len()).filter(|&at| listed[at].is_none()).collect();
    let again: Vec<&[u32]> = missed.iter().map(|&at| items[at]).collect();
    for (at, found) in missed.into_iter().zip(list(&again, LONGEST, machine, toolchain, &mut crashes)?) {
        listed[at] = found;
    }
    Ok(listed.into_iter().map(|found| found.filter(|(text, _)| !text.starts_with('.'))).collect())
}

/// `gap` no-ops follow each item. `llvm-mc --disassemble` would be shorter, but that of LLVM 22 crashes
/// on a word that it does not know.
fn list(
    items: &[&[u32]],
    gap: usize,
    machine: &Machine,
    toolchain: &Toolchain,
    crashes: &mut u32,
) -> Result<Vec<Listed>, Diagnostic> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    let (mut source, mut starts, mut address) = (String::new(), FxHashMap::default(), 0);
    for (at, item) in items.iter().enumerate() {
        starts.insert(address, at);
        let gap = if at + 1 == items.len() { LONGEST } else { gap };
        for word in item.iter().chain(std::iter::repeat_n(&S_NOP, gap)) {
            _ = writeln!(source, ".long {word}");
            address += 4;
        }
    }
    let mut assembler = machine.assembler(toolchain, PURPOSE)?;
    let object = run(assembler.arg("--filetype=obj"), source.as_bytes(), ALLOWANCE)?;
    if !object.is_success {
        return Err(failed("llvm-mc", &object));
    }
    let mut command = toolchain.command("llvm-objdump", PURPOSE)?;
    command.args(["--disassemble", "--disassemble-zeroes"]).args(machine.options()).arg("-");
    let listing = match run(&mut command, &object.output, ALLOWANCE) {
        Ok(listing) => listing,
        Err(error) if *crashes == MOST_CRASHES || !error.message.contains(CRASHED) => return Err(error),
        // Some words that are no instruction crash it.
        Err(_) if items.len() == 1 => return Ok(vec![None]),
        Err(_) => {
            *crashes += 1;
            let (first, second) = items.split_at(items.len() / 2);
            let mut listed = list(first, LONGEST, machine, toolchain, crashes)?;
            listed.extend(list(second, LONGEST, machine, toolchain, crashes)?);
            return Ok(listed);
        }
    };
    if !listing.is_success {
        return Err(failed("llvm-objdump", &listing));
    }
    let mut listed = vec![None; items.len()];
    for line in String::from_utf8_lossy(&listing.output).lines() {
        if let Entry::Instruction(code, encoding) = Entry::parse(line)
            && let Some(&at) = starts.get(&encoding.address)
        {
            let text = respelled(code, &encoding).unwrap_or_else(|| code.to_owned());
            listed[at] = Some((without_full_numbers(&text), encoding.words.len()));
        }
    }
    Ok(listed)
}

/// After an `s_set_vgpr_msb`, the disassembler adds comments such as `/*v287*/`. Here they tell of whichever
/// one happened to be listed last.
fn without_full_numbers(text: &str) -> String {
    let mut parts = text.split(" /*v");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest))).collect()
}
