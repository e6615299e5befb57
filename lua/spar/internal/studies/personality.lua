-- `spar profile`: what each trait does, which numbers matter to winning, and what is dead. The fights and their notes
-- are those of scenarios/sparring.lua.
local bouts = require "spar.internal.studies.bouts"
local core = require "spar.internal.core"
local reply = require "spar.internal.reply"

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

---@param runs spar.study.Run[]
---@return table<string, number>
local function tally_of(runs)
  local tally = { minutes = 0 }
  for _, run in ipairs(runs) do
    tally.minutes = tally.minutes + run.ticks / 3600
    for name, value in pairs(run.metrics) do
      tally[name] = (tally[name] or 0) + value
    end
  end
  return tally
end

---@param tally table<string, number>
---@return { mix: table<string, number>, measures: table<string, number> }
local function arm_of(tally)
  local mix, measures, total = {}, {}, 0
  for name, count in pairs(tally) do
    total = total + (name:find "^starts " and count or 0)
  end
  for name, count in pairs(tally) do
    if name:find "^starts " and count > 0 then
      mix[name:match "^starts (.*)"] = count / total
    end
  end
  for name, parts in pairs(MEASURES) do
    measures[name] = (tally[parts[1]] or 0) / math.max(tally[parts[2]] or 0, 1)
  end
  return { mix = mix, measures = measures }
end

---@param low_runs spar.study.Run[]
---@param high_runs spar.study.Run[]
---@return spar.report.Trait
local function compare(low_runs, high_runs)
  local low, high, shift, shows = arm_of(tally_of(low_runs)), arm_of(tally_of(high_runs)), 0, false
  for action, share in pairs(low.mix) do
    shift = shift + math.max(share - (high.mix[action] or 0), 0)
  end
  shift = not next(low.mix) and next(high.mix) and 1 or shift
  for name, one in pairs(low.measures) do
    local less, more = math.min(one, high.measures[name]), math.max(one, high.measures[name])
    shows = shows or more > LEAST_FACTOR * less + 0.02
  end
  return { shift = shift, low = low, high = high, is_inert = shift < LEAST_SHIFT and not shows }
end

---@param name string
---@param stock table<string, number>
---@return string
local function why_inert(name, stock)
  local is_unused = (stock["answers to " .. name] or 0) == 0
  if is_unused and (name == "lucidity" or name == "reactivity") then
    return "nothing that it does depends on seeing what its enemy is up to"
  end
  return is_unused and "none of its actions has a weight for it"
    or "the actions that have a weight for it are outweighed, or seldom possible, or it has no other choice"
end

---@param stock table<string, number>
---@param tallies table<string, number>[] of every trial
---@return { action: string, reason: string }[]
local function dead_actions(stock, tallies)
  local dead = {}
  for note in pairs(stock) do
    local action, starts, reason, most = note:match "^has (.*)", 0, "its brain never weighs it", 0
    for _, tally in ipairs(action and tallies or {}) do
      starts = starts + (tally["starts " .. action] or 0)
    end
    for other, count in pairs(action and starts == 0 and stock or {}) do
      local passed, why = other:match "^passed (.*)|(.*)$"
      if passed == action and count > most then
        reason, most = "mostly: " .. why, count
      end
    end
    dead[#dead + 1] = action and starts == 0 and { action = action, reason = reason } or nil
  end
  return dead
end

---@param brief spar.report.Brief
---@return spar.report.Lever[] the one that matters most comes first
local function weigh_numbers(brief)
  local plans, levers = {}, {}
  for _, name in ipairs(table.move(TRAITS, 1, #TRAITS, #SCALED + 1, { table.unpack(SCALED) })) do
    local is_scaled = #levers < #SCALED
    levers[#levers + 1] = { name = name, from = is_scaled and 0.8 or 0.1, to = is_scaled and 1.25 or 0.9 }
    plans[#plans + 1] = ("duel %s %g"):format(name, levers[#levers].from)
    plans[#plans + 1] = ("duel %s %g"):format(name, levers[#levers].to)
  end
  local played = bouts.play("duelling", plans, brief.seed, brief.seeds)
  for index, lever in ipairs(levers) do
    for side, plan in pairs { low = plans[2 * index - 1], high = plans[2 * index] } do
      local points = 0
      for _, run in ipairs(played[plan]) do
        points = points + (run.winner == "red" and 1 or run.winner and 0 or 0.5)
      end
      lever[side] = core.share(points, brief.seeds)
    end
  end
  table.sort(levers, function(a, b)
    return math.abs(a.high.value - a.low.value) > math.abs(b.high.value - b.low.value)
  end)
  return levers
end

---@param brief spar.report.Brief
return function(brief)
  local stock = tally_of(bouts.play("sparring", { "spar" }, brief.seed, math.min(brief.seeds, 10)).spar)
  local names, plans, traits, inert, tallies = { table.unpack(TRAITS) }, {}, {}, {}, { stock }
  for note in pairs(stock) do
    names[#names + 1] = note:find "^quirk " and note:gsub("^quirk ", "quirks.") or nil
  end
  for index, name in ipairs(names) do
    plans[2 * index - 1], plans[2 * index] = ("spar %s 0.1"):format(name), ("spar %s 0.9"):format(name)
  end
  local played = bouts.play("trying each trait", plans, brief.seed, brief.seeds)
  for index, name in ipairs(names) do
    traits[name] = compare(played[plans[2 * index - 1]], played[plans[2 * index]])
    traits[name].reason = traits[name].is_inert and why_inert(name, stock) or nil
    inert[#inert + 1] = traits[name].is_inert and name or nil
  end
  for _, runs in pairs(played) do
    tallies[#tallies + 1] = tally_of(runs)
  end
  reply.add("brief", brief)
  reply.add("traits", traits)
  reply.add_list("inert", inert)
  reply.add_list("dead_actions", dead_actions(stock, tallies))
  reply.add_list("numbers", weigh_numbers(brief))
end
