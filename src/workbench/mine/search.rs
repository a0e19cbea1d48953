//! Tries every term of one or two instructions that would be cheaper than a fragment.
//!
//! A guess is run on a few samples, where nearly all fail at the first, and then on many. No proof is made here.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::catalog::{Catalog, OpId, Role};
use super::constants;
use super::samples::{self, Row};
use super::term::{Fragment, Kind, Term};

const FEW_SAMPLES: usize = 24;
const MANY_SAMPLES: usize = 384;
/// The most guesses for one fragment.
const MOST_STEPS: u64 = 30_000_000;

/// A value in each of the few samples.
type Column = [u64; FEW_SAMPLES];

/// Something that an instruction may read.
#[derive(Clone)]
struct Atom {
    term: Term,
    kind: Kind,
    column: Column,
    /// A bit for each input of the fragment that it has; none for a constant.
    inputs: u32,
}

#[derive(Clone)]
pub struct Replacement {
    pub term: Term,
    pub price: u64,
}

/// The cheapest replacement of at most one instruction, or else of just two, and how many guesses were made.
pub fn search(fragment: &Fragment, catalog: &Catalog, instructions: usize) -> (Option<Replacement>, u64) {
    let Some(search) = Search::new(fragment, catalog) else { return (None, MANY_SAMPLES as u64) };
    let mut tally = Tally { best: None, limit: fragment.price, steps: 8 * MANY_SAMPLES as u64 };
    match instructions {
        1 => search.one_instruction(&mut tally),
        _ => search.two_instructions(&mut tally),
    }
    (tally.best.map(|(_, replacement)| replacement), tally.steps)
}

/// Whether two instructions could be cheaper than the fragment.
pub fn has_room_for_two(fragment: &Fragment, catalog: &Catalog) -> bool {
    choices(fragment, catalog).next().is_some_and(|cheapest| 2 * catalog[cheapest].price < fragment.price)
}

/// Work stays on its unit.
fn choices<'a>(fragment: &Fragment, catalog: &'a Catalog) -> impl Iterator<Item = OpId> + use<'a> {
    let root = &catalog[fragment.root()];
    let is_scalar = root.role == Role::Scalar || root.result == Kind::Scc;
    catalog.choices.iter().copied().filter(move |&op| (catalog[op].role == Role::Scalar) == is_scalar)
}

struct Search<'a> {
    fragment: &'a Fragment,
    catalog: &'a Catalog,
    result: Kind,
    /// Each with the fragment's value. The few come first.
    samples: Vec<(Row, u64)>,
    wanted: Column,
    /// The inputs that make a difference.
    needed: u32,
    /// A compare is then masked with it, as it is in a register.
    exec: Option<usize>,
}

struct Tally {
    /// With its price, its size, and how far down the atoms it reaches: the least wins.
    best: Option<((u64, u32, usize), Replacement)>,
    /// A guess must be cheaper than this.
    limit: u64,
    steps: u64,
}

