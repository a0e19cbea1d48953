//! Reads a rule file into rules. What depends on the target waits for [`super::rewrite`].

use super::rule::{Body, Case, Fusion, Rule};
use super::sexp::{self, Expr};
use super::targets::Targets;
use super::transform::Transform;
use crate::diagnostic::Diagnostic;
use crate::isa::Op;

/// The newest version of the format. A file that states none has version 1.
const VERSION: i128 = 1;

pub fn rules(file: &str, text: &str, shipped: bool) -> Result<Vec<Rule>, Diagnostic> {
    let mut rules = Vec::new();
    for (index, form) in sexp::read(text)?.iter().enumerate() {
        match form.call() {
            Some(("version", _)) if index > 0 => return Err(form.error("`(version N)` must come first")),
            Some(("version", args)) => check_version(form, args)?,
            Some((kind @ ("rule" | "fuse" | "transform"), [name, items @ ..]))
                if shipped || kind != "transform" =>
            {
                let Options { targets, reason, rest } = Options::take(items)?;
                rules.push(Rule {
                    name: rule_name(name)?,
                    file: file.to_owned(),
                    at: name.at,
                    text: text[form.span.clone()].to_owned(),
                    body: match kind {
                        "rule" => cases(form, &rest)?,
                        "fuse" => fuse(form, &rest)?,
                        _ => transform(name)?,
                    },
                    targets,
                    reason,
                    shipped,
                });
            }
            _ => return Err(form.error("expected `(rule NAME LEFT => RIGHT)` or `(fuse NAME X Y => HOW)`")),
        }
    }
    Ok(rules)
}

fn check_version(form: &Expr, args: &[Expr]) -> Result<(), Diagnostic> {
    let [number] = args else { return Err(form.error("expected `(version N)`")) };
    match number.atom().and_then(sexp::integer) {
        Some(1..=VERSION) => Ok(()),
        Some(version @ 1..) => Err(number.error(format!(
            "this file has version {version}, but this wavesat reads up to {VERSION}; use a newer one"
        ))),
        _ => Err(number.error("a version is a number from 1 up")),
    }
}

fn rule_name(name: &Expr) -> Result<String, Diagnostic> {
    let fits = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let text = name.atom().filter(|text| !text.is_empty() && text.chars().all(fits));
    text.map(str::to_owned)
        .ok_or_else(|| name.error("expected the rule's name: letters, digits, `-`, `_` or `.`"))
}

/// The options that both kinds of rule take.
#[derive(Default)]
struct Options {
    targets: Targets,
    reason: String,
    rest: Vec<Expr>,
}

impl Options {
    fn take(items: &[Expr]) -> Result<Options, Diagnostic> {
        let mut options = Options::default();
        for item in items {
            match item.call() {
                Some(("targets", [])) => return Err(item.error("`targets` needs at least one name")),
                Some(("targets", words)) => words.iter().try_for_each(|word| options.targets.add(word))?,
                Some(("why", [reason])) if reason.atom().is_some() => {
                    let words: Vec<_> = reason.atom().unwrap_or_default().split_whitespace().collect();
                    options.reason = words.join(" ").replace("\\\"", "\"");
                }
                Some(("why", _)) => return Err(item.error("expected `(why \"one line of reason\")`")),
                _ => options.rest.push(item.clone()),
            }
        }
        Ok(options)
    }
}

fn cases(form: &Expr, items: &[Expr]) -> Result<Body, Diagnostic> {
    let mut cases = Vec::new();
    for copy in sexp::expand(items)? {
        let (guards, sides): (Vec<_>, Vec<_>) =
            copy.into_iter().partition(|item| matches!(item.call(), Some(("if", _))));
        let guards: Vec<_> = guards.iter().flat_map(|list| &list.items()[1..]).cloned().collect();
        let case = |left: &Expr, right: &Expr| Case {
            left: left.clone(),
            right: right.clone(),
            guards: guards.clone(),
        };
        for clause in sides.chunks(3) {
            match clause {
                [left, arrow, right] if arrow.atom() == Some("=>") => cases.push(case(left, right)),
                [left, arrow, right] if arrow.atom() == Some("<=>") => {
                    cases.extend([case(left, right), case(right, left)]);
                }
                _ => {
                    let expected = "expected `LEFT => RIGHT`, or an option: `if`, `for`, `targets` or `why`";
                    return Err(clause[0].error(expected));
                }
            }
        }
    }
    if cases.is_empty() {
        return Err(form.error("this rule needs `LEFT => RIGHT`"));
    }
    Ok(Body::Rewrite(cases))
}

fn transform(name: &Expr) -> Result<Body, Diagnostic> {
    let known = name.atom().and_then(Transform::named);
    known.map(Body::Transform).ok_or_else(|| name.error("no transformation has this name"))
}

fn fuse(form: &Expr, items: &[Expr]) -> Result<Body, Diagnostic> {
    let (x, y, how) = match items {
        [x, y, arrow, how] if arrow.atom() == Some("=>") => (x, y, how),
        _ => {
            return Err(
                form.error("expected `(fuse NAME X Y => HOW)`, with only `targets` and `why` after it")
            );
        }
    };
    let fusion = match how.atom() {
        Some("vopd") => Fusion::Vopd,
        Some("vopd3") => Fusion::Vopd3,
        Some("vopd3-literal") => Fusion::Vopd3Literal,
        Some("vopd-move") => Fusion::VopdMove,
        Some("packed") => Fusion::Packed,
        Some("dpp") => Fusion::Dpp,
        Some("mix") => Fusion::Mix,
        Some("sdwa") => Fusion::Sdwa,
        _ => {
            let ways = "`vopd`, `vopd3`, `vopd3-literal`, `vopd-move`, `packed`, `dpp`, `mix` or `sdwa`";
            return Err(how.error(format!("expected {ways}")));
        }
    };
    Ok(Body::Fuse { halves: [half(x)?, half(y)?], fusion })
}

/// The operations that one root of a `fuse` rule lists; `None` for a variable, which takes any.
fn half(root: &Expr) -> Result<Option<Vec<Op>>, Diagnostic> {
    if root.atom().is_some_and(|name| name.starts_with('?')) {
        return Ok(None);
    }
    let op = |item: &Expr| {
        item.atom().and_then(Op::named).ok_or_else(|| item.error("expected the name of an operation"))
    };
    root.items().iter().map(op).collect::<Result<_, _>>().map(Some)
}
