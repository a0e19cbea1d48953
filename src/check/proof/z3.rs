//! Talks to the `z3` program over a pipe.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use rustc_hash::FxHashMap;

/// Z3's budget for one query. It counts steps, not seconds, so a verdict does not depend on the machine.
const RESOURCE_LIMIT: u32 = 5_000_000;

/// Why rules could not be proved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// There is no `z3` on the `PATH`.
    #[error("proofs need the `z3` program on the PATH; get it with `apt install z3` or from conda-forge")]
    MissingZ3,
    /// It could not be started, or stopped early.
    #[error("cannot talk to z3: {0}")]
    Io(#[from] io::Error),
    /// It said something unexpected.
    #[error("z3 answered `{0}`")]
    Answer(String),
}

#[derive(Clone)]
pub enum Answer {
    Unsatisfiable,
    /// With the values that were asked for.
    Satisfiable(Vec<u64>),
    Unknown,
}

pub struct Z3 {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// By script and wanted names. Claims that differ only in the chip's float behaviour ask the same.
    answers: FxHashMap<(String, Vec<String>), Answer>,
}

impl Z3 {
    pub fn start(program: &str) -> Result<Z3, ProofError> {
        let mut command = Command::new(program);
        command.args(["-smt2", "-in"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => ProofError::MissingZ3,
            _ => error.into(),
        })?;
        let input = child.stdin.take().expect("stdin is piped");
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Ok(Z3 { child, input, output, answers: FxHashMap::default() })
    }

    /// Checks the assertions of `script`, and evaluates `wanted` if they can all hold.
    pub fn solve(&mut self, script: &str, wanted: &[String]) -> Result<Answer, ProofError> {
        let question = (script.to_owned(), wanted.to_vec());
        if !self.answers.contains_key(&question) {
            let answer = self.check(script, wanted)?;
            self.answers.insert(question.clone(), answer);
        }
        Ok(self.answers[&question].clone())
    }

    /// Every value, in Z3's spelling, that `script` allows `name`; `None` if there may be more than `most`.
    pub fn all_values(
        &mut self,
        script: &str,
        name: &str,
        most: usize,
    ) -> Result<Option<Vec<String>>, ProofError> {
        let mut commands =
            format!("(reset)\n(set-option :rlimit {RESOURCE_LIMIT})\n(set-logic QF_BV)\n{script}");
        let mut values = Vec::new();
        while values.len() <= most {
            let answer = self.ask(&format!("{commands}(check-sat)"))?;
            match answer.as_str() {
                "sat" => {}
                "unsat" => return Ok(Some(values)),
                "unknown" => break,
                _ => return Err(ProofError::Answer(answer)),
            }
            let value = self.ask(&format!("(eval {name} :completion true)"))?;
            commands = format!("(assert (distinct {name} {value}))\n");
            values.push(value);
        }
        Ok(None)
    }

    fn check(&mut self, script: &str, wanted: &[String]) -> Result<Answer, ProofError> {
        let answer =
            self.ask(&format!("(reset)\n(set-option :rlimit {RESOURCE_LIMIT})\n{script}(check-sat)"))?;
        match answer.as_str() {
            "unsat" => Ok(Answer::Unsatisfiable),
            "unknown" => Ok(Answer::Unknown),
            "sat" => {
                wanted.iter().map(|name| self.value(name)).collect::<Result<_, _>>().map(Answer::Satisfiable)
            }
            _ => Err(ProofError::Answer(answer)),
        }
    }

    fn value(&mut self, name: &str) -> Result<u64, ProofError> {
        let answer = self.ask(&format!("(eval {name} :completion true)"))?;
        let value = answer.strip_prefix("#x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        value.ok_or(ProofError::Answer(answer))
    }

    /// Sends commands, of which only the last one answers.
    fn ask(&mut self, commands: &str) -> io::Result<String> {
        self.input.write_all(format!("{commands}\n").as_bytes())?;
        let mut line = String::new();
        if self.output.read_line(&mut line)? == 0 {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "it stopped without an answer"));
        }
        Ok(line.trim().to_owned())
    }
}

impl Drop for Z3 {
    fn drop(&mut self) {
        // These fail only if it is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
