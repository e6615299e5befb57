#include "library/events.h"

// 0 for those that the game is not told of.
static const SparEventKind KINDS[EVENT_BREAKDOWN + 1] = {[EVENT_SPAWN] = SPAR_EVENT_SPAWN,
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
                                                         [EVENT_REMOVE] = SPAR_EVENT_REMOVE,
                                                         [EVENT_ACTION_PHASE] = SPAR_EVENT_ACTION_PHASE,
                                                         [EVENT_SHOT_START] = SPAR_EVENT_SHOT_START,
                                                         [EVENT_SHOT_END] = SPAR_EVENT_SHOT_END,
                                                         [EVENT_HAZARD_START] = SPAR_EVENT_HAZARD_START,
                                                         [EVENT_HAZARD_END] = SPAR_EVENT_HAZARD_END,
                                                         [EVENT_STATE] = SPAR_EVENT_STATE,
                                                         [EVENT_OVERLAY] = SPAR_EVENT_OVERLAY,
                                                         [EVENT_BREAKDOWN] = SPAR_EVENT_BREAKDOWN};

void events_keep(void *observer, const World *fight) {
    SparWorld *world = observer;
    for (int i = 0; world->is_stepping && i < fight->events.count; i++) {
        const Event *event = &fight->events.items[i];
        if (event->kind != EVENT_EMITTED && !KINDS[event->kind]) continue;
        AgentRef who = event->kind == EVENT_HIT || event->kind == EVENT_BLOCK ? event->target : event->agent;
        bool is_at_agent = agent_exists(fight, who) && !event_is_of_shot_or_hazard(event->kind);
        LIST_PUSH(world->told, (Told){*event, is_at_agent ? disc_at(fight, who.slot)->position : event->at});
    }
}

static const char *name_of(const Match *match, const Event *event) {
    if (event_has_reason(event->kind)) return END_REASON_NAMES[event->reason];
    switch (event->kind) {
    case EVENT_EMITTED: return game_event_field(match_script(match), event->report, "kind").text;
    case EVENT_STATE: return game_event_field(match_script(match), event->report, "to").text;
    case EVENT_OVERLAY: return game_event_field(match_script(match), event->report, "overlay").text;
    case EVENT_ACTION_PHASE: return PHASE_NAMES[event->phase];
    case EVENT_SPAWN:
    case EVENT_DEATH:
    case EVENT_REMOVE:
    case EVENT_BREAKDOWN: return match_world(match)->robot_specs.items[event->robot].name.text;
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
        *shown = (SparEvent){.kind = KINDS[event->kind],
                             .agent = guest_handle(world, event->agent.id),
                             .target = guest_handle(world, event->target.id),
                             .source = guest_handle(world, event->source.id),
                             .x = world->told.items[i].at.x,
                             .y = world->told.items[i].at.y,
                             .amount = event->amount};
        if (event->kind == EVENT_OVERLAY)
            shown->amount = game_event_field(match_script(world->match), event->report, "added").number;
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

uint32_t spar_event_id(SparWorld *world, int index) {
    const Event *event =
        world && index >= 0 && index < world->told.count ? &world->told.items[index].event : NULL;
    return event && event_is_of_shot_or_hazard(event->kind) ? event->id : 0;
}
