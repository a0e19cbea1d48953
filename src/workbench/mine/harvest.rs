//! Cuts a function into every fragment of a few connected instructions.

use egg::Id;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::catalog::{Catalog, Role};
use super::dataflow::Dataflow;
use super::term::{Fragment, Input, Kind, Term};
use crate::asm::Function;
use crate::cfg::{Cfg, Liveness, Masks};
use crate::pipeline::Settings;
use crate::rules::{Engine, Facts, Head, Output};

const MOST_INSTRUCTIONS: usize = 4;
/// Two instructions cannot read more.
const MOST_INPUTS: usize = 5;
/// A rule's left side may have no more operations, and a shared one counts each time.
const MOST_OPERATIONS: usize = 16;

/// How often each fragment occurs, weighted by loop depth.
pub type Weights = IndexMap<Fragment, u64, FxBuildHasher>;

/// The instructions of a fragment, by their places in the block, last first.
type Cut = SmallVec<[usize; MOST_INSTRUCTIONS]>;

pub fn harvest(function: &Function, catalog: &Catalog, engine: &Engine, settings: &Settings) -> Weights {
    let cfg = Cfg::new(function);
    let masks = Masks::new(function, &cfg, settings.whole_quads);
    let liveness = Liveness::new(function, &cfg, &masks);
    let mut weights = Weights::default();
    for (id, block) in function.blocks.iter_enumerated() {
        let live_out = liveness.at_exit(function, &cfg, &masks, id);
        let flow = Dataflow::new(catalog, engine, &block.insts, live_out.active());
        for (root, inst) in flow.insts.iter().enumerate() {
            // A rule replaces one result.
            let [value] = inst.needed[..] else { continue };
            for fragment in cuts(&flow, root).iter().filter_map(|cut| fragment(&flow, cut, value)) {
                let weight = weights.entry(fragment).or_default();
                *weight = weight.saturating_add(settings.cost.loop_weight(cfg.depth[id]));
            }
        }
    }
    weights
}

fn cuts(flow: &Dataflow, root: usize) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = vec![smallvec![root]];
    let mut next = 0;
    while let Some(cut) = cuts.get(next).filter(|cut| cut.len() < MOST_INSTRUCTIONS).cloned() {
        for maker in cut.iter().flat_map(|&at| &flow.insts[at].args).flat_map(|&arg| makers(flow, arg)) {
            let mut larger = cut.clone();
            larger.push(maker);
            larger.sort_unstable_by(|a, b| b.cmp(a));
            if maker < root && !cut.contains(&maker) && !cuts.contains(&larger) {
                cuts.push(larger);
            }
        }
        next += 1;
    }
    cuts
}

/// The instruction that gives a value, or those that give its halves.
fn makers(flow: &Dataflow, value: Id) -> SmallVec<[usize; 2]> {
    match flow.makers.get(&value) {
        _ if Facts::wide_constant(&flow.graph, value).is_some() => smallvec![],
        Some((_, Some(maker))) => smallvec![*maker],
        Some((node, None)) if node.head == Head::Pair => {
            node.args.iter().flat_map(|&half| makers(flow, half)).collect()
        }
        _ => smallvec![],
    }
}

fn fragment(flow: &Dataflow, cut: &Cut, value: Id) -> Option<Fragment> {
    let mut dying: Cut = smallvec![cut[0]];
    for &at in &cut[1..] {
        let inst = &flow.insts[at];
        if !inst.is_live_out && inst.readers.iter().all(|reader| dying.contains(reader)) {
            dying.push(at);
        }
    }
    let (node, _) = flow.makers.get(&value).filter(|(_, maker)| *maker == Some(cut[0]))?;
    let kinds =
        if flow.masks.contains(&value) { &[Kind::Mask][..] } else { &[Kind::Word, Kind::Wide, Kind::Scc] };
    let kind = *kinds.iter().find(|&&kind| flow.catalog.find(node.head, kind, Kind::Word).is_some())?;
    let (inputs, kept, seen) = Default::default();
    let mut builder = Builder { flow, cut, dying: &dying, inputs, kept, seen, operations: 0 };
    let term = builder.term(value, kind)?;
    let Builder { inputs, kept, seen, .. } = builder;
    let price = dying.iter().map(|&at| flow.insts[at].price).sum();
    (seen.len() == cut.len()).then(|| Fragment { term, inputs: inputs.into_values().collect(), kept, price })
}

