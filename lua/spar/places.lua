-- Choosing where to stand. A robot's `places` are queries: each makes candidate points, rules some out, and scores the
-- rest. Sight and paths are costly, so they are tested last, and only until enough of the best have passed.
local spar = require "spar"
local claims = require "spar.helpers.claims"
local considerations = require "spar.helpers.considerations"
local curves = require "spar.helpers.curves"
local plugs = require "spar.helpers.plugs"

local places = {}

---@class spar.Candidate: spar.Point
---@field score number
---@field is_present? boolean it is where the agent stands, or is going already
---@field ruled_out? string why
---@field weakest? string its lowest factor, in words

local BRIEF_WAIT = 1 -- seconds at the edge of a hazard that do not rule out a place beyond it
local SHOWN = 3 -- seconds for which a query stays drawn
-- With more agents than this, only the one whose decisions are followed draws its queries.
local DRAWING_AGENTS = 200

---@param a spar.Point|spar.Agent
---@param b spar.Point|spar.Agent
---@return number
local function metres(a, b)
  local dx, dy = a.x - b.x, a.y - b.y
  return math.sqrt(dx * dx + dy * dy)
end

local INPUTS = {
  distance = function(agent, place)
    return metres(agent, place)
  end,
  target_distance = function(_, place, target)
    return metres(target, place)
  end,
}

---@type table<spar.Consideration, fun(input: number): number>
local CURVES = spar.derived(curves.of)

