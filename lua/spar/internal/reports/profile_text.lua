-- Where the time of one fight has gone.
local SOURCE_SHOWN = 60

---@param share number
---@return string
local function per_cent(share)
  return ("%5.1f%%"):format(100 * share)
end

---@param expense spar.report.Expense
---@return string
local function place_of(expense)
  return ("%s:%d"):format(expense.file:match "lua/spar/.*" or expense.file, expense.line)
end

---@param expense spar.report.Expense
---@return string
local function source_of(expense)
  local source = expense.source:gsub("\t", " ")
  local cut = utf8.len(source) and utf8.offset(source, SOURCE_SHOWN + 1)
  return cut and cut <= #source and source:sub(1, cut - 1) .. "..." or source
end

---@param out spar.report.Terminal
---@param title string
---@param expenses spar.report.Expense[]
---@param total number
local function print_calls(out, title, expenses, total)
  local rows = { { title, " share", "calls", "each" } }
  for index, expense in ipairs(expenses) do
    rows[index + 1] = {
      expense.name or place_of(expense),
      per_cent(expense.seconds / total),
      tostring(expense.calls),
      ("%.1f us"):format(1e6 * expense.seconds / expense.calls),
      expense.source and source_of(expense),
    }
  end
  if expenses[1] then
    out:table(rows)
  end
end

---@param out spar.report.Terminal
---@param profile spar.report.Profile
---@param ticks integer
return function(out, profile, ticks)
  local total, phases, lines = 1e-9, { { "phase", " share", "a tick" } }, { { "line", "of all Lua" } }
  for _, name in ipairs(profile.phases) do
    total = total + profile.phases[name]
  end
  for index, name in ipairs(profile.phases) do
    local seconds = profile.phases[name]
    phases[index + 1] = { name, per_cent(seconds / total), ("%.1f us"):format(1e6 * seconds / math.max(ticks, 1)) }
  end
  for _, line in ipairs(profile.lines) do
    lines[#lines + 1] = line.share >= 0.001 and { place_of(line), per_cent(line.share), source_of(line) } or nil
  end
  out:say("\nthe ticks took %.1f ms, which is %.0f times real time\n", 1e3 * total, ticks / 60 / total)
  out:table(phases)
  print_calls(out, "brain", profile.brains, total)
  print_calls(out, "hook", profile.hooks, total)
  out:table(lines)
end
