-- A player like a person. It knows only what the screen shows, and knows it late. It does not know the hero's moves
-- either, until it has tried each button, so it can play a hero of your own. `novice`, `average` and `expert` are this
-- player with different numbers. They are models: nobody has measured them on people who play spar.
local buttons = require "players.buttons"
local hands = require "players.hands"
local wary = require "spar.wary"

---All times are in seconds.
---@class spar.Skill
---@field reaction number from seeing something to pressing a button
---@field spread number the standard deviation of that
---@field choosing number what it takes longer when there are several answers to choose from
---@field unwatched number what it takes longer for an enemy that it is not facing
---@field timing number the standard deviation of a timed press, against an attack that is new to it
---@field aim number that of the stick, in degrees
---@field greed number how often a second it attacks an enemy who is not open
---@field pressure number how often a second it throws a blow that staggers, or is over, before an answer can come

---@class spar.Telegraph an attack that has begun on the screen
---@field action spar.Action
---@field enemy spar.Agent
---@field from spar.Point
---@field is_known boolean whether it has seen this attack before
---@field seen_at number when the player can first act on it
---@field lands_at number when it believes that the blow will fall

---@class spar.Glimpse: spar.Point its target, as it was on one tick
---@field at number
---@field vx number
---@field vy number
---@field open_until number
---@field is_shielded boolean
---@field shots spar.Shot[]

---@class spar.PlayerMind what it has learnt and seen so far
---@field buttons string[]
---@field moves table<string, spar.Action|"jump"|false> what each button has turned out to do
---@field trying? { button: string, since: number, began: spar.Action? }
---@field telegraphs spar.Telegraph[]
---@field showing table<spar.Agent, number> how much of its start-up each enemy had left
---@field sightings table<spar.Action, integer>
---@field glimpses spar.Glimpse[] of its target, oldest first
---@field next_press number
---@field asked_at integer the tick on which the hero last asked it
---@field unasked number the seconds before that for which the hero was too busy to ask
---@field jump_again? { button: string, at: number }
---@field holding? { button: string, ends: number } a guard that lasts only while it is held

local PRACTISED_ERROR = 0.5 -- the share of its error of timing that is left after much practice
local THREAT_MARGIN = 2.4 -- it minds attacks that come within this many metres of reaching it
local JUMP_CLEARS = 0.5 -- metres
local DOUBLE_JUMP_CLEARS = 1.2 -- metres
local PRESS_GAP = 0.15 -- seconds between two presses, at the least
local GUARD_MARGIN = 0.2 -- seconds for which it keeps a guard up after a blow should be over
local SAFE_EXPOSURE = 0.3 -- seconds for which a safe blow may leave it open
local CREEPING_SPEED = 3 -- metres a second, below which a shot is a thing to walk round
local LOOK_AHEAD = 2.5 -- metres within which it minds such a shot
local BERTH = 0.25 -- metres of room that it leaves the shot

---@param deviation number
---@return number
local function scatter(deviation)
  return deviation * math.sqrt(-2 * math.log(1 - math.random())) * math.cos(2 * math.pi * math.random())
end

---@param from spar.Point|spar.Agent
---@param to spar.Point|spar.Agent
---@return number
local function distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

---@param enemy spar.Agent
---@return number the destabilization that it shrugs off when it is doing nothing
local function poise_of(enemy)
  return enemy.robot.body.resilience + enemy.modifiers.resilience
end

---Tries each button once, as anyone does who picks up a controller.
---@param agent spar.Agent
---@param mind spar.PlayerMind
---@param now number
---@return spar.Input? nil once it knows them all
local function try_buttons(agent, mind, now)
  local trying = mind.trying
  if trying then
    local result = trying.began or agent.height > 0 and "jump"
    if result or now - trying.since > 0.3 then
      mind.trying = nil
      if result or agent.phase ~= "stunned" then
        mind.moves[trying.button] = result
      end
    end
    return {}
  end
  for _, button in ipairs(mind.buttons) do
    if mind.moves[button] == nil then
      mind.trying = agent.phase == "idle" and agent.height == 0 and { button = button, since = now } or nil
      return mind.trying and hands.press(button) or {}
    end
  end
end

---@param move spar.Action
---@return boolean
local function is_evasive(move)
  local climax = move.phases and move.phases.climax
  return (climax and climax.invulnerable or move.guard) and not move.hit or false