struct Builder<'a> {
    flow: &'a Dataflow<'a>,
    cut: &'a Cut,
    dying: &'a Cut,
    inputs: IndexMap<Id, Input, FxBuildHasher>,
    kept: Vec<Term>,
    /// The instructions that are in the term so far.
    seen: Cut,
    operations: usize,
}

impl Builder<'_> {
    fn term(&mut self, value: Id, kind: Kind) -> Option<Term> {
        let (flow, catalog) = (self.flow, self.flow.catalog);
        if let Some(bits) = Facts::wide_constant(&flow.graph, value) {
            let is_lanewise =
                kind != Kind::Mask || bits == 0 || bits == kind.sort(catalog.target.wave).ones();
            return is_lanewise.then_some(Term::Number(bits & kind.ones(), kind));
        }
        let Some((node, maker)) = flow.makers.get(&value).filter(|_| self.is_inside(value, kind)) else {
            return self.input(value, kind);
        };
        let op = self.operation(value, kind)?;
        self.operations += 1;
        if self.operations > MOST_OPERATIONS {
            return None;
        }
        let args = node.args.iter().zip(&catalog[op].args).map(|(&arg, &kind)| self.term(arg, kind));
        let term = Term::Apply(op, args.collect::<Option<_>>()?);
        self.seen.extend(maker.filter(|maker| !self.seen.contains(maker)));
        let stays = makers(flow, value).iter().all(|maker| !self.dying.contains(maker));
        if stays && !self.kept.contains(&term) {
            self.kept.push(term.clone());
        }
        Some(term)
    }

    /// Whether the term goes on below this value.
    fn is_inside(&self, value: Id, kind: Kind) -> bool {
        let is_constant = |&half: &Id| Facts::constant(&self.flow.graph, half).is_some();
        let is_extension = |(node, _): &(crate::rules::Node, _)| {
            kind == Kind::Wide && node.head == Head::Pair && node.args.iter().any(is_constant)
        };
        makers(self.flow, value).iter().any(|maker| self.cut.contains(maker))
            || self.flow.makers.get(&value).is_some_and(is_extension)
    }

    /// `None` where a mask is read as a number, or a number as a mask: one lane cannot show that.
    fn operation(&self, value: Id, kind: Kind) -> Option<super::catalog::OpId> {
        let (flow, catalog) = (self.flow, self.flow.catalog);
        let (node, maker) = &flow.makers[&value];
        let maker_of = |value| flow.makers.get(value).and_then(|(_, maker)| *maker);
        if kind != Kind::Mask && flow.masks.contains(&value) {
            return None;
        }
        if node.head == catalog[catalog.active_bits].head && maker_of(&node.args[1]) == *maker {
            return Some(catalog.active_bits);
        }
        let is_wide = |(first, _): &(crate::rules::Node, _)| {
            let op = catalog.find(first.head, Kind::Wide, Kind::Wide);
            matches!(first.head, Head::Op(_, Output::Value))
                && op.is_some_and(|op| catalog[op].role == Role::Scalar)
        };
        let first = if flow.makers.get(&node.args[0]).is_some_and(is_wide) { Kind::Wide } else { Kind::Word };
        catalog.find(node.head, kind, first)
    }

    fn input(&mut self, value: Id, kind: Kind) -> Option<Term> {
        let flow = self.flow;
        let input = Input {
            kind,
            is_scalar: kind == Kind::Mask || flow.scalars.contains(&value),
            is_exec: kind == Kind::Mask && flow.execs.contains(&value),
            zeros: if kind == Kind::Word { Facts::known(&flow.graph, value).zeros as u32 } else { 0 },
        };
        let (at, earlier) = self.inputs.insert_full(value, input);
        (at < MOST_INPUTS && earlier.is_none_or(|earlier| earlier.kind == kind)).then_some(Term::Input(at))
    }
}
