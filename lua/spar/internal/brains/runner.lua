-- Where one agent is in a machine or a tree. Nodes are shared and never change; all that belongs to an agent is in
-- its places, which mirror the nodes that it has visited.
local core = require "spar.internal.core"

---A state, or a node of a tree: its definition's fields, and these.
---@class spar.internal.Node
---@field class spar.internal.NodeClass
---@field kind string
---@field name string?
---@field children spar.internal.Node[]
---@field [string] any

---@alias spar.internal.Step fun(mind: spar.internal.Mind, place: spar.internal.Place, reason: any): any

---@class spar.internal.NodeClass
---@field tick spar.internal.Step gives "success", "failure", or nothing while it runs
---@field enter spar.internal.Step?
---@field exit spar.internal.Step? after all that is inside it has been left
---@field can_start spar.internal.Step? false if it would fail at once
---@field calls spar.internal.Step? whether it wants to take over from a later branch
---@field forget fun(place: spar.internal.Place, has_changed: fun(field: string): boolean)? after an edit
---@field steers boolean? its orders are not the designer's, so leaving it takes them back

---@class spar.internal.Place
---@field node spar.internal.Node
---@field parent spar.internal.Place?
---@field active boolean?
---@field since integer the tick on which it was entered
---@field at integer? the child that runs, or that ran last
---@field result string? how it last ended
---@field inner table<integer, spar.internal.Place>
---@field runs spar.internal.Place[]? the roots of the machines and trees that think within it
---@field notes table its class's own, for as long as it is active
---@field [string] any

---@class spar.internal.Mind
---@field agent spar.Agent
---@field brain spar.Brain? its robot's
---@field now integer
---@field reasons table<string, true> all of this thought's
---@field runs spar.internal.Place[]
---@field holder table? the place whose hook or brain is thinking, or the mind itself; nil between thoughts
---@field machine spar.internal.Place? the root of the one that is thinking, or that thought last
---@field turn spar.internal.Turn? the latest
---@field leaves_started integer
---@field alarm number the soonest that it has asked for
---@field is_outgrown boolean? the agent has become a robot with another brain
---@field has_changed boolean? since its picture was last taken
---@field [string] any

---A transition, or a branch that was broken off.
---@class spar.internal.Turn
---@field tick integer
---@field from spar.internal.Node
---@field to spar.internal.Node?
---@field cause table the transition, or the node that decided it
---@field words string? what the condition said
---@field successor table? what has taken the place of its transition or node, since a reload

-- Most nodes keep none, and a crowd is much quicker for not making a table at each step.
local NO_NOTES = {}

local standing = core.standing

local runner = { NO_NOTES = NO_NOTES }

---@param place spar.internal.Place
---@param index integer
---@return spar.internal.Place
function runner.child(place, index)
  local child = place.inner[index]
  if not child then
    child = { node = place.node.children[index], parent = place, inner = {}, since = 0, notes = NO_NOTES }
    place.inner[index] = child
  end
  return child
end

---@param agent spar.Agent
---@return boolean
function runner.is_attacking(agent)
  local _, is_attacking = standing(agent)
  return is_attacking
end

---A hook may kill its agent or change its brain. Nothing is entered after that.
---@param mind spar.internal.Mind
---@return boolean
function runner.is_over(mind)
  return mind.is_outgrown or not standing(mind.agent)
end

---@param seconds number
---@return number
function runner.ticks(seconds)
  return math.floor(math.min(seconds, 1e9) * 60 + 0.5)
end

---A number is read anew each time, so that it follows a slider. A function is asked once while the place is active.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param seconds number|function
---@return number ticks
function runner.span(mind, place, seconds)
  if type(seconds) == "function" and not place.notes[seconds] then
    local answer = seconds(mind.agent, core.world)
    if type(answer) ~= "number" or not (answer >= 0) then -- luacheck: ignore 581
      runner.blame(seconds, "this must return seconds, 0 or more, not " .. core.describe(answer))
    end
    place.notes[seconds] = answer
  end
  return runner.ticks(type(seconds) == "number" and seconds or place.notes[seconds])
end

---Whether that tick has come. If not, the agent will think on it.
---@param mind spar.internal.Mind
---@param tick number
---@return boolean
function runner.is_due(mind, tick)
  if tick > mind.now and tick < mind.alarm then
    mind.alarm = tick
  end
  return tick <= mind.now
