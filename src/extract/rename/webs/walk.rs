//! Joins writes and reads into webs, backwards through each block and then along the edges.

use super::Freedom;
use super::pins::{pins_operands, pins_scalar};
use crate::asm::{BlockId, Function, Inst};
use crate::cfg::{MaskId, Needs, may_touch_any_register, sees_inactive_lanes};
use crate::extract::draft::Flow;
use crate::extract::footprint::{Footprints, Use};
use crate::extract::rename::tied_source;
use crate::isa::{Access, Flags, Reg, RegSet};

pub type Web = u32;
/// The web of everything that keeps its register.
pub const PINNED: Web = 0;
pub const NONE: Web = Web::MAX;

/// The webs of one register at one point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Open {
    pub active: Web,
    pub inactive: Web,
    pub held: Web,
}

const CLOSED: Open = Open { active: NONE, inactive: NONE, held: NONE };

impl Open {
    fn webs(self) -> [Web; 3] {
        [self.active, self.inactive, self.held]
    }
}

pub type Edge = Vec<(Reg, Open)>;

/// What the walk notes, in terms of webs that may have been joined since.
#[derive(Default)]
pub struct Walk {
    /// Each block's touches, with a web as the `cell` of each covered one.
    pub prints: Vec<Footprints>,
    pub entries: Vec<Edge>,
    pub exits: Vec<Edge>,
    /// The webs of tuples that must start at an even register.
    pub aligned: Vec<Web>,
    /// For each write: its block, its touch, and the register's other webs just before it.
    pub writes: Vec<(BlockId, usize, Open)>,
    /// For each change of EXEC: its block, its instruction, and the webs before it.
    pub transitions: Vec<(BlockId, u32, Edge)>,
    /// The web that each one has ended up in.
    pub roots: Vec<Web>,
}

struct Builder<'a> {
    function: &'a Function,
    flow: &'a Flow<'a>,
    freedom: Freedom,
    /// The covered registers that the function names or may be given.
    universe: &'a [Reg],
    parent: Vec<Web>,
    open: Vec<Open>,
    noted: Walk,
}

pub fn join_webs(function: &Function, flow: &Flow, freedom: Freedom) -> Walk {
    let mut prints: Vec<_> =
        (0..function.blocks.len()).map(|block| flow.footprints(function, block)).collect();
    let mut universe = function.budget.writable;
    prints.iter_mut().flat_map(Footprints::all_mut).for_each(|touch| universe.insert(touch.reg));
    let universe = &universe.iter().filter(|&reg| freedom.covers(reg)).collect::<Vec<_>>();
    let (parent, open) = (vec![PINNED], vec![CLOSED; Reg::COUNT]);
    let mut builder = Builder { function, flow, freedom, universe, parent, open, noted: Walk::default() };
    let (entries, exits): (Vec<_>, Vec<_>) =
        prints.iter_mut().enumerate().map(|(block, prints)| builder.walk(block, prints)).unzip();
    builder.join_edges(&entries, &exits);
    if freedom == Freedom::Locals {
        builder.pin_all_but_locals(&mut prints, entries.iter().chain(&exits).flatten());
    }
    let roots = (0..builder.parent.len() as Web).map(|web| builder.find(web)).collect();
    Walk { prints, entries, exits, roots, ..builder.noted }
}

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
        let mut edge = Vec::with_capacity(self.universe.len().min(32));
        for &reg in self.universe.iter().filter(|reg| self.open[reg.index()] != CLOSED) {
            edge.push((reg, self.open[reg.index()]));
        }
        edge
    }

    /// Goes through a block backwards. Leaves a web in each covered touch's `cell`, and returns the
    /// webs that are open at the block's entry and at its exit.
    fn walk(&mut self, block: BlockId, prints: &mut Footprints) -> (Edge, Edge) {
        let (function, flow, universe) = (self.function, self.flow, self.universe);
        let mut needs = flow.needs_at_exit(function, block);
        let inactive = needs.inactive();
        for &reg in universe {
            let mut web = |live: &RegSet| if live.contains(reg) { self.fresh(reg) } else { NONE };
            let (active, inactive, held) = (web(needs.active()), web(&inactive), web(&prints.held_at_exit));
            self.open[reg.index()] = Open { active, inactive, held };
        }
        let exit = self.open_webs();
        let (execs, has_lanes) = (flow.liveness.execs(block), self.freedom != Freedom::Scalars);
        for (index, inst) in function.blocks[block].insts.iter().enumerate().rev() {
            if has_lanes {
                if execs[index] != execs[index + 1] {
                    self.change_exec(&needs, execs[index], execs[index + 1]);
                    self.noted.transitions.push((block, index as u32, self.open_webs()));
                }
                needs.step_back(&flow.masks, inst, execs[index]);
            }
            let has_inactive_lanes = has_lanes && execs[index] != MaskId::ALL;
            self.touch(block, index, inst, has_inactive_lanes, prints);
            for reg in if may_touch_any_register(inst) { universe } else { &[] } {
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
        for &reg in self.universe {
            let open = self.open[reg.index()];
            if open == CLOSED {
                continue;
            }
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
        let first_write = self.noted.writes.len();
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
                    self.noted.writes.push((block, first + at, open));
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
            let writes = self.noted.writes[first_write..].iter_mut();
            writes
                .filter(|(_, at, _)| touches[at - first].reg == touch.reg)
                .for_each(|write| write.2.held = NONE);
        }
        for (at, operand) in inst.operands.iter().enumerate() {
            let Some(regs) = operand.regs().filter(|regs| freedom.covers(regs.first)) else { continue };
            if at > 0 && regs.len == 1 && operand.access != Access::ReadWrite {
                continue;
            }
            // A source that is already tied to the result stays so.
            let tied = tied_source(inst)
                .filter(|&source| at == 0 && inst.operands[usize::from(source)].regs() == Some(regs));
            let members = covered()
                .filter(|touch| touch.operand.is_some_and(|own| own == at as u8 || Some(own) == tied));
            let web = members.fold(NONE, |web, touch| self.join(web, touch.cell));
            if target.alignment(regs.first, regs.len) > 1 {
                self.noted.aligned.push(web);
            }
        }
    }

    fn join_edges(&mut self, entries: &[Edge], exits: &[Edge]) {
        let (cfg, undefined) = (self.flow.cfg, self.function.budget.undefined_at_entry);
        self.open.fill(CLOSED);
        for (block, exit) in exits.iter().enumerate() {
            exit.iter().for_each(|&(reg, open)| self.open[reg.index()] = open);
            for &(reg, next) in cfg.succs[block].iter().flat_map(|&next| &entries[next]) {
                for (a, b) in self.open[reg.index()].webs().into_iter().zip(next.webs()) {
                    self.join(a, b);
                }
            }
            exit.iter().for_each(|&(reg, _)| self.open[reg.index()] = CLOSED);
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
}
