// The commands, and the command line as they get it.
#pragma once

#include "lab/runs/variation.h"
#include "match/match.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

// There are more than an enum has bits for.
typedef uint64_t OptionFlag;
#define OPTION_SEED (1ULL << 0U)
#define OPTION_SET (1ULL << 1U)
#define OPTION_SECONDS (1ULL << 2U)
#define OPTION_JSON (1ULL << 3U)
#define OPTION_EVENTS (1ULL << 4U)
#define OPTION_SCREENSHOT (1ULL << 5U)
#define OPTION_TEST (1ULL << 6U)
#define OPTION_SPEED (1ULL << 7U)
#define OPTION_FILTER (1ULL << 8U)
#define OPTION_WATCH (1ULL << 9U)
#define OPTION_JUNIT (1ULL << 10U)
#define OPTION_JOBS (1ULL << 11U)
#define OPTION_SCEN (1ULL << 12U)
#define OPTION_RECORD (1ULL << 13U)
#define OPTION_VERIFY (1ULL << 14U)
#define OPTION_SEEDS (1ULL << 15U)
#define OPTION_VARY (1ULL << 16U)
#define OPTION_VARY_RANGE (1ULL << 17U)
#define OPTION_SHARD (1ULL << 18U)
#define OPTION_OUT (1ULL << 19U)
#define OPTION_OVERWRITE (1ULL << 20U)
#define OPTION_HTML (1ULL << 21U)
#define OPTION_BEFORE (1ULL << 22U)
#define OPTION_AFTER (1ULL << 23U)
#define OPTION_TARGET (1ULL << 24U)
#define OPTION_WRITE (1ULL << 25U)
#define OPTION_PAUSE_AT (1ULL << 26U)
#define OPTION_PAUSE_WHEN (1ULL << 27U)
#define OPTION_PROFILE (1ULL << 28U)
#define OPTION_TESTS (1ULL << 29U)
#define OPTION_GIF (1ULL << 30U)
#define OPTION_FROM (1ULL << 31U)
#define OPTION_SIZE (1ULL << 32U)
#define OPTION_SCRIPTS (1ULL << 33U)
#define OPTION_SHEETS (1ULL << 44U)
#define OPTION_DRY_RUN (1ULL << 45U)
#define OPTION_COVERAGE (1ULL << 50U)
#define OPTION_MUTATE (1ULL << 51U)

typedef struct {
    const char *program; // as it was typed, for commands that we suggest
    const char *shipped;
    Watchdog *watchdog;
    StringList operands;
    OptionFlag given;
    int64_t seed, jobs, pause_at;
    double seconds, speed, from;
    int width, height;
    Settings settings;
    const char *events, *screenshot, *test, *filter, *junit, *scen, *record, *pause_when;
    int64_t seeds, shard, shards;
    Variations variations;
    StringList before, after, targets;
    const char *out, *html, *tests, *gif, *sheets;
    // These two are NULL unless a window has asked for the command: its sliders, and who tells it of
    // progress.
    const char *tweaks;
    void (*on_progress)(void *context, const char *activity, int done, int total);
} Invocation;

typedef struct {
    const char *name;
    const char *operands; // for the usage line
    int fewest, most;     // operands
    OptionFlag options;
    const char *summary, *example;
    int seeds;                          // the default of --seeds
    int (*run)(Invocation *invocation); // returns the exit status
} Command;

extern const Command PLAY_COMMAND, RUN_COMMAND, TEST_COMMAND, CHECK_COMMAND, MAP_COMMAND, NEW_COMMAND;
extern const Command REPLAY_COMMAND, PLAYTEST_COMMAND, PROFILE_COMMAND, SOAK_COMMAND;
extern const Command SWEEP_COMMAND, REPORT_COMMAND, COMPARE_COMMAND, TUNE_COMMAND, EXPORT_COMMAND;
extern const Command IMPORT_COMMAND, ERRAND_RUNNER;
