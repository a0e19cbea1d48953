//! The function as the log shows it.

use std::fmt;

use super::{Function, Origin, Ssa, Use, ValueId, VarId};
use crate::asm::BlockId;

impl Function<'_> {
    /// `v3` for a register, and `%7` for a free variable.
    fn name(&self, var: VarId) -> String {
        match var.is_pinned() {
            true => self.variables.reg(var).to_string(),
            false => format!("%{}", var.index() - crate::isa::Reg::COUNT),
        }
    }

    /// The instructions alone.
    pub fn show_code(&self) -> String {
        let show = |(id, block): (BlockId, &crate::asm::Block)| {
            let insts = block.insts.iter().map(|inst| format!("  {}\n", inst.print(self.code.target)));
            format!("block {id}:\n{}", insts.collect::<String>())
        };
        self.code.blocks.iter_enumerated().map(show).collect()
    }

    /// Each instruction with the values that it makes and reads.
    pub fn show_values(&self, ssa: &Ssa) -> String {
        let list = |values: &mut dyn Iterator<Item = ValueId>| {
            let name = |value: ValueId| format!("{}.{}", self.name(ssa.values[value].var), value.index());
            values.map(name).collect::<Vec<_>>().join(" ")
        };
        let mut text = String::new();
        for &block in &self.cfg.order {
            text += &format!("block {block}:\n");
            for inst in ssa.insts_of(block).map(|id| &ssa.insts[id]) {
                let what = match inst.origin {
                    Origin::Code(index) => self.code.blocks[block].insts[index as usize].op().name(),
                    _ => "phi",
                };
                let (results, reads) =
                    (list(&mut inst.results()), list(&mut inst.reads.iter().map(|it| it.value)));
                let kept = inst.results().map(|value| &ssa.values[value]).filter(|value| value.keeps_old);
                let kept = list(&mut kept.filter_map(|value| value.prev));
                let over = if kept.is_empty() { "" } else { " over " };
                let equals = if results.is_empty() { "" } else { " = " };
                text += format!("  {results}{equals}{what} {reads}{over}{kept}").trim_end();
                text += "\n";
            }
        }
        text
    }
}

/// Each instruction with its mask, and the free variables that it writes and reads.
impl fmt::Display for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for block in self.blocks.indices() {
            writeln!(f, "block {block}:")?;
            for (inst, footprint) in self.insts(block) {
                write!(f, "  {:56} ; mask {}", inst.print(self.code.target), footprint.exec.number())?;
                for (kind, word) in [(Use::Write, "writes"), (Use::Read, "reads")] {
                    let free = footprint.touches.iter().filter(|it| it.kind == kind && !it.var.is_pinned());
                    let names: Vec<String> = free.map(|touch| self.name(touch.var)).collect();
                    if !names.is_empty() {
                        write!(f, ", {word} {}", names.join(" "))?;
                    }
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
