//! LLVM's pseudo-ops for modes, which no chip has.

use super::{Form, Unit};

/// The lanes that an instruction runs in. Each mode includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// The lanes that the text itself enables.
    Exact,
    /// Also the helper lanes that, from the start of the function, took the same branches.
    Wqm,
    /// Every quad that has an active lane.
    StrictWqm,
    /// Every lane.
    Wwm,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Exact, Mode::Wqm, Mode::StrictWqm, Mode::Wwm];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    SetInactive,
    Enter(Mode),
    Exit,
    Marker(Mode),
    SoftMarker,
    EarlyTerminate,
    Kill,
}

impl Pseudo {
    pub fn of(form: &Form) -> Option<Pseudo> {
        if form.unit != Unit::Pseudo {
            return None;
        }
        Some(match form.mnemonic {
            "v_set_inactive_b32" | "v_set_inactive_b64" => Pseudo::SetInactive,
            "enter_strict_wwm" => Pseudo::Enter(Mode::Wwm),
            "enter_strict_wqm" => Pseudo::Enter(Mode::StrictWqm),
            "exit_strict_wwm" | "exit_strict_wqm" => Pseudo::Exit,
            "wqm" => Pseudo::Marker(Mode::Wqm),
            "strict_wqm" => Pseudo::Marker(Mode::StrictWqm),
            "strict_wwm" => Pseudo::Marker(Mode::Wwm),
            "soft_wqm" => Pseudo::SoftMarker,
            "si_early_terminate_scc0" => Pseudo::EarlyTerminate,
            "si_kill_f32_cond_imm" => Pseudo::Kill,
            _ => return None,
        })
    }
}
