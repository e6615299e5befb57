@tool
extends EditorPlugin
## The button that opens spar's window, and the export of the Lua. The extension adds this to the editor by itself.

const Export := preload("export.gd")
const Sandbox := preload("../internal/sandbox.gd")

var _export := Export.new()
var _button: Button


func _enter_tree() -> void:
	add_export_plugin(_export)
	_button = Button.new()
	_button.text = "spar"
	_button.tooltip_text = "Open spar's window on the running game, to ask why and to move sliders."
	_button.flat = true
	_button.pressed.connect(Sandbox.follow.bind(Sandbox.recording(0)))
	add_control_to_container(CONTAINER_TOOLBAR, _button)


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_control_from_container(CONTAINER_TOOLBAR, _button)
	_button.free()
