"""The lab in the window: the odds, the fights that they open, and the commands. Places are those of 1280 by 720."""

import json
import os
import pathlib
import re
import shutil
import signal
import time

from harness import PATIENCE, ROOT, scenario
from screen import Screen

SEEDS = 1600
FIRST_ROW, ROW, FOOTER, START = 538, 21, 672, (60, 398)

# A panel that prints what the odds panel is given, once that is final, and what a command has said once it has ended.
SPY = r"""
local workspace = require "spar.helpers.ui.workbench.workspace"
local describe_edit = require "spar.helpers.ui.lab.edit"
local function json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value:gsub('[%c"\\]', " ") .. '"'
      or type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  local parts, is_list = {}, type(value[1]) == "table"
  for key, item in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json(tostring(key)) .. ":") .. json(item)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end
local told
return function(_, view, ui)
  local work = workspace.lab and ui.ask("lab", 0, workspace.lab == "tests" and "test" or workspace.lab)
  if work and (work.state == "done" or work.state == "failed") then
    local line = json { state = work.state, said = work.said, report = not work.is_outdated and work.report,
      edit = work.edit and describe_edit(work.edit) or "", player = work.player }
    if line ~= told then print("lab", line) end
    told = line
  end
end
"""
# Its fights last a second or two, and either side may win.
JOUSTER = """\
local spar = require "spar"
local function blow(name, damage)
  return spar.action { name = name, startup = 0.1, recovery = 0.1, hit = { damage = damage, reach = 3 } }
end
return spar.robot {
  name = "jouster",
  body = { health = 40 },
  brain = require "spar.brains.weighted",
  actions = { combat = { blow("poke", 4), blow("ram", 17) } },
}
"""
RIVAL = 'return require("spar").robot { name = "rival", base = require "robots.jouster", body = { health = 40 } }'
JOUST = """\
world:spawn(require "robots.jouster", { x = 10, y = 5, team = "blue" })
world:spawn(require "robots.rival", { x = 11.5, y = 5, team = "red", facing = 180 })
print("ends", world:wait_for_winner(), world.tick, world.seed)
"""


class Lab(Screen):
    def add_probe(self, project="."):
        super().add_probe(project)
        self.write("lua/spar/ui/spy.lua", SPY)
        panels = self.folder / "lua/spar/ui/init.lua"
        panels.write_text(panels.read_text().replace('"probe"', '"spar.ui.spy", "probe"'))

    def write_joust(self, script=JOUST, fields=""):
        self.jouster = self.write("lua/robots/jouster.lua", JOUSTER)
        self.write("lua/robots/rival.lua", RIVAL)
        self.write("lua/scenarios/joust.lua", scenario(script, fields=fields))

    def open_paused(self, *arguments):
        self.open(*arguments, "--pause-at", "5")
        self.play.until(lambda: "paused at" in self.title(), "the pause")

    def after(self, act, edit=None):
        """What the panel has come to once it is final, and if `edit` is given, once it is of that edit."""
        seen = len(self.play.out)
        act()

        def answer():
            answers = map(json.loads, re.findall(r"lab\t(.*)\n", self.play.out[seen:]))
            return next((each for each in answers if edit in (None, each["edit"])), None)

        return self.play.until(answer, f"the lab's answer {edit or ''}")

    def key(self, *keys):
        return lambda: self.x("xdotool", "key", *keys)

    def sweep(self, name, *settings, status=0):
        options = [word for setting in settings for word in ("--set", setting)]
        return self.json("sweep", name, "--seeds", SEEDS, *options, status=status)

    def result(self, odds, kind, name=""):
        return next(each for each in odds["report"]["results"] if (each["kind"], each["name"]) == (kind, name))

    def assert_as_swept(self, odds, side, swept):
        self.assertEqual(odds["report"]["seeds"], SEEDS)
        for team, figures in swept["teams"].items():
            self.assertEqual(self.result(odds, "wins", team)[side], figures["wins"])
        for kind in "draws", "timeouts", "seconds":
            self.assertEqual(self.result(odds, kind)[side], swept[kind])

    def children(self, word=b"--errand"):
        """The processes that work for the window, or those of this test that were given another word."""
        found = []
        for folder in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if word in (folder / "cmdline").read_bytes() and (folder / "cwd").samefile(self.folder):
                    found.append(int(folder.name))
            except OSError:
                continue
        return found

    def await_no_children(self):
        """For when the window has ended, which `until` would take for a failure."""
        deadline = time.monotonic() + PATIENCE
        while self.children():
            self.assertLess(time.monotonic(), deadline, "a worker has outlived the window")
            time.sleep(0.02)


