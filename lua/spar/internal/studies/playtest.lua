-- `spar playtest`: how hard a fight is for people, what is unfair in it, and how it can be cheated.
local bouts = require "spar.internal.studies.bouts"
local core = require "spar.internal.core"
local fairness = require "spar.internal.studies.fairness"
local find_exploits = require "spar.internal.studies.exploits"
local reply = require "spar.internal.reply"

local PLAYERS = { "novice", "average", "expert" }
local IDLE_ENEMY = "the enemy %s is a hero whom nobody plays, so it would only stand there. "
  .. "To playtest with a hero, name its enemy, as in: spar playtest ENEMY --set params.hero=HERO"
local NO_HERO = [[
nobody played in '%s', because it has no hero who takes params.player
  name a robot instead, or give the scenario params = { player = "human" } and these lines:
    local hero = world:spawn(require "robots.hero", { team = "blue" })
    hero.memory.player = world.params.player
  the hero's controls must be declared, with require("spar.controls").brain { name = ..., buttons = { ... } }]]

---@param runs spar.study.Run[]
---@return spar.report.Showing
local function showing_of(runs)
  local ticks = 0
  for _, run in ipairs(runs) do
    ticks = ticks + run.ticks
  end
  return {
    wins = bouts.wins(runs),
    timeouts = bouts.count(runs, bouts.is_timeout) / #runs,
    seconds = ticks / #runs / 60,
    health_lost = bouts.mean(runs, "lost"),
  }
end

---@param runs spar.study.Run[]
---@return table<string, true>
local function buttons_pressed(runs)
  local is_pressed = {}
  for _, run in ipairs(runs) do
    for _, button in ipairs(run.notes and run.notes.buttons or {}) do
      is_pressed[button.name] = is_pressed[button.name] or button.presses > 0 or nil
    end
  end
  return is_pressed
end

---The expert's own fights stand for those without a button that it never pressed.
---@param brief spar.report.Brief
---@param names string[]
---@param expert spar.study.Run[]
---@return table<string, spar.report.Showing>
local function take_buttons_away(brief, names, expert)
  local plans, showings, is_pressed = {}, {}, buttons_pressed(expert)
  for _, name in ipairs(names) do
    plans[#plans + 1] = is_pressed[name] and "expert without " .. name or nil
  end
  local played = bouts.play("taking moves away", plans, brief.seed, brief.seeds)
  for _, name in ipairs(names) do
    showings[name] = showing_of(played["expert without " .. name] or expert)
  end
  return showings
end

---@generic T
---@param list T[]
---@param name_of fun(item: T): string|false|nil
---@return string[]
local function names_among(list, name_of)
  local names = {}
  for _, item in ipairs(list) do
    names[#names + 1] = name_of(item) or nil
  end
  return names
end

---@param runs spar.study.Run[]
---@return { robot: string, team: string?, relation: string }[]
local function list_cast(runs)
  local cast, is_listed = {}, {}
  for _, run in ipairs(runs) do
    for _, part in ipairs(run.notes and run.notes.cast or {}) do
      local key = ("%q%q"):format(part.robot, part.team or "")
      cast[#cast + 1], is_listed[key] = not is_listed[key] and part or nil, true
    end
  end
  return cast
end

---@param runs spar.study.Run[]
---@param notes spar.PlaytestNotes
---@param tallies spar.study.Tally[]
---@return spar.report.Doubt[]
local function list_unjudged(runs, notes, tallies)
  local doubts = {}
  local function add(kind, share, names)
    doubts[#doubts + 1] = share > 0 and { kind = kind, share = not names and share or nil, names = names } or nil
  end
  local function share_of(holds)
    return bouts.count(runs, holds) / #runs
  end
  add("timeouts", share_of(bouts.is_timeout))
  add(
    "unfinished",
    share_of(function(run)
      return run.is_at_limit and bouts.is_won(run)
    end)
  )
  add(
    "unplayed",
    share_of(function(run)
      return not run.notes
    end)
  )
  add("harmless", bouts.mean(runs, "dealt") == 0 and 1 or 0)
  add("scripted_damage", math.min(bouts.mean(runs, "unwarned") / math.max(bouts.mean(runs, "lost"), 1e-9), 1))
  local opaque = names_among(notes.buttons, function(button)
    return button.is_guessed_at and button.name
  end)
  local unseen = names_among(tallies, function(tally)
    return not tally.warning and tally.action
  end)
  add("buttons", #opaque, opaque)
  add("attacks", #unseen, unseen)
  return doubts
end

---One fight shows whether the scenario lets the playtester in, and what its hero has.
---@param brief spar.report.Brief
---@return spar.PlaytestNotes
local function meet_the_hero(brief)
  local notes = bouts.play("playing", { "average" }, brief.seed, 1).average[1].notes
    or core.refuse(NO_HERO:format(brief.scenario))
  if notes.idle_enemy then
    core.refuse(IDLE_ENEMY:format(notes.idle_enemy))
  end
  return notes
end

---@param brief spar.report.Brief
return function(brief)
  local notes = meet_the_hero(brief)
  local played, skill, players, everyone = bouts.play("playing", PLAYERS, brief.seed, brief.seeds), {}, {}, {}
  for _, player in ipairs(PLAYERS) do
    players[player] = showing_of(played[player])
    skill[player] = players[player].wins
    table.move(played[player], 1, brief.seeds, #everyone + 1, everyone)
  end
  local tallies, is_pressed = fairness.tally(everyone), buttons_pressed(everyone)
  local buttons = names_among(notes.buttons, function(button)
    return button.name
  end)
  local without = take_buttons_away(brief, buttons, played.expert)
  local exploits, patterns, last_seed = find_exploits(notes.buttons, brief.seed + brief.seeds)
  local fields =
    { brief = brief, skill = skill, players = players, without = without, patterns = patterns, last_seed = last_seed }
  for key, value in pairs(fields) do
    reply.add(key, value)
  end
  reply.add_list("cast", list_cast(everyone))
  reply.add_list("buttons", buttons)
  reply.add_list(
    "unused",
    names_among(buttons, function(name)
      return not is_pressed[name] and name
    end)
  )
  reply.add_list("attacks", fairness.attacks(tallies, played.average, notes.reaction))
  reply.add_list("unfair", fairness.unfair(tallies, notes.reaction))
  reply.add_list("moments", fairness.moments(everyone))
  reply.add_list("exploits", exploits)
  reply.add_list("unjudged", list_unjudged(everyone, notes, tallies))
end
