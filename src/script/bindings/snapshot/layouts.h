// The names under which a snapshot holds the core's state. Users keep them in their files, so they stay.
#pragma once

#include "script/bindings/snapshot/layout.h"

// One of those that have lately given an agent a dose.
typedef struct {
    uint32_t source, at;
} Dosing;

// With its place among those that the agent has used.
typedef struct {
    Meter level;
    int place;
} UsedMeter;

// What the world holds outside its lists, and the script's random stream.
typedef struct {
    uint32_t last_id, last_emitter, last_hazard, last_volley, last_shot, squeezes_until;
    int last_rank, placed;
    Tick sides_changed_at;
    bool walls_changed, has_crush;
    Random random, script_random;
    AgentRef featured;
} Counters;

extern const Member AGENT_LAYOUT[], DISC_LAYOUT[], HEAD_LAYOUT[], MIND_LAYOUT[], WITNESSED_LAYOUT[];
extern const Member STEERING_LAYOUT[], TRAFFIC_LAYOUT[], DETOUR_LAYOUT[], ANCHORING_LAYOUT[], POINT_LAYOUT[];
extern const Member ACTION_LAYOUT[], RULES_LAYOUT[], HIT_LAYOUT[], REELING_LAYOUT[], DANGER_LAYOUT[];
extern const Member CONTACT_LAYOUT[], COOLDOWN_LAYOUT[], METER_LAYOUT[], CARRIER_LAYOUT[], DOSING_LAYOUT[];
extern const Member SHOT_LAYOUT[], EXPOSURE_LAYOUT[], HAZARD_LAYOUT[], EMITTER_LAYOUT[];
extern const Member TEAM_LAYOUT[], TREATY_LAYOUT[], COUNTERS_LAYOUT[];
extern const Member TEMPO_LAYOUT[], PAYLOAD_LAYOUT[];
// Only a save has these.
extern const Member CRUISE_LAYOUT[], ROOM_LAYOUT[], BUSY_LAYOUT[], HOSTING_LAYOUT[], JUDGING_LAYOUT[];
extern const Member HOST_BODY_LAYOUT[], REMAINS_LAYOUT[], INPUT_LAYOUT[], EVENT_LAYOUT[], SCRIPT_LAYOUT[];