end

---The button that answers an attack, and how long before the blow to press it.
---@param mind spar.PlayerMind
---@param attack spar.Action
---@return string?, number
local function answer_to(mind, attack)
  local best, lead = nil, 0
  for button, move in pairs(mind.moves) do
    if move == "jump" and (attack.hit.height or math.huge) <= DOUBLE_JUMP_CLEARS then
      return button, attack.hit.height > JUMP_CLEARS and 0.45 or 0.13
    elseif type(move) == "table" and is_evasive(move) and not (move.guard and attack.hit.unblockable) then
      best, lead = button, move.startup + math.max(move.climax - attack.climax, 0) / 2
    end
  end
  return best, lead
end

---Whether the attacks that it has seen so far call for more than one answer.
---@param mind spar.PlayerMind
---@return boolean
local function has_choice(mind)
  local first
  for attack in pairs(mind.sightings) do
    local answer = answer_to(mind, attack) or "none"
    first = first or answer
    if answer ~= first then
      return true
    end
  end
  return false
end

---That is now, unless the hero has been too busy to ask its player, who went on watching.
---@param world spar.World
---@param mind spar.PlayerMind
---@param enemy spar.Agent
---@return number the time at which the player saw the enemy's start-up or recovery begin
local function first_seen(world, mind, enemy)
  local action = enemy.action
  if mind.unasked == 0 or not action then
    return world.time
  end
  local length = action.recovery + (enemy.phase == "startup" and action.startup + action.climax or 0)
  return world.time - math.max(math.min(mind.unasked, length * enemy.modifiers.duration - enemy.time_left), 0)
end

---@param agent spar.Agent
---@param mind spar.PlayerMind
---@param skill spar.Skill
---@param enemy spar.Agent who has just begun an attack
local function notice(agent, mind, skill, enemy)
  local action = enemy.action --[[@as spar.Action]]
  local began = first_seen(agent.world, mind, enemy)
  local facing, shot, sightings = math.rad(agent.facing), action.hit.projectile, mind.sightings[action] or 0
  local is_ahead = (enemy.x - agent.x) * math.cos(facing) + (enemy.y - agent.y) * math.sin(facing) > 0
  local delay = skill.reaction + (has_choice(mind) and skill.choosing or 0) + (is_ahead and 0 or skill.unwatched)
  local flight = shot and math.max(agent:distance_to(enemy) - agent.radius - enemy.radius, 0) / shot.speed or 0
  local slip = scatter(skill.timing * (PRACTISED_ERROR + (1 - PRACTISED_ERROR) / (1 + sightings)))
  mind.sightings[action] = sightings + 1
  table.insert(mind.telegraphs, {
    action = action,
    enemy = enemy,
    from = { x = enemy.x, y = enemy.y },
    is_known = sightings > 0,
    seen_at = began + math.max(delay + scatter(skill.spread), 0.1),
    -- It goes by the usual start-up, so a held one fools it.
    lands_at = began + action.startup * enemy.modifiers.duration + flight + slip,
  })
end

---@param agent spar.Agent
---@param world spar.World
---@param mind spar.PlayerMind
---@param skill spar.Skill
local function watch(agent, world, mind, skill)
  for _, enemy in ipairs(world:near(agent.x, agent.y, 20, { enemies_of = agent })) do
    local hit = enemy.phase == "startup" and enemy.action.hit
    local is_creeping = hit and hit.projectile and hit.projectile.speed < CREEPING_SPEED
    local is_new = hit and not is_creeping and enemy.time_left > (mind.showing[enemy] or 0)
    if hit and is_new and (hit.at or agent:distance_to(enemy) < hit.reach * enemy.modifiers.reach + THREAT_MARGIN) then
      notice(agent, mind, skill, enemy)
    end
    mind.showing[enemy] = hit and enemy.time_left or nil
  end
  local enemy = agent.target --[[@as spar.Agent]]
  local now, glimpses = world.time, mind.glimpses
  local is_open = enemy.phase == "recovery" or enemy.phase == "stunned"
  -- It allows for its own lateness by following a steady movement on.
  local x, y = enemy.x + enemy.vx * skill.reaction, enemy.y + enemy.vy * skill.reaction
  local guard, facing = enemy.action and enemy.action.guard, math.rad(enemy.facing)
  local is_faced = (agent.x - enemy.x) * math.cos(facing) + (agent.y - enemy.y) * math.sin(facing) > 0
  table.insert(glimpses, {
    at = first_seen(world, mind, enemy),
    x = x,
    y = y,
    vx = enemy.vx,
    vy = enemy.vy,
    open_until = (is_open or guard and (guard.strength or not is_faced)) and now + enemy.time_left or 0,
    is_shielded = guard ~= nil and guard.arc < 360 and is_faced,
    shots = world:projectiles(),
  })
  while glimpses[2] and glimpses[2].at <= now - skill.reaction do
    table.remove(glimpses, 1)
  end
