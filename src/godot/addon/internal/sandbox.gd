@tool
## spar's own window, which lies in the add-on, and the recording by which it follows a game.

const FOLDER := "res://addons/spar/sandbox"
const RECORDINGS := "res://.godot/spar"


## Each world of a running game has a file of its own. The first is the one that the editor's button opens.
static func recording_of(world: Node) -> String:
	var worlds := world.get_tree().get_nodes_in_group(&"spar_worlds") if world.is_inside_tree() else ([] as Array[Node])
	var file := recording(maxi(worlds.find(world), 0))
	DirAccess.make_dir_recursive_absolute(RECORDINGS)
	for sequel in _sequels_of(file):
		DirAccess.remove_absolute(sequel)
	return file


static func recording(number: int) -> String:
	return ProjectSettings.globalize_path(RECORDINGS.path_join("fight%d.spar" % number))


static func follow(file: String) -> bool:
	var program := ProjectSettings.globalize_path(FOLDER.path_join("spar.exe" if OS.has_feature("windows") else "spar"))
	if not FileAccess.file_exists(file):
		push_error("spar: there is no fight to follow; run a scene with a SparWorld from the editor first")
		return false
	if not FileAccess.file_exists(program):
		push_error("spar: its window should be at %s; an exported game does not carry it" % program)
		return false
	# Godot's own installer, and some unzippers, leave it no right to run.
	if not OS.has_feature("windows"):
		FileAccess.set_unix_permissions(program, FileAccess.get_unix_permissions(program) | FileAccess.UNIX_EXECUTE_OWNER)
	var sequels := _sequels_of(file)
	var has_gone_on := sequels and FileAccess.get_modified_time(sequels[-1]) >= FileAccess.get_modified_time(file)
	return OS.create_process(program, ["replay", sequels[-1] if has_gone_on else file]) > 0


## After each load of a save, a recording goes on in a new file.
static func _sequels_of(file: String) -> PackedStringArray:
	var found := PackedStringArray()
	while true:
		var next := "%s-%d%s" % [file.get_basename(), found.size() + 2, file.trim_prefix(file.get_basename())]
		if not FileAccess.file_exists(next):
			break
		found.append(next)
	return found
