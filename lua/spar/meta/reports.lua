---@meta
-- The results that the modules in lua/spar/internal/reports are given. Scripts never see them.
-- A table that goes by users' names also lists those names in order, so that `ipairs` walks them.

---What is unknown, or not finite, is nil.
---@alias spar.report.Estimate { value: number?, low: number?, high: number? }

---@class spar.report.Finding
---@field kind "never_chosen"|"stuck"|"flipping"|"starved"|"stalemate"
---@field robot string
---@field action string if it was never chosen
---@field agents integer
---@field agent integer in one run: the first with the trouble,
---@field tick integer and when that began
---@field runs integer? in a sweep: how many had the trouble,
---@field command string? and the first of them

---@class spar.report.Behaviour
---@field actions table by robot and then by action, how often it was started
---@field only_chosen table? likewise, how often one that was never started was chosen
---@field findings spar.report.Finding[]

---How many agents of a robot a team had, on average over the runs in which it had any.
---@alias spar.report.Roster { robot: string, team: string?, agents: number, runs: integer }
---@alias spar.report.Seeds { first: integer, last: integer, count: integer }

---What a result rests on. A run has only the first three.
---@class spar.report.Basis
---@field settings table the value of each --set, by its path
---@field seconds number?
---@field robots spar.report.Roster[]
---@field seeds spar.report.Seeds
---@field allied string[] teams
---@field bystanders string[] teams
---@field unjudged string[]
---@field robots_after spar.report.Roster[]? in a comparison
---@field pooled string[] in a sweep: paths
---@field timeouts integer?
---@field missing integer runs
---@field shards string[]

---@class spar.report.Run
---@field basis spar.report.Basis?
---@field scenario string
---@field seed integer
---@field ticks integer
---@field hash string
---@field winner string?
---@field timed_out boolean
---@field alive table by team
---@field metrics table by name
---@field behaviour spar.report.Behaviour?
---@field profile spar.report.Profile?

---@class spar.report.Profile
---@field phases table seconds, by name
---@field brains spar.report.Expense[]
---@field hooks spar.report.Expense[]
---@field lines spar.report.Expense[]

---A brain has a name, and the others a place. A line has only a share.
---@class spar.report.Expense
---@field name string?
---@field file string
---@field line integer
---@field source string
---@field calls integer
---@field seconds number
---@field share number

---Some of a sweep's runs.
---@class spar.report.Group
---@field runs integer
---@field failed integer
---@field teams table by name, the estimates `wins` and `losses`
---@field draws spar.report.Estimate
---@field timeouts spar.report.Estimate
---@field seconds spar.report.Estimate
---@field metrics table<string, spar.report.Estimate> for a chart, only the first of those that vary
---@field values table<string, string> of a combination, by path
---@field ranks integer[] of a point: the place of its value on each axis

---A team's wins, a metric, or else "draws" or "seconds".
---@class spar.report.Measure
---@field name string
---@field team string?
---@field metric string?
---@field is_share boolean
---@field varies boolean between any two runs
---@field runs integer that have it

---@alias spar.report.Axis { path: string, numeric: boolean, values: string[] }

---@class spar.report.Matchup
---@field lineup string
---@field against string
---@field runs integer
---@field wins spar.report.Estimate
---@field losses spar.report.Estimate
---@field timeouts spar.report.Estimate
---@field pooled string[] paths

---What an attack does in one run, or without an action, all of a robot's.
---@class spar.report.Toll
---@field robot string?
---@field action string?
---@field damage spar.report.Estimate
---@field kills spar.report.Estimate

---@class spar.report.Warnings
---@field problems string[]
---@field notes string[]
---@field failures { runs: integer, error: string, command: string }[] by the place at which they failed

---@class spar.report.Sweep : spar.report.Group, spar.report.Warnings
---@field scenario string
---@field combinations spar.report.Group[] the first two thousand
---@field combination_count integer
---@field basis spar.report.Basis
---@field matchups spar.report.Matchup[]
---@field friendly_damage spar.report.Toll[]
---@field hurt { player: string?, team: string?, robots: spar.report.Toll[], attacks: spar.report.Toll[] }[]
---@field behaviour spar.report.Behaviour
---@field was_observed boolean
---@field measures spar.report.Measure[] the teams' wins, draws, seconds, and the metrics
---@field axes spar.report.Axis[]
---@field points spar.report.Group[] for a page: the first five thousand combinations
---@field durations number[] for a page: the seconds of each run

---@alias spar.report.Side { command: string, decision: string? }

---@class spar.report.Divergence
---@field seed integer
---@field tick integer
---@field agent integer? nil if no decision was seen to differ
---@field robot string
---@field before spar.report.Side
---@field after spar.report.Side

