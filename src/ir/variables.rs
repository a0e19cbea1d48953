//! Variables, and the groups in which they move.

use index_vec::{IndexVec, define_index_type, index_vec};
use smallvec::{SmallVec, smallvec};

use super::{Function, Use};
use crate::isa::Reg;

define_index_type! {
    /// A place that holds one value at a time. The first ones are the registers themselves.
    pub struct VarId = u32;
}

define_index_type! {
    pub struct GroupId = u32;
}

impl VarId {
    pub fn of(reg: Reg) -> VarId {
        VarId::new(reg.index())
    }

    pub fn is_pinned(self) -> bool {
        self.index() < Reg::COUNT
    }
}

impl GroupId {
    /// The group of the registers themselves, which lists no members.
    pub const PINNED: GroupId = GroupId::from_raw_unchecked(0);
}

/// The registers that are assigned together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    Vector,
    /// The numbered SGPRs and VCC.
    Scalar,
}

impl File {
    pub fn has(self, reg: Reg) -> bool {
        match self {
            File::Vector => reg.is_vector(),
            File::Scalar => reg <= Reg::VCC_HI,
        }
    }
}

/// Variables that keep the distances between their names. No two have the same name.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub vars: SmallVec<[VarId; 4]>,
    /// Some tuple in it must start at an even register.
    pub is_aligned: bool,
}

pub struct Variables {
    /// The name and the group of each.
    vars: IndexVec<VarId, (Reg, GroupId)>,
    /// Some are empty.
    pub groups: IndexVec<GroupId, Group>,
}

impl Variables {
    pub(super) fn registers() -> Variables {
        let vars = (0..Reg::COUNT).map(|index| (Reg::from_index(index), GroupId::PINNED)).collect();
        Variables { vars, groups: index_vec![Group::default()] }
    }

    pub fn count(&self) -> usize {
        self.vars.len()
    }

    /// Its register if it is pinned, and else the one by which the code spells it.
    pub fn reg(&self, var: VarId) -> Reg {
        self.vars[var].0
    }

    pub fn group(&self, var: VarId) -> GroupId {
        self.vars[var].1
    }

    /// A free variable in a group of its own.
    pub fn add(&mut self, name: Reg) -> VarId {
        let var = self.vars.push((name, self.groups.next_idx()));
        self.groups.push(Group { vars: smallvec![var], is_aligned: false });
        var
    }

    /// Forgets the variables past the first `count`, which the code no longer uses.
    pub fn truncate(&mut self, count: usize) {
        self.vars.truncate(count);
        let is_gone = |group: &Group| group.vars.iter().all(|var| var.index() >= count);
        let kept = self.groups.raw.iter().rposition(|group| !is_gone(group));
        self.groups.truncate(kept.unwrap_or(0) + 1);
    }

    /// Whether it is free and in no tuple.
    pub fn is_single(&self, var: VarId) -> bool {
        self.groups[self.group(var)].vars.len() == 1
    }

    /// Whether one operand can name the two, as they are or after [`Variables::join`].
    pub fn can_pair(&self, low: VarId, high: VarId) -> bool {
        self.reg(low).offset(1) == self.reg(high)
            && (self.group(low) == self.group(high) || (self.is_single(low) && self.is_single(high)))
    }

    /// Puts two variables in one group. Either both are pinned, or neither is.
    pub fn join(&mut self, a: VarId, b: VarId) {
        let (into, from) = (self.group(a).min(self.group(b)), self.group(a).max(self.group(b)));
        if into != from {
            let Group { vars, is_aligned } = std::mem::take(&mut self.groups[from]);
            vars.iter().for_each(|&var| self.vars[var].1 = into);
            self.groups[into].vars.extend(vars);
            self.groups[into].is_aligned |= is_aligned;
        }
    }
}

impl Function<'_> {
    /// Groups the free variables of a file anew, by the operands that name them.
    pub(super) fn find_groups(&mut self, file: File) {
        let (variables, target) = (&mut self.variables, self.code.target);
        let groups = variables.groups.raw.iter_mut();
        for group in groups.filter(|it| it.vars.first().is_some_and(|&var| file.has(variables.vars[var].0))) {
            *group = Group::default();
        }
        let in_use = variables.groups.raw.iter().rposition(|group| !group.vars.is_empty());
        variables.groups.truncate(in_use.unwrap_or(0) + 1);
        let first_new = variables.groups.next_idx();
        for (code, block) in self.code.blocks.iter().zip(&self.blocks) {
            for (inst, footprint) in code.insts.iter().zip(&block.footprints) {
                let mut previous: Option<(Option<u8>, Use, VarId)> = None;
                for touch in footprint.touches.iter().filter(|it| !it.var.is_pinned() && file.has(it.reg)) {
                    let group = variables.groups.get(variables.group(touch.var));
                    if variables.group(touch.var) < first_new
                        || !group.is_some_and(|group| group.vars.contains(&touch.var))
                    {
                        let group = Group { vars: smallvec![touch.var], is_aligned: false };
                        variables.vars[touch.var].1 = variables.groups.push(group);
                    }
                    let before = previous.replace((touch.operand, touch.kind, touch.var));
                    if let (Some(at), Some((operand, kind, neighbour))) = (touch.operand, before)
                        && (operand, kind) == (touch.operand, touch.kind)
                    {
                        variables.join(neighbour, touch.var);
                        let (regs, group) =
                            (inst.operands[usize::from(at)].regs(), variables.group(touch.var));
                        variables.groups[group].is_aligned |=
                            regs.is_some_and(|regs| target.alignment(regs.first, regs.len) > 1);
                    }
                }
            }
        }
    }
}
