## Which node is which agent, and keeping the two in step.

const Link := preload("link.gd")
const Rows := preload("rows.gd")
const Space := preload("space.gd")

var link: Link
## Goes up whenever ids begin to mean other agents.
var era := 0

var _world: SparWorld
var _space: Space
var _agents: Dictionary[int, SparAgent] = {}
## Those that Lua has spawned, and for which the world has no scene.
var _unseen: Dictionary[int, bool] = {}
## Those that have left the tree, or been paused or woken, since the last look.
var _changed: Dictionary[int, bool] = {}
## Those whose robot has failed to load.
var _refused: Array[SparAgent] = []
## Characters made for Lua's agents, whose settings spar has yet to be told.
var _fresh: Array[SparAgent] = []
var _animated: Dictionary[int, SparAgent] = {}


func _init(world: SparWorld, own_link: Link, space: Space) -> void:
	_world = world
	link = own_link
	_space = space


## Null if it has no node.
func node_of(id: int) -> SparAgent:
	return _agents.get(id)


## One that lives gets a node if it has none.
func agent_of(id: int) -> SparAgent:
	if id == 0 or _agents.has(id):
		return _agents.get(id)
	return _embody(id, true)


func nodes() -> Array[SparAgent]:
	return _agents.values()


func everyone() -> Array[SparAgent]:
	var agents: Array[SparAgent] = []
	var poses: PackedFloat64Array = link.core.get_poses(0.0)
	for at: int in range(0, poses.size(), Rows.Pose.SIZE):
		agents.append(agent_of(int(poses[at])))
	return agents


## Those of this world that have yet to join it.
func waiting() -> Array[SparAgent]:
	var agents: Array[SparAgent] = []
	if _world.is_inside_tree():
		for agent: SparAgent in _world.get_tree().get_nodes_in_group(SparAgent.WAITING):
			if agent.world == _world and not is_doomed(agent):
				agents.append(agent)
	return agents


## Nodes come and go at any moment, even inside a call to spar, so it is told of them later.
func settle() -> void:
	for id: int in _changed:
		_catch_up(id)
	_changed.clear()
	while not _fresh.is_empty():
		_equip(_fresh.pop_front())
	for agent in waiting():
		agent.remove_from_group(SparAgent.WAITING)
		if not is_pooled(agent):
			_join(agent)


## Hidden and disabled, which is as good as out of the tree.
func is_pooled(agent: SparAgent) -> bool:
	return _is_asleep(agent) and agent.get_parent().has_method("is_visible_in_tree") and not agent.get_parent().is_visible_in_tree()


func try_again() -> void:
	for agent: Variant in _refused:
		if is_instance_valid(agent) and agent._id == 0:
			agent.add_to_group(SparAgent.WAITING)
	_refused.clear()


func note_change(agent: SparAgent) -> void:
	if _agents.get(agent._id) == agent:
		_changed[agent._id] = true


func note_gone(agent: SparAgent) -> void:
	note_change(agent)
	if _agents.get(agent._id) == agent:
		_agents.erase(agent._id)
		_animated.erase(agent._id)


## It has died, or a script has removed it.
func note_over(id: int) -> void:
	if _agents.has(id):
		_agents[id]._is_over = true
		_world._characters.note_wiring(_agents[id])


## Once that has been signalled.
func note_end(id: int) -> void:
	var agent: SparAgent = _agents.get(id)
	_unseen.erase(id)
	if agent:
		_agents.erase(id)
		_animated.erase(id)
	if agent and agent._is_stand_in:
		agent.queue_free()


func note_action(agent: SparAgent) -> void:
	if agent.animation_player:
		agent._animator.begin(agent)
		_animated[agent._id] = agent


## The node then waits to join anew.
func release(agent: SparAgent) -> void:
	note_gone(agent)
	agent._id = 0
	agent._is_over = false
	agent._is_paused = false
	agent._animator.end(agent)
	if agent._is_stand_in:
		agent.queue_free()
	else:
		agent.add_to_group(SparAgent.WAITING)


func release_all() -> void:
	for agent: SparAgent in _agents.values():
		if agent._is_stand_in or not agent._is_over:
			release(agent)
	_agents.clear()
	_animated.clear()
	_unseen.clear()
	_changed.clear()
	_fresh.clear()
	era += 1


func share_control(agent: SparAgent) -> void:
	link.check(link.core.set_host_moved(agent._id, agent.moved_by == SparAgent.Mover.GAME))
	link.check(link.core.set_host_judged(agent._id, agent.game_judges_hits))


## Tells spar where the game has put a character.
func put(agent: SparAgent, place: Variant) -> void:
	var metres := _space.to_metres(place)
	link.check(link.core.set_pose(agent._id, metres.x, metres.y, NAN))


## Before a tick.
func lead() -> void:
	for id: int in _agents:
		_agents[id]._lead()


## After the ticks of a frame, of which [param share] of another has passed.
func follow(share: float) -> void:
	var poses: PackedFloat64Array = link.core.get_poses(share) if link.core else PackedFloat64Array()
	var scale := _space.scale
	var origin := _space.origin
	for at: int in range(0, poses.size(), Rows.Pose.SIZE):
		var id := int(poses[at])
		var agent: SparAgent = _agents.get(id)
		if not agent and not _unseen.has(id) and not _changed.has(id):
			agent = _embody(id, false)
		if agent and not _changed.has(id):
			var ground := Vector2(poses[at + Rows.Pose.X], poses[at + Rows.Pose.Y]) * scale + origin
			agent._follow(ground, poses[at + Rows.Pose.FACING], poses[at + Rows.Pose.HEIGHT])
	for agent: SparAgent in _animated.values():
		if is_instance_valid(agent) and not agent._animator.go_on(agent):
			_animated.erase(agent._id)


