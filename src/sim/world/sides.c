#include "sim/world/sides.h"

const char *const RELATION_NAMES[] = {"enemy", "neutral", "ally", NULL};

int world_find_team(const World *world, const char *name) {
    for (int team = 0; team < world->teams.count; team++)
        if (strcmp(world->teams.items[team].name.text, name) == 0) return team;
    return NO_TEAM;
}

int world_team(World *world, const char *name) {
    int team = world_find_team(world, name);
    return team != NO_TEAM ? team : LIST_PUSH(world->teams, (Team){.name = name_from(name)});
}

static int compare_treaties(const void *first, const void *second) {
    const Treaty *a = first, *b = second;
    return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static Treaty *find_treaty(const World *world, int a, int b) {
    Treaty wanted = {.low = int_min(a, b), .high = int_max(a, b)};
    return LIST_FIND(world->treaties, &wanted, compare_treaties);
}

Relation treaty_between(const World *world, int a, int b) {
    const Treaty *treaty = find_treaty(world, a, b);
    return treaty ? treaty->relation : RELATION_ENEMY;
}

bool team_has_or_had_enemy(const World *world, int team) {
    if (team_of(world, team)->had_enemy) return true;
    for (int other = 0; team_of(world, team)->rank > 0 && other < world->teams.count; other++)
        if (team_of(world, other)->rank > 0 && relation_between(world, team, other) == RELATION_ENEMY)
            return true;
    return false;
}

// Enmity is remembered only once a tick has passed, so a script may spawn first and make peace afterwards.
static void note_change_of_sides(World *world) {
    if (world->sides_changed_at == world->clock) return;
    world->sides_changed_at = world->clock;
    for (int team = 0; team < world->teams.count; team++)
        team_of(world, team)->had_enemy = team_has_or_had_enemy(world, team);
}

void team_enlist(World *world, int team) {
    if (team == NO_TEAM) return;
    if (team_of(world, team)->rank == 0) {
        note_change_of_sides(world);
        team_of(world, team)->rank = ++world->last_rank;
    }
    team_of(world, team)->spawned++;
    team_of(world, team)->alive++;
}

void treaty_set(World *world, int a, int b, Relation relation) {
    note_change_of_sides(world);
    if (!find_treaty(world, a, b)) {
        LIST_PUSH(world->treaties, (Treaty){int_min(a, b), int_max(a, b), relation});
        LIST_SORT(world->treaties, compare_treaties);
    }
    find_treaty(world, a, b)->relation = relation;
}

static bool are_enemies_left(const World *world) {
    for (int a = 0; a < world->teams.count; a++)
        for (int b = a + 1; team_of(world, a)->alive > 0 && b < world->teams.count; b++)
            if (team_of(world, b)->alive > 0 && relation_between(world, a, b) == RELATION_ENEMY) return true;
    return false;
}

bool world_is_decided(const World *world, int *winner) {
    *winner = NO_TEAM;
    if (are_enemies_left(world)) return false;
    bool has_had_enemies = false;
    for (int team = 0; team < world->teams.count; team++) {
        if (!team_has_or_had_enemy(world, team)) continue;
        has_had_enemies = true;
        bool is_first = *winner == NO_TEAM || team_of(world, team)->rank < team_of(world, *winner)->rank;
        if (team_of(world, team)->alive > 0 && is_first) *winner = team;
    }
    return has_had_enemies;
}
