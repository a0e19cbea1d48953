//! The `(targets ...)` option of a rule.

use super::sexp::Expr;
use crate::diagnostic::Diagnostic;
use crate::isa::{Family, Target, Wave};

/// Each family's name in rules, and one of its chips.
const FAMILIES: [(&str, &str, Family); 11] = [
    ("gfx900", "gfx900", Family::Gfx900),
    ("gfx908", "gfx908", Family::Gfx908),
    ("gfx90a", "gfx90a", Family::Gfx90a),
    ("gfx942", "gfx942", Family::Gfx942),
    ("gfx950", "gfx950", Family::Gfx950),
    ("gfx101x", "gfx1010", Family::Gfx101x),
    ("gfx103x", "gfx1030", Family::Gfx103x),
    ("gfx110x", "gfx1100", Family::Gfx110x),
    ("gfx115x", "gfx1150", Family::Gfx115x),
    ("gfx120x", "gfx1200", Family::Gfx120x),
    ("gfx125x", "gfx1250", Family::Gfx125x),
];

/// One target for each family and wave size: all that a rule can tell apart.
pub fn every_target() -> impl Iterator<Item = Target> {
    let chips = FAMILIES.iter().flat_map(|(_, chip, _)| [(chip, Wave::W32), (chip, Wave::W64)]);
    chips.filter_map(|(chip, wave)| Target::parse(chip, Some(wave)).ok())
}

/// Where a rule may apply. Naming no family allows all, and so does naming no wave size.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    families: Vec<Family>,
    waves: Vec<Wave>,
    words: Vec<String>,
}

impl Targets {
    pub fn add(&mut self, word: &Expr) -> Result<(), Diagnostic> {
        let name = word.atom().unwrap_or_default();
        self.words.push(name.to_owned());
        match name {
            "wave32" => self.waves.push(Wave::W32),
            "wave64" => self.waves.push(Wave::W64),
            _ => {
                let (first, last) = span(name.strip_suffix('+').unwrap_or(name)).ok_or_else(|| {
                    let families = FAMILIES.map(|(name, ..)| name).join(", ");
                    word.error(format!(
                        "unknown target `{name}`; expected gfx9 to gfx12 or one of {families} \
                         (with `+` for later ones too), wave32 or wave64"
                    ))
                })?;
                let chosen = |family: &Family| first <= *family && (*family <= last || name.ends_with('+'));
                self.families.extend(FAMILIES.iter().map(|&(.., family)| family).filter(chosen));
            }
        }
        Ok(())
    }

    pub fn allows(&self, target: Target) -> bool {
        (self.families.is_empty() || self.families.contains(&target.family))
            && (self.waves.is_empty() || self.waves.contains(&target.wave))
    }

    pub fn text(&self) -> String {
        if self.words.is_empty() { "all".to_owned() } else { self.words.join(" ") }
    }
}

/// The first and last family of a generation or a family. A chip stands for its family.
fn span(name: &str) -> Option<(Family, Family)> {
    Some(match name {
        "gfx9" => (Family::Gfx900, Family::Gfx950),
        "gfx10" => (Family::Gfx101x, Family::Gfx103x),
        "gfx11" => (Family::Gfx110x, Family::Gfx115x),
        "gfx12" => (Family::Gfx120x, Family::Gfx125x),
        _ => {
            let listed = FAMILIES.iter().find(|family| family.0 == name).map(|family| family.2);
            let family = listed.or_else(|| Some(Target::parse(name, None).ok()?.family))?;
            (family, family)
        }
    })
}
