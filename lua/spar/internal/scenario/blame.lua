-- Finds a run to watch when a test's `check` has failed. It asks the check about each run, as if all had gone that way.

-- In runs handed to the check, which keeps the search well within the time limit.
local EFFORT = 5e6

---@param check fun(runs: spar.Run[])
---@param runs spar.Run[]
---@return string? message nil if it passes
local function complaint(check, runs)
  local passed, message = pcall(check, runs)
  return not passed and tostring(message) or nil
end

---@param message string
---@return string?
local function place_of(message)
  return message:match "^.-:%d+:"
end

---@param check fun(runs: spar.Run[])
---@param runs spar.Run[]
---@return integer? index nil if none stands out
return function(check, runs)
  local whole = complaint(check, table.move(runs, 1, #runs, 1, {})) or ""
  local alike, suspect, some_differ, some_pass
  for index = 1, math.min(#runs, math.ceil(EFFORT / #runs)) do
    local copies = {}
    for place = 1, #runs do
      copies[place] = runs[index]
    end
    local own = complaint(check, copies)
    alike = alike or own == whole and index or nil
    suspect = suspect or own and place_of(own) == place_of(whole) and index or nil
    some_differ, some_pass = some_differ or own ~= whole, some_pass or not own
    if alike and some_differ then
      return alike
    end
  end
  return some_pass and suspect or nil
end
