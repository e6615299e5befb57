-- Which node of an edited tree or machine is which of the old one. A node is known by what it is, not by its position.
local core = require "spar.internal.core"
local values = require "spar.internal.values"

local likeness = {}

local FIELDS = { "name", "seconds", "times", "need", "goal", "speed", "test", "enter", "think", "exit" }
local DEPTH = 3 -- levels of what a function closes over that count
local SAME = 1000 -- the score of a node that is unchanged, where one that is only alike scores from 1 to 2
local MOVED = 1.75 -- the least score at which an edited node that is out of its order is still taken for the old one

---@param value any
---@param depth? integer
---@return string
function likeness.text_of(value, depth)
  depth = depth or 1
  local parts = { type(value) == "function" and tostring((core.code_hashes(value))) or nil }
  if parts[1] and depth < DEPTH then
    for index = 1, math.maxinteger do
      local name, captured = core.upvalue(value, index)
      if not name then
        break
      end
      parts[#parts + 1] = name ~= "_ENV" and likeness.text_of(captured, depth + 1) or nil
    end
  elseif values.is_data(value) and depth < DEPTH then
    for key, entry in pairs(value) do
      parts[#parts + 1] = likeness.text_of(key, DEPTH) .. "=" .. likeness.text_of(entry, depth + 1)
    end
  end
  local is_plain = type(value) == "string" or type(value) == "number" or type(value) == "boolean"
  return (is_plain or values.record_of(value)) and tostring(value) or table.concat(parts, " ")
end

---All that is so of the node and of those below it, with how often.
---@param node spar.internal.Node
---@return { counts: table<string, integer>, size: integer, hash: integer }
local function facts_of(node)
  if not node.facts then
    local facts = { counts = {}, size = 0, hash = 0 }
    local function add(fact, count)
      facts.counts[fact], facts.size = (facts.counts[fact] or 0) + count, facts.size + count
      facts.hash = core.hash(facts.hash, fact)
    end
    add(node.kind, 1)
    for _, field in ipairs(FIELDS) do
      if node[field] then
        add(field .. " " .. likeness.text_of(node[field]), 1)
      end
    end
    for _, child in ipairs(node.children) do
      for fact, count in pairs(facts_of(child).counts) do
        add(fact, count)
      end
    end
    node.facts = facts
  end
  return node.facts
end

---@param old spar.internal.Node
---@param new spar.internal.Node
---@return boolean whether an agent's place in one can be a place in the other
function likeness.are_alike(old, new)
  return old.kind == new.kind and old.name == new.name and old.brain == new.brain and old.pathogen == new.pathogen
end

---@param old spar.internal.Node
---@param new spar.internal.Node
---@return number
local function score(old, new)
  if not likeness.are_alike(old, new) then
    return 0
  elseif old.kind == "state" or facts_of(old).hash == facts_of(new).hash then
    return SAME
  end
  local shared, theirs = 0, facts_of(new)
  for fact, count in pairs(facts_of(old).counts) do
    shared = shared + math.min(count, theirs.counts[fact] or 0)
  end
  return 1 + 2 * shared / (facts_of(old).size + theirs.size)
end

---The pairs that keep their order and score most together, as a diff finds them.
---@param scores number[][] by old index, and then by new
---@param count integer of the new
---@return table<integer, integer>
local function align(scores, count)
  local best = { [#scores + 1] = {} }
  local function from(old, new)
    return best[old][new] or 0
  end
  for old = #scores, 1, -1 do
    best[old] = {}
    for new = count, 1, -1 do
      best[old][new] = math.max(from(old + 1, new + 1) + scores[old][new], from(old + 1, new), from(old, new + 1))
    end
  end
  local homes, old, new = {}, 1, 1
  while old <= #scores and new <= count do
    if scores[old][new] > 0 and from(old, new) == from(old + 1, new + 1) + scores[old][new] then
      homes[old], old, new = new, old + 1, new + 1
    elseif from(old, new) == from(old + 1, new) then
      old = old + 1
    else
      new = new + 1
    end
  end
  return homes
end

---Whatever is unchanged is settled first, wherever it has gone, so that it is not taken for an edit of another.
---@param scores number[][]
---@param count integer
---@return table<integer, integer>
local function settle(scores, count)
  local homes, taken = {}, {}
  local function open_scores(least)
    local open = {}
    for old, row in ipairs(scores) do
      open[old] = {}
      for new = 1, count do
        open[old][new] = not (homes[old] or taken[new]) and row[new] >= least and row[new] or 0
      end
    end
    return open
  end
  local function take(found)
    for old, new in pairs(found) do
      homes[old], taken[new] = new, true
    end
    return next(found) ~= nil
  end
  repeat
  until not take(align(open_scores(SAME), count))
  for old, new in pairs(align(scores, count)) do
    take { [old] = not (homes[old] or taken[new]) and new or nil }
  end
  repeat
  until not take(align(open_scores(MOVED), count))
  return homes
end

---@param old spar.internal.Node
---@param new spar.internal.Node
---@return table<integer, integer> the new index of each child that still has one
function likeness.homes(old, new)
  if old.successor ~= new then
    local scores = {}
    for index, child in ipairs(old.children) do
      scores[index] = {}
      for place, candidate in ipairs(new.children) do
        scores[index][place] = score(child, candidate)
      end
    end
    old.successor, old.homes = new, settle(scores, #new.children)
  end
  return old.homes
end

return likeness
