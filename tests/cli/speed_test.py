"""What makes spar quick must change no result, and --profile must point at what is slow. Nothing here is timed."""

import json

from harness import Case, scenario

DUEL = """
local function spawn(name, team, x)
  return world:spawn(require("robots." .. name), { x = x, team = team })
end
%s
world:wait_for_winner(8)
"""
# The seed gets in by another way in each: what comes before the script, and the script.
OPENINGS = {
    "plain": ("", 'spawn("brute", "red", 0) spawn("trickster", "blue", 3)'),
    "draws between spawns": ("", 'spawn("brute", "red", 0) spawn("coward", "blue", 2 + math.random())'),
    "draws at the top": ("local x = math.random(2, 9)", 'spawn("brute", "red", 0) spawn("tank", "blue", x)'),
    "draws in a module": ("", 'spawn("brute", "red", 0) spawn("tank", "blue", require "chance")'),
    "reads the seed": ("", 'spawn("brute", "red", 0) spawn("tank", "blue", 1 + world.seed)'),
    "draws in a pcall": ("", 'spawn("brute", "red", 0) spawn("tank", "blue", select(2, pcall(math.random, 2, 9)))'),
    "draws in a coroutine": ("", 'spawn("brute", "red", 0) spawn("tank", "blue", coroutine.wrap(math.random)(2, 9))'),
    "draws in a sort": (
        "",
        "local x table.sort({ 1, 2 }, function(a, b) x = math.random(2, 9) return a < b end)"
        ' spawn("brute", "red", 0) spawn("tank", "blue", x)',
    ),
    "reseeds": ("", 'math.randomseed() spawn("brute", "red", 0) spawn("tank", "blue", math.random(2, 9))'),
    "holds a start-up": (
        'local slow = spar.action { name = "slow", startup = 0.2, hold = 2, hit = { damage = 30, reach = 2 } }',
        'spawn("brute", "red", 0):act(slow, spawn("tank", "blue", 1))',
    ),
    "lays a hazard": (
        'local trap = spar.action { name = "trap", startup = 0.2, hold = 2, hit = { damage = 30, reach = 2 } }',
        'spawn("brute", "red", 0) spawn("tank", "blue", 1) world:hazard(trap, {})',
    ),
    "keeps count": (
        "local runs = 0",
        'runs = runs + 1 spawn("brute", "red", math.random()) runs = runs + 1 spawn("tank", "blue", runs)',
    ),
}


class LoadingOnce(Case):
    def test_each_run_of_a_sweep_is_the_fight_that_a_fresh_state_gives(self):
        self.write("chance.lua", "return math.random(2, 9)")
        for name, (before, opening) in OPENINGS.items():
            with self.subTest(name):
                self.write("s.lua", scenario(DUEL % opening, before, "seconds = 8,"))
                vary = ("--vary", "brute.body.health=60,90")
                self.spar("sweep", "s.lua", "--seeds", 3, *vary, "--jobs", 1, "--out", "s.csv", "--overwrite")
                rows = self.rows("s.csv")
                self.assertEqual(len({row["hash"] for row in rows[:3]}), 3)
                for row in rows[1::2]:
                    health = f"brute.body.health={row['brute.body.health']}"
                    fresh = self.summary("s.lua", "--seed", row["seed"], "--set", health)
                    self.assertIn(fresh["hash"], row["hash"])

    def test_every_run_prints_what_its_file_and_its_opening_print(self):
        for before, script in (('print "hello"', "world:finish()"), ("", 'print "hello" world:finish()')):
            self.write("s.lua", scenario(script, before))
            result = self.spar("sweep", "s.lua", "--seeds", 4, "--jobs", 1)
            self.assertEqual((result.stdout + result.stderr).count("hello"), 4)

    def test_no_test_sees_what_another_or_a_failure_has_left(self):
        self.write(
            "a_test.lua",
            """
            local spar = require "spar"
            local uses = 0
            local function use() uses = uses + 1 assert(uses == 1, "shared") end
            for index = 1, 4 do
              spar.test { name = "t" .. index, seeds = 3, check = use, script = function(world)
                use()
                assert(math.random() < 2 and (index ~= 2 or world.seed ~= 2), "planted")
              end }
            end
            """,
        )
        result = self.spar("test", "a_test.lua", "--jobs", 1, status=1)
        self.assertIn("3 passed, 1 failed", result.stdout)
        self.assertIn("1 of 3 seeds failed; this was seed 2", result.stdout + result.stderr)


class Growth(Case):
    def test_thousands_of_robot_files_are_exported(self):
        for index in range(3000):
            self.write(f"lua/robots/r{index}.lua", f'return require("spar").robot {{ name = "r{index}" }}')
        self.assertEqual(len(self.json_of("export")["robots"]), 3000)

    def test_a_pile_is_spread_out_at_once(self):
        script = """
        for _ = 1, 2000 do world:spawn(dummy) end
        world:step()
        for _, agent in ipairs(world:agents()) do
          assert(#world:near(agent.x, agent.y, 0.1) == 1 and math.abs(agent.vx) < 30 and math.abs(agent.x) < 30)
        end
        world:finish()
        """
        self.write("s.lua", scenario(script, 'local dummy = spar.robot { name = "dummy" }'))
        self.spar("run", "s.lua")

    def json_of(self, command):
        return json.loads(self.spar(command).stdout)


SLOW = """local spar = require "spar"
local function dawdle(count)
  for _ = 1, count do local _ = ("x"):rep(5000) end
end
local robot = spar.robot { name = "r", brain = spar.brain { name = "lazy", think = function() dawdle(2000) end } }
local quick = spar.robot { name = "q", brain = spar.brain { name = "brisk", think = function() end } }
return spar.scenario { name = "s", seconds = 2, script = function(world)
  world:on("spawn", function() print "spawned" end)
  world:spawn(robot) world:spawn(quick, { x = 3 })
end }
"""


class Profile(Case):
    def test_it_names_the_slow_phase_brain_and_line_and_changes_nothing(self):
        self.write("s.lua", SLOW)
        run = self.json("run", "s.lua", "--profile")
        profile = run.pop("profile")
        self.assertEqual(run, self.json("run", "s.lua"))
        self.assertEqual(max(profile["phases"], key=profile["phases"].get), "brains")
        self.assertEqual([brain["name"] for brain in profile["brains"]], ["lazy", "brisk"])
        self.assertEqual([(hook["line"], hook["calls"]) for hook in profile["hooks"]], [(8, 2)])
        self.assertEqual((profile["lines"][0]["file"], profile["lines"][0]["line"]), ("s.lua", 3))
        self.assertGreater(profile["lines"][0]["share"], 0.9)
        text = self.spar("run", "s.lua", "--profile").stdout
        self.assertEqual(text.count("spawned\n"), 2)
        self.assertRegex(text, r"s\.lua:3 +\d+\.\d% +for _ = 1, count")
