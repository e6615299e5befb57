// The crossing and the crush, run alike on spar and on its peers.
#include "bench.h"
#include "engine.h"

enum { DISCS = 10000 };
enum { CROSSING_TICKS = 600 };
enum { CRUSH_TICKS = 1800 };
enum { LAST_TICKS = 60 }; // over which overlap is measured
// A peer would take minutes over a crush or a larger crossing, so it goes on from where spar has brought the
// crowd.
enum { SHORT_CRUSH_TICKS = 120 };
enum { SHORT_CROSSING_TICKS = 40 };

typedef struct {
    int count, ticks;
    bool crush;
    const Vec2 *start; // NULL for the lattice
    Vec2 *end;         // for where they end up, or NULL
} Workload;

typedef struct {
    double step, progress;
    double overlap_sum, overlap_count, worst_overlap;
} Showing;

typedef struct {
    Workload workload;
    int side;
    Random random;
    Vec2 *places, *goals;
} Crowd;

static Vec2 random_place(Random *random, double low, double high) {
    double x = low + (high - low) * random_unit(random);
    return vec(x, low + (high - low) * random_unit(random));
}

// One to each two square metres, on a jittered lattice.
static Crowd gather_crowd(Workload workload) {
    size_t size = (size_t)workload.count * sizeof(Vec2);
    Crowd crowd = {workload, (int)lround(sqrt(2.0 * workload.count)), random_stream(1, 0), memory_new(size),
                   memory_new(size)};
    int across = (int)ceil(sqrt(workload.count));
    for (int i = 0; i < workload.count; i++) {
        int row = i / across;
        Vec2 node = vec_scale(vec(i % across + 0.5, row + 0.5), (double)crowd.side / across);
        crowd.places[i] = vec_add(node, random_place(&crowd.random, -0.2, 0.2));
        if (workload.start) crowd.places[i] = workload.start[i];
        crowd.goals[i] = workload.crush ? vec(crowd.side / 2.0, crowd.side / 2.0) : crowd.places[i];
    }
    return crowd;
}

static int compare_across(const void *a, const void *b) {
    return (((const Vec2 *)a)->x > ((const Vec2 *)b)->x) - (((const Vec2 *)a)->x < ((const Vec2 *)b)->x);
}

// By a sweep of its own, which owes nothing to any engine.
static void add_overlaps(const Crowd *crowd, double radius, Showing *showing) {
    int count = crowd->workload.count;
    Vec2 *sorted = memory_new((size_t)count * sizeof *sorted);
    list_copy_items(sorted, crowd->places, count, sizeof *sorted);
    list_sort_items(sorted, count, sizeof *sorted, compare_across);
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count && sorted[b].x - sorted[a].x < 2 * radius; b++) {
            if (vec_distance_squared(sorted[a], sorted[b]) >= 4 * radius * radius) continue;
            double percent = 100 * (1 - vec_distance(sorted[a], sorted[b]) / (2 * radius));
            showing->overlap_sum += percent;
            showing->overlap_count++;
            showing->worst_overlap = greater(showing->worst_overlap, percent);
        }
    }
    free(sorted);
}

static void drive_all(Crowd *crowd, const Engine *engine, void *arena) {
    for (int i = 0; i < crowd->workload.count; i++) {
        if (!crowd->workload.crush && vec_distance(crowd->places[i], crowd->goals[i]) < 1)
            crowd->goals[i] = random_place(&crowd->random, 1, crowd->side - 1);
        engine->drive(arena, i, crowd->goals[i]);
    }
}

// Returns the mean speed towards the goals.
static double follow_all(Crowd *crowd, const Engine *engine, void *arena) {
    double gained = 0;
    for (int i = 0; i < crowd->workload.count; i++) {
        Vec2 at = engine->position(arena, i);
        gained += vec_distance(crowd->places[i], crowd->goals[i]) - vec_distance(at, crowd->goals[i]);
        crowd->places[i] = at;
    }
    return gained / STEP_SECONDS / crowd->workload.count;
}

static Showing run(const Engine *engine, Workload workload) {
    Crowd crowd = gather_crowd(workload);
    void *arena = engine->create(crowd.side, crowd.places, workload.count);
    Showing showing = {0};
    Samples steps = {0};
    for (int tick = 0; tick < workload.ticks; tick++) {
        bool is_late = tick >= workload.ticks - LAST_TICKS;
        drive_all(&crowd, engine, arena);
        double start = thread_seconds();
        engine->step(arena);
        if (is_late || !workload.crush) LIST_PUSH(steps, thread_seconds() - start);
        showing.progress += follow_all(&crowd, engine, arena) / workload.ticks;
        if (is_late && (workload.count == DISCS || tick == workload.ticks - 1))
            add_overlaps(&crowd, engine->radius, &showing);
    }
    showing.step = take_median(&steps);
    report("%-8s %s of %d: %.3f ms a tick, overlap %.1f%% mean and %.0f%% worst, progress %.2f m/s",
           engine->name, workload.crush ? "crush" : "crossing", workload.count, showing.step * 1e3,
           showing.overlap_sum / greater(showing.overlap_count, 1), showing.worst_overlap, showing.progress);
    if (workload.end) list_copy_items(workload.end, crowd.places, workload.count, sizeof(Vec2));
    engine->destroy(arena);
    free(crowd.places);
    free(crowd.goals);
    return showing;
}

static double faster_peer(Workload workload) {
    double chipmunk = run(&CHIPMUNK_ENGINE, workload).step;
    return lesser(chipmunk, run(&BOX2D_ENGINE, workload).step);
}

static double peer_on_large_crossing(int count) {
    Vec2 *halfway = memory_new((size_t)count * sizeof *halfway);
    run(&SPAR_ENGINE, (Workload){count, CROSSING_TICKS / 2, false, NULL, halfway});
    double step = faster_peer((Workload){count, SHORT_CROSSING_TICKS, false, halfway, NULL});
    free(halfway);
    return step;
}

double peer_step(int count) {
    static int measured_count;
    static double step;
    if (count != measured_count)
        step = count > DISCS ? peer_on_large_crossing(count)
                             : faster_peer((Workload){.count = count, .ticks = CROSSING_TICKS});
    measured_count = count;
    return step;
}

static void report_overlaps(const Showing *showing) {
    report_figure("mean overlap, %", showing->overlap_sum / showing->overlap_count);
    report_figure("worst overlap, %", showing->worst_overlap);
}

void row_crossing(const Bench *bench) {
    Showing own = run(&SPAR_ENGINE, (Workload){.count = DISCS, .ticks = CROSSING_TICKS});
    if (!bench->alone) report_figure("times faster than the peer", peer_step(DISCS) / own.step);
    report_figure("progress, m/s", own.progress);
    report_overlaps(&own);
}

void row_crush(const Bench *bench) {
    static Vec2 settled[DISCS];
    Showing own = run(&SPAR_ENGINE, (Workload){DISCS, CRUSH_TICKS, true, NULL, settled});
    Workload crush = {DISCS, SHORT_CRUSH_TICKS, true, settled, NULL};
    if (!bench->alone) report_figure("times faster than the faster peer", faster_peer(crush) / own.step);
    report_overlaps(&own);
}

void row_pedestrians(const Bench *bench) {
    Workload crossing = {.count = DISCS, .ticks = CROSSING_TICKS};
    Showing own = run(&PEDESTRIAN_ENGINE, crossing);
    if (bench->alone) return;
    Showing peer = run(&DETOUR_ENGINE, crossing);
    report_figure("times faster than DetourCrowd", peer.step / own.step);
    report_figure("progress over DetourCrowd's", own.progress / peer.progress);
}
