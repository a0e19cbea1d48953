//! What the pairs formed so far ask of the registers that renaming will choose.
//!
//! Parity demands are solved as they come, with a union-find over groups whose edges say whether two
//! groups move by distances of equal parity. A bank demand leaves three choices in four, so it is kept
//! as a wish, and refused only where it contradicts what the same two groups have been asked before.
//! Packing asks that two variables be *mates*, which share an aligned pair of registers.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::ir::{Group, GroupId, Variables};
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
    mated: usize,
}

/// How a group stands to aligned pairs of registers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// One variable, which has no mate yet.
    Single,
    Mated(GroupId),
    /// It moves by even distances only.
    Aligned,
    Unaligned,
}

pub struct Banks {
    /// Each group's parent, and whether their distances differ in parity.
    parent: IndexVec<GroupId, (GroupId, bool)>,
    size: IndexVec<GroupId, u32>,
    linked: Vec<GroupId>,
    pub wishes: Vec<Wish>,
    /// For two groups with wishes: how much further than the first the second may move, as a set modulo 4.
    distances: FxHashMap<(GroupId, GroupId), u8>,
    /// That set before each wish.
    earlier_distances: Vec<u8>,
    /// Wishes that only make an instruction issue at full rate, each with the weight of its block.
    pub full_rate_wishes: Vec<(Wish, u64)>,
    layouts: IndexVec<GroupId, Layout>,
    mated: Vec<GroupId>,
}

pub const BANKS: u8 = 4;
const ANY_DISTANCE: u8 = 0b1111;

fn distances_of_parity(odd: bool) -> u8 {
    if odd { 0b1010 } else { 0b0101 }
}

/// Whether two operands share a bank, or with a modulus of 2 a parity.
pub fn collide(a: Regs, b: Regs, modulus: u8) -> bool {
    let bank = |reg: crate::isa::Reg| reg.number() % u16::from(modulus);
    a.iter().any(|a| b.iter().any(|b| bank(a) == bank(b)))
}

impl Banks {
    pub fn new(variables: &Variables) -> Banks {
        let groups = &variables.groups;
        let parent = groups.indices().map(|group| (group, false)).collect();
        let layout = |(id, group): (GroupId, &Group)| match group.vars.len() {
            _ if id == GroupId::PINNED || group.is_aligned => Layout::Aligned,
            1 => Layout::Single,
            _ => Layout::Unaligned,
        };
        let mut banks = Banks {
            parent,
            size: index_vec![1; groups.len()],
            linked: Vec::new(),
            wishes: Vec::new(),
            distances: FxHashMap::default(),
            earlier_distances: Vec::new(),
            full_rate_wishes: Vec::new(),
            layouts: groups.iter_enumerated().map(layout).collect(),
            mated: Vec::new(),
        };
        for group in groups.indices().filter(|&group| groups[group].is_aligned) {
            banks.relate(group, GroupId::PINNED, false);
        }
        banks
    }

    pub fn mark(&self) -> Mark {
        Mark { links: self.linked.len(), wishes: self.wishes.len(), mated: self.mated.len() }
    }

    /// Takes back the demands since `mark`, and tells how many of them took some freedom.
    pub fn undo(&mut self, mark: Mark) -> usize {
        let spent = self.linked.len() - mark.links + self.wishes.len() - mark.wishes;
        for group in self.linked.drain(mark.links..).rev() {
            let (parent, _) = std::mem::replace(&mut self.parent[group], (group, false));
            self.size[parent] -= self.size[group];
        }
        self.mated.drain(mark.mated..).for_each(|group| self.layouts[group] = Layout::Single);
        let undone = self.wishes.drain(mark.wishes..).zip(self.earlier_distances.drain(mark.wishes..));
        for (Wish(a, b), earlier) in undone.rev() {
            match earlier {
                ANY_DISTANCE => self.distances.remove(&(a.group, b.group)),
                _ => self.distances.insert((a.group, b.group), earlier),
            };
        }
        spent
    }

