// The commands, and the command line as they get it.
#pragma once

#include "lab/runs/variation.h"
#include "match/match.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

typedef enum {
    OPTION_SEED = 1 << 0,
    OPTION_SET = 1 << 1,
    OPTION_SECONDS = 1 << 2,
    OPTION_JSON = 1 << 3,
    OPTION_EVENTS = 1 << 4,
    OPTION_SCREENSHOT = 1 << 5,
    OPTION_TEST = 1 << 6,
    OPTION_SPEED = 1 << 7,
    OPTION_FILTER = 1 << 8,
    OPTION_WATCH = 1 << 9,
    OPTION_JUNIT = 1 << 10,
    OPTION_JOBS = 1 << 11,
    OPTION_SCEN = 1 << 12,
    OPTION_RECORD = 1 << 13,
    OPTION_VERIFY = 1 << 14,
    OPTION_SEEDS = 1 << 15,
    OPTION_VARY = 1 << 16,
    OPTION_VARY_RANGE = 1 << 17,
    OPTION_SHARD = 1 << 18,
    OPTION_OUT = 1 << 19,
    OPTION_OVERWRITE = 1 << 20,
    OPTION_HTML = 1 << 21,
    OPTION_BEFORE = 1 << 22,
    OPTION_AFTER = 1 << 23,
    OPTION_TARGET = 1 << 24,
    OPTION_WRITE = 1 << 25,
    OPTION_PAUSE_AT = 1 << 26,
    OPTION_PAUSE_WHEN = 1 << 27,
    OPTION_PROFILE = 1 << 28,
    OPTION_TESTS = 1 << 29,
} OptionFlag;

typedef struct {
    const char *program; // as it was typed, for commands that we suggest
    const char *shipped;
    Watchdog *watchdog;
    StringList operands;
    unsigned given; // OptionFlags
    int64_t seed, jobs, pause_at;
    double seconds, speed;
    Settings settings;
    const char *events, *screenshot, *test, *filter, *junit, *scen, *record, *pause_when;
    int64_t seeds, shard, shards;
    Variations variations;
    StringList before, after, targets;
    const char *out, *html, *tests;
} Invocation;

typedef struct {
    const char *name;
    const char *operands; // for the usage line
    int fewest, most;     // operands
    unsigned options;     // OptionFlags
    const char *summary, *example;
    int seeds;                          // the default of --seeds
    int (*run)(Invocation *invocation); // returns the exit status
} Command;

extern const Command PLAY_COMMAND, RUN_COMMAND, TEST_COMMAND, CHECK_COMMAND, MAP_COMMAND, NEW_COMMAND;
extern const Command REPLAY_COMMAND, PLAYTEST_COMMAND, PROFILE_COMMAND;
extern const Command SWEEP_COMMAND, REPORT_COMMAND, COMPARE_COMMAND, TUNE_COMMAND, EXPORT_COMMAND;
