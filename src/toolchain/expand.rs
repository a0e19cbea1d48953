//! Lets `llvm-mc` expand macros, repetitions, conditions and includes.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use object::{Object, ObjectSection, SectionKind};

use super::assembler::{Complaint, Machine, complaints};
use super::program::{Allowance, Finished, Toolchain, failure, run};
use crate::asm::{Module, NO_TARGET, ReadOptions, chip_in, limits};
use crate::diagnostic::Diagnostic;
use crate::isa::{Op, Target, Wave};
use crate::text::Encoding;

const ALLOWANCE: Allowance = Allowance { seconds: 20, output_bytes: 64 << 20 };
/// A comment that `llvm-mc` passes through, and that gives the number of the user's line.
const LINE_MARK: &str = ";@@";
/// A statement that `llvm-mc` passes through where it is assembled, and that stands for the text after it.
const CARRIER: &str = "wavesat-carries ";
/// How the names of instructions start, as opposed to those of macros that someone forgot to define.
const INSTRUCTION_PREFIXES: [&str; 12] = [
    "v_", "s_", "ds_", "lds_", "buffer_", "tbuffer_", "global_", "flat_", "scratch_", "image_", "tensor_",
    "cluster_",
];

/// A source as plain assembly.
pub struct Expansion {
    pub text: String,
    /// The options for reading `text`: the user's, and what the expansion has settled.
    pub options: ReadOptions,
    /// The source assembles in both wave sizes, to different text, and does not say which it means.
    pub wave_is_ambiguous: bool,
    /// The user's line for each line of `text`.
    origins: Vec<u32>,
    job: Job,
}

/// One way to assemble one source.
#[derive(Clone)]
struct Job {
    toolchain: Toolchain,
    machine: Machine,
    symbols: Vec<(String, i64)>,
    encoding: Encoding,
    /// The source with its marks.
    source: String,
    /// The instructions that `llvm-mc` does not know, and that pass through it as macros.
    carried: BTreeSet<String>,
}

impl Expansion {
    /// `folder` holds the source, and is searched for includes before the toolchain's folders.
    pub fn new(
        source: &str,
        encoding: Encoding,
        folder: Option<&Path>,
        toolchain: &Toolchain,
        options: &ReadOptions,
    ) -> Result<Expansion, Diagnostic> {
        let id = source
            .lines()
            .find_map(|line| line.trim_start().strip_prefix(".amdgcn_target")?.split('"').nth(1));
        let chip = chip(id, options)?;
        let mut toolchain = toolchain.clone();
        toolchain.include_folders.splice(0..0, folder.map(Path::to_owned));
        let triple = match id.unwrap_or_default() {
            id if id.contains("-amdpal") || source.contains(".amdgpu_pal_metadata") => "amdgcn-amd-amdpal",
            _ if source.contains("-mesa3d") && source.contains(".amd") => "amdgcn-mesa-mesa3d",
            _ => Machine::HSA,
        };
        let source = marked(source)?;
        let waves = [Wave::W32, Wave::W64]
            .into_iter()
            .filter(|&wave| options.wave.or(options.default_wave).is_none_or(|given| given == wave));
        let waves: Vec<_> = waves.map(|wave| Target::parse(&chip, Some(wave))).collect();
        if let Some(Err(message)) = waves.first().filter(|_| waves.iter().all(Result::is_err)) {
            return Err(failure(message));
        }
        let attempts = waves.into_iter().flatten().map(|target| {
            let names_halves =
                target.generation() > 11 && [".l,", ".h,"].iter().any(|half| source.contains(half));
            let job = Job {
                toolchain: toolchain.clone(),
                machine: Machine { triple, chip: chip.clone(), wave: target.wave, names_halves },
                symbols: options.symbols.clone(),
                encoding,
                source: source.clone(),
                carried: BTreeSet::new(),
            };
            job.expand(options, id.is_some())
        });
        choose(attempts.collect::<Result<_, _>>()?)
    }

    /// The user's line for a line of the expansion: that of the macro's use, or of the `.include`.
    pub fn origin(&self, line: u32) -> u32 {
        line.checked_sub(1).and_then(|at| self.origins.get(at as usize)).copied().unwrap_or(0)
    }

