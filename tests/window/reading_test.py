"""What the arena draws for whom, and where the camera looks. Places are those of a window of 1280 by 720."""

import json
import math
import re
import subprocess

from harness import scenario
from screen import Screen

# In the place of the panel of costs. At C it prints what the panels were given, and the words in the arena.
SPY = """\
return function(draw, view)
  if not (view.workbench and view.workbench.commands.costs) then return end
  local words, places, teams = {}, {}, {}
  local pen = setmetatable({ text = function(text) words[#words + 1] = ('"%s"'):format(text) end }, { __index = draw })
  for _, panel in ipairs { "places", "labels", "meters" } do require("spar.ui." .. panel)(pen, view) end
  for index, team in ipairs(view.teams) do teams[index] = ('"%s": %d'):format(team.name, team.alive) end
  for _, agent in ipairs(view.agents) do
    places[#places + 1] = ('"%d": [%f, %f, %f]'):format(agent.id, agent.x, agent.y, agent.radius)
  end
  local line = 'spy {"words": [%s], "at": {%s}, "small_map": %s, "teams": {%s}}'
  print(line:format(table.concat(words, ","), table.concat(places, ","), view.level ~= nil, table.concat(teams, ",")))
end
"""
DEFINITIONS = """\
local fidget = spar.action { name = "fidget", startup = 100 }
local peck = spar.action { name = "peck", startup = 0.05, climax = 0.05, recovery = 0, hit = { damage = 3, reach = 1 } }
local dart = spar.action { name = "dart", startup = 100,
  hit = { damage = 1, reach = 30, projectile = { speed = 9, radius = 0.1 } } }
local clerk = spar.robot { name = "clerk", body = { resilience = 1000 } }
local rider = spar.robot { name = "rider", meters = { breath = { max = 7 } },
  brain = require("spar.controls").brain { name = "reins", buttons = { { name = "poke", action = peck } } } }"""
MAGENTA = 0xFF00FF


def hall(width, height, wall_at=None):
    row = "#" + "".join("#" if x == wall_at else "." for x in range(1, width - 1)) + "#"
    return "\n".join(["#" * width] + [row] * (height - 2) + ["#" * width]) + "\n"


def square(color):
    return subprocess.check_output(["convert", "-size", "4x4", f"xc:{color}", "png:-"])


