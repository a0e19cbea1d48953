//! A cursor over an instruction's text, and the assembler's expressions.

/// Deeper nesting than this is refused, so that no input can exhaust the stack.
const MOST_NESTING: u8 = 64;

/// An expression's value; `None` where it names a symbol, or cannot be computed.
pub type Constant = Option<i64>;

/// Gives a symbol's value.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Constant;

type Operation = fn(i64, i64) -> Constant;

/// The binary operators with the precedence that llvm-mc gives them, longer spellings first.
const OPERATORS: [(&str, u8, Operation); 20] = [
    ("||", 1, |a, b| Some(i64::from(a != 0 || b != 0))),
    ("&&", 2, |a, b| Some(i64::from(a != 0 && b != 0))),
    ("<<", 6, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 6, |a, b| Some((a as u64).checked_shr(b.try_into().ok()?)? as i64)),
    ("==", 3, |a, b| Some(-i64::from(a == b))),
    ("!=", 3, |a, b| Some(-i64::from(a != b))),
    ("<>", 3, |a, b| Some(-i64::from(a != b))),
    ("<=", 3, |a, b| Some(-i64::from(a <= b))),
    (">=", 3, |a, b| Some(-i64::from(a >= b))),
    ("<", 3, |a, b| Some(-i64::from(a < b))),
    (">", 3, |a, b| Some(-i64::from(a > b))),
    ("+", 4, |a, b| Some(a.wrapping_add(b))),
    ("-", 4, |a, b| Some(a.wrapping_sub(b))),
    ("|", 5, |a, b| Some(a | b)),
    ("!", 5, |a, b| Some(a | !b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("&", 5, |a, b| Some(a & b)),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, i64::checked_div),
    ("%", 6, i64::checked_rem),
];

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'@')
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
    nesting: u8,
    symbols: Option<Lookup<'a>>,
}

/// The value of `text`, if all of it is one constant expression.
pub fn evaluate(text: &str, symbols: Lookup) -> Constant {
    let (value, length) = evaluate_prefix(text, symbols)?;
    text[length..].trim().is_empty().then_some(value)
}

/// The value of an expression without symbols.
pub fn constant(text: &str) -> Constant {
    evaluate(text, &|_| None)
}

/// The value and the length of the expression that `text` starts with.
pub fn evaluate_prefix(text: &str, symbols: Lookup) -> Option<(i64, usize)> {
    let mut cursor = Cursor { symbols: Some(symbols), ..Cursor::new(text, 0) };
    Some((cursor.expression()??, cursor.at))
}

