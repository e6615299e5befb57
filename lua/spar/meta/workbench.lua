---@meta _
-- What the window's panels get to work with, beyond drawing.

---@alias spar.ui.Topic "numbers"|"saved"|"frame_data"|"what_if"|"robots"|"scenarios"|"summaries"|spar.ui.DebugTopic
---These are parts of the shipped panels, and may change with them.
---@alias spar.ui.DebugTopic "brain"|"memory"|"earlier_memory"|"thought"|"completions"|"lab"

---A panel's third argument. What it claims, takes and reserves lasts for one picture.
---@class spar.ui.Context
---@field claim fun(x: number, y: number, width: number, height: number) presses and the wheel there are the panels'
---@field take_keys fun() the keys are the panels', but for F1 to F12
---@field reserve fun(right: number, bottom: number) the camera keeps the fight out of these margins
---@field run fun(command: string, ...: string|number) once the picture is done
---@field ask fun(topic: spar.ui.Topic, agent?: integer, detail?: string): any
---@field decisions fun(agent: integer, most: integer): spar.ui.Decision[] from before the present tick, latest first
---@field cast fun(from: number, to: number): { id: integer, robot: string, color: string }[] who lived in those ticks
---@field lane fun(agent: integer, from: number, to: number, of_ghost?: boolean): spar.ui.Span[], spar.ui.Mark[]
---@field states fun(agent: integer, from: number, to: number): { from: integer, to: integer, state: string }[]
---@field brain fun(agent: integer): spar.ui.Brain? as it last was before the present tick
---@field marked fun(from: number, to: number): integer[] the ticks just before which a script printed or emitted
---@field marks fun(tick: integer): table[] those events, and each line as `{ tick, printed }`

---@class spar.ui.Mouse
---@field x number negative when it is outside
---@field y number
---@field world spar.Point in metres
---@field button? "left"|"middle"|"right" from its press on a claim until its release
---@field pressed boolean
---@field released boolean
---@field shift boolean at the press
---@field wheel number
---@field swipe number the points that a finger has moved down a claim since the last picture

---@alias spar.ui.Keystroke { text: string?, key: string? }

---@class spar.ui.Workbench
---@field mouse spar.ui.Mouse
---@field typed spar.ui.Keystroke[]
---@field commands table<string, true> those that the window does not know, with `clicked`, `unclicked` and `close`
---@field selected? integer an agent's id, even if it is dead
---@field first_tick integer
---@field last_tick integer
---@field ghosts_until? integer
---@field loop_from? integer
---@field loop_to? integer
---@field replay boolean
---@field tunes_game? boolean the recording is that of a running game, to which the sliders are saved
---@field is_at_end? boolean of a replay
---@field is_cut_off? boolean the recording was never closed
---@field failure? string the error in which the recorded fight ended; empty in a page without its scripts
---@field page boolean this is a web page
---@field touch boolean it is open on a phone or a tablet
---@field recording boolean
---@field scenario_file string? nil in a replay
---@field unsaved boolean sliders have been moved
---@field runs_old_code boolean a reload has left something that only a replay with edits or a restart updates
---@field fix_replays boolean the script has failed, and saving a fix replays with edits where it would restart
---@field replayed_to? integer the tick that a replay with edits has reached, while it is catching up
---@field replay_goal? integer and the tick that it is for
---@field key_labels table<string, string> what this keyboard has in the place of each key of a US one
---@field transcript string the console's lines: ">" starts code, "=" a result and "!" an error

---A `decision` event, with ids for agents.
---@class spar.ui.Decision
---@field tick integer
---@field agent integer
---@field [string] any

---@alias spar.ui.Span { from: integer, to: integer, phase: spar.Phase, committed: boolean, action: string? }
---@alias spar.ui.Mark { kind: "struck"|"was_hit"|"avoided"|"gone", tick: integer }

---@class spar.ui.Brain
---@field tick integer
---@field rows string a line for each node or transition, as docs/reference/formats/recordings.md describes
---@field file? string where the row is written, if the question's detail was "row NUMBER"
---@field line? integer
---@field turn? string why it last changed course,
---@field turned_at? integer and when
---@field has_lapsed? boolean in place of the rest: the crowd is too large for everyone to have a picture

---@alias spar.ui.Memory { name: string, value: string, entries: spar.ui.Memory[]? }

---@alias spar.ui.ThoughtStep { file: integer, line: integer, depth: integer, locals: string }