    /// Whether the expansion assembles to the code and data that the source does.
    pub fn is_faithful(&self) -> Result<bool, Diagnostic> {
        let contents = |job: &Job| {
            let finished = job.run("--filetype=obj")?;
            let file = object::File::parse(&*finished.output).ok();
            Ok(file.map(|file| {
                let is_loaded =
                    |kind| matches!(kind, SectionKind::Text | SectionKind::Data | SectionKind::ReadOnlyData);
                let sections = file.sections().filter(|section| is_loaded(section.kind()));
                sections.flat_map(|section| section.data().unwrap_or_default().to_vec()).collect::<Vec<u8>>()
            }))
        };
        Ok(contents(&self.job)? == contents(&Job { source: self.text.clone(), ..self.job.clone() })?)
    }
}

/// The file's target ID wins where it agrees with the flag, because `llvm-mc` wants its features too.
fn chip(id: Option<&str>, options: &ReadOptions) -> Result<String, Diagnostic> {
    let processor = |name: &str| name.split(':').next().map(str::to_owned);
    let stated = id.and_then(chip_in).filter(|name| !name.contains('\\'));
    let stated =
        stated.filter(|name| options.mcpu.as_ref().is_none_or(|flag| processor(flag) == processor(name)));
    stated.or(options.mcpu.clone()).or(options.default_mcpu.clone()).ok_or_else(|| failure(NO_TARGET))
}

/// An expansion, or how many errors there were and the first of them.
type Attempt = Result<Expansion, (usize, Diagnostic)>;

/// Picks among the wave sizes that were tried.
fn choose(attempts: Vec<Attempt>) -> Result<Expansion, Diagnostic> {
    let (mut expansions, mut errors) = (Vec::new(), Vec::new());
    for attempt in attempts {
        match attempt {
            Ok(expansion) => expansions.push(expansion),
            Err(error) => errors.push(error),
        }
    }
    if let [narrow, wide] = &expansions[..] {
        // `llvm-mc` writes out masks and descriptor fields that the user left implicit. They are no evidence.
        let same = narrow.text.lines().zip(wide.text.lines()).filter(|(narrow, wide)| narrow == wide);
        let common: String = same.flat_map(|(line, _)| [line, "\n"]).collect();
        let shown = Module::read(&common, &narrow.options).ok().and_then(|module| {
            let first = module.functions.first()?.target.wave;
            module
                .functions
                .iter()
                .all(|each| each.wave_is_known && each.target.wave == first)
                .then_some(first)
        });
        let wave_is_ambiguous = shown.is_none() && narrow.text != wide.text;
        return Ok(Expansion {
            wave_is_ambiguous,
            ..expansions.swap_remove(usize::from(shown == Some(Wave::W64)))
        });
    }
    match expansions.pop() {
        Some(mut only) => {
            only.options.default_wave = Some(only.job.machine.wave);
            Ok(only)
        }
        None => Err(errors
            .into_iter()
            .min_by_key(|(count, _)| *count)
            .map_or_else(|| failure(NO_TARGET), |(_, first)| first)),
    }
}

/// The source with the number of each line outside macros in a comment.
fn marked(source: &str) -> Result<String, Diagnostic> {
    let mut out = String::with_capacity(source.len() * 3 / 2);
    let mut macro_depth = 0usize;
    for (number, line) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
        limits::check_line(number, line.len())?;
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default().to_ascii_lowercase();
        let count = words.next().and_then(|count| count.parse::<u64>().ok());
        if first == ".rept" && count.is_some_and(|count| count > limits::LINES.into()) {
            let message = format!("this expands to more than the limit of {} lines", limits::LINES);
            return Err(Diagnostic::on_line(number, message));
        }
        macro_depth += usize::from(first == ".macro");
        // A comment would come through from the arm of an `.if` that is not taken, too.
        let comment = line.trim_start().strip_prefix([';', '#']).or(line.trim_start().strip_prefix("//"));
        match comment.filter(|comment| comment.trim_start().starts_with("wavesat:")) {
            Some(comment) => _ = write!(out, ".ident \"{CARRIER};{}\"", comment.replace(['"', '\t'], " ")),
            None => out += line,
        }
        if macro_depth == 0 && !first.is_empty() {
            _ = write!(out, " {LINE_MARK}{number}");
        }
        out.push('\n');
        macro_depth = macro_depth.saturating_sub(usize::from(first.starts_with(".endm")));
    }
    Ok(out)
}

