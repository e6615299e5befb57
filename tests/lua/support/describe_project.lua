-- All that can be seen of a value, as text. A function shows as what it returns, so old code shows as a wrong answer.
local function describe(value, depth, into)
  if type(value) == "function" then
    local ran, result = pcall(value)
    into[#into + 1] = "()"
    describe(ran and result or "fails", depth + 1, into)
  elseif type(value) ~= "table" or depth > 12 then
    into[#into + 1] = type(value) == "table" and "..." or tostring(value)
  else
    into[#into + 1] = "{"
    for key, entry in pairs(value) do
      into[#into + 1] = tostring(key) .. "="
      describe(entry, depth + 1, into)
    end
    describe(type(getmetatable(value)) == "table" and getmetatable(value).answer or nil, depth + 1, into)
    into[#into + 1] = "}"
  end
  return into
end

return function(value)
  return table.concat(describe(value, 0, {}), " ")
end
