"""An opcode's unit, flags and implicit registers.

LLVM's descriptions give most of this. The patterns here add what LLVM keeps in C++ code, or marks only
as "has side effects", and they err on the safe side.
"""

import re
from dataclasses import dataclass

from llvm import Chip, Opcode, Summary, Ts

# Control flow that the tables cannot express. Left out, these are unknown lines.
LEFT_OUT = r"s_cbranch_(g_fork|i_fork|join)|s_subvector_loop|s_rfe|s_setvskip"

CONTROL = (
    r"s_(getpc|get_pc|setpc|set_pc|add_pc|swappc|swap_pc|call|getreg|setreg|sendmsg|wait|barrier|"
    r"get_barrier|wakeup|sleep|alloc_vgpr|set_gpr_idx|version|get_shader_cycles)"
)

# Flags by mnemonic, for any unit.
BY_NAME = {
    "BRANCH": r"s_c?branch",
    "NO_FALL_THROUGH": r"s_(branch|setpc|set_pc|add_pc|endpgm)",
    "CALL": r"s_(swappc|swap_pc|call)",
    "ENDS_PROGRAM": r"s_endpgm",
    "COUNTER_WAIT": r"s_waitcnt($|_[a-z]+cnt$)|s_wait_[a-z_]*cnt$",
    "HAZARD_WAIT": r"(s_nop|v_nop|s_waitcnt_depctr|s_wait_alu)$",
    "HINT": r"(s_delay_alu|s_clause)$",
    "INDEXED": r"[sv]_movrel|v_swaprel|s_set_gpr_idx",
    "WRITES_MODE": r"s_(setreg|denorm_mode|round_mode|set_gpr_idx)",
    "BARRIER": (
        r"s_mem(real)?time|s_get_waveid|v_(pipeflush|clrexcp|illegal|perm_pk16|swaprel|.*_ld_scale)|"
        r"[sv]_movrel|ds_gws"
    ),
    # It takes several passes, which LLVM 22 does not know (llvm-project PR 188809).
    "EARLY_CLOBBER": r"v_cvt_scalef32_2xpk16_",
    "CROSS_LANE": (
        r"v_(interp|permlane|readlane|readfirstlane|writelane)|ds_(swizzle|b?permute|append|consume|ordered_count)|"
        r"(ds|global)_(load|read).*_tr"
    ),
    "WRITES_INACTIVE": r"v_writelane|v_permlane.*_swap|(ds|global)_(load|read).*_tr",
    "COMPARE": r"v_cmpx?_",
    "INTERP": r"v_interp_",
    "SAMPLES": r"image_(sample|gather|get_lod)",
    "F64": r"v_.*_f64",
}

BY_TSFLAGS = {
    Ts.TRANS: ["TRANS"],
    Ts.MATRIX: ["MATRIX", "CROSS_LANE", "WRITES_INACTIVE", "EARLY_CLOBBER"],
    Ts.DOT: ["DOT"],
    Ts.DPP: ["CROSS_LANE"],
    Ts.LDSDIR: ["WRITES_INACTIVE", "CROSS_LANE"],
    Ts.IMAGE: ["IMAGE"],
    Ts.ATOMIC: ["ATOMIC"],
}

UNITS = {
    Ts.SMRD: "Smem",
    Ts.BUFFER | Ts.IMAGE: "Vmem",
    Ts.FLAT: "Flat",
    Ts.DS: "Ds",
    Ts.LDSDIR: "LdsDirect",
    Ts.EXP: "Export",
    Ts.VALU | Ts.VINTRP | Ts.VINTERP: "Valu",
    Ts.SOPP: "Control",
}

IGNORES_EXEC = r"v_(readlane|writelane|s_|nop)"
DS_READS_M0 = r"ds_(gws|append|consume|ordered_count|.*addtid)"
NOT_PURE = {"BARRIER", "INDEXED", "INTERP", "HAZARD_WAIT"}
NO_BARRIER = {"BRANCH", "ENDS_PROGRAM", "COUNTER_WAIT", "HAZARD_WAIT", "HINT"}


@dataclass
class Effects:
    """The columns of a shape that do not describe written operands."""

    encoding: str
    unit: str
    flags: set[str]
    reads: set[str]
    writes: set[str]


def origin(opcode: Opcode) -> Summary:
    """The pseudo opcode that a real one is named after, else any of its pseudos, else itself."""
    name = opcode["real"]["name"]
    by_fit = sorted(
        opcode["pseudos"],
        key=lambda p: (not name.startswith(p["name"]), len(p["name"])),
    )
    return by_fit[0] if by_fit else opcode["real"]


