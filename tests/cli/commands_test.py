"""spar test, spar check and spar new."""

import json
import re
import shlex
import xml.etree.ElementTree as xml

from harness import ROOT, Case, not_on_windows, scenario

TESTS = """\
local spar = require "spar"
local expect = require "spar.expect"
local jab = spar.action { name = "jab", hit = { damage = 10, reach = 2 } }
local dummy = spar.robot { name = "dummy" }
spar.test { name = "passes", script = function() print("<hello>") end }
spar.test { name = [[it's <"wrong"> & $HOME]], seeds = 4, script = function(world)
  local blue = world:spawn(dummy, { x = 1, team = "blue" })
  world:spawn(dummy, { team = "red" }):act(jab, blue)
  world:step()
  expect.equal(blue.health, world.seed < 3 and 90 or 80)
end }
spar.test { name = "dawdles", seconds = 1, script = function(world)
  world:wait(5)
end }
spar.test { name = "fails its check", script = function() end, check = function(runs)
  assert(#runs == 2, "too few")
end }
"""


def passing(name):
    return f'require("spar").test {{ name = "{name}", script = function() assert(require "helper") end }}'


class Test(Case):
    @not_on_windows("it splits the command as sh does")
    def test_a_failure_shows_place_values_events_and_a_command_that_plays_it(self):
        self.write("a_test.lua", TESTS)
        result = self.spar("test", status=1)
        self.assertTrue(result.stdout.endswith("\n1 passed, 3 failed\n"))
        for expected in (
            "a_test.lua:10: expected 80, got 90",
            "dummy #2 hits dummy #1 with jab for 10",
            "2 of 4 seeds failed",
            "a_test.lua:13: the test ran out of time",
            "a_test.lua:16: too few",
        ):
            self.assertIn(expected, result.stderr)
        command = shlex.split(re.search("to watch it: (.*)", result.stderr)[1])
        window = self.start(*command[1:], SDL_VIDEODRIVER="dummy")
        window.until(lambda: "a_test.lua:10: expected 80, got 90" in window.err, "the same failure in the window")

    def test_results_are_the_same_for_any_number_of_jobs(self):
        self.write("a_test.lua", TESTS)
        results = [self.spar("test", "--jobs", jobs, status=1) for jobs in (1, 3)]
        texts = [re.sub(r"[\d.]+ s\)", "", result.stdout + result.stderr) for result in results]
        self.assertEqual(texts[0], texts[1])

    def test_junit_keeps_names_and_output_as_text(self):
        self.write("a_test.lua", TESTS)
        self.write("b_test.lua", "not Lua")
        self.spar("test", "--junit", "out.xml", status=1)
        suites = xml.parse(self.folder / "out.xml").getroot()
        self.assertEqual((len(suites), suites.get("tests"), suites.get("failures")), (2, "5", "4"))
        self.assertEqual(suites[0][0].find("system-out").text, "<hello>\n")
        self.assertEqual(suites[0][1].get("name"), 'it\'s <"wrong"> & $HOME')
        self.assertEqual(suites[0][1].find("failure").get("message"), "a_test.lua:10: expected 80, got 90")

    def test_folders_filters_and_finding_nothing(self):
        self.write("lua/helper.lua", "return true")
        self.write("tests/deep/a_test.lua", passing("one"))
        self.write("tests/other.lua", passing("two"))
        self.assertIn("\n1 passed, 0 failed", self.spar("test", "tests").stdout)
        self.assertIn("\n2 passed, 0 failed", self.spar("test", "tests", "tests/other.lua").stdout)
        self.assertIn("\n1 passed", self.spar("test", "tests", "tests/other.lua", "--filter", "tw").stdout)
        for arguments in (["lua"], ["--filter", "three"], ["lua/helper.lua"]):
            self.assertIn("no tests found", self.spar("test", *arguments, status=1).stderr)
        self.assertIn("no such file", self.spar("test", "gone", status=1).stderr)

    def test_a_setting_need_match_only_once_in_the_whole_command(self):
        self.write("helper.lua", "return true")
        self.write("a_test.lua", passing("one"))
        self.write("b_test.lua", passing("two").replace('"helper"', '("robots.brute").body.mass == 7'))
        self.assertEqual(self.spar("test", "--jobs", 2, "--set", "brute.body.mass=7").stderr, "")
        self.assertIn("has had no effect", self.spar("test", "a_test.lua", "--set", "brute.body.mass=7").stderr)
        self.spar("test", "a_test.lua", "--set", "burte.body.mass=7", status=2)

    def test_an_endless_test_fails_alone_in_a_worker(self):
        self.write("helper.lua", "return true")
        self.write("a_test.lua", passing("one").replace('assert(require "helper")', "repeat until false"))
        self.write("b_test.lua", passing("two"))
        self.assertIn("1 passed, 1 failed", self.spar("test", "--jobs", 2, status=1).stdout)

    def test_watch_runs_again_for_an_edit_and_for_a_new_file(self):
        self.write("helper.lua", "return true")
        self.write("a_test.lua", passing("one") + passing("two"))
        watch = self.start("test", "--watch", "--jobs", "2")
        watch.until(lambda: "2 passed, 0 failed" in watch.out, "the first run")
        watch.then(lambda: self.write("helper.lua", "return false"), out="0 passed, 2 failed")
        watch.then(lambda: self.write("b_test.lua", passing("three")), out="0 passed, 3 failed")


class Check(Case):
    def test_every_fault_is_reported_once(self):
        self.write(
            "lua/a.lua", 'local spar = require "spar"\nspar.robot { nam = 1 }\nspar.action { name = "x", hit = 1 }'
        )
        self.write("lua/b.lua", 'require "a"\nreturn = 1')
        self.write("lua/c.lua", scenario("error('no fight is run')", 'require "a"', 'map = "gone",'))
        self.write("maps/ragged.txt", "###\n##\n")
        self.write("notes.txt", "not a map")
        result = self.spar("check", status=1)
        places = re.findall(r"^(\S+:\d+):", result.stderr, re.MULTILINE)
        expected = ["lua/a.lua:2", "lua/a.lua:2", "lua/a.lua:3", "lua/b.lua:2", "lua/c.lua:3", "maps/ragged.txt:2"]
        self.assertEqual(places, expected)
        self.assertEqual(result.stdout, "4 files checked, 6 faults\n")

    def test_all_that_ships_is_sound(self):
        self.assertIn(" 0 faults", self.spar("check", ROOT / "lua", ROOT / "maps").stdout)


class New(Case):
    @not_on_windows("it expects the paths of the checkout")
    def test_the_starter_project_plays_and_passes(self):
        self.spar("new", "my/game")
        project = self.folder / "my/game"
        self.assertIn("1 passed, 0 failed", self.spar("test", cwd=project).stdout)
        self.spar("check", cwd=project)
        self.assertIn("rounds won by", self.spar("run", "demo", cwd=project).stdout)
        self.spar("play", "--seconds", 0.2, cwd=project, SDL_VIDEODRIVER="dummy")
        self.assertEqual(json.loads((project / ".luarc.json").read_text())["workspace.library"], [str(ROOT / "lua")])

    def test_nothing_is_overwritten(self):
        kept = self.write("game/maps/yard.txt", "mine")
        self.assertIn("already exists", self.spar("new", "game", status=1).stderr)
        self.assertEqual(
            (kept.read_text(), [path.name for path in (self.folder / "game").iterdir()]), ("mine", ["maps"])
        )
