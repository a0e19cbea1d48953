//! Arithmetic on 64-bit words: the one language behind constant folding, known bits and proofs.

/// Shifts take their amount modulo 64, and comparisons give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    Lshr,
    Ashr,
    Eq,
    /// Unsigned.
    Less,
}

impl Primitive {
    pub fn named(name: &str) -> Option<Primitive> {
        Some(match name {
            "add" => Primitive::Add,
            "sub" => Primitive::Sub,
            "mul" => Primitive::Mul,
            "and" => Primitive::And,
            "or" => Primitive::Or,
            "xor" => Primitive::Xor,
            "shl" => Primitive::Shl,
            "lshr" => Primitive::Lshr,
            "ashr" => Primitive::Ashr,
            "eq" => Primitive::Eq,
            "less" => Primitive::Less,
            _ => return None,
        })
    }

    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Primitive::Add => a.wrapping_add(b),
            Primitive::Sub => a.wrapping_sub(b),
            Primitive::Mul => a.wrapping_mul(b),
            Primitive::And => a & b,
            Primitive::Or => a | b,
            Primitive::Xor => a ^ b,
            Primitive::Shl => a << (b % 64),
            Primitive::Lshr => a >> (b % 64),
            Primitive::Ashr => (a.cast_signed() >> (b % 64)).cast_unsigned(),
            Primitive::Eq => u64::from(a == b),
            Primitive::Less => u64::from(a < b),
        }
    }
}

/// What a formula can be evaluated to: numbers, known bits, or terms for a solver.
pub trait Domain {
    type Value: Copy;

    fn number(&mut self, bits: u64) -> Self::Value;
    fn primitive(&mut self, primitive: Primitive, a: Self::Value, b: Self::Value) -> Self::Value;
    /// `then` where `condition` is not zero, else `otherwise`.
    fn select(&mut self, condition: Self::Value, then: Self::Value, otherwise: Self::Value) -> Self::Value;
}

/// Plain numbers.
pub struct Numbers;

/// A domain whose values are plain numbers.
pub trait Concrete {}

impl Concrete for Numbers {}

impl<D: Concrete> Domain for D {
    type Value = u64;

    fn number(&mut self, bits: u64) -> u64 {
        bits
    }

    fn primitive(&mut self, primitive: Primitive, a: u64, b: u64) -> u64 {
        primitive.apply(a, b)
    }

    fn select(&mut self, condition: u64, then: u64, otherwise: u64) -> u64 {
        if condition != 0 { then } else { otherwise }
    }
}

#[derive(Clone, Debug)]
pub enum Formula {
    Input(usize),
    Number(u64),
    Primitive(Primitive, Box<[Formula; 2]>),
    Select(Box<[Formula; 3]>),
    /// Another formula, with these as its inputs.
    Call(std::sync::Arc<Formula>, Vec<Formula>),
}

impl Formula {
    pub fn primitive(primitive: Primitive, a: Formula, b: Formula) -> Formula {
        Formula::Primitive(primitive, Box::new([a, b]))
    }

    pub fn evaluate<D: Domain>(&self, domain: &mut D, inputs: &[D::Value]) -> D::Value {
        match self {
            Formula::Input(index) => inputs[*index],
            Formula::Number(bits) => domain.number(*bits),
            Formula::Primitive(primitive, args) => {
                let (a, b) = (args[0].evaluate(domain, inputs), args[1].evaluate(domain, inputs));
                domain.primitive(*primitive, a, b)
            }
            Formula::Select(args) => {
                let [condition, then, otherwise] = args.each_ref().map(|arg| arg.evaluate(domain, inputs));
                domain.select(condition, then, otherwise)
            }
            Formula::Call(callee, args) => {
                let args: smallvec::SmallVec<[_; 4]> =
                    args.iter().map(|arg| arg.evaluate(domain, inputs)).collect();
                callee.evaluate(domain, &args)
            }
        }
    }

    /// The formulas directly within it that read the same inputs.
    pub fn args(&self) -> &[Formula] {
        match self {
            Formula::Input(_) | Formula::Number(_) => &[],
            Formula::Primitive(_, args) => &args[..],
            Formula::Select(args) => &args[..],
            Formula::Call(_, args) => args,
        }
    }

    /// How many inputs it needs.
    pub fn arity(&self) -> usize {
        match self {
            Formula::Input(index) => index + 1,
            _ => self.args().iter().map(Formula::arity).max().unwrap_or(0),
        }
    }
}
