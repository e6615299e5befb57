"""The lab's verdicts hold for anyone's game, and say what they rest on. Every fight here has a known outcome."""

import html
import json
import re

from harness import COIN, HOSTILE, ROOT, Case, scenario

HELPERS = """local function robot(name, body) return spar.robot { name = name, body = body } end \
local function blow(name, damage, affects) \
return spar.action { name = name, hit = { damage = damage, reach = 3, arc = 360, affects = affects } } end"""

# The champion loses to the rat on one seed in four, and to the ogre on two of the other three.
WAVES = scenario(
    """local champion = world:spawn(robot "champion", { team = "us" })
    for wave, name in ipairs { "rat", "ogre" } do
      world:step(2)
      local enemy = world:spawn(robot(name), { x = 2, team = "them" })
      world:step(2)
      if world.seed % 4 <= 2 * wave - 2 then return champion:kill() end
      enemy:kill()
    end""",
    HELPERS,
)

# The escort is spawned first, and so is the winner whenever it lives.
ALLIES = scenario(
    """world:set_relation("crew", "crews", "ally")
    for _, team in ipairs { "crew", "crews", "raiders" } do world:set_relation("folk", team, "neutral") end
    local escort = world:spawn(robot "escort", { team = "crews" })
    local diver = world:spawn(robot "diver", { x = 2, team = "crew" })
    local raider = world:spawn(robot "raider", { x = 20, team = "raiders" })
    world:spawn(robot "farmer", { x = 40, team = "folk" })
    escort:act(blow("grenade", 7, "all"))
    world:step(3)
    if (world.seed * 0.618034) % 1 < world.params.p then return raider:kill() end
    escort:kill() diver:kill()""",
    HELPERS,
    "params = { p = 0.5 },",
)


def matchups(report):
    return {(each["lineup"], each["against"]): (each["runs"], each["wins"]["value"]) for each in report["matchups"]}


def tolls(entries):
    return {(each["robot"], each.get("action")): (each["damage"]["value"], each["kills"]["value"]) for each in entries}


class Verdicts(Case):
    def sweep(self, source, *options, status=0):
        """Its report, which the saved file must give too."""
        self.write("s.lua", source)
        report = self.json("sweep", "s.lua", *options, "--out", "r.csv", "--overwrite", status=status)
        self.assertEqual(self.json("report", "r.csv"), report)
        return report

    def text_and_page(self, *files, status=0):
        text = self.spar("report", *(files or ["r.csv"]), "--html", "r.html", status=status).stdout
        self.page = (self.folder / "r.html").read_text(encoding="utf-8")
        return text, html.unescape(re.sub(r"<[^>]*>", " ", self.page))


