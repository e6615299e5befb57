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
---@field words string[] the rest of the path, as it was written
---@field keys string[] the same, with places for the names of lists' entries
---@field value any nil if it may be read only when it is needed
---@field user spar.internal.Record? the definition that it has been applied to
---@field awaited string? a name that it has added there, and that no definition has yet declared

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
    words = keys,
    keys = keys,
    value = text and read_value(text),
  }
end

local settings = {
  is_beginning = false, -- a reload is making every definition again
}

---@type table<string, true>
local names_seen = {}
---@type table<string, true> those of quirks, meters and pathogens, which one definition has and others may use
local shared_names = { aggressiveness = true, defensiveness = true, cunning = true, lucidity = true, reactivity = true }

---@param setting spar.internal.Setting
local function is_param(setting)
  return setting.name == "params" and not setting.module
end

---@param node table
---@param kind spar.internal.Type?
---@param setting spar.internal.Setting
local function assign(node, kind, setting)
  local value = setting.value
  if value == nil then
    value = read_value(core.late_setting(setting.index))
  end
  values.assign(node, kind, table.concat(setting.keys, "."), value)
end

---An entry of a list may go by its name, as in buttons.dash.aim_assist.
---@param words string[]
---@param node any
---@return string[]
local function places_for(words, node)
  local keys = {}
  for index, word in ipairs(words) do
    keys[index] = word
    for place, entry in ipairs(values.is_data(node) and node[values.key_from(word)] == nil and node or {}) do
      keys[index] = keys[index] == word and values.is_data(entry) and entry.name == word and tostring(place)
        or keys[index]
    end
    node = values.look_up(node, keys[index])
  end
  return keys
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
  return true
end

---@param list table[]
---@return table<string, true>
local function names_of(list)
  local names = {}
  for index, entry in ipairs(list) do
    names[values.is_data(entry) and entry.name or index] = true
  end
  return names
end

