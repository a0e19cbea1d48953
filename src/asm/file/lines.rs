//! Cuts a file into labels, statements and comments, as LLVM's assembler does.

use std::borrow::Cow;
use std::ops::Range;

use super::limits;
use crate::diagnostic::{Diagnostic, Message};

/// Directives that open text in another language, each with the directive that closes it.
const EMBEDDED: [(&str, &str); 4] = [
    (".amdgpu_metadata", ".end_amdgpu_metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// At most labels and comments.
    Empty,
    Directive,
    /// `name = value`.
    Assignment,
    Instruction,
    /// A line of metadata.
    Embedded,
}

/// Offsets into the text. A line whose block comment runs on holds all of it, and the lines that the
/// comment covers are left without text, so that a line can always be moved whole.
#[derive(Clone, Copy)]
struct Line {
    start: u32,
    code_start: u32,
    code_end: u32,
    kind: Kind,
    has_inner_comment: bool,
}

pub struct Lines {
    text: String,
    /// Line `n` is at index `n - 1`; a last entry marks the end of the text.
    lines: Vec<Line>,
    /// Each label's line and name.
    labels: Vec<(u32, Range<usize>)>,
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// The name or number that `text` starts with, quotes included, and what follows it.
pub fn split_name(text: &str) -> (&str, &str) {
    let length = match text.strip_prefix('"') {
        Some(rest) => closing_quote(rest).map_or(0, |at| at + 2),
        None => text.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(text.len()),
    };
    text.split_at(length)
}

/// Where the string ends whose opening quote stands before `rest`.
fn closing_quote(rest: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        match rest.as_bytes().get(at)? {
            b'"' => return Some(at),
            b'\n' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// A name without its quotes. As in LLVM, the escapes in it stay.
pub fn unquoted(name: &str) -> &str {
    let inside = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(name)
}

/// The names and numbers in `text`, without their quotes.
pub fn names(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let (name, rest) = split_name(text);
            if !name.is_empty() {
                text = rest;
                return Some(unquoted(name));
            }
            text = &text[text.chars().next()?.len_utf8()..];
        }
    })
}

/// A symbol's name as the assembler takes it.
pub fn quoted(name: &str) -> Cow<'_, str> {
    let is_plain = name.bytes().all(is_name_byte) && !name.starts_with(|first: char| first.is_ascii_digit());
    if is_plain {
        name.into()
    } else {
        format!("\"{}\"", name.replace(['"', '\\'], "_").replace(char::is_control, "_")).into()
    }
}

/// Whether `text` has macros, repetitions, conditions or includes, which only an assembler can expand.
pub fn needs_expansion(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.file().is_err() && scanner.needs_expansion
}

fn is_for_expansion(directive: &str) -> bool {
    let is = |name: &str| directive.eq_ignore_ascii_case(name);
    [".macro", ".rept", ".rep", ".irp", ".irpc", ".include", ".incbin", ".err", ".error"].into_iter().any(is)
        || directive.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(".if"))
}

impl Lines {
    pub fn scan(text: String) -> Result<Lines, Diagnostic> {
        limits::check_file_size(text.len() as u64)?;
        let mut scanner = Scanner::new(&text);
        scanner.file()?;
        let Scanner { lines, labels, .. } = scanner;
        Ok(Lines { text, lines, labels })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn numbers(&self) -> Range<u32> {
        1..self.lines.len() as u32
    }

    pub fn labels(&self) -> impl Iterator<Item = (u32, &str)> {
        self.labels.iter().map(|(line, name)| (*line, unquoted(&self.text[name.clone()])))
    }

    pub fn kind(&self, line: u32) -> Kind {
        self.line(line).kind
    }

    /// The offset at which a line starts.
    pub fn start(&self, line: u32) -> usize {
        self.line(line).start as usize
    }

    /// The line that holds an offset.
    pub fn at(&self, offset: usize) -> u32 {
        self.lines.partition_point(|line| line.start as usize <= offset) as u32
    }

    /// Whole lines, with their line ends.
    pub fn slice(&self, lines: Range<u32>) -> &str {
        &self.text[self.start(lines.start)..self.start(lines.end)]
    }

    pub fn code_range(&self, line: u32) -> Range<usize> {
        let line = self.line(line);
        line.code_start as usize..line.code_end as usize
    }

    /// The statement as written.
    pub fn written(&self, line: u32) -> &str {
        &self.text[self.code_range(line)]
    }

    /// The statement, with blanks in place of the comments inside it.
    pub fn code(&self, line: u32) -> Cow<'_, str> {
        let mut code = Cow::from(self.written(line));
        for comment in self.inner_comments(line) {
            let start = self.offset_of(comment) - self.code_range(line).start;
            code.to_mut().replace_range(start..start + comment.len(), &" ".repeat(comment.len()));
        }
        code
    }

