---@meta _
-- An agent: one robot in the world. Every order returns true, or false and a reason.

---@alias spar.Refusal "dead"|"stunned"|"busy"|"cooldown"|"unavailable"|"unreachable"|"cost"|"hazard"

---@class spar.Danger: spar.Threat, spar.Point
---@field source? spar.Agent nil for a hazard that has none
---@field action spar.Action

---@class spar.Anchor: spar.Point
---@field target spar.Agent
---@field layer integer
---@field index integer

---@class spar.Agent
---@field id integer
---@field robot spar.Robot
---@field world spar.World
---@field team? string
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field facing number degrees: 0 is right, 90 is down
---@field radius number
---@field health number
---@field full_health number with its overlays
---@field times_hurt integer
---@field height number above the ground
---@field time_scale number how fast its time runs, from 0 to 10
---@field tick integer by its own clock
---@field time number by its own clock
---@field head_yaw number degrees to its right
---@field head_pitch number degrees up
---@field modifiers spar.Modifiers what its overlays come to
---@field attacker? spar.Agent whoever last struck it, while they live
---@field alive boolean
---@field action? spar.Action
---@field aimed_at? spar.Point where its latest action was aimed
---@field phase spar.Phase
---@field time_left number seconds until it is free
---@field danger? spar.Danger the soonest attack that it has noticed coming
---@field anchor? spar.Anchor the point that it holds
---@field blocked boolean whether its approach has found no way
---@field explaining boolean whether anybody listens for decisions
---@field personality spar.Personality a field that is written overrides the robot's
---@field quirks table<string, number> likewise
---@field target? spar.Agent
---@field state? string
---@field memory table kept across reloads
local Agent = {}

---@param action spar.Action
---@return number seconds until it is ready
function Agent:cooldown(action) end

---@param other spar.Agent
---@return number metres from centre to centre
function Agent:distance_to(other) end

---@param other spar.Agent|spar.Point
---@return number degrees above -180 and up to 180
function Agent:bearing_to(other) end

---@param other spar.Agent
---@return boolean
function Agent:can_see(other) end

---The one whose centre is nearest, whatever lies between them.
---@return spar.Agent?
function Agent:nearest_enemy() end

---Those whose bodies touch a circle round its centre, in the order of their ids.
---@param radius number
---@return spar.Agent[]
function Agent:enemies_within(radius) end

---One who has no team is neutral to everybody.
---@param other spar.Agent
---@return spar.Relation
function Agent:relation_to(other) end

---One of its own side that the attack would hurt, if it were aimed at the target now and nobody moved.
---@param action spar.Action
---@param target spar.Agent
---@return spar.Agent?
function Agent:ally_in_the_way(action, target) end

---What `act` would return. It starts nothing.
---@param action spar.Action
---@param target? spar.Agent|spar.Point|number
---@return boolean, spar.Refusal?
function Agent:can_act(action, target) end

---Whether one of these attacks would land if both stood still.
---@param actions spar.Action[]
---@param target spar.Agent
---@return boolean
---@return number reach the most metres between their centres at which one could; 0 with no attack
function Agent:can_hit(actions, target) end

---For each action, what the core has against it, or false. It calls no hooks, and takes the agent to be free.
---@param actions spar.Action[]
---@param target? spar.Agent
---@param layer? integer any by default
---@param closing_in? boolean it will walk up first, so no target is too far
---@return ("dead"|"layer"|"cooldown"|"cost"|"hazard"|"range"|"ally"|false)[]
function Agent:vetoes(actions, target, layer, closing_in) end

---@param action spar.Action
---@param target? spar.Agent|spar.Point|number an agent, a point, or an angle in degrees
---@return boolean, spar.Refusal?
function Agent:act(action, target) end

---Closes in on a target, or on the anchor point held, round any walls.
---@param target spar.Agent
---@param options? { action: spar.Action?, distance: number?, anchor_within: number? }
---@return boolean, spar.Refusal?
function Agent:approach(target, options) end

---@return boolean, spar.Refusal?
function Agent:cancel() end

---@param x number
---@param y number
---@param options? { speed: number?, face: spar.Agent|number|boolean|nil }
---@return boolean, spar.Refusal?
function Agent:move_to(x, y, options) end

---@return boolean, spar.Refusal?
function Agent:stop() end

---@param what spar.Agent|number an agent, or degrees
---@return boolean, spar.Refusal?
function Agent:face(what) end

---@param x number
---@param y number
---@return boolean, spar.Refusal?
function Agent:teleport(x, y) end

---@param amount number
---@param options? { source: spar.Agent?, dodgeable: boolean? }
---@return boolean, "dead"|"invulnerable"|nil
function Agent:damage(amount, options) end

---@param amount number
---@return boolean, spar.Refusal?
function Agent:heal(amount) end

---@return boolean, spar.Refusal?
function Agent:kill() end

---@return boolean, spar.Refusal?
function Agent:remove() end

---@param robot spar.Robot
---@return boolean, spar.Refusal?
function Agent:become(robot) end

---@param team string? nil for none
---@return boolean, spar.Refusal?
function Agent:set_team(team) end

---Takes the target's nearest free point on these layers.
---@param target spar.Agent
---@param layers integer[]
---@return boolean, "dead"|"taken"|"no_room"|nil
function Agent:claim_anchor(target, layers) end

---@return boolean, spar.Refusal?
function Agent:release_anchor() end

---@class spar.ResumeOptions
---@field action? spar.Action
---@field target? spar.Agent the action's
---@field time_left? number until the action is over
---@field stunned? number seconds
---@field cooldowns? table<spar.Action, number> seconds
---@field meters? spar.Amounts
---@field at? spar.Point where the action is aimed

---Puts it in the middle of an action or a stun, whatever it was doing.
---@param options spar.ResumeOptions
---@return boolean, spar.Refusal?
function Agent:resume(options) end

---Emits a `decision` event with these fields.
---@param fields table
---@return boolean, spar.Refusal?
function Agent:explain(fields) end

---Tells the behaviour check that its brain has chosen an action, which it may carry out in some other way.
---@param action spar.Action
---@return boolean, spar.Refusal?
function Agent:note_choice(action) end

---Whether no wall lies between them, whichever way it looks.
---@param other spar.Agent
---@return boolean
function Agent:has_line_to(other) end

---Walks in a direction until told otherwise. A length of 1 is full speed.
---@param x number
---@param y number
---@param options? { speed: number?, face: spar.Agent|number|boolean|nil }
---@return boolean, spar.Refusal?
function Agent:walk(x, y, options) end

---@param speed number upward, in metres a second
---@return boolean, spar.Refusal?
function Agent:jump(speed) end

---@param yaw_rate number degrees a second
---@param pitch_rate? number
---@return boolean, spar.Refusal?
function Agent:jolt(yaw_rate, pitch_rate) end

---@param overlay spar.Overlay
---@param seconds? number for good if left out
---@return boolean, spar.Refusal?
function Agent:add_overlay(overlay, seconds) end

---@param overlay spar.Overlay
---@return boolean, "dead"|"built_in"|nil
function Agent:remove_overlay(overlay) end

---@param overlay spar.Overlay
---@return boolean
function Agent:has_overlay(overlay) end
