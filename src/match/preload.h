// Runs one file many times, but loads it only once. Each run starts from a keyframe of the last moment at
// which the seed had made no difference, so it is the same fight that a fresh state would give.
#pragma once

#include "match/match.h"

typedef struct {
    Keyframe *keyframe; // NULL if there is no such moment
    IntList asked;      // the sources that had been read by then
} Checkpoint;

// All zeros is empty. Every call must bring the same sources, which nothing may edit meanwhile.
typedef struct {
    Match *match;
    Text key;           // the file and the settings
    Checkpoint loaded;  // once the file has run
    Checkpoint opening; // as far into the script's first turn as is the same for every seed
    Text test;          // whose script that is
} Preload;

// As match_create, but the match is only lent, until the next call. It may not be live.
Match *preload_match(Preload *preload, const MatchOptions *options, Fault *fault);
// The script, when the file has run and nothing has been chosen from it. It is lent likewise.
Script *preload_script(Preload *preload, const MatchOptions *options, Fault *fault);
void preload_free(Preload *preload);
