// Where a game's world finds its files: spar's own in the library, and the project's on disk or with the
// game.
#pragma once

#include "library/guest.h"

// The name of the map that is made from the game's grid.
#define GRID_MAP "(grid)"

// As Sources.fetch and Sources.list, for the world that is their context.
int files_fetch(void *context, const char *path, Text *out);
bool files_list(void *context, const char *folder, StringList *paths);
// Fills in the world's project, or else its fault.
bool files_find_scenario(SparWorld *world, const SparOptions *options);
// Whether a file can never change.
bool files_is_built_in(const char *path);
