"""Other people's maps, with their known answers."""

import csv
import unittest

from harness import ROOT, scenario
from mapkit import MapCase

SHARED = ROOT.parent / "shared" / "maps"


@unittest.skipUnless(SHARED.is_dir(), f"{SHARED} is absent")
class RealMaps(MapCase):
    def test_every_tiled_map_gives_its_counts(self):
        wanted = {}
        for row in csv.DictReader((SHARED / "tiled/expected.tsv").read_text().splitlines(), delimiter="\t"):
            facts = {"orientation": row["orientation"], "width": int(row["width"]), "height": int(row["height"])}
            layer = {"name": row["layer"], "kind": row["kind"], "count": int(row["count"])}
            wanted.setdefault(row["file"], facts | {"layers": []})["layers"].append(layer)
        self.assertTrue(wanted)
        for name, facts in wanted.items():
            found = self.described(SHARED / "tiled" / name)
            self.assertEqual({key: found[key] for key in facts}, facts, name)

    def test_each_button_of_ldtks_sample_leads_to_its_doors(self):
        self.write("w.ldtk", (SHARED / "ldtk/Typical_TopDown_example.ldtk").read_bytes())
        script = """for _, target in ipairs(world:markers("Button")[1].properties.targets) do
            local door = world:marker(target) print(door.name .. ":" .. door.id:sub(1, 8)) end"""
        for index, doors in enumerate([["Door:8d4360c0"], ["SecretWall:778bba10"], ["Door:74febbb0", "Door:75bbf130"]]):
            self.write("s.lua", scenario(script, fields=f'map = "w/World_Level_{index}", seconds = 0,'))
            self.assertEqual(self.spar("run", "s.lua", "--json").stderr.split(), doors)

    def test_every_moving_ai_row_gives_its_optimal_length(self):
        files = sorted(SHARED.glob("movingai/*.scen"))
        self.assertTrue(files)
        for scen in files:
            rows = [row.split() for row in scen.read_text().splitlines()[1:] if row.strip()]
            lengths = self.spar("map", scen.with_suffix(""), "--scen", scen).stdout.splitlines()
            for row, length in zip(rows, lengths, strict=True):
                self.assertAlmostEqual(float(length), float(row[-1]), delta=1e-3, msg=row)
