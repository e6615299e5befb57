// Definitions enter by name and agents by id, so that an unused definition or a reused slot changes nothing.
#include "sim/world/world.h"

static uint64_t hash_action(uint64_t hash, const World *world, int action) {
    return hash_string(hash, world->action_specs.items[action].name.text);
}

static uint64_t hash_body(uint64_t hash, const World *world, int slot) {
    const Agent *agent = agent_at(world, slot);
    const Disc *disc = disc_at(world, slot);
    hash = hash_string(hash_int(hash, agent->id), robot_at(world, slot)->name.text);
    hash = hash_number(hash_int(hash_int(hash, agent->team), agent->times_hurt), agent->health);
    hash = hash_bits(hash_vec(hash, agent->heading), agent->random.state);
    hash = hash_string(hash_int(hash, agent->target.id), agent->state);
    hash = hash_vec(hash_vec(hash, disc->position), disc->velocity);
    const Head *head = head_at(world, slot);
    hash = hash_vec(hash_vec(hash, vec(head->yaw.angle, head->yaw.rate)),
                    vec(head->pitch.angle, head->pitch.rate));
    hash = hash_string(hash_vec(hash_vec(hash, agent->aim), vec(disc->height, disc->climb)),
                       overlays_at(world, slot)->names);
    return hash_number(hash_number(hash, disc->radius), disc->inverse_mass);
}

static uint64_t hash_acting(uint64_t hash, const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const AgentLists *lists = lists_at(world, slot);
    if (acting->action != NO_ACTION) {
        hash = hash_int(hash_action(hash, world, acting->action), acting->target.id);
        hash = hash_int(hash_int(hash_int(hash, acting->climax_at), acting->recovery_at), acting->free_at);
    }
    for (int i = 0; i < lists->cooldowns.count; i++) {
        const Cooldown *cooldown = &lists->cooldowns.items[i];
        hash = hash_int(hash_action(hash, world, cooldown->action), cooldown->ready_at);
    }
    for (int i = 0; i < lists->meters.count; i++)
        hash = hash_int(hash_number(hash, lists->meters.items[i].value), lists->meters.items[i].regains_from);
    if (acting->stun_run.over_at > world->clock)
        hash = hash_int(hash_int(hash, acting->stun_run.began_at), acting->stun_run.over_at);
    hash = hash_vec(hash_int(hash, acting->stunned_until), acting->knockback);
    return hash_int(hash, acting->danger.clock == world->clock ? acting->danger.source.id : 0);
}

static uint64_t hash_intent(uint64_t hash, const World *world, int slot) {
    const Steering *steering = steering_at(world, slot);
    const Anchoring *anchoring = anchoring_at(world, slot);
    const Mind *mind = mind_at(world, slot);
    hash = hash_int(hash_vec(hash_int(hash, steering->mode), steering->goal), steering->subject.id);
    hash = hash_int(hash_int(hash_int(hash, anchoring->target.id), anchoring->layer), anchoring->index);
    if (mind->alarm) hash = hash_int(hash, mind->alarm);
    if (world->retimed > 0)
        hash = hash_vec(hash, vec(tempo_at(world, slot)->scale, tempo_at(world, slot)->owed));
    return hash_int(hash_int(hash_int(hash, mind->wakes), mind->next_think), mind->notice_delay);
}

static uint64_t hash_levels(uint64_t hash, const World *world, int slot) {
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++) {
        const Carrier *carrier = carrier_find(world, pathogen, slot);
        if (!carrier || carrier->level == 0) continue;
        hash = hash_number(hash_bits(hash, outbreak_of(world, pathogen)->spec.trait), carrier->level);
        hash = hash_vec(hash_int(hash_int(hash, carrier->infected), carrier->remembered),
                        payload_of(world, pathogen, slot)->direction);
    }
    return hash;
}

static uint64_t hash_team(uint64_t hash, const Team *team) {
    hash = hash_int(hash_int(hash_string(hash, team->name.text), team->spawned), team->alive);
    return hash_int(hash_int(hash_int(hash_number(hash, team->damage), team->hits), team->dodges),
                    team->stunned);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = hash_int(hash_int(0, world->tick), world->last_id);
    hash = hash_bits(hash_bits(hash, world->random.state), world->map ? world->map->hash : 0);
    for (int team = 0; team < world->teams.count; team++)
        hash = hash_team(hash, &world->teams.items[team]);
    for (int i = 0; i < world->treaties.count; i++) {
        const Treaty *treaty = &world->treaties.items[i];
        hash = hash_int(hash_int(hash_int(hash, treaty->low), treaty->high), treaty->relation);
    }
    for (int i = 0; i < world->projectiles.count; i++)
        hash = hash_vec(hash_vec(hash, world->projectiles.items[i].at), world->projectiles.items[i].heading);
    for (int i = 0; i < world->hazards.count; i++)
        hash = hash_int(hash_vec(hash, world->hazards.items[i].at), world->hazards.items[i].recovery_at);
    for (int i = 0; i < world->emitters.count; i++)
        hash = hash_int(hash_vec(hash, world->emitters.items[i].at), world->emitters.items[i].ends);
    for (int i = 0; i < world->roster.count; i++) {
        int slot = world->roster.items[i];
        if (!agent_at(world, slot)->alive) continue;
        hash = hash_intent(hash_acting(hash_body(hash, world, slot), world, slot), world, slot);
        hash = hash_levels(hash, world, slot);
    }
    return hash;
}
