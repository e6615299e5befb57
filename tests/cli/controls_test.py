"""The tools see a hero's declared buttons. tests/lua/controls_test.lua has what the buttons do."""

import json

from harness import Case, scenario

HERO = """\
local spar = require "spar"
local controls = require "spar.controls"
local tap, smash = spar.action { name = "tap" }, spar.action { name = "smash" }
return spar.robot { name = "ronin", brain = controls.brain {
  name = "hands",
  buttons = {
    { name = "jump", jumps = { 6 } },
    { name = "cleave", action = tap,
      keys = { "K" },
      charge = { seconds = 0.6, action = smash } },
  },
} }
"""

HOLD = """\
local hero = world:spawn(require "robots.ronin")
hero.memory.player = "scripted"
hero.memory.inputs = { { at = 0, hold = "cleave" }, { at = 0.5, release = "cleave" } }
world:metric("smashes", 0)
world:on("action", function(event) world:count("smashes", event.action == "smash" and 1 or 0) end)
world:wait(1)
world:finish()"""


class Controls(Case):
    def setUp(self):
        super().setUp()
        self.write("lua/robots/ronin.lua", HERO)
        self.write("lua/scenarios/trial.lua", scenario(HOLD))

    def test_a_mistake_in_a_scripted_step_points_at_its_own_line(self):
        for right, wrong, line in [
            ('release = "cleave"', '\n\nrelease = "claeve"', "claeve"),
            ("{ at = 0.5, release", "\n{ at = 0.5, relaese", "relaese"),
            ("hero.memory.inputs =", "local inputs =", '"scripted"'),
        ]:
            text = scenario(HOLD.replace(right, wrong))
            self.write("lua/scenarios/trial.lua", text)
            number = text[: text.index(line)].count("\n") + 1
            self.assertRegex(self.spar("run", "trial", status=1).stderr, rf"^lua/scenarios/trial.lua:{number}: ")

    def test_a_buttons_number_is_set_and_varied_by_its_name_or_its_place(self):
        for button in "cleave", "2":
            path = f"hands.buttons.{button}.charge.seconds"
            self.assertEqual(self.json("run", "trial", "--set", f"{path}=0.4")["metrics"]["smashes"], 1)
            self.spar("sweep", "trial", "--vary", f"{path}=0.5,0.6", "--seeds", 1, "--out", f"{button}.csv")
            self.assertEqual([row["smashes"] for row in self.rows(f"{button}.csv")], ["1", "0"])
        said = self.spar("run", "trial", "--set", "hands.buttons.claeve.charge.seconds=1", status=2).stderr
        self.assertIn("has no 'claeve' in its buttons; did you mean 'cleave'?", said)

    def test_the_behaviour_check_names_a_move_that_was_never_made(self):
        findings = self.json("run", "trial")["behaviour"]["findings"]
        self.assertEqual(findings, [{"kind": "never_chosen", "robot": "ronin", "action": "smash"}])

    def test_the_export_has_the_buttons_and_their_actions(self):
        (brain,) = json.loads(self.spar("export", "ronin", "--set", "hands.buffer=0.3").stdout)["brains"]
        self.assertEqual((brain["buffer"], brain["actions"]), (0.3, ["tap", "smash"]))
        self.assertEqual(brain["buttons"][1]["charge"], {"seconds": 0.6, "action": "smash"})

    def test_a_mistake_is_shown_at_its_line(self):
        for right, wrong, line in ('"K"', '"mouse 1"', 9), ("seconds = 0.6", "seconds = -1", 10), ("jumps", "jmups", 7):
            self.write("lua/robots/ronin.lua", HERO.replace(right, wrong))
            self.assertIn(f"ronin.lua:{line}: ", self.spar("check", status=1).stderr.splitlines()[0])
