-- What hurts whom in a sweep, for its text and its page.
local figures = require "spar.internal.reports.figures"

local damage = {}

---@param toll spar.report.Toll
---@return string
function damage.robot(toll)
  return toll.robot or "no robot"
end

---@param toll spar.report.Toll
---@return string
function damage.attack(toll)
  return toll.action or "a script or a fall"
end

---@param result spar.report.Sweep
---@param team string?
---@param players table<string, true>
---@return boolean
local function has_only(result, team, players)
  for _, entry in ipairs(result.basis.robots) do
    if entry.team == team and not players[entry.robot] then
      return false
    end
  end
  return next(players) ~= nil
end

---The players come first. A team that is nothing but a player would only repeat that.
---@param result spar.report.Sweep
---@return { title: string, robots: spar.report.Toll[]?, attacks: spar.report.Toll[] }[]
function damage.victims(result)
  local victims, players = {}, {}
  for _, hurt in ipairs(result.hurt) do
    local name = hurt.player and "the player, " .. hurt.player or hurt.team or "those with no team"
    if hurt.player then
      players[hurt.player] = true
    end
    if hurt.player or not has_only(result, hurt.team, players) then
      victims[#victims + 1] = { title = "What hurts " .. name, robots = hurt.robots, attacks = hurt.attacks }
    end
  end
  if result.friendly_damage[1] then
    victims[#victims + 1] = { title = "What hurts its own side", attacks = result.friendly_damage }
  end
  return victims
end

---@param robot string
---@param attack string
---@param toll spar.report.Toll
---@return string[]
local function row_of(robot, attack, toll)
  return { robot, attack, figures.estimate(toll.damage, false), figures.estimate(toll.kills, false) }
end

---Each robot's total, and under it its attacks.
---@param victim { title: string, robots: spar.report.Toll[]?, attacks: spar.report.Toll[] }
---@return string[][]
function damage.rows(victim)
  local rows, attacks = { { "w" .. victim.title:sub(2), "attack", "damage in a run", "kills" } }, {}
  for _, toll in ipairs(victim.attacks) do
    local key = toll.robot or ""
    attacks[key] = attacks[key] or {}
    table.insert(attacks[key], toll)
    rows[#rows + 1] = not victim.robots and row_of(damage.robot(toll), damage.attack(toll), toll) or nil
  end
  for _, total in ipairs(victim.robots or {}) do
    local own = attacks[total.robot or ""]
    rows[#rows + 1] = own[2] and row_of(damage.robot(total), "in all", total)
    for _, toll in ipairs(own) do
      rows[#rows + 1] = row_of(own[2] and "" or damage.robot(total), damage.attack(toll), toll)
    end
  end
  return rows
end

return damage
