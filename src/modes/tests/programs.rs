//! Random programs with pseudo-ops, each with a naive program that has the same meaning.
//!
//! The naive one gives every marked instruction an explicit region and registers of its own. Where there is
//! a `wqm` marker, all of it runs in WQM, except its stores.

use fastrand::Rng;

use crate::isa::Wave;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Strict,
    Wqm,
    Kills,
}

const DPP_MASKS: &str = "row_mask:0xf bank_mask:0xf bound_ctrl:1";

/// v0 and v1 are never written, v2 to v5 hold values, v6 is set_inactive's, and v7 and up count loops.
struct Writer {
    rng: Rng,
    wave: Wave,
    kind: Kind,
    text: Vec<String>,
    meaning: Vec<String>,
    /// The SGPR numbers of the masks that the open branches will restore.
    saved: Vec<u32>,
    labels: u32,
}

pub fn generate(seed: u64, wave: Wave, kind: Kind) -> (String, String) {
    let rng = Rng::with_seed(seed);
    let mut writer =
        Writer { rng, wave, kind, text: Vec::new(), meaning: Vec::new(), saved: Vec::new(), labels: 0 };
    writer.program();
    (writer.spell(&writer.text), writer.spell(&writer.meaning))
}

impl Writer {
    /// `m8` is the mask that starts at s8, and `_B` the wave's width.
    fn spell(&self, lines: &[String]) -> String {
        let is_wide = self.wave == Wave::W64;
        let mut text = lines.join("\n").replace("_B", if is_wide { "_b64" } else { "_b32" });
        for number in (8..48).step_by(2).rev() {
            let name = if is_wide { format!("s[{number}:{}]", number + 1) } else { format!("s{number}") };
            text = text.replace(&format!(" m{number}"), &format!(" {name}"));
        }
        let low = if is_wide { "" } else { "_lo" };
        text.replace("EXEC", &format!("exec{low}")).replace("VCC", &format!("vcc{low}"))
    }

    fn write(&mut self, text: &str, meaning: &str) {
        self.text.extend(text.split_terminator(" / ").map(String::from));
        self.meaning.extend(meaning.split_terminator(" / ").map(String::from));
    }

    fn both(&mut self, lines: &str) {
        self.write(lines, lines);
    }

    fn value(&mut self) -> String {
        format!("v{}", self.rng.u8(2..6))
    }

    fn source(&mut self) -> String {
        format!("v{}", self.rng.u8(0..6))
    }

    fn program(&mut self) {
        if self.kind == Kind::Wqm {
            self.write("", "s_mov_B m40, EXEC / s_wqm_B EXEC, EXEC");
        }
        self.statements();
        match self.kind {
            Kind::Wqm => self.derivative(),
            _ => self.whole_wave(),
        }
        self.statements();
        (2..6).for_each(|number| self.store(&format!("v{number}")));
        if self.kind == Kind::Kills {
            self.both("exp mrt0 v2, v3, v4, v5 done / s_endpgm");
            self.write("", ".Lexit: / s_mov_B EXEC, 0 / NULL_EXPORT");
        }
        self.both("s_endpgm");
    }

    fn has_room(&self) -> bool {
        self.saved.len() < 3 && self.text.len() < 30
    }

    fn statements(&mut self) {
        for _ in 0..self.rng.usize(1..5 - self.saved.len().min(2)) {
            match self.rng.u8(0..8) {
                0 | 1 if self.has_room() => self.branch(),
                2 if self.has_room() => self.divergent_loop(),
                3 => {
                    // SCC is live across the statement, except in the naive program.
                    self.write("s_cmp_lt_u32 s2, s3", "");
                    self.simple();
                    self.write("", "s_cmp_lt_u32 s2, s3");
                    let value = self.value();
                    self.both(&format!("s_cselect_b32 s4, 3, 5 / v_xor_b32 {value}, s4, {value}"));
                }
                _ => self.simple(),
            }
        }
    }

    fn simple(&mut self) {
        let (to, a, b) = (self.value(), self.source(), self.source());
        match (self.rng.u8(0..9), self.kind) {
            (0, _) => self.store(&a),
            (1, _) => self.whole_wave(),
            (2, Kind::Strict | Kind::Kills) => self.whole_quads(),
            (2 | 3, Kind::Wqm) => self.derivative(),
            (3, Kind::Kills) => self.kill(),
            (4, _) => self.both(&format!("v_cmp_lt_u32 VCC, {a}, {b} / v_cndmask_b32 {to}, {b}, {to}, VCC")),
            (5, _) => self.both(&format!("v_alignbit_b32 {to}, {a}, {b}, 7")),
            _ => self.both(&format!("v_xad_u32 {to}, {a}, {b}, v1")),
        }
    }

