// What a game asks of libspar besides stepping, each at two sizes so that growth shows.
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "library/spar.h"

enum { SIDE = 50, TICKS = 600, CALLS = 10000 };

static const SparAgent NOBODY;

static void need(bool succeeded, SparWorld *world) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", spar_last_error(world)->message);
    abort();
}

static void report_time(const char *what, int count, double seconds) {
    report("%s, %d: %.3f ms", what, count, seconds * 1e3);
}

// Brutes in pairs that fight, and cannot win.
static SparWorld *open_pairs(int count, const char *record) {
    SparWorld *world = spar_open(&(SparOptions){.record = record, .time_limit = -1}, NULL);
    for (int i = 0; i < count; i++) {
        int row = i / SIDE, pair = i % SIDE / 2;
        SparAgent agent =
            spar_spawn(world, "robots.brute", i % 2 ? "red" : "blue", pair * 30 + i % 2 * 4, row * 30);
        need(agent.id, world);
    }
    return world;
}

static Samples time_steps(SparWorld *world, int ticks) {
    Samples steps = {0};
    for (int tick = 0; tick < ticks; tick++) {
        double start = thread_seconds();
        need(spar_step(world, NULL), world);
        LIST_PUSH(steps, thread_seconds() - start);
    }
    return steps;
}

static double mean_step(SparWorld *world, int ticks) {
    double start = thread_seconds();
    for (int tick = 0; tick < ticks; tick++)
        need(spar_step(world, NULL), world);
    return (thread_seconds() - start) / ticks;
}

static void time_frozen(int count) {
    SparWorld *world = open_pairs(count, NULL);
    double awake = mean_step(world, 120);
    need(spar_run_lua(world, NOBODY, "for _, each in ipairs(world:agents()) do each.time_scale = 0 end", NULL,
                      NULL),
         world);
    double frozen = mean_step(world, TICKS);
    report("%d frozen: %.4f ms a step, which is %.4f of as many awake", count, frozen * 1e3, frozen / awake);
    spar_close(world);
}

void row_frozen(const Bench *bench) {
    (void)bench;
    time_frozen(200);
    time_frozen(2000);
}

static void time_save(int count, uint32_t id) {
    SparWorld *world = open_pairs(count, NULL);
    mean_step(world, 120);
    size_t size;
    double start = thread_seconds();
    const void *bytes = spar_serialize(world, spar_handle(world, id), &size);
    double saved = thread_seconds();
    need(bytes && spar_deserialize(world, bytes, size, NULL), world);
    report("%s of %d: saved in %.2f ms, loaded in %.2f ms, %zu bytes", id ? "one agent" : "a world", count,
           (saved - start) * 1e3, (thread_seconds() - saved) * 1e3, size);
    spar_close(world);
}

static void echo(SparWorld *world, void *context, const SparValue *arguments, int count) {
    (void)context;
    if (count > 0) spar_answer(world, arguments);
}

static void time_calls(int count) {
    SparWorld *world = spar_open(NULL, NULL);
    spar_define(world, "echo", echo, NULL);
    double start = thread_seconds();
    need(spar_run_lua(world, NOBODY, "for i = 1, value do world.game.echo(i) end",
                      &(SparValue){.kind = SPAR_NUMBER, .number = count}, NULL),
         world);
    report_time("calls of a game's function", count, thread_seconds() - start);
    spar_close(world);
}

static void time_first_spawn(bool preloads) {
    SparWorld *world = spar_open(NULL, NULL);
    need(spar_step(world, NULL) && (!preloads || spar_preload(world, "robots.brute")), world);
    double start = thread_seconds();
    need(spar_spawn(world, "robots.brute", "red", 0, 0).id, world);
    report("the first spawn%s: %.3f ms", preloads ? " after spar_preload" : "",
           (thread_seconds() - start) * 1e3);
    start = thread_seconds();
    need(spar_spawn(world, "robots.trickster", "red", 0, 0).id, world);
    report("then that of a second robot: %.3f ms", (thread_seconds() - start) * 1e3);
    spar_close(world);
}

static void time_recording(int count) {
    const char *path = "bench-game.spar";
    SparWorld *world = open_pairs(count, path);
    mean_step(world, 1);
    Samples steps = time_steps(world, TICKS);
    report_time("the slowest step in a hundred while recording", count, percentile(&steps, 0.99));
    report_time("the slowest of all", count, percentile(&steps, 0.999));
    report_time("the median", count, take_median(&steps));
    spar_close(world);
    remove(path);
}

void row_game(const Bench *bench) {
    (void)bench;
    time_first_spawn(false);
    time_first_spawn(true);
    for (int scale = 1; scale <= 10; scale *= 10) {
        time_save(20 * scale, 0);
        time_save(20 * scale, 1);
        time_calls(CALLS * scale);
        time_recording(4 * scale);
    }
}
