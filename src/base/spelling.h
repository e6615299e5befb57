// Finds the valid name nearest to a mistyped one. Offer every valid name, then read the result.
#pragma once

#include "base/text.h"

typedef struct {
    const char *typed;
    const char *nearest; // NULL until a name has been offered
    int distance;
} Spelling;

// Letters added, dropped, changed, or swapped with a neighbour. Their case does not count.
int spelling_edits(const char *a, const char *b);

Spelling spelling_of(const char *typed);
// Of equally near names the first in byte order wins, so the order of offers does not matter.
void spelling_offer(Spelling *spelling, const char *name);
// Whether the nearest name is near enough to be what was meant.
bool spelling_is_close(const Spelling *spelling);
