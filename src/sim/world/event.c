#include "sim/world/event.h"

const char *const EVENT_NAMES[] = {
    "spawn",        "action",     "cancel",     "danger",   "hit",          "block",
    "parry",        "dodge",      "stagger",    "death",    "decision",     "infection",
    "state",        "heal",       "damage",     "become",   "overlay",      "remove",
    "hazard_start", "hazard_end", "shot_start", "shot_end", "action_phase", "attack_contact",
    "emitted",      "check",      "climax",     "end",      "overlay_end",  "empty",
    "choice",       "breakdown",  NULL};

const char *const END_REASON_NAMES[] = {"finished", "cancelled", "replaced", "arrived", "staggered",
                                        "died",     "removed",   "hit",      "wall",    NULL};

const char *event_amount_name(EventKind kind) {
    switch (kind) {
    case EVENT_ATTACK_CONTACT:
    case EVENT_HIT:
    case EVENT_BLOCK: return "damage";
    case EVENT_STAGGER: return "stun";
    case EVENT_DANGER: return "time_left";
    case EVENT_HEAL:
    case EVENT_DAMAGE: return "amount";
    case EVENT_HAZARD_START:
    case EVENT_HAZARD_END:
    case EVENT_SHOT_START:
    case EVENT_SHOT_END: return "facing";
    default: return NULL;
    }
}
