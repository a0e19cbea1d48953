//! `.set` symbols, and their values in instructions.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::limits::SYMBOL_DEPTH;
use super::lines::{is_name_byte, split_name, unquoted};
use crate::asm::expression;
use crate::isa::Regs;

struct Symbol {
    /// Its value where it was set, or else the expression, which may name symbols that are set later.
    value: Result<i64, String>,
    line: u32,
    is_set_again: bool,
}

/// The symbols as they stand at some point of a file.
#[derive(Default)]
pub struct Symbols {
    table: FxHashMap<String, Symbol>,
    /// The value of each symbol that is set only once, after [`Symbols::settle`].
    settled: FxHashMap<String, Option<i64>>,
}

impl Symbols {
    pub fn set(&mut self, name: &str, expression: &str, line: u32) {
        let value = self.evaluate(expression).ok_or_else(|| expression.to_owned());
        let is_set_again = self.table.contains_key(name);
        self.table.insert(name.to_owned(), Symbol { value, line, is_set_again });
    }

    /// The line that set it last.
    pub fn line(&self, name: &str) -> Option<u32> {
        self.table.get(name).map(|symbol| symbol.line)
    }

    pub fn value(&self, name: &str) -> Option<i64> {
        self.table.get(name)?.value.as_ref().ok().copied()
    }

    pub fn evaluate(&self, expression: &str) -> Option<i64> {
        expression::evaluate(expression, &|name| self.value(name))
    }

    /// At the end of the file, works out the symbols that name others ahead of their definitions.
    pub fn settle(&mut self) {
        let mut names: Vec<_> = self.table.iter().map(|(name, symbol)| (symbol.line, name)).collect();
        names.sort_unstable();
        let settled = RefCell::default();
        for (_, name) in names {
            self.settle_one(name, &settled, 0);
        }
        self.settled = settled.into_inner();
    }

    fn settle_one(
        &self,
        name: &str,
        settled: &RefCell<FxHashMap<String, Option<i64>>>,
        depth: u32,
    ) -> Option<i64> {
        if let Some(&known) = settled.borrow().get(name) {
            return known;
        }
        let symbol = self.table.get(name).filter(|symbol| !symbol.is_set_again && depth < SYMBOL_DEPTH)?;
        settled.borrow_mut().insert(name.to_owned(), None);
        let value = match &symbol.value {
            Ok(value) => Some(*value),
            Err(expression) => {
                expression::evaluate(expression, &|name| self.settle_one(name, settled, depth + 1))
            }
        };
        settled.borrow_mut().insert(name.to_owned(), value);
        value
    }

    /// The value that an expression has wherever it stands.
    pub fn settled(&self, expression: &str) -> Option<i64> {
        expression::evaluate(expression, &|name| *self.settled.get(name)?)
    }

    /// An instruction with numbers in place of its constant expressions, if it has any. `other_name`
    /// gets each name that is left and is no register.
    pub fn resolve(&self, code: &str, mut other_name: impl FnMut(&str)) -> Option<String> {
        let lookup = |name: &str| self.value(name).filter(|_| !is_register(name));
        let (mut resolved, mut copied) = (String::new(), 0);
        let (mut at, mut in_brackets) = (split_name(code).0.len(), false);
        // Part of an expression that is not constant must not be folded on its own.
        let mut in_expression = false;
        while let Some(&byte) = code.as_bytes().get(at) {
            if !is_name_byte(byte) && !matches!(byte, b'(' | b'-' | b'~' | b'!' | b'"') {
                in_brackets = (in_brackets || byte == b'[') && byte != b']';
                in_expression &= !matches!(byte, b',' | b'[' | b']' | b':');
                at += 1;
                continue;
            }
            let (name, after) = split_name(&code[at..]);
            let is_number = byte.is_ascii_digit() && !is_local_reference(name);
            let is_keyword = after.starts_with('[') || (after.starts_with(':') && !in_brackets);
            if !name.is_empty()
                && (is_register(name) || is_keyword || (is_number && !continues_expression(after)))
            {
                at += name.len();
                continue;
            }
            if !in_expression && let Some((value, length)) = expression::evaluate_prefix(&code[at..], &lookup)
            {
                if expression::integer(code[at..at + length].trim_start_matches('-')).is_none() {
                    resolved += &code[copied..at];
                    append_number(&mut resolved, value);
                    copied = at + length;
                }
                at += length;
                continue;
            }
            at += name.len().max(1);
            if !name.is_empty() && after.starts_with('(') {
                at += 1;
                continue;
            }
            in_expression |= name.is_empty() || continues_expression(after) || after.starts_with('@');
            if !name.is_empty() && !is_number {
                other_name(unquoted(name));
            }
        }
        (copied > 0).then(|| resolved + &code[copied..])
    }
}

/// Where the comma is left out, a minus sign would subtract from the operand before.
fn append_number(instruction: &mut String, value: i64) {
    let operands = split_name(instruction).1.trim_end();
    if value < 0 && operands.ends_with(|last: char| last.is_ascii_digit()) {
        *instruction += ", ";
    }
    *instruction += &value.to_string();
}

fn continues_expression(after: &str) -> bool {
    after.trim_start().starts_with(['+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '=', '!'])
}

/// `1b` or `2f`: the nearest label of that number, backward or forward.
pub fn is_local_reference(name: &str) -> bool {
    name.strip_suffix(['b', 'f']).is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_register(name: &str) -> bool {
    match name.as_bytes() {
        [b'v' | b's' | b'a', b'0'..=b'9', rest @ ..] => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            matches!(rest[digits..], [] | [b'.', b'l' | b'h'])
        }
        _ => name == "null" || Regs::NAMED.iter().any(|(known, _)| *known == name),
    }
}
