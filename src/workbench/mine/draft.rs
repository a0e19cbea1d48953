//! A rule in the making, and its text.

use super::catalog::{Catalog, Role};
use super::fold::Fold;
use super::guards::{self, Guard};
use super::samples::Row;
use super::term::{Fragment, Input, Kind, Term};
use crate::rules::Head;

/// A left side with more constants than this keeps the later ones as they are.
const MOST_CONSTANTS: usize = 5;

/// Its terms read a row of the fragment's inputs, then the left side's constants, and then the `folds`.
#[derive(Clone)]
pub struct Draft {
    pub inputs: Vec<Input>,
    left: Term,
    right: Term,
    /// The left side's constants where it was found.
    pub origin: Vec<u32>,
    /// The right side's constants, and then the masks of `zeros`.
    pub folds: Vec<Fold>,
    pub guards: Vec<Guard>,
    /// Inputs that must have zero bits, each with the place of its mask in `folds`.
    pub zeros: Vec<(usize, usize)>,
    /// Two inputs that must have no bit in common.
    pub disjoint: Option<(usize, usize)>,
}

impl Draft {
    /// The rule for just the fragment's constants, and with no regard to its known bits.
    pub fn new(fragment: &Fragment, replacement: &Term) -> Draft {
        let first = fragment.inputs.len();
        let (mut origin, mut shared) = (Vec::new(), Vec::new());
        let left = with_variables(&fragment.term, &mut shared, &mut |bits| {
            (origin.len() < MOST_CONSTANTS).then(|| {
                origin.push(bits);
                first + origin.len() - 1
            })
        });
        let mut folds = Vec::new();
        let right = with_variables(replacement, &mut shared, &mut |bits| {
            folds.push(Fold::Number(bits));
            Some(first + origin.len() + folds.len() - 1)
        });
        let (inputs, guards) = (fragment.inputs.clone(), guards::pinned(&origin));
        Draft { inputs, left, right, origin, folds, guards, zeros: Vec::new(), disjoint: None }
    }

    /// Whether the sides agree for these constants on all rows, once those are made to have the known bits.
    pub fn holds(&self, catalog: &Catalog, constants: &[u32], rows: &[Row]) -> bool {
        let (count, mut row) = (self.inputs.len(), Row::default());
        let values = constants.iter().copied().chain(self.folds.iter().map(|fold| fold.evaluate(constants)));
        row[count..].iter_mut().zip(values).for_each(|(place, value)| *place = value.into());
        rows.iter().all(|inputs| {
            row[..count].copy_from_slice(&inputs[..count]);
            for &(input, mask) in &self.zeros {
                row[input] &= !row[count + constants.len() + mask];
            }
            if let Some((a, b)) = self.disjoint {
                row[a] &= !row[b];
            }
            self.left.evaluate(catalog, &row) == self.right.evaluate(catalog, &row)
        })
    }

    /// Its equality and guards, as the items of a rule.
    pub fn text(&self, catalog: &Catalog) -> String {
        let spelling = Spelling::new(self, catalog);
        let mut guards: Vec<String> = Vec::new();
        for guard in self.guards.iter().filter_map(|guard| spelling.guard(guard)) {
            guards.extend((!guards.contains(&guard)).then_some(guard));
        }
        for &(input, mask) in &self.zeros {
            guards.push(match self.folds[mask].substituted(&spelling.constants) {
                Fold::Number(zeros) if zeros.wrapping_neg().is_power_of_two() => {
                    format!("(at-most {} {})", spelling.inputs[input], Head::Const(!zeros))
                }
                _ => format!("(zero-bits {} {})", spelling.inputs[input], spelling.fold(&self.folds[mask])),
            });
        }
        guards.extend(
            self.disjoint.map(|(a, b)| format!("(disjoint {} {})", spelling.inputs[a], spelling.inputs[b])),
        );
        let (left, right) = (spelling.term(&self.left), spelling.term(&self.right));
        let arrow = if left.len() + right.len() > 100 { "\n    =>" } else { " =>" };
        let guards = if guards.is_empty() { String::new() } else { format!("\n  (if {})", guards.join(" ")) };
        format!("{left}{arrow} {right}{guards}")
    }

    /// The constants in a counterexample.
    pub fn read_back(&self, catalog: &Catalog, values: &[(String, u64)]) -> Vec<u32> {
        let spelling = Spelling::new(self, catalog);
        let value_of = |at: usize| {
            let name = spelling.fold(&Fold::Constant(at));
            values
                .iter()
                .find(|(variable, _)| *variable == name)
                .map_or(self.origin[at], |(_, bits)| *bits as u32)
        };
        (0..self.origin.len()).map(value_of).collect()
    }

    /// The instructions of the left side and of the right, in the order in which they run.
    pub fn instructions<'a>(&self, catalog: &'a Catalog) -> [Vec<&'a str>; 2] {
        let mut seen: Vec<&Term> = Vec::new();
        [&self.left, &self.right].map(|side| {
            let mut names = Vec::new();
            for part in side.parts() {
                match part {
                    Term::Apply(op, _) if catalog[*op].role != Role::Free && !seen.contains(&part) => {
                        seen.push(part);
                        names.push(&*catalog[*op].name);
                    }
                    _ => {}
                }
            }
            names
        })
    }
}

