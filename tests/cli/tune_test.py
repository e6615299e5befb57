import json
import subprocess

from harness import COIN, SPAR, Case, scenario

# Two who stand toe to toe and strike at random. The hero starts with a third of the ogre's health.
DUEL = """local spar = require "spar"
local jab = spar.action { name = "jab", climax = 0.05, hit = { damage = 7, reach = 2 } }
local rest = spar.action { name = "rest", climax = 0.05 }
local brain = spar.brain { name = "wild", think = function(agent) agent:act(math.random() < 0.5 and jab or rest) end }
local ogre = spar.robot { name = "ogre", brain = brain, body = { health = 90 } }
local hero = spar.robot {
  name = "hero",
  brain = brain,
  body = { health = 30 }, -- too little
}
return spar.scenario { name = "duel", script = function(world)
  world:spawn(hero, { x = 0, y = 0, team = "hero" })
  world:spawn(ogre, { x = 1, y = 0, team = "ogre", facing = 180 })
end }
"""


class Tune(Case):
    def setUp(self):
        super().setUp()
        self.coin = self.write("coin.lua", COIN)

    def test_a_shallow_slope_and_few_seeds_do_not_send_it_to_an_end_of_the_range(self):
        for seed in range(1000, 13000, 1000):
            search = ("tune", "coin.lua", "--vary", "params.p=0.33:0.73", "--target", "red.wins=50%")
            words = [SPAR, *search, "--seeds", "200", "--seed", str(seed), "--jobs", "1", "--json"]
            # So few seeds may well fail to confirm a good value, so the exit status is left aside.
            result = json.loads(subprocess.run(words, cwd=self.folder, capture_output=True, check=False).stdout)
            self.assertAlmostEqual(result["values"]["params.p"], 0.5, delta=0.13)

    def test_a_percentile_is_aimed_at_beside_a_share(self):
        """An exponential wait with a mean of m has its 90th percentile at m ln 10."""
        script = """world:metric("wait", -world.params.mean * math.log(1 - math.random()))
        world:finish(math.random() < world.params.p and "red" or "blue")"""
        self.write("s.lua", scenario(script, fields="params = { mean = 1, p = 0.5 },"))
        ranges = ("--vary", "params.mean=1:100", "--vary", "params.p=0:1")
        for seed in (1, 20001, 40001):
            targets = ("--target", "wait.p90=60+-6", "--target", "red.wins=70%")
            result = self.json("tune", "s.lua", *ranges, *targets, "--seed", seed)
            self.assertAlmostEqual(result["values"]["params.mean"] * 2.3026, 60, delta=6)
            found = result["targets"]["wait.p90"]["found"]
            self.assertTrue(50 < found["low"] < found["value"] < found["high"] < 70, found)
        refusal = self.spar("tune", "s.lua", *ranges, "--target", "red.wins.p90=1", status=2)
        self.assertIn("red.wins.p90 is nothing that these runs measure", refusal.stderr)

    def test_a_lopsided_duel_is_brought_to_sixty_per_cent_and_written_back(self):
        path = self.write("duel.lua", DUEL)
        self.assertLess(self.json("sweep", "duel.lua", "--seeds", 50)["teams"]["hero"]["wins"]["high"], 0.2)
        result = self.json(
            "tune", "duel.lua", "--vary", "hero.body.health=10:300", "--target", "hero.wins=60%", "--write"
        )
        found = result["targets"]["hero.wins"]["found"]
        self.assertEqual((result["verdict"], result["seeds"], result["written"]), ("met", 2000, True))
        self.assertAlmostEqual(found["value"], 0.6, delta=0.05)
        self.assertEqual(
            path.read_text(), DUEL.replace("health = 30", f"health = {result['values']['hero.body.health']}")
        )

    def test_a_count_comes_out_whole_and_a_quantity_does_not(self):
        for script, goal, value in (
            ("for _ = 1, n do world:count('sum') end", 3, 3),
            ("world:count('sum', n)", 3.5, 3.5),
        ):
            self.write("s.lua", scenario(f"local n = world.params.n {script} world:step(n // 1) world:finish()"))
            result = self.json(
                "tune", "s.lua", "--vary", "params.n=1:6", "--target", f"sum={goal}+-0.004", "--seeds", 50
            )
            self.assertEqual(result["values"]["params.n"], value)

    def test_two_targets_with_known_answers_are_confirmed_on_seeds_that_the_search_never_saw(self):
        self.write("coin.lua", COIN.replace("world:step(", "print(world.seed) world:step("))
        ranges = ("--vary", "params.p=0:1", "--vary", "params.ticks=0:120:1")
        targets = ("--target", "red.wins=80%+-12", "--target", "seconds=0.5+-10%")
        seeds = self.spar("tune", "coin.lua", *ranges, *targets, "--seeds", 150, "--write", "--json").stderr.split("\n")
        seeds = [int(line) for line in seeds if line.isdigit()]
        self.assertEqual(seeds[-150:], list(range(1, 151)))
        self.assertEqual(len(set(seeds)), len(seeds))
        p, ticks = (
            float(self.coin.read_text().split(f" {name} = ")[1].split()[0].strip(",")) for name in ("p", "ticks")
        )
        self.assertAlmostEqual(p, 0.8, delta=0.12)
        self.assertAlmostEqual(ticks, 30, delta=3)

    def test_a_target_out_of_reach_is_said_to_be_and_nothing_is_written(self):
        arguments = ("tune", "coin.lua", "--vary", "params.ticks=1:30:1", "--target", "seconds=20", "--seeds", 20)
        result = self.spar(*arguments, "--write", status=1)
        self.assertRegex(result.stdout, r"(?s)params.ticks +30 +the top of its range.*MISSED.*out of reach")
        self.assertIn("nothing is saved", result.stderr)
        self.assertEqual(self.coin.read_text(), COIN)
        self.assertEqual(self.spar(*arguments, "--jobs", 3, status=1).stdout, result.stdout)

    def test_a_shipped_robot_and_a_computed_value_go_into_the_tuning_file(self):
        script = 'world:metric("mass", require("robots.brute").body.mass + own.body.mass) world:finish()'
        text = scenario(script, before='local own = spar.robot { name = "own", body = { mass = 5 * 2 } }')
        path = self.write("s.lua", text)
        arguments = ("tune", "s.lua", "--target", "mass=210+-0.5", "--seeds", 10, "--write", "--vary")
        self.assertIn("is saved in lua/spar/tuning.lua", self.spar(*arguments, "brute.body.mass=100:300:1").stdout)
        self.assertEqual(self.summary("s.lua")["metrics"]["mass"], 210)
        self.spar("tune", "s.lua", "--target", "mass=230+-0.5", *arguments[4:], "own.body.mass=1:50:1")
        self.assertEqual(self.summary("s.lua")["metrics"]["mass"], 230)
        self.assertEqual(path.read_text(), text)

    def test_mistakes(self):
        for arguments, message in {
            "--vary params.p=0:1": "needs --vary",
            "--vary params.p=0,1 --target seconds=1": "FROM:TO",
            "--vary params.p=1:1 --target seconds=1": "must hold",
            "--vary params.p=0:1 --target seconds": "NAME=VALUE",
            "--vary params.p=0:1 --target seconds=1+-0": "NAME=VALUE",
            "--vary params.p=0:1 --target seconds=1 --target seconds=2": "twice",
            "--vary params.p=0:1 --target red.win=60%": "did you mean red.wins?",
            "--vary params.p=0:1 --target red.wins=60": "red.wins=60%",
            "--vary params.p=0:1 --target roll=0": "needs a tolerance",
            "--vary params.q=0:1 --target seconds=1": "--vary params.q has matched nothing",
        }.items():
            self.assertIn(message, self.spar("tune", "coin.lua", "--seeds", 100, *arguments.split(), status=2).stderr)
        failed = self.spar("tune", "coin.lua", "--vary", "params.ticks=-9:-1", "--target", "seconds=1", status=1).stderr
        self.assertIn("coin.lua:4:", self.shell(failed.split("to reproduce: ")[1], status=1).stderr)
