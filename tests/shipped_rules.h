// The numbers of lua/spar/rules.lua, for a world that is driven from C with no scripts.
#pragma once

#include "match/match.h"

static inline Rules shipped_rules(void) {
    static Rules rules;
    if (rules.gravity > 0) return rules;
    Project project;
    Sources sources = {0};
    Fault fault;
    if (!project_for_scenario(&project, "matchup", SPAR_SHIPPED, &fault)) abort();
    Match *match =
        match_create(&(MatchOptions){.script.host = {.project = &project, .sources = &sources}}, &fault);
    if (!match) abort();
    rules = match_world(match)->rules;
    match_destroy(match);
    sources_free(&sources);
    return rules;
}
