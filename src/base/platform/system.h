// What the files beside this one need from each kind of system, beyond platform.h.
#pragma once

#include "base/platform.h"

// Whether a file may be found under a name in another case, on the usual file systems.
extern const bool SYSTEM_IGNORES_CASE;
bool system_names_are_alike(const char *a, const char *b);

// Returns 0 or an errno value.
int system_make_folder(const char *path);
// Adds the names in it, in any order.
void system_list_folder(const char *folder, StringList *names);
bool system_is_link(const char *path);
// Puts the one file in place of the other in one step. Returns 0 or an errno value.
int system_replace_file(const char *from, const char *to);