impl Job {
    /// `states_target`: the source has an `.amdgcn_target`; `llvm-mc` adds one in any case.
    fn expand(mut self, options: &ReadOptions, states_target: bool) -> Result<Attempt, Diagnostic> {
        let mut finished = self.run("--preserve-comments")?;
        let unknown: BTreeSet<_> =
            complaints(&finished.messages).iter().filter_map(unknown_instruction).collect();
        if !unknown.is_empty() {
            self.carried = unknown;
            finished = self.run("--preserve-comments")?;
        }
        if !finished.is_success {
            let all = complaints(&finished.messages);
            let other = || {
                failure(format!("llvm-mc failed: {}", finished.messages.lines().next().unwrap_or_default()))
            };
            return Ok(Err((all.len(), all.first().map_or_else(other, |first| self.diagnostic(first)))));
        }
        let (mut text, mut origins, mut origin) = (String::new(), Vec::new(), 1);
        for line in self.encoding.decode_lossy(&finished.output).lines() {
            let mut parts = line.split(LINE_MARK);
            let mut line = parts.next().unwrap_or_default().trim_end().to_owned();
            for part in parts {
                let digits = part.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(part.len());
                origin = part[..digits].parse().unwrap_or(origin);
                line += part[digits..].trim_end();
            }
            let statement = line.trim_start();
            // `.no_dead_strip` follows every `.set`, and is no ELF directive.
            let is_added = statement.starts_with(".no_dead_strip")
                || (statement.starts_with(".amdgcn_target") && !states_target);
            let comment = statement.find(';').map_or("", |at| &statement[at..]);
            let carried = statement
                .strip_prefix(".ident")
                .and_then(|rest| rest.trim_start().strip_prefix('"')?.strip_prefix(CARRIER));
            match carried.and_then(|rest| rest.split_once('"')) {
                Some((carried, comment)) => _ = writeln!(text, "\t{}{comment}", carried.trim_end()),
                None if statement.is_empty() || (is_added && comment.is_empty()) => continue,
                None if is_added => _ = writeln!(text, "\t{comment}"),
                None => _ = writeln!(text, "{line}"),
            }
            origins.push(origin);
        }
        let default_mcpu = Some(self.machine.chip.clone());
        let options = ReadOptions { default_mcpu, symbols: Vec::new(), ..options.clone() };
        Ok(Ok(Expansion { text, options, wave_is_ambiguous: false, origins, job: self }))
    }

    fn run(&self, mode: &str) -> Result<Finished, Diagnostic> {
        let mut command =
            self.machine.assembler(&self.toolchain, "expanding macros, conditions and includes")?;
        command.arg(mode);
        for folder in &self.toolchain.include_folders {
            command.arg("-I").arg(folder);
        }
        command.args(self.symbols.iter().map(|(name, value)| format!("--defsym={name}={value}")));
        let input = self.prelude() + &self.source;
        run(&mut command, &self.encoding.encode(input), ALLOWANCE)
    }

    fn prelude(&self) -> String {
        let define =
            |name| format!(".macro {name} operands:vararg\n.ident \"{CARRIER}{name} \\operands\"\n.endm\n");
        self.carried.iter().map(define).collect()
    }

    fn diagnostic(&self, complaint: &Complaint) -> Diagnostic {
        let (line, column) = complaint.place.unwrap_or((0, 1));
        let mut message = complaint.message.to_owned();
        if complaint.is_in_macro || complaint.included.is_some() {
            let statement = complaint.statement.split([';', '\r']).next().unwrap_or_default().trim();
            _ = write!(message, ", in `{statement}`");
        }
        if let Some(place) = complaint.included {
            _ = write!(message, " at {place}");
        }
        if complaint.message.starts_with("Could not find include file") {
            message += "; name its folder with -I";
        }
        Diagnostic::at(line.saturating_sub(self.prelude().lines().count() as u32), column, message)
    }
}

/// The name of a pseudo-op, or of an instruction that is newer than `llvm-mc`.
fn unknown_instruction(complaint: &Complaint) -> Option<String> {
    let name = complaint.statement.split_whitespace().find(|word| !word.ends_with(':'))?;
    let is_instruction =
        Op::named(name).is_some() || INSTRUCTION_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (complaint.message.starts_with("invalid instruction") && is_instruction && is_name)
        .then(|| name.to_owned())
}