class Odds(Lab):
    def type_health(self, value):
        self.click(1245, 232)
        self.enter(str(value))

    def test_they_are_the_sweeps_with_the_sliders_and_settings_and_before_is_from_the_first_move(self):
        self.write_joust()
        self.open_paused("joust", "--set", "rival.body.health=45")
        self.keys("Tab", "F3")
        self.assertEqual(self.children(), [])
        plain = self.sweep("joust", "rival.body.health=45")
        self.assert_as_swept(self.after(self.key("8")), "now", plain)
        self.type_health(50)
        odds = self.after(lambda: self.type_health(60), "jouster.body.health 40 → 60")
        stronger = self.sweep("joust", "rival.body.health=45", "jouster.body.health=60")
        self.assert_as_swept(odds, "now", stronger)
        self.assert_as_swept(odds, "before", plain)
        self.assertEqual(self.result(odds, "wins", "blue")["verdict"], "higher")
        counts = stronger["behaviour"]["actions"]["jouster"]
        for action in odds["report"]["mixes"]["jouster"]:
            self.assertAlmostEqual(action["now"]["value"], counts[action["name"]] / sum(counts.values()))
        # Saving the slider is no further edit.
        saved = self.after(self.key("F10"), "jouster.lua was saved")
        self.assertEqual(saved["report"]["results"], odds["report"]["results"])

    def test_a_save_is_compared_with_the_last_that_loaded_or_with_what_is_pinned(self):
        self.write_joust()
        self.open_paused("joust")
        first = self.result(self.after(self.key("8")), "wins", "blue")["now"]

        def save(text):
            return self.after(lambda: self.jouster.write_text(text), "jouster.lua was saved")

        broken = save("return {")
        self.assertIn("jouster.lua:1", self.result(broken, "errors")["fights"][0]["error"])
        second = self.result(save(JOUSTER.replace("health = 40", "health = 30")), "wins", "blue")
        self.assertEqual(second["before"], first)
        third = self.result(save(JOUSTER.replace("health = 40", "health = 20")), "wins", "blue")
        self.assertEqual(third["before"], second["now"])
        self.after(lambda: self.click(1215, FOOTER), "")
        save(JOUSTER.replace("health = 40", "health = 50"))
        last = self.result(save(JOUSTER.replace("health = 40", "health = 60")), "wins", "blue")
        self.assertEqual(last["before"], third["now"])

    def test_a_file_that_only_other_seeds_read_is_followed_too(self):
        script = 'world:finish(world.seed % 2 == 0 and require "favourite" or "blue")'
        self.write_joust(JOUST.replace("print", "world:wait(0.2) " + script + " --"))
        favourite = self.write("lua/favourite.lua", 'return "red"')
        self.open_paused("joust")
        self.after(self.key("8"))
        wins = self.result(self.after(lambda: favourite.write_text('return "blue"')), "wins", "blue")
        self.assertEqual((wins["before"]["value"], wins["now"]["value"]), (0.5, 1))
        self.assertNotIn("reloaded", self.play.err)

    def test_a_click_opens_a_fight_that_ends_that_way_even_if_a_file_reads_a_slider_as_it_loads(self):
        self.write_joust()
        self.write("lua/robots/rival.lua", RIVAL.replace("40", 'require("robots.jouster").body.health'))
        self.write("lua/scenarios/joust.lua", 'require "robots.rival"\n' + scenario(JOUST))
        self.open_paused("joust")
        self.keys("Tab", "F3")
        self.type_health(70)
        odds = self.after(self.key("8"), "jouster.body.health 40 → 70")
        for row, team, click in (0, "blue", 0), (1, "red", 0), (1, "red", 1):
            fight = self.result(odds, "wins", team)["fights"][click]
            ending = f"ends\t{team}\t{fight['ticks']}\t{fight['seed']}\n"
            self.play.then(lambda row=row: self.click(60, FIRST_ROW + row * ROW), out=ending)

    def test_errors_and_time_outs_are_counted_apart_and_can_be_opened(self):
        script = (
            "world:wait(0.2) assert(world.seed % 8 > 0, 'unlucky') if world.seed % 8 == 3 then world:wait(99) end\n"
        )
        self.write_joust(script + JOUST, fields="seconds = 2.5,")
        self.open_paused("joust")
        odds = self.after(self.key("8"))
        self.assert_as_swept(odds, "now", self.sweep("joust", status=1))
        self.assertEqual(self.result(odds, "errors")["now"]["value"], 1 / 8)
        self.play.then(lambda: self.click(60, FIRST_ROW), err="--seed 8")
        self.assertIn("unlucky", self.play.err)
        self.click(60, FIRST_ROW + 4 * ROW)
        self.play.until(lambda: self.title().endswith("paused at tick 150"), "the end of its time")

    def test_a_model_player_stands_in_for_a_games_own_hero_with_or_without_a_param(self):
        shutil.copytree(ROOT / "tests/projects/heroes/lua", self.folder / "lua")
        script = JOUST.replace("robots.jouster", "robots.paladin")
        self.write_joust(script, fields="seconds = 4,")
        given = script.replace('"blue" })', '"blue" }).memory.player = world.params.player')
        self.write("lua/scenarios/given.lua", scenario(given, fields='seconds = 4, params = { player = "human" },'))
        swept = self.sweep("given", "params.player=average")
        self.assertGreater(swept["teams"]["blue"]["wins"]["low"], 0.1)
        for name in "joust", "given":
            self.open_paused(name)
            odds = self.after(self.key("8"))
            self.assert_as_swept(odds, "now", swept)
            self.assertFalse(odds["report"]["reads_input"])
            fight = self.result(odds, "wins", "blue")["fights"][0]
            self.play.then(lambda: self.click(60, FIRST_ROW), out=f"ends\tblue\t{fight['ticks']}\t{fight['seed']}\n")
            self.assertEqual(self.play.out.count("lab\t"), 1)
            self.play.then(lambda: self.click(990, FOOTER), err="=human")
            self.play.stop()

    def test_an_endless_scenario_gives_its_rounds_and_input_that_nobody_gives_is_told(self):
        rounds = (
            "local _ = world.input while true do "
            + JOUST
            + "for _, one in ipairs(world:agents()) do one:remove() end end"
        )
        self.write_joust(rounds, fields="seconds = 2,")
        self.open_paused("joust")
        odds = self.after(self.key("8"))
        self.assertTrue(odds["report"]["reads_input"])
        for matchup in self.sweep("joust")["matchups"]:
            self.assertGreater(matchup["runs"], SEEDS)
            self.assertEqual(self.result(odds, "rounds", matchup["lineup"])["now"], matchup["wins"])

    def test_the_windows_own_fight_is_not_changed(self):
        self.open_paused("matchup", "--seconds", "3", "--json")
        self.x("xdotool", "key", "8")
        self.play.until(self.children, "the workers")
        self.x("xdotool", "key", "p")
        self.play.process.wait(60)
        alone = json.loads(self.spar("run", "matchup", "--seconds", 3, "--json").stdout)
        self.play.until(lambda: f'"{alone["hash"]}"' in self.play.out, "the same hash")

    def test_no_worker_outlasts_the_panel_or_the_window_even_in_an_endless_fight(self):
        self.write_joust("while true do world:step() end", fields="seconds = 1e6,")
        for ending in signal.SIGTERM, signal.SIGKILL:
            self.open_paused("joust")
            for is_open in True, False, True:
                self.x("xdotool", "key", "8")
                self.play.until(lambda is_open=is_open: (len(self.children()) > 1) == is_open, "the workers")
            os.kill(self.play.process.pid, ending)
            self.play.process.wait(PATIENCE)
            self.await_no_children()

    def test_a_recording_has_none(self):
        self.spar("run", "matchup", "--seconds", 1, "--record", "fight.spar")
        self.open("fight.spar", command="replay")
        self.keys("8")
        self.assertEqual((self.children(), self.play.err), ([], ""))


