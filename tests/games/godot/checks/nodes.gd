extends "case.gd"
## A post walks at 2 metres a second, and does only what it is told.


func test_a_walk_takes_its_time_at_any_tick_rate_and_scale() -> void:
	for rate: int in [30, 50, 60, 144]:
		for pixels: float in [1.0, 16.0, 100.0]:
			Engine.physics_ticks_per_second = rate
			await frames(2)
			add_world({pixels_per_metre = pixels})
			var post := add_fighter("post", Vector2(-3, 5) * pixels)
			send(post, Vector2(40, 5) * pixels)
			await frames(rate)
			var places := []
			world.get_tree().physics_frame.connect(func() -> void: places.append(place_of(post).x), CONNECT_REFERENCE_COUNTED)
			await frames(2 * rate)
			for link: Dictionary in get_tree().physics_frame.get_connections():
				get_tree().physics_frame.disconnect(link.callable)
			expect_near(float(world.get_tick()), 180.0, 6.0, "the ticks of 3 s at %d" % rate)
			for index: int in range(1, places.size()):
				expect_near((places[index] - places[index - 1]) / pixels * rate, 2.0, 0.01, "a frame's speed at %d" % rate)
			post.get_parent().free()
			world.free()
	Engine.physics_ticks_per_second = 60


func test_the_game_moves_a_body_and_its_own_obstacle_stops_it() -> void:
	add_world()
	var body := CharacterBody2D.new()
	var crate := StaticBody2D.new()
	for solid: Node2D in [body, crate]:
		var shape := CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		solid.add_child(shape)
	crate.position = Vector2(100, 0)
	add_child(crate)
	var post := add_fighter("post", Vector2.ZERO, {moved_by = SparAgent.Mover.GAME}, body) as SparAgent2D
	send(post, Vector2(300, 0))
	expect_near(post.goal, Vector2(300, 0), 0.01, "its goal")
	for _frame: int in 180:
		await get_tree().physics_frame
		body.velocity = post.velocity
		body.move_and_slide()
	expect_near(post.velocity, Vector2(64, 0), 0.01, "the velocity that it wants")
	expect_near(body.position, Vector2(80, 0), 0.5, "the body, against the crate")
	expect_near(post.position, body.position, 0.01, "the agent")


func test_a_character_that_the_game_puts_elsewhere_takes_its_agent_along() -> void:
	add_world()
	var post := add_fighter("post", Vector2.ZERO) as SparAgent2D
	steps(2)
	(post.get_parent() as Node2D).position = Vector2(640, 64)
	steps(2)
	expect_near(post.position, Vector2(640, 64), 0.01)
	expect_near(place_of(post), Vector2(640, 64), 0.01)


func test_freeing_a_node_removes_its_agent_and_moving_it_in_the_tree_does_not() -> void:
	add_world()
	var posts := [0, 1, 2, 3].map(func(index: int) -> SparAgent: return add_fighter("post", Vector2(index * 64, 0)))
	steps(1)
	var id: int = posts[2].id
	posts[0].get_parent().free()
	posts[1].queue_free()
	posts[2].get_parent().reparent(posts[3].get_parent())
	await frames(2)
	expect_equal(world.get_agents(), [posts[2], posts[3]] as Array[SparAgent])
	expect_equal(world.run_lua("#world:agents()"), 2.0)
	expect_equal(posts[2].id, id)


func test_events_are_signals_even_if_a_handler_frees_the_victim() -> void:
	add_world()
	var attacker := add_fighter("post", Vector2.ZERO, {team = "red"})
	var victim := add_fighter("post", Vector2(40, 0), {team = "blue"})
	var heard := []
	attacker.action_started.connect(func(action: String) -> void: heard.append(action))
	attacker.phase_changed.connect(func(phase: String) -> void: heard.append(phase))
	attacker.hit.connect(func(whom: SparAgent, amount: float, _action: String) -> void: heard.append([whom, amount]))
	victim.hurt.connect(func(amount: float, by: SparAgent) -> void: heard.append([amount, by]))
	expect(attacker.act("blows.chop", victim), "it acts")
	steps(100)
	expect_equal(heard, ["chop", "startup", "climax", [victim, 60.0], [60.0, attacker], "recovery", "idle"])
	expect_equal(victim.health, 40.0)

	var killers := []
	victim.died.connect(func(killer: SparAgent) -> void: killers.append(killer))
	victim.died.connect(victim.get_parent().queue_free.unbind(1))
	attacker.act("chop", victim)
	await frames(100)
	expect_equal(killers, [attacker])
	expect_equal(world.get_agents(), [attacker] as Array[SparAgent])


