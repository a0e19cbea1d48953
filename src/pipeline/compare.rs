//! Two whole files, for `wavesat check`.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::settings::skips;
use crate::asm::{Counts, Function, FunctionKind, Module};
use crate::cfg::flow::Skips;
use crate::check::interpreter::{Witness, find_witness};
use crate::check::{Mismatch, Rerouted, equivalent, is_identical};
use crate::diagnostic::{Diagnostic, Line, Message, message};
use crate::isa::Target;
use crate::pipeline::lowered;
use crate::rules::Engine;
use crate::{control, finish, hazards};

/// How many starting states the interpreter tries in search of a difference.
const WITNESS_SEEDS: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Equivalent,
    /// There is a witness: a run on the interpreter, or something that one file plainly lacks.
    Different(Mismatch),
    NotShown(Mismatch),
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// The function; empty for what lies outside functions.
    pub name: Arc<str>,
    pub verdict: Verdict,
}

/// A finding for each function, then one for the rest of the files. Fails where a pseudo-op is refused.
pub fn compare(
    before: &Module,
    after: &Module,
    engine: impl Fn(Target) -> Arc<Engine> + Sync,
    whole_quads: bool,
) -> Result<Vec<Finding>, Diagnostic> {
    let findings: Vec<_> = counterparts(before, after)
        .into_par_iter()
        .map(|pair| {
            let (function, verdict) = match pair {
                Pair::Both(old, new) => {
                    (old, judge(&*lowered(old)?, &*lowered(new)?, &engine(old.target), whole_quads))
                }
                Pair::Lost(old) => {
                    (old, Verdict::Different(Mismatch::new([old.line, 0], "the function is gone")))
                }
                Pair::Added(new) => {
                    (new, Verdict::Different(Mismatch::new([0, new.line], "the function is new")))
                }
            };
            Ok(Finding { name: function.name.clone(), verdict })
        })
        .collect();
    let rest = compare_surroundings(before, after).map_or_else(Verdict::NotShown, |()| Verdict::Equivalent);
    findings.into_iter().chain([Ok(Finding { name: "".into(), verdict: rest })]).collect()
}

