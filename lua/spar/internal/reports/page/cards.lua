-- The boxes that a page is laid out in.
local core = require "spar.internal.core"
local html = require "spar.internal.reports.page.markup"

local cards = {}

local WORD_BYTES = 14 -- a longer word in a table may be broken anywhere, which a number never is
local SHORT_BYTES = 12 -- a cell that is no longer stays on one line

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

---@param caption string?
---@param picture spar.report.Content
---@return spar.report.Markup
function cards.figure(caption, picture)
  return html("<figure>%s%s</figure>", caption and html("<figcaption>%s</figcaption>", caption), picture)
end

---@param content spar.report.Markup[]
---@return spar.report.Markup
function cards.figures(content)
  return html('<div class="figures">%s</div>', content)
end

---@param lines spar.report.Line[]
---@return spar.report.Markup
function cards.basis(lines)
  local items = {}
  for index, line in ipairs(lines) do
    items[index] = html("%s<dd>%s</dd>", line[1] ~= "" and html("<dt>%s</dt>", line[1]), line[2])
  end
  return cards.card("What this rests on", html("<dl>%s</dl>", items))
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

---An estimate is broken only before its interval.
---@param cell string
---@param tag "th"|"td"
---@return spar.report.Markup
local function table_cell(cell, tag)
  local value, interval = cell:match "^(%S+) (%(%S+ to %S+%))$"
  local is_long = not value and cell:find(("%S"):rep(WORD_BYTES + 1))
  local content = value and html("%s <small>%s</small>", value, interval) or cell
  local class = is_long and "long" or tag == "td" and #cell <= SHORT_BYTES and cell:find " " and "short"
  return html("<%s%s>%s</%s>", tag, class and html(' class="%s"', class), content, tag)
end

---@param rows string[][] the first holds the headings, which are repeated on each sheet of paper
---@return spar.report.Markup
function cards.table(rows)
  local lines = {}
  for index, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      cells[column] = table_cell(core.plain(cell), index == 1 and "th" or "td")
    end
    lines[index] = html(index == 1 and "<thead><tr>%s</tr></thead>" or "\n<tr>%s</tr>", cells)
  end
  return html('<div class="scroll"><table class="list">%s</table></div>', lines)
end

---@param label string
---@param share number
---@param is_loss? boolean
---@return spar.report.Markup
function cards.bar(label, share, is_loss)
  local bar = '<div class="bar%s"><span>%s</span><b>%.0f%%</b><i style="width:%.1f%%"></i></div>'
  return html(bar, is_loss and " loss", label, 100 * share, 100 * share)
end

---A bar with a whisker for its interval.
---@param estimate spar.report.Estimate
---@param most number at which it is full
---@param text string
---@param is_loss? boolean
---@return spar.report.Markup
function cards.gauge(estimate, most, text, is_loss)
  local function width(value)
    return 100 * math.max(0, math.min((value or estimate.value or 0) / most, 1))
  end
  local bar = html('<i style="width:%.1f%%"></i>', width(estimate.value))
  local whisker = html('<u style="left:%.1f%%;right:%.1f%%"></u>', width(estimate.low), 100 - width(estimate.high))
  return html('<div class="gauge%s"><div>%s%s</div><small>%s</small></div>', is_loss and " loss", bar, whisker, text)
end

local PAGE = [[
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s</title><style>%s</style></head>
<body><header><div><h1>%s</h1><p>%s</p></div></header><main class="stack">%s</main></body></html>
]]

---@param shipped string the folder of spar's own files
---@return { source: string }
function cards.style(shipped)
  return { source = core.source(shipped .. "lua/spar/internal/reports/page/report.css") }
end

---A whole page that is only a heading and some cards.
---@param shipped string
---@param title string
---@param verdict string
---@param content spar.report.Content
---@return string
function cards.page(shipped, title, verdict, content)
  return html(PAGE, title, cards.style(shipped), title, verdict, content).source
end

return cards
