#include "sim/combat/friendly_fire.h"

#include "sim/actions.h"
#include "sim/body/aiming.h"
#include "sim/combat/hitbox.h"

// One who stands beyond the target is not in the way of shots, unless they spread wider than the target is.
static bool is_shielded(const World *world, const Attack *attack, Vec2 spot, int slot) {
    const HitSpec *hit = attack->hit;
    double distance = vec_distance(attack->from, spot);
    bool is_narrow =
        hit->shot.spread == 0 ||
        (hit->shot.spread < 180 && hit->arc.half.y * distance <= disc_at(world, attack->target.slot)->radius);
    return hit->shot.speed > 0 && is_narrow &&
           vec_distance(attack->from, disc_at(world, slot)->position) > distance;
}

int friendly_fire_victim(World *world, int slot, int action, int target) {
    const ActionRules *rules = &world->action_specs.items[action].rules;
    if (!hit_hurts_allies(&rules->hit)) return -1;
    HitSpec hit = action_hit_by(world, slot, action);
    Vec2 at = disc_at(world, slot)->position, spot = aim_spot(world, slot, target, &hit, rules->startup);
    Attack attack = {.source = agent_ref(world, slot),
                     .target = agent_ref(world, target),
                     .team = agent_at(world, slot)->team,
                     .hazard = hit.at_target,
                     .hit = &hit,
                     .from = hit.at_target ? spot : at,
                     .heading = vec_unit(vec_sub(spot, at), agent_at(world, slot)->heading)};
    const IntList *victims = hitbox_victims(world, &attack);
    for (const int *victim = victims->items; victim < victims->items + victims->count; victim++) {
        bool is_ally = *victim == slot || agents_relation(world, slot, *victim) == RELATION_ALLY;
        if (is_ally && *victim != target && !is_shielded(world, &attack, spot, *victim)) return *victim;
    }
    return -1;
}
