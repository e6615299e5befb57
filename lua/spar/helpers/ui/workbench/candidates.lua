-- Rows for a decision that was a draw: each candidate's terms as a stacked bar, and where the roll fell.
local chance_text = require "spar.helpers.ui.workbench.chances"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local theme = require "spar.ui.theme"
local vetoes = require "spar.helpers.ui.workbench.vetoes"

local candidates = {}

local NAME = 92 -- points across the column of names
local SHARE = 44 -- points across the column of chances
local NOTE = 14 -- points from one line of notes to the next
-- These come first. Any other number that a formula gives is added on, but for the factor.
local TERMS = { "base", "aggressiveness", "defensiveness", "cunning" }
local FACTOR = "attack_cancel"

---@param candidate table
---@return { value: number, color: string }[]
local function parts_of(candidate)
  local terms, parts = type(candidate.terms) == "table" and candidate.terms or { base = candidate.weight }, {}
  local function add(name)
    local value = terms[name]
    parts[#parts + 1] = type(value) == "number"
        and value ~= 0
        and { value = value, color = theme.terms[name] or theme.terms.other }
      or nil
  end
  for _, name in ipairs(TERMS) do
    add(name)
  end
  for name in pairs(terms) do
    if not theme.terms[name] and name ~= FACTOR then
      add(name)
    end
  end
  return parts
end

---@param candidate table
---@return number
local function length_of(candidate)
  local length = 0
  for _, part in ipairs(parts_of(candidate)) do
    length = length + math.max(part.value, 0)
  end
  return math.max(length, tonumber(candidate.weight) or 0)
end

---What counts for it is stacked up, and what counts against it eats back from the end. The line below is the weight.
---@param draw spar.ui.Draw
---@param candidate table
---@param bar spar.ui.Area
---@param most number
local function draw_bar(draw, candidate, bar, most)
  local x, scale, parts = bar.x, bar.width / most, parts_of(candidate)
  for _, part in ipairs(parts) do
    draw.box(x, bar.y, part.value * scale - 1, bar.height, part.color, 2)
    x = x + math.max(part.value, 0) * scale
  end
  for _, part in ipairs(parts) do
    local eaten = math.min(math.max(-part.value, 0) * scale, x - bar.x)
    x = x - eaten
    draw.box(x, bar.y, eaten, bar.height, theme.chip)
    draw.box(x, bar.y + bar.height / 2 - 1, eaten, 2, part.color)
  end
  draw.box(bar.x, bar.y + bar.height + 1, (tonumber(candidate.weight) or 0) * scale, 2, theme.bright)
end

---@param draw spar.ui.Draw
---@param candidate table
---@param x number
---@param y number
---@param right number
local function draw_sum(draw, candidate, x, y, right)
  for index, part in ipairs(parts_of(candidate)) do
    local sign = part.value < 0 and "− " or index > 1 and "+ " or ""
    x = x < right - 50 and x + draw.text(sign .. toolkit.brief(math.abs(part.value)), x, y, part.color, 11) + 4 or x
  end
end

---@param value any
---@return table
local function fields_of(value)
  return type(value) == "table" and value or {}
end

---What the colours do not name: the quirks and a formula's own terms, which are in the sum, and then every factor.
---@param candidate table
---@return spar.ui.Line[]
local function notes_on(candidate)
  local terms, notes = fields_of(candidate.terms), {}
  local function note(format, amount, name, color)
    local text = type(amount) == "number" and format:format(toolkit.brief(amount), name)
    notes[#notes + 1] = text and { text = text, color = color } or nil
  end
  for name, amount in pairs(terms.quirks and fields_of(candidate.quirks) or {}) do
    note("%s of that is %s", amount, name, theme.terms.other)
  end
  for name, amount in pairs(terms) do
    local is_named = theme.terms[name] or name == FACTOR or name == "quirks" and candidate.quirks
    note("%s of that is %s", not is_named and amount ~= 0 and amount, name, theme.terms.other)
  end
  local outlook = terms.outlook and ": " .. tostring(terms.outlook) or ""
  note("× %s for attack cancel%s", (terms[FACTOR] ~= 1 or terms.outlook) and terms[FACTOR], outlook, theme.text)
  for _, entry in ipairs(fields_of(candidate.factors)) do
    local factor = fields_of(entry)
    local input = type(factor.input) == "number" and " at " .. toolkit.brief(factor.input) or ""
    note("× %s for %s", factor.factor, tostring(factor.name) .. input, theme.text)
  end
  return notes
end

---@param candidate table
---@param name_of fun(id: any): string
---@return string
local function veto_of(candidate, name_of)
  local holders = {}
  for index, id in ipairs(type(candidate.held_by) == "table" and candidate.held_by or {}) do
    holders[index] = name_of(id)
  end
  local held = #holders > 0 and ": held by " .. table.concat(holders, ", ") or ""
  return vetoes.words(candidate.veto) .. held
end

---@param draw spar.ui.Draw
---@param candidate table
---@param is_chosen boolean
---@param most number
---@return spar.ui.Row
local function weighed_row(draw, candidate, is_chosen, most)
  local notes = notes_on(candidate)
  return {
    height = 36 + NOTE * #notes,
    draw = function(area)
      local right, style = area.x + area.width, is_chosen and "bold" or "plain"
      if is_chosen then
        draw.box(area.x - 6, area.y - 2, area.width + 10, area.height - 1, theme.key, 5)
      end
      local name = toolkit.fit(draw, tostring(candidate.action), NAME - 6, 12, style)
      draw.text(name, area.x, area.y + 1, theme.text, 12, style)
      draw_bar(draw, candidate, toolkit.area(area.x + NAME, area.y + 3, area.width - NAME - SHARE, 10), most)
      draw_sum(draw, candidate, area.x + NAME, area.y + 18, right)
      for index, note in ipairs(notes) do
        local text = toolkit.fit(draw, note.text, area.width - NAME, 11)
        draw.text(text, area.x + NAME, area.y + 18 + NOTE * index, note.color, 11)
      end
      local share = chance_text(tonumber(candidate.probability) or 0)
      toolkit.text_to(draw, share, right, area.y + 1, theme.text, style)
    end,
  }
end

---@param draw spar.ui.Draw
---@param decision spar.ui.Decision
---@param all table[]
---@return spar.ui.Row
local function roll_row(draw, decision, all)
  return {
    height = 30,
    draw = function(area)
      local x, left, width = area.x + NAME, area.x + NAME, area.width - NAME
      draw.text(("roll %.2f"):format(decision.roll), area.x, area.y + 6, theme.text, 12)
      for _, candidate in ipairs(all) do
        local stretch, is_chosen = width * (tonumber(candidate.probability) or 0), candidate.action == decision.action
        draw.box(x, area.y + 5, stretch - 1, 17, is_chosen and theme.wall_edge or theme.key, 3)
        if draw.measure(tostring(candidate.action), 10) < stretch - 8 then
          draw.text(tostring(candidate.action), x + 4, area.y + 7, theme.text, 10)
        end
        x = x + stretch
      end
      draw.box(left + width * decision.roll - 1, area.y + 1, 2, 25, theme.startup)
    end,
  }
end

---@param draw spar.ui.Draw
---@return spar.ui.Row
local function legend_row(draw)
  return {
    height = 18,
    draw = function(area)
      local x = area.x
      for _, name in ipairs(TERMS) do
        draw.box(x, area.y + 4, 8, 8, theme.terms[name], 2)
        x = x + draw.text(name, x + 11, area.y + 1, theme.faint, 11) + 22
      end
    end,
  }
end

---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param decision spar.ui.Decision
---@param width number
---@param name_of fun(id: any): string
function candidates.add_rows(rows, draw, decision, width, name_of)
  local all, most = {}, 1e-9
  for _, candidate in ipairs(decision.candidates) do
    all[#all + 1] = type(candidate) == "table" and candidate or { action = candidate }
    most = math.max(most, length_of(all[#all]))
  end
  rows[#rows + 1] = type(decision.roll) == "number" and roll_row(draw, decision, all) or nil
  -- The one that was chosen comes first, or a long list would hide it.
  for _, is_chosen in ipairs { true, false } do
    for _, candidate in ipairs(all) do
      local is_next = not candidate.veto and (candidate.action == decision.action) == is_chosen
      rows[#rows + 1] = is_next and weighed_row(draw, candidate, is_chosen, most) or nil
    end
  end
  for _, candidate in ipairs(all) do
    if candidate.veto then
      toolkit.add_text(rows, draw, ("%s · %s"):format(candidate.action, veto_of(candidate, name_of)), width)
    end
  end
  rows[#rows + 1] = legend_row(draw)
end

return candidates
