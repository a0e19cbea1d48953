//! Writes SMT-LIB that is satisfiable only if a claim has a counterexample.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::claim::{Claim, Inputs, Machine};
use crate::isa::Op;
use crate::rules::{Domain, Output, Primitive, Sort, meaning};

/// Operations that the ISA guides define as another one, and that one's arguments among theirs.
const RESPELLINGS: &[(&str, &str, &[usize])] = &[
    ("v_fmac_f32", "v_fma_f32", &[0, 1, 2]),
    ("v_mac_f32", "v_mad_f32", &[0, 1, 2]),
    ("v_fmaak_f32", "v_fma_f32", &[0, 1, 2]),
    ("v_fmamk_f32", "v_fma_f32", &[0, 1, 2]),
    ("v_fmac_f64", "v_fma_f64", &[0, 1, 2]),
    ("v_dot2acc_f32_f16", "v_dot2_f32_f16", &[0, 1, 2]),
    ("v_subrev_f32", "v_sub_f32", &[1, 0]),
    ("v_cmp_gt_f32", "v_cmp_lt_f32", &[1, 0]),
    ("v_cmp_ge_f32", "v_cmp_le_f32", &[1, 0]),
];

const PRODUCT: &str = "product";

/// A 64-bit vector, by the number in its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term(usize);

impl std::fmt::Display for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "t{}", self.0)
    }
}

/// How a script states multiplication.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Products {
    #[default]
    Exact,
    /// The product of two 32-bit numbers is left unknown.
    Hidden,
    /// A left shift is a product too. Where the factors are known, Z3 then adds them up instead of searching.
    WithShifts,
}

/// Builds a script. Equal terms get one name.
#[derive(Default)]
pub struct Script {
    pub text: String,
    terms: FxHashMap<String, Term>,
    unknowns: Vec<Term>,
    functions: Vec<String>,
    products: Products,
}

impl Script {
    fn line(&mut self, line: std::fmt::Arguments) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn define(&mut self, body: String) -> Term {
        if let Some(&term) = self.terms.get(&body) {
            return term;
        }
        let term = Term(self.terms.len());
        self.line(format_args!("(define-fun {term} () (_ BitVec 64) {body})"));
        self.terms.insert(body, term);
        term
    }

    /// Applies a function about which nothing is known.
    fn call(&mut self, function: &str, args: &[Term]) -> Term {
        if !self.functions.iter().any(|known| known == function) {
            let sorts = "(_ BitVec 64)".repeat(args.len());
            self.line(format_args!("(declare-fun {function} ({sorts}) (_ BitVec 64))"));
            self.functions.push(function.to_owned());
        }
        let args: Vec<_> = args.iter().map(Term::to_string).collect();
        self.define(if args.is_empty() {
            function.to_owned()
        } else {
            format!("({function} {})", args.join(" "))
        })
    }

    /// Long multiplication in two digits of 32 bits.
    fn long_product(&mut self, a: Term, b: Term) -> Term {
        let mut digits = |x: Term| {
            ["31 0", "63 32"]
                .map(|bits| self.define(format!("((_ zero_extend 32) ((_ extract {bits}) {x}))")))
        };
        let ([a_low, a_high], [b_low, b_high]) = (digits(a), digits(b));
        let [low, left, right] =
            [(a_low, b_low), (a_high, b_low), (a_low, b_high)].map(|(x, y)| self.digit_product(x, y));
        self.define(format!("(bvadd {low} (bvshl (bvadd {left} {right}) (_ bv32 64)))"))
    }

    /// Some commutative function that is 0 where a factor is.
    fn digit_product(&mut self, a: Term, b: Term) -> Term {
        let [less, more] =
            [(a, b), (b, a)].map(|(x, y)| self.define(format!("(ite (bvult {a} {b}) {x} {y})")));
        let product = self.call(PRODUCT, &[less, more]);
        self.define(format!("(ite (= {less} (_ bv0 64)) {less} {product})"))
    }

    /// Any value of `sort`.
    fn unknown(&mut self, sort: Sort) -> Term {
        let (name, bits) = (format!("u{}", self.unknowns.len()), sort.ones().count_ones());
        self.line(format_args!("(declare-const {name} (_ BitVec {bits}))"));
        let term = self.define(format!("((_ zero_extend {}) {name})", 64 - bits));
        self.unknowns.push(term);
        term
    }
}

impl Domain for Script {
    type Value = Term;

    fn number(&mut self, bits: u64) -> Term {
        self.define(format!("#x{bits:016x}"))
    }

