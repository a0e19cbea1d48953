//! The reasons to refuse a pseudo-op before any analysis.

use crate::asm::{Function, Inst, Operand, Stage, Value};
use crate::diagnostic::{Diagnostic, Message, message};
use crate::isa::{Flags, Kind, Mode, Pseudo};

pub fn is_marker(inst: &Inst) -> bool {
    matches!(Pseudo::of(inst.form), Some(Pseudo::Marker(_) | Pseudo::SoftMarker))
}

pub fn is_undef(operand: &Operand) -> bool {
    matches!(&operand.value, Value::Text(text) if &**text == "undef")
}

/// How a function uses whole-quad mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WqmUse {
    None,
    /// It has a `wqm` marker or takes derivatives, and leaves EXEC to wavesat.
    Implied,
    /// It has an `s_wqm` of EXEC.
    Explicit,
}

pub fn wqm_use(function: &Function) -> WqmUse {
    let implies =
        |inst: &Inst| inst.is(Flags::NEEDS_WQM) || Pseudo::of(inst.form) == Some(Pseudo::Marker(Mode::Wqm));
    match () {
        () if function.insts().any(enters_wqm) => WqmUse::Explicit,
        () if function.insts().any(implies) => WqmUse::Implied,
        () => WqmUse::None,
    }
}

pub fn enters_wqm(inst: &Inst) -> bool {
    inst.is_a(Kind::WholeQuads) && inst.writes_exec()
}

pub fn refusal(pseudo: &Inst, reason: impl Into<Message>) -> Diagnostic {
    Diagnostic::on_line(
        pseudo.origin.line,
        message![format!("cannot lower `{}`: ", pseudo.form.mnemonic), reason],
    )
}

pub fn validate(function: &Function, inst: &Inst) -> Result<(), Diagnostic> {
    let Some(pseudo) = Pseudo::of(inst.form) else { return Ok(()) };
    let refuse = |reason: &str| Err(refusal(inst, reason));
    if let Some(reason) = &function.untouchable {
        return Err(refusal(inst, message!["its function must stay as it is: ", reason]));
    }
    if inst.frozen {
        return refuse("it stands in code that must stay as it is");
    }
    if matches!(pseudo, Pseudo::EarlyTerminate | Pseudo::Kill) {
        match function.stage {
            Some(Stage::Pixel) => {}
            Some(_) => return refuse("it is only for pixel shaders"),
            None => return refuse("it is only for pixel shaders; if this is one, give --stage pixel"),
        }
    }
    let is_copy = pseudo == Pseudo::SetInactive && is_undef(&inst.operands[2]);
    if !function.wave_is_known && !is_copy {
        return refuse("nothing shows the wave size; give --wave");
    }
    let sizes: Vec<_> = inst.operands.iter().filter_map(Operand::regs).map(|regs| regs.len).collect();
    if is_marker(inst) && sizes[0] != sizes[1] {
        return refuse("its operands differ in size");
    }
    Ok(())
}
