#include "sim/motion/motion.h"

#include "base/simd.h"
#include "map/walls.h"
#include "sim/motion/collision.h"
#include "sim/motion/crush.h"
#include "sim/motion/flight.h"
#include "sim/motion/host_bodies.h"
#include "sim/world/cruise.h"
#include "sim/world/queries.h"

// A disc stops driving when it overlaps one ahead by this share of its diameter. No number of solver
// rounds holds a crush whose back ranks keep pushing.
static const double YIELD_OVERLAP = 0.02;
static const double LONGEST_STEP = SPEED_MOST / TICKS_PER_SECOND;

// Each tick covers a share of what is left that falls evenly to nothing, like a slide under friction.
static Vec2 take_knockback(const World *world, int slot) {
    Acting *acting = acting_at(world, slot);
    if (acting->knockback_ticks == 0) return vec(0, 0);
    const Tempo *tempo = tempo_at(world, slot);
    double share = lesser(2 * tempo->scale / (double)(acting->knockback_ticks + 1), 1);
    if (!tempo->is_stalled && --acting->knockback_ticks == 0) share = 1;
    Vec2 step = vec_scale(acting->knockback, share);
    acting->knockback = vec_sub(acting->knockback, step);
    return step;
}

static void step_near_walls(const World *world, Disc *disc, double length, GridEntry *mover) {
    const Map *map = flight_map(world, disc);
    disc->room = (float)map_room(map, disc->position);
    mover->leeway = (float)(disc->room - disc->radius - length);
    if (mover->leeway < 0) mover->at = walls_slide_closely(map, disc->position, mover->at, disc->radius);
}

// The map is asked again only once the disc has used up the room that it was last found to have.
static inline void take_step(const World *world, Disc *disc, Vec2 step, GridEntry *mover) {
    double length = fabs(step.x) + fabs(step.y), leeway = disc->room - disc->radius - length;
    Vec2 to = vec_add(disc->position, step);
    if (fabs(to.x) + fabs(to.y) > WORLD_EXTENT) to = box_nearest(box_around(vec(0, 0), WORLD_EXTENT), to);
    mover->at = to;
    mover->leeway = (float)leeway;
    if (leeway < world->rules.traffic.confined) step_near_walls(world, disc, length, mover);
}

static inline double drive_of(const Disc *disc) {
    double drive = 1 - disc->squeeze / (YIELD_OVERLAP * 2 * disc->radius);
    // Held at 0 without a branch, which a crowd would make a coin toss.
    return (drive + fabs(drive)) / 2;
}

static void leave_step_to_host(World *world, int slot, Vec2 step, GridEntry *mover) {
    Disc *disc = disc_at(world, slot);
    host_body_of(world, slot)->wish = step;
    disc->room = (float)map_room(world->map, disc->position);
    mover->at = disc->position;
    mover->leeway = INFINITY;
}

// Returns the square of the longest step.
static double take_steps(World *world) {
    Scratch *scratch = &world->scratch;
    const IntList awake = *world_awake(world);
    LIST_RESERVE(scratch->movers, awake.count);
    int count = scratch->dashes.count = 0;
    double longest = 0;
    for (int i = 0; i < awake.count; i++) {
        int slot = awake.items[i];
        if (!agent_at(world, slot)->alive) continue;
        Disc *disc = disc_at(world, slot);
        Vec2 knockback = is_cruising(world, slot) ? vec(0, 0) : take_knockback(world, slot);
        Vec2 step = vec_along(knockback, disc->wish, drive_of(disc));
        double squared = vec_dot(step, step);
        if (squared > LONGEST_STEP * LONGEST_STEP) step = vec_scale(step, LONGEST_STEP / sqrt(squared));
        if (4 * squared > disc->radius * disc->radius && !disc->host_moved)
            LIST_PUSH(scratch->dashes, (Dash){count, step});
        longest = greater(longest, squared);
        GridEntry *mover = &scratch->movers.items[count++];
        *mover = grid_entry_of(world, slot);
        if (disc->host_moved)
            leave_step_to_host(world, slot, vec_add(knockback, disc->wish), mover);
        else
            take_step(world, disc, step, mover);
        disc->squeeze = 0;
        disc->pressed = 0;
        disc->obstacle = vec(0, 0);
    }
    scratch->movers.count = count;
    return longest;
}

// The movers are in id order.
static Vec2 step_of(const World *world, int slot) {
    if (agent_is_frozen(world, slot)) return vec(0, 0);
    const GridEntry *movers = world->scratch.movers.items;
    uint32_t id = agent_at(world, slot)->id;
    for (int count = world->scratch.movers.count; count > 1; count -= count / 2)
        movers += movers[count / 2].id <= id ? count / 2 : 0;
    return vec_sub(movers->at, disc_at(world, slot)->position);
}

// The share of its step that takes a disc well into another, but not past its centre.
static double share_until_impact(const World *world, const Disc *disc, Vec2 step, int slot) {
    const Disc *other = disc_at(world, slot);
    double contact = disc->radius + other->radius - lesser(disc->radius, other->radius) / 2;
    double reach = lesser(contact, vec_distance(disc->position, other->position) * (1 - 1e-9));
    // The other may itself be stopped short, so it counts both where it is and where it is going.
    return lesser(circle_entry(disc->position, vec_sub(step, step_of(world, slot)), other->position, reach),
                  circle_entry(disc->position, step, other->position, reach));
}

