-- What the last save changed, or what is wrong with it.
local theme = require "spar.ui.theme"
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local widgets = require "spar.helpers.ui.widgets"

local MARGIN = 16 -- points beside a card
local LINE = 19 -- points from one line to the next
local WIDEST = 760 -- points across a card
local MOST_LINES = 12 -- of one paragraph
local NOTICE_SECONDS = 8
local FADE_SECONDS = 0.5
local BUTTON_ROW = 28 -- points of height
local PROGRESS_WIDTH = 300 -- points
local PROGRESS_ROW = 14 -- points of height
local OFFER = "\nPress Backspace to replay with edits%." -- the line that a button stands for
local BUTTON = "Replay with edits (Backspace)"
local OLD_CODE = "\nnot updated: [^\n]*"

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param top number
---@param accent string
---@param paragraphs spar.ui.Line[]
---@param footer? { width: number, height: number } room to leave below them
---@return number bottom
local function show_card(draw, view, top, accent, paragraphs, footer)
  local room, width, rows = math.min(WIDEST, view.right - 2 * MARGIN) - 36, footer and footer.width or 0, {}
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
  local height = #rows * LINE + 18 + (footer and footer.height or 0)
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
  elseif view.workbench and view.workbench.fix_replays then
    return "Save a fix, and the fight is replayed with it."
  elseif view.needs_restart then
    return "Save a fix, and the fight restarts."
  elseif view.halted then
    return "That tick was undone. Save a fix, and it is tried again."
  end
  return "The fight goes on with the last good code."
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param top number
local function show_progress(draw, view, top)
  local done, goal = view.workbench.replayed_to or 0, view.workbench.replay_goal or 0
  local bottom = show_card(draw, view, top, theme.accent, {
    { text = "replaying with edits", color = theme.accent, style = "bold" },
    { text = ("Tick %d of %d. Esc cancels."):format(done, goal), color = theme.text },
  }, { width = PROGRESS_WIDTH, height = PROGRESS_ROW })
  local y = bottom - PROGRESS_ROW - 12
  draw.box(MARGIN + 20, y, PROGRESS_WIDTH, 6, theme.key, 3)
  draw.box(MARGIN + 20, y, PROGRESS_WIDTH * done / math.max(goal, 1), 6, theme.accent, 3)
end

---What still runs old code comes first, so that a long list of changes cannot push it out.
---@param notice string
---@param color string
---@return spar.ui.Line[]
local function paragraphs_of(notice, color)
  local headline, details = notice:gsub(OFFER, ""):match "([^\n]*)(.*)"
  local old_code = {}
  for line in details:gmatch(OLD_CODE) do
    old_code[#old_code + 1] = line
  end
  return {
    { text = headline, color = color, style = "bold" },
    { text = table.concat(old_code), color = theme.startup },
    { text = details:gsub(OLD_CODE, ""), color = theme.text },
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param top number
local function show_notice(draw, view, ui, top)
  local notice = view.notice --[[@as string]]
  local offers = view.workbench and notice:find(OFFER)
  local color = (offers or notice:find "not saved" or notice:find "^not? ") and theme.startup or theme.good
  local footer = offers and { width = draw.measure(BUTTON, 12) + 18, height = BUTTON_ROW } or nil
  draw.opacity((NOTICE_SECONDS - view.notice_age) / FADE_SECONDS)
  local y = show_card(draw, view, top, color, paragraphs_of(notice, color), footer) - BUTTON_ROW - 12
  if footer then
    ui.claim(MARGIN + 20, y, footer.width, footer.height)
    if toolkit.button(draw, view, BUTTON, MARGIN + 20, y, true) then
      ui.run "replay_with_edits"
    end
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local top = widgets.TOP_BAR + 12
  if view.fault then
    top = show_card(draw, view, top, theme.bad, describe(view.fault, consequence(view)))
  end
  if view.panel_fault then
    top =
      show_card(draw, view, top, theme.bad, describe(view.panel_fault, "This is in a panel; the fight is unharmed."))
  end
  if view.workbench and view.workbench.replay_goal then
    show_progress(draw, view, top)
  elseif view.notice and view.notice_age < NOTICE_SECONDS then
    show_notice(draw, view, ui, top)
  end
end
