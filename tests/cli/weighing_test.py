"""Ranges, considerations, quirks and data on the command line: errors, --set, --vary, saving and export."""

import json

from harness import Case, scenario

BULLY = """\
local spar = require "spar"
local finish = spar.action {
  name = "finish",
  hit = { damage = 30, reach = 1.6 },
  range = { min = 0, max = 1.6 },
  considerations = {
    { input = "target_health", from = 0.2, to = 0.6, invert = true },
    {
      name = "alone",
      input = function(agent, target) return math.min(3, 4) end,
      from = 2, to = 6,
      curve = {
        { 0, 1 },
        { 0.5, 0.3 },
        { 1, 0 },
      },
    },
  },
  quirks = { cruelty = 2 },
  data = { sound = "thud", volume = 2 },
}
local brain = spar.brain { name = "mean", base = require "spar.brains.weighted", data = { patience = 3 } }
return spar.robot { name = "bully", brain = brain, quirks = { cruelty = 0.7 }, actions = { combat = { finish } } }
"""
FIGHT = """\
local bully = world:spawn(require "robots.bully", { team = "red" })
world:spawn(spar.robot { name = "victim" }, { x = 1.3, team = "blue" }):damage(60)
world:metric("data", bully.robot.brain.data.patience + bully.robot.actions.combat[1].data.volume)
world:on("decision", function(event) world:metric("weight", event.candidates[1].weight) world:finish() end)
world:wait(1)"""

# Opens the Why panel, and gives the words that it draws as an error, since a replay prints nothing.
READER = """local text, seen = nil, {}
return function(draw, _, ui)
  if not text then
    text = draw.text
    draw.text = function(words, ...) seen[#seen + 1] = words return text(words, ...) end
    ui.run "why"
  end
  local words = table.concat(seen, "|")
  seen = {}
  assert(not words:find "roll", words)
end"""


