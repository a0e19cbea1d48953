//! Plans that leave the sum of a uniform base and a 32-bit offset to a global memory instruction.
//!
//! ```text
//! v_add_co_u32 v2, vcc_lo, s4, v1
//! v_add_co_ci_u32 v3, null, s5, 0, vcc_lo
//! global_load_b32 v6, v[2:3], off              =>    global_load_b32 v6, v1, s[4:5]
//! ```

use super::plans::{Basis, NODES, Planner};
use crate::egraph::wholes;
use crate::ir::Read;
use crate::isa::Op;
use crate::rules::{Arg, Facts, Head, Node, Output, Place, Sort};

impl<'g> Planner<'_, 'g, '_> {
    pub fn offer_scalar_base(&mut self) {
        let (selector, graph) = (&*self.selector, self.selector.graph);
        let inst = selector.code(self.reader.inst).filter(|inst| !inst.frozen);
        let Some(places) = inst.and_then(|inst| inst.global_address(self.target())) else { return };
        let Some(&[low, high]) = self.operand_values(places[0] as u8).as_deref() else { return };
        let (Some(low), Some(high)) = (selector.class_of(low), selector.class_of(high)) else { return };
        for node in wholes(graph, low, high).flat_map(|address| graph[address].nodes.iter().take(NODES)) {
            if node.head == Head::Op(Op::wide_product(), Output::Value)
                && Facts::constant(graph, node.args[1]) == Some(1)
                && Facts::is_uniform(graph, node.args[2])
            {
                self.offer_sum(places.map(|at| at as u8), node);
            }
        }
    }

    fn offer_sum(&mut self, [vector, scalar]: [u8; 2], sum: &'g Node) -> Option<()> {
        let graph = self.selector.graph;
        let arg = |at, sort, scalar| Arg {
            place: Place::Operand(at),
            sort,
            scalar,
            lane_mask: false,
            register_only: true,
        };
        let offsets = self.sources_or_temporary(&arg(vector, Sort::Word, false), graph.find(sum.args[0]));
        let offset =
            offsets.into_iter().find(|it| it.operand.regs().is_some_and(|regs| regs.first.is_vgpr()))?;
        let bases = self.sources_or_temporary(&arg(scalar, Sort::Wide, true), graph.find(sum.args[2]));
        let base = bases.into_iter().find(|it| it.operand.regs().is_some_and(|regs| regs.first.is_sgpr()))?;
        let inst = self.selector.code(self.reader.inst)?;
        let inst = inst.with_scalar_base(self.target(), offset.operand.regs()?, base.operand.regs()?)?;
        let mut reads = self.reads_with(vector, &offset.values);
        reads.extend(base.values.iter().map(|&value| Read { value, operand: Some(scalar) }));
        self.offer_instead(inst, reads, Basis::Node(sum));
        Some(())
    }
}
