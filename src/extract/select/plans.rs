//! The plans that the e-graph offers for one instruction.

use egg::Id;
use smallvec::{SmallVec, smallvec};

use super::Selector;
use super::ledger::{Code, Plan};
use super::sources::{Reader, Source, Sources};
use crate::asm::{Inst, Operand, Value};
use crate::cfg::sees_inactive_lanes;
use crate::cost::Work;
use crate::egraph::InstTerm;
use crate::ir::{Read, ValueId, VarId, forgets_values, pins_operands};
use crate::isa::{Family, Flags, Kind, MaskOp, Op, Reg, RegSet, Regs, Target, Unit, vopd};
use crate::rules::{Arg, Facts, Head, Node, Output, Place, RuleId, Scc, Signature, Sort};

/// The most combinations of operand sources that are tried for one node.
const COMBINATIONS: usize = 9;
/// The most nodes of a class that are tried. Only constants and restored masks have more.
pub const NODES: usize = 48;

/// What a plan must leave in some registers.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub regs: Regs,
    /// The class of the whole, where the graph has one.
    pub class: Option<Id>,
    /// The classes of the halves, for two registers.
    pub halves: Option<(Id, Id)>,
}

/// What a plan computes, for crediting rules.
#[derive(Clone, Copy)]
pub enum Basis<'g> {
    Node(&'g Node),
    /// The node, with the instruction that gave its first argument folded in by this rule.
    Fused(&'g Node, RuleId),
    Class(Id),
    Nothing,
}

pub fn has_dual_form(target: Target, op: Op) -> bool {
    vopd::Role::of(op)
        .is_some_and(|role| role.places(target).1.contains(&true) || role.places(target).0.contains(&true))
}

pub struct Planner<'s, 'g, 'f> {
    pub selector: &'s mut Selector<'g, 'f>,
    pub reader: Reader,
    /// The instruction's values, and any that it has taken over.
    pub results: SmallVec<[ValueId; 4]>,
    pub found: Vec<(Plan, Basis<'g>)>,
    /// The temporaries so far, by class and by whether that is wanted as a scalar and as a lane mask.
    pub drawn_up: Vec<((Id, bool, bool), Option<Source>)>,
    /// The sources found so far, by the class and the argument that they were for.
    pub at_hand: Vec<((Id, Arg), Sources)>,
    pub names_taken: RegSet,
    /// How many temporaries wait for the argument in hand.
    pub depth: usize,
    /// The class in SCC after the temporary that was just drawn up, and that one's value.
    pub carry: Option<(Id, ValueId)>,
}

/// The classes that an instruction leaves in registers besides its goal.
type Products = SmallVec<[(Regs, Option<Id>); 3]>;
pub type Reads = SmallVec<[Read; 6]>;

impl<'g> Planner<'_, 'g, '_> {
    pub fn target(&self) -> Target {
        self.selector.function.code.target
    }

    fn term(&self) -> &'g InstTerm {
        &self.selector.lifted.insts[self.reader.inst]
    }

    pub fn current(&self) -> &Plan {
        self.selector.ledger.plan(self.reader.inst)
    }

    /// No instruction at all, if the variables hold their values already.
    pub fn offer_nothing(&mut self) {
        let basis = self.term().results.first().map_or(Basis::Nothing, |&(_, class)| Basis::Class(class));
        let plan = self.complete(Plan::default());
        self.found.extend(plan.map(|plan| (plan, basis)));
    }

    /// The instruction as it is, with one operand from another register.
    pub fn offer_other_operands(&mut self) {
        let (selector, reader, target) = (&*self.selector, self.reader, self.target());
        let Some(inst) = selector.code(reader.inst).filter(|inst| takes_other_operands(target, inst)) else {
            return;
        };
        let mut others = Vec::new();
        for (at, operand) in (0..).zip(&inst.operands).filter(|(_, operand)| !operand.access.writes()) {
            let regs = operand.regs().filter(|regs| regs.len <= 2 && !regs.first.is_agpr());
            let (Some(regs), Some(values)) = (regs, regs.and_then(|_| self.operand_values(at))) else {
                continue;
            };
            let classes: Option<SmallVec<[Id; 2]>> =
                values.iter().map(|&value| selector.class_of(value)).collect();
            let Some(classes) =
                classes.filter(|all| all.iter().all(|&class| selector.has_alternative(class)))
            else {
                continue;
            };
            let sources = match (&classes[..], regs.len) {
                (&[low, high], 2) => selector.pair_sources(reader, low, high),
                (&[class], 1) => selector.word_sources(reader, class, false),
                _ => continue,
            };
            for source in sources.iter().filter(|source| source.values != values) {
                let Some(other) = source.operand.regs() else { continue };
                let mut inst = inst.clone();
                inst.operands[usize::from(at)].value = Value::Regs(other);
                let is_like =
                    if regs.first.is_vgpr() { other.first.is_vgpr() } else { other.first.is_sgpr() };
                if is_like && inst.is_encodable(target) {
                    others.push((inst, self.reads_with(at, &source.values), Basis::Class(classes[0])));
                }
            }
        }
        others.into_iter().for_each(|(inst, reads, basis)| self.offer_instead(inst, reads, basis));
    }

    /// Each move and each node of the goal's class that can be computed here.
    pub fn offer(&mut self, goal: Goal) {
        self.offer_moves(goal);
        let (graph, engine) = (self.selector.graph, self.selector.machine(self.reader.inst).engine);
        let Some(class) = goal.class else { return };
        for node in graph[class].nodes.iter().take(NODES) {
            let Head::Op(op, Output::Value) = node.head else { continue };
            let Some(signature) = engine.signature(op).filter(|signature| !signature.value_is_mask) else {
                continue;
            };
            if !op.is_move() {
                self.offer_node(goal, op, signature, node);
            }
            // A compare leaves its condition in the active lanes.
            if op == engine.mask_op(MaskOp::And) {
                let args = [graph.find(node.args[0]), graph.find(node.args[1])];
                let Some(at) = args.iter().position(|&arg| arg == self.term().exec) else { continue };
                graph[args[1 - at]].nodes.iter().take(NODES).for_each(|it| self.offer_compare(goal, it));
            }
        }
    }

    fn offer_moves(&mut self, goal: Goal) {
        let (graph, regs) = (self.selector.graph, goal.regs);
        let (mut sources, constant) = match (goal.halves, goal.class) {
            (Some((low, high)), _) => {
                let bits = Facts::constant(graph, low).zip(Facts::constant(graph, high));
                let bits = bits.map(|(low, high)| u64::from(low) | u64::from(high) << 32);
                (self.selector.pair_sources(self.reader, low, high), bits)
            }
            (None, Some(class)) if regs.len == 1 && regs.first != Reg::SCC => (
                self.selector.word_sources(self.reader, class, false),
                Facts::constant(graph, class).map(u64::from),
            ),
            _ => return,
        };
        sources.extend(constant.map(Source::constant));
        let is_short = |&bits: &u64| {
            regs.len == 1 && !regs.first.is_vector() && (bits as u32 as i32) == i32::from(bits as i16)
        };
        let short = constant.filter(is_short).map(|bits| (Op::short_move(), Source::constant(bits & 0xffff)));
        for (op, source) in sources.into_iter().map(|source| (Op::move_to(regs), source)).chain(short) {
            let reads = source.values.iter().map(|&value| Read { value, operand: Some(1) }).collect();
            let plan = self.build(op, &[regs.into(), source.operand], reads, goal, &smallvec![]);
            let basis = goal.class.map_or(Basis::Nothing, Basis::Class);
            self.found.extend(plan.map(|plan| (plan, basis)));
        }
    }

    fn offer_compare(&mut self, goal: Goal, node: &'g Node) {
        let engine = self.selector.machine(self.reader.inst).engine;
        let Head::Op(op, Output::Value) = node.head else { return };
        if engine.signature(op).is_some_and(|signature| signature.value_is_mask) {
            let op = if goal.regs.first.is_exec() { op.writing_exec() } else { Some(op) };
            if let Some((op, signature)) = op.and_then(|op| Some((op, engine.signature(op)?))) {
                self.offer_node(goal, op, signature, node);
            }
        }
    }

    /// The sources for each argument of a node. One that shares the result's operand must be in `result`.
    pub fn choices(
        &mut self,
        signature: &Signature,
        node: &Node,
        result: Option<VarId>,
    ) -> Option<SmallVec<[Sources; 4]>> {
        let graph = self.selector.graph;
        let mut choices: SmallVec<[Sources; 4]> = SmallVec::new();
        choices.resize_with(signature.args.len(), Sources::new);
        // Backwards, since a tied argument comes late and is the likeliest to be missing.
        for ((arg, &class), sources) in signature.args.iter().zip(&node.args).zip(&mut choices).rev() {
            if arg.place == Place::Table {
                sources.push(Source::constant(Facts::wide_constant(graph, class)?));
            } else if Some(arg.place) == signature.value_at && arg.place != Place::Scc {
                *sources = self.selector.sources(self.reader, arg, graph.find(class));
                sources
                    .retain(|it| it.values.first().is_some_and(|&it| Some(self.selector.var(it)) == result));
            } else {
                *sources = self.sources_or_temporary(arg, graph.find(class));
            }
            sources.first()?;
        }
        Some(choices)
    }

    fn offer_node(&mut self, goal: Goal, op: Op, signature: &Signature, node: &'g Node) {
        let (graph, engine) = (self.selector.graph, self.selector.machine(self.reader.inst).engine);
        let is_vector = op.forms(self.target()).first().is_some_and(|form| form.unit == Unit::Valu);
        let lands = match signature.value_at {
            Some(Place::Scc) => goal.regs.first == Reg::SCC,
            _ if signature.value_is_mask => {
                signature.writes_exec == goal.regs.first.is_exec()
                    && !(signature.writes_exec && signature.value_at.is_some())
            }
            _ => goal.regs.first != Reg::SCC && is_vector == goal.regs.first.is_vector(),
        };
        if !lands || (signature.value == Sort::Wide) != (goal.regs.len == 2) {
            return;
        }
        if self.reads_all_again(node) && !self.may_be_cheaper_itself(op) {
            return;
        }
        let result = self.result_in(goal.regs.first).map(|value| self.selector.var(value));
        let Some(mut choices) = self.choices(signature, node, result) else { return };
        if is_vector && node.args.len() > 2 && self.target().generation() == 9 {
            self.add_constant_in_register(op, signature, &mut choices);
        }
        let lookup = |head: Head, args: &[Id]| graph.lookup(Node::new(head, args.iter().copied()));
        let scc = signature.scc.map(|scc| match scc {
            Scc::NonZero => goal.class.and_then(|class| lookup(Head::NonZero, &[class])),
            Scc::Own => lookup(Head::Op(op, Output::Scc), &node.args),
        });
        let and = Head::Op(engine.mask_op(MaskOp::And), Output::Value);
        let carry = signature.carry.and_then(|_| lookup(Head::Op(op, Output::Carry), &node.args));
        let carry = carry.and_then(|carry| lookup(and, &[self.term().exec, carry]));
        for home in self.carry_homes(signature) {
            let mut products: Products = scc.map(|class| (Reg::SCC.into(), class)).into_iter().collect();
            products.extend(home.map(|regs| (regs, carry)));
            for picked in combinations(&choices) {
                let (operands, reads) = arrange(signature, goal.regs, home, &picked);
                let plan = self.build(op, &operands, reads, goal, &products);
                self.found.extend(plan.map(|plan| (plan, Basis::Node(node))));
            }
        }
    }

    /// The long encodings of gfx9 take no literal, so one that is in no register yet is put in an SGPR.
    fn add_constant_in_register(&mut self, op: Op, signature: &Signature, choices: &mut [Sources]) {
        let Some(form) = op.forms(self.target()).last() else { return };
        for (arg, sources) in signature.args.iter().zip(choices).filter(|(arg, _)| arg.sort == Sort::Word) {
            if let (Place::Operand(at), [Source { operand: Operand { value: Value::Bits(bits), .. }, .. }]) =
                (arg.place, &sources[..])
                && let Some(constant) = form.operands.get(usize::from(at)).and_then(|spec| spec.constant)
                && !constant.is_inline(*bits)
            {
                let held = self.constant_in_register(*bits);
                return sources.extend(held);
            }
        }
    }

    /// Where a carry may go: where nothing reads it, or to a mask that the instruction writes anyway.
    fn carry_homes(&self, signature: &Signature) -> SmallVec<[Option<Regs>; 2]> {
        let dwords = self.target().wave.dwords();
        let masks = self.term().results.iter().map(|&(regs, _)| regs).filter(|regs| {
            signature.carry.is_some() && regs.len == dwords && (regs.first.is_sgpr() || regs.first.is_vcc())
        });
        let sink = self.selector.temporaries.carry_sink.filter(|_| signature.carry.is_some());
        std::iter::once(sink).chain(masks.map(Some)).collect()
    }

    /// The value of the instruction that a write of `reg` would make. It may write nothing that it has
    /// ceased to write, since some other reader may now count on what is there.
    pub fn result_in(&self, reg: Reg) -> Option<ValueId> {
        let selector = &*self.selector;
        self.results.iter().copied().find(|&value| {
            selector.reg(value) == reg
                && (self.current().writes.contains(&value)
                    || selector.ssa.values[value].inst != self.reader.inst)
        })
    }

    /// The plan for an instruction that leaves the goal and `products`, if it can stand here.
    fn build(
        &self,
        op: Op,
        operands: &[Operand],
        mut reads: Reads,
        goal: Goal,
        products: &Products,
    ) -> Option<Plan> {
        let frees_a_value = self.data_reads().any(|old| reads.iter().all(|new| new.value != old));
        if !frees_a_value && !self.may_be_cheaper_itself(op) {
            return None;
        }
        let own: SmallVec<[ValueId; 2]> = goal.regs.iter().filter_map(|reg| self.result_in(reg)).collect();
        let inst = self.encode(op, operands, &own, &mut reads)?;
        let mut plan = Plan::default();
        let sink = self.selector.temporaries.carry_sink;
        for reg in inst.writes().filter(|&regs| Some(regs) != sink).flat_map(Regs::iter) {
            let value = self.result_in(reg)?;
            let is_right = |&(regs, class): &(Regs, Option<Id>)| {
                regs.contains(reg) && class.is_some_and(|class| self.term().results.contains(&(regs, class)))
            };
            plan.writes.push(value);
            plan.provides.extend((goal.regs.contains(reg) || products.iter().any(is_right)).then_some(value));
        }
        let price = self.selector.price(self.reader.inst, &inst, &reads);
        self.complete(Plan { code: Code::New(inst.into()), reads, price, ..plan })
    }

    /// The shortest instruction with these operands, which writes `results`. Adds EXEC to its `reads`.
    pub fn encode(
        &self,
        op: Op,
        operands: &[Operand],
        results: &[ValueId],
        reads: &mut Reads,
    ) -> Option<Inst> {
        let (selector, target) = (&*self.selector, self.target());
        let inst = match operands {
            [operands @ .., Operand { value: Value::Bits(table), .. }] if Some(op) == Kind::Bitop3.op() => {
                Inst::build_with(target, op, operands, &format!("bitop3:{table:#x}"))?
            }
            _ => Inst::build(target, op, operands)
                .or_else(|| self.encode_apart(op, operands, results, reads))?,
        };
        if inst.form.implicit_reads.contains(&target.exec()) {
            // An instruction that did not read EXEC may find it gone.
            for &value in &selector.ssa.insts[self.reader.inst].exec_values {
                selector.ledger.is_provided(value).then(|| reads.push(Read { value, operand: None }))?;
            }
        }
        self.can_be_assigned(&inst, results, reads).then_some(inst)
    }

    /// An instruction whose result may overlap no source, where only the names of their variables do.
    fn encode_apart(
        &self,
        op: Op,
        operands: &[Operand],
        results: &[ValueId],
        reads: &[Read],
    ) -> Option<Inst> {
        let (selector, target) = (&*self.selector, self.target());
        let result =
            operands.first()?.regs().filter(|regs| regs.first.is_vgpr() && selector.pressure.is_some())?;
        let is_read = |&own: &ValueId| reads.iter().any(|read| selector.var(read.value) == selector.var(own));
        if !op.forms(target).last()?.flags.contains(Flags::EARLY_CLOBBER) || results.iter().any(is_read) {
            return None;
        }
        let is_unnamed =
            |regs: &Regs| operands.iter().filter_map(Operand::regs).all(|it| !it.overlaps(*regs));
        let names = (0..).map(|pair| Regs::new(Reg::vgpr(2 * pair + result.first.number() % 2), result.len));
        let mut apart = SmallVec::<[Operand; 5]>::from(operands);
        apart[0] = names.into_iter().find(is_unnamed)?.into();
        let mut inst = Inst::build(target, op, &apart)?;
        inst.operands[0].value = Value::Regs(result);
        Some(inst)
    }

    /// Whether the variables of a new instruction can get registers that suit it.
    pub fn can_be_assigned(&self, inst: &Inst, results: &[ValueId], reads: &[Read]) -> bool {
        let (selector, variables) = (&*self.selector, &self.selector.function.variables);
        let vars =
            || results.iter().copied().chain(reads.iter().map(|read| read.value)).map(|it| selector.var(it));
        if pins_operands(self.target(), inst) {
            return vars().all(VarId::is_pinned);
        }
        // Two new tuples could ask one variable to stand beside two others.
        let pairs = selector.pairs_in(inst, results, reads);
        let new = || pairs.iter().filter(|[low, high]| variables.group(*low) != variables.group(*high));
        new().all(|a| new().all(|b| a == b || a.iter().all(|var| !b.contains(var))))
    }

    /// Offers `inst`, which makes the same values as the current plan from other sources.
    pub fn offer_instead(&mut self, inst: Inst, reads: Reads, basis: Basis<'g>) {
        let current = self.current();
        if self.can_be_assigned(&inst, &current.writes, &reads) {
            let (price, code) =
                (self.selector.price(self.reader.inst, &inst, &reads), Code::New(inst.into()));
            let (writes, provides) = (current.writes.clone(), current.provides.clone());
            self.found.push((Plan { code, reads, writes, provides, price }, basis));
        }
    }

    /// The values that the current plan reads through an operand, if each has its class in every active lane.
    pub fn operand_values(&self, at: u8) -> Option<SmallVec<[ValueId; 2]>> {
        let reads = self.current().reads.iter().filter(|read| read.operand == Some(at));
        reads
            .map(|read| Some(read.value).filter(|&value| self.selector.covers(self.reader.inst, value)))
            .collect()
    }

    /// The reads of the current plan, with `values` in place of those of one operand.
    pub fn reads_with(&self, at: u8, values: &[ValueId]) -> Reads {
        let kept = self.current().reads.iter().copied().filter(|read| read.operand != Some(at));
        kept.chain(values.iter().map(|&value| Read { value, operand: Some(at) })).collect()
    }

    /// The values that the current plan reads, but for the EXEC that it runs under.
    fn data_reads(&self) -> impl Iterator<Item = ValueId> {
        let is_valu = self.selector.code(self.reader.inst).is_some_and(|inst| inst.unit() == Unit::Valu);
        let exec = &self.selector.ssa.insts[self.reader.inst].exec_values;
        let is_mask = move |read: &&Read| is_valu && read.operand.is_none() && exec.contains(&read.value);
        self.current().reads.iter().filter(move |read| !is_mask(read)).map(|read| read.value)
    }

    /// Whether any plan for the node needs each value that the current one does. Most nodes are only another
    /// order of the same arguments, and this spares the search for their sources.
    fn reads_all_again(&self, node: &Node) -> bool {
        let (selector, graph) = (&*self.selector, self.selector.graph);
        let is_only_source = |class: Id| {
            let is_modified = |node: &Node| matches!(node.head, Head::Neg | Head::Abs);
            node.args.iter().any(|&arg| graph.find(arg) == class)
                && !selector.has_alternative(class)
                && !graph[class].nodes.iter().any(is_modified)
        };
        // A temporary may give way to one that another instruction has.
        let class = |value: ValueId| selector.lifted.values.get(value)?.class;
        self.reader.shunned.is_none()
            && self.data_reads().all(|value| class(value).is_some_and(is_only_source))
    }

    /// False where `op` on the same values cannot cost less than the current plan.
    fn may_be_cheaper_itself(&self, op: Op) -> bool {
        let (target, machine) = (self.target(), self.selector.machine(self.reader.inst));
        let Some(inst) = self.selector.code(self.reader.inst) else { return true };
        if self.results.len() > self.selector.ssa.insts[self.reader.inst].results().count() {
            return true;
        } else if op == inst.op() {
            return op.forms(target).first().is_none_or(|form| form.bytes != inst.form.bytes);
        }
        let is_cheapest_kind = inst.unit() == Unit::Salu
            || has_dual_form(target, inst.op())
            || (!machine.pairs && machine.work(inst) == Work::Valu);
        !is_cheapest_kind || inst.bytes(target) != 4
    }

    /// Finds the values that are read but that the plan does not compute in their own variables.
    pub fn complete(&self, mut plan: Plan) -> Option<Plan> {
        for &value in self.results.iter().filter(|&&value| self.selector.ledger.is_read(value)) {
            if !plan.provides.contains(&value) {
                let twin = self
                    .selector
                    .earlier_twin(self.reader, value)
                    .filter(|_| !plan.writes.contains(&value))?;
                plan.reads.push(Read { value: twin, operand: None });
                plan.provides.push(value);
            }
        }
        Some(plan)
    }
}

