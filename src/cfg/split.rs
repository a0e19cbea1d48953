//! Adds blocks to a function: an exit that many places share, and the splits that branching to it needs.

use std::borrow::Cow;
use std::sync::Arc;

use crate::asm::{Block, BlockId, Function, Inst, Operand, Value};
use crate::isa::{Flags, Op};

/// A local label that neither this function nor, by its line, any other in the file has.
pub fn fresh_label(function: &Function, purpose: &str) -> Arc<str> {
    let mut label = format!(".Lwavesat_{purpose}{}", function.line);
    while function.blocks.iter().flat_map(|block| &block.labels).any(|taken| **taken == label) {
        label.push('_');
    }
    label.into()
}

/// A branch instruction, such as `s_cbranch_scc0`, to `label`.
pub fn branch(function: &Function, op: Op, label: &Arc<str>) -> Inst {
    let target = [Operand::new(Value::Text(label.clone()))];
    Inst::build(function.target, op, &target).expect("every target has the branches")
}

/// Appends the block `label` with `insts`, which must end the program, and ends a block at each branch to
/// it. Code that falls off the function's end jumps over the new block.
pub fn add_shared_exit(function: &mut Function, label: &Arc<str>, insts: Vec<Inst>) {
    let blocks = std::mem::take(&mut function.blocks);
    function.blocks = blocks.into_iter().flat_map(|block| split_at_branches(block, label)).collect();
    let last = function.blocks.last().and_then(|block| block.insts.last());
    let falls_off = !last.is_some_and(|inst| inst.is(Flags::NO_FALL_THROUGH));
    let exit = Block { labels: vec![label.clone()], insts, ..Block::default() };
    if falls_off {
        let end = fresh_label(function, "end");
        let over = vec![branch(function, Op::jump(), &end)];
        let over = Block { insts: over, jump: Some(end.clone()), ..Block::default() };
        function.blocks.extend([over, exit, Block { labels: vec![end], ..Block::default() }]);
    } else {
        function.blocks.push(exit);
    }
}

/// The function with an empty first block, if it starts with the header of a loop.
pub fn with_entry_preheader(function: &Function) -> Cow<'_, Function> {
    let Some(first) = function.blocks.first() else { return Cow::Borrowed(function) };
    let mut jumps = function.blocks.iter().filter_map(|block| block.jump.as_ref());
    if first.has_outer_label || !jumps.any(|label| first.labels.contains(label)) {
        return Cow::Borrowed(function);
    }
    let mut function = function.clone();
    function.blocks[BlockId::FIRST].is_entry = false;
    function.blocks.insert(BlockId::FIRST, Block { is_entry: true, ..Block::default() });
    Cow::Owned(function)
}

/// Undoes [`with_entry_preheader`], if nothing was put there. Returns whether it did.
pub fn without_empty_preheader(function: &mut Function) -> bool {
    let is_empty = function.blocks[BlockId::FIRST].insts.is_empty();
    if is_empty {
        function.blocks.remove(BlockId::FIRST);
        function.blocks[BlockId::FIRST].is_entry = true;
    }
    is_empty
}

/// The first part keeps the block's labels and lines, and the last its own jump.
fn split_at_branches(mut block: Block, label: &Arc<str>) -> Vec<Block> {
    let goes_there = |inst: &Inst| {
        inst.is(Flags::BRANCH) && inst.operands.iter().any(|each| each.value == Value::Text(label.clone()))
    };
    let mut parts = Vec::new();
    while let Some(at) = block.insts.iter().position(goes_there) {
        let rest = Block {
            insts: block.insts.split_off(at + 1),
            jump: block.jump.replace(label.clone()),
            ..Block::default()
        };
        parts.push(std::mem::replace(&mut block, rest));
    }
    if parts.is_empty() || !block.insts.is_empty() {
        parts.push(block);
    }
    parts
}
