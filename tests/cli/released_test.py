"""What users stored with a release opens whole, and a project that followed its manual still runs.

Nothing in tests/released is ever changed or made again. A new release adds a folder.
"""

import base64
import csv
import json
import re
import shutil

from cli.replay_test import chunks
from harness import ROOT, SPAR, Case

RELEASED = ROOT / "tests/released"
FIRST = RELEASED / "0.1"
SECOND = RELEASED / "0.2"
THIRD = RELEASED / "0.3"

# The version that made each, its ticks, and the health of each agent at the end, as its release had it.
RECORDINGS = {
    "0.1/fight.spar": ("0.1.0", 480, [344, 40, 40, 32, 150]),
    "0.2/fight.spar": ("0.2.0", 480, [56, 111]),
    "0.2/game.spar": ("0.2.0", 240, [114, 145]),
    "0.3/fight.spar": ("0.3.0", 480, [134, 30, 15]),
    "0.3/game.spar": ("0.3.0", 421, [86, 60, 60, 60]),
    "0.3/game-2.spar": ("0.3.0", 601, [60, 60, 60]),
}
# The others begin at tick 0. This one goes on from a save.
FIRST_TICKS = {"0.3/game-2.spar": 421}

# Goes to the end, and prints what the window has there. Then it prints what the Why panel writes about each agent.
PROBE = """\
local why, has_sought, waiting, patience = require "spar.ui.workbench.why", false, nil, 600

-- After a seek, the window reads the rest of the recording between pictures.
local function has_read_all(view, ui)
  local count = 0
  for _, member in ipairs(ui.cast(0, view.tick)) do count = count + #ui.decisions(member.id, 1000) end
  patience = patience - 1
  return count >= DECISIONS or patience < 0
end

local function tell(view, ui)
  print("tick", view.tick)
  for _, agent in ipairs(view.agents) do print("health", agent.health) end
  for _, member in ipairs(waiting) do
    for _, decision in ipairs(ui.decisions(member.id, 1000)) do print("decided", member.id, decision.tick) end
  end
end

return function(draw, view, ui)
  if not has_sought then
    has_sought = true
    return ui.run("seek", view.workbench.last_tick)
  end
  if waiting then
    why(setmetatable({ text = function(text, ...)
      print("why", view.workbench.selected, text)
      return draw.text(text, ...)
    end }, { __index = draw }), view, ui)
  elseif not has_read_all(view, ui) then
    return
  else
    waiting = ui.cast(0, view.tick)
    tell(view, ui)
    ui.run("why")
  end
  local member = table.remove(waiting)
  if member then ui.run("select", member.id) else ui.run("quit") end
end
"""


def decisions_in(path):
    """Read from the file's own bytes, without spar."""
    reels = b"".join(content for kind, _, _, content in chunks(path.read_bytes()) if kind == b"REEL").decode("latin-1")
    starts = [found.start() for found in re.finditer(r'\{"tick":\d+,"kind":"decision"', reels)]
    return [json.JSONDecoder().raw_decode(reels, start)[0] for start in starts]


class Recordings(Case):
    def watch(self, path):
        """The rest of each of the probe's lines, by its first word."""
        self.write("probed/lua/probe.lua", PROBE.replace("DECISIONS", str(len(decisions_in(path)))))
        self.write("probed/lua/spar/ui/init.lua", 'return { "spar.ui.workbench.dock", "probe" }')
        shown = self.spar("replay", path, cwd=self.folder / "probed", SDL_VIDEODRIVER="dummy")
        self.assertEqual(shown.stderr, "")
        told = {}
        for word, *rest in (line.split("\t") for line in shown.stdout.splitlines()):
            told.setdefault(word, []).append(rest)
        return told

    def assert_is_whole(self, told, name):
        _, ticks, healths = RECORDINGS[name]
        self.assertEqual(told["tick"], [[str(ticks)]])
        self.assertEqual([float(health) for (health,) in told["health"]], healths)
        decisions = decisions_in(RELEASED / name)
        self.assertCountEqual(told["decided"], [[str(each["agent"]), str(each["tick"])] for each in decisions])
        for agent, latest in {each["agent"]: each for each in decisions}.items():
            texts = [text for selected, text in told["why"] if selected == str(agent)]
            # A veto follows its action on the same line.
            rows = {text.split(" · ")[0] for text in texts}
            self.assertLessEqual({candidate["action"] for candidate in latest.get("candidates", [])}, rows)
            self.assertIn(latest.get("action") or latest.get("state") or "nothing", "\n".join(texts))

    def test_every_stored_one_is_listed_here(self):
        self.assertCountEqual(RELEASED.glob("*/*.spar"), [RELEASED / name for name in RECORDINGS])

    def test_each_plays_to_its_end_with_the_shipped_panels(self):
        for name in RECORDINGS:
            shown = self.spar("replay", RELEASED / name, "--seconds", 99, "--speed", 16, SDL_VIDEODRIVER="dummy")
            self.assertEqual(shown.stderr, "")

    def test_the_window_has_its_last_frame_and_the_why_panel_its_reasons(self):
        for name in RECORDINGS:
            with self.subTest(name):
                self.assert_is_whole(self.watch(RELEASED / name), name)

    def test_a_page_holds_as_much(self):
        """The viewer needs Emscripten, so this spar has one that is only the place for the recording."""
        shutil.copytree(ROOT / "lua", self.folder / "share/spar/lua")
        self.write("share/spar/viewer.html", "@RECORDING@")
        (self.folder / "bin").mkdir()
        program = shutil.copy(SPAR, self.folder / "bin")
        for name in RECORDINGS:
            with self.subTest(name):
                self.spar("replay", RELEASED / name, "--html", "a.html", program=program)
                held = self.write("held.spar", base64.b64decode((self.folder / "a.html").read_text().split()[1]))
                self.assert_is_whole(self.watch(held), name)

    def test_a_gif_is_as_long_as_the_fight(self):
        for name, (_, ticks, _) in RECORDINGS.items():
            written = self.spar("replay", RELEASED / name, "--gif", "a.gif", "--size", "200x120")
            self.assertIn(f"{(ticks - FIRST_TICKS.get(name, 0)) / 60:.1f} seconds of the fight", written.stdout)
            self.assertEqual(written.stderr, "")

    def test_verifying_says_which_version_it_needs(self):
        ours = self.spar("--version").stdout.split()[1]
        earlier = {name: version for name, (version, _, _) in RECORDINGS.items() if version != ours}
        self.assertIn("0.2/fight.spar", earlier)
        for name, version in earlier.items():
            refusal = self.spar("replay", RELEASED / name, "--verify", status=1)
            self.assertIn(f"verifying it needs spar {version}, which recorded it", refusal.stderr)
            self.assertEqual(refusal.stdout, "")


