//! List scheduling: at each step, the instruction or pair that looks best now.

use smallvec::SmallVec;

use super::Room;
use super::dag::{Dag, Kind, NodeId, PerNode};
use super::pairing::{Matcher, Pair};
use super::timeline::{Schedule, Step, Timeline};
use crate::extract::spelling::Note;

/// How the list scheduler weighs its choices. Weights are in sixteenths of a cycle.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Against issuing an instruction alone while a partner for it may still turn up.
    pub patience: u32,
    /// For each cycle that an instruction could be put off without lengthening the block.
    pub urgency: u32,
    /// Slack beyond this many cycles makes no difference.
    pub horizon: u32,
    /// A wait for memory counts as no more than this many cycles.
    pub longest_wait: u32,
    /// Against pairing now, so that more candidates gather first.
    pub pair_bias: u32,
    /// An instruction with less slack than this waits for no partner.
    pub critical: u32,
    /// Whether a pair may cost a move.
    pub moves: bool,
    /// Whether steps are chosen for the banks of their registers too.
    pub minds_banks: bool,
    /// Seeds a small random term for each instruction, if not 0.
    pub jitter: u64,
}

/// How many ready instructions are considered, and how far ahead of source order they may be.
const CANDIDATES: usize = 24;
const WINDOW: usize = 96;
/// How many instructions look for a partner in one step, and how many partners each tries.
const SEARCHES: usize = 3;
const PARTNERS: usize = 12;
/// How many ready instructions are searched for partners, however far away they stand.
const FARTHEST: usize = 256;
const CYCLE: u32 = 16;
/// What a hazard wait counts as.
const CURE_CYCLES: u32 = 4;
/// The weight of [`Timeline::bank_strain`].
const STRAIN: u32 = 6;

/// The source order, with neighbours paired where they are mates or both single.
pub fn in_source_order(matcher: &mut Matcher, room: &Room, notes: &[Note], minds_banks: bool) -> Schedule {
    let dag = matcher.dag;
    let mut timeline = Timeline::new(matcher.machine, dag, room);
    timeline.minds_banks = minds_banks;
    let is_mated = |id: NodeId| notes[dag.node(id).insts.start as usize].mated;
    let mut id = NodeId::new(0);
    while let Some(node) = dag.nodes.get(id) {
        let edge = node.succs.first().filter(|edge| edge.to == id + 1);
        let is_candidate = dag.nodes.get(id + 1).is_some_and(|next| node.may_join(next))
            && (is_mated(id) || !is_mated(id + 1))
            && edge.is_none_or(|edge| edge.overwrites);
        let pair =
            is_candidate.then(|| matcher.find((id, id + 1), edge.is_some(), Some(&timeline)).ok()).flatten();
        id += 1 + usize::from(pair.is_some());
        pair.iter().for_each(|pair| matcher.commit(pair));
        timeline.issue(pair.map_or(Step::Single(id - 1), Step::Pair));
    }
    timeline.finish()
}

pub fn by_policy(matcher: &mut Matcher, room: &Room, policy: Policy) -> Schedule {
    let dag = matcher.dag;
    let mut random = fastrand::Rng::with_seed(policy.jitter);
    let noise = dag.nodes.iter().map(|_| if policy.jitter == 0 { 0 } else { random.u32(0..CYCLE) }).collect();
    let open = |counts: fn(&super::dag::Node) -> bool| Window::of(dag.nodes.iter().map(counts));
    let (pairable, x_capable) = (open(|node| node.is_half()), open(|node| node.can_be_x));
    let mut timeline = Timeline::new(matcher.machine, dag, room);
    (timeline.allows_moves, timeline.minds_banks) = (policy.moves, policy.minds_banks);
    let mut lister =
        Lister { dag, room, policy, timeline, noise, pairable, x_capable, finish: 0, oldest: NodeId::new(0) };
    while let Some(step) = lister.choose(matcher) {
        match step {
            Step::Single(id) => lister.close(id),
            Step::Pair(pair) => {
                matcher.commit(&pair);
                [pair.x.node, pair.y.node].into_iter().for_each(|id| lister.close(id));
            }
        }
        lister.timeline.issue(step);
    }
    lister.timeline.finish()
}

/// A set of nodes that can be read 128 at a time.
struct Window(Vec<u128>);

impl Window {
    fn of(members: impl ExactSizeIterator<Item = bool>) -> Window {
        let mut words = vec![0; members.len() / 128 + 2];
        members.enumerate().for_each(|(at, member)| words[at / 128] |= u128::from(member) << (at % 128));
        Window(words)
    }

    fn remove(&mut self, id: NodeId) {
        self.0[id.index() / 128] &= !(1 << (id.index() % 128));
    }

    fn starting_at(&self, id: NodeId) -> u128 {
        let (word, bit) = (id.index() / 128, id.raw() % 128);
        self.0[word] >> bit | self.0[word + 1].checked_shl(128 - bit).unwrap_or(0)
    }
}

struct Lister<'a> {
    dag: &'a Dag,
    room: &'a Room,
    policy: Policy,
    timeline: Timeline<'a>,
    noise: PerNode<u32>,
    /// The nodes still to come that can be half of a pair, and those that can be X.
    pairable: Window,
    x_capable: Window,
    /// When the longest path that is left would end.
    finish: u32,
    oldest: NodeId,
}

