-- A text map as rows of cells that can be changed. The cell grid[y][x] has its middle at (x - 0.5, y - 0.5).
local grid = {}

---@alias spar.internal.Grid string[][]

---@param width integer
---@param height integer
---@return spar.internal.Grid all floor
function grid.new(width, height)
  local cells = {}
  for y = 1, height do
    cells[y] = {}
    for x = 1, width do
      cells[y][x] = "."
    end
  end
  return cells
end

---What lies beyond the edge is left out.
---@param cells spar.internal.Grid
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@param cell string
function grid.fill(cells, left, top, width, height, cell)
  for y = math.max(top, 1), math.min(top + height - 1, #cells) do
    for x = math.max(left, 1), math.min(left + width - 1, #cells[y]) do
      cells[y][x] = cell
    end
  end
end

---@param rows string[]
---@param pattern string that one cell must match
---@return { x: integer, y: integer }[] in reading order
function grid.find(rows, pattern)
  local found = {}
  for y, row in ipairs(rows) do
    for x in row:gmatch("()" .. pattern) do
      found[#found + 1] = { x = x, y = y }
    end
  end
  return found
end

---@param cells spar.internal.Grid
---@return string[]
function grid.rows(cells)
  local rows = {}
  for y, row in ipairs(cells) do
    rows[y] = table.concat(row)
  end
  return rows
end

return grid
