//! Puts labels in place of numeric distances, so that they stay right when code changes size.
//!
//! Every line keeps its number. Each distance gets labels of its own, numbered in text order, so that a
//! program and its rewritten binary get the same names. Branches come and go, and so are numbered last.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::body;
use super::lines::{Lines, split_name};
use super::listing::Encoding;
use super::outline::{Outline, Role};
use super::position::{self, REACH};
use crate::asm::{Inst, Value};
use crate::isa::{Kind, Regs, Target, sequences::TensileBranch};

/// How the names of the labels start.
pub const LABEL_PREFIX: &str = ".Lto";
/// The start of a function that stays in place. It is no label: what lies outside is as another file's symbol.
pub const OWN_START: &str = "function.start";
/// What Tensile's long branch adds to its literal, which counts from its own place.
const TENSILE_BIAS: i64 = 4;

/// The number that an operand is, also where `lit()` keeps it a literal.
pub fn number(value: &Value) -> Option<i64> {
    match value {
        Value::Bits(bits) => Some(bits.cast_signed()),
        Value::Text(text) => {
            let inner = text.strip_prefix("lit(").or(text.strip_prefix("lit64("))?.strip_suffix(')')?;
            crate::asm::expression::constant(inner)
        }
        Value::Regs(_) | Value::Null => None,
    }
}

/// The instruction on `line` holds a distance from the end of the one on `from`.
struct Distance {
    line: u32,
    from: u32,
    bytes: i64,
    form: Form,
}

#[derive(PartialEq)]
enum Form {
    Branch,
    LowHalf,
    Whole,
    /// The first source, less [`TENSILE_BIAS`]. The others are last operands.
    Tensile,
}

/// The text with labels for every distance that can be followed; `None` if there is none.
/// `is_in_place` is that of [`super::ReadOptions`].
pub fn label(
    lines: &Lines,
    outline: &Outline,
    targets: &[Target],
    is_listing: bool,
    is_in_place: bool,
) -> Option<String> {
    let code = Code { lines, outline, targets };
    let instructions = lines.numbers().filter(|&line| outline.role(line) == Role::Instruction);
    let mut distances: Vec<Distance> = instructions.filter_map(|line| code.distance(line)).collect();
    distances.sort_by_key(|distance| distance.form == Form::Branch);
    if distances.is_empty() {
        return None;
    }
    let layout = Layout::new(&code, is_listing || is_in_place);
    let mut prefix = LABEL_PREFIX.to_owned();
    while lines.text().contains(&prefix) {
        prefix.push('_');
    }
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for (ordinal, distance) in distances.iter().enumerate() {
        let Some((goal, beyond)) = layout.follow(distance) else { continue };
        let is_outside = is_in_place && beyond != 0;
        let name = if is_outside { OWN_START.to_owned() } else { format!("{prefix}{ordinal}") };
        let anchor = format!("{prefix}{ordinal}_from");
        let beyond = if beyond == 0 { String::new() } else { format!("{beyond:+}") };
        let operand = match distance.form {
            Form::Branch => name.clone(),
            Form::LowHalf => format!("({name}-{anchor}{beyond})&{}", u32::MAX),
            Form::Whole => format!("{name}-{anchor}{beyond}"),
            Form::Tensile => format!("{name}-{anchor}{beyond}-{TENSILE_BIAS}"),
        };
        let Some(mut inst) = code.parse(distance.line) else { continue };
        let Some(held) = inst.operands.iter_mut().nth_back(usize::from(distance.form == Form::Tensile))
        else {
            continue;
        };
        held.value = Value::Text(operand.into());
        edits.push((lines.code_range(distance.line), inst.print(targets[0])));
        edits.extend((!is_outside).then(|| code.definition(&name, goal)));
        if distance.form != Form::Branch {
            edits.push(code.definition(&anchor, Place::After(distance.from)));
        }
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut copied) = (String::with_capacity(lines.text().len()), 0);
    for (span, replacement) in &edits {
        write!(text, "{}{replacement}", &lines.text()[copied..span.start]).ok()?;
        copied = span.end;
    }
    (!edits.is_empty()).then(|| text + &lines.text()[copied..])
}

