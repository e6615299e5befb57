// Simulates a recording again from its own scripts and commands, and compares every tick's hash.
#pragma once

#include "match/recording/recording.h"

// Refuses a recording of another version. The scripts see no file but the recording's, and `shipped` holds
// the internal modules.
bool verify_recording(Recording *recording, const char *shipped, Watchdog *watchdog, Fault *fault);
