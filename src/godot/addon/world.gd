class_name SparWorld
extends Node
## One fight of spar's. It steps with the physics, and takes its walls from the scene's tile maps.
##
## Put one beside your level, and a [SparAgent2D] or [SparAgent3D] under each character. It opens when it is first needed, and
## keeps the settings that it had then until [method restart]. Places are [Vector2] in a 2D game, and [Vector3] in a 3D one.

## A tick has been run, and its events have been signalled.
signal stepped
## Any event, with the keys [code]kind[/code], [code]agent[/code], [code]target[/code], [code]source[/code],
## [code]position[/code], [code]amount[/code], [code]action[/code], [code]name[/code] and [code]id[/code].
signal event(details: Dictionary)
## A script has called [code]world:emit[/code].
signal emitted(kind: String, fields: Dictionary)
## The scenario has ended. The winner is a team, or empty for a draw.
signal ended(winner: String)
## A load has made a character again that a script had added. Connect its signals anew.
signal remade(agent: SparAgent)
## Something has gone wrong, which Godot's output shows too.
signal failed(message: String)

const Cast := preload("internal/cast.gd")
const Characters := preload("internal/characters.gd")
const Events := preload("internal/events.gd")
const Link := preload("internal/link.gd")
const Overlay := preload("internal/overlay.gd")
const Sandbox := preload("internal/sandbox.gd")
const Saves := preload("internal/saves.gd")
const Space := preload("internal/space.gd")
const Values := preload("internal/values.gd")
const Walls := preload("internal/walls.gd")

const GROUP := &"spar_worlds"
const RELOAD_MILLISECONDS := 250
const DECLARED_BUTTONS := """local names = {}
for _, agent in ipairs(world:agents()) do
  for _, button in ipairs((require("spar.controls").of(agent) or {}).buttons or {}) do names[#names + 1] = button.name end
end
return names"""

## The folder that holds your [code]lua[/code] and [code]maps[/code].
@export_dir var project := "res://"
## A name such as [code]duel[/code], or a Lua file of the project. Without one the world starts empty.
@export var scenario := ""
@warning_ignore("shadowed_global_identifier")
## The same seed and the same moves always give the same fight.
@export var seed := 1
## Each as for [code]--set[/code], such as [code]ogre.body.health=200[/code].
@export var settings := PackedStringArray()
## In a 2D game. In 3D, a unit is a metre.
@export_range(1, 256, 1, "or_greater") var pixels_per_metre := 32.0
## Turn it off to call [method step] yourself.
@export var steps_with_physics := true
## The character to add for each agent that Lua spawns, by the name of its robot.
@export var scenes: Dictionary[String, PackedScene] = {}
## Draws danger boxes, shots and states over the game.
@export var debug_draw := false

@export_group("Walls")
## A [TileMapLayer] or [GridMap], or a node with several below it. By default it is this node's parent.
@export var walls: Node
## The physics layers that count as walls. With none, the scenario's map is used.
@export_flags_2d_physics var wall_mask := 1
## Metres round the tiles and the first agents, beyond which the world ends.
@export_range(0, 256, 1, "or_greater") var margin := 16.0
## In 3D, the height of the ground. What lies between knee and head height above it is a wall.
@export var floor_height := 0.0

@export_group("Development")
## Seconds for which one call into Lua may run. Make it negative to stop at a breakpoint in one of your functions.
@export var time_limit := 3.0
## A file to write a recording to. A game that is run from the editor always writes one.
@export var record := ""

## Whether saved Lua files reach the running game. Set it before the world opens.
var reloads := OS.has_feature("editor")

var _link := Link.new(failed.emit)
var _space := Space.new()
var _cast := Cast.new(self, _link, _space)
var _characters := Characters.new(self, _cast)
var _values := Values.new(_cast, _space)
var _walls := Walls.new(_link, _space)
var _events := Events.new(self, _cast, _values, _space)
var _functions: Dictionary[String, Callable] = {}
var _overlay: Overlay
var _input := []
var _buttons_seen: Dictionary[String, bool] = {}
var _has_ended := false
var _reloaded_at := 0


func _init() -> void:
	# Before the characters, which read where their agents want to go.
	process_physics_priority = -100
	add_to_group(GROUP)


