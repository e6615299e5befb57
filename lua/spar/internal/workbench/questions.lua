-- What the workbench wants to know of a fight. Whatever finding it out changes in the fight is undone.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local json = require "spar.internal.json"
local tweaks = require "spar.internal.definitions.tweaks"

---@type table<string, fun(agent: spar.Agent?, detail: string): string>
local TOPICS = { tweaks = tweaks.lines }

-- A line for each tweak: its constructor's line, the value, the name, the path and the file, parted by tabs.
function TOPICS.edits()
  local lines = {}
  for _, record in ipairs(definitions.all) do
    for path, tweak in pairs(tweaks.of(record)) do
      lines[#lines + 1] = table.concat({ record.line, core.json(tweak.value), record.name, path, record.file }, "\t")
    end
  end
  lines[#lines + 1] = ""
  return table.concat(lines, "\n")
end

-- Of an agent that has died, only its robot's name is known.
function TOPICS.numbers(agent, name)
  local robot = agent and agent.robot
  for _, record in ipairs(definitions.all) do
    robot = robot or record.kind == "robot" and record.name == name and record.definition or nil
  end
  return json.encode(require("spar.internal.workbench.numbers").groups(robot))
end

function TOPICS.frame_data(agent)
  return json.encode(agent and require("spar.internal.workbench.frame_data").tables(agent) or {})
end

function TOPICS.what_if(agent, question)
  return json.encode(agent and require("spar.internal.workbench.what_if").answer(agent, question) or {})
end

function TOPICS.moment(agent)
  return require("spar.internal.workbench.moment").test_file(agent)
end

return {
  ---@param question string a topic, and after a space any detail
  ---@param agent spar.Agent?
  ---@return string
  ask = function(question, agent)
    local topic, detail = question:match "^(%S*) ?(.*)"
    return TOPICS[topic](agent, detail)
  end,
}
