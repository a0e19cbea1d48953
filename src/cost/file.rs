//! Reading a cost file into a list of entries.

use std::fmt;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Work;
use crate::diagnostic::Diagnostic;
use crate::isa::Family::{self, *};

/// The version of the file format that this build reads.
pub const FORMAT: u32 = 1;
/// The largest number that a file may give, which keeps every score far inside 64 bits.
const LARGEST: u32 = 100_000;

/// The groups of chips that a table may be limited to. Wider groups come first, so narrower ones win.
pub const SCOPES: [(&str, &[Family]); 16] = [
    ("gfx9", &[Gfx900, Gfx908, Gfx90a, Gfx942, Gfx950]),
    ("gfx10", &[Gfx101x, Gfx103x]),
    ("gfx11", &[Gfx110x, Gfx115x]),
    ("gfx12", &[Gfx120x, Gfx125x]),
    ("cdna", &[Gfx908, Gfx90a, Gfx942, Gfx950]),
    ("gfx900", &[Gfx900]),
    ("gfx908", &[Gfx908]),
    ("gfx90a", &[Gfx90a]),
    ("gfx942", &[Gfx942]),
    ("gfx950", &[Gfx950]),
    ("gfx101x", &[Gfx101x]),
    ("gfx103x", &[Gfx103x]),
    ("gfx110x", &[Gfx110x]),
    ("gfx115x", &[Gfx115x]),
    ("gfx120x", &[Gfx120x]),
    ("gfx125x", &[Gfx125x]),
];

/// The three numbers that a model has for each class of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Price,
    Issue,
    Latency,
}

/// What one number of a model stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    CyclePrice,
    BytePrice,
    BankStallPrice,

    LoopWeight,
    LoopDepth,
    /// With a place in [`SCOPES`], unless it holds for every chip.
    PerWork(Column, Work, Option<usize>),
}

impl Field {
    /// Reads a key such as `price.valu` or `latency.gfx11.trans`.
    fn parse(key: &str) -> Result<Field, String> {
        let (table, scope, name) = match *key.split('.').collect::<Vec<_>>() {
            ["price", "cycle"] => return Ok(Field::CyclePrice),
            ["price", "byte"] => return Ok(Field::BytePrice),
            ["price", "bank_stall"] => return Ok(Field::BankStallPrice),
            ["loops", "weight"] => return Ok(Field::LoopWeight),
            ["loops", "depth"] => return Ok(Field::LoopDepth),
            [table, name] => (table, None, name),
            [table, scope, name] => (table, Some(scope), name),
            _ => ("", None, ""),
        };
        let unknown = |expected: String| format!("unknown key `{key}`; expected {expected}");
        let column = match table {
            "price" => Column::Price,
            "issue" => Column::Issue,
            "latency" => Column::Latency,
            _ => {
                let keys = "price.CLASS, issue.CLASS, latency.CLASS, price.cycle, price.byte, loops.weight";
                return Err(unknown(format!("{keys}, loops.depth or price.bank_stall")));
            }
        };
        let scope = scope.map(|scope| {
            let chips = || format!("one of the chip groups {}", SCOPES.map(|(name, _)| name).join(", "));
            SCOPES.iter().position(|(name, _)| *name == scope).ok_or_else(|| unknown(chips()))
        });
        let scope = scope.transpose()?;
        let classes = || format!("one of the classes {}", Work::NAMED.map(|(name, _)| name).join(", "));
        let named = Work::NAMED.iter().find(|(known, _)| *known == name);
        Ok(Field::PerWork(column, named.ok_or_else(|| unknown(classes()))?.1, scope))
    }

    fn range(self) -> (u32, u32) {
        match self {
            Field::LoopWeight => (1, 16),
            Field::LoopDepth => (0, 4),
            Field::PerWork(Column::Issue | Column::Latency, ..) => (0, 2000),
            _ => (0, LARGEST),
        }
    }

    /// Its place in a listing.
    pub fn rank(self) -> impl Ord {
        match self {
            Field::PerWork(column, work, scope) => Some((column, scope, work as usize)),
            _ => None,
        }
    }

    fn scope(self) -> Option<usize> {
        match self {
            Field::PerWork(_, _, scope) => scope,
            _ => None,
        }
    }
}

