//! Cheaper ways to keep EXEC. Each is found on the function as it stands, and all edits are made at the end.
//!
//! No two edits get in each other's way: a new write goes only to a register that is dead there, and no
//! edit reads a register that was.

mod else_mask;
mod loops;
mod narrowing;

use std::cell::{Cell, OnceCell};

use index_vec::index_vec;
use rustc_hash::FxHashSet;

use super::Control;
use crate::asm::{BlockId, Function, Inst, Operand, Origin, PerBlock};
use crate::cfg::{Cfg, LiveScalars, Liveness, MaskFact, MaskId, MaskState, Masks, Scalars};
use crate::isa::{Flags, Logic, MaskWrite, Op, Regs, Target};
use crate::rules::{RuleId, Transform};

/// The search for a mask's readers gives up after this many instructions, which keeps the work linear.
const MOST_SEARCHED: usize = 4096;
/// What belongs to a write of EXEC is looked for this far from it.
const MOST_APART: usize = 256;

/// An instruction's block, and its place there.
type Point = (BlockId, usize);

/// What is known of the function before the edits.
struct Survey<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    masks: &'a Masks,
    live: LiveScalars,
    /// By block, once asked for: EXEC before each instruction and after the last, and what is live after each.
    execs: PerBlock<OnceCell<Vec<MaskId>>>,
    live_after: PerBlock<OnceCell<Vec<Scalars>>>,
    lanes: OnceCell<Liveness>,
    /// Every scalar register that the function touches.
    touched: OnceCell<Scalars>,
    /// Where facts were last asked for. The next question is mostly about a later point of that block.
    last_state: Cell<Option<(Point, MaskState)>>,
}

/// A scalar operation on masks.
#[derive(Clone, Copy)]
struct MaskOp<'a> {
    logic: Logic,
    write: MaskWrite,
    result: Regs,
    sources: &'a [Operand],
}

/// Puts `insts` before the instruction at `point`, or in its place.
struct Edit {
    point: Point,
    replaces: bool,
    insts: Vec<Inst>,
    rule: RuleId,
}

impl Control<'_> {
    pub(super) fn simplify_masks(&mut self, function: &mut Function, cfg: &Cfg) {
        if !function.wave_is_known || !function.insts().any(Inst::writes_exec) {
            return;
        }
        let masks = Masks::new(function, cfg, false);
        let mut live = LiveScalars::new(function, cfg);
        if let Some(rule) = self.engine.transform(Transform::CmpxChain)
            && drop_repeated_saves(function, &masks, &live, rule)
        {
            live = LiveScalars::new(function, cfg);
        }
        let count = function.blocks.len();
        let (execs, live_after) = (index_vec![OnceCell::new(); count], index_vec![OnceCell::new(); count]);
        let survey = Survey {
            function,
            cfg,
            masks: &masks,
            live,
            execs,
            live_after,
            lanes: OnceCell::new(),
            touched: OnceCell::new(),
            last_state: Cell::new(None),
        };
        let (mut edits, headers) = (Vec::new(), cfg.innermost_headers());
        for (block, code) in function.blocks.iter_enumerated() {
            for (at, inst) in code.insts.iter().enumerate() {
                let Some(op) = MaskOp::of(inst, function.target) else { continue };
                let found = match inst.writes_exec() {
                    true => headers[block]
                        .and_then(|header| self.loop_form(&survey, header, (block, at), op))
                        .or_else(|| self.cmpx_chain(&survey, (block, at))),
                    false => self.else_mask(&survey, (block, at), op),
                };
                edits.extend(found.into_iter().flatten());
            }
        }
        edits.sort_by_key(|edit| (edit.point, edit.replaces));
        for Edit { point: (block, at), replaces, mut insts, rule } in edits.into_iter().rev() {
            insts.iter_mut().for_each(|inst| inst.origin.rules.push(rule));
            for old in function.blocks[block].insts.splice(at..at + usize::from(replaces), insts) {
                self.note_removed(&old, rule);
            }
        }
    }
}

/// ```text
/// s_mov_b32 exec_lo, s3                  s_mov_b32 exec_lo, s3
/// v_cmp_lt_f32 vcc_lo, v1, v2      =>    v_cmp_lt_f32 vcc_lo, v1, v2
/// s_and_saveexec_b32 s3, vcc_lo          s_and_b32 exec_lo, exec_lo, vcc_lo
/// ```
/// That gains nothing yet, but lets `v_cmpx` do it all. It comes first, as it makes the earlier save live.
fn drop_repeated_saves(function: &mut Function, masks: &Masks, live: &LiveScalars, rule: RuleId) -> bool {
    let (target, mut has_changed) = (function.target, false);
    let saves = |inst: &Inst| inst.op().mask_logic(target.wave) == Some((Logic::And, MaskWrite::SavesExec));
    for (id, block) in function.blocks.iter_mut_enumerated() {
        if !block.insts.iter().any(saves) {
            continue;
        }
        let (mut state, mut has_compare) = (masks.at_entry(id).clone(), false);
        let live_after = live_after_each(&block.insts, live.at_exit[id]);
        for (inst, live) in block.insts.iter_mut().zip(live_after) {
            if let Some(op) = MaskOp::of(inst, target).filter(|_| has_compare && saves(inst))
                && live.contains_any(op.result)
                && state.fact(op.result.first) == MaskFact::Exactly(state.exec())
                && let operands = [target.exec().into(), target.exec().into(), op.sources[0].clone()]
                && let Some(mut and) =
                    mask_inst(target, Logic::And, MaskWrite::Result, &operands, &inst.origin)
            {
                and.origin.rules.push(rule);
                (*inst, has_changed) = (and, true);
            }
            has_compare = (has_compare || inst.is(Flags::COMPARE)) && !inst.writes_exec();
            masks.step(&mut state, inst);
        }
    }
    has_changed
}