class Weighing(Case):
    def setUp(self):
        super().setUp()
        self.bully = self.write("lua/robots/bully.lua", BULLY)
        self.write("s.lua", scenario(FIGHT))

    def metrics(self, *settings):
        return self.summary("s.lua", *(word for setting in settings for word in ("--set", setting)))["metrics"]

    def test_every_new_number_can_be_set(self):
        for setting, weight in (
            ("finish.weight=1", 2.4 * 0.5 * 0.65),
            ("bully.quirks.cruelty=0.2", 1.4 * 0.5 * 0.65),
            ("finish.quirks.cruelty=0", 1 * 0.5 * 0.65),
            ("finish.considerations.1.to=1", 2.4 * 0.75 * 0.65),
            ("finish.considerations.1.curve=square", 2.4 * 0.25 * 0.65),
            ("finish.considerations.2.curve.2.2=2", 2.4 * 0.5 * 1.5),
            ("finish.range.min=1", 0),
        ):
            with self.subTest(setting):
                self.assertAlmostEqual(self.metrics(setting)["weight"], weight)
        self.assertEqual(self.metrics("mean.data.patience=10", "finish.data.volume=5")["data"], 15)

    def test_a_robots_data_is_still_set_when_its_brain_has_the_same_name(self):
        before = 'local brain = spar.brain { name = "twin", think = print }'
        script = 'world:metric("n", spar.robot { name = "twin", brain = brain, data = { n = 1 } }.data.n)'
        self.write("s.lua", scenario(script, before=before))
        self.assertEqual(self.metrics("twin.data.n=5")["n"], 5)

    def test_setting_available_to_false_keeps_the_range(self):
        self.bully.write_text(BULLY.replace("min = 0", "min = 1"))
        self.assertEqual(self.metrics()["weight"], 0)
        self.assertEqual(self.metrics("finish.available=false")["weight"], 0)
        self.assertAlmostEqual(self.metrics("finish.range=false")["weight"], 2.4 * 0.5 * 0.65)

    def test_a_curves_point_is_swept_and_tuned_into_its_file(self):
        path = "finish.considerations.2.curve.2.2"
        self.spar("sweep", "s.lua", "--seeds", 1, "--vary", f"{path}=0,1", "--out", "r.csv")
        self.assertEqual([round(float(row["weight"]), 6) for row in self.rows("r.csv")], [0.6, 1.2])
        self.spar("tune", "s.lua", "--seeds", 20, "--vary", f"{path}=0:4:1", "--target", "weight=1.8", "--write")
        self.assertEqual(self.bully.read_text(), BULLY.replace("0.5, 0.3", "0.5, 2"))

    def test_they_are_exported(self):
        document = json.loads(self.spar("export").stdout)
        finish, robot = document["actions"][0], document["robots"][0]
        self.assertEqual((finish["range"], finish["hooks"]), ({"min": 0, "max": 1.6}, ["considerations.2.input"]))
        self.assertEqual(
            finish["considerations"],
            [
                {"input": "target_health", "from": 0.2, "to": 0.6, "invert": True, "curve": "linear"},
                {"name": "alone", "from": 2, "to": 6, "invert": False, "curve": [[0, 1], [0.5, 0.3], [1, 0]]},
            ],
        )
        self.assertEqual((finish["quirks"], robot["quirks"]), ({"cruelty": 2}, {"cruelty": 0.7}))
        self.assertEqual((finish["data"]["sound"], document["brains"][0]["data"]), ("thud", {"patience": 3}))
        jab = next(each for each in json.loads(self.spar("export", "brute").stdout)["actions"] if each["id"] == "jab")
        self.assertEqual((jab["quirks"], jab["considerations"], jab["hooks"], jab["range"]["min"]), ({}, [], [], 0))

    def test_a_mistake_is_named_at_its_line(self):
        for right, wrong, line, cause in (
            ("min = 0", "min = 2", 5, "range.max, 1.6, is less than range.min, 2"),
            ("{ min = 0, max = 1.6 }", "1.6", 5, "range must be a table"),
            ("{ min = 0, max = 1.6 }", "{ 0, 1.6 }", 5, "the names are max, min"),
            ("from = 0.2, to = 0.6", "from = 20, to = 60", 7, "target_health is a share from 0 to 1"),
            ("invert = true", "curve = math.sqrt", 7, "use one of: linear, root"),
            ("cruelty = 2", "cunning = 2", 19, "named like a trait"),
            ('"target_health"', '"target_helth"', 7, "did you mean 'target_health'?"),
            ('input = "target_health", ', "", 7, "considerations[1].input is missing"),
            ("invert = true", 'curve = "smoth"', 7, "did you mean 'smooth'?"),
            ("from = 2", "form = 2", 11, "did you mean 'from'?"),
            ("to = 6", "to = 2", 11, "2 as both from and to"),
            ("{ 0.5, 0.3 }", "{ 5, 0.3 }", 14, "a curve runs from 0 to 1"),
            ("{ 0.5, 0.3 }", "{ 0.5, -1 }", 14, "curve[2][2] must be a number from 0"),
            ("{ 0.5, 0.3 }", "{ 0,5, 0,3 }", 14, "must have 2 entries, not 4"),
            ("{ 1, 0 }", "{ 0.4, 0 }", 15, "list them in order of x"),
            ("cruelty = 2", 'cruelty = "2"', 19, "quirks.cruelty must be a number"),
            ("cruelty = 2", '"cruelty"', 19, "quirks = { name = 1 }"),
            ("math.min(3, 4)", "nil", 10, "must return a number, true or false, not nil"),
            ("math.min(3, 4)", "0 / 0", 10, "not NaN"),
            ("math.min(3, 4)", "target.helth", 10, "did you mean 'health'?"),
        ):
            with self.subTest(wrong):
                self.bully.write_text(BULLY.replace(right, wrong))
                message = self.spar("run", "s.lua", status=1).stderr
                self.assertTrue(message.startswith(f"lua/robots/bully.lua:{line}: "), message)
                self.assertIn(cause, message)

    def test_a_wrong_setting_says_where_it_came_from(self):
        result = self.spar("run", "s.lua", "--set", "finish.considerations.2.to=2", status=1)
        self.assertIn("they must differ (from --set)", result.stderr)
        self.assertIn(
            "(from --set)", self.spar("run", "s.lua", "--set", "finish.considerations.alone.to=2", status=1).stderr
        )

    def test_a_misspelt_quirk_or_datum_matches_nothing(self):
        for setting, meant in (
            ("bully.quirks.cruelity=1", "cruelty"),
            ("finish.quirks.cruelity=1", "cruelty"),
            ("finish.data.volum=1", "volume"),
            ("mean.data.patiense=1", "patience"),
        ):
            self.assertIn(f"did you mean '{meant}'?", self.spar("run", "s.lua", "--set", setting, status=2).stderr)
        weight = self.metrics("bully.quirks.greed=1", "finish.quirks.greed=3")["weight"]
        self.assertAlmostEqual(weight, 5.4 * 0.5 * 0.65)

    def test_check_finds_a_misspelt_quirk(self):
        self.spar("check")
        self.bully.write_text(BULLY.replace("cruelty = 0.7", "crulety = 0.7"))
        result = self.spar("check", status=1)
        self.assertIn("bully.lua:23: no action has the quirk 'crulety'; did you mean 'cruelty'?", result.stderr)
        self.assertIn("bully.lua:19: no robot has the quirk 'cruelty'", result.stderr)

    def test_the_why_panel_names_every_factor_live_and_in_a_recording(self):
        self.write(
            "s.lua", scenario(FIGHT.replace("world:finish()", "").replace("world:wait(1)", "world:feature(bully)"))
        )
        self.bully.write_text(BULLY.replace('"finish",', '"finish", recovery = 9,'))
        self.write("lua/spar/ui/init.lua", 'return { "reader", "spar.ui.workbench.dock", "spar.ui.workbench.why" }')
        self.write("lua/reader.lua", READER)
        for command in (("play", "s.lua", "--record", "f.spar"), ("replay", "f.spar")):
            lines = self.spar(*command, "--seconds", 0.5, SDL_VIDEODRIVER="dummy").stderr.split("|")
            for words in ("1.4 of that is cruelty", "× 0.5 for target_health at 0.4", "× 0.65 for alone at 3"):
                self.assertIn(words, lines)
