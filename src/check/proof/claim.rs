//! What one rewrite claims on one target, lane by lane, over numbers or over a solver's terms.

use crate::isa::{MaskOp, Op, Target};
use crate::rules::{
    Domain, Formula, Guard, Head, Output, Pattern, Primitive, Rewrite, SIGN_BIT, Signature, Sort, meaning,
};

/// A [`Domain`] that also gives instructions a meaning.
pub trait Machine: Domain {
    /// One lane of a result. A lane mask goes in and comes out as that lane's bit.
    fn execute(&mut self, op: Op, output: Output, args: &[Self::Value]) -> Self::Value;
}

/// The value of each variable in each lane, and after them that of `undef`.
pub type Inputs<V> = Vec<Vec<V>>;

pub struct Claim {
    pub rewrite: Rewrite,
    pub target: Target,
    /// How many lanes are modelled: 1 if that one can stand for all, else the whole wave.
    pub lanes: usize,
    /// By variable: in the model with one lane, whether it is a lane mask. Such a mask has all bits equal.
    pub is_mask: Vec<bool>,
    /// The signature of each operation in it.
    signatures: Vec<Signature>,
}

impl Claim {
    pub fn new(rewrite: Rewrite, target: Target) -> Claim {
        let signature = |head| if let Head::Op(op, _) = head { Signature::of(op, target) } else { None };
        let signatures = heads(&rewrite).filter_map(signature).collect();
        let is_mask = vec![false; rewrite.variables.len()];
        let mut claim = Claim { rewrite, target, lanes: target.wave.lanes() as usize, is_mask, signatures };
        if let Some(is_mask) = claim.masks_if_lanewise(false).or_else(|| claim.masks_if_lanewise(true)) {
            (claim.lanes, claim.is_mask) = (1, is_mask);
        }
        claim
    }

    /// Equal for two claims that say the same, on whatever targets.
    pub fn identity(&self) -> String {
        let generation = self.reads_mode().then(|| self.target.generation());
        let sorts = |s: &Signature| (s.value, s.args.iter().map(|arg| arg.sort).collect::<Vec<_>>());
        let sorts: Vec<_> = self.signatures.iter().map(sorts).collect();
        format!("{:?}", (&self.rewrite, self.lanes, generation, sorts))
    }

    pub fn reads_mode(&self) -> bool {
        self.signatures.iter().any(|signature| signature.reads_mode)
    }

    pub fn has_undef(&self) -> bool {
        heads(&self.rewrite).any(|head| head == Head::Undef)
    }

    fn signature(&self, op: Op) -> &Signature {
        self.signatures.iter().find(|signature| signature.op == op).expect("a rewrite holds only terms")
    }

    /// If masks are only read bit by bit and combined bitwise, no lane affects another. What one lane
    /// computes is then what a wave computes whose lanes are all like it, so one lane stands for all.
    /// In that case this says which variables are masks.
    fn masks_if_lanewise(&self, root_is_mask: bool) -> Option<Vec<bool>> {
        let Rewrite { left, right, variables, guards, .. } = &self.rewrite;
        let mut uses: Vec<_> = variables.iter().map(|variable| variable.constant.then_some(false)).collect();
        if ![left, right].iter().all(|side| self.is_lanewise(side, root_is_mask, &mut uses)) {
            return None;
        }
        let is_mask: Vec<_> = uses.iter().map(|&used_as_mask| used_as_mask == Some(true)).collect();
        let holds_by_lane = |guard: &Guard| match *guard {
            Guard::ZeroBits(x, _) | Guard::AtMost(x, _) => !is_mask[x],
            Guard::Disjoint(a, b) | Guard::Subset(a, b) => is_mask[a] == is_mask[b],
            Guard::WholeQuads(x) => !is_mask[x],
            Guard::Holds(_) | Guard::NotConstant(_) | Guard::Uniform(_) => true,
        };
        guards.iter().all(holds_by_lane).then_some(is_mask)
    }

    fn is_lanewise(&self, pattern: &Pattern, as_mask: bool, uses: &mut [Option<bool>]) -> bool {
        let (head, args) = match *pattern {
            Pattern::Variable(x) => return *uses[x].get_or_insert(as_mask) == as_mask,
            Pattern::Number(bits, sort) => return !as_mask || bits == 0 || bits == sort.ones(),
            Pattern::Fold(_) => return !as_mask,
            Pattern::Node(head, ref args) => (head, args),
        };
        let bitwise = [MaskOp::And, MaskOp::Or, MaskOp::Xor, MaskOp::AndN2, MaskOp::OrN2, MaskOp::Not];
        let combines_masks =
            as_mask && bitwise.iter().any(|op| head == Head::Op(op.op(self.target.wave), Output::Value));
        let gives_mask =
            combines_masks || matches!(head, Head::Op(op, output) if self.signature(op).is_mask(output));
        let takes_mask = |index: usize| match head {
            Head::Op(op, _) => combines_masks || self.signature(op).args[index].lane_mask,
            Head::Write | Head::SetInactive => index == 0,
            _ => false,
        };
        gives_mask == as_mask
            && args.iter().enumerate().all(|(i, arg)| self.is_lanewise(arg, takes_mask(i), uses))
    }

