-- What the lab asks about the definitions that a run has made.
local core = require "spar.internal.core"
local definitions = require "spar.internal.definitions.registry"
local export = require "spar.internal.definitions.export"
local holdings = require "spar.internal.workbench.holdings"
local modules = require "spar.internal.loader.modules"
local overlays = require "spar.internal.agent.overlays"
local settings = require "spar.internal.definitions.settings"
local stage = require "spar.internal.scenario.stage"
local tuning = require "spar.internal.definitions.tuning"
local tuning_file = require "spar.internal.workbench.tuning_file"
local tweaks = require "spar.internal.definitions.tweaks"
local values = require "spar.internal.values"

local catalogue = { load = modules.run_main }

---@param index integer
---@return string? file
---@return string? name
---@return string? path
---@return string? key
function catalogue.place_setting(index)
  local record, path = settings.destination(index, stage.record)
  if record then
    return record.file, record.name, path, tweaks.key(record, path, true)
  end
end

---Puts every definition into the reply, once the one that a tweak's key names is among them.
---@param file string
---@param key string
---@return integer? line of the definition
---@return any value
---@return boolean? is_tweaked
---@return string? tuning the text of the tuning file, with the tweak saved in it
---@return number? written what the definition's own file gives
---@return boolean? by_script
---@return integer? holdings
function catalogue.read(file, key)
  if not modules.text_of(file) then
    modules.require(modules.name_of(file))
  end
  local owner, path = key:match "^(.*)\t([^\t]*)\t[^\t]*$"
  for _, record in ipairs(definitions.all) do
    if tweaks.owner(record) == owner then
      export.add_everything()
      local tweak = tweaks.of(record)[path]
      local text = tweak and tuning_file.with(record, path, tweak.value)
      local written, giver = tuning.written(record, path)
      local value, own = values.look_up(record.values, path), giver == record and written or nil
      return record.line, value, tweak ~= nil, text, own, record.by_script, holdings.hash(record)
    end
  end
end

-- Replies with the text of the tuning file with every tweak saved in it, or with a null if they cannot be put there.
function catalogue.tuning_with_tweaks()
  local text = core.source(tuning.PATH) ---@type string?
  for _, record in ipairs(definitions.all) do
    for path, tweak in pairs(tweaks.of(record)) do
      text = text and tuning_file.with(record, path, tweak.value, text)
    end
  end
  core.put("text", text)
end

---@return boolean
function catalogue.has_scenario()
  local record = values.record_of(modules.main.value)
  return record ~= nil and record.kind == "scenario"
end

-- A hook may require a robot only when the fight calls for it, such as what a boss summons.
function catalogue.require_what_hooks_would()
  local files, index = modules.files(), 1
  while files[index] do
    for _, name in ipairs(core.required_names(files[index])) do
      local is_new = not modules.named(name) and modules.can_be_found(name)
      local loaded, message = pcall(is_new and modules.require or type, name)
      if not loaded then
        print(("%s is left out of the export: %s"):format(name, message))
      end
    end
    files, index = files[index + 1] and files or modules.files(), index + 1
  end
end

---@return integer count
function catalogue.export()
  catalogue.require_what_hooks_would()
  return export.document(overlays.full_health)
end

return catalogue
