-- The end of `spar test`: what the tests leave untested, and how many have passed.
local terminal = require "spar.internal.reports.terminal"

---@param out spar.report.Terminal
---@param result spar.report.Tests
local function show_unused(out, result)
  local rows = {}
  for index, part in ipairs(result.unused) do
    local name = part.brain and ("%s, in %s"):format(part.name, part.brain) or part.name
    rows[index] = { ("%s:%d"):format(part.file, part.line), part.kind, name }
  end
  out:say ""
  if rows[1] then
    out:say("No test ran %d of the project's %d actions, states and nodes:", #rows, result.parts)
  else
    out:say("The tests ran all %d of the project's actions, states and nodes.", result.parts)
  end
  out:table(rows)
end

---@param out spar.report.Terminal
---@param result spar.report.Tests
local function show_unnoticed(out, result)
  local rows, headline = {}, "%d of the project's %d numbers can be halved and doubled without failing a test%s"
  for index, number in ipairs(result.unnoticed) do
    rows[index] = { ("%s:%d"):format(number.file, number.line), ("%s = %.6g"):format(number.path, number.value) }
  end
  out:say ""
  out:say(headline, #rows, result.numbers, rows[1] and ":" or ".")
  out:table(rows)
end

---@param result spar.report.Tests
---@return string
return function(result)
  local out = terminal()
  if result.unused then
    show_unused(out, result)
  end
  if result.unnoticed then
    show_unnoticed(out, result)
  end
  out:say("%d passed, %d failed", result.passed, result.failed)
  return out:text()
end