class Matchups(Verdicts):
    def test_each_wave_is_a_matchup_of_its_own(self):
        self.assertEqual(
            matchups(self.sweep(WAVES, "--seeds", 12)),
            {
                ("champion", "rat"): (12, 3 / 4),
                ("rat", "champion"): (12, 1 / 4),
                ("champion", "ogre"): (9, 1 / 3),
                ("ogre", "champion"): (9, 2 / 3),
            },
        )

    def test_those_who_join_a_round_do_not_sort_its_runs_by_their_outcome(self):
        script = """local knight = world:spawn(robot "knight", { team = "a" })
        local witch = world:spawn(robot "witch", { x = 2, team = "b" })
        world:step(2)
        if world.seed % 4 == 0 then return witch:kill() end
        world:spawn(robot(world.seed % 4 == 1 and "bat" or "imp"), { x = 4, team = "b" })
        world:step(2)
        if world.seed % 4 < 3 then knight:kill() end"""
        report = self.sweep(scenario(script, HELPERS, "seconds = 0.2,"), "--seeds", 8)
        self.assertEqual(
            matchups(report),
            {
                ("knight", "witch, joined by bat + imp"): (8, 1 / 4),
                ("witch, joined by bat + imp", "knight"): (8, 1 / 2),
            },
        )
        self.assertEqual(report["matchups"][0]["timeouts"]["value"], 1 / 4)

    def test_a_win_between_two_waves_is_said_to_be_unfinished(self):
        source = scenario(
            """world:spawn(robot "champion", { team = "us" })
            local rat = world:spawn(robot "rat", { x = 2, team = "them" })
            world:step(2)
            rat:kill()
            if world.seed % 4 == 0 then world:wait(99) end""",
            HELPERS,
        )
        (doubt,) = self.sweep(source, "--seeds", 12, "--seconds", 1)["basis"]["unjudged"]
        self.assertIn("whether 3 of the wins of us would have held", doubt)

    def test_a_melee_is_not_judged(self):
        script = """for x, name in ipairs { "a", "b", "c" } do world:spawn(robot(name), { x = x, team = name }) end
        world:finish "a" """
        report = self.sweep(scenario(script, HELPERS), "--seeds", 3)
        self.assertEqual(report["matchups"], [])
        self.assertEqual(report["basis"]["unjudged"], ["the matchups of the 3 rounds that had more than two sides"])

    def test_an_old_file_has_matchups_only_if_the_outcome_had_no_say_in_who_spawned(self):
        released = self.json("report", ROOT / "tests/released/0.2/sweep.csv")
        wins = released["teams"]["red"]["wins"]["value"]
        self.assertEqual(matchups(released)["keeper", "smuggler"], (10, wins))
        self.assertEqual((released["damage"], released["basis"]["seeds"]["count"]), ([], 5))
        self.assertIn("the damage by attack in 10 of the runs", released["basis"]["unjudged"][-1])
        head = "seed,status,winner,ticks,spar:agents:champion:us,spar:agents:rat:them,spar:agents:ogre:them\n"
        waves = self.json("report", self.write("old.csv", head + "1,ok,them,5,1,1,\n2,ok,us,9,1,1,1\n"))
        self.assertEqual(waves["matchups"], [])
        self.assertIn("does not say who began", waves["basis"]["unjudged"][-1])

    def test_a_cell_that_has_been_spoilt_is_refused_at_its_line(self):
        for column, cell in ("spar:rounds", "1 win=a"), ("spar:harm", "team:a:jab:ten:0:red"):
            self.write("r.csv", f"seed,status,winner,ticks,{column}\n1,ok,,5,{cell}\n")
            self.assertIn(f"r.csv:2: '{cell}' in the column '{column}'", self.spar("report", "r.csv", status=1).stderr)


class Allies(Verdicts):
    def test_an_allied_win_is_a_win_and_a_bystander_does_not_lose(self):
        report = self.sweep(ALLIES, "--seeds", 20)
        share = sum(seed * 0.618034 % 1 < 0.5 for seed in range(1, 21)) / 20
        self.assertEqual({row["winner"] for row in self.rows("r.csv")}, {"crews", "raiders"})
        self.assertEqual(
            {team: (each["wins"]["value"], each["losses"]["value"]) for team, each in report["teams"].items()},
            {"crew": (share, 1 - share), "crews": (share, 1 - share), "raiders": (1 - share, share), "folk": (0, 0)},
        )
        self.assertEqual(matchups(report)["diver + escort", "raider"], (20, share))
        for said in self.text_and_page():
            self.assertIn("crew also wins when an ally does", said)
        retyped = self.write("retyped.csv", (self.folder / "r.csv").read_text().replace(",ok,crews,", ",ok,Crews ,"))
        self.assertEqual(self.json("report", retyped)["teams"], report["teams"])
        self.assertIn("crews wins with crew after", self.spar("run", "s.lua", "--seed", 2).stdout)

    def test_compare_and_tune_count_it_too(self):
        self.write("s.lua", ALLIES)
        change = self.json("compare", "s.lua", "--seeds", 20, "--before", "params.p=0", "--after", "params.p=1")
        wins = change["measures"]["crew.wins"]
        self.assertEqual((wins["before"], wins["after"], wins["verdict"]), (0, 1, "higher"))
        tuned = self.json("tune", "s.lua", "--seeds", 300, "--vary", "params.p=0:1", "--target", "crew.wins=70%")
        self.assertAlmostEqual(tuned["values"]["params.p"], 0.7, delta=0.06)

    def test_damage_to_allies_is_reported_apart(self):
        report = self.sweep(ALLIES, "--seeds", 2)
        self.assertEqual(tolls(report["friendly_damage"]), {("escort", "grenade"): (7, 0)})
        self.assertEqual(list(tolls(report["damage"])), [(None, None)])
        self.assertEqual(report["metrics"]["crews.friendly_damage"]["value"], 7)


