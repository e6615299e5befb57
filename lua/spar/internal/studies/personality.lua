-- `spar profile`: what each trait does, which numbers matter to winning, and what is dead. The fights and their notes
-- are those of scenarios/sparring.lua.
local bouts = require "spar.internal.studies.bouts"
local core = require "spar.internal.core"
local reply = require "spar.internal.reply"

---@alias spar.study.Sparring { notes: spar.SparringNotes, ticks: integer }

local TRAITS = { "aggressiveness", "defensiveness", "cunning", "lucidity", "reactivity" }
local SCALED = { "health", "damage", "reach", "speed", "duration", "mass" }
-- Each is one note over another.
local MEASURES = {
  attacks = { "attacks", "minutes" },
  landed = { "landed", "attacks faced" },
  sideways = { "sideways", "minutes" },
  trade = { "dealt", "taken" },
  avoided = { "avoided", "attacks faced" },
}
local LEAST_SHIFT = 0.06 -- a trait is inert if it shifts less than this share of the actions
local LEAST_FACTOR = 1.25 -- and changes no measure by this factor
-- A difference is more than noise from this many standard errors.
local CLEAR = 1.96 -- for one difference, which luck passes one time in twenty
local CLEAR_AMONG_MANY = 2.84 -- as seldom for any of eleven

---The mean of differences between runs on the same seeds. Its error is taken about 0, so that a few seeds which happen
---to agree prove nothing.
---@param differences number[]
---@param errors number
---@return { value: number, low: number, high: number }
local function change_in(differences, errors)
  local sum, squares = 0, 0
  for _, difference in ipairs(differences) do
    sum, squares = sum + difference, squares + difference ^ 2
  end
  local mean, margin = sum / #differences, errors * math.sqrt(squares) / #differences
  return { value = mean, low = math.max(mean - margin, -1), high = math.min(mean + margin, 1) }
end

---@param runs spar.study.Sparring[]
---@param part "sums"|"starts"|"draws"
---@param totals? table<string, number> to add to
---@return table<string, number>
local function total_of(runs, part, totals)
  totals = totals or {}
  for _, run in ipairs(runs) do
    for name, value in pairs(run.notes[part]) do
      totals[name] = (totals[name] or 0) + value
    end
  end
  return totals
end

---An action that is never started counts by its draws, since the brain carries it out in some other way.
---@param runs spar.study.Sparring[]
---@param started table<string, number> in any trial
---@return table<string, number> shares
local function mix_of(runs, started)
  local mix, total = total_of(runs, "starts"), 0
  for action, count in pairs(total_of(runs, "draws")) do
    mix[action] = not started[action] and count or mix[action]
  end
  for _, count in pairs(mix) do
    total = total + count
  end
  for action, count in pairs(mix) do
    mix[action] = count / total
  end
  return mix
end

---@param runs spar.study.Sparring[]
---@param started table<string, number>
---@return { mix: table<string, number>, measures: table<string, number> }
local function arm_of(runs, started)
  local sums, measures = total_of(runs, "sums", { minutes = 0 }), {}
  for _, run in ipairs(runs) do
    sums.minutes = sums.minutes + run.ticks / 3600
  end
  for name, parts in pairs(MEASURES) do
    local per = sums[parts[2]] or 0
    measures[name] = (sums[parts[1]] or 0) / (per > 0 and per or 1)
  end
  return { mix = mix_of(runs, started), measures = measures }
end

---@param low_runs spar.study.Sparring[]
---@param high_runs spar.study.Sparring[]
---@param started table<string, number>
---@return string? action whose share grows most, of those that grow by more than noise
local function greatest_gain(low_runs, high_runs, started)
  local lows, highs, best, most = {}, {}, nil, 0
  for index, run in ipairs(low_runs) do
    lows[index], highs[index] = mix_of({ run }, started), mix_of({ high_runs[index] }, started)
  end
  for action in pairs(mix_of(high_runs, started)) do
    local gains = {}
    for index, low in ipairs(lows) do
      gains[index] = (highs[index][action] or 0) - (low[action] or 0)
    end
    local gain = change_in(gains, CLEAR_AMONG_MANY)
    if gain.low > 0 and gain.value > most then
      best, most = action, gain.value
    end
  end
  return best
