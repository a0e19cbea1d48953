#!/usr/bin/env python3
"""Writes src/isa/tables/{opcodes,shapes}.txt from LLVM 22. Needs clang-22, lld-22 and llvm-22-dev.

src/isa/table.rs describes the format of both files.
"""

import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import llvm
from effects import LEFT_OUT, Effects, effects_of, origin
from llvm import Chip, Opcode
from operands import (
    ALWAYS_LITERAL,
    Slot,
    assign_data,
    keeps_other_half,
    probes,
    refine,
    slots_of,
)

# One chip for each instruction set, by generation. src/isa/target.rs maps the other chips to these.
CHIPS = {
    9: [
        "gfx900",
        "gfx904",
        "gfx906",
        "gfx9-generic",
        "gfx908",
        "gfx90a",
        "gfx942",
        "gfx9-4-generic",
        "gfx950",
    ],
    10: ["gfx1010", "gfx1011", "gfx1013", "gfx1030"],
    11: ["gfx1100", "gfx1150"],
    12: ["gfx1200", "gfx1250", "gfx1251"],
}

# An operation takes its name from the first of these generations that has it.
NAMING_ORDER = [11, 12, 10, 9]

# Renamed operations for which LLVM has no common pseudo opcode.
RENAMED = [
    ("v_max_f64", "v_max_num_f64"),
    ("v_min_f64", "v_min_num_f64"),
    ("lds_param_load", "ds_param_load"),
    ("lds_direct_load", "ds_direct_load"),
]

# Operations that share a pseudo opcode with another one of the same chip.
APART = r"_load_lds_|s_ttracedata|v_interp_p2_legacy"

# Flags that LLVM gives to only some encodings of an operation.
SHARED_FLAGS = {"TRANS", "DOT", "EARLY_CLOBBER", "READS_MODE"}

SUFFIX = re.compile(r"(_e32|_e64)?(_dpp|_sdwa)?$")
PSEUDO_ENCODING = re.compile(
    r"_(e32|e64|dpp|sdwa|t16|fake16|nosdst|pseudo|twoaddr|threeaddr|vgprcd|mac|agpr|w32|w64|ec|term|"
    r"OFFSET|OFFEN|IDXEN|BOTHEN|VBUFFER|SADDR|SVS|ST|IMM|SGPR|TFE|exact|V\d+)(?=_|$)"
)


@dataclass
class Row:
    """One real opcode of one chip."""

    opcode: Opcode
    mnemonic: str
    name: str
    effects: Effects
    slots: list[Slot]

    def shape(self) -> str:
        size = self.opcode["size"]
        for operand in self.opcode["operands"]:
            if operand["type"] in ALWAYS_LITERAL:
                size = 4
        effects = self.effects
        lists = [
            sorted(effects.flags),
            list(map(str, self.slots)),
            sorted(effects.reads),
            sorted(effects.writes),
        ]
        return " ".join(
            [
                effects.encoding,
                effects.unit,
                str(size),
                *(",".join(x) or "-" for x in lists),
            ]
        )

    def identity(self) -> str:
        """What it shares with the same operation on other chips: its pseudo opcode, less the encoding."""
        name = origin(self.opcode)["name"]
        if re.search(APART, self.name):
            return self.name
        if self.name.startswith("image_"):
            return name.split("_V")[0]
        return PSEUDO_ENCODING.sub("", name) if self.opcode["pseudos"] else self.name


def probe(chip: Chip, rows: list[Row], known: dict[tuple[int, str], str]) -> None:
    """Asks the assembler which constants and modifiers each ALU source takes."""
    trials = [(row, *trial) for row in rows for trial in probes(row.opcode, row.slots, row.effects)]
    # The chips of a generation agree, but gfx125x has literals of its own and gfx908 no constant addend.
    group = chip.generation * 100 + chip.lanes + chip.name.startswith(("gfx125", "gfx908"))
    lines = sorted({line for *_, line in trials if (group, line) not in known})
    known.update(zip(((group, line) for line in lines), chip.assemble(lines), strict=True))
    for row, slot, letter, line in trials:
        found, wanted = (
            re.sub("_(t|fake)16", "", n) for n in (known[group, line], row.opcode["real"]["name"])
        )
        same_encoding = found != "-" and ("_e64" in found) == ("_e64" in wanted)
        if same_encoding:
            slot.takes.add(letter)
        else:
            slot.takes -= {"s", "e", "m", "0"} if letter == "s" else {letter}


def check_distinct(chip: Chip, rows: list[Row]) -> None:
    """The parser tells forms apart by their operands, so forms with equal operands must have equal effects."""
    seen: dict[str, Row] = {}
    for row in rows:
        operands = [(slot.dwords, sorted(slot.takes & set("vascmoth"))) for slot in row.slots]
        other = seen.setdefault(
            f"{row.mnemonic} {row.effects.encoding} {row.opcode['size']} {operands}",
            row,
        )
        if other.effects != row.effects or [s.access for s in other.slots] != [s.access for s in row.slots]:
            sys.exit(f"{chip.name}: `{other.opcode['text']}` and `{row.opcode['text']}` differ in effect")


