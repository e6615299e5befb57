import json

from harness import ROOT, Case

OGRE = """local spar = require "spar"
print "loading"
local base = spar.action { name = "base", startup = 0.4, hit = { damage = 5, reach = 2 } }
local jab = spar.action { name = "jab", base = base, hit = { damage = 0.1 + 0.2 }, available = function() end }
local data = { says = 'a "word"\\\\n<é>', list = { 1, { true } }, sparse = { 1, [3] = 3 }, big = math.huge, f = print }
data.itself = data
return spar.robot { name = "ogre", data = data, actions = { combat = { jab, require("actions.strikes").jab } } }
"""


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


class Export(Case):
    def export(self, *arguments):
        return json.loads(self.spar("export", *arguments).stdout)

    def test_definitions_come_whole_with_defaults_and_settings(self):
        self.write("lua/robots/ogre.lua", OGRE.replace("\\\\n", "\\n"))
        document = self.export("--set", "ogre.body.health=321")
        self.assertEqual((document["format"], document["version"], document["brains"]), ("spar-export", 1, []))
        (ogre,) = document["robots"]
        self.assertEqual(
            ogre["body"], {"radius": 0.4, "mass": 80, "speed": 3, "health": 321, "resilience": 0, "immortal": False}
        )
        self.assertEqual(ogre["actions"], {"approach": [], "combat": ["robots.ogre:jab", "actions.strikes:jab"]})
        self.assertEqual((ogre["hooks"], ogre["traits"]), ([], {}))
        self.assertEqual(
            ogre["data"],
            {"says": 'a "word"\n<é>', "list": [1, [True]], "sparse": {"1": 1, "3": 3}, "big": None, "itself": None},
        )
        jab = by_id(document["actions"])["robots.ogre:jab"]
        self.assertEqual((jab["name"], jab["startup"], jab["hooks"]), ("jab", 0.4, ["available"]))
        self.assertEqual((jab["hit"]["damage"], jab["hit"]["reach"], jab["hit"]["arc"]), (0.1 + 0.2, 2, 90))

    def test_what_json_cannot_hold_is_named(self):
        self.write("a.lua", 'require("spar").robot { name = "a", data = { far = { math.huge }, f = print, n = 1 } }')
        self.assertEqual(
            self.spar("export", "a.lua").stderr.splitlines(),
            [
                "a.lua:1: note: a.data.f: JSON cannot hold a function",
                "a.lua:1: note: a.data.far.1: JSON cannot hold inf",
            ],
        )

    def test_a_scenario_gives_the_robots_that_it_loads_on_the_way(self):
        self.spar("export", "matchup", "--set", "params.red=coward", "--out", "a b.json")
        self.assertEqual(
            list(by_id(json.loads((self.folder / "a b.json").read_text())["robots"])), ["coward", "trickster"]
        )

    def test_every_reference_of_the_shipped_robots_leads_somewhere(self):
        document = self.export(ROOT / "lua/robots")
        actions, brains = by_id(document["actions"]), by_id(document["brains"])
        self.assertEqual(len(actions), len(document["actions"]))
        self.assertGreaterEqual(len(document["robots"]), len(list(ROOT.glob("lua/robots/*.lua"))))
        for robot in document["robots"]:
            self.assertLessEqual(set(robot["actions"]["approach"] + robot["actions"]["combat"]), set(actions))
            self.assertIn(robot.get("brain", "weighted"), brains)

    def test_robots_are_found_from_anywhere_in_the_project_and_by_bare_name(self):
        self.write("game/lua/robots/imp.lua", 'return require("spar").robot { name = "imp" }')
        for arguments in ((), ("imp",)):
            document = json.loads(self.spar("export", *arguments, cwd=self.folder / "game/lua/robots").stdout)
            self.assertEqual([robot["name"] for robot in document["robots"]], ["imp"])

    def test_a_mistake_leaves_the_last_export(self):
        last = self.spar("export", "coward").stdout
        kept = self.write("out.json", last)
        self.assertIn("lua/robots: no such file", self.spar("export", status=1).stderr)
        self.write("lua/robots/a.lua", "return 1")
        self.assertIn("defines no robot", self.spar("export", "--out", kept, status=1).stderr)
        self.write("lua/robots/b.lua", 'return require("spar").robot { name = "b", bdoy = {} }')
        self.assertIn("lua/robots/b.lua:1:", self.spar("export", "--out", kept, status=1).stderr)
        self.assertIn(
            "matched nothing", self.spar("export", "matchup", "--set", "x.y=1", "--out", kept, status=2).stderr
        )
        self.assertEqual(kept.read_text(), last)
        self.assertIn("cannot write", self.spar("export", "matchup", "--out", "/dev/full", status=1).stderr)
