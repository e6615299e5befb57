"""The shipped robots are a match for each other, and each archetype demands its skill. No tuning used these seeds."""

import json
import re
import shutil

from harness import ROOT, Case

FRESH = ("--seed", 100001)
SKILLS = {
    "dancer": ["light"],
    "tank": ["heavy"],
    "archer": ["roll"],
    "sweeper": ["jump"],
    "guardian": ["flanking"],
    "kiter": ["cornering"],
    "boss": ["roll", "jump", "heavy"],
}


class Balance(Case):
    def wins(self, scenario, seeds, **params):
        """The shares of red and blue."""
        settings = [word for name, value in params.items() for word in ("--set", f"params.{name}={value}")]
        teams = self.json("sweep", scenario, *FRESH, "--seeds", seeds, *settings)["teams"]
        shares = tuple(teams[team]["wins"]["value"] for team in ("red", "blue"))
        print(*params.values(), shares)
        return shares

    def test_each_pairing_is_between_35_and_65_in_a_hundred(self):
        for red, blue in (("brute", "trickster"), ("coward", "brute"), ("trickster", "coward")):
            with self.subTest(red=red, blue=blue):
                for share in self.wins("matchup", 400, red=red, blue=blue):
                    self.assertTrue(0.35 <= share <= 0.65, share)

    def test_the_masher_loses_to_the_archetypes_that_it_should(self):
        for enemy in ("tank", "archer", "sweeper", "guardian", "boss"):
            with self.subTest(enemy):
                self.assertLess(self.wins("duel", 60, enemy=enemy, player="masher")[1], 0.5)

    def test_each_archetype_falls_to_its_skill_and_beats_the_same_player_without_it(self):
        for enemy, skills in SKILLS.items():
            with self.subTest(enemy):
                self.assertGreaterEqual(self.wins("duel", 40, enemy=enemy, player="dodger")[1], 0.8)
                for skill in skills:
                    self.assertGreater(self.wins("duel", 200, enemy=enemy, player="dodger", without=skill)[0], 0.5)

    def test_a_skill_that_the_dodger_never_had_is_an_error(self):
        result = self.spar("run", "duel", "--set", "params.player=dodger", "--set", "params.without=rol", status=1)
        self.assertIn("no skill 'rol'", result.stderr)

    def test_the_readmes_comparison_moves_wins_by_15_points(self):
        command = re.search(r"spar (compare .*?) +#", (ROOT / "README.md").read_text())[1]
        wins = self.json(*command.split(), *FRESH, "--seeds", 400)["measures"]["red.wins"]
        self.assertEqual(wins["verdict"], "higher")
        self.assertGreaterEqual(wins["change"]["value"], 0.15)

    def test_the_readmes_edit_shows_within_ten_seconds_of_every_fight(self):
        def share_of_sidesteps(seed, cunning):
            setting = f"brute.personality.cunning={cunning}"
            self.spar("run", "demo", "--seed", seed, "--seconds", 10, "--set", setting, "--events", "e.jsonl")
            events = [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()]
            brutes = {event["agent"] for event in events if event.get("robot") == "brute"}
            started = [event["action"] for event in events if event["kind"] == "action" and event["agent"] in brutes]
            return sum(name.startswith(("circle", "veer", "side slam")) for name in started) / len(started)

        before, after = re.search(r"brute: cunning ([\d.]+) -> ([\d.]+)", (ROOT / "README.md").read_text()).groups()
        self.assertIn(f"cunning = {before},", (ROOT / "lua/robots/brute.lua").read_text())
        for seed in range(100001, 100011):
            self.assertGreater(share_of_sidesteps(seed, after) - share_of_sidesteps(seed, before), 0.25, seed)

    def test_each_temperament_stands_out_in_its_own_measure(self):
        metrics = self.json("sweep", "temperaments", *FRESH, "--seeds", 6)["metrics"]

        def over_middling(name, measure):
            return metrics[f"{name} {measure}"]["value"] / max(metrics[f"middling {measure}"]["value"], 0.01)

        self.assertGreater(over_middling("hothead", "attacks a minute"), 1.5)
        self.assertLess(over_middling("dreamer", "attacks a minute"), 1 / 1.5)
        self.assertLess(over_middling("turtle", "share of blows taken"), 1 / 1.5)
        self.assertLess(over_middling("counterpuncher", "share of blows taken"), 1 / 1.5)
        self.assertGreater(metrics["prowler metres sideways a minute"]["value"], 30)
        self.assertGreater(over_middling("prowler", "metres sideways a minute"), 5)

    def test_each_trait_of_the_starter_projects_robot_shows(self):
        self.spar("new", ".")
        shutil.copy(ROOT / "tests/lua/support/bouts.lua", self.folder / "tests")
        self.write(
            "tests/traits_test.lua",
            """for _, trait in ipairs { "aggressiveness", "defensiveness", "cunning" } do
              require("bouts").test_trait("rookie", trait, "partner", 0.25)
            end""",
        )
        self.assertIn("3 passed", self.spar("test", "tests/traits_test.lua").stdout)
