//! New registers for live ranges.

mod banks;
mod colour;
mod occupancy;
mod ranges;
mod scalars;
mod webs;

pub use banks::{Banks, Port, Wish};
pub use scalars::{Order, rename_scalars};
pub use webs::{FIXED, Freedom, Webs};

use super::draft::Flow;
use super::footprint::{Cell, Use};
use crate::asm::{Function, Inst, Value};
use crate::isa::{Reg, Regs};
use colour::{Aim, colour};
use ranges::Ranges;

/// Each block's instructions in their present order.
pub fn present_orders(function: &Function) -> Vec<Vec<u32>> {
    function.blocks.iter().map(|block| (0..block.insts.len() as u32).collect()).collect()
}

/// Spreads the live ranges over every register of the budget, so that values stay around for longer,
/// and gives a copy or an addend the register of its result where it can. False if nothing was renamed.
pub fn spread(function: &mut Function, flow: &Flow) -> bool {
    let orders = present_orders(function);
    [Freedom::Everything, Freedom::Locals].into_iter().any(|freedom| {
        let mut webs = Webs::new(function, flow, freedom);
        let mut ranges = Ranges::new(function, &webs, &orders);
        let stand_ins = tie(function, flow, &mut webs, &mut ranges);
        let colouring = colour(function, &webs, &ranges, &mut Banks::new(&webs), Aim::Spread);
        let register = |cell: Cell| colouring.register(&webs, stand_ins[cell as usize]);
        rewrite(function, &webs, freedom, register).contains(&true)
    })
}

/// Renames for the given orders and the pairs' demands. Returns which blocks that worked for; those
/// must now take their order, and the others keep both their order and their registers.
pub fn assign(
    function: &mut Function,
    webs: &Webs,
    orders: &[Vec<u32>],
    banks: &mut Banks,
    freedom: Freedom,
    preferred: u16,
) -> Vec<bool> {
    let ranges = Ranges::new(function, webs, orders);
    let colouring = colour(function, webs, &ranges, banks, Aim::Below(preferred));
    rewrite(function, webs, freedom, |cell| colouring.register(webs, cell))
}

/// The source that is best placed in the instruction's own destination.
fn tied_source(inst: &Inst) -> Option<u8> {
    let plain = inst.modifiers.is_none() && inst.operands.iter().all(|operand| !operand.neg && !operand.abs);
    match inst.op().name() {
        "v_mov_b32" if plain => Some(1),
        "v_fma_f32" | "v_dot2_f32_f16" | "v_dot2_f32_bf16" if plain => Some(3),
        _ => None,
    }
}

/// Merges the cells of results and their [`tied_source`]s, hot blocks first. Returns the cell that now
/// stands for each cell.
fn tie(function: &Function, flow: &Flow, webs: &mut Webs, ranges: &mut Ranges) -> Vec<Cell> {
    let mut stand_ins: Vec<Cell> = (0..webs.cells.len() as Cell).collect();
    let find = |stand_ins: &[Cell], mut cell: Cell| {
        while stand_ins[cell as usize] != cell {
            cell = stand_ins[cell as usize];
        }
        cell
    };
    for block in flow.cfg.hottest_first() {
        for (index, inst) in function.blocks[block].insts.iter().enumerate() {
            let Some(source) = tied_source(inst) else { continue };
            let cell = |operand: u8| {
                let touch = webs.prints[block].of(index).iter().find(|touch| touch.operand == Some(operand));
                touch.filter(|touch| touch.reg.is_vgpr()).map(|touch| find(&stand_ins, touch.cell))
            };
            let (Some(result), Some(source)) = (cell(0), cell(source)) else { continue };
            let is_single = |cell: Cell| webs.groups[webs.group_of(cell) as usize].cells.len() == 1;
            let (into, from) = if is_single(result) { (source, result) } else { (result, source) };
            let (into_group, from_group) = (webs.group_of(into) as usize, webs.group_of(from) as usize);
            let reg = webs.reg_of(into);
            let can_host = into_group != FIXED as usize
                || (function.budget.writable.contains(reg) && ranges.allows(webs, from, reg));
            if into != from && is_single(from) && can_host && ranges.absorb(into, from) {
                stand_ins[from as usize] = into;
                let absorbed = std::mem::take(&mut webs.groups[from_group]);
                webs.groups[into_group].crosses_blocks |= absorbed.crosses_blocks;
            }
        }
    }
    (0..stand_ins.len() as Cell).map(|cell| find(&stand_ins, cell)).collect()
}

/// Puts the new registers into the blocks in which every cell has one. Where ranges cross blocks, that
/// is all of them or none.
fn rewrite(
    function: &mut Function,
    webs: &Webs,
    freedom: Freedom,
    register: impl Fn(Cell) -> Option<Reg>,
) -> Vec<bool> {
    let is_coloured = |block: usize| {
        let mut touches =
            (0..function.blocks[block].insts.len()).flat_map(|index| webs.prints[block].of(index));
        touches.all(|touch| register(touch.cell).is_some())
    };
    let mut coloured: Vec<bool> = (0..function.blocks.len()).map(is_coloured).collect();
    if freedom == Freedom::Everything && coloured.contains(&false) {
        coloured.fill(false);
    }
    for (id, block) in function.blocks.iter_mut().enumerate().filter(|(id, _)| coloured[*id]) {
        for (index, inst) in block.insts.iter_mut().enumerate().filter(|(_, inst)| inst.dual.is_none()) {
            let touches = webs.prints[id].of(index);
            for (at, operand) in inst.operands.iter_mut().enumerate() {
                let named = |touch: &&super::footprint::Touch| {
                    touch.operand == Some(at as u8) && matches!(touch.kind, Use::Read | Use::Write)
                };
                if let (Some(regs), Some(touch)) = (operand.regs(), touches.iter().find(named)) {
                    operand.value =
                        Value::Regs(Regs::new(register(touch.cell).unwrap_or(regs.first), regs.len));
                }
            }
        }
    }
    coloured
}