    /// Asks that two operands differ modulo `modulus`. False if that cannot be had any more.
    pub fn demand(&mut self, a: Port, b: Port, modulus: u8) -> bool {
        if a.group == b.group {
            return !collide(a.regs, b.regs, modulus);
        }
        let (a, b) = if a.group < b.group { (a, b) } else { (b, a) };
        let (key, are_alike) = ((a.group, b.group), collide(a.regs, b.regs, 2));
        let before = self.distances.get(&key).copied().unwrap_or(ANY_DISTANCE);
        if modulus != BANKS {
            let is_single = a.regs.len == 1 && b.regs.len == 1;
            return is_single
                && before & distances_of_parity(are_alike) != 0
                && self.relate(a.group, b.group, are_alike);
        }
        let possible = self.parity_between(a.group, b.group).map_or(ANY_DISTANCE, distances_of_parity);
        let is_apart =
            |by: u8| !collide(a.regs, Regs::new(b.regs.first.offset(by.into()), b.regs.len), BANKS);
        let left = before & (0..BANKS).filter(|&by| is_apart(by)).map(|by| 1 << by).sum::<u8>();
        if left & possible != 0 && left & possible != before & possible {
            self.wishes.push(Wish(a, b));
            self.earlier_distances.push(before);
            self.distances.insert(key, left);
        }
        left & possible != 0
    }

    /// Asks that two VGPRs be the two of an aligned pair. False if that cannot be had any more.
    pub fn demand_mates(&mut self, a: Port, b: Port) -> bool {
        match (self.layouts[a.group], self.layouts[b.group]) {
            (Layout::Aligned, _) => a.group == b.group && a.regs.first.number() ^ 1 == b.regs.first.number(),
            (Layout::Mated(mate), _) => mate == b.group,
            (Layout::Single, Layout::Single) if a.group != b.group => {
                (self.layouts[a.group], self.layouts[b.group]) =
                    (Layout::Mated(b.group), Layout::Mated(a.group));
                self.mated.extend([a.group, b.group]);
                true
            }
            _ => false,
        }
    }

    pub fn mate(&self, group: GroupId) -> Option<GroupId> {
        if let Layout::Mated(mate) = self.layouts[group] { Some(mate) } else { None }
    }

    /// Notes the parity of a group's distance, for the sake of those that depend on it.
    pub fn settle(&mut self, group: GroupId, moves_oddly: bool) {
        if self.parent[group].0 != group || self.size[group] > 1 {
            self.relate(group, GroupId::PINNED, moves_oddly);
        }
    }

    /// Whether the group must move by an odd distance, where that is settled.
    pub fn moves_oddly(&self, group: GroupId) -> Option<bool> {
        self.parity_between(group, GroupId::PINNED)
    }

    fn parity_between(&self, a: GroupId, b: GroupId) -> Option<bool> {
        let ((a, a_odd), (b, b_odd)) = (self.find(a), self.find(b));
        (a == b).then_some(a_odd != b_odd)
    }

    /// Records whether two groups' distances differ in parity. False if the opposite is on record.
    fn relate(&mut self, a: GroupId, b: GroupId, differ: bool) -> bool {
        let ((a, a_odd), (b, b_odd)) = (self.find(a), self.find(b));
        let differ = differ ^ a_odd ^ b_odd;
        if a == b {
            return !differ;
        }
        let (child, parent) = if self.size[a] < self.size[b] { (a, b) } else { (b, a) };
        self.parent[child] = (parent, differ);
        self.size[parent] += self.size[child];
        self.linked.push(child);
        true
    }

    fn find(&self, mut group: GroupId) -> (GroupId, bool) {
        let mut odd = false;
        while self.parent[group].0 != group {
            odd ^= self.parent[group].1;
            group = self.parent[group].0;
        }
        (group, odd)
    }
}
