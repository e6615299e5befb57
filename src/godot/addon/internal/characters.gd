## The part of a save that says which character is which agent, and bringing those back.

const Cast := preload("cast.gd")
const Remaker := preload("remaker.gd")

var _world: SparWorld
var _cast: Cast
var _remaker := Remaker.new()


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
		note_wiring(agent)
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
				is_from_lua = agent._is_from_lua,
				recipe = _remaker.describe(character, agent),
			}
		)
	_remaker.tidy()
	return described


func can_restore(described: Array) -> bool:
	var lost := described.filter(func(each: Dictionary) -> bool: return not _find(each) and not _can_make(each))
	_remaker.tidy()
	if lost:
		var path: String = lost[0].parent.path_join(lost[0].name)
		_cast.link.fail("the save has the character %s, which is not in the tree and cannot be made again from a scene" % path)
	return lost.is_empty()


func restore(described: Array) -> void:
	_cast.release_all()
	var left_over := _cast.waiting()
	var found := described.map(_find)
	for agent in left_over:
		if agent not in found:
			_discard(_character_of(agent))
	var remade: Array[SparAgent] = []
	for index: int in described.size():
		_resume(found[index] if found[index] else _make_again(described[index], remade), described[index])
	_remaker.tidy()
	_cast.follow(0.0)
	for agent in remade:
		_world.remade.emit(agent)


## A scenario that begins again spawns its own anew.
func discard_those_from_lua() -> void:
	for agent in _cast.nodes():
		if agent._is_from_lua:
			_discard(_character_of(agent))


## A node that is being freed has already left its scene, so this is done as it joins, is saved and dies.
func note_wiring(agent: SparAgent) -> void:
	var character := _character_of(agent)
	if Remaker.is_placed(character):
		_remaker.note_wiring(character, agent)


static func _discard(character: Node) -> void:
	character.get_parent().remove_child(character)
	character.queue_free()


func _can_make(saved: Dictionary) -> bool:
	return _world.get_parent().has_node(saved.parent) and _remaker.can_make(saved.recipe)


func _resume(agent: SparAgent, saved: Dictionary) -> void:
	if not agent:
		return
	agent._id = 0
	agent.robot = saved.robot
	agent.team = saved.team
	agent._is_from_lua = saved.is_from_lua
	if _cast.is_pooled(agent):
		agent.get_parent().set("visible", true)
		agent.get_parent().process_mode = Node.PROCESS_MODE_INHERIT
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
	var is_a_corpse: bool = is_the_same and agent._is_over and not _cast.is_pooled(agent)
	return agent if is_the_same and not (is_a_corpse and _can_make(saved)) else null


## Adds it to [param remade] if it has lost its connections.
func _make_again(saved: Dictionary, remade: Array[SparAgent]) -> SparAgent:
	if not _can_make(saved):
		return null
	var parent := _world.get_parent().get_node(saved.parent)
	var corpse := parent.get_node_or_null(saved.name)
	if corpse and corpse.scene_file_path == saved.scene:
		_discard(corpse)
	var character := _remaker.make(saved.recipe, parent, saved.agent)
	var agent := character.get_node_or_null(saved.agent) as SparAgent
	character.name = saved.name.validate_node_name()
	if agent:
		_cast.enrol(agent, saved.id)
	parent.add_child(character, true)
	_remaker.rewire(character, saved.recipe)
	if agent and saved.recipe.path == ".":
		remade.append(agent)
	return agent


## The scene that holds the agent, unless that is the whole level.
func _character_of(agent: SparAgent) -> Node:
	var scene := agent.owner
	var is_own_scene := scene != null and scene != _world.get_parent() and not scene.is_ancestor_of(_world)
	return scene if is_own_scene and scene.find_children("*", "SparAgent").size() == 1 else agent.get_parent()