def long_nop(rows: list[Row]) -> Row:
    """`v_nop_e64`, of which LLVM gives no example because it prints it as `v_nop`."""
    short = next(row for row in rows if row.name == "v_nop" and row.effects.encoding == "E32")
    opcode = short.opcode.copy()
    opcode["size"] = 8
    return replace(short, opcode=opcode, mnemonic="v_nop_e64", effects=replace(short.effects, encoding="E64"))


def check_results(chip: Chip, rows: list[Row]) -> None:
    """An instruction without a result is there for some effect that the tables do not show."""
    for row in rows:
        has_result = row.effects.writes or any(slot.access != "r" for slot in row.slots)
        if "PURE" in row.effects.flags and not has_result:
            sys.exit(f"{chip.name}: `{row.opcode['text']}` is pure, but has no result")


def rows_of(chip: Chip, known: dict[tuple[int, str], str]) -> list[Row]:
    rows = []
    for opcode in chip.opcodes():
        mnemonic = opcode["text"].split()[0]
        name = SUFFIX.sub("", mnemonic, count=1)
        if not re.match(LEFT_OUT, name):
            effects = effects_of(opcode, chip, name)
            rows.append(Row(opcode, mnemonic, name, effects, slots_of(opcode, effects)))
    has_e32 = {row.name for row in rows if row.effects.encoding == "E32"}
    wide = {row.name: row.slots for row in rows if row.effects.encoding == "E64"}
    shared: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        shared[row.name] |= row.effects.flags & SHARED_FLAGS
    for row in rows:
        row.effects.flags |= shared[row.name]
        assign_data(row.slots, row.effects, row.name, wide.get(row.name))
        refine(
            row.slots,
            row.effects,
            chip,
            row.name,
            keeps_other_half(row.name, chip, row.name in has_e32),
        )
    probe(chip, rows, known)
    check_distinct(chip, rows)
    check_results(chip, rows)
    return [*rows, long_nop(rows)]


class Operations:
    """Groups the names that mean one operation."""

    def __init__(self) -> None:
        self.parent: dict[str, str] = {}

    def find(self, name: str) -> str:
        while (parent := self.parent.get(name, name)) != name:
            name = parent
        return name

    def join(self, first: str, second: str) -> None:
        self.parent[self.find(first)] = self.find(second)


def write(folder: Path, tables: dict[Chip, list[Row]]) -> None:
    operations = Operations()
    for pair in RENAMED:
        operations.join(*pair)
    for rows in tables.values():
        for row in rows:
            operations.join(row.name, row.identity())
    names: dict[str, str] = {}
    for chip in sorted(tables, key=lambda chip: NAMING_ORDER.index(chip.generation)):
        for row in tables[chip]:
            names.setdefault(operations.find(row.name), row.name)

    entries: dict[str, dict[tuple[str, str], int]] = defaultdict(lambda: defaultdict(int))
    for column, rows in enumerate(tables.values()):
        for row in rows:
            entries[names[operations.find(row.name)]][row.mnemonic, row.shape()] |= 1 << column
    shapes = sorted({shape for forms in entries.values() for _, shape in forms})
    number = {shape: at for at, shape in enumerate(shapes)}

    lines = [" ".join(f"{chip.name}/{chip.lanes}" for chip in tables)]
    for name, forms in sorted(entries.items()):
        by_mnemonic: dict[str, list[str]] = defaultdict(list)
        for (mnemonic, shape), columns in sorted(forms.items()):
            by_mnemonic[mnemonic].append(f"{number[shape]}:{columns:x}")
        lines.append(
            " ".join(
                [
                    name,
                    *(f"{key}={','.join(each)}" for key, each in by_mnemonic.items()),
                ]
            )
        )
    (folder / "opcodes.txt").write_text("\n".join(lines) + "\n")
    (folder / "shapes.txt").write_text("\n".join(shapes) + "\n")


def generate(program: Path) -> None:
    tables = {}
    known: dict[tuple[int, str], str] = {}
    for generation, names in CHIPS.items():
        for name in names:
            sizes = [64] if generation == 9 else [32] if name.startswith("gfx125") else [32, 64]
            for chip in (Chip(program, name, generation, lanes) for lanes in sizes):
                tables[chip] = rows_of(chip, known)
                print(
                    f"{name} wave{chip.lanes}: {len(tables[chip])} opcodes",
                    file=sys.stderr,
                )
    write(Path(__file__).resolve().parents[2] / "src/isa/tables", tables)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        generate(llvm.build(Path(scratch)))
