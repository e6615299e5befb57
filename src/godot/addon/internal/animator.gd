@tool
## Keeps an animation in step with an action. It follows the phase and its progress, so it stays right through slow motion,
## a held start-up and a reload.

const Rows := preload("rows.gd")

## Where each phase begins in the animation, and where the last ends, in seconds. Empty while it plays nothing.
var _marks := PackedFloat64Array()
var _animation := &""
var _usual_mode := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE


func begin(agent: SparAgent) -> void:
	end(agent)
	var player := agent.animation_player
	var named: Variant = agent.get_value("action.data.animation")
	var animation := StringName(str(named) if named != null else agent.action)
	if named != null and not player.has_animation(animation):
		agent.world._link.fail_once("%s has no animation '%s', which '%s' names" % [player.get_path(), named, agent.action])
	if not player.has_animation(animation):
		return
	_animation = animation
	_marks = _marks_of(player.get_animation(animation), agent)
	_usual_mode = player.callback_mode_process
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.play(animation)
	player.seek(0.0, true, true)


## False once the action is over, or the game has played something else.
func go_on(agent: SparAgent) -> bool:
	var player := agent.animation_player
	var row: Variant = agent._row()
	if _marks.is_empty() or not is_instance_valid(player):
		return false
	var phase: int = row[Rows.Agent.PHASE] if row else Rows.Phase.IDLE
	if player.assigned_animation != _animation or phase == Rows.Phase.IDLE or phase == Rows.Phase.STUNNED:
		end(agent)
		return false
	var ahead := lerpf(_marks[phase - 1], _marks[phase], row[Rows.Agent.PROGRESS]) - player.current_animation_position
	# Advancing plays the sounds and calls on the way, which seeking would skip.
	if ahead >= 0.0 and player.get_playing_speed() > 0.0:
		player.advance(ahead / player.get_playing_speed())
	else:
		player.seek(player.current_animation_position + ahead, true, true)
	return true


## Goes on to the animation "idle" if there is one.
func end(agent: SparAgent) -> void:
	var player := agent.animation_player
	if _marks.is_empty() or not is_instance_valid(player):
		return
	_marks = PackedFloat64Array()
	player.callback_mode_process = _usual_mode
	if player.assigned_animation == _animation and player.has_animation(&"idle"):
		player.play(&"idle")
	elif player.assigned_animation == _animation:
		player.stop()


## Without its marker, a phase begins at the same share of the animation as of the action.
static func _marks_of(animation: Animation, agent: SparAgent) -> PackedFloat64Array:
	var startup: float = agent.get_value("action.startup")
	var climax: float = agent.get_value("action.climax")
	var recovery: float = agent.get_value("action.recovery")
	var length := animation.length
	var blow := length * startup / maxf(startup + climax + recovery, 0.001)
	if animation.has_marker(&"climax"):
		blow = animation.get_marker_time(&"climax")
	var rest := lerpf(blow, length, climax / maxf(climax + recovery, 0.001))
	if animation.has_marker(&"recovery"):
		rest = animation.get_marker_time(&"recovery")
	return PackedFloat64Array([0.0, minf(blow, rest), rest, length])
