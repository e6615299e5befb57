-- Frame data, in ticks: what each of two agents' attacks does to the other when it lands at once on one who is idle.
local move_set = require "spar.internal.definitions.move_set"
local rules = require "spar.internal.definitions.rules"

local frame_data = {}

---@param seconds number
---@param factor? number
---@return integer
local function ticks(seconds, factor)
  return math.floor(math.floor(seconds * 60 + 0.5) * (factor or 1) + 0.5)
end

frame_data.ticks = ticks

---@alias spar.internal.Fighter { robot: spar.Robot, modifiers: table<string, number> } an agent, or a stand-in for one

---@param hit spar.Hit
---@param agent spar.internal.Fighter
---@param victim spar.internal.Fighter
---@return integer
local function stun_of(hit, agent, victim)
  local resilience = victim.robot.body.resilience + victim.modifiers.resilience
  local excess = hit.destabilization + agent.modifiers.destabilization - resilience
  local seconds = (hit.stun or excess * rules.values.stun_per_excess) + agent.modifiers.stun
  return excess > 0 and ticks(math.max(math.min(seconds, victim.robot.body.stun_limit or seconds), 0)) or 0
end

---@param action spar.Action an attack
---@return integer how often it strikes or fires in one climax
function frame_data.repeats(action)
  local every = action.hit.every
  return every and math.max(math.ceil(ticks(action.climax) / math.max(ticks(every), 1)), 1) or 1
end

---@param action spar.Action an attack
---@param agent spar.internal.Fighter
---@param victim spar.internal.Fighter
---@return spar.ui.Attack
function frame_data.attack(action, agent, victim)
  local hit, modifiers = action.hit, agent.modifiers
  ---@cast hit spar.Hit
  local climax, recovery =
    math.max(1, ticks(action.climax, modifiers.duration)), ticks(action.recovery, modifiers.duration)
  local shots = hit.projectile and hit.projectile.count * frame_data.repeats(action) or 1
  return {
    name = action.name,
    startup = ticks(action.startup, modifiers.duration),
    climax = climax,
    recovery = recovery,
    reach = (hit.at and action.range and action.range.max or hit.reach) * modifiers.reach,
    damage = hit.damage * modifiers.damage * shots,
    -- The victim's clock starts on the tick after the first of the climax.
    on_hit = stun_of(hit, agent, victim) - (climax - 1 + recovery),
  }
end

---@param agent spar.Agent
---@param victim spar.Agent
---@return spar.ui.Attack[]
local function attacks_of(agent, victim)
  local attacks = {}
  for _, action in ipairs(move_set.of(agent.robot)) do
    attacks[#attacks + 1] = action.hit and frame_data.attack(action, agent, victim)
  end
  return attacks
end

---An answer punishes a miss if, begun as the recovery begins, it lands before that is over. Quickest first.
---@param attacks spar.ui.Attack[]
---@param answers spar.ui.Attack[]
local function add_punishers(attacks, answers)
  answers = { table.unpack(answers) }
  table.sort(answers, function(a, b)
    return a.startup < b.startup
  end)
  for _, attack in ipairs(attacks) do
    attack.punished_by = {}
    for _, answer in ipairs(answers) do
      attack.punished_by[#attack.punished_by + 1] = answer.startup < attack.recovery and answer.name or nil
    end
  end
end

---Against its target, or else the nearest enemy, or else one like itself.
---@param agent spar.Agent
---@return spar.ui.FrameTable[]
function frame_data.tables(agent)
  local other = agent.target and agent.target.alive and agent.target or agent:nearest_enemy() or agent
  local own, theirs = attacks_of(agent, other), attacks_of(other, agent)
  add_punishers(own, theirs)
  add_punishers(theirs, own)
  return {
    { robot = agent.robot.name, against = other.robot.name, attacks = own },
    (other.robot ~= agent.robot or other.modifiers ~= agent.modifiers)
        and { robot = other.robot.name, against = agent.robot.name, attacks = theirs }
      or nil,
  }
end

return frame_data
