//! A function before and after, side by side, with the reasons for what changed and what did not.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::table::{grouped, printable};
use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::cost::metrics::{METRICS, Metrics};
use crate::isa::{Kind, Target};
use crate::pipeline::{Outcome, Settings, Status, Unpaired};
use crate::rules::{RuleId, RuleSet};

/// Unchanged rows that stay around each change.
const CONTEXT: usize = 2;
/// The left column grows to this width; a longer instruction pushes its own row out.
const WIDEST: usize = 60;

/// An instruction before, after, or both.
struct Row<'a> {
    old: Option<&'a Inst>,
    new: Option<&'a Inst>,
    notes: Vec<String>,
}

impl Row<'_> {
    fn marker(&self) -> char {
        match (self.old, self.new) {
            (Some(old), Some(new)) if old == new => ' ',
            (Some(_), Some(_)) => '|',
            (Some(_), None) => '<',
            (None, _) => '>',
        }
    }

    fn print(&self, target: Target, width: usize, user_line: &dyn Fn(u32) -> u32) -> String {
        let [old, new] = [self.old, self.new]
            .map(|inst| inst.map(|inst| printable(&inst.print(target))).unwrap_or_default());
        let line = self.old.and_then(|inst| source_lines(inst).next());
        let line = line.map(|line| user_line(line).to_string()).unwrap_or_default();
        let notes: String = self.notes.iter().map(|note| format!("; {note}")).collect();
        let right = format!("{new}  {notes}");
        format!("{line:>6}  {old:width$} {} {}", self.marker(), right.trim()).trim_end().to_owned() + "\n"
    }
}

/// `before` is the function as `-O0` prints it. Without `whole`, delay hints and
/// long unchanged stretches are left out.
/// `user_line` gives the number to show for a source line.
pub fn explain(
    before: &Function,
    outcome: &Outcome,
    settings: &Settings,
    whole: bool,
    user_line: &dyn Fn(u32) -> u32,
) -> String {
    let mut text = heading(before, outcome, settings);
    let reasons = Reasons::new(outcome, &settings.rules, user_line);
    let target = before.target;
    let widths = listed_insts(before.insts(), whole).into_iter().map(|inst| inst.print(target).len());
    let width = widths.filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let originals = originals_by_block(before, &outcome.function);
    for (id, (old, new)) in originals.into_iter().zip(&outcome.function.blocks).enumerate() {
        let (old_insts, new_insts) = (listed_insts(old, whole), listed_insts(&new.insts, whole));
        let rows: Vec<Row> =
            align(&old_insts, &new_insts).into_iter().map(|sides| reasons.row(sides)).collect();
        let matters: Vec<bool> =
            rows.iter().map(|row| whole || row.marker() != ' ' || !row.notes.is_empty()).collect();
        if !matters.contains(&true) {
            continue;
        }
        let labels: String = new.labels.iter().map(|label| format!(" {}:", printable(label))).collect();
        text += &format!("\nblock {id}{labels}\n");
        let is_shown =
            |at: usize| matters[at.saturating_sub(CONTEXT)..rows.len().min(at + CONTEXT + 1)].contains(&true);
        for (at, row) in rows.iter().enumerate() {
            if is_shown(at) {
                text += &row.print(target, width, user_line);
            } else if at == 0 || is_shown(at - 1) {
                text += "        ...\n";
            }
        }
    }
    text + &tallies(outcome, &settings.rules)
}

