//! Decides which stretches of control flow run in WQM.
//!
//! A region is a stretch in which the mode cannot change for good: a divergent branch from its first write
//! of EXEC to its last, with the edges between blocks that it touches, or just some edges. Its masks either
//! all have helper lanes or all lack them. Between regions, EXEC is the mask that the function started with.

use super::marks::{Marks, depends_on_exec};
use super::overwrites::{ScalarUse, may_run_in_helper_lanes};
use super::restores::Restores;
use super::survey::{Point, Survey};
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::MaskId;
use crate::isa::{Flags, Kind, Mode, Pseudo};

pub struct Regions {
    /// For each point, the first point of its region.
    region_of: Vec<Point>,
    /// For the first point of each region, whether the region runs in WQM.
    in_wqm: Vec<bool>,
}

impl Regions {
    /// Adds to `marks` what steers the helper lanes through the regions that run in WQM.
    pub fn new(survey: &Survey, restores: &Restores, uses: &[ScalarUse], marks: &mut Marks) -> Regions {
        let region_of = partition(survey);
        let mut members = vec![Vec::new(); region_of.len()];
        region_of.iter().enumerate().for_each(|(point, &region)| members[region].push(point));
        members.retain(|points| !points.is_empty() && can_run_in_wqm(survey, points));
        let mut regions = Regions { in_wqm: vec![false; region_of.len()], region_of };
        let mut controlled = survey.function.per_block(false);
        loop {
            let found_branch = mark_controlling_branches(survey, marks, &mut controlled);
            let waiting = members.len();
            members.retain(|points| {
                let cause = regions.reason_for_wqm(survey, restores, marks, points);
                cause.inspect(|&cause| regions.enter(survey, marks, points, cause)).is_none()
            });
            if !found_branch && members.len() == waiting {
                break;
            }
        }
        regions.bridge(survey, uses, marks, &members);
        regions
    }

    /// The mode of the masks that the text itself computes at this point.
    pub fn base(&self, point: Point) -> Mode {
        if self.in_wqm[self.region_of[point]] { Mode::Wqm } else { Mode::Exact }
    }

    /// The mode that EXEC must be switched to for a marked instruction; `None` where it needs no more lanes
    /// than the text gives it.
    pub fn widening(&self, survey: &Survey, marks: &Marks, point: Point) -> Option<Mode> {
        let (mode, _) = marks.widest(point).filter(|_| survey.insts[point].is_some_and(depends_on_exec))?;
        let exec = survey.exec[point];
        match mode {
            _ if survey.insts[point].is_some_and(Inst::writes_exec) => {
                Some(self.base(point)).filter(|&base| base == Mode::Wqm)
            }
            _ if exec == MaskId::ALL => None,
            Mode::Wwm => Some(Mode::Wwm),
            _ if survey.is_top(point) => Some(Mode::Wqm),
            Mode::Wqm if self.base(point) == Mode::Wqm => Some(Mode::Wqm),
            Mode::Wqm if survey.has_helpers(point) => None,
            _ => Some(Mode::StrictWqm),
        }
    }

    /// A pseudo-op on whose account this region must run in WQM.
    fn reason_for_wqm(
        &self,
        survey: &Survey,
        restores: &Restores,
        marks: &Marks,
        points: &[Point],
    ) -> Option<Point> {
        let asks = |&point: &Point| {
            marks.cause(point, Mode::Wqm).filter(|_| survey.insts[point].is_some_and(depends_on_exec))
        };
        let is_inside =
            |&&point: &&Point| !survey.is_top(point) || survey.exec.get(point + 1) != Some(&survey.entry);
        let inside = points.iter().filter(|point| survey.insts[**point].is_some()).filter(is_inside);
        // A mask that was saved with helper lanes brings them in.
        let restored = restores.enabled_by.iter().filter(|(writer, _)| self.region_of[*writer] == points[0]);
        inside.chain(restored.map(|(_, source)| source)).find_map(asks)
    }

    fn enter(&mut self, survey: &Survey, marks: &mut Marks, points: &[Point], cause: Point) {
        self.in_wqm[points[0]] = true;
        mark_steering(survey, marks, points, cause);
    }

    /// Stays in WQM across the regions between two uses of it, where that changes nothing else.
    fn bridge(&mut self, survey: &Survey, uses: &[ScalarUse], marks: &mut Marks, regions: &[Vec<Point>]) {
        let in_wqm = |point: &Point| self.widening(survey, marks, *point) == Some(Mode::Wqm);
        let users: Vec<_> = (0..survey.insts.len()).filter(in_wqm).collect();
        let Some((_, cause)) = users.first().and_then(|&point| marks.widest(point)) else { return };
        let [follows, precedes] = [true, false].map(|forwards| reachable(survey, &users, forwards));
        let is_harmless = |point: Point| {
            survey.insts[point].is_none_or(|inst| {
                let is_mask_logic = inst.is(Flags::PURE) && !inst.is(Flags::CROSS_LANE);
                !depends_on_exec(inst)
                    || (uses[point] <= ScalarUse::Steers && (is_mask_logic || may_run_in_helper_lanes(inst)))
            })
        };
        for points in regions.iter().filter(|points| points.len() > 1) {
            let is_passable = |&point: &Point| {
                follows[point] && precedes[point] && (survey.is_top(point) || is_harmless(point))
            };
            if !points.iter().all(is_passable) {
                continue;
            }
            let mut tried = marks.clone();
            mark_steering(survey, &mut tried, points, cause);
            let is_new = |&point: &Point| tried.cause(point, Mode::Wqm) != marks.cause(point, Mode::Wqm);
            // What is newly marked must belong to this region, or to none.
            let fits =
                |point| is_harmless(point) && (survey.is_top(point) || self.region_of[point] == points[0]);
            if (0..survey.insts.len()).filter(is_new).all(fits) {
                (self.in_wqm[points[0]], *marks) = (true, tried);
            }
        }
    }
}

