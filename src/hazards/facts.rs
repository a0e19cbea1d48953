//! What the hazard rules ask about one instruction.

use smallvec::SmallVec;

use super::alu_wait::AluWait;
use crate::asm::{Inst, Operand};
use crate::cfg::pending::{immediate, is_gds, texts};
use crate::isa::{Encoding, Family, Flags, Kind, Regs, Target, Unit};

bitflags::bitflags! {
    /// The kinds of instruction that rules tell apart.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Class: u32 {
        const VALU = 1 << 0;
        /// Every scalar instruction but loads: branches and waits too.
        const SALU = 1 << 1;
        const SMEM = 1 << 2;
        /// Buffer and image instructions.
        const BUFFER = 1 << 3;
        /// Flat, global and scratch instructions.
        const FLAT = 1 << 4;
        const DS = 1 << 5;
        const EXPORT = 1 << 6;
        const PARAM_LOAD = 1 << 7;
        const TRANS = 1 << 8;
        const DOT = 1 << 9;
        const MATRIX = 1 << 10;
        const DPP = 1 << 11;
        const CMPX = 1 << 12;
        const PERMLANE = 1 << 13;
        /// `v_readlane`, `v_readfirstlane` and `v_writelane`.
        const LANE_ACCESS = 1 << 14;
        const DIV_FMAS = 1 << 15;
        const SETREG = 1 << 16;
        const GETREG = 1 << 17;
        const DENORM_MODE = 1 << 18;
        const MESSAGE = 1 << 19;
        /// gfx9: it reads M0 without waiting for a write.
        const NEEDS_M0 = 1 << 20;
        const VCC_BRANCH = 1 << 21;
        /// gfx125x: it reads the base address of scratch memory.
        const SCRATCH_BASE = 1 << 22;
        const UNKNOWN = 1 << 23;
        /// gfx908, where these two run on the matrix unit.
        const ACCVGPR_READ = 1 << 24;
        const ACCVGPR_WRITE = 1 << 25;
        const VMEM = Self::BUFFER.bits() | Self::FLAT.bits();
        /// What waits for every earlier VALU result.
        const VECTOR_IO = Self::VMEM.bits() | Self::DS.bits() | Self::EXPORT.bits();
    }
}

pub type RegList = SmallVec<[Regs; 6]>;

/// An instruction with its classes.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub inst: &'a Inst,
    pub target: &'a Target,
    pub class: Class,
    pub wait: AluWait,
}

impl<'a> Facts<'a> {
    pub fn of(inst: &'a Inst, target: &'a Target) -> Facts<'a> {
        Facts { inst, target, class: class_of(inst, *target), wait: AluWait::of(inst, *target) }
    }

    /// Whether it is in any of `classes`.
    pub fn is(&self, classes: Class) -> bool {
        self.class.intersects(classes)
    }

    pub fn is_a(&self, kind: Kind) -> bool {
        self.inst.is_a(kind)
    }

    /// The classes that it may be in: for an unknown line, all that its text does not rule out.
    pub fn may_be(&self) -> Class {
        if !self.is(Class::UNKNOWN) {
            return self.class;
        }
        let text = texts(self.inst).next().unwrap_or(".").to_ascii_lowercase();
        let if_named = |names: &[&str], class| {
            if names.iter().any(|name| text.contains(name)) { class } else { Class::empty() }
        };
        if text.starts_with('.') {
            return Class::all();
        }
        Class::all().difference(Class::TRANS | Class::MATRIX | Class::DOT)
            | if_named(&["rcp", "rsq", "sqrt", "exp", "log", "sin", "cos", "tanh"], Class::TRANS)
            | if_named(&["mfma", "wmma"], Class::MATRIX)
            | if_named(&["dot"], Class::DOT)
    }

    /// The registers in operands that it reads, so not the EXEC that masks it.
    pub fn sources(&self) -> impl Iterator<Item = Regs> + use<'a> {
        sources(self.inst)
    }

    /// [`Facts::sources`], and VCC where that is implied.
    pub fn data_reads(&self) -> impl Iterator<Item = Regs> + use<'a> {
        data_reads(self.inst)
    }

    /// The registers in the written operand at `slot`.
    pub fn operand(&self, slot: usize) -> Option<Regs> {
        self.inst.operands.get(slot).and_then(Operand::regs)
    }

    /// Whether no earlier VALU result is outstanding after it.
    pub fn drains_valu(&self) -> bool {
        self.is(Class::VECTOR_IO) || self.wait.contains(AluWait::VA_VDST)
    }
}

