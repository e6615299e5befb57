import csv
import html.parser
import io
import json
import re
import statistics

from harness import COIN, HOSTILE, ROOT, Case, scenario, without_shards

SAMPLE = ROOT / "tests/released/0.1/sweep.csv"


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.open, self.tags, self.texts, self.links = [], set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        if tag not in ("meta", "br"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, f"</{tag}> at {self.getpos()}"

    def handle_data(self, data):
        self.texts.append(data)


def saved(rows, delimiter=",", change=lambda cell: cell, **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows([change(cell) for cell in row] for row in rows)
    return out.getvalue()


def with_decimal_comma(cell):
    return cell.replace(".", ",") if re.fullmatch(r"-?\d+\.\d+", cell) else cell


class Report(Case):
    def test_a_plain_table_gives_published_intervals(self):
        """81 of 263 is Newcombe's example. Student's t is 1.984 at 100 degrees of freedom."""
        winners = ["red"] * 81 + ["blue"] * 172 + [""] * 10
        lines = [f"{seed},ok,{winner},120,0,{seed if seed <= 100 else ''}" for seed, winner in enumerate(winners)]
        self.write("r.csv", "\n".join(["seed,status,winner,ticks,hash,m", *lines, "999,error,,,,"]))
        report = self.json("report", "r.csv")
        wins, mean = report["teams"]["red"]["wins"], report["metrics"]["m"]
        self.assertEqual((round(wins["low"], 4), round(wins["high"], 4)), (0.2553, 0.3662))
        self.assertEqual(report["teams"]["blue"]["losses"], wins)
        self.assertEqual((report["runs"], report["failed"], report["draws"]["value"]), (264, 1, 10 / 263))
        self.assertEqual((report["seconds"]["value"], mean["value"]), (2, 50))
        self.assertAlmostEqual(mean["high"] - 50, 1.984 * statistics.stdev(range(101)) / 101**0.5, delta=0.002)
        self.assertRegex(self.spar("report", "r.csv").stdout, r"red +30\.8% \(25\.5 to 36\.6\) +65\.4%")

    def test_missing_and_doubled_shards_are_named(self):
        self.write("coin.lua", COIN)
        for shard in range(1, 5):
            self.spar("sweep", "coin.lua", "--seeds", 14, "--shard", f"{shard}/4", "--out", f"{shard}.csv")
        whole = self.spar("report", "1.csv", "2.csv", "3.csv", "4.csv").stdout
        self.assertEqual(
            self.spar("report", "1.csv", "4.csv", status=1).stderr,
            "spar: shard 2/4 is missing\nspar: shard 3/4 is missing\n",
        )
        self.shell(
            "cp 2.csv copy.csv; head -n 2 3.csv > short.csv; cat ?.csv > joined.csv; sed '3,4d' joined.csv > gaps.csv"
        )
        doubled = self.spar("report", "1.csv", "2.csv", "3.csv", "4.csv", "copy.csv", status=1)
        self.assertIn("shard 2/4 is doubled: copy.csv:2 repeats 2.csv:2; 4 doubled runs", doubled.stderr)
        self.assertEqual(doubled.stdout, whole)
        self.assertEqual(
            self.json("report", "1.csv", "2.csv", "short.csv", "4.csv", status=1)["problems"],
            ["shard 3/4 is missing 2 of its 3 runs"],
        )
        self.assertEqual(self.spar("report", "joined.csv").stdout, without_shards(whole))
        self.assertIn("2 of 14 runs are missing: 5, 9\n", self.spar("report", "gaps.csv", status=1).stderr)

    def test_only_runs_of_one_experiment_are_merged(self):
        def sweep(name, *more):
            self.spar("sweep", "coin.lua", "--seeds", 4, "--out", name, *more)
            return name

        self.write("coin.lua", COIN)
        first = sweep("first.csv")
        self.assertEqual(self.json("report", first, sweep("more.csv", "--seed", 5))["runs"], 8)
        self.assertIn(
            "another scenario, --set",
            self.spar("report", first, sweep("set.csv", "--set", "params.p=1"), status=1).stderr,
        )
        self.assertIn(
            "varies params.p", self.spar("report", first, sweep("varied.csv", "--vary", "params.p=1"), status=1).stderr
        )
        half = sweep("half.csv", "--shard", "1/2")
        self.write("coin.lua", COIN + "-- edited")
        self.assertIn("other scripts", self.spar("report", half, sweep("rest.csv", "--shard", "2/2"), status=1).stderr)
        self.assertIn("read other scripts", self.spar("report", first, sweep("later.csv", "--seed", 5)).stderr)

    def test_it_reads_what_spreadsheets_save(self):
        rows = list(csv.reader(SAMPLE.read_text(encoding="utf-8").splitlines()))
        ticks = rows[0].index("ticks")
        expected = self.json("report", SAMPLE)
        self.assertEqual([each["values"]["params.gap"] for each in expected["combinations"]], [1.5, 1.5, 4, 4])
        european = saved(rows, ";", with_decimal_comma)
        for number, content in enumerate(
            (
                european.encode("utf-8-sig"),
                ("sep=;\r\nMy results;;\r\n;;\r\n" + european + ";;\r\nTotal;;12\r\n").encode(),
                saved(rows, "\t", with_decimal_comma).encode(),
                saved(rows, ",", with_decimal_comma, quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
                saved(row[::-1] for row in [rows[0], *rows[:0:-1]]).encode(),
                saved([*row, "a remark", "", ""] for row in rows).rstrip().encode(),
                saved(rows, change=lambda cell: {"1.5": "01-May", "4": "4.00", "ok": "OK"}.get(cell, cell)).encode(),
                saved([[*row, "spar:future" if row[ticks] == "ticks" else "7"] for row in rows]).encode(),
            )
        ):
            with self.subTest(number):
                self.assertEqual(self.json("report", self.write("saved.csv", content)), expected)

    def test_another_encoding_is_refused_at_its_line_with_what_to_do(self):
        table = "seed,status,winner,ticks\n1,ok,red,5\n2,ok,doré,5\n"
        self.assertIn("doré", self.spar("report", self.write("r.csv", table)).stdout)
        for content, line in (
            (table.encode("cp1252"), 3),
            (table.replace("\n", "\r\n").encode("cp1252"), 3),
            (table.replace("\n", "\r").encode("mac-roman"), 3),
            (table.replace(",5", ",500").rstrip().encode("cp1252"), 3),
            (table.encode("utf-16"), 1),
            (table.encode("utf-16-be"), 1),
        ):
            self.write("r.csv", content)
            self.assertEqual(
                self.spar("report", "r.csv", status=1).stderr,
                f'r.csv:{line}: this is not UTF-8 text; save it from the spreadsheet as "CSV UTF-8"\n',
            )

    def test_a_file_that_ends_within_a_character_loses_only_that_row(self):
        self.write("r.csv", "seed,status,winner,ticks\n1,ok,red,5\n2,ok,赤".encode()[:-1])
        result = self.spar("report", "r.csv", "--json")
        self.assertEqual(json.loads(result.stdout)["runs"], 1)
        self.assertIn("r.csv:3: passed over a last line that is cut short", result.stderr)

    def test_what_it_cannot_read_is_refused_with_line_and_cause(self):
        head = "seed,status,winner,ticks,hash,m\n1,ok,red,5,0,2\n"
        for content, message in {
            head + "2,ok,red,5,0,#DIV/0!\n": "r.csv:3: '#DIV/0!' in the column 'm' is not a number",
            head + '2,ok,red,5,0,"1,234"\n': "r.csv:3: '1,234' in the column 'm' could be a fraction or thousands",
            head
            + '2,ok,red,5,0,0.5\n3,ok,red,5,0,"0,5"\n': "r.csv:4: '0,5' in the column 'm' has another decimal mark",
            head + "2,ok,red,5,0,0,5\n": "r.csv:3: this row has 7 cells, and the header has 6",
            head + "2,ok,red\n": "r.csv:3: this row has 3 cells",
            head + "2,fine,red,5,0,1\n": "r.csv:3: the status is 'fine'",
            head + "2,ok,red,-5,0,1\n": "r.csv:3: '-5' in the column 'ticks' is not a whole number",
            "seed,status,winner,ticks,m,m\n": "r.csv:1: two columns are named 'm'",
            "seed,status,winner,ticks,spar:format\n1,ok,,1,2\n": "r.csv:2: this is format 2, from a later spar",
            "a,b\n1,2\n": "r.csv:1: these are not a sweep's results",
            "PK\x03\x04\x00\x00x": "r.csv:1: this is not UTF-8 text",
            "": "r.csv: the file is empty",
        }.items():
            self.write("r.csv", content)
            self.assertIn(message, self.spar("report", "r.csv", status=1).stderr)

    def test_a_scenario_without_winners_is_told_by_its_own_metrics(self):
        self.write(
            "s.lua", scenario('world:metric("fled", world.params.n * 10) world:metric("flat", 1) world:finish()')
        )
        printed = self.spar("sweep", "s.lua", "--seeds", 2, "--vary", "params.n=10,9").stdout
        self.assertIn("params.n  runs  fled\n9         2     90.00\n10        2     100.0\n", printed)

    def test_matchups_count_a_robot_on_either_side(self):
        script = """for _, team in ipairs { "left", "right" } do
          world:spawn(spar.robot { name = world.params[team] }, { x = #team, y = 0, team = team })
        end
        local beats = { rock = "scissors", scissors = "paper", paper = "rock" }
        world:finish(beats[world.params.left] == world.params.right and "left" or "right")"""
        self.write("s.lua", scenario(script))
        sides = [word for side in ("left", "right") for word in ("--vary", f"params.{side}=rock,paper,scissors")]
        matchups = self.json("sweep", "s.lua", "--seeds", 2, *sides)["matchups"]
        self.assertEqual({each["runs"] for each in matchups}, {4})
        self.assertEqual(
            {(each["lineup"], each["against"]) for each in matchups if each["wins"]["value"] == 1},
            {("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")},
        )

    def test_the_page_stands_alone_and_keeps_text_as_text(self):
        script = """local word = world.params.word
        local wave = spar.action { name = "<b>wave" }
        local idle = spar.action { name = "<b>idle" }
        local robot = spar.robot { name = "<b>robot", actions = { combat = { wave, idle } } }
        world:spawn(robot, { x = 0, y = 0, team = word }):act(wave)
        world:spawn(spar.robot { name = "other" }, { x = 3, y = 0, team = "other" })
        assert(world.seed > 1, "<b>failure")
        world:metric(word, world.params.n * 10)
        world:finish(world.params.n > 1 and word or "other")"""
        self.write("s.lua", scenario(script))
        varied = ("--vary", f"params.word={HOSTILE},</svg><script>", "--vary", "params.n=1:3:1")
        self.spar("sweep", "s.lua", "--seeds", 3, *varied, "--out", "r.csv", status=1)
        self.spar("report", "r.csv", "--html", "a page.html")
        page = Page(self.folder / "a page.html")
        self.assertEqual((page.open, "script" in page.tags), ([], False))
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        wanted = {
            HOSTILE,
            "</svg><script>",
            "<b>wave",
            "<b>robot never chose <b>idle",
            "Heat maps",
            "Matchups",
            "30.00",
        }
        # Wilson's interval for 2 of 2 starts at 2 / (2 + 1.96²).
        tip = "1 at </svg><script>: 100.0% (34.2 to 100.0), and 1 run failed"
        self.assertLessEqual(wanted | {tip}, set(page.texts))
        self.assertTrue(any("<b>failure" in text for text in page.texts))
        self.assertIn("cannot write", self.spar("report", "r.csv", "--html", "missing/page.html", status=1).stderr)
        self.assertIn("would replace", self.spar("report", "r.csv", "--html", "./r.csv", status=2).stderr)
