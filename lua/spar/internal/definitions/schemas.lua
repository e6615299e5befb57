-- Every field of every kind of definition, with its range and default.
local inputs = require "spar.internal.definitions.inputs"
local look_schemas = require "spar.internal.definitions.look_schemas"
local modules = require "spar.internal.loader.modules"
local types = require "spar.internal.definitions.types"
local values = require "spar.internal.values"
local views = require "spar.internal.views"

local LARGE = 1e9

---@param default? number
local function amount(default)
  return types.number(0, LARGE, default)
end

---@param default? number
local function signed(default)
  return types.number(-LARGE, LARGE, default)
end

---@param default? number
local function speed(default)
  return types.number(0, 1000, default)
end

---@param default integer[]
local function layers(default)
  return types.list(types.integer(0, 2), default)
end

local function is_text(value)
  return type(value) == "string" and value ~= "" and not value:find "%c"
end

local name = types.required(types.where("text of up to 64 bytes without '.', ':' or '='", function(value)
  return is_text(value) and #value <= 64 and not value:find "[.:=]"
end))

local function is_channel(value)
  return type(value) == "number" and value >= 0 and value <= 255
end

local color = types.where('"#rrggbb", or { red, green, blue } from 0 to 255', function(value)
  if type(value) == "table" then
    return #value == 3 and is_channel(value[1]) and is_channel(value[2]) and is_channel(value[3])
  end
  return type(value) == "string" and value:find "^#%x%x%x%x%x%x$"
end)

local schemas = {}

---@param fields table<string, spar.internal.Type>
local function optional(label, fields)
  return types.record(label, fields, { optional = true })
end

---@param fields table<string, spar.internal.Type>
local function move(fields)
  fields.direction = types.choice({ "toward", "away", "left", "right" }, "toward", types.number(-360, 360))
  fields.speed = speed()
  fields.stop_short = types.number(0, 1e6)
  return optional("a move", fields)
end

local phase = optional("a phase", {
  resilience = types.number(-LARGE, LARGE),
  invulnerable = types.boolean(false),
  turn = amount(0),
  move = move {},
})

---Keyframes, in order.
---@param fields table<string, spar.internal.Type>
local function keys(fields)
  fields.at = types.required(types.number(0, 3))
  local list = types.list(types.record("a key", fields))
  list.check = function(entries, path)
    if #entries == 0 then
      return path .. " needs at least one key"
    end
    for index = 2, #entries do
      if (entries[index].at or 3) <= (entries[index - 1].at or -1) then
        return ("%s[%d].at must be later than the key before it"):format(path, index)
      end
    end
  end
  return list
end

local range = types.record("a range", { min = types.number(0, 1e6, 0), max = types.number(0, 1e6) }, {
  optional = true,
  check = function(span)
    if span.max and span.max < span.min then
      return ("range.max, %g, is less than range.min, %g"):format(span.max, span.min), "range.max"
    end
  end,
})

local points = types.list(types.list(amount(), nil, 2, 2), nil, 2, 64)
points.check = function(entries, path)
  for index, point in ipairs(entries) do
    local x, at = point[1] or 1, ("%s[%d]"):format(path, index)
    if x > 1 then
      return ("%s has an x of %g, but a curve runs from 0 to 1; set the scale with from and to"):format(at, x), at
    elseif index > 1 and x < (entries[index - 1][1] or 0) then
      return ("%s lies left of the point before it; list them in order of x"):format(at), at
    end
  end
end

-- The helpers `considerations` and `curves` say what each of these names means.
local SHARES = { health = true, target_health = true }
local CURVES = { "linear", "square", "root", "smooth", "step" }

---@param input spar.internal.Type
local function considerations(input)
  local fields = {
    name = types.where("a line of text", is_text),
    input = types.required(input),
    from = signed(0),
    to = signed(1),
    invert = types.boolean(false),
    curve = types.choice(CURVES, "linear", points),
  }
  local function check(rule, path)
    if rule.from == rule.to then
      return ("%s has %g as both from and to; they must differ"):format(path, rule.to), path .. ".to"
    elseif SHARES[rule.input] then
      return inputs.check_share(rule, path)
    end
  end
  return types.list(types.record("a consideration", fields, { check = check }), {})
end

---@param item spar.internal.Type
local function by_meter(item)
  local map = types.map(item, 6)
  map.default, map.check = nil, inputs.check_meter_names
  return map
end

local restores = by_meter(amount())
function restores.check(entries, path)
  return inputs.check_meter_names(entries, path, "health")
end

local quirks = types.map(signed(), 64)
quirks.check = function(entries, path)
  for trait in pairs(schemas.personality.fields) do
    if entries[trait] then
      return ("%s.%s is named like a trait; give the quirk a name of its own"):format(path, trait), path .. "." .. trait
    end
  end
