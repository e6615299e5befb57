"""LDtk projects. The fields are those of LDtk's own description of its JSON, version 1.5."""

import json

from harness import scenario
from mapkit import MapCase

VALUES = [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "Floor"}, {"value": 3, "identifier": None}]
CAVE = [1, 0, 0, 3, 2, 2, 0, 0, 0, 1, 0, 0]


def layer(name, kind, grid=16, **fields):
    common = {"__identifier": name, "__type": kind, "__gridSize": grid, "__cWid": 64 // grid, "__cHei": 48 // grid}
    empty = {"intGridCsv": [], "autoLayerTiles": [{"px": [0, 0], "t": 1}], "entityInstances": []}
    return common | {"layerDefUid": 7, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0} | empty | fields


def grid(name, cells, size=16, **fields):
    return layer(name, "IntGrid", size, intGridCsv=cells, **fields)


def level(name, *layers):
    return {"identifier": name, "pxWid": 64, "pxHei": 48, "externalRelPath": None, "layerInstances": list(layers)}


def project(*levels, **fields):
    defs = {
        "layers": [{"uid": 7, "__type": "IntGrid", "type": "IntGrid", "identifier": "Terrain", "intGridValues": VALUES}]
    }
    return json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": list(levels), "worlds": []} | fields, indent=1)


class Levels(MapCase):
    def walls(self, name, step=1, fields=""):
        return self.wall_points(name, 0, 0, 4, 3, step, fields)

    def test_every_value_is_a_wall_but_the_floor(self):
        self.write("w.ldtk", project(level("Cave", grid("Terrain", CAVE), layer("Art", "Tiles"))))
        self.assertEqual(self.walls("w"), {(0.5, 0.5), (3.5, 0.5), (1.5, 2.5)})
        shown = self.spar("map", "w").stdout
        self.assertRegex(
            shown, r"LDtk map of 4 x 3 m(.|\n)*Terrain/rock +2 tiles, 2 of them wall\n +Terrain/Floor +2 tiles\n"
        )

    def test_a_layer_that_is_named_or_listed_as_walls_is_the_only_one(self):
        self.write("w.ldtk", project(level("Cave", grid("Terrain", CAVE), grid("Collisions", [0] * 11 + [1]))))
        self.assertEqual(self.walls("w"), {(3.5, 2.5)})
        self.assertEqual(self.walls("w", fields='walls = { "Terrain/3" },'), {(3.5, 0.5)})
        self.assertEqual(self.walls("w", fields='walls = { "terrain" },'), {(0.5, 0.5), (3.5, 0.5), (1.5, 2.5)})

    def test_a_finer_layer_with_an_offset(self):
        fine = grid("Posts", [0, 1] + [0] * 46, 8, **{"__pxTotalOffsetY": 16})
        self.write("w.ldtk", project(level("Cave", grid("Terrain", [0] * 12), fine)))
        self.assertEqual(self.walls("w", 0.5), {(0.75, 1.25)})

    def test_entities_are_markers_with_their_fields(self):
        values = {"life": 3, "angry": True, "loot": ["gold", "key"], "note": None, "route": [{"cx": 3, "cy": 0}]}
        fields = [{"__identifier": name, "__type": "?", "__value": value} for name, value in values.items()]
        guard = {"__identifier": "Guard", "px": [24, 48], "__pivot": [0.5, 1], "width": 16, "height": 32}
        things = layer("Things", "Entities", entityInstances=[guard | {"fieldInstances": fields}])
        self.write("w.ldtk", project(level("Cave", things, grid("Terrain", CAVE))))
        properties = {"life": 3, "angry": True, "loot": ["gold", "key"], "route": [{"x": 3.5, "y": 0.5}]}
        marker = {"name": "Guard", "x": 1.5, "y": 2, "zone": True, "properties": properties}
        self.assertEqual(self.described("w.ldtk")["markers"], [marker])

    def test_a_level_is_named_in_the_same_way_however_the_project_is_saved(self):
        cave, hall = level("Cave", grid("Terrain", CAVE)), level("Hall", grid("Terrain", [2, 1] + [0] * 10))
        self.write("maps/w/0002-Hall.ldtkl", json.dumps(hall))
        apart = hall | {"layerInstances": None, "externalRelPath": "w/0002-Hall.ldtkl"}
        for text in project(cave, hall), project(cave, apart), project(worlds=[{"levels": [cave]}, {"levels": [hall]}]):
            self.write("maps/w.ldtk", text)
            self.assertEqual(len(self.walls("w")), 3)
            self.assertEqual(self.walls("w/Hall"), {(1.5, 0.5)})
            self.assertIn("level: Hall, of Cave, Hall", self.spar("map", "maps/w.ldtk/Hall").stdout)
        twins = [{"levels": [cave]}, {"identifier": "Below", "levels": [hall | {"identifier": "Cave"}]}]
        self.write("maps/twins.ldtk", project(worlds=twins))
        self.assertEqual(self.walls("twins/Below.Cave"), {(1.5, 0.5)})
        self.assertIn("did you mean 'Hall'", self.spar("map", "w/Hal", status=1).stderr)

    def test_a_fault_names_its_line(self):
        text = project(level("Cave", grid("Terrain", CAVE[1:])))
        self.write("w.ldtk", text)
        self.write("s.lua", scenario("", fields='map = "w",'))
        line = text[: text.index('"__identifier": "Terrain"')].count("\n")
        self.assertRegex(self.spar("run", "s.lua", status=1).stderr, f"^w.ldtk:{line}: .*11 of 12 tiles")
        self.write("w.ldtk", project())
        self.assertIn("has no levels", self.spar("check", "w.ldtk", status=1).stderr)
