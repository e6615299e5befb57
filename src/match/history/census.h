// The course of each pathogen so far, for the view: where it infected, and how many it held. It takes the
// same room however long and wide the fight: when it is full, it halves its detail.
#pragma once

#include "sim/world/world.h"

enum { CENSUS_PATHOGENS = 4 };
enum { CENSUS_SIDE = 64 };     // cells of the heat map
enum { CENSUS_SAMPLES = 240 }; // points of the curve

// All zeros is empty. Pathogens beyond the first few are not followed.
typedef struct {
    Vec2 corner;
    double cell; // metres; 0 until the first infection
    uint16_t infections[CENSUS_PATHOGENS][CENSUS_SIDE * CENSUS_SIDE];

    int samples, doublings; // the samples are census_interval apart, from tick 0
    int population[CENSUS_SAMPLES], infected[CENSUS_PATHOGENS][CENSUS_SAMPLES];
} Census;

static inline Tick census_interval(const Census *census) {
    return (Tick)(TICKS_PER_SECOND / 4) << (unsigned)census->doublings;
}

// Call it with the tick's events still queued.
void census_record(Census *census, const World *world);
int census_count_infected(const World *world, int pathogen);
