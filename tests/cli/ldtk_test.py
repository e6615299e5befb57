"""LDtk projects. The fields are those of LDtk's own description of its JSON, version 1.5."""

import json
import re

from harness import ROOT, scenario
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


def entity(name, x, y, iid, **values):
    fields = [{"__identifier": key, "__type": "?", "__value": value} for key, value in values.items()]
    place = {"px": [16 * x, 16 * y], "__pivot": [0, 0], "width": 16, "height": 16}
    return {"__identifier": name, "iid": iid, "fieldInstances": fields} | place


def project(*levels, values=VALUES, **fields):
    defs = {
        "layers": [{"uid": 7, "__type": "IntGrid", "type": "IntGrid", "identifier": "Terrain", "intGridValues": values}]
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

    def test_a_layer_that_is_named_for_the_floor_is_floor_unless_it_is_listed(self):
        rim = grid("Obstacles", [1] + [0] * 11)
        for name in "Ground", "floor":
            self.write("w.ldtk", project(level("Cave", rim, grid(name, [3] * 10 + [0, 1]))))
            self.assertEqual(self.walls("w"), {(0.5, 0.5)})
        self.assertEqual(len(self.walls("w", fields='walls = { "Floor" },')), 11)
        values = [{"value": 1, "identifier": "wall"}, {"value": 3, "identifier": "grass"}]
        self.write("w.ldtk", project(level("Cave", grid("Ground", [3] * 11 + [1])), values=values))
        self.assertEqual(self.walls("w"), {(3.5, 2.5)})

    def test_a_level_that_is_all_wall_is_offered_the_line_that_mends_it(self):
        self.write("w.ldtk", project(level("Cave", grid("Terrain", [1] + [0] * 11), grid("Biome", [3] * 12))))
        said = self.spar("map", "w", "--json").stderr
        self.assertIn("the map is all wall", said)
        self.assertEqual(self.walls("w", fields=said.split("the scenario is: ")[1].strip() + ","), {(0.5, 0.5)})

    def test_walls_may_name_a_value_that_only_other_levels_use(self):
        self.write("w.ldtk", project(level("Cave", grid("Terrain", [1] + [0] * 11))))
        self.assertEqual(self.walls("w", fields='walls = { "rock", "Terrain/3", "Terrain/Floor" },'), {(0.5, 0.5)})
        self.write("s.lua", scenario("", fields='map = "w", walls = { "Terrain/Flor" },'))
        self.assertIn("did you mean 'Terrain/Floor'", self.spar("run", "s.lua", status=1).stderr)

    def test_a_coarse_layer_without_walls_leaves_the_scale_alone(self):
        def coarse(name, value):
            return grid(name, [value], 64, **{"__cHei": 1})

        for layers, fields in [
            ([coarse("Music", 0), grid("Terrain", CAVE)], ""),
            ([coarse("Music", 1), grid("Walls", CAVE)], ""),
            ([coarse("Ground", 1), grid("Terrain", CAVE)], ""),
            ([coarse("Music", 1), grid("Terrain", CAVE)], 'walls = { "Terrain" },'),
        ]:
            self.write("w.ldtk", project(level("Cave", *layers), defaultGridSize=8))
            self.assertEqual(self.walls("w", fields=fields), {(0.5, 0.5), (3.5, 0.5), (1.5, 2.5)}, layers)
        for layers in [coarse("Music", 0), grid("Walls", [0] * 12)], [layer("Sky", "Tiles", 64), layer("A", "Tiles")]:
            self.write("w.ldtk", project(level("Cave", *layers), defaultGridSize=8))
            self.assertEqual(self.described("w")["width"], 4, layers)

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

    def test_an_empty_slot_of_a_list_keeps_its_place(self):
        chest = entity("Chest", 1, 1, "a", loot=["", None, "key"], route=[None, {"cx": 0, "cy": 1}])
        self.write("w.ldtk", project(level("Cave", layer("Things", "Entities", entityInstances=[chest]))))
        properties = {"loot": ["", None, "key"], "route": [None, {"x": 0.5, "y": 1.5}]}
        self.assertEqual(self.described("w")["markers"][0]["properties"], properties)
        script = 'for _, slot in ipairs(world:marker("a").properties.loot) do print(slot) end'
        self.write("s.lua", scenario(script, fields='map = "w", seconds = 0,'))
        self.assertEqual(self.spar("run", "s.lua").stdout.splitlines()[:3], ["", "false", "key"])

    def test_the_manuals_button_opens_its_own_door(self):
        buttons = [entity("Button", 0, y, f"b{y}", targets=[{"entityIid": f"d{y}", "levelIid": "c"}]) for y in (0, 2)]
        doors = [entity("Door", 2, y, f"d{y}") for y in range(3)]
        things = layer("Things", "Entities", entityInstances=buttons + doors)
        self.write("w.ldtk", project(level("Cave", things, grid("Terrain", [0] * 11 + [1]))))
        self.assertEqual([marker["id"] for marker in self.described("w")["markers"]], ["b0", "d0", "d1", "b2", "d2"])
        example = re.search(
            r"(?s)local function wait_for_button.*?\nend", (ROOT / "docs/reference/maps.md").read_text()
        )
        script = """
            local function show() for y = 0.5, 2.5 do print(world:has_line(1.5, y, 2.5, y)) end end
            local hero = world:spawn(spar.robot { name = "hero" }, world:marker "b0")
            world:set_solid(world:marker "d0", true)
            world:on("look", show) world:emit "look"
            hero:move_to(0.5, 2.5) wait_for_button(world, hero, world:markers("Button")[2]) show()"""
        self.write("s.lua", scenario(example[0] + script, fields='map = "w", seconds = 2,'))
        shown = self.spar("run", "s.lua", "--record", "r.spar").stdout.split()
        self.assertEqual(shown[:6], ["false", "true", "false", "false", "true", "true"])
        self.spar("replay", "r.spar", "--verify")

    def test_a_project_saved_as_json_or_in_a_folder_named_like_one_offers_every_level(self):
        text = project(level("Cave", grid("Terrain", CAVE)), level("Hall", grid("Terrain", [2, 1] + [0] * 10)))
        for file, name in ("a.json", "a"), ("b.json", "b.json"), ("c.ldtk/w.ldtk", "c.ldtk/w"):
            self.write(f"maps/{file}", text)
            self.assertEqual(self.walls(f"{name}/Hall"), {(1.5, 0.5)})
            self.assertEqual(self.described(self.folder / "maps" / file / "Hall")["level"], "Hall")
            self.assertEqual(self.described(f"maps/{file}")["level"], "Cave")
        self.write("maps/c.ldtk/plain.txt", "#...\n....\n....")
        self.assertEqual(self.walls("c.ldtk/plain"), {(0.5, 0.5)})
        self.assertIn("0 faults", self.spar("check").stdout)

    def test_a_level_file_is_read_with_its_project(self):
        hall = level("Hall", grid("Terrain", [2, 1] + [0] * 10))
        self.write("maps/w/0002-Hall.ldtkl", json.dumps(hall))
        for other in None, project(level("Cave")):
            if other:
                self.write("maps/w.json", other)
            refusal = self.spar("map", "w/0002-Hall.ldtkl", status=1).stderr
            self.assertRegex(refusal, "^maps/w/0002-Hall.ldtkl:1: .*PROJECT.ldtk/Hall")
        apart = hall | {"layerInstances": None, "externalRelPath": "w/0002-Hall.ldtkl"}
        for name in "maps/w.json", "maps/w.ldtk":
            self.write(name, project(level("Cave"), apart))
            self.assertEqual(self.walls("w/0002-Hall.ldtkl"), {(1.5, 0.5)})
            self.assertEqual(self.described("maps/w/0002-Hall.ldtkl"), self.described("w/Hall"))
            (self.folder / name).unlink()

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
