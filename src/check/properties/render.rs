//! Writes a program's tree as assembly, with control flow in the forms that LLVM gives it.

use std::fmt::Write;

use fastrand::Rng;

use super::operands::{Pool, Throw};
use super::program::{Dice, Program, Region, Shape, Statement, TARGETS};
use crate::asm::Inst;
use crate::isa::{Family, Flags, Reg, RegSet, Regs, Target, Unit};

/// How often a snippet's operands are thrown before the target is taken to lack it.
const TRIES: u64 = 6;

struct Writer<'a> {
    program: &'a Program,
    pool: Pool,
    text: String,
    labels: usize,
    history: Vec<(&'static str, Dice)>,
    /// The rest of snippets that were cut short, last line first.
    deferred: Vec<(String, Inst)>,
    placed: Vec<u8>,
    /// Inside a region that pseudo-ops mark, where no other may stand.
    is_strict: bool,
}

impl Program {
    pub fn text(&self) -> String {
        let target = Target::parse(self.mcpu, Some(self.wave)).expect("the chips are known");
        let pool =
            Pool { target, vgprs: self.vgprs, sgprs: self.sgprs, saved: Vec::new(), busy: RegSet::default() };
        let text = String::from("\t.text\n\t.type main,@function\nmain:\n");
        let mut writer = Writer {
            program: self,
            pool,
            text,
            labels: 0,
            history: Vec::new(),
            deferred: Vec::new(),
            placed: Vec::new(),
            is_strict: false,
        };
        writer.function();
        writer.text
    }
}

