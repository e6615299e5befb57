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
// The file that `path` leads to, or would make. False for a link that leads nowhere.
bool system_follow_link(const char *path, Text *target);
long system_process_id(void);
// Opens the draft's file, if its target may be replaced. Returns 0 or an errno value.
int system_open_draft(Draft *draft);
// Puts the one file in place of the other in one step. Returns 0 or an errno value.
int system_replace_file(const char *from, const char *to);

// Keeps the shared library that holds this address loaded until it is released. NULL if there is no need.
void *system_hold_library(const void *address);
void system_release_library(void *hold);
