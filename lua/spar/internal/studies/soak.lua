-- `spar soak`: plays a random situation for each seed, sorts those that fail by their causes, and shrinks one of each.
local complaints = require "spar.internal.situations.complaints"
local core = require "spar.internal.core"
local draw = require "spar.internal.situations.drawing"
local grid = require "spar.internal.situations.grid"
local line = require "spar.internal.situations.line"
local reply = require "spar.internal.reply"
local shrink = require "spar.internal.studies.shrinking"
local values = require "spar.internal.values"

local BATCH_MOST = 500 -- situations. Batches grow to this, so that an endless loop is met in few fights
local RUNAWAYS_MOST = 4 -- that shrinking may wait for, since each takes the whole time limit
local LUCKS = 2 -- seeds on which a smaller situation is tried, since any change gives the dice other throws
local SLACK_SECONDS = 6 -- by which a smaller situation may be slower to show its finding
local RARE = 0.002 -- the share of situations below which a trouble may be mere bad luck
local RETRIALS = 8 -- other seeds, on half of which a rare trouble must show again
local CAUSES_MOST = 12 -- that are shrunk; any more are listed as they were found

-- A trouble may be a symptom of one that comes before it here.
local RANKS = { error = 1, stuck = 2, flipping = 3, stalemate = 4, starved = 5 }

---@class spar.study.Cause
---@field complaint spar.internal.Complaint
---@field seeds integer[] whose situations show it
---@field seed integer with which `situation` does
---@field situation spar.situations.Plan
---@field also table<string, true> the causes that a situation one step smaller has shown in its place

---@param complaint spar.internal.Complaint
---@return string
local function key_of(complaint)
  return ("%s %s"):format(complaint.kind, complaint.place)
end

---@param activity string
---@param bouts [integer, string][]
---@return (spar.internal.Complaint|false)[]
local function play(activity, bouts)
  local said = {}
  for index, run in ipairs(core.fight(activity, bouts).runs) do
    said[index] = run.error and complaints.read(run.error) or false
  end
  return said
end

---An empty situation tells it, and shows whether the robot loads at all.
---@param seed integer
---@return number
local function ask_radius(seed)
  local run = core.fight("loading", { { seed, "seconds=0" } }).runs[1]
  return run.error and core.refuse(complaints.read(run.error).message) or run.metrics.radius
end

---@param seed integer
---@param radius number
---@return spar.situations.Plan the one that the scenario draws
local function situation_of(seed, radius)
  core.reseed(seed)
  return draw(radius)
end

---@param situation spar.situations.Plan
---@return integer
local function size_of(situation)
  return 2 * #situation.agents + #situation.mishaps + (situation.map and 1 or 0)
end

