"""spar export --sheets and spar import. games/spreadsheet_test.py takes the sheets through LibreOffice."""

import json
import os
import re
import shutil

from harness import HOSTILE, ROOT, not_on_windows, scenario
from sheets import OGRE, SheetsCase

STORED = ROOT / "tests/released/0.3/sheets"
only_lua = not_on_windows("it is decided in Lua, and starts spar many times")
CLIP = """-- Exported from Blender. To change it, export again, or use it as a base. Checksum: 00000000
return require("spar").action { name = "pan clip", startup = 0.55, climax = 0.2, recovery = 0.3,
  limb = { keys = { { at = 0, up = -1 }, { at = 1, forward = 1 } } }, head = { { at = 1, pitch = -20 } } }"""
PAN = 'local pan = spar.action { name = "pan", base = require "clips.pan", hit = { reach = 1 } }'


def robot(name, fields="", before=""):
    quoted = json.dumps(name, ensure_ascii=False)
    return f'local spar = require "spar"\n{before}\nreturn spar.robot {{ name = {quoted}, {fields} }}\n'


class Exporting(SheetsCase):
    def test_each_number_of_the_json_has_its_cell(self):
        shutil.copytree(ROOT / "tests/projects/shrine", self.folder, dirs_exist_ok=True)
        self.spar("export", "--sheets", "sheets")
        rows = [row for sheet in ("robots", "actions", "overlays") for row in self.by_id(sheet).values()]
        cells = {f"{row['id']}.{title}": text for row in rows for title, text in row.items() if text}
        numbers = {path: value for path, value in self.numbers().items() if type(value) in (int, float)}
        wanted = {path: value for path, value in numbers.items() if not re.search(r"\.layers\.|^reckless\.", path)}
        self.assertGreater(len(wanted), 500)
        self.assertEqual({path: float(cells[path]) for path in wanted}, wanted)
        self.assertEqual(self.by_id("robots")["elite_oni"]["full_health (worked out)"], "756")
        self.assertEqual(self.imported(), {})

    def test_the_worked_out_columns_are_what_a_fight_gives(self):
        flail = """local flail = spar.action { name = "flail", startup = 0.2, climax = 0.5, recovery = 0.3,
          cooldown = 1, hit = { damage = 7, reach = 3, every = 0.2, destabilization = 1, stun = 1, knockback = 0 } }"""
        self.export_game(imp=robot("imp", "actions = { combat = { flail } }", flail))
        script = """local imp = require "robots.imp"
          local chief = world:spawn(require "robots.chief", { x = 6, y = 5, team = "b" })
          local it, flail, starts = world:spawn(imp, { x = 5, y = 5, team = "a" }), imp.actions.combat[1], {}
          world:metric("full", chief.health)
          while #starts < 4 do
            if it:act(flail, chief) then starts[#starts + 1] = { world.tick, chief.health } end
            world:step()
          end
          world:metric("rate", (starts[1][2] - starts[4][2]) * 60 / (starts[4][1] - starts[1][1]))"""
        metrics = self.json("run", self.write("fight.lua", scenario(script)))["metrics"]
        row = self.by_id("actions")["flail"]
        self.assertEqual((metrics["full"], metrics["rate"]), (756, 10.5))
        self.assertEqual(row["damage_a_second (worked out)"], "10.5")
        self.assertEqual((row["startup_frames (worked out)"], row["frames (worked out)"]), ("12", "60"))
        self.assertEqual(self.by_id("actions")["club"]["frame_advantage (worked out)"], str(30 - (6 - 1 + 21)))
        self.assertEqual(self.by_id("robots")["chief"]["full_health (worked out)"], "756")
        chief = json.loads(self.spar("export").stdout)["robots"][0]
        self.assertEqual((chief["id"], chief["body"]["health"], chief["full_health"]), ("chief", 420, 756))

    def test_an_overlay_that_only_a_scenario_has_gets_a_row(self):
        self.write("lua/scenarios/a.lua", scenario("", 'spar.overlay { name = "hard", scale = { damage = 2 } }'))
        self.export_game()
        self.type_in("overlays", "hard", "scale.damage", 3)
        self.spar("import", "sheets")
        self.assertIn("damage = 3 }", (self.folder / "lua/scenarios/a.lua").read_text())

    def test_keys_looks_and_colours_have_no_columns(self):
        self.write("lua/clips/pan.lua", CLIP)
        self.export_game(imp=robot("imp", "look = { arms = 0.3 }, meters = { rage = { color = { 9, 9, 9 } } }", PAN))
        titles = self.table("actions")[0] + self.table("robots")[0]
        self.assertEqual([title for title in titles if re.search("limb|head|color|look", title)], ["limb.area"])
        self.type_in("actions", "pan", "limb.keys.1.up", 1)
        self.assertIn("are not edited in a sheet", self.refused())

    def test_options_that_would_mislead_are_refused(self):
        self.export_game()
        self.assertIn("--sheets DIR", self.spar("export", "--out", "x.CSV", status=2).stderr)
        self.assertIn("takes a folder", self.spar("export", "--sheets", "x.csv", status=2).stderr)
        self.assertIn("--set", self.spar("export", "--sheets", "x", "--set", "ogre.body.health=1", status=2).stderr)
        self.assertEqual(list(self.folder.glob("x*")), [])

    def test_edits_that_were_never_imported_are_not_written_over(self):
        self.export_game()
        self.edit_lua("ogre", "health = 420", "health = 400")
        for text in ("30", "lots"):
            cell = self.type_in("actions", "club", "hit.damage", text)
            before = self.table("robots"), self.table("actions")
            self.assertIn(f"cell {cell}: club: hit.damage", self.spar("export", "--sheets", "sheets", status=1).stderr)
            self.assertEqual((self.table("robots"), self.table("actions")), before)
        self.type_in("actions", "club", "hit.damage", 30)
        self.spar("import", "sheets")
        self.edit_lua("ogre", "damage = 30", "damage = 31")
        self.spar("export", "--sheets", "sheets")
        self.assertEqual(self.by_id("actions")["club"]["hit.damage"], "31")
        self.assertEqual(self.by_id("robots")["ogre"]["body.health"], "400")

    def test_a_file_that_is_no_sheet_is_not_written_over(self):
        self.export_game()
        mine = self.write("other/actions.csv", "id,cost\nclub,3\n")
        self.assertIn("no sheet of spar's", self.spar("export", "--sheets", "other", status=1).stderr)
        self.assertEqual((os.listdir(mine.parent), mine.read_text()), (["actions.csv"], "id,cost\nclub,3\n"))

    def test_a_new_export_keeps_what_the_lead_has_added(self):
        self.export_game()
        self.type_in("robots", "ogre", "notes", 'slow, "too" slow\nask Kim')
        header, *rows = [
            [cell.replace("2.4", "2,4") if len(cell) < 4 else cell for cell in row] for row in self.table("robots")
        ]
        rows = [[cell.replace(".", ",") if cell[:2] == "0." else cell for cell in row] for row in reversed(rows)]
        self.save("robots", [["Week 3"], header, *rows, ["# total", "1176"]], delimiter=";")
        self.edit_lua("ogre", "speed = 2.4", "speed = 2.5, stun_limit = 2")
        self.write("lua/robots/imp.lua", robot("imp"))
        self.spar("export", "--sheets", "sheets")
        text = (self.folder / "sheets/robots.csv").read_text()
        self.assertRegex(
            text, r'^Week 3\nid;.*;notes;body.stun_limit\nogre;420;420;2,5;.*;"slow, ""too"" slow\nask Kim";2\n'
        )
        self.assertRegex(text, r"\nchief;.*\n# total;1176\nimp;.*\n$")
        self.assertEqual(self.imported(), {})

    def test_a_new_export_keeps_the_mark_by_which_excel_knows_utf8(self):
        self.export_game()
        sheet = self.folder / "sheets/robots.csv"
        marked = b"\xef\xbb\xbf" + sheet.read_bytes()
        sheet.write_bytes(marked)
        self.spar("export", "--sheets", "sheets")
        self.assertEqual(sheet.read_bytes(), marked)

    def test_names_stay_text(self):
        names = ["+1+1", "007", "1e3", "true", "@a", '"é; a,b"', "#1", HOSTILE.replace("=", "-")]
        self.export_game(**{f"r{place}": robot(name) for place, name in enumerate(names)})
        shown = ["'+1+1", "'007", "'1e3", "'true", "'@a", '"é; a,b"', "'#1", "'" + names[-1]]
        for place, name in enumerate(shown):
            self.type_in("robots", name, "body.health", 10 + place)
        self.assertEqual(self.imported(), {f"{name}.body.health": 10 + place for place, name in enumerate(names)})

    def test_a_row_never_outgrows_a_cell(self):
        many = "local data = {} for i = 1, 3000 do data['number' .. i] = i end"
        self.write("lua/robots/big.lua", robot("big", "data = data", many))
        self.assertIn("big has more numbers than a row can hold", self.spar("export", "--sheets", "sheets").stderr)
        self.assertLess(len(self.by_id("robots")["big"]["spar:base"]), 32767)
        self.type_in("robots", "big", "body.health", 5)
        self.assertEqual(self.imported(), {"big.body.health": 5})


