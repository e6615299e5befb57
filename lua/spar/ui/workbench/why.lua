-- Why the selected agent did what it did: who it is, one decision in full, and those before it.
local chance_text = require "spar.helpers.ui.workbench.chances"
local candidates = require "spar.helpers.ui.workbench.candidates"
local page = require "spar.helpers.ui.page"
local pane = require "spar.helpers.ui.inside.pane"
local targets = require "spar.helpers.ui.workbench.targets"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local HISTORY = 60 -- decisions
local HISTORY_HEIGHT = 150 -- points
local HEADER_HEIGHT = 84 -- points
local SHORT_HEIGHT = 400 -- points, below which the whole tab scrolls as one list
local NO_REASONS = "It has given no reasons so far. A brain gives them with agent:explain, and among more than 200 "
  .. "agents only if it was selected as the fight ran."
local TRAITS = { "aggressiveness", "defensiveness", "cunning", "lucidity", "reactivity" }
local SHORT =
  { aggressiveness = "aggressive", defensiveness = "defensive", lucidity = "lucid", reactivity = "reactive" }
-- The fields that have a place of their own. Whatever else a brain gives is listed.
local PLACED = { tick = 1, kind = 1, agent = 1, action = 1, roll = 1, candidates = 1, personality = 1, reason = 1 }
local AGENT_FIELDS = { target = true, opponents = true, held_by = true }

local details_scroll, history_scroll = { rows = 0 }, { rows = 0 }
---@type spar.ui.Decision? the one picked from the history; with none, the latest is shown
local picked
local was_paused = false

---@param ui spar.ui.Context
---@param tick integer
---@return fun(id: any): string
local function namer(ui, tick)
  local robots = {}
  for _, member in ipairs(ui.cast(tick, tick + 1)) do
    robots[member.id] = member.robot
  end
  return function(id)
    return ("%s #%s"):format(robots[id] or "agent", id)
  end
end

