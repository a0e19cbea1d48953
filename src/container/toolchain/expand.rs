//! Lets `llvm-mc` expand macros, repetitions, conditions and includes.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use object::{Object, ObjectSection, SectionKind};
use rustc_hash::FxHashSet;

use super::assembler::{Complaint, Machine, Place, STDIN, complaints};
use super::marks::{self, Located, Marked, Origin};
use super::program::{Allowance, Finished, Toolchain, failure, run};
use crate::asm::{Module, NO_TARGET, ReadOptions, chip_in};
use crate::diagnostic::{Diagnostic, Line};
use crate::isa::{Op, Target, Wave, spelling};
use crate::text;

const ALLOWANCE: Allowance = Allowance { seconds: 20, output_bytes: 64 << 20 };

/// A source as plain assembly.
pub struct Expansion {
    pub text: String,
    /// The options for reading `text`: the user's, and what the expansion has settled.
    pub options: ReadOptions,
    /// The source assembles in both wave sizes, to different text, and does not say which it means.
    pub wave_is_ambiguous: bool,
    /// The user's line for each line of `text`.
    origins: Vec<Origin>,
    job: Job,
}

/// One way to assemble one source.
struct Job {
    toolchain: Toolchain,
    machine: Machine,
    symbols: Vec<(String, i64)>,
    source: Arc<Marked>,
    /// The instructions that `llvm-mc` does not know, and that pass through it as macros.
    carried: BTreeSet<String>,
}

impl Expansion {
    /// `folder` holds the source, and is searched for includes before the toolchain's folders.
    pub fn new(
        source: &str,
        folder: Option<&Path>,
        toolchain: &Toolchain,
        options: &ReadOptions,
    ) -> Result<Expansion, Located> {
        let id = text::lines(source)
            .find_map(|line| line.trim_start().strip_prefix(".amdgcn_target")?.split('"').nth(1));
        let chip = chip(id, options)?;
        let mut toolchain = toolchain.clone();
        toolchain.include_folders.splice(0..0, folder.map(Path::to_owned));
        let triple = match id.unwrap_or_default() {
            id if id.contains("-amdpal") || source.contains(".amdgpu_pal_metadata") => "amdgcn-amd-amdpal",
            _ if source.contains("-mesa3d") && source.contains(".amd") => "amdgcn-mesa-mesa3d",
            _ => Machine::HSA,
        };
        let has_halves = [".l,", ".h,"].iter().any(|half| source.contains(half));
        let source = Arc::new(Marked::new(source, &toolchain.include_folders)?);
        let waves = [Wave::W32, Wave::W64]
            .into_iter()
            .filter(|&wave| options.wave.or(options.default_wave).is_none_or(|given| given == wave));
        let waves: Vec<_> = waves.map(|wave| Target::parse(&chip, Some(wave))).collect();
        if let Some(Err(message)) = waves.first().filter(|_| waves.iter().all(Result::is_err)) {
            return Err(failure(message).into());
        }
        let attempts = waves.into_iter().flatten().map(|target| {
            let names_halves = target.generation() > 11 && has_halves;
            let job = Job {
                toolchain: toolchain.clone(),
                machine: Machine { triple, chip: chip.clone(), wave: target.wave, names_halves },
                symbols: options.symbols.clone(),
                source: source.clone(),
                carried: BTreeSet::new(),
            };
            job.expand(options, id.is_some())
        });
        choose(attempts.collect::<Result<_, _>>()?)
    }

    /// Moves a message about the expansion to the user's line; for a macro, the line that uses it.
    pub fn locate(&self, diagnostic: Diagnostic) -> Located {
        let origin = |line: u32| self.origins.get(line.checked_sub(1)? as usize).copied();
        let name = |line: Line| match origin(line.number()) {
            Some(origin) => self.job.source.name(origin).into(),
            None => line.into(),
        };
        let message = diagnostic.said().with_lines_named(name);
        self.job.source.locate(origin(diagnostic.line).unwrap_or_default(), 1, message)
    }

    /// The files that the source reads.
    pub fn included(&self) -> impl Iterator<Item = &Path> {
        self.job.source.included()
    }

    /// Whether the expansion assembles to the code and data that the source does.
    pub fn is_faithful(&self) -> Result<bool, Diagnostic> {
        let contents = |text: &str, symbols| {
            let finished = self.job.run(text, symbols, "--filetype=obj")?;
            let file = object::File::parse(&*finished.output).ok();
            Ok(file.map(|file| {
                let is_loaded =
                    |kind| matches!(kind, SectionKind::Text | SectionKind::Data | SectionKind::ReadOnlyData);
                let sections = file.sections().filter(|section| is_loaded(section.kind()));
                sections.flat_map(|section| section.data().unwrap_or_default().to_vec()).collect::<Vec<u8>>()
            }))
        };
        Ok(contents(&self.job.source.text, &self.job.symbols)? == contents(&self.text, &[])?)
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
type Attempt = Result<Expansion, (usize, Located)>;

/// Picks among the wave sizes that were tried.
fn choose(attempts: Vec<Attempt>) -> Result<Expansion, Located> {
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
            .map_or_else(|| failure(NO_TARGET).into(), |(_, first)| first)),
    }
}

