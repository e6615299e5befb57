"""What the what-if panel plots and says, read through a panel that prints it. Chances are worked out by hand."""

import json

from harness import Case, scenario

ROBOT = """\
local spar = require "spar"
local function action(name, fields)
  fields.name, fields.climax = name, 0.1
  return spar.action(fields)
end
return spar.robot {
  name = "subject",
  personality = { aggressiveness = 0.25, lucidity = 0.5 },
  quirks = { cruelty = 0.5 },
  brain = %s,
  actions = { approach = { action("sneak", { cunning = 1 }) }, combat = { action("rest", {}), %s } },
}
"""
FIGHT = """\
local subject = world:spawn(require "robots.subject", { team = "red" })
world:spawn(spar.robot { name = "post" }, { x = 1.3, team = "blue" }):damage(25)
world:feature(subject)
world:wait(9)"""

# In lua/spar, from where the library's parts can be reached.
PROBE = """\
local verdict, done = require "spar.helpers.ui.workbench.verdict", false
return function(_, view, ui)
  if view.tick < 150 or done then return end
  done = true
  local answer = ui.ask("what_if", 1, "%s")
  if answer.problem then return print(("{ \\"says\\": %%q }"):format(answer.problem)) end
  local axis, series = answer.axis, answer.series[#answer.series]
  print(('{ "low": %%s, "high": %%s, "now": %%s, "chance": %%s, "chances": [%%s], "curves": %%d, "says": %%q }'):format(
    axis.low, axis.high, axis.now, series.now, table.concat(series.chances, ", "), #series.curves,
    (verdict.of(answer, ui.decisions(1, 100)))))
end
"""


