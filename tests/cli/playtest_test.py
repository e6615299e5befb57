"""spar playtest, on robots with one planted weakness each, and on controls."""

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
local hands = require "players.hands"
local MOVES = {
  heavy = spar.action { name = "spear", startup = 0.2, climax = 0.1, recovery = 0.2, hit = { damage = 6, reach = 2 } },
  jump = spar.action { name = "block", climax = 0.5, guard = { arc = 360 } },
}
local function think(agent, world)
  agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })
  local input = hands.ask(agent.memory.player, agent, world)
  for button in pairs(input.pressed or {}) do
    local _ = MOVES[button] and agent:act(MOVES[button], agent.target)
  end
  agent:walk(input.x or 0, input.y or 0)
end
return spar.robot { name = "lancer", body = { speed = 4, health = 100 },
  brain = spar.brain { name = "reins", interval = 0, while_busy = true, think = think } }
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
        self.assertEqual((wins["heavy"], wins["jump"]), (0, 0), "it needs both the spear and the block")
        self.assertGreater(min(wins["light"], wins["roll"]), 0.8)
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

    def test_a_hero_who_does_not_think_while_busy_is_played_and_measured_alike(self):
        def fight(command, change, plan, *options):
            self.write("lua/robots/subject.lua", SOUND % change)
            settings = "hero=lancer", "enemy=subject", "player=playtester", f"playtest={plan}"
            return self.json(command, "bout", *(f"--set=params.{each}" for each in settings), *options)

        def wins(player):
            slow = "with { startup = 0.7, climax = 0.1, recovery = 0.6 }"
            return fight("sweep", slow, player, "--seeds", 200)["teams"]["blue"]["wins"]["value"]

        harmless = "with { hit = { damage = 0 } } robot.body.health = 1e4"
        stunning = "with { hit = { damage = 0, destabilization = 9, stun = 5, knockback = 0 }, cooldown = 20 }"
        self.write("lua/robots/lancer.lua", LANCER)
        control = {player: wins(player) for player in ("novice", "expert")}
        for while_busy in "true", "false":
            self.write("lua/robots/lancer.lua", LANCER.replace("while_busy = true", f"while_busy = {while_busy}"))
            # A spear of 0.5 s and a wait of 0.4 s, for the rest of the bout.
            hits = fight("run", harmless, "repeat close heavy wait")["metrics"]["blue.hits"]
            self.assertAlmostEqual(hits, 118 / (0.5 + 0.4), delta=8)
            self.assertAlmostEqual(fight("run", stunning, "repeat wait")["metrics"]["playtest held"], 5, delta=0.05)
        for player, expected in control.items():
            self.assertAlmostEqual(wins(player), expected, delta=0.15, msg=player)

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
