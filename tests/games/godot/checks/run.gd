extends SceneTree
## Runs each test_ method of the file that is named after `--`, in a level of its own.


func _initialize() -> void:
	_run.call_deferred(load("res://checks/%s.gd" % OS.get_cmdline_user_args()[0]))


func _run(script: GDScript) -> void:
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			var level: Node = script.new()
			root.add_child(level)
			await level.call(method.name)
			level.expect_equal(level.failures, [], "what spar has told of")
			print("%s %s" % ["passed" if level.has_passed else "FAILED", method.name])
			level.free()
	quit()
