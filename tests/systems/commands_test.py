"""The Lua tests and the tests of the command line, with spar.exe in the place of spar."""

import subprocess
import sys

from harness import ROOT, environment
from systems.wine import Wine

# These build spar, read its source, or drive other programs of Linux.
OF_LINUX = "determinism docs guides install layers names real_maps released tiled_editor".split()
# These count wins over thousands of fights, which everywhere_test.py shows to be the same fights.
STATISTICS = "awkward balance heroes planted playtest findings mirror personality squad traits".split()


def files_in(folder, ending):
    left_out = [f"{name}_test" for name in OF_LINUX + STATISTICS]
    return [
        f"{folder}/{path.name}"
        for path in sorted(ROOT.glob(f"tests/{folder}/*_test.{ending}"))
        if path.stem not in left_out
    ]


class UnderWine(Wine):
    def run_tests(self, *command):
        env = environment(SPAR=str(self.program), SPAR_IS_EXE="1", **self.wine)
        result = subprocess.run(command, cwd=ROOT / "tests", env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout[-3000:] + result.stderr)
        return result

    def test_the_lua_tests(self):
        self.assertRegex(
            self.run_tests(self.program, "test", *files_in("lua", "lua")).stdout, r"\n\d{3,} passed, 0 failed"
        )

    def test_the_command_line(self):
        result = self.run_tests(sys.executable, "-B", "-m", "unittest", *files_in("cli", "py"))
        self.assertRegex(result.stderr, r"Ran \d{3,} tests")
