"""The real window under Xvfb, driven by real saves, keys and mouse."""

import contextlib
import json
import os
import re
import subprocess
import time

from harness import scenario
from screen import Screen

GOOD, BAD, TEAM_BLUE, HELP_KEY = 0x1FB68B, 0xE8662C, 0x56B4E9, 0x2A3241
# spar waits 0.3 s for a file that is missing or empty. A save that was held up for longer is no test of that.
GAP_MOST = 0.27

# With a personality of 0 or 1 it can only ever do one of its two actions, and says which.
ROBOT = """\
local spar = require "spar"
local function gesture(name, weight, cunning)
  return spar.action { name = name, climax = 0.1, weight = weight, cunning = cunning,
    on_start = function(agent) print(name) end }
end
return spar.robot {
  name = "mime",
  personality = { cunning = CUNNING },
  brain = require "spar.brains.weighted",
  actions = { combat = { gesture("plain", 1, -1), gesture("sly", 0, 1) } },
}
"""
SCRIPT = """\
print("started")
world:spawn(require "mime", { team = "green" })
world:spawn(spar.robot { name = "dummy" }, { x = 1.3, team = "blue" })
"""


class Window(Screen):
    def open_mime(self):
        self.robot = self.write("mime.lua", ROBOT.replace("CUNNING", "0"))
        self.write("s.lua", scenario(SCRIPT, 'require "mime"'))
        self.open("s.lua")
        self.play.until(lambda: "plain" in self.play.out, "the first action")

    def shows(self, color):
        """In the corner where notices go."""
        return any(x < 40 and 50 < y < 150 for x, y in self.find(color)[1])

    def dummy(self):
        """The centre and area of the blue body."""
        pixels = [(x, y) for x, y in self.find(TEAM_BLUE)[1] if y > 45]
        count = max(len(pixels), 1)
        return (sum(x for x, _ in pixels) / count, sum(y for _, y in pixels) / count, len(pixels))

    def show_the_gap(self):
        started = time.monotonic()
        self.catch_up()
        if time.monotonic() - started > GAP_MOST:
            raise TimeoutError("the machine is so busy that the file counts as gone")

    def save_by_truncating(self, text):
        with self.robot.open("w") as file:
            self.show_the_gap()
            file.write(text)

    def save_by_renaming_away(self, text):
        self.robot.rename(self.folder / "mime.lua~")
        self.show_the_gap()
        self.robot.write_text(text)

    def save_by_renaming_over(self, text):
        self.write("draft", text).replace(self.robot)

    def save_keeping_size_and_time(self, text):
        before = self.robot.stat()
        with self.robot.open("r+") as file:
            file.write(text)
        os.utime(self.robot, ns=(before.st_atime_ns, before.st_mtime_ns))

    def save_with_sed(self, text):
        subprocess.run(["sed", "-i", f"8c\\{text.splitlines()[7]}", self.robot], check=True)

    def save_with_vim(self, text):
        edit = f"8s/.*/{text.splitlines()[7]}/"
        subprocess.run(
            ["vim.tiny", "-es", "-u", "NONE", "-c", "set wb bkc=no bsk=", "-c", edit, "-c", "wq", self.robot],
            check=True,
        )

    def test_every_way_of_saving_changes_the_behaviour_without_a_restart(self):
        for _ in range(9):
            with contextlib.suppress(TimeoutError):
                return self.try_every_way_of_saving()
            self.play.stop()
        self.try_every_way_of_saving()

    def try_every_way_of_saving(self):
        self.open_mime()
        ways = [getattr(self, name) for name in dir(self) if name.startswith("save_")]
        for number, save in enumerate(ways, 1):
            cunning = number % 2
            text, change = (ROBOT.replace("CUNNING", str(cunning)), f"mime: cunning {1 - cunning} -> {cunning}")
            self.play.then(lambda save=save, text=text: save(text), err=change, out="sly" if cunning else "plain")
        self.assertEqual(len(ways), 6)
        self.play.until(lambda: self.shows(GOOD), "the notice")
        self.assertEqual(self.play.out.count("started"), 1)
        self.assertNotRegex(self.play.err, r"lua:\d")

    def test_a_syntax_error_shows_while_the_fight_goes_on_and_can_be_mended(self):
        self.open_mime()
        self.assertFalse(self.shows(BAD))
        self.play.then(lambda: self.robot.write_text(ROBOT.replace("CUNNING", "= 1")), err="mime.lua:8: unexpected")
        self.play.until(lambda: self.shows(BAD), "the error")
        self.play.then(lambda: None, out="plain\nplain\n")
        self.play.then(lambda: self.robot.write_text(ROBOT.replace("CUNNING", "1")), out="sly")
        self.play.until(lambda: not self.shows(BAD), "the error go")
        self.assertEqual(self.play.out.count("started"), 1)

    def test_the_window_outlives_a_typo_an_endless_loop_and_runaway_memory(self):
        self.open_mime()
        sound = ROBOT.replace("CUNNING", "0")
        for code, cause in (
            ("print(agent.helth)", "agent has no field 'helth'"),
            ("agent:damage({})", "the amount must be a number"),
            ('local _ = ("a"):rep(4000):gmatch("(.*)(.*)(.*)(.*)b")()', "time limit"),
            ("while true do end", "time limit"),
            ('local t, s = {}, ("x"):rep(999) while true do t[#t + 1] = s .. #t end', "memory limit"),
        ):
            self.play.then(
                lambda code=code: self.robot.write_text(sound.replace("print(name)", code)), err=f"mime.lua:4: {cause}"
            )
            self.play.until(lambda: re.search("paused at tick.*error", self.title()), "the fight pause")
            self.play.then(lambda: self.robot.write_text(sound), out="plain\nplain\n")
        self.play.then(lambda: self.robot.write_text("repeat until false"), err="mime.lua:1: time limit")
        self.play.then(lambda: None, out="plain\nplain\n")
        self.assertEqual(self.play.out.count("started"), 1)

    def test_an_error_shows_the_line_of_its_caller(self):
        cards = []
        for call in "error('no')", "fail()":
            self.write("s.lua", scenario(call, "local function fail() error('no') end"))
            self.open("s.lua")
            self.play.until(lambda: self.shows(BAD), "the error")
            cards.append(sum(x == 23 for x, _ in self.find(BAD)[1]))
            self.play.stop()
        self.assertEqual(cards[1] - cards[0], 19)

    def test_a_faulty_panel_takes_nothing_else_down(self):
        self.write("lua/spar/ui/labels.lua", "return function(draw)\n  draw.disc(1, 2)\nend")
        self.open_mime()
        self.play.until(lambda: self.shows(BAD), "the panel's error")
        self.play.then(lambda: None, out="plain\nplain\n")
        self.assertEqual(self.play.err.count("lua/spar/ui/labels.lua:2: "), 1)
        self.write("lua/spar/ui/labels.lua", 'return function(draw) draw.box(99, 99, 9, 9, "#123456") end')
        self.play.until(lambda: len(self.find(0x123456)[1]) == 81 and not self.shows(BAD), "the mended panel")
        (self.folder / "lua/spar/ui/labels.lua").unlink()
        self.play.until(lambda: not self.find(0x123456)[1] and not self.shows(BAD), "the shipped panel")

    def test_keys_pause_step_change_speed_restart_and_quit(self):
        self.open_mime()
        tick = int(self.press("space", r"paused at tick (\d+)$")[1])
        self.press("period", f"tick {tick + 1}$")
        self.press("comma", f"tick {tick}$")
        self.press("3", ", 2x$")
        self.press("2", f"tick {tick}$")
        self.press("r", "tick 0$")
        self.press("n", "tick 0$")
        self.play.then(lambda: self.press("space", "trial$"), out="started")
        few_keys = len(self.find(HELP_KEY)[1])
        self.x("xdotool", "key", "h")
        self.play.until(lambda: len(self.find(HELP_KEY)[1]) > 2 * few_keys, "the help")
        self.x("xdotool", "key", "Escape", "Escape")
        self.assertEqual(self.play.process.wait(60), 0)
        self.assertIn("trial, seed 2:", self.play.out)

    def test_the_mouse_pans_and_zooms_and_the_picture_follows_a_resize(self):
        self.write("field.txt", ("." * 20 + "\n") * 10)
        self.write(
            "s.lua",
            scenario(
                'world:spawn(spar.robot { name = "d" }, { x = 10, y = 5, team = "blue" })', fields='map = "field",'
            ),
        )
        self.open("s.lua")

        def wait_for_dummy(x, y):
            def is_there():
                found = self.dummy()
                return abs(found[0] - x) < 8 and abs(found[1] - y) < 8 and found[2]

            return self.play.until(is_there, f"the dummy at {x}, {y}")

        area = wait_for_dummy(640, 360)
        for step in "mousedown 1", "mousemove_relative 100 50", "mouseup 1":
            self.perform(step)
            self.catch_up()
        wait_for_dummy(740, 410)
        self.perform(f"mousemove --window {self.window} 540 410")
        self.catch_up()
        self.perform("click 4")
        self.assertAlmostEqual(wait_for_dummy(540 + 200 * 1.2, 410) / area, 1.2**2, delta=0.1)
        self.x("xdotool", "key", "f", "windowsize", self.window, "800", "600")
        wait_for_dummy(400, 300)

    def test_the_hero_is_played_with_keys_and_mouse(self):
        script = """\
local hero = world:spawn(require "robots.hero", { x = 10, y = 5, team = "blue" })
world:on("action", function(event) print(event.action, ("faces %.0f"):format(hero.facing)) end)
world:wait_until(function() return world.tick > 30 end) print("ready")
world:wait_until(function() return hero.x < 9 and hero.y == 5 end) print("went left")
world:wait_until(function() return hero.vx == 0 end) print("stopped")
world:wait_until(function() return hero.height > 1 end) print("double jump")
"""
        self.write("field.txt", ("." * 20 + "\n") * 10)
        self.write("s.lua", scenario(script, fields='map = "field",'))
        self.open("s.lua")
        self.play.until(lambda: "ready" in self.play.out, "the hero")
        for *steps, effect in (
            ("keydown a", "went left"),
            ("keyup a", "stopped"),
            ("key space", 6, "key space", "double jump"),
            ("key j", 6, "key j", "light 2\tfaces 180"),
            ("keydown s key l keyup s", 30, "roll\tfaces 90"),
            (f"mousemove --window {self.window} 1250 50 click 3", 30, "heavy\tfaces -"),
        ):
            # A busy machine can spoil the timing of two presses, so it tries again as a player would.
            self.play.until(lambda s=steps, e=effect: e in self.play.out or self.perform(*s), effect)
        self.assertNotIn("paused", self.title())
        self.press("p", "paused")

    def test_declared_keys_come_before_the_windows_and_after_a_projects_bindings(self):
        hero = """\
local function say(word) return function(_, world) print(word, world.input.pointer.x > 10) end end
local brain = require("spar.controls").brain { name = "b", buttons = {
  { name = "punch", keys = { "P" }, call = say "punch" }, { name = "light", keys = { "U" }, call = say "light" } } }"""
        spawn = 'world:spawn(spar.robot { name = "h", brain = brain }, { x = 10, y = 5 }) world:step(2) print "ready"'
        self.write("field.txt", ("." * 20 + "\n") * 10)
        self.write("s.lua", scenario(spawn, hero, 'map = "field",'))
        self.open("s.lua")
        self.play.until(lambda: "ready" in self.play.out, "the hero")
        self.catch_up()
        self.play.then(lambda: self.x("xdotool", "key", "j", "p"), out="punch\tfalse")
        self.play.then(lambda: self.mouse(1000, 300) or self.perform(6, "key p"), out="punch\ttrue")
        self.press("ctrl+p", "paused")
        self.press("p", "trial$")
        self.write("lua/spar/ui/bindings.lua", 'return { keys = { K = "light" } }')
        self.play.until(lambda: "light" in self.play.out or self.perform("key k", 6), "the project's key")
        self.press("p", "paused")
        self.assertEqual(self.play.out.split()[1:6:2], ["punch", "punch", "light"])

    def test_keys_work_on_other_layouts_and_the_help_names_them(self):
        script = "while true do for name in pairs(world.input.pressed) do print(name) end world:step() end"
        self.write("s.lua", scenario(script))
        panel = """local controls = require "spar.helpers.ui.controls"
            return function(_, view)
              local hints = controls.hints(view)
              if view.paused then print(hints[1][1], hints[#hints - 1][1]) end
            end"""
        self.write("lua/spar/ui/hover.lua", panel)
        self.addCleanup(self.x, "setxkbmap", "us")
        # X's codes for the keys that are W, A, S, D, J, 3 and P on a US keyboard.
        *buttons, faster, pause = "25 38 39 40 44 12 33".split()
        for layout, labels in ("fr", "ZQSD\tP"), ("ru", "ЦФЫВ\tЗ"), ("gr", "ςΑΣΔ\tΠ"):
            self.x("xdotool", "key", "Shift_L")
            self.x("setxkbmap", layout)
            self.open("s.lua")
            self.catch_up()
            for key, name in zip(buttons, ("up", "left", "down", "right", "light"), strict=True):
                self.play.then(lambda key=key: self.x("xdotool", "key", key), out=name)
            self.press(faster, "2x")
            self.press(pause, "paused")
            self.play.until(lambda labels=labels: labels in self.play.out, labels)
            self.play.stop()

    def test_a_view_cone_ends_at_a_wall(self):
        guard = 'spar.robot { name = "guard", senses = { field_of_view = 90, range = 9 } }'
        self.write("m.txt", "......#.........\n" * 9)
        self.write("s.lua", scenario(f"world:spawn({guard}, {{ x = 3.5, y = 4.5, facing = 0 }})", fields='map = "m",'))
        self.open("s.lua", "--pause-at", "5")
        self.settle()
        width, row_bytes, pixels = self.capture()
        per_metre = (720 - 72 - 32) / 9

        def floor(x, y):
            at = round(364 + (y - 4.5) * per_metre) * row_bytes + round(width / 2 + (x - 8) * per_metre) * 4
            return pixels[at : at + 3]

        self.assertNotEqual(floor(5.5, 4.5), floor(1.5, 1.5))
        self.assertEqual(floor(8.5, 4.5), floor(1.5, 1.5))

    def test_an_enemy_in_the_circle_is_picked_with_the_keys(self):
        script = """\
world.params.enemies, world.params.attacks_a_turn, world.params.seconds_a_turn = 4, 0, 1000
world:on("hit", function(event) print("struck", event.target.id) end)
print("ready")
require("scenarios.turns").script(world)
"""
        self.write("s.lua", scenario(script))
        self.open("s.lua")
        self.play.until(lambda: "ready" in self.play.out, "the start")
        self.play.until(lambda: "struck" in self.play.out or self.perform("key j", 60), "a blow")
        first = int(self.play.out.split()[-1])
        self.play.then(lambda: self.perform(240, "key d", 18, "key j"), out="struck")
        # They were spawned clockwise, as agents 2 to 5.
        self.assertEqual(int(self.play.out.split()[-1]), (first - 1) % 4 + 2)

    def test_a_click_fires_a_shot_in_the_park_and_keys_show_its_spread(self):
        script = """\
world.params.people, world.params.spread, world.params.corpse_seconds = 350, true, 30
world:on("infection", function(event) print(event.pathogen) end)
require("scenarios.park").script(world)
"""
        self.write("s.lua", scenario(script, fields='map = "park",'))
        self.open("s.lua")
        click = f"mousemove --window {self.window} 700 350 click 1"
        self.play.until(lambda: "fear" in self.play.out or self.perform(click, 30), "fear")
        # The park does not use the jump button, so Space is the window's.
        self.press("space", "paused")
        for key in "467":
            self.settle()
            before = self.picture()
            self.x("xdotool", "key", key)
            self.play.until(lambda old=before: self.picture() != old, f"what {key} shows")

    def test_a_click_shows_an_agent_close_up(self):
        self.write("field.txt", ("." * 20 + "\n") * 10)
        spawn = 'world:spawn(spar.robot { name = "d", body = { neck = {} } }, { x = 10, y = 5, team = "blue" })'
        self.write("s.lua", scenario(spawn, fields='map = "field",'))
        self.open("s.lua")

        def figure_shows():
            return any(590 < x < 880 and y > 480 for x, y in self.find(TEAM_BLUE)[1])

        self.play.until(lambda: self.dummy()[2], "the dummy")
        self.assertFalse(figure_shows())
        self.x("xdotool", "mousemove", "--window", self.window, "640", "360", "click", "1")
        self.play.until(figure_shows, "the close-up")
        self.x("xdotool", "key", "Tab")
        self.play.until(lambda: not figure_shows(), "the close-up go")

    def test_watching_pausing_and_stepping_change_no_hash(self):
        chaos = self.open_chaos()
        tick = int(self.press("space", r"paused at tick (\d+)$")[1])
        self.x("xdotool", "mousemove", "--window", self.window, "640", "360", "key", "period", "period", "t", "o", "h")
        self.press("comma", f"tick {tick + 1}$")
        self.x("xdotool", "key", "3", "3", "space")
        self.assertEqual(self.play.process.wait(60), 0)
        self.assertEqual(json.loads(self.play.out), self.summary(chaos))
