// The program's own sweep, on one core and on two, by the time of day.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform.h"
#include "bench.h"

#define SEEDS "200"

enum { REPEATS = 3 };

static double time_sweep(char *jobs) {
    char scenario[] = SPAR_SHIPPED "/tests/bench/outnumbered.lua";
    char *words[] = {SPAR_PROGRAM, "sweep", scenario, "--seeds", SEEDS, "--jobs", jobs, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double start = clock_seconds();
    pid_t child = 0;
    int status = 0;
    bool ran = posix_spawn(&child, words[0], &quiet, NULL, words, (char *[]){NULL}) == 0 &&
               waitpid(child, &status, 0) == child && status == 0;
    posix_spawn_file_actions_destroy(&quiet);
    if (ran) return clock_seconds() - start;
    Fault fault;
    fault_set(&fault, scenario, 0, "the sweep failed");
    give_up(&fault);
}

void row_sweep(const Bench *bench) {
    (void)bench;
    Samples on_one = {0}, on_two = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        LIST_PUSH(on_one, time_sweep("1"));
        LIST_PUSH(on_two, time_sweep("2"));
    }
    double one = take_median(&on_one), two = take_median(&on_two);
    report(SEEDS " fights: %.2f s on one core, and %.2f s on two", one, two);
    report_at_least("times faster on two", one / two, 1.8);
}
