extends "case.gd"

const ROBOT := """local spar = require "spar"
return spar.robot { name = "%s", brain = spar.brain { name = "counting", think = function(agent)
  agent.memory.value = %s
end } }
"""


func write_robot(robot: String, value: String) -> void:
	FileAccess.open("res://lua/robots/%s.lua" % robot, FileAccess.WRITE).store_string(ROBOT % [robot, value])


func until(is_so: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 20000
	while not is_so.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	expect(is_so.call(), "it comes true in time")


func test_a_saved_file_reaches_the_running_game_and_a_mistake_is_told_once() -> void:
	write_robot("edited", "1")
	add_world()
	var agent := add_fighter("edited", Vector2.ZERO)
	await until(func() -> bool: return agent.get_value("memory.value") == 1.0)
	write_robot("edited", "2 +")
	await until(func() -> bool: return not failures.is_empty())
	var told_at := Time.get_ticks_msec()
	await until(func() -> bool: return Time.get_ticks_msec() > told_at + 3 * SparWorld.RELOAD_MILLISECONDS)
	expect_failure("res://lua/robots/edited.lua:4:")
	write_robot("edited", "33")
	await until(func() -> bool: return agent.get_value("memory.value") == 33.0)


func test_a_brain_that_fails_stops_alone() -> void:
	write_robot("faulty", "agent.helth")
	add_world()
	add_fighter("faulty", Vector2(0, 100))
	var post := add_fighter("post", Vector2.ZERO)
	send(post, Vector2(64, 0))
	steps(120)
	expect_failure("res://lua/robots/faulty.lua:3:")
	expect_near(place_of(post), Vector2(64, 0), 3.0)


func test_a_robot_that_is_missing_joins_once_it_is_written() -> void:
	add_world()
	var agent := add_fighter("latecomer", Vector2.ZERO)
	steps(5)
	expect_failure("latecomer")
	write_robot("latecomer", "1")
	await until(func() -> bool: return agent.id != 0)


func test_a_world_that_cannot_open_says_why() -> void:
	add_world({scenario = "dmeo"})
	expect(not world.step() and world.get_hash() == "", "it does not run")
	await frames(5)
	expect_failure("dmeo")


func test_a_function_cannot_give_orders() -> void:
	add_world()
	world.define("ask", func(agent: SparAgent, _list: Array, _place: Vector2) -> bool: return agent.damage(5))
	var asker := add_fighter("asker", Vector2.ZERO)
	steps(1)
	expect_failure("may not call its own world")
	expect_equal(asker.health, 100.0)


func test_wrong_names_and_writes_are_told_of() -> void:
	var scenes: Dictionary[String, PackedScene] = {ogree = load("res://enemy.tscn")}
	add_world({scenario = "demo", scenes = scenes})
	steps(2)
	expect_failure("ogree")
	world.free()

	add_world()
	var hero := add_fighter("swordsman", Vector2.ZERO)
	world.set_input(Vector2.ZERO, ["cut"])
	world.set_input(Vector2.ZERO, ["light"])
	expect_failure("no hero has a button 'light'; use one of: cut, dash")
	hero.health = 5
	expect_failure("health is read-only")


func test_one_who_stands_deep_in_a_wall_is_told_of() -> void:
	add_world()
	add_tiles(["#####", "#####", "#####", "#####", "#####"])
	add_fighter("post", Vector2(80, 80))
	add_fighter("post", Vector2(2, 80))
	steps(1)
	expect_failure("stood inside a wall")
