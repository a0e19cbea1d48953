//! Reads one instruction: finds the form that its operands and modifiers fit.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::encode;
use super::expression::Cursor;
use super::inst::split_modifiers;
use super::scan::{Item, Items, Problem, Raw, Scanner};
use super::{Inst, Operand, Value, dual};
use crate::diagnostic::Diagnostic;
use crate::isa::{
    Access, Constant, Encoding, Flags, Form, Op, OperandSpec, Regs, Takes, Target, Unit, split_suffix,
};

impl Inst {
    /// Reads one instruction, without label or comment. Columns count from the start of `text`.
    ///
    /// What the tables do not explain gives [`Unit::Unknown`]: an unknown mnemonic, a symbol as a register
    /// number, or a source such as `src_scc`.
    pub fn parse(target: Target, text: &str, line: u32) -> Result<Inst, Diagnostic> {
        let separator = text.bytes().position(|byte| byte == b':').and_then(|_| text.find("::"));
        let parsed = match separator {
            Some(separator) => dual::parse(target, text, separator),
            None => single(target, text),
        };
        match parsed {
            Ok(mut inst) => {
                inst.origin.line = line;
                if let Some(y) = &mut inst.dual {
                    y.origin.line = line;
                }
                Ok(inst)
            }
            Err(Problem::Unexplained) => Ok(Inst::unknown(text, line)),
            Err(Problem::Wrong(offset, message)) => {
                let column = text.char_indices().take_while(|(at, _)| *at < offset).count() + 1;
                Err(Diagnostic::at(line, column as u32, message))
            }
        }
    }
}

/// An instruction's text in parts.
pub(super) struct Written<'a> {
    pub offset: usize,
    pub mnemonic: &'a str,
    pub items: Items<'a>,
    pub modifiers: Option<String>,
}

/// Reads a mnemonic, in lower case, and gives its offset too.
pub(super) fn mnemonic<'a>(cursor: &mut Cursor<'a>) -> (Cow<'a, str>, usize) {
    cursor.peek();
    let offset = cursor.offset();
    let word = cursor.word();
    let has_capitals = word.bytes().any(|byte| byte.is_ascii_uppercase());
    (if has_capitals { word.to_ascii_lowercase().into() } else { word.into() }, offset)
}

fn single(target: Target, text: &str) -> Result<Inst, Problem> {
    let mut scanner = Scanner { cursor: Cursor::new(text, 0), target };
    let (mnemonic, offset) = mnemonic(&mut scanner.cursor);
    let (stem, suffix) = split_suffix(&mnemonic);
    let forms = Op::named(stem).map_or(&[][..], |op| op.forms(target));
    let forms = forms.iter().copied().filter(|form| has_suffix(form, suffix));
    let first = forms.clone().next().ok_or(Problem::Unexplained)?;
    let takes_one_field = first.operands.iter().all(|spec| spec.takes.contains(Takes::IMMEDIATE));
    if first.unit == Unit::Control && first.operands.len() < 2 && takes_one_field {
        return with_one_field(first, scanner.cursor);
    }
    let least = forms.clone().map(|form| form.operands.len() - spelled_vccs(form)).min().unwrap_or(0);
    let items = scanner.operands(least)?;
    let modifiers = scanner.modifiers()?;
    let inst = choose(target, forms, &Written { offset, mnemonic: &mnemonic, items, modifiers })?;
    // Before LLVM 15 a load into LDS named a result, which it does not write. That form would also lack M0.
    let has_false_result = inst.modifier("lds").is_some() && inst.writes().next().is_some();
    if has_false_result { Err(Problem::Unexplained) } else { Ok(inst) }
}

fn has_suffix(form: &Form, suffix: &str) -> bool {
    match suffix {
        "" => true,
        "_e32" => form.encoding == Encoding::E32 || (form.encoding == Encoding::Other && form.bytes == 4),
        "_e64" => form.bytes >= 8 && !matches!(form.encoding, Encoding::Dpp | Encoding::Sdwa),
        "_dpp" => form.encoding == Encoding::Dpp && form.bytes == 8,
        "_e64_dpp" => form.encoding == Encoding::Dpp && form.bytes > 8,
        _ => form.encoding == Encoding::Sdwa,
    }
}

fn spelled_vccs(form: &Form) -> usize {
    form.operands.iter().filter(|spec| spec.takes.contains(Takes::VCC_ONLY)).count()
}

/// A control instruction whose whole text is one field, such as `vmcnt(0) lgkmcnt(0)` or a label.
fn with_one_field(form: &'static Form, mut cursor: Cursor) -> Result<Inst, Problem> {
    cursor.peek();
    let offset = cursor.offset();
    let text = cursor.rest().trim_end().trim_end_matches(',').trim_end();
    let mut inst = Inst::new(form, SmallVec::new());
    match (form.operands.is_empty(), text.is_empty()) {
        (true, true) => {}
        (true, false) if inst.is(Flags::ENDS_PROGRAM) => inst.modifiers = Some(text.into()),
        (true, false) => return Err(Problem::Wrong(offset, format!("`{}` takes no operand", form.mnemonic))),
        (false, true) => return Err(Problem::Wrong(offset, format!("`{}` needs an operand", form.mnemonic))),
        (false, false) => {
            let mut field = Cursor::new(text, 0);
            let number = field.expression().flatten().filter(|_| field.peek().is_none());
            let value = number.map_or_else(|| Value::Text(text.into()), |number| Value::Bits(number as u64));
            inst.operands.push(Operand::new(value));
        }
    }
    Ok(inst)
}

