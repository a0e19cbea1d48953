#!/usr/bin/env python3
"""Rank basic blocks by wavesat's latency model and by llvm-mca, and print how well the two agree.

    scripts/compare_mca.py CORPUS [--wavesat PROGRAM] [--mca PROGRAM]

CORPUS has a folder for each chip. Blocks of wave64 files on gfx10 and later are left out.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

CHIPS = ("gfx900", "gfx1100", "gfx1200", "gfx1250")
SHORTEST = 4
ENDS_BLOCK = re.compile(r"[\w.$]+:|s_(c?branch|endpgm|set_?pc|swap_?pc|get_?pc|code_end)")
INSTRUCTION = re.compile(r"(v|s|ds|lds|global|flat|scratch|buffer|image)_")
# llvm-mca gives a hint an issue slot and a latency, where the model takes it to be free.
HINT = re.compile(r"s_(delay_alu|clause)")
ALU = re.compile(r"v_|s_(?!load|buffer|wait|barrier|sendmsg|nop)")

Block = list[str]


def blocks(text: str) -> list[Block]:
    found: list[Block] = [[]]
    for line in (line.split(";")[0].strip() for line in text.splitlines()):
        if ENDS_BLOCK.match(line):
            found.append([])
        elif INSTRUCTION.match(line) and not HINT.match(line) and "@" not in line:
            found[-1].append(line)
    return [block for block in found if len(block) >= SHORTEST]


def alu_runs(code: list[Block]) -> list[Block]:
    runs = (list(run) for block in code for is_alu, run in groupby(block, is_alu_line) if is_alu)
    return [run for run in runs if len(run) >= SHORTEST]


def is_alu_line(line: str) -> bool:
    return ALU.match(line) is not None


def drained(chip: str, block: Block) -> Block:
    """llvm-mca runs until all memory has arrived, where the model would carry it into the next block."""
    waits = {
        "gfx9": ["s_waitcnt 0"],
        "gfx12": [f"s_wait_{name}cnt 0" for name in ("load", "store", "ds", "km")],
    }
    return block + waits.get(chip[:-2], ["s_waitcnt 0", "s_waitcnt_vscnt null, 0"])


def output(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def model_cycles(program: str, chip: str, code: list[Block]) -> list[int]:
    options = [
        "-O0",
        "--cost",
        "latency",
        "--mcpu",
        chip,
        "--wave",
        "64" if chip == "gfx900" else "32",
    ]
    with tempfile.TemporaryDirectory() as folder:
        for n, block in enumerate(code):
            Path(folder, f"{n:06}.s").write_text("\n".join(block) + "\n")
        report = output([program, "batch", folder, "--out", folder, *options, "--report", "-"])
    return [file["functions"][0]["before"]["cycles"] for file in json.loads(report)["files"]]


def mca_cycles(program: str, chip: str, block: Block) -> int:
    views = ["--all-views=false", "--summary-view", "--iterations=1"]
    summary = output([program, "-mtriple=amdgcn", f"-mcpu={chip}", *views], "\n".join(block) + "\n")
    return int(re.findall(r"Total Cycles:\s+(\d+)", summary)[0])


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[float]:
        ordered = sorted(values)
        return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]

    return statistics.correlation(ranks(first), ranks(second))


def agreement(code: list[Block], ours: list[int], theirs: list[int]) -> str:
    """The count, the rank correlation of cycles, and that of cycles per instruction."""
    each = [[n / len(block) for n, block in zip(side, code, strict=True)] for side in (ours, theirs)]
    return f"{len(code)} | {spearman(ours, theirs):.2f} | {spearman(*each):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--wavesat", default="wavesat")
    parser.add_argument("--mca", default="llvm-mca-22")
    args = parser.parse_args()
    print("| Chip | ALU runs | Cycles | Per instruction | Blocks | Cycles | Per instruction |")
    print("|---|---|---|---|---|---|---|")
    for chip in CHIPS:
        files = [path for path in sorted(args.corpus.glob(f"**/{chip}/*.s")) if ".w64." not in path.name]
        code = [block for path in files for block in blocks(path.read_text())]
        if not code:
            continue
        runs, cells = alu_runs(code), []
        for pieces, modelled in (
            (runs, runs),
            (code, [drained(chip, block) for block in code]),
        ):
            theirs = [mca_cycles(args.mca, chip, piece) for piece in pieces]
            cells.append(agreement(pieces, model_cycles(args.wavesat, chip, modelled), theirs))
        print(f"| {chip} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
