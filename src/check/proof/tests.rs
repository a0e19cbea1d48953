use egg::Id;
use fastrand::Rng;

use super::claim::Machine;
use super::query::Script;
use super::sample::edge_case;
use super::trial::Interpreter;
use super::*;
use crate::check::interpreter::Alu;
use crate::isa::{Op, Target};
use crate::rules::{Domain, Engine, Facts, Graph, Head, Node, Output, Signature, Sort, meaning};

fn only(rule: &str) -> RuleSet {
    let mut rules = RuleSet::default();
    rules.add("test.rules", &format!("(rule r {rule})")).unwrap_or_else(|error| panic!("{rule}: {error}"));
    rules
}

fn proof(rule: &str) -> Verdict {
    prove_rules(&only(rule), true, &mut |_| {}).expect("z3 runs").remove(0).verdict
}

fn vetting(rule: &str) -> Verdict {
    vet_rules(&only(rule)).remove(0).verdict
}

#[test]
fn every_shipped_rule_is_proved_unless_it_needs_float_arithmetic() {
    let rules = RuleSet::shipped();
    let verdicts = prove_rules(&rules, false, &mut |_| {}).expect("z3 runs");
    assert_eq!(verdicts.len(), rules.rules().filter(|(_, rule)| rule.is_equality()).count());
    for RuleVerdict { rule, verdict } in verdicts {
        let passes = match &verdict {
            Verdict::Tested(how) => how.contains("in each MODE"),
            other => *other == Verdict::Proved,
        };
        assert!(passes, "{}: {verdict:?}", rules.rule(rule).name());
    }
}

#[test]
fn false_rules_are_refuted_with_and_without_z3() {
    for rule in [
        "(wqm ?m) => ?m",
        "(v_mul_f32 ?x 0.0) => 0.0",
        // Wrong only for -0, for denormals, for the sign of a NaN, and when rounding towards an infinity.
        "(v_add_f32 ?x 0.0) => (v_add_f32 ?x -0.0)",
        "(v_mul_f32 ?x 1.0) => ?x (if (zero-bits ?x 0x40000000))",
        "(v_add_f32 ?a (neg ?b)) => (v_sub_f32 ?a ?b)",
        "(v_mul_f32 (neg ?a) ?b) => (neg (v_mul_f32 ?a ?b))
         (if (range ?a 0x3f800000 0x40000000) (range ?b 0x3f800000 0x40000000))",
        "(v_add_f32 (v_mul_f32 ?a ?b) ?c) => (v_fma_f32 ?a ?b ?c)",
        "(v_sub_nc_u32 ?a ?b) => (v_sub_nc_u32 ?b ?a)",
        "(v_lshlrev_b32 ?j (v_lshlrev_b32 ?k ?x)) => (v_lshlrev_b32 (#add ?j ?k) ?x)",
        "(v_or_b32 ?a ?b) => (v_add_nc_u32 ?a ?b) (if (zero-bits ?a 0xff) (at-most ?b 256))",
        "(and ?a ?b) => ?b (if (subset ?a ?b))",
        "(wqm (and ?a ?b)) => (and ?a ?b) (if (whole-quads ?a))",
        "(write ?m ?x undef) => ?x",
        "(write ?m ?x (write ?n ?y ?z)) => (write ?m ?x ?z) (if (subset ?m ?n))",
        // True if all lanes were alike.
        "(wqm (v_cmp_eq_u32 ?a ?b)) => (v_cmp_eq_u32 ?a ?b)",
        "(v_cndmask_b32 ?a ?b (wqm ?m)) => (v_cndmask_b32 ?a ?b ?m)",
        "(v_cndmask_b32 ?a ?b 1) => ?b",
        // True in wave32 only.
        "(and ?m 0xffffffff) => ?m",
    ] {
        for verdict in [proof(rule), vetting(rule)] {
            assert!(matches!(verdict, Verdict::Refuted(_)), "{rule}: {verdict:?}");
        }
    }
}

#[test]
fn true_rules_are_proved_and_pass_vetting() {
    for rule in [
        "(wqm ?m) => ?m (if (whole-quads ?m))",
        "(and ?a ?b) => ?a (if (subset ?a ?b))",
        "(and ?m 0xffffffff) => ?m (targets wave32)",
        "(write ?m ?x (write ?n ?y ?z)) => (write ?m ?x ?z) (if (subset ?n ?m))",
        "(write ?m undef undef) => undef",
        "(v_cmp_ne_u32 0 (v_cndmask_b32 0 1 (wqm ?m))) => (wqm ?m)",
        "(v_or_b32 ?a ?b) => (v_add_nc_u32 ?a ?b) (if (zero-bits ?a 0xff) (at-most ?b 255))",
        "(v_rcp_f32 (v_mov_b32 ?x)) => (v_rcp_f32 ?x)",
    ] {
        assert_eq!(proof(rule), Verdict::Proved, "{rule}");
        assert!(matches!(vetting(rule), Verdict::Tested(_)), "{rule}: {:?}", vetting(rule));
    }
}

#[test]
fn z3_finds_the_one_input_that_tests_miss() {
    let rule = "(v_cmp_eq_u32 (v_mul_lo_u32 ?x 0x9e3779b1) 0x12345678) => no-lanes";
    assert!(matches!(vetting(rule), Verdict::Tested(_)));
    let Verdict::Refuted(counterexample) = proof(rule) else { panic!("not refuted") };
    let x = 0x1234_5678u32.wrapping_mul(0x0e8b_2f51);
    assert!(counterexample.contains(&format!("?x = {x:#x}")), "{counterexample}");
}

