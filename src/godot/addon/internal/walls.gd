## Makes spar's grid from the collision of the scene's tiles, and keeps it up to date.

const Layer := preload("layer.gd")
const Link := preload("link.gd")
const Raster := preload("raster.gd")
const Space := preload("space.gd")

## Cells along a tile's side, unless every wall fills its tile.
const DETAIL := 4
## A map is looked over once in as many ticks as it has this many tiles.
const TILES_A_TICK := 2000
const TO_GROW := "restart the SparWorld once a new level is in the tree, or give it a larger margin"
const WALL := 35 # "#"
const FLOOR := 46 # "."

var _link: Link
var _space: Space
var _root: Node
var _mask := 0
var _layers: Array[Layer] = []
var _settings := []
var _has_new_layer := false
## What the world was opened with. Empty if that was no walls.
var _layout := {}
var _raster: Raster
## WALL or FLOOR for each cell, as spar has them now.
var _cells := PackedByteArray()
var _ticks_to_look := 0


func _init(link: Link, space: Space) -> void:
	_link = link
	_space = space


## Lays out a grid that holds the tiles and the agents, and moves the space's origin to its corner.
func survey(root: Node, mask: int, margin: float, agents: Array[SparAgent]) -> Dictionary:
	_root = root
	_mask = mask
	_find_layers()
	_layout = {}
	var shapes := _wall_shapes()
	if shapes.is_empty():
		return _layout
	var first: Layer = shapes.values()[0]
	_space.is_3d = first.node is GridMap
	_space.scale = 1.0 if _space.is_3d else _space.pixels_per_metre
	var tile := first.tile_size()
	var cell := tile if shapes.keys().all(_fills_tile.bind(tile)) and _are_aligned(first) else tile / DETAIL
	var box := _bounds(agents).grow(margin * _space.scale)
	var origin := first.corner() + ((box.position - first.corner()) / tile).floor() * tile
	_layout = {origin = origin, cell = cell, size = Vector2i(((box.end - origin) / cell).ceil()), is_3d = _space.is_3d}
	_layout.cell_metres = cell / _space.scale
	_cover_all()
	_cells.resize(_raster.covers.size())
	_cells.fill(FLOOR)
	for index: int in _raster.touched:
		_cells[index] = WALL
	_raster.touched.clear()
	_layout.grid = _as_text()
	return _layout


func holds(metres: Vector2) -> bool:
	return _layout.is_empty() or Rect2(Vector2.ZERO, _layout.size * _layout.cell_metres).has_point(metres)


func note_node(node: Node) -> void:
	_has_new_layer = _has_new_layer or node is TileMapLayer or node is GridMap


func follow_if_due() -> void:
	_ticks_to_look -= 1
	if _ticks_to_look < 0:
		follow()


func follow() -> void:
	if _has_new_layer or _present_settings() != _settings:
		_start_afresh()
	var tiles := 0
	for layer in _layers:
		var records := layer.read()
		tiles += floori(records.size() / float(Layer.RECORD))
		if records != layer.records:
			_follow_tiles(layer, records)
	_ticks_to_look = floori(tiles / float(TILES_A_TICK))
	_tell_spar()


## For a save.
func describe() -> Dictionary:
	if _layout.is_empty():
		return {}
	var described := _layout.merged({cells = _cells.compress()})
	described.grid = _layout.grid.to_ascii_buffer().compress()
	return described


## Makes the saved grid text again, and tells whether the save has this game's scale.
func can_resume(saved: Dictionary) -> bool:
	if saved.is_empty():
		return true
	saved.grid = saved.grid.decompress((saved.size.x + 1) * saved.size.y).get_string_from_ascii()
	var is_same_scale := is_equal_approx(saved.cell / saved.cell_metres, 1.0 if saved.is_3d else _space.pixels_per_metre)
	if not is_same_scale:
		_link.fail("this save was made with %s pixels to a metre" % (saved.cell / saved.cell_metres))
	return is_same_scale


func has_layout(saved: Dictionary) -> bool:
	return saved.get("grid") == _layout.get("grid") and saved.get("cell") == _layout.get("cell")


## The tiles are the game's to load, before this or after it. At the next tick, spar is told where they differ from the save.
func resume(saved: Dictionary) -> void:
	_layout = saved.duplicate()
	_layout.erase("cells")
	_space.origin = _layout.get("origin", Vector2.ZERO)
	if not _layout.is_empty():
		_cells = saved.cells.decompress(saved.size.x * saved.size.y)
	_has_new_layer = true
	_ticks_to_look = 0


