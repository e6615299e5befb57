---@meta spar
-- What `require "spar"` gives, for editors and the type checker. The ranges and rules are in docs/reference/lua.md.

---@alias spar.Phase "idle"|"startup"|"climax"|"recovery"|"stunned"
---@alias spar.WalkEnd "arrival"|"no_way"
---@alias spar.Wake "spawn"|"hit"|"danger"|"noise"|"infection"|"cure"|spar.WalkEnd|"action_end"|"stun_end"|"interval"
---@alias spar.EndReason "finished"|"cancelled"|"replaced"|"arrived"|"staggered"|"died"|"removed"|"hit"|"wall"
---@alias spar.Direction "toward"|"away"|"left"|"right"|number
---@alias spar.Affects "others"|"all"|"allies"
---@alias spar.Relation "enemy"|"neutral"|"ally"
---@alias spar.Formula fun(action: spar.Action, personality: spar.Personality, situation: spar.Situation): number, any

---@class (exact) spar.HitSpec
---@field damage? number 0
---@field reach? number metres from the attacker's centre; required unless it is inherited
---@field destabilization? number 0; it staggers a victim with less resilience than this
---@field arc? number 90 degrees
---@field stun? number|false seconds; by default worked out from the excess destabilization
---@field knockback? number|false metres; likewise
---@field target_only? boolean false
---@field width? number|false makes the hitbox a box this wide
---@field height? number|false it passes under anyone this high
---@field force? number|false newtons on the head; by default worked out from the limb
---@field projectile? spar.Projectile|false
---@field at? "target"|false the hitbox lies where the target stood as the action started
---@field every? number|false seconds after which it may hit the same victim again, or fires again
---@field affects? spar.Affects "others"
---@field unblockable? boolean it passes guards and parries
---@field drain? spar.Amounts|false what it takes from its victim's meters

---@alias spar.Amounts table<string, number> by meter

---@class (exact) spar.Projectile
---@field speed? number required unless it is inherited
---@field radius? number 0.15
---@field count? integer 1: the shots that it fires at once
---@field spread? number 0: the degrees over which they fan out, or a single one scatters
---@field lead? number 0: up to 1, how far it aims ahead of a moving target

---@class (exact) spar.PhaseSpec
---@field resilience? number in place of the action's
---@field invulnerable? boolean false
---@field turn? number degrees a second at which an attack follows its target
---@field move? spar.Move

---@class (exact) spar.Phases
---@field startup? spar.PhaseSpec
---@field climax? spar.PhaseSpec
---@field recovery? spar.PhaseSpec

---@class (exact) spar.Guard
---@field arc? number 150
---@field strength? number the most destabilization that it holds against; any by default
---@field leak? number 0: the share of damage that gets through
---@field parry? number 0: the seconds at its start in which it parries
---@field stun? number 0.8: for a parried attacker
---@field cost? spar.Amounts|false for each blow that it blocks

---@class (exact) spar.Limb
---@field name? "left_fist"|"right_fist"|"left_foot"|"right_foot" "right_fist"
---@field zone? "head"|"body"|"legs" "head"
---@field area? number 25 square centimetres
---@field keys? { at: number, forward: number?, out: number?, up: number? }[] required unless it is inherited

---@alias spar.HeadKeys { at: number, yaw: number?, pitch: number? }[]

---@class spar.Hit
---@field damage number
---@field reach number
---@field destabilization number
---@field arc number
---@field stun? number
---@field knockback? number
---@field target_only boolean
---@field width? number
---@field height? number
---@field force? number
---@field projectile? spar.Projectile
---@field at? "target"
---@field every? number
---@field affects spar.Affects
---@field unblockable? true
---@field drain? spar.Amounts

---@class (exact) spar.Move
---@field direction? spar.Direction "toward"; a number is degrees clockwise from that
---@field speed? number|false metres a second; the body's by default
---@field stop_short? number|false it slows so as to leave this gap before its target
---@field phase? "startup"|"climax"|"recovery"|"all" "climax"

