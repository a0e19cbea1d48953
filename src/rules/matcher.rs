//! Finds a rewrite's left side at one node, and builds its right side.

use std::ops::Range;

use egg::Id;
use smallvec::SmallVec;

use super::facts::ClassFacts;
use super::formula::{Formula, Numbers};
use super::rewrite::{Guard, Pattern, Rewrite};
use super::{Facts, Graph, Head, MaskOracle, Node, RuleId, Sort, Step};

/// Matching looks at no more nodes of one class, and finds no more matches at one node. This keeps
/// saturation linear where thousands of terms turn out equal.
const MAX_CLASS_SCAN: usize = 96;
const MAX_MATCHES: usize = 16;

/// The registers of a search that succeeded.
pub type Match = SmallVec<[Id; 16]>;
/// The classes that a match gives a rewrite's variables.
type Bindings = SmallVec<[Id; 6]>;

/// One step of a search. Registers hold classes, starting with the root's arguments.
#[derive(Debug)]
enum Test {
    /// Try each node of this class with this head, and push its arguments.
    Descend(usize, Head),
    Same(usize, usize),
    Equals(usize, u64),
    IsConstant(usize),
}

#[derive(Debug)]
pub struct Matcher {
    pub rule: RuleId,
    /// Whether anything but the root's head decides that it matches.
    pub is_deep: bool,
    rewrite: Rewrite,
    tests: Vec<Test>,
    /// The register of each variable.
    registers: Vec<usize>,
    /// The head of each node below the root, and the registers of its arguments.
    below: Vec<(Head, Range<usize>)>,
    /// For each argument of the root, the [`Head::bit`] that its class must have.
    needs: SmallVec<[u64; 4]>,
}

impl Matcher {
    pub fn new(rule: RuleId, rewrite: Rewrite) -> Matcher {
        let root_args = rewrite.sought().args();
        let mut places: Vec<&Pattern> = root_args.iter().collect();
        let mut registers = vec![usize::MAX; rewrite.variables.len()];
        let mut tests = Vec::new();
        let mut descents = Vec::new();
        let mut below = Vec::new();
        let mut next = 0;
        loop {
            // Test the new registers' leaves before descending further.
            for (register, place) in places.iter().enumerate().skip(next) {
                match **place {
                    Pattern::Variable(index) if registers[index] != usize::MAX => {
                        tests.push(Test::Same(registers[index], register));
                    }
                    Pattern::Variable(index) => {
                        registers[index] = register;
                        tests.extend(rewrite.variables[index].constant.then_some(Test::IsConstant(register)));
                    }
                    Pattern::Number(bits, _) => tests.push(Test::Equals(register, bits)),
                    Pattern::Node(head, _) => descents.push((register, head)),
                    Pattern::Fold(_) => unreachable!("a left side does not compute"),
                }
            }
            next = places.len();
            let Some((register, head)) = descents.pop() else { break };
            tests.push(Test::Descend(register, head));
            places.extend(places[register].args());
            below.push((head, next..places.len()));
        }
        let need = |arg: &Pattern| match *arg {
            Pattern::Node(head, _) => head.bit(),
            Pattern::Variable(index) if !rewrite.variables[index].constant => 0,
            _ => Head::Const(0).bit(),
        };
        let needs = root_args.iter().map(need).collect();
        let is_deep = !tests.is_empty() || !rewrite.guards.is_empty();
        Matcher { rule, is_deep, rewrite, tests, registers, below, needs }
    }

    /// A quick test that fails for most nodes at which a search would.
    pub fn may_match(&self, args: &[ClassFacts]) -> bool {
        self.needs.len() == args.len()
            && self.needs.iter().zip(args).all(|(need, arg)| arg.heads & need == *need)
    }

    /// Adds the matches at a node with the left side's head and these canonical arguments.
    pub fn search(&self, graph: &Graph, masks: &dyn MaskOracle, args: &[Id], found: &mut Vec<Match>) {
        self.run(&self.tests, graph, masks, &mut SmallVec::from_slice(args), found);
    }

