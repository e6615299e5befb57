#include "sim/motion/collision.h"

#include <float.h>

#include "base/maths.h"
#include "base/simd.h"
#include "map/walls.h"
#include "sim/motion/crush.h"
#include "sim/steering/traffic.h"
#include "sim/world/queries.h"
#include "sim/world/status.h"

enum { ROUNDS = 7 };
// Neighbouring pairs share discs, and each must wait for the last. Pairs from distant bands of the list
// seldom do, so one from each band is worked out at once. A short list has no distant bands.
enum { BANDS = 8, SHORTEST_BAND = 32 };

// Overlaps smaller than this, in metres, are left alone, so that a group at rest really is.
static const double SETTLED = 1e-5;
// Discs this close still count as in each other's way.
static const double BRUSHING = 0.02;
// Walls push back after every round on a disc with less leeway than this, and on any other after the last.
static const float NEAR_WALL = 0.25F;
static const double SAME_SPOT = 1e-9;

static inline void push_apart(Vec2 *places, const Pair *pair, Doubles push) {
    Doubles first = push * pair->share;
    doubles_store(&places[pair->a], doubles_load(&places[pair->a]) - first);
    doubles_store(&places[pair->b], doubles_load(&places[pair->b]) + (push - first));
}

// The last round also lists the pairs that touch.
static inline Touch *note(Touch *touches, const Pair *pair, Doubles towards, double overlap) {
    touches->a = pair->a;
    touches->b = pair->b;
    touches->overlap = overlap;
    doubles_store(&touches->towards, towards);
    return touches + (overlap >= -BRUSHING);
}

typedef struct {
    Touch *touches; // where the next goes; NULL before the last round
    unsigned moved; // 0 if nothing has
} Round;

static Round separate_one(Vec2 *places, const Pair *pair, Round round) {
    Vec2 offset = vec_sub(places[pair->b], places[pair->a]);
    double distance = vec_length(offset), overlap = pair->reach - distance;
    // Discs on the very same spot part in a direction that differs from pair to pair.
    Vec2 unit = distance < SAME_SPOT
                    ? vec_from_degrees((double)(hash_int(hash_int(0, pair->a), pair->b) % 360))
                    : vec(offset.x / distance, offset.y / distance);
    Doubles towards = {unit.x, unit.y};
    if (overlap > SETTLED) push_apart(places, pair, towards * overlap);
    return (Round){round.touches ? note(round.touches, pair, towards, overlap) : NULL,
                   round.moved | (overlap > SETTLED)};
}

static Round separate_in_turn(Vec2 *places, const Pair *pairs, ptrdiff_t stride, ptrdiff_t count,
                              Round round) {
    for (ptrdiff_t i = 0; i < count; i++)
        round = separate_one(places, &pairs[i * stride], round);
    return round;
}

// Two pairs, a lane for each.
typedef struct {
    Doubles first, second; // from `a` to `b`
    Doubles distance, overlap;
} Gaps;

static inline Gaps measure_gaps(const Vec2 *places, const Pair *one, const Pair *other) {
    Doubles first = doubles_load(&places[one->b]) - doubles_load(&places[one->a]);
    Doubles second = doubles_load(&places[other->b]) - doubles_load(&places[other->a]);
    Doubles across = {first[0], second[0]}, down = {first[1], second[1]};
    Doubles distance = doubles_sqrt(across * across + down * down);
    return (Gaps){first, second, distance, (Doubles){one->reach, other->reach} - distance};
}

