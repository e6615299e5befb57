---@meta spar.machine
-- State machines. docs/reference/machines.md has the rules.

---@alias spar.Condition fun(agent: spar.Agent, world: spar.World): any, string?
---@alias spar.Enter fun(agent: spar.Agent, world: spar.World)
---@alias spar.Think fun(agent: spar.Agent, world: spar.World, reason: spar.Wake): any
---@alias spar.Seconds number|fun(agent: spar.Agent, world: spar.World): number

---It fires when all that it gives are true, and at once if it gives none.
---@class spar.TransitionSpec
---@field to string a sibling, or a path from the top such as "calm/walk"
---@field when? spar.Condition after true it may return its reason, in words
---@field after? spar.Seconds since the state was entered
---@field on? spar.Wake

---@class (exact) spar.StateSpec
---@field enter? spar.Enter
---@field think? spar.Think
---@field exit? fun(agent: spar.Agent, world: spar.World, reason: "left"|"died"|"removed"|"reloaded")
---@field transitions? spar.TransitionSpec[]
---@field at_least? spar.Seconds for which its own transitions wait
---@field states? table<string, spar.StateSpec|false>
---@field initial? string
---@field history? boolean go back to the inner state that it was last in
---@field brain? spar.Brain that thinks while it is in this state
---@field graft? spar.Pathogen whose payload runs while it is in this state

---@class spar.MachineSpec: spar.BrainSpec
---@field states? table<string, spar.StateSpec|false>
---@field initial? string

local machine = {}

---@param spec spar.MachineSpec
---@return spar.Brain
function machine.brain(spec) end

---The states that it is in, such as "calm/walk".
---@param agent spar.Agent
---@return string?
function machine.path(agent) end

---The states that its machine has entered in this thought, or in its last.
---@param agent spar.Agent
---@return string[] names
---@return string? reason that the last transition's `when` gave
function machine.trail(agent) end

---Leaves the machines and trees that the calling brain has been running. They start afresh when they next think.
---@param agent spar.Agent
function machine.leave(agent) end

return machine
