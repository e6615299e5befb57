"""The panels that look inside a brain, in the real window. Places are those of a window of 1280 by 720."""

import os
import re

from harness import scenario
from screen import Screen

ACCENT, GOOD, TEXT, FIRST_STATE, SECOND_STATE = (0xE69F00, 0x1FB68B, 0xE9EDF3, 0x2F7FC9, 0x1B8F6E)
LAST_TURN = 0x56B4E9
BOXES = {"early": (874, 146), "late": (874, 193), "sequence": (882, 232), "wait": (1004, 218), "task": (1004, 246)}
PER_TICK = (1266 - 138) / 600

BASE = 'return require("spar").robot { name = "base", body = { mass = 90 }, overlays = { require "cloak" } }\n'
CLOAK = 'return require("spar").overlay { name = "cloak", scale = { speed = 2 } }\n'
ROBOT = """\
local spar, machine, tree = require "spar", require "spar.machine", require "spar.tree"
local function count(agent, world)
  local tick = world.tick
  agent.memory.kept, agent.memory.last = 1, math.min(tick, 100)
  agent:explain { reason = "counting" }
end
local chores = tree.brain { name = "chores", root = tree.sequence { tree.wait(0.5), tree.task { name = "rest" } } }
return spar.robot { name = "clerk", base = require "robots.base", brain = machine.brain {
  name = "day", initial = "early", interval = 0, states = {
    early = { think = count, transitions = { { to = "late", after = 1.5 } } },
    late = { think = count, brain = chores } } } }
"""
SCRIPT = """\
world:spawn(require "robots.clerk", { team = "blue" })
world:wait(1) print("one second") world:wait(1) world:emit("bell") world:wait(1e6)
"""


