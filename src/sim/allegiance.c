#include "sim/allegiance.h"

#include "sim/actions.h"
#include "sim/agents.h"
#include "sim/meters.h"
#include "sim/world/cruise.h"
#include "sim/world/queries.h"

static bool targets_an_enemy(const World *world, int slot) {
    const Agent *agent = agent_at(world, slot);
    return agent->alive && agent_lives(world, agent->target) &&
           agents_relation(world, slot, agent->target.slot) == RELATION_ENEMY;
}

// A healer's patient, or a dummy with no team, was never an enemy and stays its target.
static void list_foes(const World *world, IntList *foes) {
    foes->count = 0;
    for (int i = 0; i < world->roster.count; i++)
        if (targets_an_enemy(world, world->roster.items[i])) LIST_PUSH(*foes, world->roster.items[i]);
}

// It gives up the chase too, but an action that it is committed to runs its course.
static void drop_target(World *world, int slot) {
    uint32_t former = agent_at(world, slot)->target.id;
    agent_set_target(world, slot, (AgentRef){0});
    if (steering_at(world, slot)->subject.id == former) steering_stop(world, slot);
    if (acting_at(world, slot)->target.id == former && agent_can_obey(world, slot) == ORDER_OK)
        action_end(world, slot, END_CANCELLED);
}

// Leaves in the list those who have let go.
static void drop_former_enemies(World *world, IntList *foes) {
    int count = 0;
    for (int i = 0; i < foes->count; i++) {
        if (targets_an_enemy(world, foes->items[i])) continue;
        drop_target(world, foes->items[i]);
        foes->items[count++] = foes->items[i];
    }
    foes->count = count;
}

static void take_attacks_along(World *world, const Agent *agent) {
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i].shooter.id == agent->id)
            world->projectiles.items[i].team = agent->team;
    for (int i = 0; i < world->hazards.count; i++)
        if (world->hazards.items[i].source.id == agent->id) world->hazards.items[i].team = agent->team;
}

// Its old team has not lost it, as it loses those who die.
void allegiance_set_team(World *world, int slot, int team, IntList *dropped) {
    list_foes(world, dropped);
    if (team_at(world, slot)) {
        team_at(world, slot)->spawned--;
        team_at(world, slot)->alive--;
    }
    agent_at(world, slot)->team = team;
    team_enlist(world, team);
    meters_enrol(world, slot);
    queries_note_placed(world, slot);
    take_attacks_along(world, agent_at(world, slot));
    drop_former_enemies(world, dropped);
}

void allegiance_set_relation(World *world, int a, int b, Relation relation, IntList *dropped) {
    list_foes(world, dropped);
    treaty_set(world, a, b, relation);
    drop_former_enemies(world, dropped);
}
