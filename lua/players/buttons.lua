-- What the stand-ins can tell of a hero's buttons. They think in four roles, which are named like the shipped hero's
-- buttons: the quickest attack is `light`, the strongest is `heavy`, the best escape is `roll`, and a jump is `jump`.
local spar = require "spar"
local controls = require "spar.controls"
local hands = require "players.hands"

local buttons = {}

local INVULNERABLE = 1000 -- metres a second that an escape is worth more if no blow can land during it

---How well an action fills each role, or false if it does not.
---@type table<string, fun(action: spar.Action): number|false|nil>
local FITNESS = {
  light = function(action)
    return action.hit and -action.startup
  end,
  heavy = function(action)
    return action.hit and action.hit.damage
  end,
  roll = function(action)
    local climax = action.phases and action.phases.climax
    local move, bonus = climax and climax.move or action.move, climax and climax.invulnerable and INVULNERABLE
    return not action.hit and (move or bonus) and (move and move.speed or 0) + (bonus or 0)
  end,
}

---@param actions spar.Action[]
---@param role "light"|"heavy"|"roll"
---@return spar.Action?
function buttons.best(actions, role)
  local found, highest = nil, -math.huge
  for _, action in ipairs(actions) do
    local own = FITNESS[role](action)
    if own and own > highest then
      found, highest = action, own
    end
  end
  return found
end

---@class spar.ButtonFacts
---@field names string[]
---@field by_name table<string, spar.Button>
---@field roles table<string, string> the name of the button that fills each
---@field escapes table<string, boolean> whether each jumps, or starts a move that is no attack

---@type table<spar.Controls, spar.ButtonFacts>
local facts_of = spar.derived(function(brain)
  local facts, openers, owners = { names = {}, by_name = {}, roles = {}, escapes = {} }, {}, {}
  for index, button in ipairs(brain.buttons) do
    local name, opener = button.name, button.action or button.combo and button.combo[1]
    facts.names[index], facts.by_name[name] = name, button
    facts.escapes[name] = button.jumps ~= nil or opener ~= nil and FITNESS.roll(opener) and true
    facts.roles.jump = facts.roles.jump or button.jumps and name
    if opener then
      openers[#openers + 1], owners[opener] = opener, owners[opener] or name
    end
  end
  for role in pairs(FITNESS) do
    facts.roles[role] = owners[buttons.best(openers, role) or false]
  end
  return facts
end)

---@param agent spar.Agent
---@return spar.ButtonFacts? nil unless its controls are declared
local function facts_about(agent)
  local brain = controls.of(agent)
  return brain and facts_of[brain]
end

---@param agent spar.Agent
---@return string[]
function buttons.names(agent)
  local facts = facts_about(agent)
  return facts and facts.names or hands.BUTTONS
end

---@param agent spar.Agent
---@param name string
---@return spar.Button? nil unless it is declared
function buttons.named(agent, name)
  local facts = facts_about(agent)
  return facts and facts.by_name[name]
end

---The button to press for a word, which is its own name or else a role.
---@param agent spar.Agent
---@param word string
---@return string
function buttons.for_word(agent, word)
  local facts = facts_about(agent)
  return facts and not facts.by_name[word] and facts.roles[word] or word
end

---@param agent spar.Agent
---@param name string
---@return boolean whether the button may get it out of harm's way
function buttons.escapes(agent, name)
  local facts = facts_about(agent)
  if facts then
    return facts.escapes[name] or false
  end
  return name == "jump" or name == "roll"
end

return spar.strict(buttons)
