//! S-expressions that know their place in the text, and the `for` templates over them.

use symbolic_expressions::Sexp;

use crate::diagnostic::Diagnostic;

const MAX_DEPTH: usize = 32;
/// The most copies that the templates of one form may stand for.
const MAX_COPIES: usize = 1024;

/// A line and a column, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.line, self.column, message.into())
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Atom(String),
    List(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub shape: Shape,
    pub at: Position,
    /// Its bytes in the text.
    pub span: std::ops::Range<usize>,
}

impl Expr {
    pub fn atom(&self) -> Option<&str> {
        match &self.shape {
            Shape::Atom(text) => Some(text),
            Shape::List(_) => None,
        }
    }

    /// The items of a list; an atom counts as a list of itself.
    pub fn items(&self) -> &[Expr] {
        match &self.shape {
            Shape::Atom(_) => std::slice::from_ref(self),
            Shape::List(items) => items,
        }
    }

    /// The name and the rest of `(name ...)`.
    pub fn call(&self) -> Option<(&str, &[Expr])> {
        let Shape::List(items) = &self.shape else { return None };
        Some((items.first()?.atom()?, &items[1..]))
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.at.error(message)
    }

    fn replace(&mut self, placeholder: &str, value: &str) {
        match &mut self.shape {
            Shape::Atom(text) if text.contains('{') => *text = text.replace(placeholder, value),
            Shape::Atom(_) => {}
            Shape::List(items) => items.iter_mut().for_each(|item| item.replace(placeholder, value)),
        }
    }
}

impl std::fmt::Display for Expr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Shape::List(items) = &self.shape else { return f.write_str(self.atom().unwrap_or_default()) };
        f.write_str("(")?;
        for (index, item) in items.iter().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { " " })?;
        }
        f.write_str(")")
    }
}

/// Reads all the top-level forms of `text`.
pub fn read(text: &str) -> Result<Vec<Expr>, Diagnostic> {
    let (plain, places) = scan(text)?;
    let parsed = symbolic_expressions::parser::parse_str(&plain);
    let Ok(Sexp::List(forms)) = parsed else {
        return Err(Diagnostic::on_line(0, "this is not a sequence of s-expressions"));
    };
    let mut places = places.into_iter();
    Ok(forms.into_iter().map(|form| locate(form, &mut places)).collect())
}

type Place = (Position, std::ops::Range<usize>);

/// `symbolic_expressions` knows neither comments nor positions. This gives it one list without
/// comments, and notes where each atom and list starts, in the order in which it will read them.
fn scan(text: &str) -> Result<(String, Vec<Place>), Diagnostic> {
    let mut next = Position { line: 1, column: 1 };
    let mut chars = text
        .char_indices()
        .map(|(offset, c)| {
            let at = next;
            next = match c {
                '\n' => Position { line: at.line + 1, column: 1 },
                _ => Position { column: at.column + 1, ..at },
            };
            (offset, c, at)
        })
        .peekable();
    let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut plain = String::from("(");
    let mut places: Vec<Place> = Vec::new();
    let mut open = Vec::new();
    while let Some((start, c, at)) = chars.next() {
        match c {
            ';' => while chars.next_if(|&(_, c, _)| c != '\n').is_some() {},
            '(' if open.len() == MAX_DEPTH => {
                return Err(at.error(format!("lists nest more than {MAX_DEPTH} deep")));
            }
            '(' => {
                open.push(places.len());
                places.push((at, start..start));
                plain.push('(');
            }
            ')' => {
                let list = open.pop().ok_or_else(|| at.error("this `)` closes nothing"))?;
                places[list].1.end = start + 1;
                plain.push(')');
            }
            '"' => {
                let end = chars.find(|&(offset, c, _)| c == '"' && !text[..offset].ends_with('\\'));
                let end = end.ok_or_else(|| at.error("this string is never closed"))?.0 + 1;
                places.push((at, start..end));
                plain.push_str(&text[start..end]);
            }
            _ if is_space(c) => {}
            _ => {
                while chars.next_if(|&(_, c, _)| !is_space(c) && !"();".contains(c)).is_some() {}
                let end = chars.peek().map_or(text.len(), |&(offset, ..)| offset);
                places.push((at, start..end));
                plain.push_str(&text[start..end]);
                plain.push(' ');
            }
        }
    }
    match open.pop() {
        Some(list) => Err(places[list].0.error("this `(` is never closed")),
        None => Ok((plain + ")", places)),
    }
}

fn locate(sexp: Sexp, places: &mut impl Iterator<Item = Place>) -> Expr {
    let (at, span) = places.next().unwrap_or_default();
    let shape = match sexp {
        Sexp::String(text) => Shape::Atom(text),
        Sexp::List(items) => Shape::List(items.into_iter().map(|item| locate(item, places)).collect()),
        Sexp::Empty => Shape::List(Vec::new()),
    };
    Expr { shape, at, span }
}

/// Takes each `(for NAMES ROW...)` out of `items`, and gives a copy of the other items for every
/// choice of rows, with `{name}` replaced in their atoms.
pub fn expand(items: &[Expr]) -> Result<Vec<Vec<Expr>>, Diagnostic> {
    let is_template = |item: &&Expr| matches!(item.call(), Some(("for", _)));
    let mut copies = vec![items.iter().filter(|item| !is_template(item)).cloned().collect::<Vec<_>>()];
    for template in items.iter().filter(is_template) {
        let [_, names, rows @ ..] = template.items() else {
            return Err(template.error("expected `(for NAME VALUE...)` or `(for (NAME...) (VALUE...)...)`"));
        };
        if rows.is_empty() || copies.len() * rows.len() > MAX_COPIES {
            return Err(template.error(format!("`for` must give 1 to {MAX_COPIES} cases in all")));
        }
        let placeholders: Vec<_> = atoms(names)?.iter().map(|name| format!("{{{name}}}")).collect();
        let mut product = Vec::new();
        for row in rows {
            let values = atoms(row)?;
            if values.len() != placeholders.len() || values.iter().any(|value| value.contains('{')) {
                return Err(row.error(format!("expected {} plain values here", placeholders.len())));
            }
            for mut copy in copies.iter().cloned() {
                for (placeholder, value) in placeholders.iter().zip(&values) {
                    copy.iter_mut().for_each(|item| item.replace(placeholder, value));
                }
                product.push(copy);
            }
        }
        copies = product;
    }
    Ok(copies)
}

fn atoms(list: &Expr) -> Result<Vec<&str>, Diagnostic> {
    list.items().iter().map(|item| item.atom().ok_or_else(|| item.error("expected a word"))).collect()
}

/// Reads a decimal or hexadecimal integer, with an optional minus sign.
pub fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (radix, digits) = digits.strip_prefix("0x").map_or((10, digits), |digits| (16, digits));
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}