end

---Settings that could never take effect.
---@param action spar.Action
---@return string? objection
---@return string? path
local function check_timing(action)
  local window, length = action.cancel_window, action.startup + action.climax + action.recovery
  if action.guard and action.climax == 0 then
    return "a guard stands during the climax, so climax needs a length", "guard"
  elseif window and window.from >= math.min(window.to or length, length) then
    local message = "cancel_window opens at %g s, but it or the action is over by %g s"
    return message:format(window.from, math.min(window.to or length, length)), "cancel_window"
  end
  local shooting = action.hit and action.hit.projectile and action.hit
  if shooting and shooting.at then
    return "hit.at has no meaning for a projectile", "hit.at"
  elseif shooting and shooting.every and action.climax == 0 then
    return "hit.every fires again during the climax, so climax needs a length", "hit.every"
  elseif action.feint and action.startup == 0 then
    return "a feint breaks off the start-up, so startup needs a length", "feint"
  end
  for phase_name in pairs(action.phases or {}) do
    if action[phase_name] == 0 and not (phase_name == "climax" and action.hit) then
      return ("phases.%s is set, but %s has no length"):format(phase_name, phase_name), "phases." .. phase_name
    end
  end
end

local feint = types.where("true, or a chance from 0 to 1", function(value)
  return value == true or type(value) == "number" and value >= 0 and value <= 1
end)
feint.low, feint.high = 0, 1

schemas.action = types.record("an action", {
  name = name,
  startup = amount(0),
  climax = amount(0),
  recovery = amount(0),
  cooldown = amount(0),
  resilience = signed(0),
  weight = signed(1),
  priority = signed(0),
  aggressiveness = signed(0),
  defensiveness = signed(0),
  cunning = signed(0),
  attack_weight = amount(1),
  interruptible = types.boolean(false),
  layers = layers { 0, 1, 2 },
  range = range,
  considerations = considerations(inputs.type()),
  cost = by_meter(amount()),
  restores = restores,
  walk = types.number(0, 1),
  hold = types.number(0, 3600),
  feint = feint,
  quirks = quirks,
  data = types.free(),
  hit = types.record("an action's hit", {
    damage = amount(0),
    reach = types.required(types.number(0, 1e6)),
    destabilization = amount(0),
    arc = types.number(0, 360, 90),
    stun = amount(),
    knockback = types.number(0, 1000),
    target_only = types.boolean(false),
    affects = types.choice({ "others", "all", "allies" }, "others"),
    width = types.number(0.001, 1e6),
    height = types.number(0.001, 1e6),
    force = amount(),
    at = types.choice { "target" },
    every = types.number(0.001, 1e6),
    unblockable = types.flag(),
    drain = by_meter(amount()),
    projectile = optional("a projectile", {
      speed = types.required(types.number(0.1, 1000)),
      radius = types.number(0.001, 100, 0.15),
      count = types.integer(1, 360, 1),
      spread = types.number(0, 360, 0),
      lead = types.number(0, 1, 0),
    }),
  }, { optional = true }),
  move = move { phase = types.choice({ "startup", "climax", "recovery", "all" }, "climax") },
  phases = optional("an action's phases", { startup = phase, climax = phase, recovery = phase }),
  cancel_window = optional("a cancel window", { from = amount(0), to = amount() }),
  guard = optional("a guard", {
    arc = types.number(0, 360, 150),
    strength = amount(),
    leak = types.number(0, 1, 0),
    parry = amount(0),
    stun = amount(0.8),
    cost = by_meter(amount()),
  }),
  limb = optional("a limb", {
    name = types.choice({ "left_fist", "right_fist", "left_foot", "right_foot" }, "right_fist"),
    zone = types.choice({ "head", "body", "legs" }, "head"),
    area = amount(25),
    keys = types.required(
      keys { forward = types.number(-2, 2, 0), out = types.number(-2, 2, 0), up = types.number(-2, 2, 0) }
    ),
  }),
  head = keys { yaw = types.number(-180, 180, 0), pitch = types.number(-180, 180, 0) },
  followed_by = types.list(types.definition "action"),
  max_repeats = types.integer(1, 1000),
  on_strike = types.hook(),
  available = types.hook(),
  on_start = types.hook(),
  as_long_as = types.hook(),
  on_climax = types.hook(),
  on_end = types.hook(),
}, { check = check_timing })

schemas.personality = types.record("a personality", {
  aggressiveness = signed(0.5),
  defensiveness = signed(0.5),
  cunning = signed(0.5),
  lucidity = types.number(0, 1, 0.5),
  reactivity = types.number(0, 1, 0.5),
})

