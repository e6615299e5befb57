// A recording's bytes, to be given to someone else.
#pragma once

#include "match/recording/recording.h"

// As far as it is whole.
bool recording_copy_whole(Recording *recording, Text *out, Fault *fault);
// Only what is needed to watch it: no script, path, setting or command, and no branch that was given up.
bool recording_copy_sights(Recording *recording, Text *out, Fault *fault);
