-- What the last save changed, or what is wrong with it.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local MARGIN = 16 -- points beside a card
local LINE = 19 -- points from one line to the next
local WIDEST = 760 -- points across a card
local MOST_LINES = 12 -- of one paragraph
local NOTICE_SECONDS = 8
local FADE_SECONDS = 0.5

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param top number
---@param accent string
---@param paragraphs spar.ui.Line[]
---@return number bottom
local function show_card(draw, view, top, accent, paragraphs)
  local room, width, rows = math.min(WIDEST, view.right - 2 * MARGIN) - 36, 0, {}
  for _, paragraph in ipairs(paragraphs) do
    local lines = widgets.wrap(draw, paragraph.text:sub(1, 1500), room, paragraph.style)
    if #lines > MOST_LINES then
      lines[MOST_LINES] = "… the rest is in the terminal"
    end
    for index = 1, math.min(#lines, MOST_LINES) do
      rows[#rows + 1] = { text = lines[index], color = paragraph.color, style = paragraph.style }
      width = math.max(width, (draw.measure(lines[index], 13, paragraph.style)))
    end
  end
  local height = #rows * LINE + 18
  widgets.card(draw, MARGIN, top, width + 36, height, accent)
  for index, row in ipairs(rows) do
    draw.text(row.text, MARGIN + 20, top + 10 + (index - 1) * LINE, row.color, 13, row.style)
  end
  return top + height + 8
end

---@param fault spar.ui.Fault
---@param consequence string
---@return spar.ui.Line[]
local function describe(fault, consequence)
  local headline, notes = fault.message:match "([^\n]*)(.*)"
  local when = fault.tick and ("At tick %d%s. "):format(fault.tick, fault.agent and ", " .. fault.agent or "") or ""
  return {
    { text = (fault.file or "error") .. (fault.line and ":" .. fault.line or ""), color = theme.bad, style = "bold" },
    { text = headline, color = theme.text },
    {
      text = fault.source and ("%d | %s"):format(fault.line, fault.source) or "",
      color = theme.startup,
      style = "mono",
    },
    { text = notes, color = theme.text },
    { text = (fault.trace or ""):gsub("  from", "called from"), color = theme.text },
    { text = when .. consequence, color = theme.faint },
  }
end

---@param view spar.ui.View
---@return string
local function consequence(view)
  if not view.loaded then
    return "Save a fix, and the fight starts."
  elseif view.needs_restart then
    return "Save a fix, and the fight restarts."
  elseif view.halted then
    return "That tick was undone. Save a fix, and it is tried again."
  end
  return "The fight goes on with the last good code."
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local top = widgets.TOP_BAR + 12
  if view.fault then
    top = show_card(draw, view, top, theme.bad, describe(view.fault, consequence(view)))
  end
  if view.panel_fault then
    top =
      show_card(draw, view, top, theme.bad, describe(view.panel_fault, "This is in a panel; the fight is unharmed."))
  end
  if view.notice and view.notice_age < NOTICE_SECONDS then
    local headline, details = view.notice:match "([^\n]*)(.*)"
    draw.opacity((NOTICE_SECONDS - view.notice_age) / FADE_SECONDS)
    local color = (view.notice:find "not saved" or view.notice:find "^not? ") and theme.startup or theme.good
    show_card(draw, view, top, color, {
      { text = headline, color = color, style = "bold" },
      { text = details, color = theme.text },
    })
  end
end