impl Job {
    /// `states_target`: the source has an `.amdgcn_target`; `llvm-mc` adds one in any case.
    fn expand(mut self, options: &ReadOptions, states_target: bool) -> Result<Attempt, Diagnostic> {
        let mut finished = self.run(&self.source.text, &self.symbols, "--preserve-comments")?;
        let unknown: BTreeSet<_> =
            complaints(&finished.messages).iter().filter_map(unknown_instruction).collect();
        if !unknown.is_empty() {
            self.carried = unknown;
            finished = self.run(&self.source.text, &self.symbols, "--preserve-comments")?;
        }
        if !finished.is_success {
            let all = complaints(&finished.messages);
            let other = || {
                failure(format!("llvm-mc failed: {}", finished.messages.lines().next().unwrap_or_default()))
                    .into()
            };
            return Ok(Err((all.len(), all.first().map_or_else(other, |first| self.diagnostic(first)))));
        }
        let output = text::decode(&finished.output);
        let (text, origins) = marks::remove(&without_definitions(&output, self.symbols.len()), states_target);
        let default_mcpu = Some(self.machine.chip.clone());
        let options = ReadOptions { default_mcpu, symbols: Vec::new(), ..options.clone() };
        Ok(Ok(Expansion { text, options, wave_is_ambiguous: false, origins, job: self }))
    }

    fn run(&self, text: &str, symbols: &[(String, i64)], mode: &str) -> Result<Finished, Diagnostic> {
        let mut command =
            self.machine.assembler(&self.toolchain, "expanding macros, conditions and includes")?;
        command.arg(mode);
        for folder in &self.toolchain.include_folders {
            command.arg("-I").arg(folder);
        }
        command.args(symbols.iter().map(|(name, value)| format!("--defsym={name}={value}")));
        let input = self.prelude() + text;
        run(&mut command, &text::encode(&input), ALLOWANCE)
    }

    fn prelude(&self) -> String {
        let define = |name| {
            format!(".macro {name} operands:vararg\n{}\n.endm\n", marks::carry(&format!("{name} \\operands")))
        };
        self.carried.iter().map(define).collect()
    }

    fn diagnostic(&self, complaint: &Complaint) -> Located {
        let mut message = complaint.message.to_owned();
        if complaint.is_in_macro {
            _ = write!(
                message,
                ", in `{}`",
                complaint.statement.split(';').next().unwrap_or_default().trim()
            );
        }
        if complaint.message.starts_with("Could not find include file") {
            message += "; name its folder with -I";
        }
        let Some(Place { file, line, column }) = complaint.place else { return failure(message).into() };
        match self.source.file_at(file) {
            Some(file) => self.source.locate(Origin { file, line }, column, message),
            None if file == STDIN => {
                Diagnostic::at(line.saturating_sub(self.prelude().lines().count() as u32), column, message)
                    .into()
            }
            None => Located {
                included: Some(file.into()),
                diagnostic: Diagnostic::at(line, column, message),
                quote: None,
            },
        }
    }
}

/// `llvm-mc` starts with a `.set` for each `--defsym`, which it refuses when it is given that option again.
/// So only those stay that the rest still names.
fn without_definitions(output: &str, count: usize) -> String {
    let mut lines = output.split_inclusive('\n');
    let head: Vec<&str> = lines.by_ref().take(count).collect();
    let rest: String = lines.collect();
    let code = rest
        .lines()
        .filter_map(|line| line.split(';').next())
        .filter(|code| !code.contains(".no_dead_strip"));
    let words: FxHashSet<&str> = code
        .flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && !"_.$".contains(letter)))
        .collect();
    let is_needed = |line: &&str| {
        line.split([' ', ',']).find(|word| *word != ".set").is_none_or(|name| words.contains(name))
    };
    head.into_iter().filter(is_needed).collect::<String>() + &rest
}

/// The name of a pseudo-op, or of an instruction that is newer than `llvm-mc`.
fn unknown_instruction(complaint: &Complaint) -> Option<String> {
    let name = complaint.statement.split_whitespace().find(|word| !word.ends_with(':'))?;
    let is_instruction = Op::named(name).is_some() || spelling::looks_like_instruction(name);
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (complaint.message.starts_with("invalid instruction") && is_instruction && is_name)
        .then(|| name.to_owned())
}
