-- What the behaviour check has to say, of one run or of many.
local core = require "spar.internal.core"
local figures = require "spar.internal.reports.figures"

local behaviour = {}

local TROUBLES = {
  stuck = "kept trying to walk and got nowhere",
  flipping = "kept switching between two targets and hit neither",
  starved = "waited too long to attack while others took turns",
  stalemate = "had an enemy, but never came to blows with it",
}

---@param finding spar.report.Finding
---@return string
local function describe_trouble(finding)
  local where = finding.runs and ", in " .. figures.counted(finding.runs, "run")
    or (" (#%d from %s)"):format(finding.agent, figures.seconds(finding.tick))
  local agents = figures.counted(finding.agents, "agent")
  return ("%s %s: %s %s%s"):format(core.plain(finding.robot), finding.kind, agents, TROUBLES[finding.kind], where)
end

---All the actions that a robot never chose share a sentence.
---@param findings spar.report.Finding[]
---@return { text: string, command: string? }[]
function behaviour.sentences(findings)
  local sentences = {}
  for index, finding in ipairs(findings) do
    local last = findings[index - 1]
    if finding.kind ~= "never_chosen" then
      local command = finding.command ~= "" and finding.command or nil
      sentences[#sentences + 1] = { text = describe_trouble(finding), command = command and core.plain(command) }
    elseif last and last.kind == finding.kind and last.robot == finding.robot then
      sentences[#sentences].text = sentences[#sentences].text .. ", " .. core.plain(finding.action)
    else
      sentences[#sentences + 1] = { text = core.plain(finding.robot .. " never chose " .. finding.action) }
    end
  end
  return sentences
end

---@param out spar.report.Terminal
---@param findings spar.report.Finding[]
function behaviour.print(out, findings)
  out:say(#findings == 0 and "behaviour check: nothing found" or "behaviour check")
  for _, sentence in ipairs(behaviour.sentences(findings)) do
    out:say("  %s", sentence.text)
    if sentence.command then
      out:say("    as in: %s", sentence.command)
    end
  end
end

---@param seen spar.report.Behaviour
---@param robot string
---@return table counts how often it started each action, or chose one that it carries out in some other way
function behaviour.mix(seen, robot)
  local counts, chosen = {}, seen.only_chosen and seen.only_chosen[robot] or {}
  for index, action in ipairs(seen.actions[robot]) do
    counts[index], counts[action] = action, chosen[action] or seen.actions[robot][action]
  end
  return counts
end

---@param counts table as behaviour.mix gives them
---@return number all
---@return number most
function behaviour.totals(counts)
  local all, most = 0.0, 0
  for _, action in ipairs(counts) do
    all, most = all + counts[action], math.max(most, counts[action])
  end
  return all, most
end

return behaviour
