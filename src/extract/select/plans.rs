//! The plans that the e-graph offers for one slot.

use egg::Id;
use smallvec::{SmallVec, smallvec};

use super::ledger::{Plan, SCALE};
use super::sources::{Holders, Reader, Source, Sources};
use crate::asm::{Inst, Operand, Value};
use crate::cost::Work;
use crate::egraph::{Def, DefId, Lifted, Read, Slot};
use crate::extract::schedule::Machine;
use crate::isa::{Family, Flags, Op, Reg, Regs, Target, Unit, vopd};
use crate::rules::{Arg, Facts, Head, MaskOp, Node, Output, Place, RuleId, Scc, Signature, Sort};

/// The most combinations of operand sources that are tried for one node.
const COMBINATIONS: usize = 9;
/// How much of its price an instruction that may pair is expected to save, in percent.
const PAIRING_DISCOUNT: u64 = 25;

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

/// The moves, by file and width.
pub struct Moves {
    vector: [Option<Op>; 2],
    scalar: [Option<Op>; 2],
    short: Option<Op>,
}

impl Moves {
    pub fn new() -> Moves {
        Moves {
            vector: ["v_mov_b32", "v_mov_b64"].map(Op::named),
            scalar: ["s_mov_b32", "s_mov_b64"].map(Op::named),
            short: Op::named("s_movk_i32"),
        }
    }
}

pub fn has_dual_form(target: Target, op: Op) -> bool {
    vopd::Role::of(op)
        .is_some_and(|role| role.places(target).1.contains(&true) || role.places(target).0.contains(&true))
}

pub fn price(machine: &Machine, inst: &Inst) -> i64 {
    let work = Work::of(inst);
    let mut price = machine.price(work, 0) + machine.cycles(machine.issue_cycles(work));
    if machine.pairs && work == Work::Valu && inst.as_half(machine.target).is_some() {
        price -= price * PAIRING_DISCOUNT / 100;
    }
    // A literal or a long encoding also stands in the way of pairs, so a byte is worth most of a cycle.
    let byte_price = machine.model.byte_price().max(machine.model.cycle_price() * 3 / 4);
    price += u64::from(byte_price * inst.bytes(machine.target));
    // A constant waits for nothing and sits in no bank, which makes it the better source for a move.
    let is_constant_move = matches!(&inst.operands[..], [_, source] if source.regs().is_none());
    SCALE * price as i64 - i64::from(is_constant_move)
}

pub struct Planner<'a, 'g> {
    pub machine: &'a Machine<'a>,
    pub lifted: &'g Lifted,
    pub holders: &'a Holders<'a>,
    pub moves: &'a Moves,
    pub reader: Reader<'a>,
    /// The slot's definitions, and any that it has taken over.
    pub defs: &'a [DefId],
    pub found: Vec<(Plan, Basis<'g>)>,
}

/// The classes that an instruction leaves in registers.
type Products = SmallVec<[(Regs, Option<Id>); 3]>;

impl<'a, 'g> Planner<'a, 'g> {
    fn slot(&self) -> &'g Slot {
        &self.lifted.slots[self.reader.slot as usize]
    }

