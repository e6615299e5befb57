-- Reads the rows of a brain's picture into nested parts. A recording may be anybody's, so no row is trusted.

---@class spar.ui.Part
---@field row integer
---@field key string that stays the same from one picture to the next
---@field label string
---@field status string "running", how it last ended, "transition", "brain" or ""
---@field is_state boolean
---@field is_initial boolean
---@field is_last boolean it is the latest transition, or the branch that last took over or was broken off
---@field parent spar.ui.Part?
---@field goal spar.ui.Part? of a transition
---@field transitions spar.ui.Part[]
---@field children spar.ui.Part[]

local DEEPEST = 64 -- levels

---@param text string
---@return spar.ui.Part root which stands for no row
return function(text)
  local root = { key = "", transitions = {}, children = {} }
  local open, parts, goals = { [0] = root }, {}, {}
  for depth, status, label, rest in text:gmatch "(%d+)\t([^\t\n]*)\t([^\t\n]*)\t?([^\n]*)\n" do
    local level, kind = math.min(tonumber(depth) or 0, #open, DEEPEST), rest:match "^[^\t]*"
    local parent = open[level]
    local siblings = status == "transition" and parent.transitions or parent.children
    local part = {
      row = #parts + 1,
      key = ("%s/%d %s"):format(parent.key, #siblings, label:sub(1, 40)),
      label = label:sub(1, 200),
      status = status,
      is_state = kind == "state" or kind == "initial",
      is_initial = kind == "initial",
      is_last = rest:find "\tlast" ~= nil,
      parent = parent ~= root and parent or nil,
      transitions = {},
      children = {},
    }
    siblings[#siblings + 1], parts[part.row], goals[part] = part, part, tonumber(kind)
    for deeper = #open, level + 1, -1 do
      open[deeper] = nil
    end
    open[level + 1] = status ~= "transition" and part or nil
  end
  for _, part in ipairs(parts) do
    part.goal = goals[part] and parts[goals[part]]
  end
  return root
end
