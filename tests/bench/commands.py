"""The rows of the benchmark that time whole commands: commands.py PROGRAM RELEASE [ROW...]

RELEASE is a folder that holds the source of release 0.1, built in its `build`.
"""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 7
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


def run(folder: Path, *words: object) -> tuple[float, float]:
    """Returns the processor time of a command and its workers, and the time of day that it took."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run([str(word) for word in words], cwd=folder, capture_output=True, text=True, check=False)
    taken, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, taken


def report(what: str, pairs: list[tuple[float, float]], target: float, *, is_most: bool = False) -> None:
    """Each pair is one round's two times, whose ratio is the figure."""
    ratios = [first / second for first, second in pairs]
    median = statistics.median(ratios)
    verdict = "met" if (median <= target if is_most else median >= target) else "MISSED"
    first, second = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"  {verdict:6} {what}: {median:.2f} ({min(ratios):.2f} to {max(ratios):.2f}), "
        f"of at {'most' if is_most else 'least'} {target}; {first:.2f} s and {second:.2f} s",
        flush=True,
    )


class Commands:
    """Each public method is a row. They run in a project that holds the robots of release 0.1."""

    def __init__(self, program: Path, release: Path, folder: Path) -> None:
        self.program, self.old_program, self.folder = program, release / "build/spar", folder
        for part in ("robots", "actions", "players"):
            shutil.copytree(release / "lua" / part, folder / "lua" / part)
        shutil.copy(HERE / "outnumbered.lua", folder)

    def _against_release(self, target: float, *words: object) -> None:
        programs = (self.old_program, self.program)
        rounds = [[run(self.folder, one, *words, "--jobs", 1)[0] for one in programs] for _ in range(ROUNDS)]
        report("times faster than release 0.1", [(old, new) for old, new in rounds], target)

    def sweep(self) -> None:
        self._against_release(5, "sweep", "matchup", "--seeds", 400)

    def tune(self) -> None:
        self._against_release(
            4, "tune", "matchup", "--vary", "brute.body.health=40:160", "--target", "red.wins=50%+-10"
        )

    def seeds(self) -> None:
        (self.folder / "seeds_test.lua").write_text(SEEDS_TEST)
        self._against_release(4, "test", "seeds_test.lua")

    def hero(self) -> None:
        self._against_release(2.5, "sweep", "outnumbered.lua", "--seeds", 100)

    def cores(self) -> None:
        words = (self.program, "sweep", "outnumbered.lua", "--seeds", 200, "--jobs")
        halves = ("sh", "-c", '"$@" --shard 1/2 --out 1.csv & "$@" --shard 2/2 --out 2.csv; wait', "-", *words, 1)
        ways = ((*words, 1), (*words, 2), (*halves, "--overwrite"))
        rounds = [[run(self.folder, *way)[1] for way in ways] for _ in range(ROUNDS)]
        report("times faster on two cores", [(one, two) for one, two, _ in rounds], 1.8)
        report("the same for two separate halves, as a control", [(one, apart) for one, _, apart in rounds], 1.8)

    def _grows(self, what: str, large: list[object], small: list[object]) -> None:
        times = [[run(self.folder, self.program, *words)[0] for words in (large, small)] for _ in range(ROUNDS)]
        report(f"{what}, at ten times the size", [(more, less) for more, less in times], 15, is_most=True)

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


def main() -> None:
    program, release, *rows = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        commands = Commands(Path(program).resolve(), Path(release).resolve(), Path(folder))
        for row in rows:
            print(row, flush=True)
            getattr(commands, row)()


if __name__ == "__main__":
    main()
