-- Brings edits into a running fight. A reload runs every file again from a clean slate, so the modules and definitions
-- are those of a fresh start. Then whatever held an old table or function is given the new one of the same name.
local core = require "spar.internal.core"
local changes = require "spar.internal.reload.changes"
local definitions = require "spar.internal.definitions.registry"
local leftovers = require "spar.internal.reload.leftovers"
local loads = require "spar.internal.reload.loads"
local minds = require "spar.internal.brains.minds"
local modules = require "spar.internal.loader.modules"
local pairing = require "spar.internal.reload.pairing"
local personality = require "spar.internal.agent.personality"
local settings = require "spar.internal.definitions.settings"
local stage = require "spar.internal.scenario.stage"
local state = require "spar.internal.reload.state"
local survey = require "spar.internal.reload.survey"
local tweaks = require "spar.internal.definitions.tweaks"

local NEW_CODE = "%s: changed from now on; whatever the fight has already made or copied from that stays as it is"

local apply = {}

---@return fun() catch_up for the agents, once the definitions have changed
local function note_agents()
  local agents, healths, fulls = core.world:agents(), {}, {}
  for index, agent in ipairs(agents) do
    healths[index], fulls[index] = agent.health, agent.full_health
  end
  return function()
    stage.refresh()
    for index, agent in ipairs(agents) do
      personality.follow(agent)
      if agent.full_health ~= fulls[index] then
        core.set_health(agent, healths[index] / fulls[index] * agent.full_health)
      end
      if agent.robot.brain then
        core.think_within(agent, agent.robot.brain.interval)
      end
    end
  end
end

---@param lines string all the sliders' values
function apply.sliders(lines)
  local catch_up, changed = note_agents(), tweaks.replace(lines)
  for _, record in ipairs(definitions.all) do
    if changed[tweaks.owner(record)] then
      definitions.derive_again(record)
    end
  end
  catch_up()
  minds.catch_up { successors = {}, edited = {}, unchanged = {} }
end

---The globals that the fight has set come back before the files that the fight has required, as they first did.
---@param run_main fun(path: string)
---@return spar.internal.Writes those globals
local function run_files_again(run_main)
  local made_by_script, roots = definitions.begin_again(), modules.begin_again()
  local fights_globals = loads.begin()
  settings.begin_again()
  core.within(loads.scope(), function()
    run_main(modules.main.path)
  end)
  for library, written in pairs(fights_globals) do
    survey.write(library, written)
  end
  core.within(loads.scope(), function()
    modules.require_again(roots)
  end)
  definitions.keep(made_by_script)
  settings.is_beginning = false
  return fights_globals[core.globals]
end

---@return table<string, true>
local function modules_of_script()
  local script = stage.record.values.script
  return { [survey.module_of(modules.main.path)] = true, [survey.module_of((core.place(script)))] = true }
end

---In a large project these are most of the heap, and none of them can hold anything old.
---@return table[]
local function all_new_tables()
  local tables = { loads.latest }
  for _, record in ipairs(definitions.all) do
    if not record.by_script then
      table.move({ record.definition, record.values, record.spec, record.given }, 1, 4, #tables + 1, tables)
    end
  end
  return tables
end

---@param files table<string, true>
---@return boolean
local function are_only_maps(files)
  for path in pairs(files) do
    if path:find "%.lua$" or path == modules.main.path then
      return false
    end
  end
  return true
end

---@param files table<string, true> the edited ones
---@param progress { started: boolean, has_ended: boolean } of the script
---@param run_main fun(path: string)
---@return string[] lines of the notice
function apply.files(files, progress, run_main)
  if are_only_maps(files) then
    stage.refresh()
    return {}
  end
  local catch_up, old, before = note_agents(), loads.latest, changes.before()
  leftovers.remember(progress.started)
  local fights_globals = run_files_again(run_main)
  local found = pairing.of(old, loads.latest)
  catch_up()
  local lines, changed, params = changes.since(before, found)
  local unchanged, new_code = {}, progress.started and changes.in_code(found, files) or {}
  lines[#lines + 1] = new_code[1] and NEW_CODE:format(table.concat(new_code, ", "))
  for record, has_changed in pairs(changed) do
    unchanged[record] = not has_changed
  end
  minds.catch_up { successors = found.successors, edited = found.edited, unchanged = unchanged }
  local carried = state.carry(found, modules_of_script(), fights_globals)
  core.begin_sweep(all_new_tables())
  core.substitute(found.successors)
  local aftermath = { found = found, files = files, changed = changed, params = params, carried = carried }
  aftermath.has_ended = progress.has_ended
  leftovers.note(aftermath, lines)
  return lines
end

return apply