    fn def(&self, id: DefId) -> &'g Def {
        &self.lifted.defs[id as usize]
    }

    fn current(&self) -> &'a Plan {
        self.reader.ledger.plan(self.reader.slot)
    }

    /// No instruction at all, if the registers hold their values already.
    pub fn offer_nothing(&mut self) {
        let basis = self.slot().results.first().map_or(Basis::Nothing, |&(_, class)| Basis::Class(class));
        let plan = self.complete(Plan::default());
        self.found.extend(plan.map(|plan| (plan, basis)));
    }

    /// The instruction as it is, with one operand from another register or, for ALU work, a constant.
    pub fn offer_other_operands(&mut self) {
        let (current, target) = (self.current(), self.machine.target);
        let Some(inst) = current.inst.as_ref().filter(|inst| takes_other_operands(self.machine, inst)) else {
            return;
        };
        for (at, operand) in (0..).zip(&inst.operands).filter(|(_, operand)| !operand.access.writes()) {
            let Some(regs) = operand.regs().filter(|regs| regs.len <= 2) else { continue };
            let reads = || current.reads.iter().filter(|read| read.operand == Some(at));
            let classes: SmallVec<[Id; 2]> = reads().filter_map(|read| self.def(read.def).class).collect();
            let covers = |read: &Read| self.holders.reaches(self.reader, read.def);
            if classes.len() != usize::from(regs.len)
                || reads().count() != classes.len()
                || !reads().all(covers)
            {
                continue;
            }
            let sources = match classes[..] {
                [low, high] => self.holders.of_pair(self.reader, low, high),
                _ => self.holders.of_word(self.reader, classes[0], false),
            };
            for source in sources {
                let Some(other) = source.operand.regs() else { continue };
                let mut inst = inst.clone();
                inst.operands[usize::from(at)].value = Value::Regs(other);
                let is_like = other.first.is_vgpr() == regs.first.is_vgpr()
                    && (other.first.is_sgpr() || other.first.is_vgpr());
                if is_like
                    && !regs.first.is_agpr()
                    && !source.defs.iter().all(|&def| reads().any(|read| read.def == def))
                    && inst.is_encodable(target)
                {
                    let kept = current.reads.iter().copied().filter(|read| read.operand != Some(at));
                    let reads =
                        kept.chain(source.defs.iter().map(|&def| Read { def, operand: Some(at) })).collect();
                    let plan = Plan {
                        price: price(self.machine, &inst),
                        inst: Some(inst),
                        reads,
                        ..current.clone()
                    };
                    self.found.push((plan, Basis::Class(classes[0])));
                }
            }
        }
    }

    /// Each move and each node of the goal's class that one instruction can compute here.
    pub fn offer(&mut self, goal: Goal) {
        self.offer_moves(goal);
        let (graph, engine) = (&self.lifted.graph, self.machine.engine);
        let Some(class) = goal.class else { return };
        for node in &graph[class].nodes {
            let Head::Op(op, Output::Value) = node.head else { continue };
            let Some(signature) = engine.signature(op).filter(|signature| !signature.value_is_mask) else {
                continue;
            };
            if !self.is_move(op) {
                self.offer_node(goal, op, signature, node);
            }
            // A compare leaves its condition in the active lanes.
            if op == engine.mask_op(MaskOp::And) {
                let args = [graph.find(node.args[0]), graph.find(node.args[1])];
                let Some(at) = args.iter().position(|&arg| arg == self.slot().exec_class) else { continue };
                graph[args[1 - at]].nodes.iter().for_each(|compare| self.offer_compare(goal, compare));
            }
        }
    }

    fn is_move(&self, op: Op) -> bool {
        self.moves.vector.contains(&Some(op)) || self.moves.scalar.contains(&Some(op))
    }

    fn offer_moves(&mut self, goal: Goal) {
        let (graph, regs) = (&self.lifted.graph, goal.regs);
        let (mut sources, constant) = match (goal.halves, goal.class) {
            (Some((low, high)), _) => {
                let bits = Facts::constant(graph, low).zip(Facts::constant(graph, high));
                let bits = bits.map(|(low, high)| u64::from(low) | u64::from(high) << 32);
                (self.holders.of_pair(self.reader, low, high), bits)
            }
            (None, Some(class)) if regs.len == 1 && regs.first != Reg::SCC => (
                self.holders.of_word(self.reader, class, false),
                Facts::constant(graph, class).map(u64::from),
            ),
            _ => return,
        };
        sources.extend(
            constant.map(|bits| Source { operand: Operand::new(Value::Bits(bits)), defs: SmallVec::new() }),
        );
        let file = if regs.first.is_vector() { &self.moves.vector } else { &self.moves.scalar };
        let is_short = |bits: u64| {
            regs.len == 1 && !regs.first.is_vector() && (bits as u32 as i32) == i32::from(bits as i16)
        };
        let short = self.moves.short.zip(constant.filter(|&bits| is_short(bits)));
        let short = short.map(|(op, bits)| {
            (op, Source { operand: Operand::new(Value::Bits(bits & 0xffff)), defs: SmallVec::new() })
        });
        let plain = file[usize::from(regs.len) - 1]
            .into_iter()
            .flat_map(|op| sources.iter().map(move |source| (op, source.clone())));
        for (op, source) in plain.chain(short) {
            let reads = source.defs.iter().map(|&def| Read { def, operand: Some(1) }).collect();
            let plan = self.build(op, &[regs.into(), source.operand], reads, goal, &smallvec![]);
            let basis = goal.class.map_or(Basis::Nothing, Basis::Class);
            self.found.extend(plan.map(|plan| (plan, basis)));
        }
    }

    fn offer_compare(&mut self, goal: Goal, node: &'g Node) {
        let engine = self.machine.engine;
        let Head::Op(op, Output::Value) = node.head else { return };
        if engine.signature(op).is_some_and(|signature| signature.value_is_mask) {
            let op = if goal.regs.first.is_exec() {
                Op::named(&op.name().replace("v_cmp", "v_cmpx"))
            } else {
                Some(op)
            };
            if let Some((op, signature)) = op.and_then(|op| Some((op, engine.signature(op)?))) {
                self.offer_node(goal, op, signature, node);
            }
        }
    }

    fn offer_node(&mut self, goal: Goal, op: Op, signature: &Signature, node: &'g Node) {
        let graph = &self.lifted.graph;
        let is_vector = op.forms(self.machine.target).first().is_some_and(|form| form.unit == Unit::Valu);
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
        let mut choices: SmallVec<[Sources; 4]> = SmallVec::new();
        for (arg, &class) in signature.args.iter().zip(&node.args) {
            let mut sources = self.holders.of_argument(self.reader, arg, graph.find(class));
            if Some(arg.place) == signature.value_at && arg.place != Place::Scc {
                sources.retain(|source| source.operand == goal.regs.into());
            }
            if sources.is_empty() {
                return;
            }
            choices.push(sources);
        }
        let lookup = |head: Head, args: &[Id]| graph.lookup(Node::new(head, args.iter().copied()));
        let scc = signature.scc.map(|scc| match scc {
            Scc::NonZero => goal.class.and_then(|class| lookup(Head::NonZero, &[class])),
            Scc::Own => lookup(Head::Op(op, Output::Scc), &node.args),
        });
        let and = Head::Op(self.machine.engine.mask_op(MaskOp::And), Output::Value);
        let carry = signature.carry.and_then(|_| lookup(Head::Op(op, Output::Carry), &node.args));
        let carry = carry.and_then(|carry| lookup(and, &[self.slot().exec_class, carry]));
        for home in self.carry_homes(signature) {
            let mut products: Products = scc.map(|class| (Reg::SCC.into(), class)).into_iter().collect();
            products.extend(home.map(|regs| (regs, carry)));
            for combination in 0..choices.iter().map(Sources::len).product::<usize>().min(COMBINATIONS) {
                let mut rest = combination;
                let picked = choices.iter().map(|sources| {
                    let source = &sources[rest % sources.len()];
                    rest /= sources.len();
                    source
                });
                let (operands, reads) =
                    arrange(signature, goal.regs, home, signature.args.iter().zip(picked));
                let plan = self.build(op, &operands, reads, goal, &products);
                self.found.extend(plan.map(|plan| (plan, Basis::Node(node))));
            }
        }
    }

    /// Where a carry may go: nowhere, or to a mask that the slot writes anyway.
    fn carry_homes(&self, signature: &Signature) -> SmallVec<[Option<Regs>; 2]> {
        let dwords = self.machine.target.wave.dwords();
        let masks = self.slot().results.iter().map(|&(regs, _)| regs);
        let masks = masks.filter(|regs| {
            signature.carry.is_some() && regs.len == dwords && (regs.first.is_sgpr() || regs.first.is_vcc())
        });
        std::iter::once(None).chain(masks.map(Some)).collect()
    }

    /// The plan for an instruction that leaves the goal and `products`, if the slot can have it.
    fn build(
        &self,
        op: Op,
        operands: &[Operand],
        mut reads: SmallVec<[Read; 6]>,
        goal: Goal,
        products: &Products,
    ) -> Option<Plan> {
        let (target, current) = (self.machine.target, self.current());
        if !self.may_improve(op, &reads) {
            return None;
        }
        let inst = Inst::build(target, op, operands)?;
        let mut plan = Plan::default();
        for reg in inst.writes().flat_map(Regs::iter) {
            // A new write could land on a value that some other reader now counts on.
            let may_write = |&&def: &&DefId| {
                self.def(def).reg == reg
                    && (current.writes.contains(&def) || !self.slot().defs.contains(&def))
            };
            let def = *self.defs.iter().find(may_write)?;
            let is_right = |&(regs, class): &(Regs, Option<Id>)| {
                regs.contains(reg) && class.is_some_and(|class| self.slot().results.contains(&(regs, class)))
            };
            plan.writes.push(def);
            plan.provides.extend((goal.regs.contains(reg) || products.iter().any(is_right)).then_some(def));
        }
        if inst.form.implicit_reads.contains(&target.exec()) {
            // A slot that did not read EXEC may find it gone.
            let reads_exec = |def: &DefId| self.reader.ledger.is_provided_before(*def, self.reader.slot);
            self.slot().exec_defs.iter().all(reads_exec).then_some(())?;
            reads.extend(self.slot().exec_defs.iter().map(|&def| Read { def, operand: None }));
        }
        let price = price(self.machine, &inst);
        self.complete(Plan { inst: Some(inst), reads, price, ..plan })
    }

    /// False where the operation would free no definition and cannot be cheaper in itself.
    fn may_improve(&self, op: Op, reads: &[Read]) -> bool {
        let (target, current) = (self.machine.target, self.current());
        let Some(inst) = &current.inst else { return true };
        let is_mask = |read: &&Read| {
            read.operand.is_none() && inst.unit() == Unit::Valu && self.slot().exec_defs.contains(&read.def)
        };
        let frees = current
            .reads
            .iter()
            .filter(|read| !is_mask(read))
            .any(|old| !reads.iter().any(|new| new.def == old.def));
        let is_shortest =
            || inst.op().forms(target).first().is_some_and(|form| form.bytes == inst.form.bytes);
        let is_cheapest =
            || inst.bytes(target) == 4 && (inst.unit() == Unit::Salu || has_dual_form(target, inst.op()));
        frees
            || self.defs.len() > self.slot().defs.len()
            || !if op == inst.op() { is_shortest() } else { is_cheapest() }
    }

    /// Finds the values that are read but that the plan does not compute in their own registers.
    pub fn complete(&self, mut plan: Plan) -> Option<Plan> {
        for &def in self.defs.iter().filter(|&&def| self.reader.ledger.uses[def as usize] > 0) {
            if !plan.provides.contains(&def) {
                let twin =
                    self.holders.earlier_twin(self.reader, def).filter(|_| !plan.writes.contains(&def))?;
                plan.reads.push(Read { def: twin, operand: None });
                plan.provides.push(def);
            }
        }
        Some(plan)
    }
}

