extends CharacterBody2D
## The same enemy as lua/robots/chaser.lua, made of Godot's own nodes.

signal hit

enum State { CHASE, WIND_UP, RECOVER }

const METRE := 32.0

var quarries: Array[Node2D]

var _state := State.CHASE
var _time_left := randf() * 0.25
var _target: Node2D
var _navigation := NavigationAgent2D.new()


func _ready() -> void:
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 0.4 * METRE
	add_child(shape)
	add_child(_navigation)
	motion_mode = MOTION_MODE_FLOATING


func _physics_process(delta: float) -> void:
	_time_left -= delta
	if _time_left <= 0.0:
		_think()
	if _state == State.CHASE and _target:
		velocity = position.direction_to(_navigation.get_next_path_position()) * 3.0 * METRE
		move_and_slide()
		if _is_within(1.3):
			_enter(State.WIND_UP, 0.4)


func _think() -> void:
	if _state == State.WIND_UP:
		if _is_within(2.0):
			hit.emit()
		_enter(State.RECOVER, 0.6)
		return
	for quarry in quarries:
		if not _target or position.distance_squared_to(quarry.position) < position.distance_squared_to(_target.position):
			_target = quarry
	_navigation.target_position = _target.position
	_enter(State.CHASE, 0.25)


func _enter(state: State, seconds: float) -> void:
	_state = state
	_time_left = seconds


func _is_within(metres: float) -> bool:
	return position.distance_to(_target.position) < metres * METRE
