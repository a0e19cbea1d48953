//! Prints rewritten functions among the lines that surround them.
//!
//! Instructions come in their new order, each with its own comment and under its own `.loc`. Every other
//! line keeps its order within its block, and comes once all the instructions that were above it have.

use std::ops::Range;

use super::lines::{Kind, Lines};
use super::listing::Encoding;
use super::markers::Markers;
use super::outline::{Outline, Role};
use crate::asm::{Block, Function, Inst};

pub struct Printer<'a> {
    lines: &'a Lines,
    outline: &'a Outline,
    markers: &'a Markers,
    /// Replacements in the text, in order.
    edits: Vec<(Range<usize>, String)>,
    out: String,
    /// The first line that has not been dealt with.
    cursor: u32,
    line_end: &'a str,
    /// The last `.loc` printed, and whether it left `is_stmt` on.
    location: (u32, bool),
}

/// What is known of one source line of the function that is being printed.
#[derive(Clone, Copy, Default)]
struct Slot<'a> {
    inst: Option<&'a Inst>,
    /// The `.loc` in force, which may be this line, and whether `is_stmt` is on under it.
    location: (u32, bool),
    /// An instruction of the output will print it.
    is_claimed: bool,
    is_printed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(
        lines: &'a Lines,
        outline: &'a Outline,
        markers: &'a Markers,
        mut edits: Vec<(Range<usize>, String)>,
    ) -> Self {
        edits.sort_by_key(|(span, _)| span.start);
        edits.dedup_by_key(|(span, _)| span.start);
        let out = String::with_capacity(lines.text().len() + lines.text().len() / 16);
        Printer { lines, outline, markers, edits, out, cursor: 1, line_end: "\n", location: (0, true) }
    }

    /// `anchors` are the lines of labels that stay right after their instructions.
    pub fn function(&mut self, old: &'a Function, new: &Function, anchors: &[u32]) {
        let (Some(first), Some(last)) = (old.blocks.first(), old.blocks.last()) else { return };
        let range = first.lines.start..last.lines.end;
        self.copy_up_to(range.start);
        let mut line_ends = range.clone().chain(1..range.start).map(|line| self.lines.line_end(line));
        self.line_end = line_ends.find(|end| !end.is_empty()).unwrap_or("\n");
        let mut indents = old.insts().map(|inst| self.lines.before_code(inst.origin.line));
        let indent = indents.find(|indent| indent.trim().is_empty()).unwrap_or("\t");
        let mut slots = vec![Slot::default(); range.len()];
        let mut location = self.location;
        for (line, slot) in range.clone().zip(&mut slots) {
            if self.outline.role(line) == Role::Location {
                location = (line, is_stmt(self.lines.written(line)).unwrap_or(location.1));
            }
            slot.location = location;
        }
        for inst in old.insts() {
            slots[(inst.origin.line - range.start) as usize].inst = Some(inst);
        }
        FunctionPrinter { file: self, old, range, slots, anchors, indent, head: 0 }.print(new);
        if self.location.1 != location.1 {
            self.print_location(location, true);
        }
    }

    pub fn finish(mut self) -> String {
        self.copy_up_to(self.lines.numbers().end);
        self.out
    }

    fn copy_up_to(&mut self, end: u32) {
        if self.cursor < end {
            for line in (self.cursor..end).filter(|&line| self.outline.role(line) == Role::Location) {
                self.location = (line, is_stmt(self.lines.written(line)).unwrap_or(self.location.1));
            }
            self.copy(self.cursor..end);
            self.cursor = end;
        }
    }

    fn copy(&mut self, lines: Range<u32>) {
        let (mut from, to) = (self.lines.start(lines.start), self.lines.start(lines.end));
        if from < to {
            self.end_open_line();
        }
        let next = self.edits.partition_point(|(span, _)| span.start < from);
        for (span, replacement) in self.edits[next..].iter().take_while(|(span, _)| span.start < to) {
            self.out += &self.lines.text()[from..span.start];
            self.out += replacement;
            from = span.end;
        }
        self.out += &self.lines.text()[from..to];
    }

    /// The file's last line may have no line end.
    fn end_open_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with(['\n', '\r']) {
            self.out += self.line_end;
        }
    }

    fn line<'b>(&mut self, parts: impl IntoIterator<Item = &'b str>) {
        self.end_open_line();
        self.out.extend(parts);
        self.out += self.line_end;
    }

    fn print_location(&mut self, (line, is_on): (u32, bool), is_repeat: bool) {
        let (before, code, after) =
            (self.lines.before_code(line), self.lines.written(line), self.lines.after_code(line));
        // `is_stmt` stays as it is until a later `.loc` names it.
        let flag = match is_stmt(code).unwrap_or(self.location.1) == is_on {
            true => "",
            false if is_on => " is_stmt 1",
            false => " is_stmt 0",
        };
        if is_repeat {
            let indent = if before.trim().is_empty() { before } else { "\t" };
            self.line([indent, &code.replace(" prologue_end", ""), flag, after]);
        } else {
            self.line([before, code, flag, after]);
        }
        self.location = (line, is_on);
    }
}

