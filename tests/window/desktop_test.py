"""What the window does for someone who has no terminal: projects, editors and GIFs."""

import os
import subprocess

from harness import COIN, ROOT
from screen import Screen

NEW_PROJECT, SHOW_FOLDER = (950, 668), (1050, 668)
GOOD = 0x1FB68B


class Desktop(Screen):
    def open_with_desktop(self, *arguments):
        """A stand-in for xdg-open notes what it is given."""
        self.write("bin/xdg-open", '#!/bin/sh\necho "$1" >> "$HOME/shown"\n').chmod(0o755)
        self.write("shown", "")
        self.open(*arguments, HOME=str(self.folder), PATH=f"{self.folder}/bin:{os.environ['PATH']}")

    def expect_shown(self, path):
        self.play.until(lambda: (self.folder / "shown").read_text().endswith(f"{path}\n"), f"{path} shown")

    def name_a_project(self, name):
        self.click(*NEW_PROJECT)
        self.enter(name)

    def test_editing_one_of_spars_robots_makes_a_copy_that_takes_over(self):
        self.open_with_desktop("matchup", "--set", "params.blue=brute", "--pause-at", "30")
        self.keys("Tab", "e")
        copy = self.folder / "lua/robots/brute.lua"
        self.expect_shown(copy)
        self.assertEqual(copy.read_bytes(), (ROOT / "lua/robots/brute.lua").read_bytes())
        edited = copy.read_text().replace("cunning = 0.2", "cunning = 0.9")
        self.play.then(lambda: copy.write_text(edited), err="brute: cunning 0.2 -> 0.9")
        self.assertEqual(self.says("it.personality.cunning"), "0.9")
        self.assertNotRegex(self.play.err, "new robot|no longer defined")
        self.play.then(lambda: self.keys("e"), err="opening")
        self.assertEqual(copy.read_text(), edited)

    def test_a_project_is_started_and_is_opened_if_it_is_there(self):
        self.open_with_desktop("matchup")
        self.x("xdotool", "key", "F6")
        self.catch_up()
        self.play.then(lambda: self.name_a_project("../up"), err="a project's name cannot")
        self.assertIn("matchup", self.title())
        self.x("xdotool", "key", *["BackSpace"] * 5)
        self.play.then(lambda: self.enter("my game"), err="your new project")
        self.play.until(lambda: "demo" in self.title(), "its demo")
        game = self.folder / "my game"
        self.assertIn("1 passed", self.spar("test", cwd=game).stdout)
        rookie = game / "lua/robots/rookie.lua"
        edited = rookie.read_text().replace("defensiveness = 0.2", "defensiveness = 0.9")
        self.play.then(lambda: rookie.write_text(edited), err="reloaded lua/robots/rookie.lua")
        self.play.stop()
        self.open_with_desktop("matchup")
        self.x("xdotool", "key", "F6")
        self.catch_up()
        self.click(*SHOW_FOLDER)
        self.expect_shown(self.folder)
        self.play.then(lambda: self.name_a_project("my game"), err=f"opened {game}")
        self.assertEqual(rookie.read_text(), edited)

    def test_a_path_in_place_of_a_command_is_opened(self):
        self.write("game/lua/scenarios/coin.lua", COIN)
        self.spar("run", "matchup", "--record", "f.spar")
        for path, title in (("game", "trial"), ("game/lua/scenarios/coin.lua", "trial"), ("f.spar", "a recording")):
            self.play = self.start(path, DISPLAY=self.display, ASAN_OPTIONS="detect_leaks=0")
            self.find_window()
            self.assertIn(title, self.title())
            self.play.stop()
        self.write("tests/notes.txt", "")
        self.assertIn("did you mean 'test'", self.spar("tests", status=2).stderr)
        self.assertIn("not a project", self.spar("./tests", status=1).stderr)
        self.assertIn("a scenario's .lua file or a recording", self.spar("tests/notes.txt", status=1).stderr)

    def test_one_key_saves_the_loop_as_a_gif_and_the_window_is_as_it_was(self):
        self.open("matchup", "--pause-at", "60")
        self.play.then(lambda: self.keys("z"), err="there is no loop")
        self.keys("i", *["period"] * 30)
        self.press("i", "looping from tick 60 to 90")
        paused = self.press("p", "paused at tick .*")[0]
        self.play.then(lambda: self.keys("z"), err="saved the loop")
        self.assertEqual((self.capture()[0], self.title()[-len(paused) :]), (1280, paused))
        listing = subprocess.check_output(["identify", "-format", "%w %#\n", self.folder / "matchup_60.gif"], text=True)
        self.assertEqual([line.split()[0] for line in set(listing.splitlines())], ["800"] * 10)

    def test_a_replay_announces_the_edits_of_the_fight(self):
        brute = self.write("lua/robots/brute.lua", (ROOT / "lua/robots/brute.lua").read_bytes())
        self.open("matchup", "--pause-at", "30", "--record", "f.spar")
        self.play.then(lambda: brute.write_text(brute.read_text().replace("cunning = 0.2", "cunning = 0.9")), err="->")
        self.x("xdotool", "key", "period", "period", "Escape")
        self.play.process.wait(60)
        self.open("f.spar", "--from", "0.4", command="replay")
        self.play.until(lambda: self.pixels(GOOD, right=25, bottom=120), "a notice")
