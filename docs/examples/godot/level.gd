extends Node2D
## The game's own rules: mud, walls that break, arrows to draw, and a save.

const SAVE := "user://yard.save"
const FLOOR := Vector2i(0, 0)
const CRACKED := Vector2i(2, 0)
const MUD := Vector2i(3, 0)

@onready var world: SparWorld = $SparWorld
@onready var tiles: TileMapLayer = $Tiles


func _ready() -> void:
	world.define("is_in_mud", is_in_mud)
	world.stepped.connect(_break_walls)
	world.stepped.connect(queue_redraw)


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).physical_keycode if event.is_pressed() and not event.is_echo() else KEY_NONE:
		KEY_F5:
			save_game()
		KEY_F9:
			load_game()
		KEY_TAB:
			world.debug_draw = not world.debug_draw
		KEY_R:
			get_tree().reload_current_scene()


func _draw() -> void:
	for attack in world.get_attacks():
		if attack.is_shot:
			draw_line(attack.position, attack.position - Vector2.from_angle(attack.facing) * 14.0, Color.WHEAT, 2.0)


func is_in_mud(agent: SparAgent2D) -> bool:
	return tiles.get_cell_atlas_coords(tiles.local_to_map(agent.position)) == MUD


## spar saves the fight. The tiles are the game's.
func save_game() -> void:
	var fight := world.serialize()
	if not fight.is_empty():
		FileAccess.open(SAVE, FileAccess.WRITE).store_var({tiles = tiles.tile_map_data, fight = fight})
		print("saved")


func load_game() -> void:
	if FileAccess.file_exists(SAVE):
		var save: Dictionary = FileAccess.open(SAVE, FileAccess.READ).get_var()
		if world.deserialize(save.fight):
			tiles.tile_map_data = save.tiles
			print("loaded")


## Anyone's blow breaks a cracked wall. spar sees that the tile has changed, and the robots find the new way.
func _break_walls() -> void:
	for attack in world.get_attacks():
		var cell := tiles.local_to_map(attack.position + Vector2.from_angle(attack.facing) * attack.reach * 0.6)
		if attack.phase == "climax" and not attack.is_shot and tiles.get_cell_atlas_coords(cell) == CRACKED:
			tiles.set_cell(cell, 0, FLOOR)