// A pair from each band, with no branch on the overlap: in a crowd it is a coin toss.
static inline Round separate_abreast(Vec2 *places, const Pair *pairs, ptrdiff_t band, Round round) {
    Gaps gaps[BANDS / 2];
    Doubles inverses[BANDS / 2];
    Longs on_one_spot = {0}, moved = {0};
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < BANDS / 2; i++) {
        gaps[i] = measure_gaps(places, &pairs[2 * i * band], &pairs[(2 * i + 1) * band]);
        on_one_spot |= gaps[i].distance < SAME_SPOT;
        inverses[i] = 1 / (gaps[i].distance + DBL_MIN);
    }
    if (longs_mask(on_one_spot)) return separate_in_turn(places, pairs, band, BANDS, round);
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < BANDS / 2; i++) {
        Longs deep = gaps[i].overlap > SETTLED;
        Doubles scale = doubles_where(deep, gaps[i].overlap) * inverses[i];
        push_apart(places, &pairs[2 * i * band], gaps[i].first * scale[0]);
        push_apart(places, &pairs[(2 * i + 1) * band], gaps[i].second * scale[1]);
        moved |= deep;
    }
    for (ptrdiff_t i = 0; round.touches && i < BANDS / 2; i++) {
        round.touches =
            note(round.touches, &pairs[2 * i * band], gaps[i].first * inverses[i][0], gaps[i].overlap[0]);
        round.touches = note(round.touches, &pairs[(2 * i + 1) * band], gaps[i].second * inverses[i][1],
                             gaps[i].overlap[1]);
    }
    return (Round){round.touches, round.moved | longs_mask(moved)};
}

static Round separate_all(Scratch *scratch, Touch *touches) {
    Vec2 *places = scratch->grid.places.items;
    const Pair *pairs = scratch->pairs.all.items;
    ptrdiff_t count = scratch->pairs.all.count, band = count / BANDS < SHORTEST_BAND ? 0 : count / BANDS;
    Round round = {touches, 0};
    for (ptrdiff_t i = 0; i < band; i++)
        round = separate_abreast(places, pairs + i, band, round);
    return separate_in_turn(places, pairs + band * BANDS, 1, count - band * BANDS, round);
}

static void list_near_walls(World *world) {
    Scratch *scratch = &world->scratch;
    scratch->near_walls.count = 0;
    for (int i = 0; world->map && i < scratch->grid.sorted; i++) {
        const GridEntry *entry = &scratch->grid.entries.items[i];
        if (entry->leeway < NEAR_WALL) LIST_PUSH(scratch->near_walls, (NearWall){i, entry->at});
    }
}

static void slide_from(World *world, int index, Vec2 safe) {
    const GridEntry *entry = &world->scratch.grid.entries.items[index];
    Vec2 *place = &world->scratch.grid.places.items[index];
    *place = walls_slide(flight_map(world, disc_at(world, entry->slot)), safe, *place, entry->radius);
}

static void keep_out_of_walls(World *world) {
    Scratch *scratch = &world->scratch;
    for (int i = 0; i < scratch->near_walls.count; i++) {
        NearWall *near = &scratch->near_walls.items[i];
        const Vec2 *place = &scratch->grid.places.items[near->entry];
        if (place->x == near->safe.x && place->y == near->safe.y) continue;
        slide_from(world, near->entry, near->safe);
        near->safe = *place;
    }
}

static void keep_in_the_world(Grid *grid) {
    Box world = box_around(vec(0, 0), WORLD_EXTENT);
    for (int i = 0; i < grid->sorted; i++)
        if (fabs(grid->places.items[i].x) + fabs(grid->places.items[i].y) > WORLD_EXTENT)
            grid->places.items[i] = box_nearest(world, grid->places.items[i]);
}

// Also stops at the walls those that were pushed further than their leeway.
static void measure_drift(World *world) {
    Grid *grid = &world->scratch.grid;
    double furthest = 0;
    for (int i = 0; i < grid->sorted; i++) {
        const GridEntry *entry = &grid->entries.items[i];
        double squared = vec_distance_squared(entry->at, grid->places.items[i]);
        if (squared > NEAR_WALL * NEAR_WALL && entry->leeway >= NEAR_WALL) {
            slide_from(world, i, entry->at);
            squared = vec_distance_squared(entry->at, grid->places.items[i]);
        }
        furthest = greater(furthest, squared);
    }
    grid->drift = sqrt(furthest);
}

// Whether the other is ahead is a coin toss too, so this selects and does not branch.
static inline void press(Disc *disc, Doubles towards, double overlap) {
    Doubles wish = doubles_load(&disc->wish), known = doubles_load(&disc->obstacle);
    Doubles now = wish * towards, before = wish * known;
    now += (Doubles){now[1], now[0]};
    before += (Doubles){before[1], before[0]};
    Longs ahead = now > 0, squarer = now > before;
    disc->squeeze = (float)greater(disc->squeeze, doubles_where(ahead, (Doubles){overlap, overlap})[0]);
    disc->pressed |= ahead[0] & 1;
    doubles_store(&disc->obstacle, (Doubles)((squarer & (Longs)towards) | (~squarer & (Longs)known)));
}