---@class (exact) spar.RangeSpec
---@field min? number 0 metres, from the agent's centre to the target's edge
---@field max? number|false any distance by default

---@alias spar.InputName "distance"|"health"|"target_health"|"vulnerability"|"danger"
---@alias spar.InputHook fun(agent: spar.Agent, target: spar.Agent): number|boolean
---@alias spar.Curve "linear"|"square"|"root"|"smooth"|"step"|number[][]

---@class (exact) spar.ConsiderationSpec
---@field input spar.InputName|string|spar.InputHook a string may name a meter, a trait or a quirk
---@field name? string what the panels call it; the input's name by default
---@field from? number 0: the input at the curve's left end
---@field to? number 1: the input at its right end
---@field invert? boolean false
---@field curve? spar.Curve "linear"

---@class spar.Consideration
---@field input spar.InputName|string|spar.InputHook
---@field name? string
---@field from number
---@field to number
---@field invert boolean
---@field curve spar.Curve

---What a consideration came to in one decision.
---@class spar.Factor
---@field name string
---@field input number
---@field factor number

---@class (exact) spar.ActionSpec
---@field name string
---@field base? spar.Action
---@field startup? number 0 seconds
---@field climax? number 0 seconds
---@field recovery? number 0 seconds
---@field cooldown? number 0 seconds, counted from its end
---@field resilience? number 0, added to the body's while it runs
---@field weight? number 1
---@field priority? number 0; only those of the highest priority that weigh anything are drawn
---@field aggressiveness? number 0
---@field defensiveness? number 0
---@field cunning? number 0
---@field attack_weight? number 1
---@field interruptible? boolean false
---@field layers? integer[]|false all
---@field range? spar.RangeSpec|false the distances from which it may start
---@field considerations? (spar.ConsiderationSpec|spar.Consideration)[]|false each is a factor on its weight
---@field quirks? table<string, number|false>|false how much each of a robot's quirks adds to its weight
---@field data? table|false anything
---@field hit? spar.HitSpec|spar.Hit|false
---@field move? spar.Move|false
---@field phases? spar.Phases|false
---@field cancel_window? { from: number?, to: number? }|false seconds from its start
---@field guard? spar.Guard|false
---@field limb? spar.Limb|false
---@field head? spar.HeadKeys|false
---@field followed_by? spar.Action[]|false
---@field max_repeats? integer|false
---@field cost? spar.Amounts|false paid as it starts
---@field restores? spar.Amounts|false meters, or `health`, that it fills as its climax begins
---@field walk? number|false the share of its walking speed that the agent keeps meanwhile
---@field hold? number|false the start-up is drawn out by up to this many seconds
---@field feint? number|boolean the chance that its brain breaks it off; true for its cunning
---@field on_strike? fun(agent: spar.Agent, victim: spar.Agent, event: spar.Event)|false
---@field available? (fun(agent: spar.Agent, target: spar.Agent): boolean?, string?)|false and a reason, if not
---@field on_start? fun(agent: spar.Agent, target: spar.Agent?)|false
---@field as_long_as? (fun(agent: spar.Agent, target: spar.Agent?): any)|false
---@field on_climax? fun(agent: spar.Agent, target: spar.Agent?)|false
---@field on_end? fun(agent: spar.Agent, target: spar.Agent?, reason: spar.EndReason)|false

