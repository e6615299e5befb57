"""What an output may replace, and what a command that fails or is interrupted leaves behind."""

import os
import re
import signal
import subprocess

from harness import COIN, PATIENCE, ROOT, SPAR, Case, environment, not_on_windows, scenario

ROBOT = 'local robot = spar.robot { name = "r" }'
FIGHT = scenario(
    """assert(not world.params.broken, "broken")
    world:spawn(robot, { x = 0, y = 0, team = "red" }) world:step(3) world:finish("red")""",
    before=ROBOT,
    fields="params = { broken = false },",
)
COMMANDS = {
    "spar": "run s.lua --record",
    "jsonl": "run s.lua --events",
    "png": "run s.lua --screenshot",
    "json": "export s.lua --out",
    "xml": "test s_test.lua --junit",
    "html": "sweep s.lua --seeds 1 --html",
    "gif": "replay f.spar --size 120x120 --gif",
    "csv": "sweep s.lua --seeds 1 --overwrite --out",
}


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.write("s.lua", FIGHT)
        self.write("s_test.lua", 'require("spar").test { name = "t", script = function() end }')

    def read(self, name):
        return (self.folder / name).read_bytes()

    def assert_spares(self, name, command, *more, status=2):
        before = self.read(name)
        result = self.spar(*command.split(), name, *more, status=status, SDL_VIDEODRIVER="dummy")
        self.assertEqual(self.read(name), before)
        return result.stderr

    def test_a_sweep_with_a_misspelt_setting_keeps_the_old_results(self):
        sweep = "sweep s.lua --seeds 2 --overwrite --out"
        self.spar(*sweep.split(), "r.csv", "--seed", "7")
        self.assertIn("has matched nothing", self.assert_spares("r.csv", sweep, "--set", "trol.body.health=3"))
        self.spar(*sweep.split(), "r.csv", "--set", "troll.body.health=3")  # real, though not in this fight
        self.assertEqual([line[:2] for line in self.read("r.csv").splitlines()[1:]], [b"1,", b"2,"])

    def make_all(self):
        self.spar("run", "s.lua", "--record", "f.spar")
        for ending, command in COMMANDS.items():
            self.spar(*command.split(), self.write(f"own.{ending}", "").name)

    def test_each_replaces_an_empty_file_and_its_own_kind_but_no_other(self):
        self.make_all()
        for (ending, command), other in zip(COMMANDS.items(), [*COMMANDS][-1:] + [*COMMANDS], strict=False):
            with self.subTest(command):
                self.spar(*command.split(), f"own.{ending}")
                self.assertRegex(
                    self.assert_spares(f"own.{other}", command), "would replace a file that is no .*name another file"
                )

    def test_what_a_person_has_made_is_spared_whatever_its_name(self):
        self.make_all()
        subprocess.run(["convert", "-size", "1280x720", "xc:red", self.folder / "mine.png"], check=True)
        subprocess.run(["convert", "-size", "9x9", "xc:red", self.folder / "mine.gif"], check=True)
        self.write("mine.spar", "spar recordings to keep\n")
        self.write("mine.jsonl", '{"tick":1,"note":"mine"}\n')
        self.write("mine.json", '{\n  "format": "mine",\n  "layers": []\n}\n')
        self.write("mine.xml", '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites tests="1"/>\n')
        self.write("mine.html", '<!doctype html>\n<html lang="en"><title>spar report</title>')
        for ending in COMMANDS.keys() - {"csv"}:
            self.assertIn("would replace", self.assert_spares(f"mine.{ending}", COMMANDS[ending]))
        for name, content in {"ogre.lua": "return 1", "cave.txt": "###\n#.#\n###\n", "yard.TMX": "<map"}.items():
            self.write(name, content)
            self.assertIn("would replace", self.assert_spares(name, COMMANDS["csv"]))
        self.assertIn("would replace", self.assert_spares("cave.txt", COMMANDS["jsonl"]))
        self.spar(*COMMANDS["csv"].split(), self.write("notes.txt", "a shopping list\n").name)
        self.assertIn("another of the", self.spar("run", "s.lua", "--events", "x", "--record", "./x", status=2).stderr)

    def test_an_edit_to_a_page_or_a_picture_is_spared_but_new_line_endings_are_no_edit(self):
        self.make_all()
        for ending in "html", "png", "gif":
            own = self.read(f"own.{ending}")
            for edited in own[:99] + b"edit" + own[103:], own + b"<p>A remark</p>":
                self.write(f"own.{ending}", edited)
                self.assertIn("has been edited", self.assert_spares(f"own.{ending}", COMMANDS[ending]))
            self.write(f"own.{ending}", own)
        for ending in "html", "json", "xml", "jsonl":
            self.write(f"own.{ending}", self.read(f"own.{ending}").replace(b"\n", b"\r\n"))
            self.spar(*COMMANDS[ending].split(), f"own.{ending}")

    def test_the_outputs_of_the_last_release_are_replaced(self):
        self.spar(*COMMANDS["html"].split(), "own.html")
        self.write("old.html", re.sub(rb"<!-- spar wrote.*\n", b"", self.read("own.html")))
        for name in "fight.spar", "export.json", "sweep.csv":
            self.write(name, (ROOT / "tests/released/0.2" / name).read_bytes())
        for name in "old.html", "fight.spar", "export.json", "sweep.csv":
            self.spar(*COMMANDS[name.split(".")[1]].split(), name)

    def test_a_command_that_comes_to_nothing_leaves_the_old_output(self):
        self.make_all()
        for setting, status in ("params.broken=true", 1), ("r.body.helth=1", 1), ("nobody.body.health=1", 2):
            for ending in "spar", "jsonl", "png", "html":
                with self.subTest(setting + ending):
                    self.assert_spares(f"own.{ending}", COMMANDS[ending], "--set", setting, status=status)
        self.assert_spares("own.spar", "play s.lua --seconds 0.05 --record", "--set", "nobody.body.health=1")
        self.assert_spares("own.spar", "play s.lua --pause-when ( --record")
        broken, before = ("--set", "params.broken=true"), self.read("own.spar")
        play = self.start("play", "s.lua", "--record", "own.spar", *broken, SDL_VIDEODRIVER="dummy")
        play.until(lambda: "to reproduce" in play.err, "the fault")
        self.assertEqual(self.read("own.spar"), before)
        self.assertIn("own.csv is left as it was", self.assert_spares("own.csv", COMMANDS["csv"], *broken, status=1))
        self.assert_spares("own.xml", COMMANDS["xml"], "--filter", "none", status=1)

    def test_a_fight_that_fails_later_replaces_the_old_recording(self):
        self.spar("run", "s.lua", "--record", "f.spar")
        self.write("s.lua", scenario("world:step(9) error 'boom'"))
        self.spar("run", "s.lua", "--record", "f.spar", status=1)
        self.assertIn("all 9 ticks match", self.spar("replay", "f.spar", "--verify").stdout)

    @not_on_windows("it uses links, pipes and /dev")
    def test_links_pipes_and_devices_are_written_through(self):
        self.spar("run", "s.lua", "--events", "e.jsonl", "--screenshot", "/dev/null", "--record", "/dev/null")
        events = self.read("e.jsonl")
        (self.folder / "link").symlink_to(self.write("e.jsonl", ""))
        self.spar("run", "s.lua", "--events", "link")
        self.assertEqual((self.read("e.jsonl"), (self.folder / "link").is_symlink()), (events, True))
        self.assertIn("would replace", self.assert_spares("link", COMMANDS["png"]))
        self.shell("echo mine > log; spar run s.lua --events /dev/stdout >> log")
        self.assertTrue(self.read("log").startswith(b"mine\n" + events))
        os.mkfifo(self.folder / "pipe")
        self.shell("cat pipe > f.spar & spar run s.lua --record pipe; wait; spar replay f.spar --verify")

    @not_on_windows("it sends signals")
    def test_an_interruption_leaves_no_draft_and_keeps_what_was_recorded(self):
        self.spar("run", "s.lua", "--events", "e.jsonl")
        events = self.read("e.jsonl")
        self.write("s.lua", scenario("while true do world:step(99) print(world.tick) end", fields="seconds = 1e7,"))
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE:
            with subprocess.Popen(
                [SPAR, "run", "s.lua", "--events", "e.jsonl", "--record", "f.spar"],
                cwd=self.folder,
                env=environment(),
                stdout=subprocess.PIPE,
                preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL),
            ) as running:
                running.stdout.readline()
                self.assertEqual(len(list(self.folder.glob("*.tmp"))), 1)
                running.send_signal(number)
                self.assertEqual(running.wait(PATIENCE), -number)
            self.assertEqual((list(self.folder.glob("*.tmp")), self.read("e.jsonl")), ([], events))
            self.assertIn("cut off", self.spar("replay", "f.spar", "--verify").stderr)


