//! Takes a three-operand instruction apart where both its steps can ride with instructions that stayed
//! single. Three slots then become two. The first step's result waits in the destination.

use index_vec::index_vec;
use smallvec::SmallVec;

use super::dag::NodeId;
use super::timeline::{Schedule, Step, Timeline};
use super::{Dag, Machine, Room};
use crate::asm::{Inst, Operand, Origin};
use crate::cost::Work;
use crate::extract::spelling::Note;
use crate::isa::vopd::{self, DualEncoding};
use crate::isa::{Encoding, Unit};
use crate::rules::{Fusion, Split};

/// How many steps away from the instruction its partners may stand.
const REACH: usize = 24;

struct Splitter<'a> {
    machine: &'a Machine<'a>,
    dag: &'a Dag,
    notes: &'a [Note],
    schedule: &'a Schedule,
    /// The cycle at which each step issues.
    starts: Vec<u32>,
}

/// Makes pairs of singles in `insts`, and takes out what they now compute.
pub fn split_for_pairs(
    machine: &Machine,
    dag: &Dag,
    room: &Room,
    schedule: &Schedule,
    notes: &[Note],
    insts: &mut [Option<Inst>],
) {
    let singles = schedule.singles().map(|id| dag.node(id));
    let mut wholes = singles.clone().filter_map(|node| insts[node.insts.start as usize].as_ref());
    let partners = singles.filter(|node| !node.forms.is_empty()).count();
    if partners < 2 || !wholes.any(|inst| splits(machine, inst).next().is_some()) {
        return;
    }
    let (mut timeline, mut starts) = (Timeline::new(machine, dag, room), Vec::new());
    let mut places = index_vec![0; dag.nodes.len()];
    for (at, step) in schedule.steps.iter().enumerate() {
        starts.push(timeline.issue(*step));
        step.nodes().into_iter().for_each(|id| places[id] = at);
    }
    let splitter = Splitter { machine, dag, notes, schedule, starts };
    // For each node: the first step and the first cycle that its predecessors allow.
    let mut earliest = index_vec![(0, 0); dag.nodes.len()];
    for (at, step) in schedule.steps.iter().enumerate() {
        for id in step.nodes() {
            let node = dag.node(id);
            let deadlines = node.succs.iter().map(|edge| (places[edge.to], edge.latency));
            let is_in_time = |step: usize| {
                let start = splitter.starts[step];
                deadlines
                    .clone()
                    .all(|(next, latency)| step < next && start + latency <= splitter.starts[next])
            };
            let (first_step, first_cycle) = earliest[id];
            let near = at.saturating_sub(REACH).max(first_step)..schedule.steps.len().min(at + REACH);
            let window = near.filter(|&step| splitter.starts[step] >= first_cycle && is_in_time(step));
            let last = matches!(step, Step::Single(_))
                .then(|| splitter.split(id, window, insts))
                .flatten()
                .unwrap_or(at);
            for edge in &node.succs {
                let (step, cycle) = &mut earliest[edge.to];
                (*step, *cycle) = ((last + 1).max(*step), (splitter.starts[last] + edge.latency).max(*cycle));
            }
        }
    }
}

fn splits<'a>(machine: &'a Machine, inst: &Inst) -> impl Iterator<Item = &'a Split> + use<'a> {
    let is_plain = inst.unit() == Unit::Valu
        && inst.operands.len() == 4
        && inst.dual.is_none()
        && inst.modifiers.is_none()
        && inst.form.encoding != Encoding::Dpp;
    let is_half = |op| vopd::Role::of(op).is_some_and(|role| role.places(machine.target).1.contains(&true));
    let all = is_plain.then(|| machine.engine.splits(inst.op())).into_iter().flatten();
    all.filter(move |split| is_half(split.inner) && is_half(split.outer))
}

