// The discs of a grid that touch or nearly do, each two once.
#pragma once

#include "sim/space/grid.h"

typedef struct {
    int a, b;     // entries
    double reach; // the distance at which they touch
    double share; // of any push between them that moves `a`
} Pair;

// All zeros is ready for use.
typedef struct {
    LIST(Pair) all;
    IntList firsts, seconds; // the candidates
} Pairs;

// For a grid that has just been built.
void pairs_find(Pairs *pairs, const Grid *grid);
void pairs_free(Pairs *pairs);
