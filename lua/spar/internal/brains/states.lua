-- How a state machine thinks. Its root is a state with no name.
local core = require "spar.internal.core"
local runner = require "spar.internal.brains.runner"

local world, standing, enter, is_over = core.world, core.standing, runner.enter, runner.is_over

-- In one thought.
local TRANSITIONS_MOST = 100

---@class spar.internal.Transition: spar.TransitionSpec
---@field path integer[] to its goal, from the root
---@field goal spar.internal.Node
---@field shared integer how many of the states round its source it may stay within
---@field is_timed boolean it has an `on` or an `after`

---@param place spar.internal.Place
---@return spar.internal.Place?
local function running_state(place)
  local child = place.inner[place.at]
  return child and child.active and child or nil
end

---Enters the states along `path`, and below them the initial ones, or those that history gives.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param path integer[]?
local function descend(mind, root, path)
  local place, node = root, root.node
  while node.initial do
    local child = place.inner[place.at]
    if not (child and child.active) then
      if is_over(mind) then
        return
      end
      local at = path and path[node.depth + 1] or node.history and place.at or node.initial
      child, place.at = place.inner[at] or runner.child(place, at), at
      local trail = root.trail or { nil, nil, nil, nil } -- with room for the usual few
      root.trail, trail[#trail + 1] = trail, child.node.name
      enter(mind, child)
    end
    place, node = child, child.node
  end
end

---A reason is kept until the state has been asked about it, so none is lost during an attack or a least time.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
local function listen(mind, root)
  local place = running_state(root)
  while place do
    for _, transition in ipairs(place.node.transitions) do
      if mind.reasons[transition.on] then
        place.notes.heard = place.notes.heard or {}
        place.notes.heard[transition.on] = true
      end
    end
    place = place.node.initial and running_state(place)
  end
end

---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@param transition spar.internal.Transition
---@return boolean whether its `on` and its `after` hold
local function is_timely(mind, place, transition)
  local heard = place.notes.heard
  if transition.on and not (heard and heard[transition.on]) then
    return false
  end
  return not transition.after or runner.is_due(mind, place.since + runner.span(mind, place, transition.after))
end

---The innermost state's come first.
---@param mind spar.internal.Mind
---@param place spar.internal.Place
---@return spar.internal.Place? source
---@return spar.internal.Transition?
---@return any words
local function find_transition(mind, place)
  local node = place.node
  local child = node.initial and place.inner[place.at]
  if child and child.active then
    local source, transition, words = find_transition(mind, child)
    if source or node.depth == 0 then
      return source, transition, words
    end
  end
  if node.at_least and not runner.is_due(mind, place.since + runner.span(mind, place, node.at_least)) then
    return nil
  end
  local transitions = node.transitions
  for index = 1, #transitions do
    local transition = transitions[index]
    if not transition.is_timed or is_timely(mind, place, transition) then
      if not transition.when then
        return place, transition
      end
      local fires, words = transition.when(mind.agent, world)
      if fires then
        return place, transition, words
      end
    end
  end
  if node.keeps_notes then
    place.notes.heard = nil
  end
end

---The source and the goal are both left, even if one lies within the other.
---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param transition spar.internal.Transition
local function take(mind, root, transition)
  local outer, path = root, transition.path
  for depth = 1, transition.shared do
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

---A picture tells a new turn by its being another table. With no picture, the last one's will serve.
---@param mind spar.internal.Mind
---@param source spar.internal.Place
---@param transition spar.internal.Transition
---@param words string?
local function note_turn(mind, source, transition, words)
  local turn = not mind.picture and mind.turn
  if turn and not (turn.successor or turn.words or words) then
    turn.tick, turn.from, turn.to, turn.cause = mind.now, source.node, transition.goal, transition
  else
    mind.turn = { tick = mind.now, from = source.node, to = transition.goal, cause = transition, words = words }
  end
end

---@param mind spar.internal.Mind
---@param root spar.internal.Place
---@param reason spar.Wake?
local function follow_transitions(mind, root, reason)
  descend(mind, root)
  if reason == "spawn" and root.node.listens then
    listen(mind, root)
  end
  for taken = 0, TRANSITIONS_MOST do
    if root.trail then
      local lives, is_attacking = standing(mind.agent)
      if is_attacking or not lives or mind.is_outgrown then
        return
      end
    end
    local source, transition, words = find_transition(mind, root)
    if not (source and transition) or transition.when and is_over(mind) then
      return
    elseif taken == TRANSITIONS_MOST then
      return refuse_endless_chain(root)
    end
    root.words = words and type(words) == "string" and words or nil
    note_turn(mind, source, transition, root.words)
    take(mind, root, transition)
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
    if not (node.brain or node.graft) or node.think and is_over(mind) then
      return
    elseif node.brain then
      runner.think_held(mind, place, reason)
    else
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
    if root.node.listens then
      listen(mind, root)
    end
    local _, is_attacking = standing(mind.agent)
    if not is_attacking then
      follow_transitions(mind, root, reason)
    end
    local place = running_state(root)
    while place and not is_over(mind) do
      state.tick(mind, place, reason)
      place = place.node.initial and running_state(place)
    end
  end,
}

return { state = state, machine = machine }