/// For each block of `after`, the instructions of `before` whose lines it covers. Blocks that lowering added
/// have no lines, and go by their order among themselves.
fn originals_by_block<'a>(before: &'a Function, after: &Function) -> PerBlock<Vec<&'a Inst>> {
    let with_lines = after.blocks.iter_enumerated().filter(|(_, block)| !block.lines.is_empty());
    let by_start: BTreeMap<u32, BlockId> = with_lines.map(|(id, block)| (block.lines.start, id)).collect();
    let (mut originals, mut home) = (after.per_block(Vec::new()), BlockId::FIRST);
    for block in &before.blocks {
        let is_added = |id: BlockId| after.blocks.get(id).is_some_and(|block| block.lines.is_empty());
        home = match by_start.range(..block.lines.end).next_back() {
            _ if block.lines.is_empty() => home + usize::from(is_added(home + 1)),
            found => found.map_or(BlockId::FIRST, |(_, &id)| id),
        };
        originals[home].extend(&block.insts);
    }
    originals
}

/// Nearly every delay hint changes when code moves, which would bury the real changes.
fn listed_insts<'a>(insts: impl IntoIterator<Item = &'a Inst>, whole: bool) -> Vec<&'a Inst> {
    insts.into_iter().filter(|inst| whole || !inst.is_a(Kind::DelayAlu)).collect()
}

fn heading(before: &Function, outcome: &Outcome, settings: &Settings) -> String {
    let status = match &outcome.status {
        Status::Improved => "improved".to_owned(),
        Status::Repaired => "repaired, at a cost".to_owned(),
        Status::Unchanged => "unchanged, as nothing cheaper was found".to_owned(),
        Status::Skipped(reason) => format!("skipped: {reason}"),
        Status::CheckFailed(fault) => format!("as at -O0, because its check failed: {fault}"),
    };
    let name = if before.name.is_empty() { "(unnamed)" } else { &before.name };
    let title =
        printable(&format!("{name} ({}, wave{}): {status}", before.target.name, before.target.wave.lanes()));
    let [old, new] = [before, &outcome.function].map(|function| Metrics::of(function, &*settings.cost));
    let changed = METRICS.iter().map(|metric| (metric.key, (metric.of)(&old), (metric.of)(&new)));
    let changed = changed.filter(|(_, old, new)| old != new);
    let figures = changed.map(|(key, old, new)| format!("{key} {} -> {}", grouped(old), grouped(new)));
    format!("{title}\n{}", listed("  ", figures))
}

/// How often each rule was used, and each obstacle met.
fn tallies(outcome: &Outcome, rules: &RuleSet) -> String {
    let uses = rules.all_rules().zip(&outcome.rules).filter(|(_, stats)| stats.uses > 0);
    let mut singles: BTreeMap<&str, usize> = BTreeMap::new();
    outcome.trace.unpaired.iter().for_each(|&(_, why)| *singles.entry(obstacle(why)).or_default() += 1);
    let text =
        listed("rules used: ", uses.map(|((_, rule), stats)| format!("{} {}", rule.name(), stats.uses)))
            + &listed("unpaired: ", singles.iter().map(|(why, count)| format!("{why} {count}")));
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// A line with `title` and `items`, or nothing if there are none.
fn listed(title: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { String::new() } else { format!("{title}{}\n", items.join(", ")) }
}

fn obstacle(why: Unpaired) -> &'static str {
    match why {
        Unpaired::NoPartner => "no partner",
        Unpaired::Dependence => "dependence",
        Unpaired::Bank => "bank",
        Unpaired::Literal => "literal",
        Unpaired::NoFreeSgpr => "no free SGPR",
        Unpaired::Cost => "not worth its cost",
    }
}

type Sides<'a> = (Option<&'a Inst>, Option<&'a Inst>);

