#include "sim/witnesses.h"

#include "map/walls.h"
#include "sim/body/turning.h"
#include "sim/world/queries.h"

static const double SIGHT_MOST = 30;        // metres
enum { OWN_HURT_TICKS = TICKS_PER_SECOND }; // for which its own hurt matters more than another's

double witnesses_sight(const World *world) {
    double longest = 0;
    for (int i = 0; i < world->robot_specs.count; i++) {
        const RobotSpec *robot = &world->robot_specs.items[i];
        if (robot->has_senses || robot->perceives)
            longest = greater(longest, robot->has_senses ? robot->sight : INFINITY);
    }
    return lesser(longest, SIGHT_MOST);
}

static bool anyone_perceives(const World *world) {
    for (int i = 0; i < world->robot_specs.count; i++)
        if (world->robot_specs.items[i].perceives) return true;
    return false;
}

static bool sees(const World *world, int slot, Vec2 point) {
    return agent_has_in_view(world, slot, point) &&
           walls_can_see(world->map, disc_at(world, slot)->position, point);
}

static void tell(World *world, int slot, int team, Witnessed blow) {
    Witnessed *known = witnessed_at(world, slot);
    bool is_preoccupied = known->is_own && !blow.is_own && blow.clock < known->clock + OWN_HURT_TICKS;
    if (robot_at(world, slot)->perceives && !is_preoccupied &&
        relation_between(world, team, agent_at(world, slot)->team) != RELATION_ALLY)
        *known = blow;
}

void witnesses_tell(World *world, int victim, int team, Vec2 from) {
    if (!anyone_perceives(world)) return;
    Witnessed blow = {disc_at(world, victim)->position, from, (uint32_t)world->clock, .is_own = true,
                      .has_fallen = true};
    tell(world, victim, team, blow);
    blow.is_own = false;
    Filter allies = ANYONE;
    allies.allies_of = agent_at(world, victim)->team;
    allies.left_out = agent_at(world, victim)->id;
    const IntList *near = query_near(world, blow.at, witnesses_sight(world), &allies);
    for (int i = 0; i < near->count; i++)
        if (robot_at(world, near->items[i])->perceives && sees(world, near->items[i], blow.at))
            tell(world, near->items[i], team, blow);
}
