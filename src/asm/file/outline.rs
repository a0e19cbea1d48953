//! What each line of a file is for, and what its directives declare.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::{Label, Labels};
use super::lines::{Kind, Lines, names, split_name, unquoted};
use super::symbols::Symbols;
use crate::asm::expression;
use crate::diagnostic::Diagnostic;

/// The word for `s_nop 0`, on every chip.
const S_NOP: i64 = 0xbf80_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It puts nothing into the code.
    Note,
    Instruction,
    /// Bytes, of this size if that is known, which may hold a jump.
    Data {
        bytes: Option<u32>,
        may_jump: bool,
    },
    /// Padding up to a multiple of this size, if that is known.
    Align(Option<u32>),
    /// `.loc`.
    Location,
    /// `.size`.
    Size,
    /// A directive that depends on its place in some other way.
    Positional,
}

/// A number that the file states.
#[derive(Clone, Debug)]
pub struct Stated {
    pub line: u32,
    /// Where its expression is in the text.
    pub span: Range<usize>,
    pub value: Option<i64>,
}

impl Stated {
    /// The edit that puts `value` in its place in `text`, in the same base.
    pub fn replaced(&self, value: i64, text: &str) -> (Range<usize>, String) {
        let is_hex = text[self.span.clone()].starts_with("0x");
        (self.span.clone(), if is_hex { format!("{value:#x}") } else { value.to_string() })
    }
}

/// One `.amdhsa_kernel` block.
#[derive(Default)]
pub struct HsaKernel {
    /// Each field's name, without `.amdhsa_`.
    pub fields: FxHashMap<String, Stated>,
}

#[derive(Default)]
pub struct Outline {
    /// Each line's role and section, at the line's number.
    roles: Vec<(Role, u32)>,
    pub labels: Labels,
    pub symbols: Symbols,
    /// Instructions with numbers in place of their constant expressions.
    pub resolved: FxHashMap<u32, String>,
    /// Instructions that name a symbol whose value is not known.
    pub unresolved: FxHashSet<u32>,
    /// The lines that set a symbol, in order.
    pub assignments: Vec<u32>,
    /// The `.file` lines, in order.
    pub files: Vec<u32>,
    /// Lines that name `.`, their own address.
    pub self_referring: Vec<u32>,
    /// The alignments that pad with something other than `s_nop`.
    pub filled_alignments: FxHashSet<u32>,
    /// Each target ID that the file states, with its line.
    pub targets: Vec<(u32, String)>,
    pub kernels: FxHashMap<String, HsaKernel>,
    /// The words of `.AMDGPU.config`.
    pub config: Vec<Stated>,
}

impl Outline {
    /// `defined` holds the symbols that the command line sets.
    pub fn new(lines: &Lines, defined: &[(String, i64)]) -> Result<Outline, Diagnostic> {
        let mut reader = Reader {
            lines,
            outline: Outline { labels: Labels::collect(lines)?, ..Outline::default() },
            sections: IndexSet::from([".text".to_owned()]),
            section: 0,
            previous_section: 0,
            pushed_sections: Vec::new(),
            open_kernel: None,
            undefined: Vec::new(),
            commons: FxHashSet::default(),
        };
        for (name, value) in defined {
            reader.outline.symbols.set(name, &value.to_string(), 0);
        }
        reader.outline.roles.push((Role::Note, 0));
        for line in lines.numbers() {
            let section = reader.section;
            let role = reader.line(line)?;
            reader.outline.roles.push((role, section));
        }
        reader.finish()
    }

    pub fn role(&self, line: u32) -> Role {
        self.roles[line as usize].0
    }

    pub fn section(&self, line: u32) -> u32 {
        self.roles[line as usize].1
    }

    /// An instruction's text, ready to be parsed.
    pub fn code<'a>(&'a self, lines: &'a Lines, line: u32) -> Cow<'a, str> {
        self.resolved.get(&line).map_or_else(|| lines.code(line), Cow::from)
    }
}

