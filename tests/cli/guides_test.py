"""Each guide is followed as it is written, and must bring about what it promises. See guide.py for its blocks."""

import json

from guide import GUIDES, Reader, is_quoted_from
from harness import ROOT, Case

# A guide's quoted output comes from its own seeds. Its promises are checked again on others.
FRESH = "--seed", 500001


class Guides(Case):
    """The test of a guide is named after its file."""

    def reader(self):
        name = self._testMethodName.removeprefix("test_").replace("_", "-")
        reader = Reader(name, self.folder)
        self.project = reader.project
        return reader

    def sweep(self, scenario, seeds, *settings):
        options = [word for setting in settings for word in ("--set", setting)]
        return self.json("sweep", scenario, *FRESH, "--seeds", seeds, *options, cwd=self.project)

    def means(self, *arguments):
        return {name: each["value"] for name, each in self.sweep(*arguments)["metrics"].items()}

    def events(self, scenario, *options):
        self.spar("run", scenario, *options, "--events", "events.jsonl", cwd=self.project)
        return [json.loads(line) for line in (self.project / "events.jsonl").read_text().splitlines()]

    def test_tutorial(self):
        guide = self.reader()
        guide.follow(through="spar play")
        reckless = self.sweep("demo", 5)["behaviour"]["actions"]["rookie"]
        guide.follow(through="defensiveness = 0.9")
        careful = self.sweep("demo", 5)["behaviour"]["actions"]["rookie"]
        self.assertGreater(careful["raise guard"], 3 * reckless["raise guard"])
        self.assertRegex(guide.follow(through="spar compare").output, r"red\.wins .* \+[89]\d\.\d points .* HIGHER")
        guide.follow()
        self.assertIn("<svg", (self.project / "damage.html").read_text())

    def test_take_a_level_apart(self):
        guide = self.reader().follow(through="--pause-when")
        *fight, _, condition = guide.playing
        states = {f"agent({each['agent']}).state == '{each['to']}'" for each in self.events(*fight) if "to" in each}
        self.assertIn(condition, states)
        guide.follow()
        fresh, tired = (
            self.sweep("matchup", 100, "params.blue=coward", f"params.red={red}")["teams"]["red"]["wins"]["value"]
            for red in ("knight", "old_knight")
        )
        self.assertGreater(fresh - tired, 0.2)

    def test_balance_in_a_spreadsheet(self):
        guide = self.reader().follow(through="wrote sheets/robots.csv")
        guide.retype("robots", "rookie", "body.health", 110)
        guide.retype("actions", "punch", "hit.damage", 20)
        guide.follow(through="health = 150")
        guide.retype("robots", "rookie", "body.health", 100)
        guide.follow(through="conflict")
        guide.retype("robots", "rookie", "body.health", 150)
        guide.follow()
        punch = self.rows(f"{self.project.name}/sheets/actions.csv")[0]
        self.assertEqual((punch["id"], punch["damage_a_second (worked out)"]), ("punch", f"{20 / 0.7:.2f}"))

    def test_personality(self):
        def contrasts():
            mean = self.means("temperaments", 6, "params.robot=bandit")
            return (
                mean["hothead attacks a minute"] / mean["dreamer attacks a minute"],
                mean["hothead share of blows taken"] / mean["turtle share of blows taken"],
                mean["middling share of blows taken"] / mean["counterpuncher share of blows taken"],
                (mean["prowler metres sideways a minute"] + 1) / (mean["middling metres sideways a minute"] + 1),
            )

        guide = self.reader().follow(through="spar play")
        self.assertLess(max(contrasts()), 1.3)
        guide.follow()
        self.assertGreater(min(contrasts()), 1.5)

    def test_add_an_attack(self):
        def haymakers():
            """How many were started, and how many a stagger cut short."""
            events = [each["kind"] for each in self.events("demo", *FRESH, "--seconds", 300) if is_haymaker(each)]
            return events.count("action"), events.count("cancel")

        def is_haymaker(event):
            return event.get("action") == "haymaker" and event.get("reason", "staggered") == "staggered"

        guide = self.reader().follow(through="      haymaker,")
        started, interrupted = haymakers()
        self.assertGreater(started, 20)
        self.assertGreater(interrupted / started, 0.15)
        guide.follow()
        started, interrupted = haymakers()
        self.assertGreater(started, 20)
        self.assertEqual(interrupted, 0)
        self.assertRegex(guide.output, r"red\.wins .* \+[3-5]\d\.\d points .* HIGHER")

    def test_bring_your_own_hero(self):
        guide = self.reader().follow(through="spar test")
        self.assertIn("1 passed, 0 failed", guide.output)
        guide.follow()
        novice, expert = (self.means("bridge", 20, f"params.player={each}") for each in ("novice", "expert"))
        self.assertGreater(novice["blue.damage"], 50)
        self.assertLess(expert["red.damage"], novice["red.damage"] / 1.5)

    def test_debug_a_guard(self):
        def states():
            return [each["to"] for each in self.events("night") if each["kind"] == "state"]

        guide = self.reader().follow(through="no winner")
        self.assertEqual(states()[-4:], ["investigate", "look", "patrol", "investigate"])
        guide.follow()
        self.assertEqual(states().count("investigate"), 1)
        self.assertIn("fight", states())

    def test_find_out_why(self):
        def kick_in_the_panel():
            tick = int(guide.playing[guide.playing.index("--pause-at") + 1])
            events = self.events("demo", "--seconds", tick / 60)
            latest = [event for event in events if event["kind"] == "decision" and event["agent"] == 1][-1]
            return next(candidate for candidate in latest["candidates"] if candidate["action"] == "kick")

        def share_of_kicks():
            started = self.sweep("demo", 5)["behaviour"]["actions"]["rookie"]
            return started.get("kick", 0) / sum(started.values())

        guide = self.reader().follow(through="spar play")
        self.assertEqual(kick_in_the_panel()["veto"], "range")
        guide.follow(through="range = { max = 2 }")
        terms = kick_in_the_panel()["terms"]
        self.assertEqual((terms["base"], terms["cunning"], share_of_kicks()), (-2, 1.5, 0))
        guide.follow()
        self.assertGreater(share_of_kicks(), 0.08)

    def test_test_a_behaviour(self):
        guide = self.reader().follow(through="spar test")
        self.assertRegex(guide.output, r"(?m)^ok .* from any side \(100 seeds")
        self.assertRegex(guide.output, r"(?m)^ok .* does not interrupt the smash")
        self.assertGreater(self.means("matchup", 5, "params.red=ogre")["red.hits"], 1)
        failure = guide.follow(through="# this fails").output
        guide.follow()
        self.assertIn("play {} {} '{}' {} {}\n".format(*guide.playing), failure)

    def test_balance_a_matchup(self):
        def wins(seeds):
            return self.sweep("matchup", seeds, "params.red=rookie")["teams"]["red"]["wins"]["value"]

        guide = self.reader().follow(through="spar new")
        rookie = self.project / "lua/robots/rookie.lua"
        before = rookie.read_text().splitlines()
        self.assertGreater(wins(30), 0.75)
        guide.follow()
        self.assertAlmostEqual(wins(120), 0.5, delta=0.15)
        (changed,) = set(rookie.read_text().splitlines()) - set(before)
        self.assertRegex(changed, r"body = \{ health = [67]\d")

    def test_make_an_enemy_fair(self):
        def health_lost():
            trick = "params.enemy=raider", "params.player=playtester", "params.playtest=repeat close roll light"
            return self.sweep("bout", 20, *trick)["metrics"].get("playtest lost", {"value": 0})["value"]

        guide = self.reader().follow(through="# this fails")
        self.assertIn("it still wins", guide.output)
        self.assertLess(health_lost(), 0.1)
        guide.follow()
        self.assertGreater(health_lost(), 0.1)

    def test_stage_a_group_fight(self):
        guide = self.reader().follow(through="spar run")
        mob = self.sweep("ambush", 3)
        self.assertEqual((mob["metrics"]["most at once"]["value"], mob["teams"]["red"]["wins"]["value"]), (10, 1))
        guide.follow()
        events = self.events("ambush", *FRESH)
        self.assertEqual(len({event["agent"] for event in events if event["kind"] == "hit"}), 10, "all get a turn")
        self.assertNotIn("death", {event["kind"] for event in events})
        self.assertEqual(self.means("ambush", 3)["most at once"], 2)
        self.assertEqual(self.means("ambush", 3, "stab.attack_weight=2")["most at once"], 1)

    def test_spread_a_panic(self):
        self.reader().follow()
        self.assertLess(self.means("market", 10, "panic.fraction=0")["panicked"], 15)
        self.assertGreater(self.means("market", 10)["panicked"], 120)

    def test_bring_a_tiled_map(self):
        self.reader().follow()
        round_the_wall = self.means("keep", 5)
        self.assertAlmostEqual(round_the_wall["seconds to the hall"], 3, delta=0.6)
        self.assertGreater(round_the_wall["blue.hits"], 1)
        guard = next(event for event in self.events("keep") if event.get("robot") == "brute")
        self.assertEqual((guard["x"], guard["y"]), (17.5, 2))
        self.assertGreater(guard["tick"], 120)

        tiled = self.project / "maps/keep.tmx"
        tiled.write_text(tiled.read_text().replace('"walls"', '"masonry"'))
        self.assertLess(self.means("keep", 5)["seconds to the hall"], round_the_wall["seconds to the hall"] - 0.4)


class Rules(Case):
    def test_every_guide_has_a_test_and_a_picture(self):
        files = "cli/guides_test.py", "games/love_test.py", "games/clips_test.py", "games/godot_test.py"
        tests = "".join((ROOT / "tests" / name).read_text() for name in files)
        for page in GUIDES.glob("*.md"):
            with self.subTest(page.name):
                self.assertIn(f"def test_{page.stem.replace('-', '_')}(", tests)
                self.assertIn("](../pictures/", page.read_text())

    def test_a_quotation_must_be_whole_lines_in_order(self):
        output = "one 1\ntwo 2\nthree 3\n"
        for quotation in "two 2\n", "one 1\n...\nthree 3\n", "one ...\ntwo 2\n":
            self.assertTrue(is_quoted_from(quotation, output), quotation)
        for quotation in "two 3\n", "two\n", "wo 2\n", "one 1\nthree 3\n", "two 2\n...\none 1\n":
            self.assertFalse(is_quoted_from(quotation, output), quotation)
