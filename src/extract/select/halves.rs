//! Plans that read a half where it is: 16 bits of a register, or one register of a pair.
//!
//! ```text
//! v_lshrrev_b32 v2, 16, v0
//! v_cvt_f32_f16 v2, v2
//! v_fmac_f32 v8, v2, v1        =>    v_fma_mix_f32 v8, v0, v1, v8 op_sel:[1,0,0] op_sel_hi:[1,0,0]
//!
//! v_mov_b32 v8, v3
//! v_pk_mul_f32 v[0:1], v[4:5], v[8:9] op_sel_hi:[1,0]    =>    v_pk_mul_f32 v[0:1], v[4:5], v[2:3] op_sel:[0,1]
//! ```

use smallvec::{SmallVec, smallvec};

use super::plans::{Basis, Goal, NODES, Planner, Reads};
use super::sources::Source;
use crate::asm::{Inst, Operand, Packable, Packing, Part, Value, Word};
use crate::ir::{GroupId, Read, ValueId, VarId};
use crate::isa::{Kind, Op, Reg, Regs};
use crate::rules::{Fusion, Head, Output};

impl<'g> Planner<'_, 'g, '_> {
    /// The goal's sums and multiply-adds, with the conversions that feed them folded in.
    pub fn offer_widened(&mut self, goal: Goal) {
        let Some(class) = goal.class.filter(|_| self.selector.has_widenings && goal.regs.first.is_vgpr())
        else {
            return;
        };
        let (graph, engine) = (self.selector.graph, self.selector.machine(self.reader.inst).engine);
        for node in graph[class].nodes.iter().take(NODES) {
            let Head::Op(op, Output::Value) = node.head else { continue };
            let is_mixable = op == Op::fma() || op == Op::float_sum();
            let rule = Kind::Widen
                .op()
                .filter(|_| is_mixable)
                .and_then(|widen| engine.fuse_rule(Fusion::Mix, widen, op));
            let (Some(rule), Some(signature)) = (rule, engine.signature(op)) else { continue };
            let Some(choices) = self.choices(signature, node, None) else { continue };
            let Some(plain) = choices
                .iter()
                .map(|it| it.iter().find(|it| it.operand.regs().is_some()).cloned())
                .collect::<Option<SmallVec<[Source; 3]>>>()
            else {
                continue;
            };
            for skips_shifts in [true, false] {
                let sources: SmallVec<[Source; 3]> = plain
                    .iter()
                    .map(|source| self.narrow_source(source, skips_shifts).unwrap_or_else(|| source.clone()))
                    .collect();
                if sources.iter().any(|source| source.operand.part != Part::Whole) {
                    self.offer_mixed(goal, &sources, Basis::Fused(node, rule));
                }
            }
        }
    }

    /// The half that a conversion has widened to give `source`.
    fn narrow_source(&self, source: &Source, skips_shift: bool) -> Option<Source> {
        let &[wide] = &source.values[..] else { return None };
        let part = self.selector.code(self.selector.ledger.owner[wide])?.widened_half()?;
        let narrow = self.source_of_maker(wide, 1)?;
        let is_shift = |inst: &Inst| {
            inst.is_a(Kind::ShiftRight) && inst.is_bare() && inst.operands[1].value == Value::Bits(16)
        };
        let is_shifted = skips_shift
            && part == Part::Low16
            && self.selector.code(self.selector.ledger.owner[narrow]).is_some_and(is_shift);
        let (value, part) = match self.source_of_maker(narrow, 2).filter(|_| is_shifted) {
            Some(whole) => (whole, Part::High16),
            None => (narrow, part),
        };
        let operand =
            Operand { value: Value::Regs(self.selector.reg(value).into()), part, ..source.operand.clone() };
        Some(Source { operand, values: smallvec![value] })
    }

    /// The one value that the instruction which makes `value` reads through an operand.
    fn source_of_maker(&self, value: ValueId, operand: u8) -> Option<ValueId> {
        let (selector, reader) = (&*self.selector, self.reader.inst);
        let mut reads = selector
            .ledger
            .plan(selector.ledger.owner[value])
            .reads
            .iter()
            .filter(|it| it.operand == Some(operand));
        let source = reads.next().filter(|_| reads.next().is_none())?.value;
        let is_ordinary = selector.reg(source).is_sgpr()
            || (selector.reg(source).is_vgpr() && selector.reg(source).number() < 256);
        (is_ordinary && selector.covers(reader, value) && selector.covers(reader, source)).then_some(source)
    }

