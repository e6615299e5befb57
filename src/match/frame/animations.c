#include "match/frame/animations.h"

const char *const ANIMATION_NAMES[] = {"none", "swing", "thrust", "shoot", "cast", "guard", "dodge", NULL};

// In degrees. A narrower blow goes straight ahead.
static const double SWUNG_FROM = 60;

static AnimationKind kind_of_attack(const HitSpec *hit) {
    if (hit->shot.speed > 0) return ANIMATION_SHOOT;
    if (hit->at_target || hit->helps) return ANIMATION_CAST;
    return hit->width > 0 || hit->arc.degrees < SWUNG_FROM ? ANIMATION_THRUST : ANIMATION_SWING;
}

Animation animation_of(const World *world, int slot) {
    const ActionRules *rules = rules_of(world, acting_at(world, slot));
    if (rules->hits)
        return (Animation){kind_of_attack(&rules->hit), rules->hit.reach, rules->hit.arc.degrees,
                           acting_at(world, slot)->target.id};
    if (rules->guards) return (Animation){.kind = ANIMATION_GUARD};
    bool moves = false, evades = false;
    for (const PhaseRules *phase = rules->phases; phase < rules->phases + ACTION_PHASES; phase++) {
        moves |= phase->moves;
        evades |= phase->moves && (phase->invulnerable || (!rules->interruptible &&
                                                           phase->move.speed > robot_at(world, slot)->speed));
    }
    bool casts = !moves && !rules->walks && rules->startup > 0 && !rules->interruptible;
    return (Animation){.kind = evades ? ANIMATION_DODGE : casts ? ANIMATION_CAST : ANIMATION_NONE};
}
