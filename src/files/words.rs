//! Decodes instructions that a text file spells as `.long` words. Those that do not change are written back
//! as words.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Reader;
use crate::asm::{BlockId, Function, Inst, Module, ReadOptions, constant};
use crate::cfg::Cfg;
use crate::container::toolchain::{Decoded, Reading};
use crate::diagnostic::{self, Diagnostic};
use crate::isa::Unit;

/// Starts a comment in the form of a listing's, which the printer drops from an instruction that changes.
/// Its address is a place in [`RawWords::decoded`].
const MARK: &str = " // 0DEC0DED";

#[derive(Default)]
pub struct RawWords {
    /// The text, the comment that marks it, and the directive that it stands for.
    decoded: Vec<(String, String, String)>,
    /// Each line of the new text that the old one lacks.
    added_lines: Vec<u32>,
}

/// One `.long` line, and the instructions that start on it.
struct Line {
    function: usize,
    number: u32,
    /// The text of each, if it has one, and its words.
    insts: Vec<(Option<String>, Vec<u32>)>,
    /// It holds exactly one instruction.
    is_whole: bool,
}

impl RawWords {
    /// `None` where nothing is decoded, also because LLVM is missing: the words then stay barriers.
    pub fn decode(module: &Module, options: &ReadOptions, reader: &Reader) -> Option<(Module, RawWords)> {
        let mut lines = decode_lines(module, reader)?;
        loop {
            if lines.iter().flat_map(|line| &line.insts).all(|(text, _)| text.is_none()) {
                return None;
            }
            let (text, words) = RawWords::substitute(module, &lines);
            let decoded = Module::read(&text, options).ok()?;
            // Words that control never reaches from the entry may be data.
            let data: FxHashSet<u32> =
                decoded.functions.iter().flat_map(unreached).map(|line| words.old_line(line)).collect();
            let with_data = lines.iter().filter(|line| data.contains(&line.number));
            let with_data: FxHashSet<usize> = with_data.map(|line| line.function).collect();
            if with_data.is_empty() {
                return Some((decoded, words));
            }
            lines.retain(|line| !with_data.contains(&line.function));
        }
    }

    fn substitute(module: &Module, lines: &[Line]) -> (String, RawWords) {
        let (old, mut words) = (module.text(), RawWords::default());
        let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut text, mut copied) = (String::with_capacity(old.len()), 0);
        for line in lines {
            let span = module.statement_span(line.number);
            text += &old[copied..span.start];
            copied = span.end;
            for (at, (inst, own)) in line.insts.iter().enumerate() {
                if at > 0 {
                    text.extend([line_end, "\t"]);
                    words.added_lines.push(line.number + words.added_lines.len() as u32 + 1);
                }
                let listed: Vec<String> = own.iter().map(|word| format!("{word:#010x}")).collect();
                let directive = if line.is_whole {
                    old[span.clone()].to_owned()
                } else {
                    format!(".long {}", listed.join(", "))
                };
                let Some(inst) = inst else {
                    text += &directive;
                    continue;
                };
                let mut mark = format!("{MARK}{:08X}:", words.decoded.len());
                own.iter().for_each(|word| _ = write!(mark, " {word:08X}"));
                text.extend([inst, &mark, " "]);
                words.decoded.push((inst.clone(), mark, directive));
            }
        }
        (text + &old[copied..], words)
    }

    fn old_line(&self, line: u32) -> u32 {
        line - self.added_lines.partition_point(|&added| added <= line) as u32
    }

    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let old = |line: diagnostic::Line| diagnostic::Line::Input(self.old_line(line.number())).into();
        Diagnostic::at(
            self.old_line(diagnostic.line),
            diagnostic.column,
            diagnostic.said().with_lines_named(old),
        )
    }

    /// The printed file without the marks, and with words again for the instructions that have not changed.
    pub fn restore(&self, printed: &str) -> String {
        let mut out = String::with_capacity(printed.len());
        let mut rest = printed;
        while let Some(at) = rest.find(MARK) {
            let (before, marked) = rest.split_at(at);
            let number = marked
                .get(MARK.len()..MARK.len() + 8)
                .and_then(|digits| usize::from_str_radix(digits, 16).ok());
            let found = number.and_then(|number| self.decoded.get(number));
            let Some((inst, mark, directive)) = found.filter(|(_, mark, _)| marked.starts_with(mark)) else {
                out.extend([before, MARK]);
                rest = &marked[MARK.len()..];
                continue;
            };
            // A branch now names a label, and stays text.
            match before.strip_suffix(inst) {
                Some(indent) => out.extend([indent, directive]),
                None => out += before,
            }
            rest = marked[mark.len()..].strip_prefix(' ').unwrap_or(&marked[mark.len()..]);
        }
        out + rest
    }
}

