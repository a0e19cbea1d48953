//! Plans that read a byte or a half of a register in place, through SDWA.
//!
//! ```text
//! v_bfe_u32 v2, v0, 8, 8
//! v_add_u32 v3, v2, v1       =>    v_add_u32_sdwa v3, v0, v1 src0_sel:BYTE_1
//! ```

use egg::Id;

use super::Selector;
use super::plans::{Basis, NODES, Planner};
use crate::isa::{Encoding, Field};
use crate::rules::{Facts, Fusion, Head, Node, Output};

impl<'g> Selector<'g, '_> {
    /// Each field that a class is, with the class that it is a field of and the node that says so.
    pub(super) fn as_fields(&self, class: Id) -> impl Iterator<Item = (Field, Id, &'g Node)> + use<'g> {
        let graph = self.graph;
        let is_computed_by = move |field: &Field, node: &Node| {
            let agrees = |(&wanted, &arg): (&Option<u32>, &Id)| Facts::constant(graph, arg) == wanted;
            node.head == Head::Op(field.op, Output::Value) && field.args.iter().zip(&node.args).all(agrees)
        };
        graph[class].nodes.iter().take(NODES).filter_map(move |node| {
            let field = Field::all().find(|field| is_computed_by(field, node))?;
            let whole = graph.find(node.args[field.args.iter().position(Option::is_none)?]);
            (whole != class).then_some((field, whole, node))
        })
    }
}

impl<'g> Planner<'_, 'g, '_> {
    /// The instruction as it is, with one more source read as a field of another register.
    pub fn offer_fields(&mut self) {
        let Some(inst) = self.selector.code(self.reader.inst) else { return };
        if inst.op().forms(self.target()).iter().all(|form| form.encoding != Encoding::Sdwa) {
            return;
        }
        for at in 1..inst.operands.len() as u8 {
            if let Some(&[value]) = self.operand_values(at).as_deref()
                && let Some(class) = self.selector.class_of(value)
            {
                for (field, whole, node) in self.selector.as_fields(class) {
                    self.offer_field(at, field, whole, node);
                }
            }
        }
    }

    fn offer_field(&mut self, at: u8, field: Field, whole: Id, node: &'g Node) -> Option<()> {
        let (selector, target) = (&*self.selector, self.target());
        let (mut plain, mut fields) = selector.code(self.reader.inst)?.without_fields(target)?;
        let rule = selector.machine(self.reader.inst).engine.fuse_rule(Fusion::Sdwa, field.op, plain.op())?;
        if fields[usize::from(at)].replace(field).is_some() {
            return None;
        }
        for source in selector.word_sources(self.reader, whole, false) {
            plain.operands[usize::from(at)].value = source.operand.value;
            if let Some(inst) = plain.with_fields(target, &fields) {
                self.offer_instead(inst, self.reads_with(at, &source.values), Basis::Fused(node, rule));
            }
        }
        Some(())
    }
}
