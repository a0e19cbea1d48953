//! Steps a product along with its factor, so that a loop needs no multiply.
//!
//! ```text
//! .Lloop:                                 v_mul_lo_u32 %0, v1, s4
//!   v_mul_lo_u32 v2, v1, s4               s_mul_i32 s9, s5, s4
//!   v_add_nc_u32 v1, s5, v1       =>    .Lloop:
//!   ...                                   v_mov_b32 v2, %0
//!                                         v_add_nc_u32 v1, s5, v1
//!                                         ...
//!                                         v_add_nc_u32 %0, s9, %0
//! ```
//!
//! Products modulo 2^32 distribute over sums, so this is exact. Selection then removes the copy.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::schedule::Machine;
use crate::asm::{BlockId, Counts, Inst, Operand, PerBlock, Value};
use crate::cfg::MaskId;
use crate::cost::Work;
use crate::ir::{Footprint, Function, Live, Use, VarId, forgets_values, is_barrier};
use crate::isa::{Op, RegSet, Regs};
use crate::rules::RuleId;

/// An instruction, by its block and its index there.
type Site = (BlockId, usize);

/// A product that can be stepped.
struct Recurrence {
    product: Site,
    /// The sum that steps its factor.
    sum: Site,
    step: Operand,
    scale: Operand,
}

struct Loop<'a, 'f> {
    function: &'a Function<'f>,
    header: BlockId,
    preheader: BlockId,
    /// Where it writes each variable.
    writes: FxHashMap<VarId, SmallVec<[Site; 1]>>,
}

/// The function's VGPRs must be free. Returns whether it has changed.
pub fn step_products(function: &mut Function, machines: &PerBlock<Machine>, rule: RuleId) -> bool {
    let (cfg, mut has_changed) = (function.cfg, false);
    let is_slow_product = |block: BlockId, inst: &Inst| {
        let machine = &machines[block];
        inst.op().is_product() && machine.price(machine.work(inst), 0) > 2 * machine.price(Work::Valu, 0)
    };
    let mut looped = cfg.depth.indices().filter(|&block| cfg.depth[block] > 0);
    if !looped.any(|block| function.code.blocks[block].insts.iter().any(|inst| is_slow_product(block, inst)))
    {
        return false;
    }
    let (mut sgprs, used) = (function.unused_registers(), Counts::used_by(&function.code).vgprs);
    let mut vgprs =
        function.code.budget.writable.iter().filter(|reg| reg.is_vgpr() && reg.number() >= used).count();
    for header in cfg.loops.indices().filter(|&block| !cfg.loops[block].is_empty()) {
        // Each takes a VGPR through the loop, and perhaps another before it.
        while vgprs >= 2
            && let Some(found) = Loop::new(function, header)
            && machines[header].weight > machines[found.preheader].weight
            && let Some(recurrence) = found.find(is_slow_product)
            && let preheader = found.preheader
            && rewrite(function, preheader, &recurrence, rule, &mut sgprs).is_some()
        {
            (vgprs, has_changed) = (vgprs - 2, true);
            function.refresh(false);
        }
    }
    has_changed
}

impl<'a, 'f> Loop<'a, 'f> {
    fn new(function: &'a Function<'f>, header: BlockId) -> Option<Self> {
        let (preheader, mut writes) =
            (function.hoisting_block(header)?, FxHashMap::<_, SmallVec<_>>::default());
        for &block in &function.cfg.loops[header] {
            for (index, (inst, footprint)) in function.insts(block).enumerate() {
                if forgets_values(inst) {
                    return None;
                }
                for touch in footprint.touches.iter().filter(|touch| touch.kind.writes()) {
                    writes.entry(touch.var).or_default().push((block, index));
                }
            }
        }
        Some(Loop { function, header, preheader, writes })
    }

    fn at(&self, (block, index): Site) -> (&'a Inst, &'a Footprint) {
        (&self.function.code.blocks[block].insts[index], &self.function.blocks[block].footprints[index])
    }

