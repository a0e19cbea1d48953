//! The chips that wavesat knows, and their register budgets.

use super::{Reg, Regs, errata, table};

/// Chips that share an instruction table, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Gfx900,
    Gfx908,
    Gfx90a,
    Gfx942,
    Gfx950,
    Gfx101x,
    Gfx103x,
    Gfx110x,
    Gfx115x,
    Gfx120x,
    Gfx125x,
}

impl Family {
    pub const ALL: [Family; 11] = [
        Family::Gfx900,
        Family::Gfx908,
        Family::Gfx90a,
        Family::Gfx942,
        Family::Gfx950,
        Family::Gfx101x,
        Family::Gfx103x,
        Family::Gfx110x,
        Family::Gfx115x,
        Family::Gfx120x,
        Family::Gfx125x,
    ];

    /// 9, 10, 11 or 12.
    pub fn generation(self) -> u8 {
        match self {
            Family::Gfx900 | Family::Gfx908 | Family::Gfx90a | Family::Gfx942 | Family::Gfx950 => 9,
            Family::Gfx101x | Family::Gfx103x => 10,
            Family::Gfx110x | Family::Gfx115x => 11,
            Family::Gfx120x | Family::Gfx125x => 12,
        }
    }
}

/// How many lanes a wave has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wave {
    /// 32 lanes, on gfx10 and later.
    W32,
    /// 64 lanes.
    W64,
}

impl Wave {
    /// 32 or 64.
    pub fn lanes(self) -> u32 {
        32 * u32::from(self.dwords())
    }

    /// The size of a lane mask.
    pub(crate) fn dwords(self) -> u8 {
        match self {
            Wave::W32 => 1,
            Wave::W64 => 2,
        }
    }
}

/// A chip in the mode that some code runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The chip, such as `gfx1100`.
    pub(crate) name: &'static str,
    pub(crate) family: Family,
    /// The other family that a generic target runs on, or else `family` again.
    also_runs_on: Family,
    pub(crate) wave: Wave,
    /// Whether a memory instruction may be replayed.
    pub(crate) xnack: bool,
    /// Its column in the instruction table.
    pub(super) column: u8,
}

/// A SIMD's VGPRs in the chip's default wave size, as in LLVM's `IsaInfo::getTotalNumVGPRs`,
/// `getVGPRAllocGranule` and `getMaxWavesPerEU`.
#[derive(Clone, Copy, PartialEq)]
struct VgprFile {
    total: u16,
    granule: u16,
    most_waves: u16,
}

const GCN: VgprFile = VgprFile { total: 256, granule: 4, most_waves: 10 };
const CDNA: VgprFile = VgprFile { total: 512, granule: 8, most_waves: 8 };
const RDNA1: VgprFile = VgprFile { total: 1024, granule: 8, most_waves: 20 };
const SMALL: VgprFile = VgprFile { total: 1024, granule: 16, most_waves: 16 };
const LARGE: VgprFile = VgprFile { total: 1536, granule: 24, most_waves: 16 };

/// Chips that differ in nothing that wavesat models.
struct Chips {
    names: &'static [&'static str],
    family: Family,
    /// The chip in the instruction table that has the same instructions.
    like: &'static str,
    /// A generic target runs on chips with different files.
    files: &'static [VgprFile],
}

const fn chips(
    family: Family,
    like: &'static str,
    files: &'static [VgprFile],
    names: &'static [&'static str],
) -> Chips {
    Chips { names, family, like, files }
}

