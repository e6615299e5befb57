"""The sheets of a game go through LibreOffice, and come back with the lead's edits and no others."""

import shutil
import subprocess

from harness import ROOT, environment
from sheets import SheetsCase

AWKWARD = """local spar = require "spar"
local third = spar.action { name = "third", startup = 1 / 3, cooldown = 2 / 3,
  hit = { damage = 0.1 + 0.2, reach = 1.125 } }
for _, name in ipairs { "007", "1e3", "true", "+1+1", "3/4", "MAR1", "1 May", "é; \\"b\\", c" } do
  spar.robot { name = name, body = { speed = 1.125, radius = 1 / 7, health = 1e6 + 0.5 },
    actions = { combat = { third } } }
end
"""
EDITS = {
    "oni.body.health": 1250,
    "elite_oni.body.health": 1250,
    "grunt.body.speed": 3.75,
    "elite_grunt.body.speed": 3.75,
    "007.body.mass": 99,
    "hack.startup": 0.6,
    "club.hit.damage": 32.5,
}


class LibreOffice(SheetsCase):
    def round_trip(self, language, *shown):
        shutil.copytree(ROOT / "tests/projects/shrine", self.folder, dirs_exist_ok=True)
        self.write("lua/robots/awkward.lua", AWKWARD)
        self.spar("export", "--sheets", "sheets")
        calc = [ROOT / "tests/games/calc.py", self.folder / "profile", self.folder / "sheets", language]
        subprocess.run(["/usr/bin/python3", "-B", *calc], env=environment(LC_ALL="C.UTF-8"), check=True, timeout=300)
        saved = "".join((self.folder / f"sheets/{name}.csv").read_text() for name in ("robots", "actions"))
        for text in shown:
            self.assertIn(text, saved)
        self.assertEqual(self.imported(), EDITS)
        self.spar("export", "--sheets", "sheets")
        self.assertEqual(self.imported(), {})
        self.assertIn("a seventh", (self.folder / "sheets/robots.csv").read_text())

    def test_in_english(self):
        self.round_trip("en-US", '"1,250"', ",3.75,", ",0.67,")

    def test_in_german(self):
        self.round_trip("de-DE", ";1.250;", ";3,75;", ";0,67;")