end

---The button of a blow that would land first, and is heavy enough to stop the attack.
---@param agent spar.Agent
---@param mind spar.PlayerMind
---@param telegraph spar.Telegraph
---@param now number
---@return string?
local function interruption(agent, mind, telegraph, now)
  local startup = telegraph.action.phases and telegraph.action.phases.startup
  local poise = poise_of(telegraph.enemy) + (startup and startup.resilience or telegraph.action.resilience)
  local gap = distance(agent, telegraph.from) - telegraph.enemy.radius
  for button, move in pairs(agent.phase == "idle" and mind.moves or {}) do
    local hit = type(move) == "table" and move.hit
    ---@cast move spar.Action
    if hit and hit.destabilization > poise and gap < hit.reach and now + move.startup < telegraph.lands_at then
      return button
    end
  end
end

---Through a shot, past a blow, and away from one that it knows to have another behind it.
---@param telegraph spar.Telegraph
---@return number degrees
local function way_to_dodge(telegraph)
  return telegraph.action.hit.projectile and 0 or telegraph.is_known and telegraph.action.followed_by and 120 or 50
end

---@param agent spar.Agent
---@param mind spar.PlayerMind
---@param skill spar.Skill
---@param now number
---@return spar.Input? nil if it knows of nothing that is about to fall
local function defend(agent, mind, skill, now)
  local is_wary, again = false, mind.jump_again
  if again and now >= again.at then
    mind.jump_again = nil
    return hands.press(again.button)
  end
  for index = #mind.telegraphs, 1, -1 do
    local telegraph = mind.telegraphs[index]
    local button, lead = answer_to(mind, telegraph.action)
    local blow = now >= telegraph.seen_at and telegraph.is_known and interruption(agent, mind, telegraph, now)
    if blow then
      table.remove(mind.telegraphs, index)
      return hands.toward(agent, telegraph.from, scatter(skill.aim), blow)
    elseif now >= telegraph.seen_at and now >= telegraph.lands_at - lead then
      table.remove(mind.telegraphs, index)
      if mind.unasked > PRESS_GAP then
        return {} -- it pressed while the hero was not listening
      elseif button and mind.moves[button] == "jump" then
        mind.jump_again = telegraph.action.hit.height > JUMP_CLEARS and { button = button, at = now + 0.28 } or nil
        return hands.press(button)
      elseif button and now < telegraph.lands_at + 0.1 then
        local declared, ends = buttons.named(agent, button), telegraph.lands_at + telegraph.action.climax + GUARD_MARGIN
        mind.holding = declared and declared.while_held and { button = button, ends = ends } or nil
        if mind.holding then
          return hands.toward(agent, telegraph.from, scatter(skill.aim), button)
        end
        return hands.toward(agent, telegraph.from, way_to_dodge(telegraph) + scatter(skill.aim), button)
      end
    end
    is_wary = is_wary
      or now >= telegraph.seen_at and telegraph.lands_at - now < 0.6 and not telegraph.action.hit.projectile
  end
  return is_wary and {} or nil
end

---The hardest blow that there is time for. With no opening, it is now and then the quickest.
---@param mind spar.PlayerMind
---@param skill spar.Skill
---@param gap number
---@param opening number
---@param poise number the enemy's
---@return string?
local function choose_blow(mind, skill, gap, opening, poise)
  local best, most, is_greedy = nil, 0, math.random() < skill.greed / 60
  local is_pressing = math.random() < skill.pressure / 60
  for button, move in pairs(mind.moves) do
    local hit = type(move) == "table" and move.hit
    if hit and gap < hit.reach then
      ---@cast move spar.Action
      local exposure = move.startup + (hit.destabilization > poise and 0 or move.climax + move.recovery)
      local is_tempting = is_greedy or is_pressing and exposure < SAFE_EXPOSURE
      local worth = move.startup < opening and hit.damage or is_tempting and 0.01 / (move.startup + 0.1) or 0
      best, most = worth > most and button or best, math.max(worth, most)
    end
  end
  return best
