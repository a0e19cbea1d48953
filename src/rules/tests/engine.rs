//! Signatures, facts and saturation.

use super::*;
use crate::isa::Op;

fn op(name: &str) -> Op {
    Op::named(name).unwrap()
}

fn node(name: &str, args: &[Id]) -> Node {
    Node::new(Head::named(name).unwrap(), args.iter().copied())
}

fn saturate(engine: &Engine, graph: &mut Graph, limits: Limits) -> (Saturation, Vec<RuleStats>) {
    let mut stats = Vec::new();
    (engine.saturate(graph, &Terms::parse("(neg ?x)", "?x"), limits, &mut stats), stats)
}

#[test]
fn signatures_order_sources_then_accumulator_then_scc() {
    let places = |name| {
        Signature::of(op(name), gfx1100()).unwrap().args.iter().map(|arg| arg.place).collect::<Vec<_>>()
    };
    let slots = |slots: [u8; 3]| slots.map(Place::Operand);
    assert_eq!(places("v_fmac_f32"), slots([1, 2, 0]));
    assert_eq!(places("v_add_co_ci_u32"), slots([2, 3, 4]));
    assert_eq!(places("s_cselect_b32"), [Place::Operand(1), Place::Operand(2), Place::Scc]);
    for name in ["v_readfirstlane_b32", "v_add_f16", "s_and_saveexec_b32", "s_load_b32", "v_div_fmas_f32"] {
        assert_eq!(Signature::of(op(name), gfx1100()), None, "{name}");
    }
}

#[test]
fn cmpx_is_the_plain_compare_on_every_target() {
    for target in every_target() {
        let signature = Signature::of(op("v_cmpx_lt_f32"), target).unwrap();
        assert_eq!((signature.op, signature.value), (op("v_cmp_lt_f32"), Sort::of_mask(target.wave)));
        assert!(signature.writes_exec && signature.reads_mode);
        assert_eq!(signature.value_at.is_some(), target.generation() == 9);
    }
}

#[test]
fn constants_fold_without_any_rule() {
    let engine = Engine::new(&RuleSet::default(), gfx1100());
    for (term, value, folds) in [
        ("(s_movk_i32 0x8000)", "-32768", true),
        ("(neg (abs -2.0))", "-2.0", true),
        ("(s_lshl_b64 0x80000001 1)", "(pair 2 1)", true),
        ("(hi (v_lshlrev_b64 2 (pair (v_and_b32 0xff ?x) 0)))", "0", true),
        ("(nonzero (s_or_b32 4 ?x))", "1", true),
        ("(v_cmp_lt_u32 (v_lshrrev_b32 24 ?x) 256)", "all-lanes", true),
        ("(v_cmp_lt_u32 (v_lshrrev_b32 24 ?x) 255)", "all-lanes", false),
        ("(write ?m 1 undef)", "1", false),
        ("(v_add_f32 0.0 0.0)", "0.0", false),
    ] {
        assert_eq!(Terms::parse(term, value).meet(&engine), folds, "{term}");
    }
}

#[test]
fn a_merge_reopens_the_nodes_that_can_now_match() {
    let rules = rule_set("(rule r (v_not_b32 (neg (abs (v_sub_nc_u32 ?x ?x)))) => (v_not_b32 (neg 0)))");
    let engine = Engine::new(&rules, gfx1100());
    let mut graph = engine.graph();
    let [x, y] = [0, 1].map(|index| graph.add(opaque(index)));
    let difference = graph.add(node("v_sub_nc_u32", &[x, y]));
    let root = ["abs", "neg", "v_not_b32"].iter().fold(difference, |arg, name| graph.add(node(name, &[arg])));
    assert!(saturate(&engine, &mut graph, LIMITS).0.steps.is_empty());

    graph.union(x, y);
    let (saturation, stats) = saturate(&engine, &mut graph, LIMITS);
    assert_eq!(Facts::constant(&graph, root), Some(0x7fff_ffff));
    assert!(
        matches!(saturation.steps[..], [Step { matched, root: Some(_), rule: 0, .. }] if matched == root)
    );
    assert_eq!(stats[0].matches, 1);
}

#[test]
fn limits_stop_an_explosive_rule() {
    let rules = rule_set("(rule r (v_not_b32 ?x) => (v_not_b32 (neg (neg ?x))))");
    let engine = Engine::new(&rules, gfx1100());
    for (limits, stop) in [
        (Limits { iterations: 5, ..LIMITS }, StopReason::IterationLimit),
        (Limits { iterations: 1000, nodes: 17, timed: false }, StopReason::NodeLimit),
    ] {
        let mut graph = engine.graph();
        let x = graph.add(opaque(0));
        graph.add(node("v_not_b32", &[x]));
        assert_eq!(saturate(&engine, &mut graph, limits).0.stop, stop);
        assert_eq!((graph.nodes().len(), graph.clean), (17, true));
    }
}

#[test]
fn work_grows_with_the_block_and_no_faster() {
    let engine = Engine::new(&RuleSet::shipped(), gfx1100());
    let work = |length: usize| {
        let mut graph = engine.graph();
        let shared = graph.add(opaque(0));
        let three = Facts::add_constant(&mut graph, 3, Sort::Word);
        (0..length).fold(shared, |chain, _| {
            let copy = graph.add(node("v_mov_b32", &[chain]));
            let shifted = graph.add(node("v_lshlrev_b32", &[three, copy]));
            let sum = graph.add(node("v_add_nc_u32", &[shifted, shared]));
            let sum = graph.add(node("v_add_nc_u32", &[sum, chain]));
            graph.add(node("v_fma_f32", &[sum, shared, chain]))
        });
        let (saturation, stats) = saturate(&engine, &mut graph, Limits { nodes: usize::MAX, ..LIMITS });
        assert_eq!(saturation.stop, StopReason::Saturated);
        graph.nodes().len() as u64 + stats.iter().map(|rule| rule.matches).sum::<u64>()
    };
    assert!(work(1000) <= 11 * work(100));
}

#[test]
fn a_fuse_rule_joins_only_what_it_lists() {
    let engine = Engine::new(&rule_set("(fuse f (v_add_f32 v_mul_f32) ?y => vopd)"), gfx1100());
    let (listed, other) = (op("v_mul_f32"), op("v_mov_b32"));
    assert_eq!(engine.fuse_rule(Fusion::Vopd, listed, other), Some(0));
    assert_eq!(engine.fuse_rule(Fusion::Vopd, other, listed), None);
    assert_eq!(engine.fuse_rule(Fusion::Vopd3, listed, other), None);
}