func _find_layers() -> void:
	_layers.clear()
	_has_new_layer = false
	var is_there := is_instance_valid(_root) and _root.is_inside_tree() and _mask != 0
	var below := _root.find_children("*", "", true, false) + ([_root] as Array[Node]) if is_there else ([] as Array[Node])
	for node in below:
		if node is TileMapLayer and node.tile_set or node is GridMap and node.mesh_library:
			_layers.append(Layer.new(node, _mask, _space.floor_height))
			_layers[-1].records = _layers[-1].read()
	_settings = _present_settings()


func _present_settings() -> Array:
	return _layers.map(func(layer: Layer) -> Array: return layer.settings())


## Each polygon that some tile has, with its layer.
func _wall_shapes() -> Dictionary:
	var found := {}
	for layer in _layers:
		for at: int in range(0, layer.records.size(), Layer.RECORD):
			for polygon: PackedVector2Array in layer.shapes(layer.records, at):
				found[polygon] = layer
	return found


static func _fills_tile(polygon: PackedVector2Array, tile: float) -> bool:
	for point in polygon:
		if not point.abs().is_equal_approx(Vector2.ONE * tile / 2.0):
			return false
	return polygon.size() == 4


func _are_aligned(first: Layer) -> bool:
	for layer in _layers:
		var tiles := Vector2.ZERO if layer.records.is_empty() else layer.middle(layer.records, 0) - first.corner()
		var off := (tiles / first.tile_size()).posmod(1.0)
		if not layer.records.is_empty() and not off.is_equal_approx(Vector2(0.5, 0.5)):
			return false
	return true


func _bounds(agents: Array[SparAgent]) -> Rect2:
	var corners := PackedVector2Array()
	for layer in _layers:
		if not layer.records.is_empty():
			var box := layer.bounds()
			corners.append_array([box.position, box.end])
	for agent in agents:
		if agent._place() != null:
			corners.append(Space.ground_of(agent._place()))
	return Raster.box_round(corners)


func _as_text() -> String:
	var rows := PackedStringArray()
	for first: int in range(0, _cells.size(), _raster.size.x):
		rows.append(_cells.slice(first, first + _raster.size.x).get_string_from_ascii())
	return "\n".join(rows) + "\n"


func _cover(layer: Layer, records: PackedByteArray, at: int, change: int) -> void:
	for polygon: PackedVector2Array in layer.shapes(records, at):
		if _layout.is_empty():
			_link.fail_once("%s has walls, but there were none when the SparWorld opened; restart it" % layer.node.name)
			return
		_raster.cover(polygon, layer.middle(records, at), change)


func _cover_all() -> void:
	if not _layout.is_empty():
		_space.origin = _layout.origin
		_raster = Raster.new(_layout.origin, _layout.cell, _layout.size)
	for layer in _layers:
		for at: int in range(0, layer.records.size(), Layer.RECORD):
			_cover(layer, layer.records, at, 1)


func _start_afresh() -> void:
	_find_layers()
	_cover_all()
	var index := -1 if _layout.is_empty() else _cells.find(WALL)
	while index >= 0:
		_raster.touched[index] = true
		index = _cells.find(WALL, index + 1)


## Only the stretch in which the records differ is read.
func _follow_tiles(layer: Layer, records: PackedByteArray) -> void:
	var old := layer.records
	var head := _alike(old, records, mini(old.size(), records.size()), false)
	var tail := _alike(old, records, mini(old.size(), records.size()) - head, true)
	var gone: Dictionary[PackedByteArray, bool] = {}
	for at: int in range(head, old.size() - tail, Layer.RECORD):
		gone[old.slice(at, at + Layer.RECORD)] = true
	for at: int in range(head, records.size() - tail, Layer.RECORD):
		if not gone.erase(records.slice(at, at + Layer.RECORD)):
			_cover(layer, records, at, 1)
	for record in gone:
		_cover(layer, record, 0, -1)
	layer.records = records


## How many bytes of whole records are alike at the start, or at the end.
static func _alike(one: PackedByteArray, other: PackedByteArray, most: int, at_end: bool) -> int:
	var alike := 0
	var step := Layer.RECORD * nearest_po2(most)
	while step >= Layer.RECORD:
		var next := alike + step
		var from := Vector2i(one.size() - next, other.size() - next) if at_end else Vector2i(alike, alike)
		if next <= most and one.slice(from.x, from.x + step) == other.slice(from.y, from.y + step):
			alike = next
		step >>= 1
	return alike


func _tell_spar() -> void:
	if _layout.is_empty():
		return
	for index: int in _raster.touched:
		var cell := WALL if _raster.covers[index] > 0 else FLOOR
		if cell != _cells[index]:
			_cells[index] = cell
			var column := index % _raster.size.x
			_link.check(_link.core.set_cell(column, (index - column) / float(_raster.size.x), cell == WALL))
	_raster.touched.clear()
	if _raster.has_overflowed:
		_link.fail_once("a wall has been laid beyond the end of the world; " + TO_GROW)
