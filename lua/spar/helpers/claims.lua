-- The places that agents have chosen. They are filed by squares, so that a query looks only at those near it.
local claims = {}

---@class spar.Claim: spar.Point
---@field query string that chose it
---@field lapses number

local LASTS = 6 -- seconds, unless it is made again
local SQUARE = 4 -- metres
local ROW = 4000000 -- squares, which is more than the world is wide
local WIDE = 20 -- metres, beyond which it is quicker to go through every square in use

local CLAIM = "spar.places.claim"

---@param place spar.Point
---@return number
local function square_of(place)
  return math.floor(place.y / SQUARE) * ROW + math.floor(place.x / SQUARE)
end

---@param world spar.World
---@return table<number, table<spar.Agent, spar.Claim>>
local function squares_of(world)
  world.memory[CLAIM] = world.memory[CLAIM] or {}
  return world.memory[CLAIM]
end

---@param agent spar.Agent
---@return spar.Claim? the place that it last chose, if that still stands
function claims.of(agent)
  local claim = agent.alive and agent.memory[CLAIM]
  return claim and agent.world.time < claim.lapses and claim or nil
end

---@param agent spar.Agent
function claims.release(agent)
  local squares, claim = squares_of(agent.world), agent.memory[CLAIM]
  local square = claim and squares[square_of(claim)]
  if square then
    square[agent] = nil
    squares[square_of(claim)] = next(square) and square or nil
  end
  agent.memory[CLAIM] = nil
end

---@param agent spar.Agent
---@param place spar.Point
---@param query string
function claims.make(agent, place, query)
  claims.release(agent)
  local squares, key = squares_of(agent.world), square_of(place)
  local claim = { x = place.x, y = place.y, query = query, lapses = agent.world.time + LASTS }
  squares[key] = squares[key] or {}
  squares[key][agent], agent.memory[CLAIM] = claim, claim
end

---It forgets those that it finds have lapsed.
---@param square table<spar.Agent, spar.Claim>
---@param agent spar.Agent
---@param place spar.Point
---@param metres number
---@return boolean
local function has_rival(square, agent, place, metres)
  for other, claim in pairs(square) do
    if other ~= agent and math.sqrt((claim.x - place.x) ^ 2 + (claim.y - place.y) ^ 2) < metres then
      if claims.of(other) then
        return true
      end
      square[other] = nil
    end
  end
  return false
end

---Whether another agent has claimed a place within so many metres of this one.
---@param agent spar.Agent
---@param place spar.Point
---@param metres number
---@return boolean
function claims.is_taken(agent, place, metres)
  local squares = squares_of(agent.world)
  if metres > WIDE then
    for _, square in pairs(squares) do
      if has_rival(square, agent, place, metres) then
        return true
      end
    end
    return false
  end
  for row = math.floor((place.y - metres) / SQUARE), math.floor((place.y + metres) / SQUARE) do
    for column = math.floor((place.x - metres) / SQUARE), math.floor((place.x + metres) / SQUARE) do
      local square = squares[row * ROW + column]
      if square and has_rival(square, agent, place, metres) then
        return true
      end
    end
  end
  return false
end

return claims
