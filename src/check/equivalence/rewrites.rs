//! Looking up what the rules make of the few terms around a value.

use smallvec::SmallVec;

use super::neighbourhood::{FAR, NEAR, Scope};
use super::terms::{Application, Term};
use super::{Effort, Pass, Side};
use crate::rules::{Head, Output};

/// How many terms of one class are tried as arguments.
const NAMES_PER_CLASS: usize = 3;

impl Pass<'_> {
    pub(super) fn are_equal_by_rules(
        &mut self,
        values: [Term; 2],
        others: impl IntoIterator<Item = Term>,
    ) -> bool {
        let roots: Vec<Term> = values.into_iter().chain(others).collect();
        let around = self.saturate(&roots, None, FAR);
        around.class_of(values[0]) == around.class_of(values[1])
    }

    /// The best other term in the class of the first root: a constant, one of `after`, or an older one.
    pub(super) fn name_by_rules(&mut self, roots: &[Term], mode: Option<Term>, scope: Scope) -> Option<Term> {
        let around = self.saturate(roots, mode, scope);
        let (closure, root) = (&*around.closure, around.class_of(roots[0]));
        let mut names: Vec<SmallVec<[Term; 4]>> = vec![SmallVec::new(); closure.constants.len()];
        around.members().for_each(|(term, class)| names[class].push(term));
        let args = self.terms.application(roots[0]).map_or(&[][..], |found| &found.args);
        let may_simplify =
            self.effort != Effort::Literal || args.iter().all(|&arg| self.terms.is_constant(arg));
        if let Some(bits) = closure.constants[root].filter(|_| may_simplify) {
            return Some(self.terms.constant(bits));
        }
        for (known, bits) in names.iter_mut().zip(&closure.constants) {
            let constant = bits.map(|bits| self.terms.constant(bits));
            known.insert_many(0, constant.filter(|constant| !known.contains(constant)));
        }
        // A node's arguments mostly come before it; a second round serves the others.
        for _ in 0..2 {
            for &(class, ref node) in &closure.nodes {
                let args: SmallVec<[&[Term]; 4]> =
                    node.args.iter().map(|&arg| &names[usize::from(arg)][..]).collect();
                let found = self.terms_for(node.head, &args, around.mode);
                drop(args);
                for term in found {
                    if !names[class].contains(&term) {
                        let at = if self.is_wanted(term) { 0 } else { names[class].len() };
                        names[class].insert(at, term);
                    }
                }
            }
            if may_simplify && names[root].iter().any(|&name| self.is_wanted(name)) {
                break;
            }
        }
        names.iter().for_each(|class| self.rename_halves(class, roots[0]));
        let others = names[root].iter().copied().filter(|&name| name < roots[0] || self.is_wanted(name));
        let is_unclaimed = |&name: &Term| {
            self.terms.is_computed_by(name, Side::After) && !self.terms.is_computed_by(name, Side::Before)
        };
        others.filter(|name| may_simplify || is_unclaimed(name)).min_by_key(|&name| self.preference(name))
    }

    /// Records every other way in which the rules compute `roots`, as `after` may still take one in a later
    /// block. Rules run one way, so they would not lead back from there. The first root goes by `name`.
    pub(super) fn foresee_spellings(&mut self, roots: &[Term], mode: Term, name: Term) {
        let around = self.saturate(roots, Some(mode), NEAR);
        let closure = &*around.closure;
        let mut names: Vec<Option<Term>> =
            closure.constants.iter().map(|bits| bits.map(|bits| self.terms.constant(bits))).collect();
        names[around.class_of(roots[0])] = Some(name);
        for (term, class) in around.members() {
            names[class].get_or_insert(self.terms[term].successor.unwrap_or(term));
        }
        // A node's arguments mostly come before it; a second round serves the others.
        for &(class, ref node) in closure.nodes.iter().chain(&closure.nodes) {
            let is_value = matches!(node.head, Head::Op(_, Output::Value) | Head::Lo | Head::Hi | Head::Pair);
            let args = node.args.iter().map(|&arg| names[usize::from(arg)]).collect::<Option<_>>();
            let Some(args) = args.filter(|_| is_value && self.masks.op_of(node.head).is_none()) else {
                continue;
            };
            let application = Application {
                head: node.head,
                mode: around.mode.filter(|_| self.reads_mode(node.head)),
                args,
            };
            match names[class] {
                Some(name) => self.terms.foresee(&application, name),
                None => names[class] = Some(self.terms.apply(application)),
            }
        }
    }

    fn reads_mode(&self, head: Head) -> bool {
        let Head::Op(op, _) = head else { return false };
        self.context.rules.signature(op).is_some_and(|signature| signature.reads_mode)
    }

    /// Rules also name the halves of a 64-bit value, and may do so only once the second half is computed.
    /// Where a class has a half, its terms that `after` lacks give way to the best of the others.
    fn rename_halves(&mut self, class: &[Term], root: Term) {
        let is_half = |&name: &Term| {
            self.terms.application(name).is_some_and(|found| matches!(found.head, Head::Lo | Head::Hi))
        };
        if class.len() < 2 || !class.iter().any(is_half) {
            return;
        }
        let wanted = class.iter().copied().filter(|&name| self.is_wanted(name));
        let Some(best) = wanted.min_by_key(|&name| self.preference(name)) else { return };
        for &name in class.iter().filter(|&&name| name != best && name != root) {
            if let Some(application) = self.terms.application(name).filter(|_| !self.is_wanted(name)) {
                self.terms.equate(application.clone(), best);
                self.terms[name].successor = Some(best);
                self.search.renamed += 1;
            }
        }
    }

    /// Less is better.
    fn preference(&self, name: Term) -> (bool, bool, Term) {
        (!self.terms.is_constant(name), !self.is_wanted(name), name)
    }

    /// The terms that exist for `head` on any choice of arguments. Masks and modifiers, which need no
    /// instruction of their own, are made if they do not.
    fn terms_for(&mut self, head: Head, args: &[&[Term]], mode: Option<Term>) -> SmallVec<[Term; 2]> {
        let counts = args.iter().map(|names| names.len().min(NAMES_PER_CLASS));
        let reads_mode = self.reads_mode(head);
        let is_free =
            matches!(head, Head::Const(_) | Head::Neg | Head::Abs | Head::Lo | Head::Hi | Head::Pair)
                || self.masks.op_of(head).is_some();
        let mut found = SmallVec::new();
        for mut combination in 0..counts.clone().fold(1, usize::saturating_mul).min(NAMES_PER_CLASS.pow(3)) {
            let picked = args.iter().zip(counts.clone()).map(|(names, count)| {
                let name = names[combination % count];
                combination /= count;
                name
            });
            let application = Application { head, mode: mode.filter(|_| reads_mode), args: picked.collect() };
            found.extend(if is_free { Some(self.apply(application)) } else { self.terms.find(&application) });
        }
        found
    }
}
