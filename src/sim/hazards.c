#include "sim/hazards.h"

#include "base/maths.h"
#include "sim/world/hazard_grid.h"

// A place in the list keeps its contacts' memory, whichever hazard has it.
Hazard *hazard_start(World *world, Hazard hazard, const ActionRules *rules, Tick held) {
    int count = world->hazards.count + 1;
    LIST_RESIZE(world->hazards, count);
    hazard.contacts = LIST_LAST(world->hazards).contacts;
    hazard.contacts.count = 0;
    hazard.id = ++world->last_hazard;
    hazard.hit = rules->hit;
    hazard.held = held;
    hazard.started_at = world->clock;
    hazard.climax_at = world->clock + rules->startup + held;
    hazard.recovery_at = hazard.climax_at + (rules->climax > 0 ? rules->climax : 1);
    LIST_LAST(world->hazards) = hazard;
    hazard_grid_add(world);
    return &LIST_LAST(world->hazards);
}

void hazard_age(Hazard *hazard, Tick ticks) {
    hazard->started_at -= ticks;
    hazard->climax_at -= ticks;
    hazard->recovery_at -= ticks;
}

static int compare_id(const void *id, const void *hazard) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Hazard *)hazard)->id;
    return (wanted > found) - (wanted < found);
}

Hazard *hazard_find(const World *world, uint32_t id) {
    if (world->hazards.count == 0) return NULL;
    Hazard *hazard =
        bsearch(&id, world->hazards.items, (size_t)world->hazards.count, sizeof(Hazard), compare_id);
    return hazard && hazard_is_live(world, hazard) ? hazard : NULL;
}

Hazard *hazard_tied_to(const World *world, int slot) {
    for (int i = 0; i < world->hazards.count; i++) {
        Hazard *hazard = &world->hazards.items[i];
        if (hazard->is_tied && hazard->source.id == agent_at(world, slot)->id &&
            hazard_is_live(world, hazard))
            return hazard;
    }
    return NULL;
}

Event *hazard_tell(World *world, const Hazard *hazard, EventKind kind) {
    Event *event = world_tell(world, kind, hazard->source.id ? hazard->source.slot : -1);
    event->source = hazard->source;
    event->action = hazard->action;
    event->id = hazard->id;
    event->at = hazard->at;
    event->amount = vec_degrees(hazard->heading);
    return event;
}

void hazard_cut_short(World *world, Hazard *hazard) {
    if (!hazard) return;
    hazard->recovery_at = world->clock - HITBOX_LINGER_TICKS;
    if (world_has_audience(world, EVENT_HAZARD_END))
        hazard_tell(world, hazard, EVENT_HAZARD_END)->reason = END_REMOVED;
}

void hazards_expire(World *world) {
    Hazard *hazards = world->hazards.items;
    int kept = 0;
    for (int i = 0; i < world->hazards.count; i++) {
        if (world->clock == hazards[i].recovery_at && world_has_audience(world, EVENT_HAZARD_END))
            hazard_tell(world, &hazards[i], EVENT_HAZARD_END);
        if (world->clock >= hazards[i].recovery_at + HITBOX_LINGER_TICKS) continue;
        Hazard spare = hazards[kept];
        hazards[kept++] = hazards[i];
        if (i >= kept) hazards[i] = spare;
    }
    if (kept == world->hazards.count) return;
    world->hazards.count = kept;
    hazard_grid_rebuild(world);
}
