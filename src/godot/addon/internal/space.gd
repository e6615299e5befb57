## From the game's places to spar's metres, and back. The ground is the screen's plane in 2D, and X and Z in 3D.

var is_3d := false
## Units to a metre.
var scale := 1.0
## Where spar's 0, 0 lies on the ground.
var origin := Vector2.ZERO
var floor_height := 0.0
var pixels_per_metre := 1.0


func set_up(world: SparWorld) -> void:
	var waiting := world._cast.waiting()
	is_3d = waiting[0] is SparAgent3D if waiting else world.walls is Node3D or world.get_parent() is Node3D
	pixels_per_metre = world.pixels_per_metre
	scale = 1.0 if is_3d else pixels_per_metre
	origin = Vector2.ZERO
	floor_height = world.floor_height


static func ground_of(place: Variant) -> Vector2:
	return Vector2(place.x, place.z) if place is Vector3 else place


func to_metres(place: Variant) -> Vector2:
	return (ground_of(place) - origin) / scale


func to_ground(metres: Vector2) -> Vector2:
	return metres * scale + origin


func to_place(metres: Vector2) -> Variant:
	var ground := to_ground(metres)
	if is_3d:
		return Vector3(ground.x, floor_height, ground.y)
	return ground