func test_own_events_go_both_ways() -> void:
	add_world()
	var post := add_fighter("post", Vector2(64, 32))
	var heard := []
	post.emitted.connect(func(kind: String, fields: Dictionary) -> void: heard.append([kind, fields.loot, fields.at]))
	post.run_lua("world:on('lever', function(e) world:emit('drop', { agent = it, loot = e.value, at = { x = it.x, y = it.y } }) end)")
	world.emit("lever", ["gold", "key"])
	steps(3)
	expect_equal(heard, [["drop", ["gold", "key"], Vector2(64, 32)]])


func test_the_game_judges_a_hit() -> void:
	add_world()
	var attacker := add_fighter("post", Vector2.ZERO, {team = "red", game_judges_hits = true})
	var victim := add_fighter("post", Vector2(40, 0), {team = "blue"})
	attacker.act("blows.chop", victim)
	steps(65)
	expect_equal(victim.health, 100.0)
	expect(attacker.report_hit(victim), "the hit counts")
	expect(not attacker.report_hit(victim), "it counts once")
	expect_equal(victim.health, 40.0)


func test_an_animation_is_stretched_to_each_phase() -> void:
	add_world()
	var figure: Node = load("res://figure.tscn").instantiate()
	figure.set_script(null)
	var player: AnimationPlayer = figure.get_node("AnimationPlayer")
	var post := add_fighter("post", Vector2.ZERO, {animation_player = player}, figure)
	post.act("blows.chop")
	for expected: Array in [[30, 0.25], [30, 0.5], [6, 0.55], [6, 0.6], [6, 0.8]]:
		steps(expected[0])
		expect_near(player.current_animation_position, expected[1], 0.001, "the animation's time")
	expect_near(figure.get_node("Body/Weapon").rotation, -0.25, 0.001, "the weapon, halfway back")
	steps(7)
	expect_equal(player.assigned_animation, &"idle")

	post.time_scale = 0.5
	post.act("chop")
	await frames(60)
	expect_near(player.current_animation_position, 0.25, 0.02, "in slow motion")


func test_a_brain_calls_a_function_with_nodes_lists_and_places() -> void:
	add_world()
	var given := []
	var ask := func(agent: SparAgent, list: Array, place: Vector2) -> Dictionary:
		given.assign([agent, list, place, agent.health])
		return {who = agent.get_parent(), count = 3}
	world.define("ask", ask)
	var asker := add_fighter("asker", Vector2(64, 32))
	steps(2)
	expect_equal(given, [asker, ["sword", 2.0], Vector2(96, 32), 100.0])
	expect_equal(asker.get_value("memory.answer"), {who = asker, count = 3.0})


func test_pausing_the_tree_or_one_character() -> void:
	add_world()
	var posts := [add_fighter("post", Vector2.ZERO), add_fighter("post", Vector2(0, 200))]
	for post: SparAgent in posts:
		send(post, place_of(post) + Vector2(2000, 0))
	await frames(60)
	get_tree().paused = true
	var before := [world.get_hash(), place_of(posts[0])]
	await frames(30)
	expect_equal([world.get_hash(), place_of(posts[0])], before, "the paused game")
	get_tree().paused = false
	posts[0].get_parent().process_mode = PROCESS_MODE_DISABLED
	await frames(60)
	expect_near(place_of(posts[0]), before[1], 1.1, "the paused character")
	expect_near(place_of(posts[1]).x, before[1].x + 64.0, 2.2, "the other")
	posts[0].get_parent().process_mode = PROCESS_MODE_INHERIT
	await frames(60)
	expect_near(place_of(posts[0]).x, before[1].x + 64.0, 12.0, "the woken character")