---A grid keeps to the world's axes, so that its points stay put while the agent moves.
---@param query spar.PlaceQuery
---@param centre spar.Point|spar.Agent
---@param add fun(x: number, y: number)
local function lay_out(query, centre, add)
  local ring, grid = query.ring, query.grid
  for index = 1, ring and ring.points or 0 do
    local angle = 2 * math.pi * index / ring.points
    add(centre.x + ring.radius * math.cos(angle), centre.y + ring.radius * math.sin(angle))
  end
  local steps = grid and math.ceil(grid.radius / grid.spacing) or -1
  for row = -steps, steps do
    for column = -steps, steps do
      local x = (math.floor(centre.x / grid.spacing) + column + 0.5) * grid.spacing
      local y = (math.floor(centre.y / grid.spacing) + row + 0.5) * grid.spacing
      if (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= grid.radius * grid.radius then
        add(x, y)
      end
    end
  end
end

---The present place is the one that this query last chose, or else where the agent stands. A ring moves with its
---centre, so without it the agent would never be on a candidate.
---@param agent spar.Agent
---@param name string
---@param query spar.PlaceQuery
---@param target spar.Point|spar.Agent
---@return spar.Candidate[]
local function candidates_of(agent, name, query, target)
  local claim = claims.of(agent)
  local present, candidates = claim and claim.query == name and claim or agent, {}
  local function add(x, y)
    local candidate = { x = x, y = y, score = 0 }
    candidate.is_present = metres(candidate, present) < agent.radius
    candidates[#candidates + 1] = candidate
  end
  if query.ring or query.grid then
    add(present.x, present.y)
    lay_out(query, query.around == "self" and agent or target, function(x, y)
      if metres({ x = x, y = y }, present) >= agent.radius then
        add(x, y)
      end
    end)
  end
  for _, marker in ipairs(query.markers and agent.world:markers(query.markers) or {}) do
    add(marker.x, marker.y)
  end
  return candidates
end

---@param agent spar.Agent
---@param place spar.Point
---@param query spar.PlaceQuery
---@return string?
local function cheap_objection(agent, place, query)
  if not agent.world:is_clear(place.x, place.y, place.x, place.y, agent.radius) then
    return "no room"
  elseif not agent:is_safe_at(place.x, place.y) then
    return "in a hazard"
  end
  for _, other in ipairs(agent.world:near(place.x, place.y, 0)) do
    if other ~= agent then
      return "occupied"
    end
  end
  return claims.is_taken(agent, place, query.apart) and "claimed" or nil
end

---Its middle, and both its shoulders.
---@param agent spar.Agent
---@param place spar.Point
---@param target spar.Point|spar.Agent
---@return integer how many of the three the target could see
local function exposure(agent, place, target)
  local scale, count = agent.radius / math.max(metres(place, target), agent.radius), 0
  for side = -1, 1 do
    local x, y = place.x + side * scale * (place.y - target.y), place.y - side * scale * (place.x - target.x)
    count = count + (agent.world:has_line(target.x, target.y, x, y) and 1 or 0)
  end
  return count
end

---@param agent spar.Agent
---@param place spar.Point
---@param query spar.PlaceQuery
---@param target spar.Point|spar.Agent
---@return string?
local function costly_objection(agent, place, query, target)
  local shown = query.sight and exposure(agent, place, target)
  if query.sight == "hidden" and shown > 0 or query.sight == "seen" and shown < 3 then
    return query.sight == "hidden" and "in sight" or "out of sight"
  elseif query.filter and not query.filter(agent, place, target) then
    return "its filter says no"
  end
  local length, path, wait = 0, agent:path(agent.x, agent.y, place.x, place.y)
  if not path or wait and wait.seconds > BRIEF_WAIT then
    return path and "beyond a hazard" or "no way there"
  end
  for index = 2, #path do
    length = length + metres(path[index - 1], path[index])
  end
  if query.walk and length > query.walk then
    return "too far to walk"
  end
  return plugs.is_plugged(agent, path, length) and "someone bars the way" or nil
end

---@param agent spar.Agent
---@param place spar.Candidate
---@param query spar.PlaceQuery
---@param target spar.Point|spar.Agent
local function score(agent, place, query, target)
  local product, lowest = place.is_present and 1 + query.bonus or 1, math.huge
  for index, rule in ipairs(query.considerations) do
    local input = considerations.read(INPUTS[rule.input] or rule.input --[[@as function]], agent, place, target)
    local factor = CURVES[rule](input)
    if factor < lowest then
      lowest, place.weakest = factor, curves.name_of(rule, index)
    end
    product = product * factor
  end
  place.score, place.ruled_out = product, product == 0 and ("its %s scores 0"):format(place.weakest) or nil
end

---The best that pass every test, as many as the query draws among.
---@param agent spar.Agent
---@param candidates spar.Candidate[]
---@param query spar.PlaceQuery
---@param target spar.Point|spar.Agent
---@return spar.Candidate[]
local function shortlist(agent, candidates, query, target)
  local passed = {}
  for _, place in ipairs(candidates) do
    place.ruled_out = cheap_objection(agent, place, query)
    if not place.ruled_out then
      score(agent, place, query, target)
    end
  end
  table.sort(candidates, function(a, b)
    return a.score > b.score
  end)
  for _, place in ipairs(candidates) do
    place.ruled_out = place.ruled_out or costly_objection(agent, place, query, target)
    passed[#passed + 1] = not place.ruled_out and place or nil
    if #passed == query.among or passed[1] and passed[1].is_present then
      break
    end
  end
  return passed
end

---@param place spar.Candidate
---@param chosen spar.Candidate?
---@return string
local function verdict_on(place, chosen)
  if place == chosen then
    return ("chosen, with %.2f%s"):format(place.score, place.is_present and ", as its present place" or "")
  end
  local weakest = place.weakest and ", held back by " .. place.weakest or ""
  return place.ruled_out or ("scored %.2f%s"):format(place.score, weakest)
end

---The larger a dot, the higher its score. Those that are ruled out are hollow.
---@param agent spar.Agent
---@param candidates spar.Candidate[] the best first
---@param chosen spar.Candidate?
local function draw(agent, candidates, chosen)
  local world, group = agent.world, "places of " .. agent.id
  world:erase(group)
  for _, place in ipairs(candidates) do
    local size = place.ruled_out and 0.1 or 0.06 + 0.22 * math.min(place.score / (chosen or place).score, 1)
    world:draw_circle(place, place == chosen and 0.45 or size, {
      color = place == chosen and "#ffffff" or place.ruled_out and "#e8662cb0" or "#1fb68b",
      filled = not place.ruled_out and place ~= chosen,
      tip = verdict_on(place, chosen),
      only_for = agent,
      group = group,
      seconds = SHOWN,
    })
  end
end

---@param agent spar.Agent
---@param name string
---@param candidates spar.Candidate[]
---@param chosen spar.Candidate?
local function explain(agent, name, candidates, chosen)
  local ruled_out, runner_up = {}, nil
  for _, place in ipairs(candidates) do
    if place.ruled_out then
      ruled_out[place.ruled_out] = (ruled_out[place.ruled_out] or 0) + 1
    elseif place ~= chosen then
      runner_up = runner_up or verdict_on(place, chosen)
    end
  end
  local outcome = chosen and verdict_on(chosen, chosen) or "none will do"
  agent:explain {
    state = agent.state,
    reason = ("of %d places for %s, %s"):format(#candidates, name, chosen and "one is " .. outcome or outcome),
    place = chosen and { x = chosen.x, y = chosen.y },
    next_best = runner_up,
    ruled_out = ruled_out,
  }
end

---Runs one of the robot's `places`, and claims the point that it chooses.
---@param agent spar.Agent
---@param name string
---@param target? spar.Point|spar.Agent its own target by default, and failing that itself
---@return spar.Point? nil if none will do
function places.choose(agent, name, target)
  local query = agent.robot.places[name]
  if not query then
    spar.fail(agent.robot, ("the %s has nothing named '%s' in its places"):format(agent.robot, name))
  end
  target = target or agent.target or agent
  local candidates = candidates_of(agent, name, query, target)
  local passed = shortlist(agent, candidates, query, target)
  local chosen = passed[#passed > 1 and math.random(#passed) or 1]
  if chosen then
    claims.make(agent, chosen, name)
  else
    claims.release(agent)
  end
  if agent.explaining then
    explain(agent, name, candidates, chosen)
  end
  if agent.world.watched and (agent.id <= DRAWING_AGENTS or agent.explaining) then
    draw(agent, candidates, chosen)
  end
  return chosen and { x = chosen.x, y = chosen.y }
end

---Lets others have the point that it last chose.
---@param agent spar.Agent
function places.release(agent)
  claims.release(agent)
end

return spar.strict(places)
