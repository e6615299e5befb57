#include "sim/resume.h"

#include "sim/actions.h"
#include "sim/body/turning.h"
#include "sim/combat/hitbox.h"
#include "sim/world/cruise.h"
#include "sim/world/wake.h"

// Those in the box have seen it coming from the start, and a blow that has fallen does not fall again.
static void recall_contacts(World *world, int slot, Tick elapsed) {
    const Acting *acting = acting_at(world, slot);
    if (!rules_of(world, acting)->hits || world->clock >= acting->recovery_at) return;
    const IntList *victims = hitbox_victims(world, slot);
    Tick since = world->tick - elapsed;
    for (int i = 0; i < victims->count; i++)
        LIST_PUSH(lists_at(world, slot)->contacts, (Contact){.victim = agent_ref(world, victims->items[i]),
                                                             .first_covered = since,
                                                             .last_covered = world->tick,
                                                             .struck = world->clock > acting->climax_at});
}

void resume_action(World *world, int slot, int action, AgentRef target, Tick left) {
    double facing = agent_facing(world, slot);
    acting_at(world, slot)->stunned_until = 0;
    action_start(world, slot, action, target);
    agent_set_facing(world, slot, facing);
    Acting *acting = acting_at(world, slot);
    Tick elapsed = acting->free_at - world->clock - (left > 0 ? left : 1);
    if (elapsed <= 0) return;
    acting->started_at -= elapsed;
    acting->climax_at -= elapsed;
    acting->recovery_at -= elapsed;
    acting->free_at -= elapsed;
    recall_contacts(world, slot, elapsed);
}

void resume_stun(World *world, int slot, Tick left) {
    action_end(world, slot, END_STAGGERED);
    cruise_end(world, slot);
    mind_resume(world, slot);
    acting_at(world, slot)->stunned_until = world->clock + left;
}

void resume_cooldown(World *world, int slot, int action, Tick left) {
    AgentLists *lists = lists_at(world, slot);
    int index = 0;
    while (index < lists->cooldowns.count && lists->cooldowns.items[index].action != action)
        index++;
    LIST_RESIZE(lists->cooldowns, int_max(lists->cooldowns.count, index + 1));
    lists->cooldowns.items[index] = (Cooldown){action, world->clock + left};
}
