"""The add-on and its example, in the real Godot. The checks of its nodes are GDScript, in godot/checks."""

import json
import pathlib
import re
import shutil
import tempfile

from godot import EXAMPLE, GODOT, export_template, godots_environment, make_project, run_godot
from harness import ROOT, Running
from screen import Screen

CHECKS = ROOT / "tests/games/godot"
RELEASED = ROOT / "tests/released/0.3/godot"


class InGodot(Screen):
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
        presets = self.game / "export_presets.cfg"
        presets.write_text(presets.read_text().replace("@TEMPLATE@", export_template()))
        (shipped := self.folder / "shipped").mkdir()
        run_godot(self.game, "--export-release", "Linux", shipped / "game.x86_64")
        self.game.rename(self.folder / "elsewhere")
        self.assertEqual({path.name for path in shipped.iterdir()}, {"game.x86_64", "game.pck", "libspar_godot.so"})
        self.assertLess((shipped / "game.pck").stat().st_size, 300_000)
        return lambda *words: run_godot(shipped, "--", *words, program=shipped / "game.x86_64")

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

    def test_a_game_that_is_saved_in_the_editor_goes_on_exactly_when_exported(self):
        first = json.loads(re.search("report (.*)", self.in_editor("save"))[1])
        self.assertEqual(json.loads(re.search("report (.*)", self.export()("resume"))[1]), first)
        self.assertLess(first["cracked"], 2)
        self.assertLess(first["health"], 200)