class Commands(Lab):
    def run_tab(self, words):
        self.x("xdotool", "key", "slash")
        self.enter(words)
        self.catch_up()
        return self.after(lambda: self.click(*START))

    def assert_said(self, work, printed):
        self.assertIn(re.sub(r'[\n"\\]', " ", printed), work["said"])

    def test_the_tests_run_with_the_unsaved_sliders(self):
        self.write_joust()
        check = 'assert(require("robots.jouster").body.health == 40, "too strong")'
        self.write("tests/a_test.lua", f'require("spar").test {{ name = "mild", script = function() {check} end }}')
        self.open_paused("joust")
        self.keys("Tab", "F3")
        self.assert_said(self.run_tab("tests:"), self.spar("test").stdout)
        self.click(1245, 232)
        self.enter("60")
        self.catch_up()
        self.play.then(lambda: self.click(*START), out="too strong", err="0 passed, 1 failed")

    def test_a_profile_is_the_commands(self):
        self.write_joust()
        self.open_paused("joust")
        self.keys("Tab")
        self.assert_said(self.run_tab("profile a"), self.spar("profile", "jouster").stdout)

    def test_a_robot_can_be_profiled_after_it_has_died(self):
        self.write_joust(
            JOUST.replace('print("ends"', 'world:wait(0.2) world:agents()[1]:kill() world:wait(99) print("ends"')
        )
        self.open_paused("joust")
        self.keys("Tab", "slash")
        self.enter("profile a")
        self.catch_up()
        self.perform("key p", 30, "key p")
        self.assertRegex(self.after(lambda: self.click(*START))["said"], "^jouster")

    def test_a_playtest_is_against_the_fights_own_hero_and_can_be_stopped(self):
        shutil.copytree(ROOT / "tests/projects/heroes/lua", self.folder / "lua")
        self.write_joust(JOUST.replace("robots.jouster", "robots.duellist"))
        self.open_paused("joust")
        self.keys("Tab", "Tab")
        work = self.run_tab("playtest a")
        self.assertRegex(work["said"], "^rival.*params.hero=lua/robots/duellist.lua")
        self.write("lua/robots/rival.lua", "while true do end")
        self.play.until(lambda: "time limit" in self.play.err, "the fault")
        self.click(*START)
        self.play.until(self.children, "the workers")
        self.click(30, START[1])
        self.play.until(lambda: not self.children(), "the end of the workers")
        self.assertEqual(self.play.err.count("playtest has ended"), 1)
