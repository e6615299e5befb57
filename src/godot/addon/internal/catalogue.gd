@tool
## What the inspector offers for a SparAgent: the project's robots, and the traits and quirks of the one that is picked.

const Link := preload("link.gd")
const Sandbox := preload("sandbox.gd")

const GROUPS: Array[String] = ["personality", "quirks"]
const TRUSTED_MILLISECONDS := 2000
const ASK := """local found = {}
for _, group in ipairs { "personality", "quirks" } do
  for name, value in pairs(it.robot[group]) do found[group .. "." .. name] = value end
end
return found"""

## By project and robot: its traits, any error, and when those were read.
static var _known: Dictionary[String, Dictionary] = {}


## The project's own come first.
static func robots_for(agent: Node) -> PackedStringArray:
	var names := PackedStringArray()
	for root: String in [_project_of(agent), Sandbox.FOLDER]:
		for name in _modules_in(root.path_join("lua/robots")):
			if name not in names:
				names.append(name)
	return names


## From the inspector's "personality/cunning" to Lua's "personality.cunning". Empty for any other property.
static func path_of(property: String) -> String:
	var group := property.get_slice("/", 0)
	return group + "." + property.get_slice("/", 1) if group in GROUPS and "/" in property else ""


static func trait_properties(agent: Node) -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for path: String in traits_for(agent).merged(agent.traits):
		var is_share := path in ["personality.lucidity", "personality.reactivity"]
		properties.append(
			{
				name = path.replace(".", "/"),
				type = TYPE_FLOAT,
				hint = PROPERTY_HINT_RANGE,
				hint_string = "0,1,0.01" if is_share else "0,1,0.01,or_greater,or_less",
				usage = PROPERTY_USAGE_EDITOR,
			}
		)
	return properties


static func traits_for(agent: Node) -> Dictionary:
	return _look_up(agent).traits


static func problem_of(agent: Node) -> String:
	return _look_up(agent).problem


static func _modules_in(folder: String, prefix := "") -> PackedStringArray:
	var names := PackedStringArray()
	if DirAccess.dir_exists_absolute(folder):
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "lua":
				names.append(prefix + file.get_basename())
		for inner in DirAccess.get_directories_at(folder):
			names += _modules_in(folder.path_join(inner), (prefix if prefix else "robots.") + inner + ".")
	return names


## A character's own scene has no world in it, so it is shown the project at the root.
static func _project_of(agent: Node) -> String:
	var world: Node = agent.world
	if not world and agent.is_inside_tree() and agent.get_tree().edited_scene_root:
		var worlds := agent.get_tree().edited_scene_root.find_children("*", "SparWorld")
		world = worlds[0] if worlds else null
	return world.project if world and world.project else "res://"


static func _look_up(agent: Node) -> Dictionary:
	var key: String = _project_of(agent) + "\n" + agent.robot
	if not _known.has(key) or Time.get_ticks_msec() > _known[key].read_at + TRUSTED_MILLISECONDS:
		_known[key] = _read(_project_of(agent), agent.robot)
	return _known[key]


static func _read(project: String, robot: String) -> Dictionary:
	var found := {traits = {}, problem = "", read_at = Time.get_ticks_msec()}
	var link := Link.new(func(message: String) -> void: found.problem = message)
	link.is_quiet = true
	if robot and link.open({project = project}):
		var id: int = link.core.spawn(robot, "", 0.0, 0.0)
		var answer: Variant = link.answer(link.core.run_lua(id, ASK, null)) if link.check(id != 0) else null
		for index: int in range(0, answer[0].size() if answer else 0, 2):
			found.traits[answer[0][index]] = answer[0][index + 1]
	return found