impl<'a> Search<'a> {
    /// `None` for a condition that no sample turns: every guess would look right.
    fn new(fragment: &'a Fragment, catalog: &'a Catalog) -> Option<Search<'a>> {
        let (term, inputs) = (&fragment.term, &fragment.inputs);
        let mut samples = Vec::with_capacity(MANY_SAMPLES);
        for mut row in samples::rows(&mut Rng::with_seed(0), inputs, &term.constants(), MANY_SAMPLES) {
            row.iter_mut().zip(inputs).for_each(|(value, input)| *value &= !u64::from(input.zeros));
            samples.push((row, term.evaluate(catalog, &row)));
        }
        // A condition that is rarely true must be so among the few.
        for at in 1..FEW_SAMPLES {
            let other = (at..MANY_SAMPLES).find(|&other| samples[other].1 != samples[at - 1].1);
            samples.swap(at, other.unwrap_or(at));
        }
        let result = catalog[fragment.root()].result;
        if result.ones() == 1 && samples[0].1 == samples[1].1 {
            return None;
        }
        let matters = |&input: &usize| {
            samples.windows(2).any(|pair| {
                let mut row = pair[0].0;
                row[input] = pair[1].0[input];
                term.evaluate(catalog, &row) != pair[0].1
            })
        };
        let needed = (0..inputs.len()).filter(matters).fold(0, |bits, input| bits | 1 << input);
        let (wanted, exec) =
            (std::array::from_fn(|at| samples[at].1), inputs.iter().position(|it| it.is_exec));
        Some(Search { fragment, catalog, result, samples, wanted, needed, exec })
    }

    fn atom(&self, term: Term, kind: Kind) -> Atom {
        let column = std::array::from_fn(|at| term.evaluate(self.catalog, &self.samples[at].0));
        Atom { inputs: term.inputs(), term, kind, column }
    }

    /// Inputs, kept parts, and last the constants.
    fn atoms(&self, constants: &[u32]) -> Vec<Atom> {
        let inputs = self.fragment.inputs.iter().enumerate().map(|(at, input)| (Term::Input(at), input.kind));
        let mut terms: Vec<(Term, Kind)> = inputs.collect();
        for part in &self.fragment.kept {
            let Term::Apply(op, _) = part else { continue };
            terms.push((part.clone(), self.catalog[*op].result));
        }
        for (wide, _) in terms.clone().into_iter().filter(|(_, kind)| *kind == Kind::Wide) {
            let halves = [crate::rules::Head::Lo, crate::rules::Head::Hi].into_iter();
            let halves = halves.filter_map(|half| self.catalog.find(half, Kind::Word, Kind::Wide));
            terms.extend(halves.map(|half| (Term::Apply(half, vec![wide.clone()]), Kind::Word)));
        }
        let is_wide_number = |part: &&Term| matches!(part, Term::Number(1.., Kind::Wide));
        let wide_numbers = self.fragment.term.parts().into_iter().filter(is_wide_number).cloned();
        terms.extend(wide_numbers.chain([Term::Number(0, Kind::Wide)]).map(|term| (term, Kind::Wide)));
        terms.extend(constants.iter().map(|&bits| (Term::Number(bits.into(), Kind::Word), Kind::Word)));
        terms.into_iter().map(|(term, kind)| self.atom(term, kind)).collect()
    }

    fn one_instruction(&self, tally: &mut Tally) {
        let atoms = self.atoms(&constants::pool(self.fragment, self.catalog));
        let is_same = |atom: &&Atom| atom.kind == self.result && atom.column == self.wanted;
        atoms.iter().filter(is_same).for_each(|atom| self.offer(tally, atom.term.clone(), (0, 0, 0)));
        self.finish(tally, &Table::new(&atoms), None);
    }

    fn two_instructions(&self, tally: &mut Tally) {
        let mut constants = self.fragment.term.constants();
        constants.extend((!constants.contains(&0)).then_some(0));
        let atoms = self.atoms(&constants);
        let table = Table::new(&atoms);
        let mut seen: FxHashSet<(Kind, Column)> = atoms.iter().map(|atom| (atom.kind, atom.column)).collect();
        let last = choices(self.fragment, self.catalog).find(|&op| self.catalog[op].result == self.result);
        let Some(least) = last.map(|op| self.catalog[op].price) else { return };
        for op in choices(self.fragment, self.catalog) {
            let (operation, exec) = (&self.catalog[op], self.exec.filter(|_| self.catalog[op].is_compare()));
            table.each_choice(&operation.args, 0, None, &mut |args| {
                let inputs =
                    args.iter().fold(exec.map_or(0, |exec| 1 << exec), |bits, (_, arg)| bits | arg.inputs);
                let is_hopeless = (self.needed & !inputs).count_ones() > 2 * table.most_inputs;
                if inputs == 0
                    || is_hopeless
                    || operation.price + least >= tally.limit
                    || tally.steps > MOST_STEPS
                {
                    return;
                }
                tally.steps += 2 * FEW_SAMPLES as u64;
                let column = std::array::from_fn(|at| self.run(op, args, exec, at));
                if column.iter().all(|&value| value == column[0])
                    || seen.contains(&(operation.result, column))
                {
                    return;
                }
                let term = self.term(op, args, exec);
                if let Some(bytes) = self.catalog.bytes(&term, &self.fragment.inputs) {
                    seen.insert((operation.result, column));
                    let first = Atom { term, kind: operation.result, column, inputs };
                    self.finish(tally, &table, Some((&first, operation.price, bytes)));
                }
            });
        }
    }

    /// Tries each last instruction. It must read `first`, which comes with its price and size.
    fn finish(&self, tally: &mut Tally, table: &Table, first: Option<(&Atom, u64, u32)>) {
        let (first, spent, first_bytes) =
            first.map_or((None, 0, 0), |(atom, price, bytes)| (Some(atom), price, bytes));
        for op in choices(self.fragment, self.catalog).filter(|&op| self.catalog[op].result == self.result) {
            let (operation, price) = (&self.catalog[op], spent + self.catalog[op].price);
            if price >= tally.limit {
                return;
            }
            let exec = self
                .exec
                .filter(|_| operation.is_compare() && !self.catalog[self.fragment.root()].is_compare());
            let needed = self.needed & !exec.map_or(0, |exec| 1 << exec);
            let mut guess = |args: &[Choice]| {
                tally.steps += 1;
                if (0..FEW_SAMPLES).all(|at| self.run(op, args, exec, at) == self.wanted[at]) {
                    tally.steps += MANY_SAMPLES as u64;
                    let (term, rank) = (self.term(op, args, exec), args.iter().map(|(place, _)| place).sum());
                    if let Some(bytes) = self.catalog.bytes(&term, &self.fragment.inputs) {
                        self.offer(tally, term, (price, first_bytes + bytes, rank));
                    }
                }
            };
            match first {
                None => table.each_choice(&operation.args, needed, None, &mut guess),
                Some(first) => {
                    for at in (0..operation.args.len()).filter(|&at| operation.args[at] == first.kind) {
                        table.each_choice(
                            &operation.args,
                            needed & !first.inputs,
                            Some((at, first)),
                            &mut guess,
                        );
                    }
                }
            }
        }
    }

    #[inline]
    fn run(&self, op: OpId, args: &[Choice], exec: Option<usize>, sample: usize) -> u64 {
        let mut values = [0; 3];
        values.iter_mut().zip(args).for_each(|(value, (_, arg))| *value = arg.column[sample]);
        self.catalog[op].run(values) & exec.map_or(u64::MAX, |exec| self.samples[sample].0[exec])
    }

    fn term(&self, op: OpId, args: &[Choice], exec: Option<usize>) -> Term {
        let term = Term::Apply(op, args.iter().map(|(_, arg)| arg.term.clone()).collect());
        match exec {
            Some(exec) => Term::Apply(self.catalog.active_bits, vec![Term::Input(exec), term]),
            None => term,
        }
    }

    fn offer(&self, tally: &mut Tally, term: Term, rank: (u64, u32, usize)) {
        let is_better = tally.best.as_ref().map_or(rank.0 < tally.limit, |(best, _)| rank < *best);
        if is_better && self.samples.iter().all(|(row, wanted)| term.evaluate(self.catalog, row) == *wanted) {
            tally.limit = rank.0 + 1;
            tally.best = Some((rank, Replacement { term, price: rank.0 }));
        }
    }
}

