// Many of a project's files, loaded into one script without a fight.
#pragma once

#include "script/script.h"

// It must not be moved while it is open.
typedef struct {
    Project project;
    World *world;
    Script *script;
} LoadedFiles;

// Adds the scripts below the project's `lua`, apart from tests, libraries and its copies of spar's own.
void loaded_files_list(const Project *project, StringList *files);
// `tweaks` may be NULL. Close it even if this fails.
bool loaded_files_open(LoadedFiles *loaded, const Host *host, const char *tweaks, const StringList *files,
                       Fault *fault);
bool loaded_files_add(LoadedFiles *loaded, const char *file, Fault *fault);
void loaded_files_close(LoadedFiles *loaded);
