"""The rows of the benchmark that time whole commands. scripts/bench builds the programs and runs this.

The commands run outside any project, so each program uses the Lua that it ships.
"""

import argparse
import csv
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

# A machine's speed drifts, so the contestants take many short turns.
ROUNDS = 15
LONG_ROUNDS = 5  # for commands that take seconds
HERE = Path(__file__).resolve().parent

SEEDS_TEST = """
local spar = require "spar"
local red, blue = require "robots.brute", require "robots.trickster"
spar.test { name = "duel", map = "arena", seeds = 1000, seconds = 180, script = function(world)
  local one, other = world:zone("R"):random_point(), world:zone("B"):random_point()
  world:spawn(red, { x = one.x, y = one.y, team = "red" })
  world:spawn(blue, { x = other.x, y = other.y, team = "blue" })
  world:wait_for_winner(170)
end }
"""
MANY_TESTS = """
local spar = require "spar"
for index = 1, %d do
  spar.test { name = "number " .. index, script = function(world) world:step() end, check = function() end }
end
"""
EMITTERS = """
local spar = require "spar"
local pathogen = spar.pathogen { name = "smoke" }
return spar.scenario { name = "emitters", seconds = 0.1, script = function(world)
  local emitters = {}
  for index = 1, %d do emitters[index] = world:emitter(pathogen, { x = index %% 300, y = index / 300 }) end
  for index = #emitters, 1, -1 do emitters[index]:remove() end
end }
"""
PILE = """
local spar = require "spar"
return spar.scenario { name = "pile", seconds = 2, script = function(world)
  for index = 1, %d do world:spawn(require "robots.brute", { team = index %% 2 == 0 and "red" or "blue" }) end
end }
"""


@dataclass
class Cost:
    seconds: float  # of the processor, for a command and its workers
    elapsed: float  # seconds by the time of day
    ticks: int = 0  # that it simulated, if it is a sweep


class CannotRun(Exception):
    """A command failed, as when a revision lacks its scenario."""


def run(folder: Path, *words: object) -> Cost:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run([str(word) for word in words], cwd=folder, capture_output=True, text=True, check=False)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise CannotRun(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, elapsed)


def run_sweep(folder: Path, program: Path, *words: object) -> Cost:
    cost = run(folder, program, "sweep", *words, "--out", "runs.csv", "--overwrite")
    with (folder / "runs.csv").open(newline="", encoding="utf-8") as file:
        cost.ticks = sum(int(row["ticks"]) for row in csv.DictReader(file))
    return cost


def alternate(contestants: Sequence[Callable[[], Cost]], rounds: int) -> list[list[Cost]]:
    """Each contestant's cost in each round. Every other round runs backwards, so that none is always first."""
    costs: list[list[Cost]] = [[] for _ in contestants]
    turns = list(zip(contestants, costs, strict=True))
    for _ in range(rounds):
        for contestant, own in turns:
            own.append(contestant())
        turns.reverse()
    return costs


def report(what: str, figures: Sequence[float]) -> None:
    print(f"  {what}: {statistics.median(figures):.3f} ({min(figures):.3f} to {max(figures):.3f})", flush=True)


def report_ratio(what: str, above: list[Cost], below: list[Cost], measure: Callable[[Cost], float]) -> None:
    report(what, [measure(one) / measure(other) for one, other in zip(above, below, strict=True)])


