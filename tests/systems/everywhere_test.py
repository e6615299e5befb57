"""The same seed gives the same fight on x86-64 Linux, Windows, Arm Linux and WebAssembly."""

import json
import re
import subprocess

from harness import ROOT, SPAR
from shipped import SCENARIOS, SEED, arguments_of, hash_lines, hash_of
from systems.wine import Wine

PROBES = {
    "arm": ["qemu-aarch64", ROOT / "build/arm/probe"],
    "web": ["node", "--no-experimental-fetch", ROOT / "build/web/probe.js"],
}


class Everywhere(Wine):
    def probe(self, system, *arguments):
        command = [*PROBES[system], ROOT, *map(str, arguments)]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return [line for line in result.stdout.splitlines() if re.fullmatch(r"\S+ [0-9a-f]{16}", line)]

    def test_the_shipped_scenarios_on_windows(self):
        hashes = [json.loads(self.exe("run", *arguments_of(name), "--json").stdout)["hash"] for name in SCENARIOS]
        self.assertEqual(hashes, list(map(hash_of, SCENARIOS)))

    def test_the_shipped_scenarios_on_arm(self):
        self.assertEqual(self.probe("arm", "run", SEED, *SCENARIOS), hash_lines(SCENARIOS))

    def test_the_shipped_scenarios_in_webassembly(self):
        self.assertEqual(self.probe("web", "run", SEED, *SCENARIOS), hash_lines(SCENARIOS))

    def test_a_recording_from_each_verifies_on_all(self):
        programs = {"linux": SPAR, "windows": self.program}
        for system, program in programs.items():
            self.spar("run", "matchup", "--seed", SEED, "--record", f"{system}.spar", program=program)
        for system in PROBES:
            self.probe(system, "record", SEED, "matchup", f"{system}.spar")
        files = [f"{system}.spar" for system in (*programs, *PROBES)]
        for system in PROBES:
            self.assertEqual(self.probe(system, "verify", *files), [f"{file} {hash_of('matchup')}" for file in files])
        for program in programs.values():
            for file in files:
                self.assertIn(hash_of("matchup"), self.spar("replay", file, "--verify", program=program).stdout)
