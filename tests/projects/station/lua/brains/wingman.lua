local spar = require "spar"
local machine = require "spar.machine"
local W = require "actions.weapons"

local covering_fire = spar.action {
  name = "covering fire",
  base = W.round,
  recovery = 0,
  cooldown = 0.35,
  cost = false,
  range = { max = 11 },
  hit = { projectile = { spread = 6, lead = 1 } },
}

local function lane(a, p)
  local r = math.rad(p.facing)
  local dx, dy = a.x - p.x, a.y - p.y
  return dx * math.cos(r) + dy * math.sin(r), -dx * math.sin(r) + dy * math.cos(r), r
end
local function in_lane(a, w)
  local p = w.memory.diver
  local along, across = lane(a, p)
  return along > 0 and math.abs(across) < 1
end
local function leader_down(_, w)
  return w.memory.casualty ~= nil
end
local function told_to_hold(_, w)
  return w.memory.order == "hold"
end
local function shoot(a, w)
  local t = w:nearest(a.x, a.y, { enemies_of = a })
  if t and a:has_line_to(t) then
    a:act(covering_fire, t)
  end
end
return machine.brain {
  name = "wingman",
  initial = "duty",
  states = {
    duty = {
      initial = "follow",
      think = shoot,
      transitions = { { to = "revive", when = leader_down } },
      states = {
        follow = {
          transitions = { { to = "clear", when = in_lane }, { to = "hold", when = told_to_hold } },
          think = function(a, w)
            local p = w.memory.diver
            if a:distance_to(p) > 3 then
              a:move_to(p.x, p.y)
            else
              a:stop()
            end
          end,
        },
        hold = {
          enter = function(a)
            a:stop()
          end,
          transitions = {
            {
              to = "follow",
              when = function(a, w)
                return not told_to_hold(a, w)
              end,
            },
          },
        },
        clear = {
          transitions = { { to = "follow", after = 0.45 } },
          think = function(a, w)
            local _, across, r = lane(a, w.memory.diver)
            local s = across >= 0 and 1 or -1
            a:walk(-math.sin(r) * s, math.cos(r) * s)
          end,
        },
      },
    },
    revive = {
      transitions = {
        {
          to = "duty",
          when = function(a, w)
            return not leader_down(a, w)
          end,
        },
      },
      think = function(a, w)
        local c = w.memory.casualty
        if a:distance_to(c) > 1.2 then
          a.memory.since = nil
          return a:move_to(c.x, c.y)
        end
        a:stop()
        a.memory.since = a.memory.since or w.time
        if w.time - a.memory.since >= 2 then
          a.memory.since = nil
          w:emit("revive", { agent = a })
        end
      end,
    },
  },
}