---@class spar.report.Comparison
---@field basis spar.report.Basis
---@field scenario string
---@field before string[]
---@field after string[]
---@field seeds integer
---@field failed integer
---@field changed integer
---@field timeouts { before: integer, after: integer }
---@field measures table by name: `before`, `after`, the estimate `change`, and `verdict`
---@field is_share table by name, also of the measures that no seed had in both versions
---@field first_difference spar.report.Divergence?
---@field paused_commands string[]

---@class spar.report.Tuning
---@field basis spar.report.Basis
---@field scenario string
---@field verdict "met"|"narrowly_missed"|"out_of_reach"
---@field searched integer
---@field timeouts integer
---@field seeds integer
---@field settings table by path: its `digits`, and its `place` in its range, from 0 to 1
---@field targets table by name: `wanted`, `tolerance`, `met` and the estimate `found`
---@field is_share table<string, boolean>
---@field options string

---A file that did not load is a test with no name.
---@alias spar.report.Test { file: string, name: string?, seconds: number, failure: string?, printed: string }

---@class spar.report.Tests
---@field passed integer
---@field failed integer
---@field tests spar.report.Test[]
---@field parts integer? with --coverage
---@field unused { kind: string, name: string, file: string, line: integer, brain: string? }[]
---@field numbers integer? with --mutate
---@field unnoticed { path: string, value: number, file: string, line: integer }[]

---@class spar.report.Map
---@field path string
---@field format "text"|"movingai"|"tiled"|"ldtk"
---@field level string?
---@field levels string[]?
---@field orientation string?
---@field infinite boolean?
---@field bounds { left: integer, top: integer, right: integer, bottom: integer }
---@field blocked integer
---@field cells_per_metre integer
---@field advice string? if it has no walls, or no floor
---@field layers { name: string, kind: string, count: integer }[]?
---@field layer_walls integer[]
---@field markers { name: string, x: number, y: number, zone: boolean }[]
---@field properties_in_json string[] of each marker
---@field sketch string?
---@field sketch_metres integer

---@class spar.report.Showing
---@field wins spar.report.Estimate
---@field timeouts number
---@field seconds number
---@field health_lost number

---@class spar.report.Attack
---@field action string
---@field thrown number
---@field warning number
---@field lands number
---@field opening number
---@field can_be_punished boolean
---@field is_quick_by_design boolean

---@class spar.report.Exploit
---@field description string
---@field pattern string
---@field wins spar.report.Estimate
---@field health_lost number
---@field command string

---Something that a playtest could not judge.
---@class spar.report.Doubt
---@field kind string
---@field share number?
---@field names string[]?

---@class spar.report.Playtest
---@field brief spar.report.Brief
---@field skill table<string, spar.report.Estimate>
---@field players table<string, spar.report.Showing>
---@field without table<string, spar.report.Showing>
---@field attacks spar.report.Attack[]
---@field unfair { action: string, warning: number, needed: number, command: string }[]
---@field moments { kind: string, seconds: number?, command: string }[]
---@field exploits spar.report.Exploit[]
---@field patterns integer
---@field last_seed integer of the search for exploits
---@field cast { robot: string, team: string?, relation: string }[]
---@field buttons string[]
---@field unused string[]
---@field unjudged spar.report.Doubt[]

---@class spar.report.SoakFinding
---@field kind string
---@field message string
---@field situations integer
---@field agents integer
---@field walls integer
---@field seconds number
---@field seed integer
---@field situation string
---@field command string
---@field watch string

---@class spar.report.Soak
---@field brief spar.report.Brief
---@field situations integer
---@field findings spar.report.SoakFinding[]
---@field flukes integer[]

---What a study was asked.
---@class spar.report.Brief
---@field subject string
---@field enemy string?
---@field scenario string
---@field file string? the scenario's, from `lua/` on, if tests are to be written
---@field seed integer
---@field seeds integer
---@field settings table<string, string> the value of each --set, by its path

---@class spar.report.Trait
---@field shift number
---@field low { mix: table<string, number>, measures: table<string, number> }
---@field high { mix: table<string, number>, measures: table<string, number> }
---@field more_of string?
---@field is_inert boolean
---@field reason string?

---@class spar.report.Lever
---@field name string
---@field from number
---@field to number
---@field low spar.report.Estimate
---@field high spar.report.Estimate
---@field swing { value: number, low: number, high: number }
---@field matters boolean
---@field draws integer
---@field timeouts integer

---@class spar.report.Personality
---@field brief spar.report.Brief
---@field traits table<string, spar.report.Trait>
---@field inert string[]
---@field dead_actions { action: string, reason: string }[]
---@field numbers spar.report.Lever[]
---@field matters_most string?
---@field duels { count: integer, draws: integer, timeouts: integer }
---@field unjudged string[]
