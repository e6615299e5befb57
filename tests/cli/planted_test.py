"""spar soak finds faults that are planted in a sound robot, shrinks them, and writes tests that fail until they go."""

import re
import shlex

from bandit import BEELINE, NO_SOURCE, NO_WAY, BanditCase

# Each has what is planted, the kind that it shows as, the fewest agents that can show it, whether it needs walls, and
# the mishaps that it may need.
FAULTS = {
    "a fire has no source": (NO_SOURCE, "error", 1, 0, ["fire"]),
    "its enemy is walled off": (NO_WAY, "error", 2, 1, []),
    "its enemy changes sides in mid-blow": (
        "if agent.memory.foe and agent.memory.foe.team == agent.team then error 'traitor' end agent.memory.foe = enemy",
        "error",
        3,
        0,
        ["defect"],
    ),
    "it walks straight at its enemy": (BEELINE, "stuck", 2, 1, []),
    "it goes for the farthest": (
        "for _, other in ipairs(world:agents { enemies_of = agent }) do"
        " if agent:distance_to(other) > agent:distance_to(enemy) then enemy, agent.target = other, other end end",
        "flipping",
        3,
        0,
        [],
    ),
    "it leaves an enemy to any ally": (
        "for _, ally in ipairs(world:agents { allies_of = agent }) do"
        " if ally.target == enemy and ally.id < agent.id then return agent:stop() end end",
        "starved",
        3,
        0,
        [],
    ),
    "when hurt it stops out of reach": (
        "if agent.health < 30 and agent:distance_to(enemy) < 3 then return agent:stop() end",
        "stalemate",
        2,
        0,
        ["hurt"],
    ),
}


class Planted(BanditCase):
    def test_each_fault_is_found_once_and_shrunk(self):
        for name, (fault, kind, agents, walls, mishaps) in FAULTS.items():
            with self.subTest(name):
                self.plant(fault)
                (finding,) = self.soak("--tests", f"{kind}{agents}_test.lua", seeds=300)
                self.assertEqual((finding["kind"], finding["agents"]), (kind, agents))
                self.assertLessEqual(finding["walls"], 8 * walls)
                self.assertLessEqual(set(re.findall(r"what=(\w+)", finding["situation"])), set(mishaps))
                self.assertIn(finding["message"], self.spar(*shlex.split(finding["command"])[1:], status=1).stderr)
                self.assertIn(finding["message"], self.spar("test", f"{kind}{agents}_test.lua", status=1).stderr)
        self.plant()
        self.assertIn(f"{len(FAULTS)} passed, 0 failed", self.spar("test").stdout)

    def test_one_that_never_attacks_is_not_also_said_to_be_starved(self):
        for fault in ("do return agent:stop() end", "do agent.state = 'shy' return agent:stop() end"):
            with self.subTest(fault):
                self.plant(fault)
                self.assertEqual([each["kind"] for each in self.soak(seeds=300)], ["stalemate"])

    def test_starving_and_a_stalemate_with_different_causes_are_both_reported(self):
        self.plant(FAULTS["it leaves an enemy to any ally"][0], FAULTS["when hurt it stops out of reach"][0])
        self.assertEqual([each["kind"] for each in self.soak(seeds=300)], ["stalemate", "starved"])

    def test_a_rare_trouble_counts_only_if_other_dice_give_it_too(self):
        # It needs a situation in which a robot that does nothing lives long enough for a stalemate.
        seed = 5
        self.plant("do return end")
        idle = self.spar("run", "soak", "--set", "params.robot=bandit", "--seed", seed, status=1)
        self.assertIn("stalemate", idle.stderr)
        self.plant("print('start', agent.x, agent.y, enemy.x, enemy.y) world:finish()")
        start = self.spar("run", "soak", "--set", "params.robot=bandit", "--seed", seed).stdout.split()[1:5]
        self.plant(f"if world.seed == {seed} then return end")
        self.assertEqual(self.json("soak", "bandit", "--seeds", 500)["flukes"], [seed])
        self.plant(
            "if agent.x == {} and agent.y == {} and enemy.x == {} and enemy.y == {} then".format(*start),
            "world.memory.is_rare = true end if world.memory.is_rare then return end",
        )
        self.assertEqual([(each["kind"], each["situations"]) for each in self.soak(seeds=500)], [("stalemate", 1)])
