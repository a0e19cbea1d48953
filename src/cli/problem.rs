//! Errors and warnings, as they reach stderr.

use std::fmt::{self, Display};
use std::io::{IsTerminal, Write};
use std::path::Path;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use crate::container::toolchain::Located;
use crate::diagnostic::Diagnostic;
use crate::pipeline::contain;
use crate::report::printable;

/// A line longer than this is not quoted.
const LONGEST_QUOTE: usize = 240;

/// Why a command, or its work on one file, failed.
#[derive(Debug)]
pub struct Problem {
    /// Empty where no file is at fault.
    file: String,
    diagnostic: Diagnostic,
    /// The line at fault.
    quote: Option<String>,
    /// The command line is at fault.
    pub is_usage: bool,
}

impl Problem {
    pub fn new(message: impl Display) -> Problem {
        Problem::of_file(Path::new(""), message)
    }

    pub fn usage(message: impl Display) -> Problem {
        Problem { is_usage: true, ..Problem::new(message) }
    }

    pub fn of_file(path: &Path, message: impl Display) -> Problem {
        Problem::in_text(path, "", Diagnostic::at(0, 0, message.to_string()))
    }

    /// `text` is what the file at `path` holds.
    pub fn in_text(path: &Path, text: &str, diagnostic: Diagnostic) -> Problem {
        Problem::at(path, Located::from(diagnostic).quoting(text))
    }

    /// `path` is the input, which may have included the file at fault.
    pub fn at(path: &Path, Located { included, diagnostic, quote }: Located) -> Problem {
        let fits = |line: &String| {
            line.len() <= LONGEST_QUOTE && !line.contains(|c: char| c.is_control() && c != '\t')
        };
        let file = name(included.as_deref().unwrap_or(path));
        Problem { file, diagnostic, quote: quote.filter(fits), is_usage: false }
    }

    /// The place and cause, without the file's name.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// One line in the form `file:line:column: error: cause`.
    pub fn headline(&self) -> String {
        headline(&self.file, "error", &self.diagnostic)
    }

    /// The line at fault, with a mark under the column.
    fn snippet(&self) -> Option<String> {
        let quote = self.quote.as_deref()?;
        let (start, _) = quote.char_indices().nth(self.diagnostic.column.saturating_sub(1) as usize)?;
        let rest = &quote[start..];
        let word = rest.find([' ', '\t', ',', ')']).filter(|&end| end > 0).unwrap_or(rest.len());
        let marked = MietteDiagnostic::new("").with_label(LabeledSpan::underline((start, word)));
        let line = QuotedLine { text: quote.to_owned(), index: self.diagnostic.line as usize - 1 };
        let report = miette::Report::new(marked).with_source_code(line);
        let theme = if uses_colour() { GraphicalTheme::unicode() } else { GraphicalTheme::none() };
        let mut text = String::new();
        GraphicalReportHandler::new_themed(theme).render_report(&mut text, &*report).ok()?;
        // miette's first line is for the message, which goes above in the form that editors follow.
        Some(text.split_once('\n')?.1.to_owned())
    }
}

/// One line that knows its place in its file.
struct QuotedLine {
    text: String,
    index: usize,
}

impl SourceCode for QuotedLine {
    fn read_span(
        &self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        Ok(Box::new(MietteSpanContents::new(
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            self.index,
            0,
            1,
        )))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        f.write_str(&self.snippet().unwrap_or_default())
    }
}

/// Does some work on one file, with a panic as that file's problem.
pub fn guarded<R>(path: &Path, work: impl FnOnce() -> Result<R, Problem>) -> Result<R, Problem> {
    contain(0, work).unwrap_or_else(|bug| Err(Problem::of_file(path, bug)))
}

/// One line in the form `file:line:column: warning: cause`.
pub fn warning(path: &Path, diagnostic: &Diagnostic) -> String {
    headline(&name(path), "warning", diagnostic)
}

/// As [`warning`], where `path` is the input.
pub fn warning_at(path: &Path, found: &Located) -> String {
    warning(found.included.as_deref().unwrap_or(path), &found.diagnostic)
}

/// Writes to stderr. There is nowhere to report that this failed.
pub fn tell(message: impl Display) {
    let _ = std::io::stderr().write_all(message.to_string().as_bytes());
}

/// How messages name a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".to_owned() } else { printable(&path.to_string_lossy()) }
}

fn headline(file: &str, severity: &str, diagnostic: &Diagnostic) -> String {
    let place = match diagnostic.line {
        _ if file.is_empty() => "wavesat".to_owned(),
        0 => file.to_owned(),
        line => format!("{file}:{line}:{}", diagnostic.column),
    };
    let message: Vec<String> =
        diagnostic.message.lines().map(|line| printable(&line.replace('\t', " "))).collect();
    format!("{place}: {severity}: {}\n", message.join("\n  "))
}

fn uses_colour() -> bool {
    std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
