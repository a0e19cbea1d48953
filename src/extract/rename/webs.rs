//! Live ranges of vector or of scalar registers, across the whole function.
//!
//! A web joins every write with the reads that may see it in some lane. A register has up to three
//! webs at a point: one for its active lanes, one for its inactive lanes, and one while a memory
//! instruction holds it. Webs that share an operand form a group, which moves as one.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::tied_source;
use crate::asm::{BlockId, Function, Inst};
use crate::cfg::{MaskId, Needs, may_touch_any_register, sees_inactive_lanes};
use crate::extract::draft::Flow;
use crate::extract::footprint::{Cell, Footprints, Touch, Use};
use crate::isa::{Access, Family, Flags, Reg, RegSet, Target, Unit};

type Web = u32;
/// The web of everything that keeps its register.
const PINNED: Web = 0;
const NONE: Web = Web::MAX;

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

/// The webs of one register at one point.
#[derive(Clone, Copy)]
struct Open {
    active: Web,
    inactive: Web,
    held: Web,
}

const CLOSED: Open = Open { active: NONE, inactive: NONE, held: NONE };

impl Open {
    fn webs(self) -> [Web; 3] {
        [self.active, self.inactive, self.held]
    }
}

/// Whether an instruction has rules about its registers that renaming does not model.
fn pins_operands(target: Target, inst: &Inst) -> bool {
    // On CDNA a 64-bit shift's amount, a GWS operand and an image address have rules of their own.
    let cdna = target.generation() == 9 && target.family != Family::Gfx900;
    let name = inst.op().name();
    let shifts_by_vgpr = || {
        matches!(name, "v_lshlrev_b64" | "v_lshrrev_b64" | "v_ashrrev_i64")
            && inst.operands[1].regs().is_some_and(|amount| amount.first.is_vector())
    };
    inst.frozen
        || inst.dual.is_some()
        || inst.is(Flags::MATRIX)
        || (cdna
            && (inst.is(Flags::IMAGE)
                || (inst.unit() == Unit::Ds && name.contains("gws"))
                || shifts_by_vgpr()))
}

/// Whether a scalar register must stay because of this one use.
fn pins_scalar(target: Target, inst: &Inst, touch: &Touch) -> bool {
    let is_alu = matches!(inst.unit(), Unit::Valu | Unit::Salu);
    match touch.kind {
        _ if touch.operand.is_none() => true,
        // A replay reads an address again, so no load near it may land there.
        Use::Read => !is_alu && (target.xnack || inst.unit() == Unit::Control),
        _ => !is_alu,
    }
}

struct Builder<'a> {
    function: &'a Function,
    flow: &'a Flow<'a>,
    freedom: Freedom,
    /// The covered registers that the function names or may be given.
    universe: RegSet,
    parent: Vec<Web>,
    open: Vec<Open>,
    aligned: Vec<Web>,
    /// For each write: its block, its touch, and the register's other webs just before it.
    writes: Vec<(BlockId, usize, Open)>,
    /// For each change of EXEC: its block, its instruction, and the webs before it.
    transitions: Vec<(BlockId, u32, Edge)>,
}

impl Webs {
    pub fn new(function: &Function, flow: &Flow, freedom: Freedom) -> Webs {
        let mut universe = function.budget.writable;
        universe.extend(function.insts().flat_map(|inst| inst.reads().chain(inst.writes())));
        let universe = universe.iter().filter(|&reg| freedom.covers(reg)).collect();
        let open = vec![CLOSED; Reg::COUNT];
        let (aligned, writes, transitions) = Default::default();
        let mut builder = Builder {
            function,
            flow,
            freedom,
            universe,
            parent: vec![PINNED],
            open,
            aligned,
            writes,
            transitions,
        };
        let (mut prints, mut entries, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        for block in 0..function.blocks.len() {
            prints.push(flow.footprints(function, block));
            let (entry, exit) = builder.walk(block, &mut prints[block]);
            entries.push(entry);
            exits.push(exit);
        }
        builder.join_edges(&entries, &exits);
        if freedom == Freedom::Locals {
            builder.pin_all_but_locals(&mut prints, entries.iter().chain(&exits).flatten());
        }
        builder.into_cells(prints, &entries, &exits)
    }

    pub fn group_of(&self, cell: Cell) -> GroupId {
        self.cells[cell as usize].0
    }

    pub fn reg_of(&self, cell: Cell) -> Reg {
        self.cells[cell as usize].1
    }
}

type Edge = Vec<(Reg, Open)>;

impl Builder<'_> {
    fn fresh(&mut self, reg: Reg) -> Web {
        let is_high_vcc = reg == Reg::VCC_HI && self.function.target.vcc().len == 1;
        if reg.is_agpr() || is_high_vcc || !self.function.budget.writable.contains(reg) {
            return PINNED;
        }
        self.parent.push(self.parent.len() as Web);
        self.parent.len() as Web - 1
    }