const CHIPS: [Chips; 22] = [
    chips(Family::Gfx900, "gfx900", &[GCN], &["gfx900", "gfx902", "gfx909", "gfx90c"]),
    chips(Family::Gfx900, "gfx904", &[GCN], &["gfx904"]),
    chips(Family::Gfx900, "gfx906", &[GCN], &["gfx906"]),
    chips(Family::Gfx900, "gfx9-generic", &[GCN], &["gfx9-generic"]),
    chips(Family::Gfx908, "gfx908", &[GCN], &["gfx908"]),
    chips(Family::Gfx90a, "gfx90a", &[CDNA], &["gfx90a"]),
    chips(Family::Gfx942, "gfx942", &[CDNA], &["gfx942"]),
    chips(Family::Gfx950, "gfx950", &[CDNA], &["gfx950"]),
    // It may run on gfx950, whose hazards include those of gfx942.
    chips(Family::Gfx950, "gfx9-4-generic", &[CDNA], &["gfx9-4-generic"]),
    chips(Family::Gfx101x, "gfx1010", &[RDNA1], &["gfx1010", "gfx10-1-generic"]),
    chips(Family::Gfx101x, "gfx1011", &[RDNA1], &["gfx1011", "gfx1012"]),
    chips(Family::Gfx101x, "gfx1013", &[RDNA1], &["gfx1013"]),
    chips(Family::Gfx103x, "gfx1030", &[SMALL], &["gfx1030", "gfx1031", "gfx1032", "gfx1033"]),
    chips(Family::Gfx103x, "gfx1030", &[SMALL], &["gfx1034", "gfx1035", "gfx1036", "gfx10-3-generic"]),
    chips(Family::Gfx110x, "gfx1100", &[LARGE], &["gfx1100", "gfx1101"]),
    chips(Family::Gfx110x, "gfx1100", &[SMALL], &["gfx1102", "gfx1103"]),
    chips(Family::Gfx110x, "gfx1100", &[SMALL, LARGE], &["gfx11-generic"]),
    chips(Family::Gfx115x, "gfx1150", &[SMALL], &["gfx1150", "gfx1152", "gfx1153"]),
    chips(Family::Gfx115x, "gfx1150", &[LARGE], &["gfx1151"]),
    chips(Family::Gfx120x, "gfx1200", &[LARGE], &["gfx1200", "gfx1201", "gfx12-generic"]),
    chips(Family::Gfx125x, "gfx1250", &[SMALL], &["gfx1250"]),
    chips(Family::Gfx125x, "gfx1251", &[SMALL], &["gfx1251"]),
];

fn find_chip(name: &str) -> Option<(&'static str, &'static Chips)> {
    CHIPS.iter().find_map(|chips| Some((*chips.names.iter().find(|known| **known == name)?, chips)))
}

impl Target {
    /// Reads a name such as `gfx1100` or `gfx900:xnack-`. Without `wave`, the chip's default applies.
    pub(crate) fn parse(name: &str, wave: Option<Wave>) -> Result<Target, String> {
        let mut parts = name.split(':');
        let chip = parts.next().unwrap_or(name);
        let Some((name, chips)) = find_chip(chip) else {
            let known = Target::names().collect::<Vec<_>>().join(", ");
            return Err(format!("unknown target `{chip}`; the known ones are {known}"));
        };
        let family = chips.family;
        let can_replay = family <= Family::Gfx101x || family == Family::Gfx125x;
        let mut xnack = can_replay;
        for feature in parts {
            match feature {
                "xnack-" => xnack = false,
                "xnack+" if !can_replay => return Err(format!("{name} has no xnack mode")),
                "xnack+" | "sramecc+" | "sramecc-" => {}
                _ => {
                    return Err(format!(
                        "unknown target feature `{feature}`; the known ones are xnack+, xnack-, sramecc+ \
                         and sramecc-"
                    ));
                }
            }
        }
        let wave = wave.unwrap_or(if family < Family::Gfx101x { Wave::W64 } else { Wave::W32 });
        let also_runs_on = match name {
            "gfx9-4-generic" => Family::Gfx942,
            "gfx11-generic" => Family::Gfx115x,
            _ => family,
        };
        match table::column(chips.like, wave) {
            Some(column) => Ok(Target { name, family, also_runs_on, wave, xnack, column }),
            None => Err(format!("{name} has no wave{} mode", wave.lanes())),
        }
    }

    /// What [`Target::parse`] takes for it.
    pub(crate) fn id(self) -> String {
        let is_xnack_off = !self.xnack && Target::parse(self.name, None).is_ok_and(|plain| plain.xnack);
        format!("{}{}", self.name, if is_xnack_off { ":xnack-" } else { "" })
    }

