//! Shows that two files of any kind compute the same.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::binary::Binary;
use super::routines::{Named, batches, each_batch};
use super::source::Source;
use super::{Advance, File, Reader, Unit};
use crate::asm::Counts;
use crate::container::object::{CodeObject, Lifted, Reach, Routine, Symbol};
use crate::container::toolchain::{Located, failure};
use crate::container::{self, Bundle, Replacements, placed};
use crate::diagnostic::{Diagnostic, Line};
use crate::isa::Target;
use crate::pipeline::compare::{Finding, Verdict};
use crate::pipeline::lowered;
use crate::rules::{Engine, RuleSet};

/// Pairs that were shown to be equivalent are forgotten when they have this many words.
const MOST_WORDS: usize = 32 << 20;

/// What a comparison may assume.
pub struct Comparer<'a> {
    rules: &'a RuleSet,
    whole_quads: bool,
    engines: Mutex<FxHashMap<Target, Arc<Engine>>>,
}

impl Comparer<'_> {
    pub fn new(rules: &RuleSet, whole_quads: bool) -> Comparer<'_> {
        Comparer { rules, whole_quads, engines: Mutex::default() }
    }

    fn engine(&self, target: Target) -> Arc<Engine> {
        let mut engines = self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        engines.entry(target).or_insert_with(|| Arc::new(Engine::new(self.rules, target))).clone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

/// Something that is different, or was not shown to be the same.
pub struct Difference {
    /// There is a witness.
    pub is_certain: bool,
    /// The whole message, at its place in that side's file.
    pub message: (Side, Located),
    /// The line at fault on each side that has one: its place, and its code as the message.
    pub lines: Vec<(Side, Located)>,
}

#[derive(Default)]
pub struct Comparison {
    pub functions: u64,
    pub differences: Vec<Difference>,
    pub warnings: Vec<(Side, Located)>,
}

impl Comparison {
    fn add(&mut self, is_certain: bool, place: &str, name: &str, what: &str) {
        let message = failure(format!("{place}{}: {what}", heading(is_certain, name)));
        self.differences.push(Difference {
            is_certain,
            message: (Side::After, message.into()),
            lines: Vec::new(),
        });
    }
}

fn heading(is_certain: bool, name: &str) -> String {
    let answer = if is_certain { "different" } else { "not shown" };
    if name.is_empty() { answer.to_owned() } else { format!("{answer} in `{name}`") }
}

/// An error comes with the file that it is about.
pub fn compare(
    before: File,
    after: &File,
    reader: &Reader,
    comparer: &Comparer,
    advance: Advance,
) -> Result<Comparison, (Side, Located)> {
    let warnings = before.notes().into_iter().map(|note| (Side::Before, note)).collect();
    let mut result = Comparison { warnings, ..Comparison::default() };
    match (before, after) {
        (File::Text(before), File::Text(after)) => sources(&before, after, comparer, &mut result)?,
        (File::Binary(before), File::Binary(after)) => {
            let mut check = Check { reader, comparer, result, shown: FxHashMap::default(), words: 0 };
            check.binaries(before, after, advance).map_err(|error| (Side::After, error.into()))?;
            result = check.result;
        }
        _ => result.add(false, "", "", "one file is text and the other is binary"),
    }
    Ok(result)
}

fn sources(
    before: &Source,
    after: &Source,
    comparer: &Comparer,
    result: &mut Comparison,
) -> Result<(), (Side, Located)> {
    for (side, source) in [(Side::Before, before), (Side::After, after)] {
        result
            .warnings
            .extend(source.module.warnings.iter().map(|found| (side, source.locate(found.clone()))));
        if let Some(refusal) = source.module.functions.iter().find_map(|function| lowered(function).err()) {
            return Err((side, source.error(refusal)));
        }
    }
    let old = Unit { module: &before.module, place: "", locate: &|found| before.locate(found) };
    let new = Unit { module: &after.module, place: "", locate: &|found| after.locate(found) };
    result.functions = before.module.functions.len() as u64;
    result.differences = units(old, new, comparer).map_err(|error| (Side::Before, before.error(error)))?;
    Ok(())
}

fn units(before: Unit, after: Unit, comparer: &Comparer) -> Result<Vec<Difference>, Diagnostic> {
    let mut differences = Vec::new();
    for Finding { name, verdict } in crate::pipeline::compare::compare(
        before.module,
        after.module,
        |target| comparer.engine(target),
        comparer.whole_quads,
    )? {
        let (is_certain, mismatch) = match verdict {
            Verdict::Equivalent => continue,
            Verdict::Different(mismatch) => (true, mismatch),
            Verdict::NotShown(mismatch) => (false, mismatch),
        };
        let sides = [(Side::Before, before, mismatch.before_line), (Side::After, after, mismatch.after_line)];
        let (side, unit, line) = sides[usize::from(mismatch.after_line != 0)];
        let what = mismatch.what.with_lines_named(|line| match line {
            Line::Input(line) => before.name_of(line).into(),
            Line::Edited(line) => after.name_of(line).into(),
        });
        let message = format!("{}: {what}", heading(is_certain, &name));
        let quoted = |(side, unit, line): (Side, Unit, u32)| {
            let code = crate::text::lines(unit.module.text()).nth(line.checked_sub(1)? as usize)?;
            let mut at = (unit.locate)(Diagnostic::on_line(line, ""));
            at.diagnostic.message = code.trim().to_owned();
            Some((side, at))
        };
        differences.push(Difference {
            is_certain,
            message: (side, (unit.locate)(Diagnostic::on_line(line, message))),
            lines: sides.into_iter().filter_map(quoted).collect(),
        });
    }
    Ok(differences)
}

/// What is known of two routines that were compared.
#[derive(Clone, Default)]
struct Facts {
    reach: Reach,
    used: [Counts; 2],
}

struct Check<'a> {
    reader: &'a Reader,
    comparer: &'a Comparer<'a>,
    result: Comparison,
    /// The pairs that are equivalent.
    shown: FxHashMap<[Routine; 2], Facts>,
    words: usize,
}

