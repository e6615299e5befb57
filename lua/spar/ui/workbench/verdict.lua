-- What a what-if plot comes to, in words. Above all it says why a trait changes nothing.
local vetoes = require "spar.ui.workbench.vetoes"

local verdict = {}

-- An action is nearly always vetoed at this share of at least this many draws.
local NEARLY_ALWAYS, ENOUGH_DRAWS = 0.9, 10
-- Less than this share of the draws is no change to speak of.
local NO_CHANGE = 0.01

---@param names string[]
---@return string
local function listed(names)
  return #names > 1 and table.concat(names, ", ", 1, #names - 1) .. " and " .. names[#names] or names[1]
end

---The most by which two of the plot's mixes differ from its first.
---@param answer spar.ui.WhatIf
---@return number
local function largest_shift(answer)
  local largest = 0
  for step in ipairs(answer.series[1].chances) do
    local shift = 0
    for _, series in ipairs(answer.series) do
      shift = shift + math.abs(series.chances[step] - series.chances[1]) / 2
    end
    largest = math.max(largest, shift)
  end
  return largest
end

---@param action string
---@param history spar.ui.Decision[]
---@return string? unless it is seldom enough vetoed, or too seldom weighed to tell
local function usual_veto(action, history)
  local draws, vetoed, counts, commonest = 0, 0, {}, nil
  for _, decision in ipairs(history) do
    for _, candidate in ipairs(type(decision.candidates) == "table" and decision.candidates or {}) do
      local is_it = type(candidate) == "table" and candidate.action == action
      local veto = is_it and candidate.veto and tostring(candidate.veto)
      draws = draws + (is_it and 1 or 0)
      if veto then
        vetoed, counts[veto] = vetoed + 1, (counts[veto] or 0) + 1
        commonest = counts[veto] >= (counts[commonest] or 0) and veto or commonest
      end
    end
  end
  local is_usual = draws >= ENOUGH_DRAWS and vetoed >= NEARLY_ALWAYS * draws
  return is_usual and ("%s in %d of its last %d draws (%s)"):format(action, vetoed, draws, vetoes.words(commonest))
    or nil
end

---@param answer spar.ui.WhatIf
---@param trait string
---@return string
local function nothing_answers(answer, trait)
  if trait == "reactivity" then
    return ("Reactivity weighs no action. It sets how soon a blow is noticed: after %.2f s now."):format(answer.notice)
  elseif #answer.elsewhere > 0 then
    return ("No action in this list answers to %s. In the other list: %s."):format(trait, listed(answer.elsewhere))
  end
  local field = trait == "lucidity" and "aggressiveness or defensiveness" or trait
  return ("No action answers to %s. Give an action some %s of its own."):format(trait, field)
end

---Why those that answer to the trait still keep their chances.
---@param answering spar.ui.Series[]
---@param trait string
---@return string
local function nothing_now(answering, trait)
  local ruled_out, is_drawn = {}, false
  for _, series in ipairs(answering) do
    ruled_out[#ruled_out + 1] = series.veto and ("%s (%s)"):format(series.action, vetoes.words(series.veto))
    is_drawn = is_drawn or series.now > 0
  end
  local why = #ruled_out == #answering and "all that answer to it are vetoed: " .. listed(ruled_out)
    or trait == "lucidity" and "it counts only in danger, or while the target is committed"
    or not is_drawn and "those that answer to it weigh 0 all the way"
    or "the actions that can be drawn keep their shares. It needs a rival that answers differently"
  return ("At this moment %s changes nothing, because %s."):format(trait, why)
end

---@param answer spar.ui.WhatIf
---@param history spar.ui.Decision[] the agent's latest
---@return string
---@return boolean is_warning
function verdict.of(answer, history)
  local name, shift, answering, usual = answer.axis.name, largest_shift(answer), {}, {}
  for _, series in ipairs(answer.series) do
    answering[#answering + 1] = series.answers and series or nil
    usual[#usual + 1] = series.answers and usual_veto(series.action, history) or nil
  end
  if history[1] and not history[1].candidates then
    return "Its brain did not make its last decision by the formula, so these chances may not apply.", true
  elseif answer.axis.is_trait and #answering == 0 then
    return nothing_answers(answer, name), true
  elseif answer.axis.is_trait and #usual == #answering then
    return ("The actions that answer to %s are nearly always vetoed: %s."):format(name, listed(usual)), true
  elseif answer.axis.is_trait and shift < NO_CHANGE then
    return nothing_now(answering, name), true
  end
  return ("At this moment, %s can change %.0f%% of its draws."):format(name, 100 * shift), false
end

return verdict
