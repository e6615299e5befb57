"""spar test: what counts as passing, and what a failure says."""

import re

from harness import Case, scenario

HEAD = """local spar, expect = require "spar", require "spar.expect"
local function game_over_in_a_second(world)
  local vip = world:spawn(spar.robot { name = "vip" }, { team = "blue" })
  world:spawn(spar.robot { name = "foe" }, { x = 9, team = "red" })
  world:hazard(spar.action { name = "bomb", startup = 1, hit = { damage = 999, reach = 2, arc = 360 } },
    { x = 0, y = 0 })
  world:on("death", function() world:finish "green" end)
  return vip
end
"""


class Endings(Case):
    def results(self, scripts, status):
        tests = (
            f'spar.test {{ name = "t{index}", script = function(world)\n'
            f"local vip = game_over_in_a_second(world)\n{script}\nend }}\n"
            for index, script in enumerate(scripts)
        )
        self.write("a_test.lua", HEAD + "".join(tests))
        return self.spar("test", "--jobs", 1, status=status)

    def test_a_test_that_is_ended_with_something_unchecked_fails(self):
        scripts = {
            "expect.eventually(world, function() return false end, 5)": "was still waiting",
            "expect.always(world, function() return true end, 5)": "was still waiting",
            "expect.never(world, function() return false end, 5)": "was still waiting",
            'expect.event(world, { kind = "heal" }, 5)': "was still waiting",
            'expect.no_event(world, { kind = "heal" }, 5)': "was still waiting",
            'world:finish() expect.event(world, { kind = "heal" }, 5)': "was still waiting",
            "expect.always(world, function() return vip.alive end, 5)": "did not after 1.02 s",
            'expect.no_event(world, { kind = "death" }, 5)': "but got {",
            "world:wait(5)\nexpect.equal(vip.alive, true)": "was never checked",
            "for _ = 1, 9 do world:wait(0.4) assert(vip.alive) end": "was never checked",
            "assert(world:wait_until(function() return false end, 5))": "was never checked",
            'expect.equal(world:wait_for_winner(5), "blue")': 'got "green"',
            'assert(#world:collect { kind = "hit", action = "bombb" } == 0)': "did you mean 'bomb'?",
        }
        result = self.results(scripts, 1)
        self.assertIn(f"0 passed, {len(scripts)} failed", result.stdout)
        headlines = [line for line in result.stderr.splitlines() if line.startswith("a_test.lua:")]
        for text, headline in zip(scripts.values(), headlines, strict=True):
            self.assertIn(text, headline)

    def test_one_that_has_checked_everything_passes(self):
        scripts = (
            'expect.event(world, { kind = "death" }, 5)',
            "expect.eventually(world, function() return not vip.alive end, 5)",
            'expect.equal(world:wait_for_winner(), "green")',
            'assert(vip.alive) world:wait(5) error "the game is not over"',
            "while true do\nworld:step()\nassert(vip.x == 0)\nend",
            "world:finish() world:step()\nassert(false)",
        )
        self.assertIn(f"{len(scripts)} passed", self.results(scripts, 0).stdout)


def one_test(script, fields="", before=""):
    return f'{HEAD}{before}\nspar.test {{ name = "it", {fields} script = function(world)\n{script}\nend }}\n'


