import contextlib
import json
import os
import pathlib
import pty
import re
import resource
import signal
import subprocess

from harness import COIN, HOSTILE, ON_WINDOWS, PATIENCE, ROOT, SPAR, Case, not_on_windows, scenario, without_shards

DUELS = ("sweep", "matchup", "--seeds", 6, "--vary", "params.blue=trickster,coward", "--vary", "slam.hit.damage=20,30")

# Each run loads `late` after its first tick. Seed 6 prints more than a pipe holds.
HELD = scenario(
    """world:step(2)
    world:metric("late", require "late" + math.random())
    if world.seed == 8 then world:metric("a newcomer", 1) end
    if world.seed == 6 then print(("x"):rep(300000)) end"""
)


class Sweep(Case):
    def setUp(self):
        super().setUp()
        self.write("coin.lua", COIN)

    def bytes(self, name):
        return (self.folder / name).read_bytes()

    def test_results_are_the_same_for_any_jobs_and_shards_and_each_row_reproduces(self):
        alone = self.spar(*DUELS, "--jobs", 1, "--out", "1.csv")
        self.assertEqual(self.spar(*DUELS, "--jobs", 8, "--out", "8.csv").stdout, alone.stdout)
        self.assertEqual(self.bytes("1.csv"), self.bytes("8.csv"))
        rows = self.rows("1.csv")
        self.assertEqual(
            list(rows[0])[:8],
            ["seed", "params.blue", "slam.hit.damage", "status", "winner", "ticks", "hash", "blue.damage"],
        )
        self.assertEqual([row["seed"] for row in rows], list("123456") * 4)
        self.assertEqual([row["slam.hit.damage"] for row in rows[::6]], ["20", "30", "20", "30"])
        for shard in range(1, 5):
            self.spar(*DUELS, "--shard", f"{shard}/4", "--out", f"part {shard}.csv")
            self.assertEqual(self.rows(f"part {shard}.csv"), rows[shard - 1 :: 4])
        merged = self.spar("report", *(f"part {shard}.csv" for shard in (3, 1, 4, 2))).stdout
        self.assertEqual(without_shards(merged), alone.stdout)
        for row in rows[::5]:
            run = json.loads(self.shell(row["command"] + " --json").stdout)
            self.assertEqual(
                (run["hash"], run["winner"] or "", run["ticks"]), (row["hash"], row["winner"], int(row["ticks"]))
            )
            self.assertEqual(run["metrics"], {name: float(row[name]) for name in run["metrics"]})
            self.assertEqual(run["behaviour"]["actions"]["brute"]["slam"], int(row["spar:action:brute:slam"]))

    def test_what_is_derived_ahead_follows_each_value(self):
        before = """local cut = spar.action { name = "cut", startup = 1 }
            local twice = spar.derived(function(action) return 2 * action.startup end, "action")"""
        self.write("s.lua", scenario('math.random() world:metric("twice", twice[cut]) world:finish()', before))
        self.spar("sweep", "s.lua", "--vary", "cut.startup=0.5,2", "--seeds", 2, "--jobs", 1, "--out", "runs.csv")
        self.assertEqual([row["twice"] for row in self.rows("runs.csv")], ["1", "1", "4", "4"])

    def test_ranges_have_no_rounding_errors(self):
        for written, values in {
            "-0.3:0.3:0.1": "-0.3 -0.2 -0.1 0 0.1 0.2 0.3",
            "1:0:0.4": "1 0.6 0.2",
            "1000000.1:1000000.3:0.1": "1000000.1 1000000.2 1000000.3",
            "2:2:1": "2",
        }.items():
            self.spar(
                "sweep", "coin.lua", "--seeds", 1, "--vary", "params.p=" + written, "--out", "r.csv", "--overwrite"
            )
            self.assertEqual([row["params.p"] for row in self.rows("r.csv")], values.split())

    def test_wrong_command_lines_are_refused(self):
        for arguments, message in {
            "--vary params.p=0:1": "FROM:TO:STEP",
            "--vary params.p=0:1:0,5": "decimal points",
            "--vary params.p=0:1:0": "never gets",
            "--vary params.p=0:1:1e-9": "too many values",
            "--vary params.p=1,,2": "empty value",
            "--vary params.p=1,1.0": "twice",
            "--vary p=1": "NAME.field",
            "--vary params.p=1 --vary params.p=2": "twice",
            "--vary params.p=1 --set params.p=2": "both",
            "--vary params.q=1,2 --seeds 1": "--vary params.q has matched nothing",
            "--vary params.p=1:99:1 --seeds 10000000": "the limit",
            "--shard 0/4 --out r.csv": "I from 1",
            "--shard 5/4 --out r.csv": "I from 1",
            "--shard 1/4": "need --out",
            "--seeds 0": "whole number",
            "--out r.csv --html r.csv": "would replace",
        }.items():
            self.assertIn(message, self.spar("sweep", "coin.lua", *arguments.split(), status=2).stderr)

    def test_a_failed_run_is_a_row_and_the_others_are_unchanged(self):
        script = 'world:step(2) assert(world.seed ~= %d, "unlucky") world:metric("roll", math.random())'
        self.write("s.lua", scenario(script % 0))
        self.spar("sweep", "s.lua", "--seeds", 5, "--out", "good.csv")
        self.write("s.lua", scenario(script % 3))
        for _ in range(2):
            self.assertIn(
                "s.lua:4: unlucky", self.spar("sweep", "s.lua", "--seeds", 5, "--out", "bad.csv", status=1).stderr
            )
        good, bad = self.rows("good.csv"), self.rows("bad.csv")
        failed = bad.pop(2)
        del good[2]
        self.assertEqual([(row["hash"], row["roll"]) for row in bad], [(row["hash"], row["roll"]) for row in good])
        self.assertEqual((failed["status"], failed["error"]), ("error", "s.lua:4: unlucky (at tick 2)"))
        self.assertIn("unlucky", self.shell(failed["command"], status=1).stderr)

    def test_a_misspelt_value_gives_no_report_and_only_errors_are_replaced_unasked(self):
        fight = ("sweep", "matchup", "--seeds", 1, "--seconds", 1, "--out", "r.csv")
        self.assertIn("'health'? (from --vary)", self.spar(*fight, "--vary", "brute.body.helth=1,2", status=1).stderr)
        result = self.spar(*fight, "--vary", "brute.health=1,2", "--html", "r.html", status=2)
        self.assertRegex(result.stderr, "did you mean 'body.health'.*\n.*add --overwrite")
        self.assertEqual((result.stdout, len(self.rows("r.csv"))), ("", 2))
        self.assertFalse((self.folder / "r.html").exists())
        self.spar(*fight, "--vary", "brute.body.health=1,2", status=1)

    def test_the_interval_of_a_duration_stops_at_zero(self):
        self.write("s.lua", scenario("world:step(world.seed ^ 8) world:finish()"))
        self.assertEqual(self.json("sweep", "s.lua", "--seeds", 2)["seconds"]["low"], 0)

    def test_a_refused_value_spoils_only_its_rows_but_a_broken_script_writes_nothing(self):
        self.write("s.lua", scenario("", before='spar.robot { name = "r" }'))
        self.spar(
            "sweep", "s.lua", "--seeds", 1, "--vary", "r.personality.lucidity=-1,0.5,2", "--out", "r.csv", status=1
        )
        self.assertEqual([row["status"] for row in self.rows("r.csv")], ["error", "ok", "error"])
        kept = self.bytes("r.csv")
        self.write("s.lua", "return return")
        self.assertIn("s.lua:1:", self.spar("sweep", "s.lua", "--out", "r.csv", "--overwrite", status=1).stderr)
        self.assertEqual(self.bytes("r.csv"), kept)

    @contextlib.contextmanager
    def held_sweep(self, seeds=10):
        """Stands still after five rows, for as long as nobody reads what the sixth run prints."""
        self.write("s.lua", HELD)
        self.write("late.lua", "return 1")
        self.arguments = ["sweep", "s.lua", "--seeds", str(seeds), "--out", "r.csv"]
        with subprocess.Popen(
            [SPAR, *self.arguments, "--jobs", "1"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                process.stdout.read(1)
                self.assertEqual(len(self.rows("r.csv")), 5)
                yield process
            finally:
                process.kill()

    def expect_to_resume(self):
        self.assertIn("resuming r.csv", self.spar(*self.arguments).stderr)
        self.spar(*self.arguments, "--out", "whole.csv", "--overwrite")
        self.assertEqual(self.bytes("r.csv"), self.bytes("whole.csv"))

    def test_it_resumes_after_a_kill_even_halfway_through_a_row(self):
        with self.held_sweep():
            self.assertIn("another sweep is writing", self.spar(*self.arguments, status=1).stderr)
        self.write("r.csv", self.bytes("r.csv")[:-30])
        self.write("unrelated.lua", "return 2")
        self.expect_to_resume()
        self.assertEqual([row["a newcomer"] for row in self.rows("r.csv")], [""] * 7 + ["1", "", ""])
        self.expect_to_resume()

    def test_it_resumes_after_ctrl_c(self):
        with self.held_sweep() as process:
            os.killpg(process.pid, signal.SIGINT)
            status = process.wait(PATIENCE)
            self.assertTrue(ON_WINDOWS or status == -signal.SIGINT, status)
            self.assertIn(b"the same command resumes", process.stderr.read())
        self.expect_to_resume()

    @not_on_windows("workers are threads")
    def test_a_crash_is_a_row_and_is_tried_again(self):
        # More results than a pipe holds, so the worker cannot have finished.
        with self.held_sweep(seeds=250) as process:
            worker = pathlib.Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
            os.kill(int(worker), signal.SIGKILL)
            process.communicate(timeout=PATIENCE)
            self.assertEqual(process.returncode, 1)
        (crashed,) = [row for row in self.rows("r.csv") if row["status"] == "error"]
        self.assertIn("crashed", crashed["error"])
        self.assertTrue(crashed["command"].endswith("--seed " + crashed["seed"]))
        self.expect_to_resume()

    def test_it_does_not_resume_once_a_script_has_changed(self):
        with self.held_sweep():
            pass
        kept = self.bytes("r.csv")
        for name, text in (("late.lua", "return 2"), ("s.lua", HELD + "-- edited")):
            original = self.bytes(name)
            self.write(name, text)
            self.assertIn("the scripts have changed", self.spar(*self.arguments, status=1).stderr)
            self.assertEqual(self.bytes("r.csv"), kept)
            self.write(name, original)
        self.write("r.csv", kept.replace(self.rows("r.csv")[0]["hash"].encode(), b"0" * 16))
        self.assertIn("spar itself has changed", self.spar(*self.arguments, status=1).stderr)

    def test_it_never_overwrites_other_results_unasked(self):
        base = ("sweep", "coin.lua", "--seeds", 4, "--out", "r.csv")
        self.spar(*base)
        ours = self.bytes("r.csv")
        for content, more, message in (
            (ours, ("--seeds", 5), "another sweep"),
            (ours, ("--seed", 2), "another sweep"),
            (ours, ("--set", "params.p=1"), "another sweep"),
            (ours, ("--seconds", 9), "another sweep"),
            (ours, ("--vary", "params.p=1"), "another sweep"),
            (ours, ("--shard", "2/2"), "another shard"),
            (ours.replace(b",", b";"), (), "saved by another program"),
            (ours + b"my own remark\n", (), "saved by another program"),
            (b"a shopping list\n", (), "no sweep to resume"),
        ):
            self.write("r.csv", content)
            self.assertIn(message, self.spar(*base, *more, status=1).stderr)
            self.assertEqual(self.bytes("r.csv"), content)
        self.spar(*base, "--overwrite")
        self.assertEqual(self.bytes("r.csv"), ours)

    @not_on_windows("it fills the disk with a quota on file size")
    def test_a_full_disk_is_reported_and_leaves_whole_rows(self):
        self.arguments = ["sweep", "coin.lua", "--seeds", "30", "--out", "r.csv"]
        result = subprocess.run(
            [SPAR, *self.arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
        self.assertEqual(
            (result.returncode, result.stderr.splitlines()[1:]), (1, ["r.csv: cannot write: File too large"])
        )
        self.assertTrue(self.bytes("r.csv").endswith(b",1\n"))
        self.expect_to_resume()
        for path in ("/dev/full", "missing/r.csv", "."):
            self.assertIn(
                path + ": cannot write", self.spar("sweep", "coin.lua", "--seeds", 1, "--out", path, status=1).stderr
            )

    @not_on_windows("it uses /dev/stdout")
    def test_the_table_can_go_down_a_pipe(self):
        piped = self.spar("sweep", "coin.lua", "--seeds", 3, "--out", "/dev/stdout").stdout
        self.spar("sweep", "coin.lua", "--seeds", 3, "--out", "r.csv")
        self.assertEqual(piped.encode(), self.bytes("r.csv"))

    def test_text_stays_text(self):
        script = """local word = world.params.word
        for _, name in ipairs { word, "status", "params.word", "spar:run", "two\\nlines", "\\255" } do
          world:metric(name, -1)
        end
        world:finish(word)"""
        self.write("a b.lua", scenario(script))
        command = (
            "sweep",
            "a b.lua",
            "--seeds",
            1,
            "--vary",
            f"params.word={HOSTILE},'@x,$(touch y)",
            "--out",
            "r.csv",
        )
        report = self.json(*command)
        self.assertEqual(self.json(*command), report)
        self.assertEqual(self.json("report", "r.csv"), report)
        self.assertEqual(set(report["teams"]), {HOSTILE, "'@x", "$(touch y)"})
        self.assertLessEqual({HOSTILE, "status", "params.word", "spar:run", "two\nlines"}, set(report["metrics"]))
        rows = self.rows("r.csv")
        self.assertEqual([row["winner"] for row in rows], ["'" + HOSTILE, "''@x", "$(touch y)"])
        self.assertEqual((rows[0]["status"], rows[0]["metric:status"]), ("ok", "-1"))
        self.assertEqual(
            [cell for row in rows for cell in [*row, *row.values()] if cell.startswith(("=", "@", "+"))], []
        )
        winners = [json.loads(self.shell(row["command"] + " --json").stdout)["winner"] for row in rows]
        self.assertEqual(winners, [HOSTILE, "'@x", "$(touch y)"])

    @not_on_windows("wine redraws what a terminal is sent")
    def test_only_a_terminal_gets_a_progress_bar(self):
        self.assertRegex(self.spar("sweep", "coin.lua", "--seeds", 3).stderr, r"\Aproject: .*\n\Z")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run(
            [SPAR, "sweep", "coin.lua", "--seeds", "3"],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=theirs,
            check=True,
        )
        os.write(theirs, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(), r"\[#+\.+\] 1 of 3, \d+ s left.*\r\x1b\[Kend$")

    def test_the_manuals_recipe_for_gnu_parallel(self):
        recipe = re.search(r"(?s)```sh\n(parallel .*?)```", (ROOT / "docs/reference/lab.md").read_text())[1]
        printed = self.shell(recipe, PARALLEL_HOME=str(self.folder), PARALLEL_SHELL="sh").stdout
        whole = self.spar(
            "sweep", "matchup", "--seeds", 50, "--vary", "brute.body.health=100,150", "--html", "whole.html"
        )
        self.assertTrue(without_shards(printed).endswith(whole.stdout))
        merged, alone = (self.bytes(name).split(b"<!-- spar wrote")[0] for name in ("report.html", "whole.html"))
        self.assertEqual(merged.replace(b"<dt>shards</dt><dd>1/4, 2/4, 3/4, 4/4</dd>", b""), alone)
