-- A dojo, in which ways of fighting spread by being seen. Two masters spar with pupils. A style shows only while its
-- special move is being thrown, and whoever has seen enough of it joins that school. Two tricks spread on their own,
-- each as a branch that pupils graft into their tree, and one who has both chains them. Press B for that tree.
local spar = require "spar"
local moves = require "actions.moves"
local poses = require "actions.poses"
local strikes = require "actions.strikes"
local tree = require "spar.tree"

local any_style = spar.pathogen { name = "style", range = 5, fraction = 0.15, memory = 1 }
local crane_style = spar.pathogen { base = any_style, name = "crane style", color = "#1fb68b" }
local tiger_style = spar.pathogen { base = any_style, name = "tiger style", color = "#e8662c" }

-- One who has joined a school learns no other style, and shows its own only by striking.
local SETTLED = { virulence = 0, susceptibility = 0 }

-- No player has to answer it, and brisk sparring keeps the pupils in sight of each other's tricks.
local jab = spar.action { base = strikes.jab, name = "pupil's jab", startup = 0.22 }
local untaught = require "robots.fighter"
-- The jab is a pupil's only attack.
local basics = { jab }
for _, action in ipairs(untaught.actions.combat) do
  if not action.hit then
    table.insert(basics, action)
  end
end

---A pathogen whose payload is a branch. It too shows only while its move is being made.
---@param spec spar.ActionSpec
---@param leaf fun(action: spar.Action): spar.Node
---@return { pathogen: spar.Pathogen, branch: spar.Node }
local function trick(spec, leaf)
  function spec.on_start(agent)
    agent.traits[spec.name].virulence = 1
  end
  function spec.on_end(agent)
    agent.traits[spec.name].virulence = nil
  end
  local pathogen = spar.pathogen { name = spec.name, color = "#8593ab", range = 8, fraction = 0.3, delay = 5 }
  return { pathogen = pathogen, branch = tree.cooldown(4, leaf(spar.action(spec))) }
end

local hop = trick({ name = "hop", climax = 0.3, move = { direction = "left", speed = 4 } }, tree.act)
local shove = trick({
  base = jab,
  name = "shove",
  hit = { damage = 2, destabilization = 9, stun = 0.4, knockback = 0.6 },
}, tree.attack)

---@type spar.Condition
local function knows_both(agent)
  return agent:is_infected(hop.pathogen) and agent:is_infected(shove.pathogen)
end

---@type spar.Condition
local function knows_one(agent)
  return agent:is_infected(hop.pathogen) ~= agent:is_infected(shove.pathogen)
end

local show_off = tree.task {
  name = "showing off",
  think = function(agent, world)
    world:draw_label(agent, "hop and shove!", { seconds = 1.5 })
    world:count "chains"
    return "success"
  end,
}

local learning = tree.brain {
  name = "learning",
  root = tree.selector {
    tree.guard(
      knows_both,
      tree.sequence { name = "chain", tree.graft(hop.pathogen), tree.graft(shove.pathogen), show_off }
    ),
    tree.guard(knows_one, tree.selector { tree.graft(hop.pathogen), tree.graft(shove.pathogen) }),
    tree.run(require "spar.brains.weighted"),
  },
}

local HIDDEN = { virulence = 0 }
local pupil = spar.robot {
  base = untaught,
  name = "pupil",
  brain = learning,
  actions = { combat = basics },
  traits = { hop = HIDDEN, shove = HIDDEN },
}

---@param name string
---@param style spar.Pathogen
---@param limb spar.Limb
---@return { style: spar.Pathogen, robot: spar.Robot }
local function school(name, style, limb)
  local special = spar.action {
    base = strikes.jab,
    name = name .. " strike",
    startup = 0.45,
    recovery = 0.5,
    cooldown = 1.5,
    weight = 6,
    hit = { damage = 16, arc = 100 },
    limb = limb,
    on_start = function(agent)
      agent.traits[style.name].virulence = 1
    end,
    on_end = function(agent)
      agent.traits[style.name].virulence = nil
    end,
  }
  local robot = spar.robot {
    base = pupil,
    name = name,
    color = style.color,
    traits = { ["crane style"] = SETTLED, ["tiger style"] = SETTLED },
    actions = { combat = { special, jab, moves.step_in, moves.circle_left } },
  }
  return { style = style, robot = robot }
end

local crane = school("crane", crane_style, { name = "right_foot", keys = poses.roundhouse })
local tiger = school("tiger", tiger_style, { name = "left_fist", keys = poses.hook })

local MAT_SPACING = 3.6 -- metres

return spar.scenario {
  name = "mimic",
  params = { across = 6, down = 3 },

  script = function(world)
    world:on("infection", function(event)
      local joined, other = crane, tiger
      if event.pathogen == tiger.style.name then
        joined, other = tiger, crane
      elseif event.pathogen ~= crane.style.name then
        return world:count(event.pathogen)
      end
      if event.agent:is_infected(joined.style) then
        event.agent:become(joined.robot)
        event.agent:expose(joined.style, 1)
        event.agent:expose(other.style, -1)
        world:count(joined.robot.name)
      end
    end)
    -- It is only practice.
    world:on("hit", function(event)
      event.target:heal(event.damage)
    end)

    local mats = world.params.across * world.params.down
    for mat = 0, mats - 1 do
      local x, y = mat % world.params.across * MAT_SPACING * 1.3, math.floor(mat / world.params.across) * MAT_SPACING
      local master = mat == 0 and crane or mat == mats - 1 and tiger
      local fighter = world:spawn(master and master.robot or pupil, { x = x, y = y, team = "white" })
      local partner = world:spawn(pupil, { x = x + 1.4, y = y, team = "grey" })
      local own = mat < 2 and hop or mat >= mats - 2 and shove
      if master then
        fighter:expose(master.style, 1)
      end
      if own then
        partner:expose(own.pathogen, 1)
        partner:set_payload(own.pathogen, own.branch)
      end
    end
    world:wait(math.huge)
  end,
}
