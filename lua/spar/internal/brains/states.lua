-- How a state machine thinks. Its root is a state with no name.
local core = require "spar.internal.core"
local runner = require "spar.internal.brains.runner"

local world = core.world

-- In one thought.
local TRANSITIONS_MOST = 100

---@class spar.internal.Transition: spar.TransitionSpec
---@field path integer[] to its goal, from the root
---@field goal spar.internal.Node

---@param place spar.internal.Place
---@return spar.internal.Place?
local function running_state(place)
  local child = place.node.initial and place.inner[place.at]
  return child and child.active and child or nil
end

---Enters the states along `path`, and below them the initial ones, or those that history gives.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param path integer[]?
local function descend(mind, root, path)
  local place = root
  while place.node.initial do
    local node, child = place.node, running_state(place)
    if not child and runner.is_over(mind) then
      return
    elseif not child then
      place.at = path and path[node.depth + 1] or node.history and place.at or node.initial
      child = runner.child(place, place.at)
      root.trail = root.trail or {}
      table.insert(root.trail, child.node.name)
      runner.enter(mind, child)
    end
    place = child
  end
end

---A reason is kept until the state has been asked about it, so none is lost during an attack or a least time.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
local function listen(mind, root)
  local place = root.node.listens and running_state(root)
  while place do
    for _, transition in ipairs(place.node.transitions) do
      if mind.reasons[transition.on] then
        place.notes.heard = place.notes.heard or {}
        place.notes.heard[transition.on] = true
      end
    end
    place = running_state(place)
  end
end

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param transition spar.internal.Transition
---@return any holds
---@return any words
local function holds(mind, place, transition)
  local heard = place.notes.heard
  if transition.on and not (heard and heard[transition.on]) then
    return false
  elseif transition.after and not runner.is_due(mind, place.since + runner.span(mind, place, transition.after)) then
    return false
  elseif transition.when then
    return transition.when(mind.agent, world)
  end
  return true
end

---The innermost state's come first.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@return spar.internal.Place? source
---@return spar.internal.Transition?
---@return any words
local function find_transition(mind, place)
  local node = place.node
  local child, transitions = node.initial and running_state(place), node.transitions
  if child then
    local source, transition, words = find_transition(mind, child)
    if source then
      return source, transition, words
    end
  end
  if node.at_least and not runner.is_due(mind, place.since + runner.span(mind, place, node.at_least)) then
    return nil
  end
  for index = 1, #transitions do
    local fires, words = holds(mind, place, transitions[index])
    if fires then
      return place, transitions[index], words
    end
  end
  place.notes.heard = nil
end

---The source and the goal are both left, even if one lies within the other.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param source spar.internal.Place
---@param transition spar.internal.Transition
local function take(mind, root, source, transition)
  local outer, path = root, transition.path
  for depth = 1, math.min(source.node.depth, #path) - 1 do
    if outer.at ~= path[depth] then
      break
    end
    outer = outer.inner[outer.at]
    if transition.on and outer.notes.heard then
      outer.notes.heard[transition.on] = nil
    end
  end
  runner.leave(mind, outer.inner[outer.at], "aborted")
  descend(mind, root, path)
end

---@param root spar.internal.Place
local function refuse_endless_chain(root)
  local names, last = root.trail, #root.trail
  local first = last - 1
  while first > 1 and names[first] ~= names[last] do
    first = first - 1
  end
  local record, chain = root.record or root.node.record, table.concat(names, " -> ", first, last)
  local message = '%s:%d: brain "%s": its transitions go round for ever in one thought: %s; give one of them an '
    .. "`after`, or conditions that cannot all hold at once"
  error(message:format(record.file, record.line, record.name, chain), 0)
end

---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param reason spar.Wake?
local function follow_transitions(mind, root, reason)
  descend(mind, root)
  if reason == "spawn" then
    listen(mind, root)
  end
  for taken = 0, TRANSITIONS_MOST do
    if root.trail and (runner.is_over(mind) or runner.is_attacking(mind.agent)) then
      return
    end
    local source, transition, words = find_transition(mind, root)
    if not (source and transition) or runner.is_over(mind) then
      return
    elseif taken == TRANSITIONS_MOST then
      return refuse_endless_chain(root)
    end
    root.words = type(words) == "string" and words or nil
    mind.turn = { tick = mind.now, from = source.node, to = transition.goal, cause = transition, words = root.words }
    take(mind, root, source, transition)
  end
end

---@type spar.internal.NodeClass
local state = {
  enter = function(mind, place)
    local node = place.node
    if not node.initial then
      mind.agent.state = node.name
    end
    if node.enter then
      node.enter(mind.agent, world)
    end
  end,

  tick = function(mind, place, reason)
    local node = place.node
    if node.think then
      runner.think(mind, place, node.think, reason)
    end
    if node.think and runner.is_over(mind) then
      return
    elseif node.brain then
      runner.think_held(mind, place, reason)
    elseif node.graft then
      runner.tick(mind, runner.child(place, 1), reason)
    end
  end,

  exit = function(mind, place, reason)
    if place.node.exit then
      place.node.exit(mind.agent, world, reason == "aborted" and "left" or reason)
    end
  end,
}

---@type spar.internal.NodeClass
local machine = {
  tick = function(mind, root, reason)
    mind.machine, root.trail, root.words = root, nil, nil
    listen(mind, root)
    if not runner.is_attacking(mind.agent) then
      follow_transitions(mind, root, reason)
    end
    local place = running_state(root)
    while place and not runner.is_over(mind) do
      state.tick(mind, place, reason)
      place = place.node.initial and running_state(place)
    end
  end,
}

return { state = state, machine = machine }