class WhatIf(Case):
    brain = 'require "spar.brains.weighted"'

    def ask(self, fields, axis, cooldowns="ready"):
        """About an action with these fields, beside one of weight 1."""
        self.write("lua/robots/subject.lua", ROBOT % (self.brain, f'action("it", {{ {fields} }})'))
        self.write("s.lua", scenario(FIGHT))
        self.write("lua/spar/probe.lua", PROBE % f"combat {cooldowns} {axis}")
        self.write("lua/spar/ui/init.lua", 'return { "spar.probe" }')
        played = self.spar("play", "s.lua", "--seconds", 8, "--speed", 12, "--json", SDL_VIDEODRIVER="dummy")
        self.assertEqual(played.stderr.count("\n"), 1, played.stderr)
        self.summary_with_panel = json.loads(played.stdout)
        return json.loads(played.stderr)

    def assert_plots(self, answer, now, weight_at):
        self.assertAlmostEqual(answer["now"], now)
        self.assertAlmostEqual(answer["chance"], weight_at(now) / (1 + weight_at(now)))
        self.assertGreater(len(answer["chances"]), 20)
        for step, chance in enumerate(answer["chances"]):
            weight = weight_at(answer["low"] + (answer["high"] - answer["low"]) * step / (len(answer["chances"]) - 1))
            self.assertAlmostEqual(chance, weight / (1 + weight), msg=step)

    def test_each_axis_gives_the_chances_of_the_formula(self):
        def attack_cancel(seconds):
            """None past a second; 1 + OT + A while it would strike first; else 1 - D."""
            return 1 if seconds > 1 else 1 + (seconds - 0.31) + 0.25 if seconds > 0.31 else 0.5

        hook = "function(agent, target) return math.abs(agent.x - target.x) end"
        for axis, fields, now, weight_at in (
            ("aggressiveness", "weight = -1, aggressiveness = 8", 0.25, lambda a: max(0, 8 * a - 1)),
            ("quirks.cruelty", "quirks = { cruelty = 4 }", 0.5, lambda q: 1 + 4 * q),
            ("distance", "range = { max = 2.15 }", 1.3, lambda d: d <= 2.55),
            ("distance", f"considerations = {{ {{ input = {hook}, to = 4 }} }}", 1.3, lambda d: min(d / 4, 1)),
            ("health", "available = function(agent) return agent.health < 35 end", 1, lambda h: h < 0.35),
            ("target_health", 'considerations = { { input = "target_health" } }', 0.75, lambda h: h),
            ("vulnerability", "aggressiveness = 4", 0, lambda v: 1 + 4 * (0.25 + 0.5 * v)),
            ("danger", "defensiveness = 2", 1.125, lambda t: 3 if t <= 1 else 2),
            ("danger", "startup = 0.31, hit = { reach = 2 }", 1.125, attack_cancel),
        ):
            with self.subTest(axis=axis, fields=fields):
                answer = self.ask(fields, axis)
                self.assert_plots(answer, now, weight_at)
                self.assertEqual(answer["curves"], fields.count("input ="))

    def test_every_query_sees_the_supposed_value(self):
        near = "#agent.world:near(target.x, target.y, 1.77, { enemies_of = target }) > 0"
        ray = "agent.world:raycast(target.x, target.y, target.x - 2.55 + 0.4, target.y)"
        nearest = "agent.world:nearest(target.x - 1.275, 0) == agent"
        same_robot = "#agent.world:agents { robot = agent.robot } == 1 and agent.quirks.cruelty > 0.25"
        for axis, test, now, holds in (
            ("distance", near, 1.3, lambda d: d <= 2.17),
            ("distance", f"{ray} and {nearest}", 1.3, lambda d: d <= 2.55),
            ("vulnerability", "target:can_act(agent.robot.actions.combat[1])", 0, lambda v: v == 0),
            ("quirks.cruelty", same_robot, 0.5, lambda q: q > 0.25),
        ):
            with self.subTest(test):
                answer = self.ask(f"available = function(agent, target) return {test} end", axis)
                self.assert_plots(answer, now, holds)

    def test_cooldowns_count_only_when_asked(self):
        self.assertEqual(self.ask("cooldown = 99, weight = 99", "cunning")["chance"], 0.99)
        self.assertEqual(self.ask("cooldown = 99, weight = 99", "cunning", "cooling")["chance"], 0)

    def test_it_says_why_a_trait_changes_nothing(self):
        refuses = 'available = function() return false, "too tired" end'
        for axis, fields, says in (
            ("defensiveness", "", "No action answers to defensiveness"),
            ("quirks.cruelty", "", "No action answers to quirks.cruelty"),
            ("cunning", "", "No action in this list answers to cunning. In the other list: sneak"),
            ("reactivity", "", r"Reactivity weighs no action.*0\.20 s"),
            (
                "cunning",
                "cunning = 99, cooldown = 99",
                r"nearly always vetoed: it in \d+ of its last \d+ draws \(cooling",
            ),
            ("cunning", f"cunning = 9, {refuses}", r"nearly always vetoed.*\(too tired\)"),
            ("cunning", "cunning = 1, weight = -2", "weigh 0 all the way"),
            ("lucidity", "aggressiveness = 1", "only in danger, or while the target is committed"),
            ("cunning", "cunning = 3, weight = 0", "up to 75% of its draws"),
            (
                "aggressiveness",
                "aggressiveness = 99, cooldown = 99 }), action('step', { aggressiveness = 1",
                "cooldown nearly always holds back it,",
            ),
        ):
            with self.subTest(axis=axis, fields=fields):
                self.assertRegex(self.ask(fields, axis)["says"], says)

    def test_it_warns_of_a_brain_that_does_not_draw(self):
        self.brain = 'spar.brain { name = "own", think = function() end }'
        self.assertIn("no draw by the formula", self.ask("", "cunning")["says"])

    def test_a_hook_that_meddles_or_fails_on_a_supposed_value_changes_no_fight(self):
        hook = 'if agent.health < 50 then print("no") target:damage(1) agent:teleport(9, 9) %s end return true'
        for ending, says in (("", "health can make"), ('error("too low")', r"subject\.lua:11: too low")):
            with self.subTest(ending):
                answer = self.ask(f"available = function(agent, target) {hook % ending} end", "health")
                self.assertRegex(answer["says"], says)
                self.assertEqual(self.summary_with_panel, self.summary("s.lua", "--seconds", 8))
