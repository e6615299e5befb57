"""spar test: what counts as passing, and what a failure says."""

from harness import Case

HEAD = """local spar, expect = require "spar", require "spar.expect"
local function game_over_in_a_second(world)
  local vip = world:spawn(spar.robot { name = "vip" }, { team = "blue" })
  world:spawn(spar.robot { name = "foe" }, { x = 9, team = "red" })
  world:hazard(spar.action { name = "bomb", startup = 1, hit = { damage = 999, reach = 2, arc = 360 } },
    { x = 0, y = 0 })
  world:on("death", function() world:finish "green" end)
  return vip
end
"""


class Endings(Case):
    def results(self, scripts, status):
        tests = (
            f'spar.test {{ name = "t{index}", script = function(world)\n'
            f"local vip = game_over_in_a_second(world)\n{script}\nend }}\n"
            for index, script in enumerate(scripts)
        )
        self.write("a_test.lua", HEAD + "".join(tests))
        return self.spar("test", "--jobs", 1, status=status)

    def test_a_test_that_is_ended_with_something_unchecked_fails(self):
        scripts = {
            "expect.eventually(world, function() return false end, 5)": "was still waiting",
            "expect.always(world, function() return true end, 5)": "was still waiting",
            "expect.never(world, function() return false end, 5)": "was still waiting",
            'expect.event(world, { kind = "heal" }, 5)': "was still waiting",
            'expect.no_event(world, { kind = "heal" }, 5)': "was still waiting",
            'world:finish() expect.event(world, { kind = "heal" }, 5)': "was still waiting",
            "expect.always(world, function() return vip.alive end, 5)": "did not after 1.02 s",
            'expect.no_event(world, { kind = "death" }, 5)': "but got {",
            "world:wait(5)\nexpect.equal(vip.alive, true)": "was never checked",
            "for _ = 1, 9 do world:wait(0.4) assert(vip.alive) end": "was never checked",
            "assert(world:wait_until(function() return false end, 5))": "was never checked",
            'expect.equal(world:wait_for_winner(5), "blue")': 'got "green"',
            'assert(#world:collect { kind = "hit", action = "bombb" } == 0)': "did you mean 'bomb'?",
        }
        result = self.results(scripts, 1)
        self.assertIn(f"0 passed, {len(scripts)} failed", result.stdout)
        headlines = [line for line in result.stderr.splitlines() if line.startswith("a_test.lua:")]
        for text, headline in zip(scripts.values(), headlines, strict=True):
            self.assertIn(text, headline)

    def test_one_that_has_checked_everything_passes(self):
        scripts = (
            'expect.event(world, { kind = "death" }, 5)',
            "expect.eventually(world, function() return not vip.alive end, 5)",
            'expect.equal(world:wait_for_winner(), "green")',
            'assert(vip.alive) world:wait(5) error "the game is not over"',
            "while true do\nworld:step()\nassert(vip.x == 0)\nend",
            "world:finish() world:step()\nassert(false)",
        )
        self.assertIn(f"{len(scripts)} passed", self.results(scripts, 0).stdout)
