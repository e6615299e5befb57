-- When a button acts: as it goes down, as it comes up, again while it is held, or later from the buffer.
local aim = require "spar.internal.controls.aim"
local core = require "spar.internal.core"
local moves = require "spar.internal.controls.moves"

local presses = {}

---@class spar.internal.Press one that waits in the buffer
---@field button string
---@field pointing spar.internal.Pointing
---@field is_charged boolean?
---@field tick integer on which it came
---@field tried_at integer? the tick on which it was tried as it came
---@field expires number

---What lasts from one thought to the next. Buttons go by their names, which outlast an edit of the list.
---@class spar.internal.ControlNotes
---@field down table<string, integer|false> the tick from which each has been held; false once its charge is spent
---@field waiting? spar.internal.Press[] all of one tick
---@field action? spar.Action the latest that a button started
---@field button? string that started it
---@field step? integer its place in that button's combo
---@field combo_ends? number the time until which another may follow it
---@field kept_until? integer the tick from which it ends when its button is up
---@field is_astir? boolean something is left to do even if no button is down

local NONE = {}
local GUARD_AHEAD = 3 -- ticks for which a held guard is kept up at each thought
local CHARGING, CHARGED = "#ffffff50", "#f0e442"
local LAST_TICK = 1.5 / 60 -- seconds; an action that has less left is in its last tick

---What one button holds up gives way to another, as a shield does to a dash.
---@param thought spar.internal.Thought
---@param button spar.Button
local function lower_guard(thought, button)
  local notes = thought.notes
  if notes.kept_until and notes.button ~= button.name and thought.agent.action == notes.action then
    notes.kept_until = nil
    thought.agent:cancel()
  end
end

---A press replaces any of an earlier tick that are still waiting. One that needs no action leaves those in peace.
---@param thought spar.internal.Thought
---@param button spar.Button
---@param is_charged boolean?
local function press(thought, button, is_charged)
  local pointing = aim.pointing(thought.agent, thought.input)
  local needs_the_body = is_charged or button.action or button.combo or button.jumps
  if needs_the_body then
    lower_guard(thought, button)
  end
  local notes, now = thought.notes, thought.agent.tick
  local company = notes.waiting and notes.waiting[1].tick == now and notes.waiting
  if needs_the_body or not moves.make(thought, button, pointing) and (company or not notes.waiting) then
    notes.waiting = company or {}
    table.insert(notes.waiting, {
      button = button.name,
      pointing = pointing,
      is_charged = is_charged,
      tick = now,
      tried_at = not needs_the_body and now or nil,
      expires = thought.agent.time + thought.controls.buffer,
    })
  end
end

---@param thought spar.internal.Thought
---@param button spar.Button which has a charge
---@param since integer
local function loose(thought, button, since)
  local agent, charge = thought.agent, button.charge --[[@as spar.Charge]]
  local has_posed = charge.pose ~= nil and agent.action == charge.pose
  if has_posed then
    agent:cancel()
  end
  local is_full = thought.agent.tick - since >= math.floor(charge.seconds * 60 + 0.5)
  press(thought, button, is_full and (has_posed or not charge.pose))
end

---Notes its going down and coming up. A press that is not held does both at once.
---@param thought spar.internal.Thought
---@param button spar.Button
---@param is_pressed boolean?
---@param is_held boolean?
local function follow(thought, button, is_pressed, is_held)
  local down, name, now = thought.notes.down, button.name, thought.agent.tick
  local since = down[name]
  local goes_down = is_pressed or is_held and since == nil
  if not button.charge then
    if goes_down then
      press(thought, button)
    end
  elseif since and not is_held then
    loose(thought, button, since)
  elseif goes_down and not is_held then
    loose(thought, button, now)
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