    fn store(&mut self, value: &str) {
        // Traces list stores under an empty mask too, so helper lanes must take this path in both programs.
        if self.kind == Kind::Wqm && !self.saved.is_empty() {
            self.derivative();
        }
        let store = format!("ds_write_b32 v0, {value}");
        match self.kind {
            Kind::Wqm => {
                self.write(&store, &format!("s_and_saveexec_B m42, m40 / {store} / s_mov_B EXEC, m42"))
            }
            _ => self.both(&store),
        }
    }

    fn whole_wave(&mut self) {
        let (to, sum, from) = (self.value(), self.value(), self.source());
        let add = |to: &str| format!("v_xor_b32_dpp {to}, v6, v6 row_shr:1 {DPP_MASKS}");
        self.both(&format!("v_set_inactive_b32 v6, {from}, 9"));
        self.write(
            &format!("{} / strict_wwm {to}, {sum}", add(&sum)),
            &format!("enter_strict_wwm m42 / {} / exit_strict_wwm m42 / v_mov_b32 {sum}, v20", add("v20")),
        );
        self.write("", &format!("v_mov_b32 {to}, v20"));
    }

    fn whole_quads(&mut self) {
        let (to, first, second) = (self.value(), self.value(), self.value());
        let swap = |a: &str, b: &str| {
            format!("v_not_b32 {a}, v1 / v_mov_b32_dpp {b}, {a} quad_perm:[1,2,3,0] {DPP_MASKS}")
        };
        self.write(
            &format!("{} / strict_wqm {to}, {second}", swap(&first, &second)),
            &format!("enter_strict_wqm m42 / {} / exit_strict_wqm m42", swap("v20", "v21")),
        );
        self.write("", &format!("v_mov_b32 {first}, v20 / v_mov_b32 {second}, v21 / v_mov_b32 {to}, v21"));
    }

    fn derivative(&mut self) {
        let (to, between, from) = (self.value(), self.value(), self.source());
        self.both(&format!("v_mov_b32_dpp {between}, {from} quad_perm:[3,0,1,2] {DPP_MASKS}"));
        self.write(&format!("wqm {to}, {between}"), &format!("v_mov_b32 {to}, {between}"));
    }

    fn kill(&mut self) {
        let conditions =
            [("ogt", "ngt"), ("ole", "nle"), ("ult", "ge"), ("une", "eq"), ("ord", "u"), ("uge", "lt")];
        let (condition, dies) = conditions[self.rng.usize(..conditions.len())];
        let (value, limit) = (self.source(), ["0", "0x3e99999a"][self.rng.usize(..2)]);
        self.write(
            &format!("si_kill_f32_cond_imm {value}, {limit}, {condition}"),
            &format!(
                "v_mov_b32 v20, {limit} / v_cmp_{dies}_f32 m44, {value}, v20 / s_andn2_B EXEC, EXEC, m44"
            ),
        );
        for mask in self.saved.clone() {
            self.write("", &format!("s_andn2_B m{mask}, m{mask}, m44"));
        }
        if self.saved.is_empty() {
            self.write("", "s_cbranch_execz .Lexit");
        }
    }

    /// A label and a mask register for a construct that starts here.
    fn open(&mut self) -> (String, u32) {
        self.labels += 1;
        self.saved.push(8 + 2 * self.saved.len() as u32);
        (format!(".L{}", self.labels), 6 + 2 * self.saved.len() as u32)
    }

    fn branch(&mut self) {
        let (a, b) = (self.source(), self.source());
        let (label, mask) = self.open();
        let has_else = self.rng.bool();
        self.both(&format!("v_cmp_le_u32 VCC, {a}, {b} / s_and_saveexec_B m{mask}, VCC"));
        if has_else {
            self.both(&format!("s_xor_B m{mask}, EXEC, m{mask}"));
            self.skippable(&format!("{label}_else"));
            self.both(&format!("s_or_saveexec_B m{mask}, m{mask} / s_xor_B EXEC, EXEC, m{mask}"));
        }
        self.skippable(&label);
        self.both(&format!("s_or_B EXEC, EXEC, m{mask}"));
        self.saved.pop();
    }

    fn skippable(&mut self, label: &str) {
        let skips = self.rng.bool();
        if skips {
            self.both(&format!("s_cbranch_execz {label}"));
        }
        self.statements();
        if skips {
            self.both(&format!("{label}:"));
        }
    }

    fn divergent_loop(&mut self) {
        let (count, from) = (format!("v{}", 7 + self.saved.len()), self.source());
        let (label, mask) = self.open();
        self.both(&format!("v_and_b32 {count}, 3, {from} / s_mov_B m{mask}, 0 / {label}:"));
        self.statements();
        self.both(&format!("v_cmp_eq_u32 VCC, 0, {count} / v_add3_u32 {count}, -1, 0, {count}"));
        self.both(&format!("s_or_B m{mask}, VCC, m{mask} / s_andn2_B EXEC, EXEC, m{mask}"));
        self.both(&format!("s_cbranch_execnz {label} / s_or_B EXEC, EXEC, m{mask}"));
        self.saved.pop();
    }
}
