"""spar playtest, on robots with one planted weakness each, and on a control."""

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

    def test_nothing_is_reported_on_the_control(self):
        result = self.study("")
        self.assertEqual([result[key] for key in ("exploits", "unfair", "moments")], [[], [], []])
        self.assertAlmostEqual(result["attacks"][0]["warning"], 0.3)

    def test_a_quick_attack_and_a_stun_lock_are_unfair_unless_the_first_is_meant(self):
        quick = "with { startup = 0.15, hit = { damage = 9, destabilization = 9, stun = 1, knockback = 0 }, %s }"
        result = self.study(quick % "")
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
        self.assertIn("nobody played", self.spar("playtest", "matchup", "--seeds", 1, status=1).stderr)