fn is_raw(inst: &Inst) -> bool {
    inst.unit() == Unit::Unknown && inst.modifiers.as_deref().is_some_and(|text| text.starts_with('.'))
}

fn words_of(inst: &Inst) -> Option<Vec<u32>> {
    let (directive, list) = inst.modifiers.as_deref()?.split_once(char::is_whitespace)?;
    let is_word = [".long", ".int", ".4byte"].iter().any(|name| directive.eq_ignore_ascii_case(name));
    list.split(',').map(|word| Some(constant(word.trim()).filter(|_| is_word)? as u32)).collect()
}

/// Words with nothing between them.
#[derive(Default)]
struct Stretch {
    words: Vec<u32>,
    /// Each line, and where its words are.
    lines: Vec<(u32, Range<usize>)>,
}

/// `None` if the function has raw bytes of another kind, which may be part of the same instructions.
fn stretches(function: &Function, module: &Module, labelled: &FxHashSet<u32>) -> Option<Vec<Stretch>> {
    let mut all: Vec<Stretch> = Vec::new();
    for block in &function.blocks {
        for run in block.insts.chunk_by(|a, b| is_raw(a) && is_raw(b)).filter(|run| is_raw(&run[0])) {
            let mut previous = None;
            for inst in run {
                let (words, line) = (words_of(inst)?, inst.origin.line);
                // The mark would swallow the start of a block comment.
                let rest = module.text()[module.statement_span(line).end..].trim_start_matches([' ', '\t']);
                if rest.starts_with("/*") && rest.lines().next().is_some_and(|first| !first.contains("*/")) {
                    return None;
                }
                if previous
                    .replace(line)
                    .is_none_or(|last| (last + 1..=line).any(|at| labelled.contains(&at)))
                {
                    all.push(Stretch::default());
                }
                let stretch = all.last_mut()?;
                stretch.lines.push((line, stretch.words.len()..stretch.words.len() + words.len()));
                stretch.words.extend(words);
            }
        }
    }
    Some(all)
}

/// In the order of the text.
fn decode_lines(module: &Module, reader: &Reader) -> Option<Vec<Line>> {
    // Decoding in the wrong wave size would pass for evidence of it.
    let is_wanted = |function: &Function| function.wave_is_known && function.insts().any(is_raw);
    module.functions.iter().find(|function| is_wanted(function))?;
    let labelled: FxHashSet<u32> = module.labels().map(|(line, _)| line).collect();
    let wanted = module.functions.iter().enumerate().filter(|(_, function)| is_wanted(function));
    let wanted: Vec<_> = wanted
        .filter_map(|(at, function)| Some((at, function.target, stretches(function, module, &labelled)?)))
        .collect();
    // A file without halves is meant for an assembler that may not take them.
    let has_halves = |text: &str| {
        [".l,", ".h,"].iter().any(|half| text.contains(half)) || text.ends_with(".l") || text.ends_with(".h")
    };
    let takes_halves = has_halves(module.text());
    let text_of =
        |inst: &Decoded| inst.text().filter(|text| takes_halves || !has_halves(text)).map(str::to_owned);
    let mut lines = Vec::new();
    for group in wanted.chunk_by(|a, b| a.1 == b.1) {
        let words: Vec<&[u32]> =
            group.iter().flat_map(|(.., all)| all).map(|stretch| &stretch.words[..]).collect();
        let mut decoded = reader.codec(group[0].1).ok()??.decode(&words).ok()?.into_iter();
        for (function, _, stretches) in group {
            let code: Vec<Vec<Decoded>> = decoded.by_ref().take(stretches.len()).collect();
            if code.iter().flatten().any(|inst| inst.reading == Reading::Unclear) {
                continue;
            }
            for (stretch, code) in stretches.iter().zip(code) {
                let (mut code, mut at) = (code.iter(), 0);
                for (number, range) in &stretch.lines {
                    let (start, mut insts) = (at, Vec::new());
                    while at < range.end {
                        let inst = code.next()?;
                        insts.push((text_of(inst), inst.words.to_vec()));
                        at += inst.words.len();
                    }
                    let is_whole = insts.len() == 1 && (start..at) == *range;
                    lines.push(Line { function: *function, number: *number, insts, is_whole });
                }
            }
        }
    }
    Some(lines)
}

/// The lines of the instructions that no path from the function's entry leads to.
fn unreached(function: &Function) -> Vec<u32> {
    let cfg = Cfg::new(function);
    let (mut is_reached, mut pending) = (function.per_block(false), vec![BlockId::FIRST]);
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block], true) {
            pending.extend(&cfg.succs[block]);
        }
    }
    let blocks = function.blocks.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached);
    blocks.flat_map(|(block, _)| &block.insts).map(|inst| inst.origin.line).collect()
}
