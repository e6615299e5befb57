// The parts of an agent. The world keeps a flat array of each, indexed by the agent's slot.
#pragma once

#include "base/list.h"
#include "base/random.h"
#include "map/paths/path.h"
#include "sim/world/specs.h"

enum { NO_TEAM = -1, NO_ACTION = -1, LABEL_SIZE = 32 };

// Slots are reused and ids are not, so a stale reference never finds another agent. All zeros is nobody.
typedef struct {
    int slot;
    uint32_t id;
} AgentRef;

// Motion reads and writes only the first cache line.
typedef struct {
    _Alignas(CACHE_LINE) uint32_t id; // 0 while the slot is free
    bool alive;
    bool head_moves;  // it is among the world's `moving_heads`
    bool host_judged; // the game says whom its attacks hit
    int robot, team;
    int overlays; // in the world's `overlay_totals`; 0, for none, until the slot has needed its own
    uint32_t times_hurt;
    Vec2 heading, aim;   // a body with a turn rate is still coming round to its aim
    double given_facing; // the angle that a script set, so that it reads back equal; NAN once it has turned
    double health;
    Random random; // lent to math.random in its brain and hooks, so orders draw from agent_chance
    AgentRef target, attacker;
    char state[LABEL_SIZE];
} Agent;

// What an agent's overlays come to, and their names.
typedef struct {
    Modifiers modifiers;
    char names[LABEL_SIZE];
    double own_speed; // the overlays' factor alone: that in `modifiers` has the agent's time scale in it too
} OverlayTotal;

// Every tick goes through all of these, so they are kept to two cache lines.
typedef struct {
    Vec2 position, velocity;
    double radius, inverse_mass;
    double height, climb; // above the ground, and its rate
    Vec2 wish;            // the step that it would take this tick with nothing in the way
    Vec2 course;          // where its way leads over the next few metres; zero unless it is walking
    Vec2 obstacle;        // towards the disc that it pressed on most squarely, or zero
    float squeeze;        // its deepest overlap with a disc ahead, after the last tick
    float held_up;        // for about how many ticks others have kept it from getting on
    float room;           // no wall is nearer than this
    bool pressed;         // on a disc ahead
    int8_t side;          // on which it last went round a body: 1 for the right, -1 for the left
    bool insists;         // those that it presses on must give way, unless they have precedence
    bool host_moved;      // it has a HostBody
} Disc;

// How a walker is getting past others.
typedef struct {
    double way_left; // that of whoever it gives way to
    Vec2 away;       // where it goes to do so
    uint32_t gives_way_until;
    // Of one that keeps a time gap: the turn from its route and the most speed that it last chose.
    uint32_t looks_again_at;
    Vec2 bend;
    double pace;
    uint32_t crushed_for;   // see sim/motion/crush.h
    uint32_t squeezes_past; // the id of the one that it may overlap while it gives way, or 0
} Traffic;

// What hazards have to do with a walker's route.
typedef struct {
    uint32_t lapses_at;    // when it is planned again, in case they have gone; 0 if none lay in its way
    uint32_t waited;       // ticks, since its way was last free of them
    uint32_t waits_until;  // it stands at the edge of one
    uint32_t queues_until; // it stands behind others who do
    bool will_wait;        // the route leads through one
} Detour;

// See cruise.h. With `care_within` 0, `aim` is the very step that it wishes for, tick after tick.
typedef struct {
    Vec2 aim;
    double stride;
    double care_within; // this near its aim, it has to be attended to
    Tick until;
} Cruise;

// The soonest attack that an agent has noticed coming.
typedef struct {
    AgentRef source;
    uint32_t hazard; // its id; 0 for the source's own action
    uint32_t clock;  // it holds only while this is the world's
    Tick lands_at;   // at the earliest
} Danger;

// Stuns that follow each other closely, of a body with a stun limit.
typedef struct {
    uint32_t began_at;
    uint32_t over_at; // from then on, a stun begins another run
} StunRun;

typedef struct {
    int action;
    int rules; // in the world's `rule_sets`
    AgentRef target;
    Vec2 spot; // where it is aimed, or was; NAN if only in a direction
    Tick climax_at, recovery_at, free_at;
    Tick stunned_until;
    StunRun stun_run;
    int32_t knockback_ticks, started_at;
    uint32_t held;            // the ticks by which its start-up was drawn out
    uint32_t feints_at;       // when it breaks off; 0 for never
    uint32_t near_hazard_for; // the tick on which it has to mind its step,
    bool escaping;            // and whether it is then on its way out of one
    Danger danger;
    Vec2 knockback; // what is left of it
    int own_rules;  // the slot's place for rules that differ from the action's, or 0 before it needs one
    bool limb_aimed;
    double limb_draw; // where on its zone this blow will land, from 0 to 1
    Vec3 limb_aim;    // from the attacker's feet
} Acting;

