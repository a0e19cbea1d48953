//! A message about a place in some input.

use std::fmt;
use std::ops::{Deref, Range};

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
    mentions: Vec<Mention>,
}

impl Diagnostic {
    pub(crate) fn at(line: u32, column: u32, message: impl Into<Message>) -> Self {
        let Message { text, mentions } = message.into();
        Self { line, column, message: text, mentions }
    }

    pub(crate) fn on_line(line: u32, message: impl Into<Message>) -> Self {
        Self::at(line, 1, message)
    }

    /// The message, with the lines that it names.
    pub(crate) fn said(&self) -> Message {
        Message { text: self.message.clone(), mentions: self.mentions.clone() }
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

/// A line that a message names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Input(u32),
    /// In the second of two functions that are compared.
    Edited(u32),
}

impl Line {
    pub fn number(self) -> u32 {
        let (Line::Input(number) | Line::Edited(number)) = self;
        number
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mention {
    line: Line,
    /// Where the text says `line N`.
    span: Range<usize>,
}

/// Text that knows which lines it names. The lines of a macro expansion or a disassembly are not the user's,
/// so whoever made those gives them other names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    mentions: Vec<Mention>,
}

/// Joins texts, [`Line`]s and [`Message`]s into one message.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::diagnostic::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl Message {
    pub fn then(mut self, more: impl Into<Message>) -> Message {
        let (more, start) = (more.into(), self.text.len());
        for Mention { line, span } in more.mentions {
            self.mentions.push(Mention { line, span: start + span.start..start + span.end });
        }
        self.text += &more.text;
        self
    }

    /// The same, with what `name` gives in place of each line.
    pub fn with_lines_named(&self, name: impl Fn(Line) -> Message) -> Message {
        let (mut named, mut copied) = (Message::default(), 0);
        for Mention { line, span } in &self.mentions {
            named = named.then(&self.text[copied..span.start]).then(name(*line));
            copied = span.end;
        }
        named.then(&self.text[copied..])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message { text, mentions: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Message {
        text.clone().into()
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Message {
        message.clone()
    }
}

impl From<Line> for Message {
    fn from(line: Line) -> Message {
        let text = format!("line {}", line.number());
        Message { mentions: vec![Mention { line, span: 0..text.len() }], text }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_that_a_message_names_are_renamed() {
        let cause = message![Line::Input(7), " takes the address of `line 7`"];
        let whole = Diagnostic::on_line(1, message!["skipped: ", cause, ", unlike ", Line::Edited(9)]);
        assert_eq!(whole.message, "skipped: line 7 takes the address of `line 7`, unlike line 9");

        let moved = whole.said().with_lines_named(|line| Line::Input(line.number() + 100).into());
        let named = moved.with_lines_named(|line| format!("offset {}", line.number()).into());
        assert_eq!(&*named, "skipped: offset 107 takes the address of `line 7`, unlike offset 109");
    }
}