    /// The first product of the loop itself, and not of one inside it, that can be stepped.
    fn find(&self, is_slow_product: impl Fn(BlockId, &Inst) -> bool) -> Option<Recurrence> {
        let cfg = self.function.cfg;
        let own = cfg.loops[self.header]
            .iter()
            .copied()
            .filter(|&block| cfg.depth[block] == cfg.depth[self.header]);
        let sites = own.flat_map(|block| {
            (0..self.function.blocks[block].footprints.len()).map(move |index| (block, index))
        });
        sites.filter(|&site| is_slow_product(site.0, self.at(site).0)).find_map(|site| self.recurrence(site))
    }

    fn recurrence(&self, product: Site) -> Option<Recurrence> {
        let (inst, footprint) = self.at(product);
        if !inst.is_bare() || footprint.is_ordered {
            return None;
        }
        let first = inst.operands.iter().position(|operand| !operand.access.writes())? as u8;
        let (factor, scale) = [(first, first + 1), (first + 1, first)]
            .into_iter()
            .find(|&(_, scale)| self.is_uniform_invariant(product, scale))?;
        let addend = footprint.touches.iter().filter(|touch| touch.operand == Some(first + 2));
        let counter = footprint.var_at(factor)?;
        let &[sum] = &self.writes.get(&counter)?[..] else { return None };
        let step = self.step(sum, counter)?;
        let precedes = if product.0 == sum.0 {
            product.1 < sum.1
        } else {
            self.function.cfg.dominates(product.0, sum.0)
        };
        let is_ready =
            addend.map(|touch| touch.var).all(|var| self.is_invariant(var)) && self.is_at_hand(counter);
        let scale = inst.operands[usize::from(scale)].clone();
        // A power of 2 is a shift, or the scale of an address.
        let is_shift = matches!(scale.value, Value::Bits(bits) if bits.is_power_of_two());

        let fits =
            precedes && is_ready && !is_shift && self.function.masks.is_subset(footprint.exec, self.exec());
        (fits && self.is_only_low_half_needed(product)).then_some(Recurrence { product, sum, step, scale })
    }

    fn is_only_low_half_needed(&self, (block, index): Site) -> bool {
        let mut live = Live::new(self.function);
        live.go_to_exit(self.function, block);
        for (inst, footprint) in self.function.insts(block).skip(index + 1).rev() {
            live.step_back(self.function, inst, footprint);
        }
        let writes = self.at((block, index)).1.touches.iter().filter(|touch| touch.kind == Use::Write);
        writes.skip(1).all(|touch| !live.lanes(touch.var).any())
    }

    fn exec(&self) -> MaskId {
        self.function.masks.at_entry(self.header).exec()
    }

    /// What the instruction adds to `counter`, if it does so once in each turn, in every lane that goes on.
    fn step(&self, sum: Site, counter: VarId) -> Option<Operand> {
        let ((inst, footprint), Function { cfg, masks, blocks, .. }) = (self.at(sum), self.function);
        let mut latches = cfg.preds[self.header].iter().copied().filter(|&pred| pred != self.preheader);
        let is_steady = inst.op() == Op::sum()
            && inst.is_bare()
            && !inst.frozen
            && footprint.exec == self.exec()
            && cfg.depth[sum.0] == cfg.depth[self.header]
            && masks.is_subset(self.exec(), blocks[self.preheader].exec_at_exit)
            && latches.all(|latch| {
                cfg.dominates(sum.0, latch) && masks.is_subset(blocks[latch].exec_at_exit, self.exec())
            });
        if !is_steady {
            return None;
        }
        let is_step = |&(own, step): &(u8, u8)| {
            footprint.var_at(own) == Some(counter) && self.is_uniform_invariant(sum, step)
        };
        let (_, step) = [(1, 2), (2, 1)].into_iter().find(is_step)?;
        Some(inst.operands[usize::from(step)].clone())
    }

    fn is_at_hand(&self, var: VarId) -> bool {
        !self.function.blocks[self.preheader].held_at_exit.contains(&var)
    }

