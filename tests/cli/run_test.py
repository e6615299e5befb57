import collections
import json
import shlex
import struct

from harness import ON_WINDOWS, ROOT, Case, not_on_windows, scenario

DUMMY = 'local dummy = spar.robot { name = "dummy" }'
PAIR = 'local red, blue = world:spawn(dummy, { team = "red" }), world:spawn(dummy, { x = 1, team = "blue" }) '


class Endings(Case):
    def ending(self, script, *arguments):
        self.write("s.lua", scenario(script, DUMMY, "seconds = 2,"))
        summary = self.summary("s.lua", *arguments)
        return summary["ticks"], summary["winner"]

    def test_a_run_ends_at_its_seconds_or_at_those_given(self):
        self.assertEqual(self.ending(PAIR), (120, None))
        self.assertEqual(self.ending(PAIR, "--seconds", "3.5"), (210, None))

    def test_a_run_ends_when_one_team_is_left_and_the_script_has_returned(self):
        self.assertEqual(self.ending(PAIR + "world:step(5) blue:kill()"), (5, "red"))
        self.assertEqual(self.ending(PAIR + "blue:kill() world:wait(1)"), (60, "red"))
        self.assertEqual(self.ending(PAIR + "blue:kill() red:kill()"), (0, None))
        self.assertEqual(self.ending('world:spawn(dummy, { team = "red" })'), (120, None))

    def test_finish_names_the_winner(self):
        self.assertEqual(self.ending(PAIR + 'world:step(7) world:finish("blue") world:wait(9)'), (7, "blue"))

    def test_a_script_that_waits_to_the_end_has_the_last_word(self):
        self.write("s.lua", scenario('world:wait(2) world:metric("late", 0.1)', fields="seconds = 2,"))
        self.assertEqual(self.summary("s.lua")["metrics"], {"late": 0.1})


