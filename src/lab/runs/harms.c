#include "lab/runs/harms.h"

#include <float.h>

#include "lab/results/harm.h"
#include "script/catalogue.h"

void harms_note(Harms *harms, const Event *event) {
    EventKind kind = event->kind;
    bool hurts = kind == EVENT_HIT || kind == EVENT_BLOCK || kind == EVENT_PARRY || kind == EVENT_DAMAGE;
    if (kind != EVENT_DEATH && !(hurts && event->amount > 0)) return;
    const Harm *harm = &event->harm;
    uint64_t victim =
        hash_int(hash_int(hash_int(0, harm->is_friendly), harm->victim_team), harm->victim_robot);
    int *place = lookup_place(&harms->places, hash_int(hash_int(victim, harm->robot), event->action));
    if (*place < 0) *place = LIST_PUSH(harms->totals, (HarmTotal){.harm = *harm, .action = event->action});
    if (hurts)
        harms->totals.items[*place].damage += event->amount;
    else
        harms->totals.items[*place].kills++;
}

void harms_write(const Harms *harms, const Match *match, Text *cell) {
    const World *world = match_world(match);
    for (int i = 0; i < harms->totals.count; i++) {
        const HarmTotal *total = &harms->totals.items[i];
        const Harm *harm = &total->harm;
        HarmEntry entry = {.kind = harm->is_friendly ? HARM_TO_ALLIES : HARM_TO_TEAM,
                           .damage = lesser(total->damage, DBL_MAX / 2),
                           .kills = total->kills};
        if (harm->robot != NO_ROBOT) entry.robot = world->robot_specs.items[harm->robot].name;
        if (total->action != NO_ACTION) entry.action = world->action_specs.items[total->action].name;
        if (harm->victim_team != NO_TEAM) entry.victim = world->teams.items[harm->victim_team].name;
        harm_write(&entry, cell);
        if (!catalogue_has_buttons(match_script(match), harm->victim_robot)) continue;
        entry.kind = HARM_TO_PLAYER;
        entry.victim = world->robot_specs.items[harm->victim_robot].name;
        harm_write(&entry, cell);
    }
}

void harms_free(Harms *harms) {
    LIST_FREE(harms->totals);
    lookup_free(&harms->places);
}
