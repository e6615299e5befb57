#include "unit.h"

#include "lab/analysis/comparison.h"
#include "lab/runs/runner.h"

// The examples of Newcombe (1998), Statistics in Medicine 17:857, as other projects' tests quote them.
TEST(wilson_intervals_match_published_values) {
    static const double PUBLISHED[][4] = {{81, 263, 0.2553, 0.3662},
                                          {15, 148, 0.0624, 0.1605},
                                          {0, 20, 0, 0.1611},
                                          {1, 29, 0.0061, 0.1718},
                                          {29, 29, 0.8830, 1}};
    for (int i = 0; i < COUNT_OF(PUBLISHED); i++) {
        Estimate share = estimate_share(PUBLISHED[i][0], (int)PUBLISHED[i][1], 0.05);
        assert_near(share.low, PUBLISHED[i][2], 0.00005);
        assert_near(share.high, PUBLISHED[i][3], 0.00005);
    }
}

// From the table of Student's t in the NIST/SEMATECH e-Handbook: degrees of freedom, one tail, bound.
TEST(bounds_match_published_values) {
    static const double PUBLISHED[][3] = {{1, 0.025, 12.706}, {2, 0.025, 4.303},   {3, 0.001, 10.215},
                                          {4, 0.005, 4.604},  {9, 0.025, 2.262},   {29, 0.05, 1.699},
                                          {60, 0.001, 3.232}, {100, 0.025, 1.984}, {1e8, 0.025, 1.960},
                                          {1e8, 0.001, 3.090}};
    for (int i = 0; i < COUNT_OF(PUBLISHED); i++)
        assert_near(student_bound(2 * PUBLISHED[i][1], (int)PUBLISHED[i][0]), PUBLISHED[i][2], 0.0005);
    // The series and the expansion meet.
    assert_near(student_bound(0.002, 1001), student_bound(0.002, 1000), 0.00002);
}

// 1 to 5 have a variance of 2.5, and t is 2.776 at four degrees of freedom.
TEST(a_mean_keeps_its_interval_far_from_zero) {
    Moments moments = {0};
    for (int i = 1; i <= 5; i++)
        moments_add(&moments, 1e9 + i);
    moments_add(&moments, NAN);
    Estimate mean = estimate_mean(&moments, 0.05);
    assert_near(mean.value, 1e9 + 3, 0);
    assert_near(mean.high - mean.value, 2.776 * sqrt(2.5 / 5), 0.0005);
}

enum { POOL = 400, TRIALS = 1000 };

static int64_t seed_of(void *context, Runner *runner, int job) {
    (void)context;
    (void)runner;
    return job + 1;
}

static void fight_pool(Results *results) {
    Lab lab = {.program = "spar", .processes = 2};
    Runner runner = {.lab = &lab};
    Fault fault;
    text_add(&runner.scenario, "matchup");
    assert_true(project_for_scenario(&runner.project, "matchup", SPAR_SHIPPED, &fault));
    runner_run(&runner, &(Batch){.count = POOL, .prepare = seed_of}, results);
    runner_free(&runner);
    for (int i = 0; i < POOL; i++)
        assert_true(results->rows.items[i].ok);
}

// Two random draws from the same fights are two versions that are equal in everything but luck.
static int count_alarms(Results *results, int seeds, Tick added_after) {
    Random random = random_stream(seeds, 0);
    Row *rows = results->rows.items;
    int alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        random_shuffle(&random, rows, POOL, sizeof *rows);
        for (int i = seeds; i < 2 * seeds; i++)
            rows[i].ticks += added_after;
        Comparison comparison;
        comparison_make(&comparison, results, rows, rows + seeds, seeds, USUAL_RISK);
        alarms += comparison.real > 0;
        LIST_FREE(comparison.differences);
        for (int i = seeds; i < 2 * seeds; i++)
            rows[i].ticks -= added_after;
    }
    print_message("%d seeds, %d ticks added: %d alarms in %d trials\n", seeds, (int)added_after, alarms,
                  TRIALS);
    return alarms;
}

// The standard deviation, so that the power asked for does not depend on the shipped robots' numbers.
static Tick spread_of_lengths(const Results *results) {
    double sum = 0, squares = 0;
    for (int i = 0; i < POOL; i++) {
        double ticks = (double)results->rows.items[i].ticks;
        sum += ticks;
        squares += ticks * ticks;
    }
    return (Tick)sqrt((squares - sum * sum / POOL) / (POOL - 1));
}

TEST(equal_versions_seldom_differ_and_unequal_ones_do) {
    static const int SEEDS[] = {3, 10, 40, 200};
    Results results = {0};
    fight_pool(&results);
    for (int i = 0; i < COUNT_OF(SEEDS); i++)
        assert_in_range(count_alarms(&results, SEEDS[i], 0), 0, TRIALS * 75 / 1000);
    assert_in_range(count_alarms(&results, 200, spread_of_lengths(&results)), TRIALS * 99 / 100, TRIALS);
    results_free(&results);
}

// Each seed has a leaning of its own, so its tries are alike, and an interval that took them one by one would
// miss.
TEST(a_share_of_tries_that_go_by_seed_is_covered_as_often_as_it_says) {
    enum { SAMPLES = 2000, SEEDS = 25, TRIES = 40 };
    Random random = random_stream(1, 0);
    int covered = 0, naive = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        Pool pool = {0};
        for (int seed = 0; seed < SEEDS; seed++)
            pool_add_tries(&pool, (double)random_up_to(&random, TRIES / 2), TRIES);
        Estimate share = pool_share(&pool, 0.05), plain = estimate_share(pool.all.sum, pool.all.count, 0.05);
        covered += share.low <= 0.25 && share.high >= 0.25;
        naive += plain.low <= 0.25 && plain.high >= 0.25;
    }
    assert_in_range(covered, SAMPLES * 93 / 100, SAMPLES * 97 / 100);
    assert_in_range(naive, 0, SAMPLES * 75 / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_intervals_match_published_values),
        cmocka_unit_test(bounds_match_published_values),
        cmocka_unit_test(a_mean_keeps_its_interval_far_from_zero),
        cmocka_unit_test(a_share_of_tries_that_go_by_seed_is_covered_as_often_as_it_says),
        cmocka_unit_test(equal_versions_seldom_differ_and_unequal_ones_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
