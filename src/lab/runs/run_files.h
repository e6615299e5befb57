// The scripts and maps that many runs read. Every run gets the version that was read first, however late in
// the runs that is, and whatever is saved meanwhile.
#pragma once

#include "script/sources/project.h"
#include "script/sources/sources.h"

// All zeros is empty.
typedef struct {
    Sources sources;
    LIST(uint64_t) fingerprints; // of each source, once it is known
    int early;                   // how many sources were read before any run; the rest are late
    int shared;                  // how many the parent knows of
    StringList edited;           // those that a worker has found changed
} RunFiles;

// For the column spar:scripts: a fingerprint of the files that have been read since the last call, and then
// each late one by name. It is the same wherever the project lies.
void run_files_take_fingerprint(RunFiles *files, const Project *project, Text *out);
// For the column spar:sweep: a fingerprint of the early files, a dash, and a few digits for each of them.
void run_files_describe_early(RunFiles *files, const Project *project, Text *out);
// Adds the paths of the early files that are not as those few digits, from an earlier day, say.
void run_files_name_changed(const RunFiles *files, const Project *project, const char *digits, Text *names);

// In a worker: the files that it has had to read from disk since the last call.
void run_files_pack_news(RunFiles *files, Text *packed);
// In its parent. False if the worker has read another version than the others, so that it must start again.
bool run_files_take_news(RunFiles *files, const Text *packed);
// For a worker that is a thread. `to` starts empty.
void run_files_copy(RunFiles *to, const RunFiles *from);
void run_files_free(RunFiles *files);