fn is_stmt(location: &str) -> Option<bool> {
    location.split_once("is_stmt").map(|(_, value)| !value.trim_start().starts_with('0'))
}

struct FunctionPrinter<'a, 'b> {
    file: &'b mut Printer<'a>,
    old: &'a Function,
    range: Range<u32>,
    slots: Vec<Slot<'a>>,
    anchors: &'b [u32],
    indent: &'a str,
    /// Lines above this one come before the next instruction, whichever that is.
    head: u32,
}

impl<'a> FunctionPrinter<'a, '_> {
    fn print(&mut self, new: &Function) {
        let (mut rest, mut last_end) = (new.blocks.as_raw_slice(), self.range.start);
        // A block that has lines, with those that were split from it or added around it.
        while let Some(own) = rest.iter().position(|block| !block.lines.is_empty()) {
            let added = rest[own + 1..].iter().take_while(|block| block.lines.is_empty()).count();
            let group;
            (group, rest) = rest.split_at(own + 1 + added);
            let (original, lines) = (self.old, group[own].lines.clone());
            let Some(old) = original.block_at(lines.start) else { continue };
            if lines.start != last_end {
                self.file.cursor = lines.start;
            }
            last_end = lines.end;
            self.group(old, lines, group, new);
        }
        if last_end != self.range.end {
            self.file.cursor = self.range.end;
        }
    }

    /// `old` is the block that had the first of these lines.
    fn group(&mut self, old: &'a Block, own_lines: Range<u32>, group: &[Block], function: &Function) {
        let insts = || group.iter().flat_map(|block| &block.insts);
        let own_line = |inst: &Inst| Some(inst.origin.line).filter(|line| own_lines.contains(line));
        for line in insts().filter_map(own_line) {
            self.slot(line).is_claimed = true;
            let location = self.slot(line).location.0;
            if own_lines.contains(&location) && self.file.lines.before_code(location).trim().is_empty() {
                self.slot(location).is_claimed = true;
            }
        }
        // For each instruction: the first source line among it and those after it, and the next one's own.
        let mut ahead: Vec<(u32, u32)> = Vec::new();
        for inst in insts().rev() {
            let (lowest, next) = ahead.last().copied().unwrap_or((u32::MAX, 0));
            let lines = inst.halves().filter_map(own_line);
            ahead.push((lines.fold(lowest, u32::min), own_line(inst).unwrap_or(next)));
        }
        let next_assignment = self.file.outline.assignments.partition_point(|&line| line < own_lines.start);
        let sets_symbols =
            self.file.outline.assignments.get(next_assignment).is_some_and(|line| own_lines.contains(line));
        self.head = self.head_of(old);
        let own = group.iter().position(|block| !block.lines.is_empty()).unwrap_or(0);
        for (at, block) in group.iter().enumerate() {
            for label in block.labels.iter().filter(|label| !old.labels.contains(label)) {
                self.flush(self.head, 0);
                self.file.line([&**label, ":"]);
            }
            for inst in &block.insts {
                let (lowest, next) = ahead.pop().unwrap_or_default();
                if at < own {
                    self.flush(self.first_own_label(old).unwrap_or(self.range.start + 1), 0);
                    self.file.line([self.indent, &inst.print(function.target)]);
                } else {
                    self.instruction(inst, own_line(inst), lowest, next, own_lines.end, sets_symbols);
                }
            }
        }
        self.flush(own_lines.end, 0);
    }

    /// The line of the block's first label, if only the function's own branches know its labels.
    fn first_own_label(&self, block: &Block) -> Option<u32> {
        let labels = &self.file.outline.labels;
        let mut defined = labels.all[labels.defined_in(block.lines.clone())].iter();
        defined
            .find(|label| !block.has_outer_label && block.labels.contains(&label.name))
            .map(|label| label.line)
    }

    /// Labels and alignment stay at the start of their block.
    fn head_of(&self, block: &Block) -> u32 {
        let Some(first) = block.insts.first() else { return block.lines.end };
        let labels = &self.file.outline.labels;
        let above = block.lines.start..first.origin.line + 1;
        let defined = labels.all[labels.defined_in(above.clone())].iter();
        let named =
            defined.filter(|label| block.labels.contains(&label.name) || label.line == self.range.start);
        let directives =
            above.filter(|&line| self.file.lines.kind(line) != Kind::Empty && line != first.origin.line);
        let directives = directives.filter(|&line| self.file.outline.role(line) != Role::Location);
        named.map(|label| label.line).chain(directives).max().map_or(0, |line| line + 1)
    }

    fn instruction(
        &mut self,
        inst: &Inst,
        own: Option<u32>,
        lowest: u32,
        next: u32,
        block_end: u32,
        sets_symbols: bool,
    ) {
        let (lines, outline) = (self.file.lines, self.file.outline);
        let mut end = match own {
            Some(line) if inst.frozen => line + 1,
            _ if lowest == u32::MAX => 0,
            _ => lowest + 1,
        };
        if !inst.frozen
            && let Some(region) = self.file.markers.region(lowest)
        {
            end = end.min(region.start);
        }
        let end = end.max(self.head);
        let location = if next == 0 { self.file.location } else { self.slot(next).location };
        let source = own.filter(|&line| !self.slot(line).is_printed);
        let is_same = source.is_some_and(|line| self.slot(line).inst == Some(inst));
        // A symbol may have another value at the instruction's new place.
        let is_same =
            is_same && !(sets_symbols && source.is_some_and(|line| outline.resolved.contains_key(&line)));
        let is_in_place = is_same && source == Some(end.saturating_sub(1)) && self.file.cursor < end;
        self.flush(end - u32::from(is_in_place), location.0);
        if location != self.file.location && location.0 != 0 {
            self.declare_files(location.0, block_end);
            let is_repeat = !self.range.contains(&location.0)
                || !self.slot(location.0).is_claimed
                || std::mem::replace(&mut self.slot(location.0).is_printed, true);
            self.file.print_location(location, is_repeat);
        }
        let Some(line) = source else {
            return self.file.line([self.indent, &inst.print(self.old.target)]);
        };
        self.slot(line).is_printed = true;
        if is_in_place {
            self.file.copy_up_to(end);
        } else if is_same {
            self.file.line([self.indent_of(line), lines.written(line), lines.after_code(line)]);
        } else {
            let text = inst.print(self.old.target);
            self.file.line([self.indent_of(line), &text].into_iter().chain(comments(lines, line)));
        }
        if inst.frozen {
            self.flush(self.attached_end(line), 0);
        }
    }

    /// An anchor label and `wavesat: on` stay right after the frozen instruction on `line`.
    fn attached_end(&self, line: u32) -> u32 {
        let (lines, labels) = (self.file.lines, &self.file.outline.labels);
        let region_end = self.file.markers.region(line).map(|region| region.end);
        let is_anchor = |line: u32| self.anchors.binary_search(&line).is_ok();
        let following = (line + 1..lines.numbers().end).take_while(|&line| {
            lines.kind(line) == Kind::Empty
                && (is_anchor(line) || labels.defined_in(line..line + 1).is_empty())
        });
        following
            .filter(|&line| is_anchor(line) || region_end == Some(line + 1))
            .last()
            .map_or(0, |line| line + 1)
    }

    /// A `.loc` that moves up needs the `.file` lines that it passes.
    fn declare_files(&mut self, location: u32, block_end: u32) {
        let files = &self.file.outline.files;
        let from = files.partition_point(|&line| line < self.file.cursor);
        for &line in files[from..].iter().take_while(|&&line| line < location.min(block_end)) {
            if !std::mem::replace(&mut self.slot(line).is_printed, true) {
                self.file.copy(line..line + 1);
            }
        }
    }

    /// Prints what is above `end` and belongs to no instruction. `wanted` is the next instruction's `.loc`.
    fn flush(&mut self, end: u32, wanted: u32) {
        let lines = self.file.lines;
        while self.file.cursor < end {
            let line = self.file.cursor;
            self.file.cursor += 1;
            let slot = if self.range.contains(&line) { *self.slot(line) } else { Slot::default() };
            if slot.inst.is_some() {
                let before = lines.before_code(line).trim_end();
                if !before.is_empty() {
                    self.file.line([before]);
                }
                let comment: String = comments(lines, line).filter(|_| !slot.is_claimed).collect();
                if !comment.trim().is_empty() {
                    self.file.line([self.indent_of(line), comment.trim_start()]);
                }
            } else if slot.is_printed {
            } else if self.file.outline.role(line) != Role::Location {
                self.file.copy(line..line + 1);
            } else if !slot.is_claimed || line == wanted {
                self.slot(line).is_printed = true;
                self.file.print_location(slot.location, false);
            }
        }
    }

    fn indent_of(&self, line: u32) -> &'a str {
        Some(self.file.lines.before_code(line))
            .filter(|before| before.trim().is_empty())
            .unwrap_or(self.indent)
    }

    fn slot(&mut self, line: u32) -> &mut Slot<'a> {
        &mut self.slots[(line - self.range.start) as usize]
    }
}

/// The comments of an instruction that has changed, without one that gives its old encoding.
fn comments(lines: &Lines, line: u32) -> impl Iterator<Item = &str> {
    let after = lines.after_code(line);
    let is_encoding = after.trim_start().starts_with("; encoding: [") || Encoding::parse(after).is_some();
    lines.inner_comments(line).flat_map(|comment| [" ", comment]).chain((!is_encoding).then_some(after))
}
