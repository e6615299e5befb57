-- The frame of a chart, as SVG: its grid, and the labels along its two axes. No label overlaps another, or leaves the
-- picture.
local core = require "spar.internal.core"
local scale = require "spar.internal.reports.page.scale"
local svg = require "spar.internal.reports.page.markup"

local WIDTH = 360 -- of the picture, in SVG units, which are about the pixels of a phone
local TOP = 10 -- the edges of the plot within it
local BOTTOM = 190
local LINE_HEIGHT = 17 -- of a label
local LETTER_WIDTH = 7.8 -- which is that of a digit in a broad typeface
local BROAD_LETTER_WIDTH = 12.5 -- for capitals, and for anything beyond ASCII
local GAP = 6 -- between two labels
local MARGIN = 10 -- between the plot and the labels on its left
local UPRIGHT_MOST = 150 -- the length of the longest label that is stood on end

---@class spar.report.Plot
---@field up spar.report.Scale
---@field left number
---@field right number
---@field height number of the picture so far
---@field parts spar.report.Content[]
---@field is_numbered boolean? its words were too long, and it shows their places instead
local Plot = { BOTTOM = BOTTOM }
Plot.__index = Plot

---@param text string
---@return number
local function width_of(text)
  local letters = utf8.len(core.plain(text)) --[[@as integer]]
  local narrow = select(2, text:gsub("[a-ln-vx-z%d .,_+-]", ""))
  return narrow * LETTER_WIDTH + (letters - narrow) * BROAD_LETTER_WIDTH
end

---@param labels string[]
---@return number
local function widest(labels)
  local most = 0
  for _, label in ipairs(labels) do
    most = math.max(most, width_of(label))
  end
  return most
end

---@param range spar.report.Scale
---@param in_per_cent? boolean
---@return string[]
local function labels_of(range, in_per_cent)
  local labels = {}
  for index, mark in ipairs(scale.marks(range)) do
    labels[index] = in_per_cent and ("%.6g%%"):format(mark * 100) or ("%.6g"):format(mark)
  end
  return labels
end

---@param value number
---@return number
function Plot:y_of(value)
  return scale.place(self.up, value, BOTTOM, TOP)
end

---@param content spar.report.Content
function Plot:add(content)
  self.parts[#self.parts + 1] = content
end

---As many of them as have room.
---@param labels string[]
---@param first number where the first one goes
---@param spacing number
function Plot:label_evenly(labels, first, spacing)
  local label = '<text x="%.1f" y="%d" text-anchor="middle">%s</text>'
  for index = 1, #labels, math.ceil((widest(labels) + GAP) / spacing) do
    self:add(svg(label, first + (index - 1) * spacing, BOTTOM + LINE_HEIGHT + 2, labels[index]))
  end
end

---@param across spar.report.Scale
function Plot:label_numbers(across)
  local labels = labels_of(across)
  self:label_evenly(labels, self.left, (self.right - self.left) / (#labels - 1))
end

---Each word has a slot. They lie flat if they fit, or else stand on end, or else give way to numbers.
---@param words string[]
function Plot:label_words(words)
  local slot, longest = (self.right - self.left) / #words, widest(words)
  if longest + GAP <= slot then
    return self:label_evenly(words, self.left + slot / 2, slot)
  end
  self.is_numbered = longest > UPRIGHT_MOST or slot < LINE_HEIGHT
  local numbers, upright = {}, '<text transform="translate(%.1f %d)rotate(-90)" text-anchor="end">%s</text>'
  for rank, word in ipairs(words) do
    numbers[rank] = tostring(rank)
    self:add(not self.is_numbered and svg(upright, self.left + slot * (rank - 0.5) + 4, BOTTOM + GAP, word))
  end
  if self.is_numbered then
    return self:label_evenly(numbers, self.left + slot / 2, slot)
  end
  self.height = BOTTOM + longest + 2 * GAP
end

---@param title string of the axis across, which goes below the picture if it needs more than a line
---@return spar.report.Content
function Plot:finish(title)
  local fits, height = width_of(title) <= WIDTH, self.height + LINE_HEIGHT
  local axis = '<text class="axis" x="%d" y="%.0f" text-anchor="middle">%s</text>'
  self:add(fits and svg(axis, WIDTH / 2, height - 4, title))
  return {
    svg('<svg viewBox="0 0 %d %.0f" role="img">%s</svg>', WIDTH, fits and height + 2 or self.height, self.parts),
    not fits and svg('<p class="axis">%s</p>', title),
  }
end

---@param up spar.report.Scale
---@param in_per_cent boolean
---@param across spar.report.Scale? if numbers will go along the bottom
---@return spar.report.Plot
return function(up, in_per_cent, across)
  local labels, overhang = labels_of(up, in_per_cent), across and widest(labels_of(across)) / 2 or 0
  local left, right = math.max(widest(labels) + MARGIN + 2, overhang), WIDTH - math.max(overhang, GAP)
  local plot =
    setmetatable({ up = up, left = left, right = right, height = BOTTOM + LINE_HEIGHT + 8, parts = {} }, Plot)
  for index, mark in ipairs(scale.marks(up)) do
    local y = plot:y_of(mark)
    plot:add(svg('<path class="grid" d="M%.1f %.1fH%.1f"/>', left, y, right))
    plot:add(svg('<text x="%.1f" y="%.1f" text-anchor="end">%s</text>', left - MARGIN, y + 4, labels[index]))
  end
  return plot
end