---@class spar.ui.Thought
---@field tick integer
---@field reason spar.Wake
---@field files { name: string, text: string, is_library: boolean }[]
---@field steps spar.ui.ThoughtStep[] `locals` has a line for each, with a tab between its name and its value
---@field is_cut? boolean

---@class spar.ui.Number
---@field path string
---@field label? string what to call it, if not by its path
---@field value number
---@field low? number
---@field high? number
---@field whole? boolean
---@field key string for the command "tweak"
---@field changed boolean by a slider
---@field saved? boolean in the project's tuning.lua
---@field base? { name: string, key: string } the definition that it is inherited from
---@field origin? string in words, unless it is a plain number in the definition's own table, in the project

---@class spar.ui.Saved a number in the project's tuning.lua
---@field key string for the command "drop"
---@field path string as `--set` takes it
---@field value number
---@field was? number
---@field note? string if its file has changed since

---@alias spar.ui.SavedGroup { name: string, kind: string, file: string, line: integer, numbers: spar.ui.Saved[] }

---@class spar.ui.NumberGroup
---@field name string
---@field kind string
---@field file string
---@field line integer
---@field numbers spar.ui.Number[]
---@field choices? spar.ui.Choice[]

---@alias spar.ui.Choice { name: string, value: string|boolean, options: string[]? } a param that is no number

---@class spar.ui.Attack
---@field name string
---@field startup integer in ticks
---@field climax integer
---@field recovery integer
---@field reach number
---@field damage number
---@field on_hit integer
---@field punished_by? string[]

---@alias spar.ui.FrameTable { robot: string, against: string, attacks: spar.ui.Attack[] }

---The answer to "what_if". That topic is a part of the shipped panel, and may change with it.
---@class spar.ui.WhatIf
---@field problem? string why there is nothing to plot; then any of the rest may be missing
---@field axes string[] the names of all that can be varied
---@field axis spar.ui.Axis
---@field series spar.ui.Series[]
---@field elsewhere string[] the actions of the robot's other list that answer to the trait
---@field notice number the seconds that it takes to notice a blow

---@class spar.ui.Axis
---@field name string
---@field unit? string
---@field low number
---@field high number
---@field now number
---@field none_above? number past this there is no such thing at all
---@field is_trait boolean a quirk counts as one

---@class spar.ui.Series
---@field action string
---@field chances number[] at even steps along the axis
---@field now number
---@field veto? string now
---@field answers? boolean whether the axis has a part in its weight
---@field curves spar.ui.Curve[]

---@class spar.ui.Curve: spar.Consideration
---@field now? number its input, unless the action is vetoed

---Work of the lab's. `ui.ask("lab", 0, NAME)` gives it, where NAME is "odds", "test", "playtest" or "profile".
---@class spar.ui.Errand
---@field state "unsent"|"running"|"done"|"failed"|"stopped"
---@field done integer
---@field total integer
---@field said string what it has printed

---@class spar.ui.Commission: spar.ui.Errand
---@field line string the command, as it would be typed
---@field activity string
---@field has_sliders boolean
---@field is_outdated boolean there has been an edit since it began

---They are worked out only for as long as a panel asks for them in every picture.
---@class spar.ui.Odds: spar.ui.Errand
---@field player string who plays any hero in them
---@field stands_in boolean that is in a person's place
---@field is_lent boolean and has the hero of the live fight too
---@field holds_before boolean
---@field is_outdated boolean the report, if there is one, is from before the last edit
---@field edit? spar.ui.Edit
---@field report spar.ui.OddsReport nil until the first fight has ended

---@alias spar.ui.Edition { tweaks: string, settings: table<string, string> }
---@alias spar.ui.Edit { before: spar.ui.Edition, now: spar.ui.Edition, files: string[] }

---@class spar.ui.OddsReport
---@field needs_player boolean
---@field seeds integer from 1 up
---@field reads_input boolean a script has wanted a person's, and had none
---@field changed? integer the seeds that end differently from before
---@field fault_before? string
---@field results spar.ui.Result[] of which the first is the errors
---@field mixes table<string, spar.ui.Result[]> by robot

---@class spar.ui.Result
---@field kind "errors"|"wins"|"draws"|"timeouts"|"seconds"|"rounds"|"metric"|"action"
---@field name string of the team, the lineup, the metric or the action
---@field against? string the other lineup
---@field now spar.report.Estimate
---@field before? spar.report.Estimate
---@field change? spar.report.Estimate
---@field verdict? "same"|"noise"|"lower"|"higher"
---@field fights spar.ui.Fight[] that show it

---@alias spar.ui.Fight { seed: integer, ticks: integer, timed_out: boolean, winner: string?, error: string? }