static void press_all(World *world, const Touch *touches, const Touch *end) {
    enum { AHEAD = 16 };
    const int *slots = world->scratch.grid.slots.items;
    Disc *discs = world->discs.items;
    for (const Touch *touch = touches; touch < end; touch++) {
        const Touch *coming = end - touch > AHEAD ? touch + AHEAD : touch;
        __builtin_prefetch(&discs[slots[coming->a]].wish);
        __builtin_prefetch(&discs[slots[coming->b]].wish);
        int first = slots[touch->a], second = slots[touch->b];
        Disc *a = &discs[first], *b = &discs[second];
        Doubles towards = doubles_load(&touch->towards);
        press(a, towards, touch->overlap - SETTLED);
        press(b, -towards, touch->overlap - SETTLED);
        if (a->insists | b->insists) traffic_touch(world, first, second, touch->towards);
    }
}

static bool is_fixed(const World *world, int slot) {
    return disc_at(world, slot)->host_moved || agent_is_frozen(world, slot);
}

// Whoever meets a body that is frozen, or that the game moves, takes the whole push.
static void brace_fixed_bodies(World *world) {
    const int *slots = world->scratch.grid.slots.items;
    for (int i = 0; i < world->scratch.pairs.all.count; i++) {
        Pair *pair = &world->scratch.pairs.all.items[i];
        bool first = is_fixed(world, slots[pair->a]), second = is_fixed(world, slots[pair->b]);
        if (first != second) pair->share = second;
    }
}

// Two of them have been pushed apart only to learn that they touch.
static void put_fixed_bodies_back(World *world) {
    Grid *grid = &world->scratch.grid;
    for (int i = 0; i < grid->sorted; i++)
        if (is_fixed(world, grid->slots.items[i])) grid->places.items[i] = grid->entries.items[i].at;
}

static void let_squeeze_past(World *world) {
    const int *slots = world->scratch.grid.slots.items;
    Pair *pairs = world->scratch.pairs.all.items;
    int kept = 0;
    for (int i = 0; i < world->scratch.pairs.all.count; i++) {
        int a = slots[pairs[i].a], b = slots[pairs[i].b];
        if (!is_squeezing_past(world, a, b) && !is_squeezing_past(world, b, a)) pairs[kept++] = pairs[i];
    }
    world->scratch.pairs.all.count = kept;
}

static void ease_crushes(World *world) {
    crush_set_aside(world);
    for (int round = 0; round < ROUNDS; round++) {
        crush_ease(&world->scratch);
        keep_out_of_walls(world);
    }
}

bool collision_resolve(World *world, const GridEntries *discs) {
    Scratch *scratch = &world->scratch;
    queries_build_grid(world, discs);
    if (scratch->grid.sorted == 0) return false;
    pairs_find(&scratch->pairs, &scratch->grid);
    if (world->tick < world->squeezes_until) let_squeeze_past(world);
    if (scratch->pairs.all.count == 0) return false;
    bool has_fixed = world->host_bodies.count + world->frozen > 0;
    if (has_fixed) brace_fixed_bodies(world);
    list_near_walls(world);
    LIST_RESERVE(scratch->touches, scratch->pairs.all.count);
    scratch->crushed_pairs.count = 0;
    if (world->has_crush) ease_crushes(world);
    for (int round = 1; round < ROUNDS && separate_all(scratch, NULL).moved; round++)
        keep_out_of_walls(world);
    Round last = separate_all(scratch, scratch->touches.items);
    const Touch *end = crush_list_touches(scratch, last.touches);
    keep_out_of_walls(world);
    if (!world->map) keep_in_the_world(&scratch->grid);
    if (has_fixed) put_fixed_bodies_back(world);
    measure_drift(world);
    press_all(world, scratch->touches.items, end);
    crush_review(world, scratch->touches.items, end);
    return last.moved;
}
