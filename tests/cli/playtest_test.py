"""spar playtest, on robots with one planted weakness each, and on controls."""

import json

from harness import Case

# It is quick on its feet, cannot be staggered, and hits back at once, so that no pattern gets away unhurt.
SOUND = """local spar = require "spar"
local jab = spar.action { name = "jab", startup = 0.3, climax = 0.6, range = { max = 2.5 },
  hit = { damage = 25, reach = 3, arc = 360 } }
local robot = { name = "subject", brain = require "spar.brains.weighted", actions = { combat = { jab } },
  body = { health = 60, speed = 5, resilience = 100 } }
local function with(changes)
  changes.base, changes.name = jab, "changed jab"
  robot.actions.combat = { spar.action(changes) }
end
%s
return spar.robot(robot)
"""
WEAKNESSES = {
    "is stunned by every light": "robot.body.resilience = 0",
    "cannot turn": "with { hit = { arc = 60, reach = 1.6 } } robot.body.turn_rate, robot.body.speed = 20, 1",
    "rests after each blow": "with { startup = 0.6, climax = 0.1, recovery = 3, hit = { reach = 1.5 } }",
    "has short arms": "with { range = { max = 0.5 }, hit = { reach = 0.5 } } robot.body.speed = 0.1",
    "strikes only low": "with { startup = 0.5, climax = 0.1, recovery = 1.2, hit = { height = 0.1 } }",
    "is slow to wind up": "with { startup = 2.5 }",
}
CONTROLS = {
    "plain": "",
    "aims a narrow blow well": (
        "with { hit = { arc = 60 }, phases = { startup = { turn = 1440 }, climax = { turn = 1440 } } }"
    ),
    "is slower, but tough": "with { startup = 0.5 } robot.body.health = 200",
    "staggers, but lets go": "with { hit = { destabilization = 3, stun = 0.2, knockback = 0 } }",
    "stands still, but reaches far": (
        "with { range = { max = 20 }, hit = { damage = 8, reach = 20 } } robot.body.speed = 0.1"
    ),
}

# It has a long spear on one button and a block on another, and none of the shipped hero's moves.
LANCER = """local spar = require "spar"
local spear = spar.action { name = "spear", startup = 0.2, climax = 0.1, recovery = 0.2,
  hit = { damage = 6, reach = 2 } }
local block = spar.action { name = "block", climax = 0.5, guard = { arc = 360 } }
local buttons = { { name = "poke", action = spear }, { name = "brace", action = block },
  { name = "wave", call = tostring } }
return spar.robot { name = "lancer", body = { speed = 4, health = 100 },
  brain = require("spar.controls").brain { name = "reins", buttons = buttons } }
"""

UNDECLARED = """local spar = require "spar"
local function think(agent, world) require("players.hands").ask(agent.memory.player, agent, world) end
return spar.robot { name = "plain", brain = spar.brain { name = "by hand", interval = 0, think = think } }
"""

# The enemy is too far off to be reached in time, so the script alone says what befalls the hero.
ARENA = """local spar = require "spar"
local post = spar.robot { name = "post", body = { health = 1e4, resilience = 100 } }
local function blow(name, startup, data)
  local hit = { damage = 20, reach = 30, arc = 360 }
  return spar.action { name = name, startup = startup, climax = 0.05, hit = hit, data = data }
end
return spar.scenario { name = "arena", seconds = 3, params = { player = "human" }, script = function(world)
  local hero = world:spawn(require "robots.hero", { team = "blue" })
  hero.memory.player = world.params.player
  local enemy = world:spawn(post, { x = 20, team = "red" })
  world:step()
  %s
  world:wait(3)
end }
"""

# Written by release 0.2.
OLD_TEST = """local spar = require "spar"
local scenario = require("scenarios.bout")
local function is_mended(runs)
  local wins, lost = 0, 0
  for _, run in ipairs(runs) do
    wins = wins + (run.metrics["playtest team " .. tostring(run.winner)] or 0)
    lost = lost + (run.metrics["playtest lost"] or 0)
  end
  assert(wins / #runs < 0.9 or lost / #runs >= 0.1, "it still wins nine fights in ten, and is hardly hurt")
end
local params = { enemy = "subject", count = 1, hero = "%s", player = "playtester", playtest = "repeat close light" }
spar.test { name = "old", map = scenario.map, seconds = scenario.seconds + 1, seeds = 5, params = params,
  check = is_mended, script = function(world)
    scenario.script(world)
    world:wait_for_winner(math.max(scenario.seconds - world.time, 0))
  end }
"""

