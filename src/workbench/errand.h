// Work that the window hands to a second spar, which runs the lab's code for it. The two speak in messages:
// all that the errand needs goes in at its start, and its answers come back one by one.
#pragma once

#include "base/platform.h"

// The word after `spar` that makes it that second one. It is no command for people.
#define ERRAND_COMMAND "--errand"

typedef enum {
    // To the errand.
    MESSAGE_COMMAND, // "odds", or a command of the program's
    MESSAGE_OPERAND,
    MESSAGE_BEFORE, // the parts of an edition that follow are of the one before the edit
    // The parts of an edition. The last two also come back.
    MESSAGE_PROJECT,
    MESSAGE_TEST,
    MESSAGE_LENGTH,
    MESSAGE_SETTING,
    MESSAGE_TWEAKS,
    MESSAGE_FILE,
    MESSAGE_RUNS,
    // From the errand.
    MESSAGE_RUNS_BEFORE,
    MESSAGE_PROGRESS, // a Headway
    MESSAGE_REPORT,   // the bytes of a Data
    MESSAGE_STATUS,   // its exit status, as an int
} MessageKind;

typedef struct {
    MessageKind kind;
    Text body; // lent, and followed by a NUL
} Message;

void message_add(Text *messages, MessageKind kind, const void *bytes, size_t length);
void message_add_string(Text *messages, MessageKind kind, const char *string);
// The one at byte `*at`, which is moved on. False if no whole one is there.
bool message_read(const Text *messages, int *at, Message *message);

typedef struct {
    Name activity;
    int done, total;
} Headway;

typedef enum { ERRAND_UNSENT, ERRAND_RUNNING, ERRAND_DONE, ERRAND_FAILED, ERRAND_STOPPED } ErrandState;
extern const char *const ERRAND_STATE_NAMES[];

// All zeros has not been sent.
typedef struct {
    ErrandState state;
    Child *child;
    Headway headway;
    Text said; // what it would have printed in a terminal
    Text inbox;
    int read;   // bytes of that
    int status; // negative until it has given one
    int news;   // goes up whenever any of this changes
} Errand;

// In place of whatever it was doing. `program` is spar's own file.
void errand_send(Errand *errand, const char *program, const Text *brief);
// Takes in what has come, without waiting. It keeps the progress and the status, and gives `take` the rest.
// That may be NULL.
void errand_poll(Errand *errand, void (*take)(void *context, const Message *message), void *context);
void errand_stop(Errand *errand);
void errand_free(Errand *errand);
