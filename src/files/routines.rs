//! Decodes the functions of a code object, a batch at a time.

use std::sync::Arc;

use rayon::prelude::*;

use super::Reader;
use crate::container::object::{CodeObject, Lifted, Routine, Symbol};
use crate::container::toolchain::{Codec, failure};
use crate::diagnostic::Diagnostic;

/// Some 90,000 instructions: enough to hide the start of LLVM's programs, and some 100 MB of memory.
const BATCH_WORDS: usize = 128 << 10;

/// A function's name and code.
pub type Named<'a> = (&'a str, Routine);

impl Reader {
    /// The function as the user's selection leaves it.
    pub(super) fn routine(&self, object: &CodeObject, symbol: &Symbol) -> Routine {
        let mut routine = object.routine(symbol);
        routine.fixed = self.selection.reason(&symbol.name).map(str::to_owned).or(routine.fixed);
        routine
    }

    pub(super) fn codec_for(&self, routine: &Routine) -> Result<Arc<Codec>, Diagnostic> {
        self.codec(routine.target)?
            .ok_or_else(|| failure(format!("llvm-mc does not know {}", routine.target.name)))
    }

    /// The functions of one batch, each lifted or with the reason why it cannot be.
    pub(super) fn lift<'a>(
        &self,
        batch: &'a [Named],
    ) -> Result<Vec<Result<Lifted<'a>, Diagnostic>>, Diagnostic> {
        let words: Vec<&[u32]> = batch.iter().map(|(_, routine)| &routine.words[..]).collect();
        let code = self.codec_for(&batch[0].1)?.decode(&words)?;
        let lifted =
            batch.par_iter().zip(code).map(|((name, routine), code)| routine.lift(code, name, &self.options));
        Ok(lifted.collect())
    }
}

/// Cuts a list into stretches that have one target and a bounded size.
pub fn batches<T>(all: &[T], routine: impl Fn(&T) -> &Routine) -> Vec<&[T]> {
    let mut batches = Vec::new();
    for mut rest in all.chunk_by(|a, b| routine(a).target == routine(b).target) {
        while !rest.is_empty() {
            let mut words = 0;
            let is_full = |item: &T| {
                words += routine(item).words.len();
                words >= BATCH_WORDS
            };
            let batch;
            (batch, rest) = rest.split_at(rest.iter().position(is_full).map_or(rest.len(), |last| last + 1));
            batches.push(batch);
        }
    }
    batches
}

/// Works on as many batches at once as there are threads, which bounds the memory in use.
pub fn each_batch<'a, T: Sync, R: Send>(
    batches: &[&'a [T]],
    work: impl Fn(&'a [T]) -> Result<Vec<R>, Diagnostic> + Sync,
) -> Result<Vec<R>, Diagnostic> {
    let mut results = Vec::new();
    for round in batches.chunks(rayon::current_num_threads()) {
        let done: Vec<_> = round.par_iter().map(|batch| work(batch)).collect();
        for batch in done {
            results.extend(batch?);
        }
    }
    Ok(results)
}

pub fn each_lifted<R: Send>(
    routines: &[Named],
    reader: &Reader,
    work: impl Fn(&str, &Lifted) -> R + Sync,
) -> Result<Vec<R>, Diagnostic> {
    each_batch(&batches(routines, |(_, routine)| routine), |batch| {
        let lifted = reader.lift(batch)?.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(batch.par_iter().zip(lifted).map(|((name, _), lifted)| work(name, &lifted)).collect())
    })
}