/// Gives a line of its own to each label that [`label`] put at the start of another line.
pub fn spread(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + text.len() / 64);
    for mut line in text.split_inclusive('\n') {
        let line_end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
        while line.starts_with(LABEL_PREFIX)
            && let (name, rest) = split_name(line)
            && let Some(rest) = rest.strip_prefix(':').filter(|rest| !rest.trim().is_empty())
        {
            out.extend([name, ":", line_end]);
            line = rest;
        }
        out += line;
    }
    out
}

#[derive(Clone, Copy)]
enum Place {
    Before(u32),
    After(u32),
}

struct Code<'a> {
    lines: &'a Lines,
    outline: &'a Outline,
    /// The chip in each wave size that it has. Sizes do not depend on which.
    targets: &'a [Target],
}

impl Code<'_> {
    fn parse(&self, line: u32) -> Option<Inst> {
        self.targets.iter().find_map(|&target| body::parse(self.lines, self.outline, line, target).ok())
    }

    fn distance(&self, line: u32) -> Option<Distance> {
        let text = self.lines.written(line);
        let last = |inst: &Inst| number(&inst.operands.last()?.value);
        if Kind::RelativeBranch.starts(text) || Kind::AddPc.starts(text) {
            let inst = self.outline.labels.used_on(line).next().is_none().then(|| self.parse(line))??;
            let (form, bytes) = match last(&inst)? {
                bytes if position::is_add_pc(&inst) && bytes >> 32 == 0 => {
                    (Form::Whole, i64::from(bytes as i32))
                }
                bytes if position::is_add_pc(&inst) => (Form::Whole, bytes),
                words => (
                    Form::Branch,
                    4 * i64::from((-0x8000..=0xffff).contains(&words).then_some(words as i16)?),
                ),
            };
            return Some(Distance { line, from: line, bytes, form });
        }
        if !Kind::GetPc.starts(text) {
            return None;
        }
        let pc = self.parse(line)?.operands.first()?.regs()?;
        let following =
            (line + 1..self.lines.numbers().end).filter(|&line| self.outline.role(line) == Role::Instruction);
        let mut following = following
            .take(REACH)
            .map_while(|line| self.parse(line))
            .take_while(|inst| !position::ends_block(inst));
        if let Some(distance) = self.tensile_distance(line, pc, following.clone()) {
            return Some(distance);
        }
        let low = following.find(|inst| inst.reads().any(|regs| regs.contains(pc.first)))?;
        let (form, bytes) = match () {
            () if low.is_a(Kind::WideSum) => (Form::Whole, last(&low)?),
            () if low.is_a(Kind::LowSum) => {
                let high =
                    following.find(|inst| inst.reads().any(|regs| regs.contains(pc.first.offset(1))))?;
                let bytes = i64::from(last(&low)? as i32);
                // The high half stays as it is: no distance changes its sign.
                let is_sign = high.is_a(Kind::HighSum) && last(&high)? as i32 == (bytes >> 32) as i32;
                is_sign.then_some((Form::LowHalf, bytes))?
            }
            _ => return None,
        };
        Some(Distance { line: low.origin.line, from: line, bytes, form }).filter(|_| bytes != 0)
    }

    /// Tensile puts the distance into a register first, and adds or subtracts its size:
    ///
    /// ```text
    /// s_getpc_b64 s[4:5]
    /// s_add_i32 s6, 12, 4
    /// s_add_u32 s4, s4, s6
    /// ```
    fn tensile_distance(
        &self,
        from: u32,
        pc: Regs,
        mut following: impl Iterator<Item = Inst> + Clone,
    ) -> Option<Distance> {
        let sum = following.next().filter(|sum| sum.is_a(Kind::SignedSum))?;
        let [size, literal, bias] = &sum.operands[..] else { return None };
        let size =
            size.regs().filter(|size| !size.overlaps(pc) && number(&bias.value) == Some(TENSILE_BIAS))?;
        let bytes = i64::from(number(&literal.value)? as i32) + TENSILE_BIAS;
        let branch = TensileBranch { pc, size };
        let by_known_sign = if bytes < 0 { branch.backwards() } else { branch.forwards() };
        let goes_on_with = |expected: &[String]| {
            let mut rest = following.clone();
            expected.iter().all(|text| {
                Inst::parse(self.targets[0], text, 0).is_ok_and(|parsed| rest.next() == Some(parsed))
            })
        };
        // The rest of the form that tests the sign is matched once it has its labels.
        (goes_on_with(&by_known_sign) || goes_on_with(&[branch.sign_test()])).then_some(Distance {
            line: sum.origin.line,
            from,
            bytes,
            form: Form::Tensile,
        })
    }

    fn definition(&self, name: &str, place: Place) -> (Range<usize>, String) {
        let (at, text) = match place {
            Place::Before(line) => (self.lines.label_place(line), format!("{name}:")),
            Place::After(line) => {
                let next = self
                    .lines
                    .numbers()
                    .skip(line as usize)
                    .find(|&next| self.lines.start(next) < self.lines.start(next + 1));
                match next {
                    Some(next) => (self.lines.start(next), format!("{name}:")),
                    None if self.lines.text().ends_with(['\n', '\r']) => {
                        (self.lines.text().len(), format!("{name}:{}", self.lines.line_end(line)))
                    }
                    None => (self.lines.text().len(), format!("\n{name}:")),
                }
            }
        };
        (at..at, text)
    }
}

