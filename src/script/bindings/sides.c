// Teams, and how they stand to each other.
#include <string.h>

#include "base/spelling.h"
#include "script/bindings/arguments.h"
#include "script/bindings/handles.h"
#include "script/sandbox/blame.h"
#include "sim/allegiance.h"

enum { TEAM_LIMIT = 10000 };

// Names such as "team1" and "team2", or "side a" and "side b", are meant to differ by one letter.
static bool is_slip(const char *name, const char *other) {
    size_t length = strlen(name), other_length = strlen(other);
    return length + other_length >= 7 && !strpbrk(name, "0123456789") && !strpbrk(other, "0123456789") &&
           spelling_edits(name, other) <= 1 &&
           (length != other_length || strncmp(name, other, length - 1) != 0);
}

int find_team(lua_State *L, const char *name) {
    const World *world = world_of(L);
    int team = world_find_team(world, name);
    for (int i = 0; team == NO_TEAM && i < world->teams.count; i++)
        if (is_slip(name, team_of(world, i)->name.text))
            blame_note(L, "'%s' and '%s' are two teams; is one of them misspelt?", name,
                       team_of(world, i)->name.text);
    return team;
}

static int check_team(lua_State *L, int index, const char *what) {
    const char *name = check_name(L, index, what);
    World *world = world_of(L);
    if (find_team(L, name) == NO_TEAM && world->teams.count >= TEAM_LIMIT)
        blame_raise(L, "too many teams; the limit is %d", TEAM_LIMIT);
    return world_team(world, name);
}

int optional_team(lua_State *L, int index, const char *what) {
    return lua_isnoneornil(L, index) ? NO_TEAM : check_team(L, index, what);
}

// A handle holds its agent's target too, so that a dead one can still be read.
static void clear_targets(lua_State *L, const IntList *slots) {
    for (int i = 0; i < slots->count; i++, lua_pop(L, 1)) {
        push_agent(L, agent_ref(world_of(L), slots->items[i]));
        lua_pushnil(L);
        lua_setiuservalue(L, -2, OWN_TARGET);
    }
}

static int order_set_team(lua_State *L) {
    int slot = living_self(L), team = optional_team(L, 2, "the team");
    World *world = world_of(L);
    if (slot < 0 || team == agent_at(world, slot)->team) return push_done(L, slot);
    allegiance_set_team(world, slot, team, &world->scratch.found);
    clear_targets(L, &world->scratch.found);
    return push_done(L, slot);
}

static int agent_relation_to(lua_State *L) {
    const World *world = world_of(L);
    int own = handle_team(world, check_self(L)), other = handle_team(world, check_agent(L, 2, "the other"));
    lua_pushstring(L, RELATION_NAMES[relation_between(world, own, other)]);
    return 1;
}

static int world_set_relation(lua_State *L) {
    World *world = check_world(L);
    int a = check_team(L, 2, "the first team"), b = check_team(L, 3, "the second team");
    Relation relation = (Relation)check_choice(L, 4, "relation", RELATION_NAMES);
    if (a == b)
        blame_raise(L, "a relation is between two teams, and both of these are \"%s\"",
                    team_of(world, a)->name.text);
    allegiance_set_relation(world, a, b, relation, &world->scratch.found);
    clear_targets(L, &world->scratch.found);
    return 0;
}

const Method TEAM_METHODS[] = {
    {"set_team", order_set_team, 1}, {"relation_to", agent_relation_to, 1}, {NULL, NULL, 0}};
const Method RELATION_METHODS[] = {{"set_relation", world_set_relation, 3}, {NULL, NULL, 0}};