/// The operands in written order, and what they read.
fn arrange<'s>(
    signature: &Signature,
    result: Regs,
    carry: Option<Regs>,
    args: impl Iterator<Item = (&'s Arg, &'s Source)>,
) -> (SmallVec<[Operand; 5]>, SmallVec<[Read; 6]>) {
    let (mut operands, mut reads) = (SmallVec::<[Operand; 5]>::new(), SmallVec::new());
    let mut put = |at: u8, operand: Operand| {
        operands.resize(operands.len().max(usize::from(at) + 1), Operand::new(Value::Null));
        operands[usize::from(at)] = operand;
    };
    if let Some(Place::Operand(at)) = signature.value_at {
        put(at, result.into());
    }
    signature
        .carry
        .into_iter()
        .for_each(|at| put(at, carry.map_or(Operand::new(Value::Null), Operand::from)));
    for (arg, source) in args {
        let operand = if let Place::Operand(at) = arg.place { Some(at) } else { None };
        operand.into_iter().for_each(|at| put(at, source.operand.clone()));
        reads.extend(source.defs.iter().map(|&def| Read { def, operand }));
    }
    (operands, reads)
}

/// Whether any register that holds an operand's value serves the instruction as well.
fn takes_other_operands(machine: &Machine, inst: &Inst) -> bool {
    let reads_late = machine.target.family == Family::Gfx125x || inst.modifier("gds").is_some();
    let is_ordinary = match inst.unit() {
        Unit::Valu | Unit::Salu => inst.is(Flags::PURE),
        // Its wait protects the register that it reads now, and no other.
        Unit::Smem | Unit::Vmem | Unit::Flat | Unit::Ds => !reads_late && !machine.target.xnack,
        _ => false,
    };
    is_ordinary
        && !inst.frozen
        && inst.dual.is_none()
        && !crate::cfg::sees_inactive_lanes(inst)
        && !crate::cfg::may_touch_any_register(inst)
}
