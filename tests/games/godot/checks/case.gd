extends Node
## A level in which a test builds its game. At 32 pixels to a metre, a tile is a metre.

const SQUARE := [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const LEFT_HALF := Vector2i(2, 0)

var has_passed := true
var failures := []
var world: SparWorld


func expect(is_so: bool, what: String) -> void:
	if not is_so:
		has_passed = false
		print("  not so: %s (line %s)" % [what, get_stack().map(func(caller: Dictionary) -> int: return caller.line)])


func expect_equal(actual: Variant, expected: Variant, what := "") -> void:
	expect(typeof(actual) == typeof(expected) and actual == expected, "%s is %s, and should be %s" % [what, actual, expected])


func expect_near(actual: Variant, expected: Variant, tolerance: float, what := "") -> void:
	var gap: float = absf(actual - expected) if actual is float else (actual - expected).length()
	expect(gap <= tolerance, "%s is %s, and should be %s" % [what, actual, expected])


func expect_failure(words: String) -> void:
	expect(failures.size() == 1 and words in failures[0], "%s is one failure with '%s'" % [failures, words])
	failures.clear()


func add_world(settings := {}, parent: Node = self) -> SparWorld:
	world = SparWorld.new()
	world.failed.connect(func(message: String) -> void: failures.append(message))
	for key: String in settings:
		world.set(key, settings[key])
	parent.add_child(world)
	return world


func add_fighter(robot: String, place: Variant, settings := {}, character: Node = null) -> SparAgent:
	if not character:
		character = Node3D.new() as Node if place is Vector3 else Node2D.new()
	var agent := SparAgent3D.new() as SparAgent if place is Vector3 else SparAgent2D.new()
	agent.robot = robot
	for key: String in settings:
		agent.set(key, settings[key])
	character.set("position", place)
	character.add_child(agent, true)
	add_child(character, true)
	return agent


## "#" is a wall, "[" a wall in the left half of its tile, and "." floor.
func add_tiles(rows: Array) -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(96, 32, false, Image.FORMAT_RGB8))
	atlas.texture_region_size = Vector2i(32, 32)
	var tiles := TileMapLayer.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = Vector2i(32, 32)
	tiles.tile_set.add_physics_layer()
	tiles.tile_set.add_source(atlas, 0)
	atlas.create_tile(FLOOR)
	var shapes := {WALL: SQUARE, LEFT_HALF: SQUARE.map(func(at: Vector2) -> Vector2: return Vector2(minf(at.x, 0), at.y))}
	for tile: Vector2i in shapes:
		atlas.create_tile(tile)
		atlas.get_tile_data(tile, 0).add_collision_polygon(0)
		atlas.get_tile_data(tile, 0).set_collision_polygon_points(0, 0, shapes[tile])
	for y: int in rows.size():
		for x: int in rows[y].length():
			tiles.set_cell(Vector2i(x, y), 0, Vector2i(".#[".find(rows[y][x]), 0))
	add_child(tiles)
	return tiles


func send(agent: SparAgent, place: Variant) -> void:
	expect_equal(agent.run_lua("it:move_to(value.x, value.y)", place), true, "the order")


func place_of(agent: SparAgent) -> Variant:
	return agent.get_parent().get("global_position")


func has_line(from: Variant, to: Variant) -> bool:
	return world.run_lua("world:has_line(value[1].x, value[1].y, value[2].x, value[2].y)", [from, to])


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame
	await get_tree().process_frame


func steps(count: int) -> void:
	for _step: int in count:
		world.step()
