-- Whom a robot fights. Every choice of a target is a rule: a filter, a score and a loyalty.
local spar = require "spar"
local can_get_at = require "spar.helpers.reachability"
local native = require "spar.helpers.native"

local targeting = { can_get_at = can_get_at }

---@class (exact) spar.TargetRule
---@field among? fun(agent: spar.Agent, world: spar.World): spar.Agent[] by default, the enemies that it knows of
---@field filter? fun(agent: spar.Agent, other: spar.Agent): boolean?, string? false and a reason rule one out
---@field score? fun(agent: spar.Agent, other: spar.Agent): number the highest wins; by default, the nearest
---@field loyalty? number a factor on the score of the target that it has

-- Without some loyalty, a robot between two enemies turns from one to the other and hits neither.
local LOYALTY = 4 / 3
local HALF_SCORE = 2 -- metres at which nearness scores a half
local NEARBY = 7 -- metres within which it knows how every ally fares
local GLANCE = 6 -- allies further off that it looks at in one thought
local ROLL_TRUSTED = 0.5 -- seconds

local ROLLS = "spar.targeting.rolls"

local FIELDS = { among = "function", filter = "function", score = "function", loyalty = "number" }

-- The scores of the latest choice.
local latest = {}

---From 1 down to 0.
---@param agent spar.Agent
---@param other spar.Agent
---@return number
function targeting.nearness(agent, other)
  return HALF_SCORE / (HALF_SCORE + agent:distance_to(other))
end

