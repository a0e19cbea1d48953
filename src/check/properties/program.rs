//! Whole programs as trees, and the proptest strategy that grows and shrinks them.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::snippets::{COMMON, EFFECTS, LOADS, MASKS, SCALAR, VECTOR};
use crate::isa::Wave;

/// Decides the choices within one statement.
pub type Dice = u64;

#[derive(Clone, Debug)]
pub enum Statement {
    Snippet(&'static str, Dice),
    /// A recent snippet with the same sources, and new destinations.
    Again(Dice),
    /// A load, what runs while it is in flight, and its wait.
    Load([&'static str; 2], Dice, Vec<Statement>),
    Region(Region, Dice, Vec<Statement>),
    IfElse {
        uniform: bool,
        dice: Dice,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Region {
    DivergentIf,
    UniformIf,
    DivergentLoop,
    UniformLoop,
    WholeQuads,
    WholeWave,
    /// Back to a mask that was saved further out, as for a store in a WQM shader.
    Exact,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Code that falls off its end, with some registers live.
    Fragment,
    Kernel,
    Callable,
}

#[derive(Clone)]
pub struct Program {
    pub mcpu: &'static str,
    pub wave: Wave,
    pub shape: Shape,
    /// No branch splits a quad, so `--assume whole-quads` holds.
    pub whole_quads: bool,
    /// How many VGPRs the statements share. With few, values stay live in inactive lanes.
    pub vgprs: u16,
    pub dice: Dice,
    pub body: Vec<Statement>,
}

/// Shows the assembly, so that a shrunk failure is ready to run.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let assume = if self.whole_quads { " --assume whole-quads" } else { "" };
        write!(f, "\n; --mcpu {} --wave {}{assume}\n{}", self.mcpu, self.wave.lanes(), self.text())
    }
}

pub const CHIPS: &[(&str, Wave)] = &[
    ("gfx1100", Wave::W32),
    ("gfx1100", Wave::W32),
    ("gfx1151", Wave::W32),
    ("gfx1200", Wave::W32),
    ("gfx1200", Wave::W32),
    ("gfx1250", Wave::W32),
    ("gfx1250", Wave::W32),
    ("gfx1010", Wave::W32),
    ("gfx1100", Wave::W64),
    ("gfx1200", Wave::W64),
    ("gfx1030", Wave::W64),
    ("gfx942", Wave::W64),
    ("gfx900", Wave::W64),
];

fn dice() -> impl Strategy<Value = Dice> {
    any::<Dice>().no_shrink()
}

fn statement() -> impl Strategy<Value = Statement> {
    let snippet = |from: &'static [&'static str]| {
        (select(from).no_shrink(), dice()).prop_map(|(text, dice)| Statement::Snippet(text, dice))
    };
    let leaf = prop_oneof![
        12 => snippet(COMMON),
        6 => snippet(VECTOR),
        4 => snippet(SCALAR),
        2 => snippet(MASKS),
        2 => snippet(EFFECTS),
        3 => dice().prop_map(Statement::Again),
    ]
    .boxed();
    (0..4).fold(leaf.clone(), |inner, _| {
        use Region::*;
        const REGIONS: &[Region] = &[
            DivergentIf, DivergentIf, DivergentIf, UniformIf, DivergentLoop, UniformLoop, WholeQuads, WholeQuads,
            WholeWave, WholeWave, Exact, Empty,
        ];
        let body = || vec(inner.clone(), 0..7);
        prop_oneof![
            28 => leaf.clone(),
            5 => (select(REGIONS).no_shrink(), dice(), body())
                .prop_map(|(region, dice, body)| Statement::Region(region, dice, body)),
            2 => (select(LOADS), dice(), body()).prop_map(|(load, dice, body)| Statement::Load(load, dice, body)),
            2 => (prop::bool::weighted(0.3), dice(), body(), body())
                .prop_map(|(uniform, dice, then, otherwise)| Statement::IfElse { uniform, dice, then, otherwise }),
        ]
        .boxed()
    })
}

pub fn programs() -> impl Strategy<Value = Program> {
    let shape =
        select(&[Shape::Fragment, Shape::Fragment, Shape::Kernel, Shape::Kernel, Shape::Callable][..]);
    let setting = (select(CHIPS), shape, prop::bool::weighted(0.15), select(&[4, 8, 8, 16][..]), dice());
    (setting.no_shrink(), vec(statement(), 1..24)).prop_map(
        |(((mcpu, wave), shape, whole_quads, vgprs, dice), body)| Program {
            mcpu,
            wave,
            shape,
            whole_quads,
            vgprs,
            dice,
            body,
        },
    )
}
