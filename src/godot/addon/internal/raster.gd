## Square cells on the ground, and how many polygons cover each.

## The share of a cell by which a polygon may reach into it without making it a wall.
const SLACK := 0.1

var origin: Vector2
var cell: float
var size: Vector2i
var covers := PackedInt32Array()
## The cells whose cover has changed, for whoever then empties this.
var touched: Dictionary[int, bool] = {}
## A polygon has lain beyond the last cell.
var has_overflowed := false


func _init(corner: Vector2, side: float, count: Vector2i) -> void:
	origin = corner
	cell = side
	size = count
	covers.resize(size.x * size.y)


## [param change] is 1 to add the polygon, and -1 to take it away again.
func cover(polygon: PackedVector2Array, offset: Vector2, change: int) -> void:
	var points := Transform2D(0.0, Vector2.ONE / cell, 0.0, (offset - origin) / cell) * polygon
	var box := box_round(points)
	var slack := (box.size / 2.0).minf(SLACK)
	var low := Vector2i((box.position + slack).floor())
	var high := Vector2i((box.end - slack).ceil()).max(low + Vector2i.ONE)
	if not Rect2i(Vector2i.ZERO, size).encloses(Rect2i(low, high - low)):
		has_overflowed = true
		return
	var is_box := _is_upright_box(points)
	for y: int in range(low.y, high.y):
		for x: int in range(low.x, high.x):
			if is_box or _reaches_into(points, Vector2(x, y)):
				covers[y * size.x + x] += change
				touched[y * size.x + x] = true


static func box_round(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


static func _is_upright_box(points: PackedVector2Array) -> bool:
	for index: int in points.size():
		var side := (points[index] - points[index - 1]).abs()
		if points.size() != 4 or minf(side.x, side.y) > 0.001:
			return false
	return true


static func _reaches_into(points: PackedVector2Array, corner: Vector2) -> bool:
	var near := SLACK
	var far := 1.0 - SLACK
	var square := PackedVector2Array([Vector2(near, near), Vector2(far, near), Vector2(far, far), Vector2(near, far)])
	return not Geometry2D.intersect_polygons(points, Transform2D(0.0, corner) * square).is_empty()