class Seeds(Case):
    def run_test(self, script, fields, *arguments, status=0, before=""):
        self.write("a_test.lua", one_test(script, fields, before))
        return self.json("test", "--jobs", 1, *arguments, status=status)["tests"][0]

    def test_a_share_of_the_seeds_is_enough_to_the_last_one(self):
        for passes, status in ((0.9, 0), (0.91, 1), (0.85, 0)):
            result = self.run_test("assert(world.seed % 10 ~= 3)", f"seeds = 30, passes = {passes},", status=status)
            self.assertEqual((result["passed"], result["failed_seeds"]), (status == 0, [3, 13, 23]))

    def test_no_share_excuses_a_broken_brain(self):
        brain = 'spar.brain { name = "b", think = function(_, world) assert(world.seed ~= 7, "oops") end }'
        robot = f'local robot = spar.robot {{ name = "r", brain = {brain} }}'
        script = "world:spawn(robot, {}) world:step(2) assert(world.seed ~= 2)"
        result = self.run_test(script, "seeds = 10, passes = 0.5,", status=1, before=robot)
        self.assertRegex(result["failure"], r"(?s)oops.*this was seed 7\n`passes` does not excuse")

    def test_a_check_gets_the_runs_that_passed(self):
        fields = "seeds = 4, passes = 0.5, check = function(runs) return #runs == 3 and runs[2].seed == 3 end,"
        self.run_test("assert(world.seed ~= 2)", fields)

    def test_seeds_replaces_each_tests_own_unless_it_has_one_seed(self):
        result = self.run_test("assert(world.seed < 8)", "seeds = 2,", "--seeds", 40, "--seed", 5, status=1)
        self.assertEqual(result["failed_seeds"], list(range(8, 45)))
        self.assertIn("failed seeds: 8 to 44\n", result["failure"])
        self.assertEqual(self.run_test("assert(world.seed == 77)", "seed = 77,", "--seeds", 9, "--seed", 5)["seeds"], 1)

    def test_a_share_that_cannot_fail_is_refused(self):
        for fields, text in (
            ("passes = 0,", "above 0"),
            ("passes = 95,", "0.95"),
            ("seed = 1, seeds = 2,", "only its"),
        ):
            self.assertIn(text, self.run_test("", fields, status=1)["failure"])


class Failures(Case):
    BEFORE = """local machine = require "spar.machine"
    local guard = spar.robot { name = "guard", brain = machine.brain { name = "m", initial = "calm", states = {
      calm = { transitions = { { to = "asleep", after = 0.5 } } },
      asleep = { think = function(agent) agent:explain { reason = "too tired" } end } } } }"""
    SCRIPT = """local sleeper = world:spawn(guard, { x = 90 })
    local other = world:spawn(require "robots.brute", { team = "red" })
    world:spawn(spar.robot { name = "post", body = { health = 1e9 } }, { x = 2, team = "blue" })
    world:wait(20)
    """

    def test_the_events_are_those_of_the_agent_concerned(self):
        for expectation in (
            'expect.equal(sleeper.state, "calm")',
            "local function moves() return sleeper.x < 1 end\nexpect.eventually(world, moves, 0)",
            'local wanted = { kind = "hit", agent = sleeper }\nexpect.event(world, wanted, 0)',
        ):
            self.write("a_test.lua", one_test(self.SCRIPT + expectation, before=self.BEFORE))
            said = self.spar("test", status=1).stderr
            self.assertRegex(said, r"tick 30 +state +guard #1 goes from calm to asleep")
            self.assertRegex(said, r"decision guard #1: too tired, \d+ times in a row\n")
            self.assertRegex(said, r"tick 120\d +now +guard #1: at 90.0, 0.0, health 100, idle, state asleep")
            self.assertNotIn("brute", said)

    def test_the_command_runs_that_test_and_seed_alone(self):
        twin = 'spar.test { name = "it too", script = function() error "wrong test" end }'
        self.write("a_test.lua", one_test("assert(world.seed % 7 ~= 5)", "seeds = 20,", twin))
        said = self.spar("test", "--junit", "j.xml", status=1).stderr
        self.assertIn("failed seeds: 5, 12, 19\n", said)
        self.assertIn("failed seeds: 5, 12, 19", (self.folder / "j.xml").read_text())
        again = self.shell(re.findall("to run it alone: (.*)", said)[1], status=1)
        self.assertEqual(again.stdout, "FAIL  a_test.lua: it\n0 passed, 1 failed\n")


