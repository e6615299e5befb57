// The numbers that the core needs from a script's definitions. Lua checks them and fills in the defaults.
#pragma once

#include "base/list.h"
#include "base/text.h"
#include "base/vec3.h"
#include "sim/world/ticks.h"

enum { ANCHOR_LAYERS = 3, ANCHOR_POINT_LIMIT = 64, AGENT_LIMIT = 500000, ACTION_PHASES = 3 };
enum { TRAIT_LIMIT = 16, METER_LIMIT = 6, METER_NAME_SIZE = 32 };

#define WORLD_EXTENT 1e6
#define RADIUS_LEAST 0.01
#define RADIUS_MOST 100.0
#define SPEED_MOST 1000.0

typedef enum { PHASE_IDLE, PHASE_STARTUP, PHASE_CLIMAX, PHASE_RECOVERY, PHASE_STUNNED } Phase;

// Ends with NULL.
extern const char *const PHASE_NAMES[];

// An angle about a heading.
typedef struct {
    double degrees;
    Vec2 half; // the unit vector at half of it
} Arc;

static inline bool arc_holds(Arc arc, Vec2 heading, Vec2 offset) {
    Vec2 folded = vec(vec_dot(offset, heading), fabs(vec_cross(heading, offset)));
    return arc.degrees >= 360 || (vec_cross(folded, arc.half) >= 0 && (arc.degrees > 0 || folded.x >= 0));
}

typedef struct {
    double speed; // 0 for an attack that fires nothing
    double radius;
    double spread; // degrees
    double lead;   // the share of a moving target's way by which it aims ahead
    int count;
} ShotSpec;

typedef enum { AFFECTS_OTHERS, AFFECTS_ALL, AFFECTS_ALLIES } Affects;

typedef struct {
    double damage, reach, destabilization;
    Arc arc;
    double width;           // above 0: a box this wide, in place of the sector
    double height;          // it passes under anyone this high or higher
    double stun, knockback; // negative: work it out from the excess destabilization
    double extra_stun;      // from overlays
    double force;           // on the head; negative: work it out from the limb
    ShotSpec shot;          // the box or the sector is then where the shots will fly
    Affects affects;
    bool helps; // it is for allies and harms nobody, so nobody minds it, dodges it or blocks it
    bool target_only, unblockable;
    bool at_target; // the hitbox lies where the target stood, as a hazard
    uint32_t every; // above 0: the ticks after which it may strike the same victim again, or fires again
} HitSpec;

static inline bool hit_hurts_allies(const HitSpec *hit) {
    return hit->affects != AFFECTS_OTHERS && !hit->helps;
}

typedef struct {
    Vec2 turn;         // from "toward" to the direction of travel
    double speed;      // negative: the body's
    double stop_short; // the gap that it leaves before its target; negative for none
} MoveSpec;

typedef struct {
    double resilience;
    double turn; // degrees a second at which an attack follows its target
    bool invulnerable, moves;
    MoveSpec move;
} PhaseRules;

// It stands during the climax.
typedef struct {
    Arc arc;
    double strength, leak;
    Tick parry;
    double parry_stun;
} GuardSpec;

// What an agent takes with it when it starts an action, so that a reload leaves a running one alone.
typedef struct {
    Tick startup, climax, recovery, cooldown;
    Tick hold;                   // the most by which the start-up is drawn out
    Tick cancel_from, cancel_to; // ticks from the start, between which another action may cut in
    bool interruptible, hits, guards;
    bool is_checked; // on each tick of its start-up, by a hook
    bool walks;      // the agent's walk goes on, at this share of its speed
    double walk_share;
    PhaseRules phases[ACTION_PHASES];
    HitSpec hit;
    GuardSpec guard;
} ActionRules;

// A key of an animation. Time runs from 0 to 1 through the start-up, to 2 through the climax, and to 3
// through the recovery.
typedef struct {
    double at;
    Vec3 value;
} PoseKey;

// The world holds the keys of all actions in one list, of which each head and limb has a span.
typedef LIST(PoseKey) PoseKeys;

typedef enum { ZONE_HEAD, ZONE_BODY, ZONE_LEGS } Zone;

typedef struct {
    bool foot;
    double side; // 1 for the right, -1 for the left
    Zone zone;
    double area;
    Span keys; // forward, outward and up from the shoulder or hip, in limb lengths; none for no limb
} LimbSpec;

// So much of each of some meters, which go by the hashes of their names.
typedef struct {
    int count;
    uint64_t meters[METER_LIMIT];
    double amounts[METER_LIMIT];
} Amounts;

typedef struct {
    Name name;
    ActionRules rules;
    double range_min, range_max; // from the agent's centre to its target's edge
    unsigned layers;             // a bit for each ring from which a brain may choose it
    double priority;
    bool may_feint;
    bool has_hooks; // for its start, climax or end
    LimbSpec limb;
    Span head; // yaw and pitch
    Amounts cost, drain, block_cost;
    Amounts restores; // as its climax begins
    double heals;
    uintptr_t identity; // by which the scripts' side knows it; no result may depend on it
} ActionSpec;

typedef struct {
    double gap;
    int points;
    Vec2 directions[ANCHOR_POINT_LIMIT]; // the world works these out
} AnchorRing;

// What one tick makes of a spring's offset and rate.
typedef struct {
    double offset_from_offset, offset_from_rate, rate_from_offset, rate_from_rate;
} SpringStep;

typedef struct {
    uint64_t name; // the hash of the pathogen's
    double virulence, susceptibility;
} Traits;

typedef struct {
    char name[METER_NAME_SIZE];
    uint64_t key; // the hash of that
    double most, regen;
    Tick delay;
    int32_t color; // 0xRRGGBB, or -1
} MeterSpec;

typedef struct {
    Name name;
    double radius, mass, speed, health, resilience;
    bool immortal;
    Tick stun_limit;  // negative for none
    double turn_rate; // degrees a second; 0 for at once
    double time_gap;  // seconds; 0 for a body that jostles
    double arm, leg;
    bool has_neck;
    double neck_limit;
    SpringStep neck;
    bool keeps_slots; // those who get a slot in its circle hold it until they die
    bool has_senses, perceives;
    Arc view;
    double sight;
    bool thinks, thinks_while_busy, avoids_hazards;
    bool has_controls; // its brain declares buttons
    int32_t color;     // 0xRRGGBB, or -1
    uint32_t look;     // for the view; 0 until one of these has been in a fight that is watched
    int ring_count, trait_count, meter_count;
    Traits traits[TRAIT_LIMIT];
    AnchorRing rings[ANCHOR_LAYERS];
    MeterSpec meters[METER_LIMIT];
} RobotSpec;

// What an agent's overlays come to.
typedef struct {
    double size, mass, speed, health, damage, reach, duration; // factors
    double resilience, destabilization, stun;                  // added
} Modifiers;

// From lua/spar/rules.lua, which explains each of them.
typedef struct {
    double confined, stalled_share;
    Tick patience, give_way;
} TrafficRules;

// These change no fight: the lab reads them.
typedef struct {
    double stuck_share, stuck_distance;
    Tick stuck, freed, flip, starved, stalemate;
    int flip_returns, starved_attacks;
} BehaviourRules;

typedef struct {
    double stun_per_excess, knockback_per_excess, knockback_mass;
    Tick knockback_ticks;
    double parry_leak, gravity, muffling;
    Tick ring_out, stun_run_gap, stun_respite;
    double force_per_speed, force_per_acceleration, jolt_per_torque;
    TrafficRules traffic;
    BehaviourRules behaviour;
} Rules;
