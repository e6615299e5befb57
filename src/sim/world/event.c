#include "sim/world/event.h"

const char *const EVENT_NAMES[] = {
    "spawn",  "action",  "cancel",  "danger",   "hit",          "block",          "parry",
    "dodge",  "stagger", "death",   "decision", "infection",    "state",          "heal",
    "damage", "become",  "overlay", "remove",   "hazard_start", "attack_contact", NULL};

const char *const END_REASON_NAMES[] = {"finished",  "cancelled", "replaced", "arrived",
                                        "staggered", "died",      "removed"};

const char *event_amount_name(EventKind kind) {
    switch (kind) {
    case EVENT_ATTACK_CONTACT:
    case EVENT_HIT:
    case EVENT_BLOCK: return "damage";
    case EVENT_STAGGER: return "stun";
    case EVENT_DANGER: return "time_left";
    case EVENT_HEAL:
    case EVENT_DAMAGE: return "amount";
    default: return NULL;
    }
}
