-- What a web page cannot do. It has no scripts to run, no files and no sound, so it offers none of these commands.
local page = {}

---@type table<string, true>
page.LACKS = {
  console = true,
  costs = true,
  edit = true,
  folder = true,
  frames = true,
  ghosts = true,
  hands = true,
  keep = true,
  keep_fight = true,
  memory = true,
  mute = true,
  next_seed = true,
  odds = true,
  playtest = true,
  profile = true,
  replay_with_edits = true,
  save = true,
  scenarios = true,
  tests = true,
  trace = true,
  tune = true,
  what_if = true,
}

---@param view spar.ui.View
---@return boolean
function page.is_shown(view)
  return view.workbench ~= nil and view.workbench.page
end

---@param view spar.ui.View
---@param command string
---@return boolean
function page.offers(view, command)
  return not (page.is_shown(view) and page.LACKS[command])
end

---@param view spar.ui.View
---@param commands string[]
---@return string[]
function page.offered(view, commands)
  local offered = {}
  for _, command in ipairs(commands) do
    offered[#offered + 1] = page.offers(view, command) and command or nil
  end
  return offered
end

---@param view spar.ui.View
---@return string
function page.how_to_select(view)
  return view.workbench.touch and "Tap a robot" or "Click a robot"
end

return page
