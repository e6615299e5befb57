local spar = require "spar"
local expect = require "spar.expect"
local kit = require "support.kit"
local outpost = require "scenarios.outpost"
local trooper = require "robots.trooper"

local target = spar.robot { base = kit.post, name = "target", anchors = require("robots.ranger").anchors }

-- Against one who stands and looks east, each trait is set beside a trooper that has none.
local function watch(world, trait)
  local post = world:spawn(target, { x = 12, y = 7, team = "ranger" })
  local guard = world:spawn(trooper, { x = 18, y = 8.5, team = "guards" })
  for _, each in ipairs { "aggressiveness", "defensiveness", "cunning" } do
    guard.personality[each] = each == trait and 0.9 or 0
  end
  for _ = 1, 40 do
    world:wait(0.5)
    world:count(trait .. " distance", guard:distance_to(post) / 40)
    world:count(trait .. " hidden", guard:has_line_to(post) and 0 or 1 / 40)
    world:count(trait .. " bearing", math.abs((post:bearing_to(guard) + 180) % 360 - 180) / 40)
  end
  guard:remove()
  post:remove()
end

spar.test {
  name = "a bold trooper comes nearer, a wary one hides, and a sly one goes round",
  map = "outpost",
  seeds = 12,
  seconds = 100,
  script = function(world)
    for _, trait in ipairs { "none", "aggressiveness", "defensiveness", "cunning" } do
      watch(world, trait)
    end
  end,
  check = function(runs)
    local function ratio(trait, measure)
      return kit.mean(runs, trait .. " " .. measure) / kit.mean(runs, "none " .. measure)
    end
    expect.between(ratio("aggressiveness", "distance"), 0, 0.8)
    expect.between(ratio("defensiveness", "hidden"), 1.5, math.huge)
    expect.between(ratio("cunning", "bearing"), 1.5, math.huge)
  end,
}

spar.test {
  name = "creatures attack everyone, nobody else goes for a settler, and every shot is an action's",
  map = "outpost",
  seeds = 8,
  seconds = 60,
  params = { player = "average", biters = 9 },
  script = function(world)
    world:on("action", function(event)
      local aimed_at = event.target and event.target.team
      assert(aimed_at ~= "settlers" or event.agent.team == "creatures", "a settler was targeted")
      world:count(("%s at %s"):format(event.agent.team, aimed_at))
      world:count(event.action)
    end)
    outpost.script(world)
    world:wait(15)
  end,
  check = function(runs)
    local attacks = { "creatures at ranger", "creatures at guards", "creatures at settlers", "guards at ranger" }
    for _, name in ipairs(attacks) do
      expect.between(kit.mean(runs, name), 0.5, math.huge, name)
    end
    expect.between(kit.mean(runs, "reload in cover"), 0.5, math.huge)
    expect.between(kit.mean(runs, "ranger.hits"), 10, kit.mean(runs, "rifle") + 30)
  end,
}
