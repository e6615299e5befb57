-- Checks the numbers in spar.rules and hands them to the core.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local types = require "spar.internal.definitions.types"

local SCHEMA = types.record("the rules", {
  stun_per_excess = types.required(types.number(0, 1000)),
  knockback_per_excess = types.required(types.number(0, 1000)),
  knockback_mass = types.required(types.number(0, 1e9)),
  knockback_seconds = types.required(types.number(0, 60)),
  gravity = types.required(types.number(0.01, 1000)),
  force_per_speed = types.required(types.number(0, 1e9)),
  force_per_acceleration = types.required(types.number(0, 1e9)),
  jolt_per_torque = types.required(types.number(0, 1e9)),
  slowest_notice = types.required(types.number(0, 1e9)),
  -- The rest have defaults, because a project's copy of the file may be older than they are.
  stun_run_gap = types.number(0, 60, 0.3),
  stun_respite = types.number(0, 60, 1),
  parry_leak = types.number(0, 1, 0),
  noise_through_walls = types.number(0, 1, 0.5),
  ring_out_seconds = types.number(0, 60, 1),
  traffic = types.record("the traffic rules", {
    confined_within = types.number(0, 100, 2),
    stalled_share = types.number(0, 1, 0.3),
    patience = types.number(0, 60, 0.2),
    give_way_seconds = types.number(0, 60, 0.2),
  }),
  behaviour_check = types.record("the behaviour check's rules", {
    stuck_seconds = types.number(0.25, 3600, 5),
    stuck_share = types.number(0, 1, 0.2),
    stuck_within = types.number(0, 1000, 0.5),
    freed_seconds = types.number(0.25, 3600, 1),
    flip_returns = types.integer(1, 1000000, 6),
    flip_seconds = types.number(0, 3600, 1.5),
    starved_seconds = types.number(0, 3600, 30),
    starved_attacks = types.integer(1, 1000000, 10),
    stalemate_seconds = types.number(0.25, 3600, 20),
  }),
})

local rules = {
  ---@type table<string, number>
  values = {},
}

function rules.apply()
  local given, problems = modules.require "spar.rules", {}
  local checked = SCHEMA.accept(given, type(given) == "table" and "" or "what it returns", problems)
  if #problems > 0 then
    local module = modules.named "spar.rules"
    local before = module.text:match "^(.*\n)return" or ""
    local line = core.field_line(module.path, select(2, before:gsub("\n", "")) + 1, problems[1].path)
    error(("%s:%d: %s"):format(module.path, line, problems[1].message), 0)
  end
  rules.values = checked
  core.define_rules(checked)
end

return rules
