//! Which scalar registers are still needed. Unlike [`Liveness`](super::Liveness), this needs no mask facts.

use std::ops::{BitOr, BitOrAssign, Sub};

use index_vec::index_vec;

use super::{Cfg, Exit, may_touch_any_register};
use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::isa::{Reg, Regs};

/// A set of SGPRs, trap registers, VCC, M0, EXEC and SCC. Other registers are never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scalars(u128);

impl Scalars {
    const ALL: Scalars = Scalars(u128::MAX);
    /// SCC takes the number of `null`, which is no register.
    const SCC: Scalars = Scalars(1 << 125);

    pub fn of(all: impl IntoIterator<Item = Regs>) -> Scalars {
        all.into_iter().fold(Scalars::default(), |set, regs| match regs.first {
            Reg::SCC => set | Scalars::SCC,
            first if first < Reg::SCC => set | Scalars(((1 << regs.len) - 1) << first.index()),
            _ => set,
        })
    }

    pub fn meets(self, other: Scalars) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains_any(self, regs: impl Into<Regs>) -> bool {
        self.meets(Scalars::of([regs.into()]))
    }

    pub fn read_by(inst: &Inst) -> Scalars {
        if may_touch_any_register(inst) { Scalars::ALL } else { Scalars::of(inst.reads()) }
    }

    /// What is needed before `inst`, if these are after it.
    pub fn before(self, inst: &Inst) -> Scalars {
        (self - Scalars::of(inst.writes())) | Scalars::read_by(inst)
    }
}

impl BitOr for Scalars {
    type Output = Scalars;

    fn bitor(self, other: Scalars) -> Scalars {
        Scalars(self.0 | other.0)
    }
}

impl BitOrAssign for Scalars {
    fn bitor_assign(&mut self, other: Scalars) {
        self.0 |= other.0;
    }
}

impl Sub for Scalars {
    type Output = Scalars;

    fn sub(self, other: Scalars) -> Scalars {
        Scalars(self.0 & !other.0)
    }
}

/// By block.
pub struct LiveScalars {
    pub at_entry: PerBlock<Scalars>,
    pub at_exit: PerBlock<Scalars>,
}

impl LiveScalars {
    pub fn new(function: &Function, cfg: &Cfg) -> LiveScalars {
        let leaving = |exit: &Option<Exit>| match exit {
            Some(Exit::Return) => Scalars::ALL,
            Some(Exit::FallOff) => Scalars::of(function.live_out.iter().map(Regs::from)),
            Some(Exit::End) | None => Scalars::default(),
        };
        let mut at_exit: PerBlock<Scalars> = cfg.exits.iter().map(leaving).collect();
        let mut at_entry = index_vec![Scalars::default(); at_exit.len()];
        let mut written = at_entry.clone();
        for (id, block) in function.blocks.iter_enumerated() {
            for inst in &block.insts {
                at_entry[id] |= Scalars::read_by(inst) - written[id];
                written[id] |= Scalars::of(inst.writes());
            }
        }
        let mut work: Vec<BlockId> = cfg.order.clone();
        while let Some(block) = work.pop() {
            at_entry[block] |= at_exit[block] - written[block];
            for &pred in &cfg.preds[block] {
                if at_entry[block] - at_exit[pred] != Scalars::default() {
                    at_exit[pred] |= at_entry[block];
                    work.push(pred);
                }
            }
        }
        LiveScalars { at_entry, at_exit }
    }
}
