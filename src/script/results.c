// Gathers a run's outcome from the world and the script's metrics, and hands outcomes to a test's `check`.
#include <stdio.h>

#include "script/bindings/arguments.h"
#include "script/bindings/binding.h"
#include "script/script.h"
#include "sim/world/sides.h"

static int compare_figures(const void *a, const void *b) {
    return strcmp(((const Figure *)a)->name.text, ((const Figure *)b)->name.text);
}

// A script's own metric of the same name stands.
static void add_team_metric(lua_State *L, Figures *metrics, const Team *team, const char *what,
                            double value) {
    char name[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%s.%s", team->name.text, what);
    if (lua_getfield(L, -1, name) == LUA_TNIL) LIST_PUSH(*metrics, (Figure){name_from(name), value});
    lua_pop(L, 1);
}

static void add_meter_metrics(lua_State *L, Figures *metrics, const Team *team, const MeterUse *use) {
    char what[NAME_SIZE];
    snprintf(what, sizeof what, "%s.spent", use->meter.name);
    add_team_metric(L, metrics, team, what, use->spent);
    snprintf(what, sizeof what, "%s.emptied", use->meter.name);
    add_team_metric(L, metrics, team, what, (double)use->emptied);
}

// The metrics that a fight has only if one of its actions calls for them.
typedef struct {
    bool feints, friendly_damage;
} Extras;

static Extras extras_of(const World *world) {
    Extras extras = {false, false};
    for (int i = 0; i < world->action_specs.count; i++) {
        extras.feints |= world->action_specs.items[i].may_feint;
        extras.friendly_damage |= hit_hurts_allies(&world->action_specs.items[i].rules.hit);
    }
    return extras;
}

static void add_team_metrics(lua_State *L, Figures *metrics, const Team *team, Extras extras) {
    add_team_metric(L, metrics, team, "damage", team->damage);
    if (team->friendly_damage > 0 || extras.friendly_damage)
        add_team_metric(L, metrics, team, "friendly_damage", team->friendly_damage);
    add_team_metric(L, metrics, team, "hits", (double)team->hits);
    add_team_metric(L, metrics, team, "dodges", (double)team->dodges);
    if (team->feints > 0 || extras.feints) add_team_metric(L, metrics, team, "feints", (double)team->feints);
    add_team_metric(L, metrics, team, "stunned", seconds_from_ticks(team->stunned));
}

// For each team that has an ally.
static void add_allied_win(lua_State *L, Figures *metrics, const World *world, int team, int winner) {
    bool has_ally = false;
    for (int i = 0; i < world->treaties.count; i++) {
        const Treaty *treaty = &world->treaties.items[i];
        has_ally |= treaty->relation == RELATION_ALLY && (treaty->low == team || treaty->high == team);
    }
    bool shares_win = team != winner && relation_between(world, team, winner) == RELATION_ALLY;
    if (has_ally) add_team_metric(L, metrics, team_of(world, team), ALLIED_WIN, shares_win);
}

static void gather_figures(lua_State *L, const World *world, int winner, Outcome *outcome) {
    outcome->alive.count = outcome->metrics.count = 0;
    push_slot(L, SLOT_METRICS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        LIST_PUSH(outcome->metrics, (Figure){name_from(lua_tostring(L, -2)), lua_tonumber(L, -1)});
    Extras extras = extras_of(world);
    for (int i = 0; i < world->teams.count; i++) {
        const Team *team = &world->teams.items[i];
        if (team->rank == 0) continue;
        LIST_PUSH(outcome->alive, (Figure){team->name, team->alive});
        add_team_metrics(L, &outcome->metrics, team, extras);
        add_allied_win(L, &outcome->metrics, world, i, winner);
    }
    for (int i = 0; i < world->meter_uses.count; i++)
        add_meter_metrics(L, &outcome->metrics, team_of(world, world->meter_uses.items[i].team),
                          &world->meter_uses.items[i]);
    lua_pop(L, 1);
    LIST_SORT(outcome->alive, compare_figures);
    LIST_SORT(outcome->metrics, compare_figures);
}

void script_outcome(const Script *script, Outcome *outcome) {
    const World *world = script->world;
    const Stage *stage = &script->progress->stage;
    int winner = stage->winner;
    if (winner == NO_TEAM) world_is_decided(world, &winner);
    outcome->scenario = stage->name;
    outcome->winner = name_from(winner == NO_TEAM ? "" : world->teams.items[winner].name.text);
    outcome->timed_out = false;
    outcome->seed = world->seed;
    outcome->ticks = world->tick;
    outcome->hash = script_hash(script);
    gather_figures(script->sandbox->lua, world, winner, outcome);
}

static int copy_findings(lua_State *L) {
    Data *findings = lua_touserdata(L, 1);
    push_runtime(L, "reply_with_findings");
    text_copy(&findings->bytes, &call_for_reply(L, 0, 0)->bytes);
    return 0;
}

bool script_findings(Script *script, Data *findings, Fault *fault) {
    return script_call(script, copy_findings, findings, fault);
}

static void push_figures(lua_State *L, const Figures *figures) {
    lua_createtable(L, 0, figures->count);
    for (int i = 0; i < figures->count; i++) {
        push_number(L, figures->items[i].value);
        lua_setfield(L, -2, figures->items[i].name.text);
    }
}

static void push_outcome(lua_State *L, const Outcome *outcome) {
    lua_createtable(L, 0, 5);
    lua_pushinteger(L, outcome->seed);
    lua_setfield(L, -2, "seed");
    lua_pushinteger(L, outcome->ticks);
    lua_setfield(L, -2, "ticks");
    lua_pushstring(L, *outcome->winner.text ? outcome->winner.text : NULL);
    lua_setfield(L, -2, "winner");
    lua_pushboolean(L, outcome->timed_out);
    lua_setfield(L, -2, "timed_out");
    push_figures(L, &outcome->alive);
    lua_setfield(L, -2, "alive");
    push_figures(L, &outcome->metrics);
    lua_setfield(L, -2, "metrics");
}

typedef struct {
    const char *function, *test;
    const Outcome *runs;
    int count, answer;
} CheckedRuns;

static int check_runs(lua_State *L) {
    CheckedRuns *checked = lua_touserdata(L, 1);
    push_runtime(L, checked->function);
    lua_pushstring(L, checked->test);
    lua_createtable(L, checked->count, 0);
    for (int i = 0; i < checked->count; i++) {
        push_outcome(L, &checked->runs[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_call(L, 2, 1);
    checked->answer = (int)lua_tointeger(L, -1);
    return 0;
}

bool script_check_runs(Script *script, const char *test, const Outcome *runs, int count, Fault *fault) {
    return script_call(script, check_runs, &(CheckedRuns){"check_runs", test, runs, count, 0}, fault);
}

int script_blame_run(Script *script, const char *test, const Outcome *runs, int count) {
    CheckedRuns checked = {"blame_run", test, runs, count, 0};
    Fault fault;
    script_call(script, check_runs, &checked, &fault);
    return checked.answer - 1;
}
