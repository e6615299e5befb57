---@meta spar.situations
-- The situations of `spar soak`, for tests. docs/reference/soak.md has the rules.

---@alias spar.situations.Fighter "striker"|"crusher"|"shooter"|"blocker"|"champion"
---@alias spar.situations.Who "robot"|"post"|"sandbag"|"idler"|"stroller"|spar.situations.Fighter
---@alias spar.situations.What "die"|"vanish"|"defect"|"hurt"|"stun"|"teleport"|"noise"|"fire"|"shut"|"open"|"truce"

---@class spar.situations.Agent
---@field who spar.situations.Who|spar.Robot
---@field team? string
---@field x number
---@field y number
---@field facing? number
---@field at? number the seconds after which it comes

---@class spar.situations.Mishap
---@field what spar.situations.What
---@field at number the seconds after which it falls
---@field during? "startup"|"climax"|"recovery"|"stunned" the robot's phase, which it then waits for
---@field whom? integer a place in `agents`
---@field team? string
---@field door? string a letter of the map
---@field share? number of the agent's health
---@field x? number
---@field y? number
---@field seconds? number

---@class spar.situations.Plan
---@field map? string[] the rows of a text map
---@field agents spar.situations.Agent[]
---@field mishaps? spar.situations.Mishap[]
---@field seconds? number
---@field setup? fun(agent: spar.Agent, world: spar.World) for each of the robot's agents

local situations = {}

---@param robot spar.Robot
---@param layout? "open"|"yard"|"divide"|"rooms" any, if left out
---@return spar.situations.Plan
function situations.random(robot, layout) end

---@param line string as a soak's command holds it
---@return spar.situations.Plan
function situations.read(line) end

---Fails at the first finding.
---@param world spar.World
---@param robot spar.Robot
---@param situation spar.situations.Plan
---@return spar.Agent[] in the situation's order
function situations.play(world, robot, situation) end

return situations
