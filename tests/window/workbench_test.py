"""The workbench, worked with real keys and a real mouse. Places are those of a window of 1280 by 720."""

import json
import re

from harness import scenario
from screen import Screen

CUNNING, START_UP, BLUE, DOCK = 0x1FB68B, 0xF0E442, 0x56B4E9, 0x141922

# It taps until its cunning is above a half, and then only walks away.
ROBOT = """\
local spar = require "spar"
local tap = spar.action { name = "tap", startup = 0.3, recovery = 0.2, weight = 0.5, cunning = -1, hit = { reach = 9 } }
local leave = spar.action { name = "leave", climax = 0.5, weight = -0.5, cunning = 1,
  move = { direction = "away", speed = 1 }, on_start = function(agent) print("leaves at", agent.world.tick) end }
return spar.robot {
  name = "mime",\r
  personality = { cunning = 0.25 }, -- shy above 0.5\r
  body = { radius = 0.6, speed = 1 + 2 },
  brain = require "spar.brains.weighted",
  actions = { combat = { tap, leave } },
}
"""
SCRIPT = """\
world:spawn(require "robots.mime", { x = 10, y = 5, team = "blue" })
world:spawn(spar.robot { name = "dummy" }, { x = 11.5, y = 5, team = "red" })
world:on("action", function(event) print(event.action, event.agent.id, event.tick) end)
while true do world:step(30) print("tick", world.tick) end
"""


