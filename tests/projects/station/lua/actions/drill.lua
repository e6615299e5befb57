-- What a guard chooses between.
local spar = require "spar"
local places = require "spar.places"
local weapons = require "actions.weapons"

local function sees(agent, target)
  return not target or agent:has_line_to(target), "no line"
end

local function pinned(agent)
  return 1 - agent:meter "nerve" / 100
end

local function go_to(query)
  return function(agent, target)
    local place = target and places.choose(agent, query, target)
    if place then
      agent:move_to(place.x, place.y, { face = target })
    end
  end
end

return spar.strict {
  burst = spar.action {
    base = weapons.burst,
    name = "burst",
    weight = 2,
    aggressiveness = 3,
    available = sees,
    considerations = { { input = "nerve", from = 0.1, to = 0.6 } },
  },
  suppress = spar.action {
    base = weapons.burst,
    name = "suppress",
    climax = 0.77,
    recovery = 0.1,
    cost = { mag = 7 },
    weight = 0.3,
    aggressiveness = 0.5,
    cunning = 1,
    available = sees,
  },
  take_cover = spar.action {
    name = "take_cover",
    climax = 1.5,
    walk = 1,
    weight = 0.2,
    defensiveness = 3,
    on_start = go_to "hide",
    considerations = { { input = pinned, name = "pinned", curve = { { 0, 0.3 }, { 1, 4 } } } },
  },
  flank = spar.action {
    name = "flank",
    climax = 1.5,
    walk = 1,
    weight = 0.1,
    cunning = 2,
    quirks = { flair = 1 },
    on_start = go_to "side",
  },
  push = spar.action {
    name = "push",
    climax = 1,
    walk = 1,
    weight = 0.2,
    aggressiveness = 1,
    range = { min = 6 },
    on_start = function(agent, target)
      agent:approach(target, { distance = 5 })
    end,
  },
  flush = spar.action {
    base = weapons.lob,
    name = "flush",
    weight = 0,
    cunning = 20,
    cooldown = 5,
    available = function(agent)
      return (agent.memory.camping or 0) > 3, "not camping"
    end,
  },
}