class Damage(Verdicts):
    def test_it_is_told_by_robot_and_attack_whatever_their_names(self):
        script = f"""local long, team = ("x"):rep(62), {json.dumps(HOSTILE + ":=", ensure_ascii=False)}
        local buttons = {{ {{ name = "b", action = blow("b", 1) }} }}
        local brain = require("spar.controls").brain {{ name = "pad", buttons = buttons }}
        local diver = spar.robot {{ name = "diver", brain = brain, body = {{ health = 20 }} }}
        local player = world:spawn(diver, {{ team = team }})
        world:spawn(robot("mate", {{ health = 900 }}), {{ y = 1, team = team }})
        local first = world:spawn(robot(long .. "1"), {{ x = 1, team = "them" }})
        local second = world:spawn(robot(long .. "2"), {{ x = -1, team = "them" }})
        first:act(blow(long .. "a", 2.5)) world:step(9)
        first:act(blow(long .. "b", 4)) world:step(9)
        local spikes = spar.action {{ name = "spikes", hit = {{ damage = 1, reach = 0.3, arc = 360 }} }}
        world:hazard(spikes, {{ x = 0, y = 0.5 }}) world:step(9)
        first:remove() world:step(9)
        player:damage(3, {{ source = first }})
        if world.seed == 1 then second:act(blow(long .. "c", 40)) end
        world:step(9) world:finish()"""
        report, long = self.sweep(scenario(script, HELPERS), "--seeds", 4), "x" * 62
        taken = {
            (long + "1", long + "a"): (2.5, 0),
            (long + "1", long + "b"): (4, 0),
            (long + "1", None): (3, 0),
            (long + "2", long + "c"): (10, 1 / 4),
            (None, "spikes"): (1, 0),
        }
        player, team = report["hurt"]
        self.assertEqual((player["player"], team["team"], tolls(player["attacks"])), ("diver", HOSTILE + ":=", taken))
        self.assertEqual([each["damage"]["value"] for each in player["robots"]], [10, 9.5, 1])
        both = {key: (damage * (2 if key[1] else 1), kills) for key, (damage, kills) in taken.items()}
        self.assertEqual(tolls(report["damage"]), both)
        self.assertEqual(sum(both[key][0] for key in both if key[0]), report["metrics"]["them.damage"]["value"])
        self.assertEqual(player["robots"][0]["kills"]["low"], 0, "a count has no negative interval")
        text, page = self.text_and_page()
        self.assertRegex(text, rf"what hurts the player, diver .*\n{long}2 +{long}c +10.00 ")
        self.assertIn("What hurts the player, diver, by attack", page)

    def test_it_goes_by_the_sides_at_the_moment_of_the_blow(self):
        script = """local convert = spar.robot { name = "convert", on_hit = function(agent) agent:set_team "cult" end }
        world:spawn(convert, { x = 1, team = "town" })
        world:spawn(robot "priest", { team = "cult" }):act(blow("sermon", 5))"""
        report = self.sweep(scenario(script, HELPERS), "--seeds", 1)
        self.assertEqual(([each["team"] for each in report["hurt"]], report["friendly_damage"]), (["town"], []))

    def test_it_adds_up_to_the_teams_damage_in_real_fights(self):
        report = self.json(
            "sweep", "matchup", "--seeds", 4, "--set", "params.red=guardian", "--set", "params.blue=archer"
        )
        for team, robot in ("red", "guardian"), ("blue", "archer"):
            dealt = sum(each["damage"]["value"] for each in report["damage"] if each["robot"] == robot)
            self.assertAlmostEqual(dealt, report["metrics"][f"{team}.damage"]["value"])
        self.assertAlmostEqual(sum(each["kills"]["value"] for each in report["damage"]), 1 - report["draws"]["value"])


