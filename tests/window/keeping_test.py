"""A fight that is played in the real window is kept as a test."""

import re
import shutil

from harness import ROOT
from screen import Screen

RANGE = """local spar = require "spar"
return spar.scenario { name = "range", params = { health = 1 }, script = function(world)
  world:spawn(require "robots.%s", { team = "crew" })
  local straw = spar.robot { name = "straw", body = { health = world.params.health, resilience = 99 } }
  world:spawn(straw, { x = 1.8, team = "red" })
  world:on("hit", function(event) print(event.action) end)
  world:wait_for_winner()
  world:finish "crew"
end }
"""


class Keeping(Screen):
    def open_range(self, project, hero, health):
        shutil.copytree(ROOT / "tests/projects" / project / "lua", self.folder / "lua")
        self.write("lua/scenarios/range.lua", RANGE % hero)
        self.open("range", "--seed", "5", "--set", f"params.health={health}", "--record", "fight.spar")
        self.catch_up()

    def check(self, path, edit):
        text = (self.folder / path).read_text()
        self.spar("test", path, "--seed", 9)
        self.spar("test", path, "--set", edit, status=1)
        return text

    def test_a_charged_blow_is_kept_by_the_button(self):
        self.open_range("shrine", "ronin", 20)
        self.perform("keydown k", 45, "keyup k")
        self.play.until(lambda: "full_cleave" in self.play.out, "the blow")
        self.settle()
        self.click(730, 651)
        path = self.play.until(lambda: re.search(r"kept as (\S+)", self.play.err), "the notice")[1]
        self.assertNotIn("otherwise", self.play.err)
        text = self.check(path, "full_cleave.hit.reach=0.2")
        self.assertRegex(text, r'inputs = {\n.*hold = "cleave" },\n.*release = "cleave" },\n  },')
