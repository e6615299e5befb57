// Everything that a fight is, apart from its scripts: ordinary memory that can be copied and hashed.
#pragma once

#include "map/paths/path.h"
#include "sim/space/box_tree.h"
#include "sim/space/pairs.h"
#include "sim/world/drawing.h"
#include "sim/world/event.h"
#include "sim/world/hazard.h"
#include "sim/world/input.h"
#include "sim/world/outbreak.h"
#include "sim/world/phase_timer.h"

typedef struct {
    Name name;
    int rank;           // from 1, in the order in which teams got their first member; 0 before that
    bool had_enemy;     // before the last change of sides
    int spawned, alive; // of those who are its members now, or were when they died
    double damage, friendly_damage; // dealt to others, and to its own side
    int64_t hits, dodges, feints;
    Tick stunned;
} Team;

typedef enum { RELATION_ENEMY, RELATION_NEUTRAL, RELATION_ALLY } Relation;

// Two teams that have no treaty are enemies.
typedef struct {
    int low, high;
    Relation relation;
} Treaty;

// What one team has done with the meters of one name.
typedef struct {
    int team;
    MeterSpec meter;
    double spent;
    int64_t emptied;
} MeterUse;

// A zone, or one cell of a game's grid, that has been made wall or floor.
typedef struct {
    Name zone; // empty for a cell
    int column, row;
    bool solid;
} Door;

typedef struct {
    AgentRef attacker, victim; // a hazard may have no attacker
    int team, action;
    bool is_in_person; // and not by a shot or a hazard
    HitSpec hit;
    double excess;     // destabilization beyond the victim's resilience when the blow fell
    EventKind outcome; // hit, block or parry
    Vec2 from, heading;
    double force, parry_stun;
    int guard;   // the action that met it
    int warning; // ticks since the attack began
} Blow;

typedef struct {
    AgentRef shooter, target, threatened;
    int team, action;
    uint32_t id;
    uint32_t volley; // shared by those that were fired together
    uint32_t hazard; // that fired it, or 0
    HitSpec hit;
    Vec2 at, heading;
    double range;    // what is left of it
    Tick started_at; // of the attack that fired it
} Projectile;

// See sim/combat/exposures.h.
typedef struct {
    uint32_t volley;
    AgentRef victim;
    bool is_struck;
} Exposure;

// What is known of a body that the game moves.
typedef struct {
    AgentRef agent;
    Vec2 given, fitted; // where the game has put it, and the nearest floor to that
    Vec2 before;        // where it had put it on an earlier tick
    Tick given_at, before_at;
    Vec2 wish;          // the step that it would have taken on the last tick
    bool is_held_aloft; // the game has given it a height, from which it does not fall
} HostBody;

// A step long enough to jump over another disc.
typedef struct {
    int mover;
    Vec2 step;
} Dash;

typedef struct {
    int entry;
    Vec2 safe; // its last place that was clear of the walls
} NearWall;

typedef struct {
    int a, b; // entries
    double overlap;
    Vec2 towards; // from `a` to `b`
} Touch;

// What bears on a crushed body.
typedef struct {
    Vec2 push;
    double pressure; // the pushes' sizes, added up
    double shares;   // of those pushes that move it, added up
    double depth;    // of its deepest overlap
} Load;

// See sleepers.h.
typedef struct {
    bool are_listed, are_filed;
    IntList awake;   // the roster without the frozen
    IntList retimed; // those whose timers have to be kept in step on every tick
    IntList may_think;
    GridEntries frozen;
    Grid grid;    // of those
    BoxTree tree; // likewise; empty until it is wanted
    IntList found;
} Sleepers;

// Working memory. None of it is copied or hashed, and none of it may change a result.
typedef struct {
    Grid grid;
    bool grid_valid;
    bool is_at_rest;            // the last tick moved nobody, and no body or wall has changed since
    BoxTree tree;               // of the grid's entries; empty until it is wanted
    int near_finds, wide_looks; // how searches for the nearest have ended, since the grid was built
    IntList attended;           // during a tick, the living who are not cruising
    IntList found, marks;
    IntList attackers; // in their start-up or climax, when this tick's hits were gathered
    LIST(uint64_t) sort_keys;
    GridEntries movers, standing;
    LIST(Dash) dashes;
    Pairs pairs;
    LIST(Pair) crushed_pairs;
    LIST(Load) loads; // by entry
    LIST(Touch) touches;
    LIST(NearWall) near_walls;
    LIST(Blow) blows;
    LIST(Dose) doses, crossings;
    LIST(uint64_t) scanning; // a bit for each of the grid's entries
    PhaseTimer *timer;       // not owned; NULL unless ticks are timed
    PathFinder finder;
    Sleepers sleepers;
    Path path;
    Map *variant;            // the map with the doors' changes, once there have been any
    const Map *variant_base; // what that was made from
} Scratch;

