"""Results mean what they say."""

import json
import os
import re
import statistics
import xml.etree.ElementTree as xml

from harness import COIN, ROOT, Case, not_on_windows, scenario, without_shards

# From seed 3 on it needs late.lua. Seed 2 takes a while.
LATE = scenario(
    """world:step()
    if world.seed >= 3 then world:metric("version", require "late") end
    for _ = 1, world.seed == 2 and 2e8 or 0 do end
    world:finish()"""
)


class Versions(Case):
    def setUp(self):
        super().setUp()
        self.write("s.lua", LATE)
        self.late = self.write("late.lua", "return 1")

    def test_a_module_that_is_edited_during_a_sweep_stays_as_it_was_first_read(self):
        """One worker reads it for seed 3. The other is still busy with seed 2 when it changes."""
        self.late.unlink()
        os.mkfifo(self.late)
        sweep = self.start("sweep", "s.lua", "--seeds", "8", "--jobs", "2", "--out", "r.csv")
        with self.late.open("w") as first:
            self.write("next", "return 2").replace(self.late)
            first.write("return 1")
        self.assertEqual(sweep.process.wait(60), 0)
        self.assertEqual([row["version"] for row in self.rows("r.csv")], ["", ""] + ["1"] * 6)
        self.assertIn("late.lua was edited meanwhile", sweep.err)

    def test_shards_that_read_different_versions_are_a_problem(self):
        for shard in 1, 2:
            self.write("late.lua", f"return {shard}")
            self.spar("sweep", "s.lua", "--seed", 3, "--seeds", 4, "--shard", f"{shard}/2", "--out", f"{shard}.csv")
        self.assertEqual(
            self.json("report", "1.csv", "2.csv", status=1)["problems"],
            ["2.csv:2: this run read another version of late.lua than the one at 1.csv:2"],
        )

    def test_a_refused_resume_names_the_file_that_changed(self):
        sweep = ("sweep", "s.lua", "--seed", 3, "--seeds", 2, "--out", "r.csv")
        self.spar(*sweep)
        for name, text in ("late.lua", "return 2"), ("s.lua", LATE + "-- more"):
            self.write(name, text)
            self.assertIn(f"since this sweep began ({name}), so", self.spar(*sweep, status=1).stderr)