    fn offer_mixed(&mut self, goal: Goal, sources: &[Source], basis: Basis<'g>) -> Option<()> {
        let operands: SmallVec<[Operand; 3]> = sources.iter().map(|source| source.operand.clone()).collect();
        let inst = Inst::mixed(self.target(), goal.regs.into(), &operands)?;
        let mut reads: Reads =
            self.current().reads.iter().copied().filter(|read| read.operand.is_none()).collect();
        // A sum has a constant between its sources.
        let places: &[u8] = if sources.len() == 2 { &[1, 3] } else { &[1, 2, 3] };
        for (&at, source) in places.iter().zip(sources) {
            reads.extend(source.values.iter().map(|&value| Read { value, operand: Some(at) }));
        }
        let is_whole_plan = self.current().writes[..] == [self.result_in(goal.regs.first)?];
        is_whole_plan.then(|| self.offer_instead(inst, reads, basis))
    }

    /// A packed instruction with one operand from another pair of registers, in any order.
    pub fn offer_other_halves(&mut self) -> Option<()> {
        let target = self.target();
        let inst = self.selector.code(self.reader.inst).filter(|inst| !inst.frozen)?;
        let [low, high] = inst.unpacked(target)?.map(|half| half.as_packable(target));
        let halves = [low?, high?];
        for at in (0..halves[0].sources.len()).filter(|_| !halves[0].is_move()) {
            self.offer_other_pairs(&halves, at);
        }
        Some(())
    }

    fn offer_other_pairs(&mut self, halves: &[Packable; 2], at: usize) -> Option<()> {
        let (operand, selector) = (at as u8 + 1, &*self.selector);
        let values = self.operand_values(operand)?;
        let class = |half: &Packable| {
            let value =
                values.iter().copied().find(|&value| Word::Reg(selector.reg(value)) == half.sources[at].0)?;
            selector.class_of(value).filter(|&class| selector.has_alternative(class))
        };
        let classes = [class(&halves[0])?, class(&halves[1])?];
        let [lows, highs] = classes.map(|class| selector.word_sources(self.reader, class, false));
        for (low, high) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))) {
            let (&[low], &[high]) = (&low.values[..], &high.values[..]) else { continue };
            let Some(pair) = self.pair_around(low, high).filter(|pair| *pair != values) else { continue };
            let mut halves = halves.clone();
            (halves[0].sources[at].0, halves[1].sources[at].0) =
                (Word::Reg(self.selector.reg(low)), Word::Reg(self.selector.reg(high)));
            if let Some(inst) =
                Packing::of(self.target(), &halves[0], &halves[1]).and_then(|it| it.inst(self.target()))
            {
                self.offer_instead(inst, self.reads_with(operand, &pair), Basis::Class(classes[0]));
            }
        }
        Some(())
    }

    /// The values in the aligned pair of VGPRs that holds these two, which may be one.
    fn pair_around(&self, a: ValueId, b: ValueId) -> Option<SmallVec<[ValueId; 2]>> {
        let (selector, variables) = (&*self.selector, &self.selector.function.variables);
        let (reg, group) =
            (Some(selector.reg(a)).filter(|reg| reg.is_vgpr())?, variables.group(selector.var(a)));
        let mate = Reg::vgpr(reg.number() ^ 1);
        let mate_var = match &variables.groups[group] {
            _ if group == GroupId::PINNED => VarId::of(mate),
            group => {
                *group.vars.iter().find(|&&var| variables.reg(var) == mate).filter(|_| group.is_aligned)?
            }
        };
        let other = match selector.ssa.value_at(mate_var, self.reader.inst) {
            _ if a != b => Some(b).filter(|&b| selector.var(b) == mate_var)?,
            Some(idle) => Some(idle)
                .filter(|&it| selector.covers(self.reader.inst, it) && selector.is_usable(self.reader, it))?,
            // A register that nothing names has no value, and no load on the way.
            None => {
                let is_idle = mate_var.is_pinned() && selector.ssa.values_of(mate_var).is_empty();
                return (is_idle && selector.function.code.budget.writable.contains_any(Regs::from(mate)))
                    .then(|| smallvec![a]);
            }
        };
        Some(if reg < mate { smallvec![a, other] } else { smallvec![other, a] })
    }
}
