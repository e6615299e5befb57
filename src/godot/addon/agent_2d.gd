@tool
class_name SparAgent2D
extends SparAgent
## Makes its parent, any [Node2D], a fighter in a [SparWorld]. Lengths are in pixels, and places are global.

## Where it is in the fight.
var position: Vector2:
	get:
		var metres: Variant = _read_pair(Rows.Agent.X)
		return _left_at if metres == null else world._space.to_ground(metres)
	set(_value):
		_refuse("position", "move its character")
## The velocity that it wants, with its lunges and knockback. Give it to [method CharacterBody2D.move_and_slide].
var velocity: Vector2:
	get:
		var metres: Variant = _read_pair(Rows.Agent.WISH_X)
		return Vector2.ZERO if metres == null else metres * world._space.scale * float(not _is_paused)
	set(_value):
		_refuse("velocity")
## Where it is heading, for navigation of your own. If that is nowhere, it is where it stands.
var goal: Vector2:
	get:
		var metres: Variant = _read_pair(Rows.Agent.GOAL_X)
		return _left_at if metres == null else world._space.to_ground(metres)
	set(_value):
		_refuse("goal")
## A unit vector.
var facing: Vector2:
	get:
		return Vector2.from_angle(deg_to_rad(_read(Rows.Agent.FACING, 0.0)))
	set(direction):
		_face(direction)

var _character: Node2D
var _left_at := Vector2.ZERO


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		_character = get_parent() as Node2D


func _place() -> Variant:
	if not _character:
		return null
	return _character.global_position


func _follow(ground: Vector2, degrees: float, _height: float) -> void:
	if not _character:
		return
	if moved_by == Mover.SPAR:
		_character.global_position = ground
		_left_at = _character.global_position
	if turns_character:
		_character.global_rotation = deg_to_rad(degrees)


func _heading() -> Vector2:
	return _character.global_transform.x


func _note_place() -> void:
	_left_at = _character.global_position if _character else position


func _lead() -> void:
	if _character and (moved_by == Mover.GAME or _character.global_position != _left_at):
		_left_at = _character.global_position
		world._cast.put(self, _left_at)
