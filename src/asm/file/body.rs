//! Turns the lines of one function into blocks.

use rustc_hash::FxHashSet;

use super::descriptor::Descriptor;
use super::extents::{Extent, UNNAMED};
use super::labels::{LabelId, each_id};
use super::lines::{self, Lines, split_name};
use super::markers::Markers;
use super::outline::{Outline, Role, undefined_label};
use super::position::{self, Positions};
use super::vgpr_msb;
use crate::asm::{Block, Inst, Value};
use crate::diagnostic::{Diagnostic, Line, Message, message};
use crate::isa::{Family, Flags, Kind, Target, Unit, spelling};

/// The most warnings about unknown lines that one file gets.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub struct Body {
    pub blocks: Vec<Block>,
    /// Why it must be left alone.
    pub untouchable: Option<Message>,
    /// A line that reaches some other place by a distance that is not known, so that no code may move.
    pub pins_file: Option<u32>,
    /// It computes such a distance from the program counter.
    pub has_unclear_address: bool,
    /// Labels of other functions that it branches to.
    pub foreign_jumps: Vec<LabelId>,
    /// The lines of labels that must stay right after their instructions.
    pub anchors: Vec<u32>,
}

pub struct BodyReader<'a> {
    pub lines: &'a Lines,
    pub outline: &'a Outline,
    pub markers: &'a Markers,
    pub warnings: &'a mut Vec<Diagnostic>,
    /// The unknown mnemonics that have been warned of.
    pub reported: FxHashSet<String>,
}

/// Parses the instruction on a line.
pub fn parse(lines: &Lines, outline: &Outline, line: u32, target: Target) -> Result<Inst, Diagnostic> {
    Inst::parse(target, &outline.code(lines, line), line).map_err(|error| {
        let mut placed = lines.diagnostic(line, error.said());
        if !outline.resolved.contains_key(&line) {
            placed.column += error.column.saturating_sub(1);
        }
        placed
    })
}

