## The part of a save that says which character is which agent, and bringing those back.

const Cast := preload("cast.gd")

var _world: SparWorld
var _cast: Cast


func _init(world: SparWorld, cast: Cast) -> void:
	_world = world
	_cast = cast


## Paths are from the world's parent, so that the level may lie elsewhere in the tree next time.
func describe() -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	var level := _world.get_parent()
	for agent: SparAgent in _cast.nodes():
		if agent._is_stand_in or _cast.link.core.get_agent(agent._id) == null:
			continue
		var character := _character_of(agent)
		described.append(
			{
				id = agent._id,
				parent = String(level.get_path_to(character.get_parent())),
				name = String(character.name),
				agent = String(character.get_path_to(agent)),
				scene = character.scene_file_path,
				place = agent._place(),
				robot = agent.robot,
				team = agent.team,
				time_scale = agent.time_scale,
			}
		)
	return described


func can_restore(described: Array) -> bool:
	for each: Dictionary in described:
		var can_be_made: bool = each.scene.begins_with("res://") and ResourceLoader.exists(each.scene, "PackedScene")
		if not _find(each) and not (can_be_made and _world.get_parent().has_node(each.parent)):
			_cast.link.fail(
				(
					"the save has the character %s, which is not in the tree and cannot be made again from a scene"
					% each.parent.path_join(each.name)
				)
			)
			return false
	return true


func restore(described: Array) -> void:
	_cast.release_all()
	var left_over := _cast.waiting()
	var found := described.map(_find)
	for agent in left_over:
		if agent not in found:
			var character := _character_of(agent)
			character.get_parent().remove_child(character)
			character.queue_free()
	for index: int in described.size():
		_resume(found[index] if found[index] else _make_again(described[index]), described[index])
	_cast.follow(0.0)


func _resume(agent: SparAgent, saved: Dictionary) -> void:
	if not agent:
		return
	agent._id = 0
	agent.robot = saved.robot
	agent.team = saved.team
	agent.get_parent().set("global_position", saved.place)
	_cast.bind(agent, saved.id)
	# It may have been saved while its node was paused.
	if agent.time_scale != saved.time_scale:
		agent.time_scale = saved.time_scale
	_cast.note_action(agent)


## One that has died since is made again if it can be, because the game may have laid it down.
func _find(saved: Dictionary) -> SparAgent:
	var path: String = saved.parent.path_join(saved.name).path_join(saved.agent)
	var agent := _world.get_parent().get_node_or_null(path) as SparAgent
	var is_the_same: bool = agent and _character_of(agent).scene_file_path == saved.scene and not Cast.is_doomed(agent)
	var has_died: bool = is_the_same and agent._id != 0 and _cast.node_of(agent._id) != agent
	return agent if is_the_same and not (has_died and saved.scene) else null


func _make_again(saved: Dictionary) -> SparAgent:
	var character := (load(saved.scene) as PackedScene).instantiate()
	var agent := character.get_node_or_null(saved.agent) as SparAgent
	var parent := _world.get_parent().get_node(saved.parent)
	var corpse := parent.get_node_or_null(saved.name)
	if corpse and corpse.scene_file_path == saved.scene:
		parent.remove_child(corpse)
		corpse.queue_free()
	character.name = saved.name.validate_node_name()
	if agent:
		_cast.enrol(agent, saved.id)
	parent.add_child(character, true)
	return agent


## The scene that holds the agent, unless that is the whole level.
func _character_of(agent: SparAgent) -> Node:
	var scene := agent.owner
	var is_own_scene := scene != null and scene != _world.get_parent() and not scene.is_ancestor_of(_world)
	return scene if is_own_scene and scene.find_children("*", "SparAgent").size() == 1 else agent.get_parent()
