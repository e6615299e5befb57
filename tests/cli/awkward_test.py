"""Every shipped brain on random maps with doors, pillars, islands and dead ends. A fight that can end does end."""

import json
import random

from harness import Case

WIDTH, HEIGHT = 25, 19
ROBOTS = "brute coward trickster archer kiter tank sweeper guardian boss brawler thug soldier troll member".split()

SCENARIO = """\
local spar = require "spar"
local post = spar.robot { name = "post", body = { health = 4, mass = 1e4, resilience = 99 } }
local idler = spar.robot { name = "idler" }
return spar.scenario { name = "awkward", map = "MAP", seconds = 150, params = { robot = "brute", allies = 0 },
  script = function(world)
    local is_member = world.params.robot == "member"
    local robot = require("robots." .. (is_member and "brute" or world.params.robot))
    if is_member then
      robot = spar.robot { base = robot, name = "member", brain = require "spar.brains.squad" }
    end
    local function place(marker, kind, team, most)
      local all = {}
      for index, at in ipairs(world:markers(marker)) do
        all[index] = index <= (most or 9) and world:spawn(kind, { x = at.x, y = at.y, team = team }) or nil
      end
      return all
    end
    local small = spar.robot { base = robot, name = "small", senses = false, overlays = {},
      body = { radius = math.min(robot.body.radius, 0.48) } }
    place("A", small, "red", 1 + world.params.allies)
    place("I", idler, "red")
    place("S", post, "blue")
    local open = place("B", post, "blue")
    assert(world:wait_until(function() return not (open[1].alive or open[2].alive) end, 149), "no end")
    world:finish()
  end }
"""


def floor_joined_to(cells, start):
    found, fringe = {start}, [start]
    while fringe:
        x, y = fringe.pop()
        fresh = {at for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if cells.get(at) == "."} - found
        found |= fresh
        fringe += fresh
    return found


def warren(seed):
    """Twelve rooms. The fighters start at A. B is an enemy that can be reached, S one that cannot, and I an ally."""
    dice = random.Random(seed)
    cells = {(x, y): "#" if x % 6 == 0 or y % 6 == 0 else "." for x in range(WIDTH) for y in range(HEIGHT)}
    rooms = [(x, y) for x in range(0, WIDTH - 1, 6) for y in range(0, HEIGHT - 1, 6)]
    sealed, island = dice.sample(rooms, 2)
    doors = []
    for x, y in rooms:
        for other, door in ((x + 6, y), (x + 6, y + dice.randint(1, 5))), ((x, y + 6), (x + dice.randint(1, 5), y + 6)):
            if other in rooms and sealed not in (other, (x, y)) and dice.random() < 0.75:
                cells[door] = "."
                doors.append(door)
        if (x, y) == island:
            cells |= {(x + i, y + j): "~" for i in (2, 3, 4) for j in (2, 3, 4) if (i, j) != (3, 3)}
        elif (x, y) != sealed:
            cells |= {(x + dice.randint(2, 4), y + dice.randint(2, 4)): "#" for _ in range(dice.randint(0, 3))}
    ground = max((floor_joined_to(cells, door) for door in doors), key=len)
    posts = [at for at in sorted(ground) if 1 < at[0] % 6 < 5 and 1 < at[1] % 6 < 5 or at[0] % 6 == at[1] % 6 == 1]
    posts = [at for at in posts if all(abs(at[0] - x) + abs(at[1] - y) > 2 for x, y in doors)]
    for letter, at in zip("AAABB", dice.sample(posts, 5), strict=True):
        cells[at] = letter
    cells[dice.choice([door for door in doors if door in ground])] = "I"
    cells[sealed[0] + 3, sealed[1] + 3] = cells[island[0] + 3, island[1] + 3] = "S"
    return "".join("".join(cells[x, y] for x in range(WIDTH)) + "\n" for y in range(HEIGHT))


class Awkward(Case):
    # After the first twelve, each map has a trap that has held a fight up.
    MAPS = (
        *range(12),
        *(48, 49),  # one who must give way stands in a dead end
        *(74, 106, 114),  # a firing place from which the brain does not fire
        150,  # a line of sight through the very corner of a wall
        *(164, 217),  # the way to each enemy leads past the other
        *(288, 289, 1095, 1137, 1209),  # an idle ally juts into a door
    )

    def test_a_fight_that_can_end_does(self):
        for seed in self.MAPS:
            self.write(f"m{seed}.txt", warren(seed))
            self.write(f"s{seed}.lua", SCENARIO.replace("MAP", f"m{seed}"))
            varied = "--vary", "params.robot=" + ",".join(ROBOTS), "--vary", "params.allies=0,2"
            with self.subTest(map=seed):
                result = self.spar("sweep", f"s{seed}.lua", *varied, "--seed", seed, "--seeds", 1, "--json")
                findings = json.loads(result.stdout)["behaviour"]["findings"]
                self.assertEqual([each for each in findings if each["kind"] == "stuck"], [])
