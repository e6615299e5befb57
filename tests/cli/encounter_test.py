"""The numbers of meters, hazards, perception and places reach the export and the lab."""

import csv
import json

from harness import Case, scenario


class Encounters(Case):
    def test_the_export_has_the_new_fields(self):
        export = self.json_of_export("knight", "mortar", "fencer", "sentry")
        robots, actions = ({each["id"]: each for each in export[kind]} for kind in ("robots", "actions"))
        self.assertEqual(robots["knight"]["meters"]["poise"]["max"], 60)
        self.assertIn("meters.poise.on_empty", robots["knight"]["hooks"])
        self.assertEqual(actions["longsword swing"]["cost"], {"stamina": 35})
        self.assertEqual(actions["lob shell"]["hit"]["at"], "target")
        self.assertEqual((actions["rapier thrust"]["feint"], actions["hanging cut"]["hold"]), (0.4, 0.5))
        self.assertEqual(robots["sentry"]["perception"]["memory"], 10)
        self.assertEqual(robots["sentry"]["places"]["search"]["grid"], {"radius": 6, "spacing": 1.5})
        self.assertNotIn("meters", robots["fencer"])

    def json_of_export(self, *names):
        return json.loads(self.spar("export", *names).stdout)

    def varied(self, arguments, variation, metric):
        self.spar("sweep", *arguments, "--vary", variation, "--seeds", 8, "--out", "rows.csv")
        with (self.folder / "rows.csv").open() as file:
            rows = list(csv.DictReader(file))
        (self.folder / "rows.csv").unlink()
        field, values = variation.split("=")
        return [sum(float(row[metric]) for row in rows if row[field] == value) / 8 for value in values.split(",")]

    def test_each_can_be_varied(self):
        for red, variation, metric in (
            ("knight", "knight.meters.stamina.regen=0,100", "red.stamina.spent"),
            ("knight", "longsword swing.cost.stamina=100,1", "red.hits"),
            ("fencer", "rapier thrust.feint=0.1,0.9", "red.feints"),
            ("mortar", "pool of fire.hit.every=3,0.1", "red.hits"),
            ("sentry", "sentry.perception.rise=100,0.1", "red.hits"),
        ):
            with self.subTest(variation):
                script = f"""world:spawn(require "robots.{red}", {{ team = "red" }})
                    local post = spar.robot {{ name = "post", body = {{ health = 1e6, mass = 1e6 }} }}
                    world:spawn(post, {{ x = 4, team = "blue" }})"""
                self.write("post.lua", scenario(script))
                low, high = self.varied(["post.lua", "--seconds", 30], variation, metric)
                self.assertGreater(high, 2 * low + 1)

    def test_sneaking_through_the_keep_alerts_far_fewer_sentries(self):
        arguments = "keep", "--set", "params.player=explorer", "--seconds", 25
        bold, sneaking = self.varied(arguments, "params.sneaks=false,true", "sentries alerted")
        self.assertGreater(bold, 1.5)
        self.assertLess(sneaking, bold / 2)

    def test_a_cost_that_the_robot_cannot_have_is_reported_at_the_actions_line(self):
        self.write(
            "lua/robots/odd.lua",
            """local spar = require "spar"
            local swing = spar.action { name = "swing",
              cost = { stamnia = 5 } }
            return spar.robot { name = "odd", meters = { stamina = {} }, actions = { combat = { swing } } }""",
        )
        result = self.spar("check", "lua/robots/odd.lua", status=1)
        self.assertRegex(result.stdout + result.stderr, r"odd\.lua:3: .*stamnia.*did you mean 'stamina'")

    def test_watching_the_keep_changes_nothing(self):
        options = "keep", "--set", "params.player=explorer", "--seconds", 60
        seen = self.summary(*options, "--screenshot", "s.png", "--events", "e.jsonl", "--record", "k.spar")
        self.assertEqual(seen, self.summary(*options))
        self.assertIn("all 3600 ticks match", self.spar("replay", "k.spar", "--verify").stdout)
