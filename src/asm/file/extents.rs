//! Where functions start and end.

use std::ops::Range;
use std::sync::Arc;

use index_vec::{IndexVec, index_vec};

use super::labels::{Label, LabelId, each_id};
use super::lines::{Lines, split_name, unquoted};
use super::outline::{Outline, Role};
use crate::isa::{Flags, Kind, Op, Target, sequences};

/// The name of code that no label names.
pub const UNNAMED: &str = "(unnamed)";

#[derive(Clone, Debug)]
pub struct Extent {
    pub name: Arc<str>,
    pub section: u32,
    /// From its first label to its last instruction.
    pub code: Range<u32>,
    /// Where the next function starts.
    pub limit: u32,
    /// A `.size` follows it.
    pub is_closed: bool,
    /// Another declared function starts at the same instruction.
    pub is_shared: bool,
    /// It continues code from which another section's code parts it.
    pub is_resumed: bool,
}

impl Extent {
    pub fn holds(&self, label: &Label) -> bool {
        label.section == self.section && (self.code.start..self.limit).contains(&label.line)
    }
}

pub fn find(lines: &Lines, outline: &Outline, target: Target) -> Vec<Extent> {
    let labels = &outline.labels.all;
    let flags = |line| flags_of(split_name(lines.written(line)).0, target);
    let is_crossed = crossed_labels(lines, outline, flags);
    let mut extents: Vec<Extent> = Vec::new();
    // The labels since the last code, data or `.size`.
    let mut pending = LabelId::new(0)..LabelId::new(0);
    for line in lines.numbers() {
        pending.end += labels[pending.end..].iter().take_while(|label| label.line == line).count();
        let (role, section) = (outline.role(line), outline.section(line));
        let open = extents.last_mut().filter(|open| open.section == section && !open.is_closed);
        let here = each_id(pending.clone()).filter(|&id| labels[id].section == section);
        if role == Role::Size {
            let name = split_name(lines.written(line)[".size".len()..].trim_start()).0;
            if let Some(open) = extents.last_mut().filter(|open| *open.name == *unquoted(name)) {
                open.is_closed = true;
                pending.start = here.into_iter().find(|&id| labels[id].is_function).unwrap_or(pending.end);
            } else if here.clone().any(|id| *labels[id].name == *unquoted(name))
                && lines.written(line).contains(".Lfunc_end")
            {
                // LLVM emits no instruction for a function that is all `unreachable`.
                pending.start = pending.end;
            }
            continue;
        }
        if !matches!(role, Role::Instruction | Role::Data { .. }) {
            continue;
        }
        let falls = |open: &Extent| !flags(open.code.end - 1).contains(Flags::NO_FALL_THROUGH);
        let declared = here.clone().filter(|&id| labels[id].is_function);
        let first = match (declared.clone().next_back(), open) {
            (Some(id), _) => Some(Some(id)),
            (None, None) => (role == Role::Instruction).then(|| here.clone().next()),
            (None, Some(open)) if role == Role::Instruction => {
                let start = here.clone().find(|&id| !labels[id].is_local());
                let start = start.filter(|_| !falls(open) && !here.clone().any(|id| is_crossed[id]));
                let is_padding = is_padding(lines.written(line)) && pending.is_empty() && !falls(open);
                if start.is_none() && !is_padding {
                    open.code.end = line + 1;
                }
                start.map(Some)
            }
            (None, Some(open)) => {
                let is_fill = lines.written(line).starts_with(".fill");
                if (falls(open) && !is_fill) || here.clone().any(|id| is_crossed[id]) {
                    open.code.end = line + 1;
                }
                None
            }
        };
        if let Some(first) = first {
            let start = first.map_or(line, |id| labels[id].line);
            let mut names = here.clone().filter(|&id| Some(id) >= first).map(|id| &labels[id]);
            let name =
                names.find(|label| label.is_function || !label.is_local()).map(|label| label.name.clone());
            let is_resumed = name.is_none() && !extents.is_empty();
            if let Some(previous) = extents.last_mut() {
                previous.limit = start;
            }
            extents.push(Extent {
                name: name.unwrap_or_else(|| UNNAMED.into()),
                section,
                code: start..line + 1,
                limit: lines.numbers().end,
                is_closed: false,
                is_shared: declared.count() > 1,
                is_resumed,
            });
        }
        // Data elsewhere, such as a table, does not part a label from its code.
        let waiting = labels[pending.clone()].len();
        if role == Role::Instruction || here.count() == waiting || waiting > MOST_PENDING {
            pending.start = pending.end;
        }
    }
    extents
}

/// Keeps the search linear where a label of code is followed by a long run of labelled data.
const MOST_PENDING: usize = 64;

fn is_padding(code: &str) -> bool {
    Kind::CodeEnd.starts(code) || code == sequences::PADDING
}

fn flags_of(mnemonic: &str, target: Target) -> Flags {
    let op = Op::named(&mnemonic.to_ascii_lowercase());
    op.and_then(|op| op.forms(target).first()).map_or(Flags::empty(), |form| form.flags)
}

/// For each label, whether a jump goes to it or over it, so that it cannot start a function.
fn crossed_labels(lines: &Lines, outline: &Outline, flags: impl Fn(u32) -> Flags) -> IndexVec<LabelId, bool> {
    let labels = &outline.labels;
    let mut change: IndexVec<LabelId, i32> = index_vec![0; labels.all.len() + 1];
    for &(line, id) in labels.used_in(lines.numbers()) {
        // Only Tensile's long branch puts a distance into a register with this.
        let is_long_branch = Op::named(split_name(lines.written(line)).0) == Kind::SignedSum.op();
        let is_far = !flags(line).contains(Flags::BRANCH)
            && !is_long_branch
            && (labels.all[id].is_alias || labels.all[id].starts_section);
        let is_call = is_far || lines.written(line).contains('@') || flags(line).contains(Flags::CALL);
        if !is_call && !labels.all[id].is_function {
            let below = labels.defined_in(0..line + 1).end;
            change[below.min(id + 1)] += 1;
            change[below.max(id + 1)] -= 1;
        }
    }
    let open_jumps = change.iter().scan(0, |open, change| {
        *open += change;
        Some(*open > 0)
    });
    open_jumps.collect()
}
