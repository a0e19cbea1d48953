//! Arithmetic on the constants of a rule's left side, in the `#` functions of rule files.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::rules::{Formula, Numbers, meaning};

const UNARY: [&str; 4] = ["#not", "#count", "#trailing-zeros", "#low-bits"];
const COMMUTATIVE: [&str; 5] = ["#add", "#and", "#or", "#xor", "#mul"];
const ORDERED: [&str; 3] = ["#sub", "#shl", "#lshr"];
const TESTS: [&str; 5] = ["#eq", "#ne", "#lt", "#le", "#is-power-of-2"];
/// The numbers that a formula may have.
const NUMBERS: [u32; 5] = [0, 1, u32::MAX, 31, 32];

static FUNCTIONS: LazyLock<FxHashMap<&str, Arc<Formula>>> = LazyLock::new(|| {
    let names = UNARY.into_iter().chain(COMMUTATIVE).chain(ORDERED).chain(TESTS);
    names.map(|name| (name, meaning::function(name).expect("meanings.sexp has it"))).collect()
});

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub name: &'static str,
    formula: &'static Formula,
}

impl Function {
    fn named(name: &'static str) -> Function {
        Function { name, formula: &FUNCTIONS[name] }
    }

    fn apply(self, a: u32, b: u32) -> u32 {
        self.formula.evaluate(&mut Numbers, &[a.into(), b.into()]) as u32
    }
}

#[derive(Clone, Debug)]
pub enum Fold {
    /// One of the left side's constants.
    Constant(usize),
    Number(u32),
    Call(Function, Vec<Fold>),
}

impl Fold {
    pub fn call(name: &'static str, args: impl Into<Vec<Fold>>) -> Fold {
        Fold::Call(Function::named(name), args.into())
    }

    pub fn evaluate(&self, constants: &[u32]) -> u32 {
        match self {
            Fold::Constant(at) => constants[*at],
            Fold::Number(bits) => *bits,
            Fold::Call(function, args) => {
                let arg = |at: usize| args.get(at).map_or(0, |arg| arg.evaluate(constants));
                function.apply(arg(0), arg(1))
            }
        }
    }

    /// How many functions it calls.
    pub fn size(&self) -> usize {
        match self {
            Fold::Call(_, args) => 1 + args.iter().map(Fold::size).sum::<usize>(),
            _ => 0,
        }
    }

    /// It with each constant replaced, and worked out where only numbers are left.
    pub fn substituted(&self, constants: &[Fold]) -> Fold {
        match self {
            Fold::Constant(at) => constants[*at].clone(),
            Fold::Number(_) => self.clone(),
            Fold::Call(function, args) => {
                let args: Vec<Fold> = args.iter().map(|arg| arg.substituted(constants)).collect();
                let is_known = args.iter().all(|arg| matches!(arg, Fold::Number(_)));
                let call = Fold::Call(*function, args);
                if is_known { Fold::Number(call.evaluate(&[])) } else { call }
            }
        }
    }
}

/// The formulas of up to two calls over the `usable` constants that give `wanted`, simplest first.
pub fn explanations(wanted: u32, constants: &[u32], usable: impl Fn(usize) -> bool) -> Vec<Fold> {
    let variables: Vec<(Fold, u32)> =
        (0..constants.len()).filter(|&at| usable(at)).map(|at| (Fold::Constant(at), constants[at])).collect();
    let leaves: Vec<(Fold, u32)> =
        variables.iter().cloned().chain(NUMBERS.map(|it| (Fold::Number(it), it))).collect();
    let single = calls_on(&variables, &leaves, |_| true);
    let double = calls_on(&single, &leaves, |value| value == wanted);
    let all = variables.into_iter().chain(single).chain(double);
    all.filter(|&(_, value)| value == wanted).map(|(fold, _)| fold).collect()
}

/// Each call on one of `inner`, and perhaps a leaf, whose value is wanted.
fn calls_on(
    inner: &[(Fold, u32)],
    leaves: &[(Fold, u32)],
    is_wanted: impl Fn(u32) -> bool,
) -> Vec<(Fold, u32)> {
    let mut calls = Vec::new();
    let mut offer = |function: Function, args: &[&(Fold, u32)]| {
        let value = function.apply(args[0].1, args.get(1).map_or(0, |arg| arg.1));
        if is_wanted(value) {
            calls.push((Fold::Call(function, args.iter().map(|arg| arg.0.clone()).collect()), value));
        }
    };
    for function in UNARY.map(Function::named) {
        inner.iter().for_each(|arg| offer(function, &[arg]));
    }
    for name in COMMUTATIVE.into_iter().chain(ORDERED) {
        let (function, is_ordered) = (Function::named(name), ORDERED.contains(&name));
        for (arg, leaf) in inner.iter().flat_map(|arg| leaves.iter().map(move |leaf| (arg, leaf))) {
            offer(function, &[arg, leaf]);
            if is_ordered {
                offer(function, &[leaf, arg]);
            }
        }
    }
    calls
}
