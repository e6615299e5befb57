"""Each finding has a fight that shows it, and a like one that must not."""

import json
import re

from harness import ROOT, Case, scenario

KIT = (
    'local jab = spar.action { name = "jab", climax = 0.5, hit = { damage = 1, reach = 3 } } '
    'local post = spar.robot { name = "post", body = { health = 1e6, mass = 1e9 } }'
)


class Behaviour(Case):
    def findings(self, script, *arguments, fields="seconds = 40,"):
        self.write("s.lua", scenario(script, before=KIT, fields=fields))
        return self.json("run", "s.lua", *arguments)["behaviour"]["findings"]

    def assert_rules_excuse(self, script, *arguments, fields="seconds = 40,", **numbers):
        """Each of these numbers, alone in a project's rules.lua, leaves nothing to be found."""
        for name, value in numbers.items():
            rules = (ROOT / "lua/spar/rules.lua").read_text()
            copy = self.write("lua/spar/rules.lua", re.sub(rf"\b{name} = [\d.]+", f"{name} = {value}", rules))
            self.assertEqual(self.findings(script, *arguments, fields=fields), [], name)
            copy.unlink()

    def test_an_action_never_chosen(self):
        script = """local kick, idle = spar.action { name = "kick" }, spar.action { name = "idle" }
        spar.robot { name = "absent", actions = { combat = { idle } } }
        local robot = spar.robot { name = "r", actions = { approach = { idle }, combat = { jab, kick } } }
        local agent = world:spawn(robot, { x = 0, y = 0 })
        for _ = 1, 3 do agent:act(jab) world:wait(1) end
        if world.seed == 2 then agent:act(kick) end"""
        self.assertEqual([each["action"] for each in self.findings(script)], ["idle", "kick"])
        self.assertIn("\n  r never chose idle, kick\n", self.spar("run", "s.lua").stdout)
        self.assertEqual(
            self.json("sweep", "s.lua", "--seeds", 4)["behaviour"],
            {
                "actions": {"r": {"idle": 0, "jab": 12, "kick": 1}},
                "findings": [{"kind": "never_chosen", "robot": "r", "action": "idle"}],
            },
        )

    def test_an_action_is_credited_to_the_robot_that_started_it(self):
        script = """local peck = spar.action { name = "peck" }
        local chick = spar.robot { name = "chick", actions = { combat = { peck } } }
        local hatch = spar.action { name = "hatch", on_start = %s }
        local egg = world:spawn(spar.robot { name = "egg", actions = { combat = { hatch } } }, { x = 0, y = 0 })
        world:wait(world.params.wait)
        egg:act(hatch) %s
        world:wait(1)
        egg:act(peck)
        world:step()
        assert(not world.params.fails)"""
        for how in (("function(agent) agent:become(chick) end", ""), ("false", "egg:become(chick)")):
            self.write("s.lua", scenario(script % how, fields="seconds = 3, params = { wait = 0, fails = false },"))
            for wait in (0, 1):
                with self.subTest(how=how, wait=wait):
                    self.assertEqual(
                        self.json("run", "s.lua", "--set", f"params.wait={wait}")["behaviour"],
                        {"actions": {"chick": {"peck": 1}, "egg": {"hatch": 1}}, "findings": []},
                    )
            self.write(
                "s_test.lua",
                'require("spar").test { name = "t", params = { wait = 1, fails = true }, '
                'script = require("s").script }',
            )
            self.assertIn("egg #1 starts hatch", self.spar("test", "s_test.lua", status=1).stderr)

    def test_an_agent_stuck(self):
        self.write("maps/hall.txt", "###########\n#.........#\n###########\n")
        script = """local robot = spar.robot { name = "walker", body = { speed = world.params.speed } }
        local walker = world:spawn(robot, { x = 1.5, y = 1.5 })
        if world.seed == 2 then world:spawn(post, { x = 2.31, y = 1.5 }) end
        walker:move_to(9.5, 1.5)"""
        fields = 'seconds = 8, map = "hall", params = { speed = 3 },'
        self.assertEqual(self.findings(script, fields=fields), [])
        self.assertEqual(self.findings(script, "--set", "params.speed=0.01", fields=fields), [])
        (stuck,) = self.findings(script, "--seed", 2, fields=fields)
        self.assertEqual((stuck["kind"], stuck["robot"], stuck["agent"]), ("stuck", "walker", 1))
        self.assert_rules_excuse(script, "--seed", 2, fields=fields, stuck_seconds=9, stuck_share=0)
        self.spar("sweep", "s.lua", "--seeds", 3, "--out", "r.csv")
        (reported,) = self.json("report", "r.csv")["behaviour"]["findings"]
        self.assertEqual((reported["kind"], reported["runs"]), ("stuck", 1))
        self.assertIn("walker stuck", self.shell(reported["command"]).stdout)

    def test_waiting_at_a_fire_is_not_being_stuck(self):
        script = """local fire = spar.action { name = "fire", climax = 99, hit = { damage = 1, reach = 2, arc = 360 } }
        world:hazard(fire, { x = 8.5, y = 1.5 })
        world:spawn(post, { x = 13.5, y = 1.5, team = "blue" })
        world:spawn(require "robots.brute", { x = 1.5, y = 1.5, team = "red" })"""
        self.write("maps/hall.txt", "###############\n#.............#\n###############\n")
        for seconds, kinds in (15, []), (30, ["stalemate"]):
            found = self.findings(script, fields=f'seconds = {seconds}, map = "hall",')
            self.assertEqual([each["kind"] for each in found if each["kind"] != "never_chosen"], kinds)

    def test_going_to_and_fro_is_being_stuck(self):
        script = """local agent = world:spawn(spar.robot { name = "shudderer" }, { x = 0, y = 0 })
        for turn = 1, 1e9 do agent:walk(turn % 2 - 0.5 > 0 and 1 or -1, 0) world:step(world.params.ticks) end"""
        for ticks, kinds in (1, ["stuck"]), (6, ["stuck"]), (120, []):
            self.assertEqual([each["kind"] for each in self.findings(script, "--set", f"params.ticks={ticks}")], kinds)

    def test_a_stalemate(self):
        """It stands at a wall, it chases one who is as fast, or it strikes now and then."""
        script = """local think = function(agent, world)
          agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })
          if world.params.how == "chases" then agent:approach(agent.target) end
          if world.params.how == "strikes" then agent:act(jab, agent.target) end
        end
        local brain = spar.brain { name = "b", interval = 15, think = think }
        world:spawn(spar.robot { name = "r", brain = brain }, { team = "a" })
        local enemy = world:spawn(post, { x = 2, y = 0, team = "b" })
        if world.params.how == "chases" then enemy:walk(1, 0) end"""
        for how, kinds in ("stands", ["stalemate"]), ("chases", ["stalemate"]), ("strikes", []):
            self.assertEqual([each["kind"] for each in self.findings(script, "--set", f"params.how={how}")], kinds)
        self.assert_rules_excuse(script, "--set", "params.how=stands", stalemate_seconds=41)

    def test_a_busy_stalemate(self):
        """Every blow is blocked, or it runs to and fro round a wall. A guard that leaks is no stalemate."""
        self.write("wall.txt", "\n".join(["." * 9, *["....#...."] * 7, "." * 9]) + "\n")
        script = """local think = function(agent, world)
          agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })
          if world.params.runs then agent:move_to(world.time % 10 < 5 and 5.5 or 3.5, 4.5) else agent:act(jab, 0) end
        end
        local brain = spar.brain { name = "b", interval = 15, think = think }
        world:spawn(spar.robot { name = "r", brain = brain }, { x = 6.5, y = 4.5, team = "a" })
        local guard = spar.action { name = "guard", climax = 99, guard = { arc = 360, leak = world.params.leak } }
        world:spawn(post, { x = 8.5, y = 4.5, team = "b" }):act(guard)"""
        fields = 'seconds = 40, map = "wall", params = { runs = false, leak = 0 },'
        for setting, kinds in ("leak=0", ["stalemate"]), ("leak=0.5", []), ("runs=true", ["stalemate"]):
            found = self.findings(script, "--set", f"params.{setting}", fields=fields)
            self.assertEqual([each["kind"] for each in found], kinds, setting)

    def test_no_shipped_scenario_raises_an_alarm(self):
        smaller = {"battle": ["--set", "params.count=200"], "stampede": ["--set", "params.count=1000"]}
        # With nobody at the keys, the hero and the sentries would rightly be found to do nothing about each other.
        smaller["keep"] = ["--set", "params.player=explorer"]
        smaller["outpost"] = ["--set", "params.player=average"]
        for path in sorted((ROOT / "lua/scenarios").glob("*.lua")):
            found = self.json("run", path.stem, "--seconds", 45, *smaller.get(path.stem, []))["behaviour"]["findings"]
            self.assertEqual([each for each in found if each["kind"] != "never_chosen"], [], path.stem)

    def test_targets_flipping(self):
        script = """local agent = world:spawn(spar.robot { name = "ditherer" }, { x = 0, y = 0, team = "a" })
        local posts = { world:spawn(post, { x = 2, y = 0 }), world:spawn(post, { x = -2, y = 0 }) }
        for turn = 1, 1e9 do
          agent.target = posts[turn % 2 + 1]
          if world.params.strikes then agent:act(jab, agent.target) end
          world:step(world.params.ticks)
        end"""
        for ticks in (1, 6, 30, 60):
            self.assertEqual(
                [each["kind"] for each in self.findings(script, "--set", f"params.ticks={ticks}")], ["flipping"]
            )
        self.assert_rules_excuse(script, "--set", "params.ticks=60", flip_returns=40, flip_seconds=0.9)
        self.assertEqual(self.findings(script, "--set", "params.ticks=180"), [])
        self.assertEqual(self.findings(script, "--set", "params.ticks=30", "--set", "params.strikes=true"), [])

    def test_a_waiter_starved(self):
        script = """local victim, thugs = world:spawn(post, { x = 0, y = 0, team = "a" }), {}
        for i = 1, 3 do
          thugs[i] = world:spawn(spar.robot { name = "thug" }, { x = 2, y = i - 2, team = "b" })
          thugs[i].target = victim
        end
        local medic = spar.robot { name = "medic", actions = { combat = { spar.action { name = "heal" } } } }
        medic = world:spawn(medic, { x = -2, y = 0, team = "b" })
        medic.target = victim
        medic:act(medic.robot.actions.combat[1])
        for turn = 1, world.params.turns > 0 and 1e9 or 0 do
          thugs[turn % world.params.turns + 1]:act(jab, victim)
          world:wait(1)
        end"""
        self.assertEqual(
            self.findings(script, "--set", "params.turns=2"),
            [{"kind": "starved", "robot": "thug", "agents": 1, "agent": 4, "tick": 0}],
        )
        self.assert_rules_excuse(script, "--set", "params.turns=2", starved_seconds=41, starved_attacks=41)
        self.assertEqual(self.findings(script, "--set", "params.turns=3"), [])
        self.assertEqual(self.findings(script, "--set", "params.turns=0"), [])

    def test_watching_changes_no_hash(self):
        arguments = ("circle", "--seconds", 3)
        unwatched = self.spar("play", *arguments, "--speed", 1000, "--json", SDL_VIDEODRIVER="dummy")
        self.assertEqual(self.summary(*arguments), json.loads(unwatched.stdout))
