//! Stage times for `benches/`. This is not part of the public API.

use std::time::{Duration, Instant};

use crate::asm::Module;
use crate::{Diagnostic, Optimizer, pipeline};

#[derive(Default)]
pub struct Stages {
    pub instructions: u64,
    pub read: Duration,
    pub saturate: Duration,
    pub extract: Duration,
    pub finish: Duration,
    pub check: Duration,
}

pub fn time_stages(optimizer: &Optimizer, assembly: &str) -> Result<Stages, Diagnostic> {
    let start = Instant::now();
    let module = Module::read(assembly, &optimizer.reader.options)?;
    let mut stages = Stages { read: start.elapsed(), ..Stages::default() };
    for function in &module.functions {
        let timings = optimizer.driver.function(function)?.timings;
        stages.instructions += pipeline::size(function) as u64;
        stages.saturate += timings.saturate;
        stages.extract += timings.extract;
        stages.finish += timings.finish;
        stages.check += timings.check;
    }
    Ok(stages)
}