---A robot with `senses` knows only of those it can see, of whoever last struck it, and of the target that it has. A
---stray blow from an ally or a neutral team does not make an enemy.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent[]
local function known_enemies(agent, world)
  local senses, attacker, present = agent.robot.senses, agent.attacker, agent.target
  if not senses then
    return world:agents { enemies_of = agent }
  elseif attacker and attacker.team and agent.team and agent:relation_to(attacker) ~= "enemy" then
    attacker = nil
  end
  local known = { attacker }
  known[#known + 1] = present ~= attacker and present or nil
  for _, enemy in ipairs(agent:enemies_within(senses.range or math.huge)) do
    known[#known + 1] = enemy ~= attacker and enemy ~= present and agent:can_see(enemy) and enemy or nil
  end
  return known
end

---@param agent spar.Agent
---@param other spar.Agent
---@param rule spar.TargetRule
---@return number
local function score_of(agent, other, rule)
  local score = rule.score(agent, other)
  if type(score) ~= "number" or score ~= score or score < 0 then
    spar.fail(
      rule.score,
      ("a target's score must be a number, 0 or more, not %s"):format(score ~= score and "NaN" or score)
    )
  end
  return score
end

---@param agent spar.Agent
---@param other spar.Agent
---@param filter function?
---@return string?
local function objection_of(agent, other, filter)
  if filter then
    local passes, reason = filter(agent, other)
    return not passes and (type(reason) == "string" and reason or "its filter says no") or nil
  end
end

---@param agent spar.Agent
---@param scores table[]
local function note_scores(agent, scores)
  latest.agent, latest.tick, latest.scores = agent, agent.world.tick, scores
end

---Where nearness decides, most choices only confirm the present target.
---@param agent spar.Agent
---@param rule spar.TargetRule
---@return spar.Agent?
local function confirm(agent, rule)
  local kept, is_explaining = native.keeps_target(agent)
  if kept and is_explaining then
    note_scores(agent, { { agent = kept, score = score_of(agent, kept, rule) * rule.loyalty, loyalty = rule.loyalty } })
  end
  return kept
end

---Walls and paths are costly, so they are looked at only for one who would take the lead. One behind a wall does not
---draw the agent from its target, since the way to each may lead past the other.
---@param agent spar.Agent
---@param candidates spar.Agent[] which this reorders
---@param rule spar.TargetRule
---@param preference function?
---@param present spar.Agent?
---@return spar.Agent?
local function pick(agent, candidates, rule, preference, present)
  for index = 2, #candidates do
    if candidates[index] == present then
      table.insert(candidates, 1, table.remove(candidates, index))
    end
  end
  local best, highest, has_target, scores = nil, 0, false, agent.explaining and {} or nil
  for index = 1, #candidates do
    local other = candidates[index]
    local loyalty, veto =
      other == present and rule.loyalty or nil, not other.alive or objection_of(agent, other, rule.filter)
    local score = veto and 0 or score_of(agent, other, rule) * (loyalty or 1)
    if score > highest then
      veto = has_target and not agent:has_line_to(other) and "behind a wall" or objection_of(agent, other, preference)
    end
    if score > highest and not veto then
      best, highest, has_target = other, score, has_target or other == present
    end
    if scores and other.alive then
      scores[#scores + 1] = { agent = other, score = score, loyalty = loyalty, veto = veto }
    end
  end
  if scores then
    note_scores(agent, scores)
  end
  return best
end

---@type table<spar.Robot, boolean>
local KNOWS_ALL = spar.derived(function(robot)
  return not robot.senses
end, "robot")

---Where nearness decides, only the nearest enemy can beat the present target, unless the filter rules that one out.
---So most choices cost the same in a duel and in a battle.
---@param agent spar.Agent
---@param world spar.World
---@param rule spar.TargetRule
---@param preference function?
---@param present spar.Agent?
---@return spar.Agent?
local function search(agent, world, rule, preference, present)
  if rule.among == known_enemies and rule.score == targeting.nearness and KNOWS_ALL[agent.robot] then
    local nearest, filter = agent:nearest_enemy(), preference or rule.filter
    local few = { present or nearest, present and present ~= nearest and nearest or nil }
    local chosen = pick(agent, few, rule, preference, present)
    if chosen == nearest or not (nearest and filter) or chosen and filter(agent, nearest) then
      return chosen
    end
  end
  local all = rule.among(agent, world)
  return pick(agent, table.move(all, 1, #all, 1, {}), rule, preference, present)
end

---Makes a `choose_target`. With neither `among` nor `filter`, it turns to those that the agent cannot get at only if
---there are no others.
---@param given spar.TargetRule
---@return fun(agent: spar.Agent, world: spar.World, present?: spar.Agent|false): spar.Agent?
function targeting.rule(given)
  local rule = { among = known_enemies, score = targeting.nearness, loyalty = LOYALTY }
  for field, value in pairs(type(given) == "table" and given or { given }) do
    if type(value) ~= FIELDS[field] then
      local found = type(field) == "string" and ("%s = %s"):format(field, type(value)) or type(value)
      error("targeting.rule takes { among, filter, score = functions, loyalty = a number }, not " .. found, 2)
    elseif field == "loyalty" and value < 1 then
      error("loyalty is a factor of 1 or more; write 1.3 for 30% more", 2)
    end
    rule[field] = value
  end
  local preference = not (given.among or given.filter) and can_get_at
  local is_by_nearness = preference and not given.score
  return function(agent, world, present)
    local kept = is_by_nearness and present == nil and confirm(agent, rule)
    if kept then
      return kept
    end
    present = present == nil and agent.target or present or nil
    return preference and search(agent, world, rule, preference, present) or search(agent, world, rule, nil, present)
  end
end

---Its team's allies, as they were a moment ago. All of the team share the list.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent[]
local function roll_of(agent, world)
  local rolls = world.memory[ROLLS] or {}
  local roll = rolls[agent.team] or { lapses = 0 }
  if world.time >= roll.lapses then
    roll.agents, roll.lapses = world:agents { allies_of = agent }, world.time + ROLL_TRUSTED
    table.insert(roll.agents, agent)
  end
  world.memory[ROLLS], rolls[agent.team] = rolls, roll
  return roll.agents
end

---An `among` that costs no more in an army than in a party: the ally that is its target, those that are near, and a
---few of the others, which differ each time.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent[]
function targeting.allies(agent, world)
  local found, is_listed = {}, { [agent] = true }
  local function add(other)
    if other and not is_listed[other] and agent:relation_to(other) == "ally" then
      found[#found + 1], is_listed[other] = other, true
    end
  end
  add(agent.target)
  for _, other in ipairs(world:near(agent.x, agent.y, NEARBY, { allies_of = agent })) do
    add(other)
  end
  local roll = agent.team and roll_of(agent, world) or {}
  local first = #roll > GLANCE and math.random(#roll) or 0
  for index = first + 1, first + math.min(#roll, GLANCE) do
    add(roll[index % #roll + 1])
  end
  return found
end

---The default `choose_target`.
local nearest_enemy = targeting.rule {}
targeting.nearest_enemy = nearest_enemy

---Asks the robot's `choose_target`, and returns a living agent or nil.
---@param agent spar.Agent
---@param world spar.World
---@return spar.Agent?
function targeting.choose(agent, world)
  local hook = agent.robot.choose_target
  local target = hook(agent, world)
  if hook == nearest_enemy then
    return target
  elseif target == agent then
    spar.fail(hook, "choose_target returned the agent itself; filter with { enemies_of = agent }")
  elseif target and type(target) ~= "userdata" then
    spar.fail(hook, "choose_target must return one agent or nil, not a " .. type(target))
  end
  return target and target.alive and target or nil
end

---How a rule has just chosen for this agent, as the `targets` of `agent:explain`.
---@param agent spar.Agent
---@return { agent: spar.Agent, score: number, loyalty: number?, veto: string? }[]?
function targeting.scores(agent)
  return latest.agent == agent and latest.tick == agent.world.tick and latest.scores[1] and latest.scores or nil
end

return targeting
