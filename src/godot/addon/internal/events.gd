## Turns a tick's events into signals.

const Cast := preload("cast.gd")
const Rows := preload("rows.gd")
const Space := preload("space.gd")
const Values := preload("values.gd")
const Event := Rows.Event
const Kind := Rows.Kind

var _world: SparWorld
var _cast: Cast
var _values: Values
var _space: Space
var _rows := []


func _init(world: SparWorld, cast: Cast, values: Values, space: Space) -> void:
	_world = world
	_cast = cast
	_values = values
	_space = space


## A handler may step, load or restart the world, so all that is needed is read first.
func signal_all() -> void:
	var rows: Array = _cast.link.core.get_events()
	var own_fields := {}
	var ended := PackedInt64Array()
	for index: int in rows.size():
		var kind: int = rows[index][Event.KIND]
		if kind == Kind.OWN:
			var fields: Variant = _values.unwrap(_cast.link.core.get_detail(index, ""))
			own_fields[index] = fields if fields is Dictionary else {}
		elif kind == Kind.DEATH or kind == Kind.REMOVE:
			_cast.note_over(rows[index][Event.AGENT])
			ended.append(rows[index][Event.AGENT])
	_rows = rows
	var is_heard := _world.event.has_connections()
	var index := 0
	while index < rows.size():
		var row: Array = rows[index]
		_signal(row, own_fields.get(index))
		if is_heard and not rows.is_empty():
			_world.event.emit(_details_of(row))
		index += 1
	# The dead keep their nodes until now, since one may have struck as it fell.
	for id in ended if not rows.is_empty() else PackedInt64Array():
		_cast.note_end(id)


## Their ids now mean other agents.
func drop_the_rest() -> void:
	_rows.clear()


func attacks() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for row: Array in _cast.link.core.get_attacks():
		all.append(
			{
				action = row[Rows.Attack.ACTION],
				id = row[Rows.Attack.ID],
				source = _cast.agent_of(row[Rows.Attack.SOURCE]),
				phase = Rows.PHASES[row[Rows.Attack.PHASE]],
				is_shot = row[Rows.Attack.IS_SHOT] != 0,
				position = _space.to_place(Vector2(row[Rows.Attack.X], row[Rows.Attack.Y])),
				facing = deg_to_rad(row[Rows.Attack.FACING]),
				reach = row[Rows.Attack.REACH] * _space.scale,
				arc = deg_to_rad(row[Rows.Attack.ARC]),
				width = row[Rows.Attack.WIDTH] * _space.scale,
				time_left = row[Rows.Attack.TIME_LEFT],
			}
		)
	return all


func _details_of(row: Array) -> Dictionary:
	var kind: int = row[Event.KIND]
	return {
		kind = row[Event.NAME] if kind == Kind.OWN else Kind.keys()[kind].to_lower(),
		agent = _cast.agent_of(row[Event.AGENT]),
		target = _cast.agent_of(row[Event.TARGET]),
		source = _cast.agent_of(row[Event.SOURCE]),
		position = _space.to_place(Vector2(row[Event.X], row[Event.Y])),
		amount = row[Event.AMOUNT],
		action = row[Event.ACTION],
		name = row[Event.NAME],
		id = row[Event.ID],
	}


func _signal(row: Array, own_fields: Variant) -> void:
	var agent := _cast.node_of(row[Event.AGENT])
	if agent:
		_signal_agent(agent, row, own_fields)
	if own_fields != null and not _rows.is_empty():
		_world.emitted.emit(row[Event.NAME], own_fields)
	elif row[Event.KIND] == Kind.HIT and not _rows.is_empty():
		_hurt(_cast.node_of(row[Event.TARGET]), row)


func _hurt(victim: SparAgent, row: Array) -> void:
	if victim and row[Event.AMOUNT] > 0.0:
		victim.hurt.emit(row[Event.AMOUNT], _cast.agent_of(row[Event.SOURCE]))


func _signal_agent(agent: SparAgent, row: Array, own_fields: Variant) -> void:
	match row[Event.KIND]:
		Kind.ACTION_PHASE:
			agent.phase_changed.emit(row[Event.NAME])
		Kind.ACTION:
			_cast.note_action(agent)
			agent.action_started.emit(row[Event.ACTION])
		Kind.STATE:
			agent.state_changed.emit(row[Event.NAME])
		Kind.CANCEL:
			agent.action_cancelled.emit(row[Event.ACTION], row[Event.NAME])
		Kind.DANGER:
			agent.threatened.emit(_cast.agent_of(row[Event.SOURCE]), row[Event.AMOUNT])
		Kind.HIT:
			agent.hit.emit(_cast.agent_of(row[Event.TARGET]), row[Event.AMOUNT], row[Event.ACTION])
		Kind.BLOCK, Kind.PARRY:
			(agent.blocked if row[Event.KIND] == Kind.BLOCK else agent.parried).emit(_cast.agent_of(row[Event.SOURCE]))
			_hurt(_cast.node_of(row[Event.AGENT]), row)
		Kind.DAMAGE:
			_hurt(agent, row)
		Kind.DODGE:
			agent.dodged.emit(_cast.agent_of(row[Event.SOURCE]))
		Kind.STAGGER:
			agent.staggered.emit(row[Event.AMOUNT])
		Kind.HEAL:
			agent.healed.emit(row[Event.AMOUNT])
		Kind.DEATH:
			agent._animator.end(agent)
			agent.died.emit(_cast.agent_of(row[Event.SOURCE]))
		Kind.REMOVE:
			agent.removed.emit()
		Kind.OWN:
			agent.emitted.emit(row[Event.NAME], own_fields)
