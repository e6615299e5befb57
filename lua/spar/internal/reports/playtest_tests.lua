-- A test file with a test for each exploit, which fails for as long as that works.
local HEAD = [[
-- Exploits that spar playtest has found. Each test fails until its exploit is mended.
%slocal spar = require "spar"
local scenario = require(%q)

local function is_mended(runs)
  local wins, lost = 0, 0
  for _, run in ipairs(runs) do
    lost = lost + assert(run.metrics["playtest lost"], "nobody played: no hero took params.player")
    for team in pairs(run.alive) do
      local has_won = team == run.winner or run.metrics[team .. ".allied_win"] == 1
      wins = wins + (has_won and run.metrics[("playtest team %%.49s"):format(team)] or 0)
    end
  end
  assert(wins / #runs < 0.9 or lost / #runs >= 0.1, "it still wins nine fights in ten, and is hardly hurt")
end

local function test(name, pattern)
  local params = {}
  for key, value in pairs(scenario.params) do
    params[key] = value
  end
%s  params.player, params.playtest, params.playtest_seconds = "playtester", "repeat " .. pattern, scenario.seconds
  spar.test {
    name = name,
    map = scenario.map,
    walls = scenario.walls,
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

---@param value string as it was typed
---@return string as Lua
local function literal(value)
  return (tonumber(value) or value == "true" or value == "false") and value or ("%q"):format(value)
end

---A test can hold params. Any other setting belongs to a robot's file, so it is only named.
---@param brief spar.report.Brief
---@return string comments
---@return string assignments
local function carry_settings(brief)
  local comments, assignments = {}, { brief.enemy and ("  params.enemy = %q\n"):format(brief.enemy) }
  for path, value in pairs(brief.settings) do
    local key = path:match "^params%.([%a_][%w_]*)$"
    if key then
      assignments[#assignments + 1] = ("  params[%q] = %s\n"):format(key, literal(value))
    else
      comments[#comments + 1] = ("-- To fight as the playtest did, add --set %s=%s\n"):format(
        path,
        (value:gsub("%s", " "))
      )
    end
  end
  return table.concat(comments), table.concat(assignments)
end

---@param result spar.report.Playtest
---@return string
return function(result)
  local brief = result.brief
  local comments, assignments = carry_settings(brief)
  local lines = { HEAD:format(comments, (brief.file:match("^lua/(.*)%.lua$"):gsub("/", ".")), assignments) }
  for index, exploit in ipairs(result.exploits) do
    lines[index + 1] = ("test(%q, %q)\n"):format(exploit.description, exploit.pattern)
  end
  return table.concat(lines)
end
