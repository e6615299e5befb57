"""The shipped scenarios, for tests that compare their hashes with those of `spar run`."""

import functools
import json
import subprocess

from harness import ROOT, SPAR

SEED = 7
# These are the same fights with fewer in them. At full size each takes seconds, and minutes under an emulator.
SMALLER = {"battle": "params.count=300", "stampede": "params.count=1000", "swarm": "params.attackers=100"}
SCENARIOS = [
    ":".join(filter(None, (path.stem, SMALLER.get(path.stem)))) for path in sorted(ROOT.glob("lua/scenarios/*.lua"))
]


def arguments_of(scenario):
    name, _, setting = scenario.partition(":")
    return [name, "--seed", str(SEED), *(["--set", setting] if setting else [])]


@functools.cache
def hash_of(scenario):
    result = subprocess.run([SPAR, "run", *arguments_of(scenario), "--json"], cwd="/", capture_output=True, check=True)
    return json.loads(result.stdout)["hash"]


def hash_lines(scenarios):
    return [f"{scenario} {hash_of(scenario)}" for scenario in scenarios]
