//! Seeded structured programs in C, so that tests and benchmarks see the layouts that LLVM really makes.
//!
//! It uses nothing of wavesat, because `benches/growth.rs` includes it too.

use std::fmt::Write;
use std::io::Write as _;
use std::process::{Command, Stdio};

use fastrand::Rng;

const PRELUDE: &str = "\
#define global __attribute__((address_space(1)))
#define LANE __builtin_amdgcn_workitem_id_x()
#define UNIFORM __builtin_amdgcn_readfirstlane
extern float elsewhere(float, unsigned);
";
/// Of each type: the integers `i0`.., the floats `f0`.. and the conditions `m0`...
const VARIABLES: usize = 5;
const MAX_DEPTH: usize = 5;
/// Each with whether it runs wave64.
const CHIPS: [(&str, bool); 7] = [
    ("gfx1100", false),
    ("gfx942", true),
    ("gfx1250", false),
    ("gfx1030", false),
    ("gfx1201", false),
    ("gfx1100", true),
    ("gfx900", true),
];

/// A chip, a wave size and an optimization level to compile for.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub chip: &'static str,
    pub wave64: bool,
    pub optimized: bool,
}

impl Build {
    /// Goes through the chips in turn, and leaves every fourth build unoptimized.
    pub fn numbered(number: u64) -> Build {
        let (chip, wave64) = CHIPS[number as usize % CHIPS.len()];
        Build { chip, wave64, optimized: number % 4 != 3 }
    }