    pub fn inner_comments(&self, line: u32) -> impl Iterator<Item = &str> {
        let mut rest = if self.line(line).has_inner_comment { self.written(line) } else { "" };
        std::iter::from_fn(move || {
            let start = rest.find("/*")?;
            let comment;
            (comment, rest) = rest[start..].split_at(rest[start + 2..].find("*/")? + 4);
            Some(comment)
        })
    }

    /// Indentation, labels and comments before the statement.
    pub fn before_code(&self, line: u32) -> &str {
        &self.text[self.start(line)..self.code_range(line).start]
    }

    /// Where a label can be added to a line: after those that it has.
    pub fn label_place(&self, line: u32) -> usize {
        self.start(line) + self.before_code(line).trim_end().len()
    }

    /// What follows the statement, without the line end.
    pub fn after_code(&self, line: u32) -> &str {
        self.text[self.code_range(line).end..self.start(line + 1)].trim_end_matches(['\r', '\n'])
    }

    pub fn line_end(&self, line: u32) -> &str {
        let whole = self.slice(line..line + 1);
        &whole[whole.trim_end_matches(['\r', '\n']).len()..]
    }

    /// Where `part`, which is borrowed from this text, starts.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// A message about the statement of a line.
    pub fn diagnostic(&self, line: u32, message: impl Into<Message>) -> Diagnostic {
        Diagnostic::at(line, self.before_code(line).chars().count() as u32 + 1, message)
    }

    fn line(&self, line: u32) -> &Line {
        &self.lines[line as usize - 1]
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    lines: Vec<Line>,
    labels: Vec<(u32, Range<usize>)>,
    needs_expansion: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let at = text.len() - text.trim_start_matches('\u{feff}').len();
        Scanner {
            text,
            at,
            lines: Vec::with_capacity(text.len() / 32),
            labels: Vec::new(),
            needs_expansion: false,
        }
    }

    fn file(&mut self) -> Result<(), Diagnostic> {
        while self.at < self.text.len() {
            let number = self.number();
            let directive = self.statement()?;
            if is_for_expansion(directive) {
                self.needs_expansion = true;
                let message = format!("`{directive}` must be expanded first: run the text through llvm-mc");
                return Err(Diagnostic::on_line(number, message));
            }
            if directive == ".end" {
                break;
            }
            if let Some((open, close)) = EMBEDDED.iter().find(|(open, _)| *open == directive) {
                while !self.rest().trim_start_matches([' ', '\t']).starts_with(close) {
                    if self.rest().is_empty() {
                        let message = format!("`{open}` has no `{close}`: is the file cut short?");
                        return Err(Diagnostic::on_line(number, message));
                    }
                    let start = self.at;
                    self.skip_to_line_end();
                    self.finish_line(start, start..self.at, Kind::Embedded, false)?;
                }
            }
        }
        self.push_textless();
        Ok(())
    }

