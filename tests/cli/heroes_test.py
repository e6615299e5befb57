"""The model players and the lab, on heroes that are not spar's own. Nothing may depend on a name."""

import json
import re
import shutil

from harness import ROOT, Case

# It never learns: it walks up, winds up for ages, and misses whoever has moved or struck first.
OAF = """local spar = require "spar"
local club = spar.action { name = "club", startup = 0.45, climax = 0.1, recovery = 0.6, range = { max = 1.6 },
  hit = { damage = 25, destabilization = 3, reach = 2.2, arc = 360 } }
local robot = { name = "oaf", body = { health = 120, speed = 3, resilience = 9 },
  brain = require "spar.brains.weighted",
  actions = { approach = { require("actions.moves").walk }, combat = { club } } }
%s
return spar.robot(robot)
"""

# By hero: its project, a worthy enemy, the buttons that cannot help against that, a weakness to plant, and the step
# that finds it.
HEROES = {
    "gunner": ("heroes", "dancer", [], "robot.body.speed, robot.body.health = 0.2, 150", "fire"),
    "duellist": ("heroes", "tank", [], "robot.body.health = 60", "parry"),
    "paladin": ("heroes", "dancer", [], "robot.body.resilience, robot.body.health = 7, 110", "hammer.hold"),
    "ronin": ("shrine", "tank", [], "robot.body.resilience, robot.body.health = 7, 200", "cleave.hold"),
    "diver": ("station", "boss", ["swap", "hack", "order"], "robot.body.health = 400", "fire"),
}

# Each name is put between two marks, so that it can be changed wherever it stands.
GAME = {
    "lua/robots/<knight>.lua": """local spar = require "spar"
local function cut(name, startup, damage)
  return spar.action { name = name, startup = startup, climax = 0.1, recovery = 0.3,
    hit = { damage = damage, destabilization = damage / 4, reach = 1.6 } }
end
local dodge = spar.action { name = "<tumble>", climax = 0.3, phases = { climax = { invulnerable = true, move = {} } } }
return spar.robot { name = "<knight>", body = { speed = 4 }, brain = require("spar.controls").brain { name = "hands",
  aim_assist = 2, buttons = {
    { name = "<light>", action = cut("<jab>", 0.15, 8), charge = { seconds = 0.5, action = cut("<lunge>", 0.1, 20) } },
    { name = "<heavy>", action = cut("<chop>", 0.4, 16) }, { name = "<roll>", action = dodge },
    { name = "<jump>", jumps = { 6 } } } } }""",
    "lua/robots/<ogre>.lua": """local spar = require "spar"
local smash = spar.action { name = "<smash>", startup = 0.6, recovery = 0.7, aggressiveness = 3, range = { max = 1.5 },
  hit = { damage = 25, reach = 2 } }
local trip = spar.action { name = "<trip>", base = smash, startup = 0.25, aggressiveness = 0, cunning = 3,
  hit = { damage = 12, height = 0.3 } }
return spar.robot { name = "<ogre>", body = { health = 60, resilience = 2 }, brain = require "spar.brains.weighted",
  actions = { approach = { spar.action { base = require("actions.moves").walk, name = "<stride>" } },
    combat = { smash, trip } } }""",
    "lua/scenarios/gate.lua": """return require("spar").scenario { name = "gate", seconds = 15,
  params = { player = "average" }, script = function(world)
    world:spawn(require "robots.<knight>", { team = "<blue>" }).memory.player = world.params.player
    world:spawn(require "robots.<ogre>", { x = 4, team = "<red>" })
  end }""",
}


class Heroes(Case):
    def test_each_is_played_well_and_its_exploit_is_found(self):
        for hero, (project, enemy, useless, weakness, step) in HEROES.items():
            with self.subTest(hero):
                folder = shutil.copytree(ROOT / "tests/projects" / project, self.folder / hero)
                own = "--set", f"params.hero={hero}"
                result = self.json("playtest", enemy, *own, "--seeds", 20, cwd=folder)
                lost = {player: showing["health_lost"] for player, showing in result["players"].items()}
                self.assertLess(lost["expert"], lost["novice"] / 1.5, lost)
                self.assertEqual(result["unused"], useless)
                self.write(f"{hero}/lua/robots/oaf.lua", OAF % weakness)
                exploits = self.json("playtest", "oaf", *own, "--seeds", 2, cwd=folder)["exploits"]
                self.assertIn(step, " ".join(each["pattern"] for each in exploits))

    def test_a_hero_whose_attack_is_hidden_in_a_call_is_refused(self):
        self.write(
            "lua/robots/mime.lua",
            """return require("spar").robot { name = "mime", brain = require("spar.controls").brain { name = "hands",
              buttons = { { name = "swat", call = function() end } } } }""",
        )
        result = self.spar("run", "bout", "--set", "params.hero=mime", "--set", "params.player=expert", status=1)
        self.assertRegex(result.stderr, r"mime.lua:1: .*'swat'.* wanted = ")

    def test_every_player_can_go_through_the_keep(self):
        def sweep(player):
            return self.json("sweep", "keep", "--set", f"params.player={player}", "--seeds", 8)

        expert, novice = sweep("expert"), sweep("novice")
        self.assertEqual(expert["draws"]["value"], 0)
        self.assertEqual(expert["basis"]["unjudged"], [], "no win is of a level left unfinished")
        self.assertGreater(expert["teams"]["blue"]["wins"]["value"], 0.5)
        self.assertGreater(novice["teams"]["red"]["wins"]["value"], 0.5, "it falls, and is not merely stuck")

    def test_names_change_no_number(self):
        words = sorted(set(re.findall(r"<(\w+)>", json.dumps(GAME))))

        def verdicts(folder, names):
            for path, text in GAME.items():
                path, text = (re.sub(r"<(\w+)>", lambda match: names[match[1]], each) for each in (path, text))
                self.write(f"{folder}/{path}", text)
            commands = ("sweep", "gate"), ("playtest", "gate"), ("profile", names["ogre"])
            results = [self.json(*command, "--seeds", 6, cwd=self.folder / folder) for command in commands]
            former = {name: word for word, name in names.items()}
            text = re.sub(r"\w+", lambda match: former.get(match[0], match[0]), json.dumps(results))
            return dict(numbers_of(json.loads(text)))

        # The new names sort the other way round, and are longer than any that might be cut short.
        strange = {word: f"{chr(ord('z') - place)}{'_' * 28}q" for place, word in enumerate(words)}
        usual = verdicts("usual", {word: word for word in words})
        self.assertGreater(len(usual), 200)
        self.assertEqual(set(verdicts("strange", strange).items()) ^ set(usual.items()), set())


def numbers_of(value, path=()):
    """By their paths. An entry of a list goes by the names in it, since a list may be sorted by those."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from numbers_of(each, (*path, key))
    elif isinstance(value, list):
        for place, each in enumerate(value):
            names = [name for name in each.values() if isinstance(name, str)] if isinstance(each, dict) else []
            yield from numbers_of(each, (*path, *(names or [place])))
    elif isinstance(value, int | float):
        yield path, value
