//! One function of a code object, apart from where it lies and what it is called.

use std::fmt::Write;

use super::kernel::Allocation;
use crate::asm::{
    Block, Function, FunctionKind, Inst, Module, OWN_START, Prefetch, ReadOptions, Value, evaluate,
};
use crate::container::toolchain::{Decoded, Reading, S_NOP, failure};
use crate::diagnostic::{Diagnostic, Message};
use crate::isa::{Flags, Kind, Reg, Regs, Target};

/// The line of a function's first instruction in its text.
const FIRST_LINE: u32 = 4;
const RETURN_ADDRESS: Regs = Regs::new(Reg::sgpr(30), 2);

/// All that the work on a function depends on. Equal routines have equal results.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Routine {
    pub target: Target,
    pub words: Vec<u32>,
    /// The file gives its size; otherwise it reaches to the next function.
    pub(super) is_sized: bool,
    pub(super) allocation: Option<Allocation>,
    /// Where a kernel prefetches past the end of its section: the cache lines, and the bytes that are there.
    pub(super) overreach: Option<(u64, u64)>,
    /// The offsets of the local symbols in it.
    pub(super) labels: Vec<u32>,
    /// Why its bytes must stay.
    pub fixed: Option<String>,
}

/// A routine as a module of one function.
pub struct Lifted<'a> {
    pub module: Module,
    pub(super) routine: &'a Routine,
    /// The offset of each instruction, and then of their end.
    pub(super) offsets: Vec<u32>,
    /// How many bytes its code may take.
    pub(super) room: usize,
}

/// The places outside a function that its code counts on.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// What it calls or takes the address of, as distances from its start.
    pub goals: Vec<i64>,
    /// What it branches to, in whatever state it happens to be.
    pub branches: Vec<i64>,
    /// It may count on any place.
    pub is_unknown: bool,
}

impl Routine {
    /// `code` is its words, decoded.
    pub fn lift(
        &self,
        mut code: Vec<Decoded>,
        name: &str,
        options: &ReadOptions,
    ) -> Result<Lifted<'_>, Diagnostic> {
        let bytes = |code: &[Decoded]| code.iter().map(|inst| 4 * inst.words.len()).sum();
        // Where the file gives no size, the padding that prefetching needs is not the function's.
        let own = code.iter().rposition(|inst| self.is_sized || !is_a(inst, Kind::CodeEnd));
        let room = bytes(&code[..own.map_or(0, |last| last + 1)]);
        trim_padding(&mut code);
        let mut offsets = vec![0];
        let mut text = String::from(".text\n.type f,@function\nf:\n");
        for inst in &code {
            let offset = offsets[offsets.len() - 1];
            write_line(&mut text, inst, offset);
            offsets.push(offset + 4 * inst.words.len() as u32);
        }
        text += ".size f, .-f\n.rodata\n";
        text.extend(self.allocation.map(|allocation| allocation.directives("f", self.target)));
        let options = ReadOptions {
            mcpu: Some(self.target.id()),
            default_wave: Some(self.target.wave),
            wave: options.wave.filter(|&wave| wave == self.target.wave),
            stage: options.stage,
            is_in_place: true,
            ..ReadOptions::default()
        };
        let module = Module::read(&text, &options).map_err(|error| locate(&offsets, name, error))?;
        let mut lifted = Lifted { module, routine: self, offsets, room };
        let reason = self.fixed.clone().or_else(|| lifted.obstacle().map(str::to_owned));
        let offsets = &lifted.offsets;
        for function in &mut lifted.module.functions {
            function.name = name.into();
            function.budget.prefetch = self.overreach.map(|(cache_lines, bytes_present)| Prefetch {
                cache_lines,
                bytes_present,
                line: FIRST_LINE,
            });
            function.untouchable = function.untouchable.take().map(|reason| with_offsets(offsets, &reason));
            reason.iter().for_each(|reason| function.exclude(reason));
            self.allocation.iter().for_each(|allocation| allocation.restrict(function));
        }
        Ok(lifted)
    }
}

fn write_line(text: &mut String, inst: &Decoded, offset: u32) {
    let listed = || inst.words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(", ");
    _ = match &inst.reading {
        Reading::Text(code) => write!(text, "\t{code}"),
        Reading::Barrier => write!(text, "\tundecoded {}", listed()),
        Reading::Unclear => write!(text, "\t.inst {}", listed()),
    };
    _ = write!(text, " // {offset:012X}:");
    inst.words.iter().for_each(|word| _ = write!(text, " {word:08X}"));
    text.push('\n');
}

fn is_a(inst: &Decoded, kind: Kind) -> bool {
    inst.text().is_some_and(|text| kind.starts(text))
}

/// Drops the no-ops that follow a function's last jump.
fn trim_padding(code: &mut Vec<Decoded>) {
    let last = code
        .iter()
        .rposition(|inst| inst.words != [S_NOP] && inst.words != [0] && !is_a(inst, Kind::CodeEnd));
    if let Some(last) = last.filter(|&last| is_a(&code[last], Kind::Leaves)) {
        code.truncate(last + 1);
    }
}

