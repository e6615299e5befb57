"""The table of what each feature costs at ten times the size. features.lua has the fights, and this the tools."""

import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import CannotRun, alternate, run

ROUNDS = 3
FEATURES = Path(__file__).resolve().parent / "features.lua"

# Each prepares a folder for a size, with the program at hand, and returns the words of the command to time.
Workload = Callable[[Path, Path, int], list[object]]
WORKLOADS: dict[str, tuple[Workload, int]] = {}

ROBOT = """local spar = require "spar"
local cut = spar.action { name = "cut %(n)d", startup = 0.4, recovery = 0.3, hit = { damage = 9, reach = 1.2 } }
return spar.robot { name = "r%(n)d", body = { speed = 2.75 }, brain = require "spar.brains.weighted",
  actions = { combat = { cut } } }
"""
DUEL = """local spar = require "spar"
%s
return spar.scenario { name = "duel", seconds = %s, params = { x = 0 }, script = function(world)
  world:spawn(%s, { team = "red" })
  world:spawn(spar.robot { name = "post", body = { immortal = true } }, { team = "blue", x = 2 + math.random() })
end }
"""
PATROL = """local spar = require "spar"
local walker = spar.robot { name = "walker", brain = spar.brain { name = "b", interval = 2, think = function(agent)
  agent:move_to(agent.x + math.random(-12, 12), agent.y + math.random(-12, 12))
end } }
return spar.scenario { name = "patrol", map = "rooms", seconds = 10, script = function(world)
  for _, marker in ipairs(world:markers "M") do world:spawn(walker, marker) end
  for turn = 1, 10 do world:set_solid("D", turn % 2 == 1) world:wait(1) end
end }
"""


def workload(name: str, small: int) -> Callable[[Workload], Workload]:
    def register(prepare: Workload) -> Workload:
        WORKLOADS[name] = (prepare, small)
        return prepare

    return register


def write(folder: Path, name: str, text: str) -> str:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return name


def script(folder: Path, seconds: float, body: str) -> str:
    text = f'local spar = require "spar"\nreturn spar.scenario {{ name = "s", seconds = {seconds}, script = '
    return write(folder, "s.lua", f"{text}function(world) {body} end }}")


def duel(folder: Path, seconds: float, robot: str = 'require "robots.brute"', before: str = "") -> str:
    return write(folder, "duel.lua", DUEL % (before, seconds, robot))


def write_robots(folder: Path, count: int) -> None:
    for number in range(count):
        write(folder, f"lua/robots/r{number}.lua", ROBOT % {"n": number})


def write_tests(folder: Path, count: int) -> None:
    write_robots(folder, count)
    for number in range(count):
        test = f"""local spar = require "spar" local robot = require "robots.r{number}"
        spar.test {{ name = "t", script = function(world) world:spawn(robot) world:wait(1) end, check = print }}"""
        write(folder, f"tests/r{number}_test.lua", test)


