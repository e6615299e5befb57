-- A test file with a test for each exploit, which fails for as long as that works.
local HEAD = [[
-- Exploits that spar playtest has found. Each test fails until its exploit is mended.
local spar = require "spar"
local scenario = require(%q)

local function is_mended(runs)
  local wins, lost = 0, 0
  for _, run in ipairs(runs) do
    wins = wins + (run.metrics["playtest team " .. tostring(run.winner)] or 0)
    lost = lost + (run.metrics["playtest lost"] or 0)
  end
  assert(wins / #runs < 0.9 or lost / #runs >= 0.1, "it still wins nine fights in ten, and is hardly hurt")
end

local function test(name, pattern)
  local params = {}
  for key, value in pairs(scenario.params) do
    params[key] = value
  end
  params.player, params.playtest, params.enemy = "playtester", "repeat " .. pattern, %q or params.enemy
  spar.test {
    name = name,
    map = scenario.map,
    seconds = scenario.seconds + 1,
    seeds = 40,
    params = params,
    check = is_mended,
    script = function(world)
      scenario.script(world)
      world:wait_for_winner(math.max(scenario.seconds - world.time, 0))
    end,
  }
end

]]

---@param result spar.report.Playtest
---@return string
return function(result)
  local brief = result.brief
  local lines = { HEAD:format("scenarios." .. (brief.scenario:match "([^/]*)%.lua$" or brief.scenario), brief.enemy) }
  for index, exploit in ipairs(result.exploits) do
    lines[index + 1] = ("test(%q, %q)\n"):format(exploit.description:sub(1, 60), exploit.pattern)
  end
  return table.concat(lines)
end
