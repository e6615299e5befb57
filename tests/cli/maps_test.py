"""The map formats, `spar map`, and what is refused."""

import json
import math
import os
import shutil
import unittest

from harness import ON_WINDOWS, ROOT, scenario
from mapkit import FORMATS, MapCase, data, encoded, tmx, walls

TILES = [1, 0, 0, 1 | 7 << 29, 0, 0, 0, 0, 0, 1, 0, 0]
WALLS = {(0.5, 0.5), (3.5, 0.5), (1.5, 2.5)}
GRID = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nS.OT\n..W.\n"


def tmj(layers, **fields):
    return json.dumps({"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": layers} | fields, indent=1)


def shapes(objects, name="walls"):
    return f'<objectgroup name="{name}">{objects}</objectgroup>'


class Formats(MapCase):
    @unittest.skipUnless(shutil.which("zstd"), "zstd is not installed")
    def test_every_encoding_gives_the_same_tiles(self):
        for form in FORMATS:
            self.write("m.tmx", tmx(walls(encoded(TILES, form), form)))
            self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 1), WALLS, form)
        packed = {"data": encoded(TILES, "base64 gzip"), "encoding": "base64", "compression": "gzip"}
        for fields in {"data": TILES}, packed:
            self.write("j.tmj", tmj([{"type": "tilelayer", "name": "collision"} | fields]))
            self.assertEqual(self.wall_points("j", 0, 0, 4, 3, 1), WALLS)

    def test_json_from_before_version_1_2(self):
        tileset = {"firstgid": 1, "tileproperties": {"0": {"collides": "true"}}, "tiles": {"0": {"type": "rock"}}}
        rock = {"gid": 1, "x": 32, "y": 32, "properties": {"age": 3, "l": [1, "b", {"c": [True]}]}}
        layers = [{"type": "tilelayer", "name": "a", "data": TILES}, {"type": "objectgroup", "objects": [rock]}]
        self.write("m.json", tmj(layers, version=1, tilesets=[tileset]))
        self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 1), WALLS | {(2.5, 1.5)})
        marker = {
            "name": "rock",
            "x": 2.5,
            "y": 1.5,
            "zone": True,
            "properties": {"collides": "true"} | rock["properties"],
        }
        self.assertEqual(self.described("m.json")["markers"], [marker])

    def test_lists_classes_and_capsules(self):
        items = '<item type="int" value="1"/>'
        items += '<item type="class"><properties><property name="b" value="c"/></properties></item>'
        listed = f'<properties><property name="p" type="list">{items}</property></properties>'
        self.write("m.tmx", tmx(shapes(f'<object name="o" width="160" height="64">{listed}<capsule/></object>'), 10, 4))
        value = [{"type": "int", "value": 1}, {"type": "class", "value": {"b": "c"}}]
        capsule = {"name": "o", "width": 160, "height": 64, "capsule": True}
        capsule["properties"] = [{"name": "p", "type": "list", "value": value}]
        self.write("m.tmj", tmj([{"type": "objectgroup", "name": "walls", "objects": [capsule]}], width=10, height=4))
        for found in self.described("m.tmx"), self.described("m.tmj"):
            self.assertEqual(found["markers"][0]["properties"], {"p": [1, {"b": "c"}]})
            self.assertAlmostEqual(found["blocked"], 6 * 4 + math.pi * 2**2, delta=1)

    def test_an_object_without_a_name_is_a_marker_if_something_refers_to_it(self):
        link = a_class("Link", to={"type": "object", "value": 0})
        self.write("p.tiled-project", json.dumps({"propertyTypes": [link]}))
        count, opens = {"name": "count", "type": "int", "value": 4}, {"name": "opens", "type": "object", "value": 2}
        also = {"name": "also", "type": "class", "propertytype": "Link", "value": {"to": 3}}
        objects = [{"id": 1, "name": "lever", "properties": [count, opens, also]}, {"id": 2}, {"id": 3}, {"id": 4}]
        self.write("m.tmj", tmj([{"type": "objectgroup", "objects": objects}]))
        lever = '<object id="1" name="lever"><properties><property name="opens" type="object" value="2"/></properties>'
        self.write("m.tmx", tmx(shapes(lever + '</object><object id="2"/><object id="3"/>')))
        for name, wanted in ("m.tmj", {1: "lever", 2: "", 3: ""}), ("m.tmx", {1: "lever", 2: ""}):
            self.assertEqual({marker["id"]: marker["name"] for marker in self.described(name)["markers"]}, wanted)

    def test_an_infinite_map_keeps_its_coordinates(self):
        chunks = (
            '<chunk x="-20" y="-2" width="2" height="1">0,1</chunk><chunk x="5" y="1" width="1" height="1">1</chunk>'
        )
        self.write("m.tmx", tmx(walls(chunks) + shapes('<object name="A" x="-40" y="-8"/>', "places"), infinite=1))
        found = self.described("m.tmx")
        self.assertEqual([found["width"], found["height"], found["blocked"]], [4, 3, 2])
        self.assertEqual(found["bounds"], {"left": -32, "top": -16, "right": 16, "bottom": 16})
        self.assertEqual(self.wall_points("m", -32, -16, 16, 16, 1), {(-18.5, -1.5), (5.5, 1.5)})
        walk = """local a = world:spawn(spar.robot { name = "a" }, world:markers("A")[1])
            a:move_to(-22, -1.5) world:wait(8) print(a.x, a.y)"""
        self.write("s.lua", scenario(walk, fields='map = "m",'))
        self.assertEqual([float(word) for word in self.spar("run", "s.lua").stdout.split()[:2]], [-22, -1.5])

    def test_an_isometric_map_is_its_square_grid(self):
        # Its objects take a tile's height to a tile, and offsets are on screen: half a width and height is a tile in x.
        shifted = (
            '<objectgroup name="collision" offsetx="32" offsety="16"><object x="32" y="32" width="32" height="32"/>'
        )
        body = walls(encoded(TILES, "csv")) + shifted + "</objectgroup>"
        self.write("m.tmx", tmx(body, tile=(64, 32), orientation="isometric"))
        self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 1), WALLS | {(2.5, 1.5)})

    def test_moving_ai(self):
        rows = ["0\tsome map.map\t4\t3\t0\t0\t1\t2\t0", "0 m 4 3 1 1 1 1 0", "0 m 4 3 0 0 3 0 0"]
        for ending, mark in ("\n", ""), (" \r\n", "\ufeff"):
            self.write("m.map", (mark + GRID.replace("\n", ending) + ending).encode())
            self.write("m.scen", (mark + ending.join(["version 1", *rows, "", ""])).encode())
            found = self.described("m.map")
            self.assertEqual([found["width"], found["height"], found["blocked"]], [4, 3, 4])
            self.assertEqual(self.spar("map", "m.map", "--scen", "m.scen").stdout, "2.41421356\n0.00000000\ninf\n")
        for row, cause in ("0 m 3 4 0 0 1 1 0", "3 x 4"), ("0 m 4 3 0 0 4 0 0", "outside"), ("0 m 4 3 0", "a row has"):
            self.write("m.scen", f"version 1\n{rows[0]}\n{row}")
            result = self.spar("map", "m.map", "--scen", "m.scen", status=1)
            self.assertRegex(result.stderr, f"^m.scen:3: .*{cause}")
            self.assertEqual(result.stdout, "")


