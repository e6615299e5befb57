-- The selected agent and its target from the side, where one can see a head pitch and how high a blow lands.
local theme = require "spar.ui.theme"
local widgets = require "spar.helpers.ui.widgets"

local WIDTH = 290 -- points
local HEIGHT = 232 -- points
local MARGIN = 16 -- points
local BEHIND = 0.75 -- metres shown behind a figure of size 1
local AHEAD = 2.25 -- metres shown ahead of it
local ABOVE = 2 -- metres shown above the ground
local HEAD_RADIUS = 0.16 -- metres
local HEAD_RISE = 0.16 -- metres from the neck up to the middle of the head
local HEAD_LEAD = 0.08 -- metres from the neck forward to it

---Draws in metres, with y up, and keeps inside the card.
---@class spar.ui.Pen
---@field line fun(from: spar.Point, to: spar.Point, width: number, color: string)
---@field disc fun(at: spar.Point, radius: number, color: string)

---@param draw spar.ui.Draw
---@param left number
---@param ground number
---@param scale number points to the metre
---@param size number
---@return spar.ui.Pen
local function pen_for(draw, left, ground, scale, size)
  local function place(point)
    local x = math.max(0.2 * size, math.min(point.x + BEHIND * size, (BEHIND + AHEAD - 0.2) * size))
    return left + x * scale, ground - point.y * scale
  end
  return {
    line = function(from, to, width, color)
      local x1, y1 = place(from)
      local x2, y2 = place(to)
      draw.line(x1, y1, x2, y2, color, width * scale)
    end,
    disc = function(at, radius, color)
      local x, y = place(at)
      draw.disc(x, y, radius * scale, color)
    end,
  }
end

---@param from spar.Point
---@param figure spar.ui.Figure
---@param forward number
---@param up number
---@return spar.Point
local function beside(from, figure, forward, up)
  return { x = from.x + forward * figure.facing * figure.size, y = from.y + up * figure.size }
end

---The head swings about the neck, and its nose shortens as it turns aside.
---@param pen spar.ui.Pen
---@param figure spar.ui.Figure
local function draw_head(pen, figure)
  local cos, sin = math.cos(math.rad(figure.pitch)), math.sin(math.rad(figure.pitch))
  local centre = beside(figure.neck, figure, HEAD_LEAD * cos - HEAD_RISE * sin, HEAD_LEAD * sin + HEAD_RISE * cos)
  local nose = HEAD_RADIUS * 1.25 * math.cos(math.rad(figure.yaw))
  pen.line(figure.neck, centre, 0.1 * figure.size, figure.color)
  pen.line(centre, beside(centre, figure, nose * cos, nose * sin), 0.08 * figure.size, theme.bright)
  pen.disc(centre, HEAD_RADIUS * figure.size, theme.bright)
  local eye = nose * 0.45
  pen.disc(beside(centre, figure, eye * cos - 0.04 * sin, eye * sin + 0.04 * cos), 0.025 * figure.size, theme.outline)
end

---@param pen spar.ui.Pen
---@param figure spar.ui.Figure
local function draw_body(pen, figure)
  local size, kind = figure.size, figure.limb and figure.limb.kind
  pen.line(figure.hip, beside(figure.feet, figure, -0.18, 0.06), 0.14 * size, figure.color .. "b0")
  if kind ~= "foot" then
    pen.line(figure.hip, beside(figure.feet, figure, 0.18, 0.06), 0.14 * size, figure.color)
  end
  pen.line(figure.hip, beside(figure.shoulder, figure, -0.04, -0.06), 0.32 * size, figure.color)
  draw_head(pen, figure)
end

---A figure that is not punching holds its guard up.
---@param pen spar.ui.Pen
---@param figure spar.ui.Figure
local function draw_limbs(pen, figure)
  local shoulder = figure.shoulder
  local guard =
    { root = shoulder, joint = beside(shoulder, figure, 0.15, -0.3), tip = beside(shoulder, figure, 0.3, 0) }
  for _, limb in ipairs(figure.limb and figure.limb.kind == "fist" and { figure.limb } or { guard, figure.limb }) do
    for _, layer in ipairs { { 0.15, theme.outline }, { 0.11, figure.color } } do
      pen.line(limb.root, limb.joint, layer[1] * figure.size, layer[2])
      pen.line(limb.joint, limb.tip, layer[1] * figure.size, layer[2])
    end
    pen.disc(limb.tip, 0.085 * figure.size, limb == guard and figure.color or theme.startup)
  end
end

---@param draw spar.ui.Draw
---@param view spar.ui.View
return function(draw, view)
  local agent, figures = view.selected, view.figures
  if not (agent and figures) then
    return
  end
  draw.ring(agent.x, agent.y, agent.radius + 8, theme.text .. "50")
  -- Beside the dock there is room only for a head that can move, and above the timeline for none.
  if view.bottom < view.height or widgets.is_narrow(view) or (view.right < view.width and not agent.has_neck) then
    return
  end
  local x, y = view.right - WIDTH - MARGIN, view.bottom - widgets.BOTTOM_BAR - HEIGHT - MARGIN
  local ground, size = y + HEIGHT - 14, 0
  for _, figure in ipairs(figures) do
    size = math.max(size, figure.size + figure.feet.y / ABOVE)
  end
  widgets.card(draw, x, y, WIDTH, HEIGHT)
  draw.text(("%s #%d"):format(agent.robot, agent.id), x + 12, y + 9, agent.color, 13, "bold")
  local angles = ("yaw %d°, pitch %d°"):format(math.floor(figures[1].yaw + 0.5), math.floor(figures[1].pitch + 0.5))
  draw.text(angles, x + WIDTH - 12 - draw.measure(angles, 11, "mono"), y + 11, theme.faint, 11, "mono")
  draw.line(x + 12, ground, x + WIDTH - 12, ground, theme.wall_edge, 2)
  local pen = pen_for(draw, x + 10, ground, (WIDTH - 20) / (BEHIND + AHEAD) / size, size)
  for _, part in ipairs { draw_body, draw_limbs } do
    for index, figure in ipairs(figures) do
      -- A target that is beside or behind the agent would only be drawn on top of it.
      if index == 1 or (figure.feet.x > 0.55 * size and figure.feet.x < (AHEAD - 0.4) * size) then
        part(pen, figure)
      end
    end
  end
end
