extends Node2D
## A level that is tied to its boss in every way.

@warning_ignore("unused_signal")
signal darkened

@export var boss: Node2D

var notes := []


func _ready() -> void:
	boss.get_node("SparAgent2D").died.connect(func(_killer: SparAgent) -> void: note("from a script"))


func note(text: String) -> void:
	notes.append(text)