impl BodyReader<'_> {
    pub fn read(
        &mut self,
        extent: &Extent,
        target: Target,
        descriptor: Option<&Descriptor>,
    ) -> Result<Body, Diagnostic> {
        let mut body = Body::default();
        let mut insts = self.instructions(extent, target, &mut body)?;
        let positions = position::freeze_sequences(&mut insts, self.lines, self.outline, target);
        if let Some(line) = positions.unclear.or_else(|| position::adjusted_return(&insts)) {
            body.pins_file.get_or_insert(line);
            body.has_unclear_address = true;
        }
        body.anchors = positions.anchors.iter().map(|&id| self.outline.labels.all[id].line).collect();
        let second_entry = self.second_entry(&insts, extent, target, descriptor, &mut body);
        let header = second_entry.unwrap_or_else(|| position::prefetch_header(&insts, target));
        insts[..header].iter_mut().for_each(|inst| inst.frozen = true);
        let second_entry = second_entry.map(|at| insts[at].origin.line);
        self.cut(insts, extent, &positions, second_entry, &mut body)?;
        if target.family == Family::Gfx125x
            && let Err(reason) = vgpr_msb::apply(&mut body.blocks, self.lines, target)
        {
            body.leave_alone(reason);
        }
        Ok(body)
    }

    fn instructions(
        &mut self,
        extent: &Extent,
        target: Target,
        body: &mut Body,
    ) -> Result<Vec<Inst>, Diagnostic> {
        let (lines, outline) = (self.lines, self.outline);
        let mut insts: Vec<Inst> = Vec::with_capacity(extent.code.len());
        let own_address = &outline.self_referring
            [outline.self_referring.partition_point(|&line| line < extent.code.start)..];
        if let Some(line) = own_address.first().filter(|line| extent.code.contains(line)) {
            body.leave_alone(message![Line::Input(*line), " uses its own address"]);
        }
        for line in extent.code.clone().filter(|&line| outline.section(line) == extent.section) {
            let mut inst = match outline.role(line) {
                Role::Instruction => parse(lines, outline, line, target)?,
                Role::Data { may_jump, .. } => {
                    if may_jump {
                        body.leave_alone(message![
                            "the raw words on ",
                            Line::Input(line),
                            " may be a branch"
                        ]);
                    }
                    Inst::unknown(&lines.code(line), line)
                }
                Role::Positional => {
                    body.leave_alone(message![
                        "the directive on ",
                        Line::Input(line),
                        " depends on its place"
                    ]);
                    continue;
                }
                Role::Align(_) if outline.filled_alignments.contains(&line) => {
                    if self.is_reached(line, insts.last()) {
                        body.leave_alone(message!["it may run the padding of ", Line::Input(line)]);
                    }
                    // The jump before the padding must stay.
                    insts.last_mut().into_iter().for_each(|jump| jump.frozen = true);
                    continue;
                }
                _ => continue,
            };
            if inst.unit() == Unit::Unknown {
                self.note_unknown(line, target, body);
            } else if inst.is_a(Kind::AllocVgpr) {
                body.leave_alone("it allocates VGPRs as it runs");
            } else if inst.may_set_vskip(target) {
                body.leave_alone(message![
                    Line::Input(line),
                    " may set MODE.vskip, which skips vector instructions"
                ]);
            }
            inst.frozen |= self.markers.region(line).is_some() || outline.unresolved.contains(&line);
            insts.push(inst);
        }
        Ok(insts)
    }

    /// Whether control can come to `line`: from the instruction before it, or by a label.
    fn is_reached(&self, line: u32, previous: Option<&Inst>) -> bool {
        previous.is_none_or(|previous| {
            let has_label = !self.outline.labels.defined_in(previous.origin.line + 1..line + 1).is_empty();
            has_label || !previous.is(Flags::NO_FALL_THROUGH)
        })
    }

    fn note_unknown(&mut self, line: u32, target: Target, body: &mut Body) {
        let name = split_name(self.lines.written(line)).0.to_ascii_lowercase();
        if spelling::may_redirect(&name) {
            body.leave_alone(message!["the unknown instruction on ", Line::Input(line), " may be a branch"]);
        }
        if self.reported.len() < MOST_WARNINGS && self.reported.insert(name.clone()) {
            let what = match self.outline.role(line) {
                Role::Instruction => format!("unknown instruction `{name}` on {}", target.name),
                _ => format!("raw `{name}` words in code"),
            };
            self.warnings
                .push(self.lines.diagnostic(line, format!("{what}: kept as a barrier that nothing crosses")));
        }
    }

    fn second_entry(
        &self,
        insts: &[Inst],
        extent: &Extent,
        target: Target,
        descriptor: Option<&Descriptor>,
        body: &mut Body,
    ) -> Option<usize> {
        let has_header = target.has_unified_agprs();
        if !has_header || descriptor.is_some_and(|descriptor| !descriptor.preloads_arguments) {
            return None;
        }
        let entry = position::preload_entry(insts, extent.code.start, extent.section, self.outline, target);
        if descriptor.is_some() {
            if entry.is_none() {
                body.leave_alone("its entry point for preloaded arguments was not found");
            }
            return entry;
        }
        // Without a descriptor, the header shows as a jump over nothing but padding.
        entry.filter(|&entry| {
            let is_padding = |inst: &Inst| inst.is_a(Kind::Nop) || inst.unit() == Unit::Unknown;
            let last = insts[..entry].iter().rposition(|inst| !is_padding(inst));
            let header = &insts[..last.map_or(0, |last| last + 1)];
            header.split_last().is_none_or(|(last, rest)| {
                (last.is(Flags::NO_FALL_THROUGH) || last.is_a(Kind::Trap))
                    && !rest.iter().any(position::ends_block)
            })
        })
    }

    fn cut(
        &self,
        insts: Vec<Inst>,
        extent: &Extent,
        positions: &Positions,
        second_entry: Option<u32>,
        body: &mut Body,
    ) -> Result<(), Diagnostic> {
        let labels = &self.outline.labels;
        let anchors: FxHashSet<LabelId> = positions.anchors.iter().copied().collect();
        let explained: FxHashSet<u32> = positions.explained.iter().copied().collect();
        let mut called = FxHashSet::default();
        let mut jumps = Vec::new();
        for inst in &insts {
            let line = inst.origin.line;
            let jump = positions
                .long_jumps
                .get(&line)
                .copied()
                .map_or_else(|| self.branch_goal(inst, body), |id| Ok(Some(id)))?;
            jumps.extend(jump.map(|id| (line, id)));
        }
        let jumped_to: FxHashSet<LabelId> = jumps.iter().map(|&(_, id)| id).collect();
        for &(line, id) in labels.used_in(extent.code.clone()) {
            let label = &labels.all[id];
            let is_inside =
                extent.holds(label) && (extent.code.start + 1..extent.code.end).contains(&label.line);
            let inst = &insts[insts.partition_point(|inst| inst.origin.line < line).min(insts.len() - 1)];
            if !is_inside || anchors.contains(&id) || inst.is(Flags::BRANCH) || position::is_add_pc(inst) {
                continue;
            }
            if !explained.contains(&line) && !inst.is(Flags::CALL) {
                body.leave_alone(message![
                    Line::Input(line),
                    format!(" takes the address of `{}`", label.name)
                ]);
            }
            if !explained.contains(&line) || !jumped_to.contains(&id) {
                called.insert(id);
            }
        }
        let is_short = |line: &u32| !positions.long_jumps.contains_key(line);
        let foreign = jumps.iter().filter(|(line, id)| {
            !extent.holds(&labels.all[*id])
                && (is_short(line) || !(labels.all[*id].is_function || labels.all[*id].is_alias))
        });
        body.foreign_jumps = foreign.map(|&(_, id)| id).collect();

        let mut blocks = Blocks::starting_at(extent.code.start);
        let (mut insts, mut jumps) = (insts.into_iter().peekable(), jumps.into_iter().peekable());
        let mut ids = each_id(labels.defined_in(extent.code.start..extent.limit))
            .filter(|&id| extent.holds(&labels.all[id]))
            .peekable();
        for line in extent.code.clone() {
            while let Some(id) = ids.next_if(|&id| labels.all[id].line == line) {
                let label = &labels.all[id];
                let is_named_elsewhere = label
                    .users
                    .as_ref()
                    .is_some_and(|users| users.start < extent.code.start || users.end > extent.code.end);
                let is_entry = label.escapes || is_named_elsewhere || called.contains(&id);
                if jumped_to.contains(&id) || (is_entry && line > extent.code.start) {
                    let block = blocks.open(line);
                    block.labels.push(label.name.clone());
                    block.is_entry |= is_entry;
                    block.has_outer_label |=
                        is_entry || (line <= extent.code.start && &*extent.name != UNNAMED);
                }
            }
            if let Role::Align(bytes) = self.outline.role(line)
                && self.outline.section(line) == extent.section
            {
                blocks.open(line).is_aligned |= bytes.is_some_and(|bytes| bytes >= 8);
            }
            if second_entry == Some(line) {
                blocks.open(line).is_entry = true;
            }
            if let Some(inst) = insts.next_if(|inst| inst.origin.line == line) {
                let jump = jumps.next_if(|&(from, _)| from == line);
                blocks.push(inst).jump = jump.map(|(_, id)| labels.all[id].name.clone());
            }
        }
        for label in ids.filter(|id| jumped_to.contains(id)).map(|id| &labels.all[id]) {
            blocks.open(label.line).labels.push(label.name.clone());
        }
        body.blocks = blocks.0;
        body.blocks.iter_mut().for_each(|block| self.note_surroundings(block));
        Ok(())
    }

    /// Notes what a block's lines hold besides instructions, comments, `.loc` and the labels of branches.
    fn note_surroundings(&self, block: &mut Block) {
        for line in block.lines.clone() {
            match (self.lines.kind(line), self.outline.role(line)) {
                (_, Role::Align(_)) => block.alignment_end = Some(line + 1),
                (lines::Kind::Empty | lines::Kind::Instruction, _) | (_, Role::Location) => {}
                _ => block.is_anchored = true,
            }
        }
        let labels = &self.outline.labels;
        block.is_anchored |= labels.all[labels.defined_in(block.lines.clone())].iter().any(|label| {
            !block.labels.contains(&label.name) || block.alignment_end.is_some_and(|end| label.line < end)
        });
    }

    fn branch_goal(&self, inst: &Inst, body: &mut Body) -> Result<Option<LabelId>, Diagnostic> {
        let line = inst.origin.line;
        let is_relative_call = inst.is_a(Kind::RelativeCall);
        if !(inst.is(Flags::BRANCH) || is_relative_call)
            || position::is_setpc(inst)
            || position::is_add_pc(inst)
        {
            return Ok(None);
        }
        if let Some(Value::Text(text)) = inst.operands.last().map(|operand| &operand.value)
            && let (name, "") = split_name(text)
            && crate::asm::expression::integer(name).is_none()
            && self.outline.symbols.line(name).is_none()
            && name != "."
        {
            return match self.outline.labels.find(super::lines::unquoted(name), line) {
                Some(id) => Ok((!is_relative_call).then_some(id)),
                None => Err(undefined_label(self.lines, line, name)),
            };
        }
        body.pins_file.get_or_insert(line);
        Ok(None)
    }
}

impl Body {
    fn leave_alone(&mut self, reason: impl Into<Message>) {
        self.untouchable.get_or_insert(reason.into());
    }
}

/// The blocks so far; there is always one.
struct Blocks(Vec<Block>);

impl Blocks {
    fn starting_at(line: u32) -> Blocks {
        Blocks(vec![Block { is_entry: true, lines: line..line, ..Block::default() }])
    }

    /// A block that covers `line` and has no instruction yet.
    fn open(&mut self, line: u32) -> &mut Block {
        self.last_or_new(line, |block| block.insts.is_empty())
    }

    fn push(&mut self, inst: Inst) -> &mut Block {
        let block =
            self.last_or_new(inst.origin.line, |block| !block.insts.last().is_some_and(position::ends_block));
        block.insts.push(inst);
        block
    }

    fn last_or_new(&mut self, line: u32, is_usable: impl Fn(&Block) -> bool) -> &mut Block {
        if let Some(last) = self.0.last().filter(|last| !is_usable(last)) {
            self.0.push(Block { lines: last.lines.end..line, ..Block::default() });
        }
        let at = self.0.len() - 1;
        self.0[at].lines.end = line + 1;
        &mut self.0[at]
    }
}