func replace(agent: SparAgent, bytes: PackedByteArray) -> bool:
	var id: Variant = link.answer(link.core.deserialize(bytes))
	if id == null:
		return false
	release(agent)
	bind(agent, id)
	share_control(agent)
	put(agent, agent._place())
	return true


static func is_doomed(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or is_doomed(node.get_parent()))


func _catch_up(id: int) -> void:
	var agent: SparAgent = _agents.get(id)
	if not agent or (is_pooled(agent) if agent.is_inside_tree() else _world.is_inside_tree()):
		link.check(link.core.remove(id))
		if agent:
			release(agent)
	elif agent.is_inside_tree():
		_follow_pause(agent)


## It is paused while the world goes on.
func _is_asleep(agent: SparAgent) -> bool:
	return _world.is_inside_tree() and agent.is_inside_tree() and _world.can_process() and not agent.can_process()


func _follow_pause(agent: SparAgent) -> void:
	var is_paused := _is_asleep(agent)
	if is_paused != agent._is_paused:
		agent._scale_before_pause = agent.time_scale
		agent.set_value("time_scale", 0.0 if is_paused else agent._scale_before_pause)
		agent._is_paused = is_paused


func _join(agent: SparAgent) -> void:
	var place: Variant = agent._place()
	if place == null or not agent.robot:
		link.fail("%s %s" % [agent.get_path(), "has no robot" if place != null else "must be a child of a character"])
		return
	if _agents.is_empty() and _space.origin == Vector2.ZERO and _space.is_3d != (place is Vector3):
		_space.is_3d = place is Vector3
		_space.scale = 1.0 if _space.is_3d else _space.pixels_per_metre
	var metres := _space.to_metres(place)
	if not _world._walls.holds(metres):
		link.fail("%s stands beyond the end of the world; %s" % [agent.get_path(), _world._walls.TO_GROW])
		return
	var id: int = link.core.spawn(agent.robot, agent.team, metres.x, metres.y)
	if not link.check(id != 0, true):
		_refused.append(agent)
		return
	bind(agent, id)
	_world._characters.note_wiring(agent)
	if metres.distance_to(agent._read_pair(Rows.Agent.X)) > 1.0 + agent._read(Rows.Agent.RADIUS, 0.0):
		var advice := "; if that is a floor, set the SparWorld's floor_height" if _space.is_3d else ""
		link.fail("%s stood inside a wall, and has been moved out%s" % [agent.get_path(), advice])
	if agent.turns_character:
		link.check(link.core.set_pose(id, metres.x, metres.y, rad_to_deg(agent._heading().angle())))
	_equip(agent)


func _equip(agent: Variant) -> void:
	if not is_instance_valid(agent) or node_of(agent._id) != agent:
		return
	if agent.moved_by == SparAgent.Mover.GAME or agent.game_judges_hits:
		share_control(agent)
	for path: String in agent.traits:
		agent.set_value(path, agent.traits[path])
	_follow_pause(agent)


## Before its character is in the tree, so that its scripts find it in the fight.
func enrol(agent: SparAgent, id: int) -> void:
	agent.remove_from_group(SparAgent.WAITING)
	agent.world = _world
	agent._id = id
	agent._is_over = false
	agent._era = era
	_agents[id] = agent
	_unseen.erase(id)


func bind(agent: SparAgent, id: int) -> void:
	enrol(agent, id)
	agent._note_place()


## Gives a node to one that Lua has spawned: a character if the world has a scene for it, and else one that stands in.
func _embody(id: int, must: bool) -> SparAgent:
	var row: Variant = link.core.get_agent(id)
	if row == null or _changed.has(id):
		return null
	var scene: PackedScene = _world.scenes.get(row[Rows.Agent.ROBOT])
	if scene and _world.is_inside_tree():
		return _add_character(scene, id, row)
	_unseen[id] = true
	for key: String in _world.scenes:
		# If no robot has that name, this tells of it.
		if key.similarity(row[Rows.Agent.ROBOT]) > 0.5 and not _world._values.is_in_function:
			link.check(link.core.prepare(key), true)
	if not must:
		return null
	var agent: SparAgent = SparAgent3D.new() as SparAgent if _space.is_3d else SparAgent2D.new()
	agent._is_stand_in = true
	_cast_as(agent, id, row)
	_world.add_child(agent, false, Node.INTERNAL_MODE_BACK)
	agent._note_place()
	return agent


func _cast_as(agent: SparAgent, id: int, row: Array) -> void:
	agent.robot = row[Rows.Agent.ROBOT]
	agent.team = row[Rows.Agent.TEAM]
	enrol(agent, id)


func _add_character(scene: PackedScene, id: int, row: Array) -> SparAgent:
	var character := scene.instantiate()
	var found := character.find_children("*", "SparAgent")
	if found.is_empty():
		_unseen[id] = true
		character.free()
		link.fail("the scene %s has no SparAgent2D or SparAgent3D" % scene.resource_path)
		return null
	var agent := found[0] as SparAgent
	agent._is_from_lua = true
	_cast_as(agent, id, row)
	_world.get_parent().add_child(character, true)
	agent.get_parent().set("global_position", _space.to_place(Vector2(row[Rows.Agent.X], row[Rows.Agent.Y])))
	agent._note_place()
	_fresh.append(agent)
	return agent
