-- The machines and trees that each agent is running, from its first thought until it goes or gets another brain.
local core = require "spar.internal.core"
local derived = require "spar.internal.definitions.derived"
local runner = require "spar.internal.brains.runner"

local world = core.world

---@type table<string, table<string, true>>
local ALONE = derived.new(function(reason)
  return { [reason] = true }
end)

local minds = {}

---@type table<spar.Agent, spar.internal.Mind>
local all = {}

---@param agent spar.Agent
---@return spar.internal.Mind?
function minds.of(agent)
  return all[agent]
end

---@param agent spar.Agent
---@return spar.internal.Mind one that has run nothing yet
function minds.begin(agent)
  all[agent] = {
    agent = agent,
    brain = agent.robot.brain,
    now = agent.tick - 1,
    reasons = ALONE.interval,
    runs = {},
    alarm = math.huge,
    thought = 0,
    leaves_started = 0,
  }
  return all[agent]
end

---@param mind spar.internal.Mind
local function show(mind)
  local is_explained, are_notes_made = core.is_explained(mind.agent)
  if is_explained then
    require("spar.internal.brains.picture").update(mind)
  elseif mind.picture then
    mind.picture = nil
    if are_notes_made then
      -- Or the last picture would pass for the present one.
      core.note_brain(mind.agent, core.put, "has_lapsed", true)
    end
  end
end

---@param mind spar.internal.Mind
---@return boolean
local function is_thinking(mind)
  return mind.holder ~= nil and mind.now == mind.agent.tick
end

---@param mind spar.internal.Mind
---@param reason "aborted"|"died"|"removed"
local function finish(mind, reason)
  all[mind.agent], mind.now = nil, mind.agent.tick
  runner.leave_runs(mind, mind, reason)
  if reason == "aborted" then
    mind.turn = nil
    show(mind)
  end
end

---One that starts takes over from any other beside it that has not thought in this tick.
---@param mind spar.internal.Mind
---@param holder table
---@param record spar.internal.Record
---@return spar.internal.Place
local function run_of(mind, holder, record)
  local runs, found = holder.runs or {}, nil
  holder.runs = runs
  for index = 1, #runs do
    found = runs[index].record == record and runs[index] or found
  end
  if not found then
    found = { record = record, node = record.schema.root_of(record), inner = {}, notes = {} }
    table.insert(holder.runs, found)
  end
  found.thought_at = mind.now
  for index = found.active and 0 or #holder.runs, 1, -1 do
    if holder.runs[index].thought_at ~= mind.now then
      runner.leave(mind, holder.runs[index], "aborted")
    end
  end
  return found
end

---A tree that has ended starts again at the next thought, which comes at once if it had taken any time.
---@param mind spar.internal.Mind
---@param record spar.internal.Record
---@param reason spar.Wake?
---@return string?
local function tick_run(mind, record, reason)
  local run = run_of(mind, mind.holder, record)
  local result = runner.tick(mind, run, reason)
  if result and run.since < mind.now then
    runner.is_due(mind, mind.now + 1)
  end
  return result
end

---@param mind spar.internal.Mind
---@param reason spar.Wake?
local function begin_thought(mind, reason)
  -- A brain is told only the first of its reasons, and the interval comes last.
  local now, reasons = core.thought_of(mind.agent)
  reasons = reasons or ALONE[reason or "interval"]
  mind.has_rung = mind.alarm <= now
  mind.alarm = mind.has_rung and math.huge or mind.alarm
  mind.now, mind.thought, mind.reasons, mind.holder, mind.starts_together = now, mind.thought + 1, reasons, mind, nil
end

---The `think` of every machine and tree.
---@param record spar.internal.Record
---@param agent spar.Agent
---@param reason spar.Wake?
---@return string? how a tree ended
function minds.think(record, agent, reason)
  local mind = all[agent]
  if mind and is_thinking(mind) then
    return tick_run(mind, record, reason)
  elseif not core.standing(agent) then
    return nil
  end
  mind = mind or minds.begin(agent)
  begin_thought(mind, reason)
  local result = tick_run(mind, record, reason)
  mind.holder = nil
  if mind.is_outgrown then
    finish(mind, "aborted")
    return nil
  elseif mind.alarm < math.huge then
    core.set_alarm(agent, mind.alarm)
  end
  show(mind)
  return result
end

---Leaves the machines and trees that the caller has been running.
---@param agent spar.Agent
function minds.leave(agent)
  local mind = all[agent]
  if mind and is_thinking(mind) then
    for _, run in ipairs(mind.holder.runs or {}) do
      -- Not from under its own feet.
      if run.thought_at ~= mind.now then
        runner.leave(mind, run, "aborted")
      end
    end
  elseif mind then
    mind.now = mind.agent.tick
    core.as_agent(agent, runner.leave_runs, mind, mind, "aborted")
    show(mind)
  end
end

---Call it when the agent has become another robot. One that does so as it thinks finishes that thought first.
---@param agent spar.Agent
function minds.follow_robot(agent)
  local mind = all[agent]
  if mind then
    mind.is_outgrown = agent.robot.brain ~= mind.brain
  end
  if mind and mind.is_outgrown and not is_thinking(mind) then
    core.as_agent(agent, finish, mind, "aborted")
  end
end

---@param mind spar.internal.Mind
---@param hook "on_kill"|"on_death"
---@return function[] that hook of each brain that is being held, innermost first
local function held_hooks(mind, hook)
  local hooks = {}
  runner.each_active(mind, function(place)
    local brain = place.node.brain
    if brain and brain[hook] then
      table.insert(hooks, 1, brain[hook])
    end
  end)
  return hooks
end

---@param agent spar.Agent
---@param event spar.Event
function minds.on_kill(agent, event)
  for _, hook in ipairs(all[agent] and held_hooks(all[agent], "on_kill") or {}) do
    hook(agent, event)
  end
end

---@param agent spar.Agent
---@param event spar.Event
function minds.on_death(agent, event)
  local mind = all[agent]
  if mind then
    local hooks = held_hooks(mind, "on_death")
    finish(mind, "died")
    for _, hook in ipairs(hooks) do
      hook(agent, event)
    end
  end
end

---@param agent spar.Agent
function minds.on_remove(agent)
  if all[agent] then
    finish(all[agent], "removed")
  end
end

---@param mind spar.internal.Mind
---@param edit spar.internal.Edit
local function follow_definitions(mind, edit)
  local reloading, agent = require "spar.internal.brains.reloading", mind.agent
  mind.now, mind.has_changed, mind.is_edited = mind.agent.tick, true, nil
  if agent.robot.brain ~= mind.brain then
    for _, run in ipairs(mind.runs) do
      reloading.drop(mind, run)
    end
    mind.brain, mind.runs = agent.robot.brain, {}
  end
  reloading.follow(mind, mind, edit)
  if mind.is_edited then
    core.set_alarm(agent, mind.now)
  end
end

---After a reload, or a slider.
---@param edit spar.internal.Edit
function minds.catch_up(edit)
  for _, agent in ipairs(next(all) and world:agents() or {}) do
    if all[agent] and agent.alive then
      core.as_agent(agent, follow_definitions, all[agent], edit)
    end
  end
end

return minds