typedef struct {
    double angle, rate;
} Spring;

typedef struct {
    Spring yaw, pitch;
} Head;

typedef enum { STEER_NONE, STEER_ALONG, STEER_TO_POINT, STEER_TO_AGENT, STEER_TO_ANCHOR } SteerMode;
typedef enum { FACE_TRAVEL, FACE_AGENT, FACE_FIXED } FaceMode;

typedef struct {
    SteerMode mode;
    FaceMode face;
    Vec2 goal;        // the direction, the point, or where a moving goal was when the route was planned
    double speed;     // negative: the body's
    double facing;    // an angle to hold, or NAN
    AgentRef subject; // who is faced, and approached
    double within;    // an approach ends this near the anchor,
    double distance;  // or this near the subject
    int waypoint;     // the next one on the route
    bool landing;     // this tick's step reaches the point
    bool arrived;     // at the point, or at the edge of the crowd on it
    bool closed_in;   // an approach has arrived
    bool blocked;     // it has found no way. A walk then stops, and an approach heads straight
} Steering;

typedef struct {
    AgentRef target; // nobody while it holds no point
    int layer, index;
    uint64_t taken[ANCHOR_LAYERS]; // which of the agent's own points others hold
} Anchoring;

typedef struct {
    uint16_t wakes;        // a bit per Wake
    uint16_t notice_delay; // ticks
    uint32_t alarm;        // a tick on which it thinks whatever it is doing
    Tick next_think;
    Tick busy_until;   // there is no need to ask again whether it is free before this, or its action's end
    Tick overlay_ends; // the soonest; 0 for none
} Mind;

// How fast an agent's time runs: see sim/tempo.h.
typedef struct {
    double scale;
    double owed;           // the share of a tick of its own that is due
    Tick lag;              // of its own clock behind the world's, leaving out the present freeze
    Tick frozen_at;        // the world's clock, when its scale became 0
    uint16_t notice_delay; // in its own ticks
    bool is_stalled;       // the tick under way is not one of its own
    bool is_played;        // its brain reads the player's input, so it thinks on those ticks too
} Tempo;

// What only matters in a game.
typedef struct {
    uint64_t birthmark;   // by which the save of another agent knows it, whatever its id; 48 bits
    Tick kept_until;      // once it is dead, the game may report its hits until then
    bool has_broken_down; // its brain has failed, and rests until a reload
} Hosting;

// The last blow that a robot with perception has felt, or seen fall on an ally.
typedef struct {
    Vec2 at;
    Vec2 from; // a unit vector, or zero if nothing showed where it came from
    uint32_t clock;
    bool is_own;
    bool has_fallen; // false until there has been one
} Witnessed;

// An agent that the running attack has threatened or struck.
typedef struct {
    AgentRef victim;
    Tick first_covered, last_covered; // by the danger box; -1 if never
    bool noticed, struck;
    bool seen; // a hazard, by a robot with senses
    uint32_t struck_at;
} Contact;

typedef LIST(Contact) Contacts;

// One that an agent has never used is full, and has none of these.
typedef struct {
    uint64_t key;
    double value;
    Tick regains_from;
} Meter;

typedef struct {
    int action;
    Tick ready_at;
} Cooldown;

// Everything of an agent's that has no fixed size.
typedef struct {
    Path route;
    Contacts contacts;
    LIST(Cooldown) cooldowns;
    LIST(Meter) meters;
} AgentLists;

// Each part: its type, the world's array of them, and the function that gives a slot's. A part that is added
// here is stored, copied, measured, cleared for a new agent and freed. It may hold no pointers, which is why
// AgentLists is not among them. To count in a fight's hash, it needs a line in hash.c too.
#define EACH_AGENT_PART(DO)                                                                                  \
    DO(Agent, agents, agent_at)                                                                              \
    DO(Disc, discs, disc_at)                                                                                 \
    DO(Cruise, cruises, cruise_at)                                                                           \
    DO(Traffic, traffic, traffic_at)                                                                         \
    DO(Detour, detours, detour_at)                                                                           \
    DO(Acting, acting, acting_at)                                                                            \
    DO(Steering, steering, steering_at)                                                                      \
    DO(Anchoring, anchoring, anchoring_at)                                                                   \
    DO(Mind, minds, mind_at)                                                                                 \
    DO(Witnessed, witnessed, witnessed_at)                                                                   \
    DO(Head, heads, head_at)                                                                                 \
    DO(Tempo, tempos, tempo_at)                                                                              \
    DO(Hosting, hosting, hosting_at)
