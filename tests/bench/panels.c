// Each of the window's features, in a small project and in one that is ten times as large in every way: its
// agents, their actions, states and memory, its files, and the length of the fight so far.
#include <SDL.h>
#include <stdio.h>
#include <unistd.h>

#include "fight.h"
#include "screen.h"
#include "workbench/live_edits.h"

enum { AGENTS = 16, FILES = 20, ACTIONS = 8, TICKS = 180 }; // in the small one
enum { GROWTH = 10 };
enum { ROUNDS = 15 };

static const char SLIDER[] = "fighter\trobot\tfighter\tbody.mass\t100";

static const char FIGHTER[] =
    "local spar, machine, size = require 'spar', require 'spar.machine', require 'size'\n"
    "local blows, states = {}, {}\n"
    "for index = 1, size.actions do\n"
    "  blows[index] = spar.action { name = 'blow' .. index, startup = 0.2, recovery = 0.3,\n"
    "    aggressiveness = index %% 3, hit = { damage = 1, reach = 1.5 } }\n"
    "  states['state' .. index] = { brain = require 'spar.brains.weighted',\n"
    "    transitions = { { to = 'state' .. index %% size.actions + 1, after = 3 } } }\n"
    "end\n"
    "return spar.robot { name = 'fighter', look = require('robots.knight').look,\n"
    "  body = { mass = 100, health = 1e6, speed = %d }, actions = { combat = blows,\n"
    "  approach = { table.unpack(require('robots.brute').actions.approach) } },\n"
    "  brain = machine.brain { name = 'moods', initial = 'state1', states = states } }\n";

static const char SCENARIO[] =
    "local size = require 'size'\n"
    "for part = 1, size.files do require('part' .. part) end\n"
    "return require('spar').scenario { name = 'melee', seconds = 5, script = function(world)\n"
    "  local side = math.ceil(math.sqrt(size.agents))\n"
    "  for index = 1, size.agents do\n"
    "    local place = { x = index % side * 2, y = index // side * 2, team = 't' .. index % 2 }\n"
    "    local agent = world:spawn(require 'fighter', place)\n"
    "    for note = 1, size.actions do agent.memory['note' .. note] = note end\n"
    "  end\n"
    "  world:wait(1e6)\n"
    "end }\n";

typedef struct {
    char folder[32];
    Fight *fight;
    Live live;
    Window *window;
    int round;
} Desk;

static void write_fighter(const Desk *desk, int speed) {
    Text text = {0};
    text_format(&text, FIGHTER, speed);
    write_or_give_up(desk->folder, "fighter.lua", text.bytes);
    text_free(&text);
}

static void write_parts(const Desk *desk, int count, bool are_wanted) {
    for (int part = 1; part <= count; part++) {
        char name[32], text[256];
        snprintf(name, sizeof name, "part%d.lua", part);
        snprintf(text, sizeof text,
                 "return require('spar').robot { name = 'part%d', base = require 'robots.brute' }", part);
        write_or_give_up(desk->folder, name, are_wanted ? text : NULL);
    }
}

static void open_desk(Desk *desk, int times) {
    char text[PATH_SIZE];
    if (!mkdtemp(strcpy(desk->folder, "/tmp/spar-bench-XXXXXX"))) abort();
    snprintf(text, sizeof text, "return { agents = %d, files = %d, actions = %d }", AGENTS * times,
             FILES * times, ACTIONS * times);
    write_or_give_up(desk->folder, "size.lua", text);
    write_or_give_up(desk->folder, "melee.lua", SCENARIO);
    write_fighter(desk, 3);
    write_parts(desk, FILES * times, true);
    snprintf(text, sizeof text, "%s/melee.lua", desk->folder);
    desk->fight = fight_open(text, 0, NULL);
    live_start(&desk->live, match_options(desk->fight->match), NULL, (LiveListener){0});
    desk->live.program = SPAR_PROGRAM;
    for (int tick = 0; tick < TICKS * times; tick++)
        step_or_give_up(&desk->live);
    desk->window = open_paused(&desk->live);
    window_advance(desk->window);
    window_run(desk->window, "select_next");
}