    /// The assembly for `source`.
    pub fn compile(self, source: &str) -> String {
        let mut command = Command::new("clang-22");
        command.args(["-x", "c", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-w", "-S", "-o", "-", "-"]);
        command.arg(format!("-mcpu={}", self.chip)).arg(if self.optimized { "-O3" } else { "-O0" });
        command.args(self.wave64.then_some("-mwavefrontsize64"));
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.expect("clang-22 is missing; scripts/setup installs it");
        // clang reads all of its input before it writes.
        child.stdin.take().expect("stdin is piped").write_all(source.as_bytes()).expect("clang reads");
        let output = child.wait_with_output().expect("clang ends");
        assert!(output.status.success(), "clang fails for {self:?} on\n{source}");
        String::from_utf8(output.stdout).expect("clang writes text")
    }
}

/// A file with a function for each seed, of about `statements` statements. Even seeds give kernels, and odd
/// ones functions that others call. Every loop ends after a few rounds, whatever the input.
pub fn source(seeds: impl IntoIterator<Item = u64>, statements: usize) -> String {
    let mut text = PRELUDE.to_owned();
    for seed in seeds {
        let mut writer = Writer {
            random: Rng::with_seed(seed),
            text: &mut text,
            statements_left: statements,
            names: 0,
            loops: Vec::new(),
            is_kernel: seed % 2 == 0,
        };
        writer.function(seed);
    }
    text
}

struct Writer<'a> {
    random: Rng,
    text: &'a mut String,
    statements_left: usize,
    names: usize,
    /// The numbers of the loops around the statement in hand.
    loops: Vec<usize>,
    is_kernel: bool,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).expect("a string takes any text");
    }

    fn function(&mut self, seed: u64) {
        let kind = if self.is_kernel { "__attribute__((amdgpu_kernel)) void" } else { "float" };
        self.line(format!("{kind} f{seed}(global float *out, global const unsigned *in, unsigned size) {{"));
        self.line("unsigned t = LANE, n = UNIFORM(size), u = n * 3 + 1;");
        for at in 0..VARIABLES {
            // Variables that start equal are the hard ones to tell apart at the head of a loop.
            let start =
                if at > 1 && self.random.bool() { "0".into() } else { format!("in[t + {}]", 64 * at) };
            self.line(format!("unsigned i{at} = {start}; float f{at} = i{at} & 255;"));
        }
        for at in 0..VARIABLES {
            let test = self.comparison();
            self.line(format!("_Bool m{at} = {test};"));
        }
        while self.statements_left > 0 {
            self.statement(0);
        }
        self.line("out[t] = f0 + f1 * f2 + f3 * f4; out[t + 64] = (i0 ^ i1) + (i2 ^ i3) + i4 + u;");
        self.line(if self.is_kernel { "}" } else { "return f0; }" });
    }

    fn variable(&mut self, kind: char) -> String {
        format!("{kind}{}", self.random.usize(..VARIABLES))
    }

    fn comparison(&mut self) -> String {
        let ([i, j], [f, g]) = (['i'; 2].map(|it| self.variable(it)), ['f'; 2].map(|it| self.variable(it)));
        let bit = 1 << self.random.u32(..8);
        match self.random.u8(..8) {
            0 => format!("(u & {bit}) != 0"),
            1 => format!("(n & {bit}) == 0"),
            2 => format!("{f} < {g} + {bit}"),
            3 => format!("{i} + t > {j}"),
            4 => format!("t * 3 + {bit} < (n & 127)"),
            _ => format!("(({i} + t) & {bit}) != 0"),
        }
    }

    fn condition(&mut self) -> String {
        let (mask, first, second) = (self.variable('m'), self.comparison(), self.comparison());
        match self.random.u8(..10) {
            0 | 1 => mask,
            2 => format!("!{mask}"),
            3 => format!("{mask} && {first}"),
            4 => format!("{first} || {second}"),
            _ => first,
        }
    }

    fn block(&mut self, opening: String, depth: usize) {
        self.line(opening + " {");
        for _ in 0..self.random.usize(1..4) {
            self.statement(depth + 1);
        }
        self.line("}");
    }

    fn statement(&mut self, depth: usize) {
        self.statements_left = self.statements_left.saturating_sub(1);
        if depth >= MAX_DEPTH || self.statements_left == 0 {
            return self.simple_statement();
        }
        let condition = self.condition();
        match self.random.u8(..20) {
            0..3 => self.block(format!("if ({condition})"), depth),
            3 | 4 => {
                self.block(format!("if ({condition})"), depth);
                while self.random.u8(..3) == 0 {
                    let next = self.condition();
                    self.block(format!("else if ({next})"), depth);
                }
                self.block("else".into(), depth);
            }
            5 => self.switch(depth),
            6 | 7 => self.counted_loop(depth),
            8..11 if !self.loops.is_empty() => self.exit(&condition),
            11 if self.random.u8(..4) == 0 => {
                let value = if self.is_kernel { String::new() } else { self.variable('f') };
                self.line(format!("if ({condition}) return {value};"));
            }
            _ => self.simple_statement(),
        }
    }

    fn switch(&mut self, depth: usize) {
        let selector = if self.random.u8(..3) == 0 { "u".into() } else { self.variable('i') + " + t" };
        self.line(format!("switch (({selector}) & 7) {{"));
        for case in 0..self.random.usize(2..6) {
            self.block(format!("case {case}:"), depth + 1);
            if self.random.u8(..4) > 0 {
                self.line("break;");
            }
        }
        self.line("default: ; }");
    }

    fn counted_loop(&mut self, depth: usize) {
        self.names += 1;
        let name = self.names;
        let bound = if self.random.bool() { "u".into() } else { self.variable('i') + " + t" };
        self.loops.push(name);
        if self.random.u8(..4) > 0 {
            self.line("#pragma nounroll");
        }
        let extra = self.random.u8(..2);
        self.line(format!("for (unsigned left = (({bound}) & 3) + {extra}; left > 0; left--) {{"));
        for _ in 0..self.random.usize(1..5) {
            self.statement(depth + 1);
        }
        self.line(format!("next{name}: ; }} done{name}: ;"));
        self.loops.pop();
    }

    /// Leaves or continues any of the loops around.
    fn exit(&mut self, condition: &str) {
        let name = self.loops[self.random.usize(..self.loops.len())];
        self.line(format!("if ({condition}) {{"));
        if self.random.bool() {
            self.simple_statement();
        }
        let place = if self.random.u8(..3) == 0 { "next" } else { "done" };
        self.line(format!("goto {place}{name}; }}"));
    }

    fn simple_statement(&mut self) {
        let ([i, j, k], [f, g, h]) =
            (['i'; 3].map(|it| self.variable(it)), ['f'; 3].map(|it| self.variable(it)));
        let (mask, condition, number) = (self.variable('m'), self.condition(), self.random.u32(1..200));
        let statement = match self.random.u8(..40) {
            0..5 => format!("{f} = {g} * {h} + {number}.5f;"),
            5..8 => format!("{f} += {g}; {h} *= 0.{number}f;"),
            8..11 => format!("{i} = ({j} << 3) + ({k} ^ {number});"),
            11 | 12 => format!("{i} = {j} * {number} - {k};"),
            13 => format!("{i} = {j}; {f} = {g};"),
            14 => format!("{i} = 0; {f} = 1;"),
            15 | 16 => format!("{f} = {condition} ? {g} : -{h};"),
            17 => format!("{i} += {mask};"),
            18..21 => format!("{mask} = {condition};"),
            21 | 22 => format!("u = u * 5 + {number};"),
            23 => format!("u += in[n + {number}];"),
            24..28 => format!("{i} ^= in[({j} & 63) + {number}];"),
            28 | 29 => format!("{f} = {f} * {g} + (in[t + {number}] & 15);"),
            30 => format!("{i} = ((unsigned long){j} * {k} + n) >> 9;"),
            31 => format!("u ^= UNIFORM({i});"),
            32 => format!("{i} += __builtin_amdgcn_update_dpp(0, {j}, 0x111, 15, 15, 1);"),
            33 if number % 2 == 0 => format!("{f} = elsewhere({g}, {i});"),
            34 if number % 2 == 0 => format!("{i} += __atomic_fetch_add((global unsigned *)out, {j}, 0);"),
            _ => format!("out[t + {}] = {f};", 64 * number),
        };
        self.line(statement);
    }
}
