-- A soak, for the terminal.
local figures = require "spar.internal.reports.figures"
local line = require "spar.internal.situations.line"
local terminal = require "spar.internal.reports.terminal"

local SETUP_ADVICE =
  "  If it counts on something that your scenarios give it, give it that with --set params.setup=MODULE."

local MISHAPS = {
  die = "{whom} dies",
  vanish = "{whom} vanishes",
  defect = "{whom} changes sides",
  hurt = "{whom} is hurt",
  stun = "{whom} is stunned",
  teleport = "{whom} is teleported",
  noise = "{whom} makes a noise",
  fire = "a fire breaks out",
  shut = "the door {door} shuts",
  open = "the door {door} opens",
  truce = "a truce is made",
}

---@param situation spar.situations.Plan
---@return string[] rows with each agent's number where it starts
local function sketch(situation)
  local rows = table.move(situation.map or {}, 1, #(situation.map or {}), 1, {})
  for index, agent in ipairs(rows[1] and situation.agents or {}) do
    local x, y = math.ceil(agent.x), math.ceil(agent.y)
    rows[y] = rows[y]:sub(1, x - 1) .. index % 10 .. rows[y]:sub(x + 1)
  end
  return rows
end

---@param out spar.report.Terminal
---@param situation spar.situations.Plan
local function describe(out, situation)
  for _, row in ipairs(sketch(situation)) do
    out:say("    %s", row)
  end
  for index, agent in ipairs(situation.agents) do
    local late = (agent.at or 0) > 0 and (", after %g s"):format(agent.at) or ""
    out:say("    %d: %s of %s at (%g, %g)%s", index, agent.who, agent.team or "no team", agent.x, agent.y, late)
  end
  for _, mishap in ipairs(situation.mishaps) do
    local moment = mishap.during and (", when the robot's phase is %s"):format(mishap.during) or ""
    out:say("    after %g s%s, %s", mishap.at, moment, (MISHAPS[mishap.what]:gsub("{(%l+)}", mishap)))
  end
end

---@param result spar.report.Soak
---@return string
return function(result)
  local out, count = terminal(), #result.findings
  local played = figures.counted(result.situations, "situation")
  out:say(
    "%s: %s in %s",
    result.brief.subject,
    count == 0 and "nothing found" or figures.counted(count, "finding"),
    played
  )
  if result.situations < result.brief.seeds then
    out:say "The soak stopped early, because a script ran into a limit."
  end
  if result.flukes[1] then
    local seeds = table.concat(result.flukes, ", ")
    out:say("Left out as bad luck, since other dice seldom gave the same trouble: the situation of seed %s.", seeds)
  end
  for _, finding in ipairs(result.findings) do
    out:say("\n%s%s", finding.kind == "error" and "error: " or "", finding.message)
    local agents, walls = figures.counted(finding.agents, "agent"), figures.counted(finding.walls, "cell")
    out:say(
      "  seen in %d; shrunk to %s, %s of wall or pit, and %g s:",
      finding.situations,
      agents,
      walls,
      finding.seconds
    )
    describe(out, line.read(finding.situation))
    out:quote("  " .. finding.watch .. "\n")
    if finding.kind == "error" and finding.situations > result.situations / 2 then
      out:say(SETUP_ADVICE)
    end
  end
  return out:text()
end
