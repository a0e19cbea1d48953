//! Splits registers into free variables.
//!
//! A web joins every write with the reads that may see it in some lane, and with its neighbours in a tuple.
//! A register has up to three webs at a point: one for its active lanes, one for its inactive lanes, and
//! one while a memory instruction holds it. They are joined backwards through each block, and then along
//! the edges. Each register of a web that is not pinned becomes a variable.

use index_vec::{IndexVec, define_index_type, index_vec};
use rustc_hash::FxHashMap;

use super::coalesce::tied_source;
use super::pins::{pins_operands, pins_scalar};
use super::{File, Footprint, Function, Live, Use, VarId};
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::{Exit, MaskId, may_touch_any_register, sees_inactive_lanes};
use crate::isa::{Access, Flags, Reg};

/// Which live ranges may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    Vectors,
    /// Only single VGPRs that live inside one block, so that each block stands alone.
    LocalVectors,
    /// The SGPRs and VCC, where an ALU instruction writes them.
    Scalars,
}

impl Freedom {
    fn file(self) -> File {
        if self == Freedom::Scalars { File::Scalar } else { File::Vector }
    }
}

define_index_type! {
    struct Web = u32;
}

/// The web of everything that keeps its register.
const PINNED: Web = Web::from_raw_unchecked(0);
const NONE: Web = Web::from_raw_unchecked(u32::MAX);

/// The webs of one register at one point.
#[derive(Clone, Copy, PartialEq, Eq)]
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

/// The webs that are open at a block's entry or exit, in the order of their registers.
type Edge = Vec<(Reg, Open)>;

struct Walker<'a> {
    function: &'a Function<'a>,
    file: File,
    /// The registers of the file that the function names or may be given.
    universe: &'a [Reg],
    parent: IndexVec<Web, Web>,
    open: Vec<Open>,
    /// The web of each touch of the file, from the function's last to its first.
    touched: Vec<(Web, Reg)>,
}

impl Function<'_> {
    /// Frees what may move. All variables of that file must be pinned.
    pub fn split(&mut self, freedom: Freedom) {
        let file = freedom.file();
        let universe = &self.universe.iter().filter(|&reg| file.has(reg)).collect::<Vec<_>>();
        let (parent, open) = (index_vec![PINNED], vec![CLOSED; Reg::COUNT]);
        let mut walker = Walker { function: self, file, universe, parent, open, touched: Vec::new() };
        let mut live = Live::new(self);
        let mut edges: PerBlock<_> =
            self.blocks.indices().rev().map(|it| walker.walk(it, &mut live)).collect();
        edges.reverse();
        walker.join_edges(&edges);
        if freedom == Freedom::LocalVectors {
            walker.pin_all_but_locals(&edges);
        }
        let roots: IndexVec<Web, Web> = walker.parent.indices().map(|web| walker.find(web)).collect();

        let mut touched = walker.touched;
        let mut vars = FxHashMap::with_capacity_and_hasher(touched.len() / 2, Default::default());
        let mut var_of = |web: Web, reg: Reg| match roots[web] {
            root if root == PINNED => VarId::of(reg),
            root => *vars.entry((root, reg)).or_insert_with(|| self.variables.add(reg)),
        };
        for (block, [entry, exit]) in self.blocks.iter_mut().zip(&edges) {
            let touches = block.footprints.iter_mut().flat_map(|footprint| &mut footprint.touches);
            for touch in touches.filter(|touch| file.has(touch.reg)) {
                let (web, reg) = touched.pop().expect("the walk has met each touch");
                touch.var = var_of(web, reg);
            }
            let open_at = |edge: &Edge, var: VarId| {
                let at = edge.binary_search_by_key(&var, |&(reg, _)| VarId::of(reg));
                at.ok().map(|at| edge[at])
            };
            for var in &mut block.held_at_exit {
                *var = open_at(exit, *var).map_or(*var, |(reg, open)| var_of(open.held, reg));
            }
            for (var, lanes) in std::mem::take(&mut block.live_in) {
                let Some((reg, open)) = open_at(entry, var) else {
                    block.live_in.push((var, lanes));
                    continue;
                };
                let parts = [open.active, open.inactive].into_iter().zip(lanes.parts());
                let parts = parts.filter(|&(web, lanes)| web != NONE && lanes.any());
                block.live_in.extend(parts.map(|(web, lanes)| (var_of(web, reg), lanes)));
            }
        }
        self.find_groups(file);
    }
}

