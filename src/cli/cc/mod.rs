//! `wavesat cc`: runs a compiler, and optimizes the device code that it links.
//!
//! Device code is final when `lld` has linked it, and every later step only wraps it. Clang looks for its
//! tools in `COMPILER_PATH` first, so the launcher puts links to wavesat there under the linker's names.
//! Three processes take part: the launcher, the stand-in for the linker, and one that optimizes, so that not
//! even a crash of that one breaks the build.

mod stand_in;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::{env, fs, io};

use clap::Parser;
use tempfile::TempDir;

use super::input::InputArgs;
use super::options::RunArgs;
use super::problem::{Problem, tell, warning};
use super::{Exit, Jobs, output};
use crate::container::object;
use crate::diagnostic::Diagnostic;
use crate::files::Run;
use crate::pipeline::Driver;

/// The options, as the user sets them.
const FLAGS: &str = "WAVESAT_FLAGS";
/// The folder with the stand-ins, as the launcher sets it.
const FOLDER: &str = "WAVESAT_CC_FOLDER";
const COMPILER_PATH: &str = "COMPILER_PATH";
const LINKERS: [&str; 2] = ["lld", "ld.lld"];
/// The file in that folder with a line for each thing that was left as it was.
const NOTES: &str = "notes";
/// As a shell reports a program that it cannot run.
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
#[command(after_help = "The options of `wavesat opt` that choose and optimize code go in WAVESAT_FLAGS.")]
pub struct CcArgs {
    /// A compiler or linker driver, such as hipcc or clang++, and its arguments
    #[arg(required = true, value_name = "COMPILER ARG", trailing_var_arg = true, allow_hyphen_values = true)]
    command: Vec<OsString>,
}

#[derive(Parser)]
#[command(name = FLAGS, no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    jobs: Jobs,
}

impl Flags {
    fn from_environment() -> Result<Flags, String> {
        let text = env::var_os(FLAGS).unwrap_or_default();
        let words =
            shlex::split(&text.to_string_lossy()).ok_or(format!("a quote in {FLAGS} is not closed"))?;
        Flags::try_parse_from(words).map_err(|error| {
            let message = error.to_string();
            format!(
                "{FLAGS} is wrong: {}",
                message.lines().next().unwrap_or_default().trim_start_matches("error: ")
            )
        })
    }
}

/// Runs this process in one of its three parts, if it has one. A compiler's arguments never go through
/// the parser, which would take some for wavesat's own.
pub fn intercept() -> Option<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().collect();
    let (program, rest) = arguments.split_first()?;
    let linker = LINKERS.into_iter().find(|name| Path::new(program).file_name() == Some(OsStr::new(name)));
    if let Some((linker, folder)) = linker.zip(env::var_os(FOLDER)) {
        return Some(stand_in::link(linker, rest, Path::new(&folder)));
    }
    match rest {
        [cc, option, file, tools] if cc == "cc" && option == stand_in::OPTIMIZE => {
            Some(super::exit_code(optimize(Path::new(file), Path::new(tools))))
        }
        [cc, compiler, ..] if cc == "cc" && !compiler.as_encoded_bytes().starts_with(b"-") => {
            Some(launch(&rest[1..]))
        }
        _ => None,
    }
}

pub fn cc(args: &CcArgs) -> ExitCode {
    launch(&args.command)
}

fn launch(command: &[OsString]) -> ExitCode {
    let mut compiler = Command::new(&command[0]);
    compiler.args(&command[1..]);
    // Under another launcher, that one has the stand-ins in place already.
    let folder = env::var_os(FOLDER).is_none().then(|| divert_linkers(&mut compiler));
    let status = match compiler.status() {
        Ok(status) => status,
        Err(error) => {
            tell(Problem::new(format!("cannot run {}: {error}", command[0].display())));
            return ExitCode::from(NOT_FOUND);
        }
    };
    let notes = match &folder {
        Some(Ok(folder)) => fs::read_to_string(folder.path().join(NOTES)).unwrap_or_default(),
        Some(Err(error)) => format!("cannot stand in for the linker: {error}"),
        None => String::new(),
    };
    let notes: indexmap::IndexSet<&str> = notes.lines().collect();
    if let Some(first) = notes.first().filter(|_| status.success()) {
        let more = if notes.len() > 1 { format!(" (and {} more)", notes.len() - 1) } else { String::new() };
        let message = format!("some device code stays as it was compiled: {first}{more}");
        tell(warning(Path::new(""), &Diagnostic::on_line(0, message)));
    }
    same_exit(status)
}

/// Each run has a folder of its own, so that any number can go on at once.
fn divert_linkers(compiler: &mut Command) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("wavesat-cc-").tempdir()?;
    let (program, path) = (env::current_exe()?, std::path::absolute(folder.path())?);
    LINKERS.iter().try_for_each(|name| symlink(&program, &path.join(name)))?;
    let search = env::join_paths([path.clone()].into_iter().chain(folders_in(COMPILER_PATH)));
    compiler.env(COMPILER_PATH, search.map_err(io::Error::other)?).env(FOLDER, path);
    Ok(folder)
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    list.map(|list| env::split_paths(&list).collect()).unwrap_or_default()
}

#[cfg(unix)]
fn symlink(goal: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(goal, link)
}

#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The status that a shell would report for the program.
fn same_exit(status: ExitStatus) -> ExitCode {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return ExitCode::from(128 + signal as u8);
    }
    ExitCode::from(status.code().unwrap_or(1) as u8)
}

/// Optimizes a code object in place, and prints a line for each thing that it leaves. `tools` is the
/// folder of the linker, whose LLVM knows the chip.
fn optimize(path: &Path, tools: &Path) -> Result<Exit, Problem> {
    let flags = Flags::from_environment().map_err(Problem::new)?;
    let mut reader = flags.input.reader()?;
    if ["llvm-mc", "llvm-objdump"].iter().all(|name| tools.join(name).is_file()) {
        reader.toolchain.llvm_mc.get_or_insert_with(|| tools.join("llvm-mc"));
    }
    let bytes = fs::read(path).map_err(Problem::new)?;
    let chip = object::chip(&bytes).map_err(Problem::new)?;
    if let Some(wanted) = &reader.options.mcpu
        && !chip.as_ref().is_ok_and(|chip| chip.split(':').next() == wanted.split(':').next())
    {
        return Ok(Exit::Done);
    }
    let chip = chip.map_err(|why| Problem::new(why.split(';').next().unwrap_or_default()))?;
    flags.jobs.install(|| {
        let driver = Driver::new(flags.run.settings()?);
        let done =
            reader.open(bytes, None).and_then(|file| Run::new(&reader, &driver).optimize(file, &|_| {}));
        let done = done.map_err(|error| Problem::new(format!("{chip}: {}", error.diagnostic)))?;
        output::write(path, &done.bytes)?;
        let notes = done
            .warnings
            .iter()
            .map(|found| format!("{chip}: {}\n", found.diagnostic.message.replace('\n', " ")));
        output::print(notes.collect::<String>()).map(|()| Exit::Done)
    })
}