local anchors = types.record("a robot's anchors", {
  gaps = types.list(types.number(0, 1000), { 0.5, 2, 5 }, 1, 3),
  points = types.list(types.integer(0, 64), { 6, 10, 14 }, 1, 3),
}, {
  check = function(rings)
    if #rings.gaps ~= #rings.points then
      return ("anchors has %d gaps and %d counts of points; give one of each per ring"):format(
        #rings.gaps,
        #rings.points
      )
    end
  end,
})

local SLOTS_MOST = 256

local function is_seconds(value)
  return type(value) == "number" and value >= 0 and value <= LARGE
end

local gap = types.where("seconds, or the least and then the most of them, as in { 0.5, 1.5 }", function(value)
  if type(value) == "table" then
    return #value == 2 and is_seconds(value[1]) and is_seconds(value[2]) and value[1] <= value[2]
  end
  return is_seconds(value)
end, 0)

local circle = types.record("a circle", {
  slots = types.integer(0, SLOTS_MOST),
  radius = types.number(0.01, 1000, 3),
  outer_radius = types.number(0.01, 2000),
  arc = types.number(0, 360, 360),
  grid_capacity = amount(),
  attack_capacity = amount(10),
  difficulty = types.number(0, 1000, 1),
  one_at_a_time = types.boolean(false),
  gap = gap,
  release = types.choice({ "attack", "death" }, "attack"),
}, {
  optional = true,
  complete = function(rules)
    rules.grid_capacity = rules.grid_capacity or math.max(12, rules.slots or 0)
    rules.slots = rules.slots or math.min(math.ceil(rules.grid_capacity), SLOTS_MOST)
    rules.outer_radius = rules.outer_radius or rules.radius + 3
  end,
  check = function(rules)
    if rules.outer_radius < rules.radius then
      return ("circle.outer_radius, %g, is inside its radius, %g"):format(rules.outer_radius, rules.radius),
        "circle.outer_radius"
    end
  end,
})

schemas.traits = types.record("a robot's traits", {
  virulence = types.number(0, 1e6, 1),
  susceptibility = types.number(0, 1e6, 1),
})

schemas.pathogen = types.record("a pathogen", {
  name = name,
  threshold = types.number(0, 1, 0.5),
  fraction = types.number(0, 1, 0.2),
  range = types.number(0, 1e6, 4),
  memory = types.number(0, 1e7, 2),
  delay = types.number(0, 1e7, 0),
  decay = amount(0),
  color = color,
  dose = types.hook(),
})

-- Looked up at each call, so that an edit to spar.targeting reaches every robot.
local function choose_target(agent, world)
  return modules.require("spar.targeting").nearest_enemy(agent, world)
end

local meter = types.record("a meter", {
  max = types.number(0.001, LARGE, 100),
  regen = amount(0),
  delay = amount(0),
  color = color,
  on_empty = types.hook(),
})

local place_query = types.record("a place query", {
  around = types.choice({ "self", "target" }, "self"),
  ring = optional("a ring", { radius = types.required(types.number(0.01, 1000)), points = types.integer(1, 256, 12) }),
  grid = optional(
    "a grid",
    { radius = types.required(types.number(0.01, 1000)), spacing = types.number(0.01, 1000, 1) }
  ),
  markers = types.where("a marker's name", is_text),
  sight = types.choice { "seen", "hidden" },
  filter = types.hook(),
  apart = types.number(0, 1000, 1),
  walk = amount(),
  considerations = considerations(types.choice({ "distance", "target_distance" }, nil, types.hook())),
  bonus = types.number(0, 1000, 0.25),
  among = types.integer(1, 1000, 1),
}, {
  check = function(query, path)
    if not (query.ring or query.grid or query.markers) then
      return path .. " has no candidates; give it a ring, a grid or markers"
    elseif query.grid and query.grid.radius / query.grid.spacing > 30 then
      return path .. ".grid has too many points; its radius may be up to 30 times its spacing", path .. ".grid"
    end
  end,
})

---@param robot spar.Robot
---@return string? objection
---@return string? path
local function check_robot(robot)
  inputs.check_robot(robot)
  local known = inputs.personal_to(robot)
  for varied in pairs(robot.variety) do
    if not known[varied] then
      local advice = views.suggest(varied, known)
      return ("variety.%s is neither a trait nor one of its quirks; %s"):format(varied, advice), "variety." .. varied
    end
  end
end

