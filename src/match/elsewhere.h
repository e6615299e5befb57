// Tells a setting that is misspelt from one for a definition that the fight merely did not load.
#pragma once

#include "script/options.h"

// Loads each script of the project, and each of spar's own, for the settings that have matched nothing. One
// that fits a definition there gets that file as its `elsewhere`. The others may get a better hint.
void elsewhere_seek(const Project *project, Watchdog *watchdog, Settings *settings);
