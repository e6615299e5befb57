---@meta _
-- The world that a script or a brain is given.

---@alias spar.EventKind "spawn"|"death"|"decision"|"infection"|spar.FightEventKind|spar.ChangeEventKind
---@alias spar.ChangeEventKind "state"|"heal"|"damage"|"become"|"overlay"|"remove"|"action_phase"|spar.FlightEventKind
---@alias spar.FlightEventKind "shot_start"|"shot_end"|"hazard_start"|"hazard_end"
---@alias spar.FightEventKind "action"|"cancel"|"danger"|"hit"|"block"|"parry"|"dodge"|"stagger"|"attack_contact"

---@class spar.Point
---@field x number
---@field y number

---@class spar.RayHit: spar.Point
---@field distance number
---@field agent? spar.Agent nil for a wall

---@class (exact) spar.Filter
---@field team? string
---@field robot? spar.Robot
---@field enemies_of? spar.Agent
---@field allies_of? spar.Agent

---@class (exact) spar.Placement
---@field x? number
---@field y? number
---@field team? string
---@field facing? number
---@field personality? spar.PersonalitySpec
---@field overlays? spar.Overlay[] it starts with these on, at full health

---@class spar.Event
---@field kind spar.EventKind
---@field tick integer
---@field agent spar.Agent
---@field target? spar.Agent
---@field source? spar.Agent
---@field action? string
---@field pathogen? string
---@field damage? number
---@field reason? spar.EndReason
---@field phase? string
---@field id? integer of a shot or a hazard
---@field facing? number
---@field x? number
---@field y? number
---@field force? number
---@field warning? number
---@field outcome? "hit"|"block"|"parry"
---@field hazard? spar.HazardFacts
---@field stun? number
---@field time_left? number
---@field from? string
---@field to? string
---@field amount? number
---@field overlay? string
---@field added? boolean
---@field [string] any what was given to agent:explain or world:emit

---What a player's hands are doing. `x` and `y` are the stick.
---@class spar.Input
---@field x? number
---@field y? number
---@field pressed? table<string, boolean> the buttons that went down for this tick
---@field held? table<string, boolean>
---@field aim? spar.Point where the mouse was clicked for this tick
---@field pointer? spar.Point where the mouse is
---@field right_stick? spar.Point a direction, no longer than 1; nil while it rests

---@class spar.Shot: spar.Point
---@field vx number
---@field vy number
---@field source? spar.Agent
---@field action spar.Action

---@alias spar.Place spar.Agent|spar.Point|{ x: number, y: number, from: spar.Agent? }

---@class (exact) spar.Style
---@field color? string|spar.Agent "#rrggbb" or "#rrggbbaa", or an agent for its team's
---@field filled? boolean of a circle
---@field seconds? number
---@field group? string it stays until world:erase(group)
---@field only_for? spar.Agent it shows only while that agent is selected or pointed at
---@field on_floor? boolean it is left out while a point of it lies in a wall or a pit
---@field tip? string of a circle: it shows under the mouse

---@class spar.World
---@field input spar.Input
---@field game table<string, function> the game's own functions, or their stand-ins
---@field tick integer
---@field time number
---@field seed integer
---@field params table
---@field memory table kept across reloads
---@field watched boolean whether anybody will see what is drawn
local World = {}

---@param robot spar.Robot
---@param placement? spar.Placement|spar.Marker
---@return spar.Agent
function World:spawn(robot, placement) end

---@param seconds number
function World:wait(seconds) end

---@param ticks? integer 1
function World:step(ticks) end

---@param condition fun(): any
---@param timeout? number seconds
---@return boolean met
function World:wait_until(condition, timeout) end

---@param timeout? number seconds
---@return string? team nil for a draw
function World:wait_for_winner(timeout) end

---The living, in id order.
---@param filter? spar.Filter
---@return spar.Agent[]
function World:agents(filter) end

---Those whose discs touch the circle, in id order.
---@param x number
---@param y number
---@param radius number
---@param filter? spar.Filter
---@return spar.Agent[]
function World:near(x, y, radius, filter) end

---@param x number
---@param y number
---@param filter? spar.Filter
---@return spar.Agent?
function World:nearest(x, y, filter) end

---The first wall or agent on the way.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? spar.Filter
---@return spar.RayHit?
function World:raycast(x1, y1, x2, y2, filter) end

---@param kind spar.EventKind|string
---@param handler fun(event: spar.Event, value: any)
---@param value? any
function World:on(kind, handler, value) end

---A list that fills with the events that match, from now on.
---@param pattern table some of an event's fields, such as `{ kind = "hit", target = hero }`
---@return spar.Event[]
function World:collect(pattern) end

---Raises an event of the script's own.
---@param kind string
---@param fields? table
function World:emit(kind, fields) end

---@param name string
---@param value number
function World:metric(name, value) end

---@param name string
---@param amount? number 1
function World:count(name, amount) end

---@param winner? string a team
function World:finish(winner) end

---@param victim? spar.Agent lists only those that could hurt this agent
---@param metres? number with a victim: only those that are this near to it
---@return spar.Shot[]
function World:projectiles(victim, metres) end

---It holds both ways. Teams are enemies until this says otherwise.
---@param a string a team
---@param b string another
---@param relation spar.Relation
function World:set_relation(a, b, relation) end

---Has the window show an agent close up, until the user picks another.
---@param agent? spar.Agent
function World:feature(agent) end

---Whether a disc can go straight from one point to the other, as far as walls and the void are concerned.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius? number 0
---@return boolean
function World:is_clear(x1, y1, x2, y2, radius) end

---@param from spar.Place
---@param to spar.Place
---@param style? spar.Style
function World:draw_line(from, to, style) end

---@param at spar.Place
---@param radius number
---@param style? spar.Style
function World:draw_circle(at, radius, style) end

---@param at spar.Place
---@param text string|number
---@param style? spar.Style
function World:draw_label(at, text, style) end

---@param at spar.Place
---@param text string
---@param amount number
---@param limit number
---@param style? spar.Style
function World:draw_gauge(at, text, amount, limit, style) end

---@param at spar.Place
---@param icon "sword"|"pointer"
---@param style? spar.Style
function World:draw_icon(at, icon, style) end

---@param group string
function World:erase(group) end

---Tells the player what a button does. Once a scenario has named any, the others are left to the window,
---unless the hero declares them.
---@param button string one of the bindings' names, "move" or "click"
---@param does string
function World:control(button, does) end
