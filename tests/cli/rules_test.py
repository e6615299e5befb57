"""A project's lua/spar/rules.lua sets the numbers that the core goes by."""

import re

from harness import ROOT, Case, scenario

SHIPPED = (ROOT / "lua/spar/rules.lua").read_text()

DOOR = "\n".join(["#" * 21, *[f"#.........{cell}.........#" for cell in "###.###"], "#" * 21, ""])
COUNTERFLOW = scenario(
    """local walker = spar.robot { name = "walker" }
    for index = 0, 23 do
      local x, y = 2 + index % 6, 2.5 + index // 6
      local left, right = world:spawn(walker, { x = x, y = y }), world:spawn(walker, { x = 21 - x, y = y })
      if index % 4 == 0 then
        left:approach(right)
      else
        left:move_to(21 - x, y)
      end
      right:move_to(x, y)
    end
    world:wait(30)""",
    fields='map = "door",',
)
PARRY = scenario(
    """local dummy = spar.robot { name = "dummy" }
    local red, blue = world:spawn(dummy, { team = "red" }), world:spawn(dummy, { x = 1, team = "blue" })
    blue:act(spar.action { name = "parry", climax = 1, guard = { parry = 1 } }, 180)
    red:act(spar.action { name = "tap", climax = 0.1, hit = { damage = 40, reach = 2 } }, blue)
    world:wait(0.5)
    world:metric("health", blue.health)"""
)
# The stagger is over after a tenth of a second, and the jump ends in the void half a second later.
FALL = scenario(
    """local dummy = spar.robot { name = "dummy" }
    local red = world:spawn(dummy, { x = 1.5, y = 0.5, team = "red" })
    local blue = world:spawn(dummy, { x = 2.5, y = 0.5, team = "blue" })
    world:on("death", function(event) world:metric("credited", event.source and 1 or 0) end)
    blue:jump(6)
    local hit = { damage = 1, reach = 2, destabilization = 9, stun = 0.1, knockback = 1.5 }
    red:act(spar.action { name = "push", climax = 0.1, hit = hit }, blue)
    world:wait(1)""",
    fields='map = "ledge",',
)


class Rules(Case):
    def run_with(self, script, **numbers):
        rules = SHIPPED
        for name, value in numbers.items():
            rules, found = re.subn(rf"(?m)^( +{name} = )[\d.]+", rf"\g<1>{value}", rules)
            self.assertEqual(found, 1, name)
        self.write("lua/spar/rules.lua", rules)
        self.write("maps/door.txt", DOOR)
        self.write("maps/ledge.txt", "...~~~\n")
        return self.summary(self.write("lua/scenarios/trial.lua", script))

    def test_each_traffic_number_changes_how_a_door_is_shared(self):
        numbers = re.findall(r"(\w+) = ([\d.]+)", re.search(r"(?s)traffic = \{.*?\}", SHIPPED)[0])
        hashes = {self.run_with(COUNTERFLOW, **{name: float(value) * 3})["hash"] for name, value in numbers}
        self.assertEqual(len(hashes | {self.run_with(COUNTERFLOW)["hash"]}), 5)

    def test_a_parry_lets_through_its_share(self):
        self.assertEqual(self.run_with(PARRY)["metrics"]["health"], 100)
        self.assertEqual(self.run_with(PARRY, parry_leak=0.25)["metrics"]["health"], 90)

    def test_a_fall_is_credited_only_soon_after_a_stagger(self):
        self.assertEqual(self.run_with(FALL, ring_out_seconds=0.6)["metrics"]["credited"], 1)
        self.assertEqual(self.run_with(FALL, ring_out_seconds=0.4)["metrics"]["credited"], 0)

    def test_a_number_out_of_range_is_an_error_at_its_line(self):
        line = SHIPPED[: SHIPPED.index("stalled_share =")].count("\n") + 1
        with self.assertRaisesRegex(AssertionError, rf"rules.lua:{line}: traffic.stalled_share"):
            self.run_with(PARRY, stalled_share=2)
