use fastrand::Rng;

use super::model::{nodes_of, replay};
use super::*;
use crate::asm::{Module, ReadOptions};
use crate::cfg::Cfg;
use crate::cost::CostTable;

use crate::extract::schedule::pairing::Matcher;
use crate::extract::schedule::timeline::Step;
use crate::extract::spelling::Note;
use crate::hazards::Spacing;
use crate::ir::{Function, VarId};
use crate::isa::{Reg, RegSet, Target, vopd};
use crate::rules::{Engine, RuleSet};

/// One target under one cost model.
struct Chip {
    target: Target,
    engine: Engine,
    model: CostTable,
    spacing: Spacing,
}

struct Block<'a> {
    machine: Machine<'a>,
    dag: Dag,
    room: Room,
}

impl Chip {
    fn new(name: &str, model: &str) -> Chip {
        let target = Target::parse(name, None).unwrap();
        let (engine, model) = (Engine::new(&RuleSet::shipped(), target), CostTable::shipped(model).unwrap());
        Chip { target, engine, model, spacing: Spacing::new(target) }
    }

    /// Only s8 and s9 may take literals, and s9 is live afterwards.
    fn block(&self, code: &str) -> Block<'_> {
        let Chip { target, ref engine, ref model, ref spacing } = *self;
        let (mcpu, wave) = (Some(target.name.into()), Some(target.wave));
        let module = Module::read(code, &ReadOptions { mcpu, wave, ..ReadOptions::default() });
        let function = &module.unwrap_or_else(|error| panic!("{code}: {error}")).functions[0];
        let tracked = (target.family == crate::isa::Family::Gfx120x).then_some(u128::MAX);
        let machine = Machine {
            target,
            engine,
            model,
            spacing,
            weight: 8,
            pairs: vopd::has_pairs(target),
            packs: false,
            bank_stall_price: 0,
            tracked,
        };
        let cfg = Cfg::new(function);
        let (mut live_out, mut spare) = (RegSet::default(), RegSet::default());
        live_out.insert(Reg::sgpr(9));
        [8, 9].into_iter().for_each(|number| spare.insert(Reg::sgpr(number)));
        let insts = &function.blocks[0].insts;
        let notes = vec![Note::default(); insts.len()];
        let is_live_out = |var: VarId| live_out.contains(Reg::from_index(var.index()));
        let dag =
            Dag::new(&machine, &Function::new(function.clone(), &cfg, false), 0.into(), &notes, is_live_out);
        Block {
            machine,
            dag,
            room: Room {
                vgprs: u32::MAX,
                most_vgprs: u32::MAX,
                vgprs_passing: 0,
                live_out,
                spare,
                is_assigned: true,
            },
        }
    }
}

impl Block<'_> {
    fn as_written(&self) -> Schedule {
        let steps: Vec<Step> = self.dag.nodes.indices().map(Step::Single).collect();
        replay(&self.machine, &self.dag, &self.room, &steps).finish()
    }

    fn solve(&self) -> Option<Solved> {
        solve(&self.machine, &self.dag, &self.room, &self.as_written())
    }

    /// The lowest cost of all the schedules that begin with `steps`.
    fn brute_force(&self, steps: &[Step]) -> i64 {
        let Block { machine, dag, room } = self;
        let timeline = replay(machine, dag, room, steps);
        let mut choices = Vec::new();
        for &first in &timeline.ready {
            choices.push(Step::Single(first));
            let ready = timeline.ready.iter().filter(|&&id| id > first).map(|&id| (id, false));
            let overwriters = dag.node(first).succs.iter().filter(|edge| edge.overwrites).map(|edge| edge.to);
            let freed = overwriters.filter(|&id| timeline.waiting_for[id] == 1).map(|id| (id, true));
            for (second, overwrites) in ready.chain(freed) {
                let mut matcher = Matcher { machine, dag, banks: None };
                let pair = matcher.find((first, second), overwrites, Some(&timeline));
                choices.extend(pair.ok().map(Step::Pair));
            }
        }
        let costs = choices.into_iter().map(|step| self.brute_force(&[steps, &[step]].concat()));
        costs.min().unwrap_or_else(|| cost(machine, &timeline.finish()))
    }

    /// Whether the schedule issues each node once and keeps every dependence.
    fn allows(&self, schedule: &Schedule) -> bool {
        let issued = schedule.steps.iter().map(|step| nodes_of(step).count_ones() as usize);
        let place = |id| schedule.steps.iter().position(|step| has(nodes_of(step), id)).unwrap();
        issued.sum::<usize>() == self.dag.nodes.len()
            && self.dag.nodes.iter().enumerate().all(|(id, node)| {
                let from = place(id);
                node.succs.iter().all(|edge| from < place(edge.to.index()) + usize::from(edge.overwrites))
            })
    }
}

