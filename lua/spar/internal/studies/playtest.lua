-- `spar playtest`: how hard a fight is for people, what is unfair in it, and how it can be cheated.
local bouts = require "spar.internal.studies.bouts"
local core = require "spar.internal.core"
local find_exploits = require "spar.internal.studies.exploits"
local reply = require "spar.internal.reply"

local PLAYERS = { "novice", "average", "expert" }
local BUTTONS = { "light", "heavy", "roll", "jump" }
local TIME_TO_STRIKE = 0.15 -- seconds from reacting to an opening to landing a blow
local STUN_LOCK = 3 -- seconds for which anyone may be kept stunned
local NO_HERO = [[
nobody played in '%s', because it has no hero who takes params.player
  name a robot instead, or give the scenario params = { player = "human" } and these lines:
    local hero = world:spawn(require "robots.hero", { team = "blue" })
    hero.memory.player = world.params.player]]

---@param runs spar.study.Run[]
---@return spar.report.Showing
local function showing_of(runs)
  local ticks = 0
  for _, run in ipairs(runs) do
    ticks = ticks + run.ticks
  end
  return { wins = bouts.wins(runs), seconds = ticks / #runs / 60, health_lost = bouts.mean(runs, "lost") }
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

---@param runs spar.study.Run[] the average player's
---@param reaction number
---@return spar.report.Attack[]
local function list_attacks(runs, reaction)
  local names, attacks = {}, {}
  for _, run in ipairs(runs) do
    for metric in pairs(run.metrics) do
      names[metric:match "^playtest thrown (.*)" or false] = true
    end
  end
  names[false] = nil
  for name in pairs(names) do
    local thrown = bouts.mean(runs, "thrown " .. name)
    local function each(what)
      return bouts.mean(runs, what .. " " .. name) / thrown
    end
    attacks[#attacks + 1] = {
      action = name,
      thrown = thrown,
      warning = each "warning",
      lands = math.min(each "landed", 1),
      opening = each "opening",
      can_be_punished = each "opening" >= reaction + TIME_TO_STRIKE,
      is_quick_by_design = each "meant" > 0,
    }
  end
  return attacks
end

---@param attacks spar.report.Attack[]
---@param runs spar.study.Run[]
---@param reaction number
---@return table[]
local function list_unfair(attacks, runs, reaction)
  local unfair = {}
  for _, attack in ipairs(attacks) do
    if attack.warning < reaction and attack.lands > 0 and not attack.is_quick_by_design then
      local run = most(runs, "landed " .. attack.action)
      local command = bouts.command(run, bouts.note(run, "struck at " .. attack.action))
      unfair[#unfair + 1] = { action = attack.action, warning = attack.warning, needed = reaction, command = command }
    end
  end
  return unfair
end

---@param runs spar.study.Run[]
---@return table[]
local function list_moments(runs)
  local moments, held, cornered = {}, most(runs, "held"), most(runs, "cornered at")
  if bouts.note(held, "held") > STUN_LOCK then
    local command = bouts.command(held, bouts.note(held, "held at"))
    moments[1] = { kind = "stun_lock", seconds = bouts.note(held, "held"), command = command }
  end
  if bouts.note(cornered, "cornered at") > 0 then
    moments[#moments + 1] = { kind = "overlap", command = bouts.command(cornered, bouts.note(cornered, "cornered at")) }
  end
  return moments
end

---One fight tells it, and shows whether the scenario lets the playtester in.
---@param brief spar.report.Brief
---@return number seconds
local function ask_reaction_time(brief)
  local run = bouts.play("playing", { "average" }, brief.seed, 1).average[1]
  return run.metrics["playtest reaction"] or core.refuse(NO_HERO:format(brief.scenario))
end

---@param brief spar.report.Brief
return function(brief)
  local reaction = ask_reaction_time(brief)
  local played, plans = bouts.play("playing", PLAYERS, brief.seed, brief.seeds), {}
  local skill, players, moves, everyone = {}, {}, {}, {}
  for _, player in ipairs(PLAYERS) do
    players[player] = showing_of(played[player])
    skill[player] = players[player].wins
    table.move(played[player], 1, brief.seeds, #everyone + 1, everyone)
  end
  for index, button in ipairs(BUTTONS) do
    plans[index] = "expert without " .. button
  end
  for plan, runs in pairs(bouts.play("taking moves away", plans, brief.seed, brief.seeds)) do
    moves[plan:match "%S+$"] = showing_of(runs)
  end
  local attacks, exploits, patterns = list_attacks(played.average, reaction), find_exploits(brief.seed + brief.seeds)
  for key, value in pairs { brief = brief, skill = skill, players = players, without = moves, patterns = patterns } do
    reply.add(key, value)
  end
  reply.add_list("attacks", attacks)
  reply.add_list("unfair", list_unfair(attacks, played.average, reaction))
  reply.add_list("moments", list_moments(everyone))
  reply.add_list("exploits", exploits)
end
