// Where a run finds its files: beside the scenario, then under the project's root, then among spar's own.
// Folders are spelt as messages should show them, with their final slash, or empty for the working directory.
#pragma once

#include "base/fault.h"
#include "base/list.h"

// Below the root: the saved numbers that have no place in the project's own files.
#define TUNING_FILE "lua/spar/tuning.lua"

typedef struct {
    char main[PATH_SIZE]; // the scenario or test file
    char beside[PATH_SIZE];
    char root[PATH_SIZE];
    char shipped[PATH_SIZE];
} Project;

// `shipped` is the folder that holds spar's own `lua/` and `maps/`.
bool project_for_file(Project *project, const char *file, const char *shipped, Fault *fault);
// Likewise, for one that is yet to be written.
void project_for_new_file(Project *project, const char *file, const char *shipped);
// `scenario` is a file, or a bare name such as "duel" for the module `scenarios.duel`.
bool project_for_scenario(Project *project, const char *scenario, const char *shipped, Fault *fault);

// Whether the folder has a `lua/` of its own.
bool project_is_root(const char *folder);
// With no main file.
void project_for_working_folder(Project *project, const char *shipped);
// To another scenario of the same project, by its bare name.
bool project_switch(Project *project, const char *scenario, Fault *fault);
// Gives "robots/ogre.lua" for "ogre" or "robots.ogre". `relative` starts empty.
void project_module_file(const char *package, const char *name, Text *relative);
// Makes its main file a module of a folder such as "robots", by its bare name, if there is one.
bool project_find_module(Project *project, const char *package, const char *name);
// Adds the bare names of the modules in a folder such as "robots": the project's own, then spar's.
void project_list_modules(const Project *project, const char *package, StringList *names);

// Adds the paths at which `relative` is sought. `folder` is "lua" or "maps".
void project_candidates(const Project *project, const char *folder, const char *relative, StringList *paths);
// Whether the file comes with spar. In spar's own folder, every file is the project's instead.
bool project_is_shipped(const Project *project, const char *path);
// Whether the file is part of spar's own library, which errors look past to find the designer's line.
bool project_is_library(const Project *project, const char *path);
// Whether it is one of those that run with more rights than a script has.
bool project_is_internal(const Project *project, const char *path);
// Somebody else's library: a file below a folder named lib, libs or vendor.
bool path_is_vendored(const char *part);
// Likewise, but only the folders within the project count.
bool project_is_vendored(const Project *project, const char *path);
// The part of a path below the project's root, or spar's own, or the scenario's folder. It is the same
// wherever those lie.
const char *project_relative(const Project *project, const char *path);
