//! The scalar entries of HSA and PAL metadata, which is YAML in block style.

use super::lines::{Kind, Lines, unquoted};
use super::outline::Stated;
use crate::asm::expression;

/// One YAML mapping.
#[derive(Default)]
pub struct Mapping<'a> {
    /// The key of the mapping, or of the list that holds it.
    pub key: &'a str,
    /// Keys and scalar values, each with its line.
    pub entries: Vec<(&'a str, &'a str, u32)>,
}

impl<'a> Mapping<'a> {
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| unquoted(entry.1))
    }

    pub fn number(&self, lines: &Lines, is_key: impl Fn(&str) -> bool) -> Option<Stated> {
        let &(_, value, line) = self.entries.iter().find(|entry| is_key(entry.0))?;
        let start = lines.offset_of(value);
        Some(Stated { line, span: start..start + value.len(), value: expression::integer(value) })
    }
}

/// Every mapping but those of kernel arguments.
pub fn mappings(lines: &Lines) -> Vec<Mapping<'_>> {
    let mut all: Vec<Mapping> = Vec::new();
    // Each open mapping's indentation, place in `all` and latest key.
    let mut open: Vec<(usize, usize, &str)> = Vec::new();
    for line in lines.numbers().filter(|&line| lines.kind(line) == Kind::Embedded) {
        let text = lines.written(line);
        let entry = text.trim_start_matches([' ', '\t', '-']);
        let indent = text.len() - entry.len();
        if open.last().is_some_and(|&(depth, _, key)| key == ".args" && indent > depth) {
            continue;
        }
        let Some((key, value)) = entry.split_once([':', '=']).filter(|_| !entry.starts_with(['#', ';', '/']))
        else {
            continue;
        };
        let starts_item = text[..indent].contains('-');
        while open.last().is_some_and(|&(depth, ..)| depth > indent || (depth == indent && starts_item)) {
            open.pop();
        }
        let key = unquoted(key.trim_end());
        match open.last_mut() {
            Some((depth, _, latest)) if *depth == indent => *latest = key,
            parent => {
                all.push(Mapping { key: parent.map_or("", |parent| parent.2), entries: Vec::new() });
                open.push((indent, all.len() - 1, key));
            }
        }
        let value = value.split(['#', ';', '/']).next().unwrap_or(value).trim();
        all[open[open.len() - 1].1].entries.push((key, value, line));
    }
    all
}