---@class spar.Action
---@field name string
---@field startup number
---@field climax number
---@field recovery number
---@field cooldown number
---@field resilience number
---@field weight number
---@field priority number
---@field aggressiveness number
---@field defensiveness number
---@field cunning number
---@field attack_weight number
---@field interruptible boolean
---@field layers integer[]
---@field range? { min: number, max: number? }
---@field considerations spar.Consideration[]
---@field quirks table<string, number>
---@field data table
---@field hit? spar.Hit
---@field move? spar.Move
---@field phases? spar.Phases
---@field cancel_window? { from: number, to: number? }
---@field guard? spar.Guard
---@field limb? spar.Limb
---@field head? spar.HeadKeys
---@field followed_by? spar.Action[]
---@field max_repeats? integer
---@field cost? spar.Amounts
---@field restores? spar.Amounts
---@field walk? number
---@field hold? number
---@field feint? number|true
---@field on_strike? fun(agent: spar.Agent, victim: spar.Agent, event: spar.Event)
---@field available? fun(agent: spar.Agent, target: spar.Agent?): boolean?, string?
---@field on_start? fun(agent: spar.Agent, target: spar.Agent?)
---@field as_long_as? fun(agent: spar.Agent, target: spar.Agent?): any
---@field on_climax? fun(agent: spar.Agent, target: spar.Agent?)
---@field on_end? fun(agent: spar.Agent, target: spar.Agent?, reason: spar.EndReason)

---@class (exact) spar.BodySpec
---@field radius? number 0.4 metres
---@field mass? number 80 kilograms
---@field speed? number 3 metres a second
---@field health? number 100
---@field resilience? number 0
---@field immortal? boolean false: with no health left, it lives on
---@field stun_limit? number|false the most seconds for which a run of stuns lasts
---@field turn_rate? number|false degrees a second; at once by default
---@field time_gap? number|false seconds that it keeps behind whoever is ahead; without one it jostles
---@field arm? number 2.2 times the radius
---@field leg? number 2.6 times the radius
---@field neck? spar.Neck|false

---@class (exact) spar.Neck
---@field stiffness? number 100
---@field damping? number 6
---@field limit? number 90 degrees

---@class (exact) spar.Senses
---@field field_of_view? number 360
---@field range? number

---@class spar.Modifiers: spar.Scale, spar.Additions

---@class spar.Scale
---@field size number
---@field mass number
---@field health number
---@field speed number
---@field damage number
---@field reach number
---@field duration number

---@class spar.Additions: spar.Personality
---@field resilience number
---@field destabilization number
---@field stun number

---@class spar.Overlay
---@field name string
---@field scale spar.Scale
---@field add spar.Additions

---@class spar.Body
---@field radius number
---@field mass number
---@field speed number
---@field health number
---@field resilience number
---@field immortal boolean
---@field stun_limit? number
---@field turn_rate? number
---@field time_gap? number
---@field arm? number
---@field leg? number
---@field neck? spar.Neck

---@class (exact) spar.PersonalitySpec
---@field aggressiveness? number 0.5
---@field defensiveness? number 0.5
---@field cunning? number 0.5
---@field lucidity? number 0.5, from 0 to 1
---@field reactivity? number 0.5, from 0 to 1

---@class spar.Personality
---@field aggressiveness number
---@field defensiveness number
---@field cunning number
---@field lucidity number
---@field reactivity number

---@class (exact) spar.CircleSpec
---@field slots? integer the grid capacity
---@field radius? number 3
---@field outer_radius? number 3 more than the radius
---@field arc? number 360
---@field grid_capacity? number 12, or the slots if they are more
---@field attack_capacity? number 10
---@field difficulty? number 1: a factor on both capacities
---@field one_at_a_time? boolean false
---@field gap? number|number[] 0 seconds between attackers, or a range such as { 0.5, 1.5 }
---@field release? "attack"|"death" "attack": when a slot is given up

---@class spar.Circle
---@field slots integer
---@field radius number
---@field outer_radius number
---@field arc number
---@field grid_capacity number
---@field attack_capacity number
---@field difficulty number
---@field one_at_a_time boolean
---@field gap number|number[]
---@field release "attack"|"death"

