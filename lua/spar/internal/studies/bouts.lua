-- Running a study's fights, and reading the notes that players/playtester.lua takes.
local core = require "spar.internal.core"

---@class spar.study.Run
---@field seed integer
---@field plan string
---@field winner string?
---@field ticks integer
---@field error string? only in a soak does a study go on after one
---@field timed_out boolean
---@field metrics table<string, number>

local bouts = {}

---@param activity string for the progress bar
---@param plans string[] values of the param that the study varies
---@param first_seed integer
---@param seeds integer
---@return table<string, spar.study.Run[]> by plan
function bouts.play(activity, plans, first_seed, seeds)
  local asked, by_plan = {}, {}
  for _, plan in ipairs(plans) do
    by_plan[plan] = {}
    for seed = first_seed, first_seed + seeds - 1 do
      asked[#asked + 1] = { seed, plan }
    end
  end
  for index, run in ipairs(core.fight(activity, asked).runs) do
    run.seed, run.plan = asked[index][1], asked[index][2]
    table.insert(by_plan[run.plan], run)
  end
  return by_plan
end

---@param run spar.study.Run
---@param name string
---@return number
function bouts.note(run, name)
  return run.metrics["playtest " .. name] or 0
end

---@param runs spar.study.Run[]
---@param name string
---@return number
function bouts.mean(runs, name)
  local sum = 0
  for _, run in ipairs(runs) do
    sum = sum + bouts.note(run, name)
  end
  return sum / #runs
end

---@param run spar.study.Run
---@return boolean
function bouts.is_won(run)
  return run.winner ~= nil and bouts.note(run, "team " .. run.winner) > 0
end

---@param runs spar.study.Run[]
---@return spar.report.Estimate
function bouts.wins(runs)
  local won = 0
  for _, run in ipairs(runs) do
    won = won + (bouts.is_won(run) and 1 or 0)
  end
  return core.share(won, #runs)
end

---@param run spar.study.Run
---@param tick? number at which something is to be seen; the window opens a second before
---@return string
function bouts.command(run, tick)
  return core.command({ run.seed, run.plan }, tick and math.max(math.floor(tick) - 60, 1))
end

return bouts