class Workbench(Screen):
    def setUp(self):
        super().setUp()
        self.robot = self.write("lua/robots/mime.lua", ROBOT.encode())
        self.write("maps/field.txt", ("." * 20 + "\n") * 10)
        self.write("lua/scenarios/aa.lua", scenario(SCRIPT, fields='map = "field",'))

    def open_paused(self, *arguments):
        self.open("aa", "--pause-at", "170", *arguments)
        self.play.until(lambda: self.title().endswith("paused at tick 170"), "the pause")
        self.settle()
        return 170

    def mime(self):
        found = self.pixels(BLUE, right=890, bottom=510)
        return sorted(x for x, _ in found)[len(found) // 2], sorted(y for _, y in found)[len(found) // 2]

    def test_a_click_shows_the_terms_of_a_decision_and_leads_back_to_an_earlier_one(self):
        self.robot.write_text(ROBOT.replace("weight = -0.5", "weight = 0").replace("speed = 1 }", "speed = 0 }"))
        tick = self.open_paused()
        self.click(*self.mime())
        self.settle()
        # The longest bar, of 220 points, is the tap's base of 0.5. The other action has only its cunning, 0.25.
        bar = self.pixels(CUNNING, left=1000, top=230, bottom=330)
        row = next(y for x, y in bar if x == 1010)
        self.assertAlmostEqual(max(x for x, y in bar if y == row) - 1002, 220 / 2, delta=4)
        self.click(1000, 542 + 2 * 24)
        self.settle()
        self.click(1232, 542 + 2 * 24)
        found = self.play.until(lambda: re.search(rf"tick (?!{tick}$)(\d+)$", self.title()), "the rewind")
        decided = re.findall(r"(?:tap|leave)\t1\t(\d+)", self.play.out)
        self.assertEqual(int(found[1]), int(decided[-3]) + 1)

    def test_the_timeline_shows_phases_and_is_dragged_and_stepped(self):
        self.open_paused()
        self.keys("F7")
        per_tick = (1266 - 138) / 600
        starts = sorted({x for x, y in self.pixels(START_UP, top=569, bottom=570)})
        starts = [x for x in starts if not any(x - gap in starts for gap in range(1, 20))]
        self.assertAlmostEqual(starts[3] - starts[1], 2 * 31 * per_tick, delta=2)
        self.drag((138 + 100 * per_tick, 640), (138 + 40 * per_tick, 640))
        self.play.until(lambda: self.title().endswith("tick 40"), "tick 40")
        self.click(24, 534)
        self.play.until(lambda: self.title().endswith("tick 39"), "a step back")
        self.press("period", "tick 40$")
        self.click(139, 534)
        self.play.until(lambda: self.title().endswith("tick 0"), "the start")

    def test_resuming_after_a_rewind_uses_the_new_code_and_leaves_a_ghost(self):
        self.open_paused()
        self.play.then(lambda: self.robot.write_text(ROBOT.replace("0.25", "0.75")), err="cunning 0.25 -> 0.75")
        self.keys("F7")
        home = self.mime()
        self.click(138 + 40 * (1266 - 138) / 600, 640)
        self.play.until(lambda: self.title().endswith("tick 40"), "tick 40")
        self.play.then(lambda: self.x("xdotool", "key", "p"), out="leaves at\t62\n")
        self.play.until(lambda: self.play.out.count("tick\t150") == 2, "the same time again")
        self.press("p", "paused")
        self.click(138 + 120 * (1266 - 138) / 600, 640)
        self.play.until(lambda: self.title().endswith("tick 120"), "tick 120")
        self.keys("t", "o", "g")
        self.assertLess(self.mime()[0], home[0] - 30)
        with_ghost = self.picture()
        self.keys("u")
        self.assertNotEqual(self.picture(), with_ghost)

    def test_a_marked_range_loops_with_each_save_and_the_players_input(self):
        script = """\
world:spawn(require "robots.mime", { x = 10, y = 5 })
while true do
  world:step()
  if world.input.pressed.light then print("pressed", world.tick, require("robots.mime").personality.cunning) end
  if world.tick % 30 == 0 then print("tick", world.tick) end
end
"""
        self.write("lua/scenarios/aa.lua", scenario(script, fields='map = "field",'))
        self.open("aa")
        self.play.until(lambda: "tick\t30" in self.play.out, "the start")
        self.play.then(lambda: self.x("xdotool", "key", "j"), out="pressed")
        pressed = int(re.search(r"pressed\t(\d+)", self.play.out)[1])
        self.play.then(lambda: None, out=f"tick\t{pressed // 30 * 30 + 60}\n")
        self.press("p", "paused")
        self.keys("F7")
        self.drag((138 + 10 * 1.88, 640), (138 + (pressed + 20) * 1.88, 640), "3")
        self.play.until(lambda: self.title().endswith(f"looping from tick 10 to {pressed + 20}"), "the loop")
        for cunning in ("0.3", "0.4"):
            text = ROBOT.replace("0.25", cunning)
            self.play.then(lambda text=text: self.robot.write_text(text), out=f"pressed\t{pressed}\t{cunning}\n")
        self.press("i", "trial$")

    def test_a_slider_changes_the_fight_and_saves_its_one_number(self):
        self.open_paused()
        self.keys("Tab", "F3")
        self.drag((1095, 165), (1056 + 150 * 0.8, 165))
        self.assertEqual(self.says("it.personality.cunning"), "0.8")
        self.play.then(lambda: self.x("xdotool", "key", "p"), out="leaves at")
        self.assertEqual(self.robot.read_bytes(), ROBOT.encode())
        self.press("p", "paused")
        self.click(1240, 319)
        self.enter("4,5")
        self.assertEqual(self.says("it.robot.body.speed"), "4.5")
        self.play.then(lambda: self.click(960, 667), err="cunning = 0.8 is saved in lua/robots/mime.lua")
        self.assertIn("body.speed = 4.5 is saved in lua/spar/tuning.lua", self.play.err)
        self.assertEqual(self.robot.read_bytes(), ROBOT.replace("0.25", "0.8").encode())
        self.assertEqual(self.says("it.robot.body.speed"), "4.5")
        self.play.then(lambda: self.click(1241, 122), err="dropped from lua/spar/tuning.lua")
        self.assertEqual(self.says("it.robot.body.speed"), "3")
        self.assertTrue((self.folder / "lua/spar/tuning.lua").read_text().endswith("return {\n}\n"))
        self.click(1240, 319)
        self.enter("5")
        self.assertEqual(self.says("it.robot.body.speed"), "5")
        self.click(1100, 319, "3")
        self.assertEqual(self.says("it.robot.body.speed"), "3")
        self.click(1056, 165)
        self.keys("Escape")
        self.play.then(lambda: self.x("xdotool", "key", "Escape"), err="the sliders are not saved")
        self.x("xdotool", "key", "Escape")
        self.assertEqual(self.play.process.wait(60), 0)
        self.assertIn("not saved: mime.personality.cunning=0\n", self.play.err)

    def test_what_if_marks_the_present_and_follows_a_slider_and_a_change_of_axis(self):
        def marker():
            """The share of the plot's width at which its white line stands."""
            columns = [x for x, y in self.pixels(0xE9EDF3, left=150, top=470, right=720, bottom=620)]
            return (max(set(columns), key=columns.count) - 160) / (714 - 160) if columns else None

        def wait_for_marker(share):
            self.play.until(lambda: abs((marker() or -1) - share) < 0.01, f"the marker at {share}")

        self.open_paused()
        self.keys("Tab", "F3", "F11")
        wait_for_marker(0.5)
        self.click(50, 493)
        wait_for_marker(0.25)
        # The mime only taps below a half, and only leaves above it. The first is drawn in vermilion, the second in sky.
        taps, leaves = (self.pixels(color, left=160, top=459, right=714, bottom=462) for color in (0xE8662C, BLUE))
        self.assertAlmostEqual(max(taps)[0], 160 + 554 * 0.48, delta=6)
        self.assertAlmostEqual(min(leaves)[0], 160 + 554 * 0.52, delta=6)
        self.mouse(1094, 165, "mousedown", "1")
        for cunning in (0.4, 0.8):
            self.mouse(1056 + 150 * cunning, 165)
            wait_for_marker(cunning)
        self.x("xdotool", "mouseup", "1")
        self.keys("Escape")
        self.assertFalse(self.pixels(DOCK, left=5, right=10, top=420, bottom=680))

    def test_agents_are_dragged_spawned_taken_over_and_removed(self):
        self.open_paused()
        self.keys("F5")
        x, y = self.mime()
        per_metre = (896 - 32) / 20
        self.drag((x, y), (448 - 5 * per_metre, 360 - 3 * per_metre))
        self.assertEqual(self.says('("%.0f %.0f"):format(it.x, it.y)'), "5 2")
        self.settle()
        self.click(930, 215)
        self.settle()
        self.click(448 + 5 * per_metre, 360 + 3 * per_metre)
        self.assertEqual(self.says('("%s %s %.0f"):format(agent(3), agent(3).team, agent(3).x)'), "mime #3 blue 15")
        self.settle()
        self.click(950, 121)
        self.press("p", "trial$")
        walk = (12, "keydown s", 30, "keyup s")
        self.play.until(lambda: self.perform(*walk) or float(self.says("it.y")) > 3, "it walk down")
        self.play.then(lambda: self.perform("key j", 36, "key j"), out="tap\t1")
        self.assertEqual(self.says("it.state"), "yours")
        self.click(1165, 121)
        self.assertEqual(self.says("agent(1)"), "nil")

    def test_the_console_has_a_history_and_the_list_starts_another_scenario(self):
        self.write("lua/scenarios/ab.lua", scenario('print("the other")').replace("trial", "other"))
        self.open_paused()
        self.x("xdotool", "key", "grave")
        self.enter('world.memory.n = (world.memory.n or 0) + 1 print("n", world.memory.n)')
        self.enter("r, p = 1, 2")
        self.play.then(lambda: self.x("xdotool", "key", "Up", "Up", "Return"), out="n\t2\n")
        self.assertIn("paused", self.title())
        self.keys("Escape", "F6")
        self.play.then(lambda: self.click(950, 84 + 28 + 12), out="the other")
        self.play.until(lambda: self.title() == "spar: other", "its name")

    def test_long_lines_stay_inside_the_console(self):
        self.open_paused()
        self.keys("Tab", "F2", "F8")
        before = self.pixels(0xE9EDF3, left=896)
        self.enter('("M"):rep(900)')
        self.x("xdotool", "type", "--delay", "1", "M" * 200)
        self.settle()
        self.assertTrue(self.pixels(0xE9EDF3, left=850, right=896, top=500))
        self.assertEqual(self.pixels(0xE9EDF3, left=896), before)

    def test_frame_data_follows_an_edit(self):
        self.open_paused()
        self.keys("Tab", "F4")
        # A blow that does not stagger leaves the attacker behind, which shows in red; with a long stun, in green.
        self.assertFalse(self.greenish(1220, 128, 1270, 150))
        stunning = ROBOT.replace("reach = 9", "reach = 9, destabilization = 9, stun = 1.2")
        self.play.then(lambda: self.robot.write_text(stunning), err="hit.stun")
        self.play.until(lambda: self.greenish(1220, 128, 1270, 150), "an advantage")

    def greenish(self, left, top, right, bottom):
        _, row_bytes, dump = self.capture()
        places = (y * row_bytes + 4 * x for y in range(top, bottom) for x in range(left, right))
        return any(dump[at + 1] > dump[at + 2] + 60 for at in places)

    def test_one_key_keeps_the_moment_as_a_test(self):
        tick = self.open_paused()
        self.play.then(lambda: self.x("xdotool", "key", "F9"), err=f"kept as tests/trial_{tick}_test.lua")
        kept = self.folder / f"tests/trial_{tick}_test.lua"
        self.assertIn("1 passed", self.spar("test").stdout)
        check = "expect.equal(agents[2].x, 11.5) expect.equal(agents[1].target, agents[2]) world:step()"
        kept.write_text(kept.read_text().replace("world:step()", check))
        self.assertIn("1 passed", self.spar("test").stdout)

    def test_a_recorded_session_verifies_and_can_be_asked_why(self):
        self.open_paused("--record", "f.spar")
        self.says("agent(1):teleport(5, 5)")
        self.x("xdotool", "key", "period", "period", "Escape")
        self.assertEqual(self.play.process.wait(60), 0)
        self.robot.unlink()
        last = int(self.spar("replay", "f.spar", "--verify").stdout.split()[2])
        self.open("f.spar", command="replay")
        self.press("p", "a recording, paused")
        self.keys("F7")
        self.click(1148, 534)
        self.play.until(lambda: re.search(rf"tick ({last - 1}|{last})$", self.title()), "the end")
        self.keys("Tab", "F2")
        self.assertLess(self.mime()[0], 300)
        self.assertTrue(self.pixels(START_UP, left=1000, top=200, bottom=260), "the roll")

    def test_no_panel_changes_a_hash(self):
        chaos = self.open_chaos("--speed", "0.25")
        self.x("xdotool", "key", "Tab", "F7", "F11")
        for key in ("F2", "F3", "F4", "F5", "F6", "F8", "F8", "F3"):
            self.x("xdotool", "key", key)
            self.catch_up()
            self.play.until(lambda: self.pixels(DOCK, left=1270, top=300), "the dock")
        self.x("xdotool", "key", "F7")
        self.catch_up()
        self.click(140, 534)
        self.play.until(lambda: "paused" in self.title(), "the rewind")
        self.x("xdotool", "key", "3", "3", "3", "3", "3", "p")
        self.assertEqual(self.play.process.wait(60), 0)
        self.assertEqual(json.loads(self.play.out), self.summary(chaos))
        self.assertNotIn("lua/spar", self.play.err)
