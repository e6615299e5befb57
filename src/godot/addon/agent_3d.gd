@tool
class_name SparAgent3D
extends SparAgent
## Makes its parent, any [Node3D], a fighter in a [SparWorld]. The fight is on level ground, and places are global.

## Where it is in the fight.
var position: Vector3:
	get:
		var metres: Variant = _read_pair(Rows.Agent.X)
		return _left_at if metres == null else world._space.to_place(metres)
	set(_value):
		_refuse("position", "move its character")
## The level velocity that it wants, with its lunges and knockback. Give it to [method CharacterBody3D.move_and_slide].
var velocity: Vector3:
	get:
		var metres: Variant = _read_pair(Rows.Agent.WISH_X)
		return Vector3.ZERO if metres == null or _is_paused else Vector3(metres.x, 0.0, metres.y)
	set(_value):
		_refuse("velocity")
## Where it is heading, for navigation of your own. If that is nowhere, it is where it stands.
var goal: Vector3:
	get:
		var metres: Variant = _read_pair(Rows.Agent.GOAL_X)
		return _left_at if metres == null else world._space.to_place(metres)
	set(_value):
		_refuse("goal")
## A level unit vector.
var facing: Vector3:
	get:
		var angle := deg_to_rad(_read(Rows.Agent.FACING, 0.0))
		return Vector3(cos(angle), 0.0, sin(angle))
	set(direction):
		_face(Vector2(direction.x, direction.z))

var _character: Node3D
var _left_at := Vector3.ZERO
var _height := 0.0
var _took_off_at := NAN


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		_character = get_parent() as Node3D


func _place() -> Variant:
	if not _character:
		return null
	return _character.global_position if _character.is_inside_tree() else _left_at


## A jump adds to whatever height the game has given the character.
func _follow(ground: Vector2, degrees: float, height: float) -> void:
	if not _character or not is_inside_tree():
		return
	if moved_by == Mover.SPAR:
		_character.global_position = Vector3(ground.x, _character.global_position.y + height - _height, ground.y)
		_left_at = _character.global_position
		_height = height
	if turns_character:
		_character.global_rotation.y = -deg_to_rad(degrees + 90.0)


func _heading() -> Vector2:
	return -Vector2(_character.global_basis.z.x, _character.global_basis.z.z)


func _note_place() -> void:
	_left_at = _character.global_position if _character else position
	_height = _read(Rows.Agent.HEIGHT, 0.0)


func _lead() -> void:
	if not _character or not is_inside_tree():
		return
	var at := _character.global_position
	if moved_by == Mover.GAME or at.x != _left_at.x or at.z != _left_at.z:
		_left_at = at
		world._cast.put(self, at)
	if moved_by == Mover.GAME and _character is CharacterBody3D:
		_lead_jump(_character as CharacterBody3D)


## Stairs are no jump, so its height counts from where it last stood.
func _lead_jump(body: CharacterBody3D) -> void:
	if body.is_on_floor() or is_nan(_took_off_at):
		_took_off_at = body.global_position.y
	var height := maxf(body.global_position.y - _took_off_at, 0.0)
	if height != _height:
		_height = height
		world._link.check(world._link.core.set_height(_id, height))
