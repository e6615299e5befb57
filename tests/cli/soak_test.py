"""The command spar soak. planted_test.py tries it on more faults."""

import re

from bandit import NO_SOURCE, BanditCase

NEEDS_A_POST = "agent:distance_to(agent.memory.post)"


class Soak(BanditCase):
    def test_two_mistakes_give_two_tests_whatever_the_number_of_jobs(self):
        self.plant(NO_SOURCE, "assert(#world:agents() < 4, 'a crowd')")
        findings = self.soak("--jobs", 1, "--tests", "t_test.lua")
        self.assertEqual([(each["agents"], each["walls"]) for each in findings], [(4, 0), (1, 0)])
        self.assertEqual(self.soak("--jobs", 2), findings)
        self.assertIn("0 passed, 2 failed", self.spar("test", status=1).stdout)
        self.plant()
        written = (self.folder / "t_test.lua").read_text()
        self.assertEqual(self.soak("--tests", "t_test.lua", status=0), [])
        self.assertEqual((self.folder / "t_test.lua").read_text(), written)
        self.assertIn("2 passed, 0 failed", self.spar("test").stdout)

    def test_a_setup_gives_the_robot_what_its_game_would(self):
        self.plant(NEEDS_A_POST)
        text = self.spar("soak", "bandit", "--seeds", 4, status=1).stdout
        self.assertRegex(text, r"error: lua/robots/bandit.lua:8: .*\n  seen in \d; shrunk to 2 agents, 0 cells")
        self.assertEqual(re.findall(r"\d: (\w+) of", text), ["robot", "post"])
        self.write("lua/posted.lua", "return function(agent) agent.memory.post = agent end")
        self.assertEqual(self.soak("--set", "params.setup=posted", seeds=4, status=0), [])

    def test_a_robot_that_does_not_load_is_no_finding(self):
        self.write("lua/robots/bandit.lua", "return {")
        self.assertIn("lua/robots/bandit.lua:1:", self.spar("soak", "bandit", status=1).stderr)
        self.assertIn("is no robot's name", self.spar("soak", "nobody", status=1).stderr)
