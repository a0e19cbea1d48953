//! Live ranges of vector or of scalar registers, across the whole function.
//!
//! A web joins every write with the reads that may see it in some lane. A register has up to three
//! webs at a point: one for its active lanes, one for its inactive lanes, and one while a memory
//! instruction holds it. Webs that share an operand form a group, which moves as one.

mod cells;
mod pins;
mod walk;

use smallvec::SmallVec;

use crate::asm::Function;
use crate::extract::draft::Flow;
use crate::extract::footprint::{Cell, Footprints};
use crate::isa::{Reg, RegSet};

pub type GroupId = u32;
/// The group of the cells that are registers.
pub const FIXED: GroupId = 0;

/// Which live ranges may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    Everything,
    /// Only single registers that live inside one block, so that each block stands alone.
    Locals,
    /// No vector register, but the SGPRs and VCC where an ALU instruction writes them.
    Scalars,
}

impl Freedom {
    /// Whether the register is in the file that gets webs.
    pub fn covers(self, reg: Reg) -> bool {
        if self == Freedom::Scalars { reg <= Reg::VCC_HI } else { reg.is_vector() }
    }
}

/// Cells that keep their distances from each other.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub cells: SmallVec<[Cell; 4]>,
    /// Some tuple in it must start at an even register.
    pub aligned: bool,
    pub crosses_blocks: bool,
}

pub struct Webs {
    pub freedom: Freedom,
    /// Each block's touches, with the cells of the covered registers filled in.
    pub prints: Vec<Footprints>,
    /// The covered cells that occupy their registers at each block's end.
    pub live_out: Vec<Vec<Cell>>,
    /// The same at its start, for [`Freedom::Scalars`] alone.
    pub live_in: Vec<Vec<Cell>>,
    /// For each block, last first: the instructions that change EXEC, and the cells active before each.
    pub transitions: Vec<Vec<(u32, Vec<Cell>)>>,
    /// The cells that occupy a register even while they are live in inactive lanes alone. The others rest
    /// then, and a cell that is live in the active lanes may share their register.
    pub is_always_occupied: Vec<bool>,
    pub rests: Vec<bool>,
    /// The registers in which a pinned write would reach a resting cell.
    pub written_beyond_exec: RegSet,
    /// The group and present register of each cell.
    pub cells: Vec<(GroupId, Reg)>,
    pub groups: Vec<Group>,
}

impl Webs {
    pub fn new(function: &Function, flow: &Flow, freedom: Freedom) -> Webs {
        cells::from_webs(function, freedom, walk::join_webs(function, flow, freedom))
    }

    pub fn group_of(&self, cell: Cell) -> GroupId {
        self.cells[cell as usize].0
    }

    pub fn reg_of(&self, cell: Cell) -> Reg {
        self.cells[cell as usize].1
    }
}
