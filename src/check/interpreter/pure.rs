//! Instructions that only compute: their results depend on registers and MODE alone.

use smallvec::SmallVec;

use super::alu::{bitop3, whole_quads};
use super::lanes::{Routing, is_dpp_modifier};
use super::seed::{mix, mix_text};
use super::selects::{Selecting, SubDword};
use super::state::{Column, State, lanes_of, number};
use super::{Alu, Outputs};
use crate::asm::{Inst, Operand, Part};
use crate::isa::{DataType, Encoding, Flags, Reg, Regs, Target, Unit};

/// A result that waits until both halves of a pair have read their sources.
pub struct Write {
    regs: Regs,
    part: Part,
    lanes: u64,
    values: Column,
}

impl Write {
    fn scalar(regs: impl Into<Regs>, value: u64) -> Write {
        Write { regs: regs.into(), part: Part::Whole, lanes: 1, values: [value; 64] }
    }

    pub fn commit(&self, state: &mut State) {
        lanes_of(self.lanes).for_each(|lane| state.write(self.regs, self.part, lane, self.values[lane]));
    }
}

/// What one lane computes from its arguments.
#[derive(Clone, Copy)]
enum Formula {
    Alu(Alu),
    Bitop3(u8),
    /// `v_mbcnt`, over the half of the wave that starts at this lane.
    CountLanesBelow(usize),
    /// An unknown function, which this number names.
    Hash(u64),
}

enum Meaning {
    Lanewise(Formula, Option<Box<Routing>>),
    /// `saveexec` and `wrexec`: a logical operation on the source and EXEC.
    ExecLogic {
        alu: Alu,
        exec_first: bool,
        saves_old: bool,
    },
    Selecting(Selecting),
    ReadLane,
    ReadFirstLane,
    WriteLane,
    Permlane {
        across: bool,
    },
    Permlane64,
    Swap,
    SetInactive,
    EnterStrict {
        whole_wave: bool,
    },
    ExitStrict,
}

/// A decoded instruction, or half of a pair.
pub struct Pure<'a> {
    inst: &'a Inst,
    meaning: Meaning,
    /// The operands that are arguments, in term order.
    arguments: SmallVec<[&'a Operand; 4]>,
    /// The part of a whole-register destination that the result fills.
    fills: Part,
    /// What an SDWA instruction reads of its first arguments.
    selects: Vec<SubDword>,
}

