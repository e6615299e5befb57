## The walls of one TileMapLayer or GridMap, as polygons on the ground.
##
## Neither node tells when a cell changes. But each gives its cells as it saves them, in records of 12 bytes, and those are
## quick to compare.

const RECORD := 12
const KNEE := 0.3 # metres
const HEAD := 1.5

var node: Node
## The records that the walls were last made from.
var records := PackedByteArray()

var _mask: int
var _floor_height: float
## The polygons of each kind of tile, round its middle. For a GridMap, a kind includes its storey.
var _shapes: Dictionary[int, Array] = {}


func _init(own: Node, mask: int, floor_height: float) -> void:
	node = own
	_mask = mask
	_floor_height = floor_height


func read() -> PackedByteArray:
	if node is GridMap:
		return (node.get("data").cells as PackedInt32Array).to_byte_array()
	return (node as TileMapLayer).tile_map_data.slice(2)


## Whatever moves or changes all of its walls at once.
func settings() -> Array:
	if not is_instance_valid(node) or not node.is_inside_tree():
		return []
	if node is GridMap:
		return [node.global_transform, node.mesh_library, node.cell_size, node.collision_layer]
	return [node.global_transform, node.tile_set, node.collision_enabled and node.enabled]


## The length of a tile's shorter side.
func tile_size() -> float:
	if node is GridMap:
		var sides: Vector3 = node.cell_size * node.global_basis.get_scale()
		return minf(sides.x, sides.z)
	var size: Vector2 = Vector2(node.tile_set.tile_size) * node.global_scale.abs()
	return minf(size.x, size.y)


## The corner of its cell 0, 0.
func corner() -> Vector2:
	return Vector2(node.global_position.x, node.global_position.z) if node is GridMap else node.global_position


## The middle of the tile in a record.
func middle(bytes: PackedByteArray, at: int) -> Vector2:
	if node is GridMap:
		var cell := Vector3i(bytes.decode_s16(at), bytes.decode_s16(at + 2), bytes.decode_s16(at + 4))
		var point: Vector3 = node.to_global(node.map_to_local(cell))
		return Vector2(point.x, point.z)
	return node.to_global(node.map_to_local(Vector2i(bytes.decode_s16(at), bytes.decode_s16(at + 2))))


## The polygons of the tile in a record, round its middle.
func shapes(bytes: PackedByteArray, at: int) -> Array:
	var is_grid := node is GridMap
	var kind := bytes.decode_u32(at + 8) | bytes.decode_u16(at + 2) << 32 if is_grid else bytes.decode_s64(at + 4)
	if not _shapes.has(kind):
		var x := bytes.decode_s16(at)
		var y := bytes.decode_s16(at + 2)
		_shapes[kind] = _item_shapes(Vector3i(x, y, bytes.decode_s16(at + 4))) if is_grid else _tile_shapes(Vector2i(x, y))
	return _shapes[kind]


## The corners of all its tiles, walls or not.
func bounds() -> Rect2:
	if node is GridMap:
		var all := Rect2(middle(records, 0), Vector2.ZERO)
		for at: int in range(0, records.size(), RECORD):
			all = all.expand(middle(records, at))
		return all.grow(node.cell_size.length() * node.global_basis.get_scale().length())
	var used: Rect2i = node.get_used_rect()
	var corners := Rect2(node.map_to_local(used.position), Vector2.ZERO)
	for cell: Vector2i in [used.end, Vector2i(used.position.x, used.end.y), Vector2i(used.end.x, used.position.y)]:
		corners = corners.expand(node.map_to_local(cell))
	return node.global_transform * corners.grow(node.tile_set.tile_size.length())


func _tile_shapes(cell: Vector2i) -> Array:
	var layer := node as TileMapLayer
	var is_solid := layer.enabled and layer.collision_enabled and layer.tile_set.has_source(layer.get_cell_source_id(cell))
	var tile := layer.get_cell_tile_data(cell) if is_solid else null
	var found := []
	if not tile:
		return found
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if layer.is_cell_transposed(cell) else Transform2D()
	turn = turn.scaled(Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1))
	turn = Transform2D(layer.global_transform.x, layer.global_transform.y, Vector2.ZERO) * turn
	for physics: int in layer.tile_set.get_physics_layers_count():
		if layer.tile_set.get_physics_layer_collision_layer(physics) & _mask:
			for polygon: int in tile.get_collision_polygons_count(physics):
				found.append(turn * tile.get_collision_polygon_points(physics, polygon))
	return found.filter(func(points: PackedVector2Array) -> bool: return points.size() > 2)


func _item_shapes(cell: Vector3i) -> Array:
	var map := node as GridMap
	var item := map.get_cell_item(cell)
	var found := []
	if not map.collision_layer & _mask or item not in map.mesh_library.get_item_list():
		return found
	var centre := map.to_global(map.map_to_local(cell))
	var basis := map.global_basis * map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
	var placed := Transform3D(basis, Vector3(0.0, centre.y - _floor_height, 0.0))
	var listed := map.mesh_library.get_item_shapes(item)
	for index: int in range(0, listed.size(), 2):
		found += _footprints(listed[index], placed * (listed[index + 1] as Transform3D))
	return found


## A mesh may be an arch or a corner, so each of its faces counts for itself, with a little depth behind it.
static func _footprints(shape: Shape3D, placed: Transform3D) -> Array:
	if shape is not ConcavePolygonShape3D:
		var outline: PackedVector3Array = shape.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		return _shadow_of(placed * outline)
	var corners := placed * (shape as ConcavePolygonShape3D).get_faces()
	var found := []
	for first: int in range(0, corners.size(), 3):
		var face := corners.slice(first, first + 3)
		var behind := -Plane(face[0], face[1], face[2]).normal * 0.05
		behind.y = 0.0
		found += _shadow_of(face + Transform3D(Basis(), behind) * face)
	return found


## None unless it reaches between knee and head.
static func _shadow_of(points: PackedVector3Array) -> Array:
	var ground := PackedVector2Array()
	var lowest := INF
	var highest := -INF
	for point in points:
		ground.append(Vector2(point.x, point.z))
		lowest = minf(lowest, point.y)
		highest = maxf(highest, point.y)
	var hull := Geometry2D.convex_hull(ground).slice(0, -1)
	return [hull] if highest > KNEE and lowest < HEAD and hull.size() > 2 else []
