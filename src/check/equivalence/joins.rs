//! Where two paths meet. A join is a cut point: what differs between the paths becomes a *phi*, a term that
//! is one input on the first path and another on the second. Equal inputs give the same phi, whichever
//! function and register they are in. So nothing after a join grows with the number of paths to it.
//!
//! A vector register gets a phi for each ring of lanes, since it may hold a live value in one and junk in
//! another. Each is worked out when it is first read.

use rustc_hash::FxHashMap;

use super::contents::Content;
use super::diagram::Diagram;
use super::machine::State;
use super::masks::Half;
use super::terms::{Kind, Term};
use super::{Effort, Pass};

/// Joins are numbered in the order in which they are met.
pub type JoinId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Phi {
    pub join: JoinId,
    pub inputs: [Term; 2],
}

#[derive(Clone, Copy)]
struct Join {
    /// EXEC after the join, and the same lanes as each path knows them.
    exec: Diagram,
    execs: [Diagram; 2],
    /// See [`State::empty`].
    empties: [Diagram; 2],
}

/// The lanes of `outer` that `inner` lacks.
#[derive(Clone, Copy)]
struct Ring {
    outer: Diagram,
    inner: Diagram,
}

#[derive(Clone, Copy)]
struct Cell {
    join: JoinId,
    /// `None` for a scalar.
    ring: Option<Ring>,
    inputs: [Content; 2],
    content: Option<Content>,
}

#[derive(Default)]
pub struct Joins {
    joins: Vec<Join>,
    cells: Vec<Cell>,
    phis: FxHashMap<Phi, Term>,
    masks: FxHashMap<(JoinId, [Diagram; 2]), Diagram>,
}

impl Joins {
    fn new_cell(&mut self, join: JoinId, ring: Option<Ring>, inputs: [Content; 2]) -> Content {
        self.cells.push(Cell { join, ring, inputs, content: None });
        Content::Joined(self.cells.len() as u32 - 1)
    }
}

