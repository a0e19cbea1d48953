//! Turns a function's new code into the words that take the place of the old.

use rustc_hash::FxHashMap;

use super::routine::Lifted;
use crate::asm::{Counts, Function, Inst, LABEL_PREFIX, OWN_START, Value, evaluate};
use crate::cfg::Cfg;
use crate::container::toolchain::{S_NOP, Words};
use crate::isa::{Flags, Kind, errata};

/// A number that no encoding takes inline, so that it makes room for a distance.
const STAND_IN: u64 = 0x1234_5678;

pub struct Rewritten {
    pub words: Vec<u32>,
    /// The bytes that the words replace; no-ops fill the rest.
    pub(super) room: usize,
    /// The new offset of each local symbol.
    pub(super) labels: Vec<u32>,
    pub(super) used_before: Counts,
    pub(super) used_after: Counts,
}

/// The operand of an instruction that is a distance, and its expression.
fn distance(inst: &Inst) -> Option<(usize, &str)> {
    inst.operands.iter().enumerate().find_map(|(at, operand)| match &operand.value {
        Value::Text(text) if text.contains(LABEL_PREFIX) || inst.is(Flags::BRANCH) => Some((at, &**text)),
        _ => None,
    })
}

/// Whether its distance is a count of words in its own word, and not a literal.
fn is_short_branch(inst: &Inst) -> bool {
    inst.is(Flags::BRANCH | Flags::CALL) && distance(inst).is_some_and(|(_, text)| !text.contains('-'))
}

/// The old code of one function, to look up what has not changed.
pub struct Placer<'a> {
    lifted: &'a Lifted<'a>,
    old: Vec<&'a Inst>,
}

impl<'a> Lifted<'a> {
    pub fn placer(&'a self) -> Placer<'a> {
        Placer { lifted: self, old: self.function().into_iter().flat_map(Function::insts).collect() }
    }
}

impl Placer<'_> {
    /// The words that an instruction had, if it has not changed and they have room for its distance.
    fn kept(&self, inst: &Inst) -> Option<&[u32]> {
        let Lifted { routine, offsets, .. } = self.lifted;
        let at = self.lifted.index(inst.origin.line).filter(|&at| self.old.get(at) == Some(&inst))?;
        let words = &routine.words[offsets[at] as usize / 4..offsets[at + 1] as usize / 4];
        (words.len() > 1 || distance(inst).is_none() || is_short_branch(inst)).then_some(words)
    }

    /// How many bytes too large `new` is.
    pub fn excess(&self, new: &Function) -> usize {
        let bytes = |inst: &Inst| self.kept(inst).map_or(inst.bytes(new.target) as usize, size_of_val);
        new.insts().map(bytes).sum::<usize>().saturating_sub(self.lifted.room)
    }

    /// Drops `s_delay_alu` hints until `new` fits, those outside loops first. False if that is not enough.
    pub fn drop_hints(&self, new: &mut Function) -> bool {
        let (mut excess, target) = (self.excess(new), new.target);
        let mut blocks: Vec<_> = Cfg::new(new).depth.into_iter().zip(&mut new.blocks).collect();
        blocks.sort_by_key(|&(depth, _)| depth);
        for (_, block) in blocks {
            block.insts.retain(|inst| {
                let goes = excess > 0 && !inst.frozen && inst.is_a(Kind::DelayAlu);
                excess = excess.saturating_sub(if goes { inst.bytes(target) as usize } else { 0 });
                !goes
            });
        }
        excess == 0
    }

    /// The instructions of `new` that need encoding, with stand-ins for their distances.
    pub fn changed(&self, new: &Function) -> Vec<Inst> {
        let with_stand_in = |inst: &Inst| {
            let mut plain = inst.clone();
            if let Some((at, _)) = distance(inst) {
                plain.operands[at].value = Value::Bits(if is_short_branch(inst) { 0 } else { STAND_IN });
            }
            plain
        };
        new.insts().filter(|inst| self.kept(inst).is_none()).map(with_stand_in).collect()
    }

    /// `encoded` has the words of [`Placer::changed`]. The error says why the old code must stay.
    pub fn place(&self, new: &Function, encoded: &[Option<Words>]) -> Result<Rewritten, String> {
        let mut padded = Vec::new();
        let (mut words, layout, labels) = loop {
            let (words, layout) = self.lay_out(new, encoded, &padded)?;
            let labels = self.labels(new, &layout);
            match faulty_branch(new, &layout, &labels) {
                Some(at) => padded.push(at),
                None => break (words, layout, labels),
            }
        };
        if 4 * words.len() > self.lifted.room {
            return Err("its new code is larger than its place in the code object".into());
        }
        let mut entries = new.blocks.iter().zip(&layout.blocks).filter(|(block, _)| block.is_entry).skip(1);
        if entries.any(|(block, &(offset, _))| self.old_offset(block.lines.start) != Some(offset)) {
            return Err("its second entry point would move".into());
        }
        for (inst, range) in &layout.insts {
            if let Some((at, text)) = distance(inst) {
                let value = evaluate(text, &|name| labels.get(name).copied());
                let is_wide = inst.spec(&inst.operands[at]).dwords > 1;
                value
                    .and_then(|value| {
                        set_distance(inst, &mut words[range.clone()], range.end, value, is_wide)
                    })
                    .ok_or_else(|| format!("the distance of `{}` no longer fits", inst.form.mnemonic))?;
            }
        }
        let end = 4 * words.len() as u32;
        let moved = |&offset: &u32| self.moved(offset, new, &layout, end);
        Ok(Rewritten {
            labels: self.lifted.routine.labels.iter().map(moved).collect(),
            words,
            room: self.lifted.room,
            used_before: self.lifted.function().map(Counts::used_by).unwrap_or_default(),
            used_after: Counts::used_by(new),
        })
    }

