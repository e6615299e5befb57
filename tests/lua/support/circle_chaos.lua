-- Two circles under random deaths, stuns, removals and changes of target. Whoever runs it also keeps rewriting
-- `tuning.lua`, which returns the circles' rules and the heavy ones' weights.
local spar = require "spar"
local circle = require "spar.circle"
local thug = require "robots.thug"
local tuning = require "tuning"

local CHAOS, CALM = 8, 60
-- A blow that was under way at a reload runs on, and a brain relabels itself when it next thinks.
local GRACE = 1.2

local smash = spar.action { base = thug.actions.combat[1], name = "smash", attack_weight = tuning.attack_weight }
local stun =
  spar.action { name = "stun", hit = { reach = 50, arc = 360, destabilization = 1, stun = 0.4, target_only = true } }

local function assigned(agent)
  return agent.memory.victim
end

local light = spar.robot { base = thug, name = "light", choose_target = assigned }
local heavy =
  spar.robot { base = light, name = "heavy", grid_weight = tuning.grid_weight, actions = { combat = { smash } } }
local post = spar.robot { name = "post", body = { health = 1e9, mass = 1e9 }, circle = tuning.circle, data = tuning }

local function check_books(world, target)
  local report, grid = circle.report(target), 0
  for _, holder in ipairs(report.holders) do
    assert(holder.alive and holder.target == target, "a slot is held by one who has gone")
    grid = grid + holder.robot.grid_weight
  end
  local attack = 0
  for _, attacker in ipairs(report.attackers) do
    assert(attacker.phase ~= "stunned", "a stunned one has leave")
    attack = attack + attacker.robot.actions.combat[1].attack_weight
  end
  assert(grid == report.grid_used and attack == report.attack_used, "the reservations do not add up")
  assert(grid <= post.circle.grid_capacity and attack <= post.circle.attack_capacity, "over capacity")

  -- The same from outside, by what the agents are seen to do.
  grid, attack = 0, 0
  for _, agent in ipairs(world:agents { team = "red" }) do
    if agent.target == target and world.time - agent.memory.turned_at > GRACE then
      grid = grid + (agent.state == "pursuing" and 0 or agent.robot.grid_weight)
      attack = attack + (agent.action and agent.action.attack_weight or 0)
    end
  end
  local is_settled = world.time - world.memory.reloaded_at > GRACE
  assert(not is_settled or (grid <= post.circle.grid_capacity and attack <= post.circle.attack_capacity), "seen over")
end

local function recruit(world, targets, robot)
  local agent = world:spawn(robot, { x = math.random() * 12, y = math.random() * 12 - 6, team = "red" })
  agent.memory.victim, agent.memory.turned_at = targets[math.random(2)], -GRACE
end

local function upset(world, targets)
  local agents, roll = world:agents { team = "red" }, math.random(4)
  local agent = agents[math.random(#agents)]
  if roll <= 2 then
    assert(roll == 1 and agent:kill() or agent:remove())
    recruit(world, targets, agent.robot)
  elseif roll == 3 then
    targets[1]:act(stun, agent)
  else
    agent.memory.victim, agent.memory.turned_at = targets[math.random(2)], world.time
    agent.target = math.random() < 0.5 and agent.memory.victim or agent.target
  end
end

local function all_have_struck(world, struck)
  for _, agent in ipairs(world:agents { team = "red" }) do
    if not struck[agent] then
      return false
    end
  end
  return true
end

return spar.scenario {
  name = "circle chaos",
  script = function(world)
    local targets = { world:spawn(post, { team = "blue" }), world:spawn(post, { x = 12, team = "blue" }) }
    local struck, version = {}, nil
    for index = 1, 8 do
      recruit(world, targets, index <= 2 and heavy or light)
    end
    world:on("hit", function(event)
      struck[event.agent] = world.time > CHAOS or nil
    end)
    while not all_have_struck(world, struck) do
      assert(world.time < CHAOS + CALM, "a waiter never got a turn")
      if version ~= post.data.version then
        version, world.memory.reloaded_at = post.data.version, world.time
      end
      if world.time < CHAOS and math.random() < 0.15 then
        upset(world, targets)
      end
      check_books(world, targets[1])
      check_books(world, targets[2])
      world:step(3)
    end
    world:finish()
  end,
}
