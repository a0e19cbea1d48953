"""What the Triton hook promises beyond the recipe. tests/recipes.rs runs it."""

import tempfile
import unittest
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import wavesat_triton
from triton import knobs  # type: ignore[import-untyped]

TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n'


def key() -> Any:
    return knobs.runtime.add_stages_inspection_hook()


def through_hook(assembly: str, target: str = TARGET) -> str:
    stages: dict[str, Callable[..., str]] = {"amdgcn": lambda *_: target + assembly}
    knobs.runtime.add_stages_inspection_hook(None, stages, None, None, None)
    return stages["amdgcn"]("", {})


class HookTest(unittest.TestCase):
    def tearDown(self) -> None:
        knobs.runtime.add_stages_inspection_hook = None

    def test_the_key_follows_arguments_and_rule_files(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            keys = []
            for level, rules in ("-O1", "a"), ("-O2", "a"), ("-O2", "b"), ("-O2", "b"):
                Path(folder, "own.rules").write_text(rules)
                wavesat_triton.install(level, f"--rules={folder}")
                keys.append(key())
        self.assertEqual(len(set(keys)), 3)

    def test_an_earlier_hook_runs_and_comes_back(self) -> None:
        calls = []

        def earlier(*pipeline: Any) -> tuple[str, str]:
            calls.append(len(pipeline))
            return "theirs", "1"

        knobs.runtime.add_stages_inspection_hook = earlier
        wavesat_triton.install()
        wavesat_triton.install()
        self.assertTrue(key()[0].startswith("theirs"))
        self.assertIn("s_endpgm", through_hook("s_endpgm\n"))
        self.assertEqual(calls, [0, 5])
        wavesat_triton.uninstall()
        self.assertIs(knobs.runtime.add_stages_inspection_hook, earlier)

    def test_other_vendors_are_left_alone(self) -> None:
        wavesat_triton.install()
        stages = {"ptx": print}
        knobs.runtime.add_stages_inspection_hook(None, stages, None, None, 90)
        self.assertEqual(stages, {"ptx": print})

    def test_failures_and_warnings_reach_the_user(self) -> None:
        with self.assertRaisesRegex(wavesat_triton.WavesatError, "cannot find"):
            wavesat_triton.install(program="./no-such-program")
        wavesat_triton.install()
        with self.assertRaisesRegex(wavesat_triton.WavesatError, "nowhere"):
            through_hook("s_branch .Lnowhere\n")
        with self.assertWarnsRegex(RuntimeWarning, "v_future"):
            through_hook("v_future v0\ns_endpgm\n")

    def test_an_unknown_chip_is_left_with_one_warning(self) -> None:
        wavesat_triton.install()
        future = TARGET.replace("gfx1100", "gfx1900")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            results = [through_hook("s_endpgm\n", future) for _ in range(2)]
        self.assertEqual(results, [future + "s_endpgm\n"] * 2)
        self.assertEqual(["gfx1900" in str(warning.message) for warning in caught], [True])


if __name__ == "__main__":
    unittest.main()
