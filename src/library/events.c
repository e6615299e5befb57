#include "library/events.h"

// 0 for those that the game is not told of. Some are raised only while a script listens for them.
static const SparEventKind KINDS[EVENT_EMITTED] = {[EVENT_SPAWN] = SPAR_EVENT_SPAWN,
                                                   [EVENT_ACTION] = SPAR_EVENT_ACTION,
                                                   [EVENT_CANCEL] = SPAR_EVENT_CANCEL,
                                                   [EVENT_DANGER] = SPAR_EVENT_DANGER,
                                                   [EVENT_HIT] = SPAR_EVENT_HIT,
                                                   [EVENT_BLOCK] = SPAR_EVENT_BLOCK,
                                                   [EVENT_PARRY] = SPAR_EVENT_PARRY,
                                                   [EVENT_DODGE] = SPAR_EVENT_DODGE,
                                                   [EVENT_STAGGER] = SPAR_EVENT_STAGGER,
                                                   [EVENT_DEATH] = SPAR_EVENT_DEATH,
                                                   [EVENT_INFECTION] = SPAR_EVENT_INFECTION,
                                                   [EVENT_HEAL] = SPAR_EVENT_HEAL,
                                                   [EVENT_DAMAGE] = SPAR_EVENT_DAMAGE,
                                                   [EVENT_BECOME] = SPAR_EVENT_BECOME,
                                                   [EVENT_REMOVE] = SPAR_EVENT_REMOVE};

void events_keep(void *observer, const World *fight) {
    SparWorld *world = observer;
    for (int i = 0; world->is_stepping && i < fight->events.count; i++) {
        const Event *event = &fight->events.items[i];
        if (event->kind > EVENT_EMITTED || (event->kind < EVENT_EMITTED && !KINDS[event->kind])) continue;
        AgentRef who = event->kind == EVENT_HIT || event->kind == EVENT_BLOCK ? event->target : event->agent;
        LIST_PUSH(world->told,
                  (Told){*event, agent_exists(fight, who) ? disc_at(fight, who.slot)->position : event->at});
    }
}

static const char *name_of(const Match *match, const Event *event) {
    switch (event->kind) {
    case EVENT_EMITTED: return game_event_name(match_script(match), event->report);
    case EVENT_CANCEL: return END_REASON_NAMES[event->reason];
    case EVENT_INFECTION: return outbreak_of(match_world(match), event->pathogen)->spec.name.text;
    default: return "";
    }
}

static bool list_events(SparWorld *world, void *unused) {
    (void)unused;
    const World *fight = match_world(world->match);
    LIST_RESIZE(world->events, world->told.count);
    for (int i = 0; i < world->told.count; i++) {
        const Event *event = &world->told.items[i].event;
        SparEvent *shown = &world->events.items[i];
        *shown = (SparEvent){.kind = event->kind == EVENT_EMITTED ? SPAR_EVENT_OWN : KINDS[event->kind],
                             .agent = guest_handle(world, event->agent.id),
                             .target = guest_handle(world, event->target.id),
                             .source = guest_handle(world, event->source.id),
                             .x = world->told.items[i].at.x,
                             .y = world->told.items[i].at.y,
                             .amount = event->amount};
        if (event->action != NO_ACTION)
            string_copy(shown->action, SPAR_NAME_SIZE, fight->action_specs.items[event->action].name.text);
        string_copy(shown->name, SPAR_NAME_SIZE, name_of(world->match, event));
    }
    return true;
}

const SparEvent *spar_get_events(SparWorld *world, int *count) {
    bool listed = guest_do(world, list_events, NULL);
    if (count) *count = listed ? world->events.count : 0;
    return listed ? world->events.items : NULL;
}
