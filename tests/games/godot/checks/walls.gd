extends "case.gd"

const ROOMS := ["#########", "#...#...#", "#...#...#", "#...#...#", "#########"]
const LEFT := Vector2(48, 80)
const RIGHT := Vector2(240, 80)


func test_a_robot_goes_round_the_tiles_wherever_the_layer_lies() -> void:
	add_world({pixels_per_metre = 64.0})
	var tiles := add_tiles(["#########", "#...#...#", "#...#...#", "#.......#", "#########"])
	tiles.position = Vector2(-1000.5, 333)
	tiles.scale = Vector2(2, 2)
	var post := add_fighter("post", tiles.to_global(Vector2(48, 48)))
	send(post, tiles.to_global(Vector2(240, 48)))
	var visited := {}
	for _step: int in 400:
		world.step()
		visited[tiles.local_to_map(tiles.to_local(place_of(post)))] = true
	expect(Vector2i(4, 3) in visited and Vector2i(7, 1) in visited, "%s has the gap and the goal" % visited)
	expect(visited.keys().all(func(cell: Vector2i) -> bool: return tiles.get_cell_atlas_coords(cell) == FLOOR), "it keeps to the floor")


func test_walls_follow_the_tiles() -> void:
	add_world()
	var tiles := add_tiles(ROOMS)
	expect(not has_line(LEFT, RIGHT), "the wall is there")
	tiles.erase_cell(Vector2i(4, 2))
	steps(1)
	expect(has_line(LEFT, RIGHT), "an erased tile is floor")
	tiles.set_cell(Vector2i(6, 2), 0, WALL)
	steps(1)
	expect(not has_line(LEFT, RIGHT), "a new tile is a wall")
	tiles.collision_enabled = false
	steps(1)
	expect(has_line(LEFT, RIGHT), "a layer with no collision has no walls")
	var door := add_tiles(["", "", "...#"])
	steps(1)
	expect(not has_line(LEFT, RIGHT), "a new layer counts")
	door.free()
	steps(1)
	expect(has_line(LEFT, RIGHT), "a freed layer does not")


func test_random_edits_leave_the_walls_that_the_physics_has() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 35
	add_world()
	var tiles := add_tiles(["[.......", "########"])
	for _round: int in 20:
		for _edit: int in random.randi_range(1, 9):
			var flip: int = [0, TileSetAtlasSource.TRANSFORM_FLIP_H, TileSetAtlasSource.TRANSFORM_TRANSPOSE][random.randi() % 3]
			var cell := Vector2i(random.randi_range(-3, 7), random.randi_range(-3, 4))
			tiles.set_cell(cell, 0, [FLOOR, WALL, LEFT_HALF, Vector2i(-1, -1)][random.randi() % 4], flip)
		await frames(3)
		var query := PhysicsPointQueryParameters2D.new()
		for index: int in 22 * 16:
			query.position = Vector2(index % 22 - 6, floori(index / 22.0) - 6) * 16.0 + Vector2(7, 7)
			var is_solid := not tiles.get_world_2d().direct_space_state.intersect_point(query).is_empty()
			var is_wall: bool = not world.run_lua("world:is_clear(value.x, value.y, value.x, value.y, 0.01)", query.position)
			expect_equal(is_wall, is_solid, "the wall at %s" % query.position)


func test_only_the_physics_layers_of_the_mask_are_walls() -> void:
	add_world({wall_mask = 2})
	add_tiles(ROOMS)
	add_tiles(["", "", "......#"]).tile_set.set_physics_layer_collision_layer(0, 2)
	expect(has_line(LEFT, Vector2(176, 80)) and not has_line(LEFT, RIGHT), "one wall counts")


func test_a_grid_map_has_walls_between_knee_and_head() -> void:
	add_world()
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	var block := BoxShape3D.new()
	block.size = Vector3(2, 2, 2)
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [block, Transform3D()])
	for x: int in range(-3, 4):
		map.set_cell_item(Vector3i(x, -1, 0), 0)
		map.set_cell_item(Vector3i(x, 1, 0), 0)
	map.set_cell_item(Vector3i(-1, 0, 0), 0)
	add_child(map)
	var post := add_fighter("post", Vector3(-5, 0, 1))
	expect(not has_line(Vector3(-5, 0, 1), Vector3(1, 0, 1)), "the block is a wall")
	expect(has_line(Vector3(0.1, 0, 1), Vector3(7, 0, 1)), "the floor and the roof are not")
	send(post, Vector3(3, 0, 1))
	var widest := 0.0
	for _step: int in 360:
		world.step()
		widest = maxf(widest, absf(place_of(post).z - 1.0))
	expect(widest >= 1.39, "it has gone round")
	expect_near(place_of(post), Vector3(3, 0, 1), 0.1)
	map.set_cell_item(Vector3i(-1, 0, 0), GridMap.INVALID_CELL_ITEM)
	steps(1)
	expect(has_line(Vector3(-5, 0, 1), Vector3(1, 0, 1)), "the block has gone")


func test_what_lies_beyond_the_margin_is_told_of() -> void:
	add_world({margin = 2.0})
	var tiles := add_tiles(ROOMS)
	steps(1)
	add_fighter("post", Vector2(3200, 0))
	steps(2)
	expect_failure("stands beyond the end of the world")
	tiles.set_cell(Vector2i(100, 0), 0, WALL)
	steps(3)
	expect_failure("a wall has been laid beyond the end of the world")
