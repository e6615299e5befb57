## The bytes of a saved SparWorld, which docs/reference/formats/saves.md describes.

const Link := preload("link.gd")

const START := "spar-godot "
const VERSION := 1
const DIGEST_SIZE := 32


static func pack(fight: PackedByteArray, walls: Dictionary, agents: Array[Dictionary]) -> PackedByteArray:
	var body := var_to_bytes({fight = fight, walls = walls, agents = [] + agents})
	return ("%s%d\n" % [START, VERSION]).to_ascii_buffer() + _digest_of(body) + body


## Empty if the bytes are no save, which it has then told of.
static func unpack(bytes: PackedByteArray, link: Link) -> Dictionary:
	var start := bytes.find("\n".unicode_at(0)) + 1
	var version := bytes.slice(START.length(), start - 1).get_string_from_ascii()
	var body := bytes.slice(start + DIGEST_SIZE)
	if start == 0 or bytes.slice(0, START.length()) != START.to_ascii_buffer():
		link.fail("these bytes are not a saved SparWorld")
	elif version.to_int() > VERSION:
		link.fail("this save is of version %s, from a later release of the add-on" % version)
	elif version != str(VERSION) or body.is_empty() or bytes.slice(start, start + DIGEST_SIZE) != _digest_of(body):
		link.fail("this save is damaged")
	else:
		return bytes_to_var(body)
	return {}


static func _digest_of(body: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	context.update(body)
	return context.finish()
