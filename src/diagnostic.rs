//! A message about a place in some input.

use std::fmt;

/// An error or a warning. Whoever opened the file adds its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line, counted from 1; 0 when the message is about the whole input.
    pub line: u32,
    /// The column, counted from 1.
    pub column: u32,
    /// The cause, and the cure where there is one.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn at(line: u32, column: u32, message: impl Into<String>) -> Self {
        Self { line, column, message: message.into() }
    }

    /// Replaces each `line N` in the message, for a file whose lines are not the user's.
    pub(crate) fn with_lines_named(self, name: impl Fn(u32) -> Option<String>) -> Self {
        let singular = match self.message.split_once("(lines ") {
            Some((head, pair)) => format!("{head}(line {}", pair.replacen(" and ", " and line ", 1)),
            None => self.message.clone(),
        };
        let mut parts = singular.split("line ");
        let first = parts.next().unwrap_or_default().to_owned();
        let message = parts.fold(first, |renamed, part| {
            let (digits, rest) =
                part.split_at(part.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(part.len()));
            renamed + &digits.parse().ok().and_then(&name).unwrap_or_else(|| format!("line {digits}")) + rest
        });
        Self { message, ..self }
    }

    pub(crate) fn on_line(line: u32, message: impl Into<String>) -> Self {
        Self::at(line, 1, message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.message),
            line => write!(f, "{line}:{}: {}", self.column, self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}
