//! `wavesat check`.

use std::path::{Path, PathBuf};

use super::input::{Input, InputArgs};
use super::options::{AssumeArgs, RuleArgs};
use super::problem::{Problem, guarded, name, tell};
use super::{Exit, output};
use crate::check::{Finding, Mismatch, Verdict, compare};
use crate::diagnostic::Diagnostic;
use crate::report::{counted, lowered, printable};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The original file
    before: PathBuf,
    /// The file that should compute the same
    after: PathBuf,
    #[command(flatten)]
    assume: AssumeArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn check(args: &CheckArgs) -> Result<Exit, Problem> {
    if [&args.before, &args.after].iter().all(|path| *path == Path::new("-")) {
        return Err(Problem::usage("only one of the files can be stdin"));
    }
    let rules = args.rules.vetted()?;
    let before = load(&args.before, &args.input)?;
    let after = load(&args.after, &args.input)?;
    let compared = || compare(before.module(), after.module(), &rules, args.assume.whole_quads());
    let findings = guarded(&args.after, || compared().map_err(|error| before.problem(error)))?;
    let (mut different, mut not_shown) = (0, 0);
    for Finding { name, verdict } in &findings {
        let (count, answer, mismatch) = match verdict {
            Verdict::Equivalent => continue,
            Verdict::Different(mismatch) => (&mut different, "different", mismatch),
            Verdict::NotShown(mismatch) => (&mut not_shown, "not shown", mismatch),
        };
        *count += 1;
        let subject = if name.is_empty() { String::new() } else { format!(" in `{name}`") };
        tell(described(&format!("{answer}{subject}"), mismatch, &before, &after));
    }
    let functions = counted(before.functions().len() as u64, "function");
    output::print(match (different, not_shown) {
        (0, 0) => format!("equivalent: {functions}\n"),
        (0, _) => format!("not shown: {} in {functions}\n", counted(not_shown, "finding")),
        _ => format!("different: {} in {functions}\n", counted(different + not_shown, "finding")),
    })?;
    Ok(Exit::unless(different + not_shown > 0))
}

/// Reads a file, and refuses it here, by its name, if its pseudo-ops do not lower.
fn load(path: &Path, args: &InputArgs) -> Result<Input, Problem> {
    let input = Input::load(path, args)?;
    input.warnings().iter().for_each(|found| tell(input.warning(found)));
    let refusal = input.functions().iter().find_map(|function| lowered(function).err());
    refusal.map(|error| input.problem(error)).map_or(Ok(input), Err)
}

/// The cause, then the line on each side.
fn described(answer: &str, mismatch: &Mismatch, before: &Input, after: &Input) -> String {
    let sides = [("before", before, mismatch.before_line), ("after", after, mismatch.after_line)];
    let (_, input, line) = if mismatch.after_line == 0 { sides[0] } else { sides[1] };
    let mut text =
        input.problem(Diagnostic::on_line(line, format!("{answer}: {}", mismatch.what))).headline();
    for (side, input, line) in sides {
        if let Some(code) = line.checked_sub(1).and_then(|at| input.module().text().lines().nth(at as usize))
        {
            let located = input.locate(Diagnostic::on_line(line, ""));
            let file = name(located.included.as_deref().unwrap_or(&input.path));
            let place = match located.diagnostic.line {
                0 => file,
                line => format!("{file}:{line}"),
            };
            text += &format!("  {side:6} {place}: {}\n", printable(code.replace('\t', " ").trim()));
        }
    }
    text
}
