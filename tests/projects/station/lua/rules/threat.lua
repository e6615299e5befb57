local threat = {}
function threat.note(a, e)
  if not e.source then
    return
  end
  local t = a.memory.threat or {}
  a.memory.threat = t
  t[e.source] = (t[e.source] or 0) + e.damage
end
function threat.choose(a, world)
  local best, top = nil, 0
  for _, o in ipairs(world:near(a.x, a.y, 15, { enemies_of = a })) do
    local hurt = (a.memory.threat or {})[o] or 0
    if hurt > 0 or o == a.target or a:has_line_to(o) then
      local s = (hurt + 10 * (o.robot.data.menace or 1)) / (4 + a:distance_to(o)) * (o == a.target and 1.3 or 1)
      if s > top then
        best, top = o, s
      end
    end
  end
  return best
end
return threat