class Retyped(Case):
    def sweep(self, name, *arguments):
        self.spar("sweep", *arguments, "--out", name)
        return (self.folder / name).read_text()

    def test_a_retyped_winner_or_value_gives_the_same_report_or_is_named(self):
        table = self.sweep("r.csv", "matchup", "--seeds", 4, "--vary", "params.red=brute,coward")
        expected = self.json("report", "r.csv")
        line = table[: table.index(",ok,blue,")].count("\n") + 1
        for old, new in (",ok,blue,", ",ok,Blue,"), (",ok,blue,", ',ok," BLUE ",'), ("2,brute,", "2,Brute,"):
            self.assertIn(old, table)
            self.assertEqual(self.json("report", self.write("r.csv", table.replace(old, new, 1))), expected)
        for old, new, status, message in (
            (",ok,blue,", ",ok,bleu,", 1, f"r.csv:{line}: the winner 'bleu' is no team that fought, and may be a slip"),
            (",ok,blue,", ",ok,green,", 0, f"r.csv:{line}: the winner 'green' is no team that fought"),
            ("\n2,brute,", "\n20,brute,", 1, "r.csv:3: the seed is '20', and the run's command has 2"),
        ):
            self.write("r.csv", table.replace(old, new, 1))
            self.assertIn(message, self.spar("report", "r.csv", status=status).stderr)

    def test_where_nothing_tells_the_right_spelling_both_places_are_named(self):
        head = "seed,who,status,winner,ticks\n1,ox,ok,red,5\n2,ox,ok,red,5\n"
        for row, message in {
            "3,ox,ok,Red,5\n": "r.csv:4: 'Red' in the column 'winner' is spelt 'red' at r.csv:2",
            "3,Ox,ok,red,5\n": "r.csv:4: 'Ox' in the column 'who' is spelt 'ox' at r.csv:2",
        }.items():
            self.write("r.csv", head + row)
            self.assertIn(message, self.spar("report", "r.csv", status=1).stderr)
        self.write("coin.lua", COIN)
        self.sweep("1.csv", "coin.lua", "--seeds", 4, "--shard", "1/2")
        self.write("2.csv", self.sweep("2.csv", "coin.lua", "--seeds", 4, "--shard", "2/2").replace("roll", "Roll"))
        self.assertIn(
            "2.csv:2: this run's column 'Roll' is spelt 'roll' in 1.csv",
            self.spar("report", "1.csv", "2.csv", status=1).stderr,
        )
