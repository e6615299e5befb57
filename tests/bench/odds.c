// The odds of a duel: how soon they follow a slider, and what they cost the window's own pictures.
#include <stdio.h>

#include "fight.h"
#include "screen.h"
#include "workbench/live_edits.h"
#include "workbench/odds.h"

enum { MOVES = 9 };
enum { PICTURES = 240 };
enum { SEEDS_FOR_5_POINTS = 400 }; // on each side of an even chance

static const char SLIDER[] = "robots.brute\trobot\tbrute\tbody.health\t*";

static int seeds_reported(const Odds *odds) {
    int at = 0;
    data_read(&odds->report, &at);
    return odds->is_answered ? (int)data_read(&odds->report, &at).integer : 0;
}

// By the time of day, with the window drawing all the while.
static double wait_for_seeds(Odds *odds, Live *live, Window *window, int seeds) {
    do {
        window_advance(window);
        odds_follow(odds, live);
        if (odds->errand.state == ERRAND_FAILED) abort();
    } while (seeds_reported(odds) < seeds);
    return clock_seconds();
}

static void measure_answers(Live *live, Window *window, const char *name) {
    Odds odds = {0};
    Samples firsts = {0}, closes = {0};
    double opened = clock_seconds(), first = wait_for_seeds(&odds, live, window, 1) - opened;
    double close = wait_for_seeds(&odds, live, window, SEEDS_FOR_5_POINTS) - opened;
    report("%s, on opening: a first estimate after %.0f ms, and 5 points after %.0f ms", name, first * 1e3,
           close * 1e3);
    wait_for_seeds(&odds, live, window, 4 * SEEDS_FOR_5_POINTS);
    for (int move = 1; move <= MOVES; move++) {
        double moved = clock_seconds();
        live_tweak(live, SLIDER, &(double){140 + move});
        LIST_PUSH(firsts, wait_for_seeds(&odds, live, window, 1) - moved);
        LIST_PUSH(closes, wait_for_seeds(&odds, live, window, SEEDS_FOR_5_POINTS) - moved);
    }
    report("%s, after a move: a first estimate after %.0f ms, and 5 points after %.0f ms", name,
           take_median(&firsts) * 1e3, take_median(&closes) * 1e3);
    odds_free(&odds);
}

// The slider moves in every picture, which keeps the odds as busy as they can be.
static void measure_drag(Live *live, Window *window, const char *what) {
    Samples work = {0}, gaps = {0};
    for (int picture = 0; picture < PICTURES; picture++) {
        double start = thread_seconds(), shown = clock_seconds();
        live_tweak(live, SLIDER, &(double){100 + picture});
        step_or_give_up(live);
        window_advance(window);
        LIST_PUSH(work, thread_seconds() - start);
        LIST_PUSH(gaps, clock_seconds() - shown);
    }
    double slow = percentile(&gaps, 0.99);
    report("a drag %s: %.1f ms of work for a picture; they come %.1f ms apart, and 1 in 100 over %.1f ms",
           what, take_median(&work) * 1e3, take_median(&gaps) * 1e3, slow * 1e3);
}

static void measure_duel(const char *scenario, bool drags) {
    Fight *fight = fight_open(scenario, 0, NULL);
    Live *live = memory_new(sizeof *live);
    live_start(live, match_options(fight->match), NULL, (LiveListener){0});
    live->program = SPAR_PROGRAM;
    step_or_give_up(live);
    Window *window = open_paused(live);
    window_advance(window);
    measure_answers(live, window, scenario);
    if (drags) {
        window_run(window, "select_next");
        measure_drag(live, window, "without the odds");
        window_run(window, "odds");
        measure_drag(live, window, "with the odds");
    }
    window_close(window);
    live_stop(live);
    free(live);
    fight_close(fight);
}

void row_odds(const Bench *bench) {
    (void)bench;
    measure_duel("matchup", true);
    measure_duel("bout", false);
}