/// Why one form does not fit, in rising order of how much of it did.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mismatch {
    Modifiers,
    Count,
    Operand(usize),
    Scalars,
}

/// The first of `forms` that takes what was written.
pub(super) fn choose(
    target: Target,
    forms: impl Iterator<Item = &'static Form>,
    written: &Written,
) -> Result<Inst, Problem> {
    let mut best: Option<(Mismatch, &Form)> = None;
    for form in forms {
        match fit(target, form, written) {
            Ok(inst) => return Ok(inst),
            Err(mismatch) if best.is_none_or(|(best, _)| mismatch > best) => best = Some((mismatch, form)),
            Err(_) => {}
        }
    }
    let (mismatch, form) = best.ok_or(Problem::Unexplained)?;
    let Written { offset, mnemonic, items, .. } = written;
    Err(match mismatch {
        Mismatch::Modifiers => Problem::Wrong(*offset, format!("`{mnemonic}` does not take these modifiers")),
        Mismatch::Count => {
            let (wanted, found) = (form.operands.len(), items.len());
            Problem::Wrong(*offset, format!("`{mnemonic}` takes {wanted} operands, not {found}"))
        }
        Mismatch::Scalars => {
            Problem::Wrong(*offset, format!("`{mnemonic}` reads more SGPRs and literals than it can"))
        }
        // The assembler folds a modifier into a constant where the encoding has no bit for it.
        Mismatch::Operand(at) if items[at].neg || items[at].abs => match items[at].raw {
            Raw::Integer(_) | Raw::Float(_) => Problem::Unexplained,
            _ => refusal(target, written, at),
        },
        Mismatch::Operand(at) => refusal(target, written, at),
    })
}

fn refusal(target: Target, written: &Written, at: usize) -> Problem {
    let item = &written.items[at];
    let mut message = format!("`{}` cannot take `{}` as operand {}", written.mnemonic, item.text, at + 1);
    match item.raw {
        Raw::Regs(regs) if !encode::is_aligned(target, regs) => message += ": the tuple is not aligned",
        _ => message += &format!(" on {} in wave{}", target.name, target.wave.lanes()),
    }
    Problem::Wrong(item.offset, message)
}

fn takes_modifiers(form: &Form, written: &Written) -> bool {
    let Some(text) = &written.modifiers else {
        return form.encoding != Encoding::Dpp;
    };
    let asked = split_modifiers(text).find_map(|(name, _)| match name {
        "quad_perm" | "dpp8" => Some(Encoding::Dpp),
        "dst_sel" | "dst_unused" | "src0_sel" | "src1_sel" => Some(Encoding::Sdwa),
        _ => (name.starts_with("row_") || name.starts_with("wave_")).then_some(Encoding::Dpp),
    });
    match (form.unit, asked) {
        (Unit::Salu | Unit::Pseudo, _) => false,
        (Unit::Valu, Some(encoding)) => form.encoding == encoding && (form.bytes > 8 || !needs_vop3(text)),
        (Unit::Valu, None) => form.bytes > 4 && form.encoding != Encoding::Dpp,
        _ => true,
    }
}

/// Whether these DPP modifiers include one that only VOP3 has.
fn needs_vop3(modifiers: &str) -> bool {
    let has = |wanted: &[&str]| split_modifiers(modifiers).any(|(name, _)| wanted.contains(&name));
    !has(&["dst_sel", "dst_unused", "src0_sel", "src1_sel"])
        && has(&["clamp", "mul", "div", "op_sel", "op_sel_hi", "neg_lo", "neg_hi", "byte_sel"])
}

