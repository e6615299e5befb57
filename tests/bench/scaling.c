// What an agent costs among 100,000, over what it costs among 1,000.
#include "fight.h"

#define SPREAD SPAR_SHIPPED "/tests/bench/spread.lua"

enum { FEW = 1000 };      // agents
enum { MANY = 100000 };   // agents
enum { FIRST_TICK = 60 }; // that is timed
enum { LAST_TICK = 150 };

typedef struct {
    const char *name, *scenario, *setting;
} Layout;

static const Layout LAYOUTS[] = {
    {"battle", "battle", NULL},
    {"stampede", "stampede", NULL},
    {"distant armies", SPREAD, "params.gap=1000"},
    {"a giant", SPREAD, "params.giant=true"},
    {"kilometres apart", SPREAD, "params.spacing=3000"},
};

typedef struct {
    const Layout *layout;
    int count;
    double seconds, bytes; // for each agent
} Cost;

static void measure(void *data) {
    Cost *cost = data;
    Fight *fight = fight_open(cost->layout->scenario, cost->count, cost->layout->setting);
    double before = resident_bytes();
    Samples ticks = {0};
    for (int tick = 0; tick < LAST_TICK; tick++) {
        double taken = fight_step(fight);
        if (tick >= FIRST_TICK) LIST_PUSH(ticks, taken);
    }
    cost->seconds = take_median(&ticks) / cost->count;
    cost->bytes = (resident_bytes() - before) / cost->count;
    fight_close(fight);
}

void row_scaling(const Bench *bench) {
    (void)bench;
    for (const Layout *layout = LAYOUTS; layout < LAYOUTS + COUNT_OF(LAYOUTS); layout++) {
        Cost few = {.layout = layout, .count = FEW}, many = {.layout = layout, .count = MANY};
        measure_apart(measure, &few, sizeof few);
        measure_apart(measure, &many, sizeof many);
        report("%s: %.0f ns and %.0f bytes an agent among %d, %.0f and %.0f among %d", layout->name,
               few.seconds * 1e9, few.bytes, FEW, many.seconds * 1e9, many.bytes, MANY);
        report_figure("growth in time", many.seconds / few.seconds);
        report_figure("growth in memory", many.bytes / few.bytes);
    }
}
