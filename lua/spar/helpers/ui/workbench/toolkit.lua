-- Buttons, lists and lines of text, for panels that take the mouse.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"
local workspace = require "spar.helpers.ui.workbench.workspace"

---One entry of a scrolling list.
---@alias spar.ui.Row { height: number, draw: fun(area: spar.ui.Area) }

---@alias spar.ui.Scroll { rows: integer, way: number? }

local toolkit = {}

local WHEEL_ROWS = 2

---@param x number
---@param y number
---@param width number
---@param height number
---@return spar.ui.Area
function toolkit.area(x, y, width, height)
  return { x = x, y = y, width = width, height = height }
end

---@param view spar.ui.View
---@param area spar.ui.Area
---@return boolean
function toolkit.is_over(view, area)
  local mouse = view.workbench.mouse
  local is_level = mouse.y >= area.y and mouse.y < area.y + area.height
  return is_level and mouse.x >= area.x and mouse.x < area.x + area.width and not workspace.is_covered
end

---@param view spar.ui.View
---@param area spar.ui.Area
---@param button? string the left one if left out
---@return boolean
function toolkit.is_pressed(view, area, button)
  local mouse = view.workbench.mouse
  return mouse.pressed and mouse.button == (button or "left") and toolkit.is_over(view, area)
end

---Fills an area as a panel's background, and takes the mouse there.
---@param draw spar.ui.Draw
---@param ui spar.ui.Context
---@param area spar.ui.Area
function toolkit.backdrop(draw, ui, area)
  ui.claim(area.x, area.y, area.width, area.height)
  draw.box(area.x, area.y, area.width, area.height, theme.dock)
  draw.box(area.x, area.y, area.width, 1, theme.key)
  draw.box(area.x, area.y, 1, area.height, theme.key)
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param label string
---@param x number
---@param y number
---@param is_on? boolean
---@return boolean pressed
---@return number width with the gap after it
function toolkit.button(draw, view, label, x, y, is_on)
  local area = toolkit.area(x, y, draw.measure(label, 12) + 18, 22)
  local color = is_on and theme.accent or toolkit.is_over(view, area) and theme.wall_edge or theme.key
  draw.box(x, y, area.width, area.height, color, 5)
  draw.text(label, x + 9, y + 4, is_on and theme.outline or theme.text, 12)
  local reach = view.workbench and view.workbench.touch and toolkit.area(x - 3, y - 3, area.width + 6, 28) or area
  return toolkit.is_pressed(view, reach), area.width + 6
end

---Makes a button of something that has been drawn there. In a screenshot it does nothing.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
---@param area spar.ui.Area
---@param command string
---@param ... string|number
function toolkit.offer(draw, view, ui, area, command, ...)
  if not view.workbench then
    return
  end
  ui.claim(area.x, area.y, area.width, area.height)
  if toolkit.is_over(view, area) then
    draw.box(area.x, area.y, area.width, area.height, theme.bright .. "20", 6)
  end
  if toolkit.is_pressed(view, area) then
    ui.run(command, ...)
  end
end

