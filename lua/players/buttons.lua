-- What the stand-ins read from a hero's declared controls.
local spar = require "spar"
local controls = require "spar.controls"
local moves = require "players.moves"

local buttons = {}

local UNDECLARED = "a model player cannot play '%s', because its controls are not declared; give it "
  .. 'brain = require("spar.controls").brain { name = "controls", buttons = { { name = "cut", action = cut }, ... } }, '
  .. "as docs/guides/bring-your-own-hero.md shows"

---@class spar.ButtonFacts
---@field name string
---@field button spar.Button
---@field moves spar.MoveFacts[] all that it can start, of which the first is what a tap usually gives
---@field only? spar.MoveFacts what a tap gives, if that never varies
---@field charged? spar.MoveFacts
---@field attacks spar.MoveFacts|false the first of those that can hurt
---@field escapes boolean it jumps, or starts a move that is no attack
---@field is_opaque boolean nothing that it does is declared: it only runs code of the project's own
---@field is_special boolean it says when it is `wanted`, or is opaque and rationed, as only what helps would be

---@class spar.Moveset
---@field list spar.ButtonFacts[] in the order in which they are declared
---@field by_word table<string, spar.ButtonFacts> by their names, and else by the roles light, heavy, roll and jump
---@field is_twin_stick boolean

---@param button spar.Button
---@return spar.MoveFacts[]
local function moves_on(button)
  local list = { button.action and moves.of[button.action] }
  for _, action in ipairs(button.combo or {}) do
    list[#list + 1] = moves.of[action]
  end
  for _, branch in ipairs(button.branches or {}) do
    list[#list + 1] = moves.of[branch.action]
  end
  list[#list + 1] = button.charge and moves.of[button.charge.action]
  return list
end

---@param move spar.MoveFacts?
---@return boolean
local function is_rationed_hook(move)
  local action = move and move.action
  local has_hook = action and (action.on_start or action.on_climax or action.on_end or action.on_strike)
  return move ~= nil and has_hook and (move.action.cooldown > 0 or #move.costs > 0) or false
end

---@param button spar.Button
---@return spar.ButtonFacts
local function facts_about(button)
  local all, is_plain = moves_on(button), button.jumps ~= nil
  local attacks = false ---@type spar.MoveFacts|false
  for _, move in ipairs(all) do
    attacks = attacks or move.hit ~= nil and move
    is_plain = is_plain or move.guard ~= nil or move.safe_from ~= nil or move.travel > 0 or #move.restores > 0
  end
  return {
    name = button.name,
    button = button,
    moves = all,
    only = button.action and #(button.branches or {}) == 0 and all[1] or nil,
    charged = button.charge and all[#all],
    attacks = attacks,
    escapes = button.jumps ~= nil or all[1] ~= nil and moves.best({ all[1].action }, "roll") ~= nil,
    is_opaque = not (attacks or is_plain),
    is_special = button.wanted ~= nil or not (attacks or is_plain) and is_rationed_hook(all[1]),
  }
end

---@type table<spar.Controls, spar.Moveset>
buttons.movesets = spar.derived(function(brain)
  local list, by_word, openers, owners = {}, {}, {}, {}
  for index, button in ipairs(brain.buttons) do
    list[index] = facts_about(button)
    by_word.jump = by_word.jump or button.jumps and list[index]
    local opener = list[index].moves[1]
    if opener then
      openers[#openers + 1], owners[opener.action] = opener.action, owners[opener.action] or list[index]
    end
  end
  for _, role in ipairs { "light", "heavy", "roll" } do
    by_word[role] = owners[moves.best(openers, role) or false]
  end
  for _, each in ipairs(list) do
    by_word[each.name] = each
  end
  return { list = list, by_word = by_word, is_twin_stick = brain.twin_stick }
end, "brain")

---It is an error if the hero's controls are not declared, since a guess at them would give wrong numbers.
---@param agent spar.Agent
---@return spar.Moveset
function buttons.of(agent)
  local brain = controls.of(agent)
  if not brain then
    spar.fail(agent.robot, UNDECLARED:format(agent.robot.name))
  end
  return buttons.movesets[brain]
end

---@param agent spar.Agent
---@return string[]? nil unless they are declared
function buttons.names(agent)
  local brain, names = controls.of(agent), {}
  for index, button in ipairs(brain and brain.buttons or {}) do
    names[index] = button.name
  end
  return brain and names
end

---@param agent spar.Agent
---@param button spar.ButtonFacts
---@return spar.MoveFacts? what a tap would start now
function buttons.next_move(agent, button)
  if button.only or not button.moves[1] then
    return button.only
  end
  local action = controls.action_of(agent, button.button)
  return action and moves.of[action]
end

return spar.strict(buttons)
