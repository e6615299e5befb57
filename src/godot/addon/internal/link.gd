@tool
## One SparCore: its opening, its files, and the telling of its errors.

const Rows := preload("rows.gd")

const USUAL := {
	scenario = "", seed = 1, settings = "", grid = "", cell_size = 0.0, live = false, record = "", time_limit = 0.0
}

## Null until it has been opened.
var core: SparCore
var is_live := false
## It has tried to open, and could not.
var has_failed := false
## Goes up whenever a reload has brought a change.
var revision := 0
## Keeps errors and printing out of Godot's output.
var is_quiet := false

var _on_failure: Callable
var _told: Dictionary[String, bool] = {}
var _is_reloading := false


func _init(on_failure: Callable) -> void:
	_on_failure = on_failure


## Outside an exported game it reads from the disk itself, so that a recording names files that sliders can be saved to.
func open(given: Dictionary) -> bool:
	var options := given.merged(USUAL)
	var folder: String = options.project if options.project else "res://"
	if OS.has_feature("editor") or not folder.begins_with("res://"):
		folder = ProjectSettings.globalize_path(folder)
	var is_packed := folder.begins_with("res://")
	var opened := SparCore.new()
	is_live = options.live
	has_failed = not opened.open(
		folder,
		options.scenario.trim_prefix(options.project).trim_prefix("/") if "://" in options.scenario else options.scenario,
		options.seed,
		options.settings,
		options.grid,
		options.cell_size,
		options.live,
		options.record,
		options.time_limit,
		_load if is_packed else Callable(),
		_list if is_packed else Callable(),
		_log
	)
	core = null if has_failed else opened
	if has_failed:
		_tell(opened, true)
	return not has_failed


func close() -> void:
	core = null
	has_failed = false
	is_live = false


## Tells of the error if a call has failed. A refusal, or a call about one who has died, is none.
func check(result: bool, is_tried_again := false) -> bool:
	if not result:
		_tell(core, is_tried_again or core.is_halted())
	return result


## The same, for a call that gives null if it fails.
func answer(result: Variant) -> Variant:
	check(result != null)
	return result


func reload() -> bool:
	var before := revision
	_is_reloading = true
	var has_reloaded: bool = core.reload()
	_is_reloading = false
	if not has_reloaded:
		_tell(core, true)
	elif revision != before:
		_told.clear()
	return has_reloaded


## For a mistake that the add-on finds itself.
func fail(message: String) -> void:
	push_error("spar: " + message)
	_on_failure.call(message)


func fail_once(message: String) -> void:
	if not _told.has(message):
		_told[message] = true
		fail(message)


## A mistake that lasts would otherwise be told on every frame.
func _tell(failing: SparCore, does_it_last: bool) -> void:
	var failure: Array = failing.last_error()
	var kind: int = failure[Rows.Failure.KIND]
	var message: String = failure[Rows.Failure.MESSAGE]
	if kind == Rows.Fault.STALE or kind == Rows.Fault.REFUSED or _told.has(message):
		return
	if does_it_last:
		_told[message] = true
	message = _as_in_project(message).strip_edges().trim_prefix("spar: ")
	var file := _as_in_project(failure[Rows.Failure.FILE])
	if file and not is_quiet:
		failing.report(message, file, failure[Rows.Failure.LINE])
	elif not is_quiet:
		push_error("spar: " + message)
	if EngineDebugger.is_active() and not is_quiet:
		# The editor keeps errors in its debugger, which may not be in sight.
		printerr(message)
	_on_failure.call(message)


func _as_in_project(text: String) -> String:
	return text.replace(ProjectSettings.globalize_path("res://"), "res://") if OS.has_feature("editor") else text


func _log(line: String) -> void:
	revision += int(_is_reloading)
	if not is_quiet:
		print(_as_in_project(line))


static func _load(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	var bytes := FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		return false
	return bytes


static func _list(folder: String) -> Variant:
	if not DirAccess.dir_exists_absolute(folder):
		return null
	return "\n".join(DirAccess.get_files_at(folder) + DirAccess.get_directories_at(folder))