def flags(**values):
    each = (f'<property name="{name}" type="bool" value="{str(value).lower()}"/>' for name, value in values.items())
    return f"<properties>{''.join(each)}</properties>"


def a_class(name, **members):
    return {"name": name, "type": "class", "members": [{"name": key} | value for key, value in members.items()]}


class WaysToMarkAWall(MapCase):
    SQUARE = 'x="16" y="16" width="16" height="16"'
    ONE_TILE = f'<layer name="a">{data("0,0,0,0,0,1,0,0,0,0,0,0")}</layer>'

    def blocked(self, body, path="m.tmx"):
        self.write(path, tmx(body))
        return self.described(path)["blocked"]

    def test_names_and_properties_that_games_use(self):
        for name in "Walls", "Collision", "Collisions":
            self.assertEqual(self.blocked(shapes(f"<object {self.SQUARE}/>", name)), 1, name)
        for name in "collides", "Collidable", "solid":
            self.assertEqual(self.blocked(shapes(f"<object {self.SQUARE}>{flags(**{name: True})}</object>", "a")), 1)

    def test_the_nearer_word_wins_whichever_property_says_it(self):
        for usual in True, False:
            self.write("t.tx", f"<template><object {self.SQUARE}>{flags(solid=usual)}</object></template>")
            instance = f'<object template="t.tx">{flags(collides=not usual)}</object>'
            self.assertEqual(self.blocked(shapes(instance, "a")), int(not usual))

    def test_false_makes_an_exception_on_and_under_a_layer_of_walls(self):
        no, yes, square = flags(collides=False), flags(solid=True), f"<object {self.SQUARE}/>"
        self.write("p.tiled-project", json.dumps({"propertyTypes": [a_class("Mist", solid={"value": False})]}))
        self.write("t.tx", f"<template><object {self.SQUARE}>{no}</object></template>")
        shape = f'<object width="16" height="16">{no}</object>'
        gaps = [
            shapes(f"<object {self.SQUARE}>{no}</object>", "a"),
            shapes('<object template="t.tx"/>', "a"),
            shapes(f'<object type="Mist" {self.SQUARE}/>', "a"),
            shapes(no + square),
            f'<objectgroup class="Mist">{square}</objectgroup>',
            f"<group>{no}{self.ONE_TILE}</group>",
        ]
        tilesets = [no, f'<tile id="0">{no}</tile>', '<tile id="0" type="Mist"/>']
        tilesets += [f'<tile id="0"><objectgroup>{inner}</objectgroup></tile>' for inner in (shape, no)]
        users = self.ONE_TILE, shapes('<object gid="1" x="16" y="32"/>', "a")
        for tileset, body in [("", gap) for gap in gaps] + [(tileset, user) for tileset in tilesets for user in users]:
            text = f'<tileset>{tileset}</tileset><group name="walls">{body}</group>'
            self.assertEqual(self.blocked(text), 0, text)
        unclear = '<properties><property name="collides" value="always"/></properties>'
        for body in shapes(f"{no}<object {self.SQUARE}>{yes}</object>"), shapes(unclear + square):
            self.assertEqual(self.blocked(body), 1, body)
        self.write("m.tmx", tmx(shapes(no + square, "mist")))
        self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 1, 'walls = { "mist" },'), {(1.5, 1.5)})

    def test_the_object_types_of_tiled_1_8(self):
        solid = '<property name="solid" type="bool" default="true"/>'
        self.write("a/t.xml", f'<objecttypes><objecttype name="Rock">{solid}</objecttype></objecttypes>')
        self.write("t.json", json.dumps([{"name": "Rock", "properties": [{"name": "solid", "value": True}]}]))
        for name, blocked in ("a/t.xml", 1), ("t.json", 1), ("", 0):
            self.write("p.tiled-project", json.dumps({"folders": ["."], "objectTypesFile": name}))
            self.assertEqual(self.blocked(shapes(f'<object type="Rock" {self.SQUARE}/>', "a"), "maps/m.tmx"), blocked)

    def test_a_template_as_a_collision_shape_even_one_that_names_its_own_tileset(self):
        half = f'<object width="16" height="8">{flags(solid=True)}</object>'
        self.write(
            "t.tsx", '<tileset><tile id="0"><objectgroup><object template="t.tx" y="8"/></objectgroup></tile></tileset>'
        )
        self.write("m.tmx", tmx('<tileset source="t.tsx"/>' + self.ONE_TILE))
        for tileset in "", '<tileset source="t.tsx"/>':
            self.write("t.tx", f"<template>{tileset}{half}</template>")
            self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 0.5), {(1.25, 1.75), (1.75, 1.75)})

    def test_the_defaults_of_a_class(self):
        bodies = [
            shapes(f'<object type="Rock" {self.SQUARE}/>', "a"),
            f'<objectgroup class="Rock"><object {self.SQUARE}/></objectgroup>',
            '<tileset><tile id="0" class="Rock"/></tileset>' + self.ONE_TILE,
            '<tileset class="Rock"/>' + self.ONE_TILE,
            '<tileset><tile id="0" type="Rock"/></tileset>' + shapes('<object gid="1" x="16" y="32"/>', "a"),
        ]
        for solid in None, True, False:
            if solid is not None:
                self.write(
                    "game.tiled-project", json.dumps({"propertyTypes": [a_class("Rock", solid={"value": solid})]})
                )
            self.assertEqual(
                [self.blocked(body, "maps/a/b/c/d/e/town/m.tmx") for body in bodies], [int(bool(solid))] * 5
            )

    def test_a_marker_has_the_defaults_that_it_does_not_overrule(self):
        stats = a_class("Stats", life={"value": 1}, luck={"value": 2}, more={"propertyType": "Stats", "value": {}})
        guard = a_class("Guard", solid={"value": True}, stats={"propertyType": "Stats", "value": {"life": 5}})
        self.write("p.tiled-project", json.dumps({"folders": ["."], "propertyTypes": [guard, stats]}))
        own = [{"name": "collides", "value": False}, {"name": "stats", "value": {"luck": 9}}]
        self.write(
            "m.tmj",
            tmj([{"type": "objectgroup", "objects": [{"type": "Guard", "width": 9, "height": 9, "properties": own}]}]),
        )
        found = self.described("m.tmj")
        self.assertEqual(found["blocked"], 0)
        self.assertEqual(found["markers"][0]["properties"]["stats"], {"life": 5, "luck": 9, "more": {}})

    def test_a_recording_keeps_the_project_file(self):
        self.write("p.tiled-project", json.dumps({"propertyTypes": [a_class("Rock", solid={"value": True})]}))
        self.write("maps/m.tmx", tmx(shapes(f'<object type="Rock" {self.SQUARE}/>', "a")))
        self.write(
            "s.lua",
            scenario('world:spawn(spar.robot { name = "a" }, { x = 1.5, y = 1.5 })', fields='map = "m", seconds = 1,'),
        )
        self.spar("run", "s.lua", "--record", "r.spar")
        (self.folder / "p.tiled-project").unlink()
        self.spar("replay", "r.spar", "--verify")


