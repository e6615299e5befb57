---@meta _
-- Pathogens, and what agents and the world can do with them.

---@alias spar.DoseRule fun(amount: number, receiver: spar.Agent, source: spar.Agent?, distance: number): number

---@class (exact) spar.PathogenSpec
---@field name string
---@field base? spar.Pathogen
---@field threshold? number 0.5
---@field fraction? number 0.2 of the source's level, in each dose
---@field range? number 4 metres, times the source's virulence
---@field memory? number 2 seconds, for which a source gives no second dose
---@field delay? number 0: seconds from being infected to passing it on
---@field decay? number 0: level lost per second
---@field color? string|number[]|false
---@field dose? spar.DoseRule|false has the last word on each dose

---@class spar.Pathogen
---@field name string
---@field threshold number
---@field fraction number
---@field range number
---@field memory number
---@field delay number
---@field decay number
---@field color? string|number[]
---@field dose? spar.DoseRule

---@class (exact) spar.Traits
---@field virulence? number 1
---@field susceptibility? number 1

---@class (exact) spar.EmitterSpec
---@field x? number
---@field y? number
---@field level? number 1
---@field virulence? number 1
---@field fraction? number the pathogen's
---@field seconds? number for ever
---@field payload? any the direction away from it

---@class spar.Emitter
---@field remove fun(self: spar.Emitter): boolean

---@class spar.World
local World = {}

---@param pathogen spar.Pathogen
---@param options? spar.EmitterSpec
---@return spar.Emitter
function World:emitter(pathogen, options) end

---@class spar.Agent
---@field traits table<string, spar.Traits> by the pathogen's name; a field that is written overrides the robot's
local Agent = {}

---@param pathogen spar.Pathogen
---@return number
function Agent:level(pathogen) end

---From the threshold up, and then until it falls below half of that.
---@param pathogen spar.Pathogen
---@return boolean
function Agent:is_infected(pathogen) end

---@param pathogen spar.Pathogen
---@param amount number added to the level; it may be negative
---@return boolean, spar.Refusal?
function Agent:expose(pathogen, amount) end

---@param pathogen spar.Pathogen
---@return any
function Agent:payload(pathogen) end

---@param pathogen spar.Pathogen
---@param value any
---@return boolean, spar.Refusal?
function Agent:set_payload(pathogen, value) end
