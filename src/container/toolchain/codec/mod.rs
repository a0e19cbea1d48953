//! Machine code to text and back, one instruction at a time.
//!
//! LLVM's programs do the work, in whichever release is installed. A text is believed only if it encodes to
//! the words that it came from, but for fields that the hardware ignores.

mod format;
mod llvm;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::assembler::Machine;
use super::program::Toolchain;
use crate::asm::{Inst, Value};
use crate::diagnostic::Diagnostic;
use crate::isa::{Family, Reg, Target};

pub const S_NOP: u32 = 0xbf80_0000;
/// Readings are forgotten when there are this many, which take some 50 MB.
const MOST_READINGS: usize = 400_000;

pub type Words = SmallVec<[u32; 4]>;

/// What some words are.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Text(Arc<str>),
    /// One instruction that may touch any register, and then goes on to the next.
    Barrier,
    /// It may jump, change what later instructions mean, or end somewhere else.
    Unclear,
}

/// One instruction.
#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    pub words: &'a [u32],
    pub reading: Reading,
}

impl Decoded<'_> {
    pub fn text(&self) -> Option<&str> {
        match &self.reading {
            Reading::Text(text) => Some(text),
            Reading::Barrier | Reading::Unclear => None,
        }
    }
}

pub struct Codec {
    target: Target,
    machine: Machine,
    toolchain: Toolchain,
    readings: Mutex<FxHashMap<Words, Reading>>,
}

impl Codec {
    /// `None` if the installed LLVM lacks the chip.
    pub fn new(target: Target, toolchain: &Toolchain) -> Result<Option<Codec>, Diagnostic> {
        let names_halves = target.generation() > 10;
        let machine =
            Machine { triple: Machine::HSA, chip: target.name.into(), wave: target.wave, names_halves };
        let codec = Codec { target, machine, toolchain: toolchain.clone(), readings: Mutex::default() };
        Ok(llvm::knows(&codec.machine, toolchain)?.then_some(codec))
    }

    /// The instructions of each stretch of code.
    pub fn decode<'a>(&self, stretches: &[&'a [u32]]) -> Result<Vec<Vec<Decoded<'a>>>, Diagnostic> {
        let mut distinct: IndexSet<&[u32], FxBuildHasher> = IndexSet::default();
        let mut split = Vec::new();
        for &(mut rest) in stretches {
            let mut insts = Vec::new();
            while !rest.is_empty() {
                let Some((words, after)) = rest.split_at_checked(format::length(rest, self.target)) else {
                    insts.push((rest, None));
                    break;
                };
                insts.push((words, Some(distinct.insert_full(words).0)));
                rest = after;
            }
            split.push(insts);
        }
        let readings = self.readings_of(&distinct)?;
        let decoded = |(words, at): (_, Option<usize>)| Decoded {
            words,
            reading: at.map_or(Reading::Unclear, |at| readings[at].clone()),
        };
        Ok(split.into_iter().map(|insts| insts.into_iter().map(decoded).collect()).collect())
    }

    fn remembered(&self) -> MutexGuard<'_, FxHashMap<Words, Reading>> {
        self.readings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn readings_of(&self, all: &IndexSet<&[u32], FxBuildHasher>) -> Result<Vec<Reading>, Diagnostic> {
        let mut readings: Vec<Option<Reading>> = {
            let remembered = self.remembered();
            all.iter().map(|&words| remembered.get(words).cloned()).collect()
        };
        let missing: Vec<usize> = (0..all.len()).filter(|&at| readings[at].is_none()).collect();
        let found = self.read(&missing.iter().map(|&at| all[at]).collect::<Vec<_>>())?;
        let mut remembered = self.remembered();
        if remembered.len() > MOST_READINGS {
            remembered.clear();
        }
        for (at, reading) in missing.into_iter().zip(found) {
            remembered.insert(all[at].into(), reading.clone());
            readings[at] = Some(reading);
        }
        Ok(readings.into_iter().flatten().collect())
    }

    fn disassemble(&self, all: &[&[u32]]) -> Result<Vec<llvm::Listed>, Diagnostic> {
        let mut listed = llvm::disassemble(all, &self.machine, &self.toolchain)?;
        for unused in 1..=2 {
            let missed = (0..all.len()).filter(|&at| listed[at].is_none());
            let (places, cleared): (Vec<usize>, Vec<Words>) = missed
                .filter_map(|at| Some((at, format::with_cleared(all[at], unused, self.target)?)))
                .unzip();
            let cleared: Vec<&[u32]> = cleared.iter().map(|words| &words[..]).collect();
            for (at, found) in
                places.into_iter().zip(llvm::disassemble(&cleared, &self.machine, &self.toolchain)?)
            {
                listed[at] = found;
            }
        }
        Ok(listed)
    }

    fn read(&self, all: &[&[u32]]) -> Result<Vec<Reading>, Diagnostic> {
        let listed = self.disassemble(all)?;
        let mut readings = Vec::with_capacity(all.len());
        let (mut places, mut insts) = (Vec::new(), Vec::new());
        for (at, (words, listed)) in all.iter().zip(&listed).enumerate() {
            readings.push(match listed {
                Some((_, length)) if *length != words.len() => Reading::Unclear,
                // A branch, like all else in this format that matters to other code, decodes with any operand.
                None if format::is_sopp(words[0]) => Reading::Barrier,
                _ if format::is_scalar(words[0]) => Reading::Unclear,
                _ => Reading::Barrier,
            });
            let text = listed.as_ref().filter(|(_, length)| *length == words.len()).map(|(text, _)| text);
            // The last spelling that encodes to the words wins.
            for text in text.cloned().into_iter().chain(text.and_then(|text| with_plain_number(text))) {
                if let Ok(inst) = Inst::parse(self.target, &text, 0) {
                    places.push((at, text));
                    insts.push(inst);
                }
            }
        }
        let encodings = self.encode(&insts)?;
        for (((at, text), inst), encoded) in places.into_iter().zip(&insts).zip(encodings) {
            let Some(encoded) = encoded else { continue };
            let canonical = |words: &[u32]| format::canonical(words, inst, self.target);
            if canonical(&encoded) == canonical(all[at]) {
                readings[at] = Reading::Text(text.into());
            } else if let Some(text) = with_needless_literal(&text, all[at], &encoded) {
                readings[at] = Reading::Text(text.into());
            }
        }
        Ok(readings)
    }

    /// The words of each instruction; `None` for one that the assembler refuses.
    pub fn encode(&self, insts: &[Inst]) -> Result<Vec<Option<Words>>, Diagnostic> {
        let mut distinct: IndexSet<String, FxBuildHasher> = IndexSet::default();
        let mut requests = Vec::with_capacity(insts.len());
        for inst in insts {
            let (text, flipped) = match unshared(inst, self.target) {
                Some((pair, flipped)) => (pair.print(self.target), flipped),
                None => (inst.print(self.target), 0),
            };
            requests.push((distinct.insert_full(text).0, flipped));
        }
        let lines: Vec<&str> = distinct.iter().map(String::as_str).collect();
        let assembled = llvm::assemble(&lines, &self.machine, &self.toolchain)?;
        let finished = |(inst, (at, flipped)): (&Inst, (usize, u32))| {
            let mut words = assembled[at].clone()?;
            if flipped != 0 {
                *words.get_mut(1)? ^= flipped;
            }
            format::fill_ignored(&mut words, inst, self.target);
            Some(words)
        };
        Ok(insts.iter().zip(requests).map(finished).collect())
    }
}

