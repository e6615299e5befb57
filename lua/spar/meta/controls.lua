---@meta spar.controls
-- A hero's buttons, declared. docs/reference/controls.md has the rules.

---What a button does in place of its own move, when all that the branch gives is so.
---@class (exact) spar.Branch
---@field action spar.Action
---@field after? spar.Action that has just been started by any button
---@field when? fun(agent: spar.Agent, world: spar.World): any

---@class (exact) spar.Charge
---@field seconds number for which the button must be held
---@field action spar.Action that it then gives
---@field pose? spar.Action that runs while it is held

---@class (exact) spar.Button
---@field name string one word, by which players press it
---@field keys? string[] such as "J", "mouse left" and "pad x"
---@field help? string for the window, in place of the name
---@field action? spar.Action
---@field combo? spar.Action[] one for each press in a row
---@field jumps? number[] the upward speed of each jump before it must land
---@field call? fun(agent: spar.Agent, world: spar.World, input: spar.Input): any false leaves the press waiting
---@field wanted? fun(agent: spar.Agent, world: spar.World): any a model player presses it when this is true
---@field branches? spar.Branch[] the first that fits is taken
---@field charge? spar.Charge the button then acts as it is let go
---@field automatic? boolean it acts again whenever it can while it is held
---@field while_held? boolean its action ends as it is let go
---@field aim_assist? number metres, in place of the brain's

---@class (exact) spar.ControlsSpec
---@field name string
---@field base? spar.Brain
---@field buttons? spar.Button[]
---@field buffer? number 0.2 seconds for which a press waits for its chance
---@field combo_grace? number 0.2 seconds for which a combo stays open after a move
---@field aim_assist? number 0 metres within which an attack goes for an enemy
---@field aim_arc? number 120 degrees, round where the player points, in which that enemy must be
---@field twin_stick? boolean it faces along the right stick or at the pointer
---@field avoids_hazards? boolean false
---@field data? table|false anything
---@field on_kill? fun(agent: spar.Agent, event: spar.Event)|false
---@field on_death? fun(agent: spar.Agent, event: spar.Event)|false

---@class spar.Controls: spar.Brain
---@field buttons spar.Button[]
---@field actions spar.Action[] all that its buttons can start
---@field buffer number
---@field combo_grace number
---@field aim_assist number
---@field aim_arc number
---@field twin_stick boolean

local controls = {}

---@param spec spar.ControlsSpec
---@return spar.Controls
function controls.brain(spec) end

---The brain that turns this agent's buttons into moves, or nil if its controls are not declared.
---@param agent spar.Agent
---@return spar.Controls?
function controls.of(agent) end

---The action that a press of the button would start now, by its combo and its branches.
---@param agent spar.Agent
---@param button spar.Button
---@return spar.Action?
function controls.action_of(agent, button) end

return controls