class Reading(Screen):
    def show(self, script, level, tick=30):
        self.write("maps/level.txt", level)
        self.write("lua/spar/ui/costs.lua", SPY)
        self.write("lua/scenarios/aa.lua", scenario(script + "\nworld:wait(1e6)", DEFINITIONS, 'map = "level",'))
        self.open("aa", "--pause-at", str(tick))
        self.play.until(lambda: "paused at" in self.title(), "a pause")
        self.settle()

    def spy(self):
        self.settle()
        seen = len(self.play.out + self.play.err)
        self.x("xdotool", "key", "c")
        self.play.until(lambda: "spy {" in (self.play.out + self.play.err)[seen:], "the spy")
        return json.loads(re.findall(r"spy (.*)\n", self.play.out + self.play.err)[-1])

    def doing(self):
        return sum(word.startswith("fidget") for word in self.spy()["words"])

    def test_a_picture_is_reloaded_and_one_that_is_half_saved_leaves_the_last(self):
        self.write("a.png", square("black"))
        self.show('world:spawn(spar.robot { name = "r", look = "a.png" }, { x = 4, y = 3 })', hall(8, 6))

        def magenta():
            self.settle()
            return len(self.pixels(MAGENTA, 500, 250, 780, 470))

        self.assertEqual(magenta(), 0)
        radius = self.spy()["at"]["1"][2]
        self.x("xdotool", "key", "c")
        self.play.then(lambda: self.write("a.png", square("magenta")), err="reloaded")
        team_ring = 2 * math.pi * radius * (3 + 1)  # pixels, with its blurred edges
        self.assertAlmostEqual(magenta(), (2.4 * radius) ** 2 - team_ring, delta=200)
        shown = magenta()
        self.play.then(lambda: self.write("a.png", square("magenta")[:-20]), err="cut off")
        self.assertEqual(magenta(), shown)

    def test_an_overlay_is_a_badge_and_no_part_of_the_name(self):
        overlay = 'spar.overlay { name = "on fire" }'
        self.show(f"world:spawn(clerk, {{ x = 4, y = 3, overlays = {{ {overlay} }} }})", hall(8, 6))
        self.assertEqual(self.spy()["words"], ["on", "clerk"])

    def test_in_a_crowd_only_the_selected_and_the_one_pointed_at_are_labelled(self):
        self.show(
            "for i = 0, 8 do world:spawn(clerk, { x = 4 + i % 3 * 8, y = 3 + i // 3 * 4 }):act(fidget) end",
            hall(24, 14),
        )
        seen = self.spy()
        self.assertEqual(seen["words"], [])
        self.click(*seen["at"]["1"][:2])
        self.keys("Escape")
        self.mouse(*self.spy()["at"]["2"][:2])
        counts = [self.doing()]
        for _ in range(3):
            self.keys("t")
            counts.append(self.doing())
        self.assertEqual(counts, [2, 0, 9, 2])

    def test_blows_in_quick_succession_make_one_number(self):
        script = """\
local victim = world:spawn(clerk, { x = 6, y = 5, team = "a" })
local pecker = world:spawn(clerk, { x = 5, y = 5, team = "b" })
for _ = 1, 3 do assert(pecker:act(peck, victim)) world:wait(0.15) end"""
        self.show(script, hall(14, 10))
        self.assertEqual([word for word in self.spy()["words"] if word.startswith("-")], ["-9"])

    def test_the_view_follows_the_hero_or_the_selected_and_has_a_small_map(self):
        self.show("world:spawn(clerk, { x = 20, y = 30 }) world:spawn(rider, { x = 70, y = 30 })", hall(100, 60))
        seen = self.spy()
        self.assertEqual((list(seen["at"]), seen["small_map"]), (["2"], True))
        self.assertEqual([round(value) for value in seen["at"]["2"]], [640, 360, 18])
        self.assertLessEqual({"breath", "7", "health"}, set(seen["words"]))
        # The small map is 170 points wide, and 12 from the corner.
        self.click(1280 - 12 - 170 + 20 * 1.7, 40 + 12 + 30 * 1.7)
        seen = self.spy()
        self.assertEqual(list(seen["at"]), ["1"])
        self.assertLess(abs(seen["at"]["1"][0] - 640), 30)
        self.keys("f")
        seen = self.spy()
        self.assertEqual((list(seen["at"]), seen["small_map"]), (["1", "2"], False))
        self.keys("Tab", "q")
        self.assertEqual({key: round(at[0]) for key, at in self.spy()["at"].items()}, {"1": 640})
        self.keys("f", "slash")
        self.enter("follow")
        self.assertEqual(list(self.spy()["at"]), ["1"])

    def test_a_team_that_is_all_down_is_still_listed_and_one_that_never_came_is_not(self):
        script = """\
world:set_relation("crew", "ghosts", "neutral")
world:spawn(clerk, { x = 3, y = 3, team = "crew" }):set_team(nil)
world:spawn(clerk, { x = 6, y = 3, team = "bugs" })"""
        self.show(script, hall(14, 10))
        self.assertEqual(self.spy()["teams"], {"crew": 0, "bugs": 1})

    def lane_end(self, others, wall_at=None):
        """In metres from the left of the map, by where the floor is no longer plain along the lane."""
        self.write("lua/spar/ui/theme.lua", 'return { floor = "#ff00ff", grid = "#00000000" }')
        self.show(
            'world:spawn(clerk, { x = 3, y = 5.5, team = "a" }):act(dart, { x = 9, y = 5.5 })\n' + others,
            hall(24, 11, wall_at),
        )
        x, y, radius = self.spy()["at"]["1"]
        plain = [across for across, down in self.pixels(MAGENTA, left=x + 40) if down == round(y)]
        return 3 + (min(plain) - x) / (radius / 0.4)

    def test_a_lane_ends_at_a_wall(self):
        self.assertAlmostEqual(self.lane_end("", wall_at=12), 13, delta=0.15)

    def test_a_lane_passes_an_ally_and_ends_at_an_enemy(self):
        others = (
            'world:spawn(clerk, { x = 7, y = 5.5, team = "a" }) world:spawn(clerk, { x = 15, y = 5.5, team = "b" })'
        )
        self.assertAlmostEqual(self.lane_end(others), 15.4, delta=0.3)

    def test_a_mark_on_the_floor_never_lies_in_a_wall(self):
        script = """\
local me = world:spawn(clerk, { x = 5, y = 5 })
for x, color in pairs { [2] = "#ff00ff", [7.5] = "#00ffff" } do
  world:draw_circle({ from = me, x = x, y = 0 }, 0.2, { color = color, on_floor = true, seconds = 9 })
end
world:draw_circle({ from = me, x = 7.5, y = 2 }, 0.2, { color = "#00ff00", seconds = 9 })"""
        self.show(script, hall(24, 11, wall_at=12))
        self.assertEqual([bool(self.pixels(color)) for color in (MAGENTA, 0x00FFFF, 0x00FF00)], [True, False, True])
