-- Why an action was ruled out, in words.
local vetoes = {}

local WORDS = {
  cooldown = "cooling down",
  cost = "it cannot pay the cost",
  ally = "an ally is in the way",
  hazard = "it has to get out of a hazard",
  unblockable = "the coming blow cannot be blocked",
  layer = "not from this layer",
  priority = "another has a higher priority",
  range = "out of range",
  repeats = "repeated too often",
  unavailable = "its `available` says no",
  capacity = "no capacity",
  no_slot = "no slot",
  turn = "not its turn",
}

---@param veto any a reason that `available` gave stands as it is
---@return string
function vetoes.words(veto)
  return WORDS[veto] or tostring(veto)
end

return vetoes
