-- HTML and XML from templates. Whatever is put into one is escaped, unless it was itself made here, so a user's text
-- always stays text.
local core = require "spar.internal.core"

---@alias spar.report.Markup { source: string }
---@alias spar.report.Content spar.report.Markup|string|number|false|nil|spar.report.Content[]

---@param content any
---@return string|number
local function source_of(content)
  if type(content) == "string" then
    return core.xml(content)
  elseif type(content) ~= "table" then
    return content or ""
  elseif content.source then
    return content.source
  end
  local parts = {}
  for index, part in ipairs(content) do
    parts[index] = source_of(part)
  end
  return table.concat(parts)
end

---@param template string as for string.format
---@param ... spar.report.Content a list is joined, and false or nil is nothing
---@return spar.report.Markup
return function(template, ...)
  local contents = table.pack(...)
  for index = 1, contents.n do
    contents[index] = source_of(contents[index])
  end
  return { source = template:format(table.unpack(contents, 1, contents.n)) }
end