class Meaning(Case):
    def test_two_spellings_of_one_field_are_refused(self):
        self.write("coin.lua", COIN)
        for name, first, second in (
            ("matchup", ("--vary", "brute.body.health=1,2"), "robots.brute:brute.body.health=3,4"),
            ("matchup", ("--set", "robots.brute:brute.anchors.gaps.01=1"), "brute.anchors.gaps.1=3,4"),
            ("coin.lua", ("--vary", "trial.params.p=0,1"), "params.p=0,1"),
        ):
            self.assertIn("are the same field", self.spar("sweep", name, *first, "--vary", second, status=2).stderr)

    def test_values_that_change_nothing_do_not_narrow_the_intervals(self):
        self.write("coin.lua", COIN)
        alone = self.json("sweep", "coin.lua", "--seeds", 40)
        pooled = self.json("sweep", "coin.lua", "--seeds", 40, "--vary", "params.ticks=1:5:1")
        for one, many in (
            (alone["metrics"]["roll"], pooled["metrics"]["roll"]),
            *zip(alone["teams"]["red"].values(), pooled["teams"]["red"].values(), strict=True),
        ):
            for end in "value", "low", "high":
                self.assertAlmostEqual(one[end], many[end], 12)

    def test_a_pooled_mean_has_the_interval_of_its_seeds_means(self):
        script = 'world:metric("x", math.random() ^ world.params.power) world:finish()'
        self.write("s.lua", scenario(script, fields="params = { power = 1 },"))
        found = self.json("sweep", "s.lua", "--seeds", 11, "--vary", "params.power=1,2,9", "--out", "r.csv")
        rows = self.rows("r.csv")
        means = [statistics.mean(float(row["x"]) for row in rows[seed::11]) for seed in range(11)]
        # Student's t for ten degrees of freedom, from the tables.
        margin = 2.228139 * statistics.stdev(means) / 11**0.5
        self.assertAlmostEqual(found["metrics"]["x"]["high"], statistics.mean(means) + margin, 6)

    def test_fights_that_run_out_of_time_are_told_from_other_draws(self):
        script = """if world.seed % 4 == 0 then world:finish "red" elseif world.seed % 4 == 1 then world:finish() end
        world:step(world.params.ticks) world:finish()"""
        self.write("s.lua", scenario(script, fields="seconds = 0.1, params = { ticks = 9 },"))
        sweep = self.spar("sweep", "s.lua", "--seeds", 8, "--out", "r.csv", "--html", "r.html")
        report = self.json("report", "r.csv")
        self.assertEqual((report["draws"]["value"], report["timeouts"]["value"]), (0.75, 0.5))
        for text in sweep.stdout, (self.folder / "r.html").read_text():
            self.assertRegex(text, r"50.0% \(.*\) of the.* ran out of time")
        self.assertEqual([self.json("run", "s.lua", "--seed", seed)["timed_out"] for seed in (1, 2)], [False, True])
        compared = self.spar("compare", "s.lua", "--seeds", 8, "--after", "params.ticks=1").stdout
        self.assertIn("4 before and 0 after ran out of time", compared)
        self.assertIsNone(self.json("report", ROOT / "tests/released/0.1/sweep.csv")["timeouts"]["value"])

    def test_every_destination_is_checked_before_any_work(self):
        self.write("s.lua", scenario('print "ran"'))
        self.write("s_test.lua", 'print "ran"')
        (self.folder / "folder").mkdir()
        for command, options in (
            ("sweep s.lua --out r.csv", "--html"),
            ("run s.lua", "--screenshot --events --record"),
            ("test", "--junit"),
            ("export s.lua", "--out"),
        ):
            for option in options.split():
                for path in "missing/file", "folder":
                    result = self.spar(*command.split(), option, path, status=1)
                    self.assertEqual((result.stdout, result.stderr.split(": ")[:2]), ("", [path, "cannot write"]))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["folder", "s.lua", "s_test.lua"])

    def test_a_failed_check_offers_the_seed_at_fault(self):
        test = """local expect = require "spar.expect"
        require("spar").test { name = "t", seeds = 6, check = function(runs) %s end,
          script = function(world) world:metric("x", world.seed == 14 and 9 or 1) end }"""
        total = "local sum = 0 for _, run in ipairs(runs) do sum = sum + run.metrics.x end "
        for check, seed in (
            ("for _, run in ipairs(runs) do expect.between(run.metrics.x, 0, 2) end", 14),
            ('for index = 1, #runs do assert(runs[index].metrics.x < 2, "run " .. index) end', 14),
            ("expect.equal(runs[4].metrics.x, 1)", 14),
            (total + "expect.between(sum / #runs, 0, 1.5)", 14),
            (total + "expect.between(sum / #runs, 4, 5)", None),
            (total + "assert(sum / #runs == 4)", None),
        ):
            self.write("s_test.lua", test % check)
            said = self.spar("test", "--seed", 11, status=1).stderr
            self.assertIn(f"seed {seed} is at fault" if seed else "no one seed stands out", said, check)
            self.assertIn(f"--seed {seed or 11}\n", said)

    def test_a_check_that_returns_false_fails(self):
        self.write(
            "a_test.lua", 'require("spar").test { name = "t", script = print, check = function(r) return #r > 1 end }'
        )
        self.assertIn("a_test.lua:1: check returned false", self.spar("test", status=1).stderr)

    def test_junit_has_a_class_that_jenkins_can_split_and_text_after_a_nul(self):
        test = 'require("spar").test { name = "t", script = function() print "a\\0b" error "c\\0d" end }'
        self.write("tests/v1.2/duel_test.lua", test)
        self.spar("test", "./tests", "--junit", "r.xml", status=1)
        case = xml.parse(self.folder / "r.xml").find("testsuite/testcase")
        self.assertEqual(case.get("classname"), "tests.v1_2.duel_test")
        self.assertEqual(case.find("system-out").text, "a\ufffdb\n")
        self.assertRegex(case.find("failure").get("message"), "c\ufffdd$")

    def test_an_export_has_the_robots_that_only_a_hook_requires(self):
        robot = 'return require("spar").robot { name = "%s", on_death = function() %s end }'
        self.write("lua/robots/boss.lua", robot % ("boss", 'require "robots.imp" require("robots.none")'))
        self.write("lua/robots/imp.lua", robot % ("imp", 'require("robots.egg") --[[ require "robots.brute" ]]'))
        self.write("lua/robots/egg.lua", robot % ("egg", 'require "robots.broken" require("robots.tank" .. "x")'))
        self.write("lua/robots/broken.lua", "error 'no'")
        result = self.spar("export", "boss")
        self.assertEqual([each["id"] for each in json.loads(result.stdout)["robots"]], ["boss", "egg", "imp"])
        self.assertRegex(result.stderr, "^robots.broken is left out of the export: .*no")

    @not_on_windows("it expects paths without a drive")
    def test_a_sweep_says_which_project_it_found(self):
        sweep = ("sweep", "matchup", "--seeds", 1, "--seconds", 1)
        self.assertRegex(self.spar(*sweep).stderr, "^project: none")
        (self.folder / "lua").mkdir()
        self.assertEqual(self.spar(*sweep, cwd=self.folder / "lua").stderr, f"project: {self.folder}\n")

    @not_on_windows("the recipe is for Linux machines")
    def test_the_manuals_recipe_runs_the_projects_robots_on_other_machines(self):
        """A stand-in for ssh runs each command here, in a home folder of its own."""
        ssh = "#!/bin/sh\nwhile case $1 in -*) true;; *) false;; esac; do shift; done\n"
        ssh += 'export HOME="$MACHINES/$1"; shift; [ "$1" = -- ] && shift; mkdir -p "$HOME"; cd; exec sh -c "$*"\n'
        self.write("bin/ssh", ssh).chmod(0o755)
        brute = (ROOT / "lua/robots/brute.lua").read_text().replace("cunning = 0.2", "cunning = 0.9")
        self.write("game/lua/robots/brute.lua", brute)
        self.write("game/maps/unused.txt", ".")
        recipe = re.search(r"(?s)```sh\n([^`]*--sshlogin[^`]*)```", (ROOT / "docs/reference/lab.md").read_text())[1]
        variables = {
            "MACHINES": str(self.folder / "machines"),
            "PARALLEL_HOME": str(self.folder),
            "PARALLEL_SHELL": "sh",
        }
        result = self.shell(f'PATH="$PWD/bin:$PATH"; cd game\n{recipe}', **variables)
        self.assertEqual(result.stderr.count(f"project: {self.folder}/machines/"), 4, result.stderr)
        sweep = ("sweep", "matchup", "--seeds", 50, "--vary", "brute.body.health=100,150")
        merged = without_shards(result.stdout)
        self.assertTrue(merged.endswith(self.spar(*sweep, cwd=self.folder / "game").stdout))
        self.assertFalse(merged.endswith(self.spar(*sweep).stdout))
