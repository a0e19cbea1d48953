//! Which functions `--only` and `--skip` choose.

use rustc_hash::FxHashSet;
use wildmatch::WildMatchPattern;

use crate::asm::Function;
use crate::diagnostic::Diagnostic;
use crate::names;
use crate::pipeline::Outcome;

/// `?` has no special meaning.
type Pattern = WildMatchPattern<'*', '\0'>;

/// Stands for a `*` that is part of a type.
const POINTER: char = '\u{2217}';

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// `None` where all may be changed.
    only: Option<Names>,
    skip: Names,
}

#[derive(Clone, Debug, Default)]
struct Names {
    exact: FxHashSet<String>,
    patterns: Vec<Pattern>,
}

impl Selection {
    /// Even an empty list excludes all others.
    pub fn only<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.only.get_or_insert_default().extend(names);
    }

    pub fn skip<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.skip.extend(names);
    }

    /// Why the function with this symbol is left out, if it is.
    pub fn reason(&self, symbol: &str) -> Option<&'static str> {
        if self.skip.has(symbol) {
            Some("--skip names it")
        } else if self.only.as_ref().is_some_and(|only| !only.has(symbol)) {
            Some("--only does not name it")
        } else {
            None
        }
    }

    /// Excludes the functions that are left out.
    pub fn apply(&self, functions: &mut [Function]) {
        for function in functions {
            if let Some(reason) = self.reason(&function.name) {
                function.exclude(reason);
            }
        }
    }

    /// Those about the functions that are not left out.
    pub fn warnings(&self, outcomes: &[Outcome]) -> impl Iterator<Item = Diagnostic> {
        outcomes
            .iter()
            .filter(|outcome| self.reason(&outcome.function.name).is_none())
            .flat_map(Outcome::warnings)
    }

    pub fn is_pattern(name: &str) -> bool {
        tidied(name).contains('*')
    }

    /// Whether a name or pattern, mangled or not, stands for a symbol.
    pub fn matcher(name: &str) -> impl Fn(&str) -> bool + Sync + use<> {
        let mut names = Names::default();
        names.extend([name]);
        move |symbol| names.has(symbol)
    }
}

impl Names {
    fn extend<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        for name in names {
            let name = tidied(names::without_descriptor_suffix(name));
            if name.contains('*') {
                self.patterns.push(Pattern::new(&name));
            } else {
                self.exact.insert(name);
            }
        }
    }

    fn has(&self, symbol: &str) -> bool {
        if self.exact.is_empty() && self.patterns.is_empty() {
            return false;
        }
        let spellings = [Some(symbol.to_owned()), names::demangled(symbol), names::without_signature(symbol)];
        spellings.into_iter().flatten().any(|spelling| {
            let spelling = spelling.replace(' ', "").replace('*', &POINTER.to_string());
            self.exact.contains(&spelling) || self.patterns.iter().any(|pattern| pattern.matches(&spelling))
        })
    }
}

/// Without blanks, on which demanglers differ, and with [`POINTER`] for each `*` that follows a type in
/// brackets.
fn tidied(name: &str) -> String {
    let (mut out, mut depth) = (String::new(), 0);
    for letter in name.chars().filter(|&letter| letter != ' ') {
        depth += i32::from("(<".contains(letter)) - i32::from(")>".contains(letter));
        let follows_type =
            out.ends_with(|last: char| last.is_alphanumeric() || ['_', '>', ')', POINTER].contains(&last));
        out.push(if letter == '*' && depth > 0 && follows_type { POINTER } else { letter });
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_has_several_names() {
        const SYMBOL: &str = "_ZN2ns5scaleIfEEvPT_i";
        let names = [
            SYMBOL,
            "_ZN2ns*",
            "void ns::scale<float>(float *, int)",
            "ns::scale<float>",
            "ns::scale<*>",
            "*scale*",
        ];
        for name in names.into_iter().chain([&*format!("{SYMBOL}.kd")]) {
            assert!(Selection::matcher(name)(SYMBOL), "{name}");
        }
        for name in
            ["scale", "void ns::scale<float>(float*)", "ns::scale<double>", "_ZN2n?5scaleIfEEvPT_i", ""]
        {
            assert!(!Selection::matcher(name)(SYMBOL), "{name}");
        }
    }
}
