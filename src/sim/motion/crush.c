#include "sim/motion/crush.h"

enum { REVIEW_TICKS = 30 };
// A crowd that only pushes is out of a deep overlap sooner than this many reviews in a row.
enum { REVIEWS_TO_CRUSH = 2 };

// Overlaps, as shares of the distance at which two bodies touch. A crowd that pushes into a corner reaches
// 0.11, and easing it would only pack it tighter.
static const double DEEP = 0.15;
static const double RELIEVED = 0.03;

static const double EASE = 0.5;        // the share of the way to its balance that a body goes in a round
static const double FRICTION = 0.05;   // the share of the pressure on a body that a push must overcome
static const double CORE = 0.25;       // the share of their touching distance within which a push fades out
static const Vec2 HAIR = {3e-6, 4e-6}; // metres

static bool is_crushed(const World *world, int entry) {
    return traffic_at(world, world->scratch.grid.slots.items[entry])->crushed_for >= REVIEWS_TO_CRUSH;
}

void crush_set_aside(World *world) {
    Scratch *scratch = &world->scratch;
    int kept = 0;
    for (int i = 0; i < scratch->pairs.all.count; i++) {
        Pair pair = scratch->pairs.all.items[i];
        if (is_crushed(world, pair.a) || is_crushed(world, pair.b))
            LIST_PUSH(scratch->crushed_pairs, pair);
        else
            scratch->pairs.all.items[kept++] = pair;
    }
    scratch->pairs.all.count = kept;
}

// Between two on nearly the same spot the push fades out, or it would swing from side to side. They are taken
// to be a hair apart, so that they do part when there is room.
static Touch touch_of(const Scratch *scratch, const Pair *pair) {
    Vec2 offset = vec_sub(scratch->grid.places.items[pair->b], scratch->grid.places.items[pair->a]);
    const GridEntry *entries = scratch->grid.entries.items;
    offset = vec_along(offset, HAIR, entries[pair->a].id < entries[pair->b].id ? 1 : -1);
    double distance = vec_length(offset);
    return (Touch){pair->a, pair->b, pair->reach - distance,
                   vec_scale(offset, 1 / greater(distance, CORE * pair->reach))};
}

static void clear_loads(Scratch *scratch) {
    LIST_RESIZE(scratch->loads, scratch->grid.sorted);
    memset(scratch->loads.items, 0, (size_t)scratch->loads.count * sizeof(Load));
}

static void add_load(Load *load, const Touch *touch, double share) {
    load->push = vec_along(load->push, touch->towards, share * touch->overlap);
    load->pressure += fabs(share) * touch->overlap * vec_length(touch->towards);
    load->shares += fabs(share);
}

// All the pushes on a body are summed before it moves, so their order does not matter, and it goes only part
// of the way, so it never overshoots.
void crush_ease(Scratch *scratch) {
    clear_loads(scratch);
    Load *loads = scratch->loads.items;
    for (int i = 0; i < scratch->crushed_pairs.count; i++) {
        const Pair *pair = &scratch->crushed_pairs.items[i];
        Touch touch = touch_of(scratch, pair);
        if (touch.overlap <= 0) continue;
        add_load(&loads[pair->a], &touch, -pair->share);
        add_load(&loads[pair->b], &touch, 1 - pair->share);
    }
    Vec2 *places = scratch->grid.places.items;
    for (int i = 0; i < scratch->loads.count; i++) {
        double excess = vec_length(loads[i].push) - FRICTION * loads[i].pressure;
        if (excess > 0)
            places[i] = vec_along(places[i], vec_unit(loads[i].push, HAIR),
                                  EASE * excess / greater(loads[i].shares, 1));
    }
}

Touch *crush_list_touches(const Scratch *scratch, Touch *end) {
    for (int i = 0; i < scratch->crushed_pairs.count; i++) {
        *end = touch_of(scratch, &scratch->crushed_pairs.items[i]);
        end += end->overlap >= 0;
    }
    return end;
}

bool crush_is_due_for_review(const World *world) {
    return world->tick % REVIEW_TICKS == 0;
}

void crush_review(World *world, const Touch *touches, const Touch *end) {
    if (!crush_is_due_for_review(world)) return;
    Scratch *scratch = &world->scratch;
    const GridEntry *entries = scratch->grid.entries.items;
    clear_loads(scratch);
    Load *loads = scratch->loads.items;
    for (const Touch *touch = touches; touch < end; touch++) {
        double depth = touch->overlap / (entries[touch->a].radius + entries[touch->b].radius);
        loads[touch->a].depth = greater(loads[touch->a].depth, depth);
        loads[touch->b].depth = greater(loads[touch->b].depth, depth);
    }
    world->has_crush = false;
    for (int i = 0; i < scratch->loads.count; i++) {
        uint32_t *reviews = &traffic_at(world, entries[i].slot)->crushed_for;
        *reviews = loads[i].depth > (is_crushed(world, i) ? RELIEVED : DEEP) ? *reviews + 1 : 0;
        world->has_crush |= is_crushed(world, i);
    }
}
