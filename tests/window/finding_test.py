"""What someone finds in the window without the manual. Places are those of a window of 1280 by 720."""

import re

from harness import scenario
from screen import Screen

ACCENT, DOCK = 0xE69F00, 0x141922

DEFINITIONS = """\
local idle = spar.action { name = "fidget", startup = 0.5 }
local function think(agent, world) agent:explain { reason = "thinks", n = world.tick } end
local clerk = spar.robot { name = "clerk", brain = spar.brain { name = "b", think = think } }
FIDGET = idle"""
FIELDS = 'params = { level = "easy", motto = "none" }, choices = { level = { "easy", "hard" } },'
SCRIPT = """\
print("playing", world.params.level, world.params.motto)
for index = 1, 3 do world:spawn(clerk, { x = 2 * index, team = "blue" }) end
world:wait(1e6)"""
# In the place of the panel of costs. At C it prints what the others call agent 1.
NAME_SPY = """\
local text, is_asked
return function(draw, view)
  text, is_asked = text or draw.text, view.workbench.commands.costs
  draw.text = function(words, ...)
    if is_asked and words:find " #1" then print("drew " .. words) end
    return text(words, ...)
  end
end"""


class Finding(Screen):
    def open_paused(self, *arguments):
        self.write("lua/scenarios/aa.lua", scenario(SCRIPT, DEFINITIONS, FIELDS))
        self.open("aa", "--pause-at", "120", *arguments)
        self.play.until(lambda: "paused at" in self.title(), "a pause")
        self.settle()

    def press_at(self, x, y):
        self.click(x, y)
        self.settle()

    def test_a_command_is_found_by_a_word_and_the_bars_are_buttons(self):
        self.open_paused()
        self.keys("slash")
        self.enter("tick on")
        self.play.until(lambda: self.title().endswith("tick 121"), "a step")
        self.press_at(850, 703)
        self.x("xdotool", "type", "tick")
        self.keys("Down", "Up", "Return")
        self.assertTrue(self.title().endswith("tick 120"))
        self.play.then(lambda: self.click(270, 703), err="restarted with seed 1")
        self.click(300, 20)
        self.play.until(lambda: "paused" not in self.title(), "the badge to resume it")

    def test_a_word_is_chosen_or_typed_and_other_settings_and_the_selection_stay(self):
        self.open_paused("--set", "clerk.body.mass=7")
        self.keys("F3")
        self.press_at(1080, 122)
        self.play.then(lambda: self.click(985, 150), err="restarted with params.level=hard")
        self.press_at(1080, 148)
        self.press_at(1150, 148)
        self.play.then(lambda: self.enter("a = b"), err="restarted")
        self.play.then(lambda: self.keys("period"), out="playing\thard\ta = b")
        self.keys("Tab", "Tab", "r", "period")
        self.assertEqual(self.says("it.id, it.robot.body.mass, world.params.level"), "2\t7\thard")
        refusal = self.spar("run", "aa", "--set", "params.level=hrad", status=1).stderr
        self.assertIn("params.level must be one of easy, hard, not hrad", refusal)

    def test_the_search_finds_what_no_agent_uses_and_takes_frames_and_esc_asks(self):
        self.open_paused()
        self.keys("F3")
        self.click(1000, 572)
        self.enter("fidget startup")
        self.settle()
        self.click(1240, 121)
        self.enter("14f")
        self.settle()
        self.assertEqual(self.says("math.floor(FIDGET.startup * 600 + 0.5)"), "140")
        self.keys("Escape")
        self.play.then(lambda: self.keys("Escape"), err="the sliders are not saved")
        self.assertIsNone(self.play.process.poll())

    def test_an_agent_that_has_become_another_robot_has_one_name_in_all_panels(self):
        script = """local me = world:spawn(clerk) world:wait(1)
            me:become(spar.robot { name = "chief", brain = clerk.brain }) world:wait(1e6)"""
        self.write("lua/scenarios/aa.lua", scenario(script, DEFINITIONS))
        self.write("lua/spar/ui/costs.lua", NAME_SPY)
        self.open("aa", "--pause-at", "120")
        self.play.until(lambda: "paused at" in self.title(), "a pause")
        self.keys("Tab")
        for key in "F2", "F5", "b", "F7", "F11":
            with self.subTest(key):
                self.keys(key)
                seen = len(self.play.out)
                self.keys("c")
                self.assertEqual(set(re.findall(r"drew (\w+)", self.play.out[seen:])), {"chief"})
                self.keys("Escape")

    def test_the_arena_keeps_its_room_whatever_is_opened(self):
        self.open_paused()
        self.keys("Tab", "F2", "b", "F7", "F11", "F8")
        self.assertGreaterEqual(min(x for x, _ in self.pixels(DOCK, top=60, bottom=61)), 640)
        self.assertGreaterEqual(min(y for _, y in self.pixels(DOCK, left=3, right=4)), 40 + 0.4 * 648)

    def test_why_follows_the_fight_again_after_going_there(self):
        def shown_row():
            return min(y for _, y in self.pixels(0x2A3241, left=906, right=908, top=530, bottom=680)) // 24

        self.open_paused()
        self.keys("Tab", "F2")
        latest = shown_row()
        self.press_at(1000, 542 + 3 * 24)
        self.assertEqual(shown_row(), latest + 3)
        self.press_at(1235, 542 + 3 * 24)
        self.perform("key p", 40, "key p")
        self.mouse(5, 300)
        self.settle()
        self.assertEqual(shown_row(), latest)