class Reports(MapCase):
    def test_a_map_is_found_by_the_name_that_a_scenario_would_use(self):
        self.write("maps/m.tmx", tmx(walls(encoded(TILES, "csv"))))
        self.assertEqual(self.spar("map", "m").stdout, self.spar("map", "maps/m.tmx").stdout)
        self.assertIn("maps/village.", self.spar("map", "village").stdout)
        self.assertIn("map 'n' not found; looked for n.txt, maps/n.txt", self.spar("map", "n", status=1).stderr)

    def test_the_line_that_is_offered_makes_the_walls(self):
        def named(name, tiles):
            return walls(encoded(tiles, "csv")).replace("walls", name)

        self.write("m.tmx", tmx(named("base", [1] * 12) + named("Grass", TILES[::-1]) + named("a &quot;hedge", TILES)))
        line = self.spar("map", "m.tmx").stdout.split("the scenario is: ")[1].splitlines()[0]
        self.assertEqual(self.wall_points("m", 0, 0, 4, 3, 1, line + ","), WALLS)

    def test_a_lua_export_is_told_what_to_save(self):
        tiles = "1, " * 3000
        self.write("maps/m.lua", f'return {{\n  version = "1.5",\n  tilewidth = 16,\n  layers = {{\n{tiles}\n}}\n}}')
        self.write("s.lua", scenario("", fields='map = "m",'))
        for command in ["map", "maps/m.lua"], ["run", "s.lua"]:
            self.assertRegex(self.spar(*command, status=1).stderr, "^maps/m.lua:1: .*Lua export.* .tmx or .tmj")

    def test_a_world_is_told_to_name_one_of_its_maps(self):
        self.write("maps/a.world", json.dumps({"maps": [{"fileName": "inn.tmx", "x": 0, "y": 0}], "type": "world"}))
        self.write("maps/b.world", json.dumps({"patterns": [{"regexp": "m(.)(.).tmx"}]}))
        self.write("s.lua", scenario("", fields='map = "a",'))
        for command in ["map", "maps/a.world"], ["run", "s.lua"]:
            self.assertRegex(
                self.spar(*command, status=1).stderr, "^maps/a.world:1: .*one of its maps, such as inn.tmx"
            )
        self.assertRegex(self.spar("map", "b", status=1).stderr, "^maps/b.world:1: .*name one of its maps\n")

    def test_map_shows_what_was_understood(self):
        shown = self.spar("map", ROOT / "tests/maps/tiled/yard.tmx").stdout
        self.assertRegex(shown, r"town/Collision +5 objects, 4 of them wall")
        self.assertRegex(shown, r'pub +zone, at \(18, 11\) \{"open":false\}')
        self.assertIn("\n.#.+#...................\n", shown)

    def test_a_map_with_no_walls_says_how_to_mark_them(self):
        self.write("maps/m.tmx", tmx(walls(encoded(TILES, "csv")).replace("walls", "rocks")))
        self.write("s.lua", scenario("", fields='map = "m", seconds = 0,'))
        advice = "no walls; name a layer 'walls'"
        self.assertIn(advice, self.spar("map", "maps/m.tmx").stdout)
        for command in ["map", "maps/m.tmx", "--json"], ["run", "s.lua"], ["check"]:
            self.assertIn(advice, self.spar(*command).stderr)
        self.write("s.lua", scenario("", fields='map = "m", seconds = 0, walls = { "rocks" },'))
        self.assertEqual(self.spar("run", "s.lua").stderr + self.spar("check").stderr, "")
        self.write("s.lua", scenario("", fields='map = "m",\nwalls = { "rock" },'))
        self.assertRegex(self.spar("run", "s.lua", status=1).stderr, "^s.lua:4: .*did you mean 'rocks'")

    def test_check_takes_every_kind_of_map_and_passes_over_tilesets(self):
        for name in "a.tmx", "b.tmj", "maps/c.map", "maps/d.json", "e.map":
            self.write(name, '{"layers":')
        self.write("maps/tileset.json", '{"type": "tileset"}')
        self.assertIn("4 files checked, 4 faults", self.spar("check", status=1).stdout)


