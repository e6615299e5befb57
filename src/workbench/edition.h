// All that decides a scenario's fights but the seed, as it stood at one moment: files, settings and sliders.
#pragma once

#include "match/options.h"
#include "workbench/errand.h"

// All zeros is none.
typedef struct {
    Project project;
    Text test;       // empty for the scenario that the file returns
    bool has_length; // `length` replaces the scenario's `seconds`
    Tick length;
    Settings settings;
    Text tweaks;
    Sources files; // those that are known so far; any other is read from disk
    Text runs;     // those that have been fought, from seed 1 up, as the CSV of a sweep
} Edition;

static inline bool edition_is_set(const Edition *edition) {
    return *edition->project.main;
}

// Whether an edition need hold that file. No fight depends on a picture, and nobody edits spar's insides.
bool edition_wants_file(const Project *project, const char *path);
// Unless it has one of that path. Without `bytes`, the file is missing.
void edition_add_file(Edition *edition, const char *path, const Text *bytes);
// The paths of the files that both know, and that differ.
void editions_list_edited(const Edition *a, const Edition *b, StringList *paths);
bool editions_are_set_alike(const Edition *a, const Edition *b);

// As the messages of an errand.
void edition_pack(const Edition *edition, Text *messages);
void edition_pack_file(const Source *file, Text *messages);
// Takes in one such message, and passes over any other.
void edition_unpack(Edition *edition, const Message *message);
void edition_free(Edition *edition);
