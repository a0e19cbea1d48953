//! Integer expressions, with the precedence and the AMDGPU functions of LLVM's assembler.

use super::limits::EXPRESSION_DEPTH;
use super::lines::{split_name, unquoted};

/// Longer spellings come before their prefixes.
const OPERATORS: [(&str, u8); 19] = [
    ("||", 1),
    ("&&", 2),
    ("==", 3),
    ("!=", 3),
    ("<>", 3),
    ("<=", 3),
    (">=", 3),
    ("<<", 6),
    (">>", 6),
    ("<", 3),
    (">", 3),
    ("+", 4),
    ("-", 4),
    ("|", 5),
    ("^", 5),
    ("&", 5),
    ("*", 6),
    ("/", 6),
    ("%", 6),
];

/// Gives a symbol's value.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<i64>;

/// The value of `text`, if all of it is one constant expression.
pub fn evaluate(text: &str, lookup: Lookup) -> Option<i64> {
    evaluate_prefix(text, lookup).filter(|(_, rest)| rest.trim().is_empty()).map(|(value, _)| value)
}

/// The value of an expression without symbols.
pub fn constant(text: &str) -> Option<i64> {
    evaluate(text, &|_| None)
}

/// The value of the expression that `text` starts with, and what follows it.
pub fn evaluate_prefix<'a>(text: &'a str, lookup: Lookup) -> Option<(i64, &'a str)> {
    let mut parser = Parser { rest: text, lookup, depth: 0 };
    Some((parser.binary(1)?, parser.rest))
}

/// The values of expressions that commas separate.
pub fn evaluate_list(text: &str, lookup: Lookup) -> Option<Vec<i64>> {
    let mut parser = Parser { rest: text, lookup, depth: 0 };
    parser.list().filter(|_| parser.rest.trim().is_empty())
}

pub fn number(token: &str) -> Option<i64> {
    let (digits, radix) = match token.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&token[2..], 16),
        [b'0'..=b'9', .., b'h' | b'H'] => (&token[..token.len() - 1], 16),
        [b'0', b'b' | b'B', ..] => (&token[2..], 2),
        [b'0', _, ..] => (token, 8),
        _ => (token, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

struct Parser<'a, 'b> {
    rest: &'a str,
    lookup: Lookup<'b>,
    depth: u32,
}

impl Parser<'_, '_> {
    fn binary(&mut self, weakest: u8) -> Option<i64> {
        let mut left = self.unary()?;
        loop {
            let rest = self.rest.trim_start();
            if !rest.starts_with(['|', '&', '=', '!', '<', '>', '+', '-', '^', '*', '/', '%']) {
                return Some(left);
            }
            let &(operator, strength) = OPERATORS.iter().find(|(operator, _)| rest.starts_with(operator))?;
            if strength < weakest {
                return Some(left);
            }
            self.rest = &rest[operator.len()..];
            left = apply(operator, left, self.binary(strength + 1)?)?;
        }
    }

    fn unary(&mut self) -> Option<i64> {
        self.depth += 1;
        if self.depth > EXPRESSION_DEPTH {
            return None;
        }
        let value = match () {
            () if self.eat('-') => self.unary()?.wrapping_neg(),
            () if self.eat('+') => self.unary()?,
            () if self.eat('~') => !self.unary()?,
            () if self.eat('!') => i64::from(self.unary()? == 0),
            () if self.eat('(') => self.binary(1).filter(|_| self.eat(')'))?,
            () => self.atom()?,
        };
        self.depth -= 1;
        Some(value)
    }

    fn atom(&mut self) -> Option<i64> {
        let name;
        (name, self.rest) = split_name(self.rest.trim_start());
        if name.bytes().next()?.is_ascii_digit() {
            return number(name);
        }
        match self.rest.bytes().next() {
            Some(b'@' | b'[') => None,
            Some(b'(') => {
                self.eat('(');
                call(name, &self.list().filter(|_| self.eat(')'))?)
            }
            _ => (self.lookup)(unquoted(name)),
        }
    }

    fn list(&mut self) -> Option<Vec<i64>> {
        let mut values = vec![self.binary(1)?];
        while self.eat(',') {
            values.push(self.binary(1)?);
        }
        Some(values)
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.trim_start().strip_prefix(letter).inspect(|rest| self.rest = rest).is_some()
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    let truth = |holds: bool| -i64::from(holds);
    Some(match operator {
        "||" => i64::from(left != 0 || right != 0),
        "&&" => i64::from(left != 0 && right != 0),
        "==" => truth(left == right),
        "!=" | "<>" => truth(left != right),
        "<=" => truth(left <= right),
        ">=" => truth(left >= right),
        "<" => truth(left < right),
        ">" => truth(left > right),
        "<<" => left.checked_shl(right.try_into().ok()?)?,
        ">>" => left.cast_unsigned().checked_shr(right.try_into().ok()?)?.cast_signed(),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}

/// The functions of AMDGPUMCExpr.cpp whose value is the same on every chip.
fn call(name: &str, arguments: &[i64]) -> Option<i64> {
    match (name, arguments) {
        ("max", _) => arguments.iter().copied().max(),
        ("or", _) => Some(arguments.iter().fold(0, |all, one| all | one)),
        ("alignto", &[value, to]) => {
            value.cast_unsigned().checked_next_multiple_of(to.cast_unsigned()).map(u64::cast_signed)
        }
        ("totalnumvgprs", &[0, vgprs]) => Some(vgprs),
        _ => None,
    }
}
