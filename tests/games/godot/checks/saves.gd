extends "case.gd"


func add_example() -> Node:
	var level: Node = load("res://level.tscn").instantiate()
	add_child(level)
	world = level.get_node("SparWorld")
	world.steps_with_physics = false
	world.failed.connect(func(message: String) -> void: failures.append(message))
	level.get_node("Player").set_physics_process(false)
	return level


func names() -> Array:
	return world.get_agents().map(func(agent: SparAgent) -> String: return agent.get_parent().name)


func test_a_load_brings_back_the_dead_and_takes_away_newcomers() -> void:
	var level := add_example()
	steps(200)
	var bytes := world.serialize()
	var cast := names()
	steps(300)
	var later := world.get_hash()
	level.get_node("Ogre/SparAgent2D").damage(1000)
	level.get_node("Archer").free()
	var newcomer: Node2D = load("res://enemy.tscn").instantiate()
	newcomer.position = Vector2(64, 64)
	level.add_child(newcomer)
	steps(5)
	await frames(2)
	expect(world.deserialize(bytes), "it loads")
	await frames(2)
	expect_equal(names(), cast)
	expect(not is_instance_valid(newcomer), "the newcomer is freed")
	expect_equal(level.get_node("Archer/SparAgent2D").robot, "archer")
	steps(300)
	expect_equal(world.get_hash(), later)


func test_a_save_opens_in_a_level_whose_wall_was_broken_before_it_began() -> void:
	var level := add_example()
	steps(100)
	var bytes := world.serialize()
	steps(300)
	var later := world.get_hash()
	var whole: PackedByteArray = level.tiles.tile_map_data
	level.free()
	level = add_example()
	level.tiles.erase_cell(Vector2i(15, 3))
	level.tiles.set_cell(Vector2i(-9, -9), 0, WALL)
	steps(10)
	expect(world.deserialize(bytes), "it loads")
	level.tiles.tile_map_data = whole
	steps(300)
	expect_equal(world.get_hash(), later)


func test_damaged_bytes_change_nothing() -> void:
	add_example()
	steps(100)
	var bytes := world.serialize()
	steps(10)
	var before := [world.get_hash(), names()]
	for at: int in range(0, bytes.size(), 97):
		var flipped := bytes.duplicate()
		flipped[at] ^= 16
		for damaged: PackedByteArray in [flipped, bytes.slice(0, at)]:
			expect(not world.deserialize(damaged), "it is refused")
			expect_failure("save")
	expect_equal([world.get_hash(), names()], before)


func test_one_agent_is_saved_and_brought_back_under_another_character() -> void:
	add_world()
	var first := add_fighter("post", Vector2.ZERO)
	first.damage(30)
	first.set_value("memory.loot", ["gold"])
	var bytes := first.serialize()
	first.get_parent().free()
	var second := add_fighter("post", Vector2(320, 0))
	expect(second.deserialize(bytes), "it loads")
	steps(2)
	expect_equal([second.health, second.get_value("memory.loot"), world.get_agents().size()], [70.0, ["gold"], 1])
	expect_near(place_of(second), Vector2(320, 0), 0.01)


func test_the_save_of_release_0_3_opens() -> void:
	add_example()
	expect(world.deserialize(FileAccess.get_file_as_bytes("res://released.save")), "it loads")
	var found := world.get_agents().map(func(agent: SparAgent) -> Array: return [agent.get_parent().name, agent.health])
	expect_equal(var_to_str([world.get_tick(), found]), FileAccess.get_file_as_string("res://released.txt").strip_edges())


func test_a_placed_character_comes_back_with_all_that_tied_it_to_its_level() -> void:
	var lair: Node = load("res://checks/lair.tscn").instantiate()
	add_child(lair)
	world = lair.get_node("SparWorld")
	lair.boss.rotation = 1.0
	var bytes := world.serialize()
	for _death: int in 3:
		lair.notes.clear()
		lair.boss.get_node("SparAgent2D").damage(1000)
		await frames(3)
		expect_equal(lair.notes, ["from the editor", "from a script"])
		expect(not lair.has_node("Room/Boss") and world.deserialize(bytes), "it has gone, and the save loads")
		expect_equal([lair.boss, lair.boss.scale], [get_tree().get_first_node_in_group("bosses"), Vector2(2, 2)])
		expect(lair.boss.has_node("Crown") and is_equal_approx(lair.boss.rotation, 1.0), "it has its crown, and is turned")
		bytes = world.serialize()
	lair.darkened.emit()
	expect(not lair.boss.visible, "it hears the level")


func test_a_character_that_a_script_added_comes_back_with_its_values() -> void:
	add_world()
	var enemy: Node2D = load("res://enemy.tscn").instantiate()
	enemy.scale = Vector2(3, 3)
	enemy.get_node("SparAgent2D").moved_by = SparAgent.Mover.GAME
	enemy.add_to_group("elites")
	add_child(enemy)
	var bytes := world.serialize()
	enemy.free()
	var remade := []
	world.remade.connect(remade.append)
	expect(world.deserialize(bytes), "it loads")
	enemy = get_tree().get_first_node_in_group("elites")
	expect_equal([remade, enemy.scale, remade[0].moved_by], [[enemy.get_node("SparAgent2D")], Vector2(3, 3), SparAgent.Mover.GAME])


func test_a_robot_that_a_patch_has_moved_to_another_file_is_found() -> void:
	var folder := DirAccess.open("res://lua/robots")
	FileAccess.open("res://lua/robots/mover.lua", FileAccess.WRITE).store_string('return require("spar").robot { name = "mover" }')
	FileAccess.open("res://lua/robots/broken.lua", FileAccess.WRITE).store_string("return (")
	add_world().run_lua('world:spawn(require "robots.mover"):damage(30)')
	var bytes := world.serialize()
	world.free()
	folder.rename("mover.lua", "moved.lua")
	expect(add_world().deserialize(bytes), "it loads")
	expect_equal(world.get_agents().map(func(agent: SparAgent) -> float: return agent.health), [70.0])
	folder.remove("broken.lua")