    fn find(&mut self, mut web: Web) -> Web {
        while self.parent[web as usize] != web {
            let grandparent = self.parent[self.parent[web as usize] as usize];
            self.parent[web as usize] = grandparent;
            web = grandparent;
        }
        web
    }

    /// Joins two webs, of which either may be absent.
    fn join(&mut self, a: Web, b: Web) -> Web {
        if a == NONE || b == NONE {
            return a.min(b);
        }
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    fn or_fresh(&mut self, web: Web, reg: Reg) -> Web {
        if web == NONE { self.fresh(reg) } else { web }
    }

    fn open_webs(&self) -> Edge {
        let open = self.universe.iter().map(|reg| (reg, self.open[reg.index()]));
        open.filter(|(_, open)| open.webs() != CLOSED.webs()).collect()
    }

    /// Goes through a block backwards. Leaves a web in each covered touch's `cell`, and returns the
    /// webs that are open at the block's entry and at its exit.
    fn walk(&mut self, block: BlockId, prints: &mut Footprints) -> (Edge, Edge) {
        let (function, flow, universe) = (self.function, self.flow, self.universe);
        let mut needs = flow.needs_at_exit(function, block);
        let inactive = needs.inactive();
        for reg in universe.iter() {
            let [active, inactive, held] = [needs.active(), &inactive, &prints.held_at_exit]
                .map(|live| if live.contains(reg) { self.fresh(reg) } else { NONE });
            self.open[reg.index()] = Open { active, inactive, held };
        }
        let exit = self.open_webs();
        let (execs, has_lanes) = (flow.liveness.execs(block), self.freedom != Freedom::Scalars);
        for (index, inst) in function.blocks[block].insts.iter().enumerate().rev() {
            if has_lanes {
                if execs[index] != execs[index + 1] {
                    self.change_exec(&needs, execs[index], execs[index + 1]);
                    self.transitions.push((block, index as u32, self.open_webs()));
                }
                needs.step_back(&flow.masks, inst, execs[index]);
            }
            let has_inactive_lanes = has_lanes && execs[index] != MaskId::ALL;
            self.touch(block, index, inst, has_inactive_lanes, prints);
            for reg in may_touch_any_register(inst).then(|| universe.iter()).into_iter().flatten() {
                let open = self.open[reg.index()];
                open.webs().into_iter().for_each(|web| _ = self.join(web, PINNED));
                let inactive = if has_inactive_lanes { PINNED } else { NONE };
                self.open[reg.index()] = Open { active: PINNED, inactive, ..open };
            }
        }
        (self.open_webs(), exit)
    }

    /// Follows [`Needs::change_exec`]: the webs of the rings that merge become one.
    fn change_exec(&mut self, needs: &Needs, before: MaskId, after: MaskId) {
        let masks = &self.flow.masks;
        let shared = masks.depth(masks.common(before, after));
        let (outer, merging) = (needs.inactive_in(0..shared), needs.inactive_in(shared..usize::MAX));
        let spreads = masks.depth(before) > shared;
        for reg in { self.universe }.iter() {
            let open = self.open[reg.index()];
            let active = self.join(open.active, if merging.contains(reg) { open.inactive } else { NONE });
            let kept = if outer.contains(reg) { open.inactive } else { NONE };
            let inactive = self.join(kept, if spreads { active } else { NONE });
            self.open[reg.index()] = Open { active, inactive, ..open };
        }
    }

    fn touch(&mut self, block: BlockId, index: usize, inst: &Inst, partial: bool, prints: &mut Footprints) {
        let (target, freedom) = (self.function.target, self.freedom);
        let (first, touches) = (prints.span(index).start, prints.of_mut(index));
        let is_scalar = freedom == Freedom::Scalars;
        let pinned = pins_operands(target, inst);
        let first_write = self.writes.len();
        for (at, touch) in touches.iter_mut().enumerate().rev().filter(|(_, touch)| freedom.covers(touch.reg))
        {
            let (reg, mut open) = (touch.reg, self.open[touch.reg.index()]);
            touch.cell = match touch.kind {
                Use::Acquire | Use::Land | Use::Release => {
                    open.held = self.or_fresh(open.held, reg);
                    open.held
                }
                Use::Write => {
                    let mut web = self.or_fresh(open.active, reg);
                    if inst.is(Flags::WRITES_INACTIVE) && !is_scalar {
                        web = self.join(web, open.inactive);
                    } else {
                        open.active = NONE;
                    }
                    self.writes.push((block, first + at, open));
                    web
                }
                Use::Read => {
                    open.active = self.or_fresh(open.active, reg);
                    if partial && sees_inactive_lanes(inst) {
                        open.inactive = self.join(open.inactive, open.active);
                    }
                    open.active
                }
            };
            self.join(touch.cell, open.held);
            if pinned || (is_scalar && pins_scalar(target, inst, touch)) {
                self.join(touch.cell, PINNED);
            }
            self.open[reg.index()] = open;
        }
        let covered = || touches.iter().filter(|touch| freedom.covers(touch.reg));
        for touch in covered().filter(|touch| touch.kind == Use::Acquire) {
            self.open[touch.reg.index()].held = NONE;
            let writes = self.writes[first_write..].iter_mut();
            writes
                .filter(|(_, at, _)| touches[at - first].reg == touch.reg)
                .for_each(|write| write.2.held = NONE);
        }
        for (at, operand) in inst.operands.iter().enumerate() {
            let Some(regs) = operand.regs().filter(|regs| freedom.covers(regs.first)) else { continue };
            // A source that is already tied to the result stays so.
            let tied = tied_source(inst)
                .filter(|&source| at == 0 && inst.operands[usize::from(source)].regs() == Some(regs));
            let members = covered()
                .filter(|touch| touch.operand.is_some_and(|own| own == at as u8 || Some(own) == tied));
            let web = members.fold(NONE, |web, touch| self.join(web, touch.cell));
            if target.alignment(regs.first, regs.len) > 1 {
                self.aligned.push(web);
            }
        }
    }

    fn join_edges(&mut self, entries: &[Edge], exits: &[Edge]) {
        let (cfg, undefined) = (self.flow.cfg, self.function.budget.undefined_at_entry);
        for (block, exit) in exits.iter().enumerate() {
            self.open.fill(CLOSED);
            exit.iter().for_each(|&(reg, open)| self.open[reg.index()] = open);
            for &(reg, next) in cfg.succs[block].iter().flat_map(|&next| &entries[next]) {
                for (a, b) in self.open[reg.index()].webs().into_iter().zip(next.webs()) {
                    self.join(a, b);
                }
            }
            let leaving =
                exit.iter().filter(|_| cfg.exits[block].is_some_and(|how| how != crate::cfg::Exit::End));
            let entering = entries[block].iter().filter(|_| cfg.is_root[block]);
            for (_, open) in leaving.chain(entering.filter(|(reg, _)| block > 0 || !undefined.contains(*reg)))
            {
                open.webs().into_iter().for_each(|web| _ = self.join(web, PINNED));
            }
        }
    }

    fn pin_all_but_locals<'e>(
        &mut self,
        prints: &mut [Footprints],
        edges: impl Iterator<Item = &'e (Reg, Open)>,
    ) {
        edges.flat_map(|(_, open)| open.webs()).for_each(|web| _ = self.join(web, PINNED));
        let freedom = self.freedom;
        let mut regs: Vec<Option<Reg>> = vec![None; self.parent.len()];
        for touch in prints.iter_mut().flat_map(Footprints::all_mut).filter(|touch| freedom.covers(touch.reg))
        {
            let web = self.find(touch.cell);
            if *regs[web as usize].get_or_insert(touch.reg) != touch.reg {
                self.join(web, PINNED);
            }
        }
    }

