//! One named rule of a rule file.

use super::rewrite::{Misfit, Rewrite};
use super::sexp::{Expr, Position};
use super::targets::{Targets, every_target};
use super::transform::Transform;
use crate::diagnostic::Diagnostic;
use crate::isa::{Op, Target};

/// How a `fuse` rule joins two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fusion {
    Vopd,
    Vopd3,
    /// VOPD3, with the halves' one literal moved into an SGPR.
    Vopd3Literal,
    /// VOPD, with one literal moved into an SGPR or a select's mask into VCC.
    VopdMove,
    /// One packed 32-bit instruction.
    Packed,
    /// X widens a 16-bit float, and Y, which reads its result, becomes a `v_fma_mix_f32`.
    Mix,
    /// X extracts a byte or a half, and Y, which reads its result, reads that in place.
    Sdwa,
    /// X is a DPP move, and Y, which reads its result, takes over its lane routing.
    Dpp,
}

/// One `LEFT => RIGHT` of a rule, with its templates filled in.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub left: Expr,
    pub right: Expr,
    pub guards: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Rewrite(Vec<Case>),
    /// The operations that X and Y may be; `None` takes any.
    Fuse {
        halves: [Option<Vec<Op>>; 2],
        fusion: Fusion,
    },
    Transform(Transform),
}

/// A rewrite rule, a `fuse` rule, or the name of a built-in transformation.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) name: String,
    pub(super) file: String,
    pub(super) at: Position,
    pub(super) text: String,
    pub(super) targets: Targets,
    pub(super) reason: String,
    pub(super) shipped: bool,
    pub(super) body: Body,
}

impl Rule {
    /// The name that reports and [`RuleSet::disable`](super::RuleSet::disable) use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its file, such as `forms.rules`.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its line in that file.
    pub fn line(&self) -> u32 {
        self.at.line
    }

    /// Its `targets` option, or `all`.
    pub fn targets(&self) -> String {
        self.targets.text()
    }

    /// Its `why` option; empty without one.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The rule as its file has it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is built in.
    pub fn is_shipped(&self) -> bool {
        self.shipped
    }

    /// Whether it is a `fuse` rule, which states no equality.
    #[cfg(test)]
    pub fn is_fuse(&self) -> bool {
        matches!(self.body, Body::Fuse { .. })
    }

    /// Whether it states that two terms are equal, as `fuse` and `transform` rules do not.
    pub(crate) fn is_equality(&self) -> bool {
        matches!(self.body, Body::Rewrite(_))
    }

    /// Whether it only names a built-in transformation.
    #[cfg(test)]
    pub(crate) fn is_transform(&self) -> bool {
        matches!(self.body, Body::Transform(_))
    }

    fn cases(&self) -> &[Case] {
        match &self.body {
            Body::Rewrite(cases) => cases,
            Body::Fuse { .. } | Body::Transform(_) => &[],
        }
    }

    /// Its cases that apply on `target`.
    pub(crate) fn rewrites(&self, target: Target) -> impl Iterator<Item = Rewrite> {
        let cases = if self.targets.allows(target) { self.cases() } else { &[] };
        cases.iter().filter_map(move |case| Rewrite::new(case, target).ok())
    }

    /// Whether its `targets` allow this one, which also has the operations of one of its cases.
    pub(crate) fn applies_to(&self, target: Target) -> bool {
        self.targets.allows(target) && (!self.is_equality() || self.rewrites(target).next().is_some())
    }

    /// Each case must apply somewhere. Elsewhere it may lack an operation, or fit only the other wave size.
    pub(super) fn validate(&self) -> Result<(), Diagnostic> {
        let targets: Vec<_> = every_target().filter(|&target| self.targets.allows(target)).collect();
        if targets.is_empty() {
            return Err(self.at.error("no chip fits this rule's `targets`"));
        }
        for case in self.cases() {
            let results = targets.iter().map(|&target| Rewrite::new(case, target).err());
            let Some(misfits) = results.collect::<Option<Vec<_>>>() else { continue };
            // A mistake explains more than an operation that some chip lacks.
            let mistake = misfits.iter().find(|misfit| matches!(misfit, Misfit::Mistake(_)));
            let (Misfit::Mistake(error) | Misfit::Absent(error)) = mistake.unwrap_or(&misfits[0]);
            return Err(error.clone());
        }
        Ok(())
    }
}
