//! What the pairs formed so far ask of the registers that renaming will choose.
//!
//! Parity demands are solved as they come, with a union-find over groups whose edges say whether two
//! groups move by distances of equal parity. A bank demand that parity cannot settle is kept as a wish.

use super::webs::{FIXED, GroupId, Webs};
use crate::isa::Regs;

/// An operand: the registers that it has now, and the group that they move with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub group: GroupId,
    pub regs: Regs,
}

/// Two operands that should end up in different banks.
#[derive(Clone, Copy, Debug)]
pub struct Wish(pub Port, pub Port);

/// A state that [`Banks::undo`] can return to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    links: usize,
    wishes: usize,
}

pub struct Banks {
    /// Each group's parent, and whether their distances differ in parity.
    parent: Vec<(GroupId, bool)>,
    size: Vec<u32>,
    linked: Vec<GroupId>,
    pub wishes: Vec<Wish>,
    /// Wishes that only make a legal pair issue at full rate.
    pub niceties: Vec<Wish>,
}

pub const BANKS: u8 = 4;

/// Whether two operands share a bank, or with a modulus of 2 a parity.
pub fn collide(a: Regs, b: Regs, modulus: u8) -> bool {
    let bank = |reg: crate::isa::Reg| reg.number() % u16::from(modulus);
    a.iter().any(|a| b.iter().any(|b| bank(a) == bank(b)))
}

impl Banks {
    pub fn new(webs: &Webs) -> Banks {
        let groups = webs.groups.len();
        let parent = (0..groups as GroupId).map(|group| (group, false)).collect();
        let mut banks = Banks {
            parent,
            size: vec![1; groups],
            linked: Vec::new(),
            wishes: Vec::new(),
            niceties: Vec::new(),
        };
        for group in (0..groups).filter(|&group| webs.groups[group].aligned) {
            banks.relate(group as GroupId, FIXED, false);
        }
        banks
    }

    pub fn mark(&self) -> Mark {
        Mark { links: self.linked.len(), wishes: self.wishes.len() }
    }

    /// Takes back the demands since `mark`, and tells how much freedom they took. A wish counts most,
    /// as it may go unmet.
    pub fn undo(&mut self, mark: Mark) -> usize {
        let spent = self.linked.len() - mark.links + 4 * (self.wishes.len() - mark.wishes);
        for group in self.linked.drain(mark.links..).rev() {
            let (parent, _) = std::mem::replace(&mut self.parent[group as usize], (group, false));
            self.size[parent as usize] -= self.size[group as usize];
        }
        self.wishes.truncate(mark.wishes);
        spent
    }

    /// Asks that two operands differ modulo `modulus`. False if that cannot be had any more.
    pub fn demand(&mut self, a: Port, b: Port, modulus: u8) -> bool {
        if a.group == b.group {
            return !collide(a.regs, b.regs, modulus);
        }
        let single = a.regs.len == 1 && b.regs.len == 1;
        if single && self.relate(a.group, b.group, collide(a.regs, b.regs, 2)) {
            return true;
        }
        self.wishes.extend((modulus == BANKS).then_some(Wish(a, b)));
        modulus == BANKS
    }

    /// Whether the group must move by an odd distance, where that is settled.
    pub fn moves_oddly(&self, group: GroupId) -> Option<bool> {
        let ((root, odd), (fixed_root, fixed_odd)) = (self.find(group), self.find(FIXED));
        (root == fixed_root).then_some(odd != fixed_odd)
    }

    /// Records whether two groups' distances differ in parity. False if the opposite is on record.
    pub fn relate(&mut self, a: GroupId, b: GroupId, differ: bool) -> bool {
        let ((a, a_odd), (b, b_odd)) = (self.find(a), self.find(b));
        let differ = differ ^ a_odd ^ b_odd;
        if a == b {
            return !differ;
        }
        let (child, parent) = if self.size[a as usize] < self.size[b as usize] { (a, b) } else { (b, a) };
        self.parent[child as usize] = (parent, differ);
        self.size[parent as usize] += self.size[child as usize];
        self.linked.push(child);
        true
    }

    fn find(&self, mut group: GroupId) -> (GroupId, bool) {
        let mut odd = false;
        while self.parent[group as usize].0 != group {
            odd ^= self.parent[group as usize].1;
            group = self.parent[group as usize].0;
        }
        (group, odd)
    }
}
