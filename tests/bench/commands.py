"""The rows of the benchmark that time whole commands. scripts/bench builds the programs and runs this.

The commands run outside any project, so each program uses the Lua that it ships.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from godot_game import print_godot
from growth import print_growth
from timing import CannotRun, Cost, alternate, report, report_ratio, run, run_sweep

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

    def godot(self) -> None:
        print_godot(self.folder)

    def growth(self) -> None:
        print_growth(self.programs, self.folder)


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
