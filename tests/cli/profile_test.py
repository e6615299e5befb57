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
