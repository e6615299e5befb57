// Simulates a recording again from its own scripts and commands, and compares every tick's hash.
#pragma once

#include "match/recording/recording.h"

// The scripts see no file but the recording's. `shipped` holds this version's internal modules.
bool verify_recording(Recording *recording, const char *shipped, Watchdog *watchdog, Fault *fault);