---Some tables take any name, so the schema would let a misspelt one pass. This finds the first that `spec` lacks.
---@param keys string[]
---@param schema spar.internal.Type?
---@param spec table
---@return integer? index among the keys
---@return table? siblings
---@return boolean? is_shared another definition may declare it
local function find_undeclared(keys, schema, spec)
  ---@type any, any
  local node, kind = spec, schema
  local is_free = schema == nil
  for index, word in ipairs(keys) do
    local key, siblings = values.key_from(word), values.is_data(node) and node or {}
    local is_own = is_free or keys[index - 1] == "states" or keys[index - 1] == "places"
    if type(key) == "string" and siblings[key] == nil and values.is_data(siblings[1]) and siblings[1].name then
      return index, names_of(siblings)
    elseif siblings[key] == nil and (is_own or kind and kind.is_map) then
      return index, siblings, not is_own
    end
    node, kind = siblings[key], kind and (kind.item or kind.fields and kind.fields[key])
    is_free = is_free or kind ~= nil and kind.is_free == true
  end
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param index integer
---@param known table
local function doubt_key(setting, record, index, known)
  local name, names = setting.keys[index], {}
  for key in pairs(known) do
    names[tostring(key)] = true
  end
  local within = (is_param(setting) and "params." or "") .. table.concat(setting.keys, ".", 1, index - 1)
  local lack = ("the %s '%s' has no '%s' in its %s"):format(record.kind, record.name, name, within)
  core.setting_hint(setting.index, lack .. "; " .. views.suggest(name, names), true)
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record whose name is not the setting's
local function doubt_name(setting, record)
  local module, field = ("." .. setting.path):match("^%.(.-)%." .. record.name:gsub("%p", "%%%0") .. "%.(.*)$")
  if module and ("." .. record.module):sub(-#module - 1) == "." .. module then
    local advice = ("a colon comes after the module, as in %s:%s.%s"):format(record.module, record.name, field)
    core.setting_hint(setting.index, advice, true)
  elseif not names_seen[setting.name] then
    local advice = views.suggest(setting.name, names_seen)
    core.setting_hint(setting.index, ("no definition is named '%s'; %s"):format(setting.name, advice))
  end
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param schema spar.internal.Type
---@return string?
local function doubt_field(setting, record, schema)
  local field = setting.keys[1]
  if setting.module and setting.module ~= record.module then
    local path = ("%s:%s.%s"):format(record.module, record.name, table.concat(setting.keys, "."))
    return ("'%s' is defined in the module %s; write %s"):format(record.name, record.module, path)
  elseif not schema.fields[field] or field == "name" then
    local nested = field ~= "name" and types.find_field(schema, field)
    local advice = nested and ("did you mean '%s'?"):format(nested) or views.suggest(field, schema.fields)
    return ("the %s '%s' has no field '%s' to set; %s"):format(record.kind, record.name, field, advice)
  end
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param schema spar.internal.Type
---@param spec table
---@return boolean
---@return string? awaited
local function fits(setting, record, schema, spec)
  if setting.name ~= record.name then
    doubt_name(setting, record)
    return false
  end
  local hint = doubt_field(setting, record, schema)
  if hint then
    core.setting_hint(setting.index, hint, true)
    return false
  end
  setting.keys = places_for(setting.words, spec)
  local index, siblings, is_shared = find_undeclared(setting.keys, schema, spec)
  if not index then
    return true
  end
  doubt_key(setting, record, index, is_shared and shared_names or siblings --[[@as table]])
  return is_shared == true, setting.keys[index]
end

---@param setting spar.internal.Setting
---@param record spar.internal.Record
---@param spec table
local function set_declared_param(setting, record, spec)
  local params = values.is_data(spec.params) and spec.params or {}
  local index, siblings = find_undeclared(setting.keys, nil, params)
  if index == 1 then
    local name = setting.keys[1]
    local advice = next(params) and "; " .. views.suggest(name, params) or ""
    core.setting_hint(setting.index, ("the scenario neither declares nor reads '%s'%s"):format(name, advice))
  elseif index then
    doubt_key(setting, record, index, siblings --[[@as table]])
  else
    assign(params, nil, setting)
    core.setting_matched(setting.index)
  end
end

---By what the file wrote, since a base may have got a name from a setting.
---@param record spar.internal.Record
---@param fields table
local function note_names(record, fields)
  names_seen[record.name] = record.kind ~= "test" or names_seen[record.name] or nil
  shared_names[record.name] = record.kind == "pathogen" or shared_names[record.name] or nil
  for _, field in ipairs { "quirks", "meters", "cost", "traits" } do
    local given = fields[field]
    for name in pairs(values.is_data(given) and given or {}) do
      shared_names[tostring(name)] = true
    end
  end
end

---A new quirk also takes effect if one setting gives it to a robot, and another to an action.
---@param setting spar.internal.Setting one that has been applied
---@return boolean
local function has_effect(setting)
  for _, other in ipairs(all) do
    if other.user and other.awaited == setting.awaited and other.user.kind ~= setting.user.kind then
      return true
    end
  end
  return not setting.awaited or shared_names[setting.awaited] ~= nil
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

---Changes the draft's `spec`, and notes in its `origins` which of the fields were set.
---@param record spar.internal.Record
---@param draft spar.internal.Record
---@return spar.internal.Record[] displaced those that have lost a setting to it, and must be derived again
function settings.apply(record, draft)
  local schema, spec, origins = draft.schema, draft.spec, draft.origins
  if all[1] then
    note_names(record, draft.given)
  end
  local taken, displaced = {}, {}
  for _, setting in ipairs(all) do
    if not is_param(setting) then
      local is_fit, awaited = fits(setting, record, schema, spec)
      if is_fit and claim(setting, record, displaced) then
        take_field(setting, taken)
        assign(spec, schema, setting)
        origins[table.concat(setting.keys, ".")], setting.awaited = setting.option, awaited
      end
    elseif schema.fields.params then
      take_field(setting, taken)
      set_declared_param(setting, record, spec)
    end
  end
  for _, setting in ipairs(all) do
    if setting.user and has_effect(setting) then
      core.setting_matched(setting.index)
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