impl<'a> Pure<'a> {
    /// `None` for an instruction that does more than compute.
    pub fn decode(inst: &'a Inst, target: Target) -> Option<Pure<'a>> {
        let (name, is_dpp) = (inst.op().name(), inst.form.encoding == Encoding::Dpp);
        let selects = if inst.form.encoding == Encoding::Sdwa { SubDword::decode(inst) } else { None };
        let meaning = match name {
            "v_readlane_b32" => Meaning::ReadLane,
            "v_readfirstlane_b32" => Meaning::ReadFirstLane,
            "v_writelane_b32" => Meaning::WriteLane,
            "v_permlane16_b32" => Meaning::Permlane { across: false },
            "v_permlanex16_b32" => Meaning::Permlane { across: true },
            "v_permlane64_b32" => Meaning::Permlane64,
            "v_swap_b32" => Meaning::Swap,
            "v_set_inactive_b32" | "v_set_inactive_b64" => Meaning::SetInactive,
            "enter_strict_wwm" => Meaning::EnterStrict { whole_wave: true },
            "enter_strict_wqm" => Meaning::EnterStrict { whole_wave: false },
            "exit_strict_wwm" | "exit_strict_wqm" => Meaning::ExitStrict,
            _ if !inst.is(Flags::PURE) => return None,
            _ => exec_logic(name)
                .or_else(|| Selecting::decode(inst, target).map(Meaning::Selecting))
                .unwrap_or_else(|| {
                    let routing = is_dpp.then(|| Box::new(Routing::dpp(inst)));
                    Meaning::Lanewise(formula(inst, target, selects.is_some()), routing)
                }),
        };
        // DPP reads its destination only to keep it, unless the plain encoding reads it too.
        let plain = inst.op().forms(target).iter().copied().find(|form| form.encoding != Encoding::Dpp);
        let plain = plain.filter(|_| is_dpp).unwrap_or(inst.form);
        let accumulates = plain.operands.first().is_some_and(|spec| spec.access.reads());
        let sources = inst.operands.iter().filter(|operand| !operand.access.writes());
        let tied = inst.operands.iter().filter(|operand| operand.access.writes() && operand.access.reads());
        let arguments = sources.chain(tied.filter(|_| accumulates || !is_dpp)).collect();
        let is_known = matches!(meaning, Meaning::Lanewise(Formula::Alu(_), _));
        let keeps_high_half = is_known && has_16_bit_result(name) && (target.generation() > 9 || accumulates);
        Some(Pure {
            inst,
            meaning,
            arguments,
            selects: selects.filter(|_| is_known).unwrap_or_default(),
            fills: if keeps_high_half { Part::Low16 } else { Part::Whole },
        })
    }

    pub fn is_modelled(&self) -> bool {
        !matches!(self.meaning, Meaning::Lanewise(Formula::Hash(_), _))
    }

    pub fn evaluate(&self, state: &State, writes: &mut Vec<Write>) {
        let (exec, exec_regs, operands) = (state.exec(), state.target.exec(), &self.inst.operands);
        let scalar = |at: usize| state.read(&operands[at], 0);
        let lane_operand = || scalar(2) as usize % state.lanes();
        let mut assign = |at: usize, lanes: u64, values: Column| {
            writes.extend(operands[at].regs().map(|regs| Write { regs, part: Part::Whole, lanes, values }));
        };
        match self.meaning {
            Meaning::Lanewise(formula, ref routing) => {
                self.lanewise(formula, routing.as_deref(), state, writes)
            }
            Meaning::Selecting(selecting) => {
                let mut values = [0; 64];
                lanes_of(exec).for_each(|lane| values[lane] = selecting.eval(self.inst, state, lane));
                assign(0, exec, values);
            }
            Meaning::ReadLane => assign(0, 1, [state.read(&operands[1], lane_operand()); 64]),
            Meaning::ReadFirstLane => {
                assign(0, 1, [state.read(&operands[1], lanes_of(exec).next().unwrap_or(0)); 64]);
            }
            Meaning::WriteLane => assign(0, 1 << lane_operand(), [scalar(1); 64]),
            Meaning::Permlane { across } => {
                let routing = Routing::permlane(self.inst, scalar(2) | scalar(3) << 32, across);
                let (values, lanes) = routing.apply(&state.column(&operands[1]), exec);
                assign(0, lanes, values);
            }
            Meaning::Permlane64 => {
                let lanes = if state.lanes() == 64 { exec } else { 0 };
                assign(0, lanes, std::array::from_fn(|lane| state.read(&operands[1], lane ^ 32)));
            }
            Meaning::Swap => (0..2).for_each(|at| assign(at, exec, state.column(&operands[1 - at]))),
            Meaning::SetInactive => {
                assign(0, exec, state.column(&operands[1]));
                assign(0, state.all_lanes() & !exec, state.column(&operands[2]));
            }
            Meaning::EnterStrict { whole_wave } => {
                assign(0, 1, [exec; 64]);
                writes.push(Write::scalar(exec_regs, if whole_wave { u64::MAX } else { whole_quads(exec) }));
                writes.push(Write::scalar(Reg::SCC, state.seed.junk_bit().into()));
            }
            Meaning::ExitStrict => writes.push(Write::scalar(exec_regs, scalar(0))),
            Meaning::ExecLogic { alu, exec_first, saves_old } => {
                let exec_regs = Regs::new(Reg::EXEC_LO, self.inst.spec(&operands[1]).dwords);
                let old = state.value(exec_regs, 0);
                let new = alu.eval(&if exec_first { [old, scalar(1)] } else { [scalar(1), old] }, state.mode);
                writes.push(Write::scalar(exec_regs, new.value));
                writes.extend(
                    operands[0].regs().map(|d| Write::scalar(d, if saves_old { old } else { new.value })),
                );
                writes.push(Write::scalar(Reg::SCC, new.scc.into()));
            }
        }
    }

    fn lanewise(&self, formula: Formula, routing: Option<&Routing>, state: &State, writes: &mut Vec<Write>) {
        let inst = self.inst;
        let is_masked =
            inst.unit() == Unit::Valu && inst.form.implicit_reads.iter().any(|r| r.first.is_exec());
        let mut lanes = if is_masked { state.exec() } else { 1 };
        if inst.is(Flags::WRITES_INACTIVE) {
            lanes = state.all_lanes();
        }
        let mut columns: Vec<Column> = self.arguments.iter().map(|operand| state.column(operand)).collect();
        let routed = columns.get_mut(usize::from(inst.routes_second_source(state.target)));
        if let (Some(routing), Some(routed)) = (routing, routed) {
            (*routed, lanes) = routing.apply(routed, lanes);
        }
        for (select, column) in self.selects.iter().zip(&mut columns) {
            *column = column.map(|value| select.read(value));
        }
        for (operand, column) in self.arguments.iter().zip(&mut columns) {
            self.adjust(operand, column, formula);
        }
        for &regs in inst.form.implicit_reads.iter().filter(|regs| !(is_masked && regs.first.is_exec())) {
            let value = state.value(regs, 0);
            columns.push(if is_masked && regs.first.is_vcc() { bits_of(value) } else { [value; 64] });
        }
        let formula = match formula {
            Formula::Hash(name) => {
                Formula::Hash(self.shared_inputs(name, &columns, routing.is_some(), state))
            }
            known => known,
        };

        let (mut values, mut mask, mut scc) = ([0; 64], 0, false);
        let mut args = vec![0; columns.len()];
        for lane in lanes_of(lanes) {
            args.iter_mut().zip(&columns).for_each(|(arg, column)| *arg = column[lane]);
            let outputs = formula.eval(&args, lane, state);
            let bit = if inst.is(Flags::COMPARE) { outputs.value & 1 } else { outputs.carry.into() };
            (values[lane], mask, scc) = (outputs.value, mask | bit << lane, outputs.scc);
        }

        for operand in inst.operands.iter().filter(|operand| operand.access.writes()) {
            let Some(regs) = operand.regs() else { continue };
            if self.is_lane_mask(operand) {
                writes.push(Write::scalar(regs, mask));
            } else {
                let fills_part = operand.part == Part::Whole && regs.first.is_vector();
                writes.push(Write {
                    regs,
                    part: if fills_part { self.fills } else { operand.part },
                    lanes,
                    values,
                });
            }
        }
        for &regs in &inst.form.implicit_writes {
            writes.push(Write::scalar(regs, if regs.first == Reg::SCC { scc.into() } else { mask }));
        }
    }

    fn is_lane_mask(&self, operand: &Operand) -> bool {
        self.inst.unit() == Unit::Valu && self.inst.spec(operand).data == DataType::LaneMask
    }

    /// Picks each lane's bit of a mask, and applies source modifiers.
    fn adjust(&self, operand: &Operand, column: &mut Column, formula: Formula) {
        if self.is_lane_mask(operand) {
            *column = bits_of(column[0]);
        }
        let is_unknown_sext = operand.sext && self.selects.is_empty();
        if !(operand.neg || operand.abs || is_unknown_sext) {
            return;
        }
        let (neg, abs) = (u64::from(operand.neg), u64::from(operand.abs));
        let sign = match (self.inst.spec(operand).data, formula) {
            (DataType::F64, _) => 63,
            (DataType::F32 | DataType::B32, _) if !operand.sext => 31,
            (_, Formula::Alu(_)) => 15,
            _ => return column.iter_mut().for_each(|value| *value = mix(*value, 2 * neg + abs)),
        };
        column.iter_mut().for_each(|value| *value = (*value & !(abs << sign)) ^ (neg << sign));
    }

    /// Folds into `name` what an unknown function may depend on beyond its own lane.
    fn shared_inputs(&self, mut name: u64, columns: &[Column], is_routed: bool, state: &State) -> u64 {
        name = name.wrapping_add(state.seed.stand_in);
        if self.inst.is(Flags::READS_MODE) {
            name = mix(name, state.mode.0.into());
        }
        if self.inst.is(Flags::CROSS_LANE) && !is_routed {
            let values = columns.iter().flat_map(|column| &column[..state.lanes()]);
            name = values.fold(mix(name, state.exec()), |hash, &value| mix(hash, value));
        }
        name
    }
}

impl Formula {
    fn eval(&self, args: &[u64], lane: usize, state: &State) -> Outputs {
        match *self {
            Formula::Alu(alu) => alu.eval(args, state.mode),
            Formula::Bitop3(table) => bitop3(table, args[0] as u32, args[1] as u32, args[2] as u32).into(),
            Formula::CountLanesBelow(first) => {
                let below = (((1u64 << lane) - 1) >> first) as u32;
                (args[0] as u32 & below).count_ones().wrapping_add(args[1] as u32).into()
            }
            Formula::Hash(name) => {
                let hash = args.iter().fold(name, |hash, &arg| mix(hash, arg));
                // A moderate float does not drown the arithmetic that follows in infinities.
                let value = (hash & !0x7e00_0000) + 0x3e80_0000;
                Outputs { value, carry: hash >> 25 & 1 == 1, scc: hash >> 26 & 1 == 1 }
            }
        }
    }
}

fn bits_of(mask: u64) -> Column {
    std::array::from_fn(|lane| mask >> lane & 1)
}

fn formula(inst: &Inst, target: Target, has_known_selects: bool) -> Formula {
    let name = inst.op().name();
    let words = inst.modifiers.as_deref().unwrap_or_default().split_whitespace();
    let modifiers: Vec<_> = words.filter(|word| !is_dpp_modifier(word)).collect();
    let table = inst.modifier("bitop3").and_then(number);
    let known = match (name, modifiers.len()) {
        _ if inst.form.encoding == Encoding::Sdwa => Alu::of(inst.op(), target)
            .filter(|_| has_known_selects && !has_16_bit_result(name))
            .map(Formula::Alu),
        ("v_bitop3_b32", 1) => table.map(|table| Formula::Bitop3(table as u8)),
        ("v_mbcnt_lo_u32_b32", 0) => Some(Formula::CountLanesBelow(0)),
        ("v_mbcnt_hi_u32_b32", 0) => Some(Formula::CountLanesBelow(32)),
        (_, 0) => Alu::of(inst.op(), target).map(Formula::Alu),
        _ => None,
    };
    let hash = || modifiers.iter().fold(mix_text(name), |hash, word| mix(hash, mix_text(word)));
    known.unwrap_or_else(|| Formula::Hash(hash()))
}

fn exec_logic(name: &str) -> Option<Meaning> {
    let (logic, width) = name.split_once("_saveexec").or_else(|| name.split_once("_wrexec"))?;
    let alu = Alu::named(&(logic.replace("not0", "not1") + width), 0)?;
    Some(Meaning::ExecLogic {
        alu,
        exec_first: logic.ends_with("not0"),
        saves_old: name.contains("saveexec"),
    })
}

/// The first type in a name is the result's.
fn has_16_bit_result(name: &str) -> bool {
    let is_type = |word: &&str| word.len() == 3 && word[1..].parse::<u8>().is_ok();
    !name.contains("_pk_") && name.split('_').find(is_type).is_some_and(|word| word.ends_with("16"))
}