class Gaps(Case):
    def setUp(self):
        super().setUp()
        self.write(
            "lua/robots/ogre.lua",
            """local spar, machine, tree = require "spar", require "spar.machine", require "spar.tree"
            local club = spar.action { name = "club", startup = 0.1,
              hit = { damage = 8, reach = 4, arc = 360 } }
            local kick = spar.action { name = "kick", weight = 0 }
            local swing = tree.brain { name = "swing", root = tree.selector {
              tree.act(club),
              tree.task { name = "sulk" } } }
            local moods = machine.brain { name = "moods", initial = "angry", states = {
              angry = { brain = swing },
              calm = {} } }
            return spar.robot { name = "ogre", brain = machine.brain { base = moods, name = "heir" },
              personality = { cunning = 0.8 }, body = { health = 50 }, actions = { combat = { kick } } }""",
        )
        self.write("lua/actions/fire.lua", 'return require("spar").action { name = "fire", hit = { reach = 3 } }')
        self.write("lua/actions/spare.lua", 'return require("spar").action { name = "club", climax = 2 }')
        script = """assert(require("robots.ogre").body.health < 80)
        world:spawn(require "robots.ogre", { team = "red" })
        world:spawn(spar.robot { name = "dummy", body = { health = 70 } }, { x = 1, team = "blue" })
        world:hazard(require "actions.fire", { x = 50, y = 0 })
        assert(expect.event(world, { kind = "hit" }, 1).damage > 5)"""
        self.write("tests/a_test.lua", one_test(script, "seeds = 3,"))

    def test_coverage_lists_what_no_test_ran_even_in_files_that_none_loads(self):
        unused = [
            tuple(part[key] for key in ("kind", "name", "file", "line"))
            for part in self.json("test", "--coverage")["unused"]
        ]
        ogre = "lua/robots/ogre.lua"
        self.assertEqual(
            unused,
            [
                ("action", "club", "lua/actions/spare.lua", 1),
                ("action", "kick", ogre, 4),
                ("node", "sulk", ogre, 7),
                ("state", "calm", ogre, 10),
            ],
        )
        self.assertIn("No test ran 4 of the project's 9 actions", self.spar("test", "--coverage").stdout)

    def test_coverage_says_so_when_everything_ran(self):
        for path in (self.folder / "lua").rglob("*.lua"):
            path.unlink()
        for path in self.folder.rglob("*_test.lua"):
            path.unlink()
        self.write("lua/nod.lua", 'return require("spar").action { name = "nod", climax = 0.1 }')
        self.write(
            "a_test.lua",
            'local spar, nod = require "spar", require "nod" spar.test { name = "nods", script = function(world)'
            ' assert(world:spawn(spar.robot { name = "one" }):act(nod)) world:wait(1) end }',
        )
        self.assertIn("The tests ran all 1 of the project's", self.spar("test", "--coverage").stdout)

    def test_mutate_lists_the_numbers_that_no_test_notices(self):
        # Twice the cunning or the arc is out of range, which is no notice. The damage and the health are noticed.
        expected = {"fire.hit.reach", "actions.spare:club.climax", "ogre.personality.cunning"}
        expected |= {f"robots.ogre:club.{field}" for field in ("startup", "hit.reach", "hit.arc")}
        for jobs in (1, 2):
            result = self.json("test", "--mutate", "--jobs", jobs)
            self.assertEqual(({number["path"] for number in result["unnoticed"]}, result["numbers"]), (expected, 8))

    def test_an_action_that_is_only_a_base_runs_with_its_heirs(self):
        self.write(
            "lua/actions/fire.lua",
            """local spar = require "spar"
            local clip, idle = spar.action { name = "clip" }, spar.action { name = "idle clip" }
            local spark = spar.action { name = "spark", base = clip }
            spar.action { name = "idle", base = idle }
            spar.robot { name = "imp", actions = { combat = { spark } } }
            return spar.action { name = "fire", base = spark, hit = { reach = 3 } }""",
        )
        unused = {part["name"] for part in self.json("test", "--coverage")["unused"] if "fire" in part["file"]}
        self.assertEqual(unused, {"spark", "idle", "idle clip"})

    def test_mutate_passes_over_keys_and_finds_a_saved_number_in_the_tuning_file(self):
        keys = "head = { { at = 1, yaw = 9 } }, limb = { area = 9, keys = { { at = 1, up = 1 } } }"
        spare = "lua/actions/spare.lua"
        self.write(spare, f'return require("spar").action {{ name = "pan", {keys} }}')
        saved = f'{{ action = "pan", field = "cooldown", value = 2, file = "{spare}" }}'
        self.write("lua/spar/tuning.lua", f"return {{\n{saved},\n}}")
        unnoticed = self.json("test", "--mutate")["unnoticed"]
        self.assertEqual(
            {each["path"]: (each["file"], each["line"]) for each in unnoticed if each["path"].startswith("pan.")},
            {"pan.limb.area": (spare, 1), "pan.cooldown": ("lua/spar/tuning.lua", 2)},
        )

    def test_what_the_library_defines_for_itself_is_not_the_projects(self):
        self.write("lua/actions/spare.lua", 'require "spar.brains.weighted" require "spar.squad"')
        result = self.json("test", "--mutate")
        self.assertNotIn("lua/actions/spare.lua", {number["file"] for number in result["unnoticed"]})
        self.assertEqual(result["numbers"], 7)

    def test_mutate_needs_tests_that_pass(self):
        result = self.spar("test", "--mutate", "--set", "ogre.body.health=90", status=1)
        self.assertIn("mend those that fail first", result.stderr)


