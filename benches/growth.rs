//! How the time to check grows with the size of a branchy function: `cargo bench --bench growth`.
//!
//! A check that is linear shows the same throughput at each size.

#[path = "../src/check/properties/structured.rs"]
mod structured;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use structured::{Build, source};
use wavesat::Optimizer;
use wavesat::stages::time_stages;

const STATEMENTS: [usize; 4] = [30, 100, 300, 1000];

fn growth(criterion: &mut Criterion) {
    let optimizer = Optimizer::default();
    for (level, optimized) in [("-O3", true), ("-O0", false)] {
        let mut group = criterion.benchmark_group(format!("checking clang {level}"));
        for statements in STATEMENTS {
            // A kernel, and a function that others call.
            let text = Build { optimized, ..Build::numbered(0) }.compile(&source(0..2, statements));
            let stages = || time_stages(&optimizer, &text).unwrap();
            let instructions = stages().instructions;
            group.sample_size(10).throughput(Throughput::Elements(instructions));
            group.bench_function(BenchmarkId::from_parameter(instructions), |bencher| {
                bencher.iter_custom(|rounds| (0..rounds).map(|_| stages().check).sum());
            });
        }
        group.finish();
    }
}

criterion_group!(benches, growth);
criterion_main!(benches);
