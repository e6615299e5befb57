-- A situation fails a robot for what it could have done, and for nothing else.
local spar = require "spar"
local expect = require "spar.expect"
local situations = require "spar.situations"

local poke = spar.action { name = "poke", startup = 0.3, climax = 0.1, hit = { damage = 5, reach = 1.5 } }

local function robot_that(name, think, fields)
  fields = fields or {}
  fields.name, fields.actions = name, fields.actions or { combat = { poke } }
  fields.brain = spar.brain {
    name = name,
    think = function(agent, world)
      agent.target = world:nearest(agent.x, agent.y, { enemies_of = agent })
      return agent.target and think(agent, agent.target)
    end,
  }
  return spar.robot(fields)
end

local starer = robot_that("starer", type)
local giant = robot_that("giant", type, { body = { radius = 0.9 } })
local turret = robot_that("turret", type, { body = { speed = 0 } })
local pacifist = robot_that("pacifist", type, { actions = {} })
local DOOR = { "....#....", "....A....", "....#...." }
local FIRE = { what = "fire", x = 4.5, y = 1.5, seconds = 60 }

for _, case in ipairs {
  { "an open door", starer, DOOR, {}, "stalemate" },
  { "a shut door", starer, DOOR, { { what = "shut", door = "A" } } },
  {
    "a door that opens again",
    starer,
    DOOR,
    { { what = "shut", door = "A" }, { what = "open", door = "A", at = 5 } },
    "stalemate",
  },
  {
    "a door that opens too late",
    starer,
    DOOR,
    { { what = "shut", door = "A" }, { what = "open", door = "A", at = 30 } },
  },
  { "a door that is too narrow", giant, DOOR, {} },
  { "a pit", starer, { "....~....", "....~....", "....~...." }, {} },
  { "a fire in the door", starer, DOOR, { FIRE } },
  { "a fire on open ground", starer, false, { FIRE }, "stalemate" },
  { "a robot that cannot walk", turret, false, {} },
  {
    "the same with its enemy in reach",
    turret,
    false,
    { { what = "teleport", whom = 2, x = 2.5, y = 1.5 } },
    "stalemate",
  },
  { "a robot with no attack", pacifist, false, {} },
} do
  local name, robot, map, mishaps, kind = table.unpack(case)
  spar.test {
    name = ("%s is %s"):format(name, kind and "a " .. kind or "no finding"),
    script = function(world)
      local agents = { { team = "red", x = 1.5, y = 1.5 }, { who = "post", team = "blue", x = 7.5, y = 1.5 } }
      local passed, message =
        pcall(situations.play, world, robot, { map = map or nil, agents = agents, mishaps = mishaps })
      expect.equal(not passed and message:match ": (%l+): " or nil, kind)
    end,
  }
end

spar.test {
  name = "a mishap waits for its moment",
  script = function(world)
    local poker, fell_in = robot_that("poker", function(agent, target)
      return agent.world.time > 2 and agent:act(poke, target)
    end)
    world:on("remove", function()
      fell_in = world:agents()[1].phase
    end)
    local agents = situations.play(world, poker, {
      agents = { { team = "red" }, { who = "post", team = "blue", x = 1 } },
      mishaps = { { what = "vanish", whom = 2, at = 1, during = "startup" } },
    })
    expect.equal({ fell_in, agents[1].alive, agents[2].alive }, { "startup", true, false })
  end,
}

spar.test {
  name = "a situation that is wrong is refused",
  script = function(world)
    for text, situation in pairs {
      ["did you mean 'mishaps'"] = { mishap = {} },
      ["did you mean 'post'"] = { agents = { { who = "pots" } } },
      ["needs `whom` for 'die'"] = { mishaps = { { what = "die" } } },
      ["there is no such agent"] = { mishaps = { { what = "die", whom = 1 } } },
      ["the map is wrong in row 2"] = { map = { "...", "." } },
    } do
      expect.error(function()
        situations.play(world, starer, situation)
      end, text)
    end
  end,
}

spar.test {
  name = "a test can give its map as rows",
  map = DOOR,
  script = function(world)
    expect.equal({ world:has_line(1, 0.5, 8, 0.5), world:has_line(1, 1.5, 8, 1.5) }, { false, true })
    expect.equal(world:markers("A")[1].x, 4.5)
  end,
}