struct Reader<'a> {
    lines: &'a Lines,
    outline: Outline,
    sections: IndexSet<String>,
    section: u32,
    previous_section: u32,
    pushed_sections: Vec<u32>,
    open_kernel: Option<(u32, String, HsaKernel)>,
    /// Local names that instructions use, and that are neither labels nor, so far, symbols.
    undefined: Vec<(u32, String)>,
    /// The names that `.comm` and `.lcomm` define.
    commons: FxHashSet<String>,
}

impl Reader<'_> {
    fn line(&mut self, line: u32) -> Result<Role, Diagnostic> {
        let code = self.lines.code(line);
        Ok(match self.lines.kind(line) {
            Kind::Empty => Role::Note,
            Kind::Embedded => {
                let id = code
                    .trim_start()
                    .strip_prefix("amdhsa.target:")
                    .and_then(|rest| rest.split_whitespace().next());
                self.outline.targets.extend(id.map(|id| (line, id.to_owned())));
                Role::Note
            }
            Kind::Instruction => self.instruction(line, &code),
            Kind::Assignment => self.assign(line, &code),
            Kind::Directive => {
                let (name, rest) = split_name(&code);
                match name.bytes().any(|byte| byte.is_ascii_uppercase()) {
                    true => self.directive(line, &name.to_ascii_lowercase(), rest.trim_start())?,
                    false => self.directive(line, name, rest.trim_start())?,
                }
            }
        })
    }

    fn instruction(&mut self, line: u32, code: &str) -> Role {
        let Outline { symbols, labels, resolved, unresolved, self_referring, .. } = &mut self.outline;
        let text = symbols.resolve(code, |name| match labels.find(name, line) {
            Some(id) => labels.note_use(id, line),
            None if name == "." => self_referring.push(line),
            None if symbols.line(name).is_some() => _ = unresolved.insert(line),
            None if name.starts_with(".L") => self.undefined.push((line, name.to_owned())),
            None => {}
        });
        resolved.extend(text.map(|text| (line, text)));
        Role::Instruction
    }

    /// `text` is a name, a comma or an equals sign, and an expression.
    fn assign(&mut self, line: u32, text: &str) -> Role {
        let (name, rest) = split_name(text);
        let expression = rest.trim_start().trim_start_matches([',', '=']).trim_start();
        self.outline.symbols.set(unquoted(name), expression, line);
        self.outline.assignments.push(line);
        if self.outline.symbols.value(unquoted(name)).is_none() {
            self.note_escapes(line, expression);
        }
        if name == "." { Role::Positional } else { Role::Note }
    }

    fn directive(&mut self, line: u32, name: &str, rest: &str) -> Result<Role, Diagnostic> {
        match name {
            ".loc" => return Ok(Role::Location),
            ".file" => self.outline.files.push(line),
            ".size" => return Ok(Role::Size),
            ".set" | ".equ" | ".equiv" => return Ok(self.assign(line, rest)),
            ".p2align" | ".p2alignw" | ".p2alignl" | ".align" | ".balign" | ".balignw" | ".balignl" => {
                return Ok(self.alignment(line, name, rest));
            }
            ".text" | ".data" | ".bss" | ".rodata" | ".hsatext" => self.enter(name, rest),
            ".section" => self.enter(unquoted(rest.split(',').next().unwrap_or(rest).trim()), ""),
            ".pushsection" => {
                self.pushed_sections.push(self.section);
                return self.directive(line, ".section", rest);
            }
            ".popsection" => self.section = self.pushed_sections.pop().unwrap_or(self.section),
            ".previous" => std::mem::swap(&mut self.section, &mut self.previous_section),
            ".globl" | ".global" | ".weak" => self.note_escapes(line, rest),
            ".type" if rest.ends_with("function") || rest.ends_with("STT_FUNC") => {
                self.note_function(line, rest)
            }
            ".amdgpu_hsa_kernel" => self.note_function(line, rest),
            ".amdgcn_target" | ".amd_amdgpu_isa" => {
                self.outline.targets.push((line, unquoted(rest).to_owned()))
            }
            ".amdhsa_kernel" => {
                self.note_function(line, rest);
                self.open_kernel = Some((line, unquoted(rest).to_owned(), HsaKernel::default()));
            }
            ".end_amdhsa_kernel" => {
                self.outline.kernels.extend(self.open_kernel.take().map(|(_, name, kernel)| (name, kernel)));
            }
            ".comm" | ".lcomm" => _ = self.commons.insert(unquoted(split_name(rest).0).to_owned()),
            ".org" | ".reloc" | ".subsection" => {
                self.note_escapes(line, rest);
                return Ok(Role::Positional);
            }
            _ => return Ok(self.other_directive(line, name, rest)),
        }
        Ok(Role::Note)
    }

    /// `rest` is an amount, and perhaps a filling and a limit.
    fn alignment(&mut self, line: u32, name: &str, rest: &str) -> Role {
        let mut arguments = rest.split(',').map(str::trim);
        let symbols = &self.outline.symbols;
        let amount = arguments.next().and_then(|amount| u32::try_from(symbols.evaluate(amount)?).ok());
        let bytes =
            if name.starts_with(".p2") { amount.and_then(|log| 1u32.checked_shl(log)) } else { amount };
        // Without a filling, the assembler pads code with `s_nop`.
        let is_harmless = |filling: &str| {
            filling.is_empty() || (symbols.evaluate(filling) == Some(S_NOP) && name.ends_with('l'))
        };
        if !arguments.next().is_none_or(is_harmless) {
            self.outline.filled_alignments.insert(line);
        }
        Role::Align(bytes.filter(|_| arguments.next().is_none()))
    }

    fn other_directive(&mut self, line: u32, name: &str, rest: &str) -> Role {
        if let Some(field) = name.strip_prefix(".amdhsa_") {
            let stated = self.stated(line, rest);
            if let Some((_, _, kernel)) = &mut self.open_kernel {
                kernel.fields.insert(field.to_owned(), stated);
            }
            return Role::Note;
        }
        let width = match name {
            ".byte" => 1,
            ".short" | ".2byte" | ".value" | ".hword" => 2,
            ".long" | ".int" | ".4byte" => 4,
            ".quad" | ".8byte" => 8,
            ".fill" | ".zero" | ".space" | ".skip" => 0,
            ".ascii" | ".asciz" | ".string" | ".float" | ".single" | ".double" | ".octa" | ".uleb128"
            | ".sleb128" | ".word" | ".inst" => return Role::Data { bytes: None, may_jump: true },
            _ => {
                let is_note =
                    [".cfi_", ".amd", ".end", ".hsa", ".addrsig"].iter().any(|start| name.starts_with(start))
                        || [
                            ".type",
                            ".protected",
                            ".hidden",
                            ".internal",
                            ".local",
                            ".ident",
                            ".extern",
                            ".print",
                            ".warning",
                            ".no_dead_strip",
                        ]
                        .contains(&name);
                return if is_note { Role::Note } else { Role::Positional };
            }
        };
        let section = &self.sections[self.section as usize];
        if section.starts_with(".debug") || section == ".eh_frame" {
            return Role::Data { bytes: None, may_jump: true };
        }
        if section == ".AMDGPU.config" {
            self.outline.config.push(self.stated(line, rest));
        }
        let Some(values) = expression::evaluate_list(rest, &|name| self.outline.symbols.value(name)) else {
            self.note_escapes(line, rest);
            return Role::Data { bytes: None, may_jump: true };
        };
        let (bytes, may_jump) = match (name, &values[..]) {
            (".fill", &[count, 4, word]) => (count.checked_mul(4), may_jump(word)),
            (".fill", _) => (None, true),
            (_, &[count]) if width == 0 => (Some(count), count % 4 != 0),
            _ if width == 0 => (None, true),
            _ => {
                let any = values.iter().any(|&value| may_jump(value) || may_jump(value >> 32));
                (Some(width * values.len() as i64), any || width < 4)
            }
        };
        Role::Data { bytes: bytes.and_then(|bytes| bytes.try_into().ok()), may_jump }
    }

    /// `expression` ends the statement on `line`.
    fn stated(&self, line: u32, expression: &str) -> Stated {
        let end = self.lines.code_range(line).end;
        Stated { line, span: end - expression.len()..end, value: self.outline.symbols.evaluate(expression) }
    }

    fn enter(&mut self, name: &str, subsection: &str) {
        self.previous_section = self.section;
        self.section = self.sections.insert_full(format!("{name}{subsection}")).0 as u32;
    }

    fn note_function(&mut self, line: u32, text: &str) {
        if let Some(id) = self.outline.labels.find(unquoted(split_name(text).0), line) {
            self.outline.labels.all[id].is_function = true;
        }
    }

    fn note_escapes(&mut self, line: u32, text: &str) {
        for name in names(text) {
            if name == "." {
                self.outline.self_referring.push(line);
            } else if let Some(id) = self.outline.labels.find(name, line) {
                self.outline.labels.all[id].escapes = true;
            }
        }
    }

    fn finish(mut self) -> Result<Outline, Diagnostic> {
        if let Some((line, ..)) = self.open_kernel {
            let message = "`.amdhsa_kernel` has no `.end_amdhsa_kernel`: is the file cut short?";
            return Err(self.lines.diagnostic(line, message));
        }
        let Outline { symbols, kernels, config, labels, roles, .. } = &mut self.outline;
        let is_undefined = |name: &str| symbols.line(name).is_none() && !self.commons.contains(name);
        if let Some((line, name)) = self.undefined.iter().find(|(_, name)| is_undefined(name)) {
            return Err(undefined_label(self.lines, *line, name));
        }
        symbols.settle();
        let fields = kernels.values_mut().flat_map(|kernel| kernel.fields.values_mut());
        for stated in fields.chain(config).filter(|stated| stated.value.is_none()) {
            stated.value = symbols.settled(&self.lines.text()[stated.span.clone()]);
        }
        place_labels(labels, roles, self.sections.len());
        Ok(self.outline)
    }
}