class Importing(SheetsCase):
    def test_only_the_edited_numbers_change_and_they_are_listed(self):
        self.export_game()
        before = self.lua()
        self.type_in("robots", "ogre", "body.health", 500)
        self.type_in("actions", "club", "startup", 0.6)
        dry = self.spar("import", "sheets", "--dry-run").stdout
        self.assertEqual((self.lua(), len(os.listdir(self.folder / "sheets"))), (before, 3))
        lines = [
            "club: startup 0.45 -> 0.6, in lua/robots/ogre.lua",
            "ogre: body.health 420 -> 500, in lua/robots/ogre.lua",
            "chief: body.health 420 -> 500 follows",
        ]
        self.assertEqual(self.spar("import", "sheets").stdout.splitlines(), [*lines, "2 numbers imported"])
        self.assertEqual(dry.splitlines()[:-1], lines)
        wanted = OGRE.replace("420", "500").replace("0.45", "0.6").encode()
        self.assertEqual(self.lua(), before | {"lua/robots/ogre.lua": wanted})
        self.assertEqual(self.imported(), {})

    def test_an_inherited_number_changes_only_its_own_row(self):
        self.export_game()
        self.type_in("robots", "chief", "body.health", 500)
        self.type_in("actions", "swat", "hit.damage", 9)
        self.type_in("actions", "swat", "hit.knockback", 2)
        self.assertEqual(self.imported(), {"chief.body.health": 500, "swat.hit.damage": 9, "swat.hit.knockback": 2})
        self.assertNotIn("lua/spar/tuning.lua", self.lua())

    def test_shipped_computed_and_shared_numbers_go_to_the_tuning_file(self):
        twins = 'local HEALTH, SPEED = 70, 5\nspar.robot { name = "twin", body = { health = HEALTH } }'
        self.export_game(imp=robot("imp", "body = { health = HEALTH, speed = 7 }", twins))
        before = self.lua()
        self.type_in("actions", "jab", "hit.damage", 11)
        self.type_in("actions", "club", "cooldown", 2)
        self.type_in("robots", "imp", "body.health", 75)
        wanted = {"jab.hit.damage": 11, "club.cooldown": 2, "swat.cooldown": 2, "imp.body.health": 75}
        self.assertEqual(self.imported(), wanted)
        after = self.lua()
        self.assertEqual(after.pop("lua/spar/tuning.lua").count(b"value ="), 3)
        self.assertEqual(after, before)
        self.type_in("actions", "jab", "hit.damage", 12)
        self.type_in("actions", "jab", "startup", 1)
        self.assertEqual(self.imported(), {"jab.hit.damage": 12, "jab.startup": 1})
        self.assertEqual((self.result.stderr, self.lua()["lua/spar/tuning.lua"].count(b"value =")), ("", 4))

    def test_a_clip_is_left_to_the_animator_whose_retiming_wins(self):
        clip = self.write("lua/clips/pan.lua", CLIP)
        self.export_game(imp=robot("imp", "actions = { combat = { pan } }", PAN))
        self.type_in("actions", "pan clip", "startup", 0.4)
        self.type_in("actions", "pan clip", "cooldown", 2)
        wanted = {"pan.startup": 0.4, "pan.cooldown": 2, "pan clip.startup": 0.4, "pan clip.cooldown": 2}
        self.assertEqual(self.imported(), wanted)
        self.assertEqual(clip.read_text(), CLIP)
        clip.write_text(CLIP.replace("0.55", "0.8"))
        self.spar("export", "--sheets", "sheets")
        self.assertEqual([self.by_id("actions")["pan"][title] for title in ("startup", "cooldown")], ["0.8", "2"])

    def test_a_number_that_comes_by_way_of_a_function_is_changed_where_it_is_written(self):
        make = "local function make(name, health) return spar.robot { name = name, body = { health = health } } end"
        text = f'local spar = require "spar"\n{make}\nlocal HEALTH = 60\n'
        text += 'return { make("a", 50), make("b", 50), make("c", HEALTH), make("d", HEALTH) }\n'
        self.export_game(imps=text)
        for name, health in (("b", 55), ("c", 66), ("d", 66)):
            self.type_in("robots", name, "body.health", health)
        self.spar("import", "sheets")
        self.assertEqual(
            self.lua()["lua/robots/imps.lua"].decode(), text.replace('"b", 50', '"b", 55').replace("60", "66")
        )
        self.assertNotIn("lua/spar/tuning.lua", self.lua())

    def test_edits_that_depend_on_each_other_are_saved_together(self):
        self.export_game(imp=robot("imp", 'body = { health = require("robots.ogre").body.health / 2 }'))
        for name, column, value in (("club", "range.min", 3), ("club", "range.max", 4)):
            self.type_in("actions", name, column, value)
        self.type_in("robots", "ogre", "body.health", 600)
        self.type_in("robots", "imp", "body.health", 77)
        ranges = {"club.range.min": 3, "club.range.max": 4, "swat.range.max": 4}
        healths = {"ogre.body.health": 600, "chief.body.health": 600, "imp.body.health": 77}
        self.assertEqual(self.imported(), ranges | healths)

    def test_an_heir_that_has_dropped_a_table_is_no_obstacle(self):
        bolt = """local bolt = spar.action { name = "bolt", hit = { reach = 9, projectile = { speed = 9 } } }
          spar.action { name = "bash", base = bolt, hit = { projectile = false } }"""
        self.export_game(imp=robot("imp", "", bolt))
        self.type_in("actions", "bolt", "hit.projectile.count", 3)
        self.assertEqual(self.imported(), {"bolt.hit.projectile.count": 3})

    def test_every_cell_of_a_game_can_be_edited_at_once(self):
        shutil.copytree(ROOT / "tests/projects/station", self.folder, dirs_exist_ok=True)
        self.spar("export", "--sheets", "sheets")
        wanted, known = {}, self.numbers()
        for sheet, columns in (
            ("robots", ("body.health", "body.mass")),
            ("actions", ("hit.damage", "cooldown", "weight")),
        ):
            for place, (name, row) in enumerate(self.by_id(sheet).items()):
                for column in (column for column in columns if row[column] and f"{name}.{column}" in known):
                    wanted[f"{name}.{column}"] = float(row[column]) + 2 + place
                    self.type_in(sheet, name, column, wanted[f"{name}.{column}"])
        self.assertGreater(len(wanted), 60)
        self.assertEqual(self.imported(), wanted)

    @only_lua
    def test_a_mistake_is_named_by_its_cell_and_nothing_is_imported(self):
        for sheet, name, column, text, complaint in (
            ("robots", "ogre", "body.speed", "fast", "'fast' is not a number"),
            ("robots", "ogre", "body.speed", "02.04.27", "has made a date"),
            ("robots", "ogre", "body.speed", "=D2*2", "values in place of formulas"),
            ("robots", "ogre", "body.speed", "-1", "must be a number from 0 to 1000"),
            ("robots", "ogre", "body.speed", "", "it is empty"),
            ("robots", "ogre", "anchors.points.1", "2.5", "whole number"),
            ("robots", "chief", "full_health (worked out)", "900", "is worked out"),
            ("robots", "chief", "file (worked out)", "lua/a.lua", "moves no definition"),
            ("robots", "chief", "id", "dragon", "this row is named 'dragon'"),
            ("robots", "chief", "spar:base", "spar1 robot chief a.lua #00", "no longer as spar wrote it"),
            ("robots", "chief", "spar:base", "spar2 anything", "a later release"),
            ("actions", "club", "range.max", "0.7", "for swat, which inherits it, range.max, 0.7, is less than"),
            ("actions", "club", "hit.projectile.count", "2", "hit.projectile.speed is missing"),
        ):
            with self.subTest(complaint):
                shutil.rmtree(self.folder / "sheets", ignore_errors=True)
                self.export_game()
                self.type_in("actions", "swat", "startup", 0.6)
                cell = self.type_in(sheet, name, column, text)
                self.assertRegex(self.refused(), rf"{sheet}.csv:\d+: cell {cell}: .*{re.escape(complaint)}")

    @only_lua
    def test_a_mistake_in_the_layout_is_named(self):
        self.export_game()
        header, chief, ogre = self.table("robots")
        for table, complaint in (
            ([header, chief, ogre, ["oger", "", "90"]], "cell A4: the project has no definition 'oger'"),
            ([header, [chief[0], *ogre[1:]], [ogre[0], *chief[1:]]], "cell A2: this row is named 'chief'"),
            ([header, chief, ogre[:-1]], "cell A3: the row of 'ogre' has lost its spar:base"),
            ([header[:-1], chief[:-1], ogre[:-1]], "the column spar:base is gone"),
            ([[title.replace("y.health", "y.helth") for title in header], chief], "did you mean 'body.health'"),
            ([[*header, "body.health"], [*chief, "5"]], "two columns are named 'body.health'"),
            ([header, [*ogre[:2], "5", *ogre[3:]], [*ogre[:2], "6", *ogre[3:]]], "it is 6 here, but 5 at"),
        ):
            self.save("robots", table)
            self.assertIn(complaint, self.refused())
        self.assertIn("save it from the spreadsheet", self.refused(self.write("a.xlsx", b"PK")))
        self.assertIn("no sheets here", self.refused("lua"))

    def test_a_mistake_in_the_layout_hides_no_other(self):
        self.export_game()
        self.type_in("robots", "ogre", "body.helth", 1)
        self.type_in("robots", "ogre", "body.speed", "fast")
        self.type_in("robots", "chief", "body.mass", 5)
        self.type_in("robots", "chief", "id", "dragon")
        self.assertRegex(self.refused(), r"^.*'dragon'.*\n.*'body.helth'.*\n.*'fast' is not a number\nspar: .*\n$")

    def test_a_formula_may_bring_a_worked_out_cell_up_to_date(self):
        self.export_game()
        self.type_in("robots", "chief", "body.health", 500)
        self.type_in("robots", "chief", "full_health (worked out)", 900)
        self.assertEqual(self.imported(), {"chief.body.health": 500})

    def test_an_edit_that_a_script_refuses_stops_all(self):
        self.export_game(imp=robot("imp", "", 'assert(require("robots.ogre").body.health < 500, "too tough")'))
        self.type_in("robots", "ogre", "body.health", 600)
        self.assertRegex(self.refused(), r"(?s)cell C\d: ogre: body.health is 600.*imp.lua:2: .*too tough")

    @not_on_windows("it needs a link")
    def test_a_file_that_cannot_be_written_leaves_the_others_as_they_were(self):
        self.export_game()
        self.type_in("actions", "club", "startup", 0.6)
        self.type_in("actions", "jab", "hit.damage", 11)
        (self.folder / "lua/spar").symlink_to("nowhere/at/all")
        self.assertRegex(self.refused(), "(?s)lua/spar.*nothing is imported")

    def test_a_sheet_of_ones_own_needs_only_ids_and_numbers(self):
        self.export_game()
        self.write("mine.csv", "id;body.health;hit.damage\nogre;410;\nswat;;7,5\n")
        self.assertEqual(
            self.imported("mine.csv"), {"ogre.body.health": 410, "chief.body.health": 410, "swat.hit.damage": 7.5}
        )

    def test_a_sheet_of_ones_own_has_no_old_numbers_to_show_rounded(self):
        self.export_game()
        self.write("mine.csv", "id,body.speed\nchief,2\n")
        self.assertEqual(self.imported("mine.csv"), {"chief.body.speed": 2})

    def test_the_project_is_found_from_within_and_from_outside(self):
        self.export_game()
        for health, folder in ((1, self.folder / "sheets"), (2, self.folder.parent)):
            self.type_in("robots", "ogre", "body.health", health)
            self.spar("import", self.folder / "sheets/robots.csv", cwd=folder)
            self.assertEqual(self.numbers()["ogre.body.health"], health)

    def test_sheets_of_the_first_format_still_import(self):
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        self.assertEqual(
            self.imported(), {"old é.body.health": 140, "poke.considerations.2.to": 9, "tough.scale.health": 2.5}
        )

    @not_on_windows("it opens a window")
    def test_a_running_window_picks_it_up(self):
        self.export_game()
        script = 'while true do print("health " .. ogre.body.health) world:wait(0.1) end'
        fight = self.write("fight.lua", scenario(script, 'local ogre = require "robots.ogre"'))
        window = self.start("play", fight, SDL_VIDEODRIVER="dummy")
        window.until(lambda: "health 420" in window.out, "the fight")
        self.type_in("robots", "ogre", "body.health", 500)
        window.then(lambda: self.spar("import", "sheets"), out="health 500")


