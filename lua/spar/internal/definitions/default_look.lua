-- The parts that suit a robot's body and attacks, for whatever its `look` leaves out.
local move_set = require "spar.internal.definitions.move_set"

local HUGE = 200 -- kilograms
local HEAVY = 110
local LIGHT = 60
local SMALL = 0.32 -- metres of radius
local BULLET_SPEED = 20 -- metres a second
local ARM = 0.95 -- metres beyond its body that a fighter reaches with nothing in its hand
local POLE = 1.7 -- and from where a narrow blow takes a spear
local NARROW = 40 -- degrees

---@param attack spar.Action
---@param body spar.Body
---@return string
local function weapon_for(attack, body)
  local hit = attack.hit --[[@as spar.Hit]]
  local shot, beyond = hit.projectile, hit.reach - body.radius
  if shot then
    return (shot.speed >= BULLET_SPEED or shot.count > 1 or hit.every) and "rifle" or "bow"
  elseif hit.at or hit.affects == "allies" then
    return "staff"
  elseif attack.limb or beyond <= ARM then
    return body.radius <= SMALL and "claws" or "fist"
  elseif (hit.width or hit.arc <= NARROW) and beyond >= POLE then
    return "spear"
  end
  return body.mass >= HUGE and "club" or body.mass >= HEAVY and "axe" or "sword"
end

---Its first attack gives its weapon, unless that one needs none and a later one does.
---@param robot spar.Robot
---@return string weapon
---@return boolean has_shield
local function arms_of(robot)
  local weapon, has_shield = "fist", false
  for _, action in ipairs(move_set.of(robot)) do
    weapon = weapon == "fist" and action.hit and not action.hit.target_only and weapon_for(action, robot.body) or weapon
    has_shield = has_shield or action.guard ~= nil and action.guard.parry < action.climax
  end
  return weapon, has_shield and weapon ~= "bow" and weapon ~= "rifle"
end

local DRESS_BY_WEAPON = {
  bow = { body = { "slim", "quiver" }, head = "hood" },
  rifle = { body = { "plain", "pack" }, head = "cap" },
  staff = { body = "robe", head = "pointed_hat" },
  claws = { body = "beast", head = "snout", right = "none", left = "none", feet = "none", arms = 0 },
}

---@param body spar.Body
---@return spar.Look
local function dress_by_weight(body)
  if body.mass >= HUGE then
    return { body = "hulk", head = "horns", arms = 0.4 }
  elseif body.mass >= HEAVY then
    return { body = "armour", head = "helmet" }
  end
  return { body = body.mass <= LIGHT and "slim" or "plain", head = "hair" }
end

---@param robot spar.Robot
---@return spar.Look
return function(robot)
  local weapon, has_shield = arms_of(robot)
  ---@type table<string, any>
  local look = { right = weapon, left = has_shield and "shield" or "fist", feet = "boots", arms = 0.28 }
  for field, part in pairs(DRESS_BY_WEAPON[weapon] or dress_by_weight(robot.body)) do
    look[field] = part
  end
  if robot.body.speed == 0 then
    look.body, look.head, look.left, look.feet, look.arms = "machine", "helmet", "none", "none", 0
  end
  return look
end
