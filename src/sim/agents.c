#include "sim/agents.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/actions.h"
#include "sim/contagion/carriers.h"
#include "sim/meters.h"
#include "sim/steering/anchors.h"
#include "sim/steering/steering.h"
#include "sim/tempo.h"
#include "sim/world/queries.h"
#include "sim/world/sides.h"
#include "sim/world/wake.h"

// For how long the game may report the hits of one who is dead.
enum { LATE_HIT_TICKS = 60 * TICKS_PER_SECOND };

bool agents_find_room(const World *world, Vec2 *at, double radius) {
    return walls_nearest_fit(world->map, *at, radius, INFINITY, *at, at);
}

int agent_spawn(World *world, int robot, int team, Vec2 at) {
    int slot = world_take_slot(world);
    uint32_t id = ++world->last_id;
    carriers_clear(world, slot);
    *agent_at(world, slot) = (Agent){.id = id,
                                     .alive = true,
                                     .overlays = agent_at(world, slot)->overlays,
                                     .team = team,
                                     .health = world->robot_specs.items[robot].health,
                                     .heading = {1, 0},
                                     .aim = {1, 0},
                                     .random = random_stream(world->seed, id)};
    LIST_PUSH(world->roster, slot);
    team_enlist(world, team);
    hosting_at(world, slot)->birthmark = hash_vec(hash_int(id, world->tick), at) >> 16U;
    disc_at(world, slot)->position = at;
    agent_become(world, slot, robot);
    mind_wake(world, slot, WAKE_SPAWN);
    world_emit(world, EVENT_SPAWN, slot)->at = disc_at(world, slot)->position;
    return slot;
}

void agent_shift(World *world, int slot, Vec2 at) {
    Disc *disc = disc_at(world, slot);
    walls_nearest_fit(flight_map(world, disc), at, disc->radius, INFINITY, at, &at);
    disc->position = at;
    disc->room = 0;
    queries_note_placed(world, slot);
}

void agent_place(World *world, int slot, Vec2 at) {
    world->placed++;
    agent_shift(world, slot, at);
    steering_replan(world, slot);
}

// The nearest room for a body that grows may lie behind a wall, so this looks only where it could walk.
static Vec2 room_to_grow(const World *world, const Disc *disc, double radius) {
    enum { WAYS = 16, STRIDES = 32 };
    const Map *map = flight_map(world, disc);
    Vec2 from = disc->position, found = from;
    double growth = radius - disc->radius;
    if (disc->radius == 0 || growth < 0) return from;
    for (int probe = WAYS - 1; probe < WAYS * STRIDES; probe++) {
        int strides = probe / WAYS;
        Vec2 to = vec_along(from, vec_from_degrees(360.0 * probe / WAYS), strides * radius / 2);
        to = walls_slide(map, from, to, disc->radius);
        if (walls_nearest_fit(map, to, radius, 2 * growth, to, &found) && walls_can_see(map, to, found))
            return found;
    }
    return from;
}

void agent_become(World *world, int slot, int robot) {
    meters_settle(world, slot);
    agent_at(world, slot)->robot = robot;
    meters_enrol(world, slot);
    cruise_end(world, slot);
    mind_resume(world, slot);
    world->scratch.is_at_rest = false;
    Disc *disc = disc_at(world, slot);
    const RobotSpec *spec = robot_at(world, slot);
    const Modifiers *modifiers = modifiers_at(world, slot);
    double radius = clamp(spec->radius * modifiers->size, RADIUS_LEAST, RADIUS_MOST);
    disc->inverse_mass = 1 / (spec->mass * modifiers->mass);
    Head *head = head_at(world, slot);
    head->yaw.angle = clamp(head->yaw.angle, -spec->neck_limit, spec->neck_limit);
    head->pitch.angle = clamp(head->pitch.angle, -spec->neck_limit, spec->neck_limit);
    if (!spec->has_neck) *head = (Head){0};
    if (disc->radius == radius) return;
    Vec2 at = room_to_grow(world, disc, radius);
    disc->radius = radius;
    agent_place(world, slot, at);
}