/// The term with a place in the row for each 32-bit number. Equal parts, which `shared` remembers, stay equal.
fn with_variables(
    term: &Term,
    shared: &mut Vec<(Term, Term)>,
    place: &mut dyn FnMut(u32) -> Option<usize>,
) -> Term {
    if let Some((_, known)) = shared.iter().find(|(part, _)| part == term) {
        return known.clone();
    }
    match term {
        Term::Number(bits, Kind::Word) => place(*bits as u32).map_or(term.clone(), Term::Input),
        Term::Apply(op, args) => {
            let new = Term::Apply(*op, args.iter().map(|arg| with_variables(arg, shared, place)).collect());
            shared.push((term.clone(), new.clone()));
            new
        }
        _ => term.clone(),
    }
}

/// The names of a draft's variables.
struct Spelling<'a> {
    draft: &'a Draft,
    catalog: &'a Catalog,
    inputs: Vec<String>,
    /// What stands for each constant: itself, or the number or other constant that a guard makes it.
    constants: Vec<Fold>,
}

impl<'a> Spelling<'a> {
    fn new(draft: &'a Draft, catalog: &'a Catalog) -> Spelling<'a> {
        let (mut values, mut conditions) = ('a'.., 'm'..);
        let name = |input: &Input| match input.kind {
            Kind::Word | Kind::Wide => format!("?{}", values.next().unwrap_or_default()),
            Kind::Mask | Kind::Scc => format!("?{}", conditions.next().unwrap_or_default()),
        };
        let mut constants: Vec<Fold> = (0..draft.origin.len()).map(Fold::Constant).collect();
        // A number may make a formula a number, and that another.
        for guard in draft.guards.iter().cycle().take(draft.guards.len() * constants.len()) {
            let Guard::Equal(at, value) = guard else { continue };
            let (old, new) = match (constants[*at].clone(), value.substituted(&constants)) {
                (Fold::Constant(old), new @ (Fold::Constant(_) | Fold::Number(_))) => (old, new),
                (new @ Fold::Number(_), Fold::Constant(old)) => (old, new),
                _ => continue,
            };
            constants
                .iter_mut()
                .filter(|it| matches!(it, Fold::Constant(at) if *at == old))
                .for_each(|it| *it = new.clone());
        }
        Spelling { draft, catalog, inputs: draft.inputs.iter().map(name).collect(), constants }
    }

    fn term(&self, term: &Term) -> String {
        let (inputs, constants) = (self.inputs.len(), self.constants.len());
        match *term {
            Term::Input(at) if at < inputs => self.inputs[at].clone(),
            Term::Input(at) if at < inputs + constants => self.fold(&Fold::Constant(at - inputs)),
            Term::Input(at) => self.fold(&self.draft.folds[at - inputs - constants]),
            Term::Number(bits, Kind::Mask) => if bits == 0 { "no-lanes" } else { "all-lanes" }.into(),
            Term::Number(bits, Kind::Wide) if !(-16..=64).contains(&bits.cast_signed()) => {
                format!("{bits:#x}")
            }
            Term::Number(bits, _) => Head::Const(bits as u32).to_string(),
            Term::Apply(op, ref args) => list(&self.catalog[op].name, args.iter().map(|arg| self.term(arg))),
        }
    }

    fn fold(&self, fold: &Fold) -> String {
        self.substituted(&fold.substituted(&self.constants))
    }

    fn substituted(&self, fold: &Fold) -> String {
        let is_variable = |at: &usize| matches!(self.constants[*at], Fold::Constant(own) if own == *at);
        match fold {
            Fold::Constant(at) => ["?k", "?j", "?i", "?h", "?g"][(0..*at).filter(is_variable).count()].into(),
            Fold::Number(bits) => Head::Const(*bits).to_string(),
            Fold::Call(function, args) => list(function.name, args.iter().map(|arg| self.substituted(arg))),
        }
    }

    /// `None` where the sides say it already.
    fn guard(&self, guard: &Guard) -> Option<String> {
        let constant = |at: usize| self.fold(&Fold::Constant(at));
        let number = |bits: u32| Head::Const(bits).to_string();
        let text = match *guard {
            Guard::Equal(at, ref value) if constant(at) == self.fold(value) => return None,
            Guard::Equal(at, ref value) => list("#eq", [constant(at), self.fold(value)]),
            Guard::Range(at, least, most) => list("range", [constant(at), number(least), number(most)]),
            Guard::Test(ref test) => self.fold(test),
        };
        text.contains('?').then_some(text)
    }
}

fn list(name: &str, items: impl IntoIterator<Item = String>) -> String {
    format!("({name} {})", items.into_iter().collect::<Vec<_>>().join(" "))
}
