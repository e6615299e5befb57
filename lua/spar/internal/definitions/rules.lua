-- Checks the numbers in spar.rules and hands them to the core.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local types = require "spar.internal.definitions.types"

local SCHEMA = types.record("the rules", {
  stun_per_excess = types.number(0, 1000),
  knockback_per_excess = types.number(0, 1000),
  knockback_mass = types.number(0, 1e9),
  knockback_seconds = types.number(0, 60),
  gravity = types.number(0.01, 1000),
  force_per_speed = types.number(0, 1e9),
  force_per_acceleration = types.number(0, 1e9),
  jolt_per_torque = types.number(0, 1e9),
  slowest_notice = types.number(0, 1e9),
  stun_run_gap = types.number(0, 60),
  stun_respite = types.number(0, 60),
  parry_leak = types.number(0, 1),
  noise_through_walls = types.number(0, 1),
  ring_out_seconds = types.number(0, 60),
  traffic = types.record("the traffic rules", {
    confined_within = types.number(0, 100),
    stalled_share = types.number(0, 1),
    patience = types.number(0, 60),
    give_way_seconds = types.number(0, 60),
  }),
  behaviour_check = types.record("the behaviour check's rules", {
    stuck_seconds = types.number(0.25, 3600),
    stuck_share = types.number(0, 1),
    stuck_within = types.number(0, 1000),
    freed_seconds = types.number(0.25, 3600),
    flip_returns = types.integer(1, 1000000),
    flip_seconds = types.number(0, 3600),
    starved_seconds = types.number(0, 3600),
    starved_attacks = types.integer(1, 1000000),
    stalemate_seconds = types.number(0.25, 3600),
  }),
})

local rules = {
  ---@type table<string, number>
  values = {},
}

-- A file that a script requires as "rules", or that sets none of spar's, is the project's own business.
function rules.note_misplaced()
  local path = core.folders() .. "lua/rules.lua"
  if core.is_missing(path) or modules.named "rules" then
    return
  end
  for name in core.source(path):gmatch "([%w_]+)%s*=" do
    if SCHEMA.fields[name] then
      return core.note(
        path .. ": note: this file has no effect here; to change spar's rules, move it to lua/spar/rules.lua"
      )
    end
  end
end

function rules.apply()
  local problems = {}
  local checked = SCHEMA.accept(modules.require "spar.rules", "", problems)
  if #problems > 0 then
    local path = modules.named("spar.rules").path
    error(("%s:%d: %s"):format(path, core.field_line(path, 0, problems[1].path), problems[1].message), 0)
  end
  rules.values = checked
  core.define_rules(checked)
end

return rules
