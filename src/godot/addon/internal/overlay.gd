extends CanvasLayer
## Draws danger boxes, shots, bodies and states over the game, through its camera in 2D or 3D.

const Rows := preload("rows.gd")
const Space := preload("space.gd")

const STARTUP := Color("f0e442")
const CLIMAX := Color("e8662c")
const TEAMS: Array[Color] = [Color("56b4e9"), Color("cc79a7"), Color("009e73"), Color("ffffff")]
const ARC_STEP := 12.0 # degrees

var _world: SparWorld
var _space: Space
var _sheet := Node2D.new()
var _colors: Dictionary[String, Color] = {}


func _init(world: SparWorld, space: Space) -> void:
	_world = world
	_space = space
	layer = 100
	add_child(_sheet)
	_sheet.draw.connect(_draw_all)


func _process(_delta: float) -> void:
	_sheet.queue_redraw()


func _draw_all() -> void:
	var core := _world._link.core
	if not core or not _world.debug_draw or _space.is_3d and not get_viewport().get_camera_3d():
		return
	for row: Array in core.get_attacks():
		_draw_attack(row)
	var poses: PackedFloat64Array = core.get_poses(0.0)
	for at: int in range(0, poses.size(), Rows.Pose.SIZE):
		_draw_agent(core.get_agent(poses[at]))


func _draw_attack(row: Array) -> void:
	var reach: float = row[Rows.Attack.REACH]
	var half: float = row[Rows.Attack.WIDTH] / 2.0
	var outline := PackedVector2Array([Vector2(0, -half), Vector2(reach, -half), Vector2(reach, half), Vector2(0, half)])
	if row[Rows.Attack.IS_SHOT]:
		outline = _sector(maxf(half, 0.1), 360.0)
	elif half == 0.0:
		outline = _sector(reach, row[Rows.Attack.ARC])
	var placed := Transform2D(deg_to_rad(row[Rows.Attack.FACING]), Vector2(row[Rows.Attack.X], row[Rows.Attack.Y]))
	_draw_shape(placed * outline, STARTUP if row[Rows.Attack.PHASE] == Rows.Phase.STARTUP else CLIMAX, true)


func _draw_agent(row: Array) -> void:
	var at := Vector2(row[Rows.Agent.X], row[Rows.Agent.Y])
	var color: Color = _colors.get_or_add(row[Rows.Agent.TEAM], TEAMS[_colors.size() % TEAMS.size()])
	var points := _draw_shape(Transform2D(0.0, at) * _sector(row[Rows.Agent.RADIUS], 360.0), color, false)
	if points.is_empty():
		return
	var top := points[0]
	for point in points:
		top = point if point.y < top.y else top
	var words := " · ".join([row[Rows.Agent.STATE], row[Rows.Agent.ACTION]].filter(func(word: String) -> bool: return word != ""))
	var corner := top - Vector2(150, 6)
	_sheet.draw_string_outline(ThemeDB.fallback_font, corner, words, HORIZONTAL_ALIGNMENT_CENTER, 300, 13, 4, Color.BLACK)
	_sheet.draw_string(ThemeDB.fallback_font, corner, words, HORIZONTAL_ALIGNMENT_CENTER, 300, 13)


static func _sector(radius: float, degrees: float) -> PackedVector2Array:
	var points := PackedVector2Array([Vector2.ZERO] if degrees < 360.0 else [])
	var steps := maxi(ceili(degrees / ARC_STEP), 1)
	for step: int in steps + int(degrees < 360.0):
		points.append(Vector2.from_angle(deg_to_rad(degrees * (float(step) / steps - 0.5))) * radius)
	return points


## Returns its points on the screen, or none if a part of it is behind the camera.
func _draw_shape(metres: PackedVector2Array, color: Color, is_filled: bool) -> PackedVector2Array:
	var camera := get_viewport().get_camera_3d()
	var points := PackedVector2Array()
	for point in metres:
		var place: Variant = _space.to_place(point)
		if _space.is_3d and camera.is_position_behind(place):
			return PackedVector2Array()
		points.append(camera.unproject_position(place) if _space.is_3d else get_viewport().canvas_transform * (place as Vector2))
	if is_filled and not Geometry2D.triangulate_polygon(points).is_empty():
		_sheet.draw_colored_polygon(points, Color(color, 0.25))
	_sheet.draw_polyline(points + points.slice(0, 1), color, 1.5)
	return points