/// Each `#` becomes the number of a VGPR.
const LINES: [&str; 16] = [
    "v_add_f32 v#, v#, v#",
    "v_mul_f32 v#, v#, v#",
    "v_fmac_f32 v#, v#, v#",
    "v_mov_b32 v#, v#",
    "v_mul_f32 v#, 0x40490fdb, v#",
    "v_add_f32 v#, 0x402df854, v#",
    "v_fma_f32 v#, v#, v#, v#",
    "v_lshlrev_b32 v#, s8, v#",
    "v_rcp_f32 v#, v#",
    "v_sqrt_f32 v#, v#",
    "v_mul_lo_u32 v#, v#, v#",
    "v_readfirstlane_b32 s8, v#",
    "s_add_i32 s8, s8, s9",
    "global_load_dword v#, v#, s[8:9]",
    "ds_read_b32 v#, v#",
    "s_waitcnt vmcnt(0)",
];

fn random_code(random: &mut Rng, target: Target, count: usize) -> String {
    // A few kinds of line and few registers in one block make pairs, hazards and shared literals common.
    let kinds: Vec<&str> = (0..random.usize(2..7)).map(|_| LINES[random.usize(..LINES.len())]).collect();
    let vgprs = random.u32(4..10);
    let text: String = (0..count).map(|_| format!("{}\n", kinds[random.usize(..kinds.len())])).collect();
    let mut numbered = |c| if c == '#' { char::from_digit(random.u32(..vgprs), 10).unwrap() } else { c };
    let mut code: String = text.chars().map(&mut numbered).collect();
    if target.generation() >= 11 {
        code = code.replace("load_dword", "load_b32").replace("ds_read", "ds_load");
    }
    if target.generation() >= 12 {
        code = code.replace("s_waitcnt vmcnt(0)", "s_wait_loadcnt 0");
    }
    code
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let chips = [
        ("gfx1100", "throughput"),
        ("gfx1100", "latency"),
        ("gfx1200", "size"),
        ("gfx1250", "throughput"),
        ("gfx1250", "latency"),
        ("gfx942", "throughput"),
    ];
    let mut random = Rng::with_seed(1);
    let (mut improved, mut pairs, mut moves, mut waited) = (0, 0, 0, 0);
    for (name, model) in chips {
        let chip = Chip::new(name, model);
        for count in (1..=7).chain([5, 6, 6]).cycle().take(100) {
            let code = random_code(&mut random, chip.target, count);
            let block = chip.block(&code);
            let Solved { schedule, is_proved } = block.solve().unwrap();
            let found = cost(&block.machine, &schedule);
            assert_eq!(found, block.brute_force(&[]), "{name}, {model}:\n{code}");
            assert!(is_proved && block.allows(&schedule), "{name}, {model}:\n{code}");
            improved += u32::from(found < cost(&block.machine, &block.as_written()));
            waited += u32::from(schedule.pairs == 0 && schedule.saved < 0);
            (pairs, moves) = (pairs + schedule.pairs, moves + schedule.moves);
        }
    }
    let seen = [improved, pairs, moves, waited];
    assert!(seen.iter().all(|&count| count >= 5), "the blocks are too plain: {seen:?}");
}

fn independent_moves(count: usize) -> String {
    (0..count).map(|n| format!("v_mov_b32 v{n}, {n}\n")).collect()
}

#[test]
fn sixteen_instructions_are_the_most() {
    let chip = Chip::new("gfx1100", "throughput");
    let solved = chip.block(&independent_moves(16)).solve().unwrap();
    assert_eq!((solved.schedule.pairs, solved.is_proved), (8, true));
    assert!(chip.block(&independent_moves(17)).solve().is_none());
}

#[test]
fn a_spent_budget_keeps_the_start_and_proves_nothing() {
    let chip = Chip::new("gfx1100", "throughput");
    let block = chip.block(&independent_moves(8));
    let solved = search(&block.machine, &block.dag, &block.room, &block.as_written(), 2);
    assert_eq!((solved.schedule.steps.len(), solved.is_proved), (8, false));
}

#[test]
fn a_start_that_meets_the_bound_needs_no_search() {
    let chip = Chip::new("gfx1100", "throughput");
    let block = chip.block(&independent_moves(8));
    let best = block.solve().unwrap().schedule;
    assert!(search(&block.machine, &block.dag, &block.room, &best, 1).is_proved);
}
