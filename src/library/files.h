// Where a game's world finds its files: spar's own in the library, and the project's on disk or with the
// game.
#pragma once

#include "library/guest.h"

// The name of the map that is made from the game's grid.
#define GRID_MAP "(grid)"

// As Sources.fetch, for the world that is its context.
int files_fetch(void *context, const char *path, Text *out);
// Fills in the world's project, or else its fault.
bool files_find_scenario(SparWorld *world, const SparOptions *options);
// Whether a file can never change.
bool files_is_built_in(const char *path);
