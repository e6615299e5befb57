#include "sim/steering/anchors.h"

#include "base/maths.h"
#include "map/walls.h"
#include "sim/steering/known_hazards.h"
#include "sim/world/cruise.h"

static uint64_t point_bit(int index) {
    return (uint64_t)1 << (unsigned)index;
}

void anchors_lay_out(RobotSpec *robot) {
    for (AnchorRing *ring = robot->rings; ring < robot->rings + robot->ring_count; ring++)
        for (int index = 0; index < ring->points; index++)
            ring->directions[index] = vec_from_degrees(360.0 * index / ring->points);
}

Vec2 anchor_position(const World *world, int target, int layer, int index, double radius) {
    const AnchorRing *ring = &robot_at(world, target)->rings[layer];
    const Disc *disc = disc_at(world, target);
    return vec_along(disc->position, ring->directions[index], disc->radius + ring->gap + radius);
}

bool anchor_is_usable(const World *world, int target, Vec2 position, double radius) {
    return !world->map || (walls_fit(world->map, position, radius) &&
                           walls_can_see(world->map, disc_at(world, target)->position, position));
}

Vec2 anchor_held_position(const World *world, int slot) {
    const Anchoring *held = anchoring_at(world, slot);
    return anchor_position(world, held->target.slot, held->layer, held->index, disc_at(world, slot)->radius);
}

void anchor_release(World *world, int slot) {
    Anchoring *held = anchoring_at(world, slot);
    if (agent_exists(world, held->target))
        anchoring_at(world, held->target.slot)->taken[held->layer] &= ~point_bit(held->index);
    held->target = (AgentRef){0};
    held->layer = held->index = 0;
}

// A point is no use if a hazard covers it, or lies between it and the target.
static bool is_safe(const World *world, int slot, int target, Vec2 position) {
    if (!agent_minds_hazards(world, slot)) return true;
    Wayfarer body = wayfarer_of(world, slot), line = {world, slot, 0};
    return hazard_is_safe_at(&body, position) &&
           hazard_is_safe_along(&line, position, disc_at(world, target)->position);
}

void anchor_drop_if_unsafe(World *world, int slot) {
    if (anchor_is_held(world, slot) &&
        !is_safe(world, slot, anchoring_at(world, slot)->target.slot, anchor_held_position(world, slot)))
        anchor_release(world, slot);
}

typedef struct {
    ClaimResult result;
    int layer, index;
    double distance;
} Choice;

static void consider_ring(const World *world, int slot, int target, int layer, Choice *best) {
    const Disc *disc = disc_at(world, slot);
    for (int index = 0; index < robot_at(world, target)->rings[layer].points; index++) {
        Vec2 position = anchor_position(world, target, layer, index, disc->radius);
        double distance = vec_distance(position, disc->position);
        if (distance >= best->distance || !anchor_is_usable(world, target, position, disc->radius) ||
            !is_safe(world, slot, target, position))
            continue;
        if (!(anchoring_at(world, target)->taken[layer] & point_bit(index)))
            *best = (Choice){CLAIM_OK, layer, index, distance};
        else if (best->result == CLAIM_NO_ROOM)
            best->result = CLAIM_ALL_TAKEN;
    }
}

ClaimResult anchor_claim(World *world, int slot, int target, unsigned layers) {
    anchor_release(world, slot);
    Choice best = {.result = CLAIM_NO_ROOM, .distance = INFINITY};
    for (int layer = 0; layer < robot_at(world, target)->ring_count; layer++)
        if (layers & 1U << (unsigned)layer) consider_ring(world, slot, target, layer, &best);
    if (best.result != CLAIM_OK) return best.result;
    cruise_end(world, slot);
    Anchoring *held = anchoring_at(world, slot);
    held->target = agent_ref(world, target);
    held->layer = best.layer;
    held->index = best.index;
    anchoring_at(world, target)->taken[best.layer] |= point_bit(best.index);
    return CLAIM_OK;
}

static bool still_usable(const World *world, int slot) {
    const Anchoring *held = anchoring_at(world, slot);
    if (!anchor_is_held(world, slot)) return false;
    const RobotSpec *robot = robot_at(world, held->target.slot);
    if (held->layer >= robot->ring_count || held->index >= robot->rings[held->layer].points) return false;
    return !world->map || anchor_is_usable(world, held->target.slot, anchor_held_position(world, slot),
                                           disc_at(world, slot)->radius);
}

void anchors_drop_unusable(World *world) {
    for (int i = 0; i < world->scratch.attended.count; i++) {
        int slot = world->scratch.attended.items[i];
        if (anchoring_at(world, slot)->target.id && !still_usable(world, slot)) anchor_release(world, slot);
    }
}
