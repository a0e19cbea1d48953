//! Code whose distances matter: PC-relative addresses, long branches and entry headers.

use rustc_hash::FxHashMap;

use super::distances;
use super::labels::LabelId;
use super::lines::Lines;
use super::outline::{Outline, Role};
use crate::asm::expression;
use crate::asm::{Inst, Value};
use crate::isa::{Family, Flags, Kind, RegSet, Regs, Target, Unit, sequences::TensileBranch};

/// How far after `s_getpc` its last use is looked for.
pub const REACH: usize = 64;
/// Where firmware that preloads kernel arguments enters a kernel (AMDGPUUsage, "Preloaded Kernel Arguments").
const PRELOAD_ENTRY: u64 = 256;

pub fn is_getpc(inst: &Inst) -> bool {
    inst.is_a(Kind::GetPc)
}

/// A jump by a distance in an operand, on gfx125x.
pub fn is_add_pc(inst: &Inst) -> bool {
    inst.is_a(Kind::AddPc)
}

/// A return, a tail call or the end of a long branch.
pub fn is_setpc(inst: &Inst) -> bool {
    inst.is_a(Kind::SetPc)
}

/// A symbol, or the zero that holds its place in an object that is not yet linked.
fn is_for_linker(value: &Value) -> bool {
    matches!(value, Value::Text(_)) && distances::number(value).is_none_or(|number| number == 0)
}

/// The line of an `s_call` whose return address, which gives away its place, is also computed with.
pub fn adjusted_return(insts: &[Inst]) -> Option<u32> {
    let calls = || insts.iter().filter(|inst| inst.is_a(Kind::RelativeCall));
    calls().next()?;
    let sums = insts.iter().filter(|inst| inst.is_a(Kind::ScalarSum));
    let summed: RegSet = sums.flat_map(Inst::reads).filter(|regs| regs.first.is_sgpr()).collect();
    calls().find(|call| call.writes().any(|link| summed.contains(link.first))).map(|call| call.origin.line)
}

pub fn ends_block(inst: &Inst) -> bool {
    inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH | Flags::ENDS_PROGRAM) || is_add_pc(inst)
}

/// The size of what is on a line, which starts at `offset`.
pub fn size(outline: &Outline, line: u32, inst: Option<&Inst>, offset: u64, target: Target) -> Option<u64> {
    match outline.role(line) {
        Role::Instruction => inst
            .filter(|inst| !matches!(inst.unit(), Unit::Unknown | Unit::Pseudo))
            .map(|inst| inst.bytes(target).into()),
        Role::Data { bytes, .. } => bytes.map(u64::from),
        Role::Align(to) => Some(offset.checked_next_multiple_of(to?.into())? - offset),
        Role::Positional => None,
        Role::Note | Role::Location | Role::Size => Some(0),
    }
}

#[derive(Default)]
pub struct Positions {
    /// The label that each long branch reaches, by the line of its last instruction.
    pub long_jumps: FxHashMap<u32, LabelId>,
    /// Labels that only mark the place from which a distance is taken.
    pub anchors: Vec<LabelId>,
    /// The lines whose labels are accounted for.
    pub explained: Vec<u32>,
    /// The first line that uses the program counter in a way that is not understood.
    pub unclear: Option<u32>,
}

/// Freezes each sequence that takes the program counter and adds a distance to it.
pub fn freeze_sequences(insts: &mut [Inst], lines: &Lines, outline: &Outline, target: Target) -> Positions {
    let mut positions = Positions::default();
    for start in 0..insts.len() {
        if is_getpc(&insts[start]) || is_add_pc(&insts[start]) {
            let code = &insts[start..insts.len().min(start + REACH)];
            let length =
                Sequence { code, lines, outline, target }.follow(&mut positions).unwrap_or_else(|| {
                    positions.unclear.get_or_insert(code[0].origin.line);
                    1
                });
            insts[start..start + length].iter_mut().for_each(|inst| inst.frozen = true);
        }
    }
    positions
}

struct Sequence<'a> {
    /// It starts with the instruction that takes the program counter.
    code: &'a [Inst],
    lines: &'a Lines,
    outline: &'a Outline,
    target: Target,
}

