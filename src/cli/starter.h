// The files that a new project starts with.
#pragma once

#include "base/fault.h"
#include "base/list.h"

// Writes them all, or none if one of them exists. `written` gets their paths.
bool starter_write(const char *shipped, const char *folder, StringList *written, Fault *fault);