    /// The words of `new` without their distances. A no-op follows each instruction whose place is in `padded`.
    fn lay_out<'b>(
        &self,
        new: &'b Function,
        encoded: &[Option<Words>],
        padded: &[usize],
    ) -> Result<(Vec<u32>, Layout<'b>), String> {
        let (mut words, mut encoded) = (Vec::new(), encoded.iter());
        let mut layout = Layout::default();
        for block in &new.blocks {
            layout.blocks.push((4 * words.len() as u32, layout.insts.len()));
            for inst in &block.insts {
                let (start, is_padded) = (words.len(), padded.contains(&layout.insts.len()));
                let own = self.kept(inst).or_else(|| encoded.next()?.as_deref());
                words.extend(own.ok_or_else(|| format!("llvm-mc refuses `{}`", inst.print(new.target)))?);
                layout.insts.push((inst, start..words.len()));
                words.extend(is_padded.then_some(S_NOP));
            }
        }
        Ok((words, layout))
    }

    fn old_offset(&self, line: u32) -> Option<u32> {
        Some(self.lifted.offsets[self.lifted.index(line)?])
    }

    /// The new offset of each label that a distance names.
    fn labels<'b>(&'b self, new: &'b Function, layout: &Layout) -> FxHashMap<&'b str, i64> {
        let frozen = layout.insts.iter().filter(|(inst, _)| inst.frozen);
        let ends: FxHashMap<u32, i64> =
            frozen.map(|(inst, range)| (inst.origin.line, 4 * range.end as i64)).collect();
        let mut labels = FxHashMap::from_iter([(OWN_START, 0)]);
        // Those that start no block name the function's start, or the end of the instruction that they count from.
        for (line, name) in self.lifted.module.labels() {
            let offset = match self.lifted.index(line) {
                Some(0) => Some(0),
                _ => ends.get(&line.saturating_sub(1)).copied(),
            };
            labels.extend(offset.map(|offset| (name, offset)));
        }
        for (block, &(offset, _)) in new.blocks.iter().zip(&layout.blocks) {
            labels.extend(block.labels.iter().map(|name| (&**name, i64::from(offset))));
        }
        labels
    }

    /// Where a local symbol goes: at the start of a block it stays there, and else it follows its
    /// instruction, or the next that is left of its block.
    fn moved(&self, offset: u32, new: &Function, layout: &Layout, end: u32) -> u32 {
        let index = self.lifted.offsets.binary_search(&offset).unwrap_or(self.old.len());
        let line = Lifted::line(index);
        let Some(at) = new
            .blocks
            .iter()
            .position(|block| block.lines.contains(&line))
            .filter(|_| index < self.old.len())
        else {
            return offset.max(end);
        };
        let (start, first) = layout.blocks[at];
        let (next, last) = layout.blocks.get(at + 1).copied().unwrap_or((end, layout.insts.len()));
        if line <= new.blocks[at].lines.start {
            return start;
        }
        let halves = layout.insts[first..last]
            .iter()
            .flat_map(|(inst, range)| inst.halves().map(|half| (half.origin.line, 4 * range.start as u32)));
        halves.filter(|&(own, _)| own >= line).min().map_or(next, |(_, offset)| offset)
    }
}

#[derive(Default)]
struct Layout<'a> {
    /// Each instruction, and where its words are.
    insts: Vec<(&'a Inst, std::ops::Range<usize>)>,
    /// Each block's offset, and the place in `insts` of its first instruction.
    blocks: Vec<(u32, usize)>,
}

/// The place of a branch whose distance the chip gets wrong. In text the assembler sees to those.
fn faulty_branch(function: &Function, layout: &Layout, labels: &FxHashMap<&str, i64>) -> Option<usize> {
    const FAULTY_WORDS: i64 = 0x3f;
    if !errata::BRANCH_OFFSET_3F.affects(function.target) {
        return None;
    }
    layout.insts.iter().position(|(inst, range)| {
        let goal = distance(inst).and_then(|(_, text)| evaluate(text, &|name| labels.get(name).copied()));
        is_short_branch(inst) && goal.is_some_and(|goal| goal / 4 - range.end as i64 == FAULTY_WORDS)
    })
}

/// `value` is the goal of a short branch, or else the literal. `end` counts the words up to the next instruction.
fn set_distance(inst: &Inst, words: &mut [u32], end: usize, value: i64, is_wide: bool) -> Option<()> {
    match words {
        [word] if is_short_branch(inst) => {
            let offset = i16::try_from(value / 4 - end as i64).ok()?;
            *word = *word & !0xffff | u32::from(offset.cast_unsigned());
        }
        // How a wide operand extends a literal depends on the operation, so only its own sign is safe.
        [_, literal]
            if !is_wide || i32::try_from(value).is_ok_and(|new| (new < 0) == (literal.cast_signed() < 0)) =>
        {
            *literal = value as u32;
        }
        [_, low, high] => (*low, *high) = (value as u32, (value >> 32) as u32),
        _ => return None,
    }
    Some(())
}
