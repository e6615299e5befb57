-- Checks the numbers in spar.rules and hands them to the core.
local core = require "spar.internal.core"
local modules = require "spar.internal.loader.modules"
local schemas = require "spar.internal.definitions.schemas"

local rules = {
  ---@type table<string, number>
  values = {},
}

function rules.apply()
  local given, problems = modules.require "spar.rules", {}
  local checked = schemas.rules.accept(given, type(given) == "table" and "" or "what it returns", problems)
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
