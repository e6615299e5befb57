#include "fight.h"

#include <stdio.h>

Fight *fight_open(const char *scenario, int count, const char *setting) {
    Fight *fight = memory_new(sizeof *fight);
    Fault fault;
    if (!project_for_scenario(&fight->project, scenario, SPAR_SHIPPED, &fault)) give_up(&fault);
    char size[32];
    snprintf(size, sizeof size, "params.count=%d", count);
    if (count > 0) settings_add(&fight->settings, size);
    if (setting) settings_add(&fight->settings, setting);
    fight_begin(fight, 1);
    return fight;
}

void fight_begin(Fight *fight, int64_t seed) {
    Fault fault;
    Host host = {.project = &fight->project, .sources = &fight->sources, .seed = seed};
    match_destroy(fight->match);
    fight->match =
        match_create(&(MatchOptions){.script = {.host = host, .settings = &fight->settings}}, &fault);
    if (!fight->match) give_up(&fault);
}

double fight_step(Fight *fight) {
    Fault fault;
    double start = thread_seconds();
    MatchStatus status = match_step(fight->match, &fault);
    if (status == MATCH_OVER)
        fault_set(&fault, fight->project.main, 0, "it ended before it had been measured");
    if (status != MATCH_RUNNING) give_up(&fault);
    return thread_seconds() - start;
}

void fight_close(Fight *fight) {
    match_destroy(fight->match);
    sources_free(&fight->sources);
    for (int i = 0; i < fight->settings.count; i++)
        free(fight->settings.items[i].path);
    LIST_FREE(fight->settings);
    free(fight);
}
