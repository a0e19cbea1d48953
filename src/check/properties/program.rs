//! Whole programs as trees, and the proptest strategy that grows and shrinks them.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::snippets::{ALL, COMMON, EFFECTS, IDIOMS, LOADS, MASKS, SCALAR, VECTOR};
use crate::isa::Wave;

/// Decides the choices within one statement.
pub type Dice = u64;

/// How many places unstructured jumps may go to.
pub const TARGETS: u8 = 2;

#[derive(Clone, Debug)]
pub enum Statement {
    Snippet(&'static str, Dice),
    /// One of [`Program::favourites`].
    Favourite(Dice),
    /// An earlier snippet with the same sources, and perhaps new destinations.
    Again(Dice),
    /// A place for [`Statement::Jump`] to go, whatever the nesting.
    Target(u8),
    Jump(u8, Dice),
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
    /// Between `wavesat: off` and `on`.
    Frozen,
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
    pub sgprs: u16,
    /// A few snippets that recur, so that rare instructions meet each other.
    pub favourites: Vec<&'static str>,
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

const REGIONS: &[Region] = {
    use Region::*;
    &[
        DivergentIf,
        DivergentIf,
        DivergentIf,
        UniformIf,
        DivergentLoop,
        UniformLoop,
        WholeQuads,
        WholeQuads,
        WholeWave,
        WholeWave,
        Exact,
        Empty,
        Frozen,
    ]
};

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
        3 => snippet(IDIOMS),
        4 => snippet(SCALAR),
        2 => snippet(MASKS),
        2 => snippet(EFFECTS),
        16 => dice().prop_map(Statement::Favourite),
        6 => dice().prop_map(Statement::Again),
        1 => (0..TARGETS).prop_map(Statement::Target),
        1 => (0..TARGETS, dice()).prop_map(|(target, dice)| Statement::Jump(target, dice)),
    ]
    .boxed();
    (0..4).fold(leaf.clone(), |inner, _| {
        let body = || vec(inner.clone(), 0..7);
        prop_oneof![
            28 => leaf.clone(),
            5 => (select(REGIONS).no_shrink(), dice(), body())
                .prop_map(|(region, dice, body)| Statement::Region(region, dice, body)),
            2 => (select(LOADS), dice(), body())
                .prop_map(|(load, dice, body)| Statement::Load(load, dice, body)),
            2 => (prop::bool::weighted(0.3), dice(), body(), body())
                .prop_map(|(uniform, dice, then, otherwise)| {
                    Statement::IfElse { uniform, dice, then, otherwise }
                }),
        ]
        .boxed()
    })
}

pub fn programs() -> impl Strategy<Value = Program> {
    let shape =
        select(&[Shape::Fragment, Shape::Fragment, Shape::Kernel, Shape::Kernel, Shape::Callable][..]);
    let counts = (select(&[4, 8, 8, 16][..]), select(&[4, 12][..]));
    let favourites = vec(select(ALL).prop_flat_map(select), 1..6);
    let setting = (select(CHIPS), shape, prop::bool::weighted(0.15), counts, favourites, dice());
    (setting.no_shrink(), vec(statement(), 1..24)).prop_map(|(setting, body)| {
        let ((mcpu, wave), shape, whole_quads, (vgprs, sgprs), favourites, dice) = setting;
        Program { mcpu, wave, shape, whole_quads, vgprs, sgprs, favourites, dice, body }
    })
}
