-- Reads a decision for the panels. Recordings store these as JSON, and may be anybody's: what is malformed gives an
-- empty table.
local DEEPEST = 128 -- levels of nesting
local CACHE_SIZE = 400 -- texts
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local read

---@param text string
---@param at integer just inside the quote
---@return string
---@return integer next
local function read_string(text, at)
  local parts = {}
  while true do
    local plain, mark, after = text:match('^([^"\\]*)(.)()', at)
    parts[#parts + 1] = assert(plain)
    if mark == '"' then
      return table.concat(parts), after
    end
    local letter, digits = text:sub(after, after), text:match("^u(%x%x%x%x)", after)
    parts[#parts + 1] = digits and utf8.char(tonumber(digits, 16)) or ESCAPES[letter] or letter
    at = after + (digits and 5 or 1)
  end
end

---@param text string
---@param at integer just inside the bracket
---@param closing string
---@param depth integer
---@return table
---@return integer next
local function read_table(text, at, closing, depth)
  assert(depth < DEEPEST)
  local found, count = {}, 0
  while text:sub(at, at) ~= closing do
    local key
    if closing == "}" then
      key, at = read_string(text, at + 1)
      at = at + 1
    else
      count = count + 1
      key = count
    end
    found[key], at = read(text, at, depth + 1)
    at = text:match("^,?()", at)
  end
  return found, at + 1
end

---@param text string
---@param at integer
---@param depth integer
---@return any
---@return integer next
function read(text, at, depth)
  local first = text:sub(at, at)
  if first == '"' then
    return read_string(text, at + 1)
  elseif first == "{" or first == "[" then
    return read_table(text, at + 1, first == "{" and "}" or "]", depth)
  end
  local word, after = text:match("^([%w.+-]+)()", at)
  return tonumber(assert(word)) or WORDS[word], after
end

-- Panels ask for the same things in every picture.
local known, count = {}, 0

---@param text string
---@return table
return function(text)
  if not known[text] then
    if count >= CACHE_SIZE then
      known, count = {}, 0
    end
    local succeeded, value = pcall(read, text, 1, 0)
    known[text], count = succeeded and type(value) == "table" and value or {}, count + 1
  end
  return known[text]
end
