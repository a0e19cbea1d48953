//! Which two VALU instructions may issue as one.
//!
//! The opcodes are those of LLVM's VOPDInstructions.td, and the operand rules those of
//! `checkVOPDRegConstraints` and `getInvalidCompOperandIndex`. Where AMD's ISA guides or a later LLVM are
//! stricter than LLVM 22's assembler, [`check`] follows them and [`check_assembles`] does not.

use std::fmt;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{Family, Op, Reg, Regs, Target, Wave, errata};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DualEncoding {
    Vopd,
    Vopd3,
}

/// How the operands of a single instruction, in written order, stand in a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The result, then src0 to src2.
    Plain,
    /// The result is src2 too.
    Accumulate,
    /// `d, src0, K, src2`.
    MulConstant,
    /// `d, src0, src1, mask`; VOPD leaves the mask out.
    Select,
    /// `d, src0, src1, d`; a half leaves the last out.
    Dot,
    /// A `bitop2_b32` with this table, wherever the operation has no dual opcode of its own.
    Logic(u8),
    /// `v_bitop3_b32 d, src0, src1, 0`, with any table.
    AnyLogic,
}

/// An operation that can be half of a pair.
#[derive(Debug)]
pub struct Role {
    name: &'static str,
    pub layout: Layout,
    /// Its places in VOPD before gfx125x, in gfx125x's VOPD, and in VOPD3.
    places: [u8; 3],
}

const NO: u8 = 0;
const X: u8 = 1;
const Y: u8 = 2;
const XY: u8 = X | Y;

const fn role(name: &'static str, layout: Layout, places: [u8; 3]) -> Role {
    Role { name, layout, places }
}

static ROLES: [Role; 33] = [
    role("v_fmac_f32", Layout::Accumulate, [XY, XY, XY]),
    role("v_mul_f32", Layout::Plain, [XY, XY, XY]),
    role("v_add_f32", Layout::Plain, [XY, XY, XY]),
    role("v_sub_f32", Layout::Plain, [XY, XY, XY]),
    role("v_subrev_f32", Layout::Plain, [XY, XY, XY]),
    role("v_mul_dx9_zero_f32", Layout::Plain, [XY, XY, XY]),
    role("v_mov_b32", Layout::Plain, [XY, XY, XY]),
    role("v_cndmask_b32", Layout::Select, [XY, XY, XY]),
    role("v_max_f32", Layout::Plain, [XY, XY, XY]),
    role("v_min_f32", Layout::Plain, [XY, XY, XY]),
    role("v_fmaak_f32", Layout::Plain, [XY, XY, NO]),
    role("v_fmamk_f32", Layout::MulConstant, [XY, XY, NO]),
    role("v_dot2acc_f32_f16", Layout::Accumulate, [XY, NO, NO]),
    role("v_dot2_f32_f16", Layout::Dot, [XY, NO, NO]),
    role("v_dot2_f32_bf16", Layout::Dot, [XY, NO, NO]),
    role("v_add_nc_u32", Layout::Plain, [Y, Y, XY]),
    role("v_lshlrev_b32", Layout::Plain, [Y, Y, XY]),
    role("v_and_b32", Layout::Logic(0x40), [Y, NO, Y]),
    role("v_or_b32", Layout::Logic(0x54), [NO, NO, Y]),
    role("v_xor_b32", Layout::Logic(0x14), [NO, NO, Y]),
    role("v_xnor_b32", Layout::Logic(0x41), [NO, NO, Y]),
    role("v_bitop3_b32", Layout::AnyLogic, [NO, NO, Y]),
    role("v_sub_nc_u32", Layout::Plain, [NO, Y, XY]),
    role("v_lshrrev_b32", Layout::Plain, [NO, Y, XY]),
    role("v_ashrrev_i32", Layout::Plain, [NO, Y, XY]),
    role("v_max_i32", Layout::Plain, [NO, Y, Y]),
    role("v_min_i32", Layout::Plain, [NO, Y, Y]),
    role("v_fma_f32", Layout::Plain, [NO, NO, XY]),
    role("v_fma_f64", Layout::Plain, [NO, NO, X]),
    role("v_add_f64", Layout::Plain, [NO, NO, X]),
    role("v_mul_f64", Layout::Plain, [NO, NO, X]),
    role("v_max_f64", Layout::Plain, [NO, NO, X]),
    role("v_min_f64", Layout::Plain, [NO, NO, X]),
];