#[test]
fn a_rule_that_no_test_reaches_is_untestable() {
    let unmodelled = "(v_rcp_f32 (v_rcp_f32 ?x)) => ?x";
    let rare = "(v_add_nc_u32 ?x ?k) => ?x (if (#eq (#mul ?k 0x9e3779b1) 0x12345678))";
    for verdict in [vetting(unmodelled), proof(unmodelled), vetting(rare)] {
        assert!(matches!(verdict, Verdict::Untestable(_)), "{verdict:?}");
    }
}

#[test]
fn a_missing_z3_is_named() {
    let error = Z3::start("wavesat-test-no-such-z3").err().expect("it cannot start");
    assert!(error.to_string().contains("apt install z3"));
}

/// Each result that `meanings.sexp` describes, on a target that has it.
fn described() -> impl Iterator<Item = (Op, Output, Target, Signature)> {
    meaning::described().into_iter().map(|(op, output)| {
        let found = every_target().find_map(|target| Some((target, Signature::of(op, target)?)));
        let (target, signature) = found.unwrap_or_else(|| panic!("{} is a term nowhere", op.name()));
        assert!(Alu::of(op, target).is_some(), "the interpreter lacks {}", op.name());
        (op, output, target, signature)
    })
}

fn arguments(rng: &mut Rng, signature: &Signature) -> Vec<u64> {
    let mut args: Vec<u64> = Vec::new();
    for arg in &signature.args {
        let sort = if arg.lane_mask { Sort::Bit } else { arg.sort };
        let repeated = args.last().filter(|_| rng.u8(..8) == 0).map(|bits| bits & sort.ones());
        // Small bytes are what the selectors of v_perm_b32 tell apart.
        let small_bytes = (rng.u8(..8) == 0).then(|| rng.u64(..) & 0x0f0f_0f0f & sort.ones());
        args.push(repeated.or(small_bytes).unwrap_or_else(|| edge_case(rng, sort)));
    }
    args
}

fn result_sort(signature: &Signature, output: Output, target: Target) -> Sort {
    let sort = signature.sort(output, target.wave).expect("the instruction has this result");
    if signature.is_mask(output) { Sort::Bit } else { sort }
}

#[test]
fn the_solver_computes_what_the_interpreter_does() {
    let mut rng = Rng::with_seed(1);
    let (mut script, mut names, mut expected) = (Script::default(), Vec::new(), Vec::new());
    for (op, output, target, signature) in described() {
        for _ in 0..8 {
            let args = arguments(&mut rng, &signature);
            let terms: Vec<_> = args.iter().map(|&bits| script.number(bits)).collect();
            names.push(script.execute(op, output, &terms).to_string());
            let result = Interpreter::new(target).execute(op, output, &args);
            expected.push((Head::Op(op, output), args, result, result_sort(&signature, output, target)));
        }
    }
    let answer = Z3::start("z3").and_then(|mut z3| z3.solve(&script.text, &names)).expect("z3 runs");
    let Answer::Satisfiable(values) = answer else { panic!("the script asserts nothing") };
    for (value, (head, args, result, sort)) in values.into_iter().zip(expected) {
        assert_eq!(value & sort.ones(), result, "{head} of {args:#x?}");
    }
}

/// A class of which the bits of `known` are known to be those of `bits`.
fn partly_known(graph: &mut Graph, bits: u64, known: u64, sort: Sort) -> Id {
    let opaque = graph.add(Node::new(Head::Opaque(graph.nodes().len() as u32), []));
    let steps = [("and", !known), ("or", bits & known)];
    steps.into_iter().fold(opaque, |class, (name, constant)| {
        let op = Op::named(&format!("s_{name}_b{}", if sort == Sort::Wide { 64 } else { 32 })).unwrap();
        let constant = Facts::add_constant(graph, constant, sort);
        graph.add(Node::new(Head::Op(op, Output::Value), [class, constant]))
    })
}

#[test]
fn folding_and_known_bits_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(2);
    for (op, output, target, signature) in described() {
        let mut graph = Engine::new(&RuleSet::default(), target).graph();
        let mut interpreter = Interpreter::new(target);
        for round in 0..300 {
            let all_known = round % 2 == 0;
            let args = arguments(&mut rng, &signature);
            let mut class_of = |(arg, &bits): (&crate::rules::Arg, &u64)| {
                // This lane is the first; other lanes are unknown unless they are all alike.
                let bits = if arg.lane_mask { bits.wrapping_neg() } else { bits };
                let known = if all_known || rng.bool() { u64::MAX } else { edge_case(&mut rng, arg.sort) };
                partly_known(&mut graph, bits, known, arg.sort)
            };
            let classes: Vec<_> = signature.args.iter().zip(&args).map(&mut class_of).collect();
            let class = graph.add(Node::new(Head::Op(op, output), classes));
            let known = Facts::known(&graph, class);
            let result = interpreter.execute(op, output, &args);
            let wrong = (known.zeros & result | known.ones & !result)
                & result_sort(&signature, output, target).ones();
            assert_eq!(wrong, 0, "{} of {args:#x?} is {result:#x}, not {known:#x?}", Head::Op(op, output));
            assert!(!all_known || known.value().is_some(), "{} does not fold", op.name());
        }
    }
}

#[test]
fn signatures_say_nonzero_exactly_where_the_interpreter_sets_scc_so() {
    let mut rng = Rng::with_seed(3);
    for (op, _, target, signature) in described().filter(|(.., signature)| signature.scc.is_some()) {
        let mut interpreter = Interpreter::new(target);
        let is_nonzero = (0..300).all(|_| {
            let args = arguments(&mut rng, &signature);
            let value = interpreter.execute(op, Output::Value, &args);
            interpreter.execute(op, Output::Scc, &args) == u64::from(value != 0)
        });
        assert_eq!(signature.scc == Some(crate::rules::Scc::NonZero), is_nonzero, "{}", op.name());
    }
}
