// What a step costs through libspar, beside the same step as `spar run` takes it.
#include <stdio.h>

#include "fight.h"
#include "library/spar.h"

enum { TURN_TICKS = 20 };

static double time_library(SparWorld *world) {
    double start = thread_seconds();
    for (int tick = 0; tick < TURN_TICKS; tick++)
        if (!spar_step(world, NULL)) abort();
    return thread_seconds() - start;
}

static double time_run(const Fight *fight) {
    Fault fault;
    double start = thread_seconds();
    for (int tick = 0; tick < TURN_TICKS; tick++)
        if (match_step(fight->match, &fault) != MATCH_RUNNING) abort();
    return thread_seconds() - start;
}

// The two take turns over the same ticks, and take turns at going first. The first turn, which spawns, is
// left out.
static void compare(const char *scenario, int count, int ticks, int repeats) {
    char setting[32] = "";
    if (count > 0) snprintf(setting, sizeof setting, "params.count=%d", count);
    Samples ratios = {0};
    for (int repeat = 0; repeat < repeats; repeat++) {
        Fight *fight = fight_open(scenario, count, NULL);
        SparWorld *world = spar_open(&(SparOptions){.scenario = scenario, .set = setting}, NULL);
        for (int turn = 0; turn < ticks / TURN_TICKS; turn++) {
            double first = turn % 2 ? time_library(world) : time_run(fight);
            double second = turn % 2 ? time_run(fight) : time_library(world);
            if (turn > 0) LIST_PUSH(ratios, turn % 2 ? first / second : second / first);
        }
        spar_close(world);
        fight_close(fight);
    }
    char what[96];
    snprintf(what, sizeof what, "%s %s: the library's step over a plain one", scenario, setting);
    report_figure(what, take_median(&ratios));
}

void row_library(const Bench *bench) {
    (void)bench;
    compare("demo", 0, 1200, 40);
    compare("park", 0, 1200, 2);
    compare("battle", 10000, 420, 1);
}