end

---@param hook function
---@param message string
function runner.blame(hook, message)
  local file, line = core.place(hook)
  error(("%s:%d: %s"):format(file, line, message), 0)
end

---@param mind spar.internal.Mind
---@param place spar.internal.Place
function runner.enter(mind, place)
  local node = place.node
  place.active, place.since, mind.has_changed = true, mind.now, true
  if node.keeps_notes then
    place.notes = {}
  end
  local enter = node.class.enter
  if enter then
    enter(mind, place)
  end
end

---@param agent spar.Agent
local function take_orders_back(agent)
  if not runner.is_attacking(agent) then
    agent:cancel()
    agent:stop()
  end
  agent:release_anchor()
end

local OWN_ENDS = { success = true, failure = true }

---Innermost first.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param reason "success"|"failure"|"aborted"|"died"|"removed"|"reloaded" a state is told "left" for the first three
function runner.leave(mind, place, reason)
  if not place.active then
    return
  end
  place.active, place.result, mind.has_changed = false, reason, true
  local node, class, is_own_end = place.node, place.node.class, OWN_ENDS[reason]
  local inner_reason = is_own_end and "aborted" or reason
  if not is_own_end and (class.steers or node.brain) then
    take_orders_back(mind.agent)
  end
  for index = #node.children, 1, -1 do
    local inner = place.inner[index]
    if inner and inner.active then
      runner.leave(mind, inner, inner_reason)
    end
  end
  if place.runs then
    runner.leave_runs(mind, place, inner_reason)
  end
  if class.exit then
    class.exit(mind, place, reason)
  end
end

---@param mind spar.internal.Mind
---@param holder { runs: spar.internal.Place[]? }
---@param reason any
function runner.leave_runs(mind, holder, reason)
  for index = holder.runs and #holder.runs or 0, 1, -1 do
    runner.leave(mind, holder.runs[index], reason)
  end
end

---One step of a tree's node. Nothing new starts while an attack is under way, unless it starts beside that attack.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param reason spar.Wake?
---@return "success"|"failure"|nil
function runner.tick(mind, place, reason)
  if not place.active then
    if runner.is_over(mind) or not mind.starts_together and runner.is_attacking(mind.agent) then
      return nil
    end
    place.at = nil
    mind.leaves_started = mind.leaves_started + (place.node.is_leaf and 1 or 0)
    runner.enter(mind, place)
    if place.node.enter and runner.is_over(mind) then
      return nil
    end
  end
  local result = place.node.class.tick(mind, place, reason)
  if result then
    runner.leave(mind, place, result)
  end
  return result
end

---Any machine or tree that `think` calls belongs to the place, and is left with it.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param think function
---@param reason spar.Wake?
---@return any
function runner.think(mind, place, think, reason)
  local holder, machine = mind.holder, mind.machine
  mind.holder = place
  local result = think(mind.agent, core.world, reason)
  mind.holder, mind.machine = holder, machine
  return result
end

---A brain that is held keeps its own `interval` and `while_busy`. It starts as it would for a new agent.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param reason spar.Wake?
---@return any
function runner.think_held(mind, place, reason)
  local brain, top, notes = place.node.brain, mind.brain, place.notes
  local is_paced = top and (brain.interval ~= top.interval or brain.while_busy and not top.while_busy)
  if reason == "interval" and not notes.next_thought then
    reason = "spawn"
  elseif reason == "interval" and not (mind.has_rung and place.runs) then
    local is_early = is_paced and not runner.is_due(mind, notes.next_thought)
    if is_early or not brain.while_busy and mind.agent.phase ~= "idle" then
      return nil
    end
  end
  notes.next_thought = mind.now + math.max(runner.ticks(brain.interval), 1)
  local result = runner.think(mind, place, brain.think, reason)
  if is_paced then
    runner.is_due(mind, notes.next_thought)
  end
  return result
end

---Calls `visit` with each active place, outermost first.
---@param holder { runs: spar.internal.Place[]?, inner: table? }
---@param visit fun(place: spar.internal.Place)
function runner.each_active(holder, visit)
  for _, list in ipairs { holder.inner or {}, holder.runs or {} } do
    for _, place in pairs(list) do
      if place.active then
        visit(place)
        runner.each_active(place, visit)
      end
    end
  end
end

return runner
