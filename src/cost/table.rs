//! Cost models that come from TOML files.

use super::file::{Column, CostFile, Entry, Field, SCOPES};
use super::{CostModel, Work};
use crate::diagnostic::Diagnostic;
use crate::isa::{Family, Target};

const SHIPPED: [(&str, &str); 3] = [
    ("throughput", include_str!("../../costs/throughput.toml")),
    ("latency", include_str!("../../costs/latency.toml")),
    ("size", include_str!("../../costs/size.toml")),
];
const FAMILIES: usize = Family::Gfx125x as usize + 1;

/// A [`CostModel`] read from a TOML file. The default is the shipped `throughput`.
///
/// ```
/// use wavesat::{CostModel, CostTable};
///
/// let model = CostTable::from_toml("format = 1\nname = 'mine'\nextends = 'size'\nprice.cycle = 0")?;
/// assert_eq!(model.cycle_price(), 0);
/// assert!(!model.delay_hints());
/// # Ok::<(), wavesat::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostTable {
    name: String,
    description: String,
    delay_hints: bool,
    /// Inherited ones first; a later entry overrides an earlier one.
    entries: Vec<Entry>,
    numbers: Numbers,
}

/// The entries, resolved for quick look-up.
#[derive(Clone, Debug, Default)]
struct Numbers {
    cycle_price: u32,
    byte_price: u32,
    bank_stall_price: u32,
    loop_weight: u32,
    loop_depth: u32,
    per_work: [[[u32; 3]; Work::NAMED.len()]; FAMILIES],
}

impl CostTable {
    /// The shipped model `throughput`, `latency` or `size`.
    pub fn shipped(name: &str) -> Option<CostTable> {
        let (_, text) = SHIPPED.iter().find(|(shipped, _)| *shipped == name)?;
        Some(CostTable::from_toml(text).expect("the shipped cost files are valid"))
    }

    /// Reads a cost file, which may extend a shipped model. Numbers that nothing gives are zero.
    pub fn from_toml(text: &str) -> Result<CostTable, Diagnostic> {
        let file = CostFile::parse(text)?;
        let mut table = match file.extends {
            Some((base, place)) => CostTable::shipped(&base).ok_or_else(|| {
                let known = Self::shipped_names().join(", ");
                Diagnostic::at(
                    place.line,
                    place.column,
                    format!("no model `{base}` to extend; there are {known}"),
                )
            })?,
            None => CostTable {
                name: String::new(),
                description: String::new(),
                delay_hints: true,
                entries: Vec::new(),
                numbers: Numbers { loop_weight: 1, ..Numbers::default() },
            },
        };
        table.name = file.name;
        table.description = file.description;
        table.delay_hints = file.delay_hints.unwrap_or(table.delay_hints);
        file.entries.into_iter().for_each(|entry| table.apply(entry));
        Ok(table)
    }

    pub(crate) fn shipped_names() -> [&'static str; 3] {
        SHIPPED.map(|(name, _)| name)
    }

    /// This model with one number changed, named after the change.
    pub(crate) fn with(&self, key: &str, value: u32) -> Result<CostTable, String> {
        let mut table = self.clone();
        table.apply(Entry::new(key, Some(value), "the command line")?);
        table.name = format!("{}[{key}={value}]", self.name);
        Ok(table)
    }

    pub(crate) fn description(&self) -> &str {
        &self.description
    }

    /// The key, value and source of each number in force.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, u32, &str)> {
        let mut entries: Vec<&Entry> = self.entries.iter().collect();
        entries.sort_by_key(|entry| entry.field.rank());
        entries.into_iter().map(|entry| (entry.key.as_str(), entry.value, entry.source.as_str()))
    }

    fn apply(&mut self, entry: Entry) {
        let numbers = &mut self.numbers;
        match entry.field {
            Field::CyclePrice => numbers.cycle_price = entry.value,
            Field::BytePrice => numbers.byte_price = entry.value,
            Field::BankStallPrice => numbers.bank_stall_price = entry.value,
            Field::LoopWeight => numbers.loop_weight = entry.value,
            Field::LoopDepth => numbers.loop_depth = entry.value,
            Field::PerWork(column, work, scope) => {
                for family in families(scope) {
                    numbers.per_work[family as usize][work as usize][column as usize] = entry.value;
                }
            }
        }
        self.entries.retain(|earlier| !overrides(entry.field, earlier.field));
        self.entries.push(entry);
    }

    fn number(&self, column: Column, work: Work, target: Target) -> u32 {
        self.numbers.per_work[target.family as usize][work as usize][column as usize]
    }
}

/// The families of a scope, perhaps more than once each.
fn families(scope: Option<usize>) -> impl Iterator<Item = Family> {
    let scopes = scope.map_or(&SCOPES[..], |scope| &SCOPES[scope..=scope]);
    scopes.iter().flat_map(|(_, families)| families.iter().copied())
}

/// Whether `later` leaves no chip on which `earlier` still holds.
fn overrides(later: Field, earlier: Field) -> bool {
    match (later, earlier) {
        (Field::PerWork(column, work, scope), Field::PerWork(old_column, old_work, old_scope)) => {
            (column, work) == (old_column, old_work)
                && families(old_scope).all(|old| families(scope).any(|family| family == old))
        }
        _ => later == earlier,
    }
}

impl Default for CostTable {
    fn default() -> CostTable {
        CostTable::shipped("throughput").expect("throughput is shipped")
    }
}

impl CostModel for CostTable {
    fn name(&self) -> &str {
        &self.name
    }

    fn price(&self, work: Work, target: Target) -> u32 {
        self.number(Column::Price, work, target)
    }

    fn issue_cycles(&self, work: Work, target: Target) -> u32 {
        self.number(Column::Issue, work, target)
    }

    fn latency(&self, work: Work, target: Target) -> u32 {
        self.number(Column::Latency, work, target)
    }

    fn cycle_price(&self) -> u32 {
        self.numbers.cycle_price
    }

    fn bank_stall_price(&self) -> u32 {
        self.numbers.bank_stall_price
    }

    fn byte_price(&self) -> u32 {
        self.numbers.byte_price
    }

    fn loop_weight(&self, depth: u32) -> u64 {
        u64::from(self.numbers.loop_weight).pow(depth.min(self.numbers.loop_depth))
    }

    fn delay_hints(&self) -> bool {
        self.delay_hints
    }
}