static bool are_same_modifiers(const Modifiers *a, const Modifiers *b) {
    return a->size == b->size && a->mass == b->mass && a->speed == b->speed && a->health == b->health &&
           a->damage == b->damage && a->reach == b->reach && a->duration == b->duration &&
           a->resilience == b->resilience && a->destabilization == b->destabilization && a->stun == b->stun;
}

void agent_set_overlays(World *world, int slot, const OverlayTotal *overlays) {
    Agent *agent = agent_at(world, slot);
    double full_before = agent_full_health(world, slot);
    if (agent->overlays != 0)
        world->overlay_totals.items[agent->overlays] = *overlays;
    else if (*overlays->names || !are_same_modifiers(&overlays->modifiers, modifiers_at(world, slot)))
        agent->overlays = LIST_PUSH(world->overlay_totals, *overlays);
    OverlayTotal *total = &world->overlay_totals.items[agent->overlays];
    total->own_speed = overlays->modifiers.speed;
    total->modifiers.speed = total->own_speed * tempo_at(world, slot)->scale;
    agent_become(world, slot, agent_at(world, slot)->robot);
    double full = agent_full_health(world, slot);
    if (full < full_before) agent->health = lesser(agent->health, full);
}

void agent_set_target(World *world, int slot, AgentRef target) {
    agent_at(world, slot)->target = target;
    if (anchoring_at(world, slot)->target.id != target.id) anchor_release(world, slot);
}

static void leave(World *world, int slot, EndReason reason) {
    tempo_set_scale(world, slot, 1);
    if (agent_at(world, slot)->host_judged)
        hosting_at(world, slot)->kept_until = world->tick + LATE_HIT_TICKS;
    action_end(world, slot, reason);
    steering_stop(world, slot);
    anchor_release(world, slot);
    acting_at(world, slot)->stunned_until = 0;
    agent_at(world, slot)->alive = false;
    queries_note_gone(world, slot);
    if (team_at(world, slot)) team_at(world, slot)->alive--;
    world->dead++;
}

void agent_kill(World *world, int slot, AgentRef killer, int action) {
    agent_at(world, slot)->health = 0;
    leave(world, slot, END_DIED);
    Event *event = world_emit(world, EVENT_DEATH, slot);
    event->source = killer;
    event->action = action;
    const Agent *by = agent_exists(world, killer) ? agent_at(world, killer.slot) : NULL;
    event->harm = harm_to(world, slot, by ? by->robot : NO_ROBOT, by ? by->team : NO_TEAM);
}

void agent_remove(World *world, int slot) {
    leave(world, slot, END_REMOVED);
    world_emit(world, EVENT_REMOVE, slot);
}

static void mark_still_needed(World *world) {
    IntList *marks = &world->scratch.marks;
    LIST_RESIZE(*marks, world->agents.count);
    for (int i = 0; i < world->roster.count; i++) {
        const Acting *acting = acting_at(world, world->roster.items[i]);
        if (acting->action != NO_ACTION && acting->target.id && !agent_lives(world, acting->target))
            marks->items[acting->target.slot] = 1;
    }
    for (int i = 0; i < world->projectiles.count; i++)
        marks->items[world->projectiles.items[i].shooter.slot] |= world->projectiles.items[i].shooter.id != 0;
    for (int i = 0; i < world->hazards.count; i++)
        marks->items[world->hazards.items[i].source.slot] |= world->hazards.items[i].source.id != 0;
}

void agents_reap(World *world, void (*farewell)(void *context, int slot), void *context) {
    if (world->dead == 0) return;
    mark_still_needed(world);
    int kept = 0;
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (agent_at(world, slot)->alive || world->scratch.marks.items[slot] ||
            world->tick < hosting_at(world, slot)->kept_until) {
            world->scratch.marks.items[slot] = 0;
            world->roster.items[kept++] = slot;
            continue;
        }
        farewell(context, slot);
        agent_at(world, slot)->id = 0;
        LIST_PUSH(world->free_slots, slot);
        world->dead--;
        world->scratch.sleepers.are_listed = false;
    }
    world->roster.count = kept;
}