class Refusals(MapCase):
    def refused(self, name, cases):
        for content, line, cause in cases:
            with self.subTest(cause=cause):
                self.write(name, content.encode())
                self.assertRegex(self.spar("map", name, status=1).stderr, f"^{name}:{line}: .*{cause}")

    def test_xml(self):
        bomb = encoded([0] * 1000000, "base64 zlib")
        far = '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="9000" y="0" width="1" height="1">1</chunk>'
        self.write("parts/t.tsx", "<template/>")
        essay = f'<properties><property name="p" value="{"x" * 100000}"/></properties>'
        self.write("essay.tx", f'<template><object name="o">{essay}</object></template>')
        os.mkfifo(self.folder / "pipe")
        cases = [
            (tmx("", orientation="hexagonal"), 1, "hexagonal maps are not supported"),
            (tmx("", orientation="staggered"), 1, "staggered maps are not supported"),
            (tmx(walls("1,2"))[:-20], 2, "ends too soon"),
            (tmx("<a></b>"), 2, "bad XML"),
            ("", 1, "empty"),
            ("<tileset/>", 1, "a tileset, not a map"),
            (tmx("", width=100000), 1, "too large.* 2048"),
            (tmx(walls(far), infinite=1), 1, "too large"),
            (tmx(shapes('<object width="9" height="9"/>'), width=2000), 1, "too large.* 1024"),
            (tmx("", tile=(0, 16)), 1, "tilewidth must be"),
            (tmx(walls("1,2")), 2, "ends after 2 of 12 tiles"),
            (tmx(walls("1,x")), 2, "tile 2 .* 'x'"),
            (tmx(walls("1", width=99999, height=99999)), 2, "too many tiles"),
            (tmx(walls(bomb, "base64 zlib")), 2, "more than the 12 tiles"),
            (tmx(walls(encoded(TILES, "base64 zlib")[:12], "base64 zlib")), 2, "damaged or cut short"),
            (tmx(walls("AAAA", "base64 lzma")), 2, "'lzma' is unknown"),
            (tmx(f"<layer>{data('!', 'base64')}</layer>"), 2, "not base64"),
            (tmx(shapes('<object x="nan"/>')), 2, "x must be a number"),
            (tmx(shapes('<object><polygon points="0,0 1"/></object>')), 2, "point 2"),
            (tmx(shapes("<object/>" * 100001)), 2, "too many objects"),
            (tmx(shapes('<object template="essay.tx"/>' * 1000)), 2, "too many bytes of markers' properties"),
            (tmx("<group>" * 200), 2, "nesting"),
            ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(""), 1, "DOCTYPE"),
            (tmx('<tileset source="gone.tsx"/>'), 2, "cannot read the tileset gone.tsx: No such file"),
            *([] if ON_WINDOWS else [(tmx('<tileset source="pipe"/>'), 2, "not an ordinary file")]),
            (tmx('<tileset source="parts/t.tsx"/>'), 2, "is not a tileset"),
            (tmx(shapes('<object template="m.tmx"/>')), 2, "is not a template"),
        ]
        self.refused("m.tmx", cases)

    def test_json(self):
        short = tmj([{"type": "group", "layers": [], "name": '{"'}, {"type": "tilelayer", "data": [1]}])
        cases = [
            (short, 12, "ends after 1 of 12 tiles"),
            (short[:40], 4, "ends too soon"),
            ('{\n"layers": [,]}', 2, "bad JSON"),
            ('{"a":' + "[" * 200, 1, "nesting"),
            ('{"name": "a package"}', 1, "not a Tiled map"),
            (tmj([{"type": "objectgroup", "objects": [{"x": None}]}]), 10, "x must be a number.* not 'null'"),
            (tmj([], orientation="hexagonal"), 1, "hexagonal"),
        ]
        self.refused("m.tmj", cases)

    def test_moving_ai(self):
        cases = [
            (GRID[:-5], 6, "after 2 of 3 rows"),
            (GRID[:-2], 7, "column 4: this row is 3 cells wide"),
            (GRID + "....", 8, "one row too many"),
            (GRID.replace("O", "x"), 6, "column 3: 'x'"),
            (GRID.replace("4", "99999999999"), 3, "too large"),
            (GRID[:12], 1, "ends too soon"),
        ]
        self.refused("m.map", cases)

    def test_a_fault_in_a_tileset_names_that_file(self):
        self.write("t.tsx", '<tileset>\n<tile id="x"/></tileset>')
        self.write("m.tmx", tmx('<tileset source="t.tsx"/>'))
        self.write("s.lua", scenario("", fields='map = "m",'))
        self.assertRegex(self.spar("run", "s.lua", status=1).stderr, "^t.tsx:2: id must be")
