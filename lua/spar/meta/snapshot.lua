---@meta spar.snapshot
-- Puts a fight back as it stood, for the tests that F9 writes. docs/reference/tests.md has the rules.

---@class spar.snapshot.Place
---@field id? integer which it gets unless that has been given out
---@field team? string
---@field x? number
---@field y? number
---@field facing? number
---@field gone? boolean it is dead or left out, and is only there for others to refer to
---@field health? number of one who is gone

local snapshot = {}

---The very value that a module of spar's has returned.
---@param name string
---@return any
function snapshot.require(name) end

---@param robot spar.Robot
---@param place spar.snapshot.Place
---@return spar.Agent
function snapshot.spawn(robot, place) end

---@param subject spar.Agent|spar.World
---@param description table
function snapshot.restore(subject, description) end

return snapshot
