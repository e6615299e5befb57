// The search, on made-up fights whose true win rate is known at every point.
#include "unit.h"

#include "lab/analysis/search.h"

enum { TRIALS = 40, EFFORT = 2000 };
static const double GOAL = 0.6, TOLERANCE = 0.05;

typedef struct {
    double (*win_rate)(const double *at);
    double (*seconds)(const double *at); // a second goal, of 20 +-1; may be NULL
    Random random;
    int samples;
} Landscape;

static bool fight(void *context, Sample *samples, int count) {
    Landscape *landscape = context;
    for (int i = 0; i < count; i++) {
        samples[i].misses[0] =
            ((random_unit(&landscape->random) < landscape->win_rate(samples[i].at)) - GOAL) / TOLERANCE;
        if (landscape->seconds)
            samples[i].misses[1] =
                landscape->seconds(samples[i].at) + random_between(&landscape->random, -6, 6) - 20;
    }
    landscape->samples += count;
    return true;
}

static void search_once(Landscape landscape, int dimensions, int trial, double best[AXIS_LIMIT]) {
    Search search = {.dimensions = dimensions,
                     .goals = landscape.seconds ? 2 : 1,
                     .effort = EFFORT,
                     .seed = trial,
                     .measure = fight,
                     .context = &landscape};
    for (int axis = 0; axis < dimensions; axis++)
        search.steps[axis] = 500;
    landscape.random = random_stream(trial, 1);
    assert_true(search_run(&search, best));
    assert_in_range(landscape.samples, 1, 2 * EFFORT);
}

// Nine searches in ten must end where the true means are within their tolerances.
static void expect_to_reach(Landscape landscape, int dimensions) {
    int reached = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double best[AXIS_LIMIT] = {0};
        search_once(landscape, dimensions, trial, best);
        reached += fabs(landscape.win_rate(best) - GOAL) <= TOLERANCE &&
                   (!landscape.seconds || fabs(landscape.seconds(best) - 20) <= 1);
    }
    print_message("%d of %d\n", reached, TRIALS);
    assert_in_range(reached, TRIALS * 9 / 10, TRIALS);
}

static double logistic(double x) {
    return 1 / (1 + exp(-x));
}

static double gentle(const double *at) {
    return logistic(5 * (at[0] - 0.6));
}

static double cliff(const double *at) {
    return logistic(-80 * (at[0] - 0.12));
}

static double hill(const double *at) {
    return 0.1 + 0.7 * exp(-40 * (at[0] - 0.7) * (at[0] - 0.7));
}

static double ledges(const double *at) {
    return 0.01 + 0.12 * floor(at[0] * 8);
}

static double two_healths(const double *at) {
    return logistic(6 * log((0.1 + at[0]) / (0.1 + at[1])) + 2);
}

static double shorter_life(const double *at) {
    return 4 + 35 * lesser(1.3 * at[0], at[1]);
}

static double two_of_six(const double *at) {
    return logistic(9 * (at[1] - at[4]) - 4);
}

static double hopeless(const double *at) {
    return 0.3 * at[0];
}

TEST(it_finds_a_rate_on_slopes_cliffs_hills_and_ledges) {
    expect_to_reach((Landscape){.win_rate = gentle}, 1);
    expect_to_reach((Landscape){.win_rate = cliff}, 1);
    expect_to_reach((Landscape){.win_rate = hill}, 1);
    expect_to_reach((Landscape){.win_rate = ledges}, 1);
}

TEST(it_meets_two_goals_with_two_values) {
    expect_to_reach((Landscape){.win_rate = two_healths, .seconds = shorter_life}, 2);
}

TEST(values_that_make_no_difference_do_not_mislead_it) {
    expect_to_reach((Landscape){.win_rate = two_of_six}, 6);
}

TEST(a_goal_out_of_reach_takes_it_to_the_nearest_end) {
    int at_the_end = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double best[AXIS_LIMIT] = {0};
        search_once((Landscape){.win_rate = hopeless}, 1, trial, best);
        at_the_end += best[0] == 1;
    }
    assert_in_range(at_the_end, TRIALS * 9 / 10, TRIALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_a_rate_on_slopes_cliffs_hills_and_ledges),
                                       cmocka_unit_test(it_meets_two_goals_with_two_values),
                                       cmocka_unit_test(values_that_make_no_difference_do_not_mislead_it),
                                       cmocka_unit_test(a_goal_out_of_reach_takes_it_to_the_nearest_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
