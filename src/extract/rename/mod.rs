//! Registers for variables.

mod banks;
mod colour;
mod occupancy;
mod scalars;

pub use banks::{Banks, Port, Wish};
pub use scalars::{Order, rename_scalars};

use crate::asm::PerBlock;
use crate::ir::{File, Freedom, Function, Group, GroupId, Ranges, VarId};
use colour::Start;
use occupancy::shifted;

/// Pins the free VGPR variables, for the given orders if any and the pairs' demands, below `preferred` if it can.
///
/// Returns which blocks that worked for; those must now take their order. Where variables cross blocks,
/// that is all of them, or else the function is left as it was. Otherwise a block for which it fails gets
/// back the registers that it came with.
pub fn assign(
    function: &mut Function,
    orders: Option<&PerBlock<Vec<u32>>>,
    banks: &mut Banks,
    freedom: Freedom,
    preferred: u16,
) -> Option<PerBlock<bool>> {
    let ranges = Ranges::new(function, File::Vector, orders);
    let is_all_or_nothing = freedom == Freedom::Vectors;
    if is_all_or_nothing && ranges.vgprs_taken(function).into_iter().max() > Some(function.vgpr_budget()) {
        return None;
    }
    let demands = banks.mark();
    let mut shifts = colour::colour(function, &ranges, banks, freedom, preferred, Start::Blank);
    let variables = &function.variables;
    let is_homeless = |(id, group): (GroupId, &Group)| !group.vars.is_empty() && shifts[id].is_none();
    if orders.is_none() && variables.groups.iter_enumerated().any(is_homeless) {
        banks.undo(demands);
        shifts = colour::colour(function, &ranges, banks, freedom, preferred, Start::Names);
    }
    let mut registers: Vec<_> = (0..variables.count()).map(|var| variables.reg(VarId::new(var))).collect();
    let mut coloured = PerBlock::with_capacity(function.blocks.len());
    for block in &function.blocks {
        let touches = block.footprints.iter().flat_map(|footprint| &footprint.touches);
        let free =
            touches.filter(|touch| !touch.var.is_pinned()).map(|it| (it, shifts[variables.group(it.var)]));
        let is_coloured = free.clone().all(|(_, shift)| shift.is_some());
        if !is_coloured && is_all_or_nothing {
            return None;
        }
        for (touch, shift) in free.filter(|_| is_coloured) {
            registers[touch.var.index()] = shifted(touch.reg, shift?);
        }
        coloured.push(is_coloured);
    }
    function.pin(|var| registers[var.index()]);
    Some(coloured)
}
