"""Replay with edits, in the real window. Places are those of a window of 1280 by 720."""

from harness import scenario
from screen import Screen

SCRIPT = """\
world:spawn(spar.robot { name = "post" }, { x = 5, y = 5, team = "blue" })
while true do
  if world.tick % 100 == 0 then print("tick", world.tick) end
  world:step()
end
"""
# Each tick takes long enough for a replay to outlast the test.
SLOW = SCRIPT.replace("world:step()", "for _ = 1, 2e7 do end world:step()")


class ReplayWithEdits(Screen):
    def open_paused(self, tick):
        self.write("maps/field.txt", ("." * 20 + "\n") * 10)
        self.write("lua/scenarios/aa.lua", scenario(SCRIPT, fields='map = "field",'))
        self.open("aa", "--pause-at", str(tick))
        self.play.until(lambda: self.title().endswith(f"paused at tick {tick}"), "the pause")

    def save(self, script):
        self.write("lua/scenarios/aa.lua", scenario(script, fields='map = "field",'))
        self.play.until(lambda: "reloaded" in self.play.err, "the reload")

    def test_the_key_brings_the_script_up_to_date_and_keeps_the_pause_and_the_selection(self):
        self.open_paused(250)
        self.keys("Tab")
        self.save(SCRIPT.replace("x = 5", "x = 15"))
        self.assertEqual(self.says("it.x"), "5")
        self.keys("BackSpace")
        self.assertIn("replayed with edits to tick 250", self.play.err)
        self.assertTrue(self.title().endswith("paused at tick 250"))
        self.assertEqual(self.says("it.x"), "15")
        self.assertEqual(self.play.out.count("tick\t100"), 1)

    def test_the_notice_names_the_old_script_and_its_button_replays(self):
        self.open_paused(250)
        self.save(SCRIPT.replace("x = 5", "x = 15"))
        self.play.until(lambda: "replay with edits" in self.play.err, "the offer")
        self.assertIn("not updated: the script of trial goes on with its old code", self.play.err)
        self.catch_up()
        self.click(90, 117)
        self.play.until(lambda: "replayed with edits to tick 250" in self.play.err, "the replay")
        self.assertEqual(self.says("agent(1).x"), "15")

    def test_a_long_replay_shows_progress_and_escape_goes_back_to_the_old_fight(self):
        self.open_paused(20000)
        self.save(SLOW.replace("x = 5", "x = 15"))
        self.press("BackSpace", "replaying with edits$")
        self.catch_up()
        self.press("Escape", "paused at tick 20000$")
        self.assertEqual(self.says("agent(1).x"), "5")
        self.assertIn("replay cancelled", self.play.err)
