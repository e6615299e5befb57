-- Frame data for the selected agent and its opponent.
local toolkit = require "spar.helpers.ui.workbench.toolkit"
local workspace = require "spar.helpers.ui.workbench.workspace"
local theme = require "spar.ui.theme"

local COLUMNS = { "start-up", "climax", "recover", "reach", "damage", "on hit" }
local NAME = 70
local KEY = "Times are in ticks, 60 to the second. On hit is how much sooner the attacker is free than its victim. "
  .. "An answer punishes a miss if it starts up faster than the miss recovers."

local scroll = { rows = 0 }

---@param draw spar.ui.Draw
---@param area spar.ui.Area
---@param cells string[]
---@param colors string[] the last serves for the rest
---@param size number
local function draw_cells(draw, area, cells, colors, size)
  local width = (area.width - NAME) / #COLUMNS
  for index, cell in ipairs(cells) do
    local x = area.x + NAME + index * width - draw.measure(cell, size)
    draw.text(cell, x, area.y + 5, colors[math.min(index, #colors)], size)
  end
end

---@param draw spar.ui.Draw
---@param attack spar.ui.Attack
---@return spar.ui.Row
local function attack_row(draw, attack)
  local cells = {}
  for index, number in ipairs { attack.startup, attack.climax, attack.recovery, attack.reach, attack.damage } do
    cells[index] = toolkit.brief(number)
  end
  cells[#cells + 1] = ("%+d"):format(math.floor(attack.on_hit + 0.5))
  local text, verdict = theme.text, attack.on_hit > 0 and theme.good or attack.on_hit < 0 and theme.bad or theme.text
  return {
    height = 23,
    draw = function(area)
      draw.box(area.x, area.y, area.width, 1, theme.key)
      draw.text(toolkit.fit(draw, attack.name, NAME + 24, 12, "bold"), area.x, area.y + 5, text, 12, "bold")
      draw_cells(draw, area, cells, { theme.startup, text, text, text, text, verdict }, 12)
    end,
  }
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
---@param ui spar.ui.Context
return function(draw, view, ui)
  local area = workspace.for_tab(view, "frames")
  if not area then
    return
  elseif view.workbench.replay or not view.selected then
    return toolkit.advice(draw, view, area, "Click an agent in a live fight for the frame data of its attacks.")
  end
  local rows = {}
  for _, side in ipairs(ui.ask("frame_data", view.selected.id)) do
    toolkit.add_heading(rows, draw, ("%s, against %s"):format(side.robot, side.against))
    rows[#rows + 1] = {
      height = 21,
      draw = function(place)
        draw_cells(draw, place, #side.attacks > 0 and COLUMNS or { "no attacks" }, { theme.faint }, 10)
      end,
    }
    for _, attack in ipairs(side.attacks) do
      rows[#rows + 1] = attack_row(draw, attack)
      local punishers = table.concat(attack.punished_by, ", ")
      toolkit.add_text(
        rows,
        draw,
        punishers == "" and "a miss is safe" or "a miss is punished by " .. punishers,
        area.width
      )
    end
  end
  toolkit.add_heading(rows, draw, "")
  toolkit.add_text(rows, draw, KEY, area.width)
  toolkit.list(draw, view, area, rows, scroll)
end
