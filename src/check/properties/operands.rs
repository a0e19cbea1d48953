//! Turns a snippet into instructions for one target.

use fastrand::Rng;

use super::program::Dice;
use super::snippets::CONSTANTS;
use crate::asm::Inst;
use crate::isa::{Family, Op, Reg, RegSet, Regs, Target, Unit};

/// The registers that a snippet may use.
pub struct Pool {
    pub target: Target,
    pub vgprs: u16,
    /// The last four of these hold masks too.
    pub sgprs: u16,
    /// The masks that the enclosing regions saved, outermost first.
    pub saved: Vec<Regs>,
    /// The destinations of loads in flight.
    pub busy: RegSet,
}

/// Sources and destinations have dice of their own, so that a computation can be repeated.
#[derive(Clone, Copy)]
pub struct Throw {
    pub sources: Dice,
    pub results: Dice,
}

impl From<Dice> for Throw {
    fn from(dice: Dice) -> Throw {
        Throw { sources: dice, results: dice }
    }
}

impl Pool {
    /// The snippet's lines, or `None` if the target refuses one or it touches a busy register.
    pub fn instantiate(&self, snippet: &str, throw: Throw) -> Option<Vec<(String, Inst)>> {
        let text = self.fill(snippet, throw);
        let mut lines = Vec::new();
        for line in text.split(';').map(str::trim) {
            let line = self.respell(line)?;
            let inst = Inst::parse(self.target, &line, 1).ok()?;
            if inst.unit() == Unit::Unknown || !inst.is_encodable(self.target) || !self.is_free(&inst) {
                return None;
            }
            lines.push((line, inst));
        }
        Some(lines)
    }

    pub fn is_free(&self, inst: &Inst) -> bool {
        inst.reads().chain(inst.writes()).all(|regs| !self.busy.contains_any(regs))
    }

    /// Makes the snippet's choices and fills in its operands.
    pub fn fill(&self, snippet: &str, throw: Throw) -> String {
        let mut rng = Rng::with_seed(throw.sources);
        let mut chosen = String::new();
        for word in snippet.split_inclusive([' ', ';']) {
            let options = word.trim_end_matches([' ', ';', ',']);
            chosen += rng.choice(options.split('|').collect::<Vec<_>>()).unwrap_or_default();
            chosen += &word[options.len()..];
        }
        let mut pieces = chosen.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            text += &self.word(name).map_or_else(|| self.operand(name, throw), str::to_owned);
            text += rest;
        }
        text.replace('#', &self.target.wave.lanes().to_string())
    }

    /// The words that differ between targets.
    fn word(&self, name: &str) -> Option<&'static str> {
        let (generation, is_wide) = (self.target.generation(), self.target.wave.dwords() == 2);
        let wait = |old, new| if generation < 12 { old } else { new };
        Some(match name {
            "exec" => ["exec_lo", "exec"][usize::from(is_wide)],
            "vcc" => ["vcc_lo", "vcc"][usize::from(is_wide)],
            "dim" => ["dim:SQ_RSRC_IMG_1D", ""][usize::from(generation == 9)],
            "load" => wait("s_waitcnt vmcnt(0)", "s_wait_loadcnt 0x0"),
            "sample" => wait("s_waitcnt vmcnt(0)", "s_wait_samplecnt 0x0"),
            "lds" => wait("s_waitcnt lgkmcnt(0)", "s_wait_dscnt 0x0"),
            "scalar" => wait("s_waitcnt lgkmcnt(0)", "s_wait_kmcnt 0x0"),
            "export" => wait("s_waitcnt expcnt(0)", "s_wait_expcnt 0x0"),
            _ => return None,
        })
    }

    fn operand(&self, name: &str, throw: Throw) -> String {
        let letter = name.as_bytes()[0];
        let dice = if b"deuDU".contains(&letter) { throw.results } else { throw.sources };
        let mut rng = Rng::with_seed(dice ^ u64::from(letter).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let kind = match letter {
            b'x' | b'y' => b"aaask"[rng.usize(..5)],
            b'z' => b"sk"[rng.usize(..2)],
            other => other,
        };
        let mut tuple = |first: Reg, count: u16, len: u8| {
            Regs::new(first.offset(rng.u16(..count / u16::from(len)) * u16::from(len)), len)
        };
        let regs = match kind {
            b'a'..=b'e' => tuple(Reg::vgpr(0), self.vgprs, 1),
            b'A'..=b'D' => tuple(Reg::vgpr(0), self.vgprs, 2),
            b'Q' => tuple(Reg::vgpr(0), self.vgprs, 4),
            b's'..=b'u' => tuple(Reg::sgpr(0), self.sgprs, 1),
            b'S'..=b'U' => tuple(Reg::sgpr(0), self.sgprs, 2),
            b'm' | b'n' => {
                let numbered = tuple(Reg::sgpr(self.sgprs - 4), 4, self.target.wave.dwords());
                if rng.bool() { self.target.vcc() } else { numbered }
            }
            b'p' => rng.choice(&self.saved).copied().unwrap_or(self.target.exec()),
            b'i' => return rng.u8(..9).to_string(),
            _ => return CONSTANTS[rng.usize(..CONSTANTS.len())].to_owned(),
        };
        name[1..].parse().map_or(regs, |half| regs.first.offset(half).into()).to_string()
    }

    /// The line with the target's own mnemonic. Pairs and DPP keep theirs.
    fn respell(&self, line: &str) -> Option<String> {
        let (name, operands) = line.split_once(' ').unwrap_or((line, ""));
        let names_halves = operands.contains(".l") || operands.contains(".h");
        let has_halves = matches!(self.target.family, Family::Gfx110x | Family::Gfx115x);
        let is_16_bit =
            name.starts_with("v_") && name.contains("16") && !name.contains("perm") && !name.contains("wmma");
        if names_halves != has_halves && (names_halves || is_16_bit && !name.contains("pk")) {
            return None;
        }
        if self.target.generation() == 9 && (operands.contains("row_xmask") || operands.contains("fi:")) {
            return None;
        }
        let Some(op) = Op::named(name) else { return Some(line.to_owned()) };
        let stem = op.forms(self.target).first()?.stem();
        Some(line.replacen(name, stem, 1))
    }
}

#[test]
fn some_target_takes_each_snippet() {
    use super::program::CHIPS;
    use super::snippets::{ALL, LOADS};

    let pool = |&(mcpu, wave): &(&str, _)| {
        let target = Target::parse(mcpu, Some(wave)).unwrap();
        Pool { target, vgprs: 16, sgprs: 12, saved: vec![target.vcc()], busy: RegSet::default() }
    };
    let pools: Vec<_> = CHIPS.iter().map(pool).collect();
    let mut unused = [&ALL.concat(), LOADS.as_flattened()].concat();
    unused.retain(|snippet| {
        !(0..16).any(|dice| pools.iter().any(|pool| pool.instantiate(snippet, dice.into()).is_some()))
    });
    assert_eq!(unused, [""; 0]);
}