end

---@param low_runs spar.study.Sparring[]
---@param high_runs spar.study.Sparring[]
---@param started table<string, number>
---@return spar.report.Trait
local function compare(low_runs, high_runs, started)
  local low, high, shift, shows = arm_of(low_runs, started), arm_of(high_runs, started), 0, false
  for action, share in pairs(low.mix) do
    shift = shift + math.max(share - (high.mix[action] or 0), 0)
  end
  shift = not next(low.mix) and next(high.mix) and 1 or shift
  for name, one in pairs(low.measures) do
    local less, more = math.min(one, high.measures[name]), math.max(one, high.measures[name])
    shows = shows or more > LEAST_FACTOR * less + 0.02
  end
  local more_of = greatest_gain(low_runs, high_runs, started)
  return { shift = shift, low = low, high = high, more_of = more_of, is_inert = shift < LEAST_SHIFT and not shows }
end

---@param name string
---@param stock spar.SparringNotes
---@return string
local function why_inert(name, stock)
  local is_unused = not stock.answers_to[name]
  if is_unused and (name == "lucidity" or name == "reactivity") then
    return "nothing that it does depends on seeing what its enemy is up to"
  end
  return is_unused and "none of its actions has a weight for it"
    or "the actions that have a weight for it are outweighed, or seldom possible, or it has no other choice"
end

---@param action string
---@param runs spar.study.Sparring[]
---@return string
local function why_dead(action, runs)
  local counts, reason, most = {}, "its brain never weighs it", 0
  for _, run in ipairs(runs) do
    for why, count in pairs(run.notes.passed[action] or {}) do
      counts[why] = (counts[why] or 0) + count
      if counts[why] > most then
        reason, most = "mostly: " .. why, counts[why]
      end
    end
  end
  return reason
end

---@param run spar.study.Run a duel
---@return number
local function points_of(run)
  return run.winner == "red" and 1 or run.winner and 0 or 0.5
end