class Choices(Verdicts):
    def test_an_action_that_is_drawn_and_carried_out_by_another_was_chosen(self):
        script = """local burst, shot = spar.action { name = "burst", weight = 1 }, blow("shot", 1)
        local sulk = spar.action { name = "sulk", weight = 0 }
        local gunner = world:spawn(spar.robot { name = "gunner", actions = { combat = { burst, sulk } } })
        local target = world:spawn(robot "post", { x = 1 })
        for _ = 1, 3 do
          assert(require("spar.choice").draw(gunner, target, { burst, sulk }, 0) == burst)
          gunner:act(shot, target) world:step(9)
        end
        world:finish()"""
        for seen in self.sweep(scenario(script, HELPERS), "--seeds", 1), self.json("run", "s.lua"):
            self.assertEqual(
                seen["behaviour"],
                {
                    "actions": {"gunner": {"burst": 0, "shot": 3, "sulk": 0}},
                    "only_chosen": {"gunner": {"burst": 3}},
                    "findings": [{"kind": "never_chosen", "robot": "gunner", "action": "sulk"}],
                },
            )
        self.assertEqual(self.text_and_page()[1].count("never chosen"), 1)

    def test_robots_whose_names_differ_by_a_bit_are_counted_apart(self):
        script = """for x, name in ipairs { "bat", "cat" } do
          world:spawn(robot(name), { x = x, team = "swarm" }):act(spar.action { name = "swarm" })
        end world:step(2) world:finish()"""
        run = self.json("run", self.write("s.lua", scenario(script, HELPERS)))
        self.assertEqual(run["behaviour"]["actions"], {"bat": {"swarm": 1}, "cat": {"swarm": 1}})
        self.assertEqual([each["agents"] for each in run["basis"]["robots"]], [1, 1])


