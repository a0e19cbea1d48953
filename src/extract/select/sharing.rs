//! Temporaries that several instructions read.
//!
//! ```text
//! v_mad_u32 v4, v0, v1, v2          v_mul_lo_u32 %0, v0, v1
//! v_mad_u32 v5, v0, v1, v3    =>    v_add_nc_u32 v4, %0, v2
//!                                   v_add_nc_u32 v5, %0, v3
//! ```

use egg::Id;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Selector;
use super::plans::NODES;
use crate::cost::Work;
use crate::ir::InstId;
use crate::isa::Op;
use crate::rules::{Head, Output};

impl Selector<'_, '_> {
    /// An instruction that got its temporaries before an earlier one did may now read those of the other.
    pub(super) fn share_temporaries(&mut self) {
        for inst in self.lifted.insts.indices() {
            if self.ledger.is_alive(inst) && !self.temporaries_of(self.ledger.plan(inst)).is_empty() {
                self.improve(inst);
            }
        }
    }

    /// Takes a product out of all the multiply-adds that have it. For any one of them that would be a loss.
    pub(super) fn share_products(&mut self) {
        let (graph, mut readers) =
            (self.graph, IndexMap::<Id, SmallVec<[InstId; 2]>, FxBuildHasher>::default());
        let nodes_of = |class: Id, op: Op| {
            graph[class].nodes.iter().take(NODES).filter(move |node| node.head == Head::Op(op, Output::Value))
        };
        for inst in
            self.lifted.insts.indices().filter(|&inst| self.ledger.is_alive(inst) && !self.is_fixed(inst))
        {
            if self.code(inst).is_none_or(|code| self.machine(inst).work(code) != Work::QuarterRate) {
                continue;
            }
            let sums = self
                .goals(inst)
                .into_iter()
                .filter_map(|goal| goal.class)
                .flat_map(|class| nodes_of(class, Op::sum()));
            let terms = sums.map(|sum| graph.find(sum.args[0]));
            for product in terms.filter(|&term| nodes_of(term, Op::product()).next().is_some()) {
                let readers = readers.entry(product).or_default();
                readers.extend((readers.last() != Some(&inst)).then_some(inst));
            }
        }
        for (product, readers) in readers.into_iter().filter(|(_, readers)| readers.len() > 1) {
            self.share_product(product, &readers);
        }
    }

    fn share_product(&mut self, product: Id, readers: &[InstId]) {
        let (before, mut undo) = (self.ledger.total, Vec::new());
        for &reader in readers {
            if !self.ledger.is_alive(reader) {
                continue;
            }
            let mut plans = self.plans(reader, None);
            plans
                .retain(|(plan, _)| plan.reads.iter().any(|read| self.class_of(read.value) == Some(product)));
            let limit = if undo.is_empty() { i64::MAX } else { self.ledger.total };
            if let Some(choice) = self.cheapest_of(plans, reader, None, limit) {
                undo.push((reader, self.adopt(reader, choice)));
            }
        }
        if self.ledger.total >= before {
            undo.into_iter().rev().for_each(|(reader, old)| _ = self.adopt(reader, old));
        } else {
            undo.into_iter().for_each(|(reader, (old, _))| self.note_pressure(reader, &old));
        }
    }
}
