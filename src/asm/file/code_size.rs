//! The places that state how large a function is: `.size`, LLVM's summary and `inst_pref_size`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::extents::Extent;
use super::lines::{Kind, Lines, split_name, unquoted};
use super::outline::{Outline, Role, Stated};
use crate::asm::{Function, Inst, Prefetch};
use crate::isa::Unit;

/// The sizes in bytes that a file gives as numbers. One that names labels follows the code by itself.
pub fn stated_sizes(lines: &Lines, outline: &Outline, extent: &Extent) -> Vec<Stated> {
    let size_on = |line: u32| {
        let text = if outline.role(line) == Role::Size {
            let (name, rest) = split_name(lines.written(line)[".size".len()..].trim_start());
            rest.trim_start().strip_prefix(',').filter(|_| unquoted(name) == &*extent.name)?.trim()
        } else if lines.kind(line) == Kind::Empty {
            lines.after_code(line).strip_prefix("; codeLenInByte = ")?.trim_end()
        } else {
            return None;
        };
        let start = lines.offset_of(text);
        Some(Stated { line, span: start..start + text.len(), value: Some(outline.symbols.settled(text)?) })
    };
    (extent.code.end..extent.limit).filter_map(size_on).collect()
}

/// The edits that keep `sizes` true where `new` takes the place of `old`.
pub fn resized(
    sizes: &[Stated],
    old: &Function,
    new: &Function,
    lines: &Lines,
    outline: &Outline,
) -> Vec<(Range<usize>, String)> {
    if sizes.is_empty() {
        return Vec::new();
    }
    let growth = padded_bytes(new, old, outline) - padded_bytes(old, old, outline);
    let edit = |size: &Stated| Some(size.replaced(size.value?.saturating_add(growth).max(0), lines.text()));
    sizes.iter().filter(|_| growth != 0).filter_map(edit).collect()
}

/// The edit that keeps a kernel's prefetch within `function`, as LLVM would set it.
pub fn shortened_prefetch(
    prefetch: &Stated,
    function: &Function,
    lines: &Lines,
    outline: &Outline,
) -> Option<(Range<usize>, String)> {
    let insts = function.insts().map(|inst| least_bytes(inst, function, outline));
    let filled = Prefetch::lines_in(insts.sum()).cast_signed();
    (prefetch.value? > filled).then(|| prefetch.replaced(filled, lines.text()))
}

/// For each function, a lower bound on the bytes from its start to the end of its section.
pub fn bytes_from_starts(functions: &[Function], lines: &Lines, outline: &Outline) -> Vec<u64> {
    let mut sizes: FxHashMap<u32, u64> = FxHashMap::default();
    for function in functions {
        sizes.extend(function.insts().map(|inst| (inst.origin.line, least_bytes(inst, function, outline))));
    }
    let mut below: FxHashMap<u32, u64> = FxHashMap::default();
    let mut from_line = vec![0; lines.numbers().end as usize];
    for line in lines.numbers().rev() {
        let total = below.entry(outline.section(line)).or_default();
        *total += match outline.role(line) {
            Role::Instruction => sizes.get(&line).copied().unwrap_or(WORD),
            Role::Data { bytes, .. } => bytes.map_or(0, u64::from),
            _ => 0,
        };
        from_line[line as usize] = *total;
    }
    functions.iter().map(|function| from_line[function.line as usize]).collect()
}

/// The smallest instruction.
const WORD: u64 = 4;

fn least_bytes(inst: &Inst, function: &Function, outline: &Outline) -> u64 {
    match (inst.unit(), outline.role(inst.origin.line)) {
        (Unit::Unknown, Role::Data { bytes, .. }) => bytes.map_or(0, u64::from),
        (Unit::Unknown, _) => WORD,
        _ => inst.bytes(function.target).into(),
    }
}

/// With the padding before its loops, given that it starts as aligned as they are.
fn padded_bytes(function: &Function, original: &Function, outline: &Outline) -> i64 {
    let padded = |bytes: u64, line: u32| match outline.role(line) {
        Role::Align(Some(to)) => bytes.next_multiple_of(to.max(1).into()),
        _ => bytes,
    };
    let mut bytes: u64 = 0;
    for block in &function.blocks {
        // Lines that it has taken over from later blocks come after its code.
        let own_end = original.block_at(block.lines.start).map_or(0, |old| old.lines.end);
        let own_end = own_end.clamp(block.lines.start, block.lines.end.max(block.lines.start));
        bytes = (block.lines.start..own_end).fold(bytes, padded);
        bytes += block.insts.iter().map(|inst| least_bytes(inst, function, outline)).sum::<u64>();
        bytes = (own_end..block.lines.end).fold(bytes, padded);
    }
    bytes.cast_signed()
}
