-- What a what-if plot comes to, in words. Above all it says why a trait changes nothing.
local vetoes = require "spar.helpers.ui.workbench.vetoes"

local verdict = {}

local NEARLY_ALWAYS = 0.9 -- the share of draws from which an action counts as nearly always vetoed
local ENOUGH_DRAWS = 10 -- to say so
-- Less than this share of the draws is no change to speak of.
local NO_CHANGE = 0.01

---@param names string[]
---@return string
local function listed(names)
  return #names > 1 and table.concat(names, ", ", 1, #names - 1) .. " and " .. names[#names] or names[1]
end

---The most by which any of the plot's mixes differs from its first.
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

---@param history spar.ui.Decision[]
---@return table[] the candidates of all its draws
local function candidates_in(history)
  local all = {}
  for _, decision in ipairs(history) do
    for _, candidate in ipairs(type(decision.candidates) == "table" and decision.candidates or {}) do
      all[#all + 1] = type(candidate) == "table" and candidate or nil
    end
  end
  return all
end

---@param action string
---@param candidates table[]
---@return string? words unless it is seldom enough vetoed, or too seldom weighed to tell
---@return any commonest the veto
local function usual_veto(action, candidates)
  local draws, vetoed, counts, commonest = 0, 0, {}, nil
  for _, candidate in ipairs(candidates) do
    local veto = candidate.action == action and candidate.veto
    draws = draws + (candidate.action == action and 1 or 0)
    if veto then
      vetoed, counts[veto] = vetoed + 1, (counts[veto] or 0) + 1
      commonest = counts[veto] >= (counts[commonest] or 0) and veto or commonest
    end
  end
  if draws >= ENOUGH_DRAWS and vetoed >= NEARLY_ALWAYS * draws then
    return ("%s in %d of its last %d draws (%s)"):format(action, vetoed, draws, vetoes.words(commonest)), commonest
  end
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
    or "it changes all the weights in step. Add an action that it favours more, or less, than these"
  return ("At this moment %s changes nothing, because %s."):format(trait, why)
end

---@param answer spar.ui.WhatIf
---@param history spar.ui.Decision[] the agent's latest
---@return string
---@return boolean is_warning
function verdict.of(answer, history)
  local name, is_trait, shift = answer.axis.name, answer.axis.is_trait, largest_shift(answer)
  local candidates, answering, usual, cooling = candidates_in(history), {}, {}, {}
  for _, series in ipairs(answer.series) do
    if series.answers then
      local words, veto = usual_veto(series.action, candidates)
      answering[#answering + 1], usual[#usual + 1] = series, words
      cooling[#cooling + 1] = veto == "cooldown" and series.action or nil
    end
  end
  if #candidates == 0 then
    return "Its brain has made no draw by the formula lately, so these chances may not apply to it.", true
  elseif is_trait and #answering == 0 then
    return nothing_answers(answer, name), true
  elseif is_trait and #usual == #answering then
    return ("The actions that answer to %s are nearly always vetoed: %s."):format(name, listed(usual)), true
  elseif is_trait and #cooling > 0 then
    return ("A cooldown nearly always holds back %s, so %s has little say there."):format(listed(cooling), name), true
  elseif is_trait and shift < NO_CHANGE then
    return nothing_now(answering, name), true
  end
  return ("At this moment, %s can make up to %.0f%% of its draws come out differently."):format(name, 100 * shift),
    false
end

return verdict