fn fit(target: Target, form: &'static Form, written: &Written) -> Result<Inst, Mismatch> {
    if !takes_modifiers(form, written) {
        return Err(Mismatch::Modifiers);
    }
    let missing = form.operands.len().checked_sub(written.items.len()).ok_or(Mismatch::Count)?;
    let ends_in_offset = || form.operands.last().is_some_and(|spec| spec.takes.contains(Takes::IMMEDIATE));
    let lacks_vcc = missing > 0 && missing == spelled_vccs(form);
    if missing > 0 && !lacks_vcc && !(missing == 1 && form.unit == Unit::Smem && ends_in_offset()) {
        return Err(Mismatch::Count);
    }
    let mut operands = SmallVec::new();
    let mut items = written.items.iter().enumerate();
    for (slot, spec) in (0..).zip(&form.operands) {
        let placed = |value| Operand { access: spec.access, slot, ..Operand::new(value) };
        if lacks_vcc && spec.takes.contains(Takes::VCC_ONLY) {
            operands.push(placed(Value::Regs(target.vcc())));
            continue;
        }
        let Some((at, item)) = items.next() else {
            operands.push(placed(Value::Bits(0)));
            break;
        };
        let mut push = |value: Option<Value>| {
            let Item { part, neg, abs, sext, .. } = *item;
            let operand = value.map(|value| Operand { part, neg, abs, sext, ..placed(value) });
            let accepted = operand.filter(|operand| encode::accepts(target, form, spec, operand));
            accepted.map(|operand| operands.push(operand)).ok_or(Mismatch::Operand(at))
        };
        match &item.raw {
            Raw::List(members) if is_address_list(target, form, slot) => {
                members.iter().try_for_each(|&regs| push(Some(Value::Regs(regs))))?;
            }
            _ => push(value_of(target, form, spec, item))?,
        }
    }
    if !encode::scalars_fit(target, form, &operands) {
        return Err(Mismatch::Scalars);
    }
    let mut inst = Inst::new(encode::form_for(form, &operands), operands);
    if let Some(text) = &written.modifiers {
        inst.modifiers = Some(text.as_str().into());
    }
    apply_modifiers(target, &mut inst);
    Ok(inst)
}

/// Whether this operand is an image's address, which gfx10 and later may spread over a list.
pub(super) fn is_address_list(target: Target, form: &Form, slot: u8) -> bool {
    form.flags.contains(Flags::IMAGE) && slot == 1 && target.generation() >= 10
}

fn value_of(target: Target, form: &Form, spec: &OperandSpec, item: &Item) -> Option<Value> {
    let as_text = || Value::Text(item.text.into());
    let bits = match (&item.raw, spec.constant) {
        (Raw::Regs(regs), _) => return Some(Value::Regs(*regs)),
        (Raw::List(members), _) => return tuple(members).map(Value::Regs),
        (Raw::Null, _) if spec.takes.contains(Takes::IMMEDIATE) => return Some(as_text()),
        (Raw::Null, _) => return Some(Value::Null),
        (Raw::Text(_), _) | (Raw::Float(_), None) => return Some(as_text()),
        (Raw::Integer(number), None) => return Some(Value::Bits(*number as u64)),
        (Raw::Float(number), Some(constant)) => constant.float_bits(*number),
        (&Raw::Integer(number), Some(constant)) => {
            let word = (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number).then_some(number as u32);
            let is_inline = spec.takes.contains(Takes::INLINE) && constant.is_inline(number as u64);
            match constant {
                Constant::F64 if !is_inline => Some(word.map_or(number as u64, |word| u64::from(word) << 32)),
                Constant::B64 | Constant::F64 => Some(number as u64),
                _ if constant.is_16_bits() && !(-0x8000..=0xffff).contains(&number) => None,
                _ => Some(u64::from(word?)),
            }
        }
    };
    // A number stays text where the bits that the hardware makes of it are in doubt.
    Some(
        bits.filter(|&bits| encode::number(target, form, spec, bits).is_some())
            .map_or_else(as_text, Value::Bits),
    )
}

/// The registers of a list such as `[s0,s1]`.
fn tuple(members: &[Regs]) -> Option<Regs> {
    let regs = Regs::new(members.first()?.first, u8::try_from(members.len()).ok().filter(|&len| len <= 32)?);
    regs.iter().map(Regs::from).eq(members.iter().copied()).then_some(regs)
}

/// Accounts for the modifiers that change what an instruction reads and writes.
fn apply_modifiers(target: Target, inst: &mut Inst) {
    if inst.modifiers.is_none() && inst.form.encoding != Encoding::Sdwa {
        return;
    }
    let has = |name| inst.modifier(name).is_some();
    let keeps_old = match inst.unit() {
        Unit::Valu if inst.form.encoding == Encoding::Sdwa => {
            inst.modifier("dst_sel").is_some_and(|part| part != "DWORD")
                && !matches!(inst.modifier("dst_unused"), Some("UNUSED_PAD" | "UNUSED_SEXT"))
        }
        // These return the old value in their data operand.
        Unit::Vmem | Unit::Smem if inst.is(Flags::ATOMIC) => {
            let policy_returns = inst.modifier("th").is_some_and(|policy| policy.contains("RETURN"));
            has("glc") || has("sc0") || has("tfe") || has("lwe") || policy_returns
        }
        Unit::Vmem => has("tfe") || has("lwe") || has("d16"),
        _ => false,
    };
    let first = inst.operands.first().filter(|first| first.regs().is_some());
    let is_result = first.is_some_and(|first| first.access.writes() || inst.is(Flags::ATOMIC));
    // A matrix instruction that reuses operands depends on the one before it.
    let has_hidden_input = has("gds") || has("row_en") || has("matrix_a_reuse") || has("matrix_b_reuse");
    if keeps_old && is_result {
        inst.operands[0].access = Access::ReadWrite;
    }
    if inst.is_total_dpp() && !inst.accumulates(target) {
        inst.operands[0].access = Access::Write;
    }
    if has_hidden_input {
        inst.form = inst.form.with_hidden_input();
    }
}
