//! Finds conditions on a rule's constants that part the values where it holds from those where it fails.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::fold::{Fold, explanations};

/// How many conjunctions of each length are extended.
const BEAM: usize = 12;
/// How many formulas are tried for one constant in terms of the others.
const MOST_RELATIONS: usize = 24;
/// Each further condition or call must let the rule apply this much more often.
const PRICE_OF_SIZE: f64 = 1.04;

#[derive(Clone, Debug)]
pub enum Guard {
    /// This constant has the value of a number, of another constant or of a formula.
    Equal(usize, Fold),
    Range(usize, u32, u32),
    Test(Fold),
}

impl Guard {
    pub fn holds(&self, constants: &[u32]) -> bool {
        match self {
            Guard::Equal(at, value) => constants[*at] == value.evaluate(constants),
            Guard::Range(at, least, most) => (*least..=*most).contains(&constants[*at]),
            Guard::Test(test) => test.evaluate(constants) != 0,
        }
    }

    /// Whether it allows that constant just one value.
    pub fn pins(&self, constant: usize) -> bool {
        matches!(self, Guard::Equal(at, Fold::Number(_)) if *at == constant)
    }

    fn size(&self) -> usize {
        match self {
            Guard::Equal(_, fold) => 1 + fold.size(),
            Guard::Range(..) => 1,
            Guard::Test(fold) => fold.size(),
        }
    }
}

/// The guards under which a rule applies to just these constants.
pub fn pinned(constants: &[u32]) -> Vec<Guard> {
    constants.iter().enumerate().map(|(at, &bits)| Guard::Equal(at, Fold::Number(bits))).collect()
}

/// The guards that a person might write, and that these constants pass.
pub fn candidates(constants: &[u32]) -> Vec<Guard> {
    let mut guards = pinned(constants);
    let test = |name, args: &[&Fold]| {
        Guard::Test(Fold::call(name, args.iter().copied().cloned().collect::<Vec<_>>()))
    };
    for at in 0..constants.len() {
        let own = &Fold::Constant(at);
        let ranges = [
            (0, 31),
            (1, 31),
            (0, 30),
            (0, 23),
            (0, 22),
            (0, 4),
            (0, 0xff_ffff),
            (0, 0x7f_ffff),
            (0, i32::MAX),
        ];
        guards.extend(ranges.map(|(least, most)| Guard::Range(at, least, most.cast_unsigned())));
        guards.push(test("#is-power-of-2", &[own]));
        guards.push(test("#is-power-of-2", &[&Fold::call("#add", [own.clone(), Fold::Number(1)])]));
        guards.extend(
            [0, u32::MAX, 0x7fff_ffff, 0x8000_0000].map(|edge| test("#ne", &[own, &Fold::Number(edge)])),
        );
        for other in (0..constants.len()).filter(|&other| other != at).map(Fold::Constant) {
            let [sum, common] = ["#add", "#and"].map(|name| Fold::call(name, [own.clone(), other.clone()]));
            guards.extend([test("#le", &[own, &other]), test("#lt", &[own, &other])]);
            guards.extend(["#le", "#lt"].map(|name| test(name, &[&sum, &Fold::Number(32)])));
            guards.extend([test("#eq", &[&common, &Fold::Number(0)]), test("#eq", &[&common, own])]);
        }
        guards.extend(relations(constants, at).into_iter().map(|fold| Guard::Equal(at, fold)));
    }
    guards.retain(|guard| guard.holds(constants));
    guards
}

/// Formulas in the other constants that give this one, and that differ from each other elsewhere.
fn relations(constants: &[u32], at: usize) -> Vec<Fold> {
    let mut rng = fastrand::Rng::with_seed(0);
    let elsewhere: Vec<Vec<u32>> =
        (0..8).map(|_| constants.iter().map(|_| rng.u32(1..32)).collect()).collect();
    let mut seen = FxHashSet::from_iter([vec![constants[at]; elsewhere.len()]]);
    let is_new = |fold: &Fold| seen.insert(elsewhere.iter().map(|other| fold.evaluate(other)).collect());
    explanations(constants[at], constants, |other| other != at)
        .into_iter()
        .filter(is_new)
        .take(MOST_RELATIONS)
        .collect()
}

