"""expect.always, never and eventually."""

from harness import Case

TEST = """local spar, expect = require "spar", require "spar.expect"
spar.test { name = "t", seeds = 3, script = function(world)
  local function late() return world.seed == 2 and world.tick >= 90 end
  %s
end }
"""


class OverTime(Case):
    def outcome(self, line, status):
        self.write("a_test.lua", TEST % line)
        return self.spar("test", "a_test.lua", status=status).stderr

    def test_they_wait_for_just_as_long_as_they_must(self):
        self.outcome(
            """expect.always(world, function() return 0 end, 1) expect.equal(world.tick, 60)
            expect.never(world, function() end, 0.5) expect.equal(world.tick, 90)
            expect.eventually(world, function() return world.tick == 150 end, 1) expect.equal(world.tick, 150)
            expect.eventually(world, function() return true end, 0) expect.equal(world.tick, 150)""",
            0,
        )

    def test_a_failure_gives_the_line_the_tick_the_seed_and_the_way_to_the_moment(self):
        for line, message in (
            (
                'expect.never(world, late, 5, "calm")',
                "calm: expected this not to happen for 5 s, but it did after 1.50",
            ),
            ("expect.always(world, function() return not late() end, 5)", "expected this to hold for 5 s"),
            ("expect.eventually(world, function() return world.seed ~= 2 end, 1.5)", "expected this to happen within"),
        ):
            report = self.outcome(line, 1)
            self.assertIn(f"a_test.lua:4: {message}", report)
            self.assertIn("at tick 90", report)
            self.assertRegex(report, r"just before: .* play a_test.lua --test t --seed 2 --pause-at 89\n")

    def test_the_first_and_the_last_moment_count(self):
        for tick in (0, 60):
            self.outcome(f"expect.never(world, function() return world.tick == {tick} end, 1)", 1)

    def test_leaving_out_the_world_is_named(self):
        self.assertIn(
            "a_test.lua:4: give the world, a function and the seconds", self.outcome("expect.never(late, 1)", 1)
        )
