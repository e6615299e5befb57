local spar = require "spar"
local expect = require "spar.expect"
local ronin = require "robots.ronin"
local moves = require "actions.ronin"

local dummy = spar.robot { name = "dummy", body = { health = 1000 } }

local function play(world, inputs)
  local hero = world:spawn(ronin, { team = "blue" })
  hero.memory.player, hero.memory.inputs = "scripted", inputs
  return hero
end

spar.test {
  name = "three presses make the three-hit combo",
  script = function(world)
    world:spawn(dummy, { x = 1.4, team = "red" })
    play(world, { { at = 0, press = "cut" }, { at = 0.2, press = "cut" }, { at = 0.45, press = "cut" } })
    for _, cut in ipairs { "cut1", "cut2", "cut3" } do
      expect.equal(expect.event(world, { kind = "hit" }, 0.6).action, cut)
    end
    expect.no_event(world, { kind = "hit" }, 1)
  end,
}

spar.test {
  name = "holding the button gives the full cleave",
  script = function(world)
    local hits = world:collect { kind = "hit", action = "full_cleave" }
    world:spawn(dummy, { x = 1.8, team = "red" })
    play(world, { { at = 0, hold = "cleave" }, { at = 0.8, release = "cleave" } })
    world:wait(2)
    expect.equal(#hits, 1)
  end,
}

spar.test {
  name = "the charger throws nothing but full cleaves",
  script = function(world)
    local hits = world:collect { kind = "hit", action = "full_cleave" }
    world:spawn(spar.robot { name = "rock", body = { health = 1000, resilience = 99 } }, { x = 2, team = "red" })
    world:spawn(ronin, { team = "blue" }).memory.player = "charger"
    expect.no_event(world, { kind = "hit", action = "cleave" }, 4)
    expect.equal(#hits, 3)
  end,
}

spar.test {
  name = "the advancing hoplite blocks knives from the front",
  seeds = 20,
  script = function(world)
    local hoplite = world:spawn(require "robots.hoplite", { x = 10, team = "red", facing = 180 })
    local thrower = world:spawn(spar.robot { name = "thrower", meters = { knives = { max = 3 } } }, { team = "blue" })
    for _ = 1, 3 do
      world:wait(0.45 + math.random() * 0.3)
      thrower:act(moves.knife, hoplite)
    end
    world:wait(0.5)
    expect.equal(hoplite.health, 90, "the hoplite's health")
  end,
}

spar.test {
  name = "the shaman enrages a friend, and the rage wears off",
  script = function(world)
    local frenzy = spar.find("robots.shaman", "overlay", "frenzy")
    local shaman = world:spawn(require "robots.shaman", { x = 8, team = "red" })
    local friend = world:spawn(dummy, { x = 6, team = "red" })
    world:spawn(dummy, { team = "blue" })
    expect.eventually(world, function()
      return friend:has_overlay(frenzy)
    end, 2, "enraged")
    shaman:kill()
    expect.eventually(world, function()
      return not friend:has_overlay(frenzy)
    end, 5.1, "calm again")
  end,
}

spar.test {
  name = "the oni roars at half health, and only then whirls",
  seeds = 20,
  script = function(world)
    local oni = world:spawn(require "robots.oni", { x = 3, team = "red" })
    local hero = world:spawn(spar.robot { name = "post", body = { health = 1e5 } }, { team = "blue" })
    expect.no_event(world, { kind = "action", action = "whirl" }, 8, "in phase 1")
    oni:damage(211, { source = hero })
    expect.event(world, { kind = "action", action = "roar" }, 3)
    expect.event(world, { kind = "action", action = "whirl" }, 30)
  end,
}

spar.test {
  name = "the bowman gets away from someone close",
  seeds = 20,
  script = function(world)
    local hops = world:collect { kind = "action", action = "hop" }
    local bowman = world:spawn(require "robots.bowman", { x = 1.5, team = "red" })
    world:spawn(dummy, { team = "blue" })
    expect.eventually(world, function()
      return #hops > 0 or bowman.x > 3
    end, 8, "a retreat")
  end,
}
