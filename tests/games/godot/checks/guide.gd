extends "case.gd"


func test_a_brute_and_a_trickster_fight_to_the_end() -> void:
	add_world({debug_draw = true})
	add_fighter("brute", Vector2(300, 300), {team = "red"}, Sprite2D.new())
	add_fighter("trickster", Vector2(600, 350), {team = "blue"}, Sprite2D.new())
	await frames(120 * 60)
	expect(world.get_agents().size() < 2, "one has died")


func test_the_player_is_hurt_and_strikes_back() -> void:
	add_world()
	var ogre := add_fighter("ogre", Vector2(300, 300), {team = "red"})
	var body: CharacterBody2D = load("res://guides_player.gd").new()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var hero := add_fighter("hero", Vector2(400, 300), {name = "SparAgent2D", team = "blue", moved_by = SparAgent.Mover.GAME}, body)
	Input.action_press("ui_down")
	await frames(30)
	Input.action_release("ui_down")
	expect(body.position.y > 332.0, "it has walked a metre")
	await hero.hurt
	for _press: int in 10:
		Input.action_press("ui_accept")
		await frames(10)
		Input.action_release("ui_accept")
		await frames(20)
	expect(ogre.health < 60.0, "the ogre is hurt")
