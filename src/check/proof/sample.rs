//! Seeded inputs for testing a claim: edge cases first, and bent to pass its guards.

use fastrand::Rng;

use super::claim::{Claim, Inputs, fold};
use crate::rules::{Formula, Guard, Numbers, Pattern, Sort};

/// Zero, denormals, normal numbers at the edges, infinity and NaNs, as f32, f64 and pairs of f16.
const F32_EDGES: &[u64] = &[
    0,
    1,
    0x007f_ffff,
    0x0080_0000,
    0x3380_0000,
    0x3f00_0000,
    0x3f7f_ffff,
    0x3f80_0000,
    0x3f80_0001,
    0x4000_0000,
    0x4b00_0000,
    0x4f00_0000,
    0x7f7f_ffff,
    0x7f80_0000,
    0x7f80_0001,
    0x7fc0_0000,
    0x7fc1_2345,
    0x7fff_ffff,
    0x3c00_3c00,
    0x7c00_0001,
    0x7e01_8000,
];
const F64_EDGES: &[u64] = &[
    0,
    1,
    (1 << 52) - 1,
    1 << 52,
    0x3ff << 52,
    (0x3ff << 52) + 1,
    (0x7ff << 52) - 1,
    0x7ff << 52,
    (0x7ff << 52) + 1,
    0xfff << 51,
    u64::MAX >> 1,
];

/// How often constants are drawn again until they pass the tests on them.
const REDRAWS: usize = 200;

pub fn edge_case(rng: &mut Rng, sort: Sort) -> u64 {
    let width = u64::from(sort.ones().count_ones());
    let bit = 1u64 << rng.u64(..width);
    let value = match rng.u8(..10) {
        0..3 => {
            let edges = if sort == Sort::Wide { F64_EDGES } else { F32_EDGES };
            edges[rng.usize(..edges.len())] | u64::from(rng.bool()) << (width - 1)
        }
        3 => rng.u64(..=64),
        4 => rng.u64(..8).wrapping_sub(3),
        5 => [bit, bit - 1, !bit, bit.wrapping_neg()][rng.usize(..4)],
        6 => rng.u64(..) & (bit - 1),
        7 if sort == Sort::Wide => edge_case(rng, Sort::Word) << 32 | edge_case(rng, Sort::Word),
        // A float of ordinary size, so that sums round instead of absorbing.
        7 => rng.u64(0x3d00_0000..0x4200_0000) | u64::from(rng.bool()) << 31,
        _ => rng.u64(..),
    };
    value & sort.ones()
}

pub struct Sampler<'a> {
    claim: &'a Claim,
    pub rng: Rng,
    /// The numbers that the rule mentions.
    numbers: Vec<u64>,
}

impl<'a> Sampler<'a> {
    pub fn new(claim: &'a Claim) -> Sampler<'a> {
        let mut numbers = vec![0];
        for pattern in claim.rewrite.patterns() {
            match pattern {
                Pattern::Number(bits, _) => numbers.push(*bits),
                Pattern::Fold(formula) => collect_numbers(formula, &mut numbers),
                _ => {}
            }
        }
        for guard in &claim.rewrite.guards {
            if let Guard::Holds(formula) | Guard::ZeroBits(_, formula) | Guard::AtMost(_, formula) = guard {
                collect_numbers(formula, &mut numbers);
            }
        }
        Sampler { claim, rng: Rng::with_seed(0), numbers }
    }

    /// Inputs that probably pass the guards.
    pub fn inputs(&mut self) -> Inputs<u64> {
        let variables = &self.claim.rewrite.variables;
        let mut inputs = Inputs::new();
        for (sort, scalar) in variables.iter().map(|v| (v.sort, v.scalar)).chain([(Sort::Word, false)]) {
            // Some faults show only if all lanes are alike, and some only if they are not.
            let lanes = match scalar || self.rng.u8(..4) == 0 {
                true => vec![self.value(sort, &inputs, 0); self.claim.lanes],
                false => (0..self.claim.lanes).map(|lane| self.value(sort, &inputs, lane)).collect(),
            };
            inputs.push(lanes);
        }
        for x in (0..variables.len()).filter(|&x| self.claim.is_mask[x]) {
            inputs[x].fill(if self.rng.bool() { variables[x].sort.ones() } else { 0 });
        }
        self.redraw_constants(&mut inputs);
        self.claim.rewrite.guards.iter().for_each(|guard| self.bend(guard, &mut inputs));
        inputs
    }

    /// An edge case, or a value at or next to one that the rule or an earlier input has.
    fn value(&mut self, sort: Sort, earlier: &Inputs<u64>, lane: usize) -> u64 {
        let related = match self.rng.u8(..8) {
            0 => self.numbers[self.rng.usize(..self.numbers.len())],
            1 if !earlier.is_empty() => earlier[self.rng.usize(..earlier.len())][lane],
            _ => return edge_case(&mut self.rng, sort),
        };
        let near =
            [related, related, related.wrapping_add(1), related.wrapping_sub(1), related.wrapping_neg()];
        near[self.rng.usize(..near.len())] & sort.ones()
    }

    /// Draws one constant at a time again, and keeps it unless more tests fail then.
    fn redraw_constants(&mut self, inputs: &mut Inputs<u64>) {
        let rewrite = &self.claim.rewrite;
        let failures = |inputs: &Inputs<u64>| {
            let fails =
                |guard: &&Guard| matches!(guard, Guard::Holds(test) if fold(&mut Numbers, test, inputs) == 0);
            rewrite.guards.iter().filter(fails).count()
        };
        let constants: Vec<_> =
            (0..rewrite.variables.len()).filter(|&x| rewrite.variables[x].constant).collect();
        let mut failing = failures(inputs);
        for &x in constants.iter().cycle().take(REDRAWS) {
            if failing == 0 {
                break;
            }
            let (old, new) = (inputs[x][0], self.value(rewrite.variables[x].sort, inputs, 0));
            inputs[x].fill(new);
            match failures(inputs) {
                now if now <= failing => failing = now,
                _ => inputs[x].fill(old),
            }
        }
    }

    fn bend(&self, guard: &Guard, inputs: &mut Inputs<u64>) {
        let variables = &self.claim.rewrite.variables;
        for lane in 0..self.claim.lanes {
            let of = |x: usize| inputs[x][lane];
            let (x, value) = match *guard {
                Guard::Holds(_) | Guard::NotConstant(_) | Guard::Uniform(_) => return,
                Guard::ZeroBits(x, ref mask) => (x, of(x) & !fold(&mut Numbers, mask, inputs)),
                Guard::AtMost(x, ref most) => (x, of(x) % (fold(&mut Numbers, most, inputs) + 1)),
                Guard::Disjoint(a, b) | Guard::Disjoint(b, a) if !variables[a].scalar => (a, of(a) & !of(b)),
                Guard::Disjoint(a, b) => (b, of(b) & !of(a)),
                Guard::Subset(inner, outer) => (inner, of(inner) & of(outer)),
                Guard::WholeQuads(mask) => (mask, self.claim.whole_quads(&mut Numbers, of(mask))),
            };
            inputs[x][lane] = value;
        }
    }
}

fn collect_numbers(formula: &Formula, numbers: &mut Vec<u64>) {
    if let Formula::Number(bits) = formula {
        numbers.push(*bits);
    }
    formula.args().iter().for_each(|arg| collect_numbers(arg, numbers));
}
