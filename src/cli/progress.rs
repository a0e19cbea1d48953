//! A progress bar, which shows only on a terminal.

use std::fmt::Display;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::problem::tell;
use crate::files::File;
use crate::workbench::Stages;

pub struct Progress(ProgressBar);

impl Progress {
    /// A bar for `total` units of work. It clears itself when dropped.
    pub fn new(task: &'static str, total: usize) -> Progress {
        let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent:>3}%, {eta} left");
        let style = style.expect("the template is valid").progress_chars("=> ");
        Progress(
            ProgressBar::new(total as u64)
                .with_style(style)
                .with_prefix(task)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    /// A bar for the work on one file, which shows only if that holds many code objects.
    pub fn for_file(task: &'static str, file: &File) -> impl Fn(f64) + Sync + use<> {
        const STEPS: usize = 1 << 30;
        let bar =
            if file.is_container() { Progress::new(task, STEPS) } else { Progress(ProgressBar::hidden()) };
        move |share| bar.within(STEPS)(share)
    }

    pub fn advance(&self, units: usize) {
        self.0.inc(units as u64);
    }

    /// Advances by shares of a file of this size.
    pub fn within(&self, bytes: usize) -> impl Fn(f64) + Sync {
        move |share| self.advance((share * bytes as f64) as usize)
    }

    /// Writes to stderr, above the bar.
    pub fn tell(&self, message: impl Display) {
        self.0.suspend(|| tell(message));
    }
}

impl Stages for Progress {
    fn begin(&self, name: &'static str, total: usize) {
        self.0.set_prefix(name);
        self.0.set_length(total as u64);
        self.0.reset();
    }

    fn advance(&self, size: usize) {
        Progress::advance(self, size);
    }
}
