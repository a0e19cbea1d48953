//! How often the verdicts are right, on traces that are made up from a seed.

use fastrand::Rng;

use super::*;

const KERNELS: usize = 1000;

#[derive(Clone, Copy, Debug)]
struct Machine {
    runs: usize,
    dispatches: usize,
    /// The standard deviation from dispatch to dispatch, and from run to run.
    noise: f64,
    drift: f64,
    /// The first dispatches of a run take up to four times as long, and so does one in 50 of the others.
    has_outliers: bool,
}

const QUIET: Machine = Machine { runs: 1, dispatches: 30, noise: 0.01, drift: 0.0, has_outliers: false };

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

impl Machine {
    fn run(&self, rng: &mut Rng, ratio: f64) -> Run {
        let mut run = Run::default();
        for kernel in 0..KERNELS {
            let (typical, cold) = (1e5 * ratio * (1.0 + self.drift * normal(rng)), rng.usize(1..=3));
            let dispatch = |at: usize| {
                let is_outlier = self.has_outliers && (at < cold || rng.u8(..50) == 0);
                let factor = if is_outlier { 1.0 + 3.0 * rng.f64() } else { 1.0 + self.noise * normal(rng) };
                (at as u64, (typical * factor) as u64)
            };
            let dispatches = (0..self.dispatches).map(dispatch).collect();
            run.0.entry(format!("k{kernel}").into()).or_default().insert(Shape::default(), dispatches);
        }
        run
    }

    /// The share of kernels that are called faster, and of those that are called slower.
    fn verdicts(&self, ratio: f64) -> [f64; 2] {
        let mut rng = Rng::with_seed(7);
        let runs = [1.0, ratio].map(|ratio| (0..self.runs).map(|_| self.run(&mut rng, ratio)).collect());
        let kernels = Timings::compare(runs, 0.01, None).kernels;
        let count = |verdict| kernels.iter().filter(|kernel| kernel.verdict == verdict).count();
        let shares = [Verdict::Faster, Verdict::Slower].map(|verdict| count(verdict) as f64 / KERNELS as f64);
        println!("{self:?}, ratio {ratio}: {shares:?}");
        shares
    }
}

#[test]
fn a_change_of_three_percent_is_found() {
    let machines = [
        QUIET,
        Machine { dispatches: 10, ..QUIET },
        Machine { dispatches: 15, has_outliers: true, ..QUIET },
        Machine { has_outliers: true, ..QUIET },
        Machine { runs: 3, has_outliers: true, ..QUIET },
        Machine { runs: 5, drift: 0.01, has_outliers: true, ..QUIET },
    ];
    for machine in machines {
        assert!(machine.verdicts(0.97)[0] >= 0.9, "{machine:?}");
        assert!(machine.verdicts(1.03)[1] >= 0.9, "{machine:?}");
    }
}

#[test]
fn few_unchanged_kernels_are_called_changed() {
    let sizes =
        [(1, 2, 0.0), (1, 6, 0.0), (1, 10, 0.0), (1, 30, 0.0), (2, 30, 0.02), (5, 30, 0.01), (5, 1, 0.01)];
    for (runs, dispatches, drift) in sizes {
        for (noise, has_outliers) in [(0.01, false), (0.01, true), (0.1, true)] {
            let machine = Machine { runs, dispatches, noise, drift, has_outliers };
            assert!(machine.verdicts(1.0).iter().sum::<f64>() <= 0.05, "{machine:?}");
        }
    }
}