func _enter_tree() -> void:
	get_tree().node_added.connect(_walls.note_node)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_walls.note_node)


func _physics_process(delta: float) -> void:
	if not steps_with_physics or not _open():
		return
	var due: Array = _link.core.due(delta)
	for _step: int in due[0]:
		_run_tick()
	if _settle():
		_cast.follow(due[1])


func _process(_delta: float) -> void:
	if debug_draw and not _overlay:
		_overlay = Overlay.new(self, _space)
		add_child(_overlay, false, INTERNAL_MODE_BACK)
	if _link.is_live and Time.get_ticks_msec() >= _reloaded_at + RELOAD_MILLISECONDS:
		reload()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_cast.release_all()
		_link.close()


## Runs one tick, which is a sixtieth of a second. It is false if a script has failed.
func step() -> bool:
	var has_worked := _open() and _run_tick()
	if _settle():
		_cast.follow(0.0)
	return has_worked


## Of the whole fight, as [code]spar run[/code] prints it. It is empty if the world cannot open.
func get_hash() -> String:
	return _link.core.get_hash() if _settle() else ""


## The number of ticks that have been run.
func get_tick() -> int:
	return _link.core.get_tick() if _link.core else 0


## The living, oldest first. One that has no character gets a node of its own.
func get_agents() -> Array[SparAgent]:
	return _cast.everyone() if _settle() else ([] as Array[SparAgent])


## The danger boxes, hitboxes and shots of this moment. Lengths are in the game's units, and angles in radians.
func get_attacks() -> Array[Dictionary]:
	return _events.attacks() if _settle() else ([] as Array[Dictionary])


## Lets scripts call it as [code]world.game.NAME(...)[/code]. It may read agents, but give them no orders.
func define(function_name: String, function: Callable) -> void:
	_functions[function_name] = function
	if _link.core:
		_define_on(_link, [function_name])


## What a hero with declared controls goes by, until it is set again: the stick, and the buttons that are down.
func set_input(stick: Vector2, buttons := PackedStringArray()) -> void:
	var input := [stick.x, stick.y, " ".join(buttons)]
	if input != _input and _open() and _link.check(_link.core.set_input(input[0], input[1], input[2])):
		_input = input
		for button in buttons:
			_check_button(button)


## The stick that such a hero aims with.
func set_right_stick(stick: Vector2) -> void:
	if _open():
		_link.check(_link.core.set_right_stick(stick.x, stick.y))


## The place that such a hero aims at, or null for none.
func set_pointer(place: Variant) -> void:
	if _open():
		var point := Vector2(NAN, NAN) if place == null else _space.to_metres(place)
		_link.check(_link.core.set_pointer(point.x, point.y))


## Reads a field of Lua's world, such as [code]memory.wave[/code].
func get_value(path: String) -> Variant:
	return _values.unwrap(_link.answer(_link.core.get_value(0, path))) if _settle() else null


## Writes one.
func set_value(path: String, value: Variant) -> bool:
	return _settle() and _link.check(_link.core.set_value(0, path, _values.to_lua(value)))


## Runs an expression or statements, in which [code]value[/code] is the value, and returns the result.
func run_lua(code: String, value: Variant = null) -> Variant:
	return _values.unwrap(_link.answer(_link.core.run_lua(0, code, _values.to_lua(value)))) if _settle() else null


## Raises an event for [code]world:on[/code], which hears it in the next tick.
func emit(kind: String, value: Variant = null) -> bool:
	return _settle() and _link.check(_link.core.emit(0, kind, _values.to_lua(value)))


## Ends a shot early, by the [code]id[/code] of its event or attack.
func end_shot(id: int) -> bool:
	return _open() and _link.check(_link.core.end_shot(id))


## Likewise for a hazard.
func end_hazard(id: int) -> bool:
	return _open() and _link.check(_link.core.end_hazard(id))


## Loads a robot's files now, so that its first agent costs no more than any other.
func prepare(robot: String) -> bool:
	return _open() and _link.check(_link.core.prepare(robot))


## The whole fight, and which character is which agent. It is empty if something cannot be saved.
func serialize() -> PackedByteArray:
	var fight: Variant = _link.answer(_link.core.serialize(0)) if _settle() else null
	return PackedByteArray() if fight == null else Saves.pack(fight, _walls.describe(), _characters.describe())


