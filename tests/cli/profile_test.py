"""spar profile, on a robot with parts that are planted dead."""

from harness import Case

PLANTED = """local spar = require "spar"
local jab = spar.action { name = "jab", startup = 0.3, recovery = 0.3, weight = 0, aggressiveness = 4,
  range = { max = 1.5 }, hit = { damage = 10, reach = 1.6 } }
local idle = spar.action { name = "idle", climax = 0.6, weight = 2 }
local never = spar.action { name = "never", climax = 1, available = function() return false, "no moon" end }
return spar.robot { name = "subject", brain = require "spar.brains.weighted", quirks = { pride = 1 },
  body = { resilience = 100 }, actions = { combat = { jab, idle, never } } }
"""

JUDGE = """local spar = require "spar"
local function size(agent) local m = agent.modifiers return %s + math.random() / 1000 end
return spar.robot { name = "judge", brain = spar.brain { name = "weigh", think = function(agent, world)
  local other = world:nearest(agent.x, agent.y, { enemies_of = agent })
  if other then (size(agent) > size(other) and other or agent):kill() end
end } }
"""

GUNNER = """local spar, choice, long = require "spar", require "spar.choice", ("x"):rep(60)
local orders = {
  spar.action { name = long .. "a", weight = 0, quirks = { [long] = 10 } },
  spar.action { name = long .. "b", weight = 3 },
  spar.action { name = long .. "c", available = function() return false, long .. " moon" end },
}
local shot = spar.action { name = "shot", climax = 0.1, recovery = 0.4, hit = { damage = 500, reach = 9 } }
return spar.robot { name = "gunner", quirks = { [long] = 0.5 }, body = { health = 3, resilience = 100 },
  actions = { combat = orders }, brain = spar.brain { name = "b", interval = 0, think = function(agent, world)
  local other = world:nearest(agent.x, agent.y, { enemies_of = agent })
  if other and agent.phase == "idle" and choice.draw(agent, other, orders, 0) then
    agent:act(shot, other)
    world:count("attacks", 1000)
  end
end } }
"""


class Profile(Case):
    def test_it_finds_the_live_trait_the_dead_ones_and_the_dead_action(self):
        self.write("lua/robots/subject.lua", PLANTED)
        options = ("--seeds", 20, "--set", "subject.personality.lucidity=0", "--html", "page.html")
        result = self.json("profile", "lua/robots/subject.lua", *options)
        # Jabs go from 0.4 in 2.4 to 3.6 in 5.6, though danger bends that somewhat.
        self.assertAlmostEqual(result["traits"]["aggressiveness"]["shift"], 3.6 / 5.6 - 0.4 / 2.4, delta=0.1)
        self.assertLessEqual({"cunning", "quirks.pride"}, set(result["inert"]))
        self.assertNotIn("aggressiveness", result["inert"])
        self.assertEqual(result["traits"]["cunning"]["reason"], "none of its actions has a weight for it")
        self.assertEqual(result["dead_actions"], [{"action": "never", "reason": "mostly: no moon"}])
        self.assertIn("mass", [lever["name"] for lever in result["numbers"][-6:]])
        self.assertIn("no moon", (self.folder / "page.html").read_text())

    def test_a_robot_whose_duels_are_all_draws_has_no_ranking(self):
        self.write("lua/robots/statue.lua", 'return require("spar").robot { name = "statue" }')
        result = self.json("profile", "statue", "--seeds", 2)
        self.assertEqual((result["matters_most"], result["duels"]), (None, {"count": 44, "draws": 44, "timeouts": 44}))
        said = self.spar("profile", "statue", "--seeds", 2, "--seed", 5, "--set", "statue.body.health=9").stdout
        self.assertRegex(said, "^statue: every duel was a draw")
        self.assertRegex(said, r"(?s)settings +statue.body.health=9\n +seeds +5 to 6.*44 of 44 duels.*never chose")

    def test_a_number_is_ranked_first_only_if_it_is_clearly_ahead(self):
        """The bigger of its chosen numbers wins at once. With equal ones, luck decides."""
        for numbers, seeds, leader, matter in (
            ("m.mass", 30, "mass", {"mass"}),
            ("m.mass * m.speed", 30, None, {"mass", "speed"}),
            ("m.mass", 3, None, set()),
        ):
            self.write("lua/robots/judge.lua", JUDGE % numbers)
            result = self.json("profile", "judge", "--seeds", seeds)
            self.assertEqual(result["matters_most"], leader)
            self.assertEqual({lever["name"] for lever in result["numbers"] if lever["matters"]}, matter)

    def test_long_names_own_metrics_and_frailty_change_nothing(self):
        """It draws two orders, and carries out both with one blow. One of the partner's would kill it."""
        long = "x" * 60
        self.write("lua/robots/gunner.lua", GUNNER)
        result = self.json("profile", "gunner", "--seeds", 3)
        self.assertEqual(result["dead_actions"], [{"action": long + "c", "reason": "mostly: " + long + " moon"}])
        trait = result["traits"][f"quirks.{long}"]
        for arm, weight in ("low", 1), ("high", 9):
            self.assertAlmostEqual(trait[arm]["mix"][long + "a"], weight / (weight + 3) / 2, delta=0.06)
            self.assertEqual(trait[arm]["mix"]["shot"], 0.5)
            self.assertAlmostEqual(trait[arm]["measures"]["attacks"], 120, delta=15)