impl Writer<'_> {
    fn function(&mut self) {
        let Program { shape, vgprs, sgprs, dice, ref body, .. } = *self.program;
        let mut rng = Rng::with_seed(dice);
        let registers = (0..vgprs).map(Reg::vgpr).chain((0..sgprs).map(Reg::sgpr));
        let results: Vec<_> =
            registers.filter(|reg| rng.u8(..4) < if reg.is_vector() { 3 } else { 1 }).collect();
        match shape {
            Shape::Fragment => {
                let names: Vec<_> = results.iter().chain(&[Reg::vgpr(0)]).map(Reg::to_string).collect();
                writeln!(self.text, "\t; wavesat: live-out {}", names.join(", ")).unwrap();
            }
            Shape::Kernel => {
                for number in (1..vgprs).filter(|_| rng.u8(..16) > 0) {
                    self.fixed(
                        &format!("global_load_b32 v{number}, v0, s[0:1] offset:{}", 256 + 4 * number),
                        0,
                    );
                }
                self.fixed("{load}", 0);
            }
            Shape::Callable => {}
        }
        let entry = self.save_slot();
        self.fixed("s_mov_b32 s46, 0", 0);
        self.fixed(&format!("s_mov_b# {entry}, {{exec}}; s_wqm_b#|s_mov_b# {{exec}}, {{exec}}"), rng.u64(..));
        self.inside(entry, body);
        (0..TARGETS).for_each(|target| self.place(target));
        match shape {
            Shape::Fragment => {}
            Shape::Callable => self.fixed(&format!("s_mov_b# {{exec}}, {entry}; s_setpc_b64 s[64:65]"), 0),
            Shape::Kernel => {
                self.fixed(&format!("s_mov_b# {{exec}}, {entry}; v_mov_b32 v22, 0"), 0);
                for reg in results {
                    let (copy, data) = if reg.is_vector() {
                        (String::new(), reg)
                    } else {
                        (format!("v_mov_b32 v23, {reg}; "), Reg::vgpr(23))
                    };
                    self.fixed(&format!("{copy}global_store_b32 v22, {data}, s[0:1]"), 0);
                }
                self.fixed("s_endpgm", 0);
            }
        }
        self.text += ".Lend:\n\t.size main, .Lend-main\n";
        if shape == Shape::Kernel {
            self.descriptor();
        }
    }

    fn descriptor(&mut self) {
        let target = self.pool.target;
        self.text +=
            "\t.rodata\n\t.p2align 6\n\t.amdhsa_kernel main\n\t.amdhsa_user_sgpr_kernarg_segment_ptr 1\n";
        let vgprs = if self.text.contains("s_set_vgpr_msb") { 280 } else { 24 };
        writeln!(self.text, "\t.amdhsa_next_free_vgpr {vgprs}\n\t.amdhsa_next_free_sgpr 66").unwrap();
        match target.family {
            Family::Gfx942 => self.text += "\t.amdhsa_accum_offset 24\n",
            Family::Gfx900 => {}
            _ => writeln!(self.text, "\t.amdhsa_wavefront_size32 {}", 2 - target.wave.dwords()).unwrap(),
        }
        self.text += "\t.end_amdhsa_kernel\n";
    }

    fn statement(&mut self, statement: &Statement) {
        match *statement {
            Statement::Snippet(snippet, dice) => self.snippet(snippet, dice),
            Statement::Favourite(dice) => {
                let favourites = &self.program.favourites;
                self.snippet(favourites[(dice >> 32) as usize % favourites.len()], dice);
            }
            Statement::Again(dice) => {
                let mut rng = Rng::with_seed(dice);
                let reach = if rng.bool() { 3 } else { 30 };
                let recent = &self.history[self.history.len().saturating_sub(reach)..];
                if let Some(&(snippet, sources)) = rng.choice(recent) {
                    let results = if rng.bool() { sources } else { dice };
                    self.attempt(snippet, |n| Throw { sources, results: results.wrapping_add(n) });
                }
            }
            Statement::Target(target) => self.place(target),
            // It could carry a mask with partial quads anywhere, or skip a load's wait.
            Statement::Jump(..) if self.program.whole_quads || self.pool.busy.iter().next().is_some() => {}
            Statement::Jump(target, dice) => {
                let label = format!(".Ltarget{target}");
                let jump = match self.placed.contains(&target) {
                    true => format!("s_add_i32 s46, s46, 1; s_cmp_lt_u32 s46, 4; s_cbranch_scc1 {label}"),
                    false => self.uniform_branch(&label, dice),
                };
                self.fixed(&jump, dice);
            }
            Statement::Load([load, wait], dice, ref body) => {
                let outer = self.pool.busy;
                if let Some(throw) = self.attempt(load, |n| Throw::from(dice.wrapping_add(n))) {
                    let lines = self.pool.instantiate(load, throw).unwrap_or_default();
                    self.pool.busy.extend(lines.iter().flat_map(|(_, inst)| inst.writes()));
                }
                body.iter().for_each(|statement| self.statement(statement));
                self.pool.busy = outer;
                self.fixed(wait, 0);
            }
            Statement::Region(region, dice, ref body) => self.region(region, dice, body),
            Statement::IfElse { uniform, dice, ref then, ref otherwise } => {
                self.if_else(uniform, dice, then, otherwise);
            }
        }
    }

    /// Writes a snippet. Its last lines may wait for a later one, which puts them under another mask, in
    /// another block, or after a source has changed.
    fn snippet(&mut self, snippet: &'static str, dice: Dice) {
        if let Some((line, inst)) =
            self.deferred.pop_if(|(_, inst)| dice >> 16 & 1 == 1 && self.pool.is_free(inst))
        {
            self.write(&line, &inst);
        }
        let Some((throw, mut lines)) = self.throw(snippet, |n| Throw::from(dice.wrapping_add(n))) else {
            return;
        };
        self.history.push((snippet, throw.sources));
        if lines.iter().all(|(_, inst)| inst.is(Flags::PURE)) && dice >> 17 & 1 == 1 {
            let cut = 1 + (dice >> 18) as usize % lines.len();
            self.deferred.extend(lines.drain(cut..).rev());
        }
        lines.iter().for_each(|(line, inst)| self.write(line, inst));
    }

    fn place(&mut self, target: u8) {
        if !self.placed.contains(&target) {
            self.placed.push(target);
            writeln!(self.text, ".Ltarget{target}:").unwrap();
        }
    }

    fn region(&mut self, region: Region, dice: Dice, body: &[Statement]) {
        let (saved, label, depth) = (self.save_slot(), self.label(), self.pool.saved.len());
        let restore = format!("s_mov_b# {{exec}}, {saved}");
        let save = format!("s_mov_b# {saved}, {{exec}}");
        let uses_pseudo_ops = dice.is_multiple_of(3) && !self.is_strict;
        let (open, close) = match region {
            Region::DivergentIf => {
                self.narrow(saved, dice);
                (
                    format!("s_cbranch_execz|s_cbranch_execz|skip {label}"),
                    format!("{label}:; s_or_b# {{exec}}, {{exec}}, {saved}"),
                )
            }
            Region::UniformIf => {
                (format!("{save}; {}", self.uniform_branch(&label, dice)), format!("{label}:"))
            }
            Region::UniformLoop => {
                let counter = Reg::sgpr(40 + depth as u16);
                (
                    format!("{save}; s_mov_b32 {counter}, 2|3; {label}:"),
                    format!(
                        "s_add_i32 {counter}, {counter}, -1; s_cmp_gt_i32 {counter}, 0; \
                         s_cbranch_scc1 {label}"
                    ),
                )
            }
            Region::DivergentLoop => {
                let counter = Reg::vgpr(16 + depth as u16);
                let bits = if self.program.whole_quads { "2" } else { "0|1" };
                (
                    format!(
                        "v_mbcnt_lo_u32_b32 {counter}, -1, 0; v_bfe_u32 {counter}, {counter}, {bits}, 2; \
                         s_mov_b# {saved}, 0; {label}:"
                    ),
                    format!(
                        "v_add_nc_u32 {counter}, -1, {counter}; v_cmp_gt_i32 {{vcc}}, 1, {counter}; \
                         s_or_b# {saved}, {{vcc}}, {saved}; s_and_not1_b# {{exec}}, {{exec}}, {saved}; \
                         s_cbranch_execnz {label}; s_or_b# {{exec}}, {{exec}}, {saved}"
                    ),
                )
            }
            Region::WholeQuads if uses_pseudo_ops => {
                (format!("enter_strict_wqm {saved}"), format!("exit_strict_wqm {saved}"))
            }
            Region::WholeWave if uses_pseudo_ops => {
                (format!("enter_strict_wwm {saved}"), format!("exit_strict_wwm {saved}"))
            }
            Region::WholeQuads => (format!("{save}; s_wqm_b# {{exec}}, {{exec}}"), restore),
            Region::WholeWave => (format!("s_or_saveexec_b# {saved}, -1"), restore),
            Region::Exact => (format!("s_and_saveexec_b# {saved}, {{p}}"), restore),
            Region::Frozen => return self.frozen(body),
            Region::Empty => (format!("{save}; s_mov_b# {{exec}}, 0"), restore),
        };
        let was_strict = self.is_strict;
        self.is_strict |= open.starts_with("enter");
        self.fixed(&open, dice);
        self.inside(saved, body);
        self.fixed(&close, dice);
        self.is_strict = was_strict;
    }

    fn frozen(&mut self, body: &[Statement]) {
        self.text += "\t; wavesat: off\n";
        for statement in body {
            if let Statement::Snippet(snippet, dice) = *statement
                && !snippet.contains("set_inactive")
            {
                self.snippet(snippet, dice);
            }
        }
        self.text += "\t; wavesat: on\n";
    }

    fn if_else(&mut self, uniform: bool, dice: Dice, then: &[Statement], otherwise: &[Statement]) {
        let (saved, flow, join) = (self.save_slot(), self.label(), self.label());
        let [open, middle, close] = if uniform {
            let open = format!("s_mov_b# {saved}, {{exec}}; {}", self.uniform_branch(&flow, dice));
            [open, format!("s_branch {join}; {flow}:"), format!("{join}:")]
        } else {
            self.narrow(saved, dice);
            let flip = match dice >> 8 & 1 {
                0 => format!("s_and_not1_saveexec_b# {saved}, {saved}"),
                _ => format!("s_or_saveexec_b# {saved}, {saved}; s_xor_b# {{exec}}, {{exec}}, {saved}"),
            };
            [
                format!("s_xor_b# {saved}, {{exec}}, {saved}; s_cbranch_execz|skip {flow}"),
                format!("{flow}:; {flip}; s_cbranch_execz|skip {join}"),
                format!("{join}:; s_or_b# {{exec}}, {{exec}}, {saved}"),
            ]
        };
        self.fixed(&open, dice);
        self.inside(saved, then);
        self.fixed(&middle, dice);
        self.inside(saved, otherwise);
        self.fixed(&close, dice);
    }

    /// Saves EXEC and keeps the lanes in which some condition holds.
    fn narrow(&mut self, saved: Regs, dice: Dice) {
        let by_lane = |bits| {
            format!("v_mbcnt_lo_u32_b32 v22, -1, 0; v_and_b32 v22, {bits}, v22; v_cmp_eq_u32 {{vcc}}, 0, v22")
        };
        let and = format!("s_and_saveexec_b# {saved}");
        let cmpx = if self.pool.target.generation() == 9 { "{vcc}, " } else { "" };
        let varied = match dice % 4 {
            0 => format!("s_mov_b# {saved}, {{exec}}; v_cmpx_lt_i32|v_cmpx_ngt_f32 {cmpx}{{x}}, {{b}}"),
            1 => format!("{and}, {{m}}"),
            _ => format!("v_cmp_lt_i32|v_cmp_gt_u32|v_cmp_nlt_f32 {{m}}, {{x}}, {{b}}; {and}, {{m}}"),
        };
        if self.program.whole_quads {
            self.fixed(&format!("{}; {and}, {{vcc}}", by_lane("4|8|12")), dice);
        } else if self.attempt(&varied, |n| Throw::from(dice.wrapping_add(n))).is_none() {
            self.fixed(&format!("{}; {and}, {{vcc}}", by_lane("1|2|5")), dice);
        }
    }

    fn uniform_branch(&mut self, label: &str, dice: Dice) -> String {
        let condition = "s_cmp_lt_i32|s_cmp_gt_u32 {s}, {z}";
        if dice & 1 == 0 {
            self.attempt(condition, |n| Throw::from(dice.wrapping_add(n)));
        }
        format!("s_cbranch_scc0|s_cbranch_scc1|s_cbranch_vccz|s_cbranch_vccnz {label}")
    }

    fn inside(&mut self, saved: Regs, body: &[Statement]) {
        self.pool.saved.push(saved);
        body.iter().for_each(|statement| self.statement(statement));
        self.pool.saved.pop();
    }

    fn save_slot(&self) -> Regs {
        Regs::new(Reg::sgpr(20 + 2 * self.pool.saved.len() as u16), self.pool.target.wave.dwords())
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!(".L{}", self.labels)
    }

    /// The first throw that the target takes, and the snippet's lines with it.
    fn throw(&self, snippet: &str, throw: impl Fn(u64) -> Throw) -> Option<(Throw, Vec<(String, Inst)>)> {
        // Lowering refuses set_inactive among wild masks so often that only some programs get it.
        if snippet.contains("set_inactive") && (self.is_strict || !self.program.dice.is_multiple_of(4)) {
            return None;
        }
        let instantiate = |throw| Some((throw, self.pool.instantiate(snippet, throw)?));
        (0..TRIES).map(throw).find_map(instantiate)
    }

    fn attempt(&mut self, snippet: &str, throw: impl Fn(u64) -> Throw) -> Option<Throw> {
        let (throw, lines) = self.throw(snippet, throw)?;
        lines.iter().for_each(|(line, inst)| self.write(line, inst));
        Some(throw)
    }

    /// Writes lines that every target takes. They may be labels, or `skip`, which stands for nothing.
    fn fixed(&mut self, snippet: &str, dice: Dice) {
        for line in self.pool.fill(snippet, dice.into()).split(';').map(str::trim) {
            if line.ends_with(':') {
                writeln!(self.text, "{line}").unwrap();
            } else if !line.starts_with("skip") {
                let lines = self.pool.instantiate(line, dice.into());
                let lines = lines.unwrap_or_else(|| panic!("{} refuses {line}", self.program.mcpu));
                lines.iter().for_each(|(line, inst)| self.write(line, inst));
            }
        }
    }

    fn write(&mut self, line: &str, inst: &Inst) {
        writeln!(self.text, "\t{line}").unwrap();
        let replays = inst.is(Flags::LOADS | Flags::STORES) && inst.unit() != Unit::Ds;
        if replays && self.pool.target.family == Family::Gfx125x {
            self.text += "\ts_wait_xcnt 0x0\n";
        }
    }
}