class Sweeps(Case):
    def test_each_reports_all_its_rows_with_their_winners_and_lengths(self):
        for release in FIRST, SECOND, THIRD:
            with (release / "sweep.csv").open(newline="", encoding="utf-8") as file:
                rows = list(csv.DictReader(file))
            ran = [row for row in rows if row["status"] == "ok"]
            report = self.json("report", release / "sweep.csv")
            self.assertEqual((report["runs"], report["failed"]), (len(rows), len(rows) - len(ran)))
            self.assertAlmostEqual(report["seconds"]["value"], sum(int(row["ticks"]) for row in ran) / len(ran) / 60)
            self.assertAlmostEqual(report["draws"]["value"], sum(not row["winner"] for row in ran) / len(ran))
            winners = [row["winner"].removeprefix("'") for row in ran]
            for team in set(winners) - {""}:
                self.assertAlmostEqual(report["teams"][team]["wins"]["value"], winners.count(team) / len(ran))


class Version01(Case):
    def test_the_project_checks_passes_its_tests_and_plays_with_its_own_panel(self):
        game = shutil.copytree(FIRST / "project", self.folder / "game")
        self.spar("check", "lua/robots", "lua/scenarios", "maps", "tests", cwd=game)
        self.assertIn("3 passed, 0 failed", self.spar("test", cwd=game).stdout)
        summary = self.summary("crypt", "--seed", "3", "--set", "params.extra=2", cwd=game)
        self.assertEqual(summary["metrics"]["ghouls"], 5)
        self.assertGreater(summary["metrics"]["red.hits"], 0)
        played = self.spar("play", "crypt", "--seconds", "1", cwd=game, SDL_VIDEODRIVER="dummy")
        self.assertEqual((played.stdout.splitlines()[0], played.stderr), ("the panel found ghoul", ""))


def fields_of(value, path=""):
    """The path of every field in some JSON, with the entries of a list all alike."""
    inner = (
        value.items()
        if isinstance(value, dict)
        else [("", entry) for entry in value]
        if isinstance(value, list)
        else []
    )
    return {path}.union(*(fields_of(entry, f"{path}/{key}") for key, entry in inner))


class Version02(Case):
    """tests/games/c_test.py builds this release's game with this release's header, and likewise for 0.3."""

    def test_the_project_checks_passes_its_test_fights_and_exports_every_field(self):
        game = shutil.copytree(SECOND / "project", self.folder / "game")
        self.spar("check", cwd=game)
        self.assertIn("1 passed, 0 failed", self.spar("test", cwd=game).stdout)
        self.assertGreater(self.summary("toll", cwd=game)["metrics"]["red.stamina.spent"], 0)
        then, now = json.loads((SECOND / "export.json").read_text()), json.loads(self.spar("export", cwd=game).stdout)
        keepers = [[robot for robot in export["robots"] if robot["id"] == "keeper"] for export in (then, now)]
        self.assertIn("//meters/stamina/max", fields_of(keepers[0]))
        self.assertLessEqual(*map(fields_of, keepers))


class Version03(Case):
    """Its saves, sheets and tuning file are opened by the tests of those."""

    def test_the_project_checks_passes_its_test_fights_and_exports_every_field(self):
        game = shutil.copytree(THIRD / "project", self.folder / "game")
        self.spar("check", cwd=game)
        self.assertIn("1 passed, 0 failed", self.spar("test", cwd=game).stdout)
        self.assertGreater(self.summary("demo", "--set", "params.player=expert", cwd=game)["metrics"]["blue.hits"], 0)
        then, now = json.loads((THIRD / "export.json").read_text()), json.loads(self.spar("export", cwd=game).stdout)
        self.assertIn("/actions//data/animation", fields_of(then))
        self.assertLessEqual(fields_of(then), fields_of(now))
