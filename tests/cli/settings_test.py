"""A setting takes effect, or is refused, or draws a note that says why it had none."""

from harness import Case, scenario

GUNNER = """\
local spar = require "spar"
local machine = require "spar.machine"
local brain = machine.brain { name = "aiming", states = { calm = { states = { rest = {} } } } }
return spar.robot { name = "gunner", brain = brain, data = { spread = 6, loud = false, clip = { size = 3 } } }"""
SCRIPT = """\
local robot = world:spawn(require "robots.gunner").robot
spar.action { name = "glare", quirks = { grudge = 1 } }
print(robot.data.spread, robot.data.loud, robot.data.clip.size, robot.quirks.grudge, world.params.wave.size)
world:finish()"""


class Settings(Case):
    def setUp(self):
        super().setUp()
        self.write("lua/robots/gunner.lua", GUNNER)
        self.write("lua/robots/ogre.lua", 'return require("spar").robot { name = "og" .. "re", data = { rage = 1 } }')
        self.write("lua/scenarios/s.lua", scenario(SCRIPT, fields="params = { wave = { size = 2 } },"))

    def test_what_is_declared_is_set(self):
        paths = "gunner.data.spread gunner.data.loud gunner.data.clip.size gunner.quirks.grudge params.wave.size"
        ran = self.spar("run", "s", *(word for path in paths.split() for word in ("--set", path + "=9")))
        self.assertRegex(ran.stdout, "^9\t9\t9\t9\t9\n")
        self.assertEqual(ran.stderr, "")

    def test_what_nothing_declares_is_refused(self):
        for path, hint in (
            ("gunner.data.spraed", "the robot 'gunner' has no 'spraed' in its data; did you mean 'spread'"),
            ("gunner.data.clip.sise", "no 'sise' in its data.clip; did you mean 'size'"),
            ("gunner.data.spread.wide", "no 'wide' in its data.spread"),
            ("gunner.quirks.envy", "no 'envy' in its quirks"),
            ("gunner.traits.plague.virulence", "no 'plague' in its traits"),
            ("aiming.states.calm.states.rset.at_least", "no 'rset' in its states.calm.states; did you mean 'rest'"),
            ("params.wave.sise", "no 'sise' in its params.wave"),
            ("ogre.data.rgae", "the robot 'ogre' has no 'rgae' in its data; did you mean 'rage'"),
            ("ogre.body.sped", "did you mean 'speed'"),
            ("strikes:slam.weight", "write actions.strikes:slam.weight"),
            ("strikes.slam.weight", "as in actions.strikes:slam.weight"),
        ):
            with self.subTest(path):
                self.assertIn(hint, self.spar("run", "s", "--set", path + "=1", status=2).stderr)
        self.spar("compare", "s", "--after", "gunner.data.spraed=1", "--seeds", 2, status=2)

    def test_a_definition_that_is_not_loaded_draws_a_note(self):
        self.write("a_test.lua", 'require("spar").test { name = "t", script = function() end }')
        for command in (
            "run s --set ogre.data.rage=2",
            "test --set ogre.data.rage=2",
            "compare s --seeds 2 --after ogre.data.rage=2",
            "sweep s --seeds 2 --vary ogre.data.rage=1,2",
        ):
            with self.subTest(command):
                said = self.spar(*command.split()).stderr
                self.assertIn("ogre.data.rage has had no effect: it fits a definition in lua/robots/ogre.lua", said)
        self.assertIn("lua/robots/troll.lua", self.spar("run", "s", "--set", "troll.body.speed=2").stderr)

    def test_rules_in_the_wrong_folder_draw_a_note(self):
        self.write("lua/rules.lua", "return { gravity = 3 }")
        for command in ("run", "s"), ("check",):
            self.assertIn("move it to lua/spar/rules.lua", self.spar(*command).stderr)
        self.write("lua/rules.lua", "return { lives = 3 }")
        self.assertEqual(self.spar("run", "s").stderr, "")