static void close_desk(Desk *desk, int times) {
    window_close(desk->window);
    live_stop(&desk->live);
    fight_close(desk->fight);
    write_parts(desk, FILES * times, false);
    for (const char *const *name = (const char *[]){"size.lua", "melee.lua", "fighter.lua", NULL}; *name;
         name++)
        write_or_give_up(desk->folder, *name, NULL);
    rmdir(desk->folder);
}

static void step_on(Desk *desk) {
    window_run(desk->window, "step");
}

static void step_back(Desk *desk) {
    window_run(desk->window, "step_back");
}

static void slide(Desk *desk) {
    live_tweak(&desk->live, SLIDER, &(double){101 + desk->round});
}

// The first slider, with the mouse. The events take effect at the end of the next picture.
static void drag(Desk *desk) {
    enum { FROM_RIGHT = 200, Y = 125 }; // points
    SDL_Rect screen;
    SDL_GetDisplayUsableBounds(0, &screen);
    int x = int_min(screen.w, 1280) - FROM_RIGHT + 4 * desk->round;
    Uint32 kind = desk->round == 0 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = Y}});
    if (desk->round == 0 || desk->round == ROUNDS - 1)
        SDL_PushEvent(&(SDL_Event){.button = {.type = kind, .button = SDL_BUTTON_LEFT, .x = x, .y = Y}});
    if (desk->round == ROUNDS - 1 && desk->live.tweaks.length == 0) abort();
}

static void slide_and_save(Desk *desk) {
    if (desk->round == 0) live_tweak(&desk->live, NULL, NULL);
    live_tweak(&desk->live, "fighter\trobot\tfighter\tbody.mass\t*", &(double){201 + desk->round});
    live_save(&desk->live);
    if (!string_starts_with(desk->live.notice.bytes, "saved")) abort();
}

static void edit(Desk *desk) {
    write_fighter(desk, 4 + desk->round);
    for (int notices = desk->live.notices; desk->live.notices == notices && !desk->live.has_fault;)
        live_poll(&desk->live);
}

static const struct {
    const char *name, *panel; // which is open meanwhile
    void (*act)(Desk *desk);  // before each picture
} FEATURES[] = {
    {"a step, with looks", "", step_on},
    {"  and why", "why", step_on},
    {"  and the sliders", "tune", step_on},
    {"  and frame data", "frames", step_on},
    {"  and what if", "what_if", step_on},
    {"  and the timeline", "timeline", step_on},
    {"  and the brain", "brain", step_on},
    {"  and memory", "memory", step_on},
    {"  and the trace", "trace", step_on},
    {"a step back", "timeline", step_back},
    {"a slider's drag", "tune", drag},
    {"a typed number", "tune", slide},
    {"  and the odds", "odds", slide},
    {"a slider's save", "tune", slide_and_save},
    {"a reload", "", edit},
};

static double measure_feature(Desk *desk, int feature) {
    Samples samples = {0};
    window_run(desk->window, FEATURES[feature].panel);
    window_advance(desk->window);
    for (desk->round = 0; desk->round < ROUNDS; desk->round++) {
        double start = thread_seconds();
        FEATURES[feature].act(desk);
        window_advance(desk->window);
        LIST_PUSH(samples, thread_seconds() - start);
    }
    if (desk->live.has_fault) give_up(&desk->live.fault);
    window_run(desk->window, FEATURES[feature].panel);
    window_advance(desk->window);
    return take_median(&samples) * 1e3;
}

void row_panels(const Bench *bench) {
    (void)bench;
    double costs[2][COUNT_OF(FEATURES)];
    for (int size = 0; size < 2; size++) {
        Desk *desk = memory_new(sizeof *desk);
        open_desk(desk, size ? GROWTH : 1);
        for (int feature = 0; feature < COUNT_OF(FEATURES); feature++)
            costs[size][feature] = measure_feature(desk, feature);
        close_desk(desk, size ? GROWTH : 1);
        free(desk);
    }
    report("%-20s %8s %8s %6s", "ms, with a picture", "small", "large", "times");
    for (int feature = 0; feature < COUNT_OF(FEATURES); feature++)
        report("%-20s %8.1f %8.1f %6.1f", FEATURES[feature].name, costs[0][feature], costs[1][feature],
               costs[1][feature] / costs[0][feature]);
}
