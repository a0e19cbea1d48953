//! A function as blocks of instructions. Comments, directives and debug labels stay in the [`Module`],
//! which puts them back when it prints.
//!
//! [`Module`]: super::Module

use std::ops::Range;
use std::sync::Arc;

use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

use super::Inst;
use crate::diagnostic::Message;
use crate::isa::{RegSet, Target, Unit};

define_index_type! {
    /// A block's place in [`Function::blocks`].
    pub struct BlockId = u32;
    DEBUG_FORMAT = "{}";
    DISPLAY_FORMAT = "{}";
}

impl BlockId {
    /// The block that the function starts with.
    pub const FIRST: BlockId = BlockId::from_raw_unchecked(0);
}

/// Something for each block of a function.
pub type PerBlock<T> = IndexVec<BlockId, T>;

/// Instructions that run one after another. Only the last may be a branch, a return or `s_endpgm`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    /// The labels at its start that code refers to.
    pub labels: Vec<Arc<str>>,
    pub insts: Vec<Inst>,
    /// The label that its last instruction jumps to, a long branch included.
    pub jump: Option<Arc<str>>,
    /// Control may arrive here from outside the function, as it does at block 0.
    pub is_entry: bool,
    /// Other code may know one of its labels, or one stands on the function's own line. Code above them
    /// would then not run on every way in.
    pub has_outer_label: bool,
    /// A directive puts its start on a multiple of 8 bytes.
    pub is_aligned: bool,
    /// The source lines that it covers; empty for a block that wavesat added.
    pub lines: Range<u32>,
    /// Its lines start with directives for alignment, which end where this line starts.
    pub alignment_end: Option<u32>,
    /// Its lines hold a label or a directive that may count on their place among the other blocks.
    pub is_anchored: bool,
}

/// The kind of shader that some code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// A pixel (fragment) shader.
    Pixel,
    /// A compute kernel.
    Compute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// The hardware starts it, and a descriptor gives its registers: a kernel or a shader.
    Entry,
    /// Other code calls it.
    Callable,
    /// Bare code, with no descriptor and no return.
    Fragment,
}

/// The registers that a rewritten function may write.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Budget {
    /// Writing any of these, where it is dead, costs no occupancy and breaks no caller.
    pub writable: RegSet,
    /// VGPRs that hold nothing on entry.
    pub undefined_at_entry: RegSet,
    /// What the input's descriptor provides, where that can be worked out.
    pub declared: Option<Declared>,
    /// What the input's descriptor has the hardware prefetch.
    pub prefetch: Option<Prefetch>,
}

/// A kernel's `inst_pref_size`, and the code that is there to be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prefetch {
    pub cache_lines: u64,
    /// At least this many bytes follow the kernel's entry in its section.
    pub bytes_present: u64,
    /// The source line of the field.
    pub line: u32,
}

impl Prefetch {
    /// How many of the cache lines that `inst_pref_size` counts hold some of these bytes.
    pub fn lines_in(bytes: u64) -> u64 {
        bytes.div_ceil(128)
    }
}

/// The registers that a descriptor provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared {
    pub vgprs: u16,
    /// Known for an HSA kernel whose AGPRs follow its VGPRs.
    pub agprs: Option<u16>,
    /// Numbered SGPRs; known for an HSA kernel on gfx9.
    pub sgprs: Option<u16>,
    /// False only where the descriptor says that VCC is not used.
    pub vcc: bool,
    /// The line of the VGPR count.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Arc<str>,
    /// The line of its label, or of its first instruction.
    pub line: u32,
    pub target: Target,
    /// False where nothing shows the wave size, so that `target.wave` is only the chip's default.
    pub wave_is_known: bool,
    pub kind: FunctionKind,
    pub stage: Option<Stage>,
    /// In text order; each falls through to the next unless its last instruction says otherwise.
    pub blocks: PerBlock<Block>,
    /// What is live, in every lane, where the code falls off its end.
    pub live_out: RegSet,
    pub budget: Budget,
    /// Why it must be left alone, if so: its control flow is unclear, or the user excluded it.
    pub untouchable: Option<Message>,
    /// No label of the file starts with this.
    pub spare_labels: Arc<str>,
}

impl Function {
    /// Keeps it exactly as it is: not even a pair that breaks an erratum is repaired.
    pub fn exclude(&mut self, reason: impl Into<Message>) {
        self.untouchable = Some(reason.into());
        for inst in self.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            inst.frozen |= inst.dual.is_some();
        }
    }

    /// The same function with other code.
    pub fn with_blocks(&self, blocks: PerBlock<Block>) -> Function {
        let (name, spare_labels) = (self.name.clone(), self.spare_labels.clone());
        let (budget, untouchable) = (self.budget.clone(), self.untouchable.clone());
        Function { name, blocks, budget, untouchable, spare_labels, ..*self }
    }

    /// The same value for each of its blocks.
    pub fn per_block<T: Clone>(&self, value: T) -> PerBlock<T> {
        vec![value; self.blocks.len()].into()
    }

    /// The block that covers a source line, in a function as it was read.
    pub fn block_at(&self, line: u32) -> Option<&Block> {
        let found = self.blocks.get(self.blocks.raw.partition_point(|block| block.lines.end <= line));
        found.filter(|block| block.lines.contains(&line))
    }

    /// Whether the printer can put this rewrite among the lines of `original`: each line must belong to one
    /// block, and each label that the text has must lead the lines of its block.
    pub fn fits_lines_of(&self, original: &Function) -> bool {
        let ranges = |function: &Function| {
            let mut all: Vec<Range<u32>> = function.blocks.iter().map(|block| block.lines.clone()).collect();
            all.retain(|lines| !lines.is_empty());
            all.sort_unstable_by_key(|lines| lines.start);
            all
        };
        let ends = |all: &[Range<u32>]| Some(all.first()?.start..all.last()?.end);
        let (old, new) = (ranges(original), ranges(self));
        let with_lines = original.blocks.iter().filter(|block| !block.lines.is_empty());
        let homes: FxHashMap<&Arc<str>, &Range<u32>> =
            with_lines.flat_map(|block| block.labels.iter().map(|label| (label, &block.lines))).collect();
        let has_own_labels = |block: &Block| {
            let first = old.get(old.partition_point(|lines| lines.end <= block.lines.start));
            let is_own = |label| homes.get(label).is_none_or(|&home| Some(home) == first);
            block.lines.is_empty() || block.labels.iter().all(is_own)
        };
        ends(&old) == ends(&new)
            && new.windows(2).all(|pair| pair[0].end == pair[1].start)
            && self.blocks.iter().all(has_own_labels)
    }

    /// Its first pseudo-op.
    pub fn pseudo_op(&self) -> Option<&Inst> {
        self.insts().find(|inst| inst.unit() == Unit::Pseudo)
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }
}
