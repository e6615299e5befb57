-- Fits the descriptions in a save to files that have changed since, by the rules of a reload.
local patching = {}

---@param list table[]?
---@param field string
---@return table[] those that still have that field
local function having(list, field)
  local kept = {}
  for _, entry in ipairs(list or {}) do
    kept[#kept + 1] = entry[field] and entry or nil
  end
  return kept
end

---@param action spar.Action
---@return integer
local function cooldown_ticks(action)
  return math.floor(action.cooldown * 60 + 0.5)
end

---Adds the numbers of today's files that a change has to be measured against.
---@param agent spar.Agent
---@param kept table its description
function patching.note(agent, kept)
  kept.full_health = agent.full_health
  for _, cooldown in ipairs(kept.cooldowns or {}) do
    cooldown.length = cooldown_ticks(cooldown.action)
  end
end

---@param holder { runs: table[]?, inner: table? } a mind, or a place in one
local function drop_lost_brains(holder)
  holder.runs = holder.runs and having(holder.runs, "brain")
  for _, places in ipairs { holder.runs or {}, holder.inner or {} } do
    for _, place in pairs(places) do
      drop_lost_brains(place)
    end
  end
end

---An action that is gone ends, and no cooldown outlasts today's.
---@param kept table an agent's description
function patching.fit_agent(kept)
  kept.cooldowns = having(kept.cooldowns, "action")
  for _, cooldown in ipairs(kept.cooldowns) do
    local saved = math.max(cooldown.length - cooldown_ticks(cooldown.action), 0)
    cooldown.ready_at, cooldown.length = (cooldown.ready_at or 0) - saved, nil
  end
  if kept.acting and not kept.acting.action then
    kept.busy = not kept.acting.free_at and kept.busy or nil
    kept.acting = { spot = kept.acting.spot }
  end
  drop_lost_brains(kept.mind or {})
end

---It keeps its share of its health.
---@param agent spar.Agent
---@param kept table
---@return number? nil if its full health is as it was
function patching.health_of(agent, kept)
  local health, full = kept.body and kept.body.health or kept.full_health, agent.full_health
  return full ~= kept.full_health and kept.full_health > 0 and math.min(health / kept.full_health, 1) * full or nil
end

---@param kept table the world's description
function patching.fit_world(kept)
  kept.shots, kept.hazards = having(kept.shots, "action"), having(kept.hazards, "action")
  kept.emitters = having(kept.emitters, "pathogen")
end

return patching
