// Each agent's time scale. Its timers are ticks of the world's clock, so time is slowed by putting them all
// off by a tick, and hastened by bringing them forward. Its speed is scaled, so it still moves on every tick.
#pragma once

#include "sim/world/sleepers.h"

#define TIME_SCALE_MOST 10.0

void tempo_set_scale(World *world, int slot, double scale);
// After its Tempo has been overwritten, from a scale of 1.
void tempo_resume(World *world, int slot);
void tempo_set_notice_delay(World *world, int slot, uint16_t ticks);
// Its brain has read the player's input.
void tempo_note_played(World *world, int slot);

// The rest are called only while somebody is retimed.
// Settles whom this tick stalls, and lets the quick skip ahead.
void tempo_begin_tick(World *world);
// Takes those who are stalled in the climax or recovery of an action off the attended.
void tempo_hold_blows(World *world);
// Just before the world's clock moves on, puts off the timers of the stalled.
void tempo_stall(World *world);
// Takes all who are stalled off the attended.
void tempo_hold_actions(World *world);

// How far its own clock is behind the world's.
static inline Tick tempo_lag(const World *world, int slot) {
    const Tempo *tempo = tempo_at(world, slot);
    return tempo->lag + (tempo->scale == 0 ? world->clock - tempo->frozen_at : 0);
}

static inline bool agent_is_stalled(const World *world, int slot) {
    return world->retimed > 0 && tempo_at(world, slot)->is_stalled;
}
