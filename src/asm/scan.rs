//! Splits the text after a mnemonic into operands, before any form is chosen for them.

use smallvec::SmallVec;

use super::Part;
use super::expression::{Cursor, is_word_byte};
use crate::isa::{Reg, Regs, Target};

/// Why a line gives no instruction.
#[derive(Debug)]
pub enum Problem {
    /// It is wrong, at this byte offset.
    Wrong(usize, String),
    /// It may be right, but it is beyond the tables.
    Unexplained,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Raw<'a> {
    Regs(Regs),
    /// Registers in brackets that are no tuple: an image's addresses.
    List(Vec<Regs>),
    Integer(i64),
    Float(f64),
    Null,
    Text(&'a str),
}

/// One operand as written.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub raw: Raw<'a>,
    /// The text of `raw`, without the modifiers around it.
    pub text: &'a str,
    pub offset: usize,
    pub part: Part,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
}

impl<'a> Item<'a> {
    pub fn new(raw: Raw<'a>, text: &'a str, offset: usize) -> Item<'a> {
        Item { raw, text, offset, part: Part::Whole, neg: false, abs: false, sext: false }
    }
}

pub type Items<'a> = SmallVec<[Item<'a>; 6]>;

/// Whether a word that is no operand may stand alone after the operands.
fn is_flag(word: &str) -> bool {
    const FLAGS: &str = "glc slc dlc scc nt sc0 sc1 nv offen idxen addr64 lds gds tfe lwe d16 a16 r128 da \
        unorm done compr vm row_en clamp high row_mirror row_half_mirror scale_offset matrix_a_reuse \
        matrix_b_reuse";
    let word = word.strip_prefix("no").unwrap_or(word);
    word != "off" && FLAGS.split(' ').any(|flag| flag == word)
}

/// Sources that change with the state of the wave, and that no [`Reg`] stands for in an operand.
fn is_unmodelled_register(word: &str) -> bool {
    let word = word.strip_prefix("src_").unwrap_or(word);
    matches!(word, "scc" | "vccz" | "execz" | "lds_direct" | "pops_exiting_wave_id" | "pc")
        || matches!(word, "tba" | "tba_lo" | "tba_hi" | "tma" | "tma_lo" | "tma_hi")
}

pub struct Scanner<'a> {
    pub cursor: Cursor<'a>,
    pub target: Target,
}