@only_lua
class Merging(SheetsCase):
    def setUp(self):
        super().setUp()
        self.export_game()

    def test_a_change_in_lua_stays(self):
        self.edit_lua("ogre", "speed = 2.4", "speed = 3")
        self.edit_lua("ogre", "damage = 26", "damage = 30")
        self.type_in("actions", "club", "hit.damage", 30)
        self.type_in("robots", "ogre", "body.mass", 200)
        self.assertEqual(self.imported(), {"ogre.body.mass": 200, "chief.body.mass": 200})

    def test_a_change_on_both_sides_stops_the_import(self):
        self.edit_lua("ogre", "health = 420", "health = 450")
        self.type_in("actions", "club", "startup", 0.6)
        cell = self.type_in("robots", "ogre", "body.health", 500)
        self.assertRegex(self.refused(), rf"cell {cell}: ogre: body.health: conflict: .* 420 to 500, .*ogre.lua to 450")

    def test_a_sheet_can_be_edited_and_imported_again_and_again(self):
        for health in (500, 550, 420, 430):
            self.type_in("robots", "ogre", "body.health", health)
            self.assertEqual(self.imported(), {"ogre.body.health": health, "chief.body.health": health})
        self.type_in("robots", "chief", "body.health", 430)
        self.type_in("robots", "ogre", "body.health", 440)
        self.assertEqual(self.imported(), {"ogre.body.health": 440})
        self.edit_lua("ogre", "health = 440", "health = 445")
        self.assertEqual(self.imported(), {})
        self.type_in("robots", "ogre", "body.health", 460)
        self.assertIn("from 440 to 460, and lua/robots/ogre.lua to 445", self.refused())

    def test_an_import_that_was_reverted_can_be_made_again(self):
        self.type_in("robots", "ogre", "body.mass", 90)
        first = self.imported()
        self.write("lua/robots/ogre.lua", OGRE)
        self.assertEqual((self.imported(), len(first)), (first, 2))

    def test_a_colleagues_copy_does_not_undo_an_import(self):
        shutil.copy(self.folder / "sheets/robots.csv", self.folder / "sheets/kim.csv")
        self.type_in("robots", "ogre", "body.mass", 90)
        self.type_in("kim", "chief", "body.speed", 4)
        self.spar("import", "sheets/robots.csv")
        self.assertEqual(self.imported("sheets/kim.csv"), {"chief.body.speed": 4})

    def test_a_definition_may_move_and_only_an_edit_to_a_deleted_one_is_a_mistake(self):
        (self.folder / "lua/robots/chief.lua").rename(self.folder / "lua/robots/boss.lua")
        self.type_in("robots", "chief", "body.health", 500)
        self.assertEqual(self.imported(), {"chief.body.health": 500})
        (self.folder / "lua/robots/boss.lua").unlink()
        self.type_in("robots", "chief", "body.health", 600)
        self.assertIn("no longer defines this robot", self.refused())
        self.type_in("robots", "chief", "body.health", 500)
        self.assertIn("note: lua/robots/chief.lua no longer defines chief", self.spar("import", "sheets").stderr)

    def test_a_number_stays_with_its_entry_of_a_list(self):
        near, far = '{ input = "distance", to = 5 }', '{ input = "health", to = 1 }'
        prod = 'spar.action {{ name = "prod", considerations = {{ {} }} }}'
        self.export_game(imp=robot("imp", "", prod.format(f"{near}, {far}")))
        self.type_in("actions", "prod", "considerations.1.from", 2)
        self.write("lua/robots/imp.lua", robot("imp", "", prod.format(far)))
        self.assertIn("its list has changed", self.refused())
        self.write("lua/robots/imp.lua", robot("imp", "", prod.format(f"{far}, {near}")))
        self.assertEqual(self.imported(), {"prod.considerations.2.from": 2})


