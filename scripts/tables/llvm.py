"""Builds describe.cpp and asks it about one chip."""

import json
import subprocess
from dataclasses import dataclass
from enum import IntFlag
from pathlib import Path
from typing import TypedDict


class Ts(IntFlag):
    """The bits of TSFlags that the tables use (SIDefines.h in LLVM 22)."""

    SALU = 1 << 0
    VALU = 1 << 1
    SOPP = 1 << 6
    VOP3 = 1 << 10
    VOP3P = 1 << 12
    VINTRP = 1 << 13
    SDWA = 1 << 14
    DPP = 1 << 15
    TRANS = 1 << 16
    BUFFER = 3 << 17
    SMRD = 1 << 19
    IMAGE = 7 << 20
    EXP = 1 << 23
    FLAT = 1 << 24
    DS = 1 << 25
    LDSDIR = 1 << 28
    VINTERP = 1 << 29
    WQM = 1 << 35
    GLOBAL = 1 << 51
    DOT = 1 << 55
    SCRATCH = 1 << 56
    ATOMIC = 3 << 57
    MATRIX = 1 << 54 | 1 << 59 | 1 << 63


class Summary(TypedDict):
    """What real and pseudo opcodes both have."""

    name: str
    flags: int
    reads: list[str]
    writes: list[str]
    loads: bool
    stores: bool
    keeps_result: bool
    early_clobber: bool


class Operand(TypedDict):
    """One operand of an MCInst, printed or not."""

    register: str
    bits: int
    by_mode: bool
    msb_field: int
    holds: list[str]
    type: int
    is_result: bool
    tied_to: int


class Opcode(TypedDict):
    """A real opcode, with an example that assembles."""

    real: Summary
    pseudos: list[Summary]
    text: str
    size: int
    operands: list[Operand]


def build(folder: Path) -> Path:
    """Compiles describe.cpp into `folder`."""

    def config(*flags: str) -> list[str]:
        return subprocess.check_output(["llvm-config-22", *flags], text=True).split()

    program = folder / "describe"
    source = Path(__file__).with_name("describe.cpp")
    compiler = ["clang++-22", "-O1", "-w", "-fuse-ld=lld", *config("--cxxflags")]
    libraries = [
        *config("--link-static", "--ldflags", "--libs", "amdgpu"),
        "-lz",
        "-l:libzstd.so.1",
    ]
    subprocess.run([*compiler, source, "-o", program, "-Wl,--gc-sections", *libraries], check=True)
    return program


@dataclass(frozen=True)
class Chip:
    """A chip in one wave size."""

    program: Path
    name: str
    generation: int
    lanes: int

    def _run(self, *arguments: str, lines: list[str]) -> list[str]:
        features = f"+wavefrontsize{self.lanes}" + (",+real-true16" if self.generation >= 11 else "")
        command = [str(self.program), self.name, features, *arguments]
        return subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()

    def has_unified_agprs(self) -> bool:
        return self.name in ("gfx90a", "gfx942", "gfx9-4-generic", "gfx950")

    def opcodes(self) -> list[Opcode]:
        pattern = "_(vi|gfx9)|^IMAGE_.*_V[0-9]+$" if self.generation == 9 else f"_gfx{self.generation}"
        return [json.loads(line) for line in self._run(pattern, lines=[])]

    def assemble(self, lines: list[str]) -> list[str]:
        """The opcode of each line, or "-" where the assembler refuses it."""
        return self._run(lines=lines)
