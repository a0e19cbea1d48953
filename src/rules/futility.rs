//! Rules that may well be true, but that can never change the output.

use egg::Id;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Engine, Facts, Graph, Guard, Head, Limits, NoMasks, Node, Pattern, Rewrite, Rule, RuleSet, Sort,
    every_target,
};
use crate::diagnostic::Diagnostic;

const LIMITS: Limits = Limits { iterations: 10, nodes: 400, timed: false };

/// Each added rule of `rules` that the extractor could never use, with the reason. It may count on the other
/// rules and on the shipped ones.
pub fn futile_rules(rules: &RuleSet) -> Vec<(&Rule, Diagnostic)> {
    let (shipped, mut engines) = (RuleSet::shipped(), FxHashMap::default());
    let mut found = Vec::new();
    for (_, rule) in rules.rules().filter(|(_, rule)| !rule.is_shipped()) {
        let cases =
            every_target().flat_map(|target| rule.rewrites(target).map(move |rewrite| (target, rewrite)));
        let mut reason = |(target, rewrite): (_, Rewrite)| {
            if let Some(reason) = why_it_never_fires(&rewrite) {
                return Some(reason.to_owned());
            }
            let head =
                rewrite.right.parts().find_map(|part| part.head().filter(|&head| !has_instruction(head)))?;
            let engines = engines
                .entry(target)
                .or_insert_with(|| [rules, &shipped].map(|set| Engine::new(set, target)));
            let reason = format!("no instruction computes its `{head}`, and no rule leads on from there");
            (!can_be_computed(&rewrite, engines)).then_some(reason)
        };
        if let Some([reason, ..]) = cases.map(&mut reason).collect::<Option<Vec<_>>>().as_deref() {
            let message = format!("rule `{}` can never be used: {reason}", rule.name());
            found.push((rule, Diagnostic::on_line(rule.line(), message)));
        }
    }
    found
}

fn why_it_never_fires(rewrite: &Rewrite) -> Option<&'static str> {
    let is_contradiction =
        |guard: &Guard| matches!(*guard, Guard::NotConstant(x) if rewrite.variables[x].constant);
    if rewrite.text[0] == rewrite.text[1] {
        Some("its sides are the same")
    } else if rewrite.guards.iter().any(is_contradiction) {
        Some("one variable must be both a constant and none")
    } else if rewrite
        .left
        .parts()
        .all(|part| !matches!(part, Pattern::Variable(_)) && part.head().is_none_or(folds))
    {
        Some("its left side is a constant, and rules do not look into those")
    } else {
        None
    }
}

fn folds(head: Head) -> bool {
    match head {
        Head::Op(op, output) => super::meaning::of(op, output).is_some(),
        _ => has_instruction(head),
    }
}

/// These others describe a register's lanes after several instructions.
fn has_instruction(head: Head) -> bool {
    !matches!(head, Head::Write | Head::SetInactive | Head::Undef)
}

/// Whether instructions lead from the parts of the left side to the right side, in some form.
fn can_be_computed(rewrite: &Rewrite, engines: &[Engine; 2]) -> bool {
    let mut graph = engines[0].graph();
    let right = add(&mut graph, &rewrite.right);
    let given: Vec<Id> = rewrite.left.parts().skip(1).map(|part| add(&mut graph, part)).collect();
    for engine in engines {
        graph.analysis.agenda = Default::default();
        engine.saturate(&mut graph, &NoMasks, LIMITS, &mut Vec::new());
    }
    let mut computed: FxHashSet<Id> = given.into_iter().map(|class| graph.find(class)).collect();
    loop {
        let is_ready = |node: &Node| {
            has_instruction(node.head) && node.args.iter().all(|&arg| computed.contains(&graph.find(arg)))
        };
        match graph.classes().find(|class| !computed.contains(&class.id) && class.iter().any(is_ready)) {
            Some(class) => _ = computed.insert(class.id),
            None => return computed.contains(&graph.find(right)),
        }
    }
}

/// Variables become unknown values, and computed constants some constant.
fn add(graph: &mut Graph, pattern: &Pattern) -> Id {
    let node = match *pattern {
        Pattern::Variable(index) => Node::new(Head::Opaque(index as u32), []),
        Pattern::Number(bits, sort) => return Facts::add_constant(graph, bits, sort),
        Pattern::Fold(_) => return Facts::add_constant(graph, 1, Sort::Word),
        Pattern::Node(head, ref args) => Node::new(head, args.iter().map(|arg| add(graph, arg))),
    };
    graph.add(node)
}
