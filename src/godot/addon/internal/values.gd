## GDScript's values as Lua's, and back. src/godot/extension/values.h gives the form that they travel in.

const Cast := preload("cast.gd")
const Space := preload("space.gd")

const DEEPEST := 32

## One of the game's functions is running, inside a call to spar.
var is_in_function := false

var _cast: Cast
var _space: Space


func _init(cast: Cast, space: Space) -> void:
	_cast = cast
	_space = space


func to_lua(value: Variant, depth := 0) -> Variant:
	if value == null or value is bool or value is int or value is float or value is String:
		return value
	if value is StringName or value is NodePath:
		return String(value)
	if value is Vector2 or value is Vector3:
		var metres := _space.to_metres(value)
		return ["x", metres.x, "y", metres.y]
	if value is Node:
		return _agent_to_lua(value)
	if depth < DEEPEST and (value is Dictionary or typeof(value) >= TYPE_ARRAY):
		return _table_to_lua(value, depth + 1)
	var what := "tables that hold themselves" if depth >= DEEPEST else "a " + type_string(typeof(value))
	_cast.link.fail("Lua cannot be given %s" % what)
	return null


## A table with just x and y is a place, and one with just the keys from 1 up is an array.
func from_lua(value: Variant) -> Variant:
	if value is Vector2i:
		return _cast.agent_of(value.x)
	if value is not Array:
		return value
	var table := {}
	var is_list := true
	for index: int in range(0, value.size(), 2):
		var key: Variant = from_lua(value[index])
		is_list = is_list and key is float and key == table.size() + 1
		table[int(key) if key is float and key == floorf(key) else key] = from_lua(value[index + 1])
	if table.size() == 2 and table.get("x") is float and table.get("y") is float:
		return _space.to_place(Vector2(table.x, table.y))
	if is_list:
		return table.values()
	return table


## SparCore gives a value in an array of its own, or null if it fails.
func unwrap(wrapped: Variant) -> Variant:
	return null if wrapped == null else from_lua(wrapped[0])


## Returns an array of the results, or a message for the script to fail with.
func call_for_lua(arguments: Array, function: Callable) -> Variant:
	if not function.is_valid():
		return "the object that defined this function has been freed"
	var was_in_function := is_in_function
	is_in_function = true
	var result: Variant = to_lua(function.callv(arguments.map(from_lua)))
	is_in_function = was_in_function
	return [result]


## A character stands for the agent under it.
func _agent_to_lua(node: Node) -> Variant:
	for candidate: Node in [node] + node.get_children():
		if candidate is SparAgent:
			var id := (candidate as SparAgent).id
			if id == 0:
				return null
			return Vector2i(id, 0)
	_cast.link.fail("Lua cannot be given the node %s, which has no SparAgent" % node.name)
	return null


func _table_to_lua(table: Variant, depth: int) -> Array:
	var flat := []
	var keys: Array = table.keys() if table is Dictionary else []
	for index: int in table.size():
		flat.append(to_lua(keys[index], depth) if table is Dictionary else index + 1)
		flat.append(to_lua(table[keys[index] if table is Dictionary else index], depth))
	return flat
