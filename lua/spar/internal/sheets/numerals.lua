-- The number that a cell shows, and whether it is only a rounded view of the one that was exported.
local core = require "spar.internal.core"

---@class spar.sheets.Numeral
---@field value number
---@field decimals integer to which it is shown
---@field digits integer how many are significant
---@field is_padded boolean its decimals end in a zero, which only a format adds
---@field is_dressed boolean it has a percent sign, or marks between thousands
---@field exported number? what the cell held before anybody edited it

local NOISE = 2e-14 -- relative; a spreadsheet keeps 15 digits
local DECIMALS_MOST = 30 -- well within what string.format takes

local numerals = {}

---@param a number?
---@param b number?
---@return boolean
function numerals.same(a, b)
  return a == b or a ~= nil and b ~= nil and math.abs(a - b) <= NOISE * math.max(math.abs(a), math.abs(b), 1e-2)
end

---@param text string
---@return integer
function numerals.digits_in(text)
  return #(text:gsub("[eE].*", ""):gsub("%D", ""):gsub("^0+", ""))
end

---@param text string
---@param value number as C has read it, without a percent sign
---@param mark string
---@return spar.sheets.Numeral
local function numeral_of(text, value, mark)
  local fraction, exponent = text:match("[" .. mark .. "](%d+)") or "", tonumber(text:match "[eE]([+-]?%d+)" or "0")
  local is_percent = text:find "%%$" ~= nil
  return {
    value = is_percent and tonumber(("%.15g"):format(value / 100)) or value,
    decimals = #fraction - exponent + (is_percent and 2 or 0),
    digits = numerals.digits_in(text),
    is_padded = fraction:find "0$" ~= nil,
    is_dressed = is_percent or text:find("%d[^%deE" .. mark .. "]+%d%d%d") ~= nil,
  }
end

---A half is rounded away from zero, as a spreadsheet does it, or as printf does.
---@param numeral spar.sheets.Numeral
---@param number number?
---@param decimals integer? in place of its own
---@return boolean
function numerals.rounds(numeral, number, decimals)
  if not number then
    return false
  end
  decimals = math.min(decimals or numeral.decimals, DECIMALS_MOST)
  local beyond, noise = math.abs(numeral.value - number) - 0.5 * 10.0 ^ -decimals, NOISE * math.abs(number)
  if math.abs(beyond) > noise then
    return beyond < 0
  end
  local printed = tonumber(("%%.%df"):format(math.max(decimals, 0)):format(number))
  return math.abs(numeral.value) > math.abs(number) or numeral.value == printed
end

---@param numeral spar.sheets.Numeral
---@param number number?
---@return boolean whether they are within a factor of ten
local function is_near(numeral, number)
  local ratio = number and math.abs(numeral.value / number) or 0
  return ratio >= 0.1 and ratio <= 10
end

---@param text string
---@return string
local function object_to(text)
  local is_date = text:find "^%d+[./-]%d+[./-]%d+$" or text:find "^%d%d?[. -]+%a%a%a" or text:find "^%a%a%a[. -]+%d+$"
  local advice = is_date and "; if the spreadsheet has made a date of one, format the cell as a number and retype it"
    or text:find "^=" and "; save the sheet with values in place of formulas"
  return ("'%s' is not a number%s"):format(text, advice or "")
end

---A sheet may have both marks. The two readings of 1,250 differ a thousandfold, so at most one is near the old number.
---That and the sheet's own mark each tell which is meant, unless they disagree.
---@param sheet spar.sheets.Sheet
---@param line spar.sheets.Line
---@param column integer
---@param exported number?
---@return spar.sheets.Numeral?
---@return string? objection
function numerals.read(sheet, line, column, exported)
  local text, point, comma = line.cells[column], line.points[column], line.commas[column]
  local by_point, by_comma = point and numeral_of(text, point, "."), comma and numeral_of(text, comma, ",")
  if not (by_point and by_comma) or point == comma then
    return by_point or by_comma, not (point or comma) and object_to(text) or nil
  end
  local near = is_near(by_point, exported) and by_point or is_near(by_comma, exported) and by_comma
  local mark = sheet.mark or not near and sheet.delimiter == "," and text:match "%."
  local marked = mark == "." and by_point or mark == "," and by_comma
  if (near or marked) and (near or marked) == (marked or near) then
    return near or marked or nil
  end
  local less, more = core.digits(math.min(point, comma)), core.digits(math.max(point, comma))
  return nil, ("'%s' could be %s or %s; show it with four decimals, or with none"):format(text, less, more)
end

---So that no country reads its mark as one between thousands, three decimals get a fourth.
---@param number number
---@param mark string
---@return string
function numerals.write(number, mark)
  return (core.digits(number):gsub("^%-?[1-9]%d?%d?%.%d%d%d$", "%00"):gsub("%.", mark))
end

---A spreadsheet of another country keeps spar's numbers as text, so a point that spar wrote says nothing about it.
---@param line spar.sheets.Line
---@param column integer
---@param exported number?
---@return string? the decimal mark of whoever saved the cell, if it shows
function numerals.mark_of(line, column, exported)
  local point, comma = line.points[column], line.commas[column]
  if point and not comma then
    return not (exported and line.cells[column] == numerals.write(exported, ".")) and "." or nil
  end
  return comma and not point and "," or nil
end

return numerals