fn offset_of(offsets: &[u32], line: u32) -> Option<u32> {
    offsets[..offsets.len() - 1].get(line.checked_sub(FIRST_LINE)? as usize).copied()
}

/// The message with an offset for each line that it names.
fn with_offsets(offsets: &[u32], message: &Message) -> Message {
    message.with_lines_named(|line| match offset_of(offsets, line.number()) {
        Some(offset) => format!("offset {offset:#x}").into(),
        None => line.into(),
    })
}

fn locate(offsets: &[u32], name: &str, diagnostic: Diagnostic) -> Diagnostic {
    let message = with_offsets(offsets, &diagnostic.said());
    match offset_of(offsets, diagnostic.line) {
        Some(offset) => failure(format!("at {name}+{offset:#x}: {message}")),
        None => failure(message),
    }
}

/// The distance from the function's start that an instruction adds to the program counter, if that leads
/// outside.
fn outside_goal(inst: &Inst) -> Option<i64> {
    let (operand, text) = inst.operands.iter().find_map(|operand| match &operand.value {
        Value::Text(text) if text.contains(OWN_START) => Some((operand, text)),
        _ => None,
    })?;
    let mut goal = evaluate(text, &|_| Some(0))?;
    if let Some(Value::Bits(bias)) = inst.operands.last().map(|last| &last.value) {
        goal = goal.wrapping_add(bias.cast_signed());
    }
    Some(if inst.spec(operand).dwords == 1 { (goal as i32).into() } else { goal })
}

impl Lifted<'_> {
    /// `None` for a symbol that has no whole instruction.
    pub fn function(&self) -> Option<&Function> {
        self.module.functions.first()
    }

    /// The message with the function and offset in place of its line.
    pub fn locate(&self, name: &str, diagnostic: Diagnostic) -> Diagnostic {
        locate(&self.offsets, name, diagnostic)
    }

    /// The offset of the instruction on a line, and the message with offsets for the lines that it names.
    pub fn at_offset(&self, diagnostic: &Diagnostic) -> (u32, String) {
        (
            offset_of(&self.offsets, diagnostic.line).unwrap_or(0),
            with_offsets(&self.offsets, &diagnostic.said()).to_string(),
        )
    }

    /// The place among the instructions of the one on `line`.
    pub(super) fn index(&self, line: u32) -> Option<usize> {
        offset_of(&self.offsets, line).map(|_| (line - FIRST_LINE) as usize)
    }

    pub(super) fn line(index: usize) -> u32 {
        FIRST_LINE + index as u32
    }

    pub fn reach(&self) -> Reach {
        let insts = || self.module.functions.iter().flat_map(Function::insts);
        let (mut goals, mut branches): (Vec<i64>, _) =
            (insts().filter_map(outside_goal).collect(), Vec::new());
        // A branch that stays inside has a label by now.
        for inst in insts().filter(|inst| inst.is(Flags::BRANCH | Flags::CALL) && inst.form.bytes == 4) {
            if let Some(Value::Bits(words)) = inst.operands.last().map(|operand| &operand.value)
                && let Some(offset) = offset_of(&self.offsets, inst.origin.line)
            {
                let list = if inst.is(Flags::CALL) { &mut goals } else { &mut branches };
                list.push(i64::from(offset) + 4 + 4 * i64::from(*words as i16));
            }
        }
        Reach { goals, branches, is_unknown: self.module.has_unclear_address }
    }

    /// What keeps it from being rewritten in place.
    fn obstacle(&self) -> Option<&'static str> {
        let function = self.function()?;
        let side_entries = function.blocks.iter().skip(1).filter(|block| block.is_entry).count();
        let preloads = self.routine.allocation.is_some_and(|allocation| allocation.preloads());
        let end = self.offsets[self.offsets.len() - 1];
        if self.module.functions.len() > 1 || side_entries > usize::from(preloads) {
            Some("it has a second entry point")
        } else if function.blocks.iter().any(|block| jumps_by_table(function, block)) {
            Some("it jumps to a computed address")
        } else if self
            .routine
            .labels
            .iter()
            .any(|label| *label < end && self.offsets.binary_search(label).is_err())
        {
            Some("a symbol points into one of its instructions")
        } else {
            None
        }
    }
}

/// Whether a block ends in a jump that is neither a return nor a tail call. The table behind such a jump
/// holds distances that the file no longer marks.
fn jumps_by_table(function: &Function, block: &Block) -> bool {
    let Some((last, earlier)) = block.insts.split_last() else { return false };
    if !last.is(Flags::NO_FALL_THROUGH) || last.is(Flags::ENDS_PROGRAM) || block.jump.is_some() {
        return false;
    }
    let Some(address) = last.operands.first().and_then(|operand| operand.regs()) else { return true };
    let source = earlier.iter().rfind(|inst| inst.writes().any(|regs| regs.contains(address.first)));
    let is_tail_call = source.and_then(outside_goal).is_some();
    let returns = function.kind == FunctionKind::Callable && address == RETURN_ADDRESS;
    !is_tail_call && !returns
}
