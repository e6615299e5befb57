@tool
class_name SparAgent
extends Node
## What [SparAgent2D] and [SparAgent3D] share. Use one of those, as a child of your character.
##
## It joins the fight where its parent stands, and leaves when it is freed or taken out of the tree.

signal action_started(action: String)
## The phase is [code]startup[/code], [code]climax[/code], [code]recovery[/code] or [code]idle[/code].
signal phase_changed(phase: String)
signal action_cancelled(action: String, reason: String)
## It has noticed a blow coming.
signal threatened(attacker: SparAgent, seconds: float)
## One of its own attacks has landed.
signal hit(victim: SparAgent, amount: float, action: String)
## It has lost health, by a blow, through its guard or otherwise. The attacker may be null.
signal hurt(amount: float, attacker: SparAgent)
signal blocked(attacker: SparAgent)
signal parried(attacker: SparAgent)
signal dodged(attacker: SparAgent)
signal staggered(seconds: float)
signal healed(amount: float)
signal state_changed(state: String)
## The character stays until you free it.
signal died(killer: SparAgent)
## A script has taken it out of the fight.
signal removed
## A script has called [code]world:emit[/code] with this as its [code]agent[/code].
signal emitted(kind: String, fields: Dictionary)

enum Mover {
	SPAR, ## spar puts the character where the agent is.
	GAME, ## Your script moves it, usually at the agent's [code]velocity[/code], and spar follows.
}

const Animator := preload("internal/animator.gd")
const Catalogue := preload("internal/catalogue.gd")
const Rows := preload("internal/rows.gd")

const WAITING := &"spar_waiting_agents"

## A file of [code]lua/robots[/code], or a module's name. Changing it during the fight brings a new agent.
@export var robot := "":
	set = _set_robot
## Any two teams are enemies. One who has no team is left in peace.
@export var team := "":
	set = _set_team
@export var moved_by := Mover.SPAR:
	set = _set_moved_by
## Turns the character the way that the agent faces: its +X axis in 2D, and its -Z axis in 3D.
@export var turns_character := false
## Its attacks then hit nobody until you call [method report_hit].
@export var game_judges_hits := false:
	set = _set_game_judges_hits
## Plays the animation that an action names in [code]data.animation[/code], or else the one that has the action's name.
## Markers named [code]climax[/code] and [code]recovery[/code] say where those phases begin.
@export var animation_player: AnimationPlayer
## By default it is the nearest in the tree.
@export var world: SparWorld:
	get = _get_world
## The traits and quirks in which it differs from its robot, by paths such as [code]personality.cunning[/code].
@export_storage var traits: Dictionary[String, float] = {}

## Its number in Lua, in saves and in spar's window. It is 0 unless it is in the fight.
var id: int:
	get:
		return _id if _is_in_fight() else 0
	set(_value):
		_refuse("id")
var health: float:
	get:
		return _read(Rows.Agent.HEALTH, 0.0)
	set(_value):
		_refuse("health", "call damage or heal")
var full_health: float:
	get:
		return _read(Rows.Agent.FULL_HEALTH, 0.0)
	set(_value):
		_refuse("full_health")
## Empty if it runs none.
var action: String:
	get:
		return _read(Rows.Agent.ACTION, "")
	set(_value):
		_refuse("action", "call act")
## As for [signal phase_changed], or [code]stunned[/code].
var phase: String:
	get:
		return Rows.PHASES[_read(Rows.Agent.PHASE, 0)]
	set(_value):
		_refuse("phase")
## How far it is through that phase, from 0 to 1.
var progress: float:
	get:
		return _read(Rows.Agent.PROGRESS, 0.0)
	set(_value):
		_refuse("progress")
## What its brain calls its state.
var state: String:
	get:
		return _read(Rows.Agent.STATE, "")
	set(_value):
		_refuse("state")
var target: SparAgent:
	get:
		return world._cast.agent_of(_read(Rows.Agent.TARGET, 0)) if _is_in_fight() else null
	set(other):
		set_value("target", other)
## Scales its actions, its walk and its thinking. At 0 it is frozen.
var time_scale: float:
	get:
		return _scale_before_pause if _is_paused else get_value("time_scale") if _is_in_fight() else 1.0
	set(scale):
		_scale_before_pause = scale
		if not _is_paused:
			set_value("time_scale", scale)

var _id := 0
var _era := 0
var _is_paused := false
var _scale_before_pause := 1.0
var _is_stand_in := false
var _is_from_lua := false
var _is_over := false
var _animator := Animator.new()


## Joins the fight anew as a fresh agent, whether it is alive or dead.
func respawn() -> void:
	if world:
		world._cast.release(self)


## Starts an action as [code]agent:act[/code] does. It is false if the rules refuse, as during a cooldown.
func act(action_name: String, at: SparAgent = null) -> bool:
	var other := at.id if at else 0
	return _is_in_fight() and world._link.check(world._link.core.act(_id, action_name, other))


## Has the running action go on to its next phase, as from an animation's method track.
func end_phase() -> bool:
	return _is_in_fight() and world._link.check(world._link.core.end_phase(_id))


## An attack of its own has touched the victim. By default that is the action that it is running.
func report_hit(victim: SparAgent, action_name := "") -> bool:
	var other := victim.id if victim else 0
	# An arrow may land after its archer has died.
	return other != 0 and _id != 0 and _era == world._cast.era and world._link.check(world._link.core.report_hit(_id, other, action_name))


## Harm that comes from no action, such as a fall.
func damage(amount: float, source: SparAgent = null) -> bool:
	var other := source.id if source else 0
	return _is_in_fight() and world._link.check(world._link.core.damage(_id, amount, other))


