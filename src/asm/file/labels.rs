//! Where labels are, and who names them.

use std::ops::Range;
use std::sync::Arc;

use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

use super::lines::Lines;
use super::symbols::is_local_reference;
use crate::diagnostic::{Diagnostic, Line, message};

define_index_type! {
    /// A label's place in [`Labels::all`].
    pub struct LabelId = u32;
}

pub fn each_id(ids: Range<LabelId>) -> impl DoubleEndedIterator<Item = LabelId> + Clone {
    (ids.start.index()..ids.end.index()).map(LabelId::new)
}

pub struct Label {
    /// A numbered label, which may be defined many times, gets its ordinal after a `#`.
    pub name: Arc<str>,
    pub line: u32,
    pub section: u32,
    /// `.type` or a kernel descriptor says that a function starts here.
    pub is_function: bool,
    /// An instruction follows it.
    pub is_code: bool,
    /// Nothing of its section comes before it.
    pub starts_section: bool,
    /// It is local, and stands for the label before it, which is not: no code lies between them.
    pub is_alias: bool,
    /// It is global, or data other than debug data names it.
    pub escapes: bool,
    /// From the first to the last instruction that names it.
    pub users: Option<Range<u32>>,
}

impl Label {
    pub fn is_local(&self) -> bool {
        self.name.starts_with(".L") || self.name.contains('#')
    }
}

#[derive(Default)]
pub struct Labels {
    /// In text order.
    pub all: IndexVec<LabelId, Label>,
    by_name: FxHashMap<Arc<str>, LabelId>,
    numbered: FxHashMap<String, Vec<LabelId>>,
    /// Each instruction line that names a label, in text order.
    uses: Vec<(u32, LabelId)>,
}

impl Labels {
    pub fn collect(lines: &Lines) -> Result<Labels, Diagnostic> {
        let mut labels = Labels::default();
        for (line, name) in lines.labels() {
            let id = labels.all.next_idx();
            let name: Arc<str> = if name.bytes().all(|byte| byte.is_ascii_digit()) {
                let same = labels.numbered.entry(name.to_owned()).or_default();
                same.push(id);
                format!("{name}#{}", same.len()).into()
            } else {
                name.into()
            };
            if let Some(first) = labels.by_name.insert(name.clone(), id) {
                let first = labels.all[first].line;
                return Err(Diagnostic::on_line(
                    line,
                    message![format!("`{name}` is already defined on "), Line::Input(first)],
                ));
            }
            labels.all.push(Label {
                name,
                line,
                section: 0,
                is_code: false,
                is_alias: false,
                starts_section: false,
                is_function: false,
                escapes: false,
                users: None,
            });
        }
        Ok(labels)
    }

    /// A start for local labels that none has, not even those of an earlier run.
    pub fn spare_prefix(&self) -> Arc<str> {
        const STEM: &str = ".Lwavesat";
        let marks =
            |label: &Label| Some(label.name.strip_prefix(STEM)?.bytes().take_while(|&it| it == b'.').count());
        format!("{STEM}{}", ".".repeat(self.all.iter().filter_map(marks).max().unwrap_or(0) + 1)).into()
    }

    /// The label that `name` means on `line`.
    pub fn find(&self, name: &str, line: u32) -> Option<LabelId> {
        if !is_local_reference(name) {
            return self.by_name.get(name).copied();
        }
        let same = self.numbered.get(&name[..name.len() - 1])?;
        let next = same.partition_point(|&id| self.all[id].line <= line);
        same.get(next.checked_sub(usize::from(name.ends_with('b')))?).copied()
    }

    /// Notes that the instruction on `line`, which is below all those noted so far, names a label.
    pub fn note_use(&mut self, id: LabelId, line: u32) {
        self.all[id].users.get_or_insert(line..line).end = line + 1;
        self.uses.push((line, id));
    }

    /// The labels that instructions on these lines name.
    pub fn used_in(&self, lines: Range<u32>) -> &[(u32, LabelId)] {
        let below = |limit| self.uses.partition_point(|&(line, _)| line < limit);
        &self.uses[below(lines.start)..below(lines.end)]
    }

    pub fn used_on(&self, line: u32) -> impl Iterator<Item = LabelId> {
        self.used_in(line..line + 1).iter().map(|&(_, id)| id)
    }

    pub fn defined_in(&self, lines: Range<u32>) -> Range<LabelId> {
        let below = |limit| LabelId::new(self.all.raw.partition_point(|label| label.line < limit));
        below(lines.start)..below(lines.end)
    }
}