/// Lines instructions up by source line, and those without a match there by their text.
fn align<'a>(old: &[&'a Inst], new: &[&'a Inst]) -> Vec<Sides<'a>> {
    let first_line = |inst: &&Inst| source_lines(inst).min().unwrap_or(0);
    let [old_lines, new_lines] = [old, new].map(|insts| insts.iter().map(first_line).collect::<Vec<u32>>());
    let mut rows = Vec::new();
    for step in capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines) {
        let (tag, old_range, new_range) = step.as_tag_tuple();
        let mut new = &new[new_range];
        for &inst in &old[old_range] {
            let is_regenerated = |&other: &&Inst| other.origin.line == 0 && other == inst;
            let partner = if tag == DiffTag::Equal { Some(0) } else { new.iter().position(is_regenerated) };
            if let Some(at) = partner {
                rows.extend(new[..at].iter().map(|&inst| (None, Some(inst))));
            }
            rows.push((Some(inst), partner.map(|at| new[at])));
            new = &new[partner.map_or(0, |at| at + 1)..];
        }
        rows.extend(new.iter().map(|&inst| (None, Some(inst))));
    }
    rows
}

fn source_lines(inst: &Inst) -> impl Iterator<Item = u32> {
    inst.halves().map(|half| half.origin.line).filter(|&line| line != 0)
}

/// What is known about each source line.
struct Reasons<'a> {
    rules: &'a RuleSet,
    user_line: &'a dyn Fn(u32) -> u32,
    removed: FxHashMap<u32, &'a [RuleId]>,
    unpaired: FxHashMap<u32, Unpaired>,
    kept: FxHashSet<u32>,
    paired: FxHashSet<u32>,
}

impl<'a> Reasons<'a> {
    fn new(outcome: &'a Outcome, rules: &'a RuleSet, user_line: &'a dyn Fn(u32) -> u32) -> Reasons<'a> {
        let insts = || outcome.function.insts();
        Reasons {
            rules,
            user_line,
            removed: outcome.trace.removed.iter().map(|(line, rules)| (*line, &rules[..])).collect(),
            unpaired: outcome.trace.unpaired.iter().copied().collect(),
            kept: insts().flat_map(source_lines).collect(),
            paired: insts().filter(|inst| inst.dual.is_some()).flat_map(source_lines).collect(),
        }
    }

    fn row<'i>(&self, (old, new): Sides<'i>) -> Row<'i> {
        let notes = match new {
            Some(new) => self.arrival(old, new),
            None => old.and_then(|old| self.departure(old)).into_iter().collect(),
        };
        Row { old, new, notes }
    }

    /// Where `new` came from, the rules that shaped it, and why it has no partner.
    fn arrival(&self, old: Option<&Inst>, new: &Inst) -> Vec<String> {
        let mut lines: Vec<u32> = source_lines(new).collect();
        lines.dedup();
        let mut notes = Vec::new();
        if lines.iter().any(|&line| old.is_none_or(|old| old.origin.line != line)) {
            notes.push(format!(
                "from {}",
                lines
                    .iter()
                    .map(|&line| (self.user_line)(line).to_string())
                    .collect::<Vec<_>>()
                    .join(" and ")
            ));
        }
        if old != Some(new) {
            notes.extend(self.by(new.halves().flat_map(|half| &half.origin.rules)));
        }
        let why = self.unpaired.get(&new.origin.line).filter(|_| new.dual.is_none());
        notes.extend(why.map(|&why| format!("unpaired: {}", obstacle(why))));
        notes
    }

    /// What became of an instruction that has no row of its own on the right. Hints and waits need no note.
    fn departure(&self, old: &Inst) -> Option<String> {
        let line = old.origin.line;
        if self.paired.contains(&line) {
            Some("moved into a pair".to_owned())
        } else if self.kept.contains(&line) {
            Some("moved".to_owned())
        } else {
            let by = self.by(self.removed.get(&line)?.iter());
            Some(by.map_or("removed: dead, or its value is already there".to_owned(), |by| {
                format!("removed {by}")
            }))
        }
    }

    fn by<'r>(&self, ids: impl Iterator<Item = &'r RuleId>) -> Option<String> {
        let names: indexmap::IndexSet<&str> = ids.map(|&id| self.rules.rule(id).name()).collect();
        (!names.is_empty()).then(|| format!("by {}", Vec::from_iter(names).join(", ")))
    }
}
