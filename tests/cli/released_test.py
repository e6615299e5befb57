"""What users stored with a release still opens, whole, and what they wrote against it still runs.

Nothing in tests/released is ever changed or made again. A new release adds a folder.
"""

import json
import shutil
import subprocess

from harness import ROOT, SPAR, Case, environment

FIRST = ROOT / "tests/released/0.1"
SECOND = ROOT / "tests/released/0.2"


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
