//! What a file says besides its instructions, in a form that two files can be compared in.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counts::{SGPR_BLOCKS_MASK, SGPR_BLOCKS_SHIFT, VGPR_BLOCKS_MASK};
use super::descriptor::{Descriptor, Quantity};
use super::lines::Lines;
use super::outline::{Outline, Role, Stated};
use crate::asm::Function;

/// A directive, a line of data or metadata, or a label outside code.
#[derive(Debug)]
pub struct Statement {
    pub line: u32,
    /// Without comments and spare blanks, and with `?` for a register count or a size of code.
    pub text: String,
    /// The register counts that it states.
    pub counts: [i64; 2],
}

/// Leaves out debug locations, and alignment that only a loop's speed depends on.
pub fn list<'a>(
    lines: &Lines,
    outline: &Outline,
    functions: &[Function],
    descriptors: impl Iterator<Item = &'a Descriptor>,
    code_sizes: impl Iterator<Item = &'a Stated>,
) -> Vec<Statement> {
    let code_sizes: FxHashMap<u32, &Stated> =
        code_sizes.filter(|size| size.value.is_some()).map(|size| (size.line, size)).collect();
    let counts = descriptors.flat_map(|descriptor| descriptor.counts.iter().chain(&descriptor.echoes));
    let counts: FxHashMap<u32, _> = counts.map(|count| (count.1.line, count)).collect();
    let instructions: FxHashSet<u32> =
        functions.iter().flat_map(Function::insts).map(|inst| inst.origin.line).collect();
    let mut statements = Vec::new();
    // Nothing but labels has come since a function's code. Those of its blocks that are gone stand there.
    let mut trails_code = false;
    for line in lines.numbers() {
        let begun = functions.partition_point(|function| function.line <= line);
        let function = functions[..begun]
            .last()
            .filter(|function| function.blocks.last().is_some_and(|last| line < last.lines.end));
        let labels = outline.labels.all[outline.labels.defined_in(line..line + 1)].iter();
        trails_code |= function.is_some();
        let labels = labels.filter(|label| {
            label.escapes || !(label.is_code || function.is_some() || (trails_code && label.is_local()))
        });
        statements.extend(labels.map(|label| Statement {
            line,
            text: format!("{}:", label.name),
            counts: [0; 2],
        }));
        trails_code &= function.is_some() || lines.written(line).is_empty();

        let has_one_entry = |function: &Function| function.blocks.iter().skip(1).all(|block| !block.is_entry);
        let is_left_out = match outline.role(line) {
            Role::Location => true,
            Role::Align(_) => {
                function.is_some_and(has_one_entry) && !outline.filled_alignments.contains(&line)
            }
            _ => instructions.contains(&line) || lines.written(line).starts_with(".file"),
        };
        if is_left_out || lines.written(line).is_empty() {
            continue;
        }
        let code = lines.code_range(line);
        let count = counts.get(&line).filter(|(_, stated)| code.contains(&stated.span.start));
        let (text, counts) =
            match count.and_then(|(quantity, stated)| Some((quantity, stated, stated.value?))) {
                Some((quantity, stated, value)) => {
                    let (rest, counts) =
                        if *quantity == Quantity::Rsrc1 { rsrc1_parts(value) } else { (0, [value, 0]) };
                    let (head, tail) = (
                        &lines.text()[code.start..stated.span.start],
                        lines.text().get(stated.span.end..code.end),
                    );
                    (format!("{head}?{rest:x}{}", tail.unwrap_or_default()), counts)
                }
                None => match code_sizes.get(&line) {
                    Some(size) => (format!("{}?", &lines.text()[code.start..size.span.start]), [0; 2]),
                    None => (lines.code(line).into_owned(), [0; 2]),
                },
            };
        let text =
            if text.contains('"') { text } else { text.split_whitespace().collect::<Vec<_>>().join(" ") };
        statements.push(Statement { line, text, counts });
    }
    statements
}

/// The other bits of a PGM_RSRC1 word, and its two counts.
fn rsrc1_parts(word: i64) -> (i64, [i64; 2]) {
    let counts = [word & VGPR_BLOCKS_MASK, word & SGPR_BLOCKS_MASK << SGPR_BLOCKS_SHIFT];
    (word ^ counts[0] ^ counts[1], counts)
}
