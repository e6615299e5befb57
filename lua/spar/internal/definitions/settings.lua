-- `--set PATH=VALUE`, applied to a definition before it is checked.
local core = require "spar.internal.core"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

---@class spar.internal.Setting
---@field index integer
---@field path string
---@field option "--set"|"--vary"
---@field module string?
---@field name string the definition's, or "params"
---@field keys string[]
---@field value any
---@field user spar.internal.Record? the definition that it has been applied to

---@param text string
---@return number|boolean|string
local function read_value(text)
  if text == "true" or text == "false" then
    return text == "true"
  end
  return tonumber(text) or text
end

---@type spar.internal.Setting[]
local all = {}

for index = 1, math.maxinteger do
  local path, text, option = core.setting(index)
  if not path then
    break
  end
  local module, rest = path:match "^(.*):(.*)$"
  local keys = {}
  for key in (rest or path):gmatch "[^.]+" do
    keys[#keys + 1] = key
  end
  all[index] = {
    index = index,
    path = path,
    option = option,
    module = module,
    name = table.remove(keys, 1),
    keys = keys,
    value = read_value(text),
  }
end

local settings = {
  is_beginning = false, -- a reload is making every definition again
}

---@type table<string, true>, table<string, true>
local names_seen, quirks_seen = {}, {}

---@param setting spar.internal.Setting
local function is_param(setting)
  return setting.name == "params" and not setting.module
end

---@param node table
---@param kind spar.internal.Type?
---@param setting spar.internal.Setting
local function assign(node, kind, setting)
  values.assign(node, kind, table.concat(setting.keys, "."), setting.value)
end

---@param record spar.internal.Record
---@return boolean
local function may_have_been_used(record)
  local has_begun = core.world.tick > 0 or record.kind ~= "action" and core.world:agents()[1] ~= nil
  return has_begun and not settings.is_beginning
end

---A bare name means the project's definition before a shipped one. The shipped one is often made first, and can give
---the setting up for as long as the fight has not used it.
---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param displaced spar.internal.Record[] gets the shipped one that has given it up
---@return boolean is_its
local function claim(setting, record, displaced)
  local other = setting.user or record
  if other.is_own and not record.is_own then
    return false
  elseif record.is_own and not other.is_own and not may_have_been_used(other) then
    displaced[#displaced + 1] = other
  elseif other ~= record then
    local field = table.concat(setting.keys, ".")
    local choice = "%s:%s." .. field:gsub("%%", "%%%%")
    core.refuse_option(
      ("%s %s fits two definitions; write %s or %s"):format(
        setting.option,
        setting.path,
        choice:format(other.module, other.name),
        choice:format(record.module, record.name)
      )
    )
  end
  setting.user = record
  core.setting_matched(setting.index)
  return true
end

---Quirks and data take any name, so a misspelt one would be set without a word. A robot's data is exempt, because a
---script may read what it does not declare; that also keeps NAME.data the robot's when its brain has the same name.
---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param spec table
---@return string?
local function doubt_free_name(setting, record, spec)
  local field, name = setting.keys[1], setting.keys[2] or ""
  local own = values.is_data(spec[field]) and spec[field] or {}
  local is_stray = field == "data" and record.kind ~= "robot"
    or field == "quirks" and not quirks_seen[name] and select(2, core.nearest(name, quirks_seen))
  if is_stray and own[values.key_from(name)] == nil then
    local advice = views.suggest(name, field == "data" and own or quirks_seen)
    return ("the %s '%s' has no '%s' in its %s; %s"):format(record.kind, record.name, name, field, advice)
  end
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param schema spar.internal.Type
---@param spec table
---@return boolean
local function fits(setting, record, schema, spec)
  local hint
  if setting.name ~= record.name then
    hint = not names_seen[setting.name]
      and ("no definition is named '%s'; %s"):format(setting.name, views.suggest(setting.name, names_seen))
  elseif setting.module and setting.module ~= record.module then
    hint = ("'%s' is defined in the module %s"):format(record.name, record.module)
  elseif not schema.fields[setting.keys[1]] or setting.keys[1] == "name" then
    local field = setting.keys[1]
    local nested = field ~= "name" and types.find_field(schema, field)
    local advice = nested and ("did you mean '%s'?"):format(nested) or views.suggest(field, schema.fields)
    hint = ("the %s '%s' has no field '%s' to set; %s"):format(record.kind, record.name, field, advice)
  else
    hint = doubt_free_name(setting, record, spec)
    if not hint then
      return true
    end
  end
  if hint then
    core.setting_hint(setting.index, hint)
  end
  return false
end

---@param setting spar.internal.Setting
---@param spec table
local function set_declared_param(setting, spec)
  local params = values.is_data(spec.params) and spec.params or {}
  local name = setting.keys[1]
  if params[name] == nil then
    local advice = next(params) and "; " .. views.suggest(name, params) or ""
    core.setting_hint(setting.index, ("the scenario neither declares nor reads '%s'%s"):format(name, advice))
    return
  end
  assign(params, nil, setting)
  core.setting_matched(setting.index)
end

---Two spellings of one field would leave a varied value labelling runs that it had no part in.
---@param setting spar.internal.Setting
---@param taken table<string, spar.internal.Setting> by the fields of one definition
local function take_field(setting, taken)
  local keys = { is_param(setting) and "params" or nil } ---@type (string|integer)[]
  for _, key in ipairs(setting.keys) do
    keys[#keys + 1] = values.key_from(key)
  end
  local field = table.concat(keys, ".")
  local other = taken[field]
  if other and (other.option == "--vary" or setting.option == "--vary") then
    local both = ("%s %s and %s %s"):format(other.option, other.path, setting.option, setting.path)
    core.refuse_option(both .. " are the same field; give only one")
  end
  taken[field] = setting
end

---Changes `spec`, and notes in `origins` which of its fields were set.
---@param record spar.internal.Record
---@param schema spar.internal.Type
---@param spec table
---@param origins table<string, string>
---@return spar.internal.Record[] displaced those that have lost a setting to it, and must be derived again
function settings.apply(record, schema, spec, origins)
  if record.kind ~= "test" then
    names_seen[record.name] = true
  end
  for name in pairs(all[1] and values.is_data(spec.quirks) and spec.quirks or {}) do
    quirks_seen[tostring(name)] = true
  end
  local taken, displaced = {}, {}
  for _, setting in ipairs(all) do
    if is_param(setting) then
      if schema.fields.params then
        take_field(setting, taken)
        set_declared_param(setting, spec)
      end
    elseif fits(setting, record, schema, spec) and claim(setting, record, displaced) then
      take_field(setting, taken)
      assign(spec, schema, setting)
      origins[table.concat(setting.keys, ".")] = setting.option
    end
  end
  return displaced
end

---@param record spar.internal.Record
---@return boolean
function settings.may_fit(record)
  for _, setting in ipairs(all) do
    if setting.name == record.name or is_param(setting) and record.schema.fields.params then
      return true
    end
  end
  return false
end

function settings.begin_again()
  settings.is_beginning = true
  for _, setting in ipairs(all) do
    setting.user = nil
  end
end

---The definition that a setting has changed, and the path within it.
---@param index integer
---@param scenario spar.internal.Record
---@return spar.internal.Record?
---@return string
function settings.destination(index, scenario)
  local setting = all[index]
  local path = table.concat(setting.keys, ".")
  if is_param(setting) then
    return scenario, "params." .. path
  end
  return setting.user, path
end

---A param that the scenario does not declare has matched only once it is read, so that a typo is still caught.
---@param name any
---@return any
function settings.read_undeclared_param(name)
  local found = {}
  for _, setting in ipairs(all) do
    if is_param(setting) and setting.keys[1] == name then
      assign(found, nil, setting)
      core.setting_matched(setting.index)
    end
  end
  return found[name]
end

return settings