---@param lever spar.report.Lever to fill in
---@param lows spar.study.Run[]
---@param highs spar.study.Run[]
---@return number[] gains on each seed, in the direction that helps
local function weigh_lever(lever, lows, highs)
  local gains, low_points, high_points = {}, 0, 0
  for index, low in ipairs(lows) do
    gains[index] = points_of(highs[index]) - points_of(low)
    low_points, high_points = low_points + points_of(low), high_points + points_of(highs[index])
    for _, run in ipairs { low, highs[index] } do
      lever.draws, lever.timeouts = lever.draws + (run.winner and 0 or 1), lever.timeouts + (run.timed_out and 1 or 0)
    end
  end
  lever.low, lever.high = core.share(low_points, #lows), core.share(high_points, #lows)
  local swing = change_in(gains, CLEAR_AMONG_MANY)
  lever.swing, lever.matters = swing, swing.low > 0 or swing.high < 0
  for index, gain in ipairs(gains) do
    gains[index] = swing.value < 0 and -gain or gain
  end
  return gains
end

---@param levers spar.report.Lever[] the greatest swing first
---@param gains table<spar.report.Lever, number[]>
---@return boolean whether the first is ahead of every other by more than noise
local function has_clear_leader(levers, gains)
  local is_clear = levers[1].matters
  for rank = 2, #levers do
    local leads = {}
    for index, gain in ipairs(gains[levers[1]]) do
      leads[index] = gain - gains[levers[rank]][index]
    end
    is_clear = is_clear and change_in(leads, CLEAR).low > 0
  end
  return is_clear
end

---@param brief spar.report.Brief
---@return spar.report.Lever[] levers the greatest swing first
---@return string? leader
local function weigh_numbers(brief)
  local plans, levers, gains = {}, {}, {}
  for index, name in ipairs(table.move(TRAITS, 1, #TRAITS, #SCALED + 1, { table.unpack(SCALED) })) do
    local from, to = index <= #SCALED and 0.8 or 0.1, index <= #SCALED and 1.25 or 0.9
    levers[index] = { name = name, from = from, to = to, draws = 0, timeouts = 0 }
    plans[2 * index - 1], plans[2 * index] = ("duel %s %g"):format(name, from), ("duel %s %g"):format(name, to)
  end
  local played = bouts.play("duelling", plans, brief.seed, brief.seeds)
  for index, lever in ipairs(levers) do
    gains[lever] = weigh_lever(lever, played[plans[2 * index - 1]], played[plans[2 * index]])
  end
  table.sort(levers, function(a, b)
    return math.abs(a.swing.value) > math.abs(b.swing.value)
  end)
  return levers, has_clear_leader(levers, gains) and levers[1].name or nil
end

---Listening to its draws is slow, and matters only if it has an action that it was not seen to start.
---@param stock spar.SparringNotes
---@param started table<string, number>
---@return "spar"|"listen"
local function mode_for(stock, started)
  for _, action in ipairs(stock.actions) do
    if not started[action] then
      return "listen"
    end
  end
  return "spar"
end

---@param brief spar.report.Brief
---@return boolean has_acted
local function study_traits(brief)
  local plain = bouts.play("sparring", { "listen" }, brief.seed, math.min(brief.seeds, 10)).listen --[[@as any]]
  local stock, started, drawn = plain[1].notes, total_of(plain, "starts"), total_of(plain, "draws")
  local names, plans, mode = { table.unpack(TRAITS) }, {}, mode_for(stock, started)
  for _, quirk in ipairs(stock.quirks) do
    names[#names + 1] = "quirks." .. quirk
  end
  for index, name in ipairs(names) do
    plans[2 * index - 1], plans[2 * index] = ("%s %s 0.1"):format(mode, name), ("%s %s 0.9"):format(mode, name)
  end
  local played = bouts.play("trying each trait", plans, brief.seed, brief.seeds) --[[@as any]]
  local traits, inert, dead = {}, {}, {}
  for _, runs in pairs(played) do
    started, drawn = total_of(runs, "starts", started), total_of(runs, "draws", drawn)
  end
  for index, name in ipairs(names) do
    traits[name] = compare(played[plans[2 * index - 1]], played[plans[2 * index]], started)
    traits[name].reason = traits[name].is_inert and why_inert(name, stock) or nil
    inert[#inert + 1] = traits[name].is_inert and name or nil
  end
  for _, action in ipairs(stock.actions) do
    local is_dead = not (started[action] or drawn[action])
    dead[#dead + 1] = is_dead and { action = action, reason = why_dead(action, plain) } or nil
  end
  reply.add("traits", traits)
  reply.add_list("inert", inert)
  reply.add_list("dead_actions", dead)
  return (next(started) or next(drawn)) ~= nil
end

---@param brief spar.report.Brief
return function(brief)
  reply.add("brief", brief)
  local unjudged = { not study_traits(brief) and "its traits, since it never chose an action" or nil }
  local levers, leader = weigh_numbers(brief)
  local duels = { count = 2 * #levers * brief.seeds, draws = 0, timeouts = 0 }
  for _, lever in ipairs(levers) do
    duels.draws, duels.timeouts = duels.draws + lever.draws, duels.timeouts + lever.timeouts
  end
  unjudged[#unjudged + 1] = duels.draws == duels.count and "its numbers, since every duel was a draw" or nil
  unjudged[#unjudged + 1] = "what it does when hurt, or beside allies, since it spars alone and at full health"
  reply.add_list("numbers", levers)
  reply.add("matters_most", leader)
  reply.add("duels", duels)
  reply.add_list("unjudged", unjudged)
end