enum Pair<'a> {
    Both(&'a Function, &'a Function),
    Lost(&'a Function),
    Added(&'a Function),
}

/// Functions go together by name, and in their order where several have one name.
fn counterparts<'a>(before: &'a Module, after: &'a Module) -> Vec<Pair<'a>> {
    let mut by_name: FxHashMap<&str, Vec<&Function>> = FxHashMap::default();
    after
        .functions
        .iter()
        .rev()
        .for_each(|function| by_name.entry(&function.name).or_default().push(function));
    let mut take = |name: &str| by_name.get_mut(name).and_then(Vec::pop);
    let mut pairs: Vec<Pair> = before
        .functions
        .iter()
        .map(|old| take(&old.name).map_or(Pair::Lost(old), |new| Pair::Both(old, new)))
        .collect();
    pairs.extend(after.functions.iter().filter_map(|new| take(&new.name)).map(Pair::Added));
    pairs
}

fn judge(before: &Function, after: &Function, rules: &Engine, whole_quads: bool) -> Verdict {
    let shown = match before.untouchable.as_ref().or(after.untouchable.as_ref()) {
        Some(reason) if !is_identical(before, after) => {
            Err(Mismatch::new([before.line, after.line], message!["it has changed, but ", reason]))
        }
        _ => equivalent_by_any_route(before, after, rules, whole_quads),
    };
    let Err(mismatch) =
        shown.and_then(|()| check_entries(before, after)).and_then(|()| check_declared(before, after))
    else {
        return check_errata(before, after).map_or_else(Verdict::NotShown, |()| Verdict::Equivalent);
    };
    if before.target != after.target {
        return Verdict::Different(mismatch);
    }
    let with_note =
        |note: Message| Mismatch { what: message![&mismatch.what, "; ", note], ..mismatch.clone() };
    // The interpreter knows nothing of the assumption, so its runs may break it.
    match find_witness(before, after, 0..if whole_quads { 0 } else { WITNESS_SEEDS }) {
        Witness::Found(difference) => {
            Verdict::Different(with_note(message!["on the interpreter, at ", difference.message()]))
        }
        Witness::NotModelled(opcode) => Verdict::NotShown(with_note(
            format!("the interpreter cannot tell, as `{opcode}` is not modelled").into(),
        )),
        Witness::None => Verdict::NotShown(mismatch),
    }
}

/// Two files do not say which branches were dropped or threaded. So this tries none, then those that the
/// optimizer takes, and then all that it finds in either function. The checker proves each such guess.
pub fn equivalent_by_any_route(
    before: &Function,
    after: &Function,
    rules: &Engine,
    whole_quads: bool,
) -> Result<(), Mismatch> {
    let Err(mut mismatch) = equivalent(before, after, rules, whole_quads) else { return Ok(()) };
    let detours = |function: &Function, skips| {
        let mut stripped = function.clone();
        finish::strip(&mut stripped)
            .map_or_else(|_| Vec::new(), |()| control::detours(&stripped, rules, skips))
    };
    let usual = skips(whole_quads);
    let all = usual.map(|_| Skips::All);
    let mut tried = vec![[Vec::new(), Vec::new()]];
    for guess in [(usual, false), (None, false), (all, true)] {
        let found = [detours(before, guess.0), if guess.1 { detours(after, guess.0) } else { Vec::new() }];
        if mismatch.is_out_of_steps || tried.contains(&found) {
            continue;
        }
        let [old, new] = [(before, &found[0]), (after, &found[1])]
            .map(|(function, detours)| Rerouted { function, detours });
        match equivalent(old, new, rules, whole_quads) {
            Ok(()) => return Ok(()),
            Err(further) if mismatch.is_in_control_flow && !further.is_in_control_flow => mismatch = further,
            Err(_) => {}
        }
        tried.push(found);
    }
    Err(mismatch)
}

/// Equal values are not enough where the hardware would compute others.
fn check_errata(before: &Function, after: &Function) -> Result<(), Mismatch> {
    let Some(hazards::Finding { erratum, diagnostic, .. }) = hazards::new_error(before, after) else {
        return Ok(());
    };
    let fault = diagnostic.said().with_lines_named(|line| Line::Edited(line.number()).into());
    Err(Mismatch::new([0, diagnostic.line], message![fault, format!(" [{}]", erratum.name)]))
}

/// Code outside finds a function's further entries by their labels.
fn check_entries(before: &Function, after: &Function) -> Result<(), Mismatch> {
    let [old, new] =
        [before, after].map(|function| function.blocks.iter().skip(1).filter(|block| block.is_entry));
    match old.zip(new).find(|(old, new)| old.labels != new.labels) {
        Some((old, new)) => {
            Err(Mismatch::new([old.lines.start, new.lines.start], "an entry point has other labels"))
        }
        None => Ok(()),
    }
}

/// The descriptor must provide each register that only `after` uses.
fn check_declared(before: &Function, after: &Function) -> Result<(), Mismatch> {
    let (old, new) = (Counts::used_by(before), Counts::used_by(after));
    let Some(declared) = after.budget.declared else {
        let has_grown = new.vgprs > old.vgprs || new.agprs > old.agprs;
        return match has_grown && after.kind == FunctionKind::Entry {
            true => Err(Mismatch::new(
                [before.line, after.line],
                "it uses more registers, and its descriptor cannot be read",
            )),
            false => Ok(()),
        };
    };
    let lacks =
        |old: u16, new: u16, declared: Option<u16>| declared.is_some_and(|declared| new > old.max(declared));
    // A larger `accum_offset` takes AGPRs away, from callees too.
    let loses_agprs = before.budget.declared.is_some_and(|earlier| declared.agprs < earlier.agprs);
    if loses_agprs
        || lacks(old.vgprs, new.vgprs, Some(declared.vgprs))
        || lacks(old.agprs, new.agprs, declared.agprs)
        || lacks(old.sgprs, new.sgprs, declared.sgprs)
        || (new.vcc && !old.vcc && !declared.vcc)
    {
        let lines = [before.budget.declared.map_or(0, |declared| declared.line), declared.line];
        return Err(Mismatch::new(lines, "the descriptor declares fewer registers than the code now uses"));
    }
    Ok(())
}

/// Directives, data and metadata must be the same, but register counts may grow and sizes follow the code.
fn compare_surroundings(before: &Module, after: &Module) -> Result<(), Mismatch> {
    let (old, new) = (before.statements(), after.statements());
    for at in 0..old.len().max(new.len()) {
        let what = match (old.get(at), new.get(at)) {
            (Some(old), Some(new)) if old.text != new.text => "the files differ outside their instructions",
            (Some(old), Some(new)) if old.counts.iter().zip(new.counts).any(|(&old, new)| new < old) => {
                "a register count fell"
            }
            (Some(_), Some(_)) => continue,
            _ => "only one file has this line",
        };
        return Err(Mismatch::new(
            [&old, &new].map(|all| all.get(at).map_or(0, |statement| statement.line)),
            what,
        ));
    }
    Ok(())
}