---@class (exact) spar.RobotSpec
---@field name string
---@field base? spar.Robot
---@field body? spar.BodySpec|spar.Body|false
---@field personality? spar.PersonalitySpec|spar.Personality|false
---@field quirks? table<string, number|false>|false traits of the project's own
---@field variety? table<string, number|false>|false by how much each agent's traits and quirks may differ
---@field brain? spar.Brain|false without one it only follows a script's orders
---@field layers? integer[]|false { 0 }
---@field actions? { approach: spar.Action[]?, combat: spar.Action[]? }|false
---@field anchors? { gaps: number[]?, points: integer[]? }|false the rings on which others stand round it
---@field senses? spar.Senses|false
---@field perception? spar.PerceptionSpec|false
---@field meters? table<string, spar.MeterSpec|false>|false
---@field places? table<string, spar.PlaceQuerySpec|false>|false
---@field overlays? spar.Overlay[]|false
---@field formula? spar.Formula|false
---@field color? string|number[]|false "#rrggbb"
---@field look? spar.Look|string|false a string is the path of a PNG file
---@field grid_weight? number 1
---@field circle? spar.CircleSpec|spar.Circle|false rules who may attack it
---@field traits? table<string, spar.Traits>|false by the pathogen's name
---@field data? table|false anything
---@field choose_target? (fun(agent: spar.Agent, world: spar.World): spar.Agent?)|false
---@field on_hit? fun(agent: spar.Agent, event: spar.Event)|false
---@field on_death? fun(agent: spar.Agent, event: spar.Event)|false

---@class spar.Shape in body radii, with x forward and y to the right
---@field disc? number[] x, y and radius
---@field line? number[] x and y of each point
---@field polygon? number[] x and y of each corner
---@field image? string
---@field at? number[] the x and y of an image's middle
---@field facing? spar.Facing
---@field width? number
---@field color? string "team"
---@field mirror? boolean
---@field flat? boolean it has no outline

---@alias spar.Facing "right"|"up"|"left"|"down"|"upright"

---@class spar.Part: spar.Shape a list of shapes and of other parts, or a single shape
---@field grip? "bare"|"weapon"|"pole"|"aimed"|"shield"
---@field [integer] spar.Part|string

---@class spar.Look
---@field body? spar.Part|string|false
---@field head? spar.Part|string|false
---@field right? spar.Part|string|false
---@field left? spar.Part|string|false
---@field feet? spar.Part|string|false
---@field arms? number their thickness, in body radii
---@field colors? table<string, string>
---@field image? string|false
---@field facing? spar.Facing
---@field width? number of the image, in body radii

---@class spar.Underlay
---@field image string
---@field x? number
---@field y? number
---@field width? number in metres

---@class spar.Robot
---@field name string
---@field body spar.Body
---@field personality spar.Personality
---@field quirks table<string, number>
---@field variety table<string, number>
---@field brain? spar.Brain
---@field layers integer[]
---@field actions { approach: spar.Action[], combat: spar.Action[] }
---@field anchors { gaps: number[], points: integer[] }
---@field senses? spar.Senses
---@field perception? spar.Perception
---@field meters? table<string, spar.Meter>
---@field places table<string, spar.PlaceQuery>
---@field overlays spar.Overlay[]
---@field formula? spar.Formula
---@field color? string|number[]
---@field look? spar.Look
---@field grid_weight number
---@field circle? spar.Circle
---@field traits table<string, spar.Traits>
---@field data table
---@field choose_target fun(agent: spar.Agent, world: spar.World): spar.Agent?
---@field on_hit? fun(agent: spar.Agent, event: spar.Event)
---@field on_death? fun(agent: spar.Agent, event: spar.Event)

---@class (exact) spar.BrainSpec
---@field name string
---@field base? spar.Brain
---@field think? fun(agent: spar.Agent, world: spar.World, reason: spar.Wake) required unless it is inherited
---@field interval? number 0.1 seconds
---@field while_busy? boolean false: the interval also runs during actions and stuns
---@field avoids_hazards? boolean false, but true for a machine or a tree
---@field data? table|false anything
---@field on_kill? fun(agent: spar.Agent, event: spar.Event)|false
---@field on_death? fun(agent: spar.Agent, event: spar.Event)|false

