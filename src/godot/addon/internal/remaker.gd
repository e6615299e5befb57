## Makes a character again that has gone since a save. One that was placed in a scene comes from that scene, with its
## connections. Any other comes from its own.

const NOT_KEPT: Array[StringName] = [&"robot", &"team", &"process_mode"]

## Of placed characters, by their place: the connections that scripts have made from them.
var _wiring: Dictionary[String, Array] = {}
## A fresh copy of each scene that has been needed since it was last tidied.
var _copies: Dictionary[String, Node] = {}


static func is_placed(character: Node) -> bool:
	return character.owner != null and character.owner.scene_file_path != ""


## How to make it, and the plain values in which it differs from what that gives.
func describe(character: Node, agent: SparAgent) -> Dictionary:
	var recipe := {source = character.scene_file_path, path = "."}
	if is_placed(character):
		recipe = {source = character.owner.scene_file_path, path = String(character.owner.get_path_to(character))}
	var original := _original(recipe)
	if not original:
		recipe = {source = character.scene_file_path, path = "."}
		original = _original(recipe)
	var twin := original.get_node_or_null(character.get_path_to(agent)) if original else null
	recipe.values = [_differences(character, original), _differences(agent, twin)]
	recipe.groups = character.get_groups().filter(func(group: String) -> bool: return not group.begins_with("_")).map(str)
	return recipe


func can_make(recipe: Dictionary) -> bool:
	return _original(recipe) != null


## It is not yet in the tree.
func make(recipe: Dictionary, parent: Node, agent_path: String) -> Node:
	var copy := (load(recipe.source) as PackedScene).instantiate() if recipe.path == "." else _copies[recipe.source]
	var character := copy.get_node(recipe.path)
	if character != copy:
		_transplant(character, copy, _home_of(recipe, parent))
	for pair: Array in [[character, recipe.values[0]], [character.get_node_or_null(agent_path), recipe.values[1]]]:
		for property: String in pair[1] if pair[0] else {}:
			pair[0].set(property, pair[1][property])
	for group: String in recipe.groups:
		character.add_to_group(group)
	return character


## Once it is in the tree.
func rewire(character: Node, recipe: Dictionary) -> void:
	if recipe.path == ".":
		return
	character.owner = _home_of(recipe, character.get_parent())
	for wire: Dictionary in _wiring.get(_key_of(character), []):
		var source := character.get_node_or_null(wire.path)
		if source and wire.callable.is_valid() and not source.is_connected(wire.name, wire.callable):
			source.connect(wire.name, wire.callable, wire.flags)


func note_wiring(character: Node, agent: SparAgent) -> void:
	var scripts := _all_of(character).map(func(node: Node) -> Variant: return node.get_script())
	var wires := []
	for source: Node in [character, agent]:
		for wire in _wires_of(source):
			var target: Object = wire.callable.get_object()
			var is_its_own := target in scripts or target is Node and _holds(character, target as Node)
			if not is_its_own and not wire.flags & CONNECT_PERSIST and (target is Script or target and target.get_script()):
				wires.append(wire.merged({path = character.get_path_to(source), name = wire.signal.get_name()}))
	_wiring[_key_of(character)] = wires


func tidy() -> void:
	for copy: Node in _copies.values():
		copy.free()
	_copies.clear()


func _original(recipe: Dictionary) -> Node:
	if not _copies.has(recipe.source):
		if not recipe.source.begins_with("res://") or not ResourceLoader.exists(recipe.source, "PackedScene"):
			return null
		_copies[recipe.source] = (load(recipe.source) as PackedScene).instantiate()
	return _copies[recipe.source].get_node_or_null(recipe.path)


static func _key_of(character: Node) -> String:
	return "%d/%s" % [character.owner.get_instance_id(), character.owner.get_path_to(character)]


## The running scene that it was placed in.
static func _home_of(recipe: Dictionary, parent: Node) -> Node:
	return parent.get_node("../".repeat(recipe.path.count("/")) + ".")


## Takes it out of the copy, and turns all that ties it to the copy towards the running scene.
static func _transplant(character: Node, copy: Node, home: Node) -> void:
	var twin_of := func(node: Node) -> Node:
		return node if _holds(character, node) or not _holds(copy, node) else home.get_node_or_null(copy.get_path_to(node))
	for node in _all_of(copy):
		var twin: Node = twin_of.call(node)
		for wire in _wires_of(node) if twin else ([] as Array[Dictionary]):
			var target := wire.callable.get_object() as Node
			if wire.flags & CONNECT_PERSIST and target and _holds(character, node) != _holds(character, target):
				_reconnect(wire, twin, twin_of.call(target))
		for property in _stored_of(node) if twin else PackedStringArray():
			var value: Variant = node.get(property)
			if value is Node and _holds(character, node) != _holds(character, value):
				twin.set(property, twin_of.call(value))
	for node in _all_of(character):
		node.owner = null if node.owner == copy else node.owner
	character.get_parent().remove_child(character)


static func _reconnect(wire: Dictionary, source: Node, target: Node) -> void:
	var old: Callable = wire.callable
	wire.signal.disconnect(old)
	if target:
		var callable := Callable(target, old.get_method()).bindv(old.get_bound_arguments())
		var unbound := old.get_unbound_arguments_count()
		source.connect(wire.signal.get_name(), callable.unbind(unbound) if unbound > 0 else callable, wire.flags)


static func _differences(node: Node, original: Node) -> Dictionary:
	var found := {}
	for property in _stored_of(node) if original else PackedStringArray():
		var value: Variant = node.get(property)
		var was: Variant = original.get(property)
		if property not in NOT_KEPT and _is_plain(value) and (typeof(value) != typeof(was) or value != was):
			found[property] = value
	return found


static func _is_plain(value: Variant) -> bool:
	if value is Dictionary:
		return not value.get_typed_value_class_name() and _is_plain(value.keys() + value.values())
	if value is Array:
		return not value.get_typed_class_name() and value.all(_is_plain)
	return typeof(value) not in [TYPE_NIL, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]


static func _stored_of(node: Node) -> PackedStringArray:
	var names := PackedStringArray()
	for property in node.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			names.append(property.name)
	return names


static func _wires_of(node: Node) -> Array[Dictionary]:
	var wires: Array[Dictionary] = []
	for each in node.get_signal_list():
		wires += node.get_signal_connection_list(each.name)
	return wires


static func _all_of(root: Node) -> Array[Node]:
	return root.find_children("*", "", true, false) + ([root] as Array[Node])


static func _holds(root: Node, node: Node) -> bool:
	return root == node or root.is_ancestor_of(node)