/// Notes each label's section, and what lies before and after it there.
fn place_labels(labels: &mut Labels, roles: &[(Role, u32)], sections: usize) {
    // For each section: the labels since its last bytes, and whether it has had any.
    let mut waiting: Vec<(Vec<&mut Label>, bool)> = (0..sections).map(|_| Default::default()).collect();
    let mut all = labels.all.iter_mut().peekable();
    for (line, &(role, section)) in (0..).zip(roles) {
        let (above, has_bytes) = &mut waiting[section as usize];
        while let Some(label) = all.next_if(|label| label.line == line) {
            (label.section, label.starts_section) = (section, !*has_bytes);
            label.is_alias =
                label.is_local() && above.last().is_some_and(|last| last.is_alias || !last.is_local());
            above.push(label);
        }
        if matches!(role, Role::Instruction | Role::Data { .. }) {
            above.drain(..).for_each(|label| label.is_code = role == Role::Instruction);
            *has_bytes = true;
        }
    }
}

pub fn undefined_label(lines: &Lines, line: u32, name: &str) -> Diagnostic {
    let mut error = lines.diagnostic(line, format!("the label `{name}` is not defined"));
    error.column += lines.written(line).rfind(name).unwrap_or(0) as u32;
    error
}

/// Whether a word may be an instruction that uses the program counter. On every chip those are in the
/// SOPK, SOP1 and SOPP formats, which share their top four bits with SOPC alone.
fn may_jump(word: i64) -> bool {
    let word = word as u32;
    let (is_compare, is_nop) = (word >> 23 == 0x17e, i64::from(word >> 16) == S_NOP >> 16);
    word >> 28 == 0xb && !is_compare && !is_nop
}