static double safe_share(World *world, int slot, Vec2 step, double longest) {
    const Disc *disc = disc_at(world, slot);
    const IntList *near =
        query_near(world, disc->position, disc->radius + vec_length(step) + longest, &ANYONE);
    double share = 1;
    for (int i = 0; i < near->count; i++)
        if (near->items[i] != slot)
            share = lesser(share, share_until_impact(world, disc, step, near->items[i]));
    return share;
}

// The solver only sees overlaps, so a disc fast enough to jump over another is stopped inside it.
static void shorten_dashes(World *world, double longest) {
    Scratch *scratch = &world->scratch;
    for (int i = 0; i < scratch->dashes.count; i++) {
        Dash *dash = &scratch->dashes.items[i];
        int slot = scratch->movers.items[dash->mover].slot;
        dash->step = vec_scale(dash->step, safe_share(world, slot, dash->step, longest));
    }
    for (int i = 0; i < scratch->dashes.count; i++) {
        GridEntry *mover = &scratch->movers.items[scratch->dashes.items[i].mover];
        take_step(world, disc_at(world, mover->slot), scratch->dashes.items[i].step, mover);
    }
}

static void add_obstacle(Scratch *scratch, GridEntry sleeper) {
    sleeper.leeway = INFINITY;
    LIST_PUSH(scratch->movers, sleeper);
}

// Of many, only those that somebody may walk into.
static void add_sleepers(World *world) {
    Scratch *scratch = &world->scratch;
    const GridEntry *sleepers = sleepers_grid(world)->entries.items;
    int awake = scratch->movers.count;
    for (int i = 0; world->frozen <= awake && i < world->frozen; i++)
        add_obstacle(scratch, sleepers[i]);
    LIST_RESIZE(scratch->marks, world->agents.count);
    for (int i = 0; world->frozen > awake && i < awake; i++) {
        GridEntry mover = scratch->movers.items[i];
        const IntList *near = sleepers_near(world, mover.at, mover.radius + GRID_PAIR_MARGIN);
        for (const int *entry = near->items; entry < near->items + near->count; entry++)
            if (scratch->marks.items[sleepers[*entry].slot]++ == 0) add_obstacle(scratch, sleepers[*entry]);
    }
    for (int i = awake; i < scratch->movers.count; i++)
        scratch->marks.items[scratch->movers.items[i].slot] = 0;
}

static void arrive(World *world) {
    const Grid *grid = &world->scratch.grid;
    const IntList awake = *world_awake(world);
    for (int i = 0; i < awake.count; i++) {
        int slot = awake.items[i], entry = grid->entry_of.items[slot];
        if (entry == GRID_ABSENT) continue;
        Disc *disc = disc_at(world, slot);
        Doubles place = doubles_load(&grid->places.items[entry]);
        Doubles moved = place - doubles_load(&disc->position);
        disc->room -= (float)(fabs(moved[0]) + fabs(moved[1]));
        doubles_store(&disc->velocity, moved * (double)TICKS_PER_SECOND);
        doubles_store(&disc->position, place);
    }
}

static bool is_zero(Vec2 v) {
    return v.x == 0 && v.y == 0;
}

// Whether everybody stands, and would go on standing.
static bool are_all_still(World *world) {
    const IntList awake = *world_awake(world);
    for (int i = 0; i < awake.count; i++) {
        int slot = awake.items[i];
        const Disc *disc = disc_at(world, slot);
        if (agent_at(world, slot)->alive &&
            (!is_zero(disc->wish) || !is_zero(disc->velocity) || disc->insists || disc->host_moved ||
             disc_is_airborne(disc) || acting_at(world, slot)->knockback_ticks > 0))
            return false;
    }
    return true;
}

// Fighters stand for more than half of a duel, and then a tick would only repeat the one before.
static bool stays_at_rest(World *world) {
    const Scratch *scratch = &world->scratch;
    return scratch->is_at_rest && scratch->grid_valid && !crush_is_due_for_review(world) &&
           are_all_still(world);
}

void motion_resolve_steps(World *world) {
    Scratch *scratch = &world->scratch;
    if (stays_at_rest(world)) return;
    double longest = take_steps(world);
    shorten_dashes(world, lesser(sqrt(longest), LONGEST_STEP));
    if (world->frozen > 0) add_sleepers(world);
    bool overlaps = collision_resolve(world, &scratch->movers);
    arrive(world);
    host_bodies_advance(world);
    scratch->is_at_rest = longest == 0 && !overlaps && !world->has_crush &&
                          world->tick >= world->squeezes_until && are_all_still(world);
    for (int i = 0; i < scratch->attended.count; i++)
        if (disc_is_airborne(disc_at(world, scratch->attended.items[i])) &&
            !host_body_is_held_aloft(world, scratch->attended.items[i]))
            flight_advance(world, scratch->attended.items[i]);
}
