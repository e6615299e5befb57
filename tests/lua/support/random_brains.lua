-- Random machines and trees whose every hook checks the rules. A part's path says where it is: each step is a digit,
-- after "|" among parts that run side by side and after "/" among those that take turns. Another `version` of the same
-- `seed` leaves out other parts.
local spar = require "spar"
local machine = require "spar.machine"
local tree = require "spar.tree"

local blow = spar.action { name = "blow", startup = 0.1, recovery = 0.1, hit = { reach = 0.1 } }

local function dice(...)
  local hash = 17
  for _, byte in ipairs { table.concat({ ... }, ","):byte(1, -1) } do
    hash = (hash * 48271 + byte * 7919) % 2147483647
  end
  return hash * 48271 % 2147483647 / 2147483647
end

local function books(agent)
  agent.memory.books = agent.memory.books or { open = {}, marks = {}, digest = 0, attacked_until = -1 }
  return agent.memory.books
end

local function note(agent, ...)
  local own, world = books(agent), agent.world
  own.digest = math.floor(dice(own.digest, world.tick, ...) * 1e9)
  world:count((...))
end

local function are_rivals(one, other)
  for at = 2, math.min(#one, #other), 2 do
    if one:sub(at, at) ~= other:sub(at, at) then
      return one:sub(at - 1, at - 1) == "/"
    end
  end
  return false
end

-- On the very tick, unless an attack was in the way or the brain was edited.
local function check_timer(agent, since, ticks)
  local world = agent.world
  local is_excused = books(agent).attacked_until >= since + ticks or world.memory.edited_at >= since
  assert(world.tick == since + ticks or is_excused and world.tick > since + ticks, "a timer is not on time")
  note(agent, "timers")
end

local function with_hooks(path, part, reasons)
  local enter, think = part.enter, part.think
  function part.enter(agent, world)
    local open = books(agent).open
    assert(agent.alive and not open[path], "entered twice, or after it has gone")
    for other in pairs(open) do
      assert(not are_rivals(path, other), "entered before the old one has left")
    end
    assert(path:find "|" or not agent.action, "entered during an attack")
    open[path] = world.tick
    note(agent, "enters", path)
    return enter and enter(agent, world)
  end
  function part.think(agent, world)
    assert(books(agent).open[path], "it thinks though it has left")
    return think and think(agent, world)
  end
  function part.exit(agent, world, reason)
    local own = books(agent)
    assert(own.open[path], "left twice")
    assert(reasons:find(reason, 1, true) and agent.alive ~= (reason == "died" or reason == "removed"), reason)
    assert(reason ~= "reloaded" or not require("edition").paths[path], "it lost a place that is still there")
    own.open[path], own.marks[path] = nil, world.tick
    for other in pairs(own.open) do
      assert(other:sub(1, #path) ~= path, "left before what is inside it")
    end
    note(agent, reason, path)
  end
  return part
end

local function sometimes(chance)
  return function()
    return math.random() < chance
  end
end

local function succeed()
  return "success"
end

local function dither(agent, world)
  local roll = math.random()
  if roll < 0.1 and agent:act(blow) then
    books(agent).attacked_until = world.tick + 13
  elseif roll > 0.997 then
    world.memory.meddle(agent)
  end
  return roll > 0.1 and roll < 0.2 and "success" or roll > 0.2 and roll < 0.25 and "failure" or nil
end

return function(seed, version)
  local paths, make_node, make_brain = {}, nil, nil

  local function roll(path, what, most)
    return math.floor(dice(seed, path, what) * most) + 1
  end

  local function steps(path, mark)
    local kept = {}
    for index = 1, roll(path, "count", 3) + 1 do
      kept[#kept + 1] = (index == 2 or dice(seed, version, path, index) > 0.25) and path .. mark .. index or nil
    end
    return kept
  end

  local function task(path, think, enter)
    paths[path] = true
    local reasons = "success failure aborted died removed reloaded"
    return tree.task(with_hooks(path, { name = path:gsub("/", "-"), think = think, enter = enter }, reasons))
  end

  local function children(path, mark)
    local nodes = {}
    for index, inner in ipairs(steps(path, mark)) do
      nodes[index] = make_node(inner)
    end
    return nodes
  end

  local NODES = {
    function(path)
      return tree.selector(children(path, "/"))
    end,
    function(path)
      return tree.sequence(children(path, "/"))
    end,
    function(path)
      local nodes = children(path, "|")
      nodes.need = ({ "all", "any" })[roll(path, "need", 2)]
      return tree.parallel(nodes)
    end,
    function(path)
      return tree.selector { tree.guard(sometimes(0.6), make_node(path .. "/1")), make_node(path .. "/2") }
    end,
    function(path)
      return tree.invert(tree.loop(2, make_node(path .. "/1")))
    end,
    function(path)
      return tree.timeout(roll(path, "limit", 90) / 60, tree.run(make_brain(path .. "/1")))
    end,
    function(path)
      local ticks = roll(path, "wait", 30)
      local function check(agent)
        check_timer(agent, books(agent).marks[path .. "/1"], ticks)
      end
      return tree.sequence { task(path .. "/1", succeed), tree.wait(ticks / 60), task(path .. "/2", succeed, check) }
    end,
    -- The cooldown runs on while another branch does.
    function(path)
      local ticks = roll(path, "cooldown", 30) + 1
      local function check(agent, world)
        local marks = books(agent).marks
        assert(world.tick >= (marks[path .. "/1"] or -ticks) + ticks or world.memory.edited_at > 0, "it has not cooled")
        if marks[path .. "/2"] == world.tick and marks[path .. "/1"] and marks.resting == path then
          check_timer(agent, marks[path .. "/1"], ticks)
        end
      end
      local function rest(agent, world)
        local marks = books(agent).marks
        marks.resting = world.tick < (marks[path .. "/1"] or -ticks) + ticks and path or nil
      end
      return tree.loop(
        3,
        tree.selector { tree.cooldown(ticks / 60, task(path .. "/1", succeed, check)), task(path .. "/2", nil, rest) }
      )
    end,
    function(path)
      local function arm(agent)
        books(agent).marks["may draw" .. path] = true
      end
      local function draw(agent)
        assert(books(agent).marks["may draw" .. path], "it has drawn again")
        books(agent).marks["may draw" .. path] = nil
        note(agent, "draws")
      end
      local choice = tree.random { task(path .. "/2", dither, draw), task(path .. "/3", dither, draw) }
      return tree.sequence { task(path .. "/1", succeed, arm), choice }
    end,
  }

  function make_node(path)
    return #path > 6 and task(path, dither) or NODES[roll(path, "kind", #NODES)](path)
  end

  local function make_states(path, into)
    local inner = steps(path, "/")
    into.states, into.initial, into.history = {}, "2", path ~= into.top and roll(path, "history", 2) == 1 or nil
    for index, own in ipairs(inner) do
      local to, ticks = inner[index % #inner + 1]:sub(-1), roll(own, "after", 40)
      local function is_on_time(agent)
        check_timer(agent, books(agent).open[own], ticks)
        return true
      end
      local state = { think = dither }
      state.transitions = ({
        { { to = to, after = ticks / 60, when = is_on_time } },
        { { to = to, when = sometimes(0.2) }, { to = "/2", on = "action_end" } },
        { { to = to, when = sometimes(0.3), after = 0.2 } },
      })[roll(own, "way out", 3)]
      local holds = #own < 8 and roll(own, "holds", 3)
      state.brain = holds == 1 and make_brain(own .. "/1") or nil
      paths[own], into.states[own:sub(-1)] =
        true, with_hooks(own, holds == 2 and make_states(own, state) or state, "left died removed reloaded")
    end
    into.top = nil
    return into
  end

  function make_brain(path)
    local name, kind = "b" .. path, roll(path, "brain", 5)
    local fields = { name = name, interval = ({ 0.1, 0.1, 1 })[roll(path, "interval", 3)] }
    if kind <= 2 then
      fields.top = path
      return machine.brain(make_states(path, fields))
    elseif kind <= 4 or #path > 6 then
      fields.root = make_node(path)
      return tree.brain(fields)
    end
    local inner = make_brain(path .. "/1")
    function fields.think(agent, world, reason)
      inner.think(agent, world, reason)
    end
    return spar.brain(fields)
  end

  local robots = {}
  for index = 1, 2 do
    robots[index] = spar.robot { name = "robot " .. index, brain = make_brain("/" .. index) }
  end
  return { robots = robots, paths = paths, books = books, dice = dice }
end
