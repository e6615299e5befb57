"""Machines and trees from the command line: their mistakes, their numbers, and their events."""

import json

from harness import Case

HEAD = 'local spar, machine, tree = require "spar", require "spar.machine", require "spar.tree"\n'
TAIL = """
local robot = spar.robot { name = "r", brain = require "b" }
return spar.scenario { name = "s", seconds = 3, script = function(world) world:spawn(robot) world:wait(3) end }
"""
SENTRY = """return machine.brain {
  name = "b", initial = "calm",
  states = {
    calm = { initial = "walk", states = {
      walk = { transitions = { { to = "rest", after = 1 } } },
      rest = { enter = function() end } } },
    fight = { transitions = {
      { to = "calm", on = "hit" } } },
  },
}"""
RAIDER = """return tree.brain {
  name = "b",
  root = tree.sequence {
    tree.wait(1),
    tree.task { name = "hide",
      think = function() end },
    tree.guard(print, tree.wait(2)),
  },
}"""


class Brains(Case):
    def write_brain(self, text):
        self.write("b.lua", HEAD + text)
        self.write("s.lua", HEAD + TAIL)

    def states(self, *options):
        self.spar("run", "s.lua", "--events", "e.jsonl", *options)
        events = map(json.loads, (self.folder / "e.jsonl").read_text().splitlines())
        return [(each["tick"], each["to"]) for each in events if each["kind"] == "state"]

    def test_a_mistake_is_an_error_at_its_line_with_the_nearest_name(self):
        for text, right, wrong, line, advice in (
            (SENTRY, 'to = "rest"', 'to = "rset"', 6, "did you mean 'rest'"),
            (SENTRY, 'to = "calm"', 'to = "rest"', 9, "did you mean 'calm/rest'"),
            (SENTRY, 'initial = "calm"', 'initial = "clam"', 3, "did you mean 'calm'"),
            (SENTRY, 'initial = "walk"', 'initial = "wlak"', 5, "did you mean 'walk'"),
            (SENTRY, 'initial = "walk",', "", 5, "initial is missing"),
            (SENTRY, "enter =", "entre =", 7, "did you mean 'enter'"),
            (SENTRY, "after =", "afer =", 6, "did you mean 'after'"),
            (SENTRY, "after = 1", "after = -1", 6, "must be seconds"),
            (SENTRY, '"hit"', '"hti"', 9, "did you mean 'hit'"),
            (SENTRY, "enter = function() end", "brain = print", 7, "made by spar.brain"),
            (SENTRY, "enter = function() end", "brain = tree.wait(1)", 7, "root of a tree.brain"),
            (SENTRY, "after = 1", "when = false", 6, "must be a function"),
            (SENTRY, '{ { to = "rest", after = 1 } }', '{ to = "rest" }', 6, "two pairs of braces"),
            (RAIDER, "tree.wait(1)", "tree.selector(tree.wait(1))", 5, "takes braces"),
            (SENTRY, "machine.brain", "machine.brian", 2, "did you mean 'brain'"),
            (
                SENTRY,
                "after = 1 } } },\n      rest = {",
                '} } },\n rest = { transitions = {{ to = "walk" }},',
                2,
                "rest -> walk -> rest|walk -> rest -> walk",
            ),
            (RAIDER, "tree.wait(1)", "tree.wiat(1)", 5, "did you mean 'wait'"),
            (RAIDER, "tree.wait(1)", 'tree.wait("1")', 5, "must be seconds"),
            (RAIDER, "tree.wait(1)", 'require "spar.brains.weighted"', 4, r"node 1 .* put it in tree\.run"),
            (RAIDER, "tree.wait(1)", "nil", 4, "entry 1 is nil"),
            (RAIDER, "tree.wait(1)", "tree.act(nil)", 5, "action is missing"),
            (RAIDER, "tree.wait(1)", "tree.random { weights = { 1, 2 }, tree.wait(1) }", 5, "one weight for each"),
            (RAIDER, "think =", "thikn =", 7, "did you mean 'think'"),
            (RAIDER, "function() end", "function() return true end", 7, 'must return "success"'),
            (RAIDER, "print, ", "", 8, "test must be a function"),
            (RAIDER, "tree.wait(2)", "nil", 8, "its node is nil"),
            (RAIDER, "root =", "rot =", 4, "did you mean 'root'"),
            (
                "local s = {} s.states = { a = s }\nreturn machine.brain { name = 'b', states = s.states }",
                "",
                "",
                3,
                "contain itself",
            ),
        ):
            with self.subTest(wrong):
                self.write_brain(text.replace(right, wrong, 1))
                self.assertRegex(self.spar("run", "s.lua", status=1).stderr, rf"(?m)^b\.lua:{line}: .*({advice})")

    def test_their_numbers_can_be_set_and_are_exported(self):
        self.write_brain(SENTRY)
        self.assertEqual(self.states(), [(0, "walk"), (60, "rest")])
        self.assertEqual(self.states("--set", "b.states.calm.states.walk.transitions.1.after=2")[1], (120, "rest"))
        brain = json.loads(self.spar("export", "s.lua").stdout)["brains"][0]
        self.assertEqual(brain["states"]["calm"]["states"]["walk"]["transitions"], [{"to": "rest", "after": 1}])
        self.assertEqual(brain["hooks"], ["think", "states.calm.states.rest.enter"])
        self.write_brain(RAIDER)
        self.assertEqual(self.states("--set", "b.root.children.1.seconds=0.5"), [(0, "wait"), (30, "hide")])

    def test_a_scripts_own_event_is_written_whatever_it_holds(self):
        script = 'local t = {} t.t = t world:emit("loot", { agent = world:spawn(spar.robot { name = "r" }), t = t })'
        self.write("s.lua", HEAD + f'return spar.scenario {{ name = "s", script = function(world) {script} end }}')
        self.spar("run", "s.lua", "--events", "e.jsonl", "--seconds", 1)
        loot = json.loads((self.folder / "e.jsonl").read_text().splitlines()[-1])
        self.assertEqual(loot, {"tick": 0, "kind": "loot", "agent": 1, "t": {"t": "(left out: a table within itself)"}})

    def test_pause_when_refuses_what_is_no_condition(self):
        result = self.spar("play", "demo", "--pause-when", "it.health = 5", status=2, SDL_VIDEODRIVER="dummy")
        self.assertIn("compared with ==", result.stderr)
