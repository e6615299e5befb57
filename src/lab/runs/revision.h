// A project as it was at a git revision.
#pragma once

#include "base/fault.h"

// Copies the scripts and maps that the folder `root` had then into the user's cache, where a command that
// plays them can find them later. The repository and its working files are only read. `folder` gets the
// copy's path.
bool revision_check_out(const char *root, const char *revision, Text *folder, Fault *fault);