    fn run(
        &self,
        tests: &[Test],
        graph: &Graph,
        masks: &dyn MaskOracle,
        held: &mut Match,
        found: &mut Vec<Match>,
    ) {
        for (index, test) in tests.iter().enumerate() {
            let passed = match *test {
                Test::Same(a, b) => held[a] == held[b],
                Test::Equals(register, bits) => Facts::wide_constant(graph, held[register]) == Some(bits),
                Test::IsConstant(register) => Facts::wide_constant(graph, held[register]).is_some(),
                Test::Descend(register, head) => {
                    let class = &graph[held[register]];
                    // Nothing beats a constant, so the ways to compute one do not matter.
                    let is_constant = class.data.known.value().is_some() && head != Head::Pair;
                    let is_closed = is_constant && !graph.analysis.matches_in_constants;
                    if is_closed || class.data.heads & head.bit() == 0 {
                        return;
                    }
                    let base = held.len();
                    for node in class.iter().take(MAX_CLASS_SCAN).filter(|node| node.head == head) {
                        held.extend(node.args.iter().map(|&arg| graph.find(arg)));
                        // A node such as x + 0, in the class of x, only leads in circles.
                        if !held[base..].contains(&class.id) && found.len() < MAX_MATCHES {
                            self.run(&tests[index + 1..], graph, masks, held, found);
                        }
                        held.truncate(base);
                    }
                    return;
                }
            };
            if !passed {
                return;
            }
        }
        let bindings = self.bindings(held);
        if self.rewrite.guards.iter().all(|guard| self.holds(guard, graph, masks, &bindings)) {
            found.push(Match::from_slice(held));
        }
    }

    fn bindings(&self, found: &[Id]) -> Bindings {
        self.registers.iter().map(|&register| found[register]).collect()
    }

    fn holds(&self, guard: &Guard, graph: &Graph, masks: &dyn MaskOracle, bindings: &[Id]) -> bool {
        let max = |x: usize| Facts::known(graph, bindings[x]).max() & self.rewrite.variables[x].sort.ones();
        match *guard {
            Guard::Holds(ref test) => self.fold(test, graph, bindings) != 0,
            Guard::NotConstant(x) => Facts::wide_constant(graph, bindings[x]).is_none(),
            Guard::Uniform(x) => Facts::is_uniform(graph, bindings[x]),
            Guard::ZeroBits(x, ref mask) => max(x) & self.fold(mask, graph, bindings) == 0,
            Guard::AtMost(x, ref most) => max(x) <= self.fold(most, graph, bindings),
            Guard::Disjoint(a, b) => max(a) & max(b) == 0,
            Guard::Subset(inner, outer) => masks.is_subset(graph, bindings[inner], bindings[outer]),
            Guard::WholeQuads(mask) => masks.is_whole_quads(graph, bindings[mask]),
        }
    }

    fn fold(&self, formula: &Formula, graph: &Graph, bindings: &[Id]) -> u64 {
        let value = |(variable, &class): (&super::Variable, &Id)| {
            if variable.constant { Facts::known(graph, class).ones } else { 0 }
        };
        let inputs: SmallVec<[u64; 8]> = self.rewrite.variables.iter().zip(bindings).map(value).collect();
        formula.evaluate(&mut Numbers, &inputs)
    }

    /// Adds the right side and merges it with the class of `matched`. `None` if it was there already.
    pub fn apply(&self, graph: &mut Graph, matched: Id, found: &[Id]) -> Option<Step> {
        let (bindings, first_added) = (&self.bindings(found), graph.nodes().len());
        let (mut right, root) = self.build(&self.rewrite.right, graph, bindings);
        if self.rewrite.by_halves {
            let (low, _) = self.build(&self.rewrite.left.args()[0], graph, bindings);
            let right_low = graph.add(Node::new(Head::Lo, [right]));
            graph.union(low, right_low);
            right = graph.add(Node::new(Head::Hi, [right]));
        }
        let added = first_added..graph.nodes().len();
        if !graph.union(matched, right) {
            return None;
        }
        let node =
            |(head, args): &(Head, Range<usize>)| Node::new(*head, found[args.clone()].iter().copied());
        let below = self.is_deep.then(|| self.below.iter().map(node).collect());
        Some(Step { rule: self.rule, matched, below, root, added })
    }

    /// Returns the pattern's class, and its root unless that is a variable or a constant.
    fn build(&self, pattern: &Pattern, graph: &mut Graph, bindings: &[Id]) -> (Id, Option<Node>) {
        match *pattern {
            Pattern::Variable(index) => (bindings[index], None),
            Pattern::Number(bits, sort) => (Facts::add_constant(graph, bits, sort), None),
            Pattern::Fold(ref formula) => {
                let bits = self.fold(formula, graph, bindings);
                (Facts::add_constant(graph, bits, Sort::Word), None)
            }
            Pattern::Node(head, ref args) => {
                let node = Node::new(head, args.iter().map(|arg| self.build(arg, graph, bindings).0));
                (graph.add(node.clone()), Some(node))
            }
        }
    }
}
