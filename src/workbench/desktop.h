// Hands a project's files to the user's own programs, and finds names for new ones.
#pragma once

#include "workbench/live.h"

// In their editor. It must be a script that the fight has read. One of spar's own is first copied into the
// project, unless a line above 0 is only to be looked at.
void live_show_file(Live *live, const char *file, int line);
// The project's, in their file manager.
void live_show_folder(Live *live);
// Such as FOLDER/duel_120ENDING, with a further number if that is taken.
void desktop_name_file(const char *folder, Name scenario, Tick tick, const char *ending, Text *path);
