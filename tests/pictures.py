"""Makes the pictures in docs/pictures; run it with scripts/pictures. Places are those of a window of 1280 by 720.

The method `draw_what_if` makes what-if.png. A guide's picture shows the guide's own project, as it is at that point
of the text. Moments are found in the fight's events, so that they are still right after a robot has been retuned.
"""

import json
import os
import re
import subprocess
import sys
import time
import unittest

from clipkit import ADD_ON
from godotkit import EXAMPLE, GodotWindow, make_project
from guide import GUIDES, Reader
from harness import ROOT, scenario
from installed import Love

PICTURES = ROOT / "docs" / "pictures"
STILL_SECONDS = 0.7


def pipe(data, *command):
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


class Pictures(Love, GodotWindow):
    def __init__(self, method):
        super().__init__(method)
        self.name = method.removeprefix("draw_").replace("_", "-") + (".gif" if method == "draw_live_edit" else ".png")

    @classmethod
    def all(cls):
        return [cls(method) for method in dir(cls) if method.startswith("draw_")]

    def follow(self, guide):
        """As far as this picture. Returns the arguments of the guide's last `spar play`."""
        reader = Reader(guide, self.folder).follow(through=self.name)
        self.folder = reader.project
        return reader.playing

    def events(self, fight, **fields):
        self.spar("run", *fight, "--seconds", 30, "--events", "events.jsonl")
        events = map(json.loads, (self.folder / "events.jsonl").read_text().splitlines())
        return [event for event in events if fields.items() <= event.items()]

    def hold_still(self):
        """Panels slide and the camera glides, even in a paused fight."""
        shown, since = None, 0

        def is_still():
            nonlocal shown, since
            if (picture := self.picture()) != shown:
                shown, since = picture, time.monotonic()
            return time.monotonic() - since > STILL_SECONDS

        self.play.until(is_still, "a still picture")

    def open_paused(self, fight, tick=None):
        self.open(*fight, *(["--pause-at", str(tick)] if tick else []))
        self.play.until(lambda: "paused at" in self.title(), "the pause")
        self.hold_still()

    def change(self, *command):
        before = self.picture()
        self.x("xdotool", *command)
        self.play.until(lambda: self.picture() != before, f"an answer to {command}")
        self.hold_still()

    def hit_keys(self, *keys):
        for key in keys:
            self.change("key", key)

    def select(self, agent):
        self.hit_keys(*["Tab"] * agent)

    def save(self, png):
        (PICTURES / self.name).write_bytes(pipe(png, "pngquant", "--nofs", "--strip", "--speed", "1", "-"))

    def save_window(self):
        """The probe's two pixels are covered with the two beside them."""
        cover = "(", "+clone", "-crop", "2x1+2+0", "+repage", ")", "-composite"
        self.save(pipe(self.x("xwd", "-silent", "-id", self.window), "convert", "xwd:-", *cover, "png:-"))

    def draw_live_edit(self):
        """The README's edit, made in the real window while that records."""
        before, after = re.search(r"brute: (cunning [\d.]+) -> ([\d.]+)", (ROOT / "README.md").read_text()).groups()
        brute = self.write("lua/robots/brute.lua", (ROOT / "lua/robots/brute.lua").read_bytes())
        edited = brute.read_text().replace(before.replace(" ", " = "), f"cunning = {after}")
        self.open("demo", "--pause-at", "330", "--seconds", "14", "--record", "edit.spar")
        self.play.until(lambda: "paused at" in self.title(), "the pause")
        self.play.then(lambda: brute.write_text(edited), err=f"{before} -> {after}")
        self.x("xdotool", "key", "p")
        self.play.process.wait(60)
        (PICTURES / self.name).unlink(missing_ok=True)
        self.spar("replay", "edit.spar", "--from", 1.5, "--gif", PICTURES / self.name)

    def draw_put_a_robot_in_a_game(self):
        self.read_love_guide().follow(through="love .")
        self.play.until(lambda: self.health()["hero"] < 140, "a fight")
        self.save_window()

    def draw_put_a_robot_in_godot(self):
        make_project(game := self.folder / "game", EXAMPLE)
        self.start_godot(game, "^The ogres")
        self.play.until(lambda: self.find(0x2B3326)[1], "the floor")
        self.x("xdotool", "key", "Tab", "keydown", "d", "sleep", "1.2", "keyup", "d")
        self.play.until(lambda: len(self.find(0xF0E442)[1]) > 150, "a danger box")
        self.save_window()

    def draw_workbench(self):
        slam = self.events(["demo"], kind="action", action="slam")[3]
        self.open_paused(["demo"], slam["tick"] + 25)
        self.select(slam["agent"])
        self.hit_keys("F2", "F7")
        self.save_window()

    def draw_what_if(self):
        fight = ["matchup", "--set", "params.blue=coward"]
        scurry = self.events(fight, kind="action", action="scurry off")[0]
        self.open_paused(fight, scurry["tick"] + 2)
        self.select(scurry["agent"])
        self.hit_keys("F3", "F11")
        self.save_window()

    def draw_looks(self):
        names = "archer biter brute dancer fencer grappler guardian healer knight mortar summoner tank trickster troll"
        script = f"""
        for index, name in ipairs {{ {str([*names.split(), "trooper"])[1:-1]} }} do
          local robot = require("robots." .. name)
          robot = spar.robot {{ base = robot, name = name .. " ", brain = false, senses = false }}
          local x, y = (index - 1) % 5 * 3.4, (index - 1) // 5 * 2.6
          world:spawn(robot, {{ x = x, y = y, team = index % 2 == 0 and "red" or "blue" }})
          world:draw_label({{ x = x, y = y + 1.05 }}, name, {{ seconds = 9 }})
        end
        world:wait(9)"""
        self.spar("run", self.write("s.lua", scenario(script)), "--seconds", 1, "--screenshot", "s.png")
        self.save(pipe(b"", "convert", self.folder / "s.png", "-crop", "1000x500+150+120", "+repage", "png:-"))

    def draw_tutorial(self):
        fight = self.follow("tutorial") or ["demo"]
        self.open_paused(fight, self.events(fight, kind="action", action="slam")[0]["tick"] + 22)
        self.save_window()

    def draw_personality(self):
        self.open_paused(self.follow("personality"), 60 * 60)
        self.save_window()

    def draw_add_an_attack(self):
        fight = self.follow("add-an-attack") or ["demo"]
        haymaker = self.events(fight, kind="action", action="haymaker")[0]
        self.open_paused(fight, haymaker["tick"] + 24)
        self.select(haymaker["agent"])
        self.hit_keys("F4")
        self.save_window()

    def draw_bring_your_own_hero(self):
        fight = self.follow("bring-your-own-hero")
        self.open_paused(fight, self.events(fight, kind="action", action="slam")[0]["tick"] + 20)
        self.save_window()

    def draw_find_out_why(self):
        self.open_paused(self.follow("find-out-why"))
        self.hit_keys("Tab", "F2")
        self.save_window()

    def draw_find_out_why_what_if(self):
        self.open_paused(self.follow("find-out-why"))
        self.hit_keys("Tab", "F2", "F11")
        self.change("mousemove", "--window", self.window, "50", "493", "click", "1")
        self.save_window()

    def draw_debug_a_guard(self):
        self.open_paused(self.follow("debug-a-guard"))
        self.hit_keys("Tab", "b", "F7")
        self.save_window()

    def draw_debug_a_guard_trace(self):
        self.open_paused(self.follow("debug-a-guard"))
        self.hit_keys("Tab", "F8")
        self.change("type", re.search(r"find when.*", (GUIDES / "debug-a-guard.md").read_text())[0])
        self.hit_keys("Return", "Escape", "x")
        while_stepping = "mousemove", "--window", self.window, "1030", "124", "click", "1"
        self.change(*while_stepping)
        self.save_window()

    def draw_test_a_behaviour(self):
        fight = self.follow("test-a-behaviour")
        self.open(*fight)
        self.play.until(lambda: "expected" in self.play.err, "the failure")
        self.hold_still()
        self.hit_keys("F7")
        self.save_window()

    def draw_balance_a_matchup(self):
        """The report's chart, in the report's own styles."""
        self.follow("balance-a-matchup")
        page = (self.folder / "health.html").read_text()
        style = re.search(r"(?s)<style>.*?</style>", page)[0]
        opening, chart = re.search(r"(?s)Who wins</h3>\s*(<svg[^>]*)>(.*?</svg>)", page).groups()
        svg = f'{opening} xmlns="http://www.w3.org/2000/svg" font-family="sans-serif">{style}{chart}'
        self.save(pipe(svg.encode(), "rsvg-convert", "--width", "800", "--background-color", "white"))

    def draw_balance_a_matchup_odds(self):
        self.open_paused(self.follow("balance-a-matchup"), 200)
        self.hit_keys("Tab", "Tab", "F3")
        self.click(1245, 232)
        self.enter("90", "8")
        self.mouse(5, 300)
        self.catch_up()
        self.play.until(lambda: not self.pixels(0x2A3241, left=760, top=475, right=860, bottom=500), "the last seed")
        self.hold_still()
        self.save_window()

    def draw_balance_in_a_spreadsheet(self):
        guide = Reader("balance-in-a-spreadsheet", self.folder).follow(through="wrote sheets/robots.csv")
        guide.retype("robots", "rookie", "body.health", 110)
        guide.retype("actions", "punch", "hit.damage", 20)
        self.folder = guide.project
        self.open_paused(["demo"], self.events(["demo"], kind="action", action="punch")[0]["tick"] + 12)
        self.play.then(lambda: guide.follow(through=self.name), err="130 -> 110")
        self.hold_still()
        self.save_window()

    def draw_bring_an_animation(self):
        os.environ["ADDON"] = str(ADD_ON)
        fight = self.follow("bring-an-animation") or ["demo"]
        punch = self.events(fight, kind="action", action="punch")[0]
        self.open_paused(fight, punch["tick"] + 22)
        self.select(punch["agent"])
        self.hit_keys("F4")
        self.save_window()

    def draw_make_an_enemy_fair(self):
        fight = self.follow("make-an-enemy-fair")
        self.open_paused(fight, self.events(fight, kind="hit", target=2)[7]["tick"] + 4)
        self.hit_keys("F7")
        self.save_window()

    def draw_stage_a_group_fight(self):
        fight = self.follow("stage-a-group-fight")
        stabs = [event["tick"] for event in self.events(fight, kind="action", action="stab")]
        together = [second for first, second in zip(stabs, stabs[1:], strict=False) if second - first < 25]
        self.open_paused(fight, next(tick for tick in together if tick > 5 * 60) + 5)
        self.save_window()

    def draw_spread_a_panic(self):
        fight = self.follow("spread-a-panic")
        self.open_paused(fight, self.events(fight, kind="infection")[70]["tick"] + 2)
        self.hit_keys("5")
        self.save_window()

    def draw_take_a_level_apart(self):
        self.open_paused(self.follow("take-a-level-apart"))
        self.select(2)
        self.save_window()

    def draw_bring_a_tiled_map(self):
        fight = self.follow("bring-a-tiled-map")
        self.open_paused(fight, self.events(fight, kind="spawn", robot="brute")[0]["tick"] + 30)
        self.save_window()


def main(names):
    pictures = {picture.name[:-4]: picture for picture in Pictures.all()}
    if unknown := set(names) - set(pictures):
        sys.exit(f"No picture is called {', '.join(sorted(unknown))}. There are: {', '.join(pictures)}")
    suite = unittest.TestSuite(pictures[name] for name in names or pictures)
    sys.exit(not unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful())


if __name__ == "__main__":
    main(sys.argv[1:])
