-- What was unfair in a playtest's fights. An attack is judged by the worst warning that it gave to any of the players.
local bouts = require "spar.internal.studies.bouts"

local fairness = {}

local TIME_TO_STRIKE = 0.15 -- seconds from reacting to an opening to landing a blow
local STUN_LOCK = 3 -- seconds for which anyone may be kept stunned
local ROUNDING = 1e-9 -- seconds

---@class spar.study.Tally: spar.AttackNotes of many fights
---@field run? spar.study.Run in which its `unmeant` warning was given
---@field has_landed? boolean in that run

---@param tally spar.study.Tally
---@param attack spar.AttackNotes
---@param run spar.study.Run
local function add(tally, attack, run)
  tally.thrown, tally.landed = tally.thrown + attack.thrown, tally.landed + attack.landed
  tally.opening = tally.opening + attack.opening
  tally.warning = attack.warning and math.min(tally.warning or math.huge, attack.warning) or tally.warning
  local worst = tally.unmeant or math.huge
  if attack.unmeant and (attack.unmeant < worst or attack.unmeant == worst and not tally.has_landed) then
    tally.unmeant, tally.unmeant_at, tally.run, tally.has_landed =
      attack.unmeant, attack.unmeant_at, run, attack.landed > 0
  end
end

---@param runs spar.study.Run[]
---@return spar.study.Tally[] in the order in which the attacks were first met
---@return table<string, spar.study.Tally>
function fairness.tally(runs)
  local list, named = {}, {}
  for _, run in ipairs(runs) do
    for _, attack in ipairs(run.notes and run.notes.attacks or {}) do
      if not named[attack.action] then
        named[attack.action] = { action = attack.action, thrown = 0, landed = 0, opening = 0 }
        list[#list + 1] = named[attack.action]
      end
      add(named[attack.action], attack, run)
    end
  end
  return list, named
end

---@param tallies spar.study.Tally[] of every player's fights
---@param runs spar.study.Run[] the average player's
---@param reaction number
---@return spar.report.Attack[]
function fairness.attacks(tallies, runs, reaction)
  local attacks, _, typical = {}, fairness.tally(runs)
  for _, tally in ipairs(tallies) do
    local own, opening = typical[tally.action] or { thrown = 0, landed = 0 }, tally.opening / math.max(tally.thrown, 1)
    if tally.warning then
      attacks[#attacks + 1] = {
        action = tally.action,
        thrown = own.thrown / #runs,
        warning = tally.warning,
        lands = math.min(own.landed / math.max(own.thrown, 1), 1),
        opening = opening,
        can_be_punished = opening + ROUNDING >= reaction + TIME_TO_STRIKE,
        is_quick_by_design = tally.warning ~= tally.unmeant,
      }
    end
  end
  return attacks
end

---@param tallies spar.study.Tally[]
---@param reaction number
---@return table[]
function fairness.unfair(tallies, reaction)
  local unfair = {}
  for _, tally in ipairs(tallies) do
    if tally.run and tally.unmeant + ROUNDING < reaction and tally.landed > 0 then
      local command = bouts.command(tally.run, tally.unmeant_at)
      unfair[#unfair + 1] = { action = tally.action, warning = tally.unmeant, needed = reaction, command = command }
    end
  end
  return unfair
end

---@param runs spar.study.Run[]
---@param name string
---@return spar.study.Run with the most of that
local function most(runs, name)
  local best = runs[1]
  for _, run in ipairs(runs) do
    best = bouts.note(run, name) > bouts.note(best, name) and run or best
  end
  return best
end

---@param runs spar.study.Run[]
---@return table[]
function fairness.moments(runs)
  local moments, held, cornered = {}, most(runs, "held"), most(runs, "cornered_at")
  if bouts.note(held, "held") > STUN_LOCK then
    moments[1] = { kind = "stun_lock", seconds = held.notes.held, command = bouts.command(held, held.notes.held_at) }
  end
  if bouts.note(cornered, "cornered_at") > 0 then
    moments[#moments + 1] = { kind = "overlap", command = bouts.command(cornered, cornered.notes.cornered_at) }
  end
  return moments
end

return fairness
