@tool
extends Node
## As an autoload, which runs inside the editor. case.gd would not.

var has_passed := true


func expect_equal(actual: Variant, expected: Variant, what := "") -> void:
	if actual != expected:
		has_passed = false
		print("  not so: %s is %s, and should be %s" % [what, actual, expected])


func _ready() -> void:
	var character := Node2D.new()
	var agent := SparAgent2D.new()
	character.add_child(agent)
	add_child(character)
	var robot: Dictionary = agent.get_property_list().filter(func(each: Dictionary) -> bool: return each.name == "robot")[0]
	var offered: PackedStringArray = robot.hint_string.split(",")
	expect_equal(offered.slice(0, 4), PackedStringArray(["asker", "ogre", "post", "swordsman"]), "the project's robots")
	expect_equal("brute" in offered, true, "whether spar's own are offered")

	agent.robot = "ogre"
	expect_equal(agent.get("personality/aggressiveness"), 0.8, "the robot's own trait")
	agent.set("personality/cunning", 0.7)
	agent.set("personality/aggressiveness", 0.8)
	expect_equal(agent.traits, {"personality.cunning": 0.7}, "what is stored")
	expect_equal(agent._get_configuration_warnings().size(), 0, "the number of warnings")
	agent.robot = "orge"
	expect_equal("ogre" in agent._get_configuration_warnings()[0], true, "whether the warning names the ogre")
	print("passed" if has_passed else "FAILED")
