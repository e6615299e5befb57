#include "sim/steering/spacing.h"

#include "sim/world/queries.h"

static double push_from(const World *world, int slot, int other, const Spacing *spacing, double gap) {
    if (agent_at(world, other)->id == spacing->partner) return spacing->grip * (spacing->gap - gap);
    bool is_of_team = agent_at(world, other)->team == agent_at(world, slot)->team;
    return greater(0, 1 - gap / (is_of_team ? spacing->team_room : spacing->other_room));
}

Vec2 spacing_push(World *world, int slot, const Spacing *spacing) {
    const Disc *disc = disc_at(world, slot);
    const IntList *near = query_near(world, disc->position, disc->radius + spacing->team_room, &ANYONE);
    Vec2 sum = {0, 0};
    for (const int *other = near->items; other < near->items + near->count; other++) {
        Vec2 away = vec_sub(disc->position, disc_at(world, *other)->position);
        double distance = vec_length(away);
        if (distance == 0) continue;
        double gap = distance - disc->radius - disc_at(world, *other)->radius;
        double push = push_from(world, slot, *other, spacing, gap);
        sum = vec(sum.x + push * away.x / distance, sum.y + push * away.y / distance);
    }
    return sum;
}
