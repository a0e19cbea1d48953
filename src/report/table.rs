//! Aligned text tables, and the way that numbers look in them.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// Columns of text. A header that starts with `>` marks a right-aligned column.
pub struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headers: impl IntoIterator<Item = impl AsRef<str>>) -> Table {
        let (mut right_aligned, mut names) = (Vec::new(), Vec::new());
        for header in headers {
            let right = header.as_ref().strip_prefix('>');
            right_aligned.push(right.is_some());
            names.push(printable(right.unwrap_or(header.as_ref())));
        }
        Table { right_aligned, rows: vec![names] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max()
        };
        let widths: Vec<usize> = (0..self.right_aligned.len()).filter_map(width).collect();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, width), &right) in row.iter().zip(&widths).zip(&self.right_aligned) {
                let padding = " ".repeat(width - cell.width());
                line.extend(if right { [&*padding, cell, "  "] } else { [cell, &*padding, "  "] });
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// Text from the input, with control characters spelled out so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// `text` in at most `most` characters, with its middle left out.
pub fn shortened(text: &str, most: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= most {
        return text.to_owned();
    }
    let tail = most / 4;
    chars[..most - tail - 3].iter().chain(&['.'; 3]).chain(&chars[chars.len() - tail..]).collect()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}

/// `1 file` or `2 files`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The change from `before` to `after`, as a percentage.
pub fn change(before: u64, after: u64) -> String {
    match before {
        _ if before == after => "0".to_owned(),
        0 => "new".to_owned(),
        _ => format!("{:+.2}%", 100.0 * (after as f64 / before as f64 - 1.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_by_thousands() {
        assert_eq!(
            [0, 999, 1000, -123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "-123,456", "1,234,567"]
        );
    }

    #[test]
    fn columns_line_up_and_escapes_are_spelled_out() {
        let mut table = Table::new(["name", ">n"]);
        table.row(["内核", "1"]);
        table.row(["\x1b[2J", "200"]);
        assert_eq!(table.to_string(), "name         n\n内核         1\n\\u{1b}[2J  200\n");
    }
}
