"""What users stored with a release still opens, whole, and what they wrote against it still runs.

Nothing in tests/released is ever changed or made again. A new release adds a folder.
"""

import json
import shutil
import subprocess

from harness import ROOT, SPAR, Case, environment, scenario

FIRST, COMMIT = ROOT / "tests/released/0.1", "7a8e7fc"
SECOND = ROOT / "tests/released/0.2"
PANELS = "lua/spar/ui/init.lua"

EVERYONE = """local count = 0
for name in ("brute %s"):gmatch "%%S+" do
  count = count + 1
  local place = { x = 9 + 6 * math.random(), y = 4 + 5 * math.random(), team = count %% 2 == 0 and "red" or "blue" }
  local agent = world:spawn(require("robots." .. name), place)
  agent.memory.player = "dodger"
end
world:feature(world:agents()[1])"""

# A panel that opens the others, as a designer's keys would.
OPENER = """local pictures, commands = 0, { "what_if", "why", "tune" }
return function(_, _, ui)
  pictures = pictures + 1
  if pictures % 4 == 1 and commands[1] then ui.run(table.remove(commands, 1)) end
end"""


def git(*arguments):
    return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True, text=True)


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

    def test_a_project_may_hold_an_old_copy_of_any_one_shipped_file(self):
        """Saving a slider makes such a copy. Only the files that have changed since can be a trouble."""
        changed = git("diff", "--name-only", "--no-renames", "--diff-filter=MD", COMMIT, "--", "lua", "maps")
        if changed.returncode != 0:
            self.skipTest("the release is not in this checkout's history")
        paths = [path for path in changed.stdout.split() if not path.startswith(("lua/spar/internal", "lua/spar/meta"))]
        self.assertIn("lua/actions/moves.lua", paths)
        robots = " ".join(path.stem for path in sorted(ROOT.glob("lua/robots/*.lua")))
        self.write("lua/scenarios/everyone.lua", scenario(EVERYONE % robots, fields='map = "arena",'))
        self.write("lua/opener.lua", OPENER)
        for path in paths:
            with self.subTest(path):
                panels = git("show", f"{COMMIT}:{path}").stdout if path == PANELS else (ROOT / PANELS).read_text()
                copy = self.write(path, git("show", f"{COMMIT}:{path}").stdout)
                self.write(PANELS, panels.replace("return {", 'return { "opener",'))
                self.spar(
                    "check",
                    *sorted(ROOT.glob("lua/scenarios/*.lua")),
                    ROOT / "lua/spar/internal/starter/lua/robots/rookie.lua",
                )
                played = self.spar("play", "everyone", "--seconds", 6, "--speed", 12, "--json", SDL_VIDEODRIVER="dummy")
                self.assertEqual(played.stderr, "")
                self.assertGreater(json.loads(played.stdout)["metrics"]["red.hits"], 5)
                copy.unlink()

    def test_a_project_may_have_a_module_of_its_own_under_a_name_that_was_shipped_later(self):
        robots = " ".join(path.stem for path in sorted(ROOT.glob("lua/robots/*.lua")))
        own = 'assert(require("actions.tactics").own and require("actions.mercy").own)\n'
        self.write("lua/scenarios/everyone.lua", scenario(own + EVERYONE % robots, fields='map = "arena",'))
        self.write("lua/scenarios/plain.lua", scenario(EVERYONE % robots, fields='map = "arena",'))
        expected = self.summary("plain", "--seconds", 5)["hash"]
        for name in "tactics", "mercy", "outbursts":
            self.write(f"lua/actions/{name}.lua", 'return { own = require "robots.brute" }')
        self.assertEqual(self.summary("everyone", "--seconds", 5, "--record", "own.spar")["hash"], expected)
        self.spar("replay", "own.spar", "--verify")
        self.spar("check")
        self.write("lua/robots/mine.lua", 'return require("actions.tactics").own')
        self.assertIn("stare down", self.spar("export").stdout)
        # A real copy still replaces the shipped file for everyone.
        copy = (ROOT / "lua/actions/tactics.lua").read_text().replace("aggressiveness = -4", "aggressiveness = 40")
        self.write("lua/actions/tactics.lua", copy.replace("climax = 0.7", "climax = 0.2"))
        self.assertNotEqual(self.summary("plain", "--seconds", 5)["hash"], expected)

    def test_a_copy_under_a_files_former_name_still_replaces_it(self):
        shipped = (ROOT / "lua/spar/circle/reservations.lua").read_text()
        self.write("lua/spar/circle/books.lua", 'print "the copy runs"\n' + shipped)
        self.assertEqual(self.spar("run", "circle", "--seconds", 1).stdout.count("the copy runs"), 1)

    def test_the_recording_shows_to_its_end(self):
        shown = self.spar("replay", FIRST / "fight.spar", "--seconds", "99", "--speed", "16", SDL_VIDEODRIVER="dummy")
        self.assertEqual(shown.stderr, "")

    def test_the_recording_verifies_or_says_which_version_made_it(self):
        """Other physics may give another fight, but its scripts and commands must still load."""
        command = [SPAR, "replay", FIRST / "fight.spar", "--verify"]
        result = subprocess.run(command, env=environment(), capture_output=True, text=True)
        self.assertRegex(
            result.stdout + result.stderr, r"(?s)all 480 ticks match|the hash is.*recorded by spar 0\.1\.0"
        )

    def test_the_sweep_reports_every_row(self):
        rows = len((FIRST / "sweep.csv").read_text().splitlines()) - 1
        report = json.loads(self.spar("report", FIRST / "sweep.csv", "--json").stdout)
        self.assertEqual(report["runs"], rows)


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
    """tests/games/c_test.py builds this release's game with this release's header."""

    def test_the_project_checks_passes_its_test_fights_and_exports_every_field(self):
        game = shutil.copytree(SECOND / "project", self.folder / "game")
        self.spar("check", cwd=game)
        self.assertIn("1 passed, 0 failed", self.spar("test", cwd=game).stdout)
        self.assertGreater(self.summary("toll", cwd=game)["metrics"]["red.stamina.spent"], 0)
        then, now = json.loads((SECOND / "export.json").read_text()), json.loads(self.spar("export", cwd=game).stdout)
        keepers = [[robot for robot in export["robots"] if robot["id"] == "keeper"] for export in (then, now)]
        self.assertIn("//meters/stamina/max", fields_of(keepers[0]))
        self.assertLessEqual(*map(fields_of, keepers))

    def test_the_recordings_show_to_their_ends_and_verify_or_say_which_version_made_them(self):
        for name, ticks in ("fight.spar", 480), ("game.spar", 240):
            shown = self.spar("replay", SECOND / name, "--seconds", "99", "--speed", "16", SDL_VIDEODRIVER="dummy")
            self.assertEqual(shown.stderr, "")
            result = subprocess.run(
                [SPAR, "replay", SECOND / name, "--verify"], env=environment(), capture_output=True, text=True
            )
            self.assertRegex(
                result.stdout + result.stderr, rf"(?s)all {ticks} ticks match|the hash is.*recorded by spar 0\.2\.0"
            )

    def test_the_sweep_reports_every_row(self):
        self.assertEqual(self.json("report", SECOND / "sweep.csv")["runs"], 10)
