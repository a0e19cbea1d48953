//! Turns webs into cells, and finds which of them occupy their registers where.

use fixedbitset::FixedBitSet;

use super::walk::{Edge, NONE, PINNED, Walk, Web};
use super::{FIXED, Freedom, Group, GroupId, Webs};
use crate::asm::Function;
use crate::cfg::sees_inactive_lanes;
use crate::extract::footprint::{Cell, Footprints, Use};
use crate::isa::{Access, Flags, Reg, RegSet};

/// Gives each web a group, and each of its registers a cell.
struct Cells {
    roots: Vec<Web>,
    group_of: Vec<GroupId>,
    cells: Vec<(GroupId, Reg)>,
    groups: Vec<Group>,
}

impl Cells {
    fn of(&mut self, web: Web, reg: Reg, crosses_blocks: bool) -> Cell {
        let root = self.roots[web as usize];
        if root == PINNED {
            return reg.index() as Cell;
        }
        let id = &mut self.group_of[root as usize];
        if *id == FIXED {
            *id = self.groups.len() as GroupId;
            self.groups.push(Group::default());
        }
        let group = &mut self.groups[*id as usize];
        group.crosses_blocks |= crosses_blocks;
        group.cells.iter().copied().find(|&cell| self.cells[cell as usize].1 == reg).unwrap_or_else(|| {
            group.cells.push(self.cells.len() as Cell);
            self.cells.push((*id, reg));
            self.cells.len() as Cell - 1
        })
    }
}

fn is_movable(cell: Cell) -> bool {
    cell as usize >= Reg::COUNT
}

/// What reaches beyond EXEC. Any other write spares a value that is live in inactive lanes alone.
#[derive(Default)]
struct Reach {
    /// The cells that may not rest.
    restless: FixedBitSet,
    /// A movable write may reach any resting cell, so that none may rest.
    is_everywhere: bool,
    pinned_writes: RegSet,
}

impl Reach {
    fn new(function: &Function, prints: &[Footprints]) -> Reach {
        let mut reach = Reach::default();
        let insts = function.blocks.iter().zip(prints).flat_map(|(block, prints)| {
            block.insts.iter().enumerate().map(move |(index, inst)| (inst, prints.of(index)))
        });
        for (inst, touches) in insts.filter(|(inst, _)| sees_inactive_lanes(inst)) {
            // Such a one may be scheduled across a change of EXEC.
            let ignores_exec = !inst.form.implicit_reads.contains(&function.target.exec());
            for touch in touches.iter().filter(|touch| touch.reg.is_vector()) {
                let writes_further = touch.kind == Use::Write && inst.is(Flags::WRITES_INACTIVE);
                let may_land_anywhere = writes_further && is_movable(touch.cell);
                reach.pinned_writes.extend((writes_further && !may_land_anywhere).then_some(touch.reg));
                // One that reads its result too is live all the way back, and so meets every resting cell.
                reach.is_everywhere |= may_land_anywhere && inst.operands[0].access == Access::Write;
                reach.restless.extend((ignores_exec || may_land_anywhere).then_some(touch.cell as usize));
            }
        }
        reach
    }

    fn is_restless(&self, cell: Cell) -> bool {
        self.is_everywhere || self.restless.contains(cell as usize)
    }
}

pub fn from_webs(function: &Function, freedom: Freedom, walk: Walk) -> Webs {
    let Walk { mut prints, entries, exits, aligned, writes, transitions: changes, roots } = walk;
    let registers = (0..Reg::COUNT).map(|index| (FIXED, Reg::from_index(index))).collect();
    let mut cells =
        Cells { group_of: vec![FIXED; roots.len()], roots, cells: registers, groups: vec![Group::default()] };
    for touch in prints.iter_mut().flat_map(Footprints::all_mut).filter(|touch| freedom.covers(touch.reg)) {
        touch.cell = cells.of(touch.cell, touch.reg, false);
    }
    let mut reach =
        if freedom == Freedom::Scalars { Reach::default() } else { Reach::new(function, &prints) };
    // Lanes that were never written must not come to hold an argument.
    for &(reg, open) in entries.iter().take(1).flatten().filter(|(_, open)| open.inactive != NONE) {
        let cell = cells.of(open.inactive, reg, true);
        reach.restless.extend(is_movable(cell).then_some(cell as usize));
    }
    for (block, at, others) in writes {
        let touch = &mut prints[block].all_mut()[at];
        let inactive = if reach.is_restless(touch.cell) { others.inactive } else { NONE };
        let is_same = |web: Web| web != NONE && cells.of(web, touch.reg, false) == touch.cell;
        touch.starts_range = ![others.active, inactive, others.held].into_iter().any(is_same);
    }

    let mut resting = FixedBitSet::new();
    let mut occupying = |edge: &Edge, crosses_blocks: bool| {
        let mut found = Vec::with_capacity(edge.len());
        for &(reg, open) in edge {
            let mut cell = |web: Web| (web != NONE).then(|| cells.of(web, reg, crosses_blocks));
            found.extend([open.active, open.held].into_iter().filter_map(&mut cell));
            match cell(open.inactive) {
                Some(cell) if reach.is_restless(cell) => found.push(cell),
                cell => resting.extend(cell.map(|cell| cell as usize)),
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    };
    let scalar_entries = entries.iter().filter(|_| freedom == Freedom::Scalars);
    let live_in = scalar_entries.map(|entry| occupying(entry, true)).collect();
    let live_out = exits.iter().map(|exit| occupying(exit, true)).collect();
    let mut transitions = vec![Vec::new(); exits.len()];
    changes
        .iter()
        .for_each(|(block, index, edge)| transitions[*block].push((*index, occupying(edge, false))));

    let Cells { roots, group_of, cells, mut groups } = cells;
    aligned.iter().for_each(|&web| groups[group_of[roots[web as usize] as usize] as usize].aligned = true);
    Webs {
        freedom,
        prints,
        live_in,
        live_out,
        transitions,
        is_always_occupied: (0..cells.len() as Cell).map(|cell| reach.is_restless(cell)).collect(),
        rests: (0..cells.len()).map(|cell| resting.contains(cell)).collect(),
        written_beyond_exec: reach.pinned_writes,
        cells,
        groups,
    }
}
