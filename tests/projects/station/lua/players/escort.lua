-- A bot for CI and sweeps: walks to the exit, shoots what it sees.
return function(a, w)
  local i = { x = 0, y = 0, held = {}, pressed = {} }
  local t = w:nearest(a.x, a.y, { enemies_of = a })
  local fight = t and a:distance_to(t) < 9 and a:has_line_to(t)
  if fight then
    i.pointer, i.held.fire = { x = t.x, y = t.y }, true
    i.pressed.swap = (a:distance_to(t) < 3) ~= (a.memory.shotgun or false)
    i.pressed.grenade = #w:near(t.x, t.y, 2.5, { enemies_of = a }) >= 5 and a:distance_to(t) > 4
    i.pressed.hack = t.robot.name == "turret" and a:distance_to(t) < 2.5
  end
  local exit = w.memory.exit
  local path = exit and (not fight or a:distance_to(t) > 6) and w:path(a.x, a.y, exit.x, exit.y)
  if path and path[2] then
    local dx, dy = path[2].x - a.x, path[2].y - a.y
    local d = math.max(0.3, math.sqrt(dx * dx + dy * dy))
    i.x, i.y = 0.7 * dx / d, 0.7 * dy / d
  end
  if a.danger and a.danger.source then
    local s = a.danger.source
    local d = a:distance_to(s)
    i.x, i.y, i.pressed.slide = -(s.y - a.y) / d, (s.x - a.x) / d, true
  end
  return i
end
