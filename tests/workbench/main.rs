//! The commands, as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod batch;
mod costs;
mod explain;
mod mine;
mod page;
mod reports;
mod rules;
mod safety;
mod timings;
mod tutorials;
mod usage;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use common::Finished;
use serde_json::Value;

/// Two instructions that pair as they are.
const PAIRABLE: &str = "v_mul_f32 v0, v4, v9\nv_add_f32 v1, v5, v6\n";
/// What a bare fragment needs on the command line.
const GFX1100: &str = "--mcpu gfx1100 --wave 32";

/// A temporary working folder.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// With a few files of the project's corpus below `in`.
    fn with_corpus() -> Desk {
        let desk = Desk::new();
        for name in ["gfx1100/nbody.s", "gfx1100/foliage.s", "gfx1200/stencil.s", "gfx1010/wave_reduce.s"] {
            desk.write(&format!("in/{name}"), fs::read(common::repo("corpus").join(name)).unwrap());
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Copies in one of the stored files of format 1, which every later release must still read.
    fn sample(&self, name: &str) -> &Desk {
        self.write(name, fs::read(common::repo("tests/workbench/samples").join(name)).unwrap())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// wavesat with `arguments`, split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = common::wavesat();
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Finished {
        common::run(&mut self.command(arguments))
    }

    /// Runs a shell script here, with wavesat on its path.
    fn shell(&self, script: &str) -> Finished {
        let program = PathBuf::from(common::wavesat().get_program());
        let search = std::env::var_os("PATH").unwrap_or_default();
        let folders = program.parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&search));
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).env("PATH", std::env::join_paths(folders).unwrap());
        common::run(shell.current_dir(self.0.path()))
    }

    /// Checks the exit status of a run that must fail, and that its messages hold `message`.
    #[track_caller]
    fn refuses(&self, arguments: &str, code: i32, message: &str) {
        let finished = self.run(arguments);
        assert_eq!(finished.code, Some(code), "{arguments}: {}", finished.stderr);
        assert_has(&finished.stderr, message);
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// The words of the first line that starts with `start`, after it.
#[track_caller]
fn row<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let rest = text.lines().find_map(|line| line.strip_prefix(start).filter(|rest| rest.starts_with(' ')));
    rest.unwrap_or_else(|| panic!("no row `{start}` in:\n{text}")).split_whitespace().collect()
}
