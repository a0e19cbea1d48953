"""Runs wavesat on every kernel that Triton compiles for an AMD GPU.

Call `install()` before the first kernel is compiled.
"""

import hashlib
import re
import shutil
import subprocess
import sysconfig
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from triton import knobs  # type: ignore[import-untyped]

__all__ = ["WavesatError", "install", "uninstall"]


class WavesatError(RuntimeError):
    """wavesat is missing, or it refused its arguments or a kernel."""


def install(*arguments: str, program: str = "wavesat") -> None:
    """Passes each kernel through `wavesat opt`, with `arguments` such as "-O3".

    It replaces an earlier call. Another library's hook keeps running.
    """
    # pip puts the command beside this Python, whose folder need not be on PATH.
    path = shutil.which(program) or shutil.which(program, path=sysconfig.get_path("scripts"))
    if path is None:
        raise WavesatError(f"cannot find `{program}`; put it on PATH or pass program=")
    uninstall()
    earlier = knobs.runtime.add_stages_inspection_hook
    knobs.runtime.add_stages_inspection_hook = _Hook(path, arguments, earlier)


def uninstall() -> None:
    """Undoes `install`, unless another hook has been set since."""
    hook = knobs.runtime.add_stages_inspection_hook
    if isinstance(hook, _Hook):
        knobs.runtime.add_stages_inspection_hook = hook.earlier


class _Hook:
    """Triton calls it without arguments for a cache key, and then with its stages."""

    def __init__(self, program: str, arguments: Sequence[str], earlier: Callable[..., Any] | None) -> None:
        self.command = [program, "opt", "-", *arguments]
        self.earlier = earlier
        self.digest = _digest(program, arguments)
        self.unknown_chips: set[str] = set()

    def __call__(self, *pipeline: Any) -> tuple[str, str] | None:
        earlier_key = self.earlier(*pipeline) if self.earlier else ("", "")
        if not pipeline:
            return earlier_key[0] + self.digest, f"{earlier_key[1]}{self.digest}"
        stages = pipeline[1]
        if (to_assembly := stages.get("amdgcn")) is not None:
            stages["amdgcn"] = lambda *inputs: self.optimize(to_assembly(*inputs))
        return None

    def optimize(self, assembly: str) -> str:
        done = subprocess.run(
            self.command,
            input=assembly,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        messages = done.stderr.strip()
        if done.returncode == 1 and (unknown := re.search(r"unknown target `(.*?)`", messages)):
            if unknown[1] not in self.unknown_chips:
                self.unknown_chips.add(unknown[1])
                message = f"wavesat does not know {unknown[1]}, so its kernels stay as they were compiled"
                warnings.warn(message, RuntimeWarning, stacklevel=1)
            return assembly
        if done.returncode != 0:
            raise WavesatError(f"wavesat exited with {done.returncode}: {messages}")
        if "warning" in messages.lower():
            warnings.warn(messages, RuntimeWarning, stacklevel=1)
        return done.stdout


def _digest(program: str, arguments: Sequence[str]) -> str:
    """Changes with the program, its arguments, and the rule and cost files they name."""
    digest = hashlib.sha256(Path(program).read_bytes())
    words = [word for argument in arguments for word in argument.split("=", 1)]
    for option, word in zip(["", *words], words, strict=False):
        digest.update(word.encode() + b"\0")
        if option in ("--rules", "--cost"):
            for file in [Path(word), *sorted(Path(word).glob("*.rules"))]:
                if file.is_file():
                    digest.update(file.read_bytes())
    return digest.hexdigest()