schemas.robot = types.record("a robot", {
  name = name,
  body = types.record("a robot's body", {
    radius = types.number(0.01, 100, 0.4),
    mass = types.number(0.001, LARGE, 80),
    speed = speed(3),
    health = types.number(0.001, 1e15, 100),
    resilience = signed(0),
    immortal = types.boolean(false),
    stun_limit = types.number(0, 3600),
    turn_rate = types.number(0.001, LARGE),
    time_gap = types.number(0.05, 10),
    arm = types.number(0.01, 1000),
    leg = types.number(0.01, 1000),
    neck = optional("a neck", {
      stiffness = types.number(0, 1e15, 100),
      damping = types.number(0, 1e15, 6),
      limit = types.number(0, 180, 90),
    }),
  }),
  senses = optional("a robot's senses", { field_of_view = types.number(0, 360, 360), range = amount() }),
  perception = optional("a robot's perception", {
    rise = amount(0.8),
    fall = amount(4),
    memory = amount(10),
    call = types.number(0, 1e6, 10),
  }),
  meters = by_meter(meter),
  places = types.map(place_query, 16),
  overlays = types.list(types.definition "overlay", {}),
  personality = schemas.personality,
  quirks = quirks,
  variety = types.map(amount(), 69),
  brain = types.definition "brain",
  layers = types.list(types.integer(0, 2), { 0 }, 1, 3),
  actions = types.record("a robot's actions", {
    approach = types.list(types.definition "action", {}),
    combat = types.list(types.definition "action", {}),
  }),
  anchors = anchors,
  formula = types.hook(),
  color = color,
  look = look_schemas.look,
  grid_weight = amount(1),
  circle = circle,
  traits = types.map(schemas.traits, 16),
  data = types.free(),
  choose_target = types.hook(choose_target),
  on_hit = types.hook(),
  on_death = types.hook(),
}, { check = check_robot })

schemas.brain = types.record("a brain", {
  name = name,
  think = types.required(types.hook()),
  interval = amount(0.1),
  while_busy = types.boolean(false),
  avoids_hazards = types.boolean(false),
  data = types.free(),
  on_kill = types.hook(),
  on_death = types.hook(),
})

local function factor()
  return types.number(0.01, 100, 1)
end

schemas.overlay = types.record("an overlay", {
  name = name,
  scale = types.record("an overlay's scale", {
    size = factor(),
    mass = factor(),
    health = factor(),
    speed = types.number(0, 100, 1),
    damage = types.number(0, 100, 1),
    reach = factor(),
    duration = factor(),
  }),
  add = types.record("what an overlay adds", {
    resilience = signed(0),
    destabilization = signed(0),
    stun = signed(0),
    aggressiveness = signed(0),
    defensiveness = signed(0),
    cunning = signed(0),
    lucidity = signed(0),
    reactivity = signed(0),
  }),
})

local function stage_fields(fields)
  fields.script = types.required(types.hook())
  fields.map = types.where("a map's name or relative path, or a list of its rows", function(value)
    if values.is_data(value) then
      return values.is_list(value) and value[1] and pcall(table.concat, value)
    end
    return is_text(value) and not value:find "^/"
  end)
  fields.walls = types.list(types.where("a layer's name", is_text))
  fields.underlay = look_schemas.underlay
  fields.seconds = amount(60)
  fields.params = types.free()
  return fields
end

---@param scenario spar.Scenario
---@return string? objection
---@return string? path
local function check_choices(scenario)
  for param, options in pairs(scenario.choices) do
    local value, is_among = scenario.params[param], false
    for _, option in ipairs(options) do
      is_among = is_among or option == value
    end
    if not is_among then
      local message = "params.%s must be one of %s, not %s"
      return message:format(param, table.concat(options, ", "), tostring(value)), "params." .. param
    end
  end
end

local choices = types.map(types.list(types.where("some text", is_text), nil, 1, 100), 100)
schemas.scenario = types.record(
  "a scenario",
  stage_fields { name = name, choices = choices, setup = types.hook(), resume = types.hook() },
  { check = check_choices }
)

schemas.test = types.record(
  "a test",
  stage_fields {
    name = types.required(types.where("a line of text", is_text)),
    seeds = types.integer(1, 1000000, 1),
    seed = types.integer(-9000000000000000, 9000000000000000),
    passes = types.where("a share above 0 and up to 1, such as 0.95", function(value)
      return type(value) == "number" and value > 0 and value <= 1
    end, 1),
    check = types.hook(),
    scenario = types.definition "scenario",
    inputs = types.where("a list of steps", function(value)
      return values.is_data(value) and values.is_list(value)
    end),
    console = types.list(types.record("a line", {
      at = types.required(amount()),
      it = types.integer(1, 4294967295),
      run = types.required(types.where("a line of Lua", function(value)
        return type(value) == "string"
      end)),
    })),
  },
  {
    check = function(test)
      return test.seed and test.seeds > 1 and "it plays only its seed, so it cannot have seeds too" or nil, "seeds"
    end,
  }
)

---Keyframes, looks and colours have many numbers, and nobody balances or tests them one by one.
---@param path string dotted, within a definition
---@return boolean
function schemas.is_art(path)
  return (
    path:find "^head%.%d"
    or path:find "^limb%.keys%."
    or path:find "^look%."
    or ("." .. path .. "."):find "%.color%."
  ) ~= nil
end

return schemas
