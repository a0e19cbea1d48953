//! Times each stage on the project's gfx1100 corpus, on one thread: `cargo bench`.

use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use wavesat::Optimizer;
use wavesat::stages::{Stages, time_stages};

type Part = fn(Stages) -> Duration;

fn corpus() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/gfx1100");
    let entries = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

fn pipeline(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let (files, optimizer) = (corpus(), Optimizer::default());
    let stages = || files.iter().map(|text| time_stages(&optimizer, text).unwrap());
    let mut group = criterion.benchmark_group("gfx1100");
    group.sample_size(20).throughput(Throughput::Elements(stages().map(|stages| stages.instructions).sum()));
    let parts: [(&str, Part); 5] = [
        ("reading", |stages| stages.read),
        ("saturation", |stages| stages.saturate),
        ("extraction", |stages| stages.extract),
        ("finishing", |stages| stages.finish),
        ("checking", |stages| stages.check),
    ];
    for (name, part) in parts {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| (0..rounds).flat_map(|_| stages()).map(part).sum());
        });
    }
    group.bench_function("whole run", |bencher| {
        bencher
            .iter(|| files.iter().map(|text| optimizer.optimize(text).unwrap().text().len()).sum::<usize>());
    });
    group.finish();
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
