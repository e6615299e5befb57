// Reads a recording. Nothing here runs a script, and any bytes at all end in a frame or a refusal.
#pragma once

#include "match/recording/chunks.h"
#include "match/recording/frame_codec.h"

typedef struct {
    FILE *file;
    char *path;
    Chunks chunks;
    Chunks reels; // those that still count, in order, each cut to the steps that no later one replaces
    Layout layout;
    Artworks artworks;
    uint32_t first; // the step that it begins with: 0, unless it goes on from a save
    uint32_t steps; // one more than the last; step 0 is the fight before tick 0
    bool is_redacted;
    StringList folders; // which its notes are then not to name
    bool finished;      // it was closed, and not cut off
    bool has_failed;    // the fight ended in an error,
    Text failure;       // which this describes, unless the recording was copied for a stranger

    // The step that was read last.
    Frame frame;
    Notes notes;
    Wire commands;
    uint64_t hash;
    const uint8_t *frame_start; // of its bytes, which end where `rest` starts

    int reel;      // the one in `content`, or -1
    uint32_t next; // the step that `rest` begins with
    Text content, note_content;
    Wire rest, note_rest;
    Map *map;
    uint32_t map_number, wanted_map; // of `map`, and of the step
} Recording;

Recording *recording_open(const char *path, Fault *fault);
// Takes over the file.
Recording *recording_open_file(FILE *file, const char *path, Fault *fault);
// Takes in what has been written since. Returns the first step that is new or replaced, or UINT32_MAX.
uint32_t recording_catch_up(Recording *recording);
// From now on, the notes that are read are fit for a stranger.
void recording_redact(Recording *recording);
void recording_close(Recording *recording);
// A step before the first reads as that. Quickest for the step after the last. The frame's map is good until
// the next call.
bool recording_read(Recording *recording, uint32_t step, Fault *fault);
// Likewise, but the frame has no map, and the map that was read last stays good.
bool recording_skim(Recording *recording, uint32_t step);
