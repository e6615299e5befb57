#include "sim/combat/exposures.h"

#include "sim/combat/blows.h"

// Where that pair is in the list, or belongs.
static int place_of(const World *world, uint32_t volley, uint32_t victim) {
    int low = 0, high = world->exposures.count;
    while (low < high) {
        const Exposure *middle = &world->exposures.items[(low + high) / 2];
        if (middle->volley < volley || (middle->volley == volley && middle->victim.id < victim))
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return low;
}

void exposure_note(World *world, uint32_t volley, AgentRef victim, bool is_struck) {
    int place = place_of(world, volley, victim.id);
    if (place == place_of(world, volley, victim.id + 1)) {
        int later = LIST_PUSH(world->exposures, (Exposure){0}) - place;
        Exposure *added = &world->exposures.items[place];
        memmove(added + 1, added, (size_t)later * sizeof *added);
        *added = (Exposure){volley, victim, false};
    }
    world->exposures.items[place].is_struck |= is_struck;
}

void exposures_count_dodges(World *world, uint32_t volley, const Attack *attack) {
    int first = place_of(world, volley, 0), end = place_of(world, volley + 1, 0);
    if (first == end) return;
    Exposure *all = world->exposures.items;
    for (int i = first; i < end; i++)
        if (!all[i].is_struck) blow_dodged(world, attack, all[i].victim);
    memmove(all + first, all + end, (size_t)(world->exposures.count - end) * sizeof *all);
    world->exposures.count -= end - first;
}