impl Walker<'_> {
    fn fresh(&mut self, reg: Reg) -> Web {
        let code = &self.function.code;
        let is_high_vcc = reg == Reg::VCC_HI && code.target.vcc().len == 1;
        if reg.is_agpr() || is_high_vcc || !code.budget.writable.contains(reg) {
            return PINNED;
        }
        self.parent.push(self.parent.next_idx())
    }

    fn find(&mut self, mut web: Web) -> Web {
        while self.parent[web] != web {
            let grandparent = self.parent[self.parent[web]];
            self.parent[web] = grandparent;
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
        self.parent[a.max(b)] = a.min(b);
        a.min(b)
    }

    fn pin(&mut self, open: Open) {
        open.webs().into_iter().for_each(|web| _ = self.join(web, PINNED));
    }

    fn or_fresh(&mut self, web: Web, reg: Reg) -> Web {
        if web == NONE { self.fresh(reg) } else { web }
    }

    fn open_webs(&self) -> Edge {
        let all = self.universe.iter().map(|&reg| (reg, self.open[reg.index()]));
        all.filter(|(_, open)| *open != CLOSED).collect()
    }

    /// Goes through a block backwards. Returns the webs that are open at its entry and at its exit.
    fn walk(&mut self, block: BlockId, live: &mut Live) -> [Edge; 2] {
        let (function, universe, file) = (self.function, self.universe, self.file);
        live.go_to_exit(function, block);
        for &reg in universe {
            let lanes = live.lanes(VarId::of(reg));
            let mut web = |is_live: bool| if is_live { self.fresh(reg) } else { NONE };
            let (active, inactive) = (web(lanes.has_active()), web(lanes.has_inactive()));
            self.open[reg.index()] = Open { active, inactive, held: NONE };
        }
        let held = function.blocks[block].held_at_exit.iter().map(|&var| function.variables.reg(var));
        for reg in held.filter(|&reg| file.has(reg)) {
            self.open[reg.index()].held = self.fresh(reg);
        }
        let exit = self.open_webs();
        for (inst, footprint) in function.insts(block).rev() {
            if file == File::Vector {
                self.change_exec(live, footprint.exec);
                live.step_back(function, inst, footprint);
            }
            let has_inactive_lanes = file == File::Vector && footprint.exec != MaskId::ALL;
            self.touch(inst, footprint, has_inactive_lanes);
            for reg in if may_touch_any_register(inst) { universe } else { &[] } {
                let open = self.open[reg.index()];
                self.pin(open);
                let inactive = if has_inactive_lanes { PINNED } else { NONE };
                self.open[reg.index()] = Open { active: PINNED, inactive, ..open };
            }
        }
        if file == File::Vector {
            self.change_exec(live, function.masks.at_entry(block).exec());
        }
        [self.open_webs(), exit]
    }

    /// Follows [`Live::change_exec`]: the webs of the rings that merge become one.
    fn change_exec(&mut self, live: &Live, before: MaskId) {
        if before == live.exec() {
            return;
        }
        let function = self.function;
        let shared = function.masks.depth(function.masks.common(before, live.exec()));
        let spreads = function.masks.depth(before) > shared;
        for (var, lanes) in live.iter().filter(|&(var, _)| function.variables.reg(var).is_vector()) {
            let (open, (is_outside, is_merging)) = (self.open[var.index()], lanes.rings_around(shared));
            let active = self.join(open.active, if is_merging { open.inactive } else { NONE });
            let kept = if is_outside { open.inactive } else { NONE };
            let inactive = self.join(kept, if spreads { active } else { NONE });
            self.open[var.index()] = Open { active, inactive, ..open };
        }
    }

    fn touch(&mut self, inst: &Inst, footprint: &Footprint, has_inactive_lanes: bool) {
        let (target, file, first) = (self.function.code.target, self.file, self.touched.len());
        let touches = footprint.touches.iter().rev().filter(|touch| file.has(touch.reg));
        if touches.clone().next().is_none() {
            return;
        }
        let is_pinned = pins_operands(target, inst);
        for touch in touches.clone() {
            let (reg, mut open) = (touch.reg, self.open[touch.reg.index()]);
            let web = match touch.kind {
                Use::Acquire | Use::Land | Use::Release => {
                    open.held = self.or_fresh(open.held, reg);
                    open.held
                }
                Use::Write if inst.is(Flags::WRITES_INACTIVE) && file == File::Vector => {
                    let web = self.or_fresh(open.active, reg);
                    self.join(web, open.inactive)
                }
                Use::Write if touch.starts_range => {
                    let web = self.join(open.active, open.inactive);
                    open = Open { held: open.held, ..CLOSED };
                    self.or_fresh(web, reg)
                }
                Use::Write => self.or_fresh(std::mem::replace(&mut open.active, NONE), reg),
                Use::Read => {
                    open.active = self.or_fresh(open.active, reg);
                    if has_inactive_lanes && sees_inactive_lanes(inst) {
                        open.inactive = self.join(open.inactive, open.active);
                    }
                    open.active
                }
            };
            self.join(web, open.held);
            if is_pinned || (file == File::Scalar && pins_scalar(target, inst, touch)) {
                self.join(web, PINNED);
            }
            self.open[reg.index()] = open;
            self.touched.push((web, reg));
        }
        for touch in touches.clone().filter(|touch| touch.kind == Use::Acquire) {
            self.open[touch.reg.index()].held = NONE;
        }
        for (at, operand) in (0..).zip(&inst.operands) {
            let Some(regs) = operand.regs().filter(|regs| file.has(regs.first)) else { continue };
            // A source that is already tied to the result stays so.
            let is_here = |&source: &u8| inst.operands[usize::from(source)].regs() == Some(regs);
            let tied = if at == 0 { tied_source(inst).filter(is_here) } else { None };
            if regs.len == 1 && operand.access != Access::ReadWrite && tied.is_none() {
                continue;
            }
            let mut web = NONE;
            for (touch, index) in touches.clone().zip(first..) {
                if touch.operand.is_some_and(|own| own == at || Some(own) == tied) {
                    web = self.join(web, self.touched[index].0);
                }
            }
        }
    }

    fn join_edges(&mut self, edges: &PerBlock<[Edge; 2]>) {
        let (cfg, undefined) = (self.function.cfg, self.function.code.budget.undefined_at_entry);
        self.open.fill(CLOSED);
        for (block, [entry, exit]) in edges.iter().enumerate() {
            exit.iter().for_each(|&(reg, open)| self.open[reg.index()] = open);
            for &(reg, next) in cfg.succs[block].iter().flat_map(|&next| &edges[next][0]) {
                for (a, b) in self.open[reg.index()].webs().into_iter().zip(next.webs()) {
                    self.join(a, b);
                }
            }
            exit.iter().for_each(|&(reg, _)| self.open[reg.index()] = CLOSED);
            if cfg.exits[block].is_some_and(|how| how != Exit::End) {
                exit.iter().for_each(|&(_, open)| self.pin(open));
            }
            if cfg.is_root[block] {
                let defined = entry.iter().filter(|(reg, _)| block > 0 || !undefined.contains(*reg));
                defined.for_each(|&(_, open)| self.pin(open));
            }
        }
    }

    fn pin_all_but_locals(&mut self, edges: &PerBlock<[Edge; 2]>) {
        edges.iter().flatten().flatten().for_each(|&(_, open)| self.pin(open));
        let mut regs: IndexVec<Web, Option<Reg>> = index_vec![None; self.parent.len()];
        for (web, reg) in self.touched.clone() {
            let web = self.find(web);
            if *regs[web].get_or_insert(reg) != reg {
                self.join(web, PINNED);
            }
        }
    }
}
