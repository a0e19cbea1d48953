//! Keeps values in the SGPR pairs that gfx120x does not track yet, where a write needs no wait.
//!
//! Text order stands in for the flow of control. `finish` places the waits, so an error here only costs one.

use super::values::Scalar;
use crate::asm::Function;
use crate::cfg::Cfg;
use crate::hazards::{Sgprs, has_untracked_pairs, sgprs, whole_pairs};

type ByRegister = [u32; Sgprs::BITS as usize];

pub struct Tracking {
    /// The first point at which each register may be tracked.
    from: ByRegister,
    /// The last write that counts on its not being so.
    relied_on_until: ByRegister,
}

fn members(set: Sgprs) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn those(points: &ByRegister, test: impl Fn(u32) -> bool) -> Sgprs {
    points.iter().rev().fold(0, |set, &point| set << 1 | Sgprs::from(test(point)))
}

impl Tracking {
    /// `None` where the choice of a pair makes no difference.
    pub fn new(function: &Function, cfg: &Cfg) -> Option<Tracking> {
        let (from, relied_on_until) = ([u32::MAX; Sgprs::BITS as usize], [0; Sgprs::BITS as usize]);
        has_untracked_pairs(function, cfg).then_some(Tracking { from, relied_on_until })
    }

    pub fn track(&mut self, regs: Sgprs, point: u32) {
        members(whole_pairs(regs)).for_each(|reg| self.from[reg] = self.from[reg].min(point));
    }

    /// The homes that cost no other value a wait, and those that spare this one a wait. Then the homes
    /// that leave most untracked pairs to later values.
    pub fn wishes(&self, scalar: &Scalar) -> ([Sgprs; 2], Sgprs) {
        let whole = |regs: Sgprs| (0..scalar.origin.len).fold(regs, |homes, offset| homes & regs >> offset);
        let untracked = if scalar.can_be_spared_a_wait() {
            whole(those(&self.from, |from| from > scalar.last_write))
        } else {
            0
        };
        match scalar.tracks_from {
            Some(point) => {
                let harmless = whole(those(&self.relied_on_until, |until| until < point));
                let tracked = whole(those(&self.from, |from| from != u32::MAX));
                ([harmless, untracked], tracked)
            }
            None => ([0, untracked], untracked & those(&self.relied_on_until, |until| until > 0)),
        }
    }

    /// Takes in a value that has its final home.
    pub fn note(&mut self, scalar: &Scalar) {
        let regs = whole_pairs(sgprs(scalar.regs()));
        for reg in members(regs).filter(|_| scalar.can_be_spared_a_wait()) {
            if self.from[reg] > scalar.last_write {
                self.relied_on_until[reg] = self.relied_on_until[reg].max(scalar.last_write);
            }
        }
        scalar.tracks_from.into_iter().for_each(|point| self.track(regs, point));
    }
}