## Goes on from a saved fight. Characters that have gone since are made again from their scenes, and those that were not in
## it are freed. Bytes that cannot be loaded change nothing.
func deserialize(bytes: PackedByteArray) -> bool:
	var save := Saves.unpack(bytes, _link)
	if save.is_empty() or not _open() or not _walls.can_resume(save.walls) or not _characters.can_restore(save.agents):
		return false
	if not _load_fight(save):
		return false
	_events.drop_the_rest()
	_walls.resume(save.walls)
	_characters.restore(save.agents)
	_input = []
	_has_ended = _link.core.get_winner() != null
	return true


## Brings in the Lua files that have changed. While [member reloads] is on, this happens by itself.
func reload() -> bool:
	_reloaded_at = Time.get_ticks_msec()
	if not _link.core:
		_link.has_failed = false
		return _open()
	_cast.try_again()
	return _link.reload()


## Brings in changes to the tiles now. On a large map, that otherwise takes a few ticks.
func follow_walls() -> void:
	if _open():
		_walls.follow()


## Begins again with the present settings and walls. Those that Lua has spawned are freed, and each other living
## [SparAgent] joins anew where its character stands.
func restart() -> void:
	_events.drop_the_rest()
	_characters.discard_those_from_lua()
	_cast.release_all()
	_link.close()
	_has_ended = false


## Opens spar's window on this fight, if it is being recorded.
func open_window() -> bool:
	return _open() and Sandbox.follow(_recording())


## A scenario may read buttons of its own.
func _check_button(button: String) -> void:
	if not scenario and not _buttons_seen.has(button):
		_buttons_seen[button] = true
		var declared: Variant = run_lua(DECLARED_BUTTONS)
		if declared and button not in declared:
			_link.fail("no hero has a button '%s'; use one of: %s" % [button, ", ".join(declared)])


func _define_on(link: Link, names: Array) -> void:
	for each: String in names:
		link.check(link.core.define(each, _values.call_for_lua.bind(_functions[each])))


func _recording() -> String:
	if record:
		return ProjectSettings.globalize_path(record)
	return Sandbox.recording_of(self) if reloads and EngineDebugger.is_active() else ""


func _options(layout: Dictionary) -> Dictionary:
	return {
		project = project,
		scenario = scenario,
		seed = seed,
		settings = "\n".join(settings),
		grid = layout.get("grid", ""),
		cell_size = layout.get("cell_metres", 0.0),
		live = reloads,
		record = _recording(),
		time_limit = time_limit,
	}


func _open() -> bool:
	if _link.core or _link.has_failed:
		return _link.core != null
	_space.set_up(self)
	return _open_with(_walls.survey(walls if walls else get_parent(), wall_mask, margin, _cast.waiting()))


func _open_with(layout: Dictionary) -> bool:
	if not _link.open(_options(layout)):
		return false
	_define_on(_link, _functions.keys())
	return _input.is_empty() or _link.check(_link.core.set_input(_input[0], _input[1], _input[2]))


## A save has its own grid, if the tiles were different when its world opened.
func _load_fight(save: Dictionary) -> bool:
	if not _walls.has_layout(save.walls):
		var trial := Link.new(failed.emit)
		var options := _options(save.walls)
		options.record = ""
		if not trial.open(options):
			return false
		_define_on(trial, _functions.keys())
		if trial.answer(trial.core.deserialize(save.fight)) == null:
			return false
		_link.close()
		_open_with(save.walls)
	return _link.core != null and _link.answer(_link.core.deserialize(save.fight)) != null


## Opens the world, and tells it who has come and gone.
func _settle() -> bool:
	if _open() and not _values.is_in_function:
		_cast.settle()
	return _link.core != null


func _run_tick() -> bool:
	if not _settle():
		return false
	_walls.follow_if_due()
	_cast.lead()
	var tick := get_tick()
	var has_worked := _link.check(_link.core.step())
	if get_tick() == tick:
		return false
	_events.signal_all()
	if _link.core and not _has_ended and _link.core.get_winner() != null:
		_has_ended = true
		ended.emit(_link.core.get_winner())
	stepped.emit()
	return has_worked