    fn primitive(&mut self, primitive: Primitive, a: Term, b: Term) -> Term {
        if self.products == Products::Hidden && primitive == Primitive::Mul {
            return self.long_product(a, b);
        }
        let plain = |name| format!("({name} {a} {b})");
        let shift = |name| format!("({name} {a} (bvand {b} (_ bv63 64)))");
        let test = |name| format!("(ite ({name} {a} {b}) (_ bv1 64) (_ bv0 64))");
        self.define(match primitive {
            Primitive::Add => plain("bvadd"),
            Primitive::Sub => plain("bvsub"),
            Primitive::Mul => plain("bvmul"),
            Primitive::And => plain("bvand"),
            Primitive::Or => plain("bvor"),
            Primitive::Xor => plain("bvxor"),
            Primitive::Shl if self.products == Products::WithShifts => {
                format!("(bvmul {a} (bvshl (_ bv1 64) (bvand {b} (_ bv63 64))))")
            }
            Primitive::Shl => shift("bvshl"),
            Primitive::Lshr => shift("bvlshr"),
            Primitive::Ashr => shift("bvashr"),
            Primitive::Eq => test("="),
            Primitive::Less => test("bvult"),
        })
    }

    fn select(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        self.define(format!("(ite (= {condition} (_ bv0 64)) {otherwise} {then})"))
    }
}

impl Machine for Script {
    /// An operation without a formula is an unknown function, so a proof holds for any MODE and chip.
    fn execute(&mut self, op: Op, output: Output, args: &[Term]) -> Term {
        if let Some(formula) = meaning::of(op, output) {
            return formula.evaluate(self, args);
        }
        let (name, args) = match RESPELLINGS.iter().find(|(name, ..)| *name == op.name()) {
            Some(&(_, name, order)) => (name, order.iter().map(|&index| args[index]).collect()),
            None => (op.name(), args.to_vec()),
        };
        self.call(&format!("{name}.{output:?}"), &args)
    }
}

pub struct Query {
    pub script: String,
    /// The names whose values make up a counterexample.
    pub unknowns: Vec<String>,
    pub has_unknown_functions: bool,
    /// How much of the script only states the guards.
    guards_end: usize,
    /// Indices into `unknowns`.
    inputs: Inputs<usize>,
}

impl Query {
    pub fn new(claim: &Claim) -> Query {
        Query::with(Script::default(), claim)
    }

    /// A query that knows next to nothing of multiplication, if the claim has any. Multipliers are what makes
    /// Z3 slow, and most rules only move a product around. Its counterexamples mean nothing.
    pub fn without_products(claim: &Claim) -> Option<Query> {
        let query = Query::with(Script { products: Products::Hidden, ..Script::default() }, claim);
        query.script.contains(PRODUCT).then_some(query)
    }

    /// A query to be solved once for each value of a constant factor.
    pub fn for_cases(claim: &Claim) -> Query {
        Query::with(Script { products: Products::WithShifts, ..Script::default() }, claim)
    }

    fn with(mut script: Script, claim: &Claim) -> Query {
        let variables = claim.rewrite.variables.iter().map(|variable| (variable.sort, variable.scalar));
        let mut lanes_of = |(sort, scalar)| match scalar {
            true => vec![script.unknown(sort); claim.lanes],
            false => (0..claim.lanes).map(|_| script.unknown(sort)).collect(),
        };
        let inputs: Inputs<Term> =
            variables.chain([(Sort::Word, !claim.has_undef())]).map(&mut lanes_of).collect();

        let zero = script.number(0);
        let all_lanes = script.number(Sort::of_mask(claim.target.wave).ones());
        for (lanes, _) in inputs.iter().zip(&claim.is_mask).filter(|(_, is_mask)| **is_mask) {
            script.line(format_args!("(assert (or (= {0} {zero}) (= {0} {all_lanes})))", lanes[0]));
        }
        for condition in claim.conditions(&mut script, &inputs) {
            script.line(format_args!("(assert (distinct {condition} {zero}))"));
        }
        let guards_end = script.text.len();
        let left = claim.evaluate(&mut script, &claim.rewrite.left, &inputs);
        let right = claim.evaluate(&mut script, &claim.rewrite.right, &inputs);
        let differences: Vec<_> =
            left.iter().zip(&right).map(|(a, b)| format!("(distinct {a} {b})")).collect();
        script.line(format_args!("(assert (or false {}))", differences.join(" ")));

        let index = |term: &Term| script.unknowns.iter().position(|unknown| unknown == term);
        Query {
            inputs: inputs.iter().map(|lanes| lanes.iter().filter_map(index).collect()).collect(),
            unknowns: script.unknowns.iter().map(Term::to_string).collect(),
            has_unknown_functions: !script.functions.is_empty(),
            guards_end,
            script: script.text,
        }
    }

    /// A script that is satisfiable where the guards hold.
    pub fn guards(&self) -> &str {
        &self.script[..self.guards_end]
    }

    /// The name of a variable's value in the first lane.
    pub fn name_of(&self, variable: usize) -> &str {
        &self.unknowns[self.inputs[variable][0]]
    }

    /// The inputs that the values of [`Query::unknowns`] stand for.
    pub fn sample(&self, values: &[u64]) -> Inputs<u64> {
        self.inputs.iter().map(|lanes| lanes.iter().map(|&index| values[index]).collect()).collect()
    }
}
