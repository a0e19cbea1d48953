//! What the hardware does not interlock or gets wrong, and where a function runs into it.
//!
//! Each erratum has a row in [`crate::isa::errata`]. Those between instructions are modelled in `rules`,
//! `tracked_sgprs` and `lane_masks`, which `tracker` follows through a function. `lint`, the scheduler's
//! `spacing` and `finish` all use its answers.

pub mod alu_wait;
pub mod clause;
mod conventions;
pub mod facts;
mod finding;
pub mod groups;
mod lane_masks;
mod lint;
pub mod remedy;
pub mod rules;
pub mod sequences;
mod spacing;
mod tracked_sgprs;
pub mod tracker;

pub use facts::wait_states;
pub use finding::Finding;
pub use spacing::{Gap, Spacing};
pub use tracked_sgprs::{
    Sgprs, has_untracked_pairs, pairs_tracked_by, sgprs, tracked_at_entries, waits_for_tracked, whole_pairs,
};

use rustc_hash::FxHashMap;

use self::alu_wait::AluWait;
use self::lint::Doubt;
use crate::asm::{Function, Inst};
use crate::diagnostic::{Diagnostic, message};
use crate::isa::errata::{self, Severity};
use crate::isa::{Target, Unit};

/// Errata, missing waits, registers used while busy, broken conventions and code that could not be read,
/// in the order of their lines.
pub fn lint(function: &Function) -> Vec<Finding> {
    let mut findings = conventions::findings(function);
    findings.extend(lint::faults(function, Doubt::Acquits));
    findings.extend(unread_code(function));
    findings.sort_by_key(|finding| finding.diagnostic.line);
    findings
}

fn unread_code(function: &Function) -> Vec<Finding> {
    let unknown = function.insts().filter(|inst| inst.unit() == Unit::Unknown);
    let problem = "cannot be read, so hazards that involve it go unseen";
    let mut findings: Vec<Finding> =
        unknown.map(|inst| Finding::at(errata::UNREAD_CODE, inst, function.target, problem)).collect();
    if let Some(reason) = &function.untouchable {
        let message = message![format!("`{}` may have faults that go unseen: ", function.name), reason];
        findings.push(Finding::on_line(errata::UNREAD_CODE, function.line, message));
    }
    findings
}

/// The first fault that `after` has and `before` does not have on the same source line. `after` is a
/// rewrite of `before`, and must take every precaution that it took.
pub fn new_fault(before: &Function, after: &Function) -> Option<Diagnostic> {
    let faults =
        |function| [lint::faults(function, Doubt::Convicts), lint::unfenced_barriers(function)].concat();
    let place = |finding: &Finding| finding.diagnostic.line;
    first_gained(faults(after), || faults(before), place).map(|finding| finding.diagnostic)
}

/// An error of a kind that `after` has more often than `before`, for functions from two files.
pub fn new_error(before: &Function, after: &Function) -> Option<Finding> {
    let errors = |function| {
        let mut findings = lint(function);
        findings.retain(|finding| finding.severity() == Severity::Error);
        findings.extend(lint::unfenced_barriers(function));
        findings
    };
    first_gained(errors(after), || errors(before), |_| 0)
}

/// The first of `found` that is left when each of `known` has excused one of its erratum and place.
fn first_gained(
    found: Vec<Finding>,
    known: impl FnOnce() -> Vec<Finding>,
    place: impl Fn(&Finding) -> u32,
) -> Option<Finding> {
    if found.is_empty() {
        return None;
    }
    let mut excuses = FxHashMap::default();
    for finding in known() {
        *excuses.entry((finding.erratum.name, place(&finding))).or_insert(0) += 1;
    }
    found.into_iter().find(|finding| {
        let left = excuses.entry((finding.erratum.name, place(finding))).or_insert(0);
        *left -= 1;
        *left < 0
    })
}

/// Whether `inst` is a wait for every VALU result, `va_vdst(0)`.
pub fn drains_valu(inst: &Inst, target: Target) -> bool {
    AluWait::of(inst, target).contains(AluWait::VA_VDST)
}
