// What the world keeps of contagion: each pathogen's carriers, and the emitters.
#pragma once

#include "sim/world/agent.h"

enum { REMEMBERED_SOURCES = 32, PATHOGEN_LIMIT = 64, EMITTER_LIMIT = 100000 };

typedef struct {
    Name name;
    uint64_t trait; // the hash of its name, by which robots list it
    double threshold, fraction, range, decay;
    Tick memory, delay;
    int32_t color; // 0xRRGGBB, or -1
    bool has_rule; // a script has the last word on each dose
} PathogenSpec;

enum { PAYLOAD_NONE = 0, PAYLOAD_DIRECTION = -1 };

typedef struct {
    int value; // one of the above, or the script layer's number for a value of its own
    Vec2 direction;
} Payload;

// One agent and one pathogen, in one cache line.
typedef struct {
    uint32_t id; // 0 until the agent in its slot has had something to do with the pathogen
    uint32_t infected_by;
    bool infected;
    uint8_t remembered, oldest; // how many sources it recalls, and where the ring of them starts
    uint32_t oldest_at;         // when that one dosed it
    double level;
    double virulence, susceptibility; // NAN: the robot's
    Tick next_scan;
    double largest_dose; // of this tick,
    AgentRef largest_source;
} Carrier;

// A ring of the sources that a carrier has lately taken a dose from. A free place has source 0.
typedef struct {
    uint32_t sources[REMEMBERED_SOURCES];
    uint32_t dosed_at[REMEMBERED_SOURCES];
} Recall;

// The lists go by slot. They are empty until the pathogen is first used, so that it costs nothing.
typedef struct {
    PathogenSpec spec;
    LIST(Carrier) carriers;
    LIST(Recall) recalls;
    LIST(Payload) payloads;
} Outbreak;

typedef struct {
    uint32_t id;
    int pathogen;
    Vec2 at;
    double level, virulence;
    double fraction; // negative: the pathogen's
    int payload;
    Tick next_scan, ends;
} Emitter;

typedef struct {
    int pathogen;
    AgentRef receiver, source; // nobody for an emitter
    double amount, distance;
    Payload payload;
} Dose;