    /// The first chip that differs from this one in nothing that wavesat models.
    pub(crate) fn first_alike(self) -> Target {
        let files = |name| find_chip(name).map(|(_, chips)| chips.files);
        let is_alike = |&name: &&'static str| {
            let other = Target::parse(name, Some(self.wave));
            other.is_ok_and(|other| Target { name: self.name, xnack: self.xnack, ..other } == self)
                && files(name) == files(self.name)
        };
        Target { name: Target::names().find(is_alike).unwrap_or(self.name), ..self }
    }

    /// The name of every known chip and generic target.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        CHIPS.iter().flat_map(|chips| chips.names).copied()
    }

    /// How many numbered SGPRs code may name.
    pub(crate) fn sgprs(self) -> u16 {
        if self.generation() == 9 { 102 } else { Reg::SGPRS }
    }

    /// How many VGPRs code may name, not counting AGPRs.
    pub(crate) fn vgprs(self) -> u16 {
        if self.family == Family::Gfx125x { 1024 } else { 256 }
    }

    /// The families of the chips that its code may run on.
    pub(super) fn families(self) -> [Family; 2] {
        [self.family, self.also_runs_on]
    }

    pub(crate) fn has_agprs(self) -> bool {
        self.family == Family::Gfx908 || self.has_unified_agprs()
    }

    /// Whether AGPRs follow the VGPRs in one file. gfx908 has two files, and one count for both.
    pub(crate) fn has_unified_agprs(self) -> bool {
        matches!(self.family, Family::Gfx90a | Family::Gfx942 | Family::Gfx950)
    }

    pub(crate) fn has_sdwa(self) -> bool {
        self.generation() <= 10
    }

    /// Whether an operand may name these registers: they exist, and lie in one file.
    pub(crate) fn has(self, regs: Regs) -> bool {
        let end = regs.first.number() + u16::from(regs.len);
        match regs.first {
            first if first.is_vgpr() => end <= self.vgprs(),
            first if first.is_sgpr() => end <= self.sgprs(),
            first if first.is_agpr() => self.has_agprs() && end <= 256,
            first if first.is_ttmp() => end <= 16,
            first if first >= Reg::SCC && (first == Reg::SCC || self.generation() > 9) => false,
            _ => Regs::NAMED.iter().any(|(_, named)| *named == regs),
        }
    }

    /// 9, 10, 11 or 12.
    pub(crate) fn generation(self) -> u8 {
        self.family.generation()
    }

    pub(crate) fn exec(self) -> Regs {
        Regs::new(Reg::EXEC_LO, self.wave.dwords())
    }

    pub(crate) fn vcc(self) -> Regs {
        Regs::new(Reg::VCC_LO, self.wave.dwords())
    }

    /// What the first number of a tuple of `len` registers from `first`'s file must be a multiple of.
    pub(crate) fn alignment(self, first: Reg, len: u8) -> u16 {
        match (first.is_vector(), len) {
            (_, 0 | 1) => 1,
            (true, _) => 1 + u16::from(errata::ALIGNED_TUPLES.affects(self)),
            (false, 2) => 2,
            (false, _) => 4,
        }
    }

    /// The most VGPRs that allow as many waves per SIMD as `vgprs` does. Both counts include AGPRs.
    pub(crate) fn vgprs_at_same_occupancy(self, vgprs: u16) -> u16 {
        let files = find_chip(self.name).map_or(&[][..], |(_, chips)| chips.files);
        let halving = if self.generation() > 9 { u16::from(self.wave.dwords()) } else { 1 };
        let steps = files.iter().map(|file| {
            let granule = file.granule / halving;
            let granules = file.total / file.granule;
            let waves = (granules / vgprs.div_ceil(granule).max(1)).clamp(1, file.most_waves);
            granules / waves * granule
        });
        let addressable = if self.has_unified_agprs() { 512 } else { self.vgprs() };
        steps.fold(addressable, u16::min).max(vgprs)
    }
}
