#include "unit.h"

#include <signal.h>

#include "base/platform.h"

static void square_or_die(void *context, int job, Text *result) {
    (void)context;
    if (job == 3) raise(SIGKILL);
    text_format(result, "%d", job * job);
}

static void gather(void *all, int job, const Text *result) {
    text_format(all, "%d:%s ", job, result ? text_string(result) : "crashed");
}

TEST(results_come_in_order_and_a_crash_costs_only_its_own_job) {
    for (int processes = 2; processes <= 9; processes++) {
        Text all = {0};
        workers_run(&(Jobs){
            .count = 7, .processes = processes, .context = &all, .run = square_or_die, .collect = gather});
        assert_string_equal(all.bytes, "0:0 1:1 2:4 3:crashed 4:16 5:25 6:36 ");
        text_free(&all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_in_order_and_a_crash_costs_only_its_own_job)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
