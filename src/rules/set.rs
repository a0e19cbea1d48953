//! The rules in force for a run.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Rule, parse};
use crate::diagnostic::Diagnostic;

/// A rule's place in its [`RuleSet`].
pub type RuleId = u16;

macro_rules! embed {
    ($($name:literal),*) => {
        [$((concat!($name, ".rules"), include_str!(concat!("../../rewrites/", $name, ".rules")))),*]
    };
}

const SHIPPED_FILES: &[(&str, &str)] = &embed![
    "copies",
    "commute",
    "forms",
    "fuse",
    "masks",
    "inactive",
    "address",
    "arithmetic",
    "products",
    "bits",
    "bitop3",
    "select",
    "scalar",
    "control"
];

/// The shipped names that a user's rule cannot have. The list never grows, so that no new shipped rule makes a
/// user's file unreadable.
const RESERVED_NAMES: &str = include_str!("reserved_names.txt");

/// Validating these against every target's tables would slow each start, so a test does it.
static SHIPPED: LazyLock<RuleSet> = LazyLock::new(|| {
    let mut set = RuleSet::default();
    for (file, text) in SHIPPED_FILES {
        let added = parse::rules(file, text, true).and_then(|rules| set.append(file, rules));
        added.unwrap_or_else(|error| panic!("rewrites/{file}:{error}"));
    }
    set
});

/// The shipped rules and any that a user added, less those that are switched off. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    rules: Vec<Arc<Rule>>,
    enabled: Vec<bool>,
    files: Vec<String>,
}

impl RuleSet {
    /// The rules of `rewrites/`, which are built in.
    pub fn shipped() -> RuleSet {
        SHIPPED.clone()
    }

    /// Adds the rules in `text`, under the name `file`. This checks their form, not their truth.
    ///
    /// # Errors
    /// The first mistake in `text`. The set is then unchanged.
    pub fn add(&mut self, file: &str, text: &str) -> Result<(), Diagnostic> {
        let rules = parse::rules(file, text, false)?;
        rules.iter().try_for_each(Rule::validate)?;
        self.append(file, rules)
    }

    fn append(&mut self, file: &str, rules: Vec<Rule>) -> Result<(), Diagnostic> {
        let is_reserved = |name| RESERVED_NAMES.split_whitespace().any(|reserved| reserved == name);
        let is_shipping = rules.iter().all(Rule::is_shipped);
        let rivals =
            self.rules.iter().filter(|rule| is_shipping || !rule.is_shipped() || is_reserved(rule.name()));
        let mut names: rustc_hash::FxHashMap<_, _> = rivals.map(|rule| (rule.name(), &**rule)).collect();
        for (count, rule) in (self.rules.len() + 1..).zip(&rules) {
            if let Some(first) = names.insert(rule.name(), rule) {
                let (name, file, line) = (first.name(), first.file(), first.line());
                return Err(rule.at.error(format!("`{name}` already names the rule at {file}:{line}")));
            }
            if count > usize::from(RuleId::MAX) {
                return Err(rule.at.error(format!("there may be at most {} rules", RuleId::MAX)));
            }
        }
        self.rules.extend(rules.into_iter().map(Arc::new));
        self.enabled.resize(self.rules.len(), true);
        self.files.push(file.to_owned());
        Ok(())
    }

    /// Switches off the rule called `name`, and all rules of a file of that name, which may be given
    /// without its folder and extension. Every [`RuleId`] stays as it is.
    ///
    /// # Errors
    /// If no rule and no file has that name.
    pub fn disable(&mut self, name: &str) -> Result<(), String> {
        let names_file = |file: &str| {
            let path = Path::new(file);
            file == name || [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()))
        };
        let mut known = self.files.iter().any(|file| names_file(file));
        for (rule, enabled) in self.rules.iter().zip(&mut self.enabled) {
            if rule.name() == name || names_file(rule.file()) {
                (*enabled, known) = (false, true);
            }
        }
        if known {
            Ok(())
        } else {
            Err(format!("no rule or rule file is called `{name}`; see `wavesat rules list`"))
        }
    }

    pub(crate) fn switch_off(&mut self, id: RuleId) {
        self.enabled[usize::from(id)] = false;
    }

    /// The rules that are switched on, in the order of their files.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.all_rules().filter(|&(id, _)| self.is_enabled(id))
    }

    /// All rules, also those that are switched off.
    pub fn all_rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        (0..=RuleId::MAX).zip(self.rules.iter().map(Arc::as_ref))
    }

    /// Whether the rule with this id is switched on.
    pub fn is_enabled(&self, id: RuleId) -> bool {
        self.enabled.get(usize::from(id)) == Some(&true)
    }

    /// The rule with this id.
    ///
    /// # Panics
    /// If the id comes from a larger set.
    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[usize::from(id)]
    }

    /// The names of the rule files, shipped ones first.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }
}
