-- The patterns of input that players/pattern.lua can play with a hero's buttons. Nothing here depends on how the
-- buttons' names sort, so that a search goes the same way whatever they are called.
local patterns = {}

local MOVEMENTS = { "close", "reach", "back", "circle", "behind", "wait", "windup", "opening" }
local WORDS = {
  close = "close in",
  reach = "get within reach",
  back = "back off",
  circle = "circle it",
  behind = "get behind it",
  wait = "wait a moment",
  windup = "wait for it to wind up",
  opening = "wait for it to miss",
}
local MANNERS = { charge = { "hold" }, automatic = { "down" }, while_held = { "hold", "down" } }
local PHRASES = { hold = "hold %s", down = "keep %s held", press = "%s" }

local STEPS_MOST = 6 -- in a pattern
local TRIPLES_MOST = 320 -- patterns of three steps that are tried, since a hero may have 32 buttons

---@class spar.study.Vocabulary
---@field steps string[]
---@field presses string[] the steps that use a button
---@field blows string[] those that may hurt

---@param buttons { name: string, attacks: boolean, is_opaque: boolean, manner: string? }[]
---@return spar.study.Vocabulary
function patterns.vocabulary(buttons)
  local presses, blows, can_attack = {}, {}, false
  for _, button in ipairs(buttons) do
    local words = { WORDS[button.name] and button.name .. ".press" or button.name }
    for index, manner in ipairs(MANNERS[button.manner] or {}) do
      words[index + 1] = button.name .. "." .. manner
    end
    table.move(words, 1, #words, #presses + 1, presses)
    table.move(words, 1, (button.attacks or button.is_opaque) and #words or 0, #blows + 1, blows)
    can_attack = can_attack or button.attacks
  end
  local steps = table.move(MOVEMENTS, 1, #MOVEMENTS, #presses + 1, { table.unpack(presses) })
  return { steps = steps, presses = presses, blows = can_attack and blows or presses }
end

---@param pattern string
---@return string[]
function patterns.steps_of(pattern)
  local steps = {}
  for step in pattern:gmatch "%S+" do
    steps[#steps + 1] = step
  end
  return steps
end

---A pattern repeats, so where it starts makes little difference, and where it says to keep a button down makes none.
---@param pattern string
---@return string the same for all that differ only so
function patterns.cycle_of(pattern)
  local steps, is_down, down = {}, {}, ""
  for _, step in ipairs(patterns.steps_of(pattern)) do
    is_down[step] = step:find "%.down$" and true or nil
    steps[#steps + 1] = not is_down[step] and step or nil
  end
  for step in pairs(is_down) do
    down = down .. step .. " "
  end
  local least = table.concat(steps, " ")
  for _ = 2, #steps do
    table.insert(steps, 1, table.remove(steps))
    local rotated = table.concat(steps, " ")
    least = rotated < least and rotated or least
  end
  return down .. least
end

---@param pattern string
---@return string the same also for those that differ only in how near they go
function patterns.trick_of(pattern)
  local steps = patterns.steps_of(pattern)
  for index, step in ipairs(steps) do
    steps[index] = step == "reach" and "close" or step
  end
  return patterns.cycle_of(table.concat(steps, " "))
end

---Every button alone, and the patterns of two and three steps that end in a blow.
---@param vocabulary spar.study.Vocabulary
---@return string[]
function patterns.shortest(vocabulary)
  local list, triples, is_listed = {}, {}, {}
  local function add(to, pattern)
    local cycle = patterns.cycle_of(pattern)
    to[#to + 1], is_listed[cycle] = not is_listed[cycle] and pattern or nil, true
  end
  for _, press in ipairs(vocabulary.presses) do
    add(list, press)
  end
  for _, blow in ipairs(vocabulary.blows) do
    for _, first in ipairs(vocabulary.steps) do
      add(list, first .. " " .. blow)
    end
  end
  local steps, blows = vocabulary.steps, vocabulary.blows
  local all = #steps * #steps * #blows
  for try = 0, math.min(all, 4 * TRIPLES_MOST) - 1 do
    local number = all > 4 * TRIPLES_MOST and math.random(0, all - 1) or try
    local second, first = number % #steps, math.floor(number / #steps) % #steps
    add(
      triples,
      ("%s %s %s"):format(steps[first + 1], steps[second + 1], blows[math.floor(number / (#steps * #steps)) + 1])
    )
  end
  while #triples > TRIPLES_MOST do
    table.remove(triples, math.random(#triples))
  end
  return table.move(triples, 1, #triples, #list + 1, list)
end

---With one step added, changed or taken away.
---@param pattern string
---@param vocabulary spar.study.Vocabulary
---@return string
function patterns.mutate(pattern, vocabulary)
  local steps, roll = patterns.steps_of(pattern), math.random()
  if #steps >= STEPS_MOST or roll < 0.4 and #steps > 1 then
    table.remove(steps, math.random(#steps))
  end
  if roll > 0.1 or #steps == 0 then
    table.insert(steps, math.random(#steps + 1), vocabulary.steps[math.random(#vocabulary.steps)])
  end
  return table.concat(steps, " ")
end

---Whether it has every step of a shorter one, in the same order, and so is the same trick.
---@param pattern string
---@param other string
---@return boolean
function patterns.is_padding_of(pattern, other)
  local steps, others, found = patterns.steps_of(pattern), patterns.steps_of(other), 0
  for _, step in ipairs(steps) do
    found = found + (step == others[found + 1] and 1 or 0)
  end
  return found == #others and #steps > #others
end

---@param pattern string
---@return string such as "get behind it, then light, light"
function patterns.describe(pattern)
  local text, last = "", nil
  for _, step in ipairs(patterns.steps_of(pattern)) do
    local name, manner = step:match "^(.*)%.(.*)$"
    local words = WORDS[step] or manner and PHRASES[manner]:format(name) or step
    text = text .. (not last and "" or (WORDS[last] or WORDS[step]) and ", then " or ", ") .. words
    last = step
  end
  return text
end

return patterns