func test_a_trait_is_overridden_for_one_agent() -> void:
	add_world()
	var sly := add_fighter("ogre", Vector2.ZERO, {"personality/cunning": 0.9})
	var plain := add_fighter("ogre", Vector2(100, 0))
	expect_near(sly.get_value("personality.cunning"), 0.9, 1e-6)
	expect_near(plain.get_value("personality.cunning"), 0.1, 1e-6)


func test_those_that_lua_spawns_get_characters() -> void:
	var scenes: Dictionary[String, PackedScene] = {ogre = load("res://enemy.tscn")}
	add_world({scenario = "demo", scenes = scenes})
	steps(30)
	var ogres := world.get_agents().filter(func(agent: SparAgent) -> bool: return agent.robot == "ogre")
	expect_equal([ogres.size(), world.get_agents().size()], [2, 4])
	for ogre: SparAgent in ogres:
		expect_equal(ogre.get_parent().scene_file_path, "res://enemy.tscn")
		expect_near(place_of(ogre), Vector2(ogre.get_value("x"), ogre.get_value("y")) * 32.0, 0.01)


func test_a_shot_is_listed_and_can_be_ended() -> void:
	add_world()
	var thrower := add_fighter("post", Vector2.ZERO, {team = "red"})
	var victim := add_fighter("post", Vector2(0, 320), {team = "blue"})
	thrower.act("blows.throw", victim)
	steps(30)
	var before: Dictionary = world.get_attacks()[0]
	steps(30)
	expect_near(world.get_attacks()[0].position - before.position, Vector2(0, 96), 0.01, "half a second's flight")
	expect(before.source == thrower and world.end_shot(before.id), "it is the thrower's, and ends")
	steps(120)
	expect_equal(victim.health, 100.0)


func test_in_3d_a_unit_is_a_metre_and_the_character_turns() -> void:
	add_world()
	var post := add_fighter("post", Vector3(1, 0.9, 2), {turns_character = true})
	send(post, Vector3(4, 0, 6))
	steps(240)
	expect_near(place_of(post), Vector3(4, 0.9, 6), 0.1)
	expect_near(-(post.get_parent() as Node3D).global_basis.z, Vector3(0.6, 0, 0.8), 0.01, "its forward")


func test_a_restart_spawns_luas_characters_anew_and_leaves_the_dead_dead() -> void:
	var scenes: Dictionary[String, PackedScene] = {ogre = load("res://enemy.tscn")}
	add_world({scenario = "demo", scenes = scenes})
	var post := add_fighter("post", Vector2(64, 64))
	post.died.connect(world.restart.unbind(1))
	steps(5)
	post.damage(1000)
	await frames(3)
	expect_equal([world.get_agents().size(), post.health], [4, 0.0])
	post.respawn()
	expect_equal(post.health, 100.0)


func test_a_character_that_is_hidden_and_disabled_is_out_of_the_fight() -> void:
	add_world()
	var post := add_fighter("post", Vector2.ZERO)
	for is_pooled: bool in [true, false, true, false]:
		post.get_parent().set("visible", not is_pooled)
		post.get_parent().process_mode = PROCESS_MODE_DISABLED if is_pooled else PROCESS_MODE_INHERIT
		steps(1)
		expect_equal([world.get_agents().size(), post.health], [0, 0.0] if is_pooled else [1, 100.0])
		post.damage(10)


func test_a_handler_may_take_the_level_out_of_the_tree() -> void:
	add_world()
	var posts := [add_fighter("post", Vector3.ZERO), add_fighter("post", Vector3(5, 0, 0))]
	var above := get_parent()
	posts[0].died.connect(above.remove_child.bind(self).unbind(1))
	posts[0].damage(1000)
	posts[1].damage(50)
	posts[1].heal(20)
	steps(2)
	above.add_child(self)
	expect_equal(posts[1].health, 70.0)


func test_scripts_see_both_sticks_and_the_pointer() -> void:
	add_world()
	world.set_input(Vector2(1, 0))
	world.set_right_stick(Vector2(0, -1))
	world.set_pointer(Vector2(64, 96))
	steps(1)
	var seen := ["input.x", "input.right_stick.y", "input.pointer.y"].map(world.get_value)
	expect_equal(seen, [1.0, -1.0, 3.0])
