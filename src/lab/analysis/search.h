// Finds the point at which noisy readings average zero, by response surfaces: it surveys the whole space,
// then again and again samples a region round the best point, fits a plane to all the readings there, and
// moves to the plane's best point. No single reading decides anything, so luck cannot lead it far.
#pragma once

#include "base/list.h"
#include "lab/results/results.h"

enum { GOAL_LIMIT = 8 };

// Each coordinate runs from 0 to 1.
typedef struct {
    double at[AXIS_LIMIT];
    // How far one trial there fell from each goal, in that goal's tolerances. NaN if it has no reading.
    double misses[GOAL_LIMIT];
} Sample;

typedef struct {
    int dimensions, goals;
    double steps[AXIS_LIMIT]; // how many lie between 0 and 1; every sample is on one
    int effort;               // it takes up to twice as many samples
    int64_t seed;
    // Fills in the samples' misses, each from a new trial. Returns false to give up.
    bool (*measure)(void *context, Sample *samples, int count);
    void *context;
} Search;

// `best` gets the point whose squared misses add up to least. Returns false if `measure` gave up.
bool search_run(const Search *search, double best[AXIS_LIMIT]);
