-- What the workbench wants to know of a fight. Whatever finding it out changes in the fight is undone.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local reply = require "spar.internal.reply"
local tuning = require "spar.internal.definitions.tuning"
local tuning_file = require "spar.internal.workbench.tuning_file"
local tweaks = require "spar.internal.definitions.tweaks"

---@type table<string, fun(agent: spar.Agent?, detail: string)> each puts its answer into the reply
local TOPICS = {}

function TOPICS.tweaks()
  core.put("lines", tweaks.lines())
  core.put("lost", tweaks.lost)
end

-- Five values for each tweak, in the order that C reads them.
function TOPICS.edits()
  for _, record in ipairs(definitions.all) do
    for path, tweak in pairs(tweaks.of(record)) do
      core.put("value", tweak.value)
      core.put("file", record.file)
      core.put("name", record.name)
      core.put("path", path)
      core.put("key", tweaks.key(record, path, true))
    end
  end
end

-- The setting that says who plays the hero, and then its value, in the order that C reads them.
function TOPICS.player()
  local params = require("spar.internal.scenario.stage").params
  local declared = rawget(params, "player")
  local names_player = type(declared) == "string" and core.modules_in("players")[declared]
  core.put("path", names_player and "params.player" or "params.stand_in")
  core.put("value", names_player and declared or tostring(params.stand_in or "human"))
end

function TOPICS.saved()
  reply.add("answer", tuning_file.list())
end

-- The tuning file's path and then its new text, in the order that C reads them.
function TOPICS.without(_, key)
  core.put("file", tuning.PATH)
  core.put("text", tuning_file.without(key) or "")
end

-- Of an agent that has died, only its robot's name is known. After a newline come the words of a search.
function TOPICS.numbers(agent, name)
  local numbers, words = require "spar.internal.workbench.numbers", name:match "\n(.*)"
  local robot = agent and agent.robot
  for _, record in ipairs(definitions.all) do
    robot = robot or record.kind == "robot" and record.name == name and record.definition or nil
  end
  reply.add("answer", words and numbers.search(robot, words) or numbers.groups(robot))
end

function TOPICS.frame_data(agent)
  reply.add("answer", agent and require("spar.internal.workbench.frame_data").tables(agent) or {})
end

function TOPICS.what_if(agent, question)
  reply.add("answer", agent and require("spar.internal.workbench.what_if").answer(agent, question) or {})
end

function TOPICS.memory(agent)
  reply.add("answer", require "spar.internal.workbench.memory_tree"(agent))
end

function TOPICS.brain(agent, detail)
  local mind = agent and require("spar.internal.brains.minds").of(agent)
  if mind then
    core.open "answer"
    require("spar.internal.brains.picture").reply(mind, math.tointeger(detail:match "^row (%d+)$"))
    core.close()
  end
end

function TOPICS.thought()
  reply.add("answer", require("spar.internal.workbench.thoughts").latest())
end

function TOPICS.completions(agent, text)
  reply.add("answer", require("spar.internal.workbench.console").completions(text, agent))
end

-- A flag and then any problem, in the order that C reads them.
for _, topic in ipairs { "only_reads", "compiles", "holds" } do
  TOPICS[topic] = function(agent, code)
    local is_so, problem = require("spar.internal.workbench.console")[topic](code, agent)
    core.put("is_so", is_so)
    core.put("problem", problem)
  end
end

function TOPICS.moment(agent, left_out)
  local text, is_beside = require("spar.internal.workbench.moment").test_file(agent, left_out)
  core.put("text", text)
  core.put("is_beside", is_beside)
end

return {
  ---@param question string a topic, and after a space any detail
  ---@param agent spar.Agent?
  ask = function(question, agent)
    local topic, detail = question:match "^(%S*) ?(.*)"
    TOPICS[topic](agent, detail)
  end,
}
