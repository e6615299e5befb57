---@meta spar.helpers.native
-- What spar's own brains ask of the core at every thought, each in one call.

---@class spar.Native
local native = {}

---As `spar.derived`, but a sweep fills it once for all of its runs. It must read no `data`, and must not fail.
---@param kind "action"|"robot"
---@param derive fun(definition: any): any
---@return table
function native.facts(kind, derive) end

---@param agent spar.Agent
---@param other spar.Agent
---@return spar.Robot robot
---@return spar.Robot other_robot
---@return number distance from centre to centre
---@return number radius
---@return number other_radius
function native.measure(agent, other) end

---Whether its body could go to the other in a straight line, past no wall, void or hazard that it knows of.
---@param agent spar.Agent
---@param other spar.Agent
---@return boolean
function native.can_walk_to(agent, other) end

---@param agent spar.Agent
---@param other spar.Agent
---@return spar.Agent|boolean whom a ray from one to the other meets first; true for a wall, and false for nothing
function native.first_between(agent, other) end

---The way that those round it push it. One who touches it pushes with 1, and that falls evenly to nothing.
---@param agent spar.Agent
---@param partner spar.Agent who draws it too
---@param gap number metres to which the partner draws it, and beyond which other teams do not push
---@param grip number how hard each metre off that gap draws it
---@param team_room number metres beyond which its own team does not push
---@return number x
---@return number y
function native.spacing(agent, partner, gap, grip, team_room) end

---@param value any
---@return boolean whether it is a number, and neither NaN nor infinitely large
function native.is_weight(value) end

return native
