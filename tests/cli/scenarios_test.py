"""The shipped scenarios run, and do what their pages say."""

import array

from harness import Case, not_on_windows, scenario


class Scenarios(Case):
    def test_a_brawl_takes_its_team_sizes_and_runs_to_the_end(self):
        summary = self.summary("brawl", "--set", "params.red=3", "--set", "params.blue=12")
        self.assertEqual((summary["winner"], summary["alive"]["red"]), ("blue", 0))
        self.assertGreaterEqual(summary["metrics"]["blue.hits"], 3 * 34)

    def test_nine_thugs_fall_to_three_blows_each(self):
        summary = self.summary("circle", "--set", "params.player=masher", "--seconds", 300)
        self.assertEqual((summary["winner"], summary["metrics"]["blue.hits"]), ("blue", 27))

    def test_turns_alternate(self):
        self.spar("run", "turns", "--set", "params.seconds_a_turn=1", "--seconds", 20, "--events", "e.jsonl")
        lines = [line for line in (self.folder / "e.jsonl").read_text().splitlines() if '"kind":"action"' in line]
        self.assertEqual("".join("P" if "flying kick" in line else "e" for line in lines)[:9], "PeePeePee")

    def test_a_swarm_of_500_bites_every_target(self):
        summary = self.summary("swarm", "--seconds", 5)
        self.assertEqual(summary["alive"], {"red": 500, "blue": 5})
        self.assertGreater(summary["metrics"]["red.hits"], 50)

    def test_a_battle_is_even_and_joined_at_once_unless_the_armies_start_apart(self):
        options = "--set", "params.count=400", "--seconds", 2
        mingled, apart = self.summary("battle", *options), self.summary("battle", *options, "--set", "params.gap=200")
        self.assertGreater(min(mingled["metrics"]["red.hits"], mingled["metrics"]["blue.hits"]), 50)
        self.assertEqual((apart["alive"], apart["metrics"]["red.hits"]), ({"red": 200, "blue": 200}, 0))

    def test_fear_spreads_through_a_stampede_from_one_blast(self):
        options = "stampede", "--set", "params.count=2000", "--seconds", 8
        self.assertGreater(self.summary(*options)["metrics"]["frightened"], 1800)
        self.assertLess(
            self.summary(*options, "--set", "townsman.traits.fear.virulence=0")["metrics"]["frightened"], 100
        )

    def test_a_style_spreads_only_if_it_is_seen(self):
        metrics = self.summary("mimic", "--seconds", 30)["metrics"]
        self.assertGreater(min(metrics["crane"], metrics["tiger"]), 1)
        unseen = self.summary("mimic", "--seconds", 30, "--set", "style.range=0")["metrics"]
        self.assertEqual((unseen["crane"], unseen["tiger"]), (1, 1), "each school has only its master")

    def test_drawing_and_explaining_change_no_fight(self):
        for name, *options in (
            ("circle", "--set", "params.player=masher"),
            ("circle", "--set", "params.rule=belgian"),
            ("squad", "--set", "params.player=dodger"),
            ("brawl",),
            ("park", "--set", "params.shot_at=5"),
            ("mimic",),
            ("rout",),
        ):
            with self.subTest(name):
                plain = self.summary(name, "--seconds", 20, *options)
                seen = self.summary(name, "--seconds", 20, *options, "--screenshot", "s.png", "--events", "e.jsonl")
                self.assertEqual(seen, plain)

    def test_the_events_file_changes_nothing_for_a_handler_that_is_added_late_in_a_tick(self):
        script = """local agent = world:spawn(spar.robot { name = "r" })
        world:hazard(spar.action { name = "fire", climax = 1, hit = { reach = 1 } }, { x = 9, y = 9 })
        agent:add_overlay(spar.overlay { name = "o" })
        agent.state = "early"
        if agent.explaining then agent:explain { reason = "early" } end
        for _, kind in ipairs { "hazard_start", "overlay", "state", "decision" } do
          world:metric(kind, 0)
          world:on(kind, function() world:count(kind) end)
        end
        agent.state = "late"
        agent:explain { reason = "late" }
        world:wait(0.1)"""
        self.write("s.lua", scenario(script))
        for options in (), ("--events", "e.jsonl"):
            metrics = self.summary("s.lua", *options)["metrics"]
            self.assertEqual(metrics, {"hazard_start": 1, "overlay": 1, "state": 1, "decision": 1})
        self.assertEqual((self.folder / "e.jsonl").read_text().count('"early"'), 3)

    @not_on_windows("it needs the sound driver that writes a file")
    def test_a_blow_makes_a_sound_and_with_no_device_nothing_is_said(self):
        def loudest(seconds):
            sound = self.folder / "sound.raw"
            options = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)}
            self.spar("play", "brawl", "--seconds", seconds, "--speed", 2, **options)
            return max(map(abs, array.array("h", sound.read_bytes())))

        self.assertEqual(self.summary("brawl", "--seconds", 1)["metrics"]["red.hits"], 0)
        self.assertEqual(loudest(1), 0)
        self.assertGreater(loudest(3), 3000)
        for driver in ("alsa", "none"):
            options = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": driver, "AUDIODEV": "absent"}
            self.assertEqual(self.spar("play", "brawl", "--seconds", 3, "--speed", 20, **options).stderr, "")
