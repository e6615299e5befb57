---@meta _
-- Meters, hazards, doors, noises, perception and places.

---@class (exact) spar.MeterSpec
---@field max? number 100
---@field regen? number 0 a second
---@field delay? number 0 seconds after it last fell
---@field color? string|number[]|false
---@field on_empty? fun(agent: spar.Agent, source: spar.Agent?)|false

---@class spar.Meter
---@field max number
---@field regen number
---@field delay number
---@field color? string|number[]
---@field on_empty? fun(agent: spar.Agent, source: spar.Agent?)

---@class (exact) spar.PerceptionSpec
---@field rise? number 0.8 seconds of close sight until it is fully alert
---@field fall? number 4 seconds to calm down
---@field memory? number 10 seconds for which it remembers a place
---@field call? number 10 metres that its shout carries

---@class spar.Perception
---@field rise number
---@field fall number
---@field memory number
---@field call number

---@alias spar.PlaceHook fun(agent: spar.Agent, place: spar.Point, target: spar.Point|spar.Agent): any

---@class (exact) spar.PlaceConsiderationSpec: spar.ConsiderationSpec
---@field input "distance"|"target_distance"|spar.PlaceHook

---@class (exact) spar.PlaceQuerySpec
---@field around? "self"|"target" "self"
---@field ring? { radius: number, points: integer? }|false 12 points
---@field grid? { radius: number, spacing: number? }|false a metre apart
---@field markers? string|false
---@field sight? "seen"|"hidden"|false from the target
---@field filter? spar.PlaceHook|false
---@field apart? number 1 metre from places that others have claimed
---@field walk? number|false the longest way there, in metres
---@field considerations? spar.PlaceConsiderationSpec[]|false
---@field bonus? number 0.25: the share by which its present place scores more
---@field among? integer 1: it draws among this many of the best

---@class spar.PlaceQuery
---@field around "self"|"target"
---@field ring { radius: number, points: integer } nil if it has none
---@field grid { radius: number, spacing: number } likewise
---@field markers? string
---@field sight? "seen"|"hidden"
---@field filter? spar.PlaceHook
---@field apart number
---@field walk? number
---@field considerations spar.Consideration[]
---@field bonus number
---@field among integer

---@class spar.Noise: spar.Point
---@field source? spar.Agent
---@field time number

---@class spar.HazardFacts: spar.Point
---@field id integer
---@field action spar.Action
---@field facing number
---@field source? spar.Agent
---@field age number seconds
---@field phase "startup"|"climax"

---@class spar.Hazard
---@field remove fun(self: spar.Hazard): boolean whether it was still there

---@class spar.World
local World = {}

---Runs the action's start-up and climax at a place, with no body.
---@param action spar.Action
---@param options? { x: number?, y: number?, facing: number?, source: spar.Agent?, age: number? }
---@return spar.Hazard
function World:hazard(action, options) end

---@return spar.HazardFacts[]
function World:hazards() end

---@param zone string|spar.Zone|spar.Marker
---@param solid boolean
function World:set_solid(zone, solid) end

---@param x number
---@param y number
---@param options? { radius: number?, source: spar.Agent? }
---@return spar.Agent[] those who heard it
function World:noise(x, y, options) end

---Whether no wall lies between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function World:has_line(x1, y1, x2, y2) end

---@class spar.Witnessed: spar.Point where the victim stood
---@field time number
---@field is_own boolean whether the victim was the agent itself
---@field bearing? number from there to where the blow came from, if that showed

---@class spar.Agent
---@field witnessed? spar.Witnessed the last blow that it felt, or saw fall on an ally
---@field heard? spar.Noise the last noise that reached it
---@field escaping boolean whether it is on its way out of a hazard
---@field progress? "walking"|"waiting"|"arrived"|"no_way" how its latest `move_to` or `approach` stands
local Agent = {}

---@param name string
---@return number
function Agent:meter(name) end

---@param name string
---@param value number
---@return boolean, spar.Refusal?
function Agent:set_meter(name, value) end

---@param seconds number
---@return boolean, spar.Refusal?
function Agent:stagger(seconds) end

---Breaks off the action that it is starting up, after that long.
---@param seconds number
---@return boolean, spar.Refusal?
function Agent:feint(seconds) end

---Whether it would be clear there of every hazard that it knows of.
---@param x number
---@param y number
---@return boolean
function Agent:is_safe_at(x, y) end

---As `world:is_clear`, and with no hazard that it knows of on the way.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius? number
---@return boolean
function Agent:is_clear(x1, y1, x2, y2, radius) end

---Whether neither a wall, the void nor a hazard that its brain avoids lies between the two centres.
---@param other spar.Agent
---@return boolean
function Agent:has_clear_way_to(other) end

---@class spar.Wait: spar.Point where it would first have to wait for a hazard to end
---@field seconds number of waiting, on the whole way

---As `world:path`, but the quickest way past the hazards that it knows of.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius? number its own by default
---@return spar.Point[]?
---@return spar.Wait?
function Agent:path(x1, y1, x2, y2, radius) end

---The direction to walk in place of this one, so as to keep out of hazards.
---@param x number
---@param y number
---@return number x
---@return number y
function Agent:detour(x, y) end