def write_rooms(folder: Path, count: int) -> None:
    """Rooms of 8 by 8 metres with a gap in each wall, of which one in ten is a door, and a marker in each."""
    side = round(count**0.5) * 8

    def cell(x: int, y: int) -> str:
        if x % 8 and y % 8:
            return "M" if x % 8 == y % 8 == 4 else "."
        is_gap = x % 8 in (3, 4) or y % 8 in (3, 4)
        return "#" if not is_gap else "D" if (x // 8 + 3 * (y // 8)) % 10 == 0 else "."

    write(folder, "maps/rooms.txt", "".join("".join(cell(x, y) for x in range(side)) + "\n" for y in range(side)))
    write(folder, "lua/scenarios/patrol.lua", PATROL)


def record(folder: Path, program: Path, seconds: int) -> str:
    run(folder, program, "run", duel(folder, seconds), "--record", "fight.spar")
    return "fight.spar"


def sweep(folder: Path, program: Path, values: int) -> str:
    words = ("--seeds", 20, "--vary", f"params.x=1:{values + 1}:1", "--out", "runs.csv")
    run(folder, program, "sweep", duel(folder, 0.1), *words)
    return "runs.csv"


@workload("emitters removed", 9000)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    body = f"""local smoke, emitters = spar.pathogen {{ name = "smoke" }}, {{}}
    for index = 1, {size} do emitters[index] = world:emitter(smoke, {{ x = index % 300, y = index / 300 }}) end
    for index = #emitters, 1, -1 do emitters[index]:remove() end"""
    return ["run", script(folder, 0.1, body)]


@workload("fighters spawned at one point", 500)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    body = f'for n = 1, {size} do world:spawn(require "robots.brute", {{ team = n % 2 == 0 and "red" or "blue" }}) end'
    return ["run", script(folder, 2, body)]


@workload("actions in a list", 50)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    before = f"""local combat = {{}}
    for n = 1, {size} do combat[n] = spar.action {{ name = "cut " .. n, climax = 0.1, hit = {{ reach = 2 }} }} end
    local many = spar.robot {{ base = require "robots.fighter", name = "many", actions = {{ combat = combat }} }}"""
    return ["run", duel(folder, 120, "many", before)]


@workload("states in a machine", 100)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    before = f"""local states = {{}}
    for n = 1, {size} do states["s" .. n] = {{ transitions = {{ {{ to = "s" .. n % {size} + 1, after = 0.1 }} }} }} end
    local brain = require("spar.machine").brain {{ name = "ring", initial = "s1", states = states }}"""
    return ["run", duel(folder, 60, 'spar.robot { name = "r", brain = brain }', before)]


@workload("nodes in a tree", 100)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    before = f"""local tree, nodes = require "spar.tree", {{}}
    for n = 1, {size} do nodes[n] = tree.guard(function() return n == {size} end, tree.wait(1)) end
    local brain = tree.brain {{ name = "wide", root = tree.selector(nodes) }}"""
    return ["run", duel(folder, 60, 'spar.robot { name = "r", brain = brain }', before)]


@workload("rooms, with walkers and doors", 100)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    write_rooms(folder, size)
    return ["run", "patrol"]


@workload("rooms in `spar map`", 1000)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    write_rooms(folder, size)
    return ["map", "rooms"]


@workload("tests in one file", 200)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    text = f"""for n = 1, {size} do
    require("spar").test {{ name = "t" .. n, script = function(world) world:step() end, check = function() end }} end"""
    return ["test", write(folder, "many_test.lua", text), "--jobs", 1]


for name, option, small in (
    ("files of tests", (), 10),
    ("files of tests, with coverage", ("--coverage",), 10),
    ("files of tests, with mutation", ("--mutate",), 3),
):

    @workload(name, small)
    def _(folder: Path, _program: Path, size: int, option: tuple[str, ...] = option) -> list[object]:
        write_tests(folder, size)
        return ["test", *option, "--jobs", 1]


for name, words, small in (
    ("robots checked", ("check",), 10),
    ("robots exported", ("export",), 200),
    ("robots exported as sheets", ("export", "--sheets", "sheets"), 100),
):

    @workload(name, small)
    def _(folder: Path, _program: Path, size: int, words: tuple[str, ...] = words) -> list[object]:
        write_robots(folder, size)
        return list(words)


@workload("cells imported", 20)
def _(folder: Path, program: Path, size: int) -> list[object]:
    write_robots(folder, size)
    run(folder, program, "export", "--sheets", "sheets")
    sheet = folder / "sheets/robots.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",2.75,", b",3.5,"))
    return ["import", "sheets", "--dry-run"]


@workload("seeds in a sweep", 500)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["sweep", duel(folder, 1), "--seeds", size, "--jobs", 1]


@workload("values in a sweep", 10)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["sweep", duel(folder, 1), "--seeds", 5, "--vary", f"brute.body.health=1:{size + 1}:1", "--jobs", 1]


@workload("values in a report and its page", 50)
def _(folder: Path, program: Path, size: int) -> list[object]:
    return ["report", sweep(folder, program, size), "--html", "report.html"]


@workload("seeds in a comparison", 200)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["compare", duel(folder, 1), "--after", "brute.body.health=50", "--seeds", size + 1, "--jobs", 1]


@workload("situations in a soak", 20)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["soak", "fighter", "--seeds", size, "--jobs", 1]


@workload("seconds recorded", 60)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["run", duel(folder, size), "--record", "fight.spar"]


@workload("agents recorded, with their events", 30)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    outputs = ["--record", "fight.spar", "--events", "events.jsonl"]
    return ["run", "battle", "--set", f"params.count={size + 1}", "--seconds", 5, *outputs]


@workload("agents in a profile of time", 30)
def _(folder: Path, _program: Path, size: int) -> list[object]:
    return ["run", "battle", "--set", f"params.count={size + 1}", "--seconds", 5, "--profile"]


for name, words, small in (
    ("seconds verified", ("--verify",), 200),
    ("seconds kept as a test", ("--tests", "kept_test.lua"), 200),
    ("seconds as a GIF", ("--gif", "fight.gif", "--size", "320x180"), 2),
):

    @workload(name, small)
    def _(folder: Path, program: Path, size: int, words: tuple[str, ...] = words) -> list[object]:
        return ["replay", record(folder, program, size), *words]


def fight_of(feature: str, small: int) -> tuple[Workload, int]:
    def prepare(_folder: Path, _program: Path, size: int) -> list[object]:
        return ["run", FEATURES, "--set", f"params.feature={feature}", "--set", f"params.count={size}"]

    return prepare, small


def seconds_at(program: Path, parent: Path, prepare: Workload, sizes: tuple[int, ...]) -> list[float]:
    with tempfile.TemporaryDirectory(dir=parent) as root:
        commands = []
        for size in sizes:
            folder = Path(root) / str(size)
            (folder / "lua").mkdir(parents=True)
            commands.append(partial(run, folder, program, *prepare(folder, program, size)))
        return [statistics.median(cost.seconds for cost in costs) for costs in alternate(commands, ROUNDS)]


def describe(program: Path, folder: Path, prepare: Workload, small: int) -> str:
    """Starting up would hide the growth, so the cost of a single one is taken off both."""
    try:
        one, few, many = seconds_at(program, folder, prepare, (1, small, 10 * small))
    except CannotRun as failure:
        print(failure, file=sys.stderr)
        return "cannot run"
    growth = (many - one) / (10 * small - 1) / (max(few - one, 1e-3) / (small - 1)) * 10
    return f"{few:7.3f} s {many:7.3f} s {growth:5.1f} times"


def print_growth(programs: dict[str, Path], folder: Path, only: str = "") -> None:
    fights = re.findall(r'^feature\("([^"]+)", (\d+)', FEATURES.read_text(), re.MULTILINE)
    rows = {name: fight_of(name, int(small)) for name, small in fights} | WORKLOADS
    print(f"  {'':36}{'size':>6}   that size, ten times it, and the growth, for " + " and for ".join(programs))
    for name, (prepare, small) in rows.items():
        if re.search(only, name):
            figures = [describe(program, folder, prepare, small) for program in programs.values()]
            print(f"  {name:36}{small:6} " + "  | ".join(figures), flush=True)