/// One number of a model.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub field: Field,
    pub value: u32,
    /// Where the number comes from.
    pub source: String,
}

impl Entry {
    /// `value` is `None` for something that is no number at all.
    pub fn new(key: &str, value: Option<u32>, source: &str) -> Result<Entry, String> {
        let field = Field::parse(key)?;
        let (least, most) = field.range();
        let value = value.filter(|value| (least..=most).contains(value));
        let value = value.ok_or_else(|| format!("`{key}` must be a whole number from {least} to {most}"))?;
        Ok(Entry { key: key.to_owned(), field, value, source: source.to_owned() })
    }
}

/// What one file says, without what it inherits.
#[derive(Default)]
pub struct CostFile {
    pub name: String,
    pub description: String,
    /// The model that it extends, and the place that says so.
    pub extends: Option<(String, Diagnostic)>,
    pub delay_hints: Option<bool>,
    /// In the order in which they apply.
    pub entries: Vec<Entry>,
}

type Item<'a> = Spanned<DeValue<'a>>;

impl CostFile {
    pub fn parse(text: &str) -> Result<CostFile, Diagnostic> {
        let reader = Reader { text };
        let root = DeTable::parse(text)
            .map_err(|error| reader.error(error.span().unwrap_or_default(), error.message()))?;
        let root = root.get_ref();
        let format =
            root.get("format").ok_or_else(|| reader.error(0..0, format!("missing `format = {FORMAT}`")))?;
        if number(format) != Some(FORMAT) {
            return Err(
                reader.error(format.span(), format!("this wavesat reads cost files of format {FORMAT}"))
            );
        }
        let mut file = CostFile::default();
        for (key, item) in in_text_order(root) {
            match key {
                "format" => {}
                "name" => file.name = reader.string(item)?.to_owned(),
                "description" => file.description = reader.string(item)?.to_owned(),
                "extends" => {
                    file.extends = Some((reader.string(item)?.to_owned(), reader.error(item.span(), "")));
                }
                "delay_hints" => {
                    let wrong = || reader.error(item.span(), "expected true or false");
                    file.delay_hints = Some(item.get_ref().as_bool().ok_or_else(wrong)?);
                }
                _ => reader.entries(key, item, "", &mut file.entries)?,
            }
        }
        if file.name.is_empty() {
            return Err(reader.error(0..0, "missing `name`"));
        }
        file.entries.sort_by_key(|entry| entry.field.scope());
        Ok(file)
    }
}

struct Reader<'a> {
    text: &'a str,
}

impl Reader<'_> {
    fn error(&self, span: Range<usize>, message: impl fmt::Display) -> Diagnostic {
        let before = self.text.get(..span.start).unwrap_or(self.text);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Diagnostic::at(before.split('\n').count() as u32, column as u32, message.to_string())
    }

    fn string<'a>(&self, item: &'a Item) -> Result<&'a str, Diagnostic> {
        item.get_ref().as_str().ok_or_else(|| self.error(item.span(), "expected a string"))
    }

    /// Collects the numbers at or below `key`. The nearest `source` around a number is its source.
    fn entries(&self, key: &str, item: &Item, source: &str, into: &mut Vec<Entry>) -> Result<(), Diagnostic> {
        let Some(table) = item.get_ref().as_table() else {
            into.push(Entry::new(key, number(item), source).map_err(|why| self.error(item.span(), why))?);
            return Ok(());
        };
        let source = table.get("source").map_or(Ok(source), |source| self.string(source))?;
        in_text_order(table).into_iter().try_for_each(|(name, item)| match name {
            "source" => Ok(()),
            "value" => self.entries(key, item, source, into),
            _ => self.entries(&format!("{key}.{name}"), item, source, into),
        })
    }
}

fn in_text_order<'a, 'i>(table: &'a DeTable<'i>) -> Vec<(&'a str, &'a Item<'i>)> {
    let mut items: Vec<_> = table.iter().map(|(key, item)| (&**key.get_ref(), item)).collect();
    items.sort_by_key(|(_, item)| item.span().start);
    items
}

fn number(item: &Item) -> Option<u32> {
    let integer = item.get_ref().as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok()
}
