-- The differences between two copies of a table.

---@alias spar.internal.Writes table<any, { value: any }> by key

local writes = {}

---@param a any
---@param b any
---@return boolean
function writes.are_same(a, b)
  return rawequal(a, b) or type(a) == "number" and a ~= a and b ~= b
end

---@param before table
---@param now table
---@return spar.internal.Writes
function writes.between(before, now)
  local all = {}
  for _, side in ipairs(now ~= before and { now, before } or {}) do
    for key in pairs(side) do
      all[key] = not writes.are_same(now[key], before[key]) and { value = now[key] } or nil
    end
  end
  return all
end

---Up to its first hole, where `#` may differ from run to run.
---@param list table
---@return integer
function writes.length(list)
  local length = 0
  while rawget(list, length + 1) ~= nil do
    length = length + 1
  end
  return length
end

---@param now table
---@param before table
---@return any[] added the entries that the list has gained, wherever they stand
---@return boolean has_lost_any
function writes.added(now, before)
  local added, counts = {}, {}
  for _, entry in ipairs(before) do
    counts[entry == entry and entry] = (counts[entry == entry and entry] or 0) + 1
  end
  for _, entry in ipairs(now) do
    if counts[entry] then
      counts[entry] = counts[entry] > 1 and counts[entry] - 1 or nil
    else
      added[#added + 1] = entry
    end
  end
  return added, next(counts) ~= nil
end

---@param list table
---@param entries any[]
---@return spar.internal.Writes
function writes.appending(list, entries)
  local all, length = {}, writes.length(list)
  for index, entry in ipairs(entries) do
    all[length + index] = { value = entry }
  end
  return all
end

return writes
