//! The chip, the wave size and the stage: from the file where it shows them, else from the user.

use std::ops::Range;

use super::descriptor::Descriptor;
use super::lines::{Lines, split_name, unquoted};
use super::outline::{Outline, Role};
use crate::asm::{Function, Inst, ReadOptions, Stage, Value};
use crate::diagnostic::{Diagnostic, Line, message};
use crate::isa::{Family, Flags, Target, Unit, Wave, spelling};

pub const NO_TARGET: &str = "the file names no target: give one, as in `--mcpu gfx1100`";

/// `gfx900:xnack-` in `amdgcn-amd-amdhsa--gfx900:xnack-`, whatever the triple before it.
pub fn chip_in(target_id: &str) -> Option<String> {
    let id = unquoted(target_id);
    let chip = &id[id.find("-gfx").map(|at| at + 1).or(id.starts_with("gfx").then_some(0))?..];
    // Before code object version 4, a feature that was on was written `+xnack`.
    Some(match chip.split_once('+').filter(|_| !chip.contains(':')) {
        Some((processor, features)) if features.contains("xnack") => format!("{processor}:xnack+"),
        Some((processor, _)) => processor.to_owned(),
        None => chip.to_owned(),
    })
}

/// The chip's name with its features. Only a file without instructions needs none.
pub fn chip(lines: &Lines, outline: &Outline, options: &ReadOptions) -> Result<Option<String>, Diagnostic> {
    let mut known = options.mcpu.clone().map(|name| (0, name));
    if let Some((_, name)) = &known {
        Target::parse(name, None).map_err(|message| Diagnostic::on_line(0, message))?;
    }
    for (line, id) in &outline.targets {
        let name = chip_in(id).unwrap_or_else(|| id.clone());
        Target::parse(&name, None).map_err(|message| Diagnostic::on_line(*line, message))?;
        match &known {
            Some((first, other)) if contradicts(&name, other) => {
                let source = if *first == 0 { message!["--mcpu"] } else { message![Line::Input(*first)] };
                return Err(Diagnostic::on_line(
                    *line,
                    message![format!("the file is for {name}, but "), source, format!(" says {other}")],
                ));
            }
            Some((_, other)) if other.contains("xnack") => {}
            _ => known = Some((*line, name)),
        }
    }
    let known = known.map(|(_, name)| name).or_else(|| options.default_mcpu.clone());
    match lines.numbers().find(|&line| outline.role(line) == Role::Instruction).filter(|_| known.is_none()) {
        Some(line) => Err(lines.diagnostic(line, NO_TARGET)),
        None => Ok(known),
    }
}

fn contradicts(one: &str, other: &str) -> bool {
    let opposite =
        |a: &str, b: &str| a != b && a.trim_end_matches(['+', '-']) == b.trim_end_matches(['+', '-']);
    one.split(':').next() != other.split(':').next()
        || one.split(':').any(|feature| other.split(':').any(|other| opposite(feature, other)))
}

/// The wave size of the code on these lines, if anything shows it.
pub fn wave(
    lines: &Lines,
    outline: &Outline,
    code: Range<u32>,
    chip: Target,
    descriptor: Option<&Descriptor>,
    options: &ReadOptions,
) -> Result<Option<Wave>, Diagnostic> {
    let only = match chip.family {
        _ if chip.generation() == 9 => Some(Wave::W64),
        Family::Gfx125x => Some(Wave::W32),
        _ => None,
    };
    if let Some(only) = only {
        return match options.wave.filter(|&wave| wave != only) {
            Some(wave) => Err(Diagnostic::on_line(0, format!("{} has no wave{}", chip.name, wave.lanes()))),
            None => Ok(Some(only)),
        };
    }
    let instructions = code.filter(|&line| outline.role(line) == Role::Instruction);
    let texts = instructions.map(|line| (line, outline.code(lines, line)));
    let mut shown = descriptor.and_then(|descriptor| descriptor.wave);
    for (line, text) in texts.clone().take(if shown.is_some() { 0 } else { usize::MAX }) {
        // A flag overrules the width of a saved EXEC, which the assembler does not check.
        let Some(wave) = required_wave(&text, options.wave.is_none()) else { continue };
        let &mut (first, first_line) = shown.get_or_insert((wave, line));
        if first != wave {
            let message = message![
                format!("this is wave{} code, but ", wave.lanes()),
                Line::Input(first_line),
                format!(" is wave{}; ", first.lanes()),
                "llvm-objdump needs --mattr=+wavefrontsize64 for wave64 code",
            ];
            return Err(lines.diagnostic(line, message));
        }
    }
    if let (Some((wave, line)), Some(flag)) = (shown, options.wave)
        && wave != flag
    {
        let message = format!("this is wave{} code, but --wave says {}", wave.lanes(), flag.lanes());
        return Err(lines.diagnostic(line, message));
    }
    let known = shown.map(|(wave, _)| wave).or(options.wave).or(options.default_wave);
    // Wave64 code names the halves of EXEC too, so `exec_lo` counts only where it stands alone.
    Ok(known.or_else(|| {
        let names =
            |name: &str| texts.clone().any(|(_, text)| operands(&text).any(|operand| operand == name));
        let writes_low = texts.clone().any(|(_, text)| operands(&text).next() == Some("exec_lo"));
        let reads_low =
            || texts.clone().any(|(_, text)| spelling::is_scalar(&text) && text.contains("exec_lo"));
        match (names("exec") || names("vcc"), names("exec_hi")) {
            (true, _) => Some(Wave::W64),
            (false, false) if writes_low || reads_low() => Some(Wave::W32),
            _ => None,
        }
    }))
}

