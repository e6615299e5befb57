extends CharacterBody2D
## The moves are in lua/robots/swordsman.lua, but the body is Godot's, so the mud can slow it.

const Level := preload("level.gd")
const BUTTONS := {"cut": KEY_J, "dash": KEY_SPACE}

@onready var agent: SparAgent2D = $SparAgent2D


func _physics_process(_delta: float) -> void:
	var stick := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S)).limit_length()
	var buttons := BUTTONS.keys().filter(func(button: String) -> bool: return Input.is_physical_key_pressed(BUTTONS[button]))
	agent.world.set_input(stick, buttons)

	velocity = agent.velocity * (0.5 if (get_parent() as Level).is_in_mud(agent) else 1.0)
	move_and_slide()


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
