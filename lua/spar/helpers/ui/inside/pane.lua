-- What the panels that look inside a brain share.
local pane = {
  ---@type ("brain"|"memory"|"trace")? nil while it is closed
  tab = nil,
  ---@type { question: string, at: integer, agent: integer }? a thought that was picked at that tick
  thought = nil,
}

---Opens the trace of the agent's last thought before a tick, or with "from" of its first from then on.
---@param view spar.ui.View
---@param side "before"|"from"
---@param tick integer
function pane.trace(view, side, tick)
  pane.tab = "trace"
  pane.thought = { question = ("%s %d"):format(side, tick), at = view.tick, agent = view.workbench.selected or 0 }
end

return pane