impl<'a> Scanner<'a> {
    /// Reads up to the modifiers. A word such as `done` is an operand while fewer than `least` were read.
    pub fn operands(&mut self, least: usize) -> Result<Items<'a>, Problem> {
        let mut items = Items::new();
        while self.cursor.peek().is_some() && !self.at_modifier(items.len() >= least) {
            items.push(self.item()?);
            self.cursor.eat(b',');
        }
        Ok(items)
    }

    fn at_modifier(&self, flags_count: bool) -> bool {
        // Most operands start like this, and no modifier does.
        if matches!(self.cursor.rest().as_bytes(), [b'v' | b's', b'0'..=b'9' | b'[', ..] | [..b'A', ..]) {
            return false;
        }
        let mut ahead = self.cursor;
        let word = ahead.word();
        !word.is_empty() && (ahead.peek() == Some(b':') || (flags_count && is_flag(word)))
    }

    /// The rest of the text, with one space between modifiers and none inside them.
    pub fn modifiers(&mut self) -> Result<Option<String>, Problem> {
        let mut tidy = String::new();
        while self.cursor.peek().is_some() {
            if !self.at_modifier(true) {
                // The old syntax of tbuffer instructions has an operand among its modifiers.
                return Err(Problem::Unexplained);
            }
            if !tidy.is_empty() {
                tidy.push(' ');
            }
            tidy.push_str(self.cursor.word());
            if self.cursor.eat(b':') {
                tidy.push(':');
                self.cursor.peek();
                let start = self.cursor;
                let value = self.cursor.expression().ok_or_else(|| self.wrong("expected a value"))?;
                let text = self.cursor.since(start);
                match value {
                    _ if !text.contains(char::is_whitespace) => tidy.push_str(text),
                    Some(number) => tidy.push_str(&number.to_string()),
                    None => tidy.extend(text.split_whitespace()),
                }
            }
            self.cursor.eat(b',');
        }
        Ok(Some(tidy).filter(|tidy| !tidy.is_empty()))
    }

    fn wrong(&self, message: &str) -> Problem {
        Problem::Wrong(self.cursor.offset(), message.to_owned())
    }

    fn expect(&mut self, byte: u8) -> Result<(), Problem> {
        let found = self.cursor.eat(byte);
        found.then_some(()).ok_or_else(|| self.wrong(&format!("expected `{}`", char::from(byte))))
    }

    fn eat_call(&mut self, name: &str) -> bool {
        self.cursor.peek();
        let mut ahead = self.cursor;
        let found = ahead.rest().starts_with(name) && ahead.word() == name && ahead.eat(b'(');
        if found {
            self.cursor = ahead;
        }
        found
    }

    /// A minus sign before a number is part of the number.
    fn eat_negation(&mut self) -> bool {
        let mut ahead = Scanner { cursor: self.cursor, target: self.target };
        if !ahead.cursor.eat(b'-') {
            return false;
        }
        let after = ahead.cursor;
        let found = ahead.cursor.eat(b'|') || ahead.eat_call("abs") || !matches!(ahead.register(), Ok(None));
        if found {
            self.cursor = after;
        }
        found
    }

    fn item(&mut self) -> Result<Item<'a>, Problem> {
        let offset = self.cursor.offset();
        if !matches!(self.cursor.rest().as_bytes(), [b'-' | b'|' | b'n' | b'a', ..] | [b's', b'e', ..]) {
            return self.plain(false);
        }
        let sext = self.eat_call("sext");
        let minus = self.eat_negation();
        let neg = !minus && self.eat_call("neg");
        let bars = self.cursor.eat(b'|');
        let abs = !bars && self.eat_call("abs");
        let item = self.plain(bars)?;
        for (is_open, closer) in [(abs, b')'), (bars, b'|'), (neg, b')'), (sext, b')')] {
            if is_open {
                self.expect(closer)?;
            }
        }
        Ok(Item { offset, neg: minus || neg, abs: abs || bars, sext, ..item })
    }

    fn plain(&mut self, in_bars: bool) -> Result<Item<'a>, Problem> {
        self.cursor.peek();
        let start = self.cursor;
        let mut part = Part::Whole;
        let raw = if let Some((raw, half)) = self.register()? {
            part = half;
            raw
        } else if self.cursor.eat(b'[') {
            self.list()?
        } else if let Some(value) = self.cursor.float() {
            Raw::Float(value)
        } else {
            let value = if in_bars { self.cursor.primary() } else { self.cursor.expression() };
            match value.ok_or_else(|| self.wrong("expected an operand"))? {
                Some(number) => Raw::Integer(number),
                None => Raw::Text(self.cursor.since(start)),
            }
        };
        Ok(Item { part, ..Item::new(raw, self.cursor.since(start), start.offset()) })
    }

    fn list(&mut self) -> Result<Raw<'a>, Problem> {
        let mut members = Vec::new();
        loop {
            let Some((Raw::Regs(regs), Part::Whole)) = self.register()? else {
                return Err(Problem::Unexplained);
            };
            members.push(regs);
            if !self.cursor.eat(b',') {
                self.expect(b']')?;
                return Ok(Raw::List(members));
            }
        }
    }

    /// Reads a register, or nothing at all.
    fn register(&mut self) -> Result<Option<(Raw<'a>, Part)>, Problem> {
        self.cursor.peek();
        let start = self.cursor;
        let word = self.cursor.word();
        let (name, part) = match word.as_bytes() {
            [b'v', .., b'.', b'l'] => (&word[..word.len() - 2], Part::Low16),
            [b'v', .., b'.', b'h'] => (&word[..word.len() - 2], Part::High16),
            _ => (word, Part::Whole),
        };
        let (file, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        let file = match file {
            "v" => Some((Reg::vgpr(0), 256)),
            "s" => Some((Reg::sgpr(0), self.target.sgprs())),
            "a" | "acc" => Some((Reg::agpr(0), if self.target.has_agprs() { 256 } else { 0 })),
            "ttmp" => Some((Reg::ttmp(0), 16)),
            _ => None,
        };
        let range = match file {
            Some(_) if digits.is_empty() && self.cursor.eat(b'[') => Some(self.range()?),
            Some(_) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some([digits.parse().unwrap_or(i64::MAX); 2])
            }
            _ => None,
        };
        let wrong =
            |why: String| Problem::Wrong(start.offset(), format!("`{}` {why}", self.cursor.since(start)));
        let missing = || wrong(format!("is no register of {}", self.target.name));
        if let Some(((base, count), [first, last])) = file.zip(range) {
            if !(0..i64::from(count)).contains(&first) || !(first..first + 32).contains(&last) {
                return Err(missing());
            }
            let regs = Regs::new(base.offset(first as u16), (last - first + 1) as u8);
            if !self.target.has(regs) {
                return Err(missing());
            }
            return Ok(Some((Raw::Regs(regs), part)));
        }
        if is_unmodelled_register(word) {
            return Err(Problem::Unexplained);
        }
        match Regs::NAMED.iter().find(|(name, _)| *name == word) {
            Some(&(_, regs)) if self.target.has(regs) => Ok(Some((Raw::Regs(regs), Part::Whole))),
            Some(_) => Err(Problem::Unexplained),
            None if word == "null" => Ok(Some((Raw::Null, Part::Whole))),
            None => {
                self.cursor = start;
                Ok(None)
            }
        }
    }

    /// The `first:last]` or `only]` of a register in brackets.
    fn range(&mut self) -> Result<[i64; 2], Problem> {
        let first = self.index()?;
        let last = if self.cursor.eat(b':') { self.index()? } else { first };
        self.expect(b']')?;
        match self.cursor.rest().bytes().next() {
            Some(byte) if is_word_byte(byte) => Err(Problem::Unexplained),
            _ => Ok([first, last]),
        }
    }

    fn index(&mut self) -> Result<i64, Problem> {
        let value = self.cursor.expression().ok_or_else(|| self.wrong("expected a register number"))?;
        value.ok_or(Problem::Unexplained)
    }
}
