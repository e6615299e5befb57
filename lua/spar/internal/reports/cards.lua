-- The boxes that a sweep's page is laid out in.
local core = require "spar.internal.core"
local html = require "spar.internal.reports.markup"

local cards = {}

---@param title string
---@param content spar.report.Content
---@param class? "wide"|"alert"|false
---@return spar.report.Markup
function cards.card(title, content, class)
  return html('\n<div class="card%s"><h3>%s</h3>%s</div>', class and " " .. class, title, content)
end

---@param content spar.report.Content
---@param are_small? boolean
---@return spar.report.Markup
function cards.side_by_side(content, are_small)
  return html('<div class="cards%s">%s</div>', are_small and " small", content)
end

---@param sentences (string|{ text: string, command: string? })[]
---@return spar.report.Markup
function cards.list(sentences)
  local items = {}
  for index, sentence in ipairs(sentences) do
    items[index] = type(sentence) == "string" and html("<li>%s</li>", sentence)
      or html("<li>%s%s</li>", sentence.text, sentence.command and html("<code>%s</code>", sentence.command))
  end
  return html("<ul>%s</ul>", items)
end

---@param rows string[][] the first holds the headings
---@return spar.report.Markup
function cards.table(rows)
  local lines = {}
  for index, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      cells[column] = html(index == 1 and "<th>%s</th>" or "<td>%s</td>", core.plain(cell))
    end
    lines[index] = html("\n<tr>%s</tr>", cells)
  end
  return html('<div class="scroll"><table class="list">%s</table></div>', lines)
end

return cards
