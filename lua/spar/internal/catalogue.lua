-- What the lab asks about the definitions that a run has made.
local modules = require "spar.internal.loader.modules"
local settings = require "spar.internal.definitions.settings"
local stage = require "spar.internal.scenario.stage"
local values = require "spar.internal.values"

local catalogue = { load = modules.run_main }

---@param index integer
---@return string? file
---@return integer? line
---@return string? name
---@return string? path
function catalogue.place_setting(index)
  local record, path = settings.destination(index, stage.record)
  if record then
    return record.file, record.line, record.name, path
  end
end

---@return boolean
function catalogue.has_scenario()
  local record = values.record_of(modules.main.value)
  return record ~= nil and record.kind == "scenario"
end

---@return integer count
function catalogue.export()
  return require("spar.internal.definitions.export").document()
end

return catalogue