---@param brief spar.report.Brief
---@param radius number
---@return spar.study.Cause[] each with the simplest situation that showed it
---@return integer played
local function search(brief, radius)
  local causes, by_key, played, has_runaway = {}, {}, 0, false
  while played < brief.seeds and not has_runaway do
    local bouts = {}
    for index = 1, math.min(math.max(played, 2), BATCH_MOST, brief.seeds - played) do
      bouts[index] = { brief.seed + played + index - 1, "random" }
    end
    for index, complaint in ipairs(play(("soaking, %d of %d done"):format(played, brief.seeds), bouts)) do
      if complaint then
        local seed, key = bouts[index][1], key_of(complaint) .. " " .. tostring(complaint.state)
        local situation, cause = situation_of(seed, radius), by_key[key] or { seeds = {}, also = {} }
        if not cause.situation or size_of(situation) < size_of(cause.situation) then
          cause.complaint, cause.seed, cause.situation = complaint, seed, situation
        end
        table.insert(cause.seeds, seed)
        causes[#causes + 1], by_key[key] = not by_key[key] and cause or nil, cause
        has_runaway = has_runaway or complaint.is_runaway == true
      end
    end
    played = played + #bouts
  end
  return causes, played
end

---Among thousands of fights, dice alone will now and then keep a sound robot from striking for long enough.
---@param cause spar.study.Cause
---@param radius number
---@return boolean whether one of its situations shows it whatever the seed. That one is then the one to shrink.
local function is_confirmed(cause, radius)
  for _, seed in ipairs(cause.seeds) do
    local situation, bouts, shown = situation_of(seed, radius), {}, {}
    for index = 1, RETRIALS do
      bouts[index] = { seed + index, line.write(situation) }
    end
    for index, complaint in ipairs(play("trying again", bouts)) do
      local is_same = complaint and key_of(complaint) == key_of(cause.complaint)
      shown[#shown + 1] = is_same and { complaint = complaint, seed = seed + index } or nil
    end
    if #shown >= RETRIALS / 2 then
      cause.situation, cause.complaint, cause.seed = situation, shown[1].complaint, shown[1].seed
      return true
    end
  end
  return false
end

---@param causes spar.study.Cause[]
---@param played integer
---@param radius number
---@return spar.study.Cause[]
---@return integer[] flukes the seeds of those that are left out
local function without_flukes(causes, played, radius)
  local counts, kept, flukes = {}, {}, {}
  for _, cause in ipairs(causes) do
    counts[key_of(cause.complaint)] = (counts[key_of(cause.complaint)] or 0) + #cause.seeds
  end
  for _, cause in ipairs(causes) do
    local is_plain = cause.complaint.kind == "error" or counts[key_of(cause.complaint)] > RARE * played
    if is_plain or is_confirmed(cause, radius) then
      kept[#kept + 1] = cause
    else
      table.move(cause.seeds, 1, #cause.seeds, #flukes + 1, flukes)
    end
  end
  table.sort(flukes)
  return kept, flukes
end

---@param cause spar.study.Cause
local function shrink_cause(cause)
  local key, runaways, tried = key_of(cause.complaint), 0, {}
  local state = cause.complaint.state
  cause.situation = shrink(cause.situation, function(situation, is_only_moved)
    situation.seconds = math.ceil(cause.complaint.tick / 60) + SLACK_SECONDS
    local text, bouts = line.write(situation), {}
    for luck = 1, (tried[text] or runaways >= RUNAWAYS_MOST) and 0 or LUCKS do
      bouts[luck] = { cause.seed + luck - 1, text }
    end
    tried[text] = true
    for index, complaint in ipairs(play("shrinking", bouts)) do
      runaways = runaways + (complaint and complaint.is_runaway and 1 or 0)
      if complaint and key_of(complaint) == key and (not state or complaint.state == state) then
        cause.complaint, cause.seed = complaint, bouts[index][1]
        cause.also = is_only_moved and cause.also or {}
        return true
      elseif complaint then
        cause.also[key_of(complaint)] = true
      end
    end
    return false
  end)
  cause.situation.seconds = math.ceil((cause.complaint.tick + 1) / 6) / 10
end

---The same fight, but at that time all vanish except two. The second is kept from fighting, unless it is under test.
---@param situation spar.situations.Plan
---@param at number seconds
---@param own integer
---@param other integer
---@return spar.situations.Plan
local function leave_alone(situation, at, own, other)
  local duel = values.copy(situation)
  duel.seconds = 2 * at + SLACK_SECONDS
  for index, agent in ipairs(duel.agents) do
    if index ~= own and index ~= other then
      table.insert(duel.mishaps, { what = "vanish", whom = index, at = at })
    elseif agent.who ~= "robot" then
      table.insert(duel.mishaps, { what = "stun", whom = index, at = at, seconds = at + SLACK_SECONDS })
    end
  end
  return duel
end

---One who only lacks a turn attacks once its rivals have gone. If it still does not, they were merely hiding a
---stalemate. Shrinking cannot tell that where the rivals also bring the fault about.
---@param cause spar.study.Cause
local function try_without_rivals(cause)
  local agents, bouts, at = cause.situation.agents, {}, math.max(math.floor(cause.complaint.tick / 60) - 1, 0)
  for own, agent in ipairs(agents) do
    for other = 1, agent.who == "robot" and #agents or 0 do
      bouts[#bouts + 1] = other ~= own and { cause.seed, line.write(leave_alone(cause.situation, at, own, other)) }
        or nil
    end
  end
  for _, complaint in ipairs(bouts[1] and play("comparing", bouts) or {}) do
    if complaint then
      cause.also[key_of(complaint)] = true
    end
  end
end

---What a shrunk situation cannot do without, in broad terms.
---@param situation spar.situations.Plan
---@return string
local function ingredients_of(situation)
  local names = { #situation.agents, situation.map and "walls" }
  for _, mishap in ipairs(situation.mishaps) do
    names[#names + 1] = mishap.what
  end
  return table.concat(names, " ")
end

---@param cause spar.study.Cause
---@param earlier spar.study.Cause
---@return boolean
local function is_symptom_of(cause, earlier)
  local own, other = cause.complaint, earlier.complaint
  if own.kind == "error" or other.kind == "error" then
    return false
  elseif key_of(own) == key_of(other) then
    local is_other_state = own.state and other.state and own.state ~= other.state
    return not is_other_state or ingredients_of(cause.situation) == ingredients_of(earlier.situation)
  end
  return cause.also[key_of(other)] == true
end

---@param causes spar.study.Cause[]
---@return spar.study.Cause[]
local function shrink_distinct(causes)
  table.sort(causes, function(a, b)
    local rank, other_rank = RANKS[a.complaint.kind], RANKS[b.complaint.kind]
    return rank < other_rank or rank == other_rank and #a.seeds > #b.seeds
  end)
  local distinct, roots = {}, {}
  for index, cause in ipairs(causes) do
    if #distinct < CAUSES_MOST then
      shrink_cause(cause)
      if cause.complaint.kind == "starved" then
        try_without_rivals(cause)
      end
    end
    local root
    for earlier = 1, index - 1 do
      root = root or is_symptom_of(cause, causes[earlier]) and roots[earlier]
    end
    roots[index] = root or cause
    if root then
      table.move(cause.seeds, 1, #cause.seeds, #root.seeds + 1, root.seeds)
    else
      distinct[#distinct + 1] = cause
    end
  end
  return distinct
end

---@param cause spar.study.Cause
---@return spar.report.SoakFinding
local function finding_of(cause)
  local situation, bout = cause.situation, { cause.seed, line.write(cause.situation) }
  return {
    kind = cause.complaint.kind,
    message = cause.complaint.message,
    situations = #cause.seeds,
    agents = #situation.agents,
    walls = #grid.find(situation.map or {}, "[#~]"),
    seconds = situation.seconds,
    seed = cause.seed,
    situation = bout[2],
    command = core.command(bout, nil, true),
    watch = core.command(bout),
  }
end

---@param brief spar.report.Brief
return function(brief)
  local radius, findings = ask_radius(brief.seed), {}
  local seen, played = search(brief, radius)
  local causes, flukes = without_flukes(seen, played, radius)
  for index, cause in ipairs(shrink_distinct(causes)) do
    findings[index] = finding_of(cause)
  end
  reply.add_list("findings", findings)
  reply.add_list("flukes", flukes)
  reply.add("situations", played)
  reply.add("brief", brief)
end
