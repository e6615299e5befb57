-- It keeps behind its friends and mends whoever is worst off, while its mana lasts. With no friend that it can get to,
-- it fights.
local spar = require "spar"
local moves = require "actions.moves"
local places = require "spar.places"
local strikes = require "actions.strikes"
local targeting = require "spar.targeting"
local tree = require "spar.tree"
local weighted = require "spar.brains.weighted"

local REACH = 6 -- metres
local URGENCY = 100 -- times as much that a friend matters once it needs mending

---@param agent spar.Agent
---@return number
local function wounds_of(agent)
  return math.max(agent.full_health - agent.health, 0)
end

---@param agent spar.Agent
---@param friend spar.Agent?
---@return boolean
local function is_in_reach(agent, friend)
  return friend ~= nil
    and friend.alive
    and agent:relation_to(friend) == "ally"
    and agent:distance_to(friend) - friend.radius <= REACH
    and agent:has_line_to(friend)
end

local mend ---@type spar.Action
mend = spar.action {
  name = "mend wounds",
  startup = 0.8,
  recovery = 0.3,
  cost = { mana = 40 },
  range = { max = REACH },
  data = { health = 25 },
  as_long_as = is_in_reach,
  on_climax = function(agent, patient)
    if patient and patient:heal(mend.data.health) then
      agent.world:draw_line(agent, patient, { color = "#1fb68b", seconds = 0.4 })
    end
  end,
}

---The first point on the straight way to a friend from which it could mend it, even across a pit or a fire.
---@param agent spar.Agent
---@param friend spar.Agent
---@return spar.Point?
local function vantage_on(agent, friend)
  local share = math.min((REACH - agent.radius) / agent:distance_to(friend), 1)
  local x, y = friend.x + (agent.x - friend.x) * share, friend.y + (agent.y - friend.y) * share
  return agent:has_line_to(friend) and agent:is_clear(agent.x, agent.y, x, y, agent.radius) and { x = x, y = y } or nil
end

local patient_of = targeting.rule {
  among = targeting.allies,
  filter = function(agent, friend)
    -- Two healers who kept behind each other would never fight.
    if friend.robot.places.behind and wounds_of(friend) < mend.data.health then
      return false, "it is a healer too, and is well"
    end
    return is_in_reach(agent, friend) or vantage_on(agent, friend) ~= nil or targeting.can_get_at(agent, friend),
      "there is no way to it"
  end,
  -- One who is unhurt still scores, since the healer keeps behind somebody. One who is out of reach counts for less.
  score = function(agent, friend)
    local wounds = wounds_of(friend)
    local need = wounds >= mend.data.health and URGENCY * wounds or 1 + wounds
    return need * (is_in_reach(agent, friend) and 1 or targeting.nearness(agent, friend))
  end,
}

---@type spar.Condition
local function has_friend(agent, world)
  local patient = patient_of(agent, world, false)
  agent.target = patient or agent.target and agent:relation_to(agent.target) ~= "ally" and agent.target or nil
  return patient
end

---@type spar.Condition
local function is_needed(agent)
  return agent.target and wounds_of(agent.target) >= mend.data.health and is_in_reach(agent, agent.target)
end

---@param agent spar.Agent
---@return (spar.Point|spar.Agent)?
local function safe_place(agent)
  local patient = agent.target --[[@as spar.Agent]]
  return places.choose(agent, "behind") or vantage_on(agent, patient) or patient
end

---@param agent spar.Agent
---@param place spar.Point
---@return number
local function metres_from_enemy(agent, place)
  local enemy = agent.world:nearest(place.x, place.y, { enemies_of = agent })
  return enemy and math.sqrt((enemy.x - place.x) ^ 2 + (enemy.y - place.y) ^ 2) or math.huge
end

local tending = tree.brain {
  name = "tending",
  root = tree.selector {
    tree.guard(
      has_friend,
      tree.selector {
        tree.guard(is_needed, tree.act(mend)),
        tree.sequence { tree.timeout(1, tree.walk_to(safe_place)), tree.wait(0.4) },
        tree.wait(0.1),
      }
    ),
    tree.run(weighted),
  },
}

return spar.robot {
  base = require "robots.fighter",
  name = "healer",
  look = { body = { "robe", "medicine" }, head = "hood", right = "staff", colors = { glow = "#5ff0b8" } },
  body = { radius = 0.36, mass = 55, health = 45 },
  meters = { mana = { max = 100, regen = 8, color = "#56b4e9" } },
  brain = tending,
  actions = { combat = { strikes.jab, strikes.shove, moves.step_in, moves.back_off, moves.dodge } },
  places = {
    behind = {
      around = "target",
      ring = { radius = 4 },
      sight = "seen",
      considerations = {
        { name = "safety", input = metres_from_enemy, from = 1, to = 6 },
        { name = "nearness", input = "target_distance", from = REACH - 1, to = REACH, invert = true },
      },
    },
  },
}
