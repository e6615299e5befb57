@tool
extends EditorExportPlugin
## Godot packs only the kinds of file that it knows. This adds the Lua, the maps, and what those maps refer to.

const ANYWHERE: Array[String] = ["lua", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "tiled-project", "ldtk", "ldtkl"]
const IN_MAPS: Array[String] = ["txt", "map", "json", "xml"]
const LEFT_OUT: Array[String] = ["res://addons/spar"]


func _get_name() -> String:
	return "spar"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	for file in files_in("res://", false):
		add_file(file, FileAccess.get_file_as_bytes(file), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with("res://addons/spar/editor/"):
		skip()


static func files_in(folder: String, is_in_maps: bool) -> PackedStringArray:
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		var ending := file.get_extension().to_lower()
		if (ending in ANYWHERE or is_in_maps and ending in IN_MAPS) and not file.ends_with("_test.lua"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if folder.path_join(inner) not in LEFT_OUT and not inner.begins_with("."):
			found += files_in(folder.path_join(inner), is_in_maps or inner == "maps")
	return found