/// Helper lanes need the conditions of a region's branches as much as the other lanes do.
fn mark_steering(survey: &Survey, marks: &mut Marks, points: &[Point], cause: Point) {
    for &point in points {
        let Some(inst) = survey.insts[point] else { continue };
        // Where only helper lanes took a branch, the exact mask is empty and has no first lane.
        let needs_a_lane = inst.is(Flags::BRANCH) || inst.is_a(Kind::ReadFirstLane);
        if changes_mask(survey, point) || (!survey.is_top(point) && (needs_a_lane || inst.writes_exec())) {
            marks.ask(survey, point, Mode::Wqm, cause);
        }
    }
}

fn changes_mask(survey: &Survey, point: Point) -> bool {
    survey.insts[point].is_some_and(|inst| inst.writes_exec() && Pseudo::of(inst.form) != Some(Pseudo::Kill))
}

fn partition(survey: &Survey) -> Vec<Point> {
    fn find(parent: &mut [Point], mut point: Point) -> Point {
        while parent[point] != point {
            parent[point] = parent[parent[point]];
            point = parent[point];
        }
        point
    }
    let steps = survey.each().map(|(point, _)| (point, point + 1));
    let steps =
        steps.filter(|&(from, to)| !survey.is_top(from) || !survey.is_top(to) || changes_mask(survey, from));
    let edges = survey.cfg.succs.iter_enumerated().flat_map(|(block, succs)| {
        succs.iter().map(move |&next| (survey.end(block), survey.points(next).start))
    });
    let mut parent: Vec<_> = (0..survey.insts.len()).collect();
    for (from, to) in steps.chain(edges) {
        let (a, b) = (find(&mut parent, from), find(&mut parent, to));
        parent[a.max(b)] = a.min(b);
    }
    (0..parent.len()).map(|point| find(&mut parent, point)).collect()
}

/// The exact mask can be recovered only where every mask is part of the one at the start, or is all lanes.
fn can_run_in_wqm(survey: &Survey, points: &[Point]) -> bool {
    points.iter().all(|&point| {
        let (block, exec, cfg) = (survey.block_of[point], survey.exec[point], &survey.cfg);
        let enters_and_joins =
            point == survey.points(block).start && cfg.is_root[block] && !cfg.preds[block].is_empty();
        let leaves_and_goes_on =
            point == survey.end(block) && cfg.exits[block].is_some() && !cfg.succs[block].is_empty();
        (exec == MaskId::ALL || survey.masks.is_subset(exec, survey.entry))
            && !enters_and_joins
            && !leaves_and_goes_on
    })
}

/// The points after `sources`, or those before them.
fn reachable(survey: &Survey, sources: &[Point], forwards: bool) -> Vec<bool> {
    let mut reached = vec![false; survey.insts.len()];
    let mut work: Vec<_> = sources.iter().map(|point| point + usize::from(forwards)).collect();
    while let Some(point) = work.pop() {
        let block = survey.block_of[point];
        match forwards {
            _ if std::mem::replace(&mut reached[point], true) => {}
            true if point < survey.end(block) => work.push(point + 1),
            true => work.extend(survey.cfg.succs[block].iter().map(|&next| survey.points(next).start)),
            false if point > survey.points(block).start => work.push(point - 1),
            false => work.extend(survey.cfg.preds[block].iter().map(|&pred| survey.end(pred))),
        }
    }
    reached
}

/// Marks the branches that decide whether a block with a WQM instruction runs. True if there are new ones.
fn mark_controlling_branches(survey: &Survey, marks: &mut Marks, done: &mut PerBlock<bool>) -> bool {
    let mut found = false;
    for (block, done) in done.iter_mut_enumerated() {
        let steered =
            |point: &Point| survey.insts[*point].is_some_and(|i| depends_on_exec(i) || i.is(Flags::BRANCH));
        let cause = survey.points(block).filter(steered).find_map(|point| marks.cause(point, Mode::Wqm));
        let Some(cause) = cause.filter(|_| !std::mem::replace(done, true)) else { continue };
        let avoids = can_avoid(survey, block);
        for (from, succs) in survey.cfg.succs.iter_enumerated() {
            if let [taken, other] = succs[..]
                && avoids[taken] != avoids[other]
            {
                marks.ask(survey, survey.end(from) - 1, Mode::Wqm, cause);
                found = true;
            }
        }
    }
    found
}

/// The blocks from which some path leaves the function without passing `block`.
fn can_avoid(survey: &Survey, block: BlockId) -> PerBlock<bool> {
    let mut avoids = survey.cfg.per_block(false);
    let mut work: Vec<_> = avoids.indices().filter(|&each| survey.cfg.exits[each].is_some()).collect();
    while let Some(each) = work.pop() {
        if each != block && !std::mem::replace(&mut avoids[each], true) {
            work.extend(&survey.cfg.preds[each]);
        }
    }
    avoids
}
