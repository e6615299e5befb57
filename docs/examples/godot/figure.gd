extends Node2D
## How the player and the enemies look: which way they face, a bar of health, and a flash when hurt.

@export var agent: SparAgent2D


func _ready() -> void:
	agent.hurt.connect(_on_hurt)
	agent.died.connect(get_parent().queue_free.unbind(1))


func _process(_delta: float) -> void:
	($Body as Node2D).rotation = agent.facing.angle()
	($Health as Node2D).scale.x = agent.health / maxf(agent.full_health, 1.0)


func _on_hurt(_amount: float, _attacker: SparAgent) -> void:
	create_tween().tween_property($Body, "modulate", Color.WHITE, 0.25).from(Color(3, 3, 3))
