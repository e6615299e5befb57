-- Lays a brain out within a width. States are boxes, one below another and one inside another, whose arrows run in
-- lanes at the sides and so never cross a box. A tree grows to the right, or downward where it would not fit.

---@class spar.ui.Shape
---@field x number
---@field y number
---@field width number
---@field height number
---@field part spar.ui.Part
---@field can_fold boolean?
---@field is_folded boolean?

---@class spar.ui.Link
---@field part spar.ui.Part the transition, or the child that it leads to
---@field corners spar.Point[]
---@field has_head boolean?

---@class spar.ui.Arrangement
---@field shapes spar.ui.Shape[] the outer before the inner
---@field links spar.ui.Link[]
---@field height number

---@class spar.ui.Arranging: spar.ui.Arrangement
---@field measure fun(text: string): number
---@field folded table<string, boolean> by the parts' keys
---@field shape_of table<spar.ui.Part, spar.ui.Shape>

local arrangement = {
  TITLE = 22, -- points: the height of a node, and of a state's first line
  HANDLE = 16, -- points at the end of a title, for folding it
}

local TITLE, HANDLE = arrangement.TITLE, arrangement.HANDLE
local CAPTION = 16 -- points: the height of a transition's line
local PADDING = 8 -- points between a box and what is in it
local GAP = 6 -- points between one box and the next
local TWIG = 18 -- points from a node to its children
local NARROWEST = 130 -- points, below which deeper levels are no longer set in
local WIDEST_NODE = 190 -- points
local LANE = 8 -- points between two lanes
local LANES_MOST = 0.2 -- of the width, at each side

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@param x number
---@param y number
---@param width number
---@param height number
---@return spar.ui.Shape
local function add_shape(work, part, x, y, width, height)
  local can_fold = part.children[1] ~= nil or part.transitions[1] ~= nil
  local is_folded = can_fold and work.folded[part.key]
  local shape =
    { part = part, x = x, y = y, width = width, height = height, can_fold = can_fold, is_folded = is_folded }
  work.shapes[#work.shapes + 1], work.shape_of[part] = shape, shape
  return shape
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@return number
local function node_width(work, part)
  return math.min(work.measure(part.label) + 24 + (part.children[1] and HANDLE or 0), WIDEST_NODE)
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@return number width of the whole branch, if it grows to the right
local function spread_of(work, part)
  local widest = 0
  for _, child in ipairs(not work.folded[part.key] and part.children or {}) do
    widest = math.max(widest, TWIG + spread_of(work, child))
  end
  return (part.is_state or part.transitions[1]) and math.huge or node_width(work, part) + widest
end

local place

---@param work spar.ui.Arranging
---@param parts spar.ui.Part[]
---@param x number
---@param y number
---@param width number
---@return number bottom
local function stack(work, parts, x, y, width)
  for index, part in ipairs(parts) do
    y = place(work, part, x, y + (index > 1 and GAP or 0), width)
  end
  return y
end

---@param work spar.ui.Arranging
---@param shape spar.ui.Shape
---@param y number
---@return number bottom
local function list_transitions(work, shape, y)
  for _, transition in ipairs(shape.part.transitions) do
    y = y + add_shape(work, transition, shape.x, y, shape.width, CAPTION).height
  end
  return y
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@param x number
---@param y number
---@param width number
---@return number bottom
local function place_state(work, part, x, y, width)
  local shape = add_shape(work, part, x, y, width, TITLE)
  if shape.can_fold and not shape.is_folded then
    local bottom, inset = list_transitions(work, shape, y + TITLE) + 3, width > NARROWEST and PADDING or 0
    bottom = part.children[1] and stack(work, part.children, x + inset, bottom, width - 2 * inset) + PADDING or bottom
    shape.height = bottom - y
  end
  return y + shape.height
end

---@param work spar.ui.Arranging
---@param shape spar.ui.Shape
---@param from spar.Point
---@param trunk number the x along which the twigs part
local function join_children(work, shape, from, trunk)
  for _, child in ipairs(shape.part.children) do
    local to = work.shape_of[child]
    local y = to.y + math.min(to.height, TITLE) / 2
    local corners = { from, { x = trunk, y = from.y }, { x = trunk, y = y }, { x = to.x, y = y } }
    work.links[#work.links + 1] = { part = child, corners = corners }
  end
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@param x number
---@param y number
---@param width number
---@return number bottom
local function place_node(work, part, x, y, width)
  local fits = spread_of(work, part) <= width
  local own_width = part.transitions[1] and width or fits and node_width(work, part) or work.measure(part.label) + 40
  local shape = add_shape(work, part, x, y, math.min(own_width, width), TITLE)
  if shape.is_folded or not shape.can_fold then
    return y + TITLE
  elseif fits then
    local right = x + shape.width
    local bottom = stack(work, part.children, right + TWIG, y, math.huge)
    shape.y = (work.shape_of[part.children[1]].y + work.shape_of[part.children[#part.children]].y) / 2
    join_children(work, shape, { x = right, y = shape.y + TITLE / 2 }, right + TWIG / 2)
    return bottom
  end
  local inset, top = width > NARROWEST and TWIG or 0, list_transitions(work, shape, y + TITLE)
  local bottom = stack(work, part.children, x + inset, top + GAP, width - inset)
  join_children(work, shape, { x = x + inset / 2, y = y + TITLE }, x + inset / 2)
  return bottom
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@param x number
---@param y number
---@param width number
---@return number bottom
function place(work, part, x, y, width)
  if part.status == "brain" then
    return y + add_shape(work, part, x, y, width, CAPTION).height
  end
  return (part.is_state and place_state or place_node)(work, part, x, y, width)
end

---@param work spar.ui.Arranging
---@param part spar.ui.Part?
---@return spar.ui.Shape? its own, or that of the folded one that hides it
local function shown_for(work, part)
  return part and (work.shape_of[part] or shown_for(work, part.parent))
end

---The arrows that end in one box from one direction share a lane. Those that go down are on the right.
---@class spar.ui.Bundle
---@field goal spar.ui.Shape
---@field side 1|-1
---@field top number
---@field bottom number
---@field transitions spar.ui.Part[]
---@field lane integer?

---@param work spar.ui.Arranging
---@param part spar.ui.Part
---@param bundles spar.ui.Bundle[]
---@param by_side table<integer, table<spar.ui.Shape, spar.ui.Bundle>>
local function bundle_arrows(work, part, bundles, by_side)
  for _, transition in ipairs(part.transitions) do
    local from, goal = shown_for(work, transition), shown_for(work, transition.goal)
    if from and goal and from ~= goal then
      local side = goal.y > from.y and 1 or -1
      local bundle = by_side[side][goal]
        or { goal = goal, side = side, top = goal.y, bottom = goal.y, transitions = {} }
      bundles[#bundles + 1] = not by_side[side][goal] and bundle or nil
      by_side[side][goal], bundle.top, bundle.bottom =
        bundle, math.min(bundle.top, from.y), math.max(bundle.bottom, from.y)
      table.insert(bundle.transitions, transition)
    end
  end
  for _, child in ipairs(part.children) do
    bundle_arrows(work, child, bundles, by_side)
  end
end

---The shortest take the innermost lanes, so that few cross.
---@param work spar.ui.Arranging
---@param root spar.ui.Part
---@return spar.ui.Bundle[]
---@return table<integer, integer> lanes how many each side has
local function assign_lanes(work, root)
  local bundles, lanes = {}, { [1] = 0, [-1] = 0 }
  bundle_arrows(work, root, bundles, { [1] = {}, [-1] = {} })
  table.sort(bundles, function(a, b)
    return a.bottom - a.top < b.bottom - b.top
  end)
  for index, bundle in ipairs(bundles) do
    local is_taken = {}
    for earlier = 1, index - 1 do
      local other = bundles[earlier]
      local meets = other.side == bundle.side and other.top <= bundle.bottom and bundle.top <= other.bottom
      is_taken[other.lane] = is_taken[other.lane] or meets
    end
    bundle.lane = 1
    while is_taken[bundle.lane] do
      bundle.lane = bundle.lane + 1
    end
    lanes[bundle.side] = math.max(lanes[bundle.side], bundle.lane)
  end
  return bundles, lanes
end

---@param work spar.ui.Arranging
---@param bundle spar.ui.Bundle
---@param x number of its lane
local function add_arrows(work, bundle, x)
  local function edge_of(shape, share)
    local edge = shape.x + (bundle.side == 1 and shape.width or 0)
    return { x = edge, y = shape.y + math.min(shape.height, TITLE) * share }
  end
  local to = edge_of(bundle.goal, 0.4)
  for _, transition in ipairs(bundle.transitions) do
    local from = edge_of(shown_for(work, transition), work.shape_of[transition] and 0.5 or 0.8)
    local corners = { from, { x = x, y = from.y }, { x = x, y = to.y }, to }
    work.links[#work.links + 1] = { part = transition, corners = corners, has_head = true }
  end
end

---@param root spar.ui.Part
---@param width number
---@param folded table<string, boolean>
---@param measure fun(text: string): number
---@return spar.ui.Arrangement
function arrangement.of(root, width, folded, measure)
  local function between(left, right)
    local work = { shapes = {}, links = {}, shape_of = {}, folded = folded, measure = measure, height = 0 }
    work.height = stack(work, root.children, left, 0, width - left - right)
    return work, assign_lanes(work, root)
  end
  -- How many lanes there are decides how wide the boxes may be.
  local function margin_for(lanes)
    return lanes > 0 and math.min((lanes + 1) * LANE, width * LANES_MOST) or 0
  end
  local _, _, wanted = between(0, 0)
  local margins = { [-1] = margin_for(wanted[-1]), [1] = margin_for(wanted[1]) }
  local work, bundles, lanes = between(margins[-1], margins[1])
  for _, bundle in ipairs(bundles) do
    local inward = margins[bundle.side] * (lanes[bundle.side] - bundle.lane) / (lanes[bundle.side] + 1) + 1
    add_arrows(work, bundle, bundle.side == 1 and width - inward or inward)
  end
  return work
end

return arrangement
