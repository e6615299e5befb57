-- The others in a situation. They are made to the measure of the robot that is tried, so that neither side wins at
-- once in any game's numbers. They use no shipped action or brain, since a project may have replaced those.
local spar = require "spar"

local BLOWS_TO_FALL = 4 -- of the robot's, that most of them can take
local BLOWS_TO_KILL = 14 -- of the striker's, that the robot can take
local NAME_BYTES = 40 -- of the robot's name, that fit into theirs
local STROLL_METRES = 4 -- how far the stroller goes at a time

---@class spar.Cast
---@field robots table<string, spar.Robot>
---@field is_stock table<spar.Robot, true>
---@field fire fun(seconds: number): spar.Action
---@field player string who plays a hero

---It goes for the nearest enemy, with any of its actions that it can start.
---@type spar.Think
local function fight(agent)
  local enemy, actions = agent:nearest_enemy(), agent.robot.actions.combat
  agent.target = enemy
  if not enemy then
    agent:stop()
  elseif agent:has_line_to(enemy) and agent:can_hit({ actions[1] }, enemy) then
    agent:stop()
    agent:act(actions[math.random(#actions)], enemy)
  else
    agent:approach(enemy)
  end
end

---@type spar.Think
local function stroll(agent)
  local angle = 2 * math.pi * math.random()
  agent:move_to(agent.x + STROLL_METRES * math.cos(angle), agent.y + STROLL_METRES * math.sin(angle))
end

local fighting = spar.brain { name = "stock fighting", interval = 0.25, think = fight }
local strolling = spar.brain { name = "stock strolling", interval = 4, think = stroll }

---@param actions spar.Action[]
---@return number the middle one's
local function usual_damage(actions)
  local amounts = {}
  for _, action in ipairs(actions) do
    amounts[#amounts + 1] = action.hit and action.hit.damage > 0 and action.hit.damage or nil
  end
  table.sort(amounts)
  return amounts[math.ceil(#amounts / 2)] or 10
end

---@param robot spar.Robot
---@param actions spar.Action[] all that it has
---@return spar.Cast
return function(robot, actions)
  local body, cast = robot.body, { robots = {}, is_stock = {}, player = "masher" }
  local health, damage = BLOWS_TO_FALL * usual_damage(actions), body.health / BLOWS_TO_KILL
  local speed = math.min(body.speed > 0 and body.speed or 3, 6)

  local function named(name)
    return ("%s for %s"):format(
      name,
      robot.name:sub(1, #robot.name > NAME_BYTES and utf8.offset(robot.name, 0, NAME_BYTES) - 1 or -1)
    )
  end
  local function attack(name, startup, hit)
    return spar.action { name = named(name), startup = startup, climax = 0.1, recovery = 1, hit = hit }
  end
  local function add(who, fields)
    fields.name = named(who)
    cast.robots[who] = spar.robot(fields)
    cast.is_stock[cast.robots[who]] = true
  end
  local function add_fighter(who, combat, circle)
    local build = { health = health, speed = speed }
    add(who, { body = build, brain = fighting, actions = { combat = combat }, circle = circle })
  end

  local swipe = attack("swipe", 0.4, { damage = damage, destabilization = 2, reach = 1.4 })
  local smash =
    attack("smash", 0.8, { damage = 3 * damage, destabilization = 1000, stun = 0.6, knockback = 2, reach = 1.8 })
  local shot = attack("shot", 0.6, { damage = damage, destabilization = 1, reach = 9, projectile = { speed = 14 } })
  local guard = spar.action { name = named "guard", climax = 1, guard = { parry = 0.3 } }

  add("post", { body = { health = health, mass = 1e4, resilience = 1000 } })
  add("sandbag", { body = { health = 100 * health } })
  add("idler", { body = { health = health, mass = body.mass } })
  add("stroller", { body = { health = health, speed = 0.3 * speed }, brain = strolling })
  add_fighter("striker", { swipe })
  add_fighter("crusher", { smash })
  add_fighter("shooter", { shot })
  add_fighter("blocker", { swipe, guard })
  add_fighter("champion", { swipe }, { grid_capacity = 12, attack_capacity = 10 })

  function cast.fire(seconds)
    local hit = { damage = damage / 2, every = 0.5, reach = 1.2, arc = 360, unblockable = true }
    return spar.action {
      name = named(("fire of %d s"):format(math.ceil(seconds))),
      startup = 0.5,
      climax = math.ceil(seconds),
      hit = hit,
    }
  end
  return cast
end