typedef struct World {
    int64_t seed;
    bool has_used_seed; // in any way but to start the agents' streams
    Tick tick;          // the one under way, or between ticks the next
    Tick
        clock; // the first tick that an order given now affects: one ahead once this tick's blows have fallen
    uint32_t last_id, last_emitter, last_hazard, last_volley, last_shot;
    int last_rank;
    Tick sides_changed_at;
    int64_t thoughts; // how many times a brain has been called on
    Random random;
    Rules rules;
    const Map *base_map; // as its file has it; not owned
    const Map *map;      // that, or the variant of it that the doors make
    bool walls_changed;  // since the walkers planned their ways
    LIST(Door) doors;    // in the order of their last change

    LIST(ActionSpec) action_specs;
    PoseKeys pose_keys;
    LIST(ActionRules) rule_sets; // one for each action, and one for each slot that has needed its own
    IntList rules_of_action;
    LIST(OverlayTotal) overlay_totals;
    LIST(RobotSpec) robot_specs;
    LIST(Team) teams;
    LIST(Treaty) treaties; // in the order of their teams
    LIST(Event) events;
    LIST(Projectile) projectiles;
    LIST(Exposure) exposures; // by volley, and then by victim
    LIST(Hazard) hazards;     // in id order
    IntList hazard_chains;    // the first link of each
    LIST(HazardLink) hazard_links;
    LIST(HostBody) host_bodies; // in id order
    LIST(MeterUse) meter_uses;
    LIST(AgentRef) moving_heads;
    LIST(Drawing) drawings;
    LIST(Outbreak) outbreaks; // by pathogen
    LIST(Emitter) emitters;
    Input input;
    AgentRef featured; // whom the scenario would have the window show close up
    Legend legend;
    Listeners audience;

    IntList roster; // the slots in use, in id order; the dead stay until agents_reap
    IntList free_slots;
    int dead;
    int retimed, frozen; // how many of the living have a time scale other than 1, and one of 0
    bool has_breakdowns;
    int placed; // spawned or teleported, since piles were last looked for
    bool has_crush;
    uint32_t squeezes_until; // the tick from which nobody is squeezing past another
#define FIELD(Type, name, at) LIST(Type) name;
    EACH_AGENT_PART(FIELD)
#undef FIELD
    LIST(AgentLists) lists;

    Scratch scratch;
} World;

World *world_create(int64_t seed);
void world_destroy(World *world);
// Starts every stream again.
void world_reseed(World *world, int64_t seed);
// Makes `to` the same fight as `from`. Before `to` is played on, it needs doors_restore.
void world_copy(World *to, const World *from);
// Roughly what a copy takes.
size_t world_size(const World *world);
// Covers the agents, the map and the random streams.
uint64_t world_hash(const World *world);

// A slot for a new agent, with all of its parts cleared.
int world_take_slot(World *world);

// The living agent with that id, or nobody.
AgentRef world_find_agent(const World *world, uint32_t id);
// The same, even if it is dead and not yet reaped.
AgentRef world_find_body(const World *world, uint32_t id);

// Queues an event, of nobody if the slot is -1. The pointer serves to fill in the rest, until the next one is
// queued.
Event *world_emit(World *world, EventKind kind, int slot);
// The same for an event that is raised only for an audience.
Event *world_tell(World *world, EventKind kind, int slot);

static inline bool world_has_audience(const World *world, EventKind kind) {
    return world->audience.anybody & 1U << kind;
}

#define ACCESSOR(Type, name, at)                                                                             \
    static inline Type *at(const World *world, int slot) {                                                   \
        return &world->name.items[slot];                                                                     \
    }
EACH_AGENT_PART(ACCESSOR)
#undef ACCESSOR

static inline Random *world_stream(World *world) {
    world->has_used_seed = true;
    return &world->random;
}

// NULL for NO_TEAM.
static inline Team *team_of(const World *world, int team) {
    return team == NO_TEAM ? NULL : &world->teams.items[team];
}

static inline const OverlayTotal *overlays_at(const World *world, int slot) {
    return &world->overlay_totals.items[agent_at(world, slot)->overlays];
}

static inline const Modifiers *modifiers_at(const World *world, int slot) {
    return &overlays_at(world, slot)->modifiers;
}

// Those of the action that it runs, or ran last.
static inline const ActionRules *rules_of(const World *world, const Acting *acting) {
    return &world->rule_sets.items[acting->rules];
}

static inline AgentLists *lists_at(const World *world, int slot) {
    return &world->lists.items[slot];
}

static inline const RobotSpec *robot_at(const World *world, int slot) {
    return &world->robot_specs.items[agent_at(world, slot)->robot];
}

// NULL for an agent with no team.
static inline Team *team_at(const World *world, int slot) {
    return team_of(world, agent_at(world, slot)->team);
}

static inline Outbreak *outbreak_of(const World *world, int pathogen) {
    return &world->outbreaks.items[pathogen];
}

// NULL if the agent has had nothing to do with the pathogen.
static inline Carrier *carrier_find(const World *world, int pathogen, int slot) {
    const Outbreak *outbreak = outbreak_of(world, pathogen);
    return slot < outbreak->carriers.count && outbreak->carriers.items[slot].id
               ? &outbreak->carriers.items[slot]
               : NULL;
}

// For an agent that has a carrier.
static inline Payload *payload_of(const World *world, int pathogen, int slot) {
    return &outbreak_of(world, pathogen)->payloads.items[slot];
}

static inline AgentRef agent_ref(const World *world, int slot) {
    return (AgentRef){slot, agent_at(world, slot)->id};
}

// Alive, or dead and not yet reaped.
static inline bool agent_exists(const World *world, AgentRef ref) {
    return ref.id != 0 && agent_at(world, ref.slot)->id == ref.id;
}

static inline bool agent_lives(const World *world, AgentRef ref) {
    return agent_exists(world, ref) && agent_at(world, ref.slot)->alive;
}
