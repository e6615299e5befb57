-- When a button acts: as it goes down, as it comes up, again while it is held, or later from the buffer.
local aim = require "spar.internal.controls.aim"
local moves = require "spar.internal.controls.moves"

local presses = {}

---@class spar.internal.Press one that waits in the buffer
---@field button string
---@field pointing spar.internal.Pointing
---@field is_charged boolean?
---@field tried_at integer? the tick on which it was tried as it came
---@field expires number

---What lasts from one thought to the next. Buttons go by their names, which outlast an edit of the list.
---@class spar.internal.ControlNotes
---@field down table<string, integer|false> the tick from which each has been held; false once its charge is spent
---@field press? spar.internal.Press
---@field action? spar.Action the latest that a button started
---@field button? string that started it
---@field step? integer its place in that button's combo
---@field combo_ends? number the time until which another may follow it
---@field kept_until? integer the tick from which it ends when its button is up
---@field is_astir? boolean something is left to do even if no button is down

local NONE = {}
local LAST_TICK = 1.5 / 60 -- seconds; an action that has less left is in its last tick

---The latest press replaces any that is still waiting. One that needs no action leaves that in peace.
---@param turn spar.internal.Turn
---@param button spar.Button
---@param is_charged boolean?
local function press(turn, button, is_charged)
  local pointing = aim.pointing(turn.agent, turn.input)
  local needs_the_body = is_charged or button.action or button.combo or button.jumps
  if needs_the_body or not moves.make(turn, button, pointing) then
    turn.notes.press = {
      button = button.name,
      pointing = pointing,
      is_charged = is_charged,
      tried_at = not needs_the_body and turn.world.tick or nil,
      expires = turn.world.time + turn.controls.buffer,
    }
  end
end

---@param turn spar.internal.Turn
---@param button spar.Button which has a charge
---@param since integer
local function loose(turn, button, since)
  local agent, charge = turn.agent, button.charge --[[@as spar.Charge]]
  local has_posed = charge.pose ~= nil and agent.action == charge.pose
  if has_posed then
    agent:cancel()
  end
  local is_full = turn.world.tick - since >= math.floor(charge.seconds * 60 + 0.5)
  press(turn, button, is_full and (has_posed or not charge.pose))
end

---Notes its going down and coming up. A press that is not held does both at once.
---@param turn spar.internal.Turn
---@param button spar.Button
---@param is_pressed boolean?
---@param is_held boolean?
local function follow(turn, button, is_pressed, is_held)
  local down, name, now = turn.notes.down, button.name, turn.world.tick
  local since = down[name]
  local goes_down = is_pressed or is_held and since == nil
  if not button.charge then
    if goes_down then
      press(turn, button)
    end
  elseif since and not is_held then
    loose(turn, button, since)
  elseif goes_down and not is_held then
    loose(turn, button, now)
  end
  if not is_held then
    down[name] = nil
  elseif goes_down and not (since and button.charge) then
    down[name] = now
  end
end

---@param buttons spar.Button[]
---@param name string
---@return spar.Button? nil if an edit has taken it away
local function button_named(buttons, name)
  for index = 1, #buttons do
    if buttons[index].name == name then
      return buttons[index]
    end
  end
end

---@param turn spar.internal.Turn
---@return boolean whether the press that was waiting has acted
local function try_buffer(turn)
  local waiting, world = turn.notes.press, turn.world
  if not waiting or waiting.tried_at and waiting.tried_at == world.tick then
    return false
  end
  local button = world.time <= waiting.expires and button_named(turn.controls.buttons, waiting.button)
  local done = button and moves.make(turn, button, waiting.pointing, waiting.is_charged) or false
  turn.notes.press = button and not done and waiting or nil
  return done
end

---Ends an action that lasts only while its button is held.
---@param turn spar.internal.Turn
local function let_drop(turn)
  local agent, notes = turn.agent, turn.notes
  if agent.action ~= notes.action or agent.phase == "recovery" then
    notes.kept_until = nil
  elseif not notes.down[notes.button] and turn.world.tick >= notes.kept_until then
    notes.kept_until = nil
    agent:cancel()
  end
end

---A charge with a pose counts only while the pose lasts, and comes loose as that ends.
---@param turn spar.internal.Turn
---@param button spar.Button
---@param pose spar.Action
---@param may_start boolean
local function keep_posing(turn, button, pose, may_start)
  local agent, down = turn.agent, turn.notes.down
  if agent.action ~= pose then
    down[button.name] = turn.world.tick
    if may_start then
      moves.start(turn, button, pose, aim.pointing(agent, turn.input))
    end
  elseif agent.time_left < LAST_TICK then
    loose(turn, button, down[button.name] --[[@as integer]])
    down[button.name] = false
    try_buffer(turn)
  end
end

---A button that is merely still down does not break off an interruptible action, or it would do so on every tick.
---@param turn spar.internal.Turn
---@param button spar.Button
---@param has_acted boolean a press has, in this tick
local function keep_holding(turn, button, has_acted)
  local running, pose = turn.agent.action, button.charge and button.charge.pose
  local may_start = not has_acted and not (running and running.interruptible)
  local repeats = button.automatic or button.while_held and running ~= button.action
  if pose then
    keep_posing(turn, button, pose, may_start)
  elseif repeats and may_start and turn.notes.down[button.name] < turn.world.tick then
    moves.make(turn, button, aim.pointing(turn.agent, turn.input))
  end
end

---@param turn spar.internal.Turn
function presses.take(turn)
  local buttons, down = turn.controls.buttons, turn.notes.down
  local pressed, held = turn.input.pressed or NONE, turn.input.held or NONE
  for index = 1, #buttons do
    local name = buttons[index].name
    if pressed[name] or held[name] or down[name] ~= nil then
      follow(turn, buttons[index], pressed[name], held[name])
    end
  end
  if turn.notes.kept_until then
    let_drop(turn)
  end
  local has_acted = try_buffer(turn)
  for index = 1, next(down) and #buttons or 0 do
    if down[buttons[index].name] then
      keep_holding(turn, buttons[index], has_acted)
    end
  end
  turn.notes.is_astir = (turn.notes.press or turn.notes.kept_until or next(down)) ~= nil
end

return presses