/// On gfx120x one VGPR may feed both halves of a pair, which LLVM 22 refuses. This gives Y the neighbouring
/// register instead, and the bits of the second word that turn it back.
fn unshared(pair: &Inst, target: Target) -> Option<(Inst, u32)> {
    let mut y = pair.dual.clone().filter(|_| target.family == Family::Gfx120x)?;
    let mut flipped = 0;
    for (at, lowest_bit) in [(1, 1 << 0), (2, 1 << 9)] {
        if let Some((ours, theirs)) = y.operands.get_mut(at).zip(pair.operands.get(at))
            && let Some(regs) = ours.regs().filter(|regs| regs.first.is_vgpr() && ours.value == theirs.value)
        {
            ours.value = Value::Regs(Reg::vgpr(regs.first.number() ^ 1).into());
            flipped |= lowest_bit;
        }
    }
    (flipped != 0).then(|| (Inst { dual: Some(y), ..pair.clone() }, flipped))
}

/// The disassembler writes `lit64(0x80000000)` where the number alone would do, and only that has a value
/// for the rules.
fn with_plain_number(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("lit64(")?;
    let (number, after) = rest.split_once(')')?;
    Some([before, number, after].concat())
}

/// A linker puts numbers such as 0 into literals. Many releases list those as if they were inline constants.
fn with_needless_literal(text: &str, words: &[u32], encoded: &[u32]) -> Option<String> {
    let (&[word, literal], &[inline]) = (words, encoded) else { return None };
    let field = [0, 8].into_iter().find(|at| inline | format::LITERAL << at == word)?;
    let is_integer = (-16..=64).contains(&literal.cast_signed());
    let (mnemonic, operands) = text.split_once(' ').filter(|_| format::is_scalar(word) && is_integer)?;
    let mut operands: Vec<String> = operands.split(", ").map(str::to_owned).collect();
    let at = operands.iter().position(|operand| *operand == literal.cast_signed().to_string())?;
    // In a wider operand, the upper bits of a literal are not those of the constant.
    let is_sound = mnemonic.ends_with("32") && (field == 0 || at + 1 == operands.len());
    operands[at] = format!("lit({literal:#x})");
    is_sound.then(|| format!("{mnemonic} {}", operands.join(", ")))
}