/// Where things are. A run is a stretch of one section in which every size is known.
#[derive(Default)]
struct Layout {
    /// The run, and the offset in it, at the end of each instruction.
    ends: FxHashMap<u32, (usize, i64)>,
    runs: Vec<Run>,
}

#[derive(Default)]
struct Run {
    /// The offset and line of each instruction or directive that has bytes.
    starts: Vec<(i64, u32)>,
    end: i64,
    /// It holds all of its section.
    is_whole: bool,
}

impl Layout {
    fn new(code: &Code, has_addresses: bool) -> Layout {
        let Code { lines, outline, .. } = code;
        let mut layout = Layout::default();
        // Each section's latest run, and whether that run began with the section.
        let mut open: FxHashMap<u32, (usize, bool)> = FxHashMap::default();
        for line in lines
            .numbers()
            .filter(|&line| !matches!(outline.role(line), Role::Note | Role::Location | Role::Size))
        {
            let role = outline.role(line);
            let listed = Encoding::parse(lines.after_code(line));
            if has_addresses && listed.is_none() && role != Role::Instruction {
                continue;
            }
            let (run, is_first) = open.entry(outline.section(line)).or_insert_with(|| {
                layout.runs.push(Run { is_whole: true, ..Run::default() });
                (layout.runs.len() - 1, true)
            });
            let current = &mut layout.runs[*run];
            let (start, size) = match listed {
                Some(listed) if has_addresses => (listed.address.cast_signed(), Some(listed.bytes())),
                // An edited line, or a literal that would now be assembled inline, leaves the size in doubt.
                listed => {
                    let inst = (role == Role::Instruction).then(|| code.parse(line)).flatten();
                    let size = position::size(
                        outline,
                        line,
                        inst.as_ref(),
                        current.end.cast_unsigned(),
                        code.targets[0],
                    );
                    let is_sure = |&size: &u64| {
                        listed.is_none_or(|listed| listed.bytes() == size)
                            && (*is_first || !matches!(role, Role::Align(_)))
                    };
                    (current.end, size.filter(is_sure))
                }
            };
            let size = size.filter(|_| start >= current.end);
            if size != Some(0) && start >= current.end {
                current.starts.push((start, line));
            }
            match size {
                Some(size) => {
                    current.end = start + size.cast_signed();
                    layout.ends.insert(line, (*run, current.end));
                }
                None => {
                    current.is_whole = false;
                    layout.runs.push(Run::default());
                    (*run, *is_first) = (layout.runs.len() - 1, false);
                }
            }
        }
        layout
    }

    /// The place that a distance reaches, and how many bytes beyond it.
    fn follow(&self, distance: &Distance) -> Option<(Place, i64)> {
        let &(run, from) = self.ends.get(&distance.from)?;
        let (run, goal) = (&self.runs[run], from.checked_add(distance.bytes)?);
        let (&(start, first), &(_, last)) = run.starts.first().zip(run.starts.last())?;
        match run.starts.binary_search_by_key(&goal, |&(offset, _)| offset) {
            Ok(at) => Some((Place::Before(run.starts[at].1), 0)),
            Err(_) if goal == run.end && distance.form == Form::Branch => Some((Place::After(last), 0)),
            // What lies outside the section keeps its distance from the section's start.
            Err(_) if distance.form != Form::Branch && run.is_whole && !(start..run.end).contains(&goal) => {
                Some((Place::Before(first), goal - start))
            }
            Err(_) => None,
        }
    }
}
