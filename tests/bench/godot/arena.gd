extends Node2D
## Rooms of 20 metres with pillars, each with 20 enemies and a quarry that the game walks round a circle.
## The words after `--` are "spar", "native" or "none", the number of enemies, and the ticks.

const Chaser := preload("chaser.gd")

const METRE := 32
const ROOM := 20
const TO_A_ROOM := 20

var _way := OS.get_cmdline_user_args()[0]
var _enemies := int(OS.get_cmdline_user_args()[1])
var _ticks_left := int(OS.get_cmdline_user_args()[2])
var _rooms := ceili(sqrt(_enemies / float(TO_A_ROOM)))
var _quarries: Array[Node2D] = []
var _hits := 0


func _ready() -> void:
	seed(1)
	var tiles := _lay_tiles()
	if _way == "spar":
		add_child(SparWorld.new())
	elif _way == "native":
		_bake_navigation(tiles)
	for index: int in _rooms * _rooms:
		_quarries.append(_add(Node2D.new(), _place_of_quarry(index), "quarry"))
	var cells := tiles.get_used_cells_by_id(0, Vector2i.ZERO)
	cells.shuffle()
	for cell: Vector2i in cells.slice(0, _enemies):
		_add(_make_chaser() if _way == "native" else Node2D.new(), tiles.map_to_local(cell), "chaser")


func _physics_process(_delta: float) -> void:
	for index: int in _quarries.size():
		_quarries[index].position = _place_of_quarry(index)
	_ticks_left -= 1
	if _ticks_left == 0:
		print(JSON.stringify({hits = _hits}))
		get_tree().quit()


func _place_of_quarry(index: int) -> Vector2:
	var room := Vector2(index % _rooms, floori(index / float(_rooms)))
	return ((room + Vector2(0.5, 0.5)) * ROOM + Vector2.from_angle(_ticks_left / 180.0 + index) * 3.0) * METRE


func _make_chaser() -> Node2D:
	var chaser := Chaser.new()
	chaser.quarries = _quarries
	chaser.hit.connect(_count_hit)
	return chaser


func _add(character: Node2D, place: Vector2, robot: String) -> Node2D:
	character.position = place
	if _way == "spar":
		var agent := SparAgent2D.new()
		agent.robot = robot
		agent.team = robot
		agent.moved_by = SparAgent.Mover.GAME if robot == "quarry" else SparAgent.Mover.SPAR
		agent.hit.connect(_count_hit.unbind(3))
		character.add_child(agent)
	add_child(character)
	return character


func _count_hit() -> void:
	_hits += 1


func _lay_tiles() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(2 * METRE, METRE, false, Image.FORMAT_RGB8))
	atlas.texture_region_size = Vector2i(METRE, METRE)
	var tiles := TileMapLayer.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = Vector2i(METRE, METRE)
	tiles.tile_set.add_physics_layer()
	tiles.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	atlas.create_tile(Vector2i.RIGHT)
	atlas.get_tile_data(Vector2i.RIGHT, 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i.RIGHT, 0).set_collision_polygon_points(0, 0, _square(-METRE / 2.0, METRE / 2.0))
	for x: int in _rooms * ROOM:
		for y: int in _rooms * ROOM:
			tiles.set_cell(Vector2i(x, y), 0, Vector2i(int(x % 10 in [4, 5] and y % 10 in [4, 5]), 0))
	add_child(tiles)
	return tiles


## One baked mesh is much quicker to search than a polygon for each tile.
func _bake_navigation(tiles: TileMapLayer) -> void:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_square(0.0, _rooms * ROOM * METRE))
	for cell in tiles.get_used_cells_by_id(0, Vector2i.RIGHT):
		geometry.add_obstruction_outline(Transform2D(0.0, cell * METRE) * _square(0.0, METRE))
	var region := NavigationRegion2D.new()
	var mesh := NavigationPolygon.new()
	mesh.agent_radius = 0.4 * METRE
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	region.navigation_polygon = mesh
	add_child(region)


static func _square(low: float, high: float) -> PackedVector2Array:
	return PackedVector2Array([Vector2(low, low), Vector2(high, low), Vector2(high, high), Vector2(low, high)])
