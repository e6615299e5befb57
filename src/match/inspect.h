// Looks at files without a fight: finds tests, and checks scripts and maps.
#pragma once

#include "script/script.h"

// Adds `path` if it is a file, and otherwise every `*_test.lua` below it.
bool inspect_find_test_files(const char *path, StringList *files, Fault *fault);
// Adds `path` if it is a file, and otherwise every script and map below it.
bool inspect_find_checkable_files(const char *path, StringList *files, Fault *fault);

// Runs the project's main file to list its tests.
bool inspect_list_tests(const ScriptOptions *options, TestInfos *tests, Fault *fault);
// Loads the project's main file, a script or a map, and gives every fault to `options->on_fault`.
void inspect_file(const ScriptOptions *options);