class Recordings(Case):
    OGRE = """local spar = require "spar"
    local club = spar.action { name = "club", weight = 1, hit = { damage = %d, reach = 3, arc = 360 } }
    return spar.robot { name = "ogre", brain = require "spar.brains.weighted", actions = { combat = { club } } }"""
    SCRIPT = """world:spawn(require "robots.ogre", { team = "red" })
    local vip = spar.robot { name = "vip", body = { health = world.params.health } }
    world:spawn(vip, { x = 1 + math.random(), team = "blue" })
    world:on("death", function() world:finish "red" end)
    while true do world:count "seconds" world:wait(1) end"""

    def record(self, path="lua/scenarios/s.lua"):
        self.write("lua/robots/ogre.lua", self.OGRE % 10)
        self.write(path, scenario(self.SCRIPT, fields="params = { health = 1e6 },"))
        self.spar("run", path, "--seed", 8, "--set", "params.health=45", "--record", "f.spar")

    def test_the_test_passes_as_written_and_pruned_and_fails_when_an_edit_changes_the_outcome(self):
        self.record()
        self.assertEqual(self.spar("replay", "f.spar", "--tests", "a_test.lua").stderr, "")
        self.spar("test", "--seed", 3, "--seeds", 5)
        lines = (self.folder / "a_test.lua").read_text().splitlines(keepends=True)
        expectations = [line for line in lines if line.lstrip().startswith("expect.")]
        for index, dropped in enumerate(expectations):
            self.write(f"pruned/{index}_test.lua", "".join(line for line in lines if line != dropped))
        self.assertIn(f"{len(expectations)} passed", self.spar("test", "pruned").stdout)
        for damage in (0, 9, 20):
            self.write("lua/robots/ogre.lua", self.OGRE % damage)
            self.spar("test", "a_test.lua", status=1)
        self.assertIn("goes otherwise", self.spar("replay", "f.spar", "--tests", "b_test.lua").stderr)
        self.spar("test", "b_test.lua")

    def test_nothing_is_written_where_it_could_not_run_or_over_other_tests(self):
        self.record("levels/s.lua")
        self.assertIn("beside it", self.spar("replay", "f.spar", "--tests", "a_test.lua", status=1).stderr)
        self.assertFalse((self.folder / "a_test.lua").exists())
        self.spar("replay", "f.spar", "--tests", "levels/a_test.lua", "--seconds", 0.02)
        self.assertIn("would drop", self.spar("replay", "f.spar", "--tests", "levels/a_test.lua", status=1).stderr)

    def test_a_mistake_in_the_inputs_has_its_line(self):
        self.write("a_test.lua", one_test("", "inputs = {\n{ at = 0 },\n{ at = 1, prss = 'a' } },"))
        self.assertRegex(self.spar("test", status=1).stderr, r"a_test.lua:13: inputs\[2\] has an unknown field 'prss'")