def encoding_of(opcode: Opcode, ts: int, unit: str) -> str:
    if unit != "Valu" or ts & (Ts.VINTRP | Ts.VINTERP):
        return "Other"
    if ts & Ts.DPP or re.search("dpp8:|row_mask:", opcode["text"]):
        return "Dpp"
    if ts & Ts.SDWA:
        return "Sdwa"
    if ts & (Ts.VOP3P | Ts.MATRIX):
        return "Packed"
    has_constant = re.match(r"v_(fma|mad)[am]k", opcode["text"])
    return "E32" if opcode["size"] == 4 or has_constant else "E64"


def implicit(names: list[str], chip: Chip, mnemonic: str) -> set[str]:
    """LLVM lists wave64 registers for either wave size; a scalar instruction's name gives its width."""
    narrow = chip.lanes == 32
    if width := re.search(r"exec_b(32|64)$", mnemonic):
        narrow = width[1] == "32"
    known = {"M0": "m0", "SCC": "scc", "EXEC_LO": "exec_lo", "VCC_LO": "vcc_lo"}
    known |= {name: name.lower() + "_lo" * narrow for name in ("EXEC", "VCC")}
    if chip.generation == 9:
        known["FLAT_SCR"] = "flat_scratch"
    return {known[name] for name in names if name in known}


def effects_of(opcode: Opcode, chip: Chip, name: str) -> Effects:
    """`name` is the mnemonic without its encoding suffix."""
    sources = [opcode["real"], origin(opcode)]
    ts = sources[0]["flags"] | sources[1]["flags"]
    if name.startswith("v_accvgpr_"):
        ts &= ~Ts.MATRIX  # plain moves, which LLVM files with the matrix instructions
    unit = next((unit for bits, unit in UNITS.items() if ts & bits), "Salu")
    if name.startswith("tensor_"):
        unit = "Vmem"
    if unit == "Salu" and re.match(CONTROL, name):
        unit = "Control"
    encoding = encoding_of(opcode, ts, unit)
    reads = [register for source in sources for register in source["reads"]]
    writes = [register for source in sources for register in source["writes"]]

    flags = {flag for flag, pattern in BY_NAME.items() if re.match(pattern, name)}
    flags.update(flag for bits, some in BY_TSFLAGS.items() if ts & bits for flag in some)
    is_alu = unit in ("Valu", "Salu")
    is_memory = not is_alu and unit not in ("Control", "Export")
    # Only gfx110x has the forwarding fault for which LLVM's gfx11 v_mad_u64_u32 is early-clobber.
    spared = name.startswith("v_mad_") and chip.name != "gfx1100"
    # Others have an early-clobber twin: scalar loads for XNACK, v_interp_p1 for chips that wavesat lacks.
    clobbering = [*sources, *(opcode["pseudos"] if not ts & Ts.VINTRP else [])]
    conditions = {
        "CROSS_LANE": encoding == "Dpp" or (ts & Ts.IMAGE and ts & Ts.WQM),
        "NEEDS_WQM": ts & Ts.IMAGE and ts & Ts.WQM,
        "EARLY_CLOBBER": any(p["early_clobber"] for p in clobbering) and not spared,
        "READS_MODE": "MODE" in reads or (is_alu and re.search("_b?f(16|32|64)", name)),
        "WRITES_MODE": "MODE" in writes,
        "LOADS": is_memory and any(source["loads"] for source in sources),
        "STORES": is_memory and any(source["stores"] for source in sources),
        "ATOMIC": is_memory and "_atomic" in name,
        "GLOBAL": unit == "Flat" and ts & Ts.GLOBAL,
        "SCRATCH": unit == "Flat" and ts & Ts.SCRATCH,
        "BARRIER": unit == "Control" and not flags & NO_BARRIER,
    }
    flags.update(flag for flag, holds in conditions.items() if holds)
    if is_alu and not flags & NOT_PURE:
        flags.add("PURE")

    if unit not in ("Salu", "Control", "Smem") and not name.startswith("tensor_"):
        reads.append("EXEC")
    if re.match(IGNORES_EXEC, name):
        reads = [register for register in reads if register != "EXEC"]
    # LLVM keeps the M0 read of older chips in the real opcodes of ordinary LDS accesses.
    if unit == "Ds":
        reads = [register for register in reads if register != "M0"]
        reads += ["M0"] if re.match(DS_READS_M0, name) else []
    if encoding == "Sdwa" and "COMPARE" in flags:
        writes = [register for register in writes if register != "VCC"]  # a leftover of gfx8
    if unit == "Export":
        reads = [register for register in reads if register != "M0"]  # the parser adds it for `row_en`
    result = Effects(encoding, unit, flags, implicit(reads, chip, name), implicit(writes, chip, name))
    if name == "s_trap":
        result.reads.add("s[0:1]")  # the queue pointer, for the trap handler
    return result