impl Lister<'_> {
    fn close(&mut self, id: NodeId) {
        self.pairable.remove(id);
        self.x_capable.remove(id);
    }

    fn choose(&mut self, matcher: &mut Matcher) -> Option<Step> {
        let (dag, timeline) = (self.dag, &self.timeline);
        self.oldest = *timeline.ready.first()?;
        let near =
            timeline.ready.iter().copied().take(CANDIDATES).take_while(|&id| id < self.oldest + WINDOW);
        let longest = near.clone().map(|id| timeline.stall(id) + dag.node(id).height).max().unwrap_or(0);
        self.finish = timeline.now + longest;

        let mut best = (u32::MAX, Step::Single(self.oldest));
        let mut leads: SmallVec<[(u32, NodeId); CANDIDATES]> = SmallVec::new();
        for id in near.filter(|&id| self.has_room(id)) {
            let mut key = self.key(self.delay(id), self.slack(id)) + self.noise[id];
            let strain = STRAIN * timeline.bank_strain(&Step::Single(id));
            if dag.node(id).is_half() {
                leads.push((key + self.policy.pair_bias + strain / 2, id));
                key += self.policy.pair_bias
                    + 1
                    + if self.slack(id) >= self.policy.critical && self.has_hope(id) {
                        self.policy.patience
                    } else {
                        0
                    };
            }
            if key + strain < best.0 {
                best = (key + strain, Step::Single(id));
            }
        }
        leads.sort_unstable();
        for &(key, lead) in leads.iter().take(SEARCHES) {
            if key >= best.0 {
                break;
            }
            best = self.partner(matcher, lead, best.0).map_or(best, |(key, pair)| (key, Step::Pair(pair)));
        }
        // An instruction that goes alone takes any partner that costs nothing.
        if let Step::Single(id) = best.1
            && dag.node(id).is_half()
            && !leads.iter().take(SEARCHES).any(|&(_, lead)| lead == id)
        {
            best = self.partner(matcher, id, best.0).map_or(best, |(key, pair)| (key, Step::Pair(pair)));
        }
        Some(best.1)
    }

    /// The best pair for `lead`, if it beats `limit`.
    fn partner(&self, matcher: &mut Matcher, lead: NodeId, limit: u32) -> Option<(u32, Pair)> {
        let (dag, timeline, node) = (self.dag, &self.timeline, self.dag.node(lead));
        let unblocked =
            node.succs.iter().filter(|edge| edge.overwrites && timeline.waiting_for[edge.to] == 1);
        let others = timeline
            .ready
            .iter()
            .take(FARTHEST)
            .map(|&id| (id, false))
            .chain(unblocked.map(|edge| (edge.to, true)));
        let suits =
            |&(id, _): &(NodeId, bool)| id != lead && node.may_join(dag.node(id)) && self.has_room(id);
        let (delay, slack) = (self.delay(lead), self.slack(lead));
        let mut partners: SmallVec<[_; 16]> = SmallVec::new();
        for (id, overwrites) in others.filter(suits).take(2 * CANDIDATES) {
            let key = self.key(delay.max(self.delay(id)), slack.min(self.slack(id))) + self.policy.pair_bias;
            // One that can only be Y has fewer chances, and one with little slack has less time.
            let scarcity = u32::from(dag.node(id).can_be_x) * CYCLE;
            let rank = key + scarcity + self.key(0, self.slack(id)) / 2 + self.noise[id];
            partners.extend((key < limit).then_some((rank, id, key, overwrites)));
        }
        partners.sort_unstable();
        let mut pairs = partners.into_iter().take(PARTNERS).filter_map(|(_, id, key, overwrites)| {
            let order = if overwrites { (lead, id) } else { (lead.min(id), lead.max(id)) };
            let pair = matcher.find(order, overwrites, Some(timeline)).ok()?;
            // The strain of a pair is that of two instructions.
            Some((key + STRAIN * timeline.bank_strain(&Step::Pair(pair)) / 2, pair))
        });
        if self.policy.minds_banks {
            return pairs.filter(|&(key, _)| key < limit).min_by_key(|&(key, _)| key);
        }
        // A partner that needs a move is taken only if no other is ready.
        let needs_move = |(_, pair): &(u32, Pair)| pair.standin.is_some_and(|standin| standin.needs_move);
        let first = pairs.next()?;
        Some(if needs_move(&first) { pairs.find(|other| !needs_move(other)).unwrap_or(first) } else { first })
    }

    fn key(&self, delay: u32, slack: u32) -> u32 {
        delay * CYCLE + slack.min(self.policy.horizon) * self.policy.urgency
    }

    /// The cycles lost if the node comes next.
    fn delay(&self, id: NodeId) -> u32 {
        let stall = self.timeline.stall(id);
        match self.dag.node(id).kind {
            Kind::Wait => stall.min(self.policy.longest_wait),
            _ => {
                stall
                    + CURE_CYCLES * u32::from(self.timeline.needs_cure(id))
                    + u32::from(self.timeline.is_unsettled(id))
            }
        }
    }

    /// How long the node can be put off. A memory instruction never is.
    fn slack(&self, id: NodeId) -> u32 {
        let node = self.dag.node(id);
        let end = self.timeline.now + self.timeline.stall(id) + node.height;
        if node.kind == Kind::Memory { 0 } else { self.finish.saturating_sub(end) }
    }

    /// Whether some instruction still to come could be the node's partner.
    fn has_hope(&self, id: NodeId) -> bool {
        let node = self.dag.node(id);
        let suitable = if node.can_be_x || node.lane.is_some() { &self.pairable } else { &self.x_capable };
        let earlier = 1u128.checked_shl((id - self.oldest).raw()).map_or(u128::MAX, |bit| bit - 1);
        suitable.starting_at(self.oldest) & earlier != 0
            || suitable.starting_at(id + 1) & !node.descendants != 0
    }

    /// Only the source order may take the last free registers.
    fn has_room(&self, id: NodeId) -> bool {
        id == self.oldest
            || !self.dag.node(id).needs_register
            || self.timeline.live_vgprs < self.room.vgprs
            || self.timeline.vgpr_growth(id) <= 0
    }
}