impl Pass<'_> {
    /// The state after a join, which control reached as `first` or as `second`.
    pub(super) fn merge(&mut self, first: &State, mut second: State) -> State {
        let join = self.joins.joins.len() as JoinId;
        let arriving = [first.machines[0].exec, second.machines[0].exec];
        // One path speaks for every lane. Else a register that is written on the way would lose lanes
        // which the other function's, if it is not written, keeps.
        let empties = match [first.empty, second.empty] {
            [one, other] if one == other => [Diagram::NONE; 2],
            [one, other] if other == Diagram::NONE || one == arriving[0] => [one, Diagram::NONE],
            [_, other] => [Diagram::NONE, other],
        };
        let shared = self.shared_mask(arriving, empties);
        let exec = shared.unwrap_or_else(|| self.join_execs(join, arriving, empties));
        self.joins.joins.push(Join { exec, execs: shared.map_or(arriving, |exec| [exec; 2]), empties });

        let regs = &self.context.slots.regs;
        self.diagrams.spend(regs.len() / 8);
        for (machine, other) in second.machines.iter_mut().zip(&first.machines) {
            let own_exec = self.join_execs(join, [other.exec, machine.exec], empties);
            self.note_exec(machine.exec, own_exec);
            for ((content, &other), reg) in machine.contents.iter_mut().zip(&other.contents).zip(regs) {
                if *content != other && reg.is_vector() {
                    *content = self.join_rings(join, exec, [other, *content]);
                } else if *content != other {
                    *content = self.joins.new_cell(join, None, [other, *content]);
                }
            }
            self.set_exec(machine, own_exec);
        }
        if first.empty != second.empty {
            second.empty = Diagram::NONE;
        }
        second
    }

    /// One of two masks that serves both paths, as an inner mask does where the outer one was found empty.
    fn shared_mask(&mut self, masks: [Diagram; 2], empties: [Diagram; 2]) -> Option<Diagram> {
        let serves_other = |&path: &usize| {
            let difference = self.diagrams.xor(masks[0], masks[1]);
            self.diagrams.is_subset(difference, empties[1 - path])
        };
        if masks[0] == masks[1] { Some(masks[0]) } else { (0..2).find(serves_other).map(|path| masks[path]) }
    }

    fn join_execs(&mut self, join: JoinId, execs: [Diagram; 2], empties: [Diagram; 2]) -> Diagram {
        let exec = self.shared_mask(execs, empties).unwrap_or_else(|| self.join_masks(join, execs));
        if execs.iter().all(|&exec| self.masks.is_whole_quads(exec)) {
            self.masks.note_whole_quads(exec);
        }
        exec
    }

    /// The lanes of a mask after a join: unknown, but for the bound that both paths keep.
    fn join_masks(&mut self, join: JoinId, inputs: [Diagram; 2]) -> Diagram {
        if inputs[0] == inputs[1] {
            return inputs[0];
        } else if let Some(&known) = self.joins.masks.get(&(join, inputs)) {
            return known;
        }
        let bound = self.nesting.common_bound(inputs[0], inputs[1]);
        let mut lanes = self.unknown_lanes_inside(bound);
        // It also has the lanes that it has on both paths. Few functions need that.
        if let Some(&inner) = inputs.iter().find(|&&inner| {
            self.effort != Effort::Quick && inputs.iter().all(|&it| self.nesting.is_inside(inner, it))
        }) {
            lanes = self.diagrams.or(lanes, inner);
            self.nesting.note_inside(lanes, bound);
        }
        self.joins.masks.insert((join, inputs), lanes);
        lanes
    }

    pub(super) fn lanes_of_phi(&mut self, phi: Phi, half: Half) -> Diagram {
        let inputs = phi.inputs.map(|input| self.lanes_in_half(input, half));
        let lanes = self.join_masks(phi.join, inputs);
        if inputs.iter().all(|&input| self.masks.is_whole_quads_in(input, half)) {
            self.masks.note_whole_quads_in(lanes, half);
        }
        lanes
    }

    /// A cell for each ring, from EXEC out to the last in which the paths have different layers.
    fn join_rings(&mut self, join: JoinId, exec: Diagram, inputs: [Content; 2]) -> Content {
        let (extent, bases) = self.differing_layers(inputs, exec);
        let beyond = Ring { outer: Diagram::ALL, inner: extent };
        let mut content =
            if bases[0] == bases[1] { bases[0] } else { self.joins.new_cell(join, Some(beyond), bases) };
        let mut rings: smallvec::SmallVec<[Ring; 4]> = smallvec::SmallVec::new();
        let mut inner = Diagram::NONE;
        for outer in self.nesting.enclosing(exec) {
            rings.push(Ring { outer, inner });
            inner = outer;
            if outer == extent {
                break;
            }
        }
        self.diagrams.spend(rings.len());
        for &ring in rings.iter().rev() {
            let cell = self.joins.new_cell(join, Some(ring), inputs);
            content = self.overlay(ring.outer, cell, content);
        }
        content
    }

    pub(super) fn content_at_join(&mut self, index: u32) -> Content {
        let cell = self.joins.cells[index as usize];
        let content = cell.content.unwrap_or_else(|| self.work_out(cell));
        self.joins.cells[index as usize].content = Some(content);
        content
    }

    fn work_out(&mut self, Cell { join, ring, inputs, .. }: Cell) -> Content {
        let Some(ring) = ring else {
            let values = inputs.map(|input| self.read(input, Diagram::ALL));
            return Content::Value(self.phi(join, values));
        };
        // The other function may have no cell here. To match it, an input that serves both paths must
        // stay as it is, also in lanes that are in the ring on neither.
        let Join { exec, execs, .. } = self.joins.joins[join as usize];
        if execs[0] != execs[1] && [ring.outer, ring.inner].contains(&exec) {
            let both = Ring { outer: self.nesting.parent(exec).unwrap_or(exec), inner: Diagram::NONE };
            if let Ok(content) = self.input_for_both(join, both, inputs) {
                return content;
            }
        }
        self.input_for_both(join, ring, inputs)
            .unwrap_or_else(|values| Content::Value(self.phi(join, values)))
    }

    /// An input that is right in `ring` on both paths, or else the value of each.
    fn input_for_both(
        &mut self,
        join: JoinId,
        ring: Ring,
        inputs: [Content; 2],
    ) -> Result<Content, [Term; 2]> {
        let lanes = [0, 1].map(|path| self.ring_on_path(join, ring, path));
        let values = [0, 1].map(|path| self.read(inputs[path], lanes[path]));
        let whole = self.diagrams.without(ring.outer, ring.inner);
        let is_first_whole = self.joins.joins[join as usize].empties[0] == Diagram::NONE;
        for (own, other) in if is_first_whole { [(0, 1), (1, 0)] } else { [(1, 0), (0, 1)] } {
            if self.narrow(values[own], lanes[other]) != values[other] {
                continue;
            } else if lanes[own] == whole {
                return Ok(inputs[own]);
            } else if lanes[own] != Diagram::NONE {
                return Ok(Content::Value(values[own]));
            }
        }
        Err(values)
    }

    fn phi(&mut self, join: JoinId, inputs: [Term; 2]) -> Term {
        if inputs[0] == inputs[1] {
            return inputs[0];
        }
        let phi = Phi { join, inputs };
        *self.joins.phis.entry(phi).or_insert_with(|| self.terms.add(Kind::Joined(phi)))
    }

    /// The lanes that can be in a ring if control came by `path`.
    fn ring_on_path(&mut self, join: JoinId, ring: Ring, path: usize) -> Diagram {
        let Join { exec, execs, empties } = self.joins.joins[join as usize];
        let on_path = |mask: Diagram| if mask == exec { execs[path] } else { mask };
        let lanes = self.lanes_between(on_path(ring.outer), on_path(ring.inner));
        self.lanes_between(lanes, empties[path])
    }

    /// Those of `lanes` that can exist if control came by `path`.
    pub(super) fn lanes_on_path(&mut self, join: JoinId, lanes: Diagram, path: usize) -> Diagram {
        let Join { exec, execs, empties } = self.joins.joins[join as usize];
        let differing = self.diagrams.xor(exec, execs[path]);
        let impossible = self.diagrams.or(differing, empties[path]);
        self.diagrams.without(lanes, impossible)
    }
}
