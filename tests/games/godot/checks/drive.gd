extends Node
## As an autoload, since an exported game takes no script. It does what the words after `--` say, and quits.


func _ready() -> void:
	var words := OS.get_cmdline_user_args()
	if words:
		await get_tree().process_frame
		await call(words[0], words.slice(1))
		get_tree().quit()


## The scenario, the seed, the ticks, and any settings.
func fight(words: PackedStringArray) -> void:
	var world := SparWorld.new()
	world.scenario = words[0]
	world.seed = int(words[1])
	world.settings = words.slice(3)
	world.wall_mask = 0
	add_child(world)
	while world.get_tick() < int(words[2]):
		await get_tree().physics_frame
	print("hash ", world.get_hash())


## The player walks to the cracked wall and breaks it. Then the game is saved, and goes on.
func save(_words: PackedStringArray) -> void:
	var level := get_tree().current_scene
	level.get_node("Player").position = level.tiles.map_to_local(Vector2i(14, 4))
	level.get_node("Player/SparAgent2D").facing = Vector2.RIGHT
	level.get_node("Player/SparAgent2D").act("cut")
	await _ticks(200)
	level.save_game()
	await _report()


func resume(_words: PackedStringArray) -> void:
	await _ticks(20)
	get_tree().current_scene.load_game()
	await _report()


## Tells what happens to a player who cannot die, and never quits. F1 does what the editor's button does.
func watch(_words: PackedStringArray) -> void:
	var level := get_tree().current_scene
	level.world.record = "res://fight.spar"
	level.world.settings = ["swordsman.body.health=100000"]
	level.world.restart()
	var player: SparAgent = level.get_node("Player/SparAgent2D")
	player.hurt.connect(func(_amount: float, _attacker: SparAgent) -> void: print("hurt"))
	player.action_started.connect(func(action: String) -> void: print("action ", action))
	await get_tree().root.close_requested


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and event.keycode == KEY_F1:
		get_tree().current_scene.world.open_window()


func _ticks(count: int) -> void:
	for _tick: int in count:
		await get_tree().current_scene.world.stepped
	await get_tree().process_frame


func _report() -> void:
	await _ticks(400)
	var level := get_tree().current_scene
	var cracked: int = level.tiles.get_used_cells_by_id(0, level.CRACKED).size()
	var health: float = level.get_node("Player/SparAgent2D").health if level.has_node("Player") else 0.0
	print("report ", JSON.stringify({tick = level.world.get_tick(), hash = level.world.get_hash(), cracked = cracked, health = health}))