/// Some candidates by their places, and the points that pass them all.
#[derive(Clone)]
struct Conjunction {
    members: Vec<usize>,
    size: usize,
    passing: FixedBitSet,
}

/// Constants, and whether the rule holds for them.
pub type Trial = (Vec<u32>, bool);

/// The conjunction that no failing point passes, and that most others do.
pub fn separate(candidates: &[Guard], points: &[Trial]) -> Option<Vec<Guard>> {
    let set_of = |has: &dyn Fn(&Trial) -> bool| {
        let mut set = FixedBitSet::with_capacity(points.len());
        points.iter().enumerate().for_each(|(at, point)| set.set(at, has(point)));
        set
    };
    let holding = set_of(&|point| point.1);
    let passing: Vec<FixedBitSet> =
        candidates.iter().map(|guard| set_of(&|point| guard.holds(&point.0))).collect();
    let good = |it: &Conjunction| it.passing.intersection_count(&holding) as f64;
    let purity = |it: &Conjunction| good(it) / it.passing.count_ones(..).max(1) as f64;
    let worth =
        |it: &Conjunction| (good(it) * purity(it).powi(2) / PRICE_OF_SIZE.powi(it.size as i32) * 1e3) as u64;

    let mut beam = vec![Conjunction { members: Vec::new(), size: 0, passing: set_of(&|_| true) }];
    let mut best: Option<Conjunction> = None;
    for _ in 0..points.first()?.0.len() + 3 {
        beam.sort_by_cached_key(|it| std::cmp::Reverse(worth(it)));
        let (pure, mut open): (Vec<_>, Vec<_>) =
            beam.into_iter().partition(|it| it.passing.is_subset(&holding));
        best = best.into_iter().chain(pure).min_by_key(|it| std::cmp::Reverse(worth(it)));
        let mut seen = FxHashSet::default();
        open.retain(|it| seen.insert(it.passing.clone()));
        beam = Vec::new();
        for old in open.iter().take(BEAM) {
            for (at, guard) in
                candidates.iter().enumerate().filter(|(at, _)| !old.passing.is_subset(&passing[*at]))
            {
                let members = old.members.iter().copied().chain([at]).collect();
                beam.push(Conjunction {
                    members,
                    size: old.size + guard.size(),
                    passing: &old.passing & &passing[at],
                });
            }
        }
    }
    let mut members = best?.members;
    members.sort_unstable();
    Some(members.into_iter().map(|at| candidates[at].clone()).collect())
}

/// The constants that pass all guards.
pub fn passing<'a>(guards: &[Guard], trials: &'a [Trial]) -> Vec<&'a [u32]> {
    let constants = trials.iter().map(|(constants, _)| &constants[..]);
    constants.filter(|constants| guards.iter().all(|guard| guard.holds(constants))).collect()
}

/// Where guards leave a constant one value, as `(#eq 1 (#low-bits ?k))` does, this says so outright.
pub fn plainer(mut guards: Vec<Guard>, origin: &[u32], trials: &[Trial]) -> Vec<Guard> {
    let allowed = passing(&guards, trials);
    for (at, pin) in pinned(origin).into_iter().enumerate() {
        // A shift by 33 is one by 1, and nobody writes it.
        let is_same = |bits: u32| bits == origin[at] || bits % 32 == origin[at];
        if allowed.iter().all(|constants| is_same(constants[at]))
            && !guards.iter().any(|guard| guard.pins(at))
        {
            guards.insert(0, pin);
        }
    }
    let count = passing(&guards, trials).len();
    for at in (0..guards.len()).rev() {
        let guard = guards.remove(at);
        if matches!(guard, Guard::Equal(_, Fold::Number(_))) || passing(&guards, trials).len() > count {
            guards.insert(at, guard);
        }
    }
    guards
}