/// An argument, with its place among the atoms.
type Choice<'a> = (usize, &'a Atom);

/// The atoms by kind.
struct Table<'a> {
    by_kind: [Vec<Choice<'a>>; 4],
    /// The most inputs that one of them has.
    most_inputs: u32,
}

impl<'a> Table<'a> {
    fn new(atoms: &'a [Atom]) -> Table<'a> {
        let mut by_kind: [Vec<Choice>; 4] = Default::default();
        atoms.iter().enumerate().for_each(|(place, atom)| by_kind[atom.kind as usize].push((place, atom)));
        Table { by_kind, most_inputs: atoms.iter().map(|atom| atom.inputs.count_ones()).max().unwrap_or(0) }
    }

    /// Visits each list of arguments of these kinds that has all `needed` inputs, and `fixed` in its place.
    fn each_choice<'b>(
        &self,
        kinds: &[Kind],
        needed: u32,
        fixed: Option<(usize, &'b Atom)>,
        visit: &mut impl FnMut(&[Choice<'b>]),
    ) where
        'a: 'b,
    {
        let Some(&filler) = self.by_kind.iter().flatten().next() else { return };
        let mut args = [fixed.map_or(filler, |(_, atom)| (0, atom)); 3];
        let open = (0..kinds.len()).filter(|&at| fixed.is_none_or(|(place, _)| place != at));
        let open: smallvec::SmallVec<[usize; 3]> = open.collect();
        self.fill(kinds, &open, needed, &mut args[..kinds.len()], visit);
    }

    fn fill<'b>(
        &self,
        kinds: &[Kind],
        open: &[usize],
        missing: u32,
        args: &mut [Choice<'b>],
        visit: &mut impl FnMut(&[Choice<'b>]),
    ) where
        'a: 'b,
    {
        let [at, rest @ ..] = open else {
            return if missing == 0 {
                visit(args)
            };
        };
        for &choice in &self.by_kind[kinds[*at] as usize] {
            let missing = missing & !choice.1.inputs;
            if missing.count_ones() <= rest.len() as u32 * self.most_inputs {
                args[*at] = choice;
                if rest.is_empty() { visit(args) } else { self.fill(kinds, rest, missing, args, visit) }
            } else if choice.1.inputs == 0 {
                // Only constants follow.
                return;
            }
        }
    }
}