---@param thought spar.internal.Thought
---@return boolean whether a press that was waiting has acted
local function try_buffer(thought)
  local has_acted, left = false, nil
  for _, waiting in ipairs(thought.notes.waiting or NONE) do
    local button = thought.agent.time <= waiting.expires and button_named(thought.controls.buttons, waiting.button)
    if
      button
      and waiting.tried_at ~= thought.agent.tick
      and moves.make(thought, button, waiting.pointing, waiting.is_charged)
    then
      has_acted = true
    elseif button then
      left = left or {}
      left[#left + 1] = waiting
    end
  end
  thought.notes.waiting = left
  return has_acted
end

---An action that lasts while its button is held goes on to its recovery as that comes up. A guard stays up until then.
---@param thought spar.internal.Thought
local function sustain(thought)
  local agent, notes = thought.agent, thought.notes
  if agent.action ~= notes.action or agent.phase == "recovery" then
    notes.kept_until = nil
  elseif not notes.down[notes.button] and thought.agent.tick >= notes.kept_until then
    notes.kept_until = nil
    core.end_climax_in(agent, 0)
  elseif notes.action.guard then
    core.end_climax_in(agent, GUARD_AHEAD)
  end
end

---A charge with a pose counts only while the pose lasts, and comes loose as that ends.
---@param thought spar.internal.Thought
---@param button spar.Button
---@param pose spar.Action
---@param may_start boolean
local function keep_posing(thought, button, pose, may_start)
  local agent, down = thought.agent, thought.notes.down
  if agent.action ~= pose then
    down[button.name] = thought.agent.tick
    if may_start then
      moves.start(thought, button, pose, aim.pointing(agent, thought.input))
    end
  elseif agent.time_left < LAST_TICK then
    loose(thought, button, down[button.name] --[[@as integer]])
    down[button.name] = false
    try_buffer(thought)
  end
end

---A charge is shown while it builds up, and changes colour when it is full.
---@param thought spar.internal.Thought
---@param button spar.Button which has a charge
local function show_charge(thought, button)
  local world, seconds = thought.world, button.charge.seconds
  local share = math.min((thought.agent.tick - thought.notes.down[button.name]) / math.max(seconds * 60, 1), 1)
  local style = { color = share < 1 and CHARGING or CHARGED, seconds = 0 }
  world:draw_circle(thought.agent, thought.agent.radius * (2.5 - share), style)
end

---A button that is merely still down does not break off an interruptible action, or it would do so on every tick.
---@param thought spar.internal.Thought
---@param button spar.Button
---@param has_acted boolean a press has, in this tick
local function keep_holding(thought, button, has_acted)
  local running, pose = thought.agent.action, button.charge and button.charge.pose
  local may_start = not has_acted and not (running and running.interruptible)
  if button.charge and thought.world.watched then
    show_charge(thought, button)
  end
  local repeats = button.automatic or button.while_held and running ~= button.action
  if pose then
    keep_posing(thought, button, pose, may_start)
  elseif button.charge and thought.agent.phase == "stunned" then
    thought.notes.down[button.name] = thought.agent.tick
  elseif repeats and may_start and thought.notes.down[button.name] < thought.agent.tick then
    moves.make(thought, button, aim.pointing(thought.agent, thought.input))
  end
end

---@param thought spar.internal.Thought
function presses.take(thought)
  local buttons, down = thought.controls.buttons, thought.notes.down
  local pressed, held = thought.input.pressed or NONE, thought.input.held or NONE
  for index = 1, #buttons do
    local name = buttons[index].name
    if pressed[name] or held[name] or down[name] ~= nil then
      follow(thought, buttons[index], pressed[name], held[name])
    end
  end
  if thought.notes.kept_until then
    sustain(thought)
  end
  local has_acted = try_buffer(thought)
  for index = 1, next(down) and #buttons or 0 do
    if down[buttons[index].name] then
      keep_holding(thought, buttons[index], has_acted)
    end
  end
  thought.notes.is_astir = (thought.notes.waiting or thought.notes.kept_until or next(down)) ~= nil
end

return presses
