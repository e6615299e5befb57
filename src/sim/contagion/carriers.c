#include "sim/contagion/carriers.h"

#include "sim/world/wake.h"

Carrier *carrier_of(World *world, int pathogen, int slot) {
    Carrier *carrier = carrier_find(world, pathogen, slot);
    if (carrier) return carrier;
    Outbreak *outbreak = outbreak_of(world, pathogen);
    // A copy from an earlier world leaves stale carriers beyond the count.
    LIST_RESERVE(outbreak->carriers, world->agents.count);
    while (outbreak->carriers.count < world->agents.count)
        LIST_PUSH(outbreak->carriers, (Carrier){0});
    LIST_RESIZE(outbreak->recalls, outbreak->carriers.count);
    LIST_RESIZE(outbreak->payloads, outbreak->carriers.count);
    outbreak->recalls.items[slot] = (Recall){0};
    outbreak->payloads.items[slot] = (Payload){0};
    carrier = &outbreak->carriers.items[slot];
    *carrier = (Carrier){.id = agent_at(world, slot)->id, .virulence = NAN, .susceptibility = NAN};
    return carrier;
}

void carrier_set_payload(World *world, int pathogen, int slot, Payload payload) {
    carrier_of(world, pathogen, slot);
    *payload_of(world, pathogen, slot) = payload;
}

void carriers_clear(World *world, int slot) {
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++)
        if (carrier_find(world, pathogen, slot)) *carrier_find(world, pathogen, slot) = (Carrier){0};
}

Traits carrier_traits(const World *world, int pathogen, int slot) {
    const RobotSpec *robot = robot_at(world, slot);
    const Carrier *carrier = carrier_find(world, pathogen, slot);
    Traits traits = {.virulence = 1, .susceptibility = 1};
    for (int i = 0; i < robot->trait_count; i++)
        if (robot->traits[i].name == outbreak_of(world, pathogen)->spec.trait) traits = robot->traits[i];
    if (carrier && !isnan(carrier->virulence)) traits.virulence = carrier->virulence;
    if (carrier && !isnan(carrier->susceptibility)) traits.susceptibility = carrier->susceptibility;
    return traits;
}

void carrier_expose(World *world, int pathogen, int slot, double amount) {
    Carrier *carrier = carrier_of(world, pathogen, slot);
    carrier->level = clamp(carrier->level + amount, 0, 1);
    carrier_review(world, pathogen, slot, (AgentRef){0});
}

void carrier_review(World *world, int pathogen, int slot, AgentRef source) {
    Carrier *carrier = carrier_find(world, pathogen, slot);
    bool infected = carrier_is_over_threshold(carrier, &outbreak_of(world, pathogen)->spec);
    if (infected == carrier->infected) return;
    carrier->infected = infected;
    carrier->infected_by = infected ? source.id : 0;
    carrier->next_scan = world->clock + outbreak_of(world, pathogen)->spec.delay;
    mind_wake(world, slot, infected ? WAKE_INFECTION : WAKE_CURE);
    if (!infected) return;
    Event *event = world_emit(world, EVENT_INFECTION, slot);
    event->target = event->agent;
    event->source = source;
    event->pathogen = pathogen;
    event->at = disc_at(world, slot)->position;
}