class Basis(Verdicts):
    SLOW = scenario(
        """for _ = 1, 2 do world:spawn(robot "wolf", { team = "pack" }) end
        world:spawn(robot(world.params.prey), { x = 9, team = "herd" })
        world:step(world.seed % 2 == 0 and 99 or 1)
        world:metric("luck", world.params.luck)
        world:finish "pack" """,
        HELPERS,
        'params = { prey = "elk", word = "", luck = 0 },',
    )
    OPTIONS = ("--set", f"params.word={HOSTILE} --set a=1", "--seconds", 0.5, "--seed", 11, "--seeds", 6)

    def test_every_command_states_its_settings_seeds_teams_and_timeouts(self):
        self.sweep(self.SLOW, *self.OPTIONS)
        compare = ("compare", "s.lua", *self.OPTIONS, "--after", "params.prey=boar")
        tune = ("tune", "s.lua", *self.OPTIONS, "--vary", "params.luck=0:10", "--target", "luck=5")
        compared, tuned = self.spar(*compare).stdout, self.spar(*tune).stdout
        run = self.spar("run", "s.lua", *self.OPTIONS[:6]).stdout
        for said in *self.text_and_page(), compared, tuned, run:
            for words in f"params.word={HOSTILE} --set a=1, --seconds 0.5", "pack: 2 x wolf", "herd: elk":
                self.assertIn(words, said)
            if said is not run:
                self.assertRegex(said, r"(?s)seeds +11 to 16.*out of time +3 .*not judged +who would have won")
        self.assertRegex(compared, "teams after +herd: boar")
        self.assertIn("luck in the 3 runs that lack it", tuned)
        for command in ("report", "r.csv"), compare, tune:
            basis = self.json(*command)["basis"]
            self.assertEqual(
                (basis["settings"], basis["seconds"], basis["seeds"], basis["robots"][1]),
                (
                    {"params.word": HOSTILE + " --set a=1"},
                    0.5,
                    {"first": 11, "last": 16, "count": 6},
                    {"robot": "wolf", "team": "pack", "agents": 2, "runs": 6},
                ),
            )

    def test_settings_are_read_from_the_commands_of_any_system(self):
        for word, value in (r"'p=it'\''s \'", "it's \\"), (r'"p=a b\\"', "a b\\"), (r'^"p=5^% \^"x\^"^"', '5% "x"'):
            command = f"spar run s --seed 1 --set {word} --set q=1".replace('"', '""')
            self.write("r.csv", f'seed,status,winner,ticks,command\n1,ok,,5,"{command}"\n')
            self.assertEqual(self.json("report", "r.csv")["basis"]["settings"], {"p": value, "q": "1"})

    def test_shards_are_named(self):
        self.write("coin.lua", COIN)
        for shard in 1, 3:
            alone = self.json("sweep", "coin.lua", "--seeds", 9, "--shard", f"{shard}/3", "--out", f"{shard}.csv")
            self.assertEqual((alone["basis"]["shards"], alone["basis"]["missing"]), ([f"{shard}/3"], 6))
        for said in self.text_and_page("3.csv", "1.csv", status=1):
            self.assertRegex(said, r"6 of those from 1 to 9\s+shards +1/3, 3/3\s+missing +3 of the sweep's 9 runs")


class Curves(Verdicts):
    GRID = scenario(
        """local p = world.params
        assert(p.a ~= 3, "planted")
        world:spawn(robot "knight", { team = "us" }) world:spawn(robot "rat", { x = 2, team = "them" })
        world:finish(p.c == "easy" and world.seed <= p.a * p.b and "us" or "them")""",
        HELPERS,
    )

    def test_three_values_give_the_bottom_the_lines_and_a_chart_each(self):
        varied = ("--vary", "params.a=1:5:1", "--vary", "params.b=1,2", "--vary", "params.c=easy,hard")
        report = self.sweep(self.GRID, "--seeds", 10, *varied, status=1)
        self.assertEqual(report["matchups"][0]["pooled"], ["params.a", "params.b", "params.c"])
        for said in self.text_and_page():
            self.assertRegex(said, r"pooled +.* the 20 combinations of params.a, params.b and params.c")
            self.assertIn("them wins from 0.0% to 100.0%", said)
        card = self.page.split("<h3>us.wins</h3>")[1].split("<h3>")[0]
        charts = dict(re.findall(r"<figcaption>params.c = (\w+)</figcaption>(.*?)</figure>", card))
        for name, chart in charts.items():
            points = {
                (int(a), int(b)): int(wins) for b, a, wins in re.findall(r"<title>(\d) at (\d): (\d+)\.0%", chart)
            }
            wanted = {(a, b): 10 * a * b * (name == "easy") for a in (1, 2, 4, 5) for b in (1, 2)}
            self.assertEqual(points, wanted)
            lines = re.findall(r'class="line" d="([^"]*)', chart)
            self.assertEqual([re.sub(r"[^ML]", "", line) for line in lines], ["MLML"] * 2, "none crosses a = 3")
        self.assertEqual(list(charts), ["easy", "hard"])

    def test_a_scripts_metric_is_not_taken_for_a_teams(self):
        script = 'world:metric("boss.damage", world.params.n) world:metric("x", world.params.n) world:finish()'
        printed = self.spar(
            "sweep", self.write("s.lua", scenario(script)), "--seeds", 1, "--vary", "params.n=1,2"
        ).stdout
        self.assertIn("params.n  runs  boss.damage  x\n", printed)
