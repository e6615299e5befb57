// Whole ticks of scenarios, with their brains, hooks and garbage collection.
#include "fight.h"
#include "match/history/census.h"

enum { FIGHTERS = 10000 };
enum { WALKERS = 100000 };
// The first second is left out: it holds the spawning, and a tick on which everyone decides at once.
enum { FIRST_TICK = 60 };
enum { BATTLE_TICKS = 1200 };

static int count_in_combat(const World *world) {
    int count = 0;
    for (int i = 0; i < world->roster.count; i++) {
        const Agent *agent = agent_at(world, world->roster.items[i]);
        count += agent->alive && strcmp(agent->state, "combat") == 0;
    }
    return count;
}

void row_armies(const Bench *bench) {
    Fight *fight = fight_open("battle", FIGHTERS, NULL);
    const World *world = match_world(fight->match);
    Samples ticks = {0}, thoughts = {0};
    for (int tick = 0; tick < BATTLE_TICKS; tick++) {
        int64_t before = world->thoughts;
        double taken = fight_step(fight);
        if (tick < FIRST_TICK || count_in_combat(world) < FIGHTERS / 2) continue;
        LIST_PUSH(ticks, taken);
        LIST_PUSH(thoughts, (double)(world->thoughts - before));
    }
    int measured = ticks.count;
    double slow = percentile(&ticks, 0.99), median = take_median(&ticks);
    report("%d fighters: %.2f ms and %.0f decisions a tick, over the %d ticks with at least half in combat",
           FIGHTERS, median * 1e3, take_median(&thoughts), measured);
    fight_close(fight);
    if (!bench->alone) report_figure("share of the peer's step", median / peer_step(FIGHTERS));
    report_figure("99th percentile over the median", slow / median);
}

static int count_afraid(const World *world) {
    int afraid = 0;
    for (int pathogen = 0; pathogen < world->outbreaks.count; pathogen++)
        afraid += census_count_infected(world, pathogen);
    return afraid;
}

// From the blasts until nine in ten are afraid, and then for a second more.
static void measure_stampede(void *median) {
    double before = resident_bytes();
    Fight *fight = fight_open("stampede", WALKERS, NULL);
    const World *world = match_world(fight->match);
    Samples calm = {0}, spreading = {0}, after = {0};
    while (after.count < TICKS_PER_SECOND) {
        int afraid = count_afraid(world);
        Samples *samples = afraid == 0                                     ? &calm
                           : afraid < WALKERS / 10 * 9 && after.count == 0 ? &spreading
                                                                           : &after;
        double taken = fight_step(fight);
        LIST_PUSH(*samples, taken);
    }
    double seconds = seconds_from_ticks(spreading.count);
    *(double *)median = take_median(&spreading);
    report("%d walkers: %.1f ms a tick over the %.1f s that fear takes to spread; %.0f thoughts a tick",
           WALKERS, *(double *)median * 1e3, seconds, (double)world->thoughts / (double)world->tick);
    report("%.1f ms before the blasts, and %.1f ms once nine in ten are afraid", take_median(&calm) * 1e3,
           take_median(&after) * 1e3);
    report_figure("bytes an agent", (resident_bytes() - before) / WALKERS);
    fight_close(fight);
}

void row_stampede(const Bench *bench) {
    double median = 0;
    measure_apart(measure_stampede, &median, sizeof median);
    if (!bench->alone) report_figure("times faster than the peer", peer_step(WALKERS) / median);
}

// In seconds.
static double time_thought(const char *kind) {
    enum { TICKS = 200 };
    enum { THOUGHTS_A_TICK = 1000 };
    Fight *fight = fight_open(SPAR_SHIPPED "/tests/bench/thoughts.lua", 0, kind);
    Samples ticks = {0};
    for (int tick = 0; tick < TICKS; tick++)
        LIST_PUSH(ticks, fight_step(fight));
    fight_close(fight);
    return take_median(&ticks) / THOUGHTS_A_TICK;
}

void row_tree(const Bench *bench) {
    (void)bench;
    double draw = time_thought("params.kind=draw"), running = time_thought("params.kind=running");
    double restarting = time_thought("params.kind=restarting");
    report("a weighted draw takes %.1f us; a thought through ten nodes %.1f us, or %.1f us if it enters them "
           "all",
           draw * 1e6, running * 1e6, restarting * 1e6);
    report_figure("a thought over a draw", running / draw);
    report_figure("one that enters every node, over a draw", restarting / draw);
}
