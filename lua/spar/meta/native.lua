---@meta spar.helpers.native
-- What spar's own brains ask of the core at every thought, each in one call.

---@class spar.Native
local native = {}

---@param agent spar.Agent
---@param other spar.Agent
---@return spar.Robot robot
---@return spar.Robot other_robot
---@return number distance from centre to centre
---@return number radius
---@return number other_radius
function native.measure(agent, other) end

---Whether its body could go to the other in a straight line, past no wall, void or hazard that it knows of.
---@param agent spar.Agent
---@param other spar.Agent
---@return boolean
function native.can_walk_to(agent, other) end

---@param agent spar.Agent
---@param other spar.Agent
---@return spar.Agent|boolean whom a ray from one to the other meets first; true for a wall, and false for nothing
function native.first_between(agent, other) end

---@param agent spar.Agent
---@param metres number from centre to centre
---@return boolean
function native.has_enemy_within(agent, metres) end

---Whether a body would fit at an offset from the centre, with a straight way to it.
---@param centre spar.Agent
---@param x number
---@param y number
---@param body spar.Agent|number one who also minds the hazards that it knows of, or a radius
---@return boolean
function native.has_room_by(centre, x, y, body) end

---The way that those round it push it. One who touches it pushes with 1, and that falls evenly to nothing.
---@param agent spar.Agent
---@param partner spar.Agent who draws it too
---@param gap number metres to which the partner draws it, and beyond which other teams do not push
---@param grip number how hard each metre off that gap draws it
---@param team_room number metres beyond which its own team does not push
---@return number x
---@return number y
function native.spacing(agent, partner, gap, grip, team_room) end

---@param agent spar.Agent
---@param target spar.Agent
---@param width number a factor on its radius
---@return boolean is_mutual the target has the agent as its own
---@return boolean has_room walls would leave it room where it stands, even if it were that much wider
---@return integer? layer of the anchor point that it holds
---@return number? astray metres from that point
function native.bearings(agent, target, width) end

---@param agent spar.Agent
---@return spar.Agent? its target, if it has no `senses`, that is its nearest enemy, and it can walk straight there
---@return boolean? is_explaining
function native.keeps_target(agent) end

---What an action weighs, if there is more to that than the formula. With both a weight and a veto, it is drawn only if
---nothing else can be.
---It takes what a formula takes, and returns the weight, its terms, any veto, the quirks and the factors.
---@alias spar.Weigher fun(action: spar.Action, own: spar.Personality, situation: spar.FullSituation): number, ...

---Weighs each action that the core has nothing against, and draws one of the highest priority.
---@param agent spar.Agent
---@param actions spar.Action[]
---@param target spar.Agent
---@param layer integer? nil if it will walk up first
---@param weighers table<spar.Action, spar.Weigher|false>
---@param formula function for the actions that have no weigher
---@param personality spar.Personality
---@param situation spar.FullSituation
---@param reads_plainly boolean the formula gets the plain tables behind the action and the personality
---@param note? function gets a weigher's results for each action in turn
---@return spar.Action? drawn
---@return number roll with a `note`
---@return number[] weights likewise, as they were drawn from
function native.draw(agent, actions, target, layer, weighers, formula, personality, situation, reads_plainly, note) end

---@param weights number[]
---@param roll number
---@return integer?
function native.pick(weights, roll) end

---It is the formula's mistake if the weight is no finite number.
---@param weight any
---@param action spar.Action
---@param formula function
function native.check_weight(weight, action, formula) end

---@param fn any
---@return boolean whether it is a function of one of spar's own files
function native.is_shipped(fn) end

return native
