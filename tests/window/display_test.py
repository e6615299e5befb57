"""The window on its screen, which is 1400 by 900, and what it says at the end of a recording."""

import re

from harness import scenario
from screen import Screen

BAD = 0xE8662C


class Display(Screen):
    def place(self):
        geometry = self.x("xdotool", "getwindowgeometry", "--shell", self.window).decode()
        return [int(re.search(rf"(?m)^{name}=(-?\d+)", geometry)[1]) for name in ("X", "Y", "WIDTH", "HEIGHT")]

    def test_an_enlarged_window_fills_the_screen_but_for_its_frame(self):
        self.open(self.write("s.lua", scenario("world:wait(60)")), SPAR_SCALE="1.5")
        x, y, width, height = self.place()
        self.assertTrue(x >= 0 and y >= 45 and x + width <= 1400 and y + height <= 900, self.place())
        self.assertTrue(width > 1300 and height > 800, self.place())

    def test_a_recording_of_a_failure_shows_it_at_the_end_and_plays_again(self):
        self.spar("run", self.write("s.lua", scenario('world:wait(0.5) error "oh"')), "--record", "f.spar", status=1)
        self.open("f.spar", command="replay")
        x, y = max(self.play.until(lambda: self.pixels(BAD), "the failure"))
        self.press("comma", "paused at tick 29")
        self.catch_up()
        self.assertEqual(self.pixels(BAD), [])
        self.keys("period")
        self.click(x + 40, y - 15)
        self.play.until(lambda: "paused" not in self.title(), "it to play again")