## Gives back health, up to the full amount.
func heal(amount: float) -> void:
	run_lua("it:heal(value)", amount)


## Reads a field as a script would, such as [code]meters.stamina[/code] or [code]memory.loot[/code].
func get_value(path: String) -> Variant:
	return world._values.unwrap(world._link.answer(world._link.core.get_value(_id, path))) if _is_in_fight() else null


## Writes one, such as [code]personality.cunning[/code].
func set_value(path: String, value: Variant) -> bool:
	return _is_in_fight() and world._link.check(world._link.core.set_value(_id, path, world._values.to_lua(value)))


## Runs an expression or statements, in which [code]it[/code] is this agent and [code]value[/code] is the value.
func run_lua(code: String, value: Variant = null) -> Variant:
	if not _is_in_fight():
		return null
	return world._values.unwrap(world._link.answer(world._link.core.run_lua(_id, code, world._values.to_lua(value))))


## This agent alone, as when a part of the level is unloaded.
func serialize() -> PackedByteArray:
	var bytes: Variant = world._link.answer(world._link.core.serialize(_id)) if _is_in_fight() else null
	return PackedByteArray() if bytes == null else bytes


## Makes it the agent that was saved, in place of its own, where its character stands now.
func deserialize(bytes: PackedByteArray) -> bool:
	return world != null and world._settle() and world._cast.replace(self, bytes)


func _enter_tree() -> void:
	if _id == 0 and not Engine.is_editor_hint():
		add_to_group(WAITING)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENABLED:
		_enter_tree()
	if _id == 0 or not is_instance_valid(world):
		return
	if what == NOTIFICATION_PREDELETE:
		world._cast.note_gone(self)
	elif what in [NOTIFICATION_EXIT_TREE, NOTIFICATION_ENTER_TREE, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED]:
		world._cast.note_change(self)


func _get_world() -> SparWorld:
	if is_instance_valid(world):
		return world
	if Engine.is_editor_hint() or not is_inside_tree():
		return null
	var above := get_parent()
	while above and not is_instance_valid(world):
		for candidate: SparWorld in get_tree().get_nodes_in_group(SparWorld.GROUP):
			if above == candidate or above.is_ancestor_of(candidate):
				world = candidate
				break
		above = above.get_parent()
	return world if is_instance_valid(world) else null


func _is_in_fight() -> bool:
	if Engine.is_editor_hint() or not world:
		return false
	return (_id != 0 or world._settle()) and world._cast.node_of(_id) == self


func _row() -> Variant:
	return world._link.core.get_agent(_id) if _is_in_fight() else null


func _read(field: Rows.Agent, otherwise: Variant) -> Variant:
	var row: Variant = _row()
	return otherwise if row == null else row[field]


## In metres, or null.
func _read_pair(first: Rows.Agent) -> Variant:
	var row: Variant = _row()
	if row == null:
		return null
	return Vector2(row[first], row[first + 1])


func _refuse(property: String, advice := "") -> void:
	if world:
		world._link.fail_once("an agent's %s is read-only%s" % [property, "; " + advice if advice else ""])


func _face(direction: Vector2) -> void:
	if direction != Vector2.ZERO:
		run_lua("it:face(value)", rad_to_deg(direction.angle()))


func _set_robot(value: String) -> void:
	var is_another := robot != value and _id != 0
	robot = value
	if is_another and world:
		world._cast.release(self)
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()


func _set_team(value: String) -> void:
	team = value
	if _id != 0:
		run_lua("it:set_team(value ~= '' and value or nil)", value)


func _set_moved_by(value: Mover) -> void:
	moved_by = value
	if _id != 0 and _is_in_fight():
		world._cast.share_control(self)


func _set_game_judges_hits(value: bool) -> void:
	game_judges_hits = value
	if _id != 0 and _is_in_fight():
		world._cast.share_control(self)


## The character's place, or null if its parent is none. Subclasses give this and the next four.
func _place() -> Variant:
	return null


## Puts the character where the agent is, in the game's units on the ground, and turns it.
func _follow(_ground: Vector2, _degrees: float, _height: float) -> void:
	pass


## The way that the character faces on the ground.
func _heading() -> Vector2:
	return Vector2.RIGHT


## Takes the character to be where spar has it.
func _note_place() -> void:
	pass


## Tells spar where the character is, if the game has moved it.
func _lead() -> void:
	pass


func _validate_property(property: Dictionary) -> void:
	if property.name == "robot" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(Catalogue.robots_for(self))


func _get_property_list() -> Array[Dictionary]:
	return Catalogue.trait_properties(self) if Engine.is_editor_hint() else ([] as Array[Dictionary])


func _get(property: StringName) -> Variant:
	var path := Catalogue.path_of(property)
	return traits.get(path, _property_get_revert(property)) if path else null


func _set(property: StringName, value: Variant) -> bool:
	var path := Catalogue.path_of(property)
	if not path:
		return false
	# Instances of one scene share its dictionary.
	traits = traits.duplicate()
	if Engine.is_editor_hint() and is_equal_approx(value, _property_get_revert(property)):
		traits.erase(path)
	else:
		traits[path] = value
	if _id != 0:
		set_value(path, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return Catalogue.path_of(property) != ""


func _property_get_revert(property: StringName) -> Variant:
	var path := Catalogue.path_of(property)
	if not path:
		return null
	return Catalogue.traits_for(self).get(path, 0.0) if Engine.is_editor_hint() else get_value(path)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if _place() == null:
		warnings.append("Make this a child of your character: a Node2D for a SparAgent2D, and a Node3D for a SparAgent3D.")
	var problem := Catalogue.problem_of(self) if robot else "Pick a robot."
	if problem:
		warnings.append(problem)
	return warnings
