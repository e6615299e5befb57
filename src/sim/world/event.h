// What happened. The core only queues events; scripts hear of them at the end of the tick.
#pragma once

#include "sim/world/agent.h"

typedef enum {
    EVENT_SPAWN,
    EVENT_ACTION,
    EVENT_CANCEL,
    EVENT_DANGER,
    EVENT_HIT,
    EVENT_BLOCK,
    EVENT_PARRY,
    EVENT_DODGE,
    EVENT_STAGGER,
    EVENT_DEATH,
    EVENT_DECISION,
    EVENT_INFECTION,
    EVENT_STATE,
    EVENT_HEAL,
    EVENT_DAMAGE,
    EVENT_BECOME,
    EVENT_OVERLAY,
    EVENT_REMOVE,
    EVENT_HAZARD_START,
    EVENT_HAZARD_END,
    EVENT_SHOT_START,
    EVENT_SHOT_END,
    EVENT_ACTION_PHASE,
    EVENT_ATTACK_CONTACT, // never queued: the script layer makes it of a hit, block or parry
    EVENT_PUBLIC_KINDS,
    // A script's own, whose report has its name.
    EVENT_EMITTED = EVENT_PUBLIC_KINDS,
    // These only call hooks.
    EVENT_CHECK,
    EVENT_CLIMAX,
    EVENT_END,
    EVENT_OVERLAY_END,
    EVENT_EMPTY,
    // Only for whoever observes the match: a brain has chosen an action, whatever it does about it.
    EVENT_CHOICE,
    // Likewise: a brain in a game has failed.
    EVENT_BREAKDOWN,
} EventKind;

typedef enum {
    END_FINISHED,
    END_CANCELLED,
    END_REPLACED,
    END_ARRIVED,
    END_STAGGERED,
    END_DIED,
    END_REMOVED,
    // Only of a shot.
    END_HIT,
    END_WALL,
} EndReason;

// Each ends with NULL.
extern const char *const EVENT_NAMES[], *const END_REASON_NAMES[];

enum { NO_ROBOT = -1 };

// Who hurt whom, as they were at that moment. A hook may change their robots and sides before the tick ends.
typedef struct {
    int robot; // or NO_ROBOT
    int victim_robot, victim_team;
    bool is_friendly;
} Harm;

typedef struct {
    EventKind kind;
    Tick tick;
    AgentRef agent, target, source;
    int robot; // what `agent` was at the time; it may become another before anyone hears of this
    int action;
    EndReason reason; // cancel, end, shot_end, hazard_end
    union {
        int meter;   // empty: which of the robot's
        uint32_t id; // of the shot or hazard
        Phase phase; // action_phase
    };
    int warning;       // hit, block, parry: ticks since the attack began
    EventKind outcome; // attack_contact
    double amount;     // hit, block, heal, damage: health. stagger: seconds. danger: seconds left. A shot or
                       // hazard: its facing
    Vec2 at; // spawn, infection, shots and hazards: where, since the agent may move before anyone hears of it
    double force;          // hit
    int pathogen;          // infection
    Harm harm;             // hit, block, parry, damage, death
    int report;            // the script layer's number for any further fields, or 0
    bool is_for_onlookers; // no script was listening when it was raised
} Event;

// Who would hear of an event, with a bit for each kind. Some are too many to raise for nobody.
typedef struct {
    unsigned scripts, anybody;
} Listeners;

static inline bool event_is_of_shot_or_hazard(EventKind kind) {
    return kind >= EVENT_HAZARD_START && kind <= EVENT_SHOT_END;
}

static inline bool event_has_reason(EventKind kind) {
    return kind == EVENT_CANCEL || kind == EVENT_SHOT_END || kind == EVENT_HAZARD_END;
}

// The field that carries `amount` for this kind, or NULL.
const char *event_amount_name(EventKind kind);
