-- A dojo, in which fighting styles spread by being seen. Two masters spar with pupils. A style shows only while its
-- special move is being thrown, and whoever has seen enough of it joins that school. Press 7 for each school's curve.
local spar = require "spar"
local moves = require "actions.moves"
local poses = require "actions.poses"
local strikes = require "actions.strikes"

local any_style = spar.pathogen { name = "style", range = 5, fraction = 0.15, memory = 1 }

-- One who has joined a school learns no other style, and shows its own only by striking.
local SETTLED = { virulence = 0, susceptibility = 0 }

---@param name string
---@param color string
---@param limb spar.Limb
---@return { style: spar.Pathogen, robot: spar.Robot }
local function school(name, color, limb)
  local style = spar.pathogen { base = any_style, name = name .. " style", color = color }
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
    base = require "robots.fighter",
    name = name,
    color = color,
    traits = { ["crane style"] = SETTLED, ["tiger style"] = SETTLED },
    actions = { combat = { special, strikes.jab, moves.step_in, moves.circle_left } },
  }
  return { style = style, robot = robot }
end

local crane = school("crane", "#1fb68b", { name = "right_foot", keys = poses.roundhouse })
local tiger = school("tiger", "#e8662c", { name = "left_fist", keys = poses.hook })
local pupil = spar.robot { base = require "robots.fighter", name = "pupil" }

local MAT = 3.6

return spar.scenario {
  name = "mimic",
  params = { across = 6, down = 3 },

  script = function(world)
    world:on("infection", function(event)
      local joined, other = crane, tiger
      if event.pathogen == tiger.style.name then
        joined, other = tiger, crane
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
      local x, y = mat % world.params.across * MAT * 1.3, math.floor(mat / world.params.across) * MAT
      local master = mat == 0 and crane or mat == mats - 1 and tiger
      local fighter = world:spawn(master and master.robot or pupil, { x = x, y = y, team = "white" })
      world:spawn(pupil, { x = x + 1.4, y = y, team = "grey" })
      if master then
        fighter:expose(master.style, 1)
      end
    end
    world:wait(math.huge)
  end,
}
