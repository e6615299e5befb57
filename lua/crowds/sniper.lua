-- A shot into a crowd. Those who see it run screaming, which starts a panic even where people are few. A corpse goes on
-- frightening whoever comes upon it.
local pathogens = require "pathogens"

local BANG = 1.1 -- the virulence of the shot itself
local SCREAM = 1.75 -- that of those who see it

local fear = pathogens.fear
local sniper = {}

---@param world spar.World
---@param at spar.Point
---@param seconds number for which a corpse lies there
function sniper.shoot(world, at, seconds)
  world:emitter(fear, { x = at.x, y = at.y, virulence = BANG, fraction = 1, seconds = 0.3 })
  for _, witness in ipairs(world:near(at.x, at.y, BANG * fear.range)) do
    if witness.traits.fear.virulence > 0 then
      witness.traits.fear.virulence = SCREAM
    end
  end
  local victim = world:near(at.x, at.y, 0.5)[1]
  if victim then
    victim:kill()
    world:emitter(fear, { x = victim.x, y = victim.y, fraction = 0.6, seconds = seconds })
    world:draw_label({ x = victim.x, y = victim.y + 1.5 }, "corpse", { color = fear.color, seconds = seconds })
  end
end

return sniper
