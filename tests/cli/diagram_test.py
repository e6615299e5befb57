"""The layout of a brain's diagram, on random machines and trees."""

from harness import Case

PARTS = """\
return { require "spar.helpers.ui.inside.outline", (require "spar.helpers.ui.inside.arrangement") }
"""

TEST = """\
local spar = require "spar"
local outline, arrangement = table.unpack((require "spar.probe"))
local WIDTH = 392

local function random_rows()
  local rows, states = {}, {}
  local function add(depth, is_state)
    rows[#rows + 1] = { depth, "", ("x"):rep(math.random(30)), is_state and "state" or "node" }
    states[#states + 1] = is_state and #rows or nil
    for _ = 1, is_state and math.random(0, 3) or 0 do rows[#rows + 1] = { depth + 1, "transition", "to" } end
    local has_states = is_state and math.random(2) == 1
    for _ = 1, depth < 4 and math.random(0, 3) or 0 do add(depth + 1, has_states) end
  end
  for _ = 1, math.random(5) do add(0, math.random(3) > 1) end
  for index, row in ipairs(rows) do
    row[4] = row[4] or states[math.random(#states)]
    rows[index] = table.concat(row, "\\t") .. "\\n"
  end
  return table.concat(rows)
end

local function fold_some(part, folded)
  folded[part.key] = math.random(6) == 1
  for _, child in ipairs(part.children) do fold_some(child, folded) end
  return folded
end

local function holds(outer, inner)
  return inner ~= nil and (inner == outer or holds(outer, inner.parent))
end

local function overlap(a, b)
  return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height
end

local function check_arrow(link, shapes)
  local lane, tip, goal = link.corners[2].x, link.corners[4], nil
  for _, shape in ipairs(shapes) do
    assert(lane < shape.x or lane > shape.x + shape.width, "a lane crosses a box")
    goal = holds(shape.part, link.part.goal) and shape or goal
  end
  assert(tip.y > goal.y and tip.y < goal.y + goal.height and (tip.x == goal.x or tip.x == goal.x + goal.width))
end

spar.test { name = "layout", seeds = 60, script = function(world)
  local root = outline(random_rows())
  local plan = arrangement.of(root, WIDTH, fold_some(root, {}), function(text) return 7 * #text end)
  for index, a in ipairs(plan.shapes) do
    assert(a.x >= 0 and a.x + a.width <= WIDTH + 1e-6 and a.y >= 0 and a.y + a.height <= plan.height, "outside")
    for later = index + 1, #plan.shapes do
      local b = plan.shapes[later]
      assert(overlap(a, b) == (a.part.is_state and holds(a.part, b.part)), "only a state's own parts lie in it")
    end
  end
  for _, link in ipairs(plan.links) do
    if link.has_head then check_arrow(link, plan.shapes) world:count "arrows" end
  end
end, check = function(runs)
  local arrows = 0
  for _, run in ipairs(runs) do arrows = arrows + (run.metrics.arrows or 0) end
  assert(arrows > 200, arrows)
end }
"""


class Diagram(Case):
    def test_boxes_keep_apart_and_within_the_width_and_arrows_end_at_their_goals(self):
        self.write("lua/spar/probe.lua", PARTS)
        self.write("tests/layout_test.lua", TEST)
        self.assertIn("1 passed", self.spar("test").stdout)