impl Sequence<'_> {
    /// How many instructions belong to it.
    fn follow(&self, positions: &mut Positions) -> Option<usize> {
        let (first, labels) = (&self.code[0], &self.outline.labels);
        if let Some(length) = self.signed_long_branch(positions) {
            return Some(length);
        }
        let (length, distance) = if is_add_pc(first) { (1, Some(0)) } else { self.additions()? };
        // A slot of the GOT is not in the code, and the linker fills it.
        let is_within_code =
            |&at: &usize| !self.lines.written(self.code[at].origin.line).contains("@gotpcrel");
        let Some(distance) = distance.filter(is_within_code) else {
            return (!is_add_pc(first)).then_some(length);
        };
        let used = || labels.used_in(first.origin.line..self.code[length - 1].origin.line + 1).iter();
        let next_line = self.code.get(1).map_or(self.lines.numbers().end, |inst| inst.origin.line + 1);
        let following = labels.defined_in(first.origin.line + 1..next_line);
        let is_subtracted = |id: LabelId| {
            let text = self.outline.code(self.lines, self.code[distance].origin.line).replace(' ', "");
            following.contains(&id) && text.contains(&format!("-{}", labels.all[id].name))
        };
        let anchor = used().map(|&(_, id)| id).find(|&id| is_subtracted(id));
        let goal = used().map(|&(_, id)| id).find(|&id| Some(id) != anchor);
        positions.anchors.extend(anchor);
        let user = match is_add_pc(first) {
            true => Some(0),
            false => (length..self.code.len())
                .find(|&at| !self.code[at].is(Flags::HAZARD_WAIT | Flags::HINT | Flags::COUNTER_WAIT)),
        };
        let reads_address =
            |inst: &Inst| is_add_pc(inst) || inst.reads().any(|regs| Some(regs) == first.operands[0].regs());
        let user = user.filter(|&at| reads_address(&self.code[at]));
        let is_jump = user.is_some_and(|at| is_setpc(&self.code[at]) || is_add_pc(&self.code[at]));
        let is_call = user.is_some_and(|at| self.code[at].is(Flags::CALL));
        let is_exact = goal.is_some_and(|goal| self.reaches_exactly(distance, goal));
        // A distance from the section's start leads to something outside the code.
        let is_outside = anchor.is_some()
            && goal.is_some_and(|goal| labels.all[goal].starts_section)
            && !is_jump
            && !is_call;
        if is_exact && (is_jump || is_call) || is_outside {
            positions.explained.extend(used().map(|&(line, _)| line));
        }
        if !is_exact && !is_outside && goal.is_some_and(|goal| labels.all[goal].is_code) {
            return None;
        }
        match (user, goal) {
            (Some(last), Some(goal)) if is_jump && is_exact => {
                positions.long_jumps.insert(self.code[last].origin.line, goal);
                Some(last + 1)
            }
            _ => (!is_add_pc(first)).then_some(length),
        }
    }

    /// Tensile's long branch, which adds or subtracts the size of a distance according to its sign.
    fn signed_long_branch(&self, positions: &mut Positions) -> Option<usize> {
        let [getpc, sum, _, branch, _, _, _, backward, first_add, _, forward, ..] = self.code else {
            return None;
        };
        let labels = &self.outline.labels;
        let goal = labels.used_on(sum.origin.line).next().filter(|_| branch.is(Flags::BRANCH))?;
        let (pc, size) = (getpc.operands.first()?.regs()?, sum.operands.first()?.regs()?);
        let skip = labels.used_on(branch.origin.line).next()?;
        let expected = TensileBranch { pc, size }.either_way(&labels.all[skip].name);
        let mut pairs = expected.iter().zip(&self.code[2..]);
        let is_match = pairs
            .all(|(text, inst)| Inst::parse(self.target, text, 0).is_ok_and(|parsed| parsed == *inst))
            && labels.defined_in(backward.origin.line + 1..first_add.origin.line + 1).contains(&skip)
            && sum.is_a(Kind::SignedSum)
            && self.reaches_exactly(1, goal);
        // The distance counts from its own literal, or from a label after `s_getpc`.
        let anchor = labels.used_on(sum.origin.line).find(|&id| id != goal);
        let is_anchored = anchor
            .is_none_or(|id| labels.defined_in(getpc.origin.line + 1..sum.origin.line + 1).contains(&id));
        (is_match && is_anchored).then(|| {
            positions.anchors.extend(anchor);
            positions.explained.push(sum.origin.line);
            positions.long_jumps.extend([backward, forward].map(|jump| (jump.origin.line, goal)));
            2 + expected.len()
        })
    }

    /// How many instructions it takes to add a symbol's distance, and which of them first names the
    /// symbol. None does where only the high half of the program counter is used.
    fn additions(&self) -> Option<(usize, Option<usize>)> {
        let pc = self.code[0].operands.first()?.regs()?;
        let (low, high) = (pc.first, pc.first.offset(1));
        let reads = |inst: &Inst, reg| inst.reads().any(|regs: Regs| regs.contains(reg));
        let (mut distances, mut named, mut added) = (RegSet::default(), None, None);
        for (at, inst) in self.code.iter().enumerate().skip(1) {
            if ends_block(inst) || inst.touches_everything() {
                break;
            }
            let is_symbolic = inst.unit() == Unit::Salu
                && inst.operands.iter().any(|operand| is_for_linker(&operand.value));
            let has_distance = is_symbolic || inst.reads().any(|regs| distances.contains_any(regs));
            match added {
                None if reads(inst, low) => {
                    named = named.or(Some(at));
                    added = Some(has_distance.then_some(at)?);
                }
                None if inst.writes().any(|regs| regs.contains(low)) => return Some((1, None)),
                None if has_distance && inst.unit() == Unit::Salu => {
                    named = named.or(Some(at));
                    distances.extend(inst.operands.first().and_then(|result| result.regs()));
                }
                _ => {}
            }
            if added.is_some() && reads(inst, high) {
                return Some((at + 1, named));
            }
        }
        added.map(|at| (at + 1, named))
    }

    /// Whether the distance in instruction `at` leads to `goal` itself, and not to some place near it.
    fn reaches_exactly(&self, at: usize, goal: LabelId) -> bool {
        let inst = &self.code[at];
        let value_of = |operand: &crate::asm::Operand| match &operand.value {
            Value::Regs(_) | Value::Null => Some(0),
            Value::Bits(bits) => Some(i64::from(*bits as i32)),
            Value::Text(text) => {
                let bare = ["@rel32@lo", "@rel32", "@rel64"]
                    .iter()
                    .fold(text.to_string(), |text, kind| text.replace(kind, ""));
                expression::evaluate(&bare, &|name| {
                    self.outline.labels.find(name, inst.origin.line).map(|_| 0)
                })
            }
        };
        let addend = inst.operands.iter().map(value_of).try_fold(0i64, |sum, value| sum.checked_add(value?));
        let is_from_anchor = self.outline.labels.used_on(inst.origin.line).any(|id| id != goal);
        // A relocation counts from its own literal, which follows a four-byte instruction word.
        let to_literal =
            self.code.iter().take(at).skip(1).map(|inst| i64::from(inst.bytes(self.target))).sum::<i64>() + 4;
        addend == Some(if is_from_anchor { 0 } else { to_literal })
    }
}

/// The instruction that lies where firmware enters a kernel after it has preloaded the arguments.
pub fn preload_entry(
    insts: &[Inst],
    first_line: u32,
    section: u32,
    outline: &Outline,
    target: Target,
) -> Option<usize> {
    let (mut offset, mut next) = (0, 0);
    for line in (first_line..=insts.last()?.origin.line).filter(|&line| outline.section(line) == section) {
        let inst = insts.get(next).filter(|inst| inst.origin.line == line);
        if inst.is_some() && offset >= PRELOAD_ENTRY {
            return (offset == PRELOAD_ENTRY).then_some(next);
        }
        offset += size(outline, line, inst, offset, target)?;
        next += usize::from(inst.is_some());
    }
    None
}

/// How many instructions at a kernel's start work around a fault of gfx125x: a dummy memory access,
/// then `v_nop`.
pub fn prefetch_header(insts: &[Inst], target: Target) -> usize {
    let is_header = |pair: &[Inst]| pair[0].unit() == Unit::Flat && pair[1].is_a(Kind::VectorNop);
    let found = insts.windows(2).take(4).position(is_header);
    found.filter(|_| target.family == Family::Gfx125x).map_or(0, |at| at + 2)
}