# Two posts strike the whole floor, the second %s s after the first.
PINCER = """local spar = require "spar"
local blow = spar.action { name = "blow", startup = 0.6, climax = 0.05, hit = { damage = 30, reach = 30, arc = 360 } }
local post = spar.robot { name = "post", body = { health = 1e4, resilience = 100 } }
return spar.scenario { name = "pincer", map = "pit", seconds = 20, params = { player = "human" },
  script = function(world)
    local hero = world:spawn(require "robots.hero", { x = 5, y = 5, team = "blue" })
    hero.memory.player = world.params.player
    world:wait(2)
    local first = world:spawn(post, { x = 8, y = 5, team = "red" })
    local second = world:spawn(post, { x = 8, y = 6, team = "red" })
    while hero.alive do
      first:act(blow, hero)
      world:wait(%s)
      second:act(blow, hero)
      world:wait(2)
    end
  end }
"""


class Playtest(Case):
    def study(self, change, *options):
        self.write("lua/robots/subject.lua", SOUND % change)
        return self.json("playtest", "subject", "--seeds", 6, *options)

    def test_each_planted_weakness_is_exploited(self):
        for name, change in WEAKNESSES.items():
            with self.subTest(name):
                exploit = self.study(change)["exploits"][0]
                self.assertGreaterEqual(exploit["wins"]["value"], 0.9)
                replay = exploit["command"].replace(" play ", " run ", 1)
                self.assertIn("blue wins", self.shell(replay).stdout)

    def test_no_exploit_is_listed_twice(self):
        """Two heavies nearly fell this one, so a shortened pattern often fails and the search falls back on another."""
        exploits = self.json("playtest", "healer", "--set", "healer.body.health=60")["exploits"]
        patterns = [exploit["pattern"] for exploit in exploits]
        self.assertGreater(len(patterns), 0)
        self.assertEqual(len(patterns), len(set(patterns)), patterns)

    def test_the_fighter_and_the_brawler_have_no_exploit(self):
        for robot in "fighter", "brawler":
            self.assertEqual(self.json("playtest", robot, "--seeds", 6)["exploits"], [], robot)

    def test_nothing_is_reported_on_the_controls(self):
        for name, change in CONTROLS.items():
            with self.subTest(name):
                result = self.study(change)
                self.assertEqual([result[key] for key in ("exploits", "unfair", "moments")], [[], [], []])
                self.assertAlmostEqual(result["attacks"][0]["warning"], 0.5 if "0.5" in change else 0.3)

    def test_the_verdicts_go_by_a_projects_own_reaction_time(self):
        change = "with { recovery = 0.5 }"
        usual = self.study(change)
        self.assertEqual((usual["unfair"], usual["attacks"][0]["can_be_punished"]), ([], True))
        self.write("lua/players/reaction_time.lua", "return 0.4")
        slow = self.study(change)
        self.assertEqual([each["needed"] for each in slow["unfair"]], [0.4])
        self.assertFalse(slow["attacks"][0]["can_be_punished"])

    def test_a_projects_own_hero_is_played_with_its_own_moves(self):
        self.write("lua/robots/lancer.lua", LANCER)
        slow = "with { startup = 0.7, climax = 0.1, recovery = 0.6, hit = { damage = 34 } } robot.body.health = 90"
        result = self.study(slow, "--set", "params.hero=lancer", "--tests", "lua/cheat_test.lua")
        self.assertGreater(result["skill"]["expert"]["value"], 0.8)
        wins = {button: showing["wins"]["value"] for button, showing in result["without"].items()}
        self.assertEqual(wins["poke"], 0, "it needs the spear")
        self.assertLess(wins["brace"], 0.35, "without the block it wins about one fight in forty")
        self.assertEqual(result["unused"], ["wave"])
        self.assertIn({"kind": "buttons", "names": ["wave"]}, result["unjudged"])
        self.assertIn('params["hero"] = "lancer"', (self.folder / "lua/cheat_test.lua").read_text())

    def test_a_file_of_tests_is_written_again_only_if_that_loses_nothing(self):
        def playtest(change, status):
            self.write("lua/robots/subject.lua", SOUND % change)
            return self.spar("playtest", "subject", "--seeds", 4, "--tests", "a_test.lua", status=status).stderr

        weak = WEAKNESSES["is slow to wind up"]
        playtest(weak, 0)
        playtest(weak, 0)
        tests = (self.folder / "a_test.lua").read_text()
        self.assertIn("tests that the new file would drop", playtest("", 1))
        self.assertEqual((self.folder / "a_test.lua").read_text(), tests)
        self.write("a_test.lua", tests.replace("seeds = 40", "seeds = 80"))
        self.assertIn("has been edited", playtest(weak, 2))

    def arena(self, script, *options):
        self.write("lua/scenarios/arena.lua", ARENA % script)
        return self.json("playtest", "arena", "--seeds", 2, *options)

    def test_an_attack_is_judged_by_its_worst_warning_whatever_its_source(self):
        long = "x" * 45
        result = self.arena(
            f"""local function lay(action, x, source)
              world:hazard(action, {{ x = x or hero.x, y = hero.y, source = source }})
            end
            local function strike(action) hero:heal(999) enemy:act(action, hero) world:wait(0.45) end
            local stab, fire = blow("stab", 0.4), blow("fire", 0)
            lay(blow("bolt", 0), nil, enemy)
            lay(blow("trap", 0.1))
            lay(blow("meant", 0, {{ quick_by_design = true }}))
            lay(spar.action {{ name = "pool", climax = 9, hit = {{ damage = 1, reach = 1, arc = 360 }} }}, -9)
            strike(stab)
            strike(blow("{long} slow", 0.35))
            strike(blow("{long} fast", 0.05))
            strike(spar.action {{ name = "cast", startup = 0.4, on_climax = function() lay(fire, nil, enemy) end }})
            hero:teleport(-9, 0)
            enemy:add_overlay(spar.overlay {{ name = "haste", scale = {{ duration = 0.5 }} }})
            strike(stab)"""
        )
        unfair = {each["action"]: round(each["warning"], 2) for each in result["unfair"]}
        self.assertEqual(unfair, {"bolt": 0, "trap": 0.1, f"{long} fast": 0.05, "stab": 0.2})
        warnings = {each["action"]: round(each["warning"], 2) for each in result["attacks"]}
        self.assertEqual([warnings[name] for name in ("stab", f"{long} slow", "fire", "meant")], [0.2, 0.35, 0.4, 0])
        self.assertGreater(warnings["pool"], 1.5, "it lay there long before the hero came")

    def test_what_it_rests_on_and_what_it_cannot_judge_is_stated(self):
        result = self.arena("hero:damage(30)", "--seed", 7, "--set", "hero.body.health=90", "--html", "page.html")
        self.assertEqual([each["timeouts"] for each in result["players"].values()], [1, 1, 1])
        self.assertEqual([each["kind"] for each in result["unjudged"]], ["timeouts", "harmless", "scripted_damage"])
        self.assertEqual(result["unused"], ["light", "heavy", "jump", "roll"])
        text = self.spar("playtest", "arena", "--seeds", 2, "--seed", 7, "--set", "hero.body.health=90").stdout
        for said in text, (self.folder / "page.html").read_text():
            for words in "runs out of time in 100%", "hero.body.health=90", "7 to 8 for each", "red: post", "6 of 6":
                self.assertIn(words, said)
            self.assertIn("100% of the hero", said)

    def test_an_allys_win_counts_and_a_level_left_unfinished_does_not(self):
        allied = """world:spawn(post, { y = 9, team = "green" }) world:set_relation("blue", "green", "ally")
            world:finish "green" """
        self.assertEqual(self.arena(allied)["skill"]["expert"]["value"], 1)
        expert = self.arena("enemy:kill() hero.memory.goal = { x = 999, y = 0 }")["players"]["expert"]
        self.assertEqual((expert["wins"]["value"], expert["timeouts"]), (0, 1))

    def test_saved_tests_keep_the_walls_of_a_scenario_in_a_subfolder(self):
        layer = {"type": "tilelayer", "name": "Trees", "width": 12, "height": 7, "data": ([0] * 6 + [1] + [0] * 5) * 7}
        sizes = {"width": 12, "height": 7, "tilewidth": 16, "tileheight": 16}
        self.write("maps/wood.tmj", json.dumps({"orientation": "orthogonal", "layers": [layer], **sizes}))
        wood = """local spar = require "spar"
            local fire = spar.action { name = "fire", climax = 9, hit = { damage = 40, reach = 20, arc = 360 } }
            local straw = spar.robot { name = "straw", body = { health = %d } }
            return spar.scenario { name = "wood", map = "wood", walls = { "Trees" }, seconds = 3,
              params = { player = "human" }, script = function(world)
              world:spawn(require "robots.hero", { x = 2, y = 3, team = "blue" }).memory.player = world.params.player
              local enemy = world:spawn(straw, { x = 3.2, y = 3, team = "red" })
              world:hazard(fire, { x = 10, y = 3, source = enemy })
              world:wait_until(function() return not enemy.alive end)
            end }"""
        for file in "lua/scenarios/act1/wood.lua", "wood.lua":
            self.write(file, wood % 1)
        self.spar("playtest", "lua/scenarios/act1/wood.lua", "--seeds", 2, "--tests", "wood_test.lua")
        result = self.spar("test", "wood_test.lua", status=1)
        self.assertIn("it still wins", result.stderr)
        self.assertRegex(result.stdout, r"(?m)^0 passed")
        self.write("lua/scenarios/act1/wood.lua", wood % 9999)
        self.spar("test", "wood_test.lua")
        self.assertIn("under lua/", self.spar("playtest", "wood.lua", "--tests", "b_test.lua", status=1).stderr)

    def test_an_exploit_test_of_the_last_release_never_passes_unmended(self):
        self.write("lua/robots/subject.lua", SOUND % "with { startup = 5 }")
        self.write("lua/robots/plain.lua", UNDECLARED)
        for hero, words in ("hero", "it still wins"), ("plain", "controls are not declared"):
            self.write("old_test.lua", OLD_TEST % hero)
            self.assertIn(words, self.spar("test", "old_test.lua", status=1).stderr)
        self.write("lua/robots/subject.lua", SOUND % "")
        self.write("old_test.lua", OLD_TEST % "hero")
        self.spar("test", "old_test.lua")

    def test_a_hero_in_place_of_the_enemy_is_refused(self):
        said = self.spar("playtest", "ranger", "--seeds", 2, status=1).stderr
        self.assertRegex(said, "ranger is a hero whom nobody plays.*params.hero=")

    def test_a_hero_whose_controls_are_not_declared_is_refused(self):
        self.write("lua/robots/plain.lua", UNDECLARED)
        said = self.spar("playtest", "brute", "--set", "params.hero=plain", status=1).stderr
        self.assertRegex(said, r"(?s)plain\.lua:3: .*not declared.*spar\.controls")

    def test_each_player_can_play_the_monk(self):
        for player in "novice", "average", "expert":
            result = self.json("sweep", "circle", "--set", f"params.player={player}", "--seeds", 20)
            self.assertGreater(result["teams"]["blue"]["wins"]["value"], 0.8, player)

    def test_blows_that_overlap_leave_no_way_out_and_spaced_ones_do(self):
        for gap, kinds in ((0.3, ["overlap"]), (2, [])):
            with self.subTest(gap):
                self.write("lua/pincer.lua", PINCER % gap)
                moments = self.json("playtest", "lua/pincer.lua", "--seeds", 6)["moments"]
                self.assertEqual([moment["kind"] for moment in moments], kinds)
                self.assertTrue(all("--pause-at" in moment["command"] for moment in moments))

    def test_a_robot_may_be_any_file_under_lua_and_an_attack_of_one_tick_is_seen(self):
        self.write("lua/enemies/subject.lua", SOUND % "with { startup = 0, climax = 0, cooldown = 1 }")
        (attack,) = self.json("playtest", "lua/enemies/subject.lua", "--seeds", 2)["unfair"]
        self.assertEqual((attack["action"], attack["warning"]), ("changed jab", 0))
        self.assertIn("--pause-at", attack["command"])
        self.assertIn("traits", self.json("profile", "lua/enemies/subject.lua", "--seeds", 2))

    def test_a_quick_attack_and_a_stun_lock_are_unfair_unless_the_first_is_meant(self):
        quick = "with { startup = 0.15, hit = { damage = 9, destabilization = 9, stun = 1, knockback = 0 }, %s }"
        self.assertEqual(self.study(quick % "")["moments"], [], "the hero's stun limit prevents it")
        result = self.study(quick % "", "--set", "hero.body.stun_limit=false")
        self.assertEqual([attack["action"] for attack in result["unfair"]], ["changed jab"])
        self.assertEqual([moment["kind"] for moment in result["moments"]], ["stun_lock"])
        self.assertEqual(self.study(quick % "data = { quick_by_design = true }")["unfair"], [])

    def test_the_saved_test_fails_until_the_enemy_is_mended(self):
        self.study(WEAKNESSES["is slow to wind up"], "--tests", "lua/cheat_test.lua", "--html", "page.html")
        self.assertIn("exploit: &#34;", (self.folder / "page.html").read_text())
        self.assertIn("it still wins", self.spar("test", "lua/cheat_test.lua", status=1).stderr)
        self.write("lua/robots/subject.lua", SOUND % "")
        self.spar("test", "lua/cheat_test.lua")

    def test_what_cannot_be_played_is_named(self):
        self.assertIn("neither a robot", self.spar("playtest", "nobody", status=1).stderr)
        self.assertIn(
            "no hero who takes params.player", self.spar("playtest", "matchup", "--seeds", 1, status=1).stderr
        )