impl Role {
    pub fn of(op: Op) -> Option<&'static Role> {
        static BY_OP: LazyLock<Vec<Option<&Role>>> = LazyLock::new(|| {
            let mut by_op = vec![None; Op::all().len()];
            Role::all().for_each(|(op, role)| by_op[op.index()] = Some(role));
            by_op
        });
        BY_OP[op.index()]
    }

    pub fn all() -> impl Iterator<Item = (Op, &'static Role)> {
        ROLES.iter().filter_map(|role| Some((Op::named(role.name)?, role)))
    }

    /// [`Half::as_x`] and [`Half::as_y`], as far as the opcode decides them.
    pub fn places(&self, target: Target) -> ([bool; 2], [bool; 2]) {
        let places = match target.family {
            _ if !has_pairs(target) => [NO, NO],
            Family::Gfx125x => [self.places[1], self.places[2]],
            _ => [self.places[0], NO],
        };
        (places.map(|place| place & X != 0), places.map(|place| place & Y != 0))
    }
}

/// Whether the target has dual issue in its wave size.
pub fn has_pairs(target: Target) -> bool {
    target.generation() >= 11 && target.wave == Wave::W32
}

/// Whether selects can pair, but only with VCC as their mask.
pub fn selects_need_vcc(target: Target) -> bool {
    has_pairs(target) && target.family != Family::Gfx125x
}

/// All that pairing needs to know about one instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Half {
    pub op: Op,
    /// The VGPRs at the ports dst, src0, src1 and src2.
    pub ports: [Option<Regs>; 4],
    /// The scalar registers that it reads, a select's mask included.
    pub scalars: SmallVec<[Reg; 2]>,
    pub literal: Option<u32>,
    /// Whether it may be X and Y, indexed by [`DualEncoding`].
    pub as_x: [bool; 2],
    pub as_y: [bool; 2],
}

impl Half {
    fn is_f64(&self) -> bool {
        self.ports[0].is_some_and(|dst| dst.len == 2)
    }

    fn is_move(&self) -> bool {
        Role::of(self.op).is_some_and(|role| role.name == "v_mov_b32")
    }

    fn sources(&self) -> impl Iterator<Item = Regs> + '_ {
        self.ports[1..].iter().flatten().copied()
    }

    pub fn has_one_scalar_at_most(&self) -> bool {
        self.scalar_operands() + usize::from(self.literal.is_some()) <= 1
    }

    /// How many scalar operands it has; an SGPR pair is one.
    fn scalar_operands(&self) -> usize {
        self.scalars.len() >> usize::from(self.is_f64())
    }
}

/// How the register numbers at one port of X and one port of Y must differ. A 64-bit operand has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Apart {
    pub x_port: u8,
    pub y_port: u8,
    /// 2 for parity, 4 for banks.
    pub modulus: u8,
    /// Whether one register may feed both ports.
    pub may_share: bool,
}

impl Apart {
    /// Whether the rule allows these registers at its ports.
    pub fn allows(&self, x: Regs, y: Regs) -> bool {
        let bank = |reg: Reg| reg.number() % u16::from(self.modulus);
        (self.may_share && x == y) || x.iter().all(|x| y.iter().all(|y| bank(x) != bank(y)))
    }

    fn holds(&self, x: &Half, y: &Half) -> bool {
        let ports = x.ports[usize::from(self.x_port)].zip(y.ports[usize::from(self.y_port)]);
        ports.is_none_or(|(x, y)| self.allows(x, y))
    }
}

/// Why two halves cannot issue together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Opcode,
    /// Two literals, or more scalar sources than the bus carries.
    Scalars,
    Bank,
    /// The halves write one register, or X writes a source of Y where that is forbidden.
    Overlap,
    /// It assembles, but an erratum applies.
    Erratum,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Obstacle::Opcode => "no dual encoding takes these two operations in this order",
            Obstacle::Scalars => "the halves read too many SGPRs and literals",
            Obstacle::Bank => "two VGPRs in the same place have the same bank or parity",
            Obstacle::Overlap => "one half overwrites a register of the other",
            Obstacle::Erratum => "a hardware erratum applies",
        })
    }
}