impl Check<'_> {
    fn binaries(&mut self, mut before: Binary, after: &Binary, advance: Advance) -> Result<(), Diagnostic> {
        if before.parts.len() != after.parts.len() {
            self.result.add(true, "", "", "the files have different numbers of bundles");
            return Ok(());
        }
        let mut resized = Replacements::new();
        for ((old, members), (new, _)) in std::mem::take(&mut before.parts).iter().zip(&after.parts) {
            let (old_bundle, new_bundle) = (before.bundle(old)?, after.bundle(new)?);
            let ids =
                |bundle: &Bundle| bundle.entries.iter().map(|entry| entry.id.clone()).collect::<Vec<_>>();
            if ids(&old_bundle) != ids(&new_bundle) {
                self.result.add(true, &old.place, "", "the bundles have different entries");
                continue;
            }
            for (at, (a, b)) in old_bundle.entries.iter().zip(&new_bundle.entries).enumerate() {
                let is_same = old_bundle.bytes[a.range.clone()] == new_bundle.bytes[b.range.clone()];
                if let Some(member) = members.iter().find(|member| member.entry == at) {
                    let old = member.read(&old_bundle, self.reader)?;
                    self.result.functions += old.functions.len() as u64;
                    if !is_same {
                        let new = member.read(&new_bundle, self.reader)?;
                        self.objects(&old, &new, &member.place)
                            .map_err(|error| placed(&member.place, error))?;
                    }
                    advance(member.share);
                } else if !is_same {
                    let place = format!("{}{}: ", old.place, a.target());
                    self.result.add(
                        false,
                        &place,
                        "",
                        "this entry has changed, but is not among those that are read",
                    );
                }
            }
            let bytes = &after.bytes[new.range.clone()];
            match bytes.len() == old.range.len() {
                true => before.bytes[old.range.clone()].copy_from_slice(bytes),
                false => _ = resized.insert(old.range.start, bytes),
            }
        }
        // With the new bundles put into it, the old file must be the new one.
        let rebuilt =
            if resized.is_empty() { Ok(before.bytes) } else { container::replace(&before.bytes, &resized) };
        if self.result.differences.is_empty() && !rebuilt.is_ok_and(|bytes| bytes == after.bytes) {
            self.result.add(false, "", "", "the files differ outside their device code");
        }
        Ok(())
    }

    fn objects(&mut self, before: &CodeObject, after: &CodeObject, place: &str) -> Result<(), Diagnostic> {
        let around = before.difference_around_code(after);
        around.iter().for_each(|what| self.result.add(false, place, "", what));
        if before.target != after.target {
            return Ok(());
        }
        let pairs = self.counterparts(before, after, place);
        let routines = |(old, new): &(&Symbol, &Symbol)| {
            let mut both = [before.routine(old), after.routine(new)];
            both.iter_mut().for_each(|routine| routine.target = routine.target.first_alike());
            both
        };
        let routines: Vec<[Routine; 2]> = pairs.iter().map(routines).collect();
        let facts = self.facts(&pairs, &routines, place)?;
        let pins = match pairs.len() == before.functions.len() {
            true => before.pins(facts.iter().map(|facts| &facts.reach)),
            false => vec![None; pairs.len()],
        };
        for ((((old, new), [a, b]), facts), pin) in pairs.iter().zip(&routines).zip(&facts).zip(pins) {
            let moved =
                pin.filter(|_| a.words != b.words).map(|reason| format!("it has changed, but {reason}"));
            let bytes = new.addresses.end - new.addresses.start;
            let kernels = old.kernel.as_ref().zip(new.kernel.as_ref());
            let described = kernels.and_then(|(a, b)| a.difference(b, old.target, facts.used, bytes));
            moved
                .into_iter()
                .chain(described)
                .for_each(|what| self.result.add(false, place, &old.name, &what));
        }
        Ok(())
    }

    /// Functions go together by name, and in their order where several have one name.
    fn counterparts<'a>(
        &mut self,
        before: &'a CodeObject,
        after: &'a CodeObject,
        place: &str,
    ) -> Vec<(&'a Symbol, &'a Symbol)> {
        let mut by_name: FxHashMap<&str, VecDeque<&Symbol>> = FxHashMap::default();
        after.functions.iter().for_each(|symbol| by_name.entry(&symbol.name).or_default().push_back(symbol));
        let mut take = |name: &str| by_name.get_mut(name).and_then(VecDeque::pop_front);
        let mut pairs = Vec::new();
        for old in &before.functions {
            match take(&old.name) {
                Some(new) if new.target == old.target => pairs.push((old, new)),
                Some(_) => self.result.add(true, place, &old.name, "it runs in another wave size"),
                None => self.result.add(true, place, &old.name, "the function is gone"),
            }
        }
        for new in after.functions.iter().filter_map(|new| take(&new.name)) {
            self.result.add(true, place, &new.name, "the function is new");
        }
        pairs
    }

    /// Compares the pairs that have not been seen before, and gives what is known of each.
    fn facts(
        &mut self,
        pairs: &[(&Symbol, &Symbol)],
        routines: &[[Routine; 2]],
        place: &str,
    ) -> Result<Vec<Facts>, Diagnostic> {
        if self.words > MOST_WORDS {
            (self.shown, self.words) = (FxHashMap::default(), 0);
        }
        let mut facts: Vec<Option<Facts>> =
            routines.iter().map(|both| self.shown.get(both).cloned()).collect();
        let missing: Vec<usize> = (0..pairs.len()).filter(|&at| facts[at].is_none()).collect();
        let missing: Vec<(usize, &[Routine; 2])> =
            missing.into_iter().map(|at| (at, &routines[at])).collect();
        let compared = each_batch(&batches(&missing, |(_, both)| &both[0]), |batch| {
            let side = |side: usize| -> Vec<Named> {
                batch.iter().map(|&(at, both)| (&*pairs[at].0.name, both[side].clone())).collect()
            };
            let (old, new) = (side(0), side(1));
            let lifted = self.reader.lift(&old)?.into_par_iter().zip(self.reader.lift(&new)?).zip(batch);
            lifted
                .map(|((old, new), &(at, [a, b]))| match old.and_then(|old| Ok((old, new?))) {
                    Ok((old, new)) => self.lifted(&old, &new, a == b, &pairs[at].0.name, place),
                    Err(cause) => Err(cause),
                })
                .collect()
        })?;
        for ((at, both), (found, differences)) in missing.into_iter().zip(compared) {
            if differences.is_empty() {
                self.words += both[0].words.len() + both[1].words.len();
                self.shown.insert(both.clone(), found.clone());
            }
            self.result.differences.extend(differences);
            facts[at] = Some(found);
        }
        Ok(facts.into_iter().flatten().collect())
    }

    fn lifted(
        &self,
        old: &Lifted,
        new: &Lifted,
        is_same: bool,
        name: &str,
        place: &str,
    ) -> Result<(Facts, Vec<Difference>), Diagnostic> {
        let used = [old, new].map(|side| side.function().map(Counts::used_by).unwrap_or_default());
        let facts = Facts { reach: old.reach(), used };
        if is_same {
            return Ok((facts, Vec::new()));
        }
        let before = Unit {
            module: &old.module,
            place,
            locate: &|found| placed(place, old.locate(name, found)).into(),
        };
        let after = Unit {
            module: &new.module,
            place,
            locate: &|found| placed(place, new.locate(name, found)).into(),
        };
        Ok((facts, units(before, after, self.comparer)?))
    }
}