fn touched_by(inst: &Inst) -> Scalars {
    Scalars::read_by(inst) | Scalars::of(inst.writes())
}

fn live_after_each(insts: &[Inst], at_exit: Scalars) -> Vec<Scalars> {
    let backwards =
        insts.iter().rev().scan(at_exit, |live, inst| Some(std::mem::replace(live, live.before(inst))));
    let mut live: Vec<Scalars> = backwards.collect();
    live.reverse();
    live
}

fn mask_inst(
    target: Target,
    logic: Logic,
    write: MaskWrite,
    operands: &[Operand],
    origin: &Origin,
) -> Option<Inst> {
    let inst = Inst::build(target, Op::of_mask_logic(logic, write, target.wave)?, operands)?;
    Some(Inst { origin: origin.clone(), ..inst })
}

/// `s_mov_b32 to, exec_lo`.
fn saving_exec(target: Target, to: Regs, origin: &Origin) -> Option<Inst> {
    mask_inst(target, Logic::Move, MaskWrite::Result, &[to.into(), target.exec().into()], origin)
}

impl<'a> MaskOp<'a> {
    fn of(inst: &'a Inst, target: Target) -> Option<MaskOp<'a>> {
        let (logic, write) =
            inst.op().mask_logic(target.wave).filter(|_| inst.is(Flags::PURE) && !inst.frozen)?;
        let (result, sources) = inst.operands.split_first()?;
        Some(MaskOp { logic, write, result: result.regs()?, sources })
    }

    /// Its other source, if it is the plain `logic` of `regs` and that. `regs` comes first where order matters.
    fn beside(&self, logic: Logic, regs: Regs) -> Option<&'a Operand> {
        match self.sources {
            _ if (self.logic, self.write) != (logic, MaskWrite::Result) => None,
            [first, other] if first.regs() == Some(regs) => Some(other),
            [other, second] if second.regs() == Some(regs) && logic != Logic::AndNot => Some(other),
            _ => None,
        }
    }

    fn combines(&self, logic: Logic, first: Regs, second: Regs) -> bool {
        self.beside(logic, first).and_then(Operand::regs) == Some(second)
    }
}

impl Edit {
    fn replacing(point: Point, insts: Vec<Inst>, rule: RuleId) -> Edit {
        Edit { point, replaces: true, insts, rule }
    }
}

impl<'a> Survey<'a> {
    fn insts(&self, block: BlockId) -> &'a [Inst] {
        &self.function.blocks[block].insts
    }

    fn op(&self, (block, at): Point) -> Option<MaskOp<'a>> {
        MaskOp::of(&self.insts(block)[at], self.function.target)
    }

    /// EXEC before the instruction, or at the end of the block.
    fn exec(&self, (block, at): Point) -> MaskId {
        self.execs[block].get_or_init(|| self.masks.exec_through(block, self.insts(block).iter()))[at]
    }

    /// What is known of a mask before the instruction, or at the end of the block.
    fn fact(&self, (block, at): Point, regs: Regs) -> MaskFact {
        let earlier = self.last_state.take().filter(|&((last, from), _)| last == block && from <= at);
        let ((_, from), mut state) =
            earlier.unwrap_or_else(|| ((block, 0), self.masks.at_entry(block).clone()));
        self.insts(block)[from..at].iter().for_each(|inst| self.masks.step(&mut state, inst));
        let fact = state.fact(regs.first);
        self.last_state.set(Some(((block, at), state)));
        fact
    }

    fn live_after(&self, (block, at): Point) -> Scalars {
        self.live_after[block].get_or_init(|| live_after_each(self.insts(block), self.live.at_exit[block]))
            [at]
    }

    /// The instructions that may read what `regs` holds after `point`. `None` if they are not all known.
    fn readers(&self, (block, at): Point, regs: Regs) -> Option<Vec<Point>> {
        let (wanted, mut left) = (Scalars::of([regs]), MOST_SEARCHED);
        let (mut readers, mut work, mut seen) = (Vec::new(), vec![(block, at + 1)], FxHashSet::default());
        'blocks: while let Some((block, from)) = work.pop() {
            left = left.checked_sub(1)?;
            for (at, inst) in self.insts(block).iter().enumerate().skip(from) {
                left = left.checked_sub(1)?;
                readers.extend(Scalars::read_by(inst).meets(wanted).then_some((block, at)));
                if wanted - Scalars::of(inst.writes()) == Scalars::default() {
                    continue 'blocks;
                }
            }
            if self.cfg.exits[block].is_some() && self.live.at_exit[block].meets(wanted) {
                return None;
            }
            let succs = self.cfg.succs[block].iter().filter(|&&next| self.live.at_entry[next].meets(wanted));
            work.extend(succs.filter(|&&next| seen.insert(next)).map(|&next| (next, 0)));
        }
        Some(readers)
    }
}