fn require(holds: bool, otherwise: Obstacle) -> Result<(), Obstacle> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn assembler_shape(encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    require(x.as_x[encoding as usize] && y.as_y[encoding as usize], Obstacle::Opcode)?;
    let literal = x.literal.or(y.literal);
    require(y.literal.is_none_or(|bits| Some(bits) == literal), Obstacle::Scalars)?;
    require(encoding == DualEncoding::Vopd || literal.is_none(), Obstacle::Scalars)?;
    let mut scalars: SmallVec<[Reg; 4]> = y.scalars.iter().copied().collect();
    if !x.is_f64() {
        scalars.extend_from_slice(&x.scalars);
    }
    scalars.sort_unstable();
    scalars.dedup();
    let wide = if x.is_f64() { x.scalar_operands() } else { 0 };
    require(scalars.len() + wide + usize::from(literal.is_some()) <= 2, Obstacle::Scalars)
}

/// The RDNA3 ISA allows each half one scalar operand; LLVM counts only over the pair.
fn one_scalar_each(x: &Half, y: &Half) -> Result<(), Obstacle> {
    require(x.has_one_scalar_at_most() && y.has_one_scalar_at_most(), Obstacle::Scalars)
}

/// The checks that do not depend on VGPR numbers.
pub fn check_shape(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    require(has_pairs(target), Obstacle::Opcode)?;
    assembler_shape(encoding, x, y)?;
    one_scalar_each(x, y)
}

/// The assembler's rules, but with `source_modulus` at src0 and src1.
fn port_rules(
    target: Target,
    encoding: DualEncoding,
    [x, y]: [&Half; 2],
    source_modulus: u8,
) -> impl Iterator<Item = Apart> {
    let is_vopd = encoding == DualEncoding::Vopd;
    // From gfx12 on, the second of two moves reads through the src2 port.
    let free_sources = target.generation() >= 12 && x.is_move() && y.is_move();
    (0..4u8).filter_map(move |port| {
        x.ports[usize::from(port)].and(y.ports[usize::from(port)])?;
        let modulus = match port {
            0 => is_vopd.then_some(2)?,
            3 if is_vopd => 2,
            3 => 4,
            _ => (!free_sources).then_some(source_modulus)?,
        };
        let may_share = port > 0 && target.family == Family::Gfx125x;
        Some(Apart { x_port: port, y_port: port, modulus, may_share })
    })
}

/// The parity and bank rules for this pair, errata included.
pub fn bank_rules(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> SmallVec<[Apart; 4]> {
    // On gfx11 one of two sources of equal parity may be read stale (llvm-project PR 220348).
    let source_modulus = if target.generation() == 11 { 2 } else { 4 };
    port_rules(target, encoding, [x, y], source_modulus).collect()
}

/// What LLVM 22's assembler checks. Input may break the other rules; output never does.
pub fn check_assembles(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    assembler_shape(encoding, x, y)?;
    let same_result = x.ports[0].zip(y.ports[0]).is_some_and(|(x, y)| x.overlaps(y));
    require(!same_result, Obstacle::Overlap)?;
    require(port_rules(target, encoding, [x, y], 4).all(|rule| rule.holds(x, y)), Obstacle::Bank)
}

/// Every check, given that both halves read their sources before either writes.
pub fn check(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    check_assembles(target, encoding, x, y)?;
    // The halves share the fields of `s_set_vgpr_msb`.
    let mut ports = x.ports.iter().zip(&y.ports).filter_map(|(x, y)| x.zip(*y));
    require(ports.all(|(x, y)| x.first.number() >> 8 == y.first.number() >> 8), Obstacle::Bank)?;
    if errata::VOPD_PARITY.affects(target) {
        require(bank_rules(target, encoding, x, y).iter().all(|rule| rule.holds(x, y)), Obstacle::Erratum)?;
    }
    if errata::VOPD_F64.affects(target) {
        let misread = x.is_f64() && y.sources().any(|regs| regs.first.number() % 16 == 15);
        require(!misread, Obstacle::Erratum)?;
    }
    if errata::VOPD_OVERLAP.affects(target) {
        let feeds_y = x.ports[0].is_some_and(|dst| y.sources().any(|regs| regs.overlaps(dst)));
        require(!feeds_y, Obstacle::Overlap)?;
    }
    one_scalar_each(x, y)
}