    fn is_invariant(&self, var: VarId) -> bool {
        !self.writes.contains_key(&var) && self.is_at_hand(var)
    }

    fn is_uniform_invariant(&self, site: Site, operand: u8) -> bool {
        match self.at(site).0.operands[usize::from(operand)].value {
            Value::Bits(_) => true,
            Value::Regs(regs) => regs.first.is_sgpr() && self.is_invariant(VarId::of(regs.first)),
            _ => false,
        }
    }
}

fn take(sgprs: &mut RegSet, len: u8) -> Option<Regs> {
    let regs = sgprs.aligned_runs(len).find(|regs| regs.first.is_sgpr())?;
    sgprs.remove(regs);
    Some(regs)
}

/// Changes nothing unless it returns `Some`. `sgprs` are those that hold nothing.
fn rewrite(
    function: &mut Function,
    preheader: BlockId,
    recurrence: &Recurrence,
    rule: RuleId,
    sgprs: &mut RegSet,
) -> Option<()> {
    let (target, product, sum) = (function.code.target, recurrence.product, recurrence.sum);
    let mut first = function.code.blocks[product.0].insts[product.1].clone();
    // A carry is dead where the product stands, but its register may be live before the loop.
    if let Some(Operand { value: Value::Regs(carry), .. }) =
        first.operands.get_mut(1).filter(|it| it.access.writes())
    {
        *carry = take(sgprs, carry.len)?;
    }
    let (result, origin) = (Regs::from(first.operands[0].regs()?.first), first.origin.clone());
    let (stride, stride_setter) = match (&recurrence.step.value, &recurrence.scale.value) {
        (&Value::Bits(step), &Value::Bits(scale)) => {
            (Operand::new(Value::Bits((step as u32).wrapping_mul(scale as u32).into())), None)
        }
        _ => {
            let operands = [take(sgprs, 1)?.into(), recurrence.step.clone(), recurrence.scale.clone()];
            (operands[0].clone(), Some(Inst::build(target, Op::scalar_product(), &operands)?))
        }
    };
    let copy = Inst { origin, ..Inst::build(target, Op::move_to(result), &[result.into(), result.into()])? };
    let mut update = Inst::build(target, Op::sum(), &[result.into(), stride, result.into()])?;
    update.origin.rules.push(rule);
    first.origin.rules.push(rule);

    let old = function.blocks[product.0].footprints[product.1].clone();
    let mut first_footprint = Footprint::of(&first, function.blocks[preheader].exec_at_exit);
    for (touch, own) in
        first_footprint.touches.iter_mut().zip(&old.touches).filter(|(it, _)| it.reg.is_vector())
    {
        touch.starts_range = touch.kind == Use::Write;
        touch.var = if touch.starts_range { function.variables.add(touch.reg) } else { own.var };
    }
    let stepped = first_footprint.var_at(0)?;
    let footprint = |inst: &Inst, exec: MaskId, written: VarId| {
        let mut footprint = Footprint::of(inst, exec);
        for touch in footprint.touches.iter_mut().filter(|touch| touch.reg.is_vector()) {
            touch.var = if touch.kind == Use::Write { written } else { stepped };
        }
        footprint
    };
    function.blocks[product.0].footprints[product.1] = footprint(&copy, old.exec, old.var_at(0)?);
    function.code.blocks[product.0].insts[product.1] = copy;

    // As late as its mask lasts, so that the readers of the copy can read the variable itself.
    let keeps_mask = |inst: &&Inst| !inst.writes_exec() && !is_barrier(inst);
    let end = sum.1 + function.code.blocks[sum.0].insts[sum.1..].iter().take_while(keeps_mask).count();
    let update_footprint = footprint(&update, function.blocks[sum.0].footprints[sum.1].exec, stepped);
    function.insert(sum.0, end, update, update_footprint);
    let end = function.end_of(preheader);
    if let Some(setter) = stride_setter {
        let footprint = Footprint::of(&setter, first_footprint.exec);
        function.insert(preheader, end, setter, footprint);
    }
    function.insert(preheader, end, first, first_footprint);
    Some(())
}
