// What runs were given besides their seeds. A row keeps that only in its command, so it is read from there.
#pragma once

#include "base/text.h"

// All zeros is unknown.
typedef struct {
    bool are_known;
    StringList paths, values; // of each --set
    bool has_seconds;
    double seconds;
} Conditions;

// A path that is there already gets the new value.
void conditions_set(Conditions *conditions, const char *path, const char *value);
// From a command that spar wrote, on any system.
void conditions_read(Conditions *conditions, const char *command);
// NULL if the path has none.
const char *conditions_value(const Conditions *conditions, const char *path);
void conditions_free(Conditions *conditions);