end

---@param agent spar.Agent
---@param world spar.World
---@param mind spar.PlayerMind
---@param skill spar.Skill
---@return spar.Input
local function attack(agent, world, mind, skill)
  local seen, now = mind.glimpses[1], world.time
  local gap = distance(agent, seen) - agent.target.radius
  local poise = poise_of(agent.target)
  local button = now >= mind.next_press and choose_blow(mind, skill, gap, seen.open_until - now, poise)
  if seen.is_shielded and gap < 2 and math.random() > skill.greed / 60 then
    return hands.toward(agent, seen, gap > 1 and 45 or 75)
  elseif button and (agent.phase == "idle" or agent.phase == "recovery") then
    mind.next_press = now + PRESS_GAP
    return hands.toward(agent, seen, scatter(skill.aim), button)
  elseif not agent:has_line_to(agent.target) then
    return hands.close_in(agent, world) or {}
  end
  -- It makes for where a runner is going.
  local lead = gap > 1.5 and 0.8 * gap / agent.robot.body.speed or 0
  local ahead = { x = seen.x + seen.vx * lead, y = seen.y + seen.vy * lead }
  return gap > 1.1 and hands.toward(agent, world:raycast(seen.x, seen.y, ahead.x, ahead.y) or ahead) or {}
end

---Turns the stick just enough to pass the nearest slow shot in its way.
---@param agent spar.Agent
---@param shots spar.Shot[] as it last saw them
---@param input spar.Input
---@return spar.Input
local function step_round(agent, shots, input)
  local nearest, result = LOOK_AHEAD, input
  for _, shot in ipairs(input.x and not input.pressed and shots or {}) do
    local away, is_own = distance(agent, shot), shot.source and shot.source.team == agent.team
    if away < nearest and not is_own and shot.vx ^ 2 + shot.vy ^ 2 < CREEPING_SPEED ^ 2 then
      local dx, dy = shot.x - agent.x, shot.y - agent.y
      local off = math.atan(dx * input.y - dy * input.x, dx * input.x + dy * input.y)
      local clear = math.asin(math.min((agent.radius + shot.action.hit.projectile.radius + BERTH) / away, 1))
      if math.abs(off) < clear then
        local turn = math.deg(off < 0 and -clear or clear)
        local way = hands.toward(agent, shot, turn)
        local has_room =
          agent.world:is_clear(agent.x, agent.y, agent.x + way.x * away, agent.y + way.y * away, agent.radius)
        nearest, result = away, has_room and way or hands.toward(agent, shot, -turn)
      end
    end
  end
  return result
end

---@param agent spar.Agent
---@param world spar.World
---@return spar.PlayerMind
local function pick_up_the_controller(agent, world)
  local mind = {
    buttons = buttons.names(agent),
    moves = {},
    telegraphs = {},
    showing = {},
    sightings = {},
    glimpses = {},
    next_press = 0,
    asked_at = world.tick,
    unasked = 0,
  }
  -- Some heroes do not ask their player until the move is over.
  world:on("action", function(event)
    if mind.trying and event.agent == agent then
      mind.trying.began = agent.action
    end
  end)
  return mind
end

---@param skill spar.Skill
---@return fun(agent: spar.Agent, world: spar.World): spar.Input
return function(skill)
  return wary(function(agent, world)
    local mind = agent.memory.person or pick_up_the_controller(agent, world)
    agent.memory.person = mind
    mind.asked_at, mind.unasked = world.tick, math.max(world.tick - mind.asked_at - 1, 0) / 60
    if not agent.target then
      return try_buttons(agent, mind, world.time) or {}
    end
    watch(agent, world, mind, skill)
    local input = try_buttons(agent, mind, world.time)
      or defend(agent, mind, skill, world.time)
      or step_round(agent, mind.glimpses[1].shots, attack(agent, world, mind, skill))
    if mind.holding and world.time < mind.holding.ends then
      input.held = { [mind.holding.button] = true }
    end
    return input
  end)
end