@only_lua
class AsSpreadsheetsSaveThem(SheetsCase):
    EDITS = {"club.hit.damage": 1234.5, "swat.hit.damage": 1234.5}

    def setUp(self):
        super().setUp()
        self.export_game()
        self.type_in("actions", "club", "hit.damage", 1234.5)
        self.header, *self.body = self.table("actions")

    def shown(self, show, columns=None):
        """With each number as `show` has it."""

        def respell(title, cell):
            return show(float(cell)) if re.fullmatch(r"-?[\d.]+", cell) and title in (columns or self.header) else cell

        return [self.header, *([respell(*pair) for pair in zip(self.header, row, strict=True)] for row in self.body)]

    def check(self, table, wanted=EDITS, **dialect):
        self.write("lua/robots/ogre.lua", OGRE)
        self.save("actions", table, **dialect)
        self.assertEqual(self.imported(), wanted)

    def test_separators_and_marks(self):
        self.check(self.shown(lambda x: f"{x:.15g}".replace(".", ",")), delimiter=";")
        self.check(self.shown(lambda x: f"{x:,.4f}".translate(str.maketrans(",.", ".,"))), delimiter="\t")
        self.check(self.shown(lambda x: f"{x:,.3f}"), quoting=1)
        self.check(self.shown(lambda x: f"{x:.0%}", ["cooldown", "startup"]))
        self.check(self.shown(lambda x: f"{x:.5E}"))
        self.check(self.shown(lambda x: f"({-x})" if x < 0 else str(x)))
        self.check(self.shown(lambda x: repr(x * 3 * 0.1 / 0.3)), {name: 1234.5 * 3 * 0.1 / 0.3 for name in self.EDITS})

    def test_rows_and_columns_in_any_order_among_the_leads_own(self):
        table = [["remark", *reversed(self.header)], *(["7", *reversed(row)] for row in reversed(self.body))]
        self.check([["Balance, week 3"], [], *table, [], ["", "", "", "total", "12"]])
        self.assertIn("passed over the columns that name no number: remark", self.result.stderr)
        self.check([[title.replace("_", " ").title() for title in self.header], *self.body])
        kept = [self.header.index(title) for title in ("id", "hit.damage", "spar:base")]
        self.check([[row[place] for place in kept] for row in (self.header, self.body[0])])

    def test_what_was_only_shown_rounded_stays(self):
        for decimals in (1, 2, 9):
            self.check(self.shown(lambda x, decimals=decimals: f"{x:.{decimals}f}"))
        self.check(self.shown(lambda x: f"{x:.0f}", ["startup", "recovery", "hit.reach"]))
        self.assertRegex(self.result.stderr, r"club: startup: note: 0 is taken for 0.45 shown rounded")
        self.check(self.shown(lambda x: f"{round(x, 2):g}", ["cooldown"]))

    def test_an_edit_in_a_rounded_column_counts_if_it_shows(self):
        table = self.shown(lambda x: f"{x:.1f}")
        self.assertEqual((table[1][0], table[1][6]), ("club", "0.5"))
        table[1][6] = "0.4"
        self.check(table, self.EDITS | {"club.startup": 0.4})

    def test_a_row_that_was_only_shown_rounded_stays(self):
        header, club, *_ = self.shown(lambda x: f"{x:.1f}")
        self.check([header, club, *self.body[1:]])
        self.assertIn("G2: club: startup: note: 0.5 is taken for 0.45", self.result.stderr)
        self.assertIn("likewise in I2, J2, K2", self.result.stderr)

    def test_a_rounding_that_may_be_an_edit_is_not_guessed(self):
        for old, shown in ((74.4, "74"), (2.4, "2"), (0.25, "0.3")):
            with self.subTest(old):
                shutil.rmtree(self.folder / "sheets")
                self.export_game(ogre=OGRE.replace("speed = 2.4", f"speed = {old}"))
                for name in ("ogre", "chief"):
                    self.type_in("robots", name, "body.speed", shown)
                self.assertIn(f"ogre: body.speed: {shown} may be an edit, or {old} shown rounded", self.refused())
                self.spar("export", "--sheets", "sheets", status=1)
                self.type_in("robots", "ogre", "body.speed", f"{old:.4f}")
                self.type_in("robots", "chief", "body.speed", f"{float(shown):.4f}")
                self.assertEqual(self.imported(), {"chief.body.speed": float(shown)})

    def test_a_format_on_a_part_of_a_column_is_not_taken_for_edits(self):
        self.type_in("actions", "club", "cooldown", 0.3)
        self.type_in("actions", "jab", "cooldown", "0.0")
        self.assertIn("club: cooldown: 0.3 may be an edit", self.refused())

    def test_an_edit_to_a_rounder_number_is_an_edit_if_its_column_has_no_format(self):
        self.type_in("actions", "club", "startup", 0.5)
        self.type_in("actions", "swat", "hit.reach", 1)
        for name in ("club", "swat"):
            self.type_in("actions", name, "cooldown", 0.3)
        wanted = {"club.startup": 0.5, "swat.hit.reach": 1, "club.cooldown": 0.3, "swat.cooldown": 0.3}
        self.assertEqual(self.imported(), self.EDITS | wanted)

    def test_a_mark_that_could_be_either_is_not_guessed(self):
        self.assertEqual(self.by_id("actions")["club"]["hit.reach"], "1.1250")
        self.type_in("actions", "club", "hit.damage", 26)
        for column, text, value in (
            ("hit.reach", "1,375", 1.375),
            ("hit.damage", "2.625", 2.625),
            ("weight", "1.001", 1.001),
        ):
            self.type_in("actions", "swat", column, text)
            self.assertEqual(self.imported(), {f"swat.{column}": value})
        self.type_in("robots", "chief", "body.health", "1,250")
        self.assertEqual(self.imported(), {"chief.body.health": 1250})
        self.type_in("robots", "chief", "body.resilience", "1,250")
        self.assertIn("'1,250' could be 1.25 or 1250", self.refused())
        self.type_in("robots", "chief", "body.speed", "0,6")
        self.assertIn("body.health: '1,250' could be", self.refused())
        self.type_in("robots", "chief", "body.health", "1.250")
        self.assertEqual(self.imported(), {"chief.body.resilience": 1.25, "chief.body.speed": 0.6})

    def test_a_cell_is_named_as_the_spreadsheet_counts_its_rows(self):
        self.body[0][self.header.index("startup")] = "soon"
        self.save("actions", [["two\nlines"], [], self.header, *self.body])
        self.assertIn("actions.csv:5: cell G4: club: startup", self.refused())