class Output(Case):
    def test_json_is_one_object_and_print_moves_to_standard_error(self):
        self.write("s.lua", scenario(r'print("hi", 1) world:spawn(dummy, { team = "a\"\n\255" })', DUMMY))
        self.assertTrue(self.spar("run", "s.lua").stdout.startswith("hi\t1\n"))
        result = self.spar("run", "s.lua", "--json", "--seed", "9")
        summary = json.loads(result.stdout)
        self.assertEqual(result.stderr, "hi\t1\n")
        self.assertEqual((summary["scenario"], summary["seed"], summary["alive"]), ("trial", 9, {'a"\n\ufffd': 1}))

    def explained(self, script):
        """The decisions in the events file, after a script that has an `agent`."""
        self.write("s.lua", scenario('local agent = world:spawn(spar.robot { name = "r" })\n' + script))
        self.spar("run", "s.lua", "--seconds", 0.1, "--events", "e.jsonl")
        return [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()[1:]]

    def test_a_decision_is_what_was_explained_at_that_moment(self):
        first, second = self.explained(
            """local heard, Point = {}, { __index = { double = function(point) return 2 * point.x end } }
            world:on("decision", function(event) heard[#heard + 1] = event end)
            local plan = { goal = { name = "left" }, at = setmetatable({ x = 1 }, Point), mixed = { 7, rest = 8 } }
            agent:explain(plan)
            plan.goal.name, plan.at.x, agent.personality.cunning = "right", 2, 0.75
            agent:explain(plan)
            world:step()
            assert(heard[1].goal.name == "left" and heard[1].at:double() == 2 and plan.kind == nil)"""
        )
        for decision, expected in ((first, ("left", 1, 0.5)), (second, ("right", 2, 0.75))):
            self.assertEqual(
                (decision["goal"]["name"], decision["at"]["x"], decision["personality"]["cunning"]), expected
            )
        self.assertEqual(first["mixed"], {"1": 7, "rest": 8})

    def test_what_a_decision_cannot_hold_says_so(self):
        deep, deeper, knotted, mesh = self.explained(
            """for _, levels in ipairs { 100, 101 } do
              local tree = "leaf"
              for _ = 1, levels do tree = { tree } end
              agent:explain { tree = tree }
            end
            local knot, shared = {}, { 1 }
            knot.knot = knot
            agent:explain { knot = knot, a = shared, b = shared }
            local nodes = {}
            for i = 1, 20 do nodes[i] = { neighbours = nodes } end
            for i = 1, 20 do nodes[i] = { table.unpack(nodes) } end
            agent:explain { nodes = nodes }"""
        )
        self.assertEqual(json.dumps(deep["tree"]), "[" * 100 + '"leaf"' + "]" * 100)
        self.assertIn("left out: nested more than 100 levels deep", json.dumps(deeper["tree"]))
        self.assertEqual(knotted["knot"], {"knot": "(left out: a table within itself)"})
        self.assertEqual((knotted["a"], knotted["b"]), ([1], [1]))
        self.assertIn("left out: more than 10000 tables", json.dumps(mesh["nodes"]))

    def test_events_add_up_to_the_metrics_and_change_no_hash(self):
        fight = "demo", "--set", "turn aside.guard.parry=0.3"  # A parry is rare otherwise.
        summary = self.summary(*fight, "--events", "events.jsonl")
        events = [json.loads(line) for line in (self.folder / "events.jsonl").read_text().splitlines()]
        teams = {event["agent"]: event["team"] for event in events if event["kind"] == "spawn"}
        totals = collections.Counter()
        for event in events:
            if event["kind"] in ("hit", "dodge"):
                totals[f"{teams[event['agent']]}.{event['kind']}s"] += 1
                totals[f"{teams[event['agent']]}.damage"] += event.get("damage", 0)
            elif event["kind"] == "block":
                totals[f"{teams[event['source']]}.damage"] += event["damage"]
        self.assertEqual(len(totals), 6)
        for name, total in totals.items():
            self.assertAlmostEqual(total, summary["metrics"][name], msg=name)
        kinds = set("spawn action cancel danger hit block parry dodge stagger death decision state overlay".split())
        self.assertEqual({event["kind"] for event in events}, kinds | {"action_phase"})
        self.assertEqual((events[0]["x"], events[0]["y"]), (3.5, 3.5))
        self.assertEqual(summary["hash"], self.summary(*fight)["hash"])

    def test_a_screenshot_needs_no_display_and_no_font(self):
        for font in ("", "missing.ttf"):
            result = self.spar("run", "demo", "--seconds", "5", "--screenshot", "a.png", SPAR_FONT=font)
            picture = (self.folder / "a.png").read_bytes()
            self.assertEqual((picture[1:4], struct.unpack(">II", picture[16:24])), (b"PNG", (1280, 720)))
            self.assertEqual("no usable font" in result.stderr, bool(font))

    def test_a_file_that_cannot_be_written_is_reported(self):
        for option in ("--events", "--screenshot"):
            for path in ("no/such/folder", "/dev/full"):
                result = self.spar("run", "demo", "--seconds", "5", option, path, status=1)
                self.assertIn(f"{path}: cannot write", result.stderr)

    def test_a_fault_in_a_fight_gives_tick_agent_and_a_command_that_reproduces_it(self):
        brain = 'think = function(agent, world) if world.tick >= 70 then error("dice " .. math.random()) end end'
        robot = f'local bot = spar.robot {{ name = "bot", brain = spar.brain {{ name = "b", interval = 0, {brain} }} }}'
        self.write("it's.lua", scenario("world:spawn(bot)", robot, "seconds = 1,"))
        first = self.spar("run", "it's.lua", "--seed", "5", "--seconds", "2", "--set", "bot.body.mass=3", status=1)
        self.assertRegex(first.stderr, r"(?s)^it's.lua:2: dice .*at tick 70, agent bot #1")
        command = shlex.split(first.stderr.split("to reproduce: ")[1])
        self.assertEqual(self.spar(*command[1:], status=1).stderr, first.stderr)