impl Splitter<'_> {
    /// Splits the node between two steps of `window`, and returns the later.
    fn split(
        &self,
        id: NodeId,
        window: impl Iterator<Item = usize>,
        insts: &mut [Option<Inst>],
    ) -> Option<usize> {
        let (machine, node) = (self.machine, self.dag.node(id));
        let index = node.insts.start as usize;
        let whole = insts[index]
            .as_ref()
            .filter(|inst| !node.is_ordered && splits(machine, inst).next().is_some())?;
        // The moves of literals take SGPRs that are dead in the schedule as it stands.
        if self.schedule.moves > 0 && whole.reads().any(|regs| regs.first.is_sgpr() || regs.first.is_vcc()) {
            return None;
        }
        let partner = |step: usize| match self.schedule.steps[step] {
            Step::Single(other) if other != id && !self.dag.node(other).forms.is_empty() => {
                let at = self.dag.node(other).insts.start as usize;
                insts[at].as_ref().filter(|inst| inst.dual.is_none()).map(|inst| (step, at, inst))
            }
            _ => None,
        };
        let partners: SmallVec<[_; 8]> = window.filter_map(partner).collect();
        let latency = machine.latency(Work::Valu);
        let pairs_with = |(inner, outer): (Inst, Inst)| {
            let join = |half: &Inst, &(step, at, single): &(usize, usize, &Inst)| {
                Some((step, at, self.join(single, &self.notes[at], half)?))
            };
            let first = partners.iter().find_map(|partner| join(&inner, partner))?;
            let mut later = partners.iter().filter(|partner| {
                partner.0 > first.0 && self.starts[partner.0] >= self.starts[first.0] + latency
            });
            let second = later.find_map(|partner| join(&outer, partner))?;
            Some([first, second])
        };
        let ways = splits(machine, whole)
            .take_while(|_| partners.len() >= 2)
            .filter_map(|split| self.steps(whole, split));
        let pays = |pairs: &[(usize, usize, Inst); 2]| {
            let price = |inst: &Inst| machine.price(machine.work(inst), inst.bytes(machine.target));
            let apart: u64 = pairs.iter().filter_map(|&(_, at, _)| insts[at].as_ref()).map(price).sum();
            pairs.iter().map(|(.., pair)| price(pair)).sum::<u64>() < apart + node.price
        };
        let pairs = ways.filter_map(pairs_with).find(pays)?;
        let last = pairs[1].0;
        drop(partners);
        pairs.into_iter().for_each(|(_, at, pair)| insts[at] = Some(pair));
        insts[index] = None;
        Some(last)
    }

    /// The two instructions that do the work of `whole`.
    fn steps(&self, whole: &Inst, split: &Split) -> Option<(Inst, Inst)> {
        let (result, sources) = whole.operands.split_first()?;
        if split.outer_args.iter().flatten().any(|&at| sources[at].value == result.value) {
            return None;
        }
        let build = |op, args: [Option<usize>; 2]| {
            let [a, b]: [Operand; 2] = args.map(|at| at.map_or(result, |at| &sources[at]).clone());
            let rules = whole.origin.rules.iter().copied().chain([split.rule]).collect();
            let built = Inst::build(self.machine.target, op, &[result.clone(), a, b])?;
            Some(Inst { origin: Origin { line: whole.origin.line, rules }, ..built })
        };
        build(split.inner, split.inner_args.map(Some)).zip(build(split.outer, split.outer_args))
    }

    /// `single`, in one of its spellings, paired with `half`.
    fn join(&self, single: &Inst, note: &Note, half: &Inst) -> Option<Inst> {
        let target = self.machine.target;
        let pair = |x: &Inst, y: &Inst| {
            let mut pair = Inst::pair(target, x, y).ok()?;
            let is_short = pair.pair_encoding(target)? == Ok(DualEncoding::Vopd);
            let fusion = if is_short { Fusion::Vopd } else { Fusion::Vopd3 };
            pair.origin.rules.push(self.machine.engine.fuse_rule(fusion, x.op(), y.op())?);
            Some(pair)
        };
        let respelled = note.spellings.iter().filter_map(|spelling| spelling.apply(target, single));
        std::iter::once(single.clone())
            .chain(respelled)
            .find_map(|single| pair(&single, half).or_else(|| pair(half, &single)))
    }
}
