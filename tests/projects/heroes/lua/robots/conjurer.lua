-- All that it does is its own code: two calls that say when they are wanted, and two hooks that do not.
local spar = require "spar"
local controls = require "spar.controls"

local lash = spar.action { name = "lash", startup = 0.1, recovery = 0.2, hit = { damage = 7, reach = 1.8 } }
local ward = spar.action { name = "ward", climax = 0.6, cooldown = 0.3, guard = { arc = 360 } }
local fury = spar.overlay { name = "fury", scale = { damage = 2 } }
local chant = spar.action {
  name = "chant",
  startup = 0.3,
  cooldown = 8,
  on_climax = function(agent)
    agent:add_overlay(fury, 6)
  end,
}
local elixir = spar.action {
  name = "elixir",
  startup = 0.2,
  cost = { elixirs = 1 },
  on_climax = function(agent)
    agent:heal(60)
  end,
}

local function casting(action)
  return function(agent)
    return agent:act(action, agent.target)
  end
end

local function sees_an_opening(agent)
  local enemy = agent.target
  return enemy and enemy.phase == "recovery" and agent:distance_to(enemy) - enemy.radius < 1.8
end

local function sees_a_blow(agent)
  local enemy = agent.target
  return enemy and enemy.phase == "startup" and enemy.action.hit
end

return spar.robot {
  name = "conjurer",
  body = { speed = 4, health = 120, stun_limit = 0.8 },
  meters = { elixirs = { max = 1 } },
  brain = controls.brain {
    name = "conjurer's controls",
    buttons = {
      { name = "ward", call = casting(ward), wanted = sees_a_blow },
      { name = "lash", call = casting(lash), wanted = sees_an_opening },
      { name = "chant", action = chant },
      { name = "elixir", action = elixir },
    },
  },
}