---@class spar.Brain
---@field name string
---@field think fun(agent: spar.Agent, world: spar.World, reason?: spar.Wake)
---@field interval number
---@field while_busy boolean
---@field avoids_hazards boolean
---@field data table
---@field on_kill? fun(agent: spar.Agent, event: spar.Event)
---@field on_death? fun(agent: spar.Agent, event: spar.Event)

---@class (exact) spar.Scenario
---@field name string
---@field base? spar.Scenario
---@field script? fun(world: spar.World) required unless it is inherited
---@field map? string|string[]|false
---@field walls? string[]|false the layers of a Tiled map that are walls
---@field underlay? spar.Underlay|string|false an image on the floor
---@field seconds? number 60
---@field params? table|false
---@field choices? table<string, string[]>|false the words that each of those params may be
---@field setup? fun(world: spar.World)|false adds handlers, before the script and when a save is loaded
---@field resume? fun(world: spar.World)|false takes the place of the waiting script when a save is loaded

---@class (exact) spar.Test
---@field name string any text
---@field base? spar.Test
---@field script? fun(world: spar.World) required unless it is inherited
---@field map? string|string[]|false
---@field walls? string[]|false the layers of a Tiled map that are walls
---@field underlay? spar.Underlay|string|false an image on the floor
---@field seconds? number 60
---@field params? table|false
---@field seeds? integer 1
---@field scenario? table whose script runs beside the test's, with its map and params
---@field inputs? table[] steps that take the place of the player's input
---@field console? { at: number, it: integer?, run: string }[] lines that run as if they were typed
---@field seed? integer the only one that it plays
---@field passes? number 1; the share of its seeds that must pass
---@field check? fun(runs: spar.Run[])|false

---@class spar.Run
---@field seed integer
---@field winner? string
---@field timed_out boolean it has no winner, because its time ran out
---@field ticks integer
---@field alive table<string, integer>
---@field metrics table<string, number>

---@class spar.Threat
---@field time_left number
---@field destabilization number

---@class spar.Situation
---@field vulnerability? number
---@field danger? spar.Threat
---@field resilience? number
---@field duration? number
---@field noise? number
---@field quirks? number the sum, for the action being weighed
---@field explain? boolean
---@field escaping? boolean
---@field agent? spar.Agent
---@field target? spar.Agent
---@field distance? number

---@class spar.Terms
---@field base number
---@field aggressiveness number
---@field defensiveness number
---@field cunning number
---@field quirks? number unless it is 0
---@field attack_cancel number
---@field outlook? string

local spar = {}

---@param spec spar.ActionSpec
---@return spar.Action
function spar.action(spec) end

---@param spec spar.RobotSpec
---@return spar.Robot
function spar.robot(spec) end

---@param spec { name: string, base: spar.Overlay?, scale: table<string, number>?, add: table<string, number>? }
---@return spar.Overlay
function spar.overlay(spec) end

---@param spec spar.PathogenSpec
---@return spar.Pathogen
function spar.pathogen(spec) end

---@param spec spar.BrainSpec
---@return spar.Brain
function spar.brain(spec) end

---@param spec spar.Scenario
---@return spar.Scenario
function spar.scenario(spec) end

---@param spec spar.Test
---@return spar.Test
function spar.test(spec) end

---A definition that a module makes but does not return.
---@param module string
---@param kind string such as "action"
---@param name string
---@return any
function spar.find(module, kind, name) end

---Raises an error at the line where a definition or a function was written.
---@param culprit table|function|nil nil for the line that is running
---@param message string
function spar.fail(culprit, message) end

---A read-only copy in which reading any other name is an error.
---@generic T: table
---@param fields T
---@return T
function spar.strict(fields) end

---A table that gives `derive(definition)` for each definition it is indexed by. Each answer is kept until any
---definition changes, so it must depend on nothing else.
---@generic K, V
---@param derive fun(definition: K): V
---@param kind? "action"|"robot"|"brain" lets a sweep work it out once for all its runs
---@return table<K, V>
function spar.derived(derive, kind) end

return spar
