//! Turns a listing of llvm-objdump into assembly, line for line.

use super::lines::{quoted, split_name};
use crate::isa::Kind;

/// Kernels start at a multiple of this.
const KERNEL_ALIGNMENT: u64 = 256;

/// What a comment such as `// 000000001600: BFA20004 <f+0x14>` says of its instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub address: u64,
    pub words: Vec<u32>,
}

impl Encoding {
    pub fn parse(comment: &str) -> Option<Encoding> {
        let (address, rest) = comment.trim_start().strip_prefix("// ")?.split_once(": ")?;
        let word = |word: &str| u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8);
        Some(Encoding {
            address: u64::from_str_radix(address, 16)
                .ok()
                .filter(|&value| address.len() >= 12 && value >> 62 == 0)?,
            words: rest.split_whitespace().map_while(word).collect(),
        })
    }

    pub fn bytes(&self) -> u64 {
        4 * self.words.len() as u64
    }
}

/// One line of a listing.
pub enum Entry<'a> {
    /// The file's name and format.
    Heading,
    Section(&'a str),
    Symbol(&'a str),
    Instruction(&'a str, Encoding),
    /// The kind and the symbol of a relocation in the instruction above.
    Relocation(&'a str, &'a str),
    /// A run of zeros.
    Gap,
    Other,
}

impl Entry<'_> {
    pub fn parse(line: &str) -> Entry<'_> {
        let line = line.trim();
        let is_address = |text: &str| text.trim_end().bytes().all(|byte| byte.is_ascii_hexdigit());
        if let Some(at) = line.find("// ")
            && let Some(encoding) =
                Encoding::parse(&line[at..]).filter(|_| at > 0 && !line.starts_with([';', '#']))
        {
            Entry::Instruction(line[..at].trim_end(), encoding)
        } else if let Some((address, name)) = line.strip_suffix(">:").and_then(|line| line.split_once('<'))
            && is_address(address)
        {
            Entry::Symbol(name)
        } else if let Some(name) = line.strip_prefix("Disassembly of section ") {
            Entry::Section(name.trim_end_matches(':'))
        } else if let Some((address, rest)) = line.split_once(":  R_AMDGPU_")
            && let Some((kind, symbol)) = rest.split_once(char::is_whitespace).filter(|_| is_address(address))
        {
            Entry::Relocation(kind, symbol.trim())
        } else if line == "..." {
            Entry::Gap
        } else if line.ends_with("file format elf64-amdgpu")
            && !line.starts_with([';', '#'])
            && !line.starts_with("//")
        {
            Entry::Heading
        } else {
            Entry::Other
        }
    }
}

/// Whether `text` has lines that only llvm-objdump writes.
pub fn is_listing(text: &str) -> bool {
    let line_at = |at: usize| {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        text[start..].lines().next().unwrap_or_default()
    };
    let mut symbols = text
        .match_indices(">:")
        .filter(|(at, _)| matches!(text.as_bytes().get(at + 2), None | Some(b'\n' | b'\r' | b' ')));
    text.contains(">:")
        && symbols
            .by_ref()
            .take(MOST_PROBES)
            .any(|(at, _)| matches!(Entry::parse(line_at(at)), Entry::Symbol(_)))
}

const MOST_PROBES: usize = 16;

pub fn to_assembly(text: &str) -> String {
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').split_inclusive('\n').collect();
    let entries: Vec<Entry> = lines.iter().map(|line| Entry::parse(line)).collect();
    let next_address = |at: usize| {
        entries[at..].iter().take(MOST_PROBES).find_map(|entry| match entry {
            Entry::Instruction(_, encoding) => Some(encoding.address),
            _ => None,
        })
    };
    let mut out = String::with_capacity(text.len());
    let (mut is_code, mut end) = (true, 0);
    for (at, (line, entry)) in lines.iter().zip(&entries).enumerate() {
        let (content, line_end) = line.split_at(line.trim_end_matches(['\r', '\n']).len());
        if let Entry::Section(name) = entry {
            is_code = name.starts_with(".text");
        }
        let comment = || if content.trim().is_empty() { content.to_owned() } else { format!("; {content}") };
        out += &match entry {
            _ if !is_code => comment(),
            Entry::Section(name) => format!("\t.section {},\"ax\",@progbits", quoted(name)),
            Entry::Symbol(name) if !is_made_up(name) => format!("{}:", quoted(name)),
            Entry::Instruction(code, encoding) => {
                end = encoding.address + encoding.bytes();
                let code_now = match entries.get(at + 1) {
                    Some(Entry::Relocation(kind, symbol)) => relocated(code, kind, symbol),
                    _ => respelled(code, encoding),
                };
                code_now.map_or_else(|| content.to_owned(), |now| content.replacen(code, &now, 1))
            }
            Entry::Gap => match next_address(at).and_then(|next| next.checked_sub(end)) {
                Some(bytes) => format!("\t.zero {bytes}"),
                None => comment(),
            },
            Entry::Other
                if content.trim().is_empty()
                    && matches!(entries.get(at + 1), Some(Entry::Symbol(name)) if !is_made_up(name))
                    && next_address(at).is_some_and(|address| address % KERNEL_ALIGNMENT == 0) =>
            {
                format!("\t.p2align {}", KERNEL_ALIGNMENT.ilog2())
            }
            Entry::Other => content.to_owned(),
            Entry::Heading | Entry::Symbol(_) | Entry::Relocation(..) => comment(),
        };
        out += line_end;
    }
    out
}

/// `--symbolize-operands` calls branch targets `L0`, `L1` and so on, and may start anew in each function.
fn is_made_up(name: &str) -> bool {
    name.strip_prefix('L').is_some_and(|number| number.parse::<u32>().is_ok()) || name.starts_with(".text")
}

/// An instruction as the assembler takes it, where that is not how the listing has it.
pub fn respelled(code: &str, encoding: &Encoding) -> Option<String> {
    // The listing repeats the halves of `v_fmac_f16` in an `op_sel` that contradicts its accumulator.
    if Kind::Fmac16.starts(code) && code.contains(".h") {
        let (before, rest) = code.split_once(" op_sel:[")?;
        return Some(format!("{before}{}", rest.split_once(']')?.1));
    }
    numeric_branch(code, encoding)
}

/// A branch with the offset that its encoding holds, whatever name the listing gives its target.
fn numeric_branch(code: &str, encoding: &Encoding) -> Option<String> {
    let mnemonic = split_name(code).0;
    let has_offset = Kind::RelativeBranch.starts(mnemonic)
        && !mnemonic.ends_with("_join")
        && !mnemonic.ends_with("_g_fork");
    let (before, _) = code.rsplit_once(' ').filter(|_| has_offset)?;
    Some(format!("{before} {}", *encoding.words.first()? as u16))
}

/// An instruction with the symbol that the linker is to put into its literal.
fn relocated(code: &str, kind: &str, symbol: &str) -> Option<String> {
    let specifier = kind.to_ascii_lowercase().replace('_', "@");
    let (name, addend) = symbol.split_at(symbol.rfind(['+', '-']).unwrap_or(symbol.len()));
    let (before, _) =
        code.rsplit_once(' ').filter(|(_, literal)| matches!(*literal, "0" | "lit(0x0)" | "lit64(0x0)"))?;
    Some(format!("{before} {}@{specifier}{addend}", quoted(name)))
}
