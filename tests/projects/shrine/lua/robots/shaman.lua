-- Hides behind its friends and enrages them. Alone, it spits hexes.
local spar = require "spar"
local places = require "spar.places"
local tree = require "spar.tree"

local EARSHOT = 8 -- metres
local FRENZY_SECONDS = 5

local frenzy = spar.overlay { name = "frenzy", scale = { damage = 1.5, speed = 1.25, duration = 0.75 } }

local function friends(agent)
  return agent.world:near(agent.x, agent.y, EARSHOT, { allies_of = agent })
end

local chant = spar.action {
  name = "chant",
  startup = 1,
  climax = 0.1,
  recovery = 0.5,
  cooldown = 5,
  hit = { affects = "allies", reach = EARSHOT, arc = 360 },
  on_strike = function(_, friend)
    friend:add_overlay(frenzy, FRENZY_SECONDS)
  end,
}
local hex = spar.action {
  name = "hex",
  startup = 0.9,
  climax = 0.1,
  recovery = 0.6,
  cooldown = 2.5,
  range = { max = 9 },
  hit = { at = "target", damage = 14, destabilization = 2, reach = 1.3, arc = 360 },
}

local function enemy(agent, world)
  return world:nearest(agent.x, agent.y, { enemies_of = agent })
end
local function is_threatened(agent, world)
  local nearest = enemy(agent, world)
  return nearest ~= nil and agent:distance_to(nearest) < 3.5
end
local function can_chant(agent)
  return agent:cooldown(chant) == 0 and #friends(agent) > 0
end
local function away(agent, world)
  return places.choose(agent, "refuge", enemy(agent, world))
end

return spar.robot {
  name = "shaman",
  color = "#c060ff",
  body = { health = 45, speed = 2.8, radius = 0.35, mass = 60 },
  places = { refuge = { grid = { radius = 5 }, considerations = { { input = "target_distance", from = 0, to = 8 } } } },
  actions = { combat = { hex, chant } },
  brain = tree.brain {
    name = "shaman's mind",
    root = tree.selector {
      tree.guard(is_threatened, tree.cooldown(1.5, tree.walk_to(away))),
      tree.guard(can_chant, tree.act(chant)),
      tree.attack(hex),
      tree.wait(0.3),
    },
  },
}
