"""Running a command, and taking its time."""

import csv
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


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
