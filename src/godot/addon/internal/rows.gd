## The items of the arrays that SparCore gives, in the order of src/godot/extension/readings.c.

enum Agent {
	ROBOT,
	TEAM,
	ACTION,
	STATE,
	PHASE,
	TARGET,
	HAS_GOAL,
	X,
	Y,
	FACING,
	HEIGHT,
	RADIUS,
	HEALTH,
	FULL_HEALTH,
	TIME_LEFT,
	PROGRESS,
	WISH_X,
	WISH_Y,
	GOAL_X,
	GOAL_Y,
}
enum Pose { ID, X, Y, FACING, HEIGHT, SIZE }
enum Attack { ACTION, ID, SOURCE, PHASE, IS_SHOT, X, Y, FACING, REACH, ARC, WIDTH, TIME_LEFT }
enum Event { KIND, AGENT, TARGET, SOURCE, ID, X, Y, AMOUNT, ACTION, NAME }
enum Failure { KIND, MESSAGE, FILE, LINE }

# These follow spar.h.
enum Fault { OK, MISUSE, STALE, REFUSED }
enum Phase { IDLE, STARTUP, CLIMAX, RECOVERY, STUNNED }
enum Kind {
	OWN,
	SPAWN,
	ACTION,
	CANCEL,
	DANGER,
	HIT,
	BLOCK,
	PARRY,
	DODGE,
	STAGGER,
	DEATH,
	INFECTION,
	HEAL,
	DAMAGE,
	BECOME,
	REMOVE,
	ACTION_PHASE,
	SHOT_START,
	SHOT_END,
	HAZARD_START,
	HAZARD_END,
	STATE,
	OVERLAY,
	BREAKDOWN,
}

const PHASES: Array[String] = ["idle", "startup", "climax", "recovery", "stunned"]