    /// Values that are all nonzero exactly where the guards hold.
    pub fn conditions<M: Machine>(&self, machine: &mut M, inputs: &Inputs<M::Value>) -> Vec<M::Value> {
        let zero = machine.number(0);
        let mut conditions = Vec::new();
        for guard in &self.rewrite.guards {
            for lane in 0..self.lanes {
                let of = |x: usize| inputs[x][lane];
                let (a, b) = match *guard {
                    Guard::NotConstant(_) | Guard::Uniform(_) => break,
                    Guard::Holds(ref test) => {
                        conditions.push(fold(machine, test, inputs));
                        break;
                    }
                    Guard::ZeroBits(x, ref mask) => {
                        let mask = fold(machine, mask, inputs);
                        (machine.primitive(Primitive::And, of(x), mask), zero)
                    }
                    Guard::AtMost(x, ref most) => {
                        let most = fold(machine, most, inputs);
                        (machine.primitive(Primitive::Less, most, of(x)), zero)
                    }
                    Guard::Disjoint(a, b) => (machine.primitive(Primitive::And, of(a), of(b)), zero),
                    Guard::Subset(a, b) => (machine.primitive(Primitive::And, of(a), of(b)), of(a)),
                    Guard::WholeQuads(mask) => (self.whole_quads(machine, of(mask)), of(mask)),
                };
                conditions.push(machine.primitive(Primitive::Eq, a, b));
            }
        }
        conditions
    }

    pub fn whole_quads<D: Domain>(&self, domain: &mut D, mask: D::Value) -> D::Value {
        let wqm = meaning::of(MaskOp::Wqm.op(self.target.wave), Output::Value).expect("wqm is described");
        wqm.evaluate(domain, &[mask])
    }

    /// The value of `pattern` in each lane.
    pub fn evaluate<M: Machine>(
        &self,
        machine: &mut M,
        pattern: &Pattern,
        inputs: &Inputs<M::Value>,
    ) -> Vec<M::Value> {
        let (head, args) = match *pattern {
            Pattern::Variable(x) => return inputs[x].clone(),
            Pattern::Number(bits, _) => return vec![machine.number(bits); self.lanes],
            Pattern::Fold(ref formula) => return vec![fold(machine, formula, inputs); self.lanes],
            Pattern::Node(head, ref args) => (head, args),
        };
        let args: Vec<_> = args.iter().map(|arg| self.evaluate(machine, arg, inputs)).collect();
        let in_lane = |lane| self.apply(machine, head, &args, inputs, lane);
        let values: Vec<_> = (0..self.lanes).map(in_lane).collect();
        match head {
            Head::Op(op, output) if self.signature(op).is_mask(output) => {
                vec![self.gather(machine, &values); self.lanes]
            }
            _ => values,
        }
    }

    fn apply<M: Machine>(
        &self,
        machine: &mut M,
        head: Head,
        args: &[Vec<M::Value>],
        inputs: &Inputs<M::Value>,
        lane: usize,
    ) -> M::Value {
        let arg = |index: usize| args[index][lane];
        let own_bit = |machine: &mut M, mask| {
            let shifted = with(machine, Primitive::Lshr, mask, lane as u64);
            with(machine, Primitive::And, shifted, 1)
        };
        match head {
            Head::Op(op, output) => {
                let signature = self.signature(op);
                let read = |(i, spec): (usize, &crate::rules::Arg)| {
                    if spec.lane_mask { own_bit(machine, arg(i)) } else { arg(i) }
                };
                let args: Vec<_> = signature.args.iter().enumerate().map(read).collect();
                let result = machine.execute(op, output, &args);
                let sort = signature.sort(output, self.target.wave).filter(|_| !signature.is_mask(output));
                with(machine, Primitive::And, result, sort.unwrap_or(Sort::Bit).ones())
            }
            Head::Neg => with(machine, Primitive::Xor, arg(0), SIGN_BIT),
            Head::Abs => with(machine, Primitive::And, arg(0), SIGN_BIT - 1),
            Head::Lo => with(machine, Primitive::And, arg(0), Sort::Word.ones()),
            Head::Hi => with(machine, Primitive::Lshr, arg(0), 32),
            Head::Pair => {
                let high = with(machine, Primitive::Shl, arg(1), 32);
                machine.primitive(Primitive::Or, arg(0), high)
            }
            Head::NonZero => {
                let (one, zero) = (machine.number(1), machine.number(0));
                machine.select(arg(0), one, zero)
            }
            Head::Write | Head::SetInactive => {
                let active = own_bit(machine, arg(0));
                machine.select(active, arg(1), arg(2))
            }
            Head::Undef => inputs[self.rewrite.variables.len()][lane],
            Head::Const(_) | Head::Opaque(_) => unreachable!("no pattern has such a node"),
        }
    }

    /// The mask of each lane's bit. A lane that stands for all gives every bit.
    fn gather<D: Domain>(&self, domain: &mut D, bits: &[D::Value]) -> D::Value {
        let mut mask = domain.number(0);
        if let [bit] = *bits {
            let all = domain.number(Sort::of_mask(self.target.wave).ones());
            return domain.select(bit, all, mask);
        }
        for (lane, &bit) in (0..).zip(bits) {
            let bit = with(domain, Primitive::Shl, bit, lane);
            mask = domain.primitive(Primitive::Or, mask, bit);
        }
        mask
    }
}

fn with<D: Domain>(domain: &mut D, primitive: Primitive, value: D::Value, number: u64) -> D::Value {
    let number = domain.number(number);
    domain.primitive(primitive, value, number)
}

/// A formula reads only constants, which are the same in all lanes.
pub fn fold<D: Domain>(domain: &mut D, formula: &Formula, inputs: &Inputs<D::Value>) -> D::Value {
    let first_lane: Vec<_> = inputs.iter().map(|lanes| lanes[0]).collect();
    formula.evaluate(domain, &first_lane)
}

fn heads(rewrite: &Rewrite) -> impl Iterator<Item = Head> {
    rewrite.patterns().filter_map(Pattern::head)
}
