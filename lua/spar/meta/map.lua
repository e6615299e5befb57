---@meta _
-- What the world knows of its map.

---@class spar.Marker: spar.Point
---@field name string
---@field id? integer|string its id in Tiled, or its iid in LDtk
---@field properties table<string, any> its custom properties in Tiled, or its fields in LDtk

---@class spar.Zone
---@field name string
---@field properties table<string, any> those of its first area
---@field contains fun(self: spar.Zone, x: number, y: number): boolean
---@field random_point fun(self: spar.Zone): spar.Point

---@class spar.World
local World = {}

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius? number 0.4
---@return spar.Point[]?
function World:path(x1, y1, x2, y2, radius) end

---@param name? string every marker if left out
---@return spar.Marker[]
function World:markers(name) end

---@param reference integer|string|table|false|nil an id, or a property that refers to an object
---@return spar.Marker?
function World:marker(reference) end

---@param name string|spar.Marker a marker gives its own area alone
---@return spar.Zone
function World:zone(name) end