class Debugger(Screen):
    def setUp(self):
        super().setUp()
        self.base, self.cloak = (self.write("lua/robots/base.lua", BASE), self.write("lua/cloak.lua", CLOAK))
        self.robot = self.write("lua/robots/clerk.lua", ROBOT)
        self.write("lua/scenarios/aa.lua", scenario(SCRIPT))

    def tearDown(self):
        self.assertNotIn("lua/spar", self.play.err)

    def paused_at(self, tick):
        self.play.until(lambda: self.title().endswith(f"paused at tick {tick}"), f"tick {tick}")
        self.settle()

    def open_paused(self, *keys, **variables):
        self.open("aa", "--pause-at", "170", **variables)
        self.paused_at(170)
        self.keys("Tab", *keys)

    def seek(self, tick):
        self.click(138 + tick * PER_TICK, 660)
        self.paused_at(tick)

    def rows_with(self, color, top, height, left=870, right=940, bottom=400):
        return sorted({(y - top) // height for _, y in self.pixels(color, left, top, right, bottom)})

    def boxes_with(self, color):
        return {name for name, (x, y) in BOXES.items() if self.pixels(color, x - 2, y + 6, x + 14, y + 16)}

    def has_last_arrow(self):
        return bool(self.pixels(LAST_TURN, left=1255, top=150, right=1270, bottom=200))

    def check_brain_and_lanes(self):
        """The boxes are early, late, and inside that a sequence with its wait and its task."""
        self.seek(150)
        self.assertEqual(self.boxes_with(ACCENT), {"late", "sequence", "task"})
        self.assertEqual((self.boxes_with(GOOD), self.has_last_arrow()), ({"wait"}, True))
        self.seek(60)
        self.assertEqual(
            (self.boxes_with(ACCENT), self.boxes_with(GOOD), self.has_last_arrow()), ({"early"}, set(), False)
        )
        early, waiting = (self.pixels(color, left=138, top=586, bottom=587) for color in (FIRST_STATE, SECOND_STATE))
        self.assertAlmostEqual(max(early)[0], 138 + 91 * PER_TICK, delta=3)
        self.assertAlmostEqual(max(waiting)[0], 138 + 121 * PER_TICK, delta=3)
        marks = {round((x - 138) / PER_TICK / 10) * 10 for x, _ in self.pixels(TEXT, left=138, top=563, bottom=564)}
        self.assertEqual(marks, {60, 120})
        self.assertTrue(self.pixels(SECOND_STATE, left=350, right=360, top=586, bottom=587))
        self.mouse(138 + 121 * PER_TICK, 563)
        self.settle()
        self.assertFalse(self.pixels(SECOND_STATE, left=350, right=360, top=586, bottom=587), "the card with its name")

    def test_the_brain_panel_and_the_lanes_follow_a_rewind(self):
        self.open_paused("b", "F7")
        self.check_brain_and_lanes()

    def test_a_branch_folds_and_a_click_opens_its_line(self):
        self.write("bin/xdg-mime", "#!/bin/sh\necho org.gnome.gedit.desktop\n").chmod(0o755)
        self.write("bin/gedit", '#!/bin/sh\necho "$@" >> "$HOME/shown"\n').chmod(0o755)
        shown = self.write("shown", "")
        self.robot.write_text(
            ROBOT.replace("local chores", 'local rest = tree.task { name = "rest" }\nlocal chores').replace(
                ', tree.task { name = "rest" }', ", rest"
            )
        )
        self.open_paused("b", HOME=str(self.folder), PATH=f"{self.folder}/bin:{os.environ['PATH']}")
        for name, down, line in (
            ("early", 10, 11),
            ("task", 10, 7),
            ("early", 30, 11),
            ("late", 10, 12),
            ("wait", 10, 8),
        ):
            shown.write_text("")
            self.click(BOXES[name][0] + 30, BOXES[name][1] + down)
            self.assertEqual(self.play.until(shown.read_text, name), f"+{line} {self.robot}\n")
        self.click(1242, BOXES["late"][1] + 10)
        self.mouse(5, 300)
        self.settle()
        self.assertEqual(self.boxes_with(ACCENT), {"late"})

    def test_a_recording_has_them_too(self):
        self.spar("run", "aa", "--seconds", 3, "--record", "f.spar")
        self.robot.unlink()
        self.open("f.spar", command="replay")
        self.press("p", "paused")
        self.keys("Tab", "b", "F7")
        self.check_brain_and_lanes()
        self.keys("y")
        self.keys("x")

    def test_the_memory_panel_marks_what_has_just_changed(self):
        """The rows are agent.memory, kept and last."""
        self.open_paused("y", "F7")
        self.assertEqual(self.rows_with(ACCENT, 84, 18, left=864, right=871), [])
        self.seek(60)
        self.assertEqual(self.rows_with(ACCENT, 84, 18, left=864, right=871), [2])
        self.seek(5)
        self.assertEqual(self.rows_with(ACCENT, 84, 18, left=864, right=871)[-2:], [1, 2])

    def test_a_past_decision_is_traced_and_stepped_both_ways(self):
        def lit_line():
            return self.rows_with(ACCENT, 166, 16, left=867, right=871, bottom=480)

        self.open_paused("F2")
        self.click(1000, 542 + 3 * 24)
        self.settle()
        self.click(1168, 542 + 3 * 24)
        self.mouse(5, 300)
        self.settle()
        self.assertEqual(lit_line(), [2])
        first = self.picture()
        for x, line in (1014, 3), (1014, 4), (959, 3):
            self.click(x, 124)
            self.settle()
            self.assertEqual(lit_line(), [line])
        self.click(959, 124)
        self.mouse(5, 300)
        self.settle()
        self.assertEqual(self.picture(), first)
        self.assertTrue(self.title().endswith("tick 170"))

    def test_the_console_pauses_searches_completes_and_reads_without_a_branch(self):
        self.open("aa", "--pause-when", 'agent(1).state == "wait"')
        self.paused_at(91)
        self.keys("Tab", "F8")
        self.enter('pause when it.state == "rest"', "Escape", "p")
        self.paused_at(121)
        self.keys("F8")
        self.enter("find when it.memory.last == 30")
        self.paused_at(31)
        self.x("xdotool", "type", "print(it.mem\t.la\t, 'read')")
        self.play.then(lambda: self.x("xdotool", "key", "Return", "Escape"), out="30\tread")
        self.keys("F7")
        self.seek(110)

    def search(self, words, value):
        self.click(1000, 572)
        self.enter(words)
        self.settle()
        self.click(1240, 121)
        self.enter(value)
        self.settle()

    def test_sliders_are_searched_cover_overlays_and_brains_and_save_to_a_base(self):
        self.open_paused("F3")
        self.search("clerk mass", "70")
        self.play.then(lambda: self.click(1160, 667), err="body.mass = 70 is saved")
        self.assertEqual((self.base.read_text(), self.robot.read_text()), (BASE.replace("90", "70"), ROBOT))
        for words, value in ("cloak speed", "3"), ("early after", "2"):
            self.click(1000, 572)
            self.keys("Escape")
            self.search(words, value)
        self.assertEqual(self.says("it.robot.body.mass, it.modifiers.speed"), "70\t3")
        self.play.then(lambda: self.x("xdotool", "key", "F10"), err="after = 2 is saved")
        self.assertEqual(self.cloak.read_text(), CLOAK.replace("2", "3"))
        self.assertTrue(re.search(r'to = "late", after = 2 ', self.robot.read_text()))