---@param value any
---@param show fun(value: any): string
---@return string
local function words_for(value, show)
  if type(value) ~= "table" then
    return show(value)
  end
  local parts = {}
  for key, entry in pairs(value) do
    parts[#parts + 1] = (type(key) == "string" and key .. " " or "") .. words_for(entry, show)
  end
  return table.concat(parts, ", ")
end

---@param value any
---@return string
local function plainly(value)
  return type(value) == "number" and toolkit.brief(value) or tostring(value)
end

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param agent spar.ui.Agent?
---@param name string
local function draw_header(draw, area, agent, name)
  draw.text(name, area.x, area.y, agent and agent.color or theme.faint, 15, "bold")
  if not agent then
    return toolkit.text_to(draw, "not in the fight now", area.x + area.width, area.y + 3, theme.faint)
  end
  local health = ("%s of %s"):format(toolkit.brief(agent.health), toolkit.brief(agent.full_health))
  toolkit.text_to(draw, health, area.x + area.width, area.y + 3, theme.text)
  local phase = widgets.PHASE_WORDS[agent.phase] or agent.phase
  local doing = (agent.state and agent.state .. " · " or "") .. (agent.action and agent.action .. ", " or "") .. phase
  doing = agent.pathogen and ("%s · %s %.2f"):format(doing, agent.pathogen, agent.level) or doing
  for _, meter in ipairs(agent.meters) do
    doing = ("%s · %s %s"):format(doing, meter.name, toolkit.brief(meter.value))
  end
  draw.text(toolkit.fit(draw, doing, area.width, 12), area.x, area.y + 22, theme.faint, 12)
end

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param personality any
local function draw_personality(draw, area, personality)
  local column = area.width / #TRAITS
  for index, trait in ipairs(type(personality) == "table" and TRAITS or {}) do
    local x, y, value = area.x + (index - 1) * column, area.y + 44, tonumber(personality[trait]) or 0
    draw.text(SHORT[trait] or trait, x, y, theme.faint, 10)
    draw.box(x, y + 19, column - 38, 5, theme.key, 2)
    draw.box(x, y + 19, (column - 38) * math.min(value, 1), 5, theme.terms[trait] or theme.text, 2)
    draw.text(("%.2g"):format(value), x + column - 34, y + 14, theme.text, 11)
  end
end

---An agent that has decided nothing still has its robot's.
---@param ui spar.ui.Context
---@param id integer
---@return table?
local function robot_personality(ui, id)
  local robot, personality = ui.ask("numbers", id)[1], {}
  for _, number in ipairs(robot and robot.numbers or {}) do
    personality[number.path:match "^personality%.(.*)" or false] = number.value
  end
  return personality.cunning and personality
end

---@param draw spar.ui.Draw
---@param decision spar.ui.Decision
---@param width number
---@param name_of fun(id: any): string
---@return spar.ui.Row[]
local function detail_rows(draw, decision, width, name_of)
  local rows, facts, has_scores = {}, {}, targets.are_scores(decision.targets)
  local outcome = decision.action or decision.candidates and "nothing" or decision.state or "decided"
  toolkit.add_heading(rows, draw, ("%s  %s"):format(toolkit.clock(decision.tick), outcome))
  if decision.reason then
    toolkit.add_text(rows, draw, words_for(decision.reason, plainly), width, theme.text)
  end
  for field, value in pairs(decision) do
    local is_placed = PLACED[field] or field == "targets" and has_scores
    local words = not is_placed and words_for(value, AGENT_FIELDS[field] and name_of or plainly) or ""
    local is_news = words ~= "" and words ~= outcome and not (field == "state" and decision.states)
    facts[#facts + 1] = is_news and tostring(field):gsub("_", " ") .. ": " .. words or nil
  end
  toolkit.add_text(rows, draw, table.concat(facts, " · "), width)
  if has_scores then
    targets.add_rows(rows, draw, decision, width, name_of)
  end
  if type(decision.candidates) == "table" then
    candidates.add_rows(rows, draw, decision, width, name_of)
  end
  return rows
end

---@param decision spar.ui.Decision
---@return string
local function gist_of(decision)
  for _, candidate in ipairs(type(decision.candidates) == "table" and decision.candidates or {}) do
    if type(candidate) == "table" and candidate.action == decision.action then
      return ("%s (%s chance)"):format(decision.action, chance_text(tonumber(candidate.probability) or 0))
    end
  end
  local gist = tostring(decision.action or decision.candidates and "nothing" or decision.state or "")
  return decision.reason and (gist == "" and "" or gist .. ": ") .. words_for(decision.reason, plainly) or gist
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param decision spar.ui.Decision
---@param is_shown boolean
---@return spar.ui.Row
local function history_row(draw, view, ui, decision, is_shown)
  return {
    height = 24,
    draw = function(area)
      if is_shown or toolkit.is_over(view, area) then
        draw.box(area.x - 6, area.y, area.width + 10, area.height, is_shown and theme.key or theme.chip, 5)
      end
      draw.text(toolkit.clock(decision.tick), area.x, area.y + 5, theme.faint, 12, "mono")
      draw.text(
        toolkit.fit(draw, gist_of(decision), area.width - (is_shown and 195 or 75), 12),
        area.x + 66,
        area.y + 5,
        theme.text,
        12
      )
      local traces = is_shown
        and page.offers(view, "trace")
        and toolkit.button(draw, view, "trace", area.x + area.width - 121, area.y + 1)
      if is_shown and toolkit.button(draw, view, "go there", area.x + area.width - 66, area.y + 1) then
        ui.run("seek", decision.tick + 1)
        picked = nil
      elseif traces then
        ui.run("seek", view.tick)
        pane.trace(view, "before", decision.tick + 1)
      elseif toolkit.is_pressed(view, area) then
        picked = decision ~= picked and decision or nil
      end
    end,
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param header spar.ui.Row
---@param details spar.ui.Row[]
---@param history spar.ui.Row[]
local function as_two_lists(draw, view, area, header, details, history)
  local height = math.min(HISTORY_HEIGHT, area.height / 4)
  local top, split = area.y + header.height, area.y + area.height - height
  header.draw(area)
  toolkit.list(draw, view, toolkit.area(area.x, top, area.width, split - top - 12), details, details_scroll)
  draw.box(area.x, split - 6, area.width, 1, theme.key)
  toolkit.list(draw, view, toolkit.area(area.x, split, area.width, height), history, history_scroll)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param header spar.ui.Row
---@param details spar.ui.Row[]
---@param history spar.ui.Row[]
local function as_one_list(draw, view, area, header, details, history)
  local rows = { header, table.unpack(details) }
  toolkit.add_heading(rows, draw, "Its decisions")
  toolkit.list(draw, view, area, table.move(history, 1, #history, #rows + 1, rows), details_scroll)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_tab(view, "why")
  local id = area and view.workbench.selected
  if not (area and id) then
    return area and toolkit.advice(draw, view, area, page.how_to_select(view) .. " to see why it does what it does.")
  end
  local history = {}
  for _, decision in ipairs(ui.decisions(id, HISTORY)) do
    history[#history + 1] = math.type(decision.tick) == "integer" and decision or nil
  end
  local has_resumed = was_paused and not view.paused
  picked = picked and picked.agent == id and picked.tick < view.tick and not has_resumed and picked or nil
  was_paused = view.paused
  local shown = picked or history[1]
  local name_of = namer(ui, shown and shown.tick or view.tick)
  local function draw_top(top)
    draw_header(draw, top, view.selected, view.selected and ("%s #%d"):format(view.selected.robot, id) or name_of(id))
    draw_personality(draw, top, shown and shown.personality or robot_personality(ui, id))
  end
  if not shown then
    draw_top(area)
    local body = toolkit.area(area.x, area.y + HEADER_HEIGHT, area.width, area.height - HEADER_HEIGHT)
    return toolkit.advice(draw, view, body, NO_REASONS)
  end
  local earlier = {}
  for index, decision in ipairs(history) do
    earlier[index] = history_row(draw, view, ui, decision, decision == shown)
  end
  local lay_out = area.height < SHORT_HEIGHT and as_one_list or as_two_lists
  lay_out(
    draw,
    view,
    area,
    { height = HEADER_HEIGHT, draw = draw_top },
    detail_rows(draw, shown, area.width, name_of),
    earlier
  )
end