fn operands(text: &str) -> impl Iterator<Item = &str> {
    let mut in_brackets = false;
    let parts = split_name(text).1.split(move |letter: char| {
        in_brackets = (in_brackets || letter == '[') && letter != ']';
        !in_brackets && (letter == ',' || letter.is_whitespace())
    });
    parts.filter(|part| !part.is_empty())
}

/// The one wave size in which an instruction makes sense. The tables differ by wave size, so this goes
/// by the text.
fn required_wave(text: &str, by_saved_exec: bool) -> Option<Wave> {
    let mnemonic = split_name(text).0.to_ascii_lowercase();
    let has = |part| mnemonic.contains(part);
    if mnemonic.starts_with(spelling::DUAL_PREFIX) {
        return Some(Wave::W32);
    }
    if by_saved_exec && has("exec_b") {
        return Some(if has("_b32") { Wave::W32 } else { Wave::W64 });
    }
    let mask = spelling::lane_mask_operand(&mnemonic, || operands(text).count())?;
    let operand = operands(text).nth(mask)?;
    let span = operand.strip_prefix("s[").map(|span| span.trim_end_matches(']'));
    match (operand, span.and_then(|span| span.split_once(':'))) {
        (_, Some((first, last))) if first.trim() != last.trim() => Some(Wave::W64),
        ("vcc" | "exec", _) => Some(Wave::W64),
        ("vcc_lo" | "exec_lo", _) => Some(Wave::W32),
        _ => (span.is_some() || operand.strip_prefix('s')?.parse::<u8>().is_ok()).then_some(Wave::W32),
    }
}

/// The stage that a descriptor or the instructions show. The inner `None` is a geometry stage.
pub fn shown_stage(function: &Function, descriptor: Option<&Descriptor>) -> Option<Option<Stage>> {
    let exports_to = |inst: &Inst, targets: &[&str]| {
        let named = |text: &str| targets.iter().any(|target| text.starts_with(target));
        inst.unit() == Unit::Export
            && inst.operands.first().is_some_and(|to| matches!(&to.value, Value::Text(text) if named(text)))
    };
    descriptor.map(|descriptor| descriptor.stage).or_else(|| {
        function.insts().find_map(|inst| match () {
            () if inst.is(Flags::INTERP) || exports_to(inst, &["mrt", "null", "dual_src"]) => {
                Some(Some(Stage::Pixel))
            }
            () => exports_to(inst, &["pos", "param", "prim"]).then_some(None),
        })
    })
}

/// Gives each function its stage. `--stage` must fit some function, where any shows its own.
pub fn settle_stages(
    functions: &mut [Function],
    shown: &[Option<Option<Stage>>],
    flag: Option<Stage>,
) -> Result<(), Diagnostic> {
    if flag.is_some()
        && !shown.contains(&Some(flag))
        && let Some((function, stage)) =
            functions.iter().zip(shown).find_map(|(function, stage)| Some((function, (*stage)?)))
    {
        let kind = match stage {
            Some(Stage::Pixel) => "a pixel shader",
            Some(Stage::Compute) => "compute code",
            None => "neither a pixel shader nor compute code",
        };
        return Err(Diagnostic::on_line(
            function.line,
            format!("`{}` is {kind}, which contradicts --stage", function.name),
        ));
    }
    for (function, shown) in functions.iter_mut().zip(shown) {
        function.stage = shown.unwrap_or(flag);
    }
    Ok(())
}
