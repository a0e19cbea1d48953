//! The text of the fixed sequences that wavesat writes or looks for.

use super::{Family, Reg, Regs, Target};

/// What fills the space between functions, besides `s_code_end`.
pub const PADDING: &str = "s_nop 0";

pub fn save_scc(spare: Regs) -> String {
    format!("s_cselect_b32 {spare}, 1, 0")
}

pub fn restore_scc(spare: Regs) -> String {
    format!("s_cmp_lg_u32 {spare}, 0")
}

/// An export of nothing, with which a pixel shader that has no lane left tells that it is done
/// (LLVM's SILateBranchLowering.cpp).
pub fn null_export(target: Target, is_depth_only: bool) -> Vec<&'static str> {
    let mut lines = vec![match target.generation() {
        ..=10 => "exp null off, off, off, off done vm",
        _ if is_depth_only => "exp mrtz off, off, off, off done",
        _ => "exp mrt0 off, off, off, off done",
    }];
    if target.family == Family::Gfx115x {
        // GCNHazardRecognizer::fixRequiredExportPriority
        lines.extend(["s_setprio 0", "s_nop 0", "s_nop 0"]);
    }
    lines
}

/// Tensile's long branch, after `s_getpc` has filled `pc` and `size` has got the distance.
pub struct TensileBranch {
    pub pc: Regs,
    pub size: Regs,
}

impl TensileBranch {
    fn halves(&self) -> (Reg, Reg) {
        (self.pc.first, self.pc.first.offset(1))
    }

    pub fn forwards(&self) -> Vec<String> {
        let ((low, high), size) = (self.halves(), self.size);
        vec![format!("s_add_u32 {low}, {low}, {size}"), format!("s_addc_u32 {high}, {high}, 0")]
    }

    pub fn backwards(&self) -> Vec<String> {
        let ((low, high), size) = (self.halves(), self.size);
        vec![
            format!("s_abs_i32 {size}, {size}"),
            format!("s_sub_u32 {low}, {low}, {size}"),
            format!("s_subb_u32 {high}, {high}, 0"),
        ]
    }

    pub fn sign_test(&self) -> String {
        format!("s_cmp_ge_i32 {}, 0", self.size)
    }

    /// The whole form for a distance of either sign, with `label` before its forward half.
    pub fn either_way(&self, label: &str) -> Vec<String> {
        let jump = vec![format!("s_setpc_b64 {}", self.pc)];
        let choice = vec![self.sign_test(), format!("s_cbranch_scc1 {label}")];
        [choice, self.backwards(), jump.clone(), self.forwards(), jump].concat()
    }
}
