-- A situation as one line, which a command can carry: "seconds=2;map=..#/...;who=robot,x=1,y=1;what=die,whom=1".
local line = {}

-- The order in which the fields of an agent or a mishap are written.
line.FIELDS = { "who", "what", "whom", "team", "door", "share", "x", "y", "facing", "seconds", "at", "during" }

---@param situation spar.situations.Plan
---@return string
function line.write(situation)
  local parts = { "seconds=" .. situation.seconds, situation.map and "map=" .. table.concat(situation.map, "/") }
  for _, list in ipairs { situation.agents, situation.mishaps } do
    for _, entry in ipairs(list) do
      local fields = {}
      for _, name in ipairs(line.FIELDS) do
        fields[#fields + 1] = entry[name]
          and (type(entry[name]) == "number" and "%s=%g" or "%s=%s"):format(name, entry[name])
      end
      parts[#parts + 1] = table.concat(fields, ",")
    end
  end
  return table.concat(parts, ";")
end

---@param text string
---@return spar.situations.Plan unchecked
function line.read(text)
  local situation = { agents = {}, mishaps = {} }
  for part in text:gmatch "[^;]+" do
    local entry = {}
    for name, value in part:gmatch "([^,=]+)=?([^,]*)" do
      entry[name] = tonumber(value) or value
    end
    if entry.who or entry.what then
      table.insert(entry.who and situation.agents or situation.mishaps, entry)
    elseif entry.map then
      situation.map = {}
      for row in tostring(entry.map):gmatch "[^/]+" do
        table.insert(situation.map, row)
      end
    else
      for name, value in pairs(entry) do
        situation[name] = value
      end
    end
  end
  return situation
end

return line