    /// Scans one line, and returns the name of its directive, if it has one.
    fn statement(&mut self) -> Result<&'a str, Diagnostic> {
        let start = self.at;
        let mut spans_lines = false;
        let (name, after) = loop {
            self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
            if self.rest().starts_with("/*") {
                self.skip_block_comment(start)?;
                spans_lines = true;
                continue;
            }
            let (name, after) = split_name(self.rest());
            let after = after.trim_start_matches([' ', '\t']);
            if name.is_empty() || !after.starts_with(':') || name.contains('\n') {
                break (name, after);
            }
            self.labels.push((self.number(), self.at..self.at + name.len()));
            self.at = self.text.len() - after.len() + 1;
        };
        let code_start = self.at;
        let (code_end, first_comment) = self.skip_code(start)?;
        let kind = match name.as_bytes().first() {
            _ if code_start == code_end => Kind::Empty,
            Some(_) if after.starts_with('=') => Kind::Assignment,
            Some(b'.') => Kind::Directive,
            Some(first) if first.is_ascii_alphabetic() || *first == b'_' => Kind::Instruction,
            _ => {
                let found = self.text[code_start..].chars().next().unwrap_or_default().escape_debug();
                let message = format!("expected a label, a directive or an instruction, found `{found}`");
                return Err(self.error(start, code_start, message));
            }
        };
        self.skip_to_line_end();
        let covered = match spans_lines || first_comment.is_some() {
            true => self.text[start..self.at].matches('\n').count(),
            false => 0,
        };
        self.finish_line(start, code_start..code_end, kind, first_comment.is_some_and(|at| at < code_end))?;
        (0..covered).for_each(|_| self.push_textless());
        Ok(if kind == Kind::Directive { name } else { "" })
    }

    /// Stops at a line comment or the line's end. Returns where the code ends, and where its first block
    /// comment starts.
    fn skip_code(&mut self, line_start: usize) -> Result<(usize, Option<usize>), Diagnostic> {
        let bytes = self.text.as_bytes();
        let (mut end, mut comment) = (self.at, None);
        if self.rest().starts_with('#') {
            return Ok((end, None));
        }
        loop {
            match bytes[self.at..] {
                [] | [b'\n' | b'\r' | b';', ..] | [b'/', b'/', ..] => return Ok((end, comment)),
                [b' ' | b'\t', ..] => self.at += 1,
                [b'/', b'*', ..] => {
                    comment = comment.or(Some(self.at));
                    self.skip_block_comment(line_start)?;
                }
                [b'"', ..] => {
                    self.skip_string(line_start)?;
                    end = self.at;
                }
                [b'\'', b' '..=b'~', b'\'', ..] => (self.at, end) = (self.at + 3, self.at + 3),
                [0..b' ', ..] => {
                    return Err(self.error(line_start, self.at, "this is binary data, not assembly"));
                }
                _ => (self.at, end) = (self.at + 1, self.at + 1),
            }
        }
    }

    fn skip_string(&mut self, line_start: usize) -> Result<(), Diagnostic> {
        let Some(length) = closing_quote(&self.rest()[1..]) else {
            return Err(self.error(line_start, self.at, "this string is not closed"));
        };
        self.at += length + 2;
        Ok(())
    }

    fn skip_block_comment(&mut self, line_start: usize) -> Result<(), Diagnostic> {
        let Some(length) = self.rest()[2..].find("*/") else {
            return Err(self.error(
                line_start,
                self.at,
                "this comment is not closed: is the file cut short?",
            ));
        };
        self.at += length + 4;
        Ok(())
    }

    fn skip_to_line_end(&mut self) {
        let rest = self.rest().as_bytes();
        self.at += rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
    }

    fn finish_line(
        &mut self,
        start: usize,
        code: Range<usize>,
        kind: Kind,
        has_inner_comment: bool,
    ) -> Result<(), Diagnostic> {
        limits::check_line(self.number(), self.at - start)?;
        let rest = self.rest();
        let returns = rest.len() - rest.trim_start_matches('\r').len().max(rest.len().saturating_sub(2));
        self.at += if rest[returns..].starts_with('\n') { returns + 1 } else { returns.min(1) };
        let [start, code_start, code_end] = [start, code.start, code.end].map(|offset| offset as u32);
        self.lines.push(Line { start, code_start, code_end, kind, has_inner_comment });
        Ok(())
    }

    fn push_textless(&mut self) {
        let at = self.at as u32;
        self.lines.push(Line {
            start: at,
            code_start: at,
            code_end: at,
            kind: Kind::Empty,
            has_inner_comment: false,
        });
    }

    fn error(&self, line_start: usize, at: usize, message: impl Into<String>) -> Diagnostic {
        let before = &self.text[line_start..at];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Diagnostic::at(self.number() + before.matches('\n').count() as u32, column as u32, message.into())
    }

    fn number(&self) -> u32 {
        self.lines.len() as u32 + 1
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}
