//! A function before and after, as a unified diff.

use similar::{Algorithm, TextDiff};

use crate::asm::Function;

/// A longer diff is cut, which keeps a page for a whole corpus small enough to open.
const MOST_LINES: usize = 1000;

/// `None` where nothing changed.
pub fn diff(before: &Function, after: &Function) -> Option<String> {
    let (old, new) = (listing(before), listing(after));
    if old == new {
        return None;
    }
    let whole = TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .diff_lines(&old, &new)
        .unified_diff()
        .to_string();
    let mut lines = whole.split_inclusive('\n');
    let shown: String = lines.by_ref().take(MOST_LINES).collect();
    Some(match lines.count() {
        0 => shown,
        rest => format!("{shown}@@ {rest} more lines; `wavesat explain` shows them all @@\n"),
    })
}

fn listing(function: &Function) -> String {
    let mut text = String::new();
    for block in &function.blocks {
        text.extend(block.labels.iter().map(|label| format!("{label}:\n")));
        text.extend(block.insts.iter().map(|inst| format!("  {}\n", inst.print(function.target))));
    }
    text
}
