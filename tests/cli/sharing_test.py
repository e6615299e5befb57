"""spar replay --gif, read back by ImageMagick. tests/systems has the web page, which needs the viewer."""

import base64
import re
import shutil
import subprocess

from harness import ROOT, SPAR, Case, not_on_windows, scenario
from recordings import chunks


def frames_of(path):
    """Each one's width, height and hundredths of a second."""
    listing = subprocess.check_output(["identify", "-ping", "-format", "%w %h %T\n", path], text=True)
    return [tuple(map(int, line.split())) for line in listing.splitlines()]


def pixels_of(path):
    """Of the last picture, with all the earlier ones under it."""
    return subprocess.check_output(["convert", path, "-background", "none", "-flatten", "-depth", "8", "rgb:-"])


class Sharing(Case):
    def setUp(self):
        super().setUp()
        self.spar("run", "demo", "--seconds", 12, "--record", "f.spar")

    def test_ten_seconds_of_the_demo_take_under_three_megabytes(self):
        self.assertIn("10.0 seconds", self.spar("replay", "f.spar", "--gif", "a.gif", "--from", 2).stdout)
        self.assertEqual(frames_of(self.folder / "a.gif"), [(800, 450, 5)] * 200)
        self.assertLess((self.folder / "a.gif").stat().st_size, 3_000_000)

    def test_its_last_picture_is_the_screenshot_of_that_moment(self):
        self.spar("replay", "f.spar", "--gif", "a.gif", "--from", 3, "--seconds", 1.05, "--size", "1280x720")
        shown = pixels_of(self.folder / "a.gif")
        shares = []
        for seconds in 4, 4.5:
            self.spar("run", "demo", "--seconds", seconds, "--screenshot", "a.png")
            pairs = zip(shown, pixels_of(self.folder / "a.png"), strict=True)
            shares.append(sum(abs(a - b) > 16 for a, b in pairs) / len(shown))
        self.assertLess(shares[0], shares[1] / 3)
        self.assertLess(shares[0], 0.01)

    def test_speed_changes_how_many_pictures_there_are(self):
        self.spar(
            "replay", "f.spar", "--gif", "a.gif", "--from", 11, "--seconds", 50, "--speed", 0.5, "--size", "200x120"
        )
        self.assertEqual(frames_of(self.folder / "a.gif"), [(200, 120, 5)] * 40)

    def test_mistakes_are_named_and_write_nothing(self):
        for options, message in {
            "--gif a.gif --from 13": "past its end, at 12.0 seconds",
            "--gif a.gif --size 640": "as in 640x360",
            "--gif a.gif --size 9x9": "from 120 to 4096",
            "--size 640x360": "goes with --gif",
            "--gif a.gif --scripts": "goes with --html",
            "--html a.html --from 3": "#tick=",
            "--gif f.spar": "would replace a file that the command reads",
        }.items():
            self.assertIn(message, self.spar("replay", "f.spar", *options.split(), status=2).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["f.spar"])

    @not_on_windows("the zip has the viewer")
    def test_a_spar_without_the_viewer_says_how_to_get_it(self):
        (self.folder / "bin").mkdir()
        shutil.copytree(ROOT / "lua", self.folder / "share/spar/lua")
        refusal = self.spar(
            "replay", "f.spar", "--html", "a.html", status=1, program=shutil.copy(SPAR, self.folder / "bin")
        )
        self.assertIn("scripts/package web", refusal.stderr)


ROBOT = """local spar, tree = require "spar", require "spar.tree"
local root = tree.guard(function() return true end, tree.wait(9))
return spar.robot { name = "r", body = { health = %d }, brain = tree.brain { name = "plan", root = root },
  data = { motto = "secret %s", words = { "secret %s" }, verse = "secret: line 1 -> 2\\n%s" } }
"""
SCRIPT = """world:spawn(robot, { x = 0, y = 0 })
local _, problem = pcall(function() error "oops" end)
print(problem) world:emit("trouble", { problem = problem })
while true do world:step(3) print "going" end"""


class Page(Case):
    @not_on_windows("it makes a viewer of its own")
    def test_it_has_the_numbers_that_were_edited_but_no_text_or_place_of_a_script(self):
        self.write("share/spar/viewer.html", "<p>@RECORDING@</p>")
        shutil.copytree(ROOT / "lua", self.folder / "share/spar/lua")
        (self.folder / "bin").mkdir()
        program = shutil.copy(SPAR, self.folder / "bin")
        robot = self.write("my home/lua/r.lua", ROBOT % (10, "a", "b", "c"))
        fight = self.write("my home/lua/s.lua", scenario(SCRIPT, before='local robot = require "r"'))
        play = self.start("play", fight, "--record", "f.spar", SDL_VIDEODRIVER="dummy")
        play.until(lambda: "going" in play.out, "the fight")
        play.then(lambda: robot.write_text(ROBOT % (20, "d", "e", "f")), err="10 -> 20")
        play.until(lambda: b"10 -> 20" in self.contents((self.folder / "f.spar").read_bytes()), "the edit")
        play.stop()
        held = []
        for options in ("--scripts",), ():
            self.spar("replay", "f.spar", "--html", "f.html", *options, program=program)
            page = (self.folder / "f.html").read_text()
            held.append(self.contents(base64.b64decode(re.search(r"<p>\w+ (.*)</p>", page)[1])))
        for private in b"secret", b"my home", b".lua", b"motto":
            self.assertEqual([private in each for each in held], [True, False], private)
        for public in (
            b"r: body.health 10 -> 20",
            b'"printed":"line 5: oops"',
            b'"problem":"line 5: oops"',
            b"guard line 2",
        ):
            self.assertIn(public, held[1])

    def contents(self, recording):
        return b"\n".join(content for *_, content in chunks(recording))
