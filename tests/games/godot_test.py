"""The add-on and its example, in the real Godot. The checks of its nodes are GDScript, in godot/checks."""

import json
import os
import pathlib
import re
import shutil
import signal
import tempfile

from godotkit import CHECKS, EXAMPLE, GodotWindow, export, make_project, run_godot
from guide import GUIDES
from harness import ROOT

DANGER = 0xF0E442
RELEASED = ROOT / "tests/released/0.3/godot"


class InGodot(GodotWindow):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.imported = pathlib.Path(scratch.name) / "game"
        make_project(cls.imported, EXAMPLE, CHECKS)

    def setUp(self):
        super().setUp()
        self.game = shutil.copytree(self.imported, self.folder / "game")
        with (self.game / "project.godot").open("a") as settings:
            settings.write('\n[autoload]\n\nDrive="*res://checks/drive.gd"\n')

    def check(self, name):
        (self.game / "project.godot").write_bytes((EXAMPLE / "project.godot").read_bytes())
        output = run_godot(self.game, "-s", "checks/run.gd", "--", name)
        tests = re.findall(r"(?m)^func (test_\w+)", (CHECKS / f"checks/{name}.gd").read_text())
        self.assertEqual(re.findall(r"(?m)^passed (\w+)", output), tests, output)
        return output

    def test_nodes(self):
        self.check("nodes")

    def test_walls(self):
        self.check("walls")

    def test_saves(self):
        shutil.copytree(RELEASED, self.game, dirs_exist_ok=True)
        self.check("saves")

    def test_mistakes_show_in_godots_output_with_their_place(self):
        self.assertIn("at: spar (res://lua/robots/faulty.lua:3)", self.check("mistakes"))

    def export(self):
        """Returns how to run the exported game. The project is gone by then."""
        program = export(self.game, shipped := self.folder / "shipped")
        self.game.rename(self.folder / "elsewhere")
        self.assertEqual({path.name for path in shipped.iterdir()}, {"game.x86_64", "game.pck", "libspar_godot.so"})
        self.assertLess((shipped / "game.pck").stat().st_size, 300_000)
        return lambda *words: run_godot(shipped, "--", *words, program=program)

    def in_editor(self, *words):
        return run_godot(self.game, "--", *words)

    def test_the_hash_is_that_of_spar_run_in_the_editor_and_in_an_exported_game(self):
        fights = {}
        for scenario, *settings in (("demo", "params.player=expert"), ("matchup", "params.red=ogre"), ("brawl",)):
            options = [word for setting in settings for word in ("--set", setting)]
            summary = self.json("run", scenario, "--seed", 7, "--seconds", 20, *options, cwd=self.game)
            fights[("fight", scenario, 7, summary["ticks"], *settings)] = f"hash {summary['hash']}\n"
        for words, expected in fights.items():
            self.assertIn(expected, self.in_editor(*words))
        exported = self.export()
        for words, expected in fights.items():
            self.assertIn(expected, exported(*words))

    def test_other_peoples_games_have_their_hash_too(self):
        for name in "shrine", "station":
            for folder in "lua", "maps":
                shutil.copytree(ROOT / "tests/projects" / name / folder, self.game / folder, dirs_exist_ok=True)
            summary = self.json("run", "demo", "--seconds", 10, cwd=self.game)
            self.assertIn(f"hash {summary['hash']}\n", self.in_editor("fight", "demo", 1, summary["ticks"]))

    def test_a_game_that_is_saved_in_the_editor_goes_on_exactly_when_exported(self):
        first = json.loads(re.search("report (.*)", self.in_editor("save"))[1])
        self.assertEqual(json.loads(re.search("report (.*)", self.export()("resume"))[1]), first)
        self.assertLess(first["cracked"], 2)
        self.assertLess(first["health"], 200)

    def test_the_inspector_offers_the_robots_and_stores_only_what_differs(self):
        settings = self.game / "project.godot"
        settings.write_text(settings.read_text().replace("drive.gd", "editor.gd"))
        self.assertIn("\npassed\n", run_godot(self.game, "--import"))

    def test_the_add_ons_own_spar_works_in_the_project(self):
        program = self.game / "addons/spar/sandbox/spar"
        program.chmod(0o755)
        checked = self.spar("check", cwd=self.game, program=program)
        self.assertIn(f"{len([*self.game.glob('lua/**/*.lua')]) + 1} files checked, 0 faults", checked.stdout)
        self.assertNotIn("addons", checked.stderr)
        fight = "run", "demo", "--set", "params.player=average"
        self.assertEqual(
            self.json(*fight, cwd=self.game, program=program)["hash"], self.json(*fight, cwd=self.game)["hash"]
        )

    def count(self, color):
        return len(self.find(color)[1])

    def test_in_a_window_the_keys_work_danger_is_drawn_and_spars_window_opens_on_the_fight(self):
        self.start_godot(self.game, "^The ogres", "--", "watch")
        self.play.until(lambda: "hurt" in self.play.out, "a blow on the player")
        self.assertEqual(self.count(DANGER), 0)
        self.x("xdotool", "key", "Tab")
        self.play.until(lambda: self.count(DANGER) > 50, "a danger box")
        self.play.until(
            lambda: self.x("xdotool", "key", "--delay", "300", "j") or "action cut" in self.play.out, "a cut"
        )
        self.play.then(lambda: self.x("xdotool", "key", "F5"), out="saved")
        self.play.then(lambda: self.x("xdotool", "key", "F9"), out="loaded")
        self.x("xdotool", "key", "F1")
        window = self.play.until(
            lambda: self.x("xdotool", "search", "--name", "^spar: ").decode().strip(), "spar's window"
        )
        process = int(self.x("xdotool", "getwindowpid", window))
        self.addCleanup(os.kill, process, signal.SIGTERM)
        self.assertTrue(pathlib.Path(f"/proc/{process}/cmdline").read_text().endswith("fight-2.spar\0"))
        self.assertIn("ticks match", self.spar("replay", self.game / "fight.spar", "--verify").stdout)

    def test_put_a_robot_in_godot(self):
        """checks/guide.gd makes the scenes that a reader makes in the editor."""
        blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", (GUIDES / "put-a-robot-in-godot.md").read_text()))
        self.write("game/lua/robots/ogre.lua", blocks["lua"])
        self.write("game/guides_player.gd", blocks["gdscript"])
        self.assertIn("Ouch: 10.0", self.check("guide"))