class Commands:
    """Each public method is a row."""

    def __init__(self, programs: dict[str, Path], folder: Path) -> None:
        """`programs` has this tree's by its name, and then the one to compare it with, if any."""
        self.programs, self.folder = programs, folder
        shutil.copy(HERE / "outnumbered.lua", folder)

    def _time(self, runner: Callable[..., Cost], *words: object, rounds: int = ROUNDS) -> None:
        contestants = [partial(runner, self.folder, one, *words, "--jobs", 1) for one in self.programs.values()]
        costs = alternate(contestants, rounds)
        ticks = costs[0][0].ticks
        for name, own in zip(self.programs, costs, strict=True):
            report(f"{name}, seconds" + (f" for {own[0].ticks} ticks" if ticks else ""), [one.seconds for one in own])
        if len(costs) == 1:
            return
        ratio = "time of {} over that of {}".format(*self.programs)
        report_ratio(ratio, *costs, lambda cost: cost.seconds)
        # Other robots fight longer or shorter fights.
        if ticks != costs[1][0].ticks:
            report_ratio("the same for each tick", *costs, lambda cost: cost.seconds / cost.ticks)

    def sweep(self) -> None:
        self._time(run_sweep, "matchup", "--seeds", 400)

    def seeds(self) -> None:
        (self.folder / "seeds_test.lua").write_text(SEEDS_TEST)
        self._time(run, "test", "seeds_test.lua", rounds=LONG_ROUNDS)

    def tune(self) -> None:
        words = ("tune", "matchup", "--vary", "brute.body.health=40:160", "--target", "red.wins=50%+-10")
        self._time(run, *words, rounds=LONG_ROUNDS)

    def hero(self) -> None:
        self._time(run_sweep, "outnumbered.lua", "--seeds", 40)

    def battle(self) -> None:
        self._time(run_sweep, "battle", "--set", "params.count=200", "--seeds", 4)

    def brawl(self) -> None:
        self._time(run_sweep, "brawl", "--set", "params.red=100", "--set", "params.blue=100", "--seeds", 1)

    def bout(self) -> None:
        self._time(run_sweep, "bout", "--set", "params.player=average", "--seeds", 100)

    def playtest(self) -> None:
        self._time(run, "playtest", "guardian", rounds=LONG_ROUNDS)

    def cores(self) -> None:
        halves = ("sh", "-c", '"$@" --shard 1/2 --out 1.csv & "$@" --shard 2/2 --out 2.csv; wait', "-")
        for name, program in self.programs.items():
            words = (program, "sweep", "outnumbered.lua", "--seeds", 200, "--jobs")
            ways = ((*words, 1), (*words, 2), (*halves, *words, 1, "--overwrite"))
            one, two, apart = alternate([partial(run, self.folder, *way) for way in ways], LONG_ROUNDS)
            report_ratio(f"{name}, times faster on two cores", one, two, lambda cost: cost.elapsed)
            report_ratio("the same for two separate halves, as a control", one, apart, lambda cost: cost.elapsed)

    def _grows(self, what: str, *sizes: list[object]) -> None:
        for name, program in self.programs.items():
            large, small = alternate([partial(run, self.folder, program, *words) for words in sizes], LONG_ROUNDS)
            report_ratio(f"{name}, {what} at ten times the size", large, small, lambda cost: cost.seconds)

    def _script(self, name: str, template: str, count: int) -> str:
        (self.folder / f"{count}_{name}.lua").write_text(template % count)
        return f"{count}_{name}.lua"

    def _robot_files(self, count: int) -> Path:
        robots = self.folder / f"{count}/lua/robots"
        robots.mkdir(parents=True)
        for index in range(count):
            (robots / f"r{index}.lua").write_text(f'return require("spar").robot {{ name = "r{index}" }}')
        return robots

    def growth(self) -> None:
        self._grows("tests", *(["test", self._script("test", MANY_TESTS, n), "--jobs", 1] for n in (500, 50)))
        self._grows("robot files", *(["export", self._robot_files(n)] for n in (3000, 300)))
        self._grows("emitters", *(["run", self._script("emitters", EMITTERS, n)] for n in (90000, 9000)))
        self._grows("a pile", *(["run", self._script("pile", PILE, n)] for n in (5000, 500)))


def run_row(row: str, programs: dict[str, Path]) -> bool:
    print(row, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            getattr(Commands(programs, Path(folder)), row)()
        except CannotRun as failure:
            print(failure, file=sys.stderr)
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs=2, metavar=("NAME", "PROGRAM"))
    parser.add_argument("program", type=Path)
    parser.add_argument("rows", nargs="+")
    arguments = parser.parse_args()
    programs = {"this tree": arguments.program.resolve()}
    if arguments.against:
        programs[arguments.against[0]] = Path(arguments.against[1]).resolve()
    ran = [run_row(row, programs) for row in arguments.rows]
    sys.exit(0 if all(ran) else 1)


if __name__ == "__main__":
    main()
