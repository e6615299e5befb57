import json

from harness import COIN, Case, not_on_windows, scenario

# The fighter kicks from `SWITCH` seconds on, and jabs before that.
FIGHTER = """local spar = require "spar"
local jab, kick = spar.action { name = "jab", climax = 0.5 }, spar.action { name = "kick", climax = 0.5 }
return spar.robot { name = "fighter", brain = spar.brain { name = "b", think = function(agent, world)
  if agent.phase == "idle" and agent:act(world.time >= SWITCH and kick or jab) and agent.action == kick then
    world:count "kicks"
  end
end } }
"""
DRILL = scenario('world:spawn(require "fighter", { x = 0, y = 0, team = "red" })', fields="seconds = 2.9,")


class Compare(Case):
    def test_a_real_difference_is_told_from_noise(self):
        self.write("coin.lua", COIN)
        arguments = ("compare", "coin.lua", "--seeds", 200, "--before", "params.p=0.3")
        result = self.json(*arguments, "--after", "params.p=0.7", "--after", "params.ticks=9")
        verdicts = {name: measure["verdict"] for name, measure in result["measures"].items()}
        self.assertEqual(
            verdicts, {"blue.wins": "lower", "red.wins": "higher", "draws": "same", "seconds": "higher", "roll": "same"}
        )
        change = result["measures"]["red.wins"]["change"]
        self.assertTrue(result["different"] and change["low"] < 0.4 < change["high"])
        self.assertAlmostEqual(result["measures"]["seconds"]["change"]["value"], 6 / 60)

    def test_noise_is_called_noise(self):
        # Odd and even seeds trade their results, so the means are exactly equal.
        self.write("s.lua", scenario('world:finish((world.seed + world.params.k) % 2 == 0 and "red" or "blue")'))
        arguments = ("compare", "s.lua", "--before", "params.k=0")
        self.assertIn(
            "Every difference is only noise", self.spar(*arguments, "--after", "params.k=1", "--seeds", 40).stdout
        )
        self.assertIn(
            "all 9 fights end identically", self.spar(*arguments, "--after", "params.k=2", "--seeds", 9).stdout
        )

    def test_three_seeds_prove_nothing(self):
        self.write("coin.lua", COIN)
        self.assertRegex(
            self.spar("compare", "coin.lua", "--seeds", 3, "--after", "params.ticks=9").stdout, "seconds.*too few seeds"
        )

    def expect_kicks_to_come_sooner(self, *arguments, **options):
        result = self.json("compare", *arguments, "--seeds", 8, **options)
        self.assertEqual([result["measures"]["kicks"][key] for key in ("before", "after", "verdict")], [2, 4, "higher"])
        first = result["first_difference"]
        self.assertEqual((first["seed"], first["tick"], first["agent"], first["robot"]), (1, 60, 1, "fighter"))
        self.assertEqual((first["before"]["decision"], first["after"]["decision"]), ("starts jab", "starts kick"))
        return first

    def expect_to_play(self, first):
        for side, kicks in (("before", 2), ("after", 4)):
            command = first[side]["command"].replace(" play ", " play --json --speed 1000 --seconds 2.9 ")
            self.assertEqual(json.loads(self.shell(command, SDL_VIDEODRIVER="dummy").stdout)["metrics"]["kicks"], kicks)

    def project(self, folder, switch):
        self.write(folder + "/lua/scenarios/drill.lua", DRILL)
        self.write(folder + "/lua/fighter.lua", FIGHTER.replace("SWITCH", str(switch)))

    def test_folders(self):
        self.project("the old", 2)
        self.project("new", 1)
        self.expect_to_play(self.expect_kicks_to_come_sooner("drill", "--before", "the old", "--after", "new"))
        self.expect_kicks_to_come_sooner(self.folder / "new/lua/scenarios/drill.lua", "--before", "the old")
        self.expect_kicks_to_come_sooner("drill", "--before", "../the old", cwd=self.folder / "new")

    def test_the_printed_commands_run_as_they_stand(self):
        self.project("the old", 2)
        self.project("new", 1)
        text = self.spar("compare", "drill", "--before", "the old", "--after", "new", "--seeds", 8).stdout
        commands = [line for line in text.splitlines() if " --pause-at 61" in line]
        self.assertEqual(len(commands), 2)
        for command in commands:
            self.shell(command.replace(" play ", " play --seconds 0.5 "), SDL_VIDEODRIVER="dummy")

    @not_on_windows("there is no git for it here")
    def test_a_git_revision_of_a_project_within_a_repository(self):
        self.project("game/ai é", 2)
        self.write("game/ai é/lua/a twin.lua", DRILL)
        self.shell("cd game; git init -q; git add .; git -c user.name=a -c user.email=a@b.c commit -qm old")
        self.project("game/ai é", 1)
        cache = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        status = self.shell("git -C game status --porcelain").stdout
        self.expect_to_play(
            self.expect_kicks_to_come_sooner("game/ai é/lua/scenarios/drill.lua", "--before", "HEAD", **cache)
        )
        inside = {"cwd": self.folder / "game/ai é/lua", **cache}
        self.expect_kicks_to_come_sooner("drill", "--before", "HEAD", **inside)
        self.assertEqual(self.shell("git -C game status --porcelain").stdout, status)
        self.assertIn("no git revision", self.spar("compare", "drill", "--before", "HEAD~5", status=2, **inside).stderr)

    def test_a_metric_that_comes_or_goes_is_a_difference(self):
        self.project("old", 9)
        self.project("new", 1)
        result = self.json("compare", "drill", "--before", "old", "--after", "new", "--seeds", 10)
        self.assertEqual(result["measures"]["runs with kicks"]["verdict"], "higher")

    def test_mistakes(self):
        self.write("coin.lua", COIN)
        self.write("s.lua", scenario("assert(world.seed ~= world.params.bad)"))
        self.assertIn("needs --before or --after", self.spar("compare", "coin.lua", status=2).stderr)
        self.assertIn(
            "matched nothing", self.spar("compare", "coin.lua", "--seeds", 2, "--after", "params.q=1", status=2).stderr
        )
        self.assertIn("not both", self.spar("compare", "coin.lua", "--after", ".", "--after", "..", status=2).stderr)
        self.assertIn("'nowhere' is no folder", self.spar("compare", "coin.lua", "--after", "nowhere", status=2).stderr)
        self.write("old/robots/brute.lua", "")
        self.assertIn("old/: this is no project", self.spar("compare", "matchup", "--before", "old", status=1).stderr)
        failed = self.spar("compare", "s.lua", "--seeds", 4, "--after", "params.bad=2", status=1)
        self.assertIn("run s.lua --seed 2 --set params.bad=2", failed.stderr)
        self.assertIn("all 3 fights end identically", failed.stdout)