/// The values of expressions that commas separate.
pub fn evaluate_list(text: &str, symbols: Lookup) -> Option<Vec<i64>> {
    let mut cursor = Cursor { symbols: Some(symbols), ..Cursor::new(text, 0) };
    cursor.list().filter(|_| cursor.peek().is_none())
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Cursor<'a> {
        Cursor { text, at, nesting: 0, symbols: None }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The text that was read after `start`.
    pub fn since(&self, start: Cursor) -> &'a str {
        &self.text[start.at..self.at]
    }

    /// Skips blanks and `/* */` comments, and gives the next byte.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [b'/', b'*', ..] => match self.text[self.at + 2..].find("*/") {
                    Some(end) => self.at += end + 4,
                    None => return Some(b'/'),
                },
                [byte, ..] => return Some(byte),
                [] => return None,
            }
        }
    }

    /// Reads `byte` if it comes next, and otherwise does not move.
    pub fn eat(&mut self, byte: u8) -> bool {
        let mut ahead = *self;
        let found = ahead.peek() == Some(byte);
        if found {
            self.at = ahead.at + 1;
        }
        found
    }

    /// Reads a name or a number, which may be empty.
    pub fn word(&mut self) -> &'a str {
        let start = *self;
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        self.since(start)
    }

    /// Reads a decimal number with a point or an exponent, and its sign.
    pub fn float(&mut self) -> Option<f64> {
        let mut ahead = *self;
        let is_negative = ahead.eat(b'-');
        ahead.peek().filter(|byte| matches!(byte, b'0'..=b'9' | b'.'))?;
        let start = ahead;
        let word = ahead.word();
        if word.starts_with("0x") || !word.contains(['.', 'e', 'E']) {
            return None;
        }
        if word.ends_with(['e', 'E']) && ahead.rest().starts_with(['+', '-']) {
            ahead.at += 1;
            ahead.word();
        }
        let value: f64 = ahead.since(start).parse().ok()?;
        *self = ahead;
        Some(if is_negative { -value } else { value })
    }

    /// Reads an expression; `None` where the text is none.
    pub fn expression(&mut self) -> Option<Constant> {
        self.binary(1)
    }

    fn binary(&mut self, lowest: u8) -> Option<Constant> {
        let mut left = self.primary()?;
        loop {
            let mut ahead = *self;
            if matches!(ahead.peek(), None | Some(b',' | b':' | b']' | b'a'..=b'z')) {
                return Some(left);
            }
            let found = OPERATORS.iter().find(|(spelling, ..)| ahead.rest().starts_with(spelling));
            let Some((spelling, precedence, apply)) = found.filter(|found| found.1 >= lowest) else {
                return Some(left);
            };
            self.at = ahead.at + spelling.len();
            let right = self.binary(precedence + 1)?;
            left = left.zip(right).and_then(|(left, right)| apply(left, right));
        }
    }

    /// Reads an expression without binary operators, except in parentheses.
    pub fn primary(&mut self) -> Option<Constant> {
        let first = self.peek()?;
        if first.is_ascii_digit() {
            return Some(integer(self.word()));
        }
        if is_word_byte(first) {
            let name = self.word();
            let mut ahead = *self;
            if ahead.peek() != Some(b'(') {
                return Some(
                    self.symbols.filter(|_| !self.rest().starts_with('[')).and_then(|value| value(name)),
                );
            }
            *self = ahead;
            if self.symbols.is_none() || self.nesting == MOST_NESTING {
                return self.skip_group().map(|()| None);
            }
            self.at += 1;
            self.nesting += 1;
            let arguments = self.list().filter(|_| self.eat(b')'))?;
            self.nesting -= 1;
            return Some(call(name, &arguments));
        }
        if matches!(first, b'[' | b'{') {
            return self.skip_group().map(|()| None);
        }
        if first == b'"' {
            let (name, _) = self.text[self.at + 1..].split_once('"')?;
            self.at += name.len() + 2;
            let has_suffix = !self.word().is_empty();
            return Some(self.symbols.filter(|_| !has_suffix).and_then(|value| value(name)));
        }
        if !matches!(first, b'(' | b'-' | b'+' | b'~' | b'!') || self.nesting == MOST_NESTING {
            return None;
        }
        self.at += 1;
        self.nesting += 1;
        let value = match first {
            b'(' => self.expression().filter(|_| self.eat(b')'))?,
            b'-' => self.primary()?.map(i64::wrapping_neg),
            b'~' => self.primary()?.map(|value| !value),
            b'!' => self.primary()?.map(|value| i64::from(value == 0)),
            _ => self.primary()?,
        };
        self.nesting -= 1;
        Some(value)
    }

    fn list(&mut self) -> Option<Vec<i64>> {
        let mut values = vec![self.expression()??];
        while self.eat(b',') {
            values.push(self.expression()??);
        }
        Some(values)
    }

    /// Moves past the bracket that closes the one ahead.
    fn skip_group(&mut self) -> Option<()> {
        let mut depth = 0;
        let length = self.rest().bytes().position(|byte| {
            depth +=
                i32::from(matches!(byte, b'(' | b'[' | b'{')) - i32::from(matches!(byte, b')' | b']' | b'}'));
            depth == 0
        })?;
        self.at += length + 1;
        Some(())
    }
}

/// `None` for a local label such as `1f`, and for the spellings that only the assembler knows.
pub fn integer(word: &str) -> Constant {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', b'b' | b'B', ..] => (&word[2..], 2),
        [b'0', _, ..] => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}

/// The functions of AMDGPUMCExpr.cpp whose value is the same on every chip.
fn call(name: &str, arguments: &[i64]) -> Constant {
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
