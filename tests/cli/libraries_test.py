"""Other people's Lua, as it comes."""

import math

from harness import Case, scenario

KIT = """\
local now, write, compile = os.time, io.stderr.write, loadstring or load
local seed = os and os.time() or 7
return { now = now, seed = seed, two = require(... .. ".sums").two, slash = package.config:sub(1, 1) }"""


class Libraries(Case):
    def setUp(self):
        super().setUp()
        self.write("lua/lib/kit/init.lua", KIT)
        self.write("lua/lib/kit/sums.lua", 'return { two = require("kit.one") + 1 }')
        self.write("lua/lib/kit/one.lua", "return 1")

    def run_script(self, script, status=0):
        self.write("lua/s.lua", scenario(script + " world:finish()"))
        return self.spar("run", "lua/s.lua", status=status)

    def test_what_is_withheld_fails_only_when_it_is_called(self):
        ran = self.run_script('local kit = require "lib.kit" print(kit.seed, kit.two, kit.slash)')
        self.assertRegex(ran.stdout, "^7\t2\t/\n")
        failed = self.run_script('require("lib.kit").now()', status=1)
        self.assertRegex(failed.stderr, "^lua/s.lua:4: 'os.time' is not available")

    def test_check_and_test_take_only_the_files_that_are_required(self):
        self.write("lua/lib/kit/spec/kit_test.lua", 'describe("kit")')
        self.write("a_test.lua", 'require("spar").test { name = "t", script = function() require "lib.kit" end }')
        self.assertIn("1 file checked, 0 faults", self.spar("check").stdout)
        self.assertIn("1 passed, 0 failed", self.spar("test").stdout)
        self.spar("check", "lua/lib/kit/init.lua")
        self.spar("check", "lua/lib/kit/spec", status=1)
        self.write("lua/lib/kit/one.lua", "return 1 +")
        self.assertIn("one.lua:1:", self.spar("check", status=1).stderr)

    def test_the_old_maths_agrees_with_the_c_library(self):
        calls = [(name, x) for name in ("sinh", "cosh", "tanh") for x in (0, 1e-9, -0.3, 1, 1.5, -25, 710)]
        calls += [("log10", 0.02), ("pow", 2.5, -1.5), ("atan2", -1, -2), ("ldexp", 0.75, 10)]
        calls += [(name, x) for name in ("sin", "cos") for x in (2e6, -1e12, 1e17)]
        lines = [f'print(("%.17g"):format(math.{name}({str(given)[1:-1]})))' for name, *given in calls]
        printed = self.run_script(" ".join(lines) + " print(math.log10(1000), math.frexp(12))").stdout.splitlines()
        for (name, *given), line in zip(calls, printed, strict=False):
            right = getattr(math, name)(*given)
            self.assertAlmostEqual(float(line), right, delta=abs(right) * 1e-14, msg=(name, given))
        self.assertEqual(printed[len(calls)], "3.0\t0.75\t4")

    def test_check_passes_over_the_scripts_of_a_game(self):
        for name in "main.lua", "src/player.lua":
            self.write(name, 'local libspar = require "libspar" love.window.setTitle "mine"')
        self.write("scenes/a.lua", 'local spar = require("spar")')
        self.spar("check", status=1)
        self.write("libspar.lua", 'local ffi = require "ffi"')
        self.assertIn("1 file checked, 0 faults", self.spar("check").stdout)
        self.write("lua/moves.lua", "return 1 +")
        self.assertIn("lua/moves.lua:1:", self.spar("check", status=1).stderr)
