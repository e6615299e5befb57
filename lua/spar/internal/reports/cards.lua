-- The boxes that a page is laid out in.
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

---@param label string
---@param share number
---@param is_loss? boolean
---@return spar.report.Markup
function cards.bar(label, share, is_loss)
  local bar = '<div class="bar%s">%s<b>%.0f%%</b><i style="width:%.1f%%"></i></div>'
  return html(bar, is_loss and " loss", label, 100 * share, 100 * share)
end

local PAGE = [[
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s</title><style>%s</style></head>
<body><header><div><h1>%s</h1><p>%s</p></div></header><main class="stack">%s</main></body></html>
]]

---A whole page that is only a heading and some cards.
---@param shipped string
---@param title string
---@param verdict string
---@param content spar.report.Content
---@return string
function cards.page(shipped, title, verdict, content)
  local style = { source = core.source(shipped .. "lua/spar/internal/reports/report.css") }
  return html(PAGE, title, style, title, verdict, content).source
end

return cards
