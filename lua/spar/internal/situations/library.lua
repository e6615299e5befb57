-- The module that scripts get from `require "spar.situations"`.
local check = require "spar.internal.situations.schema"
local core = require "spar.internal.core"
local draw = require "spar.internal.situations.drawing"
local layouts = require "spar.internal.situations.layouts"
local line = require "spar.internal.situations.line"
local modules = require "spar.internal.loader.modules"
local move_set = require "spar.internal.definitions.move_set"
local play = require "spar.internal.situations.playing"
local public = require "spar.internal.loader.public"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local situations = {}

---@type table<spar.Robot, spar.Cast>
local casts = {}

---@param robot any
---@return spar.Cast
local function cast_for(robot)
  local record = values.record_of(robot)
  if not (record and record.kind == "robot") then
    core.fail("a situation is for a robot, not for " .. core.describe(robot) .. modules.advice_on(robot))
  end
  casts[robot] = casts[robot] or modules.require "spar.cast"(robot, move_set.of(robot))
  return casts[robot]
end

---@param robot spar.Robot
---@param layout string?
---@return spar.situations.Plan
function situations.random(robot, layout)
  cast_for(robot) -- before the first random number, so that the lab makes it once for all seeds
  if layout ~= nil and not layouts[layout] then
    core.fail(("there is no layout '%s'; %s"):format(layout, views.suggest(tostring(layout), layouts)))
  end
  return draw(robot.body.radius, layout)
end

---@param text string
---@return spar.situations.Plan
function situations.read(text)
  return line.read(tostring(text))
end

---@param world spar.World
---@param robot spar.Robot
---@param situation spar.situations.Plan
---@return table<integer, spar.Agent>
function situations.play(world, robot, situation)
  if world ~= core.world then
    core.fail "call it as situations.play(world, robot, situation)"
  end
  return play(world, robot, cast_for(robot), check(situation))
end

return views.sealed(public.check_all(situations, "situations"), "spar.situations")
