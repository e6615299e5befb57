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
---@field notes spar.PlaytestNotes in a playtest, unless nobody played
---@field is_at_limit boolean likewise: it lasted as long as its scenario allows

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
  return run.notes and run.notes[name] or 0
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

---A hero who has beaten everyone so far has not won a level while it still has somewhere to go.
---@param run spar.study.Run
---@return boolean
function bouts.is_timeout(run)
  return run.timed_out or run.is_at_limit and run.notes ~= nil and run.notes.has_goal == true
end

---@param run spar.study.Run
---@return boolean
function bouts.is_won(run)
  local team = run.notes and not run.notes.gave_up and not bouts.is_timeout(run) and run.notes.team
  return team and (run.winner == team or run.metrics[team .. ".allied_win"] == 1) or false
end

---@param runs spar.study.Run[]
---@param holds fun(run: spar.study.Run): any
---@return integer
function bouts.count(runs, holds)
  local count = 0
  for _, run in ipairs(runs) do
    count = count + (holds(run) and 1 or 0)
  end
  return count
end

---@param runs spar.study.Run[]
---@return spar.report.Estimate
function bouts.wins(runs)
  return core.share(bouts.count(runs, bouts.is_won), #runs)
end

---@param run spar.study.Run
---@param tick? number at which something is to be seen; the window opens a second before
---@return string
function bouts.command(run, tick)
  return core.command({ run.seed, run.plan }, tick and math.max(math.floor(tick) - 60, 1))
end

return bouts
