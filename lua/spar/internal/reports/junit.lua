-- Test results as the JUnit XML that CI servers read: a testsuite for each file.
local xml = require "spar.internal.reports.page.markup"

---@param tests spar.report.Test[]
---@return spar.report.Markup
local function totals(tests)
  local failures, seconds = 0, 0
  for _, test in ipairs(tests) do
    failures, seconds = failures + (test.failure and 1 or 0), seconds + test.seconds
  end
  return xml('tests="%d" failures="%d" errors="0" time="%.3f"', #tests, failures, seconds)
end

---Jenkins splits this into a package and a class at its last dot.
---@param file string
---@return string such as "tests.duel_test"
local function class_of(file)
  return (file:gsub("%.lua$", ""):gsub("^[./]+", ""):gsub("%.", "_"):gsub("/", "."))
end

---@param test spar.report.Test
---@return spar.report.Markup
local function test_case(test)
  return xml(
    '    <testcase name="%s" classname="%s" file="%s" time="%.3f">\n%s%s    </testcase>\n',
    test.name or "(loading the file)",
    class_of(test.file),
    test.file,
    test.seconds,
    test.failure and xml('      <failure message="%s">%s</failure>\n', test.failure:match "[^\r\n]*", test.failure),
    test.printed ~= "" and xml("      <system-out>%s</system-out>\n", test.printed)
  )
end

---@param result { tests: spar.report.Test[] }
---@return string
return function(result)
  local suites, tests, cases = {}, {}, {}
  for index, test in ipairs(result.tests) do
    tests[#tests + 1], cases[#cases + 1] = test, test_case(test)
    if index == #result.tests or result.tests[index + 1].file ~= test.file then
      suites[#suites + 1] = xml('  <testsuite name="%s" %s>\n%s  </testsuite>\n', test.file, totals(tests), cases)
      tests, cases = {}, {}
    end
  end
  local document = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites %s>\n%s</testsuites>\n'
  return xml(document, totals(result.tests), suites).source
end
