-- The selected agent, as it last was, so that what the lab shows of its robot stays when it dies.

---@type spar.ui.Agent?
local subject

---@param view spar.ui.View
---@return spar.ui.Agent?
return function(view)
  subject = view.selected or subject and subject.id == view.workbench.selected and subject or nil
  return subject
end