---Shortens the text until it fits.
---@param draw spar.ui.Draw
---@param text string
---@param width number
---@param size number
---@param style? spar.ui.Style
---@return string
function toolkit.fit(draw, text, width, size, style)
  local whole = draw.measure(text, size, style)
  if whole <= width then
    return text
  end
  local length = math.max(0, math.floor(math.min(#text, 500) * width / whole) - 2)
  return text:sub(1, length):gsub("[\192-\255][\128-\191]*$", "") .. "…"
end

---@param draw spar.ui.Draw
---@param text string
---@param right number
---@param y number
---@param color string
---@param style? spar.ui.Style
function toolkit.text_to(draw, text, right, y, color, style)
  draw.text(text, right - draw.measure(text, 12, style), y, color, 12, style)
end

---@param tick number
---@return string
function toolkit.clock(tick)
  return ("%d:%05.2f"):format(math.floor(tick / 3600), tick / 60 % 60)
end

---@param number number
---@return string
function toolkit.brief(number)
  return (math.abs(number) < 1000 and "%.3g" or "%.6g"):format(number)
end

---Adds rows for text that may not fit on one.
---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param text string
---@param width number
---@param color? string
function toolkit.add_text(rows, draw, text, width, color)
  for _, line in ipairs(widgets.wrap(draw, text:sub(1, 600), width * 13 / 12.4)) do
    rows[#rows + 1] = {
      height = 17,
      draw = function(area)
        draw.text(line, area.x, area.y, color or theme.faint, 12)
      end,
    }
  end
end

---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param text string
function toolkit.add_heading(rows, draw, text)
  rows[#rows + 1] = {
    height = #rows > 0 and 34 or 24,
    draw = function(area)
      local line = toolkit.fit(draw, text, area.width, 13, "bold")
      draw.text(line, area.x, area.y + area.height - 22, theme.text, 13, "bold")
    end,
  }
end

---Adds rows of buttons, as many to a row as fit.
---@param rows spar.ui.Row[]
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param width number
---@param buttons { label: string, is_on: boolean?, press: fun() }[]
function toolkit.add_buttons(rows, draw, view, width, buttons)
  local lines, used = {}, math.huge
  for _, button in ipairs(buttons) do
    local needed = draw.measure(button.label, 12) + 24
    if used + needed > width + 6 then
      lines[#lines + 1], used = {}, 0
    end
    table.insert(lines[#lines], { button = button, x = used })
    used = used + needed
  end
  for _, line in ipairs(lines) do
    local function draw_row(area)
      for _, place in ipairs(line) do
        if toolkit.button(draw, view, place.button.label, area.x + place.x, area.y + 2, place.button.is_on) then
          place.button.press()
        end
      end
    end
    rows[#rows + 1] = { height = 28, draw = draw_row }
  end
end

---@param rows spar.ui.Row[]
---@param height number
---@return integer the most rows that can be scrolled away
local function scroll_limit(rows, height)
  local hidden = #rows
  while hidden > 0 and rows[hidden].height <= height do
    height, hidden = height - rows[hidden].height, hidden - 1
  end
  return hidden
end

---@param draw spar.ui.Draw
---@param area spar.ui.Area beside which it goes
---@param share number of the whole that is in sight
---@param progress number from 0 at the top to 1 at the bottom
function toolkit.scroll_bar(draw, area, share, progress)
  local thumb = math.max(20, area.height * share)
  draw.box(area.x + area.width + 6, area.y + (area.height - thumb) * progress, 3, thumb, theme.wall_edge, 2)
end

---Scrolls by as many rows as a finger has passed over, and keeps what is left of its way for later.
---@param rows spar.ui.Row[]
---@param scroll spar.ui.Scroll
---@param swipe number
function toolkit.swipe(rows, scroll, swipe)
  local way = (scroll.way or 0) - swipe
  while rows[scroll.rows + 1] and way > rows[scroll.rows + 1].height / 2 do
    way, scroll.rows = way - rows[scroll.rows + 1].height, scroll.rows + 1
  end
  while rows[scroll.rows] and way < -rows[scroll.rows].height / 2 do
    way, scroll.rows = way + rows[scroll.rows].height, scroll.rows - 1
  end
  scroll.way = scroll.rows == 0 and math.max(way, 0) or way
end

---Draws as many whole rows as fit, and scrolls them with the wheel or a finger.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param rows spar.ui.Row[]
---@param scroll spar.ui.Scroll kept by the caller from one picture to the next
function toolkit.list(draw, view, area, rows, scroll)
  local turned = toolkit.is_over(view, area) and math.floor(view.workbench.mouse.wheel + 0.5) or 0
  if toolkit.is_over(view, area) then
    toolkit.swipe(rows, scroll, view.workbench.mouse.swipe)
  end
  local limit = scroll_limit(rows, area.height)
  scroll.rows = math.max(0, math.min(scroll.rows - turned * WHEEL_ROWS, limit))
  local y = area.y
  for index = scroll.rows + 1, #rows do
    if y + rows[index].height > area.y + area.height then
      break
    end
    rows[index].draw(toolkit.area(area.x, y, area.width, rows[index].height))
    y = y + rows[index].height
  end
  if limit > 0 then
    toolkit.scroll_bar(draw, area, (#rows - limit) / #rows, scroll.rows / limit)
  end
end

---All that a tab has to say, when it has nothing to show.
---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param area spar.ui.Area
---@param text string
function toolkit.advice(draw, view, area, text)
  local rows = {}
  toolkit.add_text(rows, draw, text, area.width)
  toolkit.list(draw, view, area, rows, { rows = 0 })
end

return toolkit