/// The first few ways to take one source for each argument.
pub fn combinations(choices: &[Sources]) -> impl Iterator<Item = SmallVec<[&Source; 4]>> {
    let count = choices.iter().map(Sources::len).product::<usize>().min(COMBINATIONS);
    (0..count).map(move |mut rest| {
        let mut picked = SmallVec::new();
        for sources in choices {
            picked.push(&sources[rest % sources.len()]);
            rest /= sources.len();
        }
        picked
    })
}

/// The operands in written order with any truth table after them, and what they read.
pub fn arrange(
    signature: &Signature,
    result: Regs,
    carry: Option<Regs>,
    sources: &[&Source],
) -> (SmallVec<[Operand; 5]>, Reads) {
    let (mut operands, mut reads) = (SmallVec::<[Operand; 5]>::new(), SmallVec::new());
    let mut put = |at: u8, operand: Operand| {
        operands.resize(operands.len().max(usize::from(at) + 1), Operand::new(Value::Null));
        operands[usize::from(at)] = operand;
    };
    if let Some(Place::Operand(at)) = signature.value_at {
        put(at, result.into());
    }
    if let Some(at) = signature.carry {
        put(at, carry.map_or(Operand::new(Value::Null), Operand::from));
    }
    for (arg, source) in signature.args.iter().zip(sources) {
        let operand = match arg.place {
            Place::Operand(at) => Some(at),
            Place::Table => Some(signature.args.len() as u8),
            Place::Scc => None,
        };
        operand.into_iter().for_each(|at| put(at, source.operand.clone()));
        reads.extend(source.values.iter().map(|&value| Read { value, operand }));
    }
    (operands, reads)
}

/// Whether any register that holds an operand's value serves the instruction as well.
fn takes_other_operands(target: Target, inst: &Inst) -> bool {
    let reads_late = || target.family == Family::Gfx125x || inst.modifier("gds").is_some();
    let is_ordinary = match inst.unit() {
        Unit::Valu | Unit::Salu => inst.is(Flags::PURE),
        // Its wait protects the register that it reads now, and no other.
        Unit::Smem | Unit::Vmem | Unit::Flat | Unit::Ds => {
            !reads_late() && !target.xnack && !inst.op().is_gws()
        }
        _ => false,
    };
    is_ordinary && !inst.frozen && inst.dual.is_none() && !sees_inactive_lanes(inst) && !forgets_values(inst)
}
