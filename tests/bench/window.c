// The window, on SDL's software renderer with nothing to show it on: drawing, seeking, and a save's way to
// the screen.
#include <stdio.h>
#include <unistd.h>

#include "fight.h"
#include "screen.h"
#include "workbench/live_replay.h"

enum { CROWD = 10000 }; // agents
enum { PICTURES = 200 };
enum { FIGHT_TICKS = 5 * 60 * TICKS_PER_SECOND };
enum { SEEKS = 300 };
enum { SAVES = 20 };
enum { PARTS = 500 }; // files of the large project

// Each picture is of a new tick, and includes taking its frame, the panels, and handing it to SDL.
static double measure_pictures(const char *scenario) {
    Fight *fight = fight_open(scenario, CROWD, NULL);
    Live *live = memory_new(sizeof *live);
    live_start(live, match_options(fight->match), NULL, (LiveListener){0});
    Window *window = open_paused(live);
    Samples pictures = {0};
    for (int picture = -PICTURES; picture < PICTURES; picture++) {
        step_or_give_up(live);
        live->epoch++;
        double start = thread_seconds();
        if (picture >= 0 || picture == -PICTURES + 1) window_advance(window);
        if (picture >= 0) LIST_PUSH(pictures, thread_seconds() - start);
    }
    window_close(window);
    live_stop(live);
    free(live);
    fight_close(fight);
    return take_median(&pictures) * 1e3;
}

void row_window(const Bench *bench) {
    (void)bench;
    report_figure("ms to draw 10,000 in the battle", measure_pictures("battle"));
    report_figure("ms to draw 10,000 in the stampede", measure_pictures("stampede"));
}

static void save_fighter(const char *folder, int version) {
    char text[256];
    snprintf(text, sizeof text,
             "return require('spar').robot { name = 'fighter', base = require 'robots.brute', body = { mass "
             "= %d } }",
             100 + version);
    write_or_give_up(folder, "fighter.lua", text);
}

static const char ENDLESS_FIGHT[] =
    "local roster = { require 'fighter', require 'robots.coward', require 'robots.trickster' }\n"
    "return require('spar').scenario { name = 'endless', script = function(world)\n"
    "  local agents = {}\n"
    "  while true do\n"
    "    for index = 1, 50 do\n"
    "      local place = { x = math.random() * 20, y = math.random() * 20, team = 't' .. index % 2 }\n"
    "      local lives = agents[index] and agents[index].alive\n"
    "      agents[index] = lives and agents[index] or world:spawn(roster[index % 3 + 1], place)\n"
    "    end\n"
    "    world:wait(0.25)\n"
    "  end\n"
    "end }\n";

static void measure_seeks(Live *live) {
    Samples seeks = {0};
    Random random = random_stream(1, 0);
    for (int seek = 0; seek < SEEKS; seek++) {
        double start = thread_seconds();
        live_seek(live, (Tick)random_up_to(&random, FIGHT_TICKS));
        LIST_PUSH(seeks, thread_seconds() - start);
    }
    double worst = percentile(&seeks, 1);
    report("50 agents, five minutes: %zu MB of history, and a seek takes %.1f ms",
           (match_history_size(live->match) + live->trace.size) >> 20U, take_median(&seeks) * 1e3);
    report_figure("ms for the slowest seek", worst * 1e3);
}

// By the time of day, from the write to the end of the first picture with the new code.
static void measure_saves(Live *live, const char *folder, const char *where) {
    Samples saves = {0};
    Window *window = open_paused(live);
    live_seek(live, FIGHT_TICKS);
    window_advance(window);
    for (int save = 1; save <= SAVES; save++) {
        int notices = live->notices;
        double start = clock_seconds();
        save_fighter(folder, save);
        while (live->notices == notices && !live->has_fault)
            window_advance(window);
        step_or_give_up(live);
        window_advance(window);
        LIST_PUSH(saves, clock_seconds() - start);
    }
    window_close(window);
    double worst = percentile(&saves, 1);
    char figure[64];
    snprintf(figure, sizeof figure, "ms for the slowest save%s", where);
    report("a save%s shows after %.0f ms", where, take_median(&saves) * 1e3);
    report_figure(figure, worst * 1e3);
}

static void measure_replay(Live *live) {
    double start = thread_seconds();
    live_replay(live);
    while (live_replay_advance(live, 1)) {
    }
    report_figure("ms to replay the five minutes with edits", (thread_seconds() - start) * 1e3);
}

static void write_parts(const char *folder, bool are_wanted) {
    for (int part = 1; part <= PARTS; part++) {
        char name[32], text[256];
        snprintf(name, sizeof name, "lua/part%d.lua", part);
        snprintf(text, sizeof text,
                 "return require('spar').robot { name = 'part%d', base = require 'robots.brute' }", part);
        write_or_give_up(folder, name, are_wanted ? text : NULL);
    }
}

// The same fight, whose scenario also requires a robot from each of many files.
static void measure_large_project(const char *folder, const char *scenario) {
    Text modules = {0}, text = {0};
    Fault fault;
    text_format(&modules, "%s/lua", folder);
    if (!folder_create(modules.bytes, &fault)) give_up(&fault);
    write_parts(folder, true);
    text_format(&text, "for part = 1, %d do require('part' .. part) end\n%s", PARTS, ENDLESS_FIGHT);
    write_or_give_up(folder, "endless.lua", text.bytes);
    Fight *fight = fight_open(scenario, 0, NULL);
    Live *live = memory_new(sizeof *live);
    live_start(live, match_options(fight->match), NULL, (LiveListener){0});
    step_or_give_up(live);
    measure_saves(live, folder, " among 500 files");
    live_stop(live);
    free(live);
    fight_close(fight);
    write_parts(folder, false);
    rmdir(modules.bytes);
    text_free(&modules);
    text_free(&text);
}

void row_workbench(const Bench *bench) {
    (void)bench;
    char folder[] = "/tmp/spar-bench-XXXXXX", path[PATH_SIZE];
    if (!mkdtemp(folder)) abort();
    save_fighter(folder, 0);
    write_or_give_up(folder, "endless.lua", ENDLESS_FIGHT);
    snprintf(path, sizeof path, "%s/endless.lua", folder);
    Fight *fight = fight_open(path, 0, NULL);
    Live *live = memory_new(sizeof *live);
    live_start(live, match_options(fight->match), NULL, (LiveListener){0});
    for (int tick = 0; tick < FIGHT_TICKS; tick++)
        step_or_give_up(live);
    measure_seeks(live);
    measure_saves(live, folder, "");
    measure_replay(live);
    live_stop(live);
    free(live);
    fight_close(fight);
    save_fighter(folder, 0);
    measure_large_project(folder, path);
    write_or_give_up(folder, "fighter.lua", NULL);
    write_or_give_up(folder, "endless.lua", NULL);
    rmdir(folder);
}