    fn into_cells(mut self, mut prints: Vec<Footprints>, entries: &[Edge], exits: &[Edge]) -> Webs {
        let freedom = self.freedom;
        let roots: Vec<Web> = (0..self.parent.len() as Web).map(|web| self.find(web)).collect();
        let mut cells: Vec<_> = (0..Reg::COUNT).map(|index| (FIXED, Reg::from_index(index))).collect();
        let mut groups = vec![Group::default()];
        let mut group_of = vec![FIXED; roots.len()];

        let mut cell_of = |web: Web, reg: Reg, crosses_blocks: bool| {
            let root = roots[web as usize];
            if root == PINNED {
                return reg.index() as Cell;
            }
            let group = &mut group_of[root as usize];
            if *group == FIXED {
                *group = groups.len() as GroupId;
                groups.push(Group::default());
            }
            let members = &mut groups[*group as usize];
            members.crosses_blocks |= crosses_blocks;
            members.cells.iter().copied().find(|&cell| cells[cell as usize].1 == reg).unwrap_or_else(|| {
                members.cells.push(cells.len() as Cell);
                cells.push((*group, reg));
                cells.len() as Cell - 1
            })
        };
        for touch in prints.iter_mut().flat_map(Footprints::all_mut).filter(|touch| freedom.covers(touch.reg))
        {
            touch.cell = cell_of(touch.cell, touch.reg, false);
        }
        let (mut crosses_lanes, mut written_beyond_exec, mut all_cross) =
            (FixedBitSet::new(), RegSet::default(), false);
        if freedom != Freedom::Scalars {
            let exec = self.function.target.exec();
            let insts = self.function.blocks.iter().zip(&prints).flat_map(|(block, prints)| {
                block.insts.iter().enumerate().map(move |(index, inst)| (inst, prints.of(index)))
            });
            for (inst, touches) in insts.filter(|(inst, _)| sees_inactive_lanes(inst)) {
                let ignores_exec = !inst.form.implicit_reads.contains(&exec);
                for touch in touches.iter().filter(|touch| touch.reg.is_vector()) {
                    let reaches_further = touch.kind == Use::Write && inst.is(Flags::WRITES_INACTIVE);
                    if reaches_further && (touch.cell as usize) < Reg::COUNT {
                        written_beyond_exec.insert(touch.reg);
                    }
                    let is_loose = reaches_further && touch.cell as usize >= Reg::COUNT;
                    all_cross |= is_loose && inst.operands[0].access == Access::Write;
                    if ignores_exec || is_loose {
                        crosses_lanes.grow_and_insert(touch.cell as usize);
                    }
                }
            }
            // What was never written must not come to hold an argument.
            for &(reg, open) in entries.iter().take(1).flatten().filter(|(_, open)| open.inactive != NONE) {
                let cell = cell_of(open.inactive, reg, true) as usize;
                crosses_lanes.extend((cell >= Reg::COUNT).then_some(cell));
            }
        }
        let mut resting = FixedBitSet::new();
        let is_crossing = |cell: Cell| all_cross || crosses_lanes.contains(cell as usize);
        for &(block, at, others) in &self.writes {
            let touch = &mut prints[block].all_mut()[at];
            let inactive = if is_crossing(touch.cell) { others.inactive } else { NONE };
            let is_same = |web: Web| web != NONE && cell_of(web, touch.reg, false) == touch.cell;
            touch.starts_range = ![others.active, inactive, others.held].into_iter().any(is_same);
        }
        let mut occupying = |edge: &Edge, crosses_blocks: bool| {
            let mut cells = Vec::with_capacity(edge.len());
            for &(reg, open) in edge {
                for (at, web) in open.webs().into_iter().enumerate().filter(|&(_, web)| web != NONE) {
                    let cell = cell_of(web, reg, crosses_blocks);
                    if at != 1 || is_crossing(cell) {
                        cells.push(cell);
                    } else {
                        resting.grow_and_insert(cell as usize);
                    }
                }
            }
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let scalar_entries = entries.iter().filter(|_| freedom == Freedom::Scalars);
        let live_in = scalar_entries.map(|entry| occupying(entry, true)).collect();
        let live_out = exits.iter().map(|exit| occupying(exit, true)).collect();
        let mut transitions = vec![Vec::new(); exits.len()];
        for (block, index, edge) in &self.transitions {
            transitions[*block].push((*index, occupying(edge, false)));
        }
        let is_always_occupied = (0..cells.len() as Cell).map(is_crossing).collect();
        let rests = (0..cells.len()).map(|cell| resting.contains(cell)).collect();
        self.aligned
            .iter()
            .for_each(|&web| groups[group_of[roots[web as usize] as usize] as usize].aligned = true);
        Webs {
            freedom,
            prints,
            live_in,
            live_out,
            transitions,
            is_always_occupied,
            rests,
            written_beyond_exec,
            cells,
            groups,
        }
    }
}