class Settings(Case):
    def printed(self, expression, *settings, before="", status=0):
        self.write("s.lua", scenario(f"print({expression})", before, "params = { n = 1 }, seconds = 0,"))
        result = self.spar("run", "s.lua", *(f"--set={setting}" for setting in settings), status=status)
        return result.stderr if status else result.stdout.splitlines()[0]

    def test_values_are_numbers_booleans_or_strings(self):
        for text, shown in (("2.5", "number\t2.5"), ("false", "boolean\tfalse"), ("a=b", "string\ta=b")):
            self.assertEqual(self.printed("type(world.params.n), world.params.n", f"params.n={text}"), shown)
        self.assertEqual(self.printed("world.params.extra", "params.extra=3"), "3")

    def test_a_derived_definition_inherits_a_setting(self):
        giant = 'local giant = spar.robot { name = "giant", base = require "robots.brute" }'
        fields = "giant.personality.cunning, giant.anchors.gaps[2], giant.actions.combat[1].hit.damage"
        settings = ("brute.personality.cunning=0.25", "giant.anchors.gaps.2=3", "slam.hit.damage=7")
        self.assertEqual(self.printed(fields, *settings, before=giant), "0.25\t3\t7")

    def test_a_path_that_fits_two_definitions_offers_their_modules(self):
        self.write("lua/robots/brute.lua", 'return require("spar").robot { name = "brute" }')
        twin = 'local a, b = require "robots.brute", spar.robot { name = "brute" }'
        message = self.printed("1", "brute.body.mass=9", before=twin, status=2)
        self.assertIn("robots.brute:brute.body.mass or s:brute.body.mass", message)
        self.assertEqual(
            self.printed("a.body.mass, b.body.mass", "robots.brute:brute.body.mass=9", before=twin), "9\t80"
        )

    def test_a_setting_that_matches_nothing_or_is_out_of_range_is_an_error(self):
        brute = 'require "robots.brute"'
        for setting, status, advice in (
            ("brtue.body.mass=1", 2, "did you mean 'brute'?"),
            ("brute.cunning=1", 2, "did you mean 'personality.cunning'?"),
            ("params.m=1", 2, "did you mean 'n'?"),
            ("brute.personality.cuning=1", 1, "did you mean 'cunning'? (from --set)"),
            ("brute.personality.lucidity=2", 1, "from 0 to 1, not 2 (from --set)"),
        ):
            self.assertIn(advice, self.printed("1", setting, before=brute, status=status))


class Files(Case):
    def test_modules_are_sought_beside_the_scenario_then_in_the_root_then_in_spar(self):
        self.write("lua/levels/s.lua", scenario('print(require "a", require "b", require("robots.brute").name)'))
        for name, place in (("lua/levels/a", "beside"), ("lua/a", "root"), ("lua/b/init", "root")):
            self.write(f"{name}.lua", f'return "{place}"')
        result = self.spar("run", self.folder / "lua/levels/s.lua", cwd=ROOT.anchor)
        self.assertTrue(result.stdout.startswith("beside\troot\tbrute\n"))

    def test_a_project_overrides_the_formula_and_the_map_of_a_shipped_scenario(self):
        self.assertGreater(self.summary("demo")["metrics"]["red.hits"], 0)
        self.write("lua/spar/formula.lua", "return { weight = function() return 0 end }")
        deep = self.write("deep/er/file", "").parent
        self.assertEqual(self.summary("demo", cwd=deep)["metrics"]["red.hits"], 0)
        self.write("maps/arena.txt", "RRR\n.?.\nBBB")
        self.assertIn("maps/arena.txt:2: column 2", self.spar("run", "demo", status=1).stderr)

    def test_what_is_not_there_is_named(self):
        self.assertIn("did you mean 'demo'?", self.spar("run", "deom", status=1).stderr)
        self.assertIn("gone.lua: no such file", self.spar("run", "gone.lua", status=1).stderr)


class CommandLine(Case):
    def test_a_wrong_command_line_exits_with_2_and_says_why(self):
        for line, advice in (
            *([] if ON_WINDOWS else [("", "spar run")]),
            ("rnu", "did you mean 'run'?"),
            ("run", "needs SCENARIO"),
            ("run a b", "'b' is one too many"),
            ("run demo --sed 1", "did you mean --seed?"),
            ("run demo --seed", "needs a value"),
            ("run demo --seed 1.5", "whole number"),
            ("run demo --seconds nan", "takes a number"),
            ("run demo --seconds -1", "takes a number"),
            ("run demo --json=1", "takes no value"),
            ("run demo --set 'a.b=1'", "use double quotes"),
            ("run demo --set cunning=1", "NAME.field=VALUE"),
            ("test --jobs 0", "whole number from 1"),
        ):
            self.assertIn(advice, self.spar(*line.split(), status=2).stderr)

    def test_help_and_version_are_commands_too(self):
        self.assertEqual(self.spar("help", "sweep").stdout, self.spar("sweep", "--help").stdout)
        self.assertEqual(self.spar("version").stdout, self.spar("--version").stdout)
        self.assertIn("did you mean 'sweep'", self.spar("help", "swep", status=2).stderr)

    @not_on_windows("there is always a display")
    def test_play_says_when_there_is_no_display(self):
        self.assertIn("no display", self.spar("play", status=1).stderr)
