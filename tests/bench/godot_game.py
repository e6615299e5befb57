"""One game in Godot, with its enemies run by spar and by Godot's own nodes. The folder godot has both."""

import json
import resource
import statistics
from pathlib import Path

from godotkit import export, make_project, run_godot
from timing import report

ROUNDS = 3
TICKS = 900


def play(program: Path, way: str, enemies: int) -> dict[str, float]:
    """Godot's navigation has threads of its own, so the time is the whole process's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run_godot(program.parent, "--", way, enemies, TICKS, program=program, patience=900)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(output.splitlines()[-1]) | {"seconds": seconds}


def print_godot(folder: Path) -> None:
    make_project(folder / "game", Path(__file__).resolve().parent / "godot")
    program = export(folder / "game", folder / "exported")
    for enemies in (50, 500):
        rounds = [{way: play(program, way, enemies) for way in ("none", "spar", "native")} for _ in range(ROUNDS)]
        costs = {
            way: [(each[way]["seconds"] - each["none"]["seconds"]) / TICKS * 1000 for each in rounds]
            for way in ("spar", "native")
        }
        for way, own in costs.items():
            hits = statistics.median(each[way]["hits"] for each in rounds)
            report(f"{enemies} enemies, {way}, ms a tick, for {hits:.0f} hits", own)
        report("spar over native", [one / other for one, other in zip(*costs.values(), strict=True)])