fn sources(inst: &Inst) -> impl Iterator<Item = Regs> {
    let operands = inst.halves().flat_map(|half| &half.operands);
    operands.filter(|operand| operand.access.reads()).filter_map(Operand::regs)
}

pub fn data_reads(inst: &Inst) -> impl Iterator<Item = Regs> {
    sources(inst).chain(inst.form.implicit_reads.iter().copied().filter(|regs| regs.first.is_vcc()))
}

/// How many wait states `inst` is worth. A hint may take no time, so it is worth none.
pub fn wait_states(inst: &Inst) -> u8 {
    match inst.unit() {
        _ if inst.is_a(Kind::Nop) => immediate(inst).map_or(1, |count| (count & 15) as u8 + 1),
        _ if inst.is_a(Kind::DelayAlu) || inst.is_a(Kind::SetVgprMsb) => 0,
        Unit::Pseudo => 0,
        _ => 1,
    }
}

fn class_of(inst: &Inst, target: Target) -> Class {
    let mut class = match inst.unit() {
        Unit::Valu => valu_class(inst),
        Unit::Salu | Unit::Control => Class::SALU,
        Unit::Smem => Class::SMEM,
        Unit::Vmem => Class::BUFFER,
        Unit::Flat => Class::FLAT,
        Unit::Ds => Class::DS,
        Unit::LdsDirect => Class::PARAM_LOAD,
        Unit::Export => Class::EXPORT,
        Unit::Pseudo => Class::empty(),
        Unit::Unknown => return Class::UNKNOWN,
    } | named_class(inst);
    if target.generation() == 9 {
        let needs_m0 = match inst.unit() {
            Unit::Valu => inst.is(Flags::INTERP) || texts(inst).any(|text| text.ends_with("lds_direct")),
            Unit::Ds => inst.is_a(Kind::AddTid) || is_gds(inst),
            Unit::Vmem | Unit::Flat => inst.is_a(Kind::LdsTransfer) || inst.modifier("lds").is_some(),
            _ => class.contains(Class::MESSAGE) || inst.is_a(Kind::ScalarM0Reader),
        };
        class.set(Class::NEEDS_M0, needs_m0);
        if target.family == Family::Gfx908 {
            class.set(Class::ACCVGPR_READ, inst.is_a(Kind::AccvgprRead));
            class.set(Class::ACCVGPR_WRITE, inst.is_a(Kind::AccvgprWrite));
        }
        // A load into LDS reads its operands as a VALU instruction does.
        class |= if needs_m0 && class.intersects(Class::VMEM) { Class::VALU } else { Class::empty() };
    } else if target.family == Family::Gfx125x && !inst.is(Flags::PURE) {
        let is_base = |text: &str| {
            text.starts_with("src_flat_scratch_base")
                || (text.starts_with("hwreg") && text.contains("SCRATCH"))
        };
        class.set(Class::SCRATCH_BASE, inst.halves().flat_map(texts).any(is_base));
    }
    class
}

/// The classes that only an instruction's opcode shows.
fn named_class(inst: &Inst) -> Class {
    const CLASSES: [(Kind, Class); 11] = [
        (Kind::ReadLane, Class::LANE_ACCESS),
        (Kind::WriteLane, Class::LANE_ACCESS),
        (Kind::DivFmas, Class::DIV_FMAS),
        (Kind::SetReg, Class::SETREG),
        (Kind::GetReg, Class::GETREG),
        (Kind::DenormMode, Class::DENORM_MODE),
        (Kind::SendMessage, Class::MESSAGE),
        (Kind::VccBranch, Class::VCC_BRANCH),
        (Kind::MatrixProduct, Class::MATRIX),
        (Kind::Cmpx, Class::CMPX),
        (Kind::Permlane, Class::PERMLANE),
    ];
    CLASSES.into_iter().filter(|&(kind, _)| inst.is_a(kind)).map(|(_, class)| class).collect()
}

fn valu_class(inst: &Inst) -> Class {
    let mut class = Class::VALU;
    class.set(Class::TRANS, inst.is(Flags::TRANS));
    class.set(Class::DOT, inst.is(Flags::DOT));
    class.set(Class::DPP, inst.form.encoding == Encoding::Dpp);
    class
}
